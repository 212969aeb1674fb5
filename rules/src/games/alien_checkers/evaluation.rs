//! Static evaluation, candidate generation and search entry point for Alien Checkers.

use fastrand::Rng;

use super::bitboard::{BitboardPosition, BitboardRules};
use super::checkers::{Mobility, merge_bitboards};
use super::deck::{Card, PLANETS, Planet};
use super::piece_values::{LEVEL_SKILLS, evaluate_checker_balance};
use super::position::{Action, Phase, Position};
use super::squares::{
    Edge, HOME_RANKS, RANK_1, RANK_8, cells, diagonal_neighbours, find_jumped_cell, has_cell,
    king_neighbours,
};
use super::{AlienCheckers, features};
use crate::game::{Rules, Seat, Turn};
use crate::geometry::bits::popcount;
use crate::search;
use crate::search::{
    EvalContext, Evaluation, NnueFeatures, SearchParams, SearchRequest, SearchResult,
};

const CENTRAL_CORNERS: u64 = 0x0000_0000_1800_0000;
/// Bonus by number of kings. Five kings win.
const KING_COUNT_BONUS: [i32; 5] = [0, 0, 20, 70, 200];
/// The limit of the goal bonus as progress approaches completion.
const MAX_GOAL_BONUS: i32 = 520;
/// The threat of a goal that the opponent may hold, indexed by the steps left to it. Rings and
/// Snookles only have to be collected, so those goals use the second table, which decays more
/// slowly.
const GOAL_THREAT_BY_DISTANCE: [i32; 4] = [500, 40, 10, 0];
const TOKEN_GOAL_THREAT_BY_DISTANCE: [i32; 4] = [600, 230, 110, 45];
/// The maximum number of wall or Monolith placements searched, out of hundreds.
const MAX_PLACEMENT_CANDIDATES: usize = 5;

impl Evaluation for AlienCheckers {
    const SEARCH_PARAMS: SearchParams = SearchParams {
        quiescence_depth: 6,
        decisions_per_turn: 2,
        level_skills: LEVEL_SKILLS,
        ..SearchParams::with_node_budget(50_000)
    };

    #[inline]
    fn evaluate(&self, position: &Position, seat: Seat) -> i32 {
        let evaluate_card_terms =
            |seat| if self.has_cards { evaluate_cards_and_planet(position, seat) } else { 0 };
        evaluate_checker_balance(&position.board, seat) + evaluate_card_terms(seat)
            - evaluate_card_terms(seat.opponent())
    }

    /// Evaluates the checkers only, and ignores the planet.
    fn beginner_eval(&self, position: &Position, seat: Seat) -> i32 {
        evaluate_checker_balance(&position.board, seat)
    }

    fn miss_weight(&self, _: &Position, action: Action) -> u8 {
        match action {
            Action::Step(..) | Action::Pass => 0,
            Action::Jump(..) | Action::PlayWithoutTarget(_) => 1,
            _ => 2,
        }
    }

    fn material_value(&self, position: &Position, seat: Seat) -> i32 {
        let own_checkers = position.board.sides[seat];
        100 * popcount(own_checkers) + 50 * popcount(own_checkers & position.board.kings)
    }

    fn capture_score(&self, position: &Position, action: Action) -> i32 {
        let board = &position.board;
        match action {
            Action::Jump(from, to) => {
                2 + i32::from(has_cell(board.kings, find_jumped_cell(from, to)))
            }
            Action::Step(from, to) => {
                (has_cell(RANK_1 | RANK_8, to) && !has_cell(board.kings, from)).into()
            }
            _ => 0,
        }
    }

    fn generate_candidates(&self, position: &Position, actions: &mut Vec<Action>) {
        if position.phase != Phase::Card {
            return self.generate_actions(position, actions);
        }
        for card in position.face_up_kinds() {
            let initial_len = actions.len();
            match card {
                Card::Walls => {
                    generate_blocking_walls(position, actions);
                    if actions.len() == initial_len {
                        position.generate_wall_pairs(CENTRAL_CORNERS, actions);
                    }
                }
                Card::Monolith if position.board.monolith == 0 => {
                    let emperors = position.own_checkers() & position.board.emperors;
                    position.generate_monolith_placements(king_neighbours(emperors), actions);
                    position.generate_monolith_placements(
                        diagonal_neighbours(position.enemy_checkers()),
                        actions,
                    );
                }
                _ => {}
            }
            if actions.len() == initial_len {
                position.generate_card_actions(card, actions);
            }
            if matches!(
                actions.get(initial_len),
                Some(Action::BuildWalls(..) | Action::PlaceMonolith(..))
            ) {
                actions.truncate(initial_len + MAX_PLACEMENT_CANDIDATES);
            }
        }
    }

