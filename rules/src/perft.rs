//! Perft and move listing, which count complete moves as the rulebook does. Play and search do not
//! use them.

use std::collections::VecDeque;

use crate::error::Error;
use crate::game::{CachedPosition, EffectSink, MoveCounting, Notation, Rules, Turn};
use crate::hash::{PositionMap, PositionSet};

const MAX_MOVES: usize = 1_000_000;
/// Bounds the memory used by partial moves.
const MAX_PATH_NODES: usize = 20_000_000;

pub(crate) trait DynPerft {
    fn list_tokens(&self) -> Result<Vec<String>, Error>;
    /// `repetition_counts` holds the occurrences of each position so far, for the repetition limit.
    fn perft(&self, depth: u32, repetition_counts: &PositionMap<u32>) -> Result<u64, Error>;
}

impl<G: Notation> DynPerft for CachedPosition<G> {
    fn list_tokens(&self) -> Result<Vec<String>, Error> {
        let mut tokens = Vec::new();
        for_each_move(&*self.game, &self.position, &mut |paths, path_id, _| {
            let (mut position, mut token) = (self.position.clone(), String::new());
            for action in paths.reconstruct_path(path_id) {
                token += &self.game.format_action(&position, action);
                self.game.apply_action(&mut position, action, &mut EffectSink::disabled());
            }
            tokens.push(token);
            Ok(())
        })?;
        Ok(tokens)
    }

    fn perft(&self, depth: u32, repetition_counts: &PositionMap<u32>) -> Result<u64, Error> {
        Perft {
            game: &*self.game,
            repetition_counts: repetition_counts.clone(),
            action_stack: Vec::new(),
        }
        .count_leaves(&self.position, depth)
    }
}

/// An arena of action paths. Each node holds its parent's index and one action.
pub(crate) struct PathArena<A>(Vec<(Option<u32>, A)>);

impl<A: Copy> PathArena<A> {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn push(&mut self, parent_id: Option<u32>, action: A) -> u32 {
        self.0.push((parent_id, action));
        self.0.len() as u32 - 1
    }

    pub fn reconstruct_path(&self, path_id: u32) -> Vec<A> {
        let nodes = std::iter::successors(Some(self.0[path_id as usize]), |node| {
            Some(self.0[node.0? as usize])
        });
        let mut path: Vec<A> = nodes.map(|node| node.1).collect();
        path.reverse();
        path
    }
}

type MoveVisitor<'a, G> = dyn FnMut(&PathArena<<G as Rules>::Action>, u32, &<G as Rules>::Position) -> Result<(), Error>
    + 'a;

/// Visits each complete move breadth first, so each result is reached by its shortest token. With
/// `MoveCounting::Outcomes`, transpositions are expanded only once.
fn for_each_move<G: Rules>(
    game: &G,
    start_position: &G::Position,
    visit: &mut MoveVisitor<'_, G>,
) -> Result<(), Error> {
    let should_merge =
        G::MOVE_COUNTING == MoveCounting::Outcomes && game.turn(start_position) != Turn::Chance;
    let (mut paths, mut visited_hashes, mut actions, mut move_count) =
        (PathArena::new(), PositionSet::default(), Vec::new(), 0);
    let mut queue = VecDeque::from([(None, start_position.clone())]);
    while let Some((parent_id, position)) = queue.pop_front() {
        game.generate_actions(&position, &mut actions);
        for action in actions.drain(..) {
            let mut next_position = position.clone();
            game.apply_action(&mut next_position, action, &mut EffectSink::disabled());
            if should_merge && !visited_hashes.insert(game.position_hash(&next_position)) {
                continue;
            }
            let path_id = paths.push(parent_id, action);
            if game.is_mid_move(&next_position) {
                queue.push_back((Some(path_id), next_position));
            } else {
                move_count += 1;
                visit(&paths, path_id, &next_position)?;
            }
        }
        if move_count > MAX_MOVES || paths.0.len() > MAX_PATH_NODES {
            return Err(Error::TooManyMoves);
        }
    }
    Ok(())
}

struct Perft<'a, G: Rules> {
    game: &'a G,
    repetition_counts: PositionMap<u32>,
    /// The actions of every node on the current path, as one stack.
    action_stack: Vec<G::Action>,
}

impl<G: Rules> Perft<'_, G> {
    /// The number of sequences of `depth` moves from the non-terminal `position`. `depth` is at
    /// least 1.
    fn count_leaves(&mut self, position: &G::Position, depth: u32) -> Result<u64, Error> {
        let (game, mut leaf_count) = (self.game, 0);
        if let Some(move_count) = (depth == 1).then(|| game.count_moves_fast(position)).flatten() {
            return Ok(move_count);
        }
        if G::MOVE_COUNTING == MoveCounting::Outcomes {
            for_each_move(game, position, &mut |_, _, next_position| {
                leaf_count += self.count_after_move(next_position, depth - 1)?;
                Ok(())
            })?;
            return Ok(leaf_count);
        }
        let stack_base = self.action_stack.len();
        game.generate_actions(position, &mut self.action_stack);
        if G::MOVE_COUNTING == MoveCounting::Actions && depth == 1 {
            leaf_count = (self.action_stack.len() - stack_base) as u64;
        } else {
            for index in stack_base..self.action_stack.len() {
                let mut next_position = position.clone();
                game.apply_action(
                    &mut next_position,
                    self.action_stack[index],
                    &mut EffectSink::disabled(),
                );
                leaf_count += if game.is_mid_move(&next_position) {
                    self.count_leaves(&next_position, depth)?
                } else {
                    self.count_after_move(&next_position, depth - 1)?
                };
            }
        }
        self.action_stack.truncate(stack_base);
        Ok(leaf_count)
    }

    #[inline]
    fn count_after_move(&mut self, position: &G::Position, depth: u32) -> Result<u64, Error> {
        if depth == 0 {
            return Ok(1);
        }
        if self.game.turn(position).outcome().is_some() {
            return Ok(0);
        }
        if !self.game.counts_for_repetition(position) {
            return self.count_leaves(position, depth);
        }
        let hash = self.game.position_hash(position);
        let occurrence_count = self.repetition_counts.get(&hash).copied().unwrap_or(0);
        if occurrence_count >= 2 {
            return Ok(0);
        }
        self.repetition_counts.insert(hash, occurrence_count + 1);
        let leaf_count = self.count_leaves(position, depth);
        match occurrence_count {
            0 => self.repetition_counts.remove(&hash),
            _ => self.repetition_counts.insert(hash, occurrence_count),
        };
        leaf_count
    }
}
