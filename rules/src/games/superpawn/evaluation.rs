//! Static evaluation and search hooks for SuperPawn.

use fastrand::Rng;

use super::SuperPawn;
use super::army::{ALL_DIRECTIONS, MovePattern, PieceKind, Unit};
use super::army_generator::{generate_army, with_placements};
use super::board::{self, CITADELS, Jumper, Squares, iter_cells, to_bitboard};
use super::position::{Action, Phase, Position};
use crate::game::{Rules, Seat};
use crate::geometry::Cell;
use crate::search::{Evaluation, NnueFeatures, SearchParams};

/// Indexed by a piece's distance from the enemy's citadel.
const CITADEL_DISTANCE_BONUS: [i32; 13] = [0, 130, 95, 70, 52, 38, 27, 19, 12, 7, 3, 1, 0];
/// For a piece that can enter the citadel, if its seat is to move. Otherwise `ENTRY_THREAT_BONUS`
/// applies.
const FORCED_ENTRY_BONUS: i32 = 5_000;
const ENTRY_THREAT_BONUS: i32 = 90;
/// For a Sexton or Mortician that can reach an open line to the citadel.
const OPEN_LINE_BONUS: i32 = 45;
/// For each of the three squares next to a seat's own citadel on which it could capture.
const GUARDED_ENTRANCE_BONUS: i32 = 30;
/// The beginner bots' bonus for each square that a piece is closer to the citadel.
const PROXIMITY_BONUS: i32 = 12;

impl Evaluation for SuperPawn {
    const SEARCH_PARAMS: SearchParams = SearchParams {
        beam_width: 2,
        beam_result_count: 2,
        futility_margin: 160,
        lmp_factor: 4,
        level_skills: [87, 125, 149, 166, 182, 200, 228],
        ..SearchParams::with_node_budget(50_000)
    };

    fn evaluate(&self, position: &Position, seat: Seat) -> i32 {
        self.score_army(position, seat) - self.score_army(position, seat.opponent())
    }

    fn beginner_eval(&self, position: &Position, seat: Seat) -> i32 {
        let get_citadel_distance =
            |(cell, _)| i32::from(board::compute_distance(cell, CITADELS[seat.opponent()]));
        let total_distance: i32 = position.units(seat).map(get_citadel_distance).sum();
        self.material_value(position, seat)
            - self.material_value(position, seat.opponent())
            - PROXIMITY_BONUS * total_distance
    }

    fn miss_weight(&self, position: &Position, action: Action) -> u8 {
        let Action::Move { from, to } = action else { return 0 };
        u8::from(board::compute_distance(from, to) > 1)
            * (1 + u8::from(position.unit_at(to).is_some()))
    }

    /// A beginner prefers moves towards the citadel.
    fn greedy_bias(&self, position: &Position, action: Action) -> u8 {
        let get_citadel_distance =
            |cell| board::compute_distance(cell, CITADELS[position.seat.opponent()]);
        matches!(action, Action::Move { from, to } if get_citadel_distance(to) < get_citadel_distance(from)).into()
    }

    fn material_value(&self, position: &Position, seat: Seat) -> i32 {
        position.units(seat).map(|(_, unit)| get_piece_value(unit.kind)).sum()
    }

    fn capture_score(&self, position: &Position, action: Action) -> i32 {
        let Action::Move { from, to } = action else { return 0 };
        match position.unit_at(to) {
            Some(captured_unit) => {
                get_piece_value(captured_unit.kind)
                    - get_piece_value(PieceKind(position.kinds[from])) / 8
            }
            None if CITADELS.contains(&to) => FORCED_ENTRY_BONUS,
            None => 0,
        }
    }

    /// The only burials searched are those that block the mover's citadel, and the Mortician's
    /// origin.
    fn generate_candidates(&self, position: &Position, actions: &mut Vec<Action>) {
        let Phase::Burying { origin, .. } = position.phase else {
            return self.generate_actions(position, actions);
        };
        let burial_squares = self.get_entrance_squares(position.seat)
            & !position.occupied_squares()
            | to_bitboard(origin);
        actions.extend(iter_cells(burial_squares).map(Action::Bury));
    }

    fn generate_noisy(&self, position: &Position, actions: &mut Vec<Action>) {
        if position.phase != Phase::Playing {
            return self.generate_candidates(position, actions);
        }
        let (seat, occupied_squares) = (position.seat, position.occupied_squares());
        let (enemy_squares, to) = (position.armies[seat.opponent()], CITADELS[seat.opponent()]);
        actions
            .extend(self.find_entering_piece(position, seat).map(|from| Action::Move { from, to }));
        for (from, unit) in position.units(seat).filter(|(_, unit)| !unit.kind.is_gravedigger()) {
            if !unit.kind.is_ant() || self.attack_tables.neighbours(from) & enemy_squares != 0 {
                let capture_targets =
                    self.compute_reach(seat, from, unit.patterns()[1], occupied_squares)
                        & enemy_squares;
                actions.extend(iter_cells(capture_targets).map(|to| Action::Move { from, to }));
            }
        }
    }

