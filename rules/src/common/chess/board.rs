//! A chess board as bitboards, with pseudo-legal move generation.

use super::bits::{self, bit, compute_piece_attacks, get_relative_rank, has_cell, shift_forward};
use super::{Move, Role};
use crate::game::{Effect, EffectSink, Seat};
use crate::geometry::Cell;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Board {
    pub roles: [u64; 6],
    /// Each seat's squares. A square with no role holds a game-specific piece.
    pub sides: [u64; 2],
    /// The corners whose rooks may still castle.
    pub castling_rights: u64,
    /// The en passant target square, if any.
    pub en_passant: u64,
}

impl Board {
    pub const START: Self = {
        const BOTH_BACK_RANKS: u64 = 1 << 56 | 1;
        Self {
            roles: [
                bits::rank(1) | bits::rank(6),
                0x42 * BOTH_BACK_RANKS,
                0x24 * BOTH_BACK_RANKS,
                0x81 * BOTH_BACK_RANKS,
                0x08 * BOTH_BACK_RANKS,
                0x10 * BOTH_BACK_RANKS,
            ],
            sides: [0xffff, 0xffff << 48],
            castling_rights: 0x81 * BOTH_BACK_RANKS,
            en_passant: 0,
        }
    };

    pub fn occupancy(&self) -> u64 {
        self.sides[0] | self.sides[1]
    }

    pub fn by_role(&self, role: Role) -> u64 {
        self.roles[role as usize]
    }

    pub fn by_seat_and_role(&self, seat: Seat, role: Role) -> u64 {
        self.sides[seat] & self.by_role(role)
    }

    pub fn role_at(&self, cell: Cell) -> Option<Role> {
        Role::ALL.into_iter().find(|&role| has_cell(self.by_role(role), cell))
    }

    pub fn seat_at(&self, cell: Cell) -> Option<Seat> {
        Seat::all(2).find(|&seat| has_cell(self.sides[seat], cell))
    }

    pub fn king(&self, seat: Seat) -> Option<Cell> {
        bits::first_cell(self.by_seat_and_role(seat, Role::King))
    }

    /// The square must be empty.
    pub fn put_piece(&mut self, cell: Cell, seat: Seat, role: Role) {
        self.roles[role as usize] |= bit(cell);
        self.sides[seat] |= bit(cell);
    }

    /// Clears `squares`. Removing a king or a rook removes its castling rights.
    #[inline]
    pub fn clear_squares(&mut self, squares: u64) {
        for seat in Seat::all(2) {
            if self.by_seat_and_role(seat, Role::King) & squares != 0 {
                self.castling_rights &= !get_relative_rank(seat, 0);
            }
            self.sides[seat] &= !squares;
        }
        self.castling_rights &= !squares;
        for bitboard in &mut self.roles {
            *bitboard &= !squares;
        }
    }

    /// The pieces of `seat` that attack `cell`, with the blockers in `occupancy`.
    #[inline(always)]
    pub fn find_attackers(&self, cell: Cell, seat: Seat, occupancy: u64) -> u64 {
        let compute_role_attacks =
            |role| compute_piece_attacks(role, seat.opponent(), cell, occupancy);
        // Usually no slider is aligned with the square, which saves the attack lookup.
        let find_sliders = |role, lines: u64| match self.sliders(seat, role) & lines {
            0 => 0,
            aligned_sliders => compute_role_attacks(role) & aligned_sliders,
        };
        let [diagonal_mask, orthogonal_mask] = bits::get_line_masks(cell);
        let leapers = compute_role_attacks(Role::Pawn) & self.by_role(Role::Pawn)
            | compute_role_attacks(Role::Knight) & self.by_role(Role::Knight)
            | compute_role_attacks(Role::King) & self.by_role(Role::King);
        self.sides[seat] & leapers
            | find_sliders(Role::Bishop, diagonal_mask)
            | find_sliders(Role::Rook, orthogonal_mask)
    }

    /// The subset of `squares` that `seat` attacks.
    #[inline]
    pub fn find_attacked_squares(&self, seat: Seat, squares: u64) -> u64 {
        let mut attacks = bits::horizontal_neighbours(shift_forward(
            self.by_seat_and_role(seat, Role::Pawn),
            seat,
        )) | bits::dilate(self.by_seat_and_role(seat, Role::King))
            & !self.by_seat_and_role(seat, Role::King)
            | bits::compute_knight_attacks(self.by_seat_and_role(seat, Role::Knight));
        for (line_index, role) in [Role::Bishop, Role::Rook].into_iter().enumerate() {
            for slider in bits::cells(self.sliders(seat, role)) {
                if bits::get_line_masks(slider)[line_index] & squares != 0 {
                    attacks |= compute_piece_attacks(role, seat, slider, self.occupancy());
                }
            }
        }
        attacks & squares
    }

