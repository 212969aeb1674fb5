//! Sandkings: each seat is one jointed creature, which shares its steps among its parts.
//!
//! Our rulings, where the inventor's text is silent: the corners that the seats take; a turn may
//! end early after one step; a wall suffocates only after one of its owner's steps; who starts
//! the next game of a match after a draw, or with more than two seats; the creature of a seat that
//! resigns is removed.

mod description;
mod evaluation;
mod notation;
mod position;
mod rules;
mod scene;
mod skeleton;
mod squares;
#[cfg(test)]
mod tests;
mod threat_search;

use crate::game::{FirstGame, GameInfo, OptionSpec, Preset, Seat};

#[derive(Clone)]
pub(crate) struct Sandkings {
    player_count: usize,
    first_seat: Seat,
    has_weak_guard: bool,
    has_power_sting: bool,
    has_loose_wall: bool,
    steps_per_part: u8,
    has_limits: bool,
    /// The game continues when a seat resigns.
    should_continue_after_resignation: bool,
    /// For evaluation only: a seat that slightly underestimates its opponents' reach.
    underestimating_seat: Option<Seat>,
}

const INFO: GameInfo = GameInfo {
    id: "sandkings",
    name: "Sandkings",
    tagline: "Your whole army is one scorpion. Creep close, lash out, and pull back in time.",
    goal: "Be the last creature left: sting each rival's body, or wall it into a corner.",
    credit: "Invented by Keith A. Markus.",
    reconstruction: None,
    seats: (2, 4),
    revision: 2,
    presets: &[
        Preset::new(
            "Lively",
            "Our pick: three of the inventor's variations, for fewer draws.",
            "weak-guard=on power-sting=on loose-wall=on",
        ),
        Preset::new("Original", "The basic rules, where defence is strong.", ""),
        Preset::new(
            "Sumo",
            "All four variations. Short bouts, best played as a match.",
            "weak-guard=on power-sting=on loose-wall=on double-moves=on",
        ),
        Preset::new(
            "Four creatures",
            "One in each corner, by the lively rules.",
            "players=4 weak-guard=on power-sting=on loose-wall=on",
        ),
    ],
    first_game: FirstGame::DEFAULT,
    game_options: &[
        OptionSpec::new("players", "Players", &[("2", "2"), ("3", "3"), ("4", "4")]),
        OptionSpec::new(
            "first",
            "Who moves first",
            &[
                ("1", "Gold"),
                ("2", "Blue"),
                ("3", "Rose (third seat)"),
                ("4", "Green (fourth seat)"),
            ],
        )
        .with_seat_count_key("players"),
        OptionSpec::new(
            "weak-guard",
            "A body guards the vertebrae",
            &[("off", "All round it"), ("on", "Beside it, not diagonally")],
        ),
        OptionSpec::new(
            "power-sting",
            "A stinger next to its body breaks a guard",
            &[("off", "No"), ("on", "Yes")],
        ),
        OptionSpec::new(
            "loose-wall",
            "A wall may join diagonally",
            &[("off", "No"), ("on", "Yes")],
        ),
        OptionSpec::new("double-moves", "Steps for each part", &[("off", "One"), ("on", "Two")]),
    ],
    sprite_sheets: &["sandkings", "seats"],
    has_puzzles: true,
    showcase_moves: "b2-c3 a1-b2 b3-c4 a2-b3 c2-d2 b1-c2 g7-f6 h8-g7 f7-e7 g8-f7 g6-g5 h7-g6 \
               c2-d3 b2-c2 c4-d4 end f7-e6 g7-f7 end",
};
