//! Move generation and application for Superial.

use super::bitboard::BitboardState;
use super::position::{Action, Cube, Dice, MovingCube, Phase, Position, is_black, is_home};
use super::terrain::Terrain;
use super::{INFO, Superial, bitboard};
use crate::common::cubes;
use crate::common::cubes::{Aspect, Chain, Leap};
use crate::common::seats::CONTINUE_AFTER_RESIGNATION_REVISION;
use crate::game::{
    Effect, EffectSink, GameInfo, MotionKind, MoveCounting, OptionError, Options, Rules, Seat, Turn,
};
use crate::geometry::Cell;
use crate::hash::hash_value;

/// Opposite corners of each seat's zone, as (file, rank) from 0.
type Zone = [(u8, u8); 2];
const FOUR_PLAYER_ZONES: [Zone; 4] =
    [[(2, 0), (7, 1)], [(0, 2), (1, 7)], [(2, 8), (7, 9)], [(8, 2), (9, 7)]];
const SIX_PLAYER_ZONES: [Zone; 6] = [
    [(1, 0), (4, 2)],
    [(0, 4), (2, 7)],
    [(1, 9), (4, 11)],
    [(7, 9), (10, 11)],
    [(9, 4), (11, 7)],
    [(7, 0), (10, 2)],
];

impl Rules for Superial {
    type Position = Position;
    type Action = Action;

    const INFO: &'static GameInfo = &INFO;
    const MOVE_COUNTING: MoveCounting = MoveCounting::Outcomes;

    fn new(options: &Options) -> Result<Self, OptionError> {
        let player_count = options.parse_number("players")?;
        let terrain = Terrain::new(options, player_count)?;
        let parse_bounded_option = |key, max_value| {
            options
                .parse_number(key)
                .ok()
                .filter(|&value| value <= max_value)
                .ok_or_else(|| options.create_invalid_value_error(key))
        };
        let aspect_codes = options.value("aspects").to_ascii_uppercase();
        let is_aspect_enabled =
            |aspect: &Aspect| aspect_codes == "ALL" || aspect_codes.contains(aspect.code());
        Ok(Self {
            grid: terrain.grid,
            terrain,
            player_count,
            throws_per_seat: options.parse_number("throws")? as u8,
            aspects: Aspect::ALL.into_iter().filter(is_aspect_enabled).collect(),
            capture_target: parse_bounded_option("take", 99)? as u8,
            turn_limit: (parse_bounded_option("turns", 200)? * player_count) as u16,
            has_limits: options.is_on("limits"),
            continues_after_resignation: player_count > 2
                && options.revision >= CONTINUE_AFTER_RESIGNATION_REVISION,
        })
    }

    fn initial_position(&self) -> Position {
        let (grid, max_file, max_rank) =
            (self.grid, self.grid.file_count - 1, self.grid.rank_count - 1);
        let zones: &[Zone] = match self.player_count {
            2 => &[[(0, 0), (max_file, 1)], [(0, max_rank - 1), (max_file, max_rank)]],
            3 | 4 => &FOUR_PLAYER_ZONES,
            _ => &SIX_PLAYER_ZONES,
        };
        let mut position = Position::empty(self.throws_per_seat);
        for (seat, &[(min_file, min_rank), (max_file, max_rank)]) in
            Seat::all(self.player_count).zip(zones)
        {
            let is_in_zone = |cell| {
                (min_file..=max_file).contains(&grid.file(cell))
                    && (min_rank..=max_rank).contains(&grid.rank(cell))
            };
            for cell in self
                .terrain
                .open_cells()
                .filter(|&cell| is_in_zone(cell) && is_home(grid, seat, cell))
            {
                position.replace_cube(cell, Some(Cube { seat, aspect: self.aspects[0] }));
            }
        }
        // Blocked squares can leave a seat with no cube or no move.
        self.begin_turn(&mut position);
        position
    }

    fn seat_count(&self, _: &Position) -> usize {
        self.player_count
    }

    fn turn(&self, position: &Position) -> Turn {
        match position.phase {
            Phase::Choosing | Phase::Moving(_) => Turn::Seat(position.seat),
            Phase::Throwing => Turn::Chance,
            Phase::Over(outcome) => Turn::Over(outcome),
        }
    }

