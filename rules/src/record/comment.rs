//! Comment escaping. PGN has no escapes, so a character that would end a comment early, or be lost
//! from it, is written as an HTML entity: `}` is `&#125;`.

use crate::text::normalise_char;

/// Appends `text` to `comment`, separated by a space.
pub fn append_text(comment: &mut String, text: &str) {
    if !comment.is_empty() && !text.is_empty() {
        comment.push(' ');
    }
    *comment += text;
}

/// Unescapes `raw_comment`, which is read from a file, and appends it to `comment`.
pub fn append_unescaped(comment: &mut String, raw_comment: &str) {
    let (mut text, mut remaining_text) = (String::new(), raw_comment.trim());
    while let Some(mut character) = remaining_text.chars().next() {
        remaining_text = &remaining_text[character.len_utf8()..];
        if character == '\r' {
            (character, remaining_text) =
                ('\n', remaining_text.strip_prefix('\n').unwrap_or(remaining_text));
        } else if let Some(entity) = remaining_text.strip_prefix('#').filter(|_| character == '&') {
            (character, remaining_text) =
                parse_entity(entity).unwrap_or((character, remaining_text));
        }
        text.push(character);
    }
    append_text(comment, &text);
}

fn parse_entity(text: &str) -> Option<(char, &str)> {
    let (digits, remaining_text) =
        text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((char::from_u32(digits.parse().ok()?)?, remaining_text.strip_prefix(';')?))
}

/// The comment escaped and in braces, or an empty string for an empty comment.
pub fn format_comment(comment: &str) -> String {
    let (mut text, mut is_line_start) = (String::new(), false);
    for (index, character) in comment.char_indices() {
        let (remaining_text, normalised_char) =
            (&comment[index + character.len_utf8()..], normalise_char(character));
        let is_escaped = match normalised_char {
            Some('}') => true,
            Some('&') => remaining_text.starts_with('#'),
            // It would parse as a tag, or as a line to skip. `[%clk 0:01]` is not a tag.
            Some('[') => is_line_start && !remaining_text.starts_with('%'),
            Some('%') => is_line_start,
            _ if character == '\n' => index == 0 || remaining_text.is_empty(),
            _ if character.is_control() => {
                character != '\t' || index == 0 || remaining_text.is_empty()
            }
            _ => {
                (character.is_whitespace() || normalised_char.is_none())
                    && (index == 0 || remaining_text.is_empty())
            }
        };
        match is_escaped {
            true => text += &format!("&#{};", u32::from(character)),
            false => text.push(character),
        }
        is_line_start = normalised_char == Some('\n')
            || is_line_start && !character.is_ascii_alphanumeric() && normalised_char != Some('[');
    }
    if text.is_empty() { text } else { format!("{{{text}}}") }
}
