//! Decides whether a cube's partial move has a legal completion. A chain may pass through landings
//! at which it cannot stop, so this needs a lookahead of several leaps.

use super::position::{Action, MovingCube, Position};
use super::squares::{HOME, Squares};
use super::{CHESS, CUBES, path_solver};
use crate::common::chess::bits::{bit, cells, has_cell};
use crate::common::chess::{GRID, bits};
use crate::common::cubes::{Aspect, Leap};
use crate::game::EffectSink;
use crate::geometry::Cell;
use crate::hash::{PositionSet, hash_words};

/// The move can end on `end_cell` once all `attackers` of the crown have been captured.
struct ChainGoal {
    end_cell: Cell,
    attackers: u64,
}

impl Squares {
    /// The squares, of `cube_cell` and `first_capture`, on which the crown would not be in check.
    pub fn find_crown_squares(&self, cube_cell: Cell, first_capture: Cell) -> u64 {
        bits::filter_cells(bit(cube_cell) | bit(first_capture), |crown_cell| {
            let mut crowned_squares = *self;
            crowned_squares.make_crown(cube_cell, first_capture, crown_cell);
            crowned_squares.is_safe(CUBES)
        })
    }
}

impl Position {
    pub fn with_action(&self, action: Action) -> Self {
        let mut next_position = self.clone();
        next_position.apply_action(action, &mut EffectSink::disabled());
        next_position
    }

    /// Whether a step, a push, a glide or a leap can be part of a legal move.
    pub fn can_complete(&self, action: Action) -> bool {
        self.with_action(action).can_finish()
    }

    /// Whether the move may end on the cube's current square.
    pub fn can_stop(&self, moving_cube: &MovingCube) -> bool {
        match moving_cube.first_capture {
            Some(first_capture) => {
                self.squares.find_crown_squares(moving_cube.cell, first_capture) != 0
            }
            None => {
                (moving_cube.is_away() || !moving_cube.is_no_op()) && self.squares.is_safe(CUBES)
            }
        }
    }

    /// Calls `visit` with each pseudo-legal leap that continues the chain from `from`.
    pub fn for_each_next_leap(
        &self,
        moving_cube: &MovingCube,
        from: Cell,
        visit: impl FnMut(Leap),
    ) {
        if moving_cube.chain.has_started() {
            let occupancy_without_cube = self.squares.board.occupancy() ^ bit(moving_cube.cell);
            let aspect = self.squares.aspect(moving_cube.cell);
            moving_cube.chain.for_each_leap(
                GRID,
                from,
                aspect,
                |cell| has_cell(occupancy_without_cube, cell),
                visit,
            );
        }
    }

    /// Only the cube moves during a chain, so all goals can be computed up front: each is a
    /// landing, and the attackers that must be captured before it.
    fn can_finish(&self) -> bool {
        let Some(moving_cube) =
            self.moving_cube().filter(|moving_cube| !self.can_stop(moving_cube))
        else {
            return true;
        };
        if moving_cube.first_capture.is_none() && self.squares.crown().is_none() {
            // The cube is back on its start square, and its next jump determines whether a crown is
            // made.
            let (from, mut can_finish) = (moving_cube.cell, false);
            self.for_each_next_leap(moving_cube, from, |leap| {
                can_finish = can_finish || self.can_complete(Action::Leap { from, leap });
            });
            return can_finish;
        }
        let (landings, crossed_squares) =
            self.flood_fill_leaps(moving_cube, moving_cube.cell, &mut |_| true);
        let is_hopper = self.squares.aspect(moving_cube.cell) == Aspect::Hopper;
        let mut goals = self.find_goals(moving_cube, landings);
        let capturable_squares = if is_hopper { crossed_squares & HOME } else { crossed_squares };
        goals.retain(|goal| goal.attackers & !capturable_squares == 0);
        if crossed_squares == 0 || goals.is_empty() {
            return false;
        }
        if !is_hopper {
            return self.can_jump_to(
                &goals,
                moving_cube,
                moving_cube.cell,
                0,
                &mut PositionSet::default(),
            );
        }
        goals.retain(|goal| goal.end_cell != moving_cube.cell);
        can_hop_to(goals, landings | crossed_squares, moving_cube.cell)
    }

