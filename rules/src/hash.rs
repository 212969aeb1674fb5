//! Platform-independent hashing. Saved games derive their dice from it, and links their checksums,
//! so the algorithm must never change.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasherDefault, Hash, Hasher};

pub(crate) type PositionSet = HashSet<u64, BuildHasherDefault<StableHasher>>;
pub(crate) type PositionMap<T> = HashMap<u64, T, BuildHasherDefault<StableHasher>>;

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// For hashes that are stored, or must be identical in every release.
pub(crate) fn compute_stable_hash(words: &[u64], byte_strings: &[&[u8]]) -> u64 {
    let mut hasher = StableHasher::default();
    words.iter().for_each(|&word| hasher.write_u64(word));
    byte_strings.iter().for_each(|bytes| hasher.write(bytes));
    hasher.finish()
}

/// For in-memory tables only, since the bytes that `Hash` writes may change between compiler
/// versions.
pub(crate) fn hash_value(value: &impl Hash) -> u64 {
    let mut hasher = StableHasher::default();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A position hash, which is never stored. The words are mixed independently, which is several
/// times faster than the serial mixing of `StableHasher`.
#[inline(always)]
pub(crate) fn hash_words<const N: usize>(words: [u64; N]) -> u64 {
    let (mut hash, mut salt) = (0_u64, 0_u64);
    for word in words {
        salt = salt.wrapping_add(GOLDEN_RATIO);
        hash = hash.wrapping_add(mix_bits(word ^ salt));
    }
    hash
}

/// The SplitMix64 finaliser.
#[inline(always)]
fn mix_bits(word: u64) -> u64 {
    let mixed_word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed_word = (mixed_word ^ mixed_word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed_word ^ mixed_word >> 31
}

#[derive(Default)]
pub(crate) struct StableHasher(u64);

impl Hasher for StableHasher {
    fn write(&mut self, bytes: &[u8]) {
        let (words, remainder) = bytes.as_chunks::<8>();
        for word in words {
            self.write_u64(u64::from_le_bytes(*word));
        }
        if !remainder.is_empty() {
            self.write_u64(remainder.iter().fold(1, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = mix_bits((self.0 ^ word).wrapping_add(GOLDEN_RATIO));
    }

    // Lengths and enum discriminants are 32 bits wide in wasm.
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
