//! Explosions, and the checks that they give.

use super::Nuclear;
use crate::common::chess::bits::{bit, cells, dilate};
use crate::common::chess::{Board, Move, Role};
use crate::game::Seat;

/// The squares that explode, wave by wave.
#[derive(Clone, Default)]
pub struct BlastWaves {
    next_wave: u64,
    /// The pawns that have not exploded.
    unexploded_pawns: u64,
}

impl Iterator for BlastWaves {
    type Item = u64;

    fn next(&mut self) -> Option<u64> {
        let wave = self.next_wave;
        self.unexploded_pawns &= !wave;
        self.next_wave = dilate(wave) & self.unexploded_pawns;
        (wave != 0).then_some(wave)
    }
}

impl BlastWaves {
    /// Every square that explodes.
    pub fn into_centres(self) -> u64 {
        self.sum()
    }

    /// Every square that the explosions clear.
    pub fn into_blast_area(self) -> u64 {
        dilate(self.into_centres())
    }
}

impl Nuclear {
    /// The explosions that `chess_move` triggers: none unless it captures a pawn.
    #[inline]
    pub(super) fn compute_blast_waves(&self, board: &Board, chess_move: Move) -> BlastWaves {
        if !self.has_exploding_pawns {
            return BlastWaves::default();
        }
        let pawns = board.by_role(Role::Pawn);
        // A capturing pawn has left its square, which may break a chain.
        let unexploded_pawns = pawns & !bit(chess_move.from) | bit(chess_move.to);
        BlastWaves {
            next_wave: board.captured_cell(chess_move).map_or(0, bit) & pawns,
            unexploded_pawns,
        }
    }

    /// The pawns of either side that a chain of adjacent pawns connects to the king of `seat`.
    #[inline]
    pub(super) fn find_pawn_chain(&self, board: &Board, seat: Seat) -> u64 {
        let unexploded_pawns =
            if self.has_exploding_pawns { board.by_role(Role::Pawn) } else { return 0 };
        BlastWaves {
            next_wave: dilate(board.by_seat_and_role(seat, Role::King)) & unexploded_pawns,
            unexploded_pawns,
        }
        .into_centres()
    }

    /// The pawns of `seat` in [`Self::find_pawn_chain`].
    pub(super) fn find_friendly_chain_pawns(&self, board: &Board, seat: Seat) -> u64 {
        self.find_pawn_chain(board, seat) & board.sides[seat]
    }

    /// A move with which the opponent could remove the king of `seat` without losing its own.
    #[inline(always)]
    pub(super) fn find_threat(&self, board: &Board, seat: Seat) -> Option<Move> {
        let king = board.king(seat)?;
        let attacked_squares = match self.has_exploding_pawns {
            true => board.find_attacked_squares(
                seat.opponent(),
                bit(king) | self.find_friendly_chain_pawns(board, seat),
            ),
            false if board.find_attackers(king, seat.opponent(), board.occupancy()) == 0 => {
                return None;
            }
            false => bit(king),
        };
        (attacked_squares | board.en_passant != 0)
            .then(|| self.find_king_capture(board, seat, attacked_squares))?
    }

    #[inline(never)]
    fn find_king_capture(&self, board: &Board, seat: Seat, attacked_squares: u64) -> Option<Move> {
        let (king, opponent) = (board.by_seat_and_role(seat, Role::King), seat.opponent());
        let list_captures = |to| {
            let attackers = cells(board.find_attackers(to, opponent, board.occupancy()));
            attackers.filter_map(move |from| Some(Move::new(board.role_at(from)?, from, to)))
        };
        let is_single_king_removal = |&capture: &Move| {
            self.compute_blast_waves(board, capture).into_blast_area() & board.by_role(Role::King)
                == king
        };
        let direct_capture = cells(attacked_squares & king).flat_map(list_captures).next();
        let find_chain_capture = || {
            cells(attacked_squares & !king)
                .find_map(|pawn| list_captures(pawn).find(is_single_king_removal))
        };
        direct_capture
            .or_else(find_chain_capture)
            .or_else(|| board.en_passant_captures(opponent).find(is_single_king_removal))
    }
}
