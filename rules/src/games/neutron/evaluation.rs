//! Static evaluation and NNUE features for NeutronChess.

use super::constraints::MoveConstraints;
use super::pieces::Kind;
use super::position::{Action, FAR_RANKS, Position};
use super::{GRID, Neutron};
use crate::common::chess::bits::{bit, cells, dilate};
use crate::common::chess::piece_values;
use crate::game::Seat;
use crate::geometry::Cell;
use crate::search::{EvalContext, Evaluation, NnueFeatures, SearchParams};

/// Indexed by [`Kind`]. Losing a Plutonium loses the game, so its value is used only for threats.
const PIECE_VALUES: [i32; 8] = [100, 190, 170, 380, 0, 900, 260, 0];
/// Bonus by the king's relative rank, when the opponent has no Organic material left.
const KING_ADVANCE_BONUS: [i32; 8] = [0, 25, 60, 110, 190, 320, 520, 0];
/// The opponent's Organic material above which the king's advance bonus becomes a penalty.
const KING_DANGER_MATERIAL_THRESHOLD: i32 = 1_400;
/// Indexed by the number of escape squares of a Plutonium.
const PLUTONIUM_MOBILITY_BONUS: [i32; 4] = [-45, -22, -8, 0];
/// The beginner evaluation's bonus for each rank that a piece advances.
const BEGINNER_ADVANCE_BONUS: i32 = 8;
const MAX_SCORE: i32 = 20_000;

impl Evaluation for Neutron {
    const SEARCH_PARAMS: SearchParams = SearchParams {
        futility_margin: 120,
        level_skills: [37, 120, 141, 162, 181, 200, 215],
        ..SearchParams::with_node_budget(150_000)
    };

    fn evaluate(&self, position: &Position, seat: Seat) -> i32 {
        let evaluate_side =
            |seat| self.evaluate_seat(position, seat, &self.compute_constraints(position, seat));
        let score_difference = evaluate_side(seat) - evaluate_side(seat.opponent());
        score_difference.clamp(-MAX_SCORE, MAX_SCORE)
    }

    fn beginner_eval(&self, position: &Position, seat: Seat) -> i32 {
        let organic_cells = cells(position.organic_pieces(seat));
        let advancement: i32 =
            organic_cells.map(|cell| i32::from(GRID.rank(cell) ^ (7 * seat.0))).sum();
        self.material_value(position, seat) - self.material_value(position, seat.opponent())
            + BEGINNER_ADVANCE_BONUS * advancement
    }

    fn miss_weight(&self, position: &Position, Action { from, to }: Action) -> u8 {
        if position.occupancy() & bit(to) == 0 {
            0
        } else {
            piece_values::compute_miss_weight(from, to)
        }
    }

    fn material_value(&self, position: &Position, seat: Seat) -> i32 {
        position
            .units_on(position.sides[seat])
            .map(|(_, unit)| PIECE_VALUES[unit.kind as usize])
            .sum()
    }

    fn capture_score(&self, position: &Position, Action { from, to }: Action) -> i32 {
        let seat = position.seat;
        if from == position.king_cell(seat) && FAR_RANKS[seat] & bit(to) != 0 {
            return MAX_SCORE;
        }
        let get_piece_value =
            |cell| position.kind_on(cell).map_or(0, |kind| PIECE_VALUES[kind as usize]);
        if position.occupancy() & bit(to) == 0 {
            0
        } else {
            get_piece_value(to) - get_piece_value(from) / 8
        }
    }

    fn generate_noisy(&self, position: &Position, actions: &mut Vec<Action>) {
        let (seat, constraints) =
            (position.seat, self.compute_constraints(position, position.seat));
        let noisy_targets = position.organic_pieces(seat.opponent()) | FAR_RANKS[seat];
        for kind in Kind::ALL[..=Kind::King as usize].iter().copied() {
            for from in cells(position.pieces(seat, kind)) {
                if self.attack_tables.leap_targets(kind, from) & noisy_targets != 0
                    && constraints.find_movable_pieces() & bit(from) != 0
                {
                    actions.extend(
                        cells(constraints.compute_legal_targets(from, kind) & noisy_targets)
                            .map(|to| Action { from, to }),
                    );
                }
            }
        }
    }

    /// A king or a Plutonium is threatened, or the opponent's king is one step from its far rank.
    fn is_forcing(&self, position: &Position) -> bool {
        let (seat, opponent) = (position.seat, position.seat.opponent());
        let critical_pieces =
            position.kinds[Kind::King as usize] | position.kinds[Kind::Plutonium as usize];
        position.find_pieces_in_contact(seat) & critical_pieces != 0
            || dilate(position.pieces(opponent, Kind::King)) & FAR_RANKS[opponent] != 0
            || self.attack_tables.find_attackers(position, opponent, position.king_cell(seat)) != 0
    }

