//! Key derivation (HKDF), hashing, and authenticated encryption (ChaCha20-Poly1305).

use chacha20poly1305::aead::{Aead, Payload};
use chacha20poly1305::{ChaCha20Poly1305, KeyInit};
use hkdf::Hkdf;
use sha2::{Digest, Sha256};

const SALT: &[u8] = b"xenoboard room 1";

pub type Nonce = [u8; 12];

pub fn derive_key<const N: usize>(secret: &[u8], label: &str) -> [u8; N] {
    let mut key = [0; N];
    const { assert!(N <= 32) };
    Hkdf::<Sha256>::new(Some(SALT), secret)
        .expand(label.as_bytes(), &mut key)
        .expect("N is within the HKDF output limit");
    key
}

/// The first `N` bytes of the SHA-256 of the concatenated `parts`.
pub fn hash_parts<const N: usize>(parts: &[&[u8]]) -> [u8; N] {
    let digest = parts.iter().fold(Sha256::new(), Digest::chain_update).finalize();
    std::array::from_fn(|index| digest[index])
}

/// The result decrypts only with the same `associated_data`.
pub fn encrypt(key: &[u8; 32], nonce: &Nonce, associated_data: &[u8], plaintext: &[u8]) -> Vec<u8> {
    let payload = Payload { msg: plaintext, aad: associated_data };
    ChaCha20Poly1305::new(key.into())
        .encrypt(nonce.into(), payload)
        .expect("plaintext is within the cipher's 256 GiB limit")
}

pub fn decrypt(
    key: &[u8; 32],
    nonce: &Nonce,
    associated_data: &[u8],
    ciphertext: &[u8],
) -> Option<Vec<u8>> {
    let payload = Payload { msg: ciphertext, aad: associated_data };
    ChaCha20Poly1305::new(key.into()).decrypt(nonce.into(), payload).ok()
}