    fn generate_actions(&self, position: &Position, actions: &mut Vec<Action>) {
        match &position.phase {
            Phase::Choosing => {
                for (from, cube) in
                    position.cubes(self.grid).filter(|(_, cube)| cube.seat == position.seat)
                {
                    self.for_each_initial_action(position, from, cube, |action| {
                        actions.push(action)
                    });
                }
                if position.throws_left[position.seat] > 0 {
                    actions.push(Action::Throw);
                }
            }
            Phase::Moving(moving_cube) => {
                self.generate_continuations(position, moving_cube, actions)
            }
            Phase::Throwing => {
                for cell in self.terrain.open_cells() {
                    let (file, rank) = (self.grid.file(cell) + 1, self.grid.rank(cell) + 1);
                    let dice_outcomes = (1..=6).map(|face| Dice { file, rank, face });
                    actions.extend(
                        dice_outcomes
                            .filter(|dice| self.aspects.contains(&dice.aspect()))
                            .map(Action::Dice),
                    );
                }
            }
            Phase::Over(_) => {}
        }
    }

    fn apply_action(&self, position: &mut Position, action: Action, effects: &mut EffectSink) {
        if position.phase == Phase::Choosing {
            position.quiet_turns = position.quiet_turns.saturating_add(1);
            position.turns_played = self.turn_limit.min(position.turns_played + 1);
        }
        match action {
            Action::Step { from, to } => self.apply_step(position, from, to, effects),
            Action::Leap { from, leap } => self.apply_leap(position, from, leap, effects),
            Action::Stop(aspect) => {
                if let Phase::Moving(moving_cube) = position.phase {
                    self.finish_move(position, moving_cube.cell, aspect, effects);
                }
            }
            Action::TurnInPlace(cell, aspect) => self.finish_move(position, cell, aspect, effects),
            Action::Throw => {
                position.throws_left[position.seat] -= 1;
                (position.phase, position.quiet_turns) = (Phase::Throwing, 0);
            }
            Action::Dice(dice) => self.apply_dice(position, dice, effects),
        }
    }

    fn position_hash(&self, position: &Position) -> u64 {
        // The hash must match the bitboard search's, so that it detects repetitions of earlier
        // positions.
        if bitboard::is_supported(self) && !self.is_mid_move(position) {
            return BitboardState::from_position(self.grid, position).compute_hash();
        }
        let mut board_hash =
            hash_value(&(position.squares(self.grid), position.throws_left, position.seat));
        if self.capture_target > 0 || self.turn_limit > 0 {
            board_hash = hash_value(&(board_hash, position.capture_counts, position.turns_played));
        }
        match &position.phase {
            Phase::Moving(MovingCube { cell: moving_cell, no_op_cell, chain }) => {
                let chain = chain.canonicalise(self.grid, position.aspect(*moving_cell), |cell| {
                    position.is_occupied(cell)
                });
                hash_value(&(board_hash, moving_cell, no_op_cell, chain))
            }
            // The outcome is not hashed, since the quiet limit can be reached on a repeated
            // position.
            _ => board_hash,
        }
    }

    fn can_mover_lose(&self) -> bool {
        self.turn_limit > 0
    }

    fn counts_for_repetition(&self, position: &Position) -> bool {
        self.has_limits && matches!(position.phase, Phase::Choosing | Phase::Over(_))
    }

    fn is_mid_move(&self, position: &Position) -> bool {
        matches!(position.phase, Phase::Moving(_))
    }

    fn is_eliminated(&self, position: &Position, seat: Seat) -> bool {
        position.cube_counts()[seat] == 0
    }

    fn min_revision(&self) -> u32 {
        if self.continues_after_resignation { CONTINUE_AFTER_RESIGNATION_REVISION } else { 1 }
    }

    fn remove_player(
        &self,
        previous_position: &Position,
        seat: Seat,
        effects: &mut EffectSink,
    ) -> Option<Position> {
        let mut position = self.continues_after_resignation.then(|| previous_position.clone())?;
        for (cell, _) in previous_position.cubes(self.grid).filter(|(_, cube)| cube.seat == seat) {
            position.replace_cube(cell, None);
            effects.push(Effect::Remove(cell));
        }
        (position.throws_left[seat], position.quiet_turns) = (0, 0);
        // Another seat's pending throw is still resolved.
        if position.phase == Phase::Choosing || position.seat == seat {
            self.begin_turn(&mut position);
        }
        Some(position)
    }
}

