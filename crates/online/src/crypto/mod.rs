//! Key derivation, authenticated encryption, signatures and commitments.

pub mod cipher;
mod entropy;
pub mod hash_chain;
pub mod link_code;
pub mod schnorr;
mod seat_secret;
pub mod secret_setup;

pub use entropy::{EntropySource, generate_random_bytes};
pub use schnorr::{PublicKey, SigningKey};
pub use seat_secret::SeatSecret;
