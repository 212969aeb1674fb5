//! A room's immutable configuration, chosen by its creator.

use serde::{Deserialize, Serialize};
use xenoboard_match::{Player, TimeControl};
use xenoboard_rules::{Error, Level, Session};

use crate::invitation::Invitation;

/// Relay latency and rate limits rule out faster time controls.
const MIN_CLOCK_MINUTES: u8 = 5;

/// Identifies a peer in a room. The creator is 0, and the guests follow in the order of the first
/// game's seats.
pub type PeerIndex = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SeatOccupant {
    Peer(PeerIndex),
    /// The bot's level, in tenths.
    Bot(u8),
}

impl SeatOccupant {
    pub fn peer(self) -> Option<PeerIndex> {
        if let Self::Peer(peer) = self { Some(peer) } else { None }
    }

    pub fn level(self) -> Option<Level> {
        let Self::Bot(tenths) = self else { return None };
        Level::ladder().find(|&level| Self::from_bot_level(level) == Self::Bot(tenths))
    }

    fn from_bot_level(level: Level) -> Self {
        let text = level.to_string();
        let tenths = text.split_once('.').and_then(|(_, tenths)| tenths.parse().ok());
        Self::Bot(level.number() * 10 + tenths.unwrap_or(0))
    }
}

pub fn count_peers(occupants: &[SeatOccupant]) -> usize {
    occupants.iter().filter_map(|occupant| occupant.peer()).count()
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RoomConfigError {
    #[error(transparent)]
    Rules(#[from] Error),
    #[error("one seat must be yours, and at least one a friend's")]
    InvalidSeats,
    #[error("an online game needs at least {MIN_CLOCK_MINUTES} minutes on the clock")]
    ClockTooShort,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomConfig {
    /// The options, and on a second line the start position, if any.
    start_text: String,
    pub(crate) occupants: Vec<SeatOccupant>,
    /// A time control, or the empty string.
    time_control: String,
}

impl RoomConfig {
    /// The creator is the only [`Player::Human`], and each [`Player::Remote`] is a guest.
    pub fn new(
        start_session: &Session,
        players: &[Player],
        time_control: Option<TimeControl>,
    ) -> Result<Self, RoomConfigError> {
        let mut guest_count = 0;
        let to_occupant = |player: &Player| match *player {
            Player::Human => SeatOccupant::Peer(0),
            Player::Remote => {
                guest_count += 1;
                SeatOccupant::Peer(guest_count)
            }
            Player::Bot(level) => SeatOccupant::from_bot_level(level),
        };
        let config = Self {
            start_text: start_session.start_position().map_or_else(
                || start_session.options(),
                |position| format!("{}\n{position}", start_session.options()),
            ),
            occupants: players.iter().map(to_occupant).collect(),
            time_control: time_control
                .map(|time_control| time_control.to_string())
                .unwrap_or_default(),
        };
        config.validate(start_session).map(|()| config)
    }

    fn validate(&self, start_session: &Session) -> Result<(), RoomConfigError> {
        let peer_count = self.peer_count();
        let is_seated = |peer| self.occupants.contains(&SeatOccupant::Peer(peer));
        let is_valid_occupant =
            |occupant: &SeatOccupant| occupant.peer().is_some() || occupant.level().is_some();
        let is_valid = self.occupants.len() == start_session.seats()
            && self.occupants.iter().all(is_valid_occupant);
        if !is_valid || peer_count < 2 || !(0..peer_count).all(is_seated) {
            return Err(RoomConfigError::InvalidSeats);
        }
        match self.time_control() {
            Some(TimeControl::Minutes(..MIN_CLOCK_MINUTES, _)) => {
                Err(RoomConfigError::ClockTooShort)
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn peer_count(&self) -> usize {
        count_peers(&self.occupants)
    }

    pub(crate) fn time_control(&self) -> Option<TimeControl> {
        self.time_control.parse().ok()
    }

    pub(crate) fn create_session(
        &self,
        invitation: &Invitation,
    ) -> Result<Session, RoomConfigError> {
        let revision = Some(invitation.revision.into());
        let mut lines = self.start_text.splitn(2, '\n');
        let (options, position) = (lines.next().unwrap_or_default(), lines.next());
        let start_session = Session::from_parts(invitation.game.id, options, position, revision)?;
        self.validate(&start_session).map(|()| start_session)
    }
}
