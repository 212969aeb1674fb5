//! A greedy player that models a beginner, as a baseline for the weakest levels. It maximises the
//! material captured this turn, and otherwise moves at random.

use std::cmp::Reverse;

use fastrand::Rng;

use super::beam_search::SearchContext;
use super::limits::SearchLimits;
use super::{Bot, Evaluation, Level, immediate_win, material_gain};
use crate::game::{Seat, Turn};
use crate::hash::{PositionMap, PositionSet};
use crate::perft::PathArena;

/// The maximum number of partial sequences expanded at each length.
const BEAM_WIDTH: usize = 100;

pub(super) fn choose_sequence<G: Evaluation>(
    game: &G,
    true_position: &G::Position,
    seed: u64,
) -> Vec<G::Action> {
    let Some(seat) = game.turn(true_position).seat() else { return Vec::new() };
    let (mut rng, repetition_counts) = (Rng::with_seed(seed), PositionMap::default());
    let start =
        game.determinize(true_position, seat, &mut rng).unwrap_or_else(|| true_position.clone());
    let limits =
        SearchLimits::new(&Bot::new(Level::QUICK_ANALYSIS, seed, &|| 0.0), &G::SEARCH_PARAMS);
    let mut context = SearchContext::new(game, limits, &repetition_counts, seed);
    game.book_moves(&start, &mut rng)
        .or_else(|| immediate_win::find_winning_sequence(&mut context, &start, seat))
        .or_else(|| find_max_capture_sequence(&mut context, &start, seat, &mut rng))
        .unwrap_or_else(|| choose_random_sequence(&mut context, start, seat, &mut rng))
}

/// One of the shortest sequences that capture the most material. `None` if no sequence captures.
fn find_max_capture_sequence<G: Evaluation>(
    context: &mut SearchContext<'_, G>,
    start: &G::Position,
    seat: Seat,
    rng: &mut Rng,
) -> Option<Vec<G::Action>> {
    let (game, mut paths, mut visited_hashes) =
        (context.game, PathArena::new(), PositionSet::default());
    let (mut frontier, mut max_gain, mut best_path) = (vec![(start.clone(), 0, None)], 0, None);
    while !frontier.is_empty() {
        let mut next_frontier = Vec::new();
        for (position, gain, path_id) in frontier {
            for action in generate_shuffled_actions(game, &position, rng) {
                let child = context.create_child_position(&position, action);
                let gain = gain
                    + material_gain::compute_action_gain(game, &position, action, &child, |_| true);
                if game.turn(&child) == Turn::Seat(seat) {
                    if visited_hashes.insert(game.position_hash(&child)) {
                        next_frontier.push((child, gain, Some(paths.push(path_id, action))));
                    }
                } else if gain > max_gain {
                    (max_gain, best_path) = (gain, Some(paths.push(path_id, action)));
                }
            }
        }
        if next_frontier.len() > BEAM_WIDTH {
            // The evaluation only breaks ties in the beam. It never selects the final sequence.
            next_frontier.sort_by_cached_key(|(child, gain, _)| {
                Reverse((*gain, game.evaluate(child, seat)))
            });
            next_frontier.truncate(BEAM_WIDTH);
        }
        frontier = next_frontier;
    }
    best_path.map(|path_id| paths.reconstruct_path(path_id))
}

/// Chooses each action at random among those with the highest [`Evaluation::greedy_bias`].
fn choose_random_sequence<G: Evaluation>(
    context: &mut SearchContext<'_, G>,
    mut position: G::Position,
    seat: Seat,
    rng: &mut Rng,
) -> Vec<G::Action> {
    let (game, mut sequence) = (context.game, Vec::new());
    while game.turn(&position) == Turn::Seat(seat) {
        let actions = generate_shuffled_actions(game, &position, rng).into_iter();
        let Some(action) = actions.max_by_key(|&action| game.greedy_bias(&position, action)) else {
            break;
        };
        context.apply_action(&mut position, action);
        sequence.push(action);
    }
    sequence
}

fn generate_shuffled_actions<G: Evaluation>(
    game: &G,
    position: &G::Position,
    rng: &mut Rng,
) -> Vec<G::Action> {
    let mut actions = Vec::new();
    game.generate_actions(position, &mut actions);
    // `Rng::shuffle` draws `usize`, which gives other values in wasm.
    for index in 1..actions.len() {
        actions.swap(index, rng.u32(..=index as u32) as usize);
    }
    actions
}
