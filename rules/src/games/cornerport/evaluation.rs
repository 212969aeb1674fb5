//! Static evaluation and NNUE features for Cornerport.

use super::Cornerport;
use super::position::{Action, Class, Position};
use super::rules::MAX_QUIET_TURNS;
use super::squares::{DEEP_WATER, GRID, bit, cells, get_port_squares, king_neighbours};
use crate::game::Seat;
use crate::geometry::bits::popcount;
use crate::search::{EvalContext, Evaluation, NnueFeatures, SearchParams};

/// Indexed by `Class`.
const SHIP_VALUES: [i32; 3] = [260, 150, 300];
/// Bonus for having any freighter, since without one a fleet can only shrink.
const FREIGHTER_BONUS: i32 = 350;
/// Bonus per square of a voyage. The total for a voyage must be less than the value of the ship
/// that it earns.
const VOYAGE_STEP_BONUS: i32 = 20;
/// Bonus for the stronger fleet's warship in an enemy port, which prevents every launch.
const BLOCKED_PORT_BONUS: i32 = 140;

impl Evaluation for Cornerport {
    const SEARCH_PARAMS: SearchParams = SearchParams {
        futility_margin: 120,
        level_skills: [50, 72, 130, 181, 192, 200, 212],
        ..SearchParams::with_node_budget(300_000)
    };

    fn evaluate(&self, position: &Position, seat: Seat) -> i32 {
        let lead = position.evaluate_fleet(seat) - position.evaluate_fleet(seat.opponent());
        // Scale the lead down as the quiet limit approaches, so that the leader makes progress.
        let quiet_turn_count =
            if self.has_limits { position.quiet_turn_count.min(MAX_QUIET_TURNS) } else { 0 };
        lead - lead * i32::from(quiet_turn_count) / 400
    }

    /// A beginner sails towards port, launches when it can, and moves its warships towards the
    /// enemy.
    fn greedy_bias(&self, position: &Position, action: Action) -> u8 {
        let Action::Sail { from, to, launch } = action else { return 0 };
        let seat = position.seat;
        let targets = match position.ships_of_class(seat, Class::Freighter) & bit(from) {
            0 => position.fleets[seat.opponent()],
            _ => bit(position.voyage_ports(seat, from).1),
        };
        let compute_target_distance =
            |cell| cells(targets).map(|target| GRID.distance(cell, target)).min();
        u8::from(compute_target_distance(to) < compute_target_distance(from))
            + u8::from(launch.is_some())
    }

    fn material_value(&self, position: &Position, seat: Seat) -> i32 {
        position.evaluate_material(seat)
    }

    fn capture_score(&self, position: &Position, action: Action) -> i32 {
        let Action::Sail { to, launch, .. } = action else { return 0 };
        launch
            .or(position.ship_on(to).map(|ship| ship.class))
            .map_or(0, |class| SHIP_VALUES[class as usize])
    }

    fn generate_noisy(&self, position: &Position, actions: &mut Vec<Action>) {
        let (seat, freighters) =
            (position.seat, position.ships_of_class(position.seat, Class::Freighter));
        if position.compute_attacks(seat) & position.fleets[seat.opponent()]
            | king_neighbours(freighters) & get_port_squares(seat)
            != 0
        {
            self.generate_candidates(position, actions);
        }
    }

    fn null_move(&self, position: &Position) -> Option<Position> {
        let next_position = Position { seat: position.seat.opponent(), ..position.clone() };
        (popcount(position.fleets[position.seat]) > 2).then_some(next_position)
    }
}

impl NnueFeatures for Cornerport {
    const PLANE_COUNT: usize = 9;

    /// No NNUE against a weaker fleet without a freighter: the handcrafted mop-up evaluation plays
    /// that better.
    fn nnue_weights(&self, position: &Position) -> &'static [u8] {
        let is_mop_up_target = |seat: Seat| {
            position.ships_of_class(seat, Class::Freighter) == 0
                && position.compute_combat_strength(seat)
                    < position.compute_combat_strength(seat.opponent())
        };
        if Seat::all(2).any(is_mop_up_target) { &[] } else { include_bytes!("assets/weights.bin") }
    }

    /// Planes: each side's freighters by direction, its warships, and the attacked ships. The board
    /// is flipped for Red, which maps its ports to White's.
    #[inline(always)]
    fn encode_features(&self, position: &Position, planes: &mut [u64]) -> EvalContext {
        let seat = position.seat;
        let outbound_squares = if seat == Seat::FIRST {
            position.northbound_freighters
        } else {
            !position.northbound_freighters
        };
        for (side_index, owner) in [seat, seat.opponent()].into_iter().enumerate() {
            let [freighters, boats, battleships] =
                Class::ALL.map(|class| position.ships_of_class(owner, class));
            let ships =
                [freighters & outbound_squares, freighters & !outbound_squares, boats, battleships];
            planes[4 * side_index..][..4].copy_from_slice(&ships);
            planes[8] |= position.compute_attacks(owner) & position.fleets[owner.opponent()];
        }
        planes.iter_mut().for_each(|plane| *plane = seat.orient_bitboard(*plane));
        EvalContext {
            seat,
            base_score: position.evaluate_fleet(seat) - position.evaluate_fleet(seat.opponent()),
            stage: (popcount(!position.empty_squares()) as usize / 4).min(3),
            draw_clock_percent: if self.has_limits {
                i32::from(position.quiet_turn_count) / 2
            } else {
                0
            },
        }
    }

    /// A reflection in one side's diagonal reverses the direction of the other side's freighters.
    #[cfg(feature = "training")]
    fn apply_symmetry(planes: &mut [u64], symmetry_mask: u8) {
        use crate::geometry::bits::transpose;
        if symmetry_mask & 1 != 0 {
            planes.iter_mut().for_each(|plane| *plane = transpose(*plane));
            planes.swap(0, 1);
        }
        if symmetry_mask & 2 != 0 {
            planes.iter_mut().for_each(|plane| *plane = transpose(*plane).reverse_bits());
            planes.swap(4, 5);
        }
    }
}

