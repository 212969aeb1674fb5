//! The state machine for one lesson step.

use super::{LessonStep, LessonTask};
use crate::game::Seat;
use crate::session::Session;
use crate::text::matches_wildcard;

/// What should happen next on a lesson's board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TutorCommand {
    /// Play this scripted move, then request the next command.
    Play(String),
    /// The learner is to move.
    Wait,
    /// Show `feedback`, and rewind the session to `move_count` moves.
    Retry {
        feedback: String,
        move_count: usize,
    },
    Done,
}

/// Guides a learner through one step. It reads a session and never mutates it.
#[derive(Clone, Debug)]
pub struct Tutor {
    pub step: LessonStep,
    task_index: usize,
    /// How many moves the session had when the task's scripted moves began.
    task_start_index: usize,
}

impl Tutor {
    /// `session` must come from the step's set-up.
    pub fn new(step: LessonStep, session: &Session) -> Self {
        Self { step, task_index: 0, task_start_index: session.moves().len() }
    }

    /// The current task, or `None` after the last.
    pub fn task(&self) -> Option<&LessonTask> {
        self.step.tasks.get(self.task_index)
    }

    /// How many moves the session has when the learner begins the task.
    pub fn first_learner_move_index(&self) -> usize {
        self.task_start_index + self.script().split_whitespace().count()
    }

    fn script(&self) -> &str {
        self.task().map_or(&self.step.closing_moves, |task| &task.scripted_moves)
    }

    /// Call this at the start, and after each change to the session.
    pub fn next_command(&mut self, session: &Session) -> TutorCommand {
        let move_count = session.moves().len();
        loop {
            let played_count = move_count.saturating_sub(self.task_start_index);
            if let Some(token) = self.script().split_whitespace().nth(played_count) {
                return TutorCommand::Play(token.into());
            }
            let Some(task) = self.task() else { return TutorCommand::Done };
            if let Some(command) = task.check_progress(session, self.first_learner_move_index()) {
                return command;
            }
            (self.task_index, self.task_start_index) = (self.task_index + 1, move_count);
        }
    }
}

impl LessonStep {
    /// The seat that the learner plays: the one to move at the first task.
    pub fn learner_seat(&self, initial_session: &Session) -> Seat {
        let mut session = initial_session.clone();
        for token in
            self.tasks.iter().take(1).flat_map(|task| task.scripted_moves.split_whitespace())
        {
            // An invalid script is reported when it is played for the learner.
            let _ = session.play(token);
        }
        session.turn().seat().unwrap_or(Seat::FIRST)
    }
}

impl LessonTask {
    /// `None` if the moves from `first_move_index` on complete the task.
    fn check_progress(&self, session: &Session, first_move_index: usize) -> Option<TutorCommand> {
        let solution_length = self.solution.split_whitespace().count();
        let attempted_moves = &session.moves()[first_move_index..];
        let Some(last_move) = attempted_moves.last() else {
            return (solution_length > 0).then_some(TutorCommand::Wait);
        };
        let learner_seat = attempted_moves[0].seat();
        let matches_last_move = |patterns: &str| {
            patterns.split_whitespace().any(|pattern| matches_pattern(pattern, last_move.token()))
        };
        let follows_solution = attempted_moves.len() <= solution_length
            && self
                .solution
                .split_whitespace()
                .zip(attempted_moves)
                .all(|(expected, actual)| matches_pattern(expected, actual.token()));
        let is_goal_reached = !self.goal_conditions.is_empty()
            && self
                .goal_conditions
                .split_whitespace()
                .all(|condition| is_condition_met(condition, session, learner_seat));
        if follows_solution && attempted_moves.len() == solution_length
            || is_goal_reached
            || matches_last_move(&self.accepted_patterns)
        {
            return None;
        }
        let mistake = self.mistakes.iter().find(|(patterns, _)| matches_last_move(patterns));
        // Any move sequence may reach a goal, until the learner's turn ends.
        let can_continue = !self.goal_conditions.is_empty()
            && solution_length > 1
            && session.turn().seat() == learner_seat;
        if follows_solution || mistake.is_none() && can_continue {
            return Some(TutorCommand::Wait);
        }
        let feedback = mistake.map_or(&self.hint, |(_, feedback)| feedback).clone();
        Some(TutorCommand::Retry { feedback, move_count: first_move_index })
    }
}

fn is_condition_met(condition: &str, session: &Session, learner_seat: Option<Seat>) -> bool {
    let Some((location, pattern)) = condition.split_once('=') else {
        let is_won = |seat| session.outcome().is_some_and(|outcome| outcome.is_won_by(seat));
        return condition == "win" && learner_seat.is_some_and(is_won);
    };
    let board = session.board();
    if location == "some" || location == "none" {
        return board.iter().any(|(_, code)| matches_pattern(pattern, code))
            == (location == "some");
    }
    matches_pattern(
        pattern,
        board.iter().find(|(name, _)| name == location).map_or("", |(_, code)| code),
    )
}

/// Whether `text` matches `pattern`, in which `*` matches any text and `-` also matches `x`.
pub fn matches_pattern(pattern: &str, text: &str) -> bool {
    let is_capture_mark = |expected, actual| (expected, actual) == (b'-', b'x');
    matches_wildcard(pattern.as_bytes(), text.as_bytes(), is_capture_mark)
}
