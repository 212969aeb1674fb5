//! The bots' representation of two seats on a board of up to 8×8: bitboards with eight bits per
//! rank, and one action per complete move.

mod evaluation;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::hash::{Hash, Hasher};

use super::ending::{EVERY_CUBE, QUIET, QUIET_TURNS_PER_PLAYER};
use super::position::{self, Position, is_home};
use super::{INFO, Superial};
use crate::common::cubes::{Aspect, Topology};
use crate::common::leapers::DIAGONAL_OFFSETS;
use crate::game::{EffectSink, GameInfo, OptionError, Options, Outcome, Rules, Seat, Turn};
use crate::geometry::bits::{
    FILE_A, FILE_H, bit, cells, diagonal_neighbours, lowest_cell, orthogonal_neighbours,
};
use crate::geometry::{Cell, Grid};
use crate::hash::hash_words;

/// The limit on the chain states generated for one cube. Only a contrived board has more.
const MAX_CHAIN_STATES: usize = 48;
/// For each push direction: the bit rotation, and the mask of destinations that wrapped around an
/// edge.
const PUSH_DIRECTIONS: [(u32, u64); 4] = [(8, 0xff), (56, 0xff << 56), (1, FILE_A), (63, FILE_H)];

pub struct BitboardRules {
    pub grid: Grid,
    pub open_squares: u64,
    /// The squares of each seat's colour.
    pub home_squares: [u64; 2],
    /// For each square and each diagonal, the next two squares along it, or 0 where there is none.
    diagonals: [[[u64; 2]; 4]; 64],
    pub aspects: Vec<Aspect>,
    pub capture_target: u8,
    pub turn_limit: u16,
    pub has_limits: bool,
    pub wraps: bool,
    start_state: BitboardState,
    /// A reusable buffer for one cube's chain states.
    chain_states: RefCell<Vec<ChainState>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// The root turn of the search. A throw is too expensive to search at any other turn.
    #[default]
    MayThrow,
    Choosing,
    Throwing,
    WonBy(Seat),
    Drawn,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BitboardState {
    /// The mover's cubes, then the opponent's.
    pub mover_cubes: u64,
    pub enemy_cubes: u64,
    pub hoppers: u64,
    pub slashers: u64,
    /// Index 0 is the mover, here and in `capture_counts`.
    pub throws_left: [u8; 2],
    pub capture_counts: [u8; 2],
    pub turns_played: u16,
    pub quiet_turns: u16,
    pub seat: Seat,
    pub phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    /// To an empty square, or a turn in place.
    Move,
    Push,
    Throw,
    /// A dice outcome: `to`, `aspect`, and this seat's colour.
    Dice(Seat),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitboardMove {
    /// The squares of the captured cubes after the move.
    pub captured_squares: u64,
    pub from: Cell,
    pub to: Cell,
    pub aspect: Aspect,
    pub kind: MoveKind,
}

impl Hash for BitboardMove {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(
            u64::from(self.from.0) << 8 | u64::from(self.to.0) << 2 | self.aspect as u64,
        );
    }
}

/// A partial chain. See [`crate::common::cubes::Chain`].
#[derive(Clone, Copy)]
struct ChainState {
    square: u64,
    captured_squares: u64,
    crossed_squares: u64,
    forbidden_squares: u64,
}

pub fn is_supported(game: &Superial) -> bool {
    game.player_count == 2 && game.grid.file_count.max(game.grid.rank_count) <= 8
}

pub fn to_square_bit(grid: Grid, cell: Cell) -> u64 {
    1 << (8 * grid.rank(cell) + grid.file(cell))
}

impl BitboardState {
    /// If `position` has a partial move, only its board is converted.
    pub fn from_position(grid: Grid, position: &Position) -> Self {
        let (seat, opponent) = (position.seat, position.seat.opponent());
        let mut state = Self {
            throws_left: [position.throws_left[seat], position.throws_left[opponent]],
            capture_counts: [position.capture_counts[seat], position.capture_counts[opponent]],
            turns_played: position.turns_played,
            quiet_turns: position.quiet_turns,
            seat,
            ..Self::default()
        };
        for (cell, cube) in position.cubes(grid) {
            let square = to_square_bit(grid, cell);
            *if cube.seat == seat { &mut state.mover_cubes } else { &mut state.enemy_cubes } |=
                square;
            state.turn_cube(square, cube.aspect);
        }
        if position.phase == position::Phase::Throwing {
            state.phase = Phase::Throwing;
        }
        state
    }