    /// A seat's bishops or rooks, with its queens.
    #[inline]
    pub fn sliders(&self, seat: Seat, role: Role) -> u64 {
        self.sides[seat] & (self.by_role(role) | self.by_role(Role::Queen))
    }

    /// The destinations of a piece of the seat to move, ignoring check.
    #[inline(always)]
    pub fn compute_pseudo_legal_targets(&self, role: Role, seat: Seat, from: Cell) -> u64 {
        let occupancy = self.occupancy();
        let attacks = compute_piece_attacks(role, seat, from, occupancy) & !self.sides[seat];
        match role {
            Role::Pawn => {
                let single_push = shift_forward(bit(from), seat) & !occupancy;
                let double_push =
                    shift_forward(single_push & get_relative_rank(seat, 2), seat) & !occupancy;
                single_push | double_push | attacks & (occupancy | self.en_passant)
            }
            Role::King => {
                let back_rank_shift = 56 * seat.0;
                let (rights, back_rank) =
                    (self.castling_rights >> back_rank_shift, occupancy >> back_rank_shift);
                let kingside_target = u64::from(rights & 0x80 != 0 && back_rank & 0x60 == 0) << 6;
                let queenside_target = u64::from(rights & 0x01 != 0 && back_rank & 0x0e == 0) << 2;
                attacks | (kingside_target | queenside_target) << back_rank_shift
            }
            _ => attacks,
        }
    }

    /// The pawns of `seat` that can capture en passant.
    #[inline(always)]
    pub fn en_passant_attackers(&self, seat: Seat) -> u64 {
        let target_square = self.en_passant & get_relative_rank(seat, 5);
        bits::horizontal_neighbours(shift_forward(target_square, seat.opponent()))
            & self.by_seat_and_role(seat, Role::Pawn)
    }

    pub fn en_passant_captures(&self, seat: Seat) -> impl Iterator<Item = Move> + use<> {
        let to = bits::first_cell(self.en_passant).unwrap_or_default();
        bits::cells(self.en_passant_attackers(seat))
            .map(move |from| Move::new(Role::Pawn, from, to))
    }

    /// The square of the piece that `chess_move` captures.
    #[inline]
    pub fn captured_cell(&self, chess_move: Move) -> Option<Cell> {
        if chess_move.role == Role::Pawn && has_cell(self.en_passant, chess_move.to) {
            return Some(Cell(chess_move.from.0 / 8 * 8 + chess_move.to.0 % 8));
        }
        has_cell(self.occupancy(), chess_move.to).then_some(chess_move.to)
    }

    /// Makes a move by the standard rules, without validating it.
    #[inline(always)]
    pub fn make_move(&mut self, seat: Seat, chess_move: Move) {
        let Move { role, from, to, promotion } = chess_move;
        match self.captured_cell(chess_move) {
            None if role != Role::King => {
                self.roles[role as usize] &= !bit(from);
                self.sides[seat] &= !bit(from);
                self.castling_rights &= !bit(from);
            }
            captured_cell => self.clear_squares(bit(from) | captured_cell.map_or(0, bit)),
        }
        self.put_piece(to, seat, promotion.unwrap_or(role));
        let is_double_step = role == Role::Pawn && from.0.abs_diff(to.0) == 16;
        self.en_passant = if is_double_step { shift_forward(bit(from), seat) } else { 0 };
        if let Some(rook_move) = chess_move.castling_rook_move() {
            self.clear_squares(bit(rook_move.from));
            self.put_piece(rook_move.to, seat, Role::Rook);
        }
    }

    /// Appends the effects of `chess_move`. Call it before [`Board::make_move`].
    pub fn push_effects(&self, chess_move: Move, effects: &mut EffectSink) {
        if let Some(captured_cell) = self.captured_cell(chess_move) {
            effects.push(Effect::Capture(captured_cell));
        }
        match chess_move.role {
            Role::Knight => effects.push_leap(chess_move.from, chess_move.to),
            _ => effects.push_slide(chess_move.from, chess_move.to),
        }
        if let Some(rook_move) = chess_move.castling_rook_move() {
            effects.push_leap(rook_move.from, rook_move.to);
        }
        if chess_move.promotion.is_some() {
            effects.push(Effect::Keyframe);
            effects.push(Effect::Change(chess_move.to));
        }
    }
}
