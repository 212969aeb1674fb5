//! Splits a text into games, in one pass.

use std::mem::take;

use super::game::GameParser;
use super::scan::Scanner;
use super::untagged::{create_url_error, is_url};
use super::{Record, comment};
use crate::error::{Error, quote_input};
use crate::text::word::{is_annotation, looks_like_move, parse_result};
use crate::text::{MAX_FILE_BYTES, create_too_large_error};

/// Iterates over the games of a text. A game with a syntax error holds what was parsed before it.
pub struct Reader<'a> {
    scanner: Scanner<'a>,
    has_tags: bool,
    is_first: bool,
    /// The previous game had no result, so a move in the prose after it may belong to it.
    is_previous_unterminated: bool,
    is_lenient: bool,
}

/// What was found in the text between games.
#[derive(Default)]
struct SkippedText {
    has_text: bool,
    comments: String,
    url_error: Option<Error>,
    trailing_move_error: Option<Error>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        let has_tags =
            text.match_indices('[').any(|(index, _)| Scanner::new(&text[index..]).is_at_tag());
        Self {
            scanner: Scanner::new(text),
            has_tags,
            is_first: true,
            is_previous_unterminated: false,
            is_lenient: false,
        }
    }

    pub(super) fn new_lenient(text: &'a str) -> Self {
        Self { is_lenient: true, ..Self::new(text) }
    }

    /// The number of bytes left to read.
    pub fn remaining_bytes(&self) -> usize {
        self.scanner.remaining_text.len()
    }

    /// Skips prose, up to a tag, a FEN or the first move number.
    fn skip_prose(&mut self, is_first: bool) -> SkippedText {
        let (scanner, mut skipped_text) = (&mut self.scanner, SkippedText::default());
        let first_line = scanner.line;
        loop {
            scanner.skip_separators();
            let checkpoint = *scanner;
            match scanner.peek() {
                None => return skipped_text,
                _ if scanner.skip_markup().is_some() => {}
                Some('[') if scanner.is_at_tag() => return skipped_text,
                Some(';' | '%') if scanner.is_line_start => drop(scanner.read_line()),
                Some('{') => {
                    comment::append_unescaped(
                        &mut skipped_text.comments,
                        scanner.read_outer_comment(),
                    );
                }
                Some('(' | '[' | '*' | '_' | '\'' | '=') => drop(scanner.advance()),
                _ if scanner.read_fen().is_some() => {
                    // A FEN directly under a result, and separated from what follows, is that
                    // game's final position.
                    let end_line = scanner.line;
                    scanner.skip_separators();
                    let is_separated = scanner.line > end_line + 1 && scanner.is_at_tag();
                    if is_first
                        || self.is_previous_unterminated
                        || !is_separated
                        || checkpoint.line > first_line + 1
                    {
                        *scanner = checkpoint;
                        return skipped_text;
                    }
                }
                Some(_) => {
                    let (number, word) = (checkpoint.peek_move_number(), scanner.read_word());
                    let is_move = number.is_some() || looks_like_move(&word) && !is_url(&word);
                    // Above a record with tags, a title may mention an opening.
                    let can_start_game =
                        checkpoint.is_line_start || !skipped_text.has_text || !self.has_tags;
                    let can_omit_number =
                        is_first || self.is_previous_unterminated && number.is_none();
                    let is_first_move = can_omit_number && !skipped_text.has_text && is_move;
                    if number == Some(1) && can_start_game
                        || is_first_move && can_follow_move(&scanner.peek_word())
                    {
                        *scanner = checkpoint;
                        return skipped_text;
                    }
                    let is_numbered_line = checkpoint.is_line_start && number.is_some();
                    if is_url(&word) {
                        skipped_text
                            .url_error
                            .get_or_insert(create_url_error(&word, checkpoint.line));
                    } else if is_move
                        && (!skipped_text.has_text
                            || is_numbered_line
                            || self.is_previous_unterminated)
                    {
                        let message =
                            format!("{} comes after the end of a game", quote_input(&word));
                        skipped_text
                            .trailing_move_error
                            .get_or_insert(Error::Record(message).with_line(checkpoint.line));
                    }
                    let has_letters =
                        word.contains(|character: char| character.is_ascii_alphanumeric());
                    skipped_text.has_text |=
                        has_letters && parse_result(&word).is_none() && !is_annotation(&word);
                }
            }
        }
    }
}

/// Whether a second word shows that the first was a move, and not the start of a title.
fn can_follow_move(word: &str) -> bool {
    looks_like_move(word) || word.starts_with(['{', '$']) || parse_result(word).is_some()
}

impl Iterator for Reader<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        let create_error_record = |error| Some(Record { error: Some(error), ..Record::default() });
        let (start, is_first) = (self.scanner, take(&mut self.is_first));
        if is_first
            && self.remaining_bytes() > MAX_FILE_BYTES
            && start.remaining_text.chars().count() > MAX_FILE_BYTES
        {
            self.scanner.remaining_text = "";
            return create_error_record(create_too_large_error());
        }
        let mut skipped_text = self.skip_prose(is_first);
        match (
            is_first,
            self.remaining_bytes(),
            skipped_text.trailing_move_error,
            skipped_text.url_error,
        ) {
            (false, _, Some(error), _) | (true, 0, None, Some(error)) => {
                return create_error_record(error);
            }
            // With no tag and no first number, all of it must be moves.
            (true, 0, ..) if skipped_text.has_text => {
                (self.scanner, skipped_text.comments) = (start, "".into())
            }
            (_, 0, ..) => return None,
            _ => {}
        }
        let record;
        (record, self.is_previous_unterminated) =
            GameParser::parse(&mut self.scanner, skipped_text.comments, self.is_lenient);
        Some(record)
    }
}
