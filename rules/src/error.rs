/// Why an input was rejected. The message is written for players, and names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("there is no game called {}", quote_input(.0))]
    UnknownGame(String),
    #[error("{0}")]
    Options(String),
    #[error("that position is not possible: {0}")]
    Position(String),
    #[error("{} cannot be played: {reason}", quote_input(.token))]
    #[non_exhaustive]
    IllegalMove { token: String, reason: String },
    #[error("{0}")]
    Record(String),
    #[error("line {line}{}: {fault}", .number.map(|number| format!(", move {number}")).unwrap_or_default())]
    #[non_exhaustive]
    AtLine {
        line: usize,
        /// The last move number that appeared in the text.
        number: Option<usize>,
        fault: Box<Error>,
    },
    #[error("this position has too many moves to list")]
    TooManyMoves,
}

impl Error {
    /// Attaches a line number of the user's text. A `line` of 0 means none.
    #[doc(hidden)]
    pub fn with_line(self, line: usize) -> Self {
        self.with_line_and_move(line, None)
    }

    pub(crate) fn with_line_and_move(self, line: usize, move_number: Option<usize>) -> Self {
        match line {
            0 => self,
            _ => Self::AtLine { line, number: move_number, fault: Box::new(self) },
        }
    }
}

/// Quotes user input for an error message, truncated and with control characters replaced.
pub fn quote_input(text: &str) -> String {
    const MAX_CHARS: usize = 80;
    let replace_control_character =
        |character: char| if character.is_control() { '\u{fffd}' } else { character };
    let prefix: String = text.chars().take(MAX_CHARS).map(replace_control_character).collect();
    let ellipsis = if text.chars().nth(MAX_CHARS).is_some() { "…" } else { "" };
    format!("\"{prefix}{ellipsis}\"")
}
