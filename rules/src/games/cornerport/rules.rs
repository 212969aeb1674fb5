//! Move generation, move application and endings for Cornerport.

use super::position::{Action, Class, Position, Ship};
use super::squares::{PORTS, bit, cells};
use super::{Cornerport, INFO};
use crate::game::{
    Effect, EffectSink, Ending, GameInfo, OptionError, Options, Outcome, Rules, Seat, Turn,
};
use crate::hash::hash_words;

pub const MAX_QUIET_TURNS: u16 = 100;

const FLEET_SUNK: Ending = Ending::rule("sunk", "The last enemy ship has been sunk.");
const BLOCKADE: Ending = Ending::rule(
    "blockade",
    "It is a blockade: the patrol boats cover every way out of deep water, but cannot go in.",
);
const QUIET_ENDING: Ending =
    Ending::limit("quiet", "Nothing has been sunk or launched for 100 turns.");

impl Rules for Cornerport {
    type Position = Position;
    type Action = Action;

    const INFO: &'static GameInfo = &INFO;

    fn new(options: &Options) -> Result<Self, OptionError> {
        Ok(Self { has_limits: options.is_on("limits") })
    }

    fn initial_position(&self) -> Position {
        let mut position = Position::default();
        for seat in Seat::all(2) {
            let port = PORTS[seat][seat];
            position.place_ship(port, Ship { seat, class: Class::Freighter }, port);
        }
        position
    }

    fn seat_count(&self, _: &Position) -> usize {
        2
    }

    fn turn(&self, position: &Position) -> Turn {
        Turn::Over(match position.fleets {
            [_, 0] => Outcome::win(Seat::FIRST, &FLEET_SUNK),
            [0, _] => Outcome::win(Seat::SECOND, &FLEET_SUNK),
            _ if position.is_blockaded() => Outcome::draw(&BLOCKADE),
            _ if self.has_limits && position.quiet_turn_count >= MAX_QUIET_TURNS => {
                Outcome::draw(&QUIET_ENDING)
            }
            _ => return Turn::Seat(position.seat),
        })
    }

    fn generate_actions(&self, position: &Position, actions: &mut Vec<Action>) {
        let (seat, empty_squares, initial_len) =
            (position.seat, position.empty_squares(), actions.len());
        for class in Class::ALL {
            for from in cells(position.ships_of_class(seat, class)) {
                let (origin, destination) = position.voyage_ports(seat, from);
                for to in cells(class.compute_destinations(
                    bit(from),
                    empty_squares,
                    position.fleets[seat.opponent()],
                )) {
                    if class == Class::Freighter
                        && to == destination
                        && empty_squares & bit(origin) != 0
                    {
                        let available_classes = Class::ALL
                            .into_iter()
                            .filter(|&launch_class| position.count_reserve(seat, launch_class) > 0);
                        actions.extend(available_classes.map(|launch_class| Action::Sail {
                            from,
                            to,
                            launch: Some(launch_class),
                        }));
                    }
                    actions.push(Action::Sail { from, to, launch: None });
                }
            }
        }
        if actions.len() == initial_len {
            actions.push(Action::Pass);
        }
    }

    fn apply_action(&self, position: &mut Position, action: Action, effects: &mut EffectSink) {
        let seat = position.seat;
        position.seat = seat.opponent();
        position.quiet_turn_count = position.quiet_turn_count.saturating_add(1);
        let Action::Sail { from, to, launch } = action else { return };
        let Some(ship) = position.ship_on(from) else { return };
        let (origin, destination) = position.voyage_ports(seat, from);
        effects.push_slide(from, to);
        if position.empty_squares() & bit(to) == 0 {
            effects.push(Effect::Capture(to));
            position.clear_cell(to);
            position.quiet_turn_count = 0;
        }
        position.clear_cell(from);
        position.place_ship(to, ship, if to == destination { to } else { origin });
        if let Some(class) = launch {
            effects.push(Effect::Keyframe);
            effects.push(Effect::Appear(origin));
            position.place_ship(origin, Ship { seat, class }, origin);
            position.quiet_turn_count = 0;
        }
    }

    fn position_hash(&self, position: &Position) -> u64 {
        let Position { fleets: [white_fleet, red_fleet], classes: [freighters, boats, _], .. } =
            *position;
        hash_words([
            white_fleet,
            red_fleet,
            freighters,
            boats,
            position.northbound_freighters,
            position.seat.0.into(),
        ])
    }

    fn can_mover_lose(&self) -> bool {
        false
    }

    fn counts_for_repetition(&self, _: &Position) -> bool {
        self.has_limits
    }
}