    #[inline]
    pub fn compute_hash(&self) -> u64 {
        let (
            [mover_throw_count, enemy_throw_count],
            [mover_capture_count, enemy_capture_count],
            [turn_count_low_byte, turn_count_high_byte],
        ) = (self.throws_left, self.capture_counts, self.turns_played.to_le_bytes());
        let packed_counters = u64::from_le_bytes([
            mover_throw_count,
            enemy_throw_count,
            mover_capture_count,
            enemy_capture_count,
            turn_count_low_byte,
            turn_count_high_byte,
            self.seat.0,
            0,
        ]);
        hash_words([
            self.mover_cubes,
            self.enemy_cubes,
            self.hoppers,
            self.slashers,
            packed_counters,
        ])
    }

    /// The seat's cubes.
    pub fn cubes(&self, seat: Seat) -> u64 {
        if seat == self.seat { self.mover_cubes } else { self.enemy_cubes }
    }

    pub fn pushers(&self) -> u64 {
        (self.mover_cubes | self.enemy_cubes) & !(self.hoppers | self.slashers)
    }

    #[inline]
    fn turn_cube(&mut self, square: u64, aspect: Aspect) {
        let select_if_aspect = |expected_aspect| if aspect == expected_aspect { square } else { 0 };
        self.hoppers = self.hoppers & !square | select_if_aspect(Aspect::Hopper);
        self.slashers = self.slashers & !square | select_if_aspect(Aspect::Slasher);
    }

    #[inline]
    fn map_bitboards(&mut self, transform: impl Fn(u64) -> u64) {
        for bitboard in
            [&mut self.mover_cubes, &mut self.enemy_cubes, &mut self.hoppers, &mut self.slashers]
        {
            *bitboard = transform(*bitboard);
        }
    }

    /// Makes the opponent the mover.
    #[inline]
    pub fn switch_sides(&mut self) {
        (self.mover_cubes, self.enemy_cubes, self.seat) =
            (self.enemy_cubes, self.mover_cubes, self.seat.opponent());
        self.throws_left.reverse();
        self.capture_counts.reverse();
        self.phase = Phase::Choosing;
    }
}

impl BitboardRules {
    /// `game` must satisfy [`is_supported`].
    pub fn from_rules(game: &Superial) -> Self {
        let (grid, terrain) = (game.grid, &game.terrain);
        let (mut home_squares, mut diagonals) = ([0; 2], [[[0; 2]; 4]; 64]);
        for cell in terrain.open_cells() {
            let square = to_square_bit(grid, cell);
            home_squares[usize::from(is_home(grid, Seat::SECOND, cell))] |= square;
            diagonals[lowest_cell(square)] = DIAGONAL_OFFSETS.map(|direction| {
                let neighbour = terrain.step_diagonal(cell, direction);
                let second_neighbour =
                    neighbour.and_then(|neighbour| terrain.step_diagonal(neighbour, direction));
                [neighbour, second_neighbour]
                    .map(|cell| cell.map_or(0, |cell| to_square_bit(grid, cell)))
            });
        }
        Self {
            grid,
            open_squares: home_squares[0] | home_squares[1],
            home_squares,
            diagonals,
            aspects: game.aspects.clone(),
            capture_target: game.capture_target,
            turn_limit: game.turn_limit,
            has_limits: game.has_limits,
            wraps: terrain.wraps,
            start_state: BitboardState::from_position(grid, &game.initial_position()),
            chain_states: RefCell::default(),
        }
    }

