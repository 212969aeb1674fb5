//! Runs a lesson's script on the match, and stores the learner's progress.

use xenoboard_match::{
    Command, EffectHandler, Event, Game, InputMode, Match, Millis, Mode, Notice, ScriptAction,
};
use xenoboard_rules::view::lesson::{LessonStep, Tutor, TutorCommand};
use xenoboard_rules::{Error, GameInfo, Level, presentation};

use crate::handlers::script::{WRONG_MOVE_UNDO_DELAY_MS, create_scripted_game};
use crate::storage::progress::ProgressStore;

/// The lesson state that the page displays.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LessonStatus {
    pub step_index: usize,
    pub instruction: String,
    /// The feedback on the last wrong move, or the error in the task's marks.
    pub feedback: String,
    pub is_done: bool,
    /// For each step, whether it was ever completed.
    pub completed_steps: Vec<bool>,
}

pub struct LessonHandler {
    game: &'static GameInfo,
    steps: Vec<LessonStep>,
    progress: ProgressStore,
    tutor: Tutor,
    status: LessonStatus,
    /// Actions requested by the lesson's buttons.
    queued_actions: Vec<ScriptAction>,
    undo_at: Option<Millis>,
    /// A scripted move was rejected.
    has_script_error: bool,
}

impl LessonHandler {
    /// Starts at the first incomplete step. `steps` must not be empty.
    pub fn start(
        game: &'static GameInfo,
        steps: Vec<LessonStep>,
        progress: ProgressStore,
    ) -> Result<(Self, Match), Error> {
        let mut completed_steps = vec![false; steps.len()];
        progress.merge_and_store(&mut completed_steps);
        let step_index =
            completed_steps[..steps.len()].iter().position(|is_done| !is_done).unwrap_or(0);
        let (tutor, step_game) = set_up_step(game, &steps[step_index])?;
        let status = LessonStatus { step_index, completed_steps, ..LessonStatus::default() };
        let (queued_actions, undo_at, has_script_error) = Default::default();
        let handler = Self {
            game,
            steps,
            progress,
            tutor,
            status,
            queued_actions,
            undo_at,
            has_script_error,
        };
        Ok((handler, Match::new(step_game, Mode::Lesson)))
    }

    pub fn status(&self) -> &LessonStatus {
        &self.status
    }

    pub fn step_titles(&self) -> Vec<String> {
        self.steps.iter().map(|step| step.title.clone()).collect()
    }

    pub fn open_step(&mut self, step_index: usize) -> Result<(), Error> {
        let (tutor, step_game) = set_up_step(self.game, &self.steps[step_index])?;
        let completed_steps = std::mem::take(&mut self.status.completed_steps);
        self.status = LessonStatus { step_index, completed_steps, ..LessonStatus::default() };
        (self.tutor, self.undo_at, self.has_script_error) = (tutor, None, false);
        self.queued_actions = vec![ScriptAction::LoadGame(Box::new(step_game))];
        Ok(())
    }

    /// Plays the current task's solution, if the learner is to move.
    pub fn play_solution(&mut self, state: &Match) {
        if let Some(task) = self.tutor.task().filter(|_| *state.input_mode() != InputMode::Disabled)
        {
            let solution = task.solution.split_whitespace().map(String::from).collect();
            self.queued_actions = vec![
                ScriptAction::RewindTo(self.tutor.first_learner_move_index()),
                ScriptAction::Play(solution),
            ];
        }
    }

    /// The script runs ahead of playback, so the text is updated only once the board has settled.
    fn advance_script(&mut self, state: &Match, now: Millis) -> Vec<ScriptAction> {
        let previous_task = self.tutor.task().cloned();
        let tutor_command = self.tutor.next_command(state.session());
        let (status, task, is_settled) = (&mut self.status, self.tutor.task(), state.is_settled());
        let is_same_task = task == previous_task.as_ref();
        if !is_same_task {
            status.feedback.clear();
        }
        let was_waiting = is_same_task && *state.input_mode() != InputMode::Disabled;
        let (mut input_mode, mut actions) = (InputMode::Disabled, Vec::new());
        match (tutor_command, task) {
            (TutorCommand::Play(token), _) => actions.push(ScriptAction::Play(vec![token])),
            (TutorCommand::Wait, Some(task)) if is_settled || was_waiting => {
                let layout = state
                    .session()
                    .view()
                    .snapshot(state.session().view().step_count())
                    .build_layout();
                let marks =
                    presentation::parse_marks(&layout, &task.marks).unwrap_or_else(|error| {
                        status.feedback = error.to_string();
                        Vec::new()
                    });
                input_mode = InputMode::Enabled(marks);
                status.instruction.clone_from(&task.instruction);
            }
            (TutorCommand::Wait, Some(task)) if status.instruction.is_empty() => {
                status.instruction.clone_from(&task.instruction)
            }
            (TutorCommand::Retry { move_count, .. }, _) if self.undo_at.is_some() => {
                actions.extend(
                    self.undo_at
                        .take_if(|deadline| *deadline <= now)
                        .map(|_| ScriptAction::RewindTo(move_count)),
                );
            }
            (TutorCommand::Retry { .. }, _) if !is_settled => status.feedback.clear(),
            (TutorCommand::Retry { feedback, .. }, _) => {
                (status.feedback, self.undo_at) = (feedback, Some(now + WRONG_MOVE_UNDO_DELAY_MS));
            }
            (TutorCommand::Done, _) if is_settled && !status.is_done => {
                status.instruction.clone_from(&self.tutor.step.success_message);
                (status.is_done, status.completed_steps[status.step_index]) = (true, true);
                self.progress.record_completion(&mut status.completed_steps);
            }
            _ => {}
        }
        if *state.input_mode() != input_mode {
            actions.insert(0, ScriptAction::SetInputMode(input_mode));
        }
        actions
    }
}

impl EffectHandler for LessonHandler {
    fn handle(&mut self, state: &Match, commands: &[Command], now: Millis) -> Vec<Event> {
        let is_script_error =
            |command: &Command| matches!(command, Command::Notify(Notice::ScriptFailed(_)));
        self.has_script_error |= commands.iter().any(is_script_error);
        if self.has_script_error || !self.queued_actions.is_empty() {
            return self.queued_actions.drain(..).map(Event::Script).collect();
        }
        let actions = self.advance_script(state, now);
        let is_undo = matches!(actions.last(), Some(ScriptAction::RewindTo(_)));
        let announcement =
            is_undo.then(|| Event::ShowMessage("That move is taken back. Try again.".into()));
        actions.into_iter().map(Event::Script).chain(announcement).collect()
    }

    fn wake_at(&self) -> Option<Millis> {
        self.undo_at
    }
}

fn set_up_step(game: &GameInfo, step: &LessonStep) -> Result<(Tutor, Game), Error> {
    let session = step.setup.create_session(game.id)?;
    let learner_seat = step.learner_seat(&session);
    let tutor = Tutor::new(step.clone(), &session);
    Ok((tutor, create_scripted_game(session, learner_seat, Level::WEAKEST)))
}
