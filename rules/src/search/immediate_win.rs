//! Searches for an action sequence that wins immediately. Beam search can drop one whose first
//! actions score badly, and no level may miss it, so this runs A* over all actions, shortest
//! sequences first, within a node budget.

use super::Evaluation;
use super::beam_search::SearchContext;
use crate::game::{Seat, Turn};
use crate::hash::PositionSet;
use crate::perft::PathArena;

pub(super) fn find_winning_sequence<G: Evaluation>(
    context: &mut SearchContext<'_, G>,
    start: &G::Position,
    seat: Seat,
) -> Option<Vec<G::Action>> {
    let (game, node_limit) =
        (context.game, context.limits.node_count + context.limits.immediate_win_nodes);
    let (mut paths, mut visited_hashes, mut actions) =
        (PathArena::new(), PositionSet::default(), Vec::new());
    // A bucket queue, indexed by the lower bound on the winning sequence's length. Each bucket is
    // LIFO, since its newest entry is closest to completion.
    let mut open_buckets = vec![vec![(None, 0, start.clone())]];
    while let Some((parent_path_id, length, position)) = open_buckets.iter_mut().find_map(Vec::pop)
    {
        if context.limits.is_exhausted || context.limits.node_count > node_limit {
            break;
        }
        game.generate_actions(&position, &mut actions);
        for action in actions.drain(..) {
            let next_position = context.create_child_position(&position, action);
            match game.turn(&next_position) {
                Turn::Over(outcome) if outcome.is_won_by(seat) => {
                    let path_id = paths.push(parent_path_id, action);
                    return Some(paths.reconstruct_path(path_id));
                }
                turn if turn == Turn::Seat(seat) => {
                    if let Some(remaining_action_count) = game.min_actions_to_win(&next_position)
                        && visited_hashes.insert(game.position_hash(&next_position))
                    {
                        let min_length = length + 1 + remaining_action_count;
                        open_buckets.resize_with(open_buckets.len().max(min_length + 1), Vec::new);
                        open_buckets[min_length].push((
                            Some(paths.push(parent_path_id, action)),
                            length + 1,
                            next_position,
                        ));
                    }
                }
                _ => {}
            }
        }
    }
    None
}