    /// Visits each move with the cube's current aspect, excluding aspect changes. With
    /// `ONLY_CAPTURES`, visits only captures.
    #[inline(always)]
    pub(super) fn for_each_move<const ONLY_CAPTURES: bool>(
        &self,
        state: &BitboardState,
        mut visit: impl FnMut(BitboardMove),
    ) {
        let (occupied_squares, mover_home_squares) =
            (state.mover_cubes | state.enemy_cubes, self.home_squares[state.seat]);
        let (empty_squares, pushers) =
            (self.open_squares & !occupied_squares, state.mover_cubes & state.pushers());
        let chain_states = &mut self.chain_states.borrow_mut();
        let mut emit_move = |from: u64, to: u64, aspect, kind, captured_squares: u64| {
            if !ONLY_CAPTURES || captured_squares != 0 {
                visit(BitboardMove {
                    captured_squares,
                    from: lowest_cell(from),
                    to: lowest_cell(to),
                    aspect,
                    kind,
                });
            }
        };
        for (rotation, wrap_mask) in PUSH_DIRECTIONS {
            let shift_forward = |bitboard: u64| bitboard.rotate_left(rotation) & !wrap_mask;
            let mut push_targets = shift_forward(pushers) & occupied_squares;
            if ONLY_CAPTURES {
                // A capture needs the first pushed cube to be captured, or another cube behind it.
                let shift_backward = |bitboard: u64| (bitboard & !wrap_mask).rotate_right(rotation);
                push_targets &=
                    state.enemy_cubes & !mover_home_squares | shift_backward(occupied_squares);
            }
            for to in iter_square_bits(push_targets) {
                let pushed_line = trace_line(to, occupied_squares, shift_forward);
                if shift_forward(pushed_line) & empty_squares != 0 {
                    let captured_squares =
                        shift_forward(pushed_line & state.enemy_cubes) & mover_home_squares;
                    emit_move(
                        to.rotate_right(rotation),
                        to,
                        Aspect::Pusher,
                        MoveKind::Push,
                        captured_squares,
                    );
                }
            }
            if !ONLY_CAPTURES {
                for to in iter_square_bits(shift_forward(pushers) & empty_squares) {
                    emit_move(to.rotate_right(rotation), to, Aspect::Pusher, MoveKind::Move, 0);
                }
                for to in iter_square_bits(
                    shift_forward(shift_forward(state.mover_cubes & state.hoppers) & empty_squares)
                        & empty_squares,
                ) {
                    emit_move(to.rotate_right(2 * rotation), to, Aspect::Hopper, MoveKind::Move, 0);
                }
            }
        }
        let hoppers = state.mover_cubes
            & state.hoppers
            & if ONLY_CAPTURES { !mover_home_squares } else { !0 };
        for from in iter_square_bits(hoppers & orthogonal_neighbours(occupied_squares)) {
            let expand_hops = |chain_state: ChainState, emit_state: &mut dyn FnMut(ChainState)| {
                for jumped_square in iter_square_bits(
                    orthogonal_neighbours(chain_state.square)
                        & occupied_squares
                        & !chain_state.crossed_squares,
                ) {
                    let (crossed_squares, forbidden_squares) = (
                        chain_state.crossed_squares | jumped_square,
                        chain_state.forbidden_squares | chain_state.square,
                    );
                    let captured_squares = chain_state.captured_squares
                        | jumped_square & state.enemy_cubes & mover_home_squares;
                    for square in iter_square_bits(
                        orthogonal_neighbours(jumped_square) & empty_squares & !forbidden_squares,
                    ) {
                        emit_state(ChainState {
                            square,
                            captured_squares,
                            crossed_squares,
                            forbidden_squares,
                        });
                    }
                }
            };
            search_chains(from, chain_states, expand_hops, |chain_state| {
                emit_move(
                    from,
                    chain_state.square,
                    Aspect::Hopper,
                    MoveKind::Move,
                    chain_state.captured_squares,
                )
            });
        }
        for from in iter_square_bits(state.mover_cubes & state.slashers) {
            let (get_diagonals, obstacle_squares) = (
                |square| self.diagonals[lowest_cell(square).index() % 64],
                occupied_squares ^ from,
            );
            let neighbours = get_diagonals(from)
                .into_iter()
                .fold(0, |accumulator, [neighbour, _]| accumulator | neighbour);
            let jumpable_squares =
                get_diagonals(from).into_iter().fold(0, |accumulator, [jumped_square, square]| {
                    accumulator | if square & empty_squares == 0 { 0 } else { jumped_square }
                });
            if !ONLY_CAPTURES {
                iter_square_bits(neighbours & empty_squares)
                    .for_each(|to| emit_move(from, to, Aspect::Slasher, MoveKind::Move, 0));
            }
            let expand_jumps = |chain_state: ChainState, emit_state: &mut dyn FnMut(ChainState)| {
                for [jumped_square, square] in get_diagonals(chain_state.square) {
                    if jumped_square & obstacle_squares & !chain_state.forbidden_squares != 0
                        && square & !obstacle_squares != 0
                    {
                        let (crossed_squares, forbidden_squares) = (
                            chain_state.crossed_squares | jumped_square,
                            chain_state.forbidden_squares
                                | chain_state.crossed_squares & jumped_square,
                        );
                        emit_state(ChainState {
                            square,
                            captured_squares: chain_state.captured_squares
                                | jumped_square & state.enemy_cubes,
                            crossed_squares,
                            forbidden_squares,
                        });
                    }
                }
            };
            if jumpable_squares & obstacle_squares != 0 {
                search_chains(from, chain_states, expand_jumps, |chain_state| {
                    emit_move(
                        from,
                        chain_state.square,
                        Aspect::Slasher,
                        MoveKind::Move,
                        chain_state.captured_squares,
                    )
                });
            }
        }
    }

