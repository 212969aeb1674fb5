//! Move ordering: noisy actions first, then killer moves, then the other quiet actions by history
//! and continuation history.

use std::hash::{Hash, Hasher};

use crate::game::Seat;

const HISTORY_BITS: u32 = 12;
const MAX_HISTORY: i32 = 1 << 12;
const KILLER_PRIORITY: i32 = 2 * MAX_HISTORY + 2;
const NOISY_PRIORITY: i32 = KILLER_PRIORITY + 1;
const INDEX_BITS: u32 = 16;
const KILLER_PLIES: usize = 64;

/// An action's priority in the high bits and its index in the low bits, so that the maximum is the
/// next to search.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ScoredMove(i32);

impl ScoredMove {
    fn new(priority: i32, index: usize) -> Self {
        Self(priority.min(i16::MAX.into()) << INDEX_BITS | index as i32)
    }

    pub fn noisy(capture_score: i32, index: usize) -> Self {
        Self::new(NOISY_PRIORITY + capture_score, index)
    }

    pub fn index(self) -> usize {
        self.0 as u16 as usize
    }

    /// Whether the action is neither noisy nor a killer move, and so may be reduced or pruned.
    pub fn is_reducible(self) -> bool {
        self.0 >> INDEX_BITS < KILLER_PRIORITY - 1
    }
}

pub(super) struct MoveOrdering {
    /// History heuristic: for each quiet action, bonuses for beta cutoffs minus penalties for
    /// failing to cut off.
    history: Vec<i16>,
    /// Continuation history: the same for each pair of previous action and reply, hashed into a
    /// table of the same size.
    continuation_history: Vec<i16>,
    /// For each ply, the hashed history index of the action that led to it.
    previous_move_keys: [u16; KILLER_PLIES],
    /// Killer moves: the history indices of the last two quiet actions that caused a beta cutoff at
    /// each ply.
    killers: [[u16; 2]; KILLER_PLIES],
    /// The unsearched actions of every node on the current path, as one stack.
    pub scored_moves: Vec<ScoredMove>,
}

impl MoveOrdering {
    pub fn new() -> Self {
        let killers = [[u16::MAX; 2]; KILLER_PLIES];
        let [history, continuation_history] = [(); 2].map(|()| vec![0; 2 << HISTORY_BITS]);
        Self {
            history,
            continuation_history,
            previous_move_keys: [0; KILLER_PLIES],
            killers,
            scored_moves: Vec::new(),
        }
    }

    #[inline]
    pub fn score_quiet(&self, history_index: u16, ply: i32, index: usize) -> ScoredMove {
        let priority = match self.killers[ply as usize % KILLER_PLIES] {
            [primary_killer, _] if primary_killer == history_index => KILLER_PRIORITY,
            [_, secondary_killer] if secondary_killer == history_index => KILLER_PRIORITY - 1,
            _ => MAX_HISTORY + self.history_score(history_index, ply),
        };
        ScoredMove::new(priority, index)
    }

    /// Records the action about to be searched at `ply`, for the child's continuation history.
    #[inline]
    pub fn set_previous_move(&mut self, history_index: u16, ply: i32) {
        self.previous_move_keys[(ply as usize + 1) % KILLER_PLIES] =
            history_index.wrapping_mul(40_503) >> (15 - HISTORY_BITS);
    }

    #[inline]
    fn continuation_index(&self, history_index: u16, ply: i32) -> usize {
        (history_index ^ self.previous_move_keys[ply as usize % KILLER_PLIES]).into()
    }

    #[inline]
    fn history_score(&self, history_index: u16, ply: i32) -> i32 {
        i32::from(
            self.history[usize::from(history_index)]
                + self.continuation_history[self.continuation_index(history_index, ply)],
        ) / 2
    }

    /// One step of selection sort above `stack_base`. Cutoffs usually come early, so this is faster
    /// than a full sort.
    #[inline]
    pub fn pop_best(&mut self, stack_base: usize) -> Option<ScoredMove> {
        let (last_move, remaining_moves) = self.scored_moves[stack_base..].split_last_mut()?;
        let mut best_move = *last_move;
        for scored_move in remaining_moves {
            (best_move, *scored_move) = (best_move.max(*scored_move), best_move.min(*scored_move));
        }
        self.scored_moves.pop();
        Some(best_move)
    }

    /// Updates the killer moves and history after a quiet action causes a beta cutoff.
    pub fn record_cutoff(&mut self, history_index: u16, depth: i32, ply: i32) {
        let killers = &mut self.killers[ply as usize % KILLER_PLIES];
        if killers[0] != history_index {
            *killers = [history_index, killers[0]];
        }
        self.update_history(history_index, ply, 16 * depth * depth);
    }

    #[inline]
    pub fn penalise_action(&mut self, history_index: u16, depth: i32, ply: i32) {
        self.update_history(history_index, ply, -2 * depth * depth);
    }

    /// History gravity: each entry decays in proportion to the bonus, which keeps it within
    /// `±MAX_HISTORY`.
    #[inline]
    fn update_history(&mut self, history_index: u16, ply: i32, bonus: i32) {
        let (continuation_index, bonus) =
            (self.continuation_index(history_index, ply), bonus.clamp(-1_024, 1_024));
        for entry in [
            &mut self.history[usize::from(history_index)],
            &mut self.continuation_history[continuation_index],
        ] {
            *entry += (bonus - i32::from(*entry) * bonus.abs() / MAX_HISTORY) as i16;
        }
    }
}

/// The history table index of `action` for `seat`. A collision only makes move ordering slightly
/// worse.
#[inline]
pub(super) fn compute_history_index(seat: Seat, action: impl Hash) -> u16 {
    let mut hasher = HistoryHasher(0);
    action.hash(&mut hasher);
    (hasher.finish() >> (64 - HISTORY_BITS)) as u16 * 2 + u16::from(seat.0 & 1)
}

/// Much cheaper than `StableHasher`, and equally platform-independent.
struct HistoryHasher(u64);

impl Hasher for HistoryHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = self.0.rotate_left(8) ^ word;
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    fn finish(&self) -> u64 {
        (self.0 ^ self.0 >> 23).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}
