//! The injected source of randomness.

/// Fills its argument with cryptographically secure random bytes.
pub type EntropySource = fn(&mut [u8]);

pub fn generate_random_bytes<const N: usize>(entropy: EntropySource) -> [u8; N] {
    let mut bytes = [0; N];
    entropy(&mut bytes);
    bytes
}
