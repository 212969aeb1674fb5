//! NNUE input features for the game with cards, from the perspective of the seat to move.

use super::deck::{CARDS, PLANETS};
use super::position::Position;
use crate::search::FeatureEncoder;

/// The number of distinct distances to a goal that are encoded.
const GOAL_DISTANCE_BUCKETS: usize = 4;
const FEATURES_PER_SIDE: usize = 12 + 4 + 4 * 3 + 2 * PLANETS.len() * GOAL_DISTANCE_BUCKETS;
pub const PLANE_COUNT: usize =
    2 + (2 * FEATURES_PER_SIDE + 3 * (1 + CARDS.len()) + 3 * 2).div_ceil(64);

/// `stage` is 0 before the checker moves, 1 before the deal, and 2 before the card is played.
#[inline(always)]
pub fn encode_position(position: &Position, stage: usize, planes: &mut [u64]) {
    let (mut features, board) = (FeatureEncoder::after_boards(2, planes), &position.board);
    for (side_index, seat) in [position.seat, position.seat.opponent()].into_iter().enumerate() {
        let own_checkers = board.sides[seat];
        // The board can rotate, so squares are merged in pairs, of which checkers use only one.
        let merge_square_pairs =
            |bitboard: u64| seat.orient_bitboard(bitboard | bitboard >> 1) & 0x5555_5555_5555_5555;
        features.planes[side_index] = merge_square_pairs(own_checkers & !board.kings)
            | merge_square_pairs(own_checkers & board.kings) << 1;
        features.push_count(12, own_checkers);
        features.push_count(4, own_checkers & board.kings);
        for token_squares in [board.emperors, board.hippos, board.rings, board.snookles] {
            features.push_count(3, own_checkers & token_squares);
        }
        let known_planet = position.planets[seat];
        let goal_features = PLANETS.iter().filter_map(|spec| {
            let planet = spec.planet;
            let is_candidate =
                known_planet.is_none() && position.candidate_planets >> planet as u16 & 1 != 0;
            let goal_distance = (is_candidate || known_planet == Some(planet))
                .then(|| board.compute_goal_distance(seat, planet))?;
            let goal_distance = usize::from(goal_distance.max(1) - 1);
            let base_index =
                (2 * planet as usize + usize::from(is_candidate)) * GOAL_DISTANCE_BUCKETS;
            (goal_distance < GOAL_DISTANCE_BUCKETS - 1 || !is_candidate)
                .then_some(base_index + goal_distance.min(GOAL_DISTANCE_BUCKETS - 1))
        });
        features.push_group(2 * PLANETS.len() * GOAL_DISTANCE_BUCKETS, goal_features);
    }
    features.push_group(3, [stage].into_iter());
    features.push_group(
        3 * CARDS.len(),
        position.face_up_kinds().map(|card| 3 * card as usize + stage),
    );
    for terrain_squares in [board.fire, board.water, board.monolith] {
        features.push_count(2, terrain_squares);
    }
}
