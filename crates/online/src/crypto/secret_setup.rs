//! Commit-reveal for secret set-ups: each is encrypted under its own key, which is revealed once
//! every seat has committed.

use serde::{Deserialize, Serialize};

use crate::crypto::SeatSecret;
use crate::crypto::cipher::{self, derive_key, hash_parts};

/// Padding keeps the ciphertext's length from leaking the set-up.
const PADDING_BLOCK_BYTES: usize = 192;

pub type SetupKey = [u8; 16];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EncryptedSetup {
    /// A key commitment: the cipher alone would allow a ciphertext that decrypts under two keys.
    key_hash: [u8; 32],
    nonce: cipher::Nonce,
    ciphertext: Vec<u8>,
}

/// `step` is the step of the room's history at which the set-up is committed.
pub fn derive_setup_key(secret: &SeatSecret, step: u32) -> SetupKey {
    secret.derive_key(&format!("set-up {step}"))
}

impl EncryptedSetup {
    pub fn new(key: &SetupKey, nonce: cipher::Nonce, tokens: &[String]) -> Self {
        let mut plaintext = tokens.join(" ").into_bytes();
        plaintext.resize(plaintext.len().next_multiple_of(PADDING_BLOCK_BYTES), b' ');
        let ciphertext = cipher::encrypt(&derive_key(key, "set-up"), &nonce, &[], &plaintext);
        Self { key_hash: hash_parts(&[key]), nonce, ciphertext }
    }

    pub fn matches_key(&self, key: &SetupKey) -> bool {
        self.key_hash == hash_parts(&[key])
    }

    /// Returns the set-up's tokens, or `None` if the ciphertext is corrupt.
    pub fn decrypt(&self, key: &SetupKey) -> Option<Vec<String>> {
        let plaintext =
            cipher::decrypt(&derive_key(key, "set-up"), &self.nonce, &[], &self.ciphertext)?;
        Some(str::from_utf8(&plaintext).ok()?.split_whitespace().map(String::from).collect())
    }
}
