//! Move generation, turn order and endings for Ninzeem.

use super::position::{Action, MovingCube, Phase, Position};
use super::squares::{HOME, Squares};
use super::{CHESS, CUBES, INFO, Ninzeem};
use crate::common::chess::bits::{cells, has_cell};
use crate::common::chess::{
    Board, CHECKMATE, FIFTY_MOVE_RULE, GRID, MAX_QUIET_PLIES, Move, STALEMATE,
};
use crate::common::cubes;
use crate::common::cubes::Chain;
use crate::game::{
    Effect, EffectSink, Ending, GameInfo, MoveCounting, OptionError, Options, Outcome, Rules, Turn,
};
use crate::geometry::Cell;
use crate::hash::{hash_value, hash_words};

const NO_CUBES: Ending =
    Ending::rule("no-cubes", "Every cube was taken before one could be crowned.");

impl Rules for Ninzeem {
    type Position = Position;
    type Action = Action;

    const INFO: &'static GameInfo = &INFO;
    const MOVE_COUNTING: MoveCounting = MoveCounting::Outcomes;

    fn new(options: &Options) -> Result<Self, OptionError> {
        let first_seat = if options.value("first") == "cubes" { CUBES } else { CHESS };
        Ok(Self { first_seat, has_limits: options.is_on("limits") })
    }

    fn initial_position(&self) -> Position {
        Position {
            squares: Squares::initial(),
            seat: self.first_seat,
            phase: Phase::Choosing,
            quiet_turn_count: 0,
        }
    }

    fn seat_count(&self, _: &Position) -> usize {
        2
    }

    fn turn(&self, position: &Position) -> Turn {
        match position.phase {
            Phase::Over(outcome) => Turn::Over(outcome),
            _ => Turn::Seat(position.seat),
        }
    }

    fn generate_actions(&self, position: &Position, actions: &mut Vec<Action>) {
        match &position.phase {
            Phase::Choosing => {
                for from in cells(position.squares.board.sides[position.seat]) {
                    position.for_each_initial_action(from, &mut |action| {
                        if position.is_legal(action) {
                            actions.push(action);
                        }
                    });
                }
            }
            Phase::Moving(moving_cube) => position.generate_continuations(moving_cube, actions),
            Phase::Over(_) => {}
        }
    }

    fn apply_action(&self, position: &mut Position, action: Action, effects: &mut EffectSink) {
        if position.moving_cube().is_none() {
            position.quiet_turn_count = position.quiet_turn_count.saturating_add(1);
        }
        position.apply_action(action, effects);
        let can_continue = |cube: &MovingCube| {
            cube.is_away() || cube.first_capture.is_some() || cube.chain.has_started()
        };
        if !position.moving_cube().is_some_and(can_continue) {
            for queen_cell in cells(position.squares.promote_pawns()) {
                effects.push(Effect::Keyframe);
                effects.push(Effect::Change(queen_cell));
            }
            position.seat = position.seat.opponent();
            self.begin_turn(position);
        }
    }

    fn position_hash(&self, position: &Position) -> u64 {
        let squares = &position.squares;
        let Board { roles, sides, castling_rights: castling, en_passant } = squares.board;
        // The seat uses b1's bit, which is never a castling corner or an en passant square.
        let rights = castling | en_passant | u64::from(position.seat.0) << 1;
        let board_hash =
            hash_words([hash_words(roles), hash_words(squares.aspects), sides[0], rights]);
        position.moving_cube().map_or(board_hash, |moving_cube| {
            let aspect = squares.aspect(moving_cube.cell);
            let chain =
                moving_cube.chain.canonicalise(GRID, aspect, |cell| squares.is_occupied(cell));
            hash_value(&(board_hash, MovingCube { chain, ..*moving_cube }))
        })
    }

    fn can_mover_lose(&self) -> bool {
        false
    }

    fn counts_for_repetition(&self, position: &Position) -> bool {
        self.has_limits && position.moving_cube().is_none()
    }

    fn is_mid_move(&self, position: &Position) -> bool {
        position.moving_cube().is_some()
    }
}

