//! The search is shallow, so the evaluation estimates what each stinger can reach with its
//! available steps. The same estimate guides a partial turn towards a sting while there are spare
//! steps, and out of the opponent's reach as they run out.

use super::Sandkings;
use super::position::{Action, GRID, MAX_PLAYERS, Position};
use super::rules::find_severed_parts;
use super::squares::{Squares, bit, cells, dilate, lowest_cell};
use crate::game::Seat;
use crate::geometry::Cell;
use crate::search;
use crate::search::{Evaluation, NnueFeatures, SearchParams, SearchRequest, SearchResult};

const BODY_VALUE: i32 = 1_500;
const STINGER_VALUE: i32 = 450;
const VERTEBRA_VALUE: i32 = 100;
/// The beginner bot detects only the stings that take about half a turn.
const BEGINNER_IGNORED_STEPS: i32 = 3;
const REACH_UNDERESTIMATE_LEVEL: u8 = 2;
const QUIET_ROUNDS_PER_RISK_STEP: usize = 8;

/// The percentage of a target's value that counts as gained, indexed by spare steps. A sting of a
/// limb needs further steps for the retreat.
const BODY_STING_PERCENT: [i32; 6] = [45, 62, 74, 82, 87, 90];
const LIMB_STING_PERCENT: [i32; 6] = [12, 22, 38, 52, 62, 68];

impl NnueFeatures for Sandkings {}

impl Evaluation for Sandkings {
    const SEARCH_PARAMS: SearchParams = SearchParams {
        beam_width: 2,
        beam_result_count: 3,
        quiescence_depth: 1,
        immediate_win_nodes: 300_000,
        level_skills: [50, 128, 152, 174, 188, 200, 250],
        ..SearchParams::with_node_budget(80_000)
    };

    fn evaluate(&self, position: &Position, seat: Seat) -> i32 {
        // Cautious bots can stall indefinitely while eliminated players wait. So with more than two
        // players, bots accept more risk as the quiet rounds accumulate.
        let quiet_round_count = if self.player_count > 2 {
            usize::from(position.quiet_turn_count) / self.player_count
        } else {
            0
        };
        let risk_step_count = (quiet_round_count / QUIET_ROUNDS_PER_RISK_STEP).min(2) as i32;
        let is_attacking = |attacker| position.has_stepped && attacker == position.seat;
        self.compute_relative_score(position, seat, |attacker| {
            let is_underestimated = self
                .underestimating_seat
                .is_some_and(|underestimating_seat| underestimating_seat != attacker);
            let step_underestimate =
                if is_underestimated { i32::from(self.steps_per_part) } else { 0 };
            step_underestimate.max(if is_attacking(attacker) { 0 } else { risk_step_count })
        })
    }

    fn beginner_eval(&self, position: &Position, seat: Seat) -> i32 {
        self.compute_relative_score(position, seat, |_| {
            BEGINNER_IGNORED_STEPS * i32::from(self.steps_per_part)
        })
    }

    /// The more steps precede a sting, the easier it is to miss.
    fn miss_weight(&self, position: &Position, action: Action) -> u8 {
        let taken_step_count = self
            .count_turn_steps(position, position.seat)
            .saturating_sub(position.remaining_step_count);
        if self.capture_score(position, action) > 0 { 1 + taken_step_count / 2 } else { 0 }
    }

    fn material_value(&self, position: &Position, seat: Seat) -> i32 {
        sum_part_values(position, position.creatures[seat])
    }

    fn capture_score(&self, position: &Position, action: Action) -> i32 {
        let Action::Step { to, .. } = action else { return 0 };
        position.owner(to).map_or(0, |defender| {
            sum_part_values(position, find_severed_parts(position, defender, to))
        })
    }

    fn min_actions_to_win(&self, position: &Position) -> Option<usize> {
        let (attacker_parts, stinger) =
            (position.creatures[position.seat], position.stinger(position.seat));
        let estimate_steps_to_remove = |body| {
            // With no blocked squares, `estimate_approach_steps` is a lower bound.
            let sting_steps = (stinger != 0)
                .then(|| estimate_approach_steps(bit(body), attacker_parts, stinger, 0) as u8);
            let step_counts =
                sting_steps.into_iter().chain(estimate_steps_to_enclose(attacker_parts, body));
            step_counts.min().filter(|&step_count| step_count <= position.remaining_step_count)
        };
        let mut bodies = cells(position.bodies & !attacker_parts);
        bodies.try_fold(0, |max_steps, body| {
            Some(usize::from(estimate_steps_to_remove(body)?).max(max_steps))
        })
    }

