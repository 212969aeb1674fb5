//! Generates a sound, randomised army, for a bot or as a suggestion. It never reads the other army.

use fastrand::Rng;

use super::army::{PIECE_GROUPS, PieceKind, Unit};
use super::board::{self, FILE_COUNT};
use super::position::{Action, Position};
use crate::game::Seat;
use crate::geometry::Cell;

/// An ant's placement weight by file, from the seat's left. The two lines into the citadel cross
/// the ants' rank on the second and sixth files, so those are always filled.
const ANT_FILE_WEIGHTS: [u32; FILE_COUNT as usize] = [8, 30, 9, 6, 6, 30, 4, 4, 3, 1];
/// A superpawn's placement weight by file, higher near the citadel that it defends.
const SUPERPAWN_FILE_WEIGHTS: [u32; FILE_COUNT as usize] = [2, 7, 8, 7, 7, 5, 4, 3, 2, 0];
/// Added for a superpawn on a file without an ant.
const OPEN_FILE_BONUS: u32 = 8;
/// The exclusive upper bound of the random bonus added to each square's weight.
const WEIGHT_JITTER: u32 = 12;

/// The placements that complete a seat's army.
pub fn generate_army(position: &Position, seat: Seat, rng: &mut Rng) -> Vec<Action> {
    let (mut position, mut placements) = (position.clone(), Vec::new());
    for group in &PIECE_GROUPS {
        for _ in 0..position.count_open_slots(seat, group) {
            let unplaced_kinds =
                group.kinds().filter(|&kind| !position.has_unit(Unit { seat, kind }));
            let Some(kind) = unplaced_kinds.max_by_key(|_| rng.u32(..)) else { break };
            let free_squares = (0..)
                .zip(group.squares(seat))
                .filter(|&(_, cell)| position.unit_at(cell).is_none());
            let sample_weight = |&(file, _): &(u8, Cell)| {
                compute_placement_weight(&position, seat, kind, file) + rng.u32(..WEIGHT_JITTER)
            };
            let Some((_, cell)) = free_squares.max_by_key(sample_weight) else { break };
            position.put_unit(cell, Unit { seat, kind });
            placements.push(Action::Place(kind, cell));
        }
    }
    placements
}

fn compute_placement_weight(position: &Position, seat: Seat, kind: PieceKind, file: u8) -> u32 {
    if kind.is_ant() {
        ANT_FILE_WEIGHTS[usize::from(file)]
    } else if kind.is_gravedigger() {
        0
    } else {
        let is_open_file = position.unit_at(board::get_relative_cell(seat, file, 4)).is_none();
        SUPERPAWN_FILE_WEIGHTS[usize::from(file)] + if is_open_file { OPEN_FILE_BONUS } else { 0 }
    }
}

/// `position` with `placements` applied, and the seat to move unchanged.
pub fn with_placements(position: &Position, seat: Seat, placements: &[Action]) -> Position {
    let mut position = position.clone();
    for placement in placements {
        if let Action::Place(kind, cell) = *placement {
            position.put_unit(cell, Unit { seat, kind });
        }
    }
    position
}
