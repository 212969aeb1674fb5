//! BIP 340 Schnorr signatures over a 32-byte digest.

use std::convert::Infallible;

pub use k256::schnorr::SigningKey;
use k256::schnorr::signature::hazmat::{PrehashVerifier, RandomizedPrehashSigner};
use k256::schnorr::signature::rand_core::{TryCryptoRng, TryRng};
use k256::schnorr::{Signature, VerifyingKey};

use crate::crypto::entropy::{EntropySource, generate_random_bytes};

/// A public key in BIP 340 encoding.
pub type PublicKey = [u8; 32];

pub fn derive_public_key(key: &SigningKey) -> PublicKey {
    key.verifying_key().to_bytes().into()
}

/// `entropy` provides BIP 340's auxiliary randomness.
pub fn sign_digest(key: &SigningKey, digest: &[u8; 32], entropy: EntropySource) -> [u8; 64] {
    let signature = key.sign_prehash_with_rng(&mut EntropyRng(entropy), digest);
    signature.expect("signing fails only if a hash is zero modulo the curve order").to_bytes()
}

pub fn verify_digest(key: &PublicKey, digest: &[u8; 32], signature: &[u8; 64]) -> bool {
    Signature::try_from(&signature[..])
        .and_then(|signature| VerifyingKey::from_slice(key)?.verify_prehash(digest, &signature))
        .is_ok()
}

/// Adapts an [`EntropySource`] to the signer's RNG interface.
struct EntropyRng(EntropySource);

impl TryRng for EntropyRng {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(u32::from_le_bytes(generate_random_bytes(self.0)))
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(u64::from_le_bytes(generate_random_bytes(self.0)))
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0(bytes);
        Ok(())
    }
}

impl TryCryptoRng for EntropyRng {}