    fn search(&self, position: &Position, request: SearchRequest<'_>) -> SearchResult<Action> {
        // The exact evaluation alone keeps a creature safe, so a shallower search would not be
        // weaker.
        let level = request.bot.sample_search_level(&Self::SEARCH_PARAMS);
        let underestimating_seat =
            (level.number() == REACH_UNDERESTIMATE_LEVEL).then_some(position.seat);
        search::run_search(&Self { underestimating_seat, ..self.clone() }, position, request)
    }
}

impl Sandkings {
    /// The score of `seat` minus the opponents' mean. `get_ignored_steps` is subtracted from each
    /// attacker's step budget.
    fn compute_relative_score(
        &self,
        position: &Position,
        seat: Seat,
        get_ignored_steps: impl Fn(Seat) -> i32,
    ) -> i32 {
        let mut scores = [0; MAX_PLAYERS];
        let guarded_parts = self.find_all_guarded_squares(position);
        for defender in position.active_seats() {
            let attackers = position.active_seats().filter(|&attacker| attacker != defender);
            let max_threat = attackers
                .map(|attacker| {
                    self.score_threat(
                        position,
                        [attacker, defender],
                        guarded_parts,
                        get_ignored_steps(attacker),
                    )
                })
                .max();
            scores[defender] = sum_part_values(position, position.creatures[defender])
                + score_body_safety(position, defender, guarded_parts)
                - max_threat.unwrap_or(0);
        }
        let opponent_total_score = scores.iter().sum::<i32>() - scores[seat];
        scores[seat] - opponent_total_score / (self.player_count as i32 - 1)
    }

    /// The expected gain of `attacker` from `defender`, plus a small bonus for proximity.
    fn score_threat(
        &self,
        position: &Position,
        [attacker, defender]: [Seat; 2],
        guarded_parts: Squares,
        ignored_step_count: i32,
    ) -> i32 {
        let (body, parts) = (position.body(defender), position.creatures[defender]);
        let body_distance =
            i32::from(GRID.distance(lowest_cell(position.body(attacker)), lowest_cell(body)));
        let size_advantage =
            i32::from(position.part_count(attacker)) - i32::from(position.part_count(defender));
        let proximity_bonus = 6 * size_advantage.max(0) * (7 - body_distance);
        if position.stinger(attacker) == 0 {
            return proximity_bonus;
        }
        let step_budget =
            self.compute_step_budget(position, attacker, defender) - ignored_step_count;
        let estimate_cost =
            |target| self.estimate_sting_steps(position, attacker, target, guarded_parts);
        let compute_expected_gain =
            |success_percent: [i32; 6], severed_parts, step_cost: i32| match usize::try_from(
                step_budget - step_cost,
            ) {
                Ok(spare_step_count) => {
                    sum_part_values(position, severed_parts)
                        * success_percent[spare_step_count.min(5)]
                        / 100
                        + spare_step_count as i32
                }
                Err(_) => 0,
            };
        let body_sting_steps = estimate_cost(body);
        let mut best_gain = compute_expected_gain(BODY_STING_PERCENT, parts, body_sting_steps);
        if step_budget > 0 {
            let immune_parts = if self.has_power_sting { 0 } else { guarded_parts };
            for limb in cells(parts & !body & !immune_parts) {
                if i32::from(GRID.distance(lowest_cell(position.stinger(attacker)), limb))
                    <= step_budget
                {
                    let severed_parts = find_severed_parts(position, defender, limb);
                    best_gain = best_gain.max(compute_expected_gain(
                        LIMB_STING_PERCENT,
                        severed_parts,
                        estimate_cost(bit(limb)),
                    ));
                }
            }
        }
        let reach_bonus =
            if ignored_step_count == 0 { 2 * (20 - body_sting_steps).max(0) } else { 0 };
        best_gain + proximity_bonus + reach_bonus
    }

    /// The steps that `attacker` will have, minus those that `defender` can take first.
    fn compute_step_budget(&self, position: &Position, attacker: Seat, defender: Seat) -> i32 {
        let get_available_steps = |seat| match position.seat {
            mover if mover == seat => i32::from(position.remaining_step_count),
            _ => i32::from(self.count_turn_steps(position, seat)),
        };
        let count_turns_until = |seat: Seat| seat.0.wrapping_sub(position.seat.0);
        get_available_steps(attacker)
            - if count_turns_until(defender) < count_turns_until(attacker) {
                get_available_steps(defender)
            } else {
                0
            }
    }

