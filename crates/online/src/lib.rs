//! Serverless online play over Nostr relays. See docs/online.md.
//!
//! Each peer has one append-only log of messages, which relays replicate as an encrypted event. A
//! deterministic reducer computes the game from the logs, so devices with the same logs have the
//! same game. Nothing here depends on a browser: sockets, storage, the clock and randomness are
//! injected.
//!
//! Each module imports only from those before it: `crypto`, `nostr`, `invitation`, `log`, `room`.

mod crypto;
mod invitation;
mod log;
mod nostr;
mod room;
#[cfg(test)]
mod tests;

pub use crypto::SeatSecret;
pub use invitation::{Invitation, InvitationError};
pub use log::message::{MAX_NAME_LENGTH, ProposalKind};
pub use log::room_config::{RoomConfig, RoomConfigError};
pub use nostr::{ProbeResult, RelayProbe, SocketEvent, Transport};
pub use room::{
    DeliveryStatus, Environment, PHRASES, Proposal, Room, RoomHandler, RoomOpenError, RoomPhase,
    RoomStatus, get_invitation_code,
};
