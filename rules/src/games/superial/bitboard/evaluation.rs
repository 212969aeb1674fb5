//! Evaluation for two seats on a small board. The classic board uses an NNUE.

use super::{BitboardMove, BitboardRules, BitboardState, Phase};
use crate::common::chess::GRID;
use crate::game::Seat;
use crate::games::superial::ending::QUIET_TURNS_PER_PLAYER;
use crate::games::superial::piece_values::{
    CUBE_VALUES, TARGET_CAPTURE_BONUS, compute_mop_up_bonus,
};
use crate::geometry::Grid;
use crate::geometry::bits::{FILE_A, cells, orthogonal_neighbours, popcount};
use crate::search::{EvalContext, Evaluation, NnueFeatures, SearchParams};

const CLASSIC_GRID: Grid = Grid::new(6, 6);
const CLASSIC_BOARD_MASK: u64 = 0x3f3f_3f3f_3f3f;
const FILE_F: u64 = FILE_A << 5;

impl Evaluation for BitboardRules {
    const SEARCH_PARAMS: SearchParams = SearchParams {
        quiescence_depth: 2,
        futility_margin: 300,
        delta_factor: 300,
        lmp_factor: 2,
        max_quiescence_actions: 4,
        level_skills: crate::games::superial::piece_values::LEVEL_SKILLS,
        ..SearchParams::with_node_budget(150_000)
    };

    fn evaluate(&self, state: &BitboardState, seat: Seat) -> i32 {
        let score_seat = |seat: Seat, capture_count: u8| {
            let (cubes, enemy_cubes) = (state.cubes(seat), state.cubes(seat.opponent()));
            let aspect_bitboards = [state.pushers(), state.hoppers, state.slashers];
            let sum_aspect_values = |(bitboard, [away_value, home_value]): (u64, [i32; 2])| {
                away_value * popcount(bitboard & cubes)
                    + (home_value - away_value)
                        * popcount(bitboard & cubes & self.home_squares[seat])
            };
            let target_cell =
                cells(enemy_cubes).next().filter(|_| popcount(cubes) >= 2 * popcount(enemy_cubes));
            let mop_up_bonus = target_cell.map_or(0, |target_cell| {
                compute_mop_up_bonus(
                    self.grid,
                    cells(cubes).map(|cell| GRID.distance(cell, target_cell)),
                )
            });
            let material: i32 =
                aspect_bitboards.into_iter().zip(CUBE_VALUES).map(sum_aspect_values).sum();
            material + mop_up_bonus + TARGET_CAPTURE_BONUS * i32::from(capture_count)
        };
        let mover_advantage = score_seat(state.seat, state.capture_counts[0])
            - score_seat(state.seat.opponent(), state.capture_counts[1]);
        if seat == state.seat { mover_advantage } else { -mover_advantage }
    }

    #[inline]
    fn capture_score(&self, _: &BitboardState, bitboard_move: BitboardMove) -> i32 {
        if bitboard_move.captured_squares == 0 {
            0
        } else {
            popcount(bitboard_move.captured_squares)
        }
    }

    /// Generates each capture only with the cube's current aspect: all three would inflate
    /// quiescence search.
    #[inline]
    fn generate_noisy(&self, state: &BitboardState, moves: &mut Vec<BitboardMove>) {
        self.for_each_move::<true>(state, |bitboard_move| moves.push(bitboard_move));
    }

    fn is_mop_up(&self, state: &BitboardState) -> bool {
        popcount(state.enemy_cubes) <= 2
            && popcount(state.mover_cubes) >= 3 * popcount(state.enemy_cubes)
    }

    fn are_equivalent(first_move: BitboardMove, second_move: BitboardMove) -> bool {
        BitboardMove { aspect: second_move.aspect, ..first_move } == second_move
    }

    /// No null move with few cubes, where zugzwang is common.
    #[inline]
    fn null_move(&self, state: &BitboardState) -> Option<BitboardState> {
        let mut null_state = *state;
        null_state.switch_sides();
        let has_legal_move = null_state.mover_cubes & !self.home_squares[null_state.seat] != 0
            && self.aspects.len() > 1;
        (has_legal_move && popcount(state.mover_cubes) > 2).then_some(null_state)
    }
}

impl NnueFeatures for BitboardRules {
    const PLANE_COUNT: usize = 7;

