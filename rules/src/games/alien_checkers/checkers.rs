//! Bitboard generation of steps, slides and jumps for all of a seat's checkers at once.

use super::position::{Action, Board, Phase, Position};
use super::squares::{Direction, bit, cells, has_cell};
use crate::game::Seat;

/// The bitboards that determine one seat's checker moves. Arrays of four are indexed like
/// [`Direction::DIAGONALS`].
pub struct Mobility {
    open_diagonals: [u64; 4],
    /// Northbound and southbound pawns. One of the two is empty.
    pawns: [u64; 2],
    kings: u64,
    emperors: u64,
    /// The squares that a king can land on. `pawn_destinations` also excludes water.
    king_destinations: u64,
    pawn_destinations: u64,
    jumpable_checkers: u64,
}

impl Mobility {
    #[inline]
    pub fn for_seat(board: &Board, seat: Seat) -> Self {
        Self::from_movers(board, seat, !board.hippos, 0)
    }

    /// For the seat to move. During a jump chain, only the jumping checker can move.
    #[inline]
    pub fn for_mover(position: &Position) -> Self {
        let movers = match position.phase {
            Phase::Jumping(cell) => bit(cell),
            _ => !position.board.hippos,
        };
        Self::from_movers(&position.board, position.seat, movers, position.jumped_checkers)
    }

    /// [`Self::for_mover`] for `cards=off`, where the token bitboards are constant zero and are
    /// optimised away.
    #[inline]
    pub fn for_mover_without_cards(position: &Position) -> Self {
        let Board { sides, kings, .. } = position.board;
        let movers = if let Phase::Jumping(cell) = position.phase { bit(cell) } else { u64::MAX };
        Self::from_movers(&Board { sides, kings, ..Board::default() }, position.seat, movers, 0)
    }

    #[inline]
    fn from_movers(board: &Board, seat: Seat, movers: u64, jumped_checkers: u64) -> Self {
        let [own_checkers, enemy_checkers] =
            if seat == Seat::FIRST { board.sides } else { [board.sides[1], board.sides[0]] };
        let movers = movers & own_checkers;
        let pawns = movers & !board.kings;
        Self {
            open_diagonals: if seat == Seat::FIRST { board.walls[1] } else { board.walls[0] }
                .compute_open_diagonals(),
            pawns: if seat == Seat::FIRST { [pawns, 0] } else { [0, pawns] },
            kings: movers & board.kings,
            emperors: board.emperors,
            king_destinations: board.king_destinations(),
            pawn_destinations: board.vacant_squares(),
            jumpable_checkers: enemy_checkers & !jumped_checkers,
        }
    }

    /// For each diagonal direction, the checkers that can step in it.
    #[inline]
    pub fn find_steppers(&self) -> [u64; 4] {
        let find_steppers_along = |direction_index: usize| {
            let direction = Direction::DIAGONALS[direction_index];
            let kings = self.kings & direction.shift_backward(self.king_destinations);
            self.open_diagonals[direction_index]
                & (kings
                    | self.pawns[direction_index / 2]
                        & direction.shift_backward(self.pawn_destinations))
        };
        [
            find_steppers_along(0),
            find_steppers_along(1),
            find_steppers_along(2),
            find_steppers_along(3),
        ]
    }

    /// For each diagonal direction, the checkers that can jump in it.
    #[inline]
    pub fn find_jumpers(&self) -> [u64; 4] {
        let find_jumpers_along = |direction_index: usize| {
            let (direction, jumpable_checkers) = (
                Direction::DIAGONALS[direction_index],
                self.jumpable_checkers & self.open_diagonals[direction_index],
            );
            let find_jump_origins = |jumpable_checkers: u64, destinations: u64| {
                direction.shift_backward(jumpable_checkers & direction.shift_backward(destinations))
            };
            let pawns = self.pawns[direction_index / 2]
                & find_jump_origins(jumpable_checkers & !self.emperors, self.pawn_destinations);
            self.open_diagonals[direction_index]
                & (pawns
                    | self.kings & find_jump_origins(jumpable_checkers, self.king_destinations))
        };
        [find_jumpers_along(0), find_jumpers_along(1), find_jumpers_along(2), find_jumpers_along(3)]
    }

    #[inline]
    pub fn can_jump(&self) -> bool {
        merge_bitboards(self.find_jumpers()) != 0
    }

    #[inline]
    pub fn can_move(&self) -> bool {
        merge_bitboards(self.find_steppers()) != 0 || self.can_jump()
    }

    /// The number of complete legal moves with `cards=off`.
    #[inline]
    pub fn count_plain_moves(&self) -> u64 {
        let jumpers = self.find_jumpers();
        if merge_bitboards(jumpers) == 0 {
            // All checkers are on dark squares, so two bitboards can share a word if one is shifted
            // by a file.
            let [north_east, north_west, south_east, south_west] = self.find_steppers();
            let (north, south) = (north_east | north_west >> 1, south_east | south_west >> 1);
            return (north.count_ones() + south.count_ones()).into();
        }
        let mut chain_count = 0;
        for (direction, jumpers) in Direction::DIAGONALS.into_iter().zip(jumpers) {
            for from in cells(jumpers).map(bit) {
                let apply_jump = |bitboard: u64| {
                    direction.shift_forward(direction.shift_forward(bitboard & from))
                };
                let next_mobility = Self {
                    pawns: self.pawns.map(apply_jump),
                    kings: apply_jump(self.kings),
                    king_destinations: self.king_destinations | from,
                    jumpable_checkers: self.jumpable_checkers & !direction.shift_forward(from),
                    ..*self
                };
                chain_count +=
                    if next_mobility.can_jump() { next_mobility.count_plain_moves() } else { 1 };
            }
        }
        chain_count
    }

    /// Appends the jumps, or else the steps and slides, or else a pass.
    #[inline]
    pub fn generate_moves(&self, actions: &mut Vec<Action>) {
        let jumpers = self.find_jumpers();
        if merge_bitboards(jumpers) != 0 {
            for (direction, jumpers) in Direction::DIAGONALS.into_iter().zip(jumpers) {
                for from in cells(jumpers) {
                    actions
                        .push(Action::Jump(from, direction.next_cell(direction.next_cell(from))));
                }
            }
            return;
        }
        let steppers = self.find_steppers();
        if merge_bitboards(steppers) == 0 {
            return actions.push(Action::Pass);
        }
        for (direction_index, direction) in Direction::DIAGONALS.into_iter().enumerate() {
            for from in cells(steppers[direction_index]) {
                let mut to = direction.next_cell(from);
                actions.push(Action::Step(from, to));
                while has_cell(self.emperors, from)
                    && has_cell(
                        self.open_diagonals[direction_index]
                            & direction.shift_backward(self.king_destinations),
                        to,
                    )
                {
                    to = direction.next_cell(to);
                    actions.push(Action::Step(from, to));
                }
            }
        }
    }
}

/// The bitwise OR of the four per-direction `bitboards`.
pub fn merge_bitboards(bitboards: [u64; 4]) -> u64 {
    bitboards[0] | bitboards[1] | bitboards[2] | bitboards[3]
}
