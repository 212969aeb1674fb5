//! Exchanges a room's events with the relays, or through a link when no relay accepts them.

use std::collections::{BTreeMap, BTreeSet};

use data_encoding::{BASE64URL_NOPAD, HEXLOWER};
use serde_json::{Value, json};
use xenoboard_match::Millis;

use crate::crypto::{EntropySource, PublicKey};
use crate::invitation::Invitation;
use crate::log::event_store::{CompactEvent, DecryptedEvent, EventStore, IngestResult};
use crate::log::message::{LogPosition, serialise_value};
use crate::nostr::event::{EVENT_KIND, NostrEvent};
use crate::nostr::{DesiredState, RelayPool, Transport};
use crate::room::local_peer::LocalPeer;
use crate::room::step_timer::StepTimer;

/// How long an event's author has to publish it to a relay, before this device republishes it.
const REPUBLISH_DELAY_MS: Millis = 5_000;
/// An event that no relay has stored is re-signed at this age, since its timestamp starts a clock.
const UNSENT_REFRESH_AGE_MS: Millis = 30_000;
/// Any event is re-signed at this age, so that an active game never expires.
const REFRESH_AGE_MS: Millis = 7 * 24 * 60 * 60 * 1_000;
const MAX_APPLICANTS: usize = 50;
/// In characters: every seat's event at its maximum length.
const MAX_BUNDLE_LENGTH: usize = 750_000;

pub struct Replicator {
    event_store: EventStore,
    relays: RelayPool,
    creator_key: PublicKey,
    /// When each author's log last changed.
    received_at: BTreeMap<PublicKey, Millis>,
}

impl Replicator {
    pub fn new(invitation: &Invitation, transport: Box<dyn Transport>) -> Self {
        Self {
            event_store: EventStore::new(invitation),
            relays: RelayPool::new(transport),
            creator_key: invitation.creator_key,
            received_at: BTreeMap::new(),
        }
    }

    pub fn event_store(&self) -> &EventStore {
        &self.event_store
    }

    pub fn relays(&self) -> &RelayPool {
        &self.relays
    }

    pub fn reconnect(&mut self) {
        self.relays.reconnect();
    }

    pub fn receive_events(&mut self, now: Millis) -> Vec<NostrEvent> {
        let received_events = self.relays.receive_events(now);
        for (relay_index, event) in &received_events {
            // A relay that sends an older event has lost the newer one.
            if let Some(stored_event) =
                event.author().and_then(|author| self.event_store.get(&author))
                && stored_event.event.supersedes(event)
            {
                self.relays.mark_missing(*relay_index, &stored_event.event);
            }
        }
        received_events.into_iter().map(|(_, event)| event).collect()
    }

    pub fn ingest_event(
        &mut self,
        author: PublicKey,
        event: NostrEvent,
        local_peer: &LocalPeer,
        now: Millis,
    ) -> IngestResult {
        match self.event_store.ingest_event(event) {
            IngestResult::Updated => {}
            // Two devices of one seat appended concurrently, and the game continued from the
            // other's log.
            IngestResult::Diverged(remote_event, _)
                if author == *local_peer.public_key()
                    && local_peer
                        .log()
                        .is_some_and(|log| log.entries.len() < remote_event.log.entries.len()) =>
            {
                self.event_store.insert(author, *remote_event);
            }
            result => return result,
        }
        self.received_at.insert(author, now);
        IngestResult::Updated
    }

    /// The earliest time at which, according to `peer_keys`, the step at `position` began.
    pub fn find_step_start(
        &self,
        peer_keys: &[PublicKey],
        position: LogPosition,
    ) -> Option<Millis> {
        let timestamps =
            peer_keys.iter().filter_map(|key| Some(self.event_store.get(key)?.step_timestamp));
        timestamps
            .filter(|timestamp| timestamp.position == position)
            .map(|timestamp| timestamp.unix_seconds.saturating_mul(1_000))
            .min()
    }

    /// Whether the local log has changed since its last event.
    pub fn has_unpublished_log(&self, local_peer: &LocalPeer) -> bool {
        local_peer.log() != self.event_store.get_log(local_peer.public_key())
    }

    /// Whether a relay has stored all of the local log.
    pub fn is_replicated(&self, local_peer: &LocalPeer) -> bool {
        local_peer.log().is_none_or(|log| {
            self.event_store.get(local_peer.public_key()).is_some_and(|stored_event| {
                stored_event.log == *log && self.relays.has_event(&stored_event.event)
            })
        })
    }