    /// Estimates the minimum steps to sting `target`. The stinger must reach it, and for the
    /// creature to stay connected, the nth nearest other part must come within n squares.
    fn estimate_sting_steps(
        &self,
        position: &Position,
        attacker: Seat,
        target: Squares,
        guarded_parts: Squares,
    ) -> i32 {
        let (attacker_parts, stinger) = (position.creatures[attacker], position.stinger(attacker));
        let enemy_guarded_parts = guarded_parts & !attacker_parts;
        let estimate_power_sting_steps = || {
            // The body must approach too, to power the sting.
            let body_distance =
                GRID.distance(lowest_cell(position.body(attacker)), lowest_cell(target));
            estimate_approach_steps(target, attacker_parts, stinger, 0)
                + i32::from(body_distance.saturating_sub(2))
        };
        match self.has_power_sting {
            false => estimate_approach_steps(target, attacker_parts, stinger, enemy_guarded_parts),
            true if enemy_guarded_parts & target != 0 => estimate_power_sting_steps(),
            true if enemy_guarded_parts == 0 => {
                estimate_approach_steps(target, attacker_parts, stinger, 0)
            }
            true => estimate_approach_steps(target, attacker_parts, stinger, enemy_guarded_parts)
                .min(estimate_power_sting_steps() + 1),
        }
    }
}

/// A lower bound on the steps to build a wall around `body`. The wall must touch both edges of a
/// corner, and each further square between the corner and `body` needs another part.
fn estimate_steps_to_enclose(attacker_parts: Squares, body: Cell) -> Option<u8> {
    let wall_step_counts = [0, 7, 56, 63].into_iter().filter_map(|corner| {
        let to_corner_coordinates =
            |cell: Cell| [GRID.file(Cell(cell.0 ^ corner)), GRID.rank(Cell(cell.0 ^ corner))];
        let get_edge_distance = |axis: usize| {
            cells(attacker_parts).map(|part| to_corner_coordinates(part)[axis]).min().unwrap_or(0)
        };
        let [dx, dy] = to_corner_coordinates(body);
        (u32::from(dx + dy + 2) <= attacker_parts.count_ones())
            .then(|| get_edge_distance(0) + get_edge_distance(1))
    });
    wall_step_counts.min()
}

/// See [`Sandkings::estimate_sting_steps`]. A breadth-first flood fill from `target` until it has
/// reached every part.
fn estimate_approach_steps(
    target: Squares,
    attacker_parts: Squares,
    stinger: Squares,
    blocked_squares: Squares,
) -> i32 {
    const UNREACHABLE_STEPS: i32 = 20;
    let (mut reached_squares, mut step_count, mut follower_count) = (target, 0, 0);
    for distance in 1.. {
        let frontier = dilate(reached_squares) & !blocked_squares & !reached_squares;
        if frontier == 0 {
            return UNREACHABLE_STEPS;
        }
        if frontier & stinger != 0 {
            step_count += distance;
        }
        for _ in cells(frontier & attacker_parts & !stinger) {
            follower_count += 1;
            step_count += i32::max(0, distance - follower_count);
        }
        reached_squares |= frontier;
        if attacker_parts & !reached_squares == 0 {
            break;
        }
    }
    step_count
}

fn sum_part_values(position: &Position, parts: Squares) -> i32 {
    let compute_presence_flag = |kind_mask: Squares| i32::from(parts & kind_mask != 0);
    VERTEBRA_VALUE * parts.count_ones() as i32
        + (STINGER_VALUE - VERTEBRA_VALUE) * compute_presence_flag(position.stingers)
        + BODY_VALUE * compute_presence_flag(position.bodies)
}

/// Rewards distance from the corners, where a body can be suffocated, and guarded vertebrae.
fn score_body_safety(position: &Position, seat: Seat, guarded_parts: Squares) -> i32 {
    let body = lowest_cell(position.body(seat));
    let get_edge_distance = |coordinate: u8| i32::from(coordinate.min(7 - coordinate));
    let (dx, dy) = (get_edge_distance(GRID.file(body)), get_edge_distance(GRID.rank(body)));
    let guarded_part_count = (guarded_parts & position.creatures[seat]).count_ones() as i32;
    12 * dx.max(dy) + 8 * dx.min(dy) + 4 * guarded_part_count
}
