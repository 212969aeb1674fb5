//! Evaluation of a two-seat bitboard position: the points, corrected by an NNUE.

use super::{BitboardMove, BitboardPosition, BitboardRules, HOME_ZONE, compute_capture_targets};
use crate::common::chess::piece_values;
use crate::game::Seat;
use crate::games::martian::POINT_VALUE;
use crate::geometry::bits::{bit, cells};
use crate::search::{EvalContext, Evaluation, NnueFeatures, SearchParams};

/// The leader's bonus for each piece fewer in its zone.
const EMPTY_ZONE_BONUS: i32 = 12;
/// The beginner evaluation's bonus for each rank that a piece advances towards the canal.
const BEGINNER_ADVANCE_BONUS: i32 = 6;
const MAX_ENCODED_LEAD: i16 = 10;
const MAX_ENCODED_PIECES: usize = 9;

impl Evaluation for BitboardRules {
    const SEARCH_PARAMS: SearchParams = SearchParams {
        quiescence_depth: 8,
        futility_margin: 80,
        level_skills: crate::games::martian::Martian::SEARCH_PARAMS.level_skills,
        ..SearchParams::with_node_budget(300_000)
    };

    #[inline]
    fn evaluate(&self, position: &BitboardPosition, seat: Seat) -> i32 {
        let score = compute_base_score(position);
        let score = score - score * self.compute_quiet_damping(position) / 200;
        if seat == position.seat { score } else { -score }
    }

    fn beginner_eval(&self, position: &BitboardPosition, seat: Seat) -> i32 {
        let sum_ranks =
            |pieces: u64| cells(pieces & HOME_ZONE).map(|cell| i32::from(cell.0 / 8)).sum();
        let [mover_advancement, opponent_advancement]: [i32; 2] =
            [position.occupancy(), position.occupancy().swap_bytes()].map(sum_ranks);
        let score = compute_base_score(position)
            + BEGINNER_ADVANCE_BONUS * (mover_advancement - opponent_advancement);
        if seat == position.seat { score } else { -score }
    }

    fn miss_weight(
        &self,
        position: &BitboardPosition,
        BitboardMove { from, to }: BitboardMove,
    ) -> u8 {
        if bit(to) & !HOME_ZONE & position.occupancy() == 0 {
            0
        } else {
            piece_values::compute_miss_weight(from, to)
        }
    }

    #[inline]
    fn capture_score(
        &self,
        position: &BitboardPosition,
        BitboardMove { from, to }: BitboardMove,
    ) -> i32 {
        // MVV-LVA: the capturing piece changes owner, so the least valuable attacker is ordered
        // first.
        let captured_pips = if bit(to) & HOME_ZONE == 0 { position.pips_on(to) } else { 0 };
        4 * captured_pips as i32 - position.pips_on(from) as i32
    }

    #[inline]
    fn generate_noisy(&self, position: &BitboardPosition, moves: &mut Vec<BitboardMove>) {
        position.generate_captures(moves);
    }

    /// No null move with few pieces, where zugzwang is common.
    #[inline]
    fn null_move(&self, position: &BitboardPosition) -> Option<BitboardPosition> {
        let mut next_position =
            BitboardPosition { forbidden_move: BitboardMove::default(), ..*position };
        next_position.flip_perspective();
        (position.clock.is_none() && (position.occupancy() & HOME_ZONE).count_ones() > 3)
            .then_some(next_position)
    }
}

impl NnueFeatures for BitboardRules {
    const PLANE_COUNT: usize = 6;

