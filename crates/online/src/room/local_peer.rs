//! This device's identity in a room, its own log, and when that log may be published.

use xenoboard_match::Millis;

use crate::crypto::hash_chain::HashChain;
use crate::crypto::{PublicKey, SeatSecret, SigningKey, schnorr};
use crate::log::message::{LogEntry, MAX_LOG_ENTRIES, Message, PeerLog, sanitise_name};
use crate::log::room_config::RoomConfig;

/// How long the moves of an unfinished turn wait for the next move, to be published as one event.
const PUBLISH_DEBOUNCE_MS: Millis = 2_000;
/// After another device of the same seat appends to the log, it runs the bots for this long.
const OTHER_DEVICE_LEASE_MS: Millis = 15_000;

pub struct LocalPeer {
    secret: SeatSecret,
    signing_key: SigningKey,
    public_key: PublicKey,
    /// The name under which this device will take a seat, if one is free.
    requested_name: Option<String>,
    /// May be ahead of the last event, which is all that other peers can have received.
    log: Option<PeerLog>,
    /// The tokens of a set-up in progress.
    draft: Vec<String>,
    /// When this tab last appended to the log, and when another device of the same seat did.
    last_append_at: Millis,
    other_device_append_at: Option<Millis>,
    /// No event is created from `log` before this time, since more messages are expected.
    debounce_until: Millis,
    has_discarded_messages: bool,
}

impl LocalPeer {
    pub fn new(secret: SeatSecret) -> Self {
        let signing_key = secret.signing_key();
        Self {
            secret,
            public_key: schnorr::derive_public_key(&signing_key),
            signing_key,
            requested_name: None,
            log: None,
            draft: Vec::new(),
            last_append_at: 0,
            other_device_append_at: None,
            debounce_until: 0,
            has_discarded_messages: false,
        }
    }

    pub fn secret(&self) -> &SeatSecret {
        &self.secret
    }

    pub fn signing_key(&self) -> &SigningKey {
        &self.signing_key
    }

    pub fn public_key(&self) -> &PublicKey {
        &self.public_key
    }

    /// Switches a spectator to the identity of a seat, whose published log is `log`.
    pub fn set_identity(&mut self, secret: SeatSecret, log: Option<PeerLog>) {
        let Self { signing_key, public_key, .. } = Self::new(secret);
        (self.secret, self.signing_key, self.public_key, self.log) =
            (secret, signing_key, public_key, log);
    }

    pub fn requested_name(&self) -> Option<&str> {
        self.requested_name.as_deref()
    }

    pub fn set_requested_name(&mut self, name: Option<String>) {
        self.requested_name = name;
    }

    pub fn draft(&self) -> &[String] {
        &self.draft
    }

    pub fn set_draft(&mut self, draft: Vec<String>) {
        self.draft = draft;
    }

    pub fn log(&self) -> Option<&PeerLog> {
        self.log.as_ref()
    }

    #[cfg(test)]
    pub fn log_mut(&mut self) -> Option<&mut PeerLog> {
        self.log.as_mut()
    }

    pub fn create_log(&mut self, name: &str, config: Option<RoomConfig>, now: Millis) {
        let (name, joined_at) = (sanitise_name(name), now / 1_000);
        let chain = HashChain::from_secret(&self.secret, &self.public_key, 0);
        self.log = Some(PeerLog { name, joined_at, config, chain, entries: Vec::new() });
    }

    /// Returns whether there is a log, with capacity for `entry`.
    pub fn try_append(&mut self, entry: LogEntry) -> bool {
        let is_optional = matches!(entry.message, Message::Move { .. } | Message::Phrase(_));
        let has_capacity = |log: &&mut PeerLog| {
            log.entries.len() < MAX_LOG_ENTRIES && !(is_optional && log.is_full())
        };
        self.log.as_mut().filter(has_capacity).map(|log| log.entries.push(entry)).is_some()
    }

    /// Reveals the hash chain up to the link for roll number `roll_count`.
    pub fn reveal_chain(&mut self, roll_count: u32) {
        if let Some(log) = &mut self.log {
            log.chain = HashChain::from_secret(&self.secret, &self.public_key, roll_count);
        }
    }

    /// Whether `other_log` has all of the local log, and more.
    pub fn is_behind(&self, other_log: &PeerLog) -> bool {
        self.log().is_none_or(|log| {
            log != other_log && other_log.verify_extends(log, &self.public_key).is_ok()
        })
    }

    /// Merges a log from another device of this seat. Returns whether the two conflict, in which
    /// case the local messages are discarded.
    pub fn merge_log(&mut self, remote_log: &PeerLog, now: Millis) -> bool {
        let has_conflict = match &self.log {
            Some(log) if log.verify_extends(remote_log, &self.public_key).is_ok() => return false,
            Some(log) => remote_log.verify_extends(log, &self.public_key).is_err(),
            None => false,
        };
        self.has_discarded_messages |= has_conflict;
        self.other_device_append_at = self.log.replace(remote_log.clone()).map(|_| now);
        has_conflict
    }

    pub fn has_discarded_messages(&self) -> bool {
        self.has_discarded_messages
    }

    /// Records that this tab changed the log, which makes it due for publishing.
    pub fn mark_appended(&mut self, now: Millis) {
        (self.last_append_at, self.other_device_append_at, self.debounce_until) = (now, None, 0);
    }

    pub fn debounce_publish(&mut self) {
        self.debounce_until = self.last_append_at + PUBLISH_DEBOUNCE_MS;
    }

    pub fn is_debouncing(&self, now: Millis) -> bool {
        now < self.debounce_until
    }

    /// When this tab's last change became, or will become, due for publishing.
    pub fn publish_due_at(&self) -> Millis {
        self.last_append_at.max(self.debounce_until)
    }

    pub fn has_other_device_lease(&self, now: Millis) -> bool {
        self.other_device_append_at.is_some_and(|timestamp| now < timestamp + OTHER_DEVICE_LEASE_MS)
    }

    pub fn clear_other_device_lease(&mut self) {
        self.other_device_append_at = None;
    }
}
