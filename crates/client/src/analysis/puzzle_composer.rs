//! Builds a puzzle from the line after the cursor, once the engine has verified each turn.

use xenoboard_protocol::worker::Task;
use xenoboard_rules::Session;
use xenoboard_rules::puzzle::Theme;

use crate::analysis::document::Study;
use crate::engine::{Engine, decode_turn_review};
use crate::puzzle_link::{self, SolutionRound};

const MAX_PUZZLE_TURNS: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ComposerState {
    Verifying,
    Ready { code: String, turn_count: usize },
    Rejected(String),
}

pub struct PuzzleComposer {
    engine: Box<dyn Engine>,
    start_session: Session,
    rounds: Vec<SolutionRound>,
    verified_count: usize,
    pub state: ComposerState,
}

impl PuzzleComposer {
    pub fn start(study: &Study, engine: Box<dyn Engine>) -> Self {
        let (tree, start_session) = (study.tree(), study.session().clone());
        let tokens: Vec<_> = tree
            .line_after(study.cursor())
            .take(puzzle_link::MAX_SOLUTION_TOKENS)
            .map(|node| tree[node].token.clone())
            .collect();
        let Ok(mut rounds) = puzzle_link::split_rounds(&start_session, &tokens) else {
            unreachable!("a study's moves are validated when they are added")
        };
        rounds.truncate(MAX_PUZZLE_TURNS);
        let mut composer = Self {
            engine,
            start_session,
            rounds,
            verified_count: 0,
            state: ComposerState::Verifying,
        };
        let last_round_index = composer.rounds.len().saturating_sub(1);
        let rejection = match composer.start_session.turn().seat() {
            None => Some("A puzzle starts where a seat is to move."),
            _ if composer.rounds.is_empty() => {
                Some("Play the solution, go back to where it starts, and ask again.")
            }
            _ if composer.replay_through_round(last_round_index).turn()
                == composer.start_session.turn() =>
            {
                Some("The line stops in the middle of the solver's turn. Finish that turn.")
            }
            _ => None,
        };
        match rejection {
            Some(reason) => composer.state = ComposerState::Rejected(reason.into()),
            None => composer.request_verification(),
        }
        composer
    }

    /// The solution's tokens, up to the solver's turn in the round at `last_round_index`.
    fn collect_solution_tokens(&self, last_round_index: usize) -> Vec<String> {
        let earlier_tokens = self.rounds[..last_round_index]
            .iter()
            .flat_map(|round| round.turn.iter().chain(&round.reply));
        earlier_tokens.chain(&self.rounds[last_round_index].turn).cloned().collect()
    }

    fn replay_through_round(&self, last_round_index: usize) -> Session {
        let mut session = self.start_session.clone();
        let is_legal = session.play_tokens(&self.collect_solution_tokens(last_round_index)).is_ok();
        assert!(is_legal, "split_rounds has played the same tokens");
        session
    }

    fn request_verification(&mut self) {
        let session = self.replay_through_round(self.verified_count);
        let turn_start_index = session.moves().len() - self.rounds[self.verified_count].turn.len();
        self.engine.submit_task(&session, Task::VerifyTurn { from: turn_start_index });
    }

    /// Processes any replies from the engine.
    pub fn poll_engine(&mut self) {
        while let Some(reply) = self.engine.take_reply() {
            let turn_text = self.rounds[self.verified_count].turn.join(" ");
            self.state = match reply.ok().and_then(decode_turn_review) {
                None => ComposerState::Rejected(
                    "The line could not be checked. Check your connection, and ask again.".into(),
                ),
                Some(evaluation) if !evaluation.is_accurate() => ComposerState::Rejected(format!(
                    "The engine gives {turn_text} a {}% chance, and {} {}%. A puzzle's answer must be the best.",
                    evaluation.played_percent,
                    evaluation.best_tokens.join(" "),
                    evaluation.best_percent
                )),
                Some(_) if self.verified_count + 1 < self.rounds.len() => {
                    self.verified_count += 1;
                    self.request_verification();
                    ComposerState::Verifying
                }
                Some(_) => {
                    match puzzle_link::encode_puzzle(
                        &self.start_session,
                        &self.collect_solution_tokens(self.verified_count),
                        Theme::Composed,
                    ) {
                        Ok(code) => ComposerState::Ready { code, turn_count: self.rounds.len() },
                        Err(error) => {
                            ComposerState::Rejected(format!("That cannot be a puzzle: {error}."))
                        }
                    }
                }
            };
        }
    }
}
