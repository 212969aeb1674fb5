//! Cornerport: freighters earn new ships by sailing between their two ports.
//!
//! Our rulings, where the inventor's text is silent: the first freighters start on h1 and h8; a
//! battleship sails straight and never over a ship; a seat with no move passes; a blockade must
//! shut the whole coast, not only the squares one move away.

mod blockade;
mod description;
mod evaluation;
mod notation;
mod position;
mod rules;
mod scene;
mod squares;
#[cfg(test)]
mod tests;

use crate::game::{FirstGame, GameInfo, Preset};

pub(crate) struct Cornerport {
    has_limits: bool,
}

const INFO: GameInfo = GameInfo {
    id: "cornerport",
    name: "Cornerport",
    tagline: "Start with one freighter, and earn a navy one voyage at a time.",
    goal: "Sink every enemy ship.",
    credit: "Invented by Keith A. Markus.",
    reconstruction: None,
    seats: (2, 2),
    revision: 1,
    presets: &[Preset::new("Classic", "Two fleets, each growing from a single freighter.", "")],
    first_game: FirstGame::DEFAULT,
    game_options: &[],
    sprite_sheets: &["cornerport"],
    has_puzzles: true,
    showcase_moves: "h1-g2 h8-g7 g2-f3 g7-f6 f3-e4 f6-e5 e4-d5 e5-d4 d5-c6 d4-c3 c6-b7 c3-b2 b7-a8=F \
        b2-a1=F a8-b7 a1-b2 h1-g2 h8-g7 g2-f3 g7-f6 f3-e4 f6-e5 e4-d5 e5-d4 b7-c6 b2-c3 \
        d5-d6 d4-d3 c6-d5 c3-d4 d6-c7 d3-c2 c7-b7 c2-b2 b7-a8=B b2-a1=P h1-h3 h8-g8 a8-b7 \
        a1-b2 d5-e4 d4-e5 e4-f3 e5-f6 f3-g2 f6-g7 g2-h1=P g7-h8=B a8-a7 a1-c1 h3-f3 c1-c3 \
        b7-c6 g8-f7 a7-b6 h8-g7 f3-f4 c3-d3",
};