    /// A few sampled planets would usually miss the one goal that is nearly met. So the opponent's
    /// planet is left unknown, and the evaluation sums over all candidates.
    fn determinize(&self, position: &Position, seat: Seat, _: &mut Rng) -> Option<Position> {
        let (own_planet, opponent) = (position.planets[seat]?, seat.opponent());
        let mut redacted_position = position.clone();
        redacted_position.planets[opponent] = None;
        for spec in &PLANETS {
            // A goal that is met would have ended the game.
            let is_possible =
                self.deck_config.count_remaining_planets(spec.planet, Some(own_planet)) > 0
                    && position.board.compute_goal_distance(opponent, spec.planet) > 0;
            redacted_position.candidate_planets |= u16::from(is_possible) << spec.planet as u16;
        }
        Some(redacted_position)
    }

    /// A seat that may stand pat has no jump, so the only noisy moves are crownings.
    fn generate_noisy(&self, position: &Position, actions: &mut Vec<Action>) {
        let penultimate_rank = diagonal_neighbours(HOME_RANKS[position.seat.opponent()]);
        if position.phase != Phase::Card
            && position.own_checkers() & !position.board.kings & penultimate_rank != 0
        {
            self.generate_actions(position, actions);
        }
    }

    #[inline]
    fn is_forcing(&self, position: &Position) -> bool {
        position.phase != Phase::Card && Mobility::for_mover(position).can_jump()
    }

    fn search(&self, position: &Position, request: SearchRequest<'_>) -> SearchResult<Action> {
        // Level 1 bots miss each jump of a chain independently, so they search the one-jump
        // actions.
        let is_beginner_level = request.bot.sample_search_level(&Self::SEARCH_PARAMS).number() == 1;
        if self.has_cards || is_beginner_level || self.is_mid_move(position) {
            return search::run_search(self, position, request);
        }
        let (bitboard_rules, bitboard_position) = (
            BitboardRules { has_limits: self.has_limits },
            BitboardPosition::from_position(position),
        );
        let expand_move = |bitboard_move| {
            let target_hash =
                bitboard_rules.position_hash(&bitboard_position.with_move(bitboard_move));
            search::expand_move(
                self,
                position,
                |_| true,
                |candidate| self.position_hash(candidate) == target_hash,
            )
        };
        search::run_search(&bitboard_rules, &bitboard_position, request)
            .map_actions(&|sequence| sequence.iter().copied().flat_map(expand_move).collect())
    }

    #[cfg(feature = "training")]
    fn train_network(&self, config: &mut search::training::TrainingConfig<'_>) -> Option<Vec<u8>> {
        (!self.has_cards)
            .then(|| search::training::train_network(&BitboardRules { has_limits: true }, config))
    }
}

impl NnueFeatures for AlienCheckers {
    const PLANE_COUNT: usize = features::PLANE_COUNT;

    fn nnue_weights(&self, _: &Position) -> &'static [u8] {
        if self.has_cards { include_bytes!("assets/card-weights.bin") } else { &[] }
    }

    #[inline(always)]
    fn encode_features(&self, position: &Position, planes: &mut [u64]) -> EvalContext {
        let (seat, is_dealt) = (position.seat, self.turn(position) != Turn::Chance);
        let stage = if position.phase == Phase::Card { 1 + usize::from(is_dealt) } else { 0 };
        features::encode_position(position, stage, planes);
        EvalContext {
            seat,
            base_score: self.evaluate(position, seat),
            stage,
            draw_clock_percent: position.quiet_turn_count.into(),
        }
    }
}

/// The evaluation terms for cards and for the planet of `seat`.
fn evaluate_cards_and_planet(position: &Position, seat: Seat) -> i32 {
    let (board, own_checkers) = (&position.board, position.board.sides[seat]);
    let (kings, mobility) = (own_checkers & board.kings, Mobility::for_seat(board, seat));
    let is_next_mover = (seat == position.seat) != (position.phase == Phase::Card);
    40 * popcount(own_checkers & board.rings)
        + 35 * popcount(own_checkers & board.emperors)
        + 8 * popcount(own_checkers & board.snookles)
        - 30 * popcount(own_checkers & board.hippos)
        - 25 * popcount(kings & board.hippos)
        + 4 * popcount(merge_bitboards(mobility.find_steppers()))
        + if is_next_mover && merge_bitboards(mobility.find_jumpers()) != 0 { 40 } else { 0 }
        + KING_COUNT_BONUS[popcount(kings).min(4) as usize]
        + if seat == position.seat { evaluate_face_up_cards(position) } else { 0 }
        + match position.planets[seat] {
            Some(planet) => evaluate_goal_progress(position, seat, planet),
            None => evaluate_unknown_planet(position, seat),
        }
}

