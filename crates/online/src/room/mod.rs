//! One device's replica of a room.
//!
//! [`Room`] updates five components, each of which owns its state: `LocalPeer` (identity and own
//! log), `Replicator` (events and relays), `ReducedGame` (seating and reducer), `StepTimer` and
//! `SnapshotStore`. `commands`, `view` and `status` are read-only functions of `RoomState`.

mod commands;
mod coordinator;
mod handler;
mod known_logs;
mod local_peer;
mod optimistic_state;
mod persistence;
mod reduced_game;
mod replicator;
mod snapshot;
mod state;
mod status;
mod step_timer;
mod view;

pub use coordinator::{Environment, Room, RoomOpenError};
pub use handler::RoomHandler;
pub use persistence::get_invitation_code;
pub use status::{DeliveryStatus, PHRASES, Proposal, RoomPhase, RoomStatus};