    /// Flood fill from `start` over the leaps that `should_follow` accepts. Returns the landing
    /// squares and the crossed squares.
    fn flood_fill_leaps(
        &self,
        moving_cube: &MovingCube,
        start: Cell,
        should_follow: &mut dyn FnMut(Leap) -> bool,
    ) -> (u64, u64) {
        let (mut landings, mut explored_squares, mut crossed_squares) = (bit(start), 0, 0);
        while let Some(from) = bits::first_cell(landings & !explored_squares) {
            explored_squares |= bit(from);
            self.for_each_next_leap(moving_cube, from, |leap| {
                if should_follow(leap) {
                    landings |= bit(leap.to);
                    crossed_squares |= bit(leap.crossed_cell);
                }
            });
        }
        (landings, crossed_squares)
    }

    fn find_goals(&self, moving_cube: &MovingCube, landings: u64) -> Vec<ChainGoal> {
        let (occupancy_without_cube, mut goals) =
            (self.squares.board.occupancy() ^ bit(moving_cube.cell), Vec::new());
        for end_cell in cells(landings) {
            let mut add_goal = |crown: Cell, occupancy: u64| {
                let attackers = self.squares.board.find_attackers(crown, CHESS, occupancy);
                goals.push(ChainGoal { end_cell, attackers });
            };
            match (moving_cube.first_capture, self.squares.crown()) {
                (Some(first_capture), _) => {
                    add_goal(end_cell, occupancy_without_cube ^ bit(first_capture));
                    add_goal(first_capture, occupancy_without_cube);
                }
                (None, Some(crown)) if crown != moving_cube.cell => {
                    add_goal(crown, occupancy_without_cube | bit(end_cell))
                }
                (None, _) => add_goal(end_cell, occupancy_without_cube),
            }
        }
        goals
    }

    /// Depth-first search for a slasher. A jump over a piece not yet crossed is reversible, so the
    /// slasher can capture everything that such jumps reach, and end on any of their landings. Only
    /// second crossings branch, since each can be made once. The search state is `current_cell` and
    /// `jumped_squares`, the squares crossed in this search.
    fn can_jump_to(
        &self,
        goals: &[ChainGoal],
        moving_cube: &MovingCube,
        current_cell: Cell,
        jumped_squares: u64,
        visited_states: &mut PositionSet,
    ) -> bool {
        let mut final_jumps = Vec::new();
        let (landings, crossed_squares) =
            self.flood_fill_leaps(moving_cube, current_cell, &mut |leap| {
                let is_second_crossing = moving_cube.chain.has_crossed(leap.crossed_cell);
                final_jumps.extend(is_second_crossing.then_some(leap));
                !is_second_crossing
            });
        let jumped_squares = jumped_squares | crossed_squares;
        let has_captured = jumped_squares & self.squares.board.sides[CHESS] != 0;
        let is_reached = |&ChainGoal { end_cell, attackers }: &ChainGoal| {
            let has_board_change = has_captured
                || moving_cube.no_op_cell != Some(end_cell)
                || !has_cell(HOME, end_cell);
            has_cell(landings, end_cell) && attackers & !jumped_squares == 0 && has_board_change
        };
        goals.iter().any(is_reached)
            || final_jumps.into_iter().any(|Leap { crossed_cell: over, to }| {
                !has_cell(landings, to)
                    && !has_cell(jumped_squares, over)
                    && visited_states.insert(hash_words([jumped_squares | bit(over), bit(to)]))
                    && self.can_jump_to(
                        goals,
                        moving_cube,
                        to,
                        jumped_squares | bit(over),
                        visited_states,
                    )
            })
    }
}

/// Whether a hopper restricted to `squares` can reach one of `goals`. Goals with the fewest
/// attackers are tried first.
fn can_hop_to(mut goals: Vec<ChainGoal>, squares: u64, from: Cell) -> bool {
    while let Some(required_captures) =
        goals.iter().map(|goal| goal.attackers).min_by_key(|goal| goal.count_ones())
    {
        let matching_goals = goals.iter().filter(|goal| goal.attackers == required_captures);
        let end_cells = matching_goals.fold(0, |end_cells, goal| end_cells | bit(goal.end_cell));
        let has_path_to = |end_cells| {
            cells(end_cells)
                .any(|end_cell| path_solver::has_path(squares, from, end_cell, required_captures))
        };
        // A chain that makes all `required_captures` crosses one of them last, and they may be
        // fewer than `end_cells`.
        let is_infeasible = required_captures != 0
            && required_captures.count_ones() < end_cells.count_ones()
            && !has_path_to(required_captures);
        if required_captures == 0 || !is_infeasible && has_path_to(end_cells) {
            return true;
        }
        goals.retain(|goal| {
            if is_infeasible {
                required_captures & !goal.attackers != 0
            } else {
                goal.attackers != required_captures
            }
        });
    }
    false
}