/// The value of the best face-up card to the mover, who chooses next.
fn evaluate_face_up_cards(position: &Position) -> i32 {
    let evaluate_card = |card| match card {
        Card::Revive if position.has_supply(card) => 50,
        Card::Ring => 25,
        Card::Hippo => 20,
        Card::Monolith if position.board.monolith != 0 => 30,
        _ => 0,
    };
    position.deck.face_up_cards().map(evaluate_card).max().unwrap_or(0)
}

/// Whether a face-up card lets `seat` advance towards the goal of `planet` before its opponent
/// acts.
fn has_goal_card_available(position: &Position, seat: Seat, planet: Planet) -> bool {
    let card = match planet {
        Planet::Saturn => Card::Ring,
        Planet::Pluto => Card::Snookle,
        _ => return false,
    };
    seat == position.seat && position.deck.is_face_up(card) && position.has_supply(card)
}

/// The value of an unknown planet: the sum of the threats of all candidate planets.
fn evaluate_unknown_planet(position: &Position, seat: Seat) -> i32 {
    let evaluate_threat = |planet: Planet| {
        let goal_distance = position.board.compute_goal_distance(seat, planet);
        let step_count =
            goal_distance.saturating_sub(has_goal_card_available(position, seat, planet).into());
        let threat_table = if matches!(planet, Planet::Saturn | Planet::Pluto) {
            TOKEN_GOAL_THREAT_BY_DISTANCE
        } else {
            GOAL_THREAT_BY_DISTANCE
        };
        threat_table.get(usize::from(step_count)).copied().unwrap_or(0)
    };
    let planets = PLANETS.iter().map(|spec| spec.planet);
    planets
        .filter(|&planet| position.candidate_planets >> planet as u16 & 1 != 0)
        .map(evaluate_threat)
        .sum()
}

/// Quadratic in the progress towards the goal. A checker near a goal square counts as a fraction of
/// one on it.
fn evaluate_goal_progress(position: &Position, seat: Seat, planet: Planet) -> i32 {
    let board = &position.board;
    let (eligible_checkers, goal_squares) = board.compute_goal_masks(seat, planet);
    let total_step_count = if planet == Planet::Mars { 7 } else { planet.spec().threshold.into() };
    let mut progress_eighths =
        8 * (total_step_count - i32::from(board.compute_goal_distance(seat, planet))).max(0);
    progress_eighths += 6 * i32::from(has_goal_card_available(position, seat, planet));
    if !matches!(planet, Planet::Mars | Planet::Saturn | Planet::Pluto) {
        let approaching_checkers = eligible_checkers & !goal_squares & !board.hippos;
        let remaining_step_count = total_step_count - progress_eighths / 8;
        let mut nearby_squares = goal_squares & board.king_destinations();
        for _ in 0..5 {
            nearby_squares |= king_neighbours(nearby_squares);
            progress_eighths +=
                popcount(approaching_checkers & nearby_squares).min(remaining_step_count);
        }
    }
    MAX_GOAL_BONUS * progress_eighths * progress_eighths
        / (64 * total_step_count * total_step_count)
}

/// Appends straight walls across the opponent's jumps, then across its steps nearest the mover's
/// home rank.
fn generate_blocking_walls(position: &Position, actions: &mut Vec<Action>) {
    if !position.has_supply(Card::Walls) {
        return;
    }
    let (existing_walls, opponent_mobility) =
        (position.board.all_walls(), Mobility::for_seat(&position.board, position.seat.opponent()));
    let to_crossed_corners = |movers_by_direction: [u64; 4]| {
        movers_by_direction[0]
            | movers_by_direction[1] >> 1
            | movers_by_direction[2] >> 8
            | movers_by_direction[3] >> 9
    };
    let jump_corners = to_crossed_corners(opponent_mobility.find_jumpers());
    let rank_flip_mask = if position.seat == Seat::FIRST { 0 } else { 56 };
    for corners in
        [jump_corners, to_crossed_corners(opponent_mobility.find_steppers()) & !jump_corners]
    {
        for mut corner in cells(if rank_flip_mask == 0 { corners } else { corners.swap_bytes() })
            .take(MAX_PLACEMENT_CANDIDATES)
        {
            corner.0 ^= rank_flip_mask;
            let [south_edge, west_edge, north_edge, east_edge] = Edge::around_corner(corner);
            let is_free = |&(first_edge, second_edge): &(Edge, Edge)| {
                !existing_walls.contains(first_edge) && !existing_walls.contains(second_edge)
            };
            let edge_pair =
                [(west_edge, east_edge), (south_edge, north_edge)].into_iter().find(is_free);
            actions.extend(
                edge_pair
                    .map(|(first_edge, second_edge)| Action::BuildWalls(first_edge, second_edge)),
            );
        }
    }
}
