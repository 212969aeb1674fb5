//! Expectimax at chance nodes (dice or a deck), with sparse sampling of the outcomes.

use super::negamax::{SearchWindow, Searcher};
use crate::game::{Seat, Turn};
use crate::search::beam_search::WIN_THRESHOLD;
use crate::search::evaluation::{CLEAR_LEAD, Evaluation};
use crate::search::nnue::MAX_ESTIMATE;

const MAX_CHANCE_SAMPLES: u32 = 6;
/// The approximate score at which a seat wins three games in four.
const THREE_TO_ONE_SCORE: i64 = CLEAR_LEAD as i64;

impl<G: Evaluation> Searcher<'_, '_, G> {
    #[inline(never)]
    pub fn search_expectimax(
        &mut self,
        position: &G::Position,
        seat: Seat,
        window: SearchWindow,
    ) -> i32 {
        let (game, mut values) = (self.context.game, Vec::new());
        if window.depth <= 0 || self.context.limits.is_exhausted {
            return self.context.evaluate(position, seat);
        }
        for (outcome, weight) in self.context.sample_chance_outcomes(position, MAX_CHANCE_SAMPLES) {
            let next_position = self.context.create_child_position(position, outcome);
            // Consecutive chance nodes would multiply the branching factor, so the second is
            // evaluated statically.
            values.push(match game.turn(&next_position) {
                Turn::Chance => (self.context.evaluate(&next_position, seat), weight),
                _ => (self.search_node(&next_position, seat, window), weight),
            });
        }
        compute_expected_value(&values)
    }
}

/// The weighted mean of `(value, weight)` pairs, which is a win or a loss only if every value is.
/// It is computed in approximate win-probability space, so that one unlikely loss does not
/// dominate.
pub(super) fn compute_expected_value(values: &[(i32, u32)]) -> i32 {
    const CERTAINTY: i64 = 1 << 16;
    let compute_weighted_mean = |transform: fn(i64) -> i64| {
        let sum: i64 =
            values.iter().map(|&(value, weight)| transform(value.into()) * i64::from(weight)).sum();
        sum / values.iter().map(|&(_, weight)| i64::from(weight)).sum::<i64>()
    };
    if [1, -1].iter().any(|sign| values.iter().all(|(value, _)| value * sign > WIN_THRESHOLD)) {
        return compute_weighted_mean(|value| value) as i32;
    }
    let advantage =
        compute_weighted_mean(|value| CERTAINTY * value / (THREE_TO_ONE_SCORE + value.abs()));
    (THREE_TO_ONE_SCORE * advantage / (CERTAINTY - advantage.abs()))
        .clamp(-i64::from(MAX_ESTIMATE), MAX_ESTIMATE.into()) as i32
}
