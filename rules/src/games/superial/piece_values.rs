//! Evaluation terms shared by the general and the bitboard representations.

use crate::geometry::Grid;

pub const LEVEL_SKILLS: [u16; 7] = [62, 100, 130, 155, 178, 200, 208];

/// The [away, home] value of each aspect. A hopper never leaves its colour, and at home it can
/// neither capture nor turn.
pub const CUBE_VALUES: [[i32; 2]; 3] = [[104, 100], [110, 70], [124, 120]];

/// The value of a capture, in addition to the cube's, in variants with a capture target.
pub const TARGET_CAPTURE_BONUS: i32 = 150;

/// Rewards the leading seat for approaching its target. `distances` has one entry for each of its
/// cubes.
pub fn compute_mop_up_bonus(grid: Grid, distances: impl Iterator<Item = u8>) -> i32 {
    let proximities =
        distances.map(|distance| i32::from(grid.file_count.max(grid.rank_count) - distance.max(2)));
    let (attacker_count, proximity_sum) =
        proximities.fold((0, 0), |(attacker_count, proximity_sum), proximity| {
            (attacker_count + 1, proximity_sum + proximity)
        });
    16 * proximity_sum / attacker_count.max(1)
}
