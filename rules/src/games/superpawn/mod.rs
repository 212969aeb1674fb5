//! SuperPawn: two unequal armies, set up in secret, race for each other's citadel.
//!
//! Reconstructed, where the inventor's rules are not available to us: the ants and their groups,
//! the set-up ranks, and how graves arise and hinder.
//!
//! Project rulings, where the inventor's rules are unspecified: a Spider leaps over any occupant; a
//! Mortician may rebury on its origin square, but not in a citadel; Blue places its whole army,
//! then Red; a seat with no move or no pieces loses.

mod army;
mod army_generator;
mod board;
mod description;
mod draft;
mod evaluation;
mod figures;
mod notation;
mod position;
mod rules;
mod scene;
#[cfg(test)]
mod tests;

use crate::game::{FirstGame, GameInfo, Preset, Seat};

pub(crate) struct SuperPawn {
    attack_tables: Box<board::AttackTables>,
    has_limits: bool,
}

fn get_seat_name(seat: Seat) -> &'static str {
    ["Blue", "Red"][seat]
}

const INFO: GameInfo = GameInfo {
    id: "superpawn",
    name: "SuperPawn",
    tagline: "Pick an army in secret, from pieces that move one way and take another.",
    goal: "Move any piece into your opponent's citadel.",
    credit: "Invented by Eugen Laukamp.",
    reconstruction: Some(
        "The ants, the set-up ranks and the way graves arise and hinder are our reconstruction.",
    ),
    seats: (2, 2),
    revision: 1,
    presets: &[Preset::new("Classic", "Two secret armies of sixteen.", "")],
    first_game: FirstGame::DEFAULT,
    game_options: &[],
    sprite_sheets: &["superpawn"],
    has_puzzles: true,
    showcase_moves: "A4@f4 A1@b4 A0@c4 A2@e4 A7@a4 A9@j4 A5@h4 A8@g4 ABSP@d3 LATA@e3 TALA@i3 SPPR@f3 \
        PRNI@c3 NIAB@b3 MO@h2 SE@f2 A1@e8 A2@i8 A0@h8 A4@j8 A9@b8 A8@d8 A6@c8 A5@g8 KATA@f9 \
        LASP@h9 TAKA@g9 TAAB@i9 KANI@a9 NILA@c9 MO@h10 SE@c10 c3-e5 g9-h6 f3-h5 f9-f7 b3-c5 \
        e8-e7 i3-j1 a9-a6 h5xf7 g8xf7",
};