impl Superial {
    /// Whether a cube of `seat` on `cell` may change its aspect.
    pub(super) fn can_change_aspect(&self, seat: Seat, cell: Cell) -> bool {
        self.aspects.len() > 1 && !is_home(self.grid, seat, cell)
    }

    fn list_other_aspects(&self, current_aspect: Aspect) -> impl Iterator<Item = Aspect> {
        self.aspects.iter().copied().filter(move |&aspect| aspect != current_aspect)
    }

    /// Visits each action with which `cube` can begin a turn.
    pub(super) fn for_each_initial_action(
        &self,
        position: &Position,
        from: Cell,
        cube: Cube,
        mut visit: impl FnMut(Action),
    ) {
        let is_occupied = |cell| position.is_occupied(cell);
        cubes::for_each_step(&self.terrain, from, cube.aspect, is_occupied, |to| {
            visit(Action::Step { from, to })
        });
        Chain::default().for_each_leap(&self.terrain, from, cube.aspect, is_occupied, |leap| {
            visit(Action::Leap { from, leap })
        });
        if self.can_change_aspect(cube.seat, from) {
            self.list_other_aspects(cube.aspect)
                .for_each(|aspect| visit(Action::TurnInPlace(from, aspect)));
        }
    }

    fn generate_continuations(
        &self,
        position: &Position,
        moving_cube: &MovingCube,
        actions: &mut Vec<Action>,
    ) {
        let (from, aspect) = (moving_cube.cell, position.aspect(moving_cube.cell));
        if moving_cube.chain.has_started() {
            moving_cube.chain.for_each_leap(
                &self.terrain,
                from,
                aspect,
                |cell| position.is_occupied(cell),
                |leap| {
                    if !self.is_dead_end(position, moving_cube, leap) {
                        actions.push(Action::Leap { from, leap });
                    }
                },
            );
        }
        if moving_cube.no_op_cell != Some(from) {
            actions.push(Action::Stop(aspect));
        }
        if self.can_change_aspect(position.seat, from) {
            actions.extend(self.list_other_aspects(aspect).map(Action::Stop));
        }
    }

    /// Whether `leap` would return a slasher to its start with the board unchanged, no legal aspect
    /// change and no further jump. Any further jump ends elsewhere, so a lookahead of one is
    /// enough.
    fn is_dead_end(&self, position: &Position, moving_cube: &MovingCube, leap: Leap) -> bool {
        if moving_cube.no_op_cell != Some(leap.to)
            || self.can_change_aspect(position.seat, leap.to)
            || self.is_leap_capture(position, moving_cube.cell, leap)
        {
            return false;
        }
        let (mut chain, mut has_no_leap) = (moving_cube.chain, true);
        chain.extend(moving_cube.cell, Aspect::Slasher, leap);
        let is_occupied = |cell| cell != moving_cube.cell && position.is_occupied(cell);
        chain.for_each_leap(&self.terrain, leap.to, Aspect::Slasher, is_occupied, |_| {
            has_no_leap = false
        });
        has_no_leap
    }

    /// How many cubes an action captures.
    pub(super) fn count_captures(&self, position: &Position, action: Action) -> usize {
        match action {
            Action::Step { from, to } if position.is_occupied(to) => {
                let pushed_line = cubes::iter_pushed_cells(self.grid, from, to, |cell| {
                    position.is_occupied(cell)
                });
                pushed_line
                    .filter(|&(cell, landing)| self.is_push_capture(position, cell, landing))
                    .count()
            }
            Action::Leap { from, leap } => self.is_leap_capture(position, from, leap).into(),
            _ => 0,
        }
    }

    fn is_push_capture(&self, position: &Position, pushed_cell: Cell, landing: Cell) -> bool {
        let has_opposite_core = |cube: Cube| is_black(cube.seat) != is_black(position.seat);
        position.cube_at(pushed_cell).is_some_and(has_opposite_core)
            && is_home(self.grid, position.seat, landing)
    }

