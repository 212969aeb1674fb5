//! Static evaluation, search hooks and NNUE features for Nuclear Chess.

use super::Nuclear;
use super::rules::Position;
use crate::common::chess::bits::{END_RANKS, bit};
use crate::common::chess::piece_values::compute_material;
use crate::common::chess::{Board, Move, Role, piece_values};
use crate::game::Seat;
use crate::search::{EvalContext, Evaluation, NnueFeatures, SearchParams};

/// The endgame starts when the opponent's non-pawn material is at most this.
const MAX_ENDGAME_MATERIAL: i32 = 1_300;
/// The material lead at which mop-up evaluation starts.
const MIN_MOP_UP_LEAD: i32 = 350;
/// The penalty for each pawn that would propagate an explosion to its own king.
const CHAIN_PAWN_PENALTY: i32 = 14;

impl Evaluation for Nuclear {
    const SEARCH_PARAMS: SearchParams = SearchParams {
        quiescence_depth: 6,
        futility_margin: 110,
        delta_factor: 2,
        level_skills: [0, 131, 161, 174, 187, 200, 220],
        ..SearchParams::with_node_budget(130_000)
    };

    fn evaluate(&self, position: &Position, seat: Seat) -> i32 {
        let board = &position.board;
        let material_lead = compute_material_lead(board, seat);
        let positional_score = self.score_position(board, seat, material_lead)
            - self.score_position(board, seat.opponent(), -material_lead);
        (material_lead + positional_score).clamp(-piece_values::MAX_EVAL, piece_values::MAX_EVAL)
    }

    /// A beginner keeps a pawn shield, as in ordinary chess, although here it propagates explosions
    /// to the king.
    fn beginner_eval(&self, position: &Position, seat: Seat) -> i32 {
        let material_lead =
            self.material_value(position, seat) - self.material_value(position, seat.opponent());
        let shield_pawn_count =
            self.find_friendly_chain_pawns(&position.board, seat).count_ones() as i32;
        material_lead
            + piece_values::score_activity(&position.board, seat, false) * 3 / 10
            + 30 * shield_pawn_count
    }

    fn miss_weight(&self, position: &Position, chess_move: Move) -> u8 {
        position
            .board
            .captured_cell(chess_move)
            .map_or(0, |_| piece_values::compute_miss_weight(chess_move.from, chess_move.to))
    }

    fn material_value(&self, position: &Position, seat: Seat) -> i32 {
        compute_material(&position.board, position.board.sides[seat])
    }

    #[inline]
    fn capture_score(&self, position: &Position, chess_move: Move) -> i32 {
        let Position { board, seat, .. } = position;
        if board.captured_cell(chess_move).is_none() && chess_move.promotion.is_none() {
            return 0;
        }
        match self.compute_blast_waves(board, chess_move).into_blast_area() {
            0 => {
                let captured_role =
                    board.captured_cell(chess_move).and_then(|cell| board.role_at(cell));
                piece_values::score_capture(
                    board,
                    *seat,
                    chess_move,
                    captured_role.map_or(0, Role::value),
                )
            }
            blast_area => {
                let lost_material =
                    compute_material(board, blast_area & board.sides[*seat] | bit(chess_move.from));
                (compute_material(board, blast_area & board.sides[seat.opponent()]) - lost_material)
                    .max(0)
            }
        }
    }

    fn generate_noisy(&self, position: &Position, moves: &mut Vec<Move>) {
        let Position { board, seat, .. } = position;
        let get_extra_targets =
            |role| if role == Role::Pawn { END_RANKS | board.en_passant } else { 0 };
        self.generate_legal_moves(
            position,
            |role| board.sides[seat.opponent()] | get_extra_targets(role),
            moves,
        );
    }

    fn is_forcing(&self, position: &Position) -> bool {
        position.is_check
    }

    /// No null move with only pawns, where zugzwang is common.
    fn null_move(
        &self,
        Position { board, seat, quiet_turn_count, .. }: &Position,
    ) -> Option<Position> {
        let non_pawn_pieces =
            board.sides[*seat] & !board.by_role(Role::Pawn) & !board.by_role(Role::King);
        (non_pawn_pieces != 0).then(|| {
            self.create_position(
                Board { en_passant: 0, ..*board },
                seat.opponent(),
                *quiet_turn_count,
            )
        })
    }
}

impl NnueFeatures for Nuclear {
    const PLANE_COUNT: usize = 15;

    /// No NNUE against a bare king: the static mop-up evaluation is better there.
    fn nnue_weights(&self, Position { board, .. }: &Position) -> &'static [u8] {
        let is_bare = |side_pieces: u64| {
            side_pieces & !board.by_role(Role::Pawn) & !board.by_role(Role::King) == 0
        };
        let is_mop_up = board.sides.into_iter().any(is_bare)
            && compute_material_lead(board, Seat::FIRST).abs() >= MIN_MOP_UP_LEAD;
        if self.has_exploding_pawns && !is_mop_up {
            include_bytes!("assets/weights.bin")
        } else {
            &[]
        }
    }

    /// The planes are each side's pieces and its king's pawn chain, and the attacked pieces.
    /// Counting material is slower than the NNUE, so the NNUE learns the piece values too.
    #[inline(always)]
    fn encode_features(
        &self,
        &Position { ref board, seat, quiet_turn_count, .. }: &Position,
        planes: &mut [u64],
    ) -> EvalContext {
        let mut attacks_by_side = [0; 2];
        for (side_index, owner) in [seat, seat.opponent()].into_iter().enumerate() {
            for role in Role::ALL {
                planes[7 * side_index + role as usize] =
                    seat.orient_bitboard(board.by_seat_and_role(owner, role));
            }
            planes[7 * side_index + 6] = seat.orient_bitboard(self.find_pawn_chain(board, owner));
            attacks_by_side[side_index] = board.find_attacked_squares(owner, !board.sides[owner]);
        }
        planes[14] =
            seat.orient_bitboard((attacks_by_side[0] | attacks_by_side[1]) & board.occupancy());
        let mobility_lead =
            attacks_by_side[0].count_ones() as i32 - attacks_by_side[1].count_ones() as i32;
        EvalContext {
            seat,
            base_score: 5 * mobility_lead,
            stage: (board.occupancy().count_ones().min(31) / 8) as usize,
            draw_clock_percent: quiet_turn_count.into(),
        }
    }

    #[cfg(feature = "training")]
    fn apply_symmetry(planes: &mut [u64], symmetry_mask: u8) {
        crate::common::chess::bits::mirror_planes(planes, symmetry_mask);
    }
}

fn compute_material_lead(board: &Board, seat: Seat) -> i32 {
    compute_material(board, board.sides[seat])
        - compute_material(board, board.sides[seat.opponent()])
}

impl Nuclear {
    fn score_position(&self, board: &Board, seat: Seat, material_lead: i32) -> i32 {
        let (Some(king), Some(enemy_king)) = (board.king(seat), board.king(seat.opponent())) else {
            return 0;
        };
        let is_endgame =
            compute_material(board, board.sides[seat.opponent()] & !board.by_role(Role::Pawn))
                <= MAX_ENDGAME_MATERIAL;
        let king_score = match is_endgame {
            true if material_lead >= MIN_MOP_UP_LEAD => {
                piece_values::score_mop_up(king, enemy_king)
            }
            true => 8 * piece_values::compute_centrality(king),
            false => piece_values::score_king_shelter(king, seat),
        };
        piece_values::score_activity(board, seat, is_endgame) + king_score
            - CHAIN_PAWN_PENALTY * self.find_friendly_chain_pawns(board, seat).count_ones() as i32
    }
}
