//! Static evaluation for any Superial board, and dispatch to the bitboard search where it applies.

use super::bitboard::{BitboardMove, BitboardRules, BitboardState, MoveKind};
use super::piece_values::{CUBE_VALUES, LEVEL_SKILLS, TARGET_CAPTURE_BONUS, compute_mop_up_bonus};
use super::position::{Action, Position, is_home};
use super::{Superial, bitboard};
use crate::game::{EffectSink, Rules, Seat};
use crate::geometry::Cell;
use crate::search;
use crate::search::{Evaluation, NnueFeatures, SearchParams, SearchRequest, SearchResult};

/// The beginner bots' bonus for each square that a cube is closer to the enemy.
const PROXIMITY_BONUS: i32 = 10;

/// With more cubes there are so many chains that beam search finds the best ones faster than full
/// generation.
const MAX_BITBOARD_CUBES: u8 = 22;

impl NnueFeatures for Superial {}

impl Evaluation for Superial {
    const SEARCH_PARAMS: SearchParams = SearchParams {
        quiescence_depth: 3,
        futility_margin: 200,
        level_skills: LEVEL_SKILLS,
        ..SearchParams::with_node_budget(90_000)
    };

    fn evaluate(&self, position: &Position, seat: Seat) -> i32 {
        let mut scores = [0; super::position::MAX_PLAYERS];
        for (cell, cube) in position.cubes(self.grid) {
            let is_home = is_home(self.grid, cube.seat, cell);
            scores[cube.seat] += CUBE_VALUES[cube.aspect as usize][usize::from(is_home)];
        }
        for (score, capture_count) in scores.iter_mut().zip(position.capture_counts) {
            *score += TARGET_CAPTURE_BONUS * i32::from(capture_count);
        }
        let leader = Seat::all(self.player_count)
            .max_by_key(|&seat| position.cube_counts()[seat])
            .unwrap_or(seat);
        scores[leader] += self.score_mop_up(position, leader);
        let opponent_score_sum: i32 = scores.iter().sum::<i32>() - scores[seat];
        scores[seat] - opponent_score_sum / (self.player_count as i32 - 1)
    }

    fn beginner_eval(&self, position: &Position, seat: Seat) -> i32 {
        self.evaluate(position, seat) + PROXIMITY_BONUS * self.compute_proximity(position, seat)
    }

    /// A bot can overlook a capture only after the first leap of a chain, or when the leap wraps
    /// around an edge.
    fn miss_weight(&self, position: &Position, action: Action) -> u8 {
        let is_wrapping_leap =
            matches!(action, Action::Leap { from, leap } if self.grid.distance(from, leap.to) > 2);
        self.count_captures(position, action) as u8
            * (u8::from(self.is_mid_move(position)) + u8::from(is_wrapping_leap))
    }

    fn material_value(&self, position: &Position, seat: Seat) -> i32 {
        100 * i32::from(position.cube_counts()[seat])
    }

    fn capture_score(&self, position: &Position, action: Action) -> i32 {
        self.count_captures(position, action) as i32
    }

    fn search(&self, position: &Position, request: SearchRequest<'_>) -> SearchResult<Action> {
        // Beginner bots miss a chain's leaps individually, so they need one action per leap.
        let is_beginner = request.bot.sample_search_level(&Self::SEARCH_PARAMS).number() == 1;
        let is_sparse = position.cube_counts().iter().sum::<u8>() <= MAX_BITBOARD_CUBES;
        if is_beginner || !is_sparse || !bitboard::is_supported(self) || self.is_mid_move(position)
        {
            return search::run_search(self, position, request);
        }
        let (bitboard_rules, state) =
            (BitboardRules::from_rules(self), BitboardState::from_position(self.grid, position));
        let result = search::run_search(&bitboard_rules, &state, request);
        result.map_actions(&|sequence| {
            sequence
                .iter()
                .flat_map(|&bitboard_move| {
                    self.expand_move(&bitboard_rules, position, bitboard_move)
                })
                .collect()
        })
    }

    #[cfg(feature = "training")]
    fn train_network(&self, config: &mut search::training::TrainingConfig<'_>) -> Option<Vec<u8>> {
        bitboard::is_supported(self)
            .then(|| search::training::train_network(&BitboardRules::from_rules(self), config))
    }
}

impl Superial {
    pub(super) fn expand_move(
        &self,
        bitboard_rules: &BitboardRules,
        position: &Position,
        bitboard_move: BitboardMove,
    ) -> Vec<Action> {
        if bitboard_move.kind == MoveKind::Throw {
            return vec![Action::Throw];
        }
        let mut goal_state = BitboardState::from_position(self.grid, position);
        bitboard_rules.apply_action(&mut goal_state, bitboard_move, &mut EffectSink::disabled());
        let is_goal_reachable = |candidate: &Position| {
            BitboardState::from_position(self.grid, candidate).enemy_cubes & goal_state.mover_cubes
                == goal_state.mover_cubes
        };
        search::expand_move(self, position, is_goal_reachable, |candidate| {
            self.position_hash(candidate) == goal_state.compute_hash()
        })
    }

    /// The summed proximity of the cubes of `seat` to the centroid of all other cubes.
    fn compute_proximity(&self, position: &Position, seat: Seat) -> i32 {
        let grid = self.grid;
        let (mut enemy_count, mut file_sum, mut rank_sum) = (0, 0, 0);
        for (cell, _) in position.cubes(grid).filter(|(_, cube)| cube.seat != seat) {
            enemy_count += 1;
            file_sum += u32::from(grid.file(cell));
            rank_sum += u32::from(grid.rank(cell));
        }
        let compute_mean = |total: u32| ((total + enemy_count / 2) / enemy_count.max(1)) as u8;
        let centroid = grid.cell_at(compute_mean(file_sum), compute_mean(rank_sum));
        let seat_cubes = position.cubes(grid).filter(|(_, cube)| cube.seat == seat);
        seat_cubes
            .map(|(cell, _)| {
                i32::from(grid.file_count.max(grid.rank_count) - grid.distance(cell, centroid))
            })
            .sum()
    }

    /// Mop-up bonus: rewards `leader` for approaching the remaining cubes once it has twice as
    /// many.
    fn score_mop_up(&self, position: &Position, leader: Seat) -> i32 {
        let leader_cube_count = i32::from(position.cube_counts()[leader]);
        let enemy_count = position.cube_counts().iter().map(|&count| i32::from(count)).sum::<i32>()
            - leader_cube_count;
        if leader_cube_count < 2 * enemy_count {
            return 0;
        }
        let is_leader_cube =
            |cell: Cell| position.cube_at(cell).is_some_and(|cube| cube.seat == leader);
        let Some((target_cell, _)) =
            position.cubes(self.grid).find(|&(cell, _)| !is_leader_cube(cell))
        else {
            return 0;
        };
        let attackers = position.cubes(self.grid).filter(|&(cell, _)| is_leader_cube(cell));
        compute_mop_up_bonus(
            self.grid,
            attackers.map(|(cell, _)| self.grid.distance(cell, target_cell)),
        )
    }
}