    /// Appends the moves, once for each legal final aspect.
    #[inline(never)]
    fn generate_moves(&self, state: &BitboardState, moves: &mut Vec<BitboardMove>) {
        let mover_home_squares = self.home_squares[state.seat];
        self.for_each_move::<false>(state, |bitboard_move| {
            match bit(bitboard_move.to) & mover_home_squares {
                0 => moves.extend(
                    self.aspects.iter().map(|&aspect| BitboardMove { aspect, ..bitboard_move }),
                ),
                _ => moves.push(bitboard_move),
            }
        });
    }

    #[inline]
    fn has_legal_turn(&self, state: &BitboardState) -> bool {
        let empty_squares = self.open_squares & !(state.mover_cubes | state.enemy_cubes);
        let can_change_aspect =
            self.aspects.len() > 1 && state.mover_cubes & !self.home_squares[state.seat] != 0;
        let can_step = state.mover_cubes & state.pushers() & orthogonal_neighbours(empty_squares)
            != 0
            || state.mover_cubes & state.slashers & diagonal_neighbours(empty_squares) != 0;
        can_step
            || can_change_aspect
            || state.mover_cubes != 0 && (state.throws_left[0] > 0 || self.has_move(state))
    }

    #[cold]
    fn has_move(&self, state: &BitboardState) -> bool {
        let mut moves = Vec::new();
        self.generate_moves(state, &mut moves);
        !moves.is_empty()
    }

    /// Passes the turn to the opponent, or ends the game.
    #[inline]
    fn pass_turn(&self, state: &mut BitboardState) {
        let mover = state.seat;
        state.switch_sides();
        if self.capture_target > 0 && state.capture_counts[1] >= self.capture_target
            || !self.has_legal_turn(state)
        {
            state.phase = Phase::WonBy(mover);
        } else if self.turn_limit > 0 && state.turns_played >= self.turn_limit {
            state.phase = match state.mover_cubes.count_ones().cmp(&state.enemy_cubes.count_ones())
            {
                std::cmp::Ordering::Less => Phase::WonBy(mover),
                std::cmp::Ordering::Equal => Phase::Drawn,
                std::cmp::Ordering::Greater => Phase::WonBy(state.seat),
            };
        } else if self.has_limits && usize::from(state.quiet_turns) >= 2 * QUIET_TURNS_PER_PLAYER {
            state.phase = Phase::Drawn;
        }
    }
}

/// Each square of `bitboard`, as a single-bit mask.
#[inline(always)]
fn iter_square_bits(mut bitboard: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest_bit = bitboard & bitboard.wrapping_neg();
        bitboard ^= lowest_bit;
        (lowest_bit != 0).then_some(lowest_bit)
    })
}

/// The contiguous line of cubes that begins on `start`.
#[inline(always)]
fn trace_line(start: u64, occupied_squares: u64, shift_forward: impl Fn(u64) -> u64) -> u64 {
    let (mut pushed_line, mut line_end) = (0, start);
    while line_end != 0 {
        pushed_line |= line_end;
        line_end = shift_forward(line_end) & occupied_squares;
    }
    pushed_line
}

/// Breadth-first search that visits each landing square of a cube's chains, once for each set of
/// captures. Only the shortest path to each is expanded, so a longer chain is very occasionally
/// missed.
#[inline(always)]
fn search_chains(
    from: u64,
    chain_states: &mut Vec<ChainState>,
    expand_state: impl Fn(ChainState, &mut dyn FnMut(ChainState)),
    mut visit: impl FnMut(ChainState),
) {
    chain_states.clear();
    chain_states.push(ChainState {
        square: from,
        captured_squares: 0,
        crossed_squares: 0,
        forbidden_squares: 0,
    });
    let mut state_index = 0;
    while let Some(&chain_state) =
        chain_states.get(state_index).filter(|_| chain_states.len() < MAX_CHAIN_STATES)
    {
        expand_state(chain_state, &mut |chain_state| {
            if chain_states.iter().all(|known_state| {
                (known_state.square, known_state.captured_squares)
                    != (chain_state.square, chain_state.captured_squares)
            }) {
                chain_states.push(chain_state);
            }
        });
        state_index += 1;
    }
    chain_states[1..].iter().for_each(|&chain_state| visit(chain_state));
}

impl Rules for BitboardRules {
    type Position = BitboardState;
    type Action = BitboardMove;

    const INFO: &'static GameInfo = &INFO;

