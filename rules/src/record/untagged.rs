//! Pasted content that has no tag: a FEN, a URL, or forum markup.

use super::is_one_of;
use super::scan::Scanner;
use crate::error::{Error, quote_input};
use crate::text::word::looks_like_move;

/// The longest markup that is skipped, such as `[quote=Ada]`.
const MAX_MARKUP_LENGTH: usize = 100;
/// A full board of draughts kings is shorter.
const MAX_FEN_LENGTH: usize = 200;
/// How far to look ahead for the end of EPD's operations.
const MAX_EPD_LINE_LENGTH: usize = 1_000;
const BLOCK_ELEMENTS: [&str; 6] = ["pgn", "pdn", "code", "pre", "quote", "spoiler"];
const INLINE_ELEMENTS: [&str; 11] =
    ["fen", "color", "size", "b", "i", "u", "p", "br", "div", "span", "strong"];

#[derive(PartialEq)]
pub enum MarkupKind {
    /// The end of a block, and so of a game in it.
    BlockEnd,
    Other,
}

impl<'a> Scanner<'a> {
    /// Skips one element of Markdown, BBCode or HTML.
    pub fn skip_markup(&mut self) -> Option<MarkupKind> {
        let (length, kind) = match self.remaining_text.as_bytes() {
            [b'`', b'`', b'`', ..] | [b'~', b'~', b'~', ..] => (3, MarkupKind::BlockEnd),
            [b'*', b'*', ..] => (2, MarkupKind::Other),
            [b'\\', b'.' | b'[', ..] => (1, MarkupKind::Other),
            [b'[' | b'<', remaining_bytes @ ..] => {
                let is_end = |byte: &u8| matches!(byte, b']' | b'>');
                let content = &self.remaining_text
                    [1..=remaining_bytes.iter().take(MAX_MARKUP_LENGTH).position(is_end)?];
                let element = content.trim_matches('/');
                let (name, attributes) = element.split_once([' ', '=']).unwrap_or((element, ""));
                let is_block = is_one_of(name, &BLOCK_ELEMENTS);
                // Markup that contains a position must not be skipped.
                let is_known = is_block || is_one_of(name, &INLINE_ELEMENTS);
                if !is_known || attributes.contains(['/', '\n']) || self.is_at_tag() {
                    return None;
                }
                let is_block_end = is_block && content.starts_with('/');
                (
                    content.len() + 2,
                    if is_block_end { MarkupKind::BlockEnd } else { MarkupKind::Other },
                )
            }
            _ => return None,
        };
        self.remaining_text = &self.remaining_text[length - 1..];
        let is_line_start = self.is_line_start;
        self.advance();
        self.is_line_start = is_line_start;
        Some(kind)
    }

    /// Reads a chess or draughts FEN, without validating it, if one starts here.
    pub fn read_fen(&mut self) -> Option<String> {
        let mut lookahead = *self;
        if lookahead
            .remaining_text
            .get(..4)
            .is_some_and(|label| is_one_of(label, &["fen:", "fen="]))
        {
            lookahead.remaining_text = &lookahead.remaining_text[3..];
            lookahead.advance();
        }
        let mut text = lookahead
            .read_while(|character| character.is_ascii_alphanumeric() || "/~".contains(character));
        match text.as_bytes() {
            [b'B' | b'W' | b'b' | b'w', ..]
                if matches!(lookahead.peek(), Some(':' | ',' | '-')) =>
            {
                lookahead.read_draughts_lists(&mut text)?;
            }
            _ if text.matches('/').count() >= 5 => lookahead.read_chess_fields(&mut text),
            _ => return None,
        }
        lookahead.consume(']');
        *self = lookahead;
        Some(text)
    }

    /// Reads EPD's operations, such as `bm Nf3;`, if the rest of the line has some.
    pub fn read_epd_operations(&mut self) -> Option<&'a str> {
        let opcode = self.peek_word();
        let is_opcode = opcode.starts_with(|character: char| character.is_ascii_alphabetic())
            && (opcode.starts_with('c') || !looks_like_move(&opcode));
        let line =
            self.remaining_text.bytes().take(MAX_EPD_LINE_LENGTH).take_while(|&byte| byte != b'\n');
        let is_terminated = line.filter(|byte| !byte.is_ascii_whitespace()).last() == Some(b';');
        (is_opcode && is_terminated).then(|| self.read_line())
    }

    fn read_draughts_lists(&mut self, text: &mut String) -> Option<()> {
        let mut has_list = false;
        loop {
            *text += &self.read_while(|character| "0123456789BWKHFbwkhf:,-".contains(character));
            has_list =
                has_list || [":B", ":W", ":b", ":w"].iter().any(|prefix| text.contains(prefix));
            // A space may follow the side to move, and then any comma or colon.
            let can_continue = text.ends_with([',', ':'])
                && (has_list || text.len() == 2)
                && text.len() < MAX_FEN_LENGTH;
            if !can_continue || !self.consume(' ') && !self.consume('\n') {
                break;
            }
        }
        self.consume('.');
        (has_list && text.contains(|character: char| character.is_ascii_digit())).then_some(())
    }

    /// The side to move, castling, en passant and two counters, of which any may be missing.
    fn read_chess_fields(&mut self, text: &mut String) {
        // Crazyhouse's pieces in hand.
        if self.peek() == Some('[') && !self.is_at_tag() && { *self }.skip_markup().is_none() {
            *text += self.advance();
        }
        for field_index in 0..6 {
            let mut lookahead = *self;
            // A URL has underscores for spaces.
            lookahead.consume('_');
            lookahead.skip_separators();
            let is_move_number = field_index == 3 && lookahead.peek_move_number().is_some();
            let value = lookahead.read_while(|character| {
                character.is_ascii_alphanumeric() || "-+/".contains(character)
            });
            let has_only_chars = |allowed_chars: &str| {
                value.chars().all(|character| allowed_chars.contains(character))
            };
            let is_valid = match (field_index, value.as_bytes()) {
                (_, []) => false,
                (0, [_]) => has_only_chars("wbWB"),
                (0, _) => false,
                (1, _) => has_only_chars("-KQkqABCDEFGHabcdefgh") && value.len() <= 4,
                (2, [b'-'] | [b'a'..=b'h', b'3' | b'6']) => text.matches(' ').count() == 2,
                (2, _) => false,
                // Three-check counts its checks.
                (5, _) => has_only_chars("0123+") && value.contains('+'),
                _ => {
                    has_only_chars("0123456789+")
                        && !is_move_number
                        && lookahead.peek() != Some('.')
                }
            };
            if is_valid && (field_index < 4 || lookahead.line == self.line) {
                text.extend([" ", &value]);
                *self = lookahead;
            }
        }
    }
}

pub fn is_url(word: &str) -> bool {
    let host = word.split('/').next().unwrap_or_default();
    let has_known_tld = [".org", ".com", ".net", ".io"].iter().any(|suffix| host.ends_with(suffix));
    word.contains("://") || word.starts_with("www.") || has_known_tld && word.contains('/')
}

pub fn create_url_error(word: &str, line: usize) -> Error {
    let message = "is a link, not a record: open it, and copy the game from there";
    Error::Record(format!("{} {message}", quote_input(word))).with_line(line)
}
