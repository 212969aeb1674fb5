//! Nuclear Chess: chess in which a captured pawn explodes, and sets off the pawns around it.
//!
//! Our rulings: after en passant both pawns explode, each on its own square; a king is in check
//! when any move that spares the other king could remove it, including a newly available en passant
//! capture; both kinds of check restrict castling; there is no draw by insufficient material.

mod blast;
mod description;
mod evaluation;
mod fen;
mod legality;
mod notation;
mod rules;
mod san;
mod scene;
#[cfg(test)]
mod tests;

use crate::game::{FirstGame, GameInfo, OptionSpec, Preset};

pub(crate) struct Nuclear {
    has_exploding_pawns: bool,
    has_limits: bool,
}

const INFO: GameInfo = GameInfo {
    id: "nuclear",
    name: "Nuclear Chess",
    tagline: "Chess, except that every pawn is a bomb, and one sets off the next.",
    goal: "Checkmate the king, by attacking it or by threatening to blow it up.",
    credit: "A traditional chess variant, whose inventor is not known.",
    reconstruction: None,
    seats: (2, 2),
    revision: 1,
    presets: &[
        Preset::new("Nuclear", "Captured pawns explode. Games are short and sharp.", ""),
        Preset::new("Ordinary chess", "Nothing explodes.", "pawns=inert"),
    ],
    first_game: FirstGame::DEFAULT,
    game_options: &[OptionSpec::new(
        "pawns",
        "Captured pawns",
        &[("nuclear", "Explode"), ("inert", "Do not explode (ordinary chess)")],
    )],
    sprite_sheets: &["chess", "nuclear"],
    has_puzzles: true,
    showcase_moves: "e3 Nf6 Nc3 d5 Qf3 Nc6 Bb5",
};
