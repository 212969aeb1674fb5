//! The review of a finished game, computed turn by turn.

use std::ops::Range;

use xenoboard_match::{Command, EffectHandler, Event, Match, Millis};
use xenoboard_protocol::worker::Task;
use xenoboard_rules::analysis::review::TurnReview;
use xenoboard_rules::{Seat, Session};

use crate::engine::{Engine, decode_turn_review};

/// The search time of a whole review. It is divided among the turns, within `TURN_SEARCH_MS_RANGE`.
const TOTAL_SEARCH_MS: usize = 5_000;
const TURN_SEARCH_MS_RANGE: (usize, usize) = (15, 150);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReviewResults {
    /// The seat whose win probability the graph plots.
    pub tracked_seat: Seat,
    pub turns: Vec<(Seat, Range<usize>)>,
    /// One for each turn evaluated so far.
    pub evaluations: Vec<TurnReview>,
    /// The engine failed before the last turn.
    pub has_failed: bool,
}

pub struct ReviewHandler {
    engine: Box<dyn Engine>,
    results: Option<ReviewResults>,
}

impl ReviewHandler {
    pub fn new(engine: Box<dyn Engine>) -> Self {
        Self { engine, results: None }
    }

    pub fn results(&self) -> Option<&ReviewResults> {
        self.results.as_ref()
    }

    /// Starts the review, or resumes it after an engine failure. The engine sees secrets, so a game
    /// that still has any is not reviewed.
    pub fn start(&mut self, state: &Match) {
        if state.game().winners().is_some() && !state.session().has_secrets() {
            let tracked_seat = state.game().human_seats().next().unwrap_or_default();
            let evaluations =
                self.results.take().map(|results| results.evaluations).unwrap_or_default();
            self.results = Some(ReviewResults {
                tracked_seat,
                turns: state.session().analyser().list_turns(),
                evaluations,
                has_failed: false,
            });
            self.request_next_evaluation(state);
        }
    }

    pub fn close(&mut self) {
        self.engine.cancel();
        self.results = None;
    }

    fn request_next_evaluation(&mut self, state: &Match) -> Option<()> {
        let ReviewResults { tracked_seat, turns, evaluations, .. } = self.results.as_ref()?;
        let (_, move_range) = turns.get(evaluations.len())?;
        let search_ms = (TOTAL_SEARCH_MS / turns.len())
            .clamp(TURN_SEARCH_MS_RANGE.0, TURN_SEARCH_MS_RANGE.1) as u32;
        let task = Task::ReviewTurn {
            from: move_range.start,
            tracked_seat: tracked_seat.number(),
            search_ms,
        };
        self.engine.submit_task(&state.game().tree.build_session_after(move_range.end), task);
        Some(())
    }
}

/// Describes what a turn missed and what it allowed, without revealing the better turn. The turn is
/// the moves of `end_session` from `turn_start_index` on.
pub fn explain_mistake(
    end_session: &Session,
    turn_start_index: usize,
    evaluation: &TurnReview,
) -> String {
    let (mut start_session, turn_moves) =
        (end_session.clone(), &end_session.moves()[turn_start_index..]);
    start_session.rewind(turn_start_index);
    let (mover, played_tokens): (_, Vec<_>) = (
        start_session.turn().seat().unwrap_or_default(),
        turn_moves.iter().map(|played_move| played_move.token().into()).collect(),
    );
    let describe_gain = |turn: &[String]| {
        let mut opponents = Seat::all(start_session.seats()).filter(|&seat| seat != mover);
        opponents
            .find_map(|opponent| start_session.view().describe_loss(turn, opponent, "the"))
            .map(|material_loss| material_loss.description)
    };
    let missed_gain = describe_gain(&evaluation.best_tokens)
        .filter(|gain| Some(gain) != describe_gain(&played_tokens).as_ref());
    let allowed_loss = end_session
        .view()
        .describe_loss(&evaluation.reply_tokens, mover, "the")
        .map(|material_loss| material_loss.description);
    let summary = match (missed_gain, allowed_loss) {
        (Some(missed_gain), Some(allowed_loss)) => {
            format!("It could have won {missed_gain}, and instead gives up {allowed_loss}. ")
        }
        (Some(missed_gain), None) => format!("It could have won {missed_gain}. "),
        (None, Some(allowed_loss)) => format!("It gives up {allowed_loss}. "),
        (None, None) if evaluation.best_percent == 100 => "There was a forced win. ".into(),
        (None, None) if evaluation.played_percent == 0 => {
            "Now the game can be won by force. ".into()
        }
        (None, None) => "Nothing is lost at once, but a better turn was there. ".into(),
    };
    format!(
        "{summary}The chance of winning fell from {}% to {}%.",
        evaluation.best_percent, evaluation.played_percent
    )
}

impl EffectHandler for ReviewHandler {
    fn handle(&mut self, state: &Match, commands: &[Command], _: Millis) -> Vec<Event> {
        let has_changed = commands.iter().any(|command| matches!(command, Command::Save));
        let is_outdated = |results: &ReviewResults| {
            state.game().winners().is_none()
                || results.turns != state.session().analyser().list_turns()
        };
        if has_changed && self.results.as_ref().is_some_and(is_outdated) {
            self.close();
        }
        while let Some((reply, results)) = self.engine.take_reply().zip(self.results.as_mut()) {
            let Some(evaluation) = reply.ok().and_then(decode_turn_review) else {
                results.has_failed = true;
                break;
            };
            results.evaluations.push(evaluation);
            self.request_next_evaluation(state);
        }
        Vec::new()
    }
}
