//! The kinds of player that can occupy a seat.

use std::fmt;
use std::str::FromStr;

use xenoboard_rules::{GameInfo, Level, Seat, quote_input};

use crate::opponent::Opponent;

/// The player of a seat: `human`, `bot1` to `bot5`, an intermediate level such as `bot1.4`, or
/// `link`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// A local human.
    Human,
    /// A local bot, whose moves can be undone.
    Bot(Level),
    /// A player on another device, whose moves are final.
    Remote,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlayerError {
    #[error("a seat cannot be {}; it is human, link, or bot1 to bot5", quote_input(.0))]
    UnknownPlayer(String),
    #[error("seats names {player_count} players, but this game has {seat_count} seats")]
    TooManyPlayers { player_count: usize, seat_count: usize },
}

impl Player {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Human, Self::Remote].into_iter().chain(Level::ladder().map(Self::Bot))
    }

    /// The players for the Play button.
    pub fn for_first_game(game: &GameInfo, level: Level) -> Vec<Self> {
        Self::list_human_vs_bots(game.first_game.seat, game.first_game.seat_count, level)
    }

    /// A human in `human_seat`, and a bot at `level` in every other seat.
    pub fn list_human_vs_bots(human_seat: Seat, seat_count: usize, level: Level) -> Vec<Self> {
        let get_player = |seat| if seat == human_seat { Self::Human } else { Self::Bot(level) };
        Seat::all(seat_count).map(get_player).collect()
    }

    /// Seat 1 is human, and the rest are level 2 bots.
    pub fn default_for_seat(seat_index: usize) -> Self {
        Level::new(2).filter(|_| seat_index > 0).map_or(Self::Human, Self::Bot)
    }

    pub fn level(self) -> Option<Level> {
        if let Self::Bot(level) = self { Some(level) } else { None }
    }

    pub fn label(self) -> String {
        match self {
            Self::Human => "A person here".into(),
            Self::Remote => "A friend, by link".into(),
            Self::Bot(level) => {
                format!("{}, computer level {level}", Opponent::from_level(level).name)
            }
        }
    }

    /// Parses a list such as `human,bot2`.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, PlayerError> {
        text.split(',').map(str::parse).collect()
    }

    pub fn format_list(players: &[Self]) -> String {
        players.iter().map(Self::to_string).collect::<Vec<_>>().join(",")
    }
}

impl FromStr for Player {
    type Err = PlayerError;

    fn from_str(text: &str) -> Result<Self, PlayerError> {
        let matching_player =
            Self::all().find(|player| player.to_string().eq_ignore_ascii_case(text.trim()));
        matching_player.ok_or_else(|| PlayerError::UnknownPlayer(text.into()))
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.write_str("human"),
            Self::Remote => f.write_str("link"),
            Self::Bot(level) => write!(f, "bot{level}"),
        }
    }
}
