//! Runs one puzzle. A turn that differs from the solution is checked by the engine: it is accepted
//! if it is equally good, and otherwise refuted on the board.

use xenoboard_match::{
    Command, EffectHandler, Event, Game, InputMode, Match, Millis, Mode, ScriptAction,
    count_matching_moves,
};
use xenoboard_protocol::worker::{Task, WorkerReply};
use xenoboard_rules::puzzle::{Puzzle, Theme};
use xenoboard_rules::{Error, GameInfo, Level, Seat, Session};

use crate::engine::{Engine, EngineError, decode_turn_review};
use crate::handlers::script::{WRONG_MOVE_UNDO_DELAY_MS, create_scripted_game};
use crate::puzzle_link::{self, SolutionRound};
use crate::storage::progress::ProgressStore;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PuzzleError {
    #[error("{game_name} has {puzzle_count} puzzles, so there is no number {puzzle_number}")]
    NoSuchNumber { game_name: &'static str, puzzle_count: usize, puzzle_number: usize },
    #[error(transparent)]
    Position(#[from] Error),
}

/// The puzzle state that the page displays.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PuzzleStatus {
    pub puzzle_index: usize,
    pub solver_seat: Seat,
    pub remaining_turns: u8,
    pub feedback: String,
    pub is_solved: bool,
    /// For each puzzle, whether it was ever solved.
    pub solved_flags: Vec<bool>,
}

#[derive(Clone, Copy, PartialEq)]
enum PuzzlePhase {
    /// Holds the move count at which a hint was requested, while that request is pending.
    Solving(Option<usize>),
    /// Waiting for the forced-win solver. `Evaluating` waits for the search.
    Proving,
    Evaluating,
    /// The turn was wrong. It is undone at this time, which is set once the board has shown it.
    Refuted(Option<Millis>),
    Defending,
    Solved,
}

pub struct PuzzleHandler {
    game: &'static GameInfo,
    puzzles: Vec<Puzzle>,
    /// `None` for puzzles from a link, whose progress is not stored.
    progress: Option<ProgressStore>,
    /// The rest of the solution. Empty for a forced win, which the forced-win solver checks.
    rounds: Vec<SolutionRound>,
    engine: Box<dyn Engine>,
    status: PuzzleStatus,
    phase: PuzzlePhase,
    /// The move count at the start of the player's current turn.
    turn_start_index: usize,
    queued_actions: Vec<ScriptAction>,
}

impl PuzzleHandler {
    pub fn start(
        game: &'static GameInfo,
        puzzles: Vec<Puzzle>,
        puzzle_index: usize,
        progress: Option<ProgressStore>,
        engine: Box<dyn Engine>,
    ) -> Result<(Self, Match), PuzzleError> {
        let puzzle_count = puzzles.len();
        let not_found_error = PuzzleError::NoSuchNumber {
            game_name: game.name,
            puzzle_count,
            puzzle_number: puzzle_index + 1,
        };
        let state = Match::new(
            create_puzzle_game(game, puzzles.get(puzzle_index).ok_or(not_found_error)?)?,
            Mode::Puzzle,
        );
        let status =
            PuzzleStatus { solved_flags: vec![false; puzzle_count], ..PuzzleStatus::default() };
        let (phase, turn_start_index, queued_actions) = (PuzzlePhase::Proving, 0, Vec::new());
        let mut handler = Self {
            game,
            puzzles,
            progress,
            rounds: Vec::new(),
            engine,
            status,
            phase,
            turn_start_index,
            queued_actions,
        };
        handler.open_puzzle(puzzle_index)?;
        Ok((handler, state))
    }

    pub fn status(&self) -> &PuzzleStatus {
        &self.status
    }

    pub fn grades(&self) -> Vec<u8> {
        self.puzzles.iter().map(|puzzle| puzzle.grade).collect()
    }

    pub fn theme(&self) -> Theme {
        self.puzzles[self.status.puzzle_index].theme
    }

    pub fn open_puzzle(&mut self, puzzle_index: usize) -> Result<(), Error> {
        let puzzle = &self.puzzles[puzzle_index];
        let game = create_puzzle_game(self.game, puzzle)?;
        self.rounds = match puzzle.theme {
            Theme::ForcedWin => Vec::new(),
            _ => puzzle_link::split_rounds(game.session(), &puzzle.solution)?,
        };
        self.engine.cancel();
        self.engine.warm_up();
        let mut solved_flags = std::mem::take(&mut self.status.solved_flags);
        self.progress.iter().for_each(|progress| progress.merge_stored_flags(&mut solved_flags));
        let (solver_seat, remaining_turns) =
            (game.sole_human().unwrap_or_default(), self.puzzles[puzzle_index].turn_count);
        self.status = PuzzleStatus {
            puzzle_index,
            solver_seat,
            remaining_turns,
            solved_flags,
            ..PuzzleStatus::default()
        };
        (self.turn_start_index, self.queued_actions) =
            (0, vec![ScriptAction::LoadGame(Box::new(game))]);
        self.enter_phase(PuzzlePhase::Solving(None), "");
        Ok(())
    }

    pub fn request_hint(&mut self, state: &Match) {
        let turn_moves =
            &state.session().moves()[self.turn_start_index.min(state.session().moves().len())..];
        match (self.phase, self.rounds.first()) {
            (PuzzlePhase::Solving(_), None) => {
                self.phase = PuzzlePhase::Solving(Some(state.session().moves().len()));
                self.request_proof(state, self.status.remaining_turns);
            }
            (PuzzlePhase::Solving(_), Some(SolutionRound { turn, .. })) => {
                let matches_solution = turn_moves.len() < turn.len()
                    && count_matching_moves(turn_moves, turn) == turn_moves.len();
                let remaining_tokens =
                    turn[if matches_solution { turn_moves.len() } else { 0 }..].to_vec();
                if !matches_solution
                    || !remaining_tokens[0].starts_with(state.session().partial_token())
                {
                    self.queued_actions.push(ScriptAction::RewindTo(
                        self.turn_start_index + turn.len() - remaining_tokens.len(),
                    ));
                }
                self.queued_actions.push(ScriptAction::ShowHint(remaining_tokens));
            }
            _ => {}
        }
    }

    fn request_proof(&mut self, state: &Match, max_turns: u8) {
        self.engine.submit_task(
            state.session(),
            Task::FindForcedWin { solver_seat: self.status.solver_seat.number(), max_turns },
        );
    }

    fn enter_phase(&mut self, phase: PuzzlePhase, feedback: &str) {
        (self.phase, self.status.feedback) = (phase, feedback.into());
        let can_move = matches!(phase, PuzzlePhase::Solving(_));
        self.queued_actions.push(ScriptAction::SetInputMode(if can_move {
            InputMode::Enabled(Vec::new())
        } else {
            InputMode::Disabled
        }));
    }

    fn request_evaluation(&mut self, state: &Match) {
        self.enter_phase(PuzzlePhase::Evaluating, "");
        self.engine.submit_task(state.session(), Task::VerifyTurn { from: self.turn_start_index });
    }

    /// The unverified turn is undone, like a wrong one.
    fn handle_engine_failure(&mut self) {
        self.enter_phase(
            PuzzlePhase::Refuted(None),
            "That could not be checked. Check your connection, and try again.",
        );
    }

    fn handle_evaluation(&mut self, state: &Match, reply: WorkerReply) {
        let Some(evaluation) = decode_turn_review(reply) else {
            return self.handle_engine_failure();
        };
        let is_forced_win = self.theme() == Theme::ForcedWin;
        if evaluation.is_accurate() && !is_forced_win {
            return self.enter_phase(
                PuzzlePhase::Solved,
                "That is not the turn that we had in mind, but it is as good.",
            );
        }
        let material_loss = state.session().view().describe_loss(
            &evaluation.reply_tokens,
            self.status.solver_seat,
            "your",
        );
        let explanation = match material_loss {
            _ if is_forced_win => "That does not win in time.".into(),
            Some(material_loss) => format!("That loses {}.", material_loss.description),
            None => {
                format!(
                    "That leaves you {}% to win, and {}% is there.",
                    evaluation.played_percent, evaluation.best_percent
                )
            }
        };
        self.queued_actions.push(ScriptAction::Play(evaluation.reply_tokens));
        self.enter_phase(PuzzlePhase::Refuted(None), &format!("{explanation} Try again."));
    }

    /// The forced-win solver replies with the next turn of a forced win, if one exists.
    fn handle_reply(&mut self, state: &Match, reply: WorkerReply) {
        if self.phase == PuzzlePhase::Evaluating {
            return self.handle_evaluation(state, reply);
        }
        match (self.phase, reply.moves) {
            (PuzzlePhase::Proving, Some(defence)) => {
                self.queued_actions.push(ScriptAction::Play(defence));
                self.phase = PuzzlePhase::Defending;
            }
            (PuzzlePhase::Proving, None) => self.request_evaluation(state),
            (PuzzlePhase::Solving(hint_move_count), _)
                if hint_move_count != Some(state.session().moves().len()) => {}
            (PuzzlePhase::Solving(_), Some(tokens)) => {
                self.queued_actions.push(ScriptAction::ShowHint(tokens))
            }
            (PuzzlePhase::Solving(_), None) => self.enter_phase(
                PuzzlePhase::Refuted(None),
                "There is no win in time from here. Begin the turn again.",
            ),
            _ => {}
        }
    }

    fn advance_phase(&mut self, state: &Match, now: Millis) {
        let session = state.session();
        match self.phase {
            PuzzlePhase::Solving(_) if session.turn().seat() == Some(self.status.solver_seat) => {}
            PuzzlePhase::Solving(_) => match self.rounds.first() {
                None => {
                    self.enter_phase(PuzzlePhase::Proving, "");
                    self.request_proof(state, self.status.remaining_turns - 1);
                }
                Some(round) if round.expected_position != session.position() => {
                    self.request_evaluation(state)
                }
                Some(_) if self.rounds.len() == 1 => self.enter_phase(PuzzlePhase::Solved, ""),
                Some(_) => {
                    self.queued_actions.push(ScriptAction::Play(self.rounds.remove(0).reply));
                    self.enter_phase(PuzzlePhase::Defending, "");
                }
            },
            PuzzlePhase::Defending if session.outcome().is_some() => {
                self.enter_phase(PuzzlePhase::Solved, "")
            }
            PuzzlePhase::Defending => {
                self.turn_start_index = session.moves().len();
                self.status.remaining_turns -= 1;
                self.enter_phase(PuzzlePhase::Solving(None), "Good move. Keep going.");
            }
            PuzzlePhase::Refuted(None) if state.is_settled() => {
                self.phase = PuzzlePhase::Refuted(Some(now + WRONG_MOVE_UNDO_DELAY_MS))
            }
            PuzzlePhase::Refuted(Some(deadline)) if deadline <= now => {
                self.queued_actions.push(ScriptAction::RewindTo(self.turn_start_index));
                self.enter_phase(PuzzlePhase::Solving(None), &self.status.feedback.clone());
            }
            PuzzlePhase::Solved if state.is_settled() && !self.status.is_solved => {
                let status = &mut self.status;
                (status.is_solved, status.solved_flags[status.puzzle_index]) = (true, true);
                self.progress
                    .iter()
                    .for_each(|progress| progress.record_completion(&mut status.solved_flags));
            }
            _ => {}
        }
    }
}

impl EffectHandler for PuzzleHandler {
    fn handle(&mut self, state: &Match, _: &[Command], now: Millis) -> Vec<Event> {
        if self.queued_actions.is_empty() {
            self.advance_phase(state, now);
        }
        match self.queued_actions.is_empty().then(|| self.engine.take_reply()).flatten() {
            Some(Ok(reply)) => self.handle_reply(state, reply),
            Some(Err(EngineError)) => self.handle_engine_failure(),
            None => {}
        }
        self.queued_actions.drain(..).map(Event::Script).collect()
    }

    fn wake_at(&self) -> Option<Millis> {
        if let PuzzlePhase::Refuted(deadline) = self.phase { deadline } else { None }
    }
}

fn create_puzzle_game(game: &GameInfo, puzzle: &Puzzle) -> Result<Game, Error> {
    let session = Session::from_position(game.id, &puzzle.options, &puzzle.position)?;
    let solver_seat = session.turn().seat().unwrap_or_default();
    Ok(create_scripted_game(session, solver_seat, Level::STRONGEST))
}

/// The index of the puzzle for `day`. Every puzzle recurs, both over consecutive days and over only
/// those days on which its game, one of `game_count`, is on the home page.
pub fn select_daily_puzzle(day: usize, puzzle_count: usize, game_count: usize) -> usize {
    /// A prime larger than any puzzle set, which interleaves the grades.
    const STRIDE: usize = 1_009;
    let (puzzle_count, game_count) = (puzzle_count.max(1), game_count.max(1));
    let common_period = (1..=game_count)
        .map(|cycle_count| cycle_count * puzzle_count)
        .find(|day_count| day_count % game_count == 0);
    (day + day / common_period.unwrap_or(puzzle_count)) % puzzle_count * STRIDE % puzzle_count
}