    fn is_forcing(&self, position: &Position) -> bool {
        position.phase == Phase::Playing
            && self.find_entering_piece(position, position.seat.opponent()).is_some()
    }

    fn null_move(&self, position: &Position) -> Option<Position> {
        let mut null_position = Position { seat: position.seat.opponent(), ..position.clone() };
        self.begin_turn(&mut null_position);
        (position.phase == Phase::Playing && null_position.phase == Phase::Playing)
            .then_some(null_position)
    }

    fn determinize(&self, position: &Position, seat: Seat, rng: &mut Rng) -> Option<Position> {
        let opponent = seat.opponent();
        if position.phase != Phase::SettingUp || position.armies[opponent] == 0 {
            return None;
        }
        let mut visible_position = position.clone();
        iter_cells(position.armies[opponent]).for_each(|cell| visible_position.clear_cell(cell));
        Some(with_placements(
            &visible_position,
            opponent,
            &generate_army(&visible_position, opponent, rng),
        ))
    }

    fn book_moves(&self, position: &Position, rng: &mut Rng) -> Option<Vec<Action>> {
        (position.phase == Phase::SettingUp).then(|| generate_army(position, position.seat, rng))
    }
}

impl NnueFeatures for SuperPawn {}

impl SuperPawn {
    /// A piece of `seat` that can enter the enemy's citadel in one move.
    fn find_entering_piece(&self, position: &Position, seat: Seat) -> Option<Cell> {
        let (enemy_citadel, occupied_squares) =
            (CITADELS[seat.opponent()], position.occupied_squares());
        let open_lines =
            self.attack_tables.compute_rides(enemy_citadel, ALL_DIRECTIONS, occupied_squares);
        let leap_origins = self.attack_tables.leaps(enemy_citadel, Jumper::Tarantula)
            | self.attack_tables.leaps(enemy_citadel, Jumper::Spider);
        iter_cells(position.armies[seat] & (open_lines | leap_origins)).find(|&from| {
            let [move_pattern, _] = Unit { seat, kind: PieceKind(position.kinds[from]) }.patterns();
            self.compute_reach(seat, from, move_pattern, occupied_squares)
                & to_bitboard(enemy_citadel)
                != 0
        })
    }

    /// The three squares next to the citadel of `seat`. Every step or ride into it passes through
    /// one.
    fn get_entrance_squares(&self, seat: Seat) -> Squares {
        self.attack_tables.compute_steps(CITADELS[seat], ALL_DIRECTIONS)
    }

    fn score_army(&self, position: &Position, seat: Seat) -> i32 {
        let (home_citadel, enemy_citadel, occupied_squares) =
            (CITADELS[seat], CITADELS[seat.opponent()], position.occupied_squares());
        let open_lines =
            self.attack_tables.compute_rides(enemy_citadel, ALL_DIRECTIONS, occupied_squares);
        let (mut score, mut guarded_squares, mut can_enter) = (0, 0, false);
        for (cell, unit) in position.units(seat) {
            let [move_pattern, capture_pattern] = unit.patterns();
            let distance = board::compute_distance(cell, enemy_citadel);
            score += get_piece_value(unit.kind) + CITADEL_DISTANCE_BONUS[usize::from(distance)];
            if distance <= 3 || open_lines & to_bitboard(cell) != 0 {
                can_enter |= self.compute_reach(seat, cell, move_pattern, occupied_squares)
                    & to_bitboard(enemy_citadel)
                    != 0;
            }
            if unit.kind.is_gravedigger() {
                let can_reach_open_line =
                    self.compute_reach(seat, cell, move_pattern, occupied_squares)
                        & open_lines
                        & !occupied_squares
                        != 0;
                score += if can_reach_open_line { OPEN_LINE_BONUS } else { 0 };
            } else if matches!(capture_pattern, MovePattern::Ride(_))
                || board::compute_distance(cell, home_citadel) <= 4
            {
                guarded_squares |=
                    self.compute_reach(seat, cell, capture_pattern, occupied_squares);
            }
        }
        if can_enter {
            score += if position.seat == seat && position.phase == Phase::Playing {
                FORCED_ENTRY_BONUS
            } else {
                ENTRY_THREAT_BONUS
            };
        }
        score
            + GUARDED_ENTRANCE_BONUS
                * (guarded_squares & self.get_entrance_squares(seat)).count_ones() as i32
    }
}

fn get_piece_value(kind: PieceKind) -> i32 {
    match kind {
        _ if kind.is_ant() => 100,
        _ if kind.is_gravedigger() => 250,
        _ => 300,
    }
}
