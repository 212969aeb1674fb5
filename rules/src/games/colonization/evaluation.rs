//! Static evaluation. A society is valued in turns of building, counting only those that can pay
//! off before time is up.

use fastrand::Rng;

use super::Colonization;
use super::growth::GrowthProjection;
use super::piece::{Kind, SlotMask};
use super::position::{Action, Position};
use crate::game::{MAX_SEATS, Seat};
use crate::geometry::Cell;
use crate::search::{Evaluation, SearchParams};

/// The value of one turn of building.
const TURN_VALUE: i32 = 70;
/// The turns needed to build each piece, indexed by `Kind`.
const BUILD_TURNS: [i32; 5] = [1, 9, 9, 27, 81];
const PLANET_VALUE: i32 = 400;
const WEAPON_BONUS: i32 = 500;
/// A lead is compressed above this value, to stay within the range that the searches distinguish.
const MAX_LINEAR_LEAD: i32 = 3_000;

impl Evaluation for Colonization {
    const SEARCH_PARAMS: SearchParams = SearchParams {
        level_skills: [0, 10, 15, 22, 40, 200, 260],
        ..SearchParams::with_node_budget(70_000)
    };

    fn evaluate(&self, position: &Position, seat: Seat) -> i32 {
        let mut scores = [0; MAX_SEATS];
        for seat in Seat::all(position.seat_count) {
            scores[seat] = self.evaluate_society(position, seat);
        }
        for seat in Seat::all(position.seat_count) {
            self.evaluate_planet_neighbours(position, seat, &mut scores);
        }
        let opponents = position.opponents(seat).map(|(opponent, _)| opponent);
        let leader = opponents.clone().max_by_key(|&opponent| scores[opponent]).unwrap_or(seat);
        let mean_score = opponents.map(|opponent| scores[opponent]).sum::<i32>()
            / (position.seat_count as i32 - 1);
        // The leader has the largest weight, so that attacking it scores more than attacking a
        // trailing seat.
        let mut lead = scores[seat] - (2 * scores[leader] + mean_score) / 3;
        lead -= self.compute_distance_penalty(position, seat, leader, &scores);
        if position.seat_count == 2 {
            lead += self.compute_distance_penalty(position, leader, seat, &scores);
        }
        let clamped_lead = lead.clamp(-MAX_LINEAR_LEAD, MAX_LINEAR_LEAD);
        clamped_lead + (lead - clamped_lead) / 3
    }

    /// Trading eight colonies for one piece looks like a loss.
    fn miss_weight(&self, position: &Position, action: Action) -> u8 {
        match action {
            Action::Place(Kind::Colony, _) => 0,
            Action::Place(..) => 3,
            _ => (self.capture_score(position, action) > 0).into(),
        }
    }

    /// A beginner builds whenever it can, and builds its second planet before any station.
    fn greedy_bias(&self, _: &Position, action: Action) -> u8 {
        match action {
            Action::Place(kind, _) => 1 + u8::from(kind == Kind::Planet),
            _ => 0,
        }
    }

    fn material_value(&self, position: &Position, seat: Seat) -> i32 {
        100 * position.societies[seat].occupied_slots.count_ones() as i32
    }

    fn capture_score(&self, position: &Position, action: Action) -> i32 {
        match action {
            Action::Move { to, .. } => position.piece_on(to).map_or(0, |captured_piece| {
                if captured_piece.kind == Kind::Planet {
                    100
                } else {
                    BUILD_TURNS[captured_piece.kind as usize]
                }
            }),
            Action::Fire(_) => 90,
            _ => 0,
        }
    }

    /// Pieces other than planets move only to free a square or to escape capture, and production
    /// follows the optimal build order.
    fn generate_candidates(&self, position: &Position, actions: &mut Vec<Action>) {
        let (society, initial_len) = (position.mover_society(), actions.len());
        if society.occupied_slots == 0 {
            return actions.push(self.choose_first_planet(position, || 0));
        }
        let can_regrow =
            self.count_remaining_turns(position, position.seat) > 8 || society.is_on_probation;
        let next_kind = Kind::ALL.into_iter().find(|&kind| society.can_produce(kind));
        if let Some(kind) = next_kind.filter(|&kind| kind == Kind::Colony || can_regrow) {
            self.generate_productions(position, kind, actions);
        }
        let has_no_production = actions.len() == initial_len;
        let is_threatened = |cell| {
            position
                .opponents(position.seat)
                .any(|(_, opponent)| opponent.has_adjacent_planet(self.grid, cell))
        };
        let mut movable_slots = Kind::Planet.slots();
        for slot in (0..SlotMask::BITS).map(|slot| 1 << slot) {
            if society.cells_in_slots(slot).any(|cell| has_no_production || is_threatened(cell)) {
                movable_slots |= slot;
            }
        }
        self.generate_piece_moves(position, movable_slots, actions);
        self.generate_shots(position, actions);
        actions.push(Action::Pass);
    }

    fn book_moves(&self, position: &Position, rng: &mut Rng) -> Option<Vec<Action>> {
        (position.mover_society().occupied_slots == 0)
            .then(|| vec![self.choose_first_planet(position, || rng.i32(0..8))])
    }
}

