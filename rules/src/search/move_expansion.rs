//! Expands a move that a faster representation of the game made in one step into its actions.

use std::collections::VecDeque;

use crate::game::{EffectSink, Rules};
use crate::hash::PositionSet;
use crate::perft::PathArena;

/// Breadth-first search for the shortest complete move whose result satisfies `is_goal`, through
/// positions that satisfy `can_reach_goal`. Such a move must exist.
pub(crate) fn expand_move<G: Rules>(
    game: &G,
    start: &G::Position,
    can_reach_goal: impl Fn(&G::Position) -> bool,
    is_goal: impl Fn(&G::Position) -> bool,
) -> Vec<G::Action> {
    let (mut paths, mut visited_hashes, mut actions) =
        (PathArena::new(), PositionSet::default(), Vec::new());
    let mut queue = VecDeque::from([(None, start.clone())]);
    while let Some((parent_path_id, position)) = queue.pop_front() {
        game.generate_actions(&position, &mut actions);
        for action in actions.drain(..) {
            let mut next_position = position.clone();
            game.apply_action(&mut next_position, action, &mut EffectSink::disabled());
            if game.is_mid_move(&next_position) {
                if can_reach_goal(&next_position)
                    && visited_hashes.insert(game.position_hash(&next_position))
                {
                    queue.push_back((Some(paths.push(parent_path_id, action)), next_position));
                }
            } else if is_goal(&next_position) {
                let path_id = paths.push(parent_path_id, action);
                return paths.reconstruct_path(path_id);
            }
        }
    }
    unreachable!("every bitboard move is a legal move of the general representation")
}
