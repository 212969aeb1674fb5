//! MCTS support for three or more seats: the playout policy, and each seat's win probability.

use fastrand::Rng;

use super::Martian;
use super::position::{Action, Bitboard, Kind, Position, for_each_cell, get_zone_mask};
use crate::game::MAX_SEATS;
use crate::geometry::Cell;
use crate::search::{MctsPolicy, WinShares};

/// The playout policy picks the move with the highest score, after adding noise from 0 to 255.
const GAME_ENDING_SCORE: i32 = 100_000;
const CAPTURED_POINT_SCORE: i32 = 4_000;
const CONCEDED_POINT_PENALTY: i32 = 1_000;
const NON_CAPTURE_CROSSING_PENALTY: i32 = 200;
/// One playout move in this many ignores the value of captures.
const IGNORE_CAPTURE_INTERVAL: u32 = 10;

/// The expected future points from owning a pawn, a drone or a queen.
const EXPECTED_POINTS: [f32; 3] = [0.1, 0.2, 0.6];

impl MctsPolicy for Martian {
    /// Usually the most valuable capture, or else a move within the mover's zone. A last piece
    /// crosses only to win.
    fn choose_rollout_action(&self, position: &Position, rng: &mut Rng) -> Action {
        let (seat, occupancy) = (position.seat, position.occupancy());
        let lead_with_last_piece =
            (position.count_pieces_in_zone(seat) == 1).then(|| self.compute_lead(position, seat));
        let (home_zone, should_ignore_captures) =
            (get_zone_mask(seat), rng.u32(..IGNORE_CAPTURE_INTERVAL) == 0);
        let get_points = |cell| position.kind_on(cell).map_or(0, |kind| i32::from(kind.points()));
        let (mut best_action, mut best_score) = (Action::CALL_CLOCK, i32::MIN);
        self.visit_destinations(position, |from, cells| {
            let [random_byte, home_noise, crossing_noise, capture_noise] =
                rng.u32(..).to_le_bytes();
            let mut consider_move = |to: Cell, score: i32, noise: u8| {
                if score + i32::from(noise) > best_score {
                    (best_action, best_score) = (Action { from, to }, score + i32::from(noise));
                }
            };
            let score_crossing = |captured_points: i32| match lead_with_last_piece {
                Some(lead) if lead + captured_points >= 0 => GAME_ENDING_SCORE,
                Some(_) => -GAME_ENDING_SCORE,
                None if captured_points == 0 => -NON_CAPTURE_CROSSING_PENALTY,
                None if should_ignore_captures => 0,
                None => {
                    CAPTURED_POINT_SCORE * captured_points
                        - CONCEDED_POINT_PENALTY * (get_points(from) - 1)
                }
            };
            for_each_cell(cells & occupancy & !home_zone, |to| {
                consider_move(to, score_crossing(get_points(to)), capture_noise)
            });
            if let Some(to) = select_cell(cells & !occupancy & !home_zone, random_byte) {
                consider_move(to, score_crossing(0), crossing_noise);
            }
            if let Some(to) = select_cell(cells & home_zone, random_byte) {
                consider_move(to, 0, home_noise);
            }
        });
        best_action
    }

    /// A softmax over the seats' expected points, whose temperature falls as fewer points remain.
    fn estimate_win_shares(&self, position: &Position) -> WinShares {
        let remaining_points = position.pips[0].count_ones() + 2 * position.pips[1].count_ones();
        let temperature = 2.0 + 0.06 * remaining_points as f32;
        let (mut probabilities, mut max_points, mut total_weight) =
            ([0.0; MAX_SEATS], 0.0_f32, 0.0);
        for seat in self.active_seats(position) {
            probabilities[seat] = f32::from(position.points(seat));
            for (kind, expected_points) in Kind::ALL.into_iter().zip(EXPECTED_POINTS) {
                probabilities[seat] += expected_points
                    * (position.cells_of_kind(kind) & get_zone_mask(seat)).count_ones() as f32;
            }
            max_points = max_points.max(probabilities[seat]);
        }
        for seat in self.active_seats(position) {
            probabilities[seat] =
                approximate_negative_exp((max_points - probabilities[seat]) / temperature);
            total_weight += probabilities[seat];
        }
        probabilities.map(|weight| weight / total_weight)
    }
}

/// Approximates `exp(-x)` with identical results on every platform.
fn approximate_negative_exp(x: f32) -> f32 {
    (0..4).fold(1.0 / (1.0 + x / 16.0), |power, _| power * power)
}

/// The cell at the fraction `random_byte / 256` of `cells`, in bit order.
fn select_cell(mut cells: Bitboard, random_byte: u8) -> Option<Cell> {
    for _ in 0..(u32::from(random_byte) * cells.count_ones()) >> 8 {
        cells &= cells - 1;
    }
    (cells != 0).then(|| Cell(cells.trailing_zeros() as u8))
}
