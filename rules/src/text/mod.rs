//! Text utilities: file decoding, normalisation to ASCII, and wildcard matching.

pub mod word;

use crate::error::Error;

/// The maximum size of one file.
pub const MAX_FILE_BYTES: usize = 32 << 20;

/// Windows-1252's characters at 0x80 to 0x9f, where Latin-1 has control codes.
const WINDOWS_1252_CHARS: &str = "€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ";

pub fn create_too_large_error() -> Error {
    Error::Record("this is larger than 32 MB, the most that one file may hold; split it".into())
}

pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(create_too_large_error());
    }
    // Most of a record is ASCII, so UTF-16 without a byte order mark is detected by its zero bytes.
    let sample = &bytes[..bytes.len().min(400)];
    let has_zeros_at = |offset| {
        sample.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count() * 4 > sample.len()
    };
    let text = match bytes {
        [0xff, 0xfe, ..] => decode_utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] => decode_utf16(bytes, u16::from_be_bytes),
        _ if has_zeros_at(1) => decode_utf16(bytes, u16::from_le_bytes),
        _ if has_zeros_at(0) => decode_utf16(bytes, u16::from_be_bytes),
        _ => decode_utf8_or_latin1(bytes),
    };
    if text.trim_end_matches('\0').chars().take(1_000).any(|character| character == '\0') {
        let message = "this is not a text file in UTF-8, UTF-16 or Latin-1; unpack it, or save it as plain text";
        return Err(Error::Record(message.into()));
    }
    Ok(text)
}

fn decode_utf16(bytes: &[u8], to_code_unit: fn([u8; 2]) -> u16) -> String {
    let code_units = bytes.as_chunks().0.iter().map(|&pair| to_code_unit(pair));
    char::decode_utf16(code_units).map(|character| character.unwrap_or('\u{fffd}')).collect()
}

/// Collections are concatenated from many files, so UTF-8 and Latin-1 may be mixed.
fn decode_utf8_or_latin1(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        for &byte in chunk.invalid() {
            let index = usize::from(byte.wrapping_sub(0x80));
            text.push(WINDOWS_1252_CHARS.chars().nth(index).unwrap_or(byte.into()));
        }
    }
    text
}

/// The ASCII equivalent of `character` if it has one, or `None` if it is invisible.
pub fn normalise_char(character: char) -> Option<char> {
    Some(match character {
        ' '..='~' => character,
        '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => return None,
        '\u{2060}'..='\u{2069}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' => return None,
        '‐'..='―' | '−' | '﹣' => '-',
        '“'..='‟' | '«' | '»' | '″' => '"',
        '‘'..='‛' => '\'',
        '…' => '.',
        '×' => 'x',
        '†' | '‡' => '+',
        '‼' | '⁇'..='⁉' => '!',
        '♔'..='♘' | '♚'..='♞' => b"KQRBN"[(character as usize - '♔' as usize) % 6].into(),
        '♙' | '♟' => return None,
        // Full-width forms.
        '！'..='～' => ((u32::from(character) - 0xfee0) as u8).into(),
        _ if character.is_whitespace() || character.is_control() => ' ',
        _ => character,
    })
}

pub fn normalise_text(text: &str) -> String {
    text.chars().filter_map(normalise_char).collect()
}

/// Whether `text` matches `pattern`, in which `*` matches any text. Any other byte of `pattern`
/// matches itself, and each byte for which `is_alternative(pattern_byte, text_byte)` holds.
pub fn matches_wildcard(pattern: &[u8], text: &[u8], is_alternative: fn(u8, u8) -> bool) -> bool {
    match (pattern, text) {
        ([b'*', pattern_suffix @ ..], _) => (0..=text.len()).any(|skip_count| {
            matches_wildcard(pattern_suffix, &text[skip_count..], is_alternative)
        }),
        ([expected, pattern_suffix @ ..], [actual, text_suffix @ ..]) => {
            (expected == actual || is_alternative(*expected, *actual))
                && matches_wildcard(pattern_suffix, text_suffix, is_alternative)
        }
        _ => pattern.is_empty() && text.is_empty(),
    }
}