impl Ninzeem {
    /// Enters `Phase::Choosing` for the seat to move, or ends the game.
    pub(super) fn begin_turn(&self, position: &mut Position) {
        let (squares, seat) = (position.squares, position.seat);
        position.phase = Phase::Choosing;
        let is_legal_capture = |capture: Move| {
            !has_cell(squares.cubes(), capture.from) && position.is_legal(Action::Chess(capture))
        };
        if !squares.board.en_passant_captures(seat).any(is_legal_capture) {
            position.squares.board.en_passant = 0;
        }
        position.phase = Phase::Over(if squares.cubes() == 0 {
            Outcome::win(CHESS, &NO_CUBES)
        } else if cells(squares.board.sides[seat]).any(|from| position.can_move(from)) {
            if !self.has_limits || position.quiet_turn_count < MAX_QUIET_PLIES {
                return;
            }
            Outcome::draw(&FIFTY_MOVE_RULE)
        } else if squares.is_check(seat) {
            Outcome::win(seat.opponent(), &CHECKMATE)
        } else {
            Outcome::draw(&STALEMATE)
        });
    }
}

impl Position {
    /// Visits each pseudo-legal action with which the occupant of `from` can begin a turn.
    pub(super) fn for_each_initial_action(&self, from: Cell, visit: &mut dyn FnMut(Action)) {
        let squares = &self.squares;
        if has_cell(squares.cubes(), from) {
            let (aspect, is_occupied) = (squares.aspect(from), |cell| squares.is_occupied(cell));
            cubes::for_each_step(GRID, from, aspect, is_occupied, |to| {
                visit(Action::Step { from, to })
            });
            Chain::default().for_each_leap(GRID, from, aspect, is_occupied, |leap| {
                visit(Action::Leap { from, leap })
            });
            if !has_cell(HOME, from) {
                aspect.other_aspects().for_each(|aspect| visit(Action::TurnInPlace(from, aspect)));
            }
        }
        if let Some(role) = squares.board.role_at(from) {
            let targets = squares.compute_targets(role, self.seat, from);
            Move::for_each_target(role, from, targets, |chess_move| {
                visit(Action::Chess(chess_move))
            });
        }
    }

    /// The legal actions from `from` to `to`. Cheaper than generating all legal actions.
    pub(super) fn list_actions_between(&self, from: Cell, to: Cell) -> Vec<Action> {
        let mut actions = self.list_pseudo_legal_actions(from);
        actions.retain(|&action| action.endpoints() == Some((from, to)) && self.is_legal(action));
        actions
    }

    /// The pseudo-legal actions of the moving cube, or else of the occupant of `from`.
    pub(super) fn list_pseudo_legal_actions(&self, from: Cell) -> Vec<Action> {
        let mut candidates = Vec::new();
        match self.moving_cube() {
            Some(moving_cube) => self.for_each_next_leap(moving_cube, moving_cube.cell, |leap| {
                candidates.push(Action::Leap { from: moving_cube.cell, leap });
            }),
            None => self.for_each_initial_action(from, &mut |action| candidates.push(action)),
        }
        candidates
    }

    pub(super) fn can_move(&self, from: Cell) -> bool {
        let mut can_move = false;
        self.for_each_initial_action(from, &mut |action| {
            can_move = can_move || self.is_legal(action)
        });
        can_move
    }

    /// Whether `action`, from [`Position::list_pseudo_legal_actions`], can end with the mover out
    /// of check.
    pub(super) fn is_legal(&self, action: Action) -> bool {
        let is_safe = |chess_move| {
            let mut next_squares = self.squares;
            next_squares.apply_chess_move(self.seat, chess_move);
            !next_squares.is_check(self.seat)
        };
        match action {
            Action::Chess(chess_move) => {
                let can_cross = |rook_move: Move| {
                    !self.squares.is_check(self.seat)
                        && is_safe(Move { to: rook_move.to, ..chess_move })
                };
                chess_move.castling_rook_move().is_none_or(can_cross) && is_safe(chess_move)
            }
            Action::TurnInPlace(..) => !self.squares.is_check(CUBES),
            _ => self.can_complete(action),
        }
    }

    fn generate_continuations(&self, moving_cube: &MovingCube, actions: &mut Vec<Action>) {
        let (from, aspect) = (moving_cube.cell, self.squares.aspect(moving_cube.cell));
        self.for_each_next_leap(moving_cube, from, |leap| {
            if self.can_complete(Action::Leap { from, leap }) {
                actions.push(Action::Leap { from, leap });
            }
        });
        if let Some(first_capture) = moving_cube.first_capture {
            actions.extend(
                cells(self.squares.find_crown_squares(from, first_capture)).map(Action::Crown),
            );
        } else if self.can_stop(moving_cube) {
            if !moving_cube.is_no_op() {
                actions.push(Action::Stop(aspect));
            }
            if moving_cube.is_away() {
                actions.extend(aspect.other_aspects().map(Action::Stop));
            }
        }
    }
}