    fn nnue_weights(&self, _: &BitboardPosition) -> &'static [u8] {
        include_bytes!("../assets/weights.bin")
    }

    /// The board fills half of a `u64`, so a plane packs two bitboards: each kind, the piece that
    /// has just crossed, and the attacked pieces. The last plane holds the one-hot lead and each
    /// zone's piece count.
    #[inline(always)]
    fn encode_features(&self, position: &BitboardPosition, planes: &mut [u64]) -> EvalContext {
        let ([pawns, drones, queens], BitboardMove { from, to }) =
            (position.pieces_by_kind(), position.forbidden_move);
        let (mover_attacks, opponent_attacks) = (
            compute_attacked_pieces(position),
            compute_attacked_pieces(&BitboardPosition {
                pips: position.pips.swap_bytes(),
                ..*position
            }),
        );
        let [queen_attacks, short_range_attacks] =
            [0, 1].map(|index| mover_attacks[index] | opponent_attacks[index].swap_bytes());
        planes[0] = pawns | drones << 4;
        planes[1] = queens | u64::from(from != to) << from.0 << 4;
        for (plane, pieces) in planes[2..5].iter_mut().zip([pawns, drones, queens]) {
            *plane = pieces & queen_attacks | (pieces & short_range_attacks) << 4;
        }
        let [mover_piece_count, opponent_piece_count] =
            count_pieces(position).map(|piece_count| piece_count.clamp(1, MAX_ENCODED_PIECES) - 1);
        let (lead, lead_flag) = (
            position.point_lead.clamp(-MAX_ENCODED_LEAD, MAX_ENCODED_LEAD),
            usize::from(position.point_lead > 0),
        );
        let (mover_feature_index, opponent_feature_index) = (
            mover_piece_count + MAX_ENCODED_PIECES * lead_flag,
            opponent_piece_count + MAX_ENCODED_PIECES * usize::from(position.point_lead < 0),
        );
        planes[5] = 1 << (lead + MAX_ENCODED_LEAD)
            | 1 << 22 << mover_feature_index
            | 1 << 42 << opponent_feature_index;
        EvalContext {
            seat: position.seat,
            base_score: compute_base_score(position) * 3 / 2,
            stage: 4 * lead_flag
                + 2 * usize::from(mover_piece_count > 3)
                + usize::from(opponent_piece_count > 3),
            draw_clock_percent: self.compute_quiet_damping(position),
        }
    }

    #[cfg(feature = "training")]
    fn apply_symmetry(planes: &mut [u64], symmetry_mask: u8) {
        use super::BOARD_MASK;
        for plane in planes[..5].iter_mut().filter(|_| symmetry_mask & 1 != 0) {
            let mirrored_plane = crate::geometry::bits::mirror_files(*plane);
            *plane = (mirrored_plane & BOARD_MASK) << 4 | mirrored_plane >> 4 & BOARD_MASK;
        }
    }
}

impl BitboardRules {
    /// Without a clock or limits nothing ends the game for a leader who waits, so its score decays.
    fn compute_quiet_damping(&self, position: &BitboardPosition) -> i32 {
        if self.has_limits || position.clock.is_some() {
            0
        } else {
            i32::from(position.quiet_turn_count.min(128)) * 2 / 5
        }
    }
}

#[inline]
fn compute_base_score(position: &BitboardPosition) -> i32 {
    let [mover_piece_count, opponent_piece_count] = count_pieces(position);
    let endgame_bonus = match position.point_lead {
        1.. => EMPTY_ZONE_BONUS * (9 - mover_piece_count.min(9) as i32),
        0 => 0,
        _ => -EMPTY_ZONE_BONUS * (9 - opponent_piece_count.min(9) as i32),
    };
    let clock_bonus = position.clock.map_or(0, |remaining_move_count| {
        i32::from(position.point_lead.signum()) * (160 - 16 * i32::from(remaining_move_count))
    });
    POINT_VALUE * i32::from(position.point_lead.clamp(-200, 200)) + endgame_bonus + clock_bonus
}

/// The piece counts of the mover and the opponent, by a SWAR population count of both halves.
#[inline]
fn count_pieces(position: &BitboardPosition) -> [usize; 2] {
    let pair_counts = position.occupancy() - (position.occupancy() >> 1 & 0x0505_0505_0505_0505);
    let rank_counts =
        (pair_counts & 0x0303_0303_0303_0303) + (pair_counts >> 2 & 0x0303_0303_0303_0303);
    let prefix_sums = rank_counts.wrapping_mul(0x0101_0101);
    [usize::from((prefix_sums >> 24) as u8), (prefix_sums >> 56) as usize]
}

/// The pieces attacked by the mover's queens, and those attacked by its pawns and drones.
#[inline(always)]
fn compute_attacked_pieces(position: &BitboardPosition) -> [u64; 2] {
    let ([pawns, drones, queens], occupancy) = (position.pieces_by_kind(), position.occupancy());
    let combine_directions = |pawns, drones, queens| {
        compute_capture_targets(pawns, queens, occupancy, 7)
            | compute_capture_targets(drones, queens, occupancy, 8)
            | compute_capture_targets(pawns, queens, occupancy, 9)
    };
    [combine_directions(0, 0, queens), combine_directions(pawns, drones, 0)]
}
