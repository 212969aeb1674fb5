use crate::error::Error;

/// Why a token cannot be played, as a sentence for players.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum MoveError {
    #[error("The game is over.")]
    GameOver,
    #[error("A game has at most {0} moves.")]
    GameTooLong(usize),
    #[error("Name a seat that is still in the game, as in resign:1.")]
    InvalidResigningSeat,
    #[error("It is far too long to be a move.")]
    TokenTooLong,
    #[error("It is a null move, and the rules have none.")]
    NullMove,
    #[error("Dice or a card come next, and this is not one of their outcomes.")]
    InvalidChanceOutcome,
    #[error("The move cannot stop there.")]
    IncompleteMove,
    #[error("It is ambiguous: it could be {first} or {second}.{advice}")]
    Ambiguous { first: String, second: String, advice: &'static str },
    /// The move may be legal, but the surrounding text shows that another was meant.
    #[error("{0}")]
    ContextMismatch(&'static str),
    /// The token does not follow the game's notation.
    #[error("{0}")]
    InvalidNotation(String),
    /// Names the game rule that forbids the move.
    #[error("{0}")]
    RuleViolation(String),
    #[error("It is not a legal move here.")]
    Illegal,
}

impl MoveError {
    pub fn into_error(self, token: &str) -> Error {
        Error::IllegalMove { token: token.trim().into(), reason: self.to_string() }
    }
}
