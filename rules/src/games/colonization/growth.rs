//! Projects how large a society can grow without interference.

use super::piece::Kind;
use super::position::Society;

/// The minimum number of turns in which a society can grow to each size.
const MIN_TURNS_BY_SIZE: [i32; 17] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 18, 27, 36, 63, 90, 171, 252];

/// The maximum reachable size, and the number of turns needed to reach it.
pub struct GrowthProjection {
    pub size: i32,
    pub turn_count: i32,
}

impl GrowthProjection {
    #[inline]
    pub fn from_society(society: &Society, max_turns: i32) -> Self {
        let mut piece_counts = Kind::ALL.map(|kind| society.count_kind(kind) as i32);
        let (mut elapsed_turn_count, mut best_projection) = (0, Self { size: 0, turn_count: 0 });
        loop {
            let added_colony_count = (8 - piece_counts[0]).min(max_turns - elapsed_turn_count);
            piece_counts[0] += added_colony_count;
            elapsed_turn_count += added_colony_count;
            let size = piece_counts.iter().sum();
            if size > best_projection.size {
                best_projection = Self { size, turn_count: elapsed_turn_count };
            }
            let Some(next_kind_index) = (1..5)
                .find(|&kind_index| piece_counts[kind_index] < 2)
                .filter(|_| elapsed_turn_count < max_turns)
            else {
                return best_projection;
            };
            piece_counts[0] = 0;
            piece_counts[2..next_kind_index.max(2)].fill(0);
            piece_counts[next_kind_index] += 1;
            elapsed_turn_count += 1;
        }
    }

    /// The number of turns of the projected growth that are already complete.
    pub fn completed_turn_count(&self) -> i32 {
        MIN_TURNS_BY_SIZE[self.size as usize] - self.turn_count
    }
}
