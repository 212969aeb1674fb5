//! Search for two seats: alpha-beta with iterative deepening and aspiration windows. One ply is one
//! action sequence, and chance nodes use expectimax.

mod expectimax;
#[cfg(test)]
pub(crate) mod minimax;
mod move_ordering;
mod negamax;
mod transposition;

use super::Evaluation;
use super::beam_search::{Candidate, SearchContext, WIN_THRESHOLD, WIN_VALUE, sort_best_first};
use crate::game::Seat;
use expectimax::compute_expected_value;
use negamax::{INFINITY, SearchWindow, Searcher, compute_late_move_reduction};

/// The half-width of the first aspiration window, and the limit at which the full window is used
/// instead.
const INITIAL_ASPIRATION_DELTA: i32 = 40;
const MAX_ASPIRATION_DELTA: i32 = 2_000;

/// Iterative deepening over the root candidates. Moves the best candidate to index 0.
pub(super) fn rank_candidates<G: Evaluation>(
    context: &mut SearchContext<'_, G>,
    candidates: &mut Vec<Candidate<G>>,
    seat: Seat,
) {
    let mut searcher = Searcher::new(context);
    for depth in 0..searcher.context.limits.max_depth {
        if is_decided_within(candidates[0].value, depth) {
            return;
        }
        let (mut best_index, mut best_value) = (0, -INFINITY);
        for (index, candidate) in candidates.iter_mut().enumerate() {
            let window = SearchWindow { depth, ply: 1, alpha: best_value, beta: INFINITY };
            let value = match index {
                0 => search_with_aspiration(&mut searcher, candidate, seat, window),
                _ => search_candidate(&mut searcher, candidate, seat, window, index),
            };
            if searcher.context.limits.is_exhausted {
                // The previous iteration's best was searched first, so a partial iteration's best
                // is at least as good.
                return candidates.swap(0, best_index);
            }
            candidate.value = value;
            if value > best_value {
                (best_index, best_value) = (index, value);
            }
        }
        sort_best_first(candidates);
    }
}

/// The value of `position` for `seat`, from the deepest iteration that completes within the limits.
pub(super) fn evaluate_position<G: Evaluation>(
    context: &mut SearchContext<'_, G>,
    position: &G::Position,
    seat: Seat,
) -> i32 {
    let mut searcher = Searcher::new(context);
    let mut completed_value = searcher.context.evaluate(position, seat);
    for depth in 1..=searcher.context.limits.max_depth {
        let window = SearchWindow { depth, ply: 0, alpha: -INFINITY, beta: INFINITY };
        let value = searcher.search_node(position, seat, window);
        if searcher.context.limits.is_exhausted {
            break;
        }
        completed_value = value;
        if is_decided_within(completed_value, depth) {
            break;
        }
    }
    completed_value
}

/// Whether `value` is a win or loss within `depth` plies. A bot that stopped at a win beyond its
/// depth could find a longer one each turn, and never finish.
fn is_decided_within(value: i32, depth: i32) -> bool {
    WIN_VALUE - value.abs() <= depth
}

/// Aspiration windows: the best candidate's value is usually near the previous iteration's, and a
/// narrow window searches faster. The window widens after each fail low or fail high.
fn search_with_aspiration<G: Evaluation>(
    searcher: &mut Searcher<'_, '_, G>,
    candidate: &Candidate<G>,
    seat: Seat,
    window: SearchWindow,
) -> i32 {
    let (mut value, mut delta) = (candidate.value, INITIAL_ASPIRATION_DELTA);
    while searcher.context.limits.is_selective
        && window.depth > 2
        && value.abs().max(delta) < MAX_ASPIRATION_DELTA
    {
        let aspiration_window =
            SearchWindow { alpha: value - delta, beta: value + delta, ..window };
        value = search_candidate(searcher, candidate, seat, aspiration_window, 0);
        if searcher.context.limits.is_exhausted
            || aspiration_window.alpha < value && value < aspiration_window.beta
        {
            return value;
        }
        delta *= 3;
    }
    search_candidate(searcher, candidate, seat, window, 0)
}

/// The value of `candidate` including its random noise. It is an upper bound if it does not exceed
/// `window.alpha`.
fn search_candidate<G: Evaluation>(
    searcher: &mut Searcher<'_, '_, G>,
    candidate: &Candidate<G>,
    seat: Seat,
    window: SearchWindow,
    move_index: usize,
) -> i32 {
    // Wins and losses get no noise, which could otherwise select a slower win.
    let get_noise = |value: i32| if value.abs() > WIN_THRESHOLD { 0 } else { candidate.noise };
    let value = match &candidate.results[..] {
        [position] => {
            let window = SearchWindow { alpha: window.alpha - get_noise(window.alpha), ..window };
            // Late move reductions (LMR), halved at the root.
            let can_reduce = searcher.context.limits.is_selective && window.alpha > -WIN_THRESHOLD;
            let reduction = if can_reduce {
                compute_late_move_reduction(window.depth, move_index) / 2
            } else {
                0
            };
            searcher.search_pvs(position, seat, window, (move_index > 0).then_some(reduction))
        }
        determinizations => {
            // Hidden information: average a full-window search of each determinization.
            let values = determinizations.iter().map(|position| {
                (searcher.search_node(position, seat, window.with_full_bounds()), 1)
            });
            compute_expected_value(&values.collect::<Vec<_>>())
        }
    };
    value + get_noise(value)
}
