//! Colonization: societies grow from one home planet each, and compete for room.
//!
//! Our rulings, where the inventor's text is silent: a number of rounds stands in for the agreed
//! time limit; a seat passes its first turn only if the board is full; a piece may be produced on a
//! square that its materials have just left; a seat on probation is the last society only if no
//! other has any piece; seats tied for the most pieces share the win, unless all are tied; a seat
//! that resigns loses its pieces, and cannot start again.

mod description;
mod evaluation;
mod features;
mod growth;
mod notation;
mod piece;
mod position;
mod rules;
mod scene;
mod sprites;
#[cfg(test)]
mod tests;

use crate::game::{FirstGame, GameInfo, OptionSpec, Preset};
use crate::geometry::Grid;

pub(crate) struct Colonization {
    grid: Grid,
    /// The number of seats before any player joins.
    initial_seat_count: usize,
    last_round: Option<u32>,
    /// The length of the wall-clock countdown, or 0 for none.
    countdown_minutes: u32,
    allows_rejoining: bool,
    /// Whether the other seats continue when one resigns.
    continues_after_resignation: bool,
}

const INFO: GameInfo = GameInfo {
    id: "colonization",
    name: "Colonization",
    tagline: "Grow one planet into a society among the stars, with neighbours you cannot trust.",
    goal: "Have the most pieces when time is up, build all sixteen, or outlast every other society.",
    credit: "Invented by Keith A. Markus.",
    reconstruction: None,
    seats: (2, 12),
    revision: 2,
    presets: &[
        Preset::new("Short game", "Four societies, 60 rounds: too few for a Weapon.", "rounds=60"),
        Preset::new("Full game", "Four societies, 300 rounds, Weapons and all.", ""),
        Preset::new("Duel", "Two societies, 60 rounds.", "players=2 rounds=60"),
        Preset::new("Crowd", "Twelve societies on four boards, 60 rounds.", "players=12 rounds=60"),
    ],
    first_game: FirstGame { preset_index: 2, ..FirstGame::DEFAULT },
    game_options: &[
        OptionSpec::new(
            "players",
            "Players",
            &[
                ("4", "4"),
                ("2", "2"),
                ("3", "3"),
                ("5", "5"),
                ("6", "6"),
                ("7", "7"),
                ("8", "8"),
                ("9", "9"),
                ("10", "10"),
                ("11", "11"),
                ("12", "12"),
            ],
        ),
        OptionSpec::new(
            "board",
            "Board",
            &[
                ("auto", "To suit the players"),
                ("8x8", "One board, 8×8"),
                ("16x8", "Two boards, 16×8"),
                ("16x16", "Four boards, 16×16"),
            ],
        )
        .with_other_values("a width and a height from 4 to 16, as in 10x6"),
        OptionSpec::new(
            "rounds",
            "Rounds",
            &[("300", "300"), ("120", "120"), ("60", "60"), ("30", "30"), ("0", "No limit")],
        )
        .with_other_values("2 to 2000, or 0 for no limit"),
        OptionSpec::new(
            "minutes",
            "Countdown clock",
            &[
                ("0", "None"),
                ("5", "5 minutes"),
                ("15", "15 minutes"),
                ("30", "30 minutes"),
                ("60", "An hour"),
            ],
        )
        .with_other_values("1 to 600, or 0 for no clock"),
        OptionSpec::new(
            "rejoin",
            "A society that loses everything",
            &[("on", "May start again"), ("off", "Is out")],
        ),
    ],
    sprite_sheets: &["colonization", "seats"],
    has_puzzles: true,
    showcase_moves: "P@b7 P@g7 P@b2 P@g2 C@b8 C@h6 C@c3 C@f2 C@b6 C@g8 C@b3 C@h1 C@c7 C@h8 C@a3 C@g1 \
        C@a8 C@g6 C@b1 C@f1 C@a6 C@f7 C@a2 C@g3 C@c8 C@f6 C@c1 C@f3 C@c6 C@f8 C@a1 C@h3 \
        C@a7 C@h7 C@c2 C@h2 P@c6 A@f7 P@c3 f3-e4 C@d5 C@g8 C@d2 g3-f3 C@a8 C@h6 C@b4 h3-h4 \
        C@b6 C@f6 C@a1 h2-h3",
};
