//! The side effects that a match emits.

use xenoboard_rules::presentation::Cue;
use xenoboard_rules::{Error, Outcome, Seat, quote_input};

use crate::game::Game;

pub enum Command {
    /// The responsible handler replies with [`crate::Event::Response`].
    SendRequest(Request),
    /// The pending request no longer needs a response.
    CancelRequest,
    /// The game has changed.
    Save,
    /// Save this version of the game as a separate game.
    SaveCopy(Box<Game>),
    /// A seat has moved. `token` is `None` while the move is secret.
    Moved {
        seat: Seat,
        token: Option<String>,
    },
    /// The game has just ended.
    GameEnded(Outcome),
    PlaySound(Sound),
    Notify(Notice),
    /// A player's request in an online game, which only the room can carry out.
    RoomAction(RoomAction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomAction {
    Resign,
    Rematch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    pub id: RequestId,
    pub kind: RequestKind,
}

/// Identifies one request. A response with a stale id is ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RequestId(pub(crate) u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RequestKind {
    /// The outcome of a dice roll or a card draw.
    Chance,
    /// The moves of a seat that no local human plays.
    Move(Seat),
    /// Suggested moves for the human who is to move.
    Hint,
    /// The refutation, if the human's turn that starts at move index `from` was a blunder.
    BlunderCheck { from: usize },
    /// The turn that decided the finished game. The response is [`crate::Event::DecisiveTurn`].
    DecisiveTurn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Keyframe(Cue),
    GameOver,
}

/// A notification that is not about a move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Notice {
    #[error("This game has gone on in another tab, so here it is as it now stands.")]
    FastForwarded,
    #[error("This game was also played on in another tab. Both versions are kept in My games.")]
    Forked,
    #[error("That link is from earlier in this game, so here is the game as it now stands.")]
    StaleLink,
    #[error(
        "The earlier moves in this link differ from your copy, from move {from} on. The link's version is shown, and yours is kept {}.",
        if *.is_copy_saved { "in My games" } else { "in its record, as a variation" }
    )]
    LinkDiverged { from: usize, is_copy_saved: bool },
    #[error(
        "This link differs from your copy, from move {from} on. The secrets have been shown since then, so your copy stands."
    )]
    AlreadyRevealed { from: usize },
    #[error("{0}")]
    ScriptFailed(Error),
}

/// Why an input event was rejected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InputError {
    #[error("{0}")]
    IllegalMove(Error),
    /// The game's own explanation.
    #[error("{0}")]
    RuleViolation(String),
    #[error("That piece has no legal move now.")]
    PieceBlocked,
    #[error("{} cannot be played: it is not your move.", quote_input(.0))]
    NotYourMove(String),
    #[error("{} cannot be played: this board is only showing.", quote_input(.0))]
    ReadOnly(String),
    #[error("That cannot be taken back, since the secrets have been shown.")]
    SecretsRevealed,
    #[error("No hint could be worked out. Check your connection, and ask again.")]
    HintFailed,
}
