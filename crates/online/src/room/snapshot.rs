//! A device's persisted room state, stored in its saved game in My games. Like a log, it is
//! serialised by postcard.

use data_encoding::BASE64;
use serde::{Deserialize, Serialize};

use crate::crypto::SeatSecret;
use crate::log::event_store::CompactEvent;
use crate::log::message::{PeerLog, serialise_value};
use crate::room::state::RoomState;
use crate::room::step_timer::StepTimer;

#[derive(Serialize, Deserialize)]
pub struct RoomSnapshot {
    pub secret: SeatSecret,
    /// The name under which this device will take a seat, if one is free.
    pub name: Option<String>,
    /// This device's log, if it is ahead of its last event.
    pub unpublished_log: Option<PeerLog>,
    pub compact_events: Vec<CompactEvent>,
    pub step_timer: StepTimer,
    /// The tokens of a set-up in progress.
    pub draft: Vec<String>,
}

impl RoomSnapshot {
    pub fn new(secret: SeatSecret) -> Self {
        let (compact_events, step_timer, draft) = Default::default();
        Self { secret, name: None, unpublished_log: None, compact_events, step_timer, draft }
    }

    pub fn from_state(room: &RoomState) -> Self {
        let RoomState { local, replicator, step_timer, .. } = room;
        Self {
            secret: *local.secret(),
            name: local.requested_name().map(String::from),
            unpublished_log: local.log().filter(|_| replicator.has_unpublished_log(local)).cloned(),
            compact_events: replicator
                .event_store()
                .iter()
                .map(|(_, event)| event.to_compact())
                .collect(),
            step_timer: step_timer.clone(),
            draft: local.draft().to_vec(),
        }
    }

    pub fn encode(&self) -> String {
        BASE64.encode(&serialise_value(self))
    }

    pub fn decode(text: &str) -> Option<Self> {
        postcard::from_bytes(&BASE64.decode(text.as_bytes()).ok()?).ok()
    }
}
