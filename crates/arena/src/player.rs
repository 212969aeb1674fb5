//! The `Strategy` trait and the built-in players.

use std::fmt;
use std::str::FromStr;

use fastrand::Rng;
use xenoboard_rules::{Bot, Error, Level, Session};

use crate::Clock;

/// A move-selection strategy for one seat.
pub trait Strategy: fmt::Display + Sync {
    /// One or more moves for the seat to move.
    fn plan(&self, session: &Session, seed: u64, clock: Clock) -> Result<Vec<String>, Error>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// Chooses uniformly among the legal moves.
    Random,
    Bot(Level),
    /// The strongest search, with this many milliseconds for each decision.
    Timed(u32),
}

impl Strategy for Player {
    fn plan(&self, session: &Session, seed: u64, clock: Clock) -> Result<Vec<String>, Error> {
        Ok(match *self {
            Self::Bot(level) => session.plan(&Bot::new(level, seed, &clock)),
            Self::Timed(budget_ms) => session.plan(&Bot::timed(budget_ms, seed, &clock)),
            Self::Random => match session.legal_moves() {
                Ok(moves) => Vec::from_iter(Rng::with_seed(seed).choice(moves)),
                // Millions of moves cannot be sampled uniformly, and the series must continue.
                Err(Error::TooManyMoves) => session.plan(&Bot::timed(0, seed, &clock)),
                Err(error) => return Err(error),
            },
        })
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random => write!(f, "random"),
            Self::Bot(level) => write!(f, "bot{level}"),
            Self::Timed(budget_ms) => write!(f, "{budget_ms}ms"),
        }
    }
}

impl FromStr for Player {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let name = text.trim().to_ascii_lowercase();
        let parse_level = || Level::parse(name.strip_prefix("bot")?);
        let parse_millis = || name.strip_suffix("ms")?.parse().ok();
        let player = parse_level().map(Self::Bot).or(parse_millis().map(Self::Timed));
        player
            .or((name == "random").then_some(Self::Random))
            .ok_or("a player is random, bot1 to bot5, a rung such as bot1.4, or a time for each move such as 20ms")
    }
}
