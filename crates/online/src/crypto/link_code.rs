//! The checksummed text form of the secrets in links.

use data_encoding::BASE32_NOPAD;

use crate::crypto::cipher::hash_parts;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeError {
    Truncated,
    Corrupted,
}

const CHECKSUM_LENGTH: usize = 4;

/// Encodes `bytes` in base 32, which chat and mail clients leave intact, with a checksum that also
/// covers `context`.
pub fn encode_code(bytes: &[u8], context: &str) -> String {
    let checksum = hash_parts::<CHECKSUM_LENGTH>(&[bytes, context.as_bytes()]);
    BASE32_NOPAD.encode(&[bytes, &checksum].concat()).to_ascii_lowercase()
}

/// Ignores case, whitespace, punctuation and trailing text.
pub fn decode_code<const N: usize>(code: &str, context: &str) -> Result<[u8; N], CodeError> {
    let encoded_length = BASE32_NOPAD.encode_len(N + CHECKSUM_LENGTH);
    let chars: Vec<_> =
        code.bytes().filter(u8::is_ascii_alphanumeric).take(encoded_length).collect();
    if chars.len() < encoded_length {
        return Err(CodeError::Truncated);
    }
    let bytes =
        BASE32_NOPAD.decode(&chars.to_ascii_uppercase()).map_err(|_| CodeError::Corrupted)?;
    let (payload, checksum) = bytes.split_first_chunk::<N>().ok_or(CodeError::Corrupted)?;
    (checksum == hash_parts::<CHECKSUM_LENGTH>(&[payload, context.as_bytes()]))
        .then_some(*payload)
        .ok_or(CodeError::Corrupted)
}
