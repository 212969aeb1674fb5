//! The seating and the game that result from the logs, with the protocol violations found in them.

use std::collections::BTreeSet;

use crate::crypto::PublicKey;
use crate::invitation::Invitation;
use crate::log::message::{Divergence, Message};
use crate::log::reducer::{LogReducer, ProtocolViolation, RoomGame};
use crate::log::room_config::{PeerIndex, RoomConfigError};
use crate::room::known_logs::KnownLogs;

#[derive(Default)]
pub struct ReducedGame {
    /// The public keys of the peers that have joined, by peer index.
    peer_keys: Vec<PublicKey>,
    /// Present once the room's config is known. It stays at step 0 until all seats are taken.
    reducer: Option<LogReducer>,
    config_error: Option<RoomConfigError>,
    /// A new timeout claim can change steps that `reducer` has already applied.
    claim_count: usize,
    /// The authors that published a log which diverges from an earlier one.
    divergences: BTreeSet<(PublicKey, ProtocolViolation)>,
}

impl ReducedGame {
    pub fn peer_keys(&self) -> &[PublicKey] {
        &self.peer_keys
    }

    pub fn find_peer(&self, key: &PublicKey) -> Option<PeerIndex> {
        self.peer_keys.iter().position(|peer_key| peer_key == key)
    }

    pub fn reducer(&self) -> Option<&LogReducer> {
        self.reducer.as_ref()
    }

    pub fn finished_games(&self) -> &[RoomGame] {
        self.reducer().map_or(&[], |reducer| &reducer.finished_games)
    }

    pub fn config_error(&self) -> Option<&RoomConfigError> {
        self.config_error.as_ref()
    }

    /// Makes the next [`ReducedGame::replay_logs`] start from step 0.
    pub fn invalidate(&mut self) {
        self.reducer = None;
    }

    /// Advances the reducer over `logs`. It restarts from step 0 if the history may have changed.
    pub fn replay_logs(&mut self, invitation: &Invitation, logs: KnownLogs<'_>) {
        let Some(config) = logs.config() else { return };
        let peer_keys = assign_seats(invitation.creator_key, logs, config.peer_count());
        let entries = peer_keys.iter().filter_map(|key| logs.get(key)).flat_map(|log| &log.entries);
        let claim_count =
            entries.filter(|entry| matches!(entry.message, Message::ClaimTimeout(_))).count();
        let cached_reducer = self
            .reducer
            .take()
            .filter(|_| (&peer_keys, claim_count) == (&self.peer_keys, self.claim_count));
        (self.peer_keys, self.claim_count) = (peer_keys, claim_count);
        let create_reducer =
            || config.create_session(invitation).map(|session| LogReducer::new(session, config));
        match cached_reducer.map_or_else(create_reducer, Ok) {
            Ok(mut reducer) => {
                let peer_logs = logs.collect_logs(&self.peer_keys);
                if peer_logs.len() == config.peer_count() {
                    reducer.advance(&peer_logs);
                }
                self.reducer = Some(reducer);
            }
            Err(error) => self.config_error = Some(error),
        }
    }

    /// Returns whether the violation is new.
    pub fn record_divergence(&mut self, author: PublicKey, divergence: Divergence) -> bool {
        let violation = match divergence {
            Divergence::Chain => ProtocolViolation::ManipulatedRoll,
            Divergence::History => ProtocolViolation::RewrittenHistory,
        };
        self.divergences.insert((author, violation))
    }

    pub fn has_diverged(&self, author: &PublicKey) -> bool {
        self.divergences.iter().any(|(key, _)| key == author)
    }

    /// The seated peers' divergences, followed by the violations that the reducer found.
    pub fn list_violations(&self) -> impl Iterator<Item = (PeerIndex, ProtocolViolation)> {
        let divergences = self
            .divergences
            .iter()
            .filter_map(|(key, violation)| Some((self.find_peer(key)?, *violation)));
        divergences
            .chain(self.reducer.iter().flat_map(|reducer| reducer.violations.iter().copied()))
    }
}

/// The creator, the guests that it has assigned, and then the applicants in order of joining.
fn assign_seats(creator_key: PublicKey, logs: KnownLogs<'_>, peer_count: usize) -> Vec<PublicKey> {
    let mut peer_keys = vec![creator_key];
    peer_keys.extend(logs.list_assigned_guests().into_iter().filter(|key| *key != creator_key));
    let to_applicant = |key: &PublicKey| Some((logs.get(key)?.joined_at, *key));
    let applicants: BTreeSet<_> =
        logs.keys().filter(|key| !peer_keys.contains(key)).filter_map(to_applicant).collect();
    peer_keys.extend(applicants.into_iter().map(|(_, key)| key));
    peer_keys.truncate(peer_count);
    peer_keys
}
