//! Percent-encoding, with `+` for a space as in HTML forms.

/// The bytes that JavaScript's `encodeURIComponent` does not escape.
pub fn is_unreserved(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-_.!~*'()".contains(&byte)
}

/// Appends `text` to `url`, and escapes each byte that is not ASCII or not `is_literal`.
pub fn encode_into(url: &mut String, text: &str, is_literal: fn(u8) -> bool) {
    for byte in text.bytes() {
        let get_hex_digit = |nibble: u8| char::from(b"0123456789ABCDEF"[usize::from(nibble)]);
        match byte {
            b' ' => url.push('+'),
            _ if byte.is_ascii() && is_literal(byte) => url.push(byte.into()),
            _ => {
                url.push('%');
                url.push(get_hex_digit(byte >> 4));
                url.push(get_hex_digit(byte & 15));
            }
        }
    }
}

/// Returns `text` unchanged where JavaScript's `decodeURIComponent` would throw: for a malformed
/// escape, or invalid UTF-8.
pub fn decode_component(text: &str) -> String {
    try_decode_component(text).unwrap_or_else(|| text.into())
}

fn try_decode_component(text: &str) -> Option<String> {
    let (mut bytes, mut decoded_bytes) = (text.bytes(), Vec::new());
    while let Some(byte) = bytes.next() {
        let mut read_hex_digit = || char::from(bytes.next()?).to_digit(16);
        decoded_bytes.push(match byte {
            b'+' => b' ',
            b'%' => (read_hex_digit()? * 16 + read_hex_digit()?) as u8,
            _ => byte,
        });
    }
    String::from_utf8(decoded_bytes).ok()
}
