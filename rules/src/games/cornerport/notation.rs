//! Move notation, position text and illegal-move messages for Cornerport.

use super::Cornerport;
use super::position::{Action, Class, Position, Ship};
use super::scene::SEAT_NAMES;
use super::squares::{DEEP_WATER, GRID, PORTS, bit, get_port_squares};
use crate::game::{Notation, Seat, Setup, SetupError, SetupField};
use crate::geometry::Cell;

impl Notation for Cornerport {
    const SETUP_FIELDS: &'static [SetupField] = &[
        SetupField {
            key: "bound",
            description: "Each freighter at sea and its next port, as in c6:a8,d4:h8",
        },
        SetupField { key: "quiet", description: "Turns since a ship was sunk or launched" },
    ];

    fn format_action(&self, position: &Position, action: Action) -> String {
        let Action::Sail { from, to, launch } = action else { return "pass".into() };
        let move_token = GRID.format_move(from, to, position.ship_on(to).is_some());
        launch.into_iter().fold(move_token, |token, class| token + "=" + class.code())
    }

    fn first_cell(&self, _: &Position, action: Action) -> Option<Cell> {
        let Action::Sail { from, .. } = action else { return None };
        Some(from)
    }

    fn parse_cell(&self, name: &str) -> Option<Cell> {
        GRID.parse_cell(name)
    }

    fn illegal_move_reason(
        &self,
        position: &Position,
        from: Cell,
        to: Option<Cell>,
    ) -> Option<String> {
        let name = GRID.format_cell(from);
        let Some(Ship { seat, class }) = position.ship_on(from) else {
            return Some(format!("There is no ship on {name}."));
        };
        if seat != position.seat {
            return Some(format!("The ship on {name} is {}'s.", SEAT_NAMES[seat]));
        }
        let destinations = class.compute_destinations(
            bit(from),
            position.empty_squares(),
            position.fleets[seat.opponent()],
        );
        let matches_move_pattern =
            |to| class.compute_destinations(bit(from), !0, !0) & bit(to) != 0;
        let reason = match (to, class) {
            _ if destinations & to.map_or(!0, bit) != 0 => return None,
            (None, Class::Patrol) if bit(from) & DEEP_WATER != 0 => {
                "That patrol boat is stranded: it enters a deep square only to sink a ship."
            }
            (None, _) => "That ship has nowhere to go.",
            (Some(to), Class::Battleship) if !matches_move_pattern(to) => {
                "A battleship sails one or two squares straight up, down, left or right."
            }
            (Some(to), _) if !matches_move_pattern(to) => {
                "That ship sails only one square at a time."
            }
            (Some(to), _) if position.fleets[seat] & bit(to) != 0 => "Your own ship is there.",
            (_, Class::Freighter) => "A freighter has no guns, so it needs an empty square.",
            (_, Class::Patrol) => "A patrol boat enters deep water only to sink a ship.",
            (_, Class::Battleship) => "A battleship cannot pass over another ship.",
        };
        Some(reason.into())
    }

    fn to_setup(&self, position: &Position) -> Setup {
        let mut setup = Setup::with_turn(position.seat);
        let mut voyage_entries = Vec::new();
        for (cell, ship) in position.ships() {
            setup.board.push((GRID.format_cell(cell), ship.to_code()));
            if ship.is_on_a_voyage(cell) {
                let (_, destination) = position.voyage_ports(ship.seat, cell);
                voyage_entries.push(GRID.format_cell(cell) + ":" + &GRID.format_cell(destination));
            }
        }
        if !voyage_entries.is_empty() {
            setup.set_list_field("bound", voyage_entries);
        }
        setup.set_quiet_turns(position.quiet_turn_count);
        setup
    }

    fn position_from_setup(&self, setup: &Setup) -> Result<Position, SetupError> {
        let mut position = Position {
            seat: setup.parse_turn(2)?,
            quiet_turn_count: setup.parse_quiet_turns()?,
            ..Position::default()
        };
        for (cell, ship) in setup.parse_board(|name| GRID.parse_cell(name), Ship::from_code)? {
            let Ship { seat, class } = ship;
            if position.count_reserve(seat, class) == 0 {
                let limit_text = format!("{} {}s", class.max_count(), class.name());
                return Err(SetupError::TooManyPieces {
                    seat: SEAT_NAMES[seat],
                    limit: limit_text,
                });
            }
            // Without an entry in `bound`, a freighter at sea is on its seat's first voyage.
            let last_port = if ship.is_on_a_voyage(cell) { PORTS[seat][seat] } else { cell };
            position.place_ship(cell, ship, last_port);
        }
        if position.fleets == [0, 0] {
            return Err(SetupError::MissingPiece("ship"));
        }
        for entry in setup.field("bound").into_iter().flat_map(|list| list.split(',')) {
            apply_bound_entry(&mut position, entry).ok_or_else(|| {
                setup.create_invalid_value_error_with_reason(
                    "bound",
                    "; it pairs a freighter with a port that it can sail for",
                )
            })?;
        }
        Ok(position)
    }
}

/// Applies one `entry` of the field `bound`. Returns `None` if it is invalid.
fn apply_bound_entry(position: &mut Position, entry: &str) -> Option<()> {
    let (cell, port) = entry.split_once(':')?;
    let (cell, port) = (GRID.parse_cell(cell)?, GRID.parse_cell(port)?);
    let ship = position.ship_on(cell).filter(|ship| ship.class == Class::Freighter)?;
    let ports = PORTS[ship.seat];
    let port_index = ports.iter().position(|&own_port| own_port == port && own_port != cell)?;
    position.clear_cell(cell);
    position.place_ship(cell, ship, ports[1 - port_index]);
    Some(())
}

impl Ship {
    pub fn to_code(self) -> String {
        format!("{}{}", self.seat, self.class.code())
    }

    pub fn from_code(code: &str) -> Option<Self> {
        let (seat, class) = code.split_at_checked(1)?;
        Some(Self { seat: Seat::parse(seat, 2)?, class: Class::from_code(class)? })
    }

    fn is_on_a_voyage(self, cell: Cell) -> bool {
        self.class == Class::Freighter && get_port_squares(self.seat) & bit(cell) == 0
    }
}
