//! The square numbers and FEN of Portable Draughts Notation. Its Black moves first, so is seat 1,
//! and square 1 is g1.

use super::AlienCheckers;
use super::position::{Action, Position};
use super::squares::{GRID, has_cell};
use crate::error::quote_input;
use crate::game::{EffectSink, MoveError, Rules, Seat, Setup, SetupError};
use crate::geometry::Cell;

fn number_to_cell(number: u8) -> Cell {
    let (rank, index_in_rank) = ((number - 1) / 4, (number - 1) % 4);
    GRID.cell_at(6 - 2 * index_in_rank + rank % 2, rank)
}

fn cell_to_number(cell: Cell) -> u8 {
    GRID.rank(cell) * 4 + 4 - GRID.file(cell) / 2
}

fn parse_square_number(text: &str) -> Option<u8> {
    text.trim().parse().ok().filter(|number| (1..=32).contains(number))
}

fn format_path(path: &[Cell], separator: &str, format_cell: fn(Cell) -> String) -> String {
    path.iter().map(|&cell| format_cell(cell)).collect::<Vec<_>>().join(separator)
}

impl AlienCheckers {
    /// Parses `11-15` or `11x18x25`. A jump may omit intermediate squares if only one route
    /// matches.
    pub(super) fn parse_numbered_move(
        &self,
        position: &Position,
        text: &str,
    ) -> Option<Result<String, MoveError>> {
        let parts: Vec<_> = text.split(['-', 'x', ':']).collect();
        let is_number =
            |part: &&str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        if parts.len() < 2 || !parts.iter().all(is_number) {
            return None;
        }
        if self.has_cards {
            return Some(Err(MoveError::InvalidNotation(
                "Square numbers are read only with cards=off.".into(),
            )));
        }
        let input_cells: Option<Vec<_>> =
            parts.iter().map(|part| parse_square_number(part).map(number_to_cell)).collect();
        let Some(input_cells) = input_cells else {
            return Some(Err(MoveError::InvalidNotation(
                "The squares are numbered from 1 to 32.".into(),
            )));
        };
        let mut routes = Vec::new();
        self.collect_jump_routes(position, &mut vec![input_cells[0]], &mut routes);
        routes.retain(|route| {
            let mut route_cells = route[1..route.len() - 1].iter();
            let mut waypoints = input_cells[1..input_cells.len() - 1].iter();
            route.last() == input_cells.last()
                && waypoints.all(|waypoint| route_cells.any(|cell| cell == waypoint))
        });
        let path = match &routes[..] {
            [route] => route,
            [first_route, second_route, ..] if !routes.contains(&input_cells) => {
                let format_route =
                    |route| format_path(route, "x", |cell| cell_to_number(cell).to_string());
                let (first_text, second_text) =
                    (format_route(first_route), format_route(second_route));
                return Some(Err(MoveError::Ambiguous {
                    first: first_text,
                    second: second_text,
                    advice: " Name every landing.",
                }));
            }
            _ => &input_cells,
        };
        Some(Ok(format_path(path, "-", |cell| GRID.format_cell(cell))))
    }

    /// Appends to `routes` every complete jump chain that extends `path`.
    fn collect_jump_routes(
        &self,
        position: &Position,
        path: &mut Vec<Cell>,
        routes: &mut Vec<Vec<Cell>>,
    ) {
        for action in self.list_legal_actions(position) {
            let Action::Jump(from, to) = action else { return };
            if path.last() != Some(&from) {
                continue;
            }
            let mut next_position = position.clone();
            self.apply_action(&mut next_position, action, &mut EffectSink::disabled());
            path.push(to);
            if self.is_mid_move(&next_position) {
                self.collect_jump_routes(&next_position, path, routes);
            } else {
                routes.push(path.clone());
            }
            path.pop();
        }
    }
}

