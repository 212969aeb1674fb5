//! Martian Chess: you own whatever stands in your zone, and colours mean nothing.
//!
//! Our rulings, where the inventor's text is silent: a diagonal through the centre of a wedge board
//! continues into any non-adjacent zone; seats tied for the lead share the win unless one of them
//! emptied the zone; the clock counts every seat's moves, and runs longer with more seats;
//! `MAX_QUIET_ROUNDS` rounds without a capture end the game; the pyramids of a seat that resigns
//! stay on the board.

mod bitboard;
mod board;
mod compass;
mod description;
mod evaluation;
mod layout;
mod notation;
mod playouts;
mod position;
mod rules;
mod scene;
#[cfg(test)]
mod tests;

use crate::game::{FirstGame, GameInfo, OptionSpec, Preset};

/// The evaluation of one captured point.
const POINT_VALUE: i32 = 80;

pub(crate) struct Martian {
    board: board::Board,
    seat_count: usize,
    has_limits: bool,
    /// Whether the other seats continue when one resigns.
    should_continue_after_resignation: bool,
    is_rainbow: bool,
}

const INFO: GameInfo = GameInfo {
    id: "martian",
    name: "Martian Chess",
    tagline: "Colours mean nothing: a piece that crosses the canal changes hands.",
    goal: "Have the most points in captured pyramids when any zone runs empty.",
    credit: "Invented by Andrew Looney of Looney Labs, with wedge boards by Elliott Evans.",
    reconstruction: None,
    seats: (2, 6),
    revision: 2,
    presets: &[
        Preset::new("Two players", "Face to face across one canal.", ""),
        Preset::new("Three players", "Three wedges, where lines bend.", "players=3"),
        Preset::new("Four players", "A quarter of a chessboard each.", "players=4"),
        Preset::new("Five players", "Diagonals fork at the centre.", "players=5"),
        Preset::new("Six players", "Six zones and 54 pyramids.", "players=6"),
    ],
    first_game: FirstGame::DEFAULT,
    game_options: &[
        OptionSpec::new(
            "players",
            "Players",
            &[("2", "2"), ("3", "3"), ("4", "4"), ("5", "5"), ("6", "6")],
        ),
        OptionSpec::new(
            "colours",
            "Colours of the pyramids",
            &[("rainbow", "Rainbow"), ("shades", "Two shades")],
        ),
    ],
    sprite_sheets: &["martian"],
    has_puzzles: true,
    showcase_moves: "b3-a4 c6-d5 c3-b4 b6-c5 d3-d4 a6-a4",
};
