//! NNUE input features for a short two-player game, from the perspective of the seat to move.

use super::Colonization;
use super::growth::GrowthProjection;
use super::piece::Kind;
use super::position::{Position, Society};
use crate::geometry::Grid;
use crate::geometry::bits::{bit, dilate, king_neighbours};
use crate::search::{EvalContext, FeatureEncoder, NnueFeatures};

/// The length of the training games, in which no Weapon can be built.
const TRAINING_ROUNDS: u32 = 60;
/// The base score per piece of a society's projected final size, which the NNUE corrects.
const PIECE_VALUE: i32 = 100;

/// A society as bitboards.
struct SocietyBitboards {
    planets: [u64; 2],
    colonies: u64,
    stations: u64,
    /// The squares that either of its planets attacks. `double_attacks` has those that both attack.
    attacks: u64,
    double_attacks: u64,
}

impl SocietyBitboards {
    #[inline(always)]
    fn from_society(society: &Society) -> Self {
        let to_bitboard =
            |slots| society.cells_in_slots(slots).fold(0, |bitboard, cell| bitboard | bit(cell));
        let mut planets = society.planets().map(bit);
        let planets = [(); 2].map(|()| planets.next().unwrap_or(0));
        let [first_attacks, second_attacks] = planets.map(king_neighbours);
        Self {
            planets,
            colonies: to_bitboard(Kind::Colony.slots()),
            stations: to_bitboard(Kind::Agricultural.slots() | Kind::Industrial.slots()),
            attacks: first_attacks | second_attacks,
            double_attacks: first_attacks & second_attacks,
        }
    }

    fn planet_squares(&self) -> u64 {
        self.planets[0] | self.planets[1]
    }

    fn non_planet_squares(&self) -> u64 {
        self.colonies | self.stations
    }
}

impl NnueFeatures for Colonization {
    const PLANE_COUNT: usize = 14;

    fn nnue_weights(&self, position: &Position) -> &'static [u8] {
        let has_trained_length = self.last_round == Some(TRAINING_ROUNDS);
        let has_no_weapons =
            position.societies.iter().all(|society| society.count_kind(Kind::Weapon) == 0);
        let is_standard_two_player = position.seat_count == 2 && self.grid == Grid::CHESSBOARD;
        if has_trained_length && has_no_weapons && is_standard_two_player {
            include_bytes!("assets/weights.bin")
        } else {
            &[]
        }
    }

    #[inline(always)]
    fn encode_features(&self, position: &Position, planes: &mut [u64]) -> EvalContext {
        let seats = [position.seat, position.seat.opponent()];
        let bitboards = seats.map(|seat| SocietyBitboards::from_society(&position.societies[seat]));
        let remaining_turns = seats.map(|seat| self.count_remaining_turns(position, seat));
        let occupancy = bitboards.iter().fold(0, |bitboard, side_bitboards| {
            bitboard | side_bitboards.planet_squares() | side_bitboards.non_planet_squares()
        });
        let (mut features, mut projected_sizes) = (FeatureEncoder::after_boards(4, planes), [0; 2]);
        for side_index in 0..2 {
            let (society, own_bitboards, opponent_bitboards) = (
                &position.societies[seats[side_index]],
                &bitboards[side_index],
                &bitboards[1 - side_index],
            );
            features.planes[2 * side_index..][..2].copy_from_slice(&[
                own_bitboards.planet_squares(),
                own_bitboards.non_planet_squares(),
            ]);
            let projection = GrowthProjection::from_society(society, remaining_turns[side_index]);
            projected_sizes[side_index] = projection.size;
            let [colony_count, planet_count, farm_count, factory_count, _] =
                Kind::ALL.map(|kind| society.count_kind(kind));
            let development_stage =
                planet_count.saturating_sub(1) * (1 + (farm_count + factory_count).min(3));
            features.push_number(45, (9 * development_stage + colony_count) as usize);
            features.push_number(14, projection.size as usize);
            features
                .push_number(24, (remaining_turns[side_index] - projection.turn_count) as usize);
            features.push_count(8, own_bitboards.attacks & !occupancy);
            features.push_count(3, own_bitboards.attacks & own_bitboards.colonies);
            features.push_group(1, society.is_on_probation.then_some(0).into_iter());
            encode_threats(&mut features, own_bitboards, opponent_bitboards);
        }
        features.push_number(TRAINING_ROUNDS as usize + 1, remaining_turns[0] as usize);
        features.push_number(2, position.seat.index());
        features.push_number(9, (projected_sizes[0] - projected_sizes[1] + 4).max(0) as usize);
        features.push_number(32, 2 * remaining_turns[0] as usize + position.seat.index());
        EvalContext {
            seat: position.seat,
            base_score: PIECE_VALUE * (projected_sizes[0] - projected_sizes[1]).clamp(-4, 4),
            stage: (remaining_turns[0] as u32 * remaining_turns[0] as u32 / 3 + 1).ilog2().min(10)
                as usize
                * 7
                / 10,
            draw_clock_percent: 0,
        }
    }

    #[cfg(feature = "training")]
    fn apply_symmetry(planes: &mut [u64], symmetry_mask: u8) {
        use crate::geometry::bits::{mirror_files, transpose};
        let reflections: [fn(u64) -> u64; 3] = [mirror_files, transpose, u64::swap_bytes];
        for (bit_index, reflect_plane) in reflections.into_iter().enumerate() {
            planes[..4]
                .iter_mut()
                .filter(|_| symmetry_mask >> bit_index & 1 != 0)
                .for_each(|plane| *plane = reflect_plane(*plane));
        }
    }
}

/// Encodes what one society's planets can capture, and their distances to further targets.
#[inline(always)]
fn encode_threats(
    features: &mut FeatureEncoder<'_>,
    own_bitboards: &SocietyBitboards,
    opponent_bitboards: &SocietyBitboards,
) {
    let outnumbered_squares = own_bitboards.double_attacks
        & opponent_bitboards.attacks
        & !opponent_bitboards.double_attacks;
    for opponent_pieces in [
        opponent_bitboards.colonies,
        opponent_bitboards.stations,
        opponent_bitboards.planet_squares(),
    ] {
        for attack_mask in [
            own_bitboards.attacks & !opponent_bitboards.attacks,
            outnumbered_squares,
            own_bitboards.attacks & opponent_bitboards.attacks,
        ] {
            features.push_count(2, opponent_pieces & attack_mask);
        }
        let [first_distance, second_distance] =
            own_bitboards.planets.map(|planet| count_steps_to_adjacent(planet, opponent_pieces));
        features.push_number(
            36,
            6 * first_distance.min(second_distance) + first_distance.max(second_distance),
        );
    }
    features.push_number(
        6,
        count_steps_to_adjacent(own_bitboards.planets[0], own_bitboards.planets[1]),
    );
    features.push_number(
        6,
        count_steps_to_adjacent(
            own_bitboards.planet_squares(),
            opponent_bitboards.non_planet_squares() & !opponent_bitboards.attacks,
        ),
    );
    features.push_count(8, own_bitboards.non_planet_squares() & !own_bitboards.attacks);
}

/// The number of king steps that bring a square of `from` next to a square of `to`, at most 5.
#[inline(always)]
fn count_steps_to_adjacent(mut from: u64, to: u64) -> usize {
    let expand_and_check_gap = |_: &usize| {
        from = dilate(from);
        from & to == 0
    };
    (0..5).filter(expand_and_check_gap).count()
}
