//! Legal move generation. Testing a move by making it is expensive, so bitboard masks prove most
//! moves legal first.

use super::Nuclear;
use super::rules::Position;
use crate::common::chess::bits::{
    cells, compute_piece_attacks, dilate, has_cell, horizontal_neighbours, shift_forward,
};
use crate::common::chess::{Board, Move, Role, bits};
use crate::game::Seat;
use crate::geometry::Cell;

/// The moves of one position that need a full legality test.
struct LegalityMasks {
    /// Every move of these pieces.
    unsafe_pieces: u64,
    /// A pawn's moves to these squares. The next field is the same for other pieces.
    unsafe_pawn_targets: u64,
    unsafe_piece_targets: u64,
    /// The only squares on which a piece other than a pawn or the king might resolve a check.
    evasion_targets: u64,
}

impl Nuclear {
    /// Appends the legal moves whose destination is in `get_target_mask(role)`.
    #[inline]
    pub(super) fn generate_legal_moves(
        &self,
        position: &Position,
        get_target_mask: impl Fn(Role) -> u64,
        moves: &mut Vec<Move>,
    ) {
        let masks = self.compute_legality_masks(position);
        for role in Role::ALL {
            for from in cells(position.board.by_seat_and_role(position.seat, role)) {
                let targets =
                    self.filter_legal_targets(position, &masks, role, from, get_target_mask(role));
                Move::for_each_target(role, from, targets, |legal_move| moves.push(legal_move));
            }
        }
    }

    pub(super) fn compute_legal_targets(&self, position: &Position, role: Role, from: Cell) -> u64 {
        self.filter_legal_targets(position, &self.compute_legality_masks(position), role, from, !0)
    }

    #[inline(always)]
    pub(super) fn can_move(&self, position: &Position) -> bool {
        !position.is_check && self.has_trivially_legal_move(position) || self.has_any_move(position)
    }

    /// Whether some piece has a move to an empty square and cannot be pinned.
    #[inline(always)]
    fn has_trivially_legal_move(&self, Position { board, seat, .. }: &Position) -> bool {
        let (mover_pieces, empty_squares) = (board.sides[*seat], !board.occupancy());
        if !self.has_exploding_pawns {
            let [diagonal_mask, orthogonal_mask] =
                board.king(*seat).map_or([0; 2], bits::get_line_masks);
            return shift_forward(
                mover_pieces & board.by_role(Role::Pawn) & !(diagonal_mask | orthogonal_mask),
                *seat,
            ) & empty_squares
                != 0;
        }
        let enemy_sliders =
            [Role::Bishop, Role::Rook].map(|role| board.sliders(seat.opponent(), role));
        let mobile_pieces = board.by_role(Role::Knight)
            & bits::compute_knight_attacks(empty_squares)
            | board.sliders(*seat, Role::Rook) & bits::orthogonal_neighbours(empty_squares)
            | board.sliders(*seat, Role::Bishop)
                & horizontal_neighbours(empty_squares << 8 | empty_squares >> 8);
        let is_unpinned = |[diagonal_mask, orthogonal_mask]: [u64; 2]| {
            diagonal_mask & enemy_sliders[0] | orthogonal_mask & enemy_sliders[1] == 0
        };
        cells(mover_pieces & mobile_pieces).map(bits::get_line_masks).any(is_unpinned)
    }

    #[inline(never)]
    fn has_any_move(&self, position: &Position) -> bool {
        let (board, masks) = (&position.board, self.compute_legality_masks(position));
        Role::ALL.into_iter().rev().any(|role| {
            cells(board.by_seat_and_role(position.seat, role))
                .any(|from| self.filter_legal_targets(position, &masks, role, from, !0) != 0)
        })
    }

    #[inline(always)]
    fn filter_legal_targets(
        &self,
        position: &Position,
        masks: &LegalityMasks,
        role: Role,
        from: Cell,
        target_mask: u64,
    ) -> u64 {
        let targets =
            position.board.compute_pseudo_legal_targets(role, position.seat, from) & target_mask;
        let (targets, unverified_targets) = match role {
            Role::King => (targets, !0),
            Role::Pawn => (targets, masks.unsafe_pawn_targets),
            _ => (targets & masks.evasion_targets, masks.unsafe_piece_targets),
        };
        let unverified_targets = if has_cell(masks.unsafe_pieces, from) {
            targets
        } else {
            targets & unverified_targets
        };
        targets
            ^ bits::filter_cells(unverified_targets, |to| {
                !self.is_legal(position, Move::new(role, from, to))
            })
    }

    fn compute_legality_masks(
        &self,
        Position { board, seat, is_check, .. }: &Position,
    ) -> LegalityMasks {
        let (king, occupancy, enemies) = (
            board.by_seat_and_role(*seat, Role::King),
            board.occupancy(),
            board.sides[seat.opponent()],
        );
        if *is_check && let Some(Move { from, to, .. }) = self.find_threat(board, *seat) {
            let [from_lines, to_lines] = [from, to].map(bits::get_line_masks);
            let evasion_targets =
                enemies | from_lines[0] & to_lines[0] | from_lines[1] & to_lines[1];
            return LegalityMasks {
                unsafe_pieces: !0,
                unsafe_pawn_targets: !0,
                unsafe_piece_targets: !0,
                evasion_targets,
            };
        }
        // The king and its pawn chain, and any piece that blocks a slider's attack on either.
        let chain = self.find_pawn_chain(board, *seat);
        let (critical_squares, mut unsafe_pieces) = (king | chain & !enemies, chain);
        for role in [Role::Bishop, Role::Rook] {
            for slider in cells(board.sliders(seat.opponent(), role)) {
                if bits::get_line_masks(slider)[usize::from(role == Role::Rook)] & critical_squares
                    != 0
                {
                    let blockers =
                        compute_piece_attacks(role, *seat, slider, occupancy) & board.sides[*seat];
                    if compute_piece_attacks(role, *seat, slider, occupancy ^ blockers)
                        & critical_squares
                        != 0
                    {
                        unsafe_pieces |= blockers;
                    }
                }
            }
        }
        let (mut unsafe_pawn_targets, mut unsafe_piece_targets) = (board.en_passant, 0);
        if self.has_exploding_pawns {
            // A pawn that moves next to the chain extends it, as does one that captures it en
            // passant.
            let chain_neighbours = dilate(king | chain);
            unsafe_piece_targets = board.by_role(Role::Pawn);
            unsafe_pawn_targets |= unsafe_piece_targets
                | chain_neighbours
                | shift_forward(chain_neighbours, *seat) & bits::get_relative_rank(*seat, 3);
        }
        LegalityMasks {
            unsafe_pieces,
            unsafe_pawn_targets,
            unsafe_piece_targets,
            evasion_targets: !0,
        }
    }

    #[inline(never)]
    fn is_legal(&self, position: &Position, candidate: Move) -> bool {
        let is_safe = |candidate| self.is_safe(&position.board, position.seat, candidate);
        let can_cross =
            |rook_move: Move| !position.is_check && is_safe(Move { to: rook_move.to, ..candidate });
        candidate.castling_rook_move().is_none_or(can_cross) && is_safe(candidate)
    }

    /// Whether a move leaves the mover's king on the board and out of check.
    #[inline(never)]
    pub(super) fn is_safe(&self, board: &Board, seat: Seat, candidate: Move) -> bool {
        let next_board = self.compute_next_board(board, seat, candidate);
        next_board.king(seat).is_some() && self.find_threat(&next_board, seat).is_none()
    }
}
