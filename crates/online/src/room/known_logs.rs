//! The latest log of each author that this device knows.

use crate::crypto::PublicKey;
use crate::invitation::Invitation;
use crate::log::event_store::{EventStore, list_assigned_guests};
use crate::log::message::PeerLog;
use crate::log::room_config::RoomConfig;
use crate::room::local_peer::LocalPeer;

/// The local peer's log, which may be unpublished, and every other author's from its event.
#[derive(Clone, Copy)]
pub struct KnownLogs<'a> {
    creator_key: &'a PublicKey,
    local_peer: &'a LocalPeer,
    event_store: &'a EventStore,
}

impl<'a> KnownLogs<'a> {
    pub fn new(
        invitation: &'a Invitation,
        local_peer: &'a LocalPeer,
        event_store: &'a EventStore,
    ) -> Self {
        Self { creator_key: &invitation.creator_key, local_peer, event_store }
    }

    pub fn get(self, key: &PublicKey) -> Option<&'a PeerLog> {
        if key == self.local_peer.public_key() {
            self.local_peer.log()
        } else {
            self.event_store.get_log(key)
        }
    }

    /// The logs of `keys`, up to the first that is missing.
    pub fn collect_logs(self, keys: &[PublicKey]) -> Vec<(PublicKey, &'a PeerLog)> {
        keys.iter().map_while(|key| Some((*key, self.get(key)?))).collect()
    }

    /// The keys that may have a log. The local peer's can occur twice.
    pub fn keys(self) -> impl Iterator<Item = &'a PublicKey> {
        self.event_store.iter().map(|(key, _)| key).chain([self.local_peer.public_key()])
    }

    pub fn config(self) -> Option<&'a RoomConfig> {
        self.get(self.creator_key)?.config.as_ref()
    }

    pub fn list_assigned_guests(self) -> Vec<PublicKey> {
        self.get(self.creator_key).map_or_else(Vec::new, list_assigned_guests)
    }

    /// Whether the creator may have a seat left to assign.
    pub fn has_unassigned_seat(self) -> bool {
        self.config()
            .is_none_or(|config| 1 + self.list_assigned_guests().len() < config.peer_count())
    }
}
