//! The state of a turn in progress, and how each action changes it. Nothing here checks legality.

use super::CHESS;
use super::squares::{HOME, Squares};
use crate::common::chess::bits::{bit, cells, has_cell};
use crate::common::chess::{GRID, Move, Role, bits};
use crate::common::cubes;
use crate::common::cubes::{Aspect, Chain, Leap};
use crate::game::{Effect, EffectSink, MotionKind, Outcome, Seat};
use crate::geometry::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// A chess move, by a plain piece or by the crowned cube.
    Chess(Move),
    /// A step, a push or a glide.
    Step {
        from: Cell,
        to: Cell,
    },
    Leap {
        from: Cell,
        leap: Leap,
    },
    /// Makes the crown on this square.
    Crown(Cell),
    /// Ends a move with the cube showing this aspect.
    Stop(Aspect),
    TurnInPlace(Cell, Aspect),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Choosing,
    Moving(MovingCube),
    Over(Outcome),
}

/// A cube that has moved, and may still leap, be crowned or be turned.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct MovingCube {
    pub cell: Cell,
    /// The start square, as long as returning there would leave the board unchanged.
    pub no_op_cell: Option<Cell>,
    /// The square of the captured piece that must crown this cube.
    pub first_capture: Option<Cell>,
    pub chain: Chain,
}

#[derive(Clone)]
pub struct Position {
    pub squares: Squares,
    pub seat: Seat,
    pub phase: Phase,
    /// Consecutive quiet turns, including the current one until it captures.
    pub quiet_turn_count: u16,
}

impl Action {
    /// The origin and destination squares.
    pub fn endpoints(self) -> Option<(Cell, Cell)> {
        match self {
            Self::Chess(Move { from, to, .. })
            | Self::Step { from, to }
            | Self::Leap { from, leap: Leap { to, .. } } => Some((from, to)),
            _ => None,
        }
    }
}

impl MovingCube {
    fn from_cell(cell: Cell) -> Self {
        Self { cell, ..Self::default() }
    }

    pub fn is_away(&self) -> bool {
        !has_cell(HOME, self.cell)
    }

    pub fn is_no_op(&self) -> bool {
        self.no_op_cell == Some(self.cell)
    }
}

impl Position {
    pub fn moving_cube(&self) -> Option<&MovingCube> {
        if let Phase::Moving(moving_cube) = &self.phase { Some(moving_cube) } else { None }
    }

    /// The squares, before `action`, of the pieces that it captures.
    pub fn find_captures(&self, action: Action) -> u64 {
        let (squares, enemies) = (&self.squares, self.squares.board.sides[CHESS]);
        match action {
            Action::Chess(chess_move) => squares.board.captured_cell(chess_move).map_or(0, bit),
            // A piece that is pushed off a light square lands on a dark one.
            Action::Step { from, to } => self.find_pushed_squares(from, to) & enemies & !HOME,
            Action::Leap { from, leap } if squares.aspect(from) == Aspect::Hopper => {
                bit(leap.crossed_cell) & enemies & HOME
            }
            Action::Leap { leap, .. } => bit(leap.crossed_cell) & enemies,
            _ => 0,
        }
    }

    fn find_pushed_squares(&self, from: Cell, to: Cell) -> u64 {
        if !self.squares.is_occupied(to) {
            return 0;
        }
        let pushed_squares =
            cubes::iter_pushed_cells(GRID, from, to, |cell| self.squares.is_occupied(cell));
        pushed_squares.map(|(cell, _)| bit(cell)).sum()
    }

    /// Applies `action` without ending the turn. The phase is `Moving` afterwards if a cube has
    /// moved and not stopped.
    pub fn apply_action(&mut self, action: Action, effects: &mut EffectSink) {
        let captured_squares = self.find_captures(action);
        if captured_squares != 0 {
            self.quiet_turn_count = 0;
        }
        let moving_cube = match action {
            Action::Chess(chess_move) => self.apply_chess_move(chess_move, effects),
            Action::Step { from, to } => Some(self.apply_step(from, to, captured_squares, effects)),
            Action::Leap { from, leap } => {
                Some(self.apply_leap(from, leap, captured_squares, effects))
            }
            Action::Crown(crown_cell) => self.apply_crown(crown_cell, effects),
            Action::Stop(aspect) => {
                if let Some(&MovingCube { cell: cube_cell, .. }) = self.moving_cube() {
                    self.turn_cube(cube_cell, aspect, effects);
                }
                None
            }
            Action::TurnInPlace(cell, aspect) => {
                self.turn_cube(cell, aspect, effects);
                None
            }
        };
        if !matches!(action, Action::Chess(_)) {
            self.squares.board.en_passant = 0;
        }
        self.phase = moving_cube.map_or(Phase::Choosing, Phase::Moving);
    }

