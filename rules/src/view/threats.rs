//! Threats and destinations, computed from public information.

use super::session_view::SessionView;
use crate::game::Seat;
use crate::geometry::{Cell, CellSet};

impl SessionView<'_> {
    /// The pieces of `seat` that an opponent could capture on its next turn, if `seat` passed.
    /// There are no false positives; on a very crowded board, one at the end of a long chain may be
    /// missed.
    pub fn find_threatened_cells(self, step: usize, seat: Seat) -> Vec<Cell> {
        let (position, mut threatened_cells) =
            (self.session.history.position_at(step), CellSet::EMPTY);
        if position.turn().outcome().is_some() || seat.index() >= position.seat_count() {
            return Vec::new();
        }
        for attacker in Seat::all(position.seat_count())
            .filter(|&other_seat| other_seat != seat && !position.is_eliminated(other_seat))
        {
            for cell in position.as_description().threatened_cells(attacker, seat).iter() {
                threatened_cells.insert(cell);
            }
        }
        threatened_cells
            .iter()
            .filter(|&cell| position.as_presentation().owner_at(cell) == Some(seat))
            .collect()
    }

    /// The destinations of the first segment of a move from `cell`, if its owner's turn began now.
    pub fn find_destinations(self, step: usize, cell: Cell) -> Vec<Cell> {
        let position = self.session.history.position_at(step);
        let owner = position
            .as_presentation()
            .owner_at(cell)
            .filter(|&owner| !position.is_eliminated(owner));
        owner.map_or(Vec::new(), |owner| {
            position.as_description().first_destinations(cell, owner).iter().collect()
        })
    }
}
