//! A peer's secret in one room, from which all its keys for that room are derived.

use serde::{Deserialize, Serialize};

use crate::crypto::cipher::derive_key;
use crate::crypto::link_code::{CodeError, decode_code, encode_code};
use crate::crypto::schnorr::derive_public_key;
use crate::crypto::{EntropySource, PublicKey, SigningKey, generate_random_bytes};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatSecret([u8; 16]);

impl SeatSecret {
    pub(crate) fn new(entropy: EntropySource) -> Self {
        Self(generate_random_bytes(entropy))
    }

    pub(crate) fn derive_key<const N: usize>(&self, label: &str) -> [u8; N] {
        derive_key(&self.0, label)
    }

    pub(crate) fn signing_key(&self) -> SigningKey {
        let key = SigningKey::from_slice(&self.derive_key::<32>("signing"));
        key.expect("only one value in 2^127 is an invalid key")
    }

    pub(crate) fn public_key(&self) -> PublicKey {
        derive_public_key(&self.signing_key())
    }

    pub fn to_code(&self) -> String {
        encode_code(&self.0, "seat")
    }

    pub(crate) fn from_code(code: &str) -> Result<Self, CodeError> {
        decode_code(code, "seat").map(Self)
    }
}