impl Position {
    #[inline(always)]
    fn evaluate_material(&self, seat: Seat) -> i32 {
        let [freighters, boats, battleships] =
            Class::ALL.map(|class| self.ships_of_class(seat, class));
        popcount(freighters) * SHIP_VALUES[0]
            + popcount(boats) * SHIP_VALUES[1]
            + popcount(battleships) * SHIP_VALUES[2]
    }

    fn evaluate_fleet(&self, seat: Seat) -> i32 {
        let [_, boats, battleships] = Class::ALL.map(|class| self.ships_of_class(seat, class));
        let material = self.evaluate_material(seat);
        let warships = boats | battleships;
        let is_blocking_port = warships & get_port_squares(seat.opponent()) != 0
            && self.ships_of_class(seat.opponent(), Class::Freighter) != 0
            && self.compute_combat_strength(seat) > self.compute_combat_strength(seat.opponent());
        material
            + self.evaluate_voyages(seat)
            + self.evaluate_mop_up(seat)
            + BLOCKED_PORT_BONUS * i32::from(is_blocking_port)
            - 25 * popcount(boats & DEEP_WATER)
            + 15 * popcount(battleships & DEEP_WATER)
    }

    /// Rewards voyage progress, and penalises own warships that block a port.
    fn evaluate_voyages(&self, seat: Seat) -> i32 {
        let freighters = self.ships_of_class(seat, Class::Freighter);
        if freighters == 0 {
            return 0;
        }
        let evaluate_voyage = |freighter| {
            let (_, destination) = self.voyage_ports(seat, freighter);
            let (dx, dy) = GRID.offset_between(freighter, destination);
            let diagonal_offset = i32::from((dx.abs() - dy.abs()).abs());
            VOYAGE_STEP_BONUS * (7 - i32::from(GRID.distance(freighter, destination)))
                + diagonal_offset
        };
        let blocking_ships = self.fleets[seat] & !freighters & get_port_squares(seat);
        FREIGHTER_BONUS + cells(freighters).map(evaluate_voyage).sum::<i32>()
            - 45 * popcount(blocking_ships)
    }

    fn compute_combat_strength(&self, seat: Seat) -> i32 {
        popcount(self.ships_of_class(seat, Class::Patrol))
            + 2 * popcount(self.ships_of_class(seat, Class::Battleship))
    }

    /// Mop-up evaluation: rewards the stronger fleet for proximity, for reducing the opponent's
    /// safe squares, and for trading ships.
    fn evaluate_mop_up(&self, seat: Seat) -> i32 {
        let (own_strength, opponent_strength) =
            (self.compute_combat_strength(seat), self.compute_combat_strength(seat.opponent()));
        if own_strength <= opponent_strength {
            return 0;
        }
        let opponent_ships = self.fleets[seat.opponent()];
        let warships = self.fleets[seat] & !self.ships_of_class(seat, Class::Freighter);
        let safe_squares = !self.compute_attacks(seat) & !self.fleets[seat];
        // Targeting a single ship keeps the warships together.
        let target_ship = cells(self.ships_of_class(seat.opponent(), Class::Freighter))
            .chain(cells(opponent_ships))
            .next();
        let (mut nearby_squares, mut escape_squares, mut proximity) =
            (king_neighbours(target_ship.map_or(0, bit)), opponent_ships, 0);
        for _ in 0..5 {
            nearby_squares |= king_neighbours(nearby_squares);
            proximity += popcount(warships & nearby_squares);
            escape_squares |= king_neighbours(escape_squares) & safe_squares;
        }
        let advantage_percent = 100 * (own_strength - opponent_strength) / (own_strength + 2);
        advantage_percent * (200 + 8 * proximity + 4 * (64 - popcount(escape_squares))) / 100
    }
}
