//! A Nostr event, as NIP-01 defines it, with the expiry of NIP-40.

use data_encoding::HEXLOWER;

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::crypto::cipher::hash_parts;
use crate::crypto::{EntropySource, PublicKey, SigningKey, schnorr};

/// An addressable kind: a relay stores only the latest event for each key and `d` tag.
pub const EVENT_KIND: u32 = 36_462;
pub const EVENT_TTL_SECONDS: u64 = 90 * 24 * 60 * 60;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NostrEvent {
    pub id: String,
    pub pubkey: String,
    pub created_at: u64,
    pub kind: u32,
    pub tags: Vec<Vec<String>>,
    pub content: String,
    pub sig: String,
}

fn decode_hex<const N: usize>(hex: &str) -> Option<[u8; N]> {
    HEXLOWER.decode(hex.as_bytes()).ok()?.try_into().ok()
}

impl NostrEvent {
    /// Builds an event without verifying `signature`. [`NostrEvent::is_authentic`] verifies it.
    pub fn from_parts(
        author: &PublicKey,
        tag: &str,
        [created_at, expiry]: [u64; 2],
        content: String,
        signature: &[u8],
    ) -> Self {
        let tags = [["d", tag], ["expiration", &expiry.to_string()]];
        let mut event = Self {
            id: String::new(),
            pubkey: HEXLOWER.encode(author),
            created_at,
            kind: EVENT_KIND,
            tags: tags.iter().map(|tag| tag.map(String::from).into()).collect(),
            content,
            sig: HEXLOWER.encode(signature),
        };
        event.id = HEXLOWER.encode(&event.compute_digest());
        event
    }

    pub fn new_signed(
        key: &SigningKey,
        tag: &str,
        timestamps: [u64; 2],
        content: String,
        entropy: EntropySource,
    ) -> Self {
        let mut event =
            Self::from_parts(&schnorr::derive_public_key(key), tag, timestamps, content, &[]);
        event.sig = HEXLOWER.encode(&schnorr::sign_digest(key, &event.compute_digest(), entropy));
        event
    }

    fn compute_digest(&self) -> [u8; 32] {
        let Self { pubkey, created_at, kind, tags, content, .. } = self;
        hash_parts(&[json!([0, pubkey, created_at, kind, tags, content]).to_string().as_bytes()])
    }

    pub fn author(&self) -> Option<PublicKey> {
        decode_hex(&self.pubkey)
    }

    pub fn signature(&self) -> Option<[u8; 64]> {
        decode_hex(&self.sig)
    }

    /// Whether it equals what [`NostrEvent::from_parts`] builds for the room `tag`, and has a valid
    /// signature.
    pub fn is_authentic(&self, tag: &str) -> bool {
        let (Some(author), Some(signature), Some(expiry)) =
            (self.author(), self.signature(), self.created_at.checked_add(EVENT_TTL_SECONDS))
        else {
            return false;
        };
        let timestamps = [self.created_at, expiry];
        Self::from_parts(&author, tag, timestamps, self.content.clone(), &signature) == *self
            && schnorr::verify_digest(&author, &self.compute_digest(), &signature)
    }

    /// Whether a relay that received both would store this event rather than `other_event`.
    pub fn supersedes(&self, other_event: &Self) -> bool {
        (self.created_at, &other_event.id) > (other_event.created_at, &self.id)
    }
}
