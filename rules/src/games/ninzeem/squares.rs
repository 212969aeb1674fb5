//! The board's occupants: chess pieces, cubes, and the crowned cube, which is both.

use super::{CHESS, CUBES};
use crate::common::chess::bits::{bit, get_relative_rank, has_cell};
use crate::common::chess::{Board, Move, Role, bits};
use crate::common::cubes::Aspect;
use crate::game::Seat;
use crate::geometry::Cell;

/// The dark squares, on which cubes are at home.
pub const HOME: u64 = 0xaa55_aa55_aa55_aa55;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Squares {
    /// Cubes are included in their seat's bitboard. Only the crowned one has a role.
    pub board: Board,
    pub aspects: [u64; 3],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occupant {
    Piece(Seat, Role),
    Cube(Aspect),
    Crowned(Aspect, Role),
}

impl Occupant {
    pub fn aspect(self) -> Option<Aspect> {
        match self {
            Self::Cube(aspect) | Self::Crowned(aspect, _) => Some(aspect),
            Self::Piece(..) => None,
        }
    }

    pub fn role(self) -> Option<Role> {
        match self {
            Self::Piece(_, role) | Self::Crowned(_, role) => Some(role),
            Self::Cube(_) => None,
        }
    }

    pub fn seat(self) -> Seat {
        if let Self::Piece(seat, _) = self { seat } else { CUBES }
    }
}

impl Squares {
    pub fn initial() -> Self {
        let (mut board, pushers) = (Board::START, Board::START.sides[CUBES] & HOME);
        board.clear_squares(board.sides[CUBES]);
        board.sides[CUBES] = pushers;
        Self { board, aspects: [pushers, 0, 0] }
    }

    pub fn with_aspect(&self, aspect: Aspect) -> u64 {
        self.aspects[aspect as usize]
    }

    pub fn cubes(&self) -> u64 {
        self.aspects[0] | self.aspects[1] | self.aspects[2]
    }

    /// Every square with a chess piece, on a cube or not.
    pub fn pieces(&self) -> u64 {
        self.board.roles.iter().fold(0, |pieces, bitboard| pieces | bitboard)
    }

    pub fn crown(&self) -> Option<Cell> {
        bits::first_cell(self.cubes() & self.pieces())
    }

    pub fn king(&self, seat: Seat) -> Option<Cell> {
        if seat == CHESS { self.board.king(CHESS) } else { self.crown() }
    }

    pub fn is_occupied(&self, cell: Cell) -> bool {
        has_cell(self.board.occupancy(), cell)
    }

    /// The aspect of the cube on `cell`, which must hold one.
    pub fn aspect(&self, cell: Cell) -> Aspect {
        let has_aspect = |&aspect: &Aspect| has_cell(self.with_aspect(aspect), cell);
        Aspect::ALL.into_iter().find(has_aspect).unwrap_or(Aspect::Pusher)
    }

    pub fn occupant_at(&self, cell: Cell) -> Option<Occupant> {
        Some(match (has_cell(self.cubes(), cell), self.board.role_at(cell)) {
            (true, Some(role)) => Occupant::Crowned(self.aspect(cell), role),
            (true, None) => Occupant::Cube(self.aspect(cell)),
            (false, role) => Occupant::Piece(self.board.seat_at(cell)?, role?),
        })
    }

    pub fn occupants(&self) -> impl Iterator<Item = (Cell, Occupant)> {
        bits::cells(self.board.occupancy()).filter_map(|cell| Some((cell, self.occupant_at(cell)?)))
    }

    /// The square must be empty.
    pub fn put_occupant(&mut self, cell: Cell, occupant: Occupant) {
        self.board.sides[occupant.seat()] |= bit(cell);
        if let Some(role) = occupant.role() {
            self.board.roles[role as usize] |= bit(cell);
        }
        if let Some(aspect) = occupant.aspect() {
            self.aspects[aspect as usize] |= bit(cell);
        }
    }

    /// Shifts everything on `moved_squares` by the offset from `from` to `to`. Kings and rooks
    /// among them lose their castling rights.
    pub fn shift_squares(&mut self, moved_squares: u64, from: Cell, to: Cell) {
        let rotation = u32::from(to.0.wrapping_sub(from.0) % 64);
        let Board { roles, sides, castling_rights: castling, .. } = &mut self.board;
        *castling &=
            if roles[Role::King as usize] & moved_squares == 0 { !moved_squares } else { 0 };
        for bitboards in [&mut roles[..], sides, &mut self.aspects] {
            bitboards.iter_mut().for_each(|bitboard| {
                *bitboard =
                    *bitboard & !moved_squares | (*bitboard & moved_squares).rotate_left(rotation)
            });
        }
    }

    pub fn turn_cube(&mut self, cell: Cell, aspect: Aspect) {
        self.aspects = self.aspects.map(|bitboard| bitboard & !bit(cell));
        self.aspects[aspect as usize] |= bit(cell);
    }

    /// Transfers the chess pieces on `captured_squares` to the cubes' side.
    pub fn convert_pieces(&mut self, captured_squares: u64) {
        self.board.sides[CHESS] &= !captured_squares;
        self.board.sides[CUBES] |= captured_squares;
        self.board.castling_rights &= !captured_squares;
    }

    /// Merges the piece on `first_capture` and the cube on `cube_cell` into a crowned cube on
    /// `crown_cell`.
    pub fn make_crown(&mut self, cube_cell: Cell, first_capture: Cell, crown_cell: Cell) {
        let other_cell = if crown_cell == cube_cell { first_capture } else { cube_cell };
        self.shift_squares(bit(other_cell), other_cell, crown_cell);
    }

    /// Plays a chess move, by a plain piece or by the crowned cube.
    pub fn apply_chess_move(&mut self, seat: Seat, chess_move: Move) {
        let crown_aspect =
            has_cell(self.cubes(), chess_move.from).then(|| self.aspect(chess_move.from));
        self.board.make_move(seat, chess_move);
        self.aspects =
            self.aspects.map(|bitboard| bitboard & !bit(chess_move.from) & !bit(chess_move.to));
        if let Some(aspect) = crown_aspect {
            self.turn_cube(chess_move.to, aspect);
            self.board.en_passant = 0;
        }
    }

    /// The pseudo-legal destinations of a chess piece of the seat to move.
    pub fn compute_targets(&self, role: Role, seat: Seat, from: Cell) -> u64 {
        let is_crowned_pawn = role == Role::Pawn && has_cell(self.cubes(), from);
        let excluded_targets = if is_crowned_pawn { self.board.en_passant } else { 0 };
        self.board.compute_pseudo_legal_targets(role, seat, from) & !excluded_targets
    }

    /// Promotes the pawns on their last rank to queens, and returns their squares.
    pub fn promote_pawns(&mut self) -> u64 {
        let find_promoting_pawns =
            |seat| self.board.by_seat_and_role(seat, Role::Pawn) & get_relative_rank(seat, 7);
        let queens = find_promoting_pawns(CHESS) | find_promoting_pawns(CUBES);
        self.board.roles[Role::Pawn as usize] ^= queens;
        self.board.roles[Role::Queen as usize] |= queens;
        queens
    }
}