    fn nnue_weights(&self, _: &BitboardState) -> &'static [u8] {
        let is_classic =
            self.grid == CLASSIC_GRID && self.open_squares == CLASSIC_BOARD_MASK && self.wraps;
        let has_default_rules =
            self.aspects.len() == 3 && self.capture_target == 0 && self.turn_limit == 0;
        if is_classic && has_default_rules { include_bytes!("../assets/weights.bin") } else { &[] }
    }

    /// The planes are each side's cubes by aspect, and the cubes that one leap would capture. The
    /// board is flipped for Black, which maps its home colour to White's.
    #[inline(always)]
    fn encode_features(&self, state: &BitboardState, planes: &mut [u64]) -> EvalContext {
        let orient_bitboard = |bitboard: u64| {
            if state.seat == Seat::FIRST { bitboard } else { bitboard.swap_bytes() >> 16 }
        };
        let [mover_cubes, enemy_cubes, hoppers, slashers] =
            [state.mover_cubes, state.enemy_cubes, state.hoppers, state.slashers]
                .map(orient_bitboard);
        let (pushers, empty_squares) =
            (!(hoppers | slashers), CLASSIC_BOARD_MASK & !(mover_cubes | enemy_cubes));
        let (landings, empty_neighbours) =
            (shift_diagonally(empty_squares), orthogonal_neighbours(empty_squares));
        let find_attacked_squares = |attackers: u64, home_squares: u64| {
            let diagonal_targets = shift_diagonally(attackers & slashers);
            let jumped_squares = (0..4).fold(0, |jumped_squares, direction| {
                jumped_squares | diagonal_targets[direction] & landings[3 - direction]
            });
            jumped_squares
                | orthogonal_neighbours(attackers & hoppers) & home_squares & empty_neighbours
        };
        let threatened_cubes = enemy_cubes
            & find_attacked_squares(mover_cubes, self.home_squares[0])
            | mover_cubes & find_attacked_squares(enemy_cubes, self.home_squares[1]);
        let [mover_cubes, enemy_cubes] = [mover_cubes, enemy_cubes]
            .map(|bitboard| [bitboard & pushers, bitboard & hoppers, bitboard & slashers]);
        planes[..3].copy_from_slice(&mover_cubes);
        planes[3..6].copy_from_slice(&enemy_cubes);
        planes[6] = threatened_cubes;
        let [mover_cube_count, enemy_cube_count] =
            [state.mover_cubes, state.enemy_cubes].map(popcount);
        // A 6×6 board leaves the top two ranks of each plane unused.
        planes[0] |= 1 << (48 + mover_cube_count.min(15));
        planes[3] |= 1 << (48 + enemy_cube_count.min(15));
        planes[1] |= 1 << (48 + state.throws_left[0]);
        planes[4] |= 1 << (48 + state.throws_left[1]);
        planes[6] |= u64::from(threatened_cubes & orient_bitboard(state.mover_cubes) != 0) << 48;
        EvalContext {
            seat: state.seat,
            base_score: 130 * (mover_cube_count - enemy_cube_count),
            stage: (8 * mover_cube_count / (mover_cube_count + enemy_cube_count + 1)) as usize,
            draw_clock_percent: match state.phase {
                Phase::Throwing => 0,
                _ => i32::from(state.quiet_turns) * 50 / QUIET_TURNS_PER_PLAYER as i32,
            },
        }
    }

    #[cfg(feature = "training")]
    fn apply_symmetry(planes: &mut [u64], symmetries: u8) {
        use crate::geometry::bits::transpose;
        for plane in planes {
            let board = *plane & CLASSIC_BOARD_MASK;
            let board = if symmetries & 1 == 0 { board } else { transpose(board) };
            *plane = *plane & !CLASSIC_BOARD_MASK
                | if symmetries & 2 == 0 { board } else { board.reverse_bits() >> 18 };
        }
    }

    /// Half of the self-play games start with extra cubes from dice throws.
    #[cfg(feature = "training")]
    fn self_play_start(&self, rng: &mut fastrand::Rng) -> BitboardState {
        use crate::game::Rules;
        let mut state = self.initial_position();
        if rng.bool() {
            state.throws_left = [rng.u8(..3), rng.u8(..3)];
            for _ in 0..rng.u8(..4) {
                let (mut dice_outcomes, ignored_effects) =
                    (Vec::new(), &mut crate::game::EffectSink::disabled());
                state.phase = Phase::Throwing;
                self.generate_actions(&state, &mut dice_outcomes);
                self.apply_action(
                    &mut state,
                    dice_outcomes[rng.usize(..dice_outcomes.len())],
                    ignored_effects,
                );
            }
        }
        state
    }
}

/// `bitboard` shifted one step north-east, south-east, north-west and south-west, wrapping at the
/// classic board's edges.
#[inline(always)]
fn shift_diagonally(bitboard: u64) -> [u64; 4] {
    let east_bitboard = (bitboard & !FILE_F) << 1 | (bitboard & FILE_F) >> 5;
    let west_bitboard = (bitboard & !FILE_A) >> 1 | (bitboard & FILE_A) << 5;
    let (shift_north, shift_south) = (
        |bitboard: u64| (bitboard << 8 | bitboard >> 40) & CLASSIC_BOARD_MASK,
        |bitboard: u64| (bitboard >> 8 | bitboard << 40) & CLASSIC_BOARD_MASK,
    );
    [
        shift_north(east_bitboard),
        shift_south(east_bitboard),
        shift_north(west_bitboard),
        shift_south(west_bitboard),
    ]
}