impl Colonization {
    /// Chooses a first planet far from the others, with empty neighbours, and away from the centre.
    fn choose_first_planet(
        &self,
        position: &Position,
        mut sample_noise: impl FnMut() -> i32,
    ) -> Action {
        let grid = self.grid;
        let score_cell = |&cell: &Cell| {
            let planets =
                position.opponents(position.seat).flat_map(|(_, opponent)| opponent.planets());
            let nearest_distance =
                planets.map(|planet| grid.distance(planet, cell)).fold(5, u8::min);
            let empty_neighbour_count =
                self.neighbours(cell).filter(|&neighbour| position.is_empty(neighbour)).count();
            let compute_edge_distance =
                |coordinate: u8, size: u8| coordinate.min(size - 1 - coordinate).min(3);
            let centrality = compute_edge_distance(grid.file(cell), grid.file_count)
                + compute_edge_distance(grid.rank(cell), grid.rank_count);
            let safety_bonus =
                if nearest_distance > 1 { 100 + 12 * i32::from(nearest_distance) } else { 0 };
            safety_bonus + 8 * empty_neighbour_count as i32 - 5 * i32::from(centrality)
                + sample_noise()
        };
        let best_cell = grid.cells().filter(|&cell| position.is_empty(cell)).max_by_key(score_cell);
        best_cell.map_or(Action::Pass, |cell| Action::Place(Kind::Planet, cell))
    }

    pub(super) fn count_remaining_turns(&self, position: &Position, seat: Seat) -> i32 {
        let remaining_rounds = match self.last_round {
            _ if position.is_time_up => 0,
            Some(last_round) => last_round - position.round,
            None => 1_000,
        };
        remaining_rounds as i32 + i32::from(seat >= position.seat)
    }

    fn evaluate_society(&self, position: &Position, seat: Seat) -> i32 {
        let (society, remaining_turns) =
            (&position.societies[seat], self.count_remaining_turns(position, seat));
        if society.occupied_slots == 0 {
            return if society.is_on_probation { 0 } else { PLANET_VALUE };
        }
        let can_fire = society.count_kind(Kind::Weapon) > 0 && remaining_turns > 1;
        // An eighth of the remaining turns is assumed to be spent on moving.
        TURN_VALUE
            * GrowthProjection::from_society(society, remaining_turns - remaining_turns / 8)
                .completed_turn_count()
            + PLANET_VALUE * society.count_kind(Kind::Planet) as i32
            + WEAPON_BONUS * i32::from(can_fire)
    }

    /// Updates `scores` for the squares next to the planets of `seat`: a bonus for build sites, and
    /// a penalty to opponents for hanging pieces.
    fn evaluate_planet_neighbours(&self, position: &Position, seat: Seat, scores: &mut [i32]) {
        if self.count_remaining_turns(position, seat) == 0 {
            return;
        }
        let society = &position.societies[seat];
        let get_turn_order = |other_seat: Seat| (other_seat < position.seat, other_seat);
        let (mut build_site_count, mut can_build) = (0, !society.has_free_slot(Kind::Colony));
        let mut has_capture = false;
        for cell in society.planets().flat_map(|planet| self.neighbours(planet)) {
            let Some(occupant) = position.piece_on(cell) else {
                (build_site_count, can_build) = (build_site_count + 1, true);
                continue;
            };
            let occupant_society = &position.societies[occupant.seat];
            has_capture |= occupant.seat != seat && occupant.kind != Kind::Planet;
            if occupant.seat == seat {
                build_site_count += i32::from(occupant.kind == Kind::Colony);
            } else if occupant.kind == Kind::Planet {
                // Of two adjacent planets, the one that moves first captures the other.
                if get_turn_order(seat) < get_turn_order(occupant.seat) {
                    let is_last_planet = occupant_society.count_kind(Kind::Planet) == 1;
                    scores[occupant.seat] -=
                        if is_last_planet { scores[occupant.seat].max(0) } else { 600 };
                }
            } else if !occupant_society.has_adjacent_planet(self.grid, cell) {
                scores[occupant.seat] -=
                    TURN_VALUE * BUILD_TURNS[occupant.kind as usize].min(12) / 3;
            }
        }
        scores[seat] += 6 * build_site_count.min(12) + 25 * i32::from(can_build);
        // Even a defended piece can be captured in the last round, or with a second planet in
        // support.
        scores[seat] += 45 * i32::from(has_capture && !society.has_free_slot(Kind::Planet));
    }

    /// The penalty to `seat` for its distance from `target`. An attack needs two planets: one to
    /// capture, and one close behind to recapture.
    fn compute_distance_penalty(
        &self,
        position: &Position,
        seat: Seat,
        target: Seat,
        scores: &[i32],
    ) -> i32 {
        const MAX_DISTANCE: u8 = 9;
        let (attacker, defender) = (&position.societies[seat], &position.societies[target]);
        let compute_target_distance = |planet| {
            let distances =
                defender.planets().map(|target_planet| self.grid.distance(planet, target_planet));
            i32::from(distances.fold(MAX_DISTANCE, u8::min).saturating_sub(2))
        };
        let distances = attacker.planets().map(compute_target_distance);
        let weighted_distance = match attacker.count_kind(Kind::Planet) {
            2 => distances.clone().sum::<i32>() + distances.min().unwrap_or(0),
            _ => 3 * i32::from(MAX_DISTANCE - 2),
        };
        // The seat that moves later in the last round can capture with no reply.
        let base_weight = if seat > target { 45 } else { 30 };
        weighted_distance * (base_weight + ((scores[target] - scores[seat]) / 12).clamp(0, 60)) / 3
    }
}
