//! Turn order and endings.

use super::Superial;
use super::position::{Cube, Phase, Position};
use crate::game::{Ending, Outcome, Seat};
use crate::geometry::Cell;

pub const QUIET_TURNS_PER_PLAYER: usize = 50;

pub const EVERY_CUBE: Ending =
    Ending::rule("every-cube", "Every cube has been turned to one side.");
const NO_MOVE: Ending = Ending::rule("no-move", "Nobody else has a move.");
pub const QUIET: Ending =
    Ending::limit("quiet", "Fifty turns each went by without a capture or a throw.");
const TARGET_REACHED: Ending = Ending::rule("target", "The target of captures has been reached.");
const CUBE_MAJORITY: Ending =
    Ending::rule("most-cubes", "The turns are up, and the cubes have been counted.");

impl Superial {
    fn has_legal_turn(&self, position: &Position, seat: Seat) -> bool {
        let can_act = |(from, cube): (Cell, Cube)| {
            let mut has_action = false;
            if cube.seat == seat {
                self.for_each_initial_action(position, from, cube, |_| has_action = true);
            }
            has_action
        };
        position.cube_counts()[seat] > 0
            && (position.throws_left[seat] > 0 || position.cubes(self.grid).any(can_act))
    }

    /// Starts the turn of `position.seat` as normal play would, so the seat may be skipped or may
    /// have lost.
    pub(super) fn begin_turn(&self, position: &mut Position) {
        let active_seats = position
            .seat
            .iter_turn_order(self.player_count)
            .filter(|&seat| position.cube_counts()[seat] > 0);
        position.seat = active_seats.last().unwrap_or(position.seat);
        self.pass_turn(position);
    }

    /// Passes the turn on from the seat that has just played, or ends the game.
    pub(super) fn pass_turn(&self, position: &mut Position) {
        let mover = position.seat;
        let mut other_seats = mover.iter_turn_order(self.player_count).skip(1);
        let next_seat = other_seats.clone().find(|&seat| self.has_legal_turn(position, seat));
        position.seat = next_seat.or(other_seats.clone().next()).unwrap_or(mover);
        let has_reached_target = |&seat: &Seat| {
            self.capture_target > 0 && position.capture_counts[seat] >= self.capture_target
        };
        position.phase = match next_seat {
            _ if let Some(winner) =
                mover.iter_turn_order(self.player_count).find(has_reached_target) =>
            {
                Phase::Over(Outcome::win(winner, &TARGET_REACHED))
            }
            None if other_seats.all(|seat| position.cube_counts()[seat] == 0) => {
                Phase::Over(Outcome::win(mover, &EVERY_CUBE))
            }
            None => Phase::Over(Outcome::win(mover, &NO_MOVE)),
            Some(_) if self.turn_limit > 0 && position.turns_played >= self.turn_limit => {
                Phase::Over(Outcome::from_scores(
                    &position.cube_counts()[..self.player_count],
                    &CUBE_MAJORITY,
                ))
            }
            Some(_) => self.apply_quiet_limit(position),
        };
    }

    fn apply_quiet_limit(&self, position: &Position) -> Phase {
        match self.player_count {
            player_count
                if !self.has_limits
                    || usize::from(position.quiet_turns)
                        < QUIET_TURNS_PER_PLAYER * player_count =>
            {
                Phase::Choosing
            }
            2 => Phase::Over(Outcome::draw(&QUIET)),
            player_count => {
                Phase::Over(Outcome::from_scores(&position.cube_counts()[..player_count], &QUIET))
            }
        }
    }
}
