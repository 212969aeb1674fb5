//! Ninzeem against chess: eight Superial cubes take on a chess army, and must win their own king.
//!
//! Our rulings, where the inventor's outline is silent: the cubes are black; crowning is
//! compulsory, comes when the cube's move is over, and uses the turn's first capture; the crowned
//! cube removes what it captures as a chess piece; check is any move that could capture the king,
//! and is tested last; the details of double steps, en passant, promotion and castling; a seat
//! with no turn and no check is stalemated.

mod chains;
mod check;
mod description;
mod evaluation;
mod input;
mod notation;
mod path_solver;
mod position;
mod rules;
mod scene;
mod squares;
#[cfg(test)]
mod tests;

use crate::game::{FirstGame, GameInfo, OptionSpec, Preset, Seat};

const CHESS: Seat = Seat::FIRST;
const CUBES: Seat = Seat::SECOND;

pub(crate) struct Ninzeem {
    first_seat: Seat,
    has_limits: bool,
}

const INFO: GameInfo = GameInfo {
    id: "ninzeem",
    name: "Ninzeem against chess",
    tagline: "Eight alien cubes take on a whole chess army, and turn it against itself.",
    goal: "Checkmate the other king. The chess side also wins by taking every cube before one is crowned.",
    credit: "Invented by the author of the novel “The End of Death and Taxes?”",
    reconstruction: None,
    seats: (2, 2),
    revision: 1,
    presets: &[
        Preset::new("Chess first", "The chess army opens.", ""),
        Preset::new("Cubes first", "The cubes open.", "first=cubes"),
    ],
    first_game: FirstGame { seat: Seat::SECOND, ..FirstGame::DEFAULT },
    game_options: &[OptionSpec::new(
        "first",
        "Who moves first",
        &[("chess", "The chess army"), ("cubes", "The cubes")],
    )],
    sprite_sheets: &["chess", "cubes", "ninzeem"],
    has_puzzles: true,
    showcase_moves: "d2-d4 c7-c8=X c1-f4 b8-c8=X g1-f3 e7-d7=X f4-e5 f8-f7=H c2-c4 h8-h7=X d1-a4 a7-a6=X a4-a5 h7-b5-d3@c4=H",
};
