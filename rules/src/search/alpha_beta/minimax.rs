//! Reference minimax. Alpha-beta must return the same values when selectivity is off.

use std::collections::BTreeSet;

use super::negamax::{INFINITY, SearchWindow, Searcher};
use crate::game::{CachedPosition, EffectSink, Rules, Seat, Turn};
use crate::hash::{PositionMap, PositionSet};
use crate::search::beam_search::{SearchContext, WIN_THRESHOLD, compute_terminal_value};
use crate::search::limits::{BeamLimits, SearchLimits};
use crate::search::{Bot, Evaluation, Level};

/// Minimax aborts on a tree larger than this.
const MAX_NODES: u32 = 25_000;
const MAX_DEPTH: i32 = 4;

pub(crate) trait MinimaxOracle {
    fn compare_with_minimax(&self) -> usize;
}

impl<G: Evaluation> MinimaxOracle for CachedPosition<G> {
    fn compare_with_minimax(&self) -> usize {
        assert_matches_minimax(&*self.game, &self.position)
    }
}

/// Asserts that alpha-beta equals minimax at each depth that minimax completes, and returns the
/// number of comparisons.
pub(crate) fn assert_matches_minimax<G: Evaluation>(game: &G, position: &G::Position) -> usize {
    let (Turn::Seat(seat), repetition_counts) = (game.turn(position), PositionMap::default())
    else {
        return 0;
    };
    let mut match_count = 0;
    for quiescence_depth in [0, 2] {
        let mut limits =
            SearchLimits::new(&Bot::new(Level::new(4).unwrap(), 0, &|| 0.0), &G::SEARCH_PARAMS);
        (limits.is_selective, limits.quiescence_depth) = (false, quiescence_depth);
        limits.beam =
            BeamLimits { width: usize::MAX, max_results: usize::MAX, max_nodes: u64::MAX };
        let mut context = SearchContext::new(game, limits, &repetition_counts, 0);
        // One searcher is reused at every depth, to exercise its transposition table and move
        // ordering.
        let mut searcher = Searcher::new(&mut context);
        for depth in 1..=MAX_DEPTH {
            let mut minimax = Minimax { game, quiescence_depth, remaining_nodes: MAX_NODES };
            let Some(expected) = minimax.search_node(position, depth, 0) else { break };
            let window = SearchWindow { depth, ply: 0, alpha: -INFINITY, beta: INFINITY };
            let actual = searcher.search_node(position, seat, window);
            assert_eq!(
                actual,
                expected,
                "{}: depth {depth} with quiescence depth {quiescence_depth}",
                G::INFO.id
            );
            match_count += 1;
            if expected.abs() > WIN_THRESHOLD {
                break;
            }
        }
    }
    match_count
}

pub(crate) fn create_child_position<G: Rules>(
    game: &G,
    position: &G::Position,
    action: G::Action,
) -> G::Position {
    let mut next_position = position.clone();
    game.apply_action(&mut next_position, action, &mut EffectSink::disabled());
    next_position
}

pub(crate) fn list_actions<G: Rules>(game: &G, position: &G::Position) -> Vec<G::Action> {
    let mut actions = Vec::new();
    game.generate_actions(position, &mut actions);
    actions
}

/// The seat to move and the winners, without the ending's reason.
pub(crate) fn summarise_turn(turn: Turn) -> (Option<Seat>, Option<Vec<Seat>>) {
    (turn.seat(), turn.outcome().map(|outcome| outcome.winners().collect()))
}

/// The position hashes after each complete move, for comparison with a representation of the game
/// that has no partial moves.
pub(crate) fn collect_move_hashes<G: Rules>(game: &G, position: &G::Position) -> BTreeSet<u64> {
    let (mut hashes, mut partial_moves, mut visited_hashes) =
        (BTreeSet::new(), vec![position.clone()], PositionSet::default());
    while let Some(partial_position) = partial_moves.pop() {
        for next_position in list_actions(game, &partial_position)
            .into_iter()
            .map(|action| create_child_position(game, &partial_position, action))
        {
            if !game.is_mid_move(&next_position) {
                hashes.insert(game.position_hash(&next_position));
            } else if visited_hashes.insert(game.position_hash(&next_position)) {
                partial_moves.push(next_position);
            }
        }
    }
    hashes
}

