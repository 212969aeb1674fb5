//! Search for three or more seats. Alpha-beta would need the paranoid assumption that all opponents
//! cooperate, and would rarely reach the seat's own next turn. Instead each root candidate gets
//! greedy rollouts in which every seat maximises its own evaluation. Successive elimination gives
//! the better candidates longer and more numerous rollouts.

use fastrand::Rng;

use super::Evaluation;
use super::beam_search::{Candidate, SearchContext, WIN_THRESHOLD, sort_best_first};
use super::limits::BeamLimits;
use crate::game::{Seat, Turn};

/// Clamps a rollout's value: a win or loss in one rollout is strong evidence, not a proof.
const MAX_ROLLOUT_VALUE: i32 = 5_000;
/// Clamps one sampled rollout's deviation from the candidate's value, so that it cannot dominate
/// the mean.
const MAX_SAMPLE_DEVIATION: i32 = 800;
const MIN_CANDIDATES: usize = 5;
/// In a sampled rollout, a seat chooses among at most this many sequences within
/// `ALTERNATIVE_MARGIN` of its best.
const MAX_ALTERNATIVES: usize = 4;
const ALTERNATIVE_MARGIN: i32 = 30;
/// The weight of the greedy rollout, in sampled rollouts.
const PRIOR_WEIGHT: i32 = 3;
const MAX_SAMPLES: i32 = 4_096;

/// Moves the best candidate to index 0.
pub(super) fn rank_candidates<G: Evaluation>(
    context: &mut SearchContext<'_, G>,
    candidates: &mut Vec<Candidate<G>>,
    seat: Seat,
    rng: &mut Rng,
) {
    if candidates[0].value > WIN_THRESHOLD {
        return;
    }
    let seat_count = context.game.seat_count(&candidates[0].results[0]);
    // Three stages: the next seat's reply, the remaining seats' replies, then one more full round.
    for (stage, sequence_count) in [1, seat_count - 2, seat_count].into_iter().enumerate() {
        if stage as i32 == context.limits.max_depth {
            return;
        }
        for index in 0..candidates.len() {
            // `results[0]` is the candidate's own result, and `results[1]` is the end of its
            // rollout so far.
            let candidate = &mut candidates[index];
            let mut rollout_position = candidate.results[stage.min(1)].clone();
            let value = run_rollout(context, &mut rollout_position, sequence_count, seat, None)
                .clamp(-MAX_ROLLOUT_VALUE, MAX_ROLLOUT_VALUE);
            if context.limits.is_exhausted {
                candidates.truncate(index.max(1));
                return sort_best_first(candidates);
            }
            candidate.results.truncate(1);
            candidate.results.push(rollout_position);
            // The last stage is the least reliable, so it has a lower weight.
            let stage_weight = if stage < 2 { 3 } else { 1 };
            candidate.value = (candidate.value * (4 - stage_weight)
                + (value + candidate.noise) * stage_weight)
                / 4;
        }
        sort_best_first(candidates);
        candidates.truncate(MIN_CANDIDATES.max(candidates.len() * 2 / 3));
    }
    sample_rollouts(context, candidates, seat, rng);
}

/// Spends the remaining budget on randomised rollouts of two rounds, dropping the worst candidates
/// after each batch.
fn sample_rollouts<G: Evaluation>(
    context: &mut SearchContext<'_, G>,
    candidates: &mut Vec<Candidate<G>>,
    seat: Seat,
    rng: &mut Rng,
) {
    let sequence_count = 2 * context.game.seat_count(&candidates[0].results[0]) - 1;
    let (mut weight, mut batch_size) = (PRIOR_WEIGHT, 1);
    while weight < MAX_SAMPLES {
        let (mut values, seed) = (Vec::new(), rng.u64(..));
        for candidate in candidates.iter() {
            let (mut total_value, mut rng) = (candidate.value * weight, Rng::with_seed(seed));
            for _ in 0..batch_size {
                let mut rollout_position = candidate.results[0].clone();
                let value = run_rollout(
                    context,
                    &mut rollout_position,
                    sequence_count,
                    seat,
                    Some(&mut rng),
                );
                total_value += candidate.value
                    + (value + candidate.noise - candidate.value)
                        .clamp(-MAX_SAMPLE_DEVIATION, MAX_SAMPLE_DEVIATION);
                if context.limits.is_exhausted {
                    return;
                }
            }
            values.push(total_value / (weight + batch_size));
        }
        candidates.iter_mut().zip(values).for_each(|(candidate, value)| candidate.value = value);
        sort_best_first(candidates);
        candidates.truncate(3.max(candidates.len() * 3 / 4));
        (weight, batch_size) = (weight + batch_size, batch_size + batch_size / 2 + 1);
    }
}

/// The value of `position` for `seat` after one round of greedy play. It is a win or a loss only if
/// the next action sequence ends the game.
pub(super) fn evaluate_position<G: Evaluation>(
    context: &mut SearchContext<'_, G>,
    position: &G::Position,
    seat: Seat,
) -> i32 {
    let (mut rollout_position, opponent_count) =
        (position.clone(), context.game.seat_count(position) - 1);
    match run_rollout(context, &mut rollout_position, 1, seat, None) {
        value if value.abs() > WIN_THRESHOLD => value,
        _ => run_rollout(context, &mut rollout_position, opponent_count, seat, None)
            .clamp(-MAX_ROLLOUT_VALUE, MAX_ROLLOUT_VALUE),
    }
}

/// Plays `sequence_count` action sequences or chance outcomes, and returns the value of the final
/// position for `seat`. Without `sampling_rng`, each seat plays greedily.
#[inline(never)]
fn run_rollout<G: Evaluation>(
    context: &mut SearchContext<'_, G>,
    position: &mut G::Position,
    sequence_count: usize,
    seat: Seat,
    mut sampling_rng: Option<&mut Rng>,
) -> i32 {
    let max_results = if sampling_rng.is_some() { MAX_ALTERNATIVES } else { 1 };
    let beam =
        BeamLimits { width: 2 * G::SEARCH_PARAMS.beam_width, max_results, ..context.limits.beam };
    let mut choose_index = |choice_count: usize| {
        sampling_rng.as_mut().map_or(0, |rng| rng.u32(..choice_count as u32) as usize)
    };
    for _ in 0..sequence_count {
        *position = match context.game.turn(position) {
            _ if context.limits.is_exhausted => break,
            Turn::Over(_) => break,
            Turn::Chance => {
                let outcomes = context.sample_chance_outcomes(position, max_results as u32);
                context.create_child_position(position, outcomes[choose_index(outcomes.len())].0)
            }
            Turn::Seat(mover) => {
                let mut results = context.run_beam_search(position.clone(), mover, beam);
                let near_best_count = results.partition_point(|result| {
                    result.score >= results[0].score - ALTERNATIVE_MARGIN
                });
                results.swap_remove(choose_index(near_best_count)).position
            }
        };
    }
    context.evaluate_leaf(position, context.game.turn(position), seat)
}
