//! NeutronChess: Organic, Radioactive and Screen pieces act on one another in a ring.
//!
//! Reconstructed, where the inventors' rules are not available to us: what each group may capture,
//! contamination, the exposure of Organic pieces, check and the king's two special rules, and the
//! four ways to win.
//!
//! Our rulings, where their text is silent: Uranium starts beside the king; a square is screened
//! regardless of its occupant; a seat whose exposed pieces cannot flee moves any unexposed piece,
//! so capturing the adjacent enemy saves the exposed pieces.

mod constraints;
mod description;
mod evaluation;
mod move_errors;
mod notation;
mod overlays;
mod pieces;
mod position;
mod rules;
mod scene;
#[cfg(test)]
mod tests;

use crate::game::{FirstGame, GameInfo, Preset, Seat};
use crate::geometry::Grid;

const GRID: Grid = Grid::CHESSBOARD;

pub(crate) struct Neutron {
    attack_tables: pieces::AttackTables,
    has_limits: bool,
}

fn get_seat_name(seat: Seat) -> &'static str {
    ["Blue", "Red"][seat]
}

const INFO: GameInfo = GameInfo {
    id: "neutron",
    name: "NeutronChess",
    tagline: "Insects, isotopes and screens, each driving off the next.",
    goal: "Checkmate or melt down the enemy king, trap a Plutonium, or walk your king across.",
    credit: "Invented by René Boyle, with Eugen Laukamp.",
    reconstruction: Some(
        "Captures, contamination, the king's rules and the ways to win are our reconstruction.",
    ),
    seats: (2, 2),
    revision: 1,
    presets: &[Preset::new("Classic", "Two players, eighteen pieces each.", "")],
    first_game: FirstGame::DEFAULT,
    game_options: &[],
    sprite_sheets: &["neutron"],
    has_puzzles: true,
    showcase_moves: "d2-c4 e6-e5 e3-d4 b6-c5 f3-f4 g6-f5 g2-h3 b7-b6",
};
