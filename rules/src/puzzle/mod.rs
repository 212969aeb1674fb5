//! Forced-win and tactic puzzles, and their file format. docs/puzzles.md describes both.

#[cfg(feature = "bots")]
mod grading;
#[cfg(all(feature = "bots", feature = "count"))]
pub mod tactic;
mod theme;

use std::fmt;

#[cfg(feature = "bots")]
pub use grading::{Grade, PuzzleRejection, find_min_winning_turns, grade_puzzle};
pub use theme::Theme;

use crate::error::quote_input;
use crate::game::GameInfo;

/// The maximum number of the solver's turns in a puzzle.
pub const MAX_TURNS: u8 = 3;
pub const MAX_GRADE: u8 = 3;

/// A position in which the seat to move has one clearly best continuation. `Display` writes its
/// line in a puzzle file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub options: String,
    pub position: String,
    /// How many turns the solver needs against the best defence.
    pub turn_count: u8,
    /// 1 is easy, 2 medium and 3 hard.
    pub grade: u8,
    /// The tokens of both seats, to the win or to the solver's last turn.
    pub solution: Vec<String>,
    pub theme: Theme,
}

/// Why a puzzle file was rejected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PuzzleError {
    #[error("the file has no puzzles")]
    Empty,
    #[error("puzzle {number} is damaged: {cause}")]
    InvalidLine { number: usize, cause: PuzzleParseError },
}

/// Why one line of a puzzle file is invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PuzzleParseError {
    #[error("{} is not of the form turns | grade | options | position | solution", quote_input(.0))]
    MalformedLine(String),
    #[error("there is no theme called {}", quote_input(.0))]
    UnknownTheme(String),
    #[error("it has no {0}")]
    MissingField(&'static str),
    #[error("its {name} must be from 1 to {max}, not {}", quote_input(.text))]
    OutOfRange { name: &'static str, max: u8, text: String },
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { options, position, turn_count, grade, solution, theme } = self;
        write!(f, "{turn_count} | {grade} | {options} | {position} | {}", solution.join(" "))?;
        if *theme == Theme::ForcedWin { Ok(()) } else { write!(f, " | {}", theme.id()) }
    }
}

/// Whether the site has a `puzzles/ID.txt` for this game.
pub fn has_puzzles(game: &GameInfo) -> bool {
    game.has_puzzles
}

/// Parses a puzzle file. Positions and moves are validated later, by the session that plays them.
pub fn parse_puzzles(text: &str) -> Result<Vec<Puzzle>, PuzzleError> {
    if text.trim().is_empty() {
        return Err(PuzzleError::Empty);
    }
    let parse_numbered_line = |(line_index, line)| {
        parse_line(line).map_err(|cause| PuzzleError::InvalidLine { number: line_index + 1, cause })
    };
    text.trim_end().lines().enumerate().map(parse_numbered_line).collect()
}

fn parse_line(line: &str) -> Result<Puzzle, PuzzleParseError> {
    let fields: Vec<_> = line.split('|').map(str::trim).collect();
    let [turns_text, grade_text, options, position, solution, ref theme_fields @ ..] = fields[..]
    else {
        return Err(PuzzleParseError::MalformedLine(line.into()));
    };
    if position.is_empty() || solution.is_empty() {
        let missing_field = if position.is_empty() { "position" } else { "solution" };
        return Err(PuzzleParseError::MissingField(missing_field));
    }
    let theme = match theme_fields {
        [] => Theme::ForcedWin,
        [id] => Theme::from_id(id).ok_or_else(|| PuzzleParseError::UnknownTheme((*id).into()))?,
        _ => return Err(PuzzleParseError::MalformedLine(line.into())),
    };
    Ok(Puzzle {
        theme,
        options: options.into(),
        position: position.into(),
        turn_count: parse_number("turns", turns_text, MAX_TURNS)?,
        grade: parse_number("grade", grade_text, MAX_GRADE)?,
        solution: solution.split_whitespace().map(String::from).collect(),
    })
}

fn parse_number(name: &'static str, text: &str, max: u8) -> Result<u8, PuzzleParseError> {
    let number = text.parse().ok().filter(|number| (1..=max).contains(number));
    number.ok_or_else(|| PuzzleParseError::OutOfRange { name, max, text: text.into() })
}