    fn new(options: &Options) -> Result<Self, OptionError> {
        Ok(Self::from_rules(&Superial::new(options)?))
    }

    fn initial_position(&self) -> BitboardState {
        self.start_state
    }

    fn seat_count(&self, _: &BitboardState) -> usize {
        2
    }

    /// The search reads only the winner, so the ending is a placeholder.
    #[inline]
    fn turn(&self, state: &BitboardState) -> Turn {
        match state.phase {
            Phase::MayThrow | Phase::Choosing => Turn::Seat(state.seat),
            Phase::Throwing => Turn::Chance,
            Phase::WonBy(seat) => Turn::Over(Outcome::win(seat, &EVERY_CUBE)),
            Phase::Drawn => Turn::Over(Outcome::draw(&QUIET)),
        }
    }

    fn generate_actions(&self, state: &BitboardState, moves: &mut Vec<BitboardMove>) {
        let (initial_len, create_stationary_move) = (moves.len(), |cell, aspect, kind| {
            BitboardMove { captured_squares: 0, from: cell, to: cell, aspect, kind }
        });
        if state.phase == Phase::Throwing {
            for (cell, seat) in
                cells(self.open_squares).flat_map(|cell| Seat::all(2).map(move |seat| (cell, seat)))
            {
                moves.extend(
                    self.aspects
                        .iter()
                        .map(|&aspect| create_stationary_move(cell, aspect, MoveKind::Dice(seat))),
                );
            }
            return;
        }
        self.generate_moves(state, moves);
        let away_cubes = state.mover_cubes & !self.home_squares[state.seat];
        for &aspect in &self.aspects {
            let aspect_cubes = [state.pushers(), state.hoppers, state.slashers][aspect as usize];
            moves.extend(
                cells(away_cubes & !aspect_cubes)
                    .map(|cell| create_stationary_move(cell, aspect, MoveKind::Move)),
            );
        }
        if state.throws_left[0] > 0
            && (state.phase == Phase::MayThrow || moves.len() == initial_len)
        {
            moves.push(create_stationary_move(Cell(0), Aspect::Pusher, MoveKind::Throw));
        }
    }

    #[inline]
    fn apply_action(
        &self,
        state: &mut BitboardState,
        bitboard_move: BitboardMove,
        _: &mut EffectSink,
    ) {
        let (from, to, occupied_squares) =
            (bit(bitboard_move.from), bit(bitboard_move.to), state.mover_cubes | state.enemy_cubes);
        match bitboard_move.kind {
            MoveKind::Move => {
                state.map_bitboards(|bitboard| bitboard & !from);
                state.mover_cubes |= to;
            }
            MoveKind::Push => {
                let rotation =
                    u32::from(bitboard_move.to.0.wrapping_sub(bitboard_move.from.0) % 64);
                // Move generation guarantees that the line ends before the edge.
                let pushed_line =
                    trace_line(from, occupied_squares, |bitboard| bitboard.rotate_left(rotation));
                state.map_bitboards(|bitboard| {
                    bitboard & !pushed_line | (bitboard & pushed_line).rotate_left(rotation)
                });
            }
            MoveKind::Throw => {
                state.turns_played = self.turn_limit.min(state.turns_played + 1);
                state.throws_left[0] -= 1;
                return (state.phase, state.quiet_turns) = (Phase::Throwing, 0);
            }
            MoveKind::Dice(seat) => {
                *if seat == state.seat {
                    &mut state.mover_cubes
                } else {
                    &mut state.enemy_cubes
                } |= to & !occupied_squares;
                state.turn_cube(to, bitboard_move.aspect);
                return self.pass_turn(state);
            }
        }
        state.turn_cube(to, bitboard_move.aspect);
        (state.mover_cubes, state.enemy_cubes) = (
            state.mover_cubes | bitboard_move.captured_squares,
            state.enemy_cubes & !bitboard_move.captured_squares,
        );
        state.quiet_turns = if bitboard_move.captured_squares == 0 {
            state.quiet_turns.saturating_add(1)
        } else {
            0
        };
        state.turns_played = self.turn_limit.min(state.turns_played + 1);
        if self.capture_target > 0 {
            state.capture_counts[0] = self
                .capture_target
                .min(state.capture_counts[0] + bitboard_move.captured_squares.count_ones() as u8);
        }
        self.pass_turn(state);
    }

    #[inline]
    fn position_hash(&self, state: &BitboardState) -> u64 {
        state.compute_hash()
    }

    #[inline]
    fn counts_for_repetition(&self, state: &BitboardState) -> bool {
        self.has_limits && state.phase != Phase::Throwing
    }
}
