//! Chess notation: move tokens, position fields, and illegal-move messages.

use super::bits::{self, bit, compute_piece_attacks, get_relative_rank, has_cell, shift_forward};
use super::{Board, GRID, Move, Role};
use crate::game::{Seat, Setup, SetupError, SetupField};
use crate::geometry::Cell;

pub const FIELDS: &[SetupField] = &[
    SetupField {
        key: "castling",
        description: "Who may still castle, as in KQkq, or - for nobody",
    },
    SetupField { key: "passant", description: "The square that a pawn has just passed, as in e3" },
    SetupField { key: "quiet", description: "Turns since the last capture or pawn's move" },
];

pub const CASTLING_IN_CHECK: &str = "A king cannot castle out of check, through it or into it.";

const CORNERS: [(char, Cell); 4] =
    [('K', Cell(7)), ('Q', Cell(0)), ('k', Cell(63)), ('q', Cell(56))];

impl Role {
    pub const fn name(self) -> &'static str {
        ["pawn", "knight", "bishop", "rook", "queen", "king"][self as usize]
    }

    pub const fn description(self) -> &'static str {
        [
            "A pawn steps one square forward, or two from its second rank, and captures one square diagonally forward.",
            "A knight leaps in an L, two squares one way and one the other, over anything between.",
            "A bishop slides any distance diagonally.",
            "A rook slides any distance along a rank or a file.",
            "A queen slides any distance along a rank, a file or a diagonal.",
            "A king steps one square in any direction, and may never be left in check.",
        ][self as usize]
    }
}

impl Move {
    /// `=Q` for a promotion, and otherwise nothing.
    pub fn promotion_suffix(self) -> String {
        self.promotion.map_or_else(String::new, |role| format!("={}", role.code()))
    }
}

/// Reads a board code such as `2N`.
pub fn parse_piece_code(code: &str) -> Option<(Seat, Role)> {
    let (seat, role) = code.split_at_checked(1)?;
    Some((Seat::parse(seat, 2)?, Role::from_code(role)?))
}

/// The corners whose rooks may castle, as in `KQq`, or `-` for none.
pub fn format_castling_rights(rights: u64) -> String {
    let corners = CORNERS.iter().filter(|corner| has_cell(rights, corner.1));
    if rights == 0 { "-".into() } else { corners.map(|corner| corner.0).collect() }
}

pub fn parse_castling_rights(letters: &str) -> Option<u64> {
    let find_corner = |letter| CORNERS.iter().find(|corner| corner.0 == letter);
    letters.chars().try_fold(0, |rights, letter| Some(rights | bit(find_corner(letter)?.1)))
}

impl Board {
    pub fn format_move(&self, chess_move: Move) -> String {
        GRID.format_move(chess_move.from, chess_move.to, self.captured_cell(chess_move).is_some())
            + &chess_move.promotion_suffix()
    }

    /// The rooks that are on their start squares, as are their kings.
    pub fn rooks_on_start_squares(&self) -> u64 {
        let is_king_on_start_square = |&seat: &Seat| self.king(seat) == Self::START.king(seat);
        let find_rooks = |seat| {
            self.by_seat_and_role(seat, Role::Rook) & Self::START.by_seat_and_role(seat, Role::Rook)
        };
        Seat::all(2).filter(is_king_on_start_square).map(find_rooks).sum()
    }

    /// The position's fields, omitting those with default values.
    pub fn to_setup_fields(self, seat: Seat, quiet_plies: u16) -> Setup {
        let mut setup = Setup::with_turn(seat);
        if self.castling_rights != self.rooks_on_start_squares() {
            setup.set_field("castling", format_castling_rights(self.castling_rights));
        }
        if let Some(target_square) = bits::first_cell(self.en_passant) {
            setup.set_field("passant", GRID.format_cell(target_square));
        }
        if quiet_plies > 0 {
            setup.set_field("quiet", quiet_plies);
        }
        setup
    }

    /// Whether `square` is a possible en passant target for `seat`.
    pub fn is_valid_en_passant(&self, seat: Seat, square: u64) -> bool {
        let pawn_square = shift_forward(square & get_relative_rank(seat, 5), seat.opponent());
        let path = square | shift_forward(square, seat);
        pawn_square & self.by_seat_and_role(seat.opponent(), Role::Pawn) != 0
            && path & self.occupancy() == 0
    }

    /// Parses the fields after the pieces are placed. Returns the seat to move and the quiet ply
    /// count.
    pub fn parse_fields(&mut self, setup: &Setup) -> Result<(Seat, u16), SetupError> {
        let seat = setup.parse_turn(2)?;
        match setup.field("castling") {
            None => self.castling_rights = self.rooks_on_start_squares(),
            Some("-") => {}
            Some(letters) => {
                self.castling_rights = parse_castling_rights(letters)
                    .ok_or_else(|| setup.create_invalid_value_error("castling"))?;
            }
        }
        if let Some(corner) =
            bits::first_cell(self.castling_rights & !self.rooks_on_start_squares())
        {
            let corner = GRID.format_cell(corner);
            return Err(SetupError::RuleViolation(format!(
                "castling needs a rook on {corner}, and its king at home"
            )));
        }
        if let Some(name) = setup.field("passant").filter(|&name| name != "-") {
            self.en_passant = bit(GRID
                .parse_cell(name)
                .ok_or_else(|| setup.create_invalid_value_error("passant"))?);
            if !self.is_valid_en_passant(seat, self.en_passant) {
                return Err(SetupError::RuleViolation(format!(
                    "no pawn can just have passed {name}"
                )));
            }
        }
        Ok((seat, setup.parse_number("quiet", u16::MAX.into())?.unwrap_or(0) as u16))
    }

    /// Why `attempted_move` is not among the piece's [`Board::compute_pseudo_legal_targets`].
    pub fn explain_illegal_move(&self, seat: Seat, attempted_move: Move) -> &'static str {
        let Move { role, from, to, .. } = attempted_move;
        let single_push = shift_forward(bit(from), seat);
        let pushes = single_push | shift_forward(single_push & get_relative_rank(seat, 2), seat);
        let is_attack_pattern = has_cell(compute_piece_attacks(role, seat, from, 0), to);
        let rook_move = if Some(from) == Self::START.king(seat) {
            attempted_move.castling_rook_move()
        } else {
            None
        };
        match (role, rook_move) {
            (_, Some(castling_move)) if has_cell(self.castling_rights, castling_move.from) => {
                "To castle, the squares between the king and the rook must be empty."
            }
            (_, Some(_)) => "Castling needs a king and a rook that have never left their squares.",
            _ if has_cell(self.sides[seat], to) => "One of your own pieces stands there.",
            (Role::Pawn, _) if is_attack_pattern => "A pawn goes diagonally only to capture.",
            (Role::Pawn, _) if has_cell(pushes, to) => {
                "A pawn cannot capture or pass what is ahead of it."
            }
            _ if is_attack_pattern => "Something is in the way, and only a knight leaps.",
            _ => role.description(),
        }
    }
}