/// Parses `B:W18,K21-24:B1-12`. Returns `None` if `text` is not of that form.
pub fn parse_fen(text: &str) -> Option<Result<Setup, SetupError>> {
    let text = text.trim_end_matches('.').to_ascii_uppercase();
    let (turn, piece_lists) = text.split_once(':').filter(|_| !text.contains('='))?;
    Some(parse_fen_fields(turn, piece_lists))
}

fn parse_fen_fields(turn: &str, piece_lists: &str) -> Result<Setup, SetupError> {
    let create_error = |part: &str, expected_text: &str| {
        SetupError::InvalidFen(format!("{} in the FEN is not {expected_text}", quote_input(part)))
    };
    let parse_seat = |colour: &str| match colour.trim() {
        "B" => Ok(1),
        "W" => Ok(2),
        _ => Err(create_error(colour, "B or W")),
    };
    let mut setup = Setup::default();
    setup.set_field("turn", parse_seat(turn)?);
    let mut is_listed = [false; 2];
    for piece_list in piece_lists.split(':').map(str::trim) {
        let (colour, entries) = piece_list.split_at_checked(1).unwrap_or((piece_list, ""));
        // Some programs add move counters, as H0 and F1.
        if matches!(colour, "H" | "F") && entries.parse::<u32>().is_ok() {
            continue;
        }
        let owner = parse_seat(colour)?;
        if std::mem::replace(&mut is_listed[owner - 1], true) {
            return Err(SetupError::InvalidFen(format!(
                "the FEN lists the checkers of {colour} twice"
            )));
        }
        for entry in entries.split(',').map(str::trim).filter(|entry| !entry.is_empty()) {
            let (kind, range) =
                entry.strip_prefix('K').map_or(('P', entry), |range_text| ('K', range_text));
            let (first_text, last_text) = range.split_once('-').unwrap_or((range, range));
            let range = parse_square_number(first_text).zip(parse_square_number(last_text));
            let (first_number, last_number) = range
                .filter(|(first_number, last_number)| first_number <= last_number)
                .ok_or_else(|| create_error(entry, "a square from 1 to 32, or a range of them"))?;
            for number in first_number..=last_number {
                let name = GRID.format_cell(number_to_cell(number));
                if setup.board.iter().any(|(existing_name, _)| *existing_name == name) {
                    return Err(SetupError::InvalidFen(format!(
                        "the FEN has two checkers on square {number}"
                    )));
                }
                setup.board.push((name, format!("{owner}{kind}")));
            }
        }
    }
    if is_listed.contains(&false) {
        return Err(SetupError::InvalidFen(
            "the FEN needs a list of W's checkers, and one of B's".into(),
        ));
    }
    Ok(setup)
}

pub fn format_fen(Position { board, seat, .. }: &Position) -> String {
    let format_piece_list = |seat: Seat| {
        let square_numbers =
            (1..=32).filter(|&number| has_cell(board.sides[seat], number_to_cell(number)));
        let format_king_prefix =
            |number| if has_cell(board.kings, number_to_cell(number)) { "K" } else { "" };
        square_numbers
            .map(|number| format!("{}{number}", format_king_prefix(number)))
            .collect::<Vec<_>>()
            .join(",")
    };
    format!(
        "{}:W{}:B{}",
        ["B", "W"][seat.index()],
        format_piece_list(Seat::SECOND),
        format_piece_list(Seat::FIRST)
    )
}

/// Formats one action of a move in square numbers. Every landing square of a chain is included.
pub fn format_numbered_action(action: Action, is_mid_move: bool) -> Option<String> {
    Some(match action {
        Action::Jump(_, to) if is_mid_move => format!("x{}", cell_to_number(to)),
        Action::Jump(from, to) => format!("{}x{}", cell_to_number(from), cell_to_number(to)),
        Action::Step(from, to) => format!("{}-{}", cell_to_number(from), cell_to_number(to)),
        _ => return None,
    })
}
