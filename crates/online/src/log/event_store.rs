//! Stores the latest valid event of each author in a room.

use std::collections::BTreeMap;

use data_encoding::BASE64;

use serde::{Deserialize, Serialize};

use crate::crypto::{EntropySource, PublicKey, SigningKey, cipher, generate_random_bytes, schnorr};
use crate::invitation::Invitation;
use crate::log::message::{self, Divergence, Message, PeerLog, StepTimestamp};
use crate::nostr::event::{EVENT_TTL_SECONDS, NostrEvent};

/// In characters. With the rest of its event, it is within the 64 KB that relays commonly allow.
pub const MAX_CONTENT_LENGTH: usize = 60_000;
/// Bounds the number of peers that can be waiting for a seat.
const MAX_AUTHORS: usize = 32;

pub struct DecryptedEvent {
    pub event: NostrEvent,
    pub step_timestamp: StepTimestamp,
    pub log: PeerLog,
}

/// An event without the fields that its room implies, for storage and for links.
#[derive(Clone, Serialize, Deserialize)]
pub struct CompactEvent {
    author: PublicKey,
    created_at: u64,
    ciphertext: Vec<u8>,
    signature: Vec<u8>,
}

impl DecryptedEvent {
    pub fn to_compact(&self) -> CompactEvent {
        const INVARIANT_MESSAGE: &str = "a decrypted event was verified, or created on this device";
        CompactEvent {
            author: self.event.author().expect(INVARIANT_MESSAGE),
            created_at: self.event.created_at,
            ciphertext: BASE64.decode(self.event.content.as_bytes()).expect(INVARIANT_MESSAGE),
            signature: self.event.signature().expect(INVARIANT_MESSAGE).into(),
        }
    }
}

pub enum IngestResult {
    /// The event has new log content.
    Updated,
    /// The event is a duplicate, is stale, or is not a valid event of this room.
    Ignored,
    Diverged(Box<DecryptedEvent>, Divergence),
}

pub struct EventStore {
    tag: String,
    cipher_key: [u8; 32],
    creator_key: PublicKey,
    events: BTreeMap<PublicKey, DecryptedEvent>,
    /// For each author, the latest event that a relay could be storing.
    latest_seen_events: BTreeMap<PublicKey, NostrEvent>,
}

impl EventStore {
    pub fn new(invitation: &Invitation) -> Self {
        let (tag, cipher_key) = (invitation.derive_tag(), invitation.derive_cipher_key());
        Self {
            tag,
            cipher_key,
            creator_key: invitation.creator_key,
            events: BTreeMap::new(),
            latest_seen_events: BTreeMap::new(),
        }
    }

    /// The room's `d` tag.
    pub fn tag(&self) -> &str {
        &self.tag
    }

    pub fn get(&self, author: &PublicKey) -> Option<&DecryptedEvent> {
        self.events.get(author)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&PublicKey, &DecryptedEvent)> {
        self.events.iter()
    }

    pub fn get_log(&self, key: &PublicKey) -> Option<&PeerLog> {
        self.events.get(key).map(|decrypted_event| &decrypted_event.log)
    }

    pub fn expand_event(
        &self,
        CompactEvent { author, created_at, ciphertext, signature }: &CompactEvent,
    ) -> NostrEvent {
        let timestamps = [*created_at, created_at.saturating_add(EVENT_TTL_SECONDS)];
        NostrEvent::from_parts(author, &self.tag, timestamps, BASE64.encode(ciphertext), signature)
    }

    /// Encrypts and signs `log`. `created_at` exceeds that of every known event by `signer`, even
    /// within one second.
    pub fn create_event(
        &self,
        signer: &SigningKey,
        step_timestamp: StepTimestamp,
        log: PeerLog,
        now_seconds: u64,
        entropy: EntropySource,
    ) -> DecryptedEvent {
        let (author, nonce) = (schnorr::derive_public_key(signer), generate_random_bytes(entropy));
        let ciphertext = cipher::encrypt(
            &self.cipher_key,
            &nonce,
            &author,
            &message::encode_payload(step_timestamp, &log),
        );
        let content = BASE64.encode(&[&nonce[..], &ciphertext].concat());
        let created_at = self
            .latest_seen_events
            .get(&author)
            .map_or(0, |event| event.created_at + 1)
            .max(now_seconds);
        let event = NostrEvent::new_signed(
            signer,
            &self.tag,
            [created_at, created_at + EVENT_TTL_SECONDS],
            content,
            entropy,
        );
        DecryptedEvent { event, step_timestamp, log }
    }

