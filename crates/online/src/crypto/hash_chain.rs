//! Hash chains for commit-reveal randomness (dice and cards). A peer commits to the last link on
//! joining, and reveals one preimage for each roll, so nobody can predict or choose a link.

use serde::{Deserialize, Serialize};

use crate::crypto::cipher::hash_parts;
use crate::crypto::{PublicKey, SeatSecret};

/// The maximum number of rolls in a room.
pub const CHAIN_LENGTH: u32 = 4_096;

pub type ChainLink = [u8; 16];

/// The revealed part of a chain. Links revealed earlier are derived from `latest_link`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HashChain {
    pub roll_count: u32,
    pub latest_link: ChainLink,
}

/// Each hash includes `owner`, so that a peer cannot replay another peer's chain as its own.
fn iterate_hash(owner: &PublicKey, link: ChainLink, iteration_count: u32) -> ChainLink {
    (0..iteration_count).fold(link, |link, _| hash_parts(&[owner, &link]))
}

impl HashChain {
    pub fn from_secret(secret: &SeatSecret, owner: &PublicKey, roll_count: u32) -> Self {
        Self {
            roll_count,
            latest_link: iterate_hash(
                owner,
                secret.derive_key("chain"),
                CHAIN_LENGTH.saturating_sub(roll_count),
            ),
        }
    }

    /// Returns the link revealed after `roll_count` rolls. For 0, that is the commitment.
    pub fn derive_link(&self, owner: &PublicKey, roll_count: u32) -> Option<ChainLink> {
        let iteration_count =
            self.roll_count.checked_sub(roll_count).filter(|_| self.roll_count <= CHAIN_LENGTH)?;
        Some(iterate_hash(owner, self.latest_link, iteration_count))
    }
}

/// Combines the peers' links into the seed of one roll.
pub fn combine_into_seed(links: &[ChainLink]) -> u64 {
    u64::from_le_bytes(hash_parts(&[links.as_flattened()]))
}
