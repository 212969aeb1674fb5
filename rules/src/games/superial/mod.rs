//! Superial Chess: every piece is the same cube, and a capture turns it over.
//!
//! Project rulings, where the inventor's rules are unspecified: odd seats are white; the larger
//! boards and their zones; a turn must change the board; a push can capture every cube in its line;
//! a glide is straight; a hopper never revisits a square; a slasher jumps a cube at most twice; the
//! order of the faces, and the owner of a thrown cube; a seat with no legal move is skipped; the
//! cubes of a seat that resigns are removed. All variant options are project additions.

mod bitboard;
mod description;
mod ending;
mod evaluation;
mod notation;
mod piece_values;
mod position;
mod rules;
mod scene;
mod terrain;
#[cfg(test)]
mod tests;

use crate::common::cubes::Aspect;
use crate::game::{FirstGame, GameInfo, OptionSpec, Preset};
use crate::geometry::Grid;
use terrain::Terrain;

pub(crate) struct Superial {
    grid: Grid,
    terrain: Terrain,
    player_count: usize,
    throws_per_seat: u8,
    /// The aspects in play. Cubes start with the first.
    aspects: Vec<Aspect>,
    /// The capture count that wins. `turn_limit` is the total turn count after which cubes are
    /// counted. 0 disables either.
    capture_target: u8,
    turn_limit: u16,
    has_limits: bool,
    /// The game continues when a seat resigns.
    continues_after_resignation: bool,
}

const BOARD_SECTION: &str = "Board and cubes";
const WINNING_SECTION: &str = "Other ways to win";

const INFO: GameInfo = GameInfo {
    id: "superial",
    name: "Superial Chess",
    tagline: "Every piece is the same cube, and nothing ever leaves the board.",
    goal: "Turn every cube to your side, or leave your opponent without a move.",
    credit: "Invented by the author of the novel “The End of Death and Taxes?”",
    reconstruction: None,
    seats: (2, 6),
    revision: 2,
    presets: &[
        Preset::new("Classic", "Two players, six cubes each.", ""),
        Preset::new("With dice", "Two throws each bring new cubes into play.", "throws=2"),
        Preset::new("Large board", "Eight cubes each, on 8×8.", "size=8"),
        Preset::new("Four players", "Everyone for themselves, on 10×10.", "players=4"),
        Preset::new("Six players", "A crowd on 12×12, with a throw each.", "players=6 throws=1"),
        Preset::new("Pillars", "Our variant: two blocked squares, and the first to take six wins.", "size=7x6 blocked=d3-d4 take=6"),
        Preset::new("Skirmish", "Our variant: a narrow board, and most cubes after fifteen turns.", "size=5x6 turns=15"),
        Preset::new("Walled city", "Our variant: no crossing the edges, and the first to take four wins.", "throws=2 wrap=off take=4"),
    ],
    first_game: FirstGame { preset_index: 1, ..FirstGame::DEFAULT },
    game_options: &[
        OptionSpec::new(
            "players",
            "Players",
            &[("2", "2"), ("3", "3"), ("4", "4"), ("5", "5"), ("6", "6")],
        ),
        OptionSpec::new("size", "Board", &[("6", "6×6"), ("8", "8×8"), ("10", "10×10")])
            .with_other_values("5 to 12 or a shape such as 7x9 with two players, 10 with three or four, and 12 with five or six")
            .with_condition("players", "2"),
        OptionSpec::new(
            "throws",
            "Throws of the dice for each player",
            &[("0", "None"), ("1", "1"), ("2", "2"), ("3", "3"), ("4", "4"), ("5", "5")],
        ),
        OptionSpec::new_cell_list("blocked", "Blocked squares").with_group(BOARD_SECTION),
        OptionSpec::new("wrap", "Slashers cross the edges", &[("on", "Yes"), ("off", "No")]).with_group(BOARD_SECTION),
        OptionSpec::new(
            "aspects",
            "Aspects in play",
            &[
                ("all", "All three"),
                ("oh", "Pushers and hoppers"),
                ("ox", "Pushers and slashers"),
                ("hx", "Hoppers and slashers"),
                ("o", "Pushers alone"),
                ("h", "Hoppers alone"),
                ("x", "Slashers alone"),
            ],
        ).with_group(BOARD_SECTION),
        OptionSpec::new("take", "First to take", &[("0", "No target"), ("3", "3 cubes"), ("5", "5 cubes"), ("8", "8 cubes")])
            .with_other_values("a number of cubes, up to 99").with_group(WINNING_SECTION),
        OptionSpec::new("turns", "Most cubes after", &[("0", "No limit"), ("10", "10 turns each"), ("15", "15 turns each"), ("30", "30 turns each")])
            .with_other_values("a number of turns each, up to 200").with_group(WINNING_SECTION),
    ],
    sprite_sheets: &["cubes", "seats"],
    has_puzzles: true,
    showcase_moves: "d1-c1=X a5-a6=X c2-c3=H c5-c4=H e2-e3 e5-e4",
};