    pub fn insert(&mut self, author: PublicKey, decrypted_event: DecryptedEvent) {
        self.track_latest_event(author, &decrypted_event.event);
        self.events.insert(author, decrypted_event);
    }

    fn track_latest_event(&mut self, author: PublicKey, event: &NostrEvent) {
        if self
            .latest_seen_events
            .get(&author)
            .is_none_or(|latest_event| event.supersedes(latest_event))
        {
            self.latest_seen_events.insert(author, event.clone());
        }
    }

    /// Whether relays would replace the event stored here for `author` with another of its events.
    pub fn is_superseded(&self, author: &PublicKey) -> bool {
        self.events
            .get(author)
            .zip(self.latest_seen_events.get(author))
            .is_some_and(|(decrypted_event, latest_event)| decrypted_event.event != *latest_event)
    }

    /// The cheap checks come first.
    fn decrypt_event(&self, event: NostrEvent, author: &PublicKey) -> Option<DecryptedEvent> {
        let content = Some(&event.content).filter(|content| content.len() <= MAX_CONTENT_LENGTH)?;
        let bytes = BASE64.decode(content.as_bytes()).ok()?;
        let (nonce, ciphertext) = bytes.split_first_chunk()?;
        let plaintext = cipher::decrypt(&self.cipher_key, nonce, author, ciphertext)?;
        let (step_timestamp, log) =
            event.is_authentic(&self.tag).then(|| message::decode_payload(&plaintext))??;
        Some(DecryptedEvent { event, step_timestamp, log })
    }

    pub fn ingest_event(&mut self, event: NostrEvent) -> IngestResult {
        let should_process = |author: &PublicKey| match self.events.get(author) {
            Some(existing_event) => {
                existing_event.event.id != event.id
                    && self.latest_seen_events[author].id != event.id
            }
            None => self.events.len() < MAX_AUTHORS || self.has_seat(author),
        };
        let Some(author) = event.author().filter(should_process) else {
            return IngestResult::Ignored;
        };
        let Some(decrypted_event) = self.decrypt_event(event, &author) else {
            return IngestResult::Ignored;
        };
        self.track_latest_event(author, &decrypted_event.event);
        let (should_store, result) = match self.events.get(&author) {
            None => (true, IngestResult::Updated),
            Some(existing_event) if existing_event.log == decrypted_event.log => {
                (decrypted_event.event.supersedes(&existing_event.event), IngestResult::Ignored)
            }
            Some(existing_event)
                if existing_event.log.verify_extends(&decrypted_event.log, &author).is_ok() =>
            {
                (false, IngestResult::Ignored)
            }
            Some(existing_event) => {
                match decrypted_event.log.verify_extends(&existing_event.log, &author) {
                    Ok(()) => (true, IngestResult::Updated),
                    Err(divergence) => {
                        return IngestResult::Diverged(Box::new(decrypted_event), divergence);
                    }
                }
            }
        };
        if should_store {
            self.events.insert(author, decrypted_event);
        }
        result
    }

    fn has_seat(&self, key: &PublicKey) -> bool {
        *key == self.creator_key
            || self
                .get_log(&self.creator_key)
                .is_some_and(|log| list_assigned_guests(log).contains(key))
    }
}

/// The guests to whom the creator has assigned seats, in order.
pub fn list_assigned_guests(creator_log: &PeerLog) -> Vec<PublicKey> {
    let mut guests = Vec::new();
    let max_guest_count =
        creator_log.config.as_ref().map_or(0, |config| config.peer_count().saturating_sub(1));
    for entry in &creator_log.entries {
        match entry.message {
            Message::AssignSeat(key)
                if guests.len() < max_guest_count && !guests.contains(&key) =>
            {
                guests.push(key)
            }
            _ => {}
        }
    }
    guests
}