    fn apply_chess_move(
        &mut self,
        chess_move: Move,
        effects: &mut EffectSink,
    ) -> Option<MovingCube> {
        let is_crowned = has_cell(self.squares.cubes(), chess_move.from);
        if chess_move.role == Role::Pawn && !is_crowned {
            self.quiet_turn_count = 0;
        }
        if effects.is_recording() {
            self.squares.board.push_effects(chess_move, effects);
        }
        self.squares.apply_chess_move(self.seat, chess_move);
        is_crowned.then(|| MovingCube::from_cell(chess_move.to))
    }

    fn apply_step(
        &mut self,
        from: Cell,
        to: Cell,
        captured_squares: u64,
        effects: &mut EffectSink,
    ) -> MovingCube {
        let pushed_squares = self.find_pushed_squares(from, to);
        let get_landing = |cell: Cell| Cell(cell.0 + to.0 - from.0);
        effects.push(Effect::Move {
            from,
            to,
            motion: cubes::get_motion_kind(GRID, from, to, MotionKind::Slide),
        });
        cells(pushed_squares).for_each(|cell| effects.push_slide(cell, get_landing(cell)));
        effects.push(Effect::Keyframe);
        cells(captured_squares).for_each(|cell| effects.push(Effect::Convert(get_landing(cell))));
        let nearest_capture = if to > from {
            bits::first_cell(captured_squares)
        } else {
            cells(captured_squares).last()
        };
        let first_capture =
            nearest_capture.filter(|_| self.squares.crown().is_none()).map(get_landing);
        self.squares.convert_pieces(captured_squares);
        self.squares.shift_squares(pushed_squares | bit(from), from, to);
        MovingCube { first_capture, ..MovingCube::from_cell(to) }
    }

    fn apply_leap(
        &mut self,
        from: Cell,
        leap: Leap,
        captured_squares: u64,
        effects: &mut EffectSink,
    ) -> MovingCube {
        let (aspect, to) = (self.squares.aspect(from), leap.to);
        let no_op_cell = (aspect == Aspect::Slasher).then_some(from);
        let mut moving_cube = self
            .moving_cube()
            .copied()
            .unwrap_or(MovingCube { no_op_cell, ..MovingCube::default() });
        effects.push(Effect::Move {
            from,
            to,
            motion: cubes::get_motion_kind(GRID, from, to, MotionKind::Leap),
        });
        if captured_squares != 0 {
            effects.push(Effect::Convert(leap.crossed_cell));
            moving_cube.no_op_cell = None;
            if self.squares.crown().is_none() {
                moving_cube.first_capture.get_or_insert(leap.crossed_cell);
            }
        }
        self.squares.convert_pieces(captured_squares);
        self.squares.shift_squares(bit(from), from, to);
        moving_cube.chain.extend(from, aspect, leap);
        MovingCube { cell: to, ..moving_cube }
    }

    fn apply_crown(&mut self, crown_cell: Cell, effects: &mut EffectSink) -> Option<MovingCube> {
        let &MovingCube { cell: cube_cell, first_capture, .. } = self.moving_cube()?;
        self.squares.make_crown(cube_cell, first_capture?, crown_cell);
        effects.push(Effect::Remove(if crown_cell == cube_cell {
            first_capture?
        } else {
            cube_cell
        }));
        effects.push(Effect::Change(crown_cell));
        effects.push(Effect::Flash(crown_cell));
        Some(MovingCube::from_cell(crown_cell))
    }

    fn turn_cube(&mut self, cell: Cell, aspect: Aspect, effects: &mut EffectSink) {
        if self.squares.aspect(cell) != aspect {
            self.squares.turn_cube(cell, aspect);
            effects.push(Effect::Change(cell));
        }
    }
}