struct Minimax<'a, G> {
    game: &'a G,
    quiescence_depth: i32,
    remaining_nodes: u32,
}

impl<G: Evaluation> Minimax<'_, G> {
    /// The value for the seat to move. `None` where alpha-beta is not meant to be exact: at chance
    /// nodes, and in a sequence of several actions during quiescence search.
    fn search_node(&mut self, position: &G::Position, depth: i32, ply: i32) -> Option<i32> {
        let (game, seat) = (self.game, self.game.turn(position).seat()?);
        if depth <= -self.quiescence_depth {
            return Some(game.evaluate(position, seat));
        }
        let can_stand_pat = depth <= 0 && !game.is_forcing(position);
        let mut best_value = if can_stand_pat { game.evaluate(position, seat) } else { -INFINITY };
        let (mut partial_moves, mut visited_hashes) =
            (vec![position.clone()], PositionSet::default());
        while let Some(partial_position) = partial_moves.pop() {
            let mut actions = Vec::new();
            game.generate_candidates(&partial_position, &mut actions);
            if can_stand_pat {
                let (mut noisy_actions, is_noisy) =
                    (Vec::new(), |action: &_| game.capture_score(&partial_position, *action) > 0);
                game.generate_noisy(&partial_position, &mut noisy_actions);
                actions.retain(is_noisy);
                // `generate_noisy` may list only one of several equivalent actions.
                assert!(actions.iter().all(|&action| {
                    noisy_actions
                        .iter()
                        .any(|&noisy_action| G::are_equivalent(action, noisy_action))
                }));
                actions.retain(|action| noisy_actions.contains(action));
            }
            for action in actions {
                self.remaining_nodes = self.remaining_nodes.checked_sub(1)?;
                let next_position = create_child_position(game, &partial_position, action);
                match game.turn(&next_position) {
                    Turn::Over(outcome) => {
                        best_value = best_value.max(compute_terminal_value(outcome, seat, ply + 1))
                    }
                    // A chain can cycle.
                    _ if !visited_hashes.insert(game.position_hash(&next_position)) => {}
                    Turn::Seat(mover) if mover != seat => {
                        best_value = best_value.max(-self.search_node(
                            &next_position,
                            depth - 1,
                            ply + 1,
                        )?);
                    }
                    Turn::Seat(_) if depth > 0 => partial_moves.push(next_position),
                    _ => return None,
                }
            }
        }
        Some(best_value)
    }
}

#[cfg(test)]
mod tests {
    use crate::catalogue;
    use crate::search::{Bot, Level};
    use crate::session::Session;
    use crate::test_support::assert_session_matches_minimax;

    #[test]
    fn alpha_beta_without_selectivity_matches_minimax() {
        let mut unchecked_games = Vec::new();
        for game in catalogue::games() {
            let mut match_count = 0;
            for preset in game.presets {
                let unlimited_session =
                    Session::new(game.id, &format!("{} limits=off", preset.options));
                let mut session =
                    unlimited_session.or(Session::new(game.id, preset.options)).unwrap();
                for decision_index in 0..40 {
                    while session.roll().is_some() {}
                    if session.seats() > 2 || session.outcome().is_some() {
                        break;
                    }
                    if decision_index % 9 == 3 {
                        match_count += assert_session_matches_minimax(&session);
                    }
                    let plan =
                        session.plan(&Bot::new(Level::new(1).unwrap(), decision_index, &|| 0.0));
                    plan.iter().for_each(|token| session.play(token).unwrap());
                }
            }
            unchecked_games.extend((match_count < 3).then_some(game.id));
        }
        // One game's turns are too long for minimax, so its own tests check small positions.
        assert!(unchecked_games.len() <= 1, "{unchecked_games:?}");
    }
}