    fn null_move(&self, position: &Position) -> Option<Position> {
        let next_position = Position { seat: position.seat.opponent(), ..position.clone() };
        let can_pass = position.find_pieces_in_contact(position.seat) == 0
            && self.detect_outcome(&next_position).is_none();
        can_pass.then_some(next_position)
    }
}

impl NnueFeatures for Neutron {
    const PLANE_COUNT: usize = 20;

    fn nnue_weights(&self, _: &Position) -> &'static [u8] {
        include_bytes!("assets/weights.bin")
    }

    /// Each side's pieces, the squares that it has contaminated, and its pieces in contact.
    #[inline(always)]
    fn encode_features(&self, position: &Position, planes: &mut [u64]) -> EvalContext {
        let (seat, mut base_score) = (position.seat, 0);
        for (side_index, owner) in [seat, seat.opponent()].into_iter().enumerate() {
            let (planes, constraints) =
                (&mut planes[10 * side_index..][..10], self.compute_constraints(position, owner));
            for kind in Kind::ALL {
                planes[kind as usize] = position.pieces(owner, kind);
            }
            planes[8] = position.contaminated_squares[owner];
            planes[9] = constraints.exposed_pieces;
            planes.iter_mut().for_each(|plane| *plane = seat.orient_bitboard(*plane));
            base_score = -base_score + self.evaluate_seat(position, owner, &constraints);
        }
        let stage = (position.occupancy().count_ones().min(31) / 8) as usize;
        EvalContext {
            seat,
            base_score: -base_score,
            stage,
            draw_clock_percent: position.quiet_turn_count.into(),
        }
    }

    #[cfg(feature = "training")]
    fn apply_symmetry(planes: &mut [u64], symmetry_mask: u8) {
        crate::common::chess::bits::mirror_planes(planes, symmetry_mask);
    }
}

impl Neutron {
    fn evaluate_seat(
        &self,
        position: &Position,
        seat: Seat,
        constraints: &MoveConstraints<'_>,
    ) -> i32 {
        let get_relative_rank = |cell: Cell| GRID.rank(cell) ^ (7 * seat.0);
        let (king_cell, organic_pieces) = (position.king_cell(seat), position.organic_pieces(seat));
        let mut score = evaluate_organic_material(position, seat)
            + PIECE_VALUES[Kind::Uranium as usize]
                * position.pieces(seat, Kind::Uranium).count_ones() as i32;

        let king_safety =
            KING_DANGER_MATERIAL_THRESHOLD - evaluate_organic_material(position, seat.opponent());
        score += KING_ADVANCE_BONUS[usize::from(get_relative_rank(king_cell))] * king_safety
            / KING_DANGER_MATERIAL_THRESHOLD;
        for cell in cells(organic_pieces & !bit(king_cell)) {
            score += 4 * i32::from(get_relative_rank(cell).min(5));
        }
        for cell in cells(position.pieces(seat, Kind::Plutonium)) {
            let escape_squares = constraints.compute_pseudo_legal_targets(cell, Kind::Plutonium)
                & !constraints.compute_contact_squares(Kind::Plutonium);
            score += PLUTONIUM_MOBILITY_BONUS[escape_squares.count_ones().min(3) as usize];
        }
        // Screens score for protecting Organic pieces, and for covering squares next to enemy
        // Plutonium.
        let plutonium_zone = dilate(position.pieces(seat.opponent(), Kind::Plutonium));
        score += 4 * (constraints.screened_squares & organic_pieces).count_ones() as i32
            + 12 * (constraints.screened_squares & plutonium_zone).count_ones() as i32
            + 8 * position.contaminated_squares[seat].count_ones() as i32;
        if seat == position.seat {
            score - evaluate_forced_losses(position, constraints)
        } else {
            score
        }
    }
}

/// The total value of the Organic pieces of `seat`.
fn evaluate_organic_material(position: &Position, seat: Seat) -> i32 {
    let evaluate_kind = |&kind: &Kind| {
        PIECE_VALUES[kind as usize] * position.pieces(seat, kind).count_ones() as i32
    };
    Kind::ALL[..Kind::King as usize].iter().map(evaluate_kind).sum()
}

/// The total value of the exposed pieces that will die, since only one can flee.
fn evaluate_forced_losses(position: &Position, constraints: &MoveConstraints<'_>) -> i32 {
    let (mut exposed_value, mut max_saved_value) = (0, 0);
    for (cell, unit) in position.units_on(constraints.exposed_pieces) {
        let piece_value = PIECE_VALUES[unit.kind as usize];
        exposed_value += piece_value;
        if constraints.compute_legal_targets(cell, unit.kind) != 0 {
            max_saved_value =
                max_saved_value.max(if unit.kind == Kind::King { 0 } else { piece_value });
        }
    }
    exposed_value - max_saved_value
}
