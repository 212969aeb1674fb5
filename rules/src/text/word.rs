//! Separates a move from its number, annotations and results.

use super::normalise_text;

/// Each spelling of a result, with its PGN form. Draughts may count two points for a win.
const RESULTS: [(&str, &str); 14] = [
    ("*", "*"),
    ("1-0", "1-0"),
    ("1:0", "1-0"),
    ("2-0", "1-0"),
    ("0-1", "0-1"),
    ("0:1", "0-1"),
    ("0-2", "0-1"),
    ("1/2-1/2", DRAW_RESULT),
    ("1/2", DRAW_RESULT),
    ("½-½", DRAW_RESULT),
    ("½:½", DRAW_RESULT),
    ("½", DRAW_RESULT),
    ("0.5-0.5", DRAW_RESULT),
    ("1-1", DRAW_RESULT),
];
pub const DRAW_RESULT: &str = "1/2-1/2";

/// The symbols for PGN's numeric annotation glyphs. A symbol is listed before any of its prefixes.
const GLYPHS: [(&str, u8); 23] = [
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("!", 1),
    ("?", 2),
    ("□", 7),
    ("*", 7),
    ("∞", 13),
    ("+/=", 14),
    ("+=", 14),
    ("⩲", 14),
    ("=/+", 15),
    ("=+", 15),
    ("⩱", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("-+", 19),
    ("=", 10),
    ("N", 146),
];

/// One typed move, normalised and without its number, its annotations, or spaces around its
/// symbols.
pub fn normalise_move(input: &str) -> String {
    let mut move_text = String::new();
    for part in
        normalise_text(input).split_ascii_whitespace().filter(|part| !is_glyph_or_en_passant(part))
    {
        let is_word_char = |character: char| character.is_ascii_alphanumeric();
        if move_text.ends_with(is_word_char) && part.starts_with(is_word_char) {
            move_text.push(' ');
        }
        move_text += part;
    }
    strip_annotations(split_number(&move_text).1).into()
}

/// A word's move number, if it starts with one, and the rest.
pub fn split_number(word: &str) -> (Option<usize>, &str) {
    let (digits, suffix) = split_digits(word);
    match suffix.starts_with('.') {
        true => (digits.parse().ok(), suffix.trim_start_matches('.')),
        false => (None, word),
    }
}

fn split_digits(word: &str) -> (&str, &str) {
    word.split_at(word.bytes().take_while(u8::is_ascii_digit).count())
}

fn is_annotation_symbol(character: char) -> bool {
    "!?+#*.,±∓∞⩱⩲□".contains(character)
}

pub fn strip_annotations(word: &str) -> &str {
    let stripped_word = word
        .trim_end_matches(|character| is_annotation_symbol(character) || "-=/".contains(character));
    // A trailing `-`, `=` or `/` alone is a truncated move, whereas `+-` is an evaluation.
    let word = if word[stripped_word.len()..].contains(is_annotation_symbol) {
        stripped_word
    } else {
        word
    };
    word.strip_suffix("e.p").unwrap_or(word)
}

/// Whether `word` is `e.p.` or a numeric glyph. `--`, a null move, is not an annotation.
fn is_glyph_or_en_passant(word: &str) -> bool {
    word == "e.p." || word.strip_prefix('$').is_some_and(|code| split_digits(code).1.is_empty())
}

pub fn is_annotation(word: &str) -> bool {
    matches!(strip_annotations(word), "" | "=" | "ep" | "check" | "mate" | "checkmate")
        || is_glyph_or_en_passant(word)
}

/// The glyph codes of an annotation, or of the symbols after a move.
pub fn parse_glyphs(mut symbols: &str) -> Vec<u8> {
    let mut glyphs =
        Vec::from_iter(symbols.strip_prefix('$').and_then(|code| code.parse::<u8>().ok()));
    while let Some(first_char) = symbols.chars().next() {
        let glyph = GLYPHS.iter().find(|glyph| symbols.starts_with(glyph.0));
        glyphs.extend(glyph.map(|glyph| glyph.1));
        symbols = &symbols[glyph.map_or(first_char.len_utf8(), |glyph| glyph.0.len())..];
    }
    glyphs
}

/// The result that `word` denotes, in PGN form.
pub fn parse_result(word: &str) -> Option<&'static str> {
    let word = word.trim_end_matches('.');
    RESULTS.iter().find(|result| result.0 == word).map(|result| result.1)
}

/// What follows a move in numbered squares, such as `11-15`, if the word starts with one.
pub fn strip_numbered_move(word: &str) -> Option<&str> {
    let (mut remaining_text, mut square_count) = (word, 0);
    loop {
        let (digits, suffix) = split_digits(remaining_text);
        if !(1..=2).contains(&digits.len()) || digits == "0" {
            return None;
        }
        square_count += 1;
        match suffix.strip_prefix(['-', 'x', 'X', ':']) {
            Some(next_text) => remaining_text = next_text,
            None => return (square_count > 1).then_some(suffix),
        }
    }
}

/// Whether `word` is a notation for a null move. `<>` is read as `<`.
pub fn is_null_move(word: &str) -> bool {
    ["--", "---", "Z0", "0000", "@@@@", "null", "<"]
        .iter()
        .any(|null_notation| null_notation.eq_ignore_ascii_case(word))
}

/// A heuristic for whether `word` is a move rather than part of a title.
pub fn looks_like_move(word: &str) -> bool {
    let is_cell = |pair: &[u8]| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'9']);
    match word.as_bytes() {
        // An opening's code, such as B20.
        [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9', ..] => false,
        // Castling, and the descriptive `P-K4`.
        [b'O' | b'o', b'-', b'O' | b'o', ..] | [b'0', b'-', b'0', ..] => true,
        [b'P' | b'N', b'-', b'K' | b'Q', ..] | [_, _, b'x', b'a'..=b'h', b'1'..=b'8', ..] => true,
        bytes => bytes.windows(2).take(3).any(is_cell) || strip_numbered_move(word).is_some(),
    }
}
