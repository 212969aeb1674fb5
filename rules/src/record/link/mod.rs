//! Encodes a record as a short alphanumeric string, which no address bar, chat or mail client
//! alters.
//!
//! A link packs the text of the tags and tokens, independently of the rules. So it survives any
//! change to move generation, and a move that a later release rejects loses only the rest of the
//! game.
//!
//! ```
//! use xenoboard_rules::{Session, link};
//!
//! let mut record = Session::new("superial", "throws=1")?.record();
//! record.set_tag("Seats", "human,bot2");
//! let opened = link::unpack(&link::pack(&record)?)?;
//! assert_eq!(opened.tag("Seats"), Some("human,bot2"));
//! assert_eq!(opened.replay()?.options(), "throws=1");
//! # Ok::<(), xenoboard_rules::Error>(())
//! ```

mod coder;

use std::hash::Hasher;

use super::{Record, Tag};
use crate::error::Error;
use crate::hash::StableHasher;
use coder::{add_to_digits, digits_to_number};

const DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const VERSION: u8 = 1;
/// The digits of each header field: the checksum, the link's length and the unpacked length.
const FIELD_DIGITS: usize = 4;
const HEADER_DIGITS: usize = 1 + 3 * FIELD_DIGITS;
/// Terminates a tag's name or value. It never occurs in UTF-8.
const TAG_TERMINATOR: u8 = 0xff;
/// Forty bytes for each move of the longest game.
const MAX_UNPACKED_BYTES: usize = 4_000_000;

/// Packs a record, with any tags that were added to it. A position is a record without moves.
pub fn pack(record: &Record) -> Result<String, Error> {
    let mut bytes = Vec::new();
    for text in record.tags.iter().flat_map(|tag| [&tag.name, &tag.value]) {
        bytes.extend_from_slice(text.as_bytes());
        bytes.push(TAG_TERMINATOR);
    }
    for token in record.tokens() {
        bytes.extend_from_slice(token.as_bytes());
        bytes.push(b' ');
    }
    if bytes.len() > MAX_UNPACKED_BYTES {
        return Err(create_size_error());
    }
    Ok(add_header(&coder::encode_bytes(&bytes), bytes.len()))
}

fn add_header(body: &[u8], unpacked_length: usize) -> String {
    let mut digits = [&[0; HEADER_DIGITS], body].concat();
    digits[0] = VERSION;
    add_to_digits(&mut digits[..HEADER_DIGITS], unpacked_length as u64);
    add_to_digits(&mut digits[..HEADER_DIGITS - FIELD_DIGITS], (HEADER_DIGITS + body.len()) as u64);
    let checksum = compute_checksum(&digits);
    add_to_digits(&mut digits[..=FIELD_DIGITS], checksum);
    digits.iter().map(|&digit| char::from(DIGITS[usize::from(digit)])).collect()
}

/// Decodes the output of [`pack`]. Line breaks, punctuation and trailing text are ignored.
pub fn unpack(link: &str) -> Result<Record, Error> {
    let create_truncated_error =
        || create_link_error("this link was cut off; ask for it again, and copy all of it");
    let create_corrupt_error =
        || create_link_error("this link was changed on its way; ask for it again");
    let digits = parse_digits(link);
    match digits.first() {
        Some(&VERSION) | None => {}
        Some(2..=9) => {
            return Err(create_link_error(
                "this link comes from a newer version; reload to update",
            ));
        }
        Some(_) => return Err(create_link_error("this is not a link to a game")),
    }
    let header = digits.get(1..HEADER_DIGITS).ok_or_else(create_truncated_error)?;
    let [checksum, length, unpacked_length] = [0, 1, 2]
        .map(|field_index| digits_to_number(&header[field_index * FIELD_DIGITS..][..FIELD_DIGITS]));
    let digits =
        digits.get(..HEADER_DIGITS.max(length as usize)).ok_or_else(create_truncated_error)?;
    if compute_checksum(digits) != checksum {
        return Err(create_corrupt_error());
    }
    if unpacked_length as usize > MAX_UNPACKED_BYTES {
        return Err(create_size_error());
    }
    let record =
        parse_record(&coder::decode_digits(&digits[HEADER_DIGITS..], unpacked_length as usize));
    record.filter(|record| record.tag("Game").is_some()).ok_or_else(create_corrupt_error)
}

fn parse_digits(link: &str) -> Vec<u8> {
    let (mut digits, mut bytes) = (Vec::new(), link.bytes());
    while let Some(byte) = bytes.next() {
        if byte == b'%' {
            // A percent-encoded space or line break.
            bytes.nth(1);
        } else if let Some(digit) = DIGITS.iter().position(|&digit| digit == byte) {
            digits.push(digit as u8);
        }
    }
    digits
}

fn parse_record(bytes: &[u8]) -> Option<Record> {
    let mut parts =
        bytes.split(|&byte| byte == TAG_TERMINATOR).map(|part| str::from_utf8(part).ok());
    let mut record = Record::default();
    loop {
        let text = parts.next()??;
        let Some(value) = parts.next() else {
            for token in text.split_ascii_whitespace() {
                record.push_move(token);
            }
            return Some(record);
        };
        record.tags.push(Tag { name: text.into(), value: value?.into(), line: 0 });
    }
}

/// Covers every digit after the checksum field.
fn compute_checksum(digits: &[u8]) -> u64 {
    let mut hasher = StableHasher::default();
    hasher.write(&digits[1 + FIELD_DIGITS..]);
    hasher.finish() % coder::BASE.pow(FIELD_DIGITS as u32)
}

fn create_link_error(reason: &str) -> Error {
    Error::Record(reason.into())
}

fn create_size_error() -> Error {
    create_link_error("a link holds at most 4 MB of moves and tags")
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    #[test]
    fn coder_round_trips_arbitrary_bytes() {
        let mut rng = Rng::with_seed(1);
        for iteration in 0..200 {
            let max_value = [0, 1, 9, 255][iteration % 4];
            let bytes: Vec<_> = (0..iteration * 7).map(|_| 255 - rng.u8(..=max_value)).collect();
            assert_eq!(coder::decode_digits(&coder::encode_bytes(&bytes), bytes.len()), bytes);
        }
    }

    #[test]
    fn oversized_length_is_rejected_before_decoding() {
        assert_eq!(unpack(&add_header(&[0; 8], MAX_UNPACKED_BYTES + 1)), Err(create_size_error()));
        let mut record = Record::default();
        record.set_tag("Event", &"x".repeat(MAX_UNPACKED_BYTES));
        assert_eq!(pack(&record), Err(create_size_error()));
    }

    #[test]
    fn random_body_with_a_valid_checksum_is_rejected() {
        let mut rng = Rng::with_seed(2);
        for length in 0..300 {
            let body: Vec<_> = (0..length).map(|_| rng.u8(..62)).collect();
            let result = unpack(&add_header(&body, rng.usize(..600)));
            assert!(result.and_then(|record| record.replay()).is_err());
        }
    }
}