    fn is_leap_capture(&self, position: &Position, from: Cell, leap: Leap) -> bool {
        position.cube_at(leap.crossed_cell).is_some_and(|cube| cube.seat != position.seat)
            && (position.aspect(from) == Aspect::Slasher
                || is_home(self.grid, position.seat, leap.crossed_cell))
    }

    fn apply_step(&self, position: &mut Position, from: Cell, to: Cell, effects: &mut EffectSink) {
        effects.push(Effect::Move {
            from,
            to,
            motion: cubes::get_motion_kind(self.grid, from, to, MotionKind::Slide),
        });
        if position.is_occupied(to) {
            let previous_position = position.clone();
            let list_pushed_cells = || {
                cubes::iter_pushed_cells(self.grid, from, to, |cell| {
                    previous_position.is_occupied(cell)
                })
            };
            for (cell, landing) in list_pushed_cells() {
                position.replace_cube(landing, previous_position.cube_at(cell));
                effects.push_slide(cell, landing);
            }
            position.replace_cube(to, None);
            effects.push(Effect::Keyframe);
            for (_, landing) in list_pushed_cells()
                .filter(|&(cell, landing)| self.is_push_capture(&previous_position, cell, landing))
            {
                self.capture_cube(position, landing, effects);
            }
        }
        position.move_cube(from, to);
        if self.can_change_aspect(position.seat, to) {
            position.phase =
                Phase::Moving(MovingCube { cell: to, no_op_cell: None, chain: Chain::default() });
        } else {
            self.pass_turn(position);
        }
    }

    fn apply_leap(
        &self,
        position: &mut Position,
        from: Cell,
        leap: Leap,
        effects: &mut EffectSink,
    ) {
        let aspect = position.aspect(from);
        let mut moving_cube = match position.phase {
            Phase::Moving(moving_cube) => moving_cube,
            _ => MovingCube {
                cell: from,
                no_op_cell: (aspect == Aspect::Slasher).then_some(from),
                chain: Chain::default(),
            },
        };
        effects.push(Effect::Move {
            from,
            to: leap.to,
            motion: cubes::get_motion_kind(self.grid, from, leap.to, MotionKind::Leap),
        });
        if self.is_leap_capture(position, from, leap) {
            self.capture_cube(position, leap.crossed_cell, effects);
            moving_cube.no_op_cell = None;
        }
        position.move_cube(from, leap.to);
        moving_cube.chain.extend(from, aspect, leap);
        position.phase = Phase::Moving(MovingCube { cell: leap.to, ..moving_cube });
    }

    fn finish_move(
        &self,
        position: &mut Position,
        cell: Cell,
        aspect: Aspect,
        effects: &mut EffectSink,
    ) {
        if position.aspect(cell) != aspect {
            position.replace_cube(cell, Some(Cube { seat: position.seat, aspect }));
            effects.push(Effect::Change(cell));
        }
        self.pass_turn(position);
    }

    fn apply_dice(&self, position: &mut Position, dice: Dice, effects: &mut EffectSink) {
        let cell = dice.square(self.grid);
        let can_receive_cube =
            |&seat: &Seat| is_black(seat) == dice.is_black() && position.cube_counts()[seat] > 0;
        let recipient = position
            .seat
            .iter_turn_order(self.player_count)
            .find(can_receive_cube)
            .unwrap_or(position.seat);
        let seat = position.cube_at(cell).map_or(recipient, |cube| cube.seat);
        let previous_cube = position.replace_cube(cell, Some(Cube { seat, aspect: dice.aspect() }));
        effects.push(Effect::Roll);
        effects.push(Effect::Keyframe);
        effects.push(if previous_cube.is_some() {
            Effect::Change(cell)
        } else {
            Effect::Appear(cell)
        });
        effects.push(Effect::Flash(cell));
        position.last_throw = Some(dice);
        self.pass_turn(position);
    }

    fn capture_cube(&self, position: &mut Position, cell: Cell, effects: &mut EffectSink) {
        let seat = position.seat;
        position.replace_cube(cell, Some(Cube { seat, aspect: position.aspect(cell) }));
        position.capture_counts[seat] = self.capture_target.min(position.capture_counts[seat] + 1);
        position.quiet_turns = 0;
        effects.push(Effect::Convert(cell));
    }
}
