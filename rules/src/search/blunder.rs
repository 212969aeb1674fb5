//! Blunder detection, using only the information available to the player who moved.

use fastrand::Rng;

use super::beam_search::compute_terminal_value;
use super::{Bot, Evaluation, Level, SearchRequest, SearchResult, material_gain};
use crate::game::{EffectSink, Seat, Turn};
use crate::hash::PositionMap;

/// The minimum loss, relative to the best turn, that counts as a blunder.
const BLUNDER_THRESHOLD: i32 = 200;
/// The minimum drop from the evaluation before the turn. A smaller drop is a missed opportunity or
/// a trade.
const MIN_NET_LOSS: i32 = 80;
/// If the best turn is worth no more than this, the game was already lost.
const LOST_THRESHOLD: i32 = -1_000;

/// If `played_actions` is a blunder, returns the resulting position (determinized for its player)
/// and the next seat's refutation. `played_actions` holds one seat's actions and any chance actions
/// among them.
pub(super) fn find_refutation<G: Evaluation>(
    game: &G,
    true_position: &G::Position,
    played_actions: &[G::Action],
) -> Option<(G::Position, Vec<G::Action>)> {
    let seat = game.turn(true_position).seat()?;
    let evaluator = BlunderEvaluator { game, seat };
    let start = game
        .determinize(true_position, seat, &mut Rng::with_seed(0))
        .unwrap_or_else(|| true_position.clone());
    // The start and end position of each of the seat's action sequences.
    let (mut sequence_spans, mut position) = (Vec::new(), start.clone());
    let mut sequence_start = None;
    for &action in played_actions {
        if game.turn(&position) == Turn::Seat(seat) {
            sequence_start = sequence_start.or_else(|| Some(position.clone()));
        }
        game.apply_action(&mut position, action, &mut EffectSink::disabled());
        if game.turn(&position) != Turn::Seat(seat) {
            sequence_spans
                .extend(sequence_start.take().map(|span_start| (span_start, position.clone())));
        }
    }
    let opponent = game.turn(&position).seat().filter(|&opponent| opponent != seat)?;
    let reply = evaluator.search_position(&position, None).sequence;
    let (reply_position, captured_value) =
        material_gain::compute_sequence_gain(game, &position, &reply, |captured_seat| {
            captured_seat == seat
        });
    let is_fatal =
        game.turn(&reply_position).outcome().is_some_and(|outcome| outcome.is_won_by(opponent));
    if captured_value == 0 && !is_fatal {
        return None;
    }
    let final_value = evaluator.evaluate_by_search(&reply_position);
    if final_value > game.evaluate(&start, seat) - MIN_NET_LOSS {
        return None;
    }
    // Each sequence is evaluated before the chance action that follows it, so bad luck adds no
    // regret.
    let (mut regret, mut first_best_value) = (0, None);
    for (span_start, span_end) in &sequence_spans {
        let (best_position, _) = material_gain::compute_sequence_gain(
            game,
            span_start,
            &evaluator.search_position(span_start, None).sequence,
            |_| false,
        );
        let best_value = evaluator.evaluate_by_search(&best_position);
        first_best_value.get_or_insert(best_value);
        regret += (best_value - evaluator.evaluate_by_search(span_end)).max(0);
    }
    let best_value = first_best_value?;
    (best_value > LOST_THRESHOLD && regret.min(best_value - final_value) >= BLUNDER_THRESHOLD)
        .then_some((position, reply))
}

struct BlunderEvaluator<'a, G> {
    game: &'a G,
    seat: Seat,
}

impl<G: Evaluation> BlunderEvaluator<'_, G> {
    fn search_position(
        &self,
        position: &G::Position,
        evaluation_seat: Option<Seat>,
    ) -> SearchResult<G::Action> {
        let bot = Bot::new(Level::QUICK_ANALYSIS, 0, &|| 0.0).without_nnue();
        self.game.search(
            position,
            SearchRequest {
                bot,
                repetition_counts: &PositionMap::default(),
                evaluation_seat,
                line_count: 0,
            },
        )
    }

    fn evaluate_by_search(&self, position: &G::Position) -> i32 {
        match self.game.turn(position) {
            Turn::Over(outcome) => compute_terminal_value(outcome, self.seat, 0),
            _ => self.search_position(position, Some(self.seat)).value,
        }
    }
}