    /// Creates an event from the local log, unless the previous event is up to date. Returns
    /// whether it did. If `has_diverged`, another device's later event is not superseded.
    pub fn refresh_local_event(
        &mut self,
        local_peer: &LocalPeer,
        step_timer: &StepTimer,
        has_diverged: bool,
        now: Millis,
        entropy: EntropySource,
    ) -> bool {
        let (key, Some(log)) = (local_peer.public_key(), local_peer.log()) else { return false };
        let is_up_to_date = self.event_store.get(key).is_some_and(|stored_event| {
            let age_ms = now.saturating_sub(stored_event.event.created_at.saturating_mul(1_000));
            let is_unsent = step_timer.is_unsent() && !self.relays.has_event(&stored_event.event);
            let max_age_ms = if is_unsent { UNSENT_REFRESH_AGE_MS } else { REFRESH_AGE_MS };
            stored_event.log == *log
                && age_ms < max_age_ms
                && (has_diverged || !self.event_store.is_superseded(key))
        });
        if !is_up_to_date {
            let event = self.event_store.create_event(
                local_peer.signing_key(),
                step_timer.to_timestamp(),
                log.clone(),
                now / 1_000,
                entropy,
            );
            self.event_store.insert(*key, event);
        }
        !is_up_to_date
    }

    /// Anyone can publish under a room's tag, so known peers are also requested by author.
    fn build_filters(
        &self,
        local_key: &PublicKey,
        peer_keys: &[PublicKey],
        has_unassigned_seat: bool,
    ) -> Vec<Value> {
        let known_keys = peer_keys.iter().chain([&self.creator_key, local_key]);
        let authors: BTreeSet<_> = known_keys.map(|key| HEXLOWER.encode(key)).collect();
        let tag = [self.event_store.tag()];
        let applicant_filter = has_unassigned_seat
            .then(|| json!({ "kinds": [EVENT_KIND], "#d": tag, "limit": MAX_APPLICANTS }));
        [json!({ "kinds": [EVENT_KIND], "#d": tag, "authors": authors })]
            .into_iter()
            .chain(applicant_filter)
            .collect()
    }

    /// Updates the subscriptions, and publishes the events that a relay lacks.
    pub fn sync_relays(
        &mut self,
        local_key: &PublicKey,
        peer_keys: &[PublicKey],
        has_unassigned_seat: bool,
        now: Millis,
    ) {
        let filters = &self.build_filters(local_key, peer_keys, has_unassigned_seat);
        let should_republish = |key: &&PublicKey| {
            *key != local_key
                && self
                    .received_at
                    .get(*key)
                    .is_none_or(|timestamp| now.abs_diff(*timestamp) >= REPUBLISH_DELAY_MS)
        };
        let get_event =
            |key: &PublicKey| self.event_store.get(key).map(|stored_event| &stored_event.event);
        let peer_events: &Vec<_> =
            &peer_keys.iter().filter(should_republish).filter_map(get_event).collect();
        self.relays.sync_state(
            &DesiredState { filters, local_event: get_event(local_key), peer_events },
            now,
        );
    }

    /// Encodes the events that other peers may lack.
    pub fn encode_bundle(&self, local_key: &PublicKey, peer_keys: &[PublicKey]) -> String {
        let authors = peer_keys.iter().filter(|&key| key == local_key || peer_keys.len() > 2);
        let events = authors.filter_map(|key| self.event_store.get(key));
        let compact_events: Vec<_> = events.map(DecryptedEvent::to_compact).collect();
        BASE64URL_NOPAD.encode(&serialise_value(&compact_events))
    }

    /// Returns the first `max_events` of `bundle`, or `None` if it is malformed or one is forged.
    pub fn decode_bundle(&self, bundle: &str, max_events: usize) -> Option<Vec<NostrEvent>> {
        let is_base64url = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
        let bundle: Vec<_> = bundle.bytes().take(MAX_BUNDLE_LENGTH).filter(is_base64url).collect();
        let mut compact_events: Vec<CompactEvent> =
            postcard::from_bytes(&BASE64URL_NOPAD.decode(&bundle).ok()?).ok()?;
        compact_events.truncate(max_events);
        let events = self.expand_events(&compact_events);
        events.iter().all(|event| event.is_authentic(self.event_store.tag())).then_some(events)
    }

    pub fn expand_events(&self, compact_events: &[CompactEvent]) -> Vec<NostrEvent> {
        compact_events.iter().map(|event| self.event_store.expand_event(event)).collect()
    }
}
