//! Parses one game: its tags, and its moves with their annotations.

mod movetext;

use std::mem::replace;

use super::scan::Scanner;
use super::untagged::MarkupKind;
use super::{MAX_TAGS, Record, SETUP_TAGS, comment, is_one_of};
use crate::error::{Error, quote_input};
use crate::record::tree::NodeId;
use crate::text::word::{is_annotation, split_number};

const MAX_VARIATION_DEPTH: usize = 1_000;
/// The maximum number of moves in a game's variations. Further moves are stored as comment text.
const MAX_VARIATION_MOVES: usize = 200_000;

/// The parser's state for one game.
#[derive(Default)]
pub struct GameParser {
    record: Record,
    is_past_tags: bool,
    /// It has an untagged FEN, which a caption may follow.
    has_untagged_fen: bool,
    /// A result, or the end of a block of markup, ended it.
    is_closed: bool,
    variation: VariationState,
    /// The stack of enclosing variations, the main line first.
    outer_variations: Vec<VariationState>,
    /// Where the outermost bracket opened, and whether it has been counted.
    variation_line: usize,
    is_variation_counted: bool,
    /// Parsing continues past an unmatched closing bracket. The first such error is deferred.
    is_lenient: bool,
    unmatched_bracket_error: Option<Error>,
}

/// The main line, or a variation.
#[derive(Default)]
struct VariationState {
    /// Its last move, or where it branches off.
    last_node: NodeId,
    has_move: bool,
    /// The comments before its first move.
    leading_comment: String,
    /// The current move number, and its value at the last move and at the move before that.
    move_number: usize,
    last_move_number: usize,
    previous_move_number: usize,
}

impl GameParser {
    /// Returns the record, and whether it ended without a terminator.
    pub fn parse(scanner: &mut Scanner<'_>, comments: String, is_lenient: bool) -> (Record, bool) {
        let mut parser = Self { is_lenient, ..Self::default() };
        parser.record.moves[NodeId::START].comment = comments;
        while parser.read_element(scanner) {}
        if !parser.outer_variations.is_empty() {
            parser.record_unclosed_error();
        }
        parser.record.error = parser.record.error.or(parser.unmatched_bracket_error);
        (parser.record, !parser.is_closed)
    }

    fn record_error(&mut self, error: Error) {
        self.record.error.get_or_insert(error);
    }

    fn record_syntax_error(&mut self, reason: &str, line_number: usize) {
        if self.record.error.is_none() {
            self.record_error(Error::Record(reason.into()).with_line(line_number));
        }
    }

    fn record_unclosed_error(&mut self) {
        self.record_syntax_error("a variation's \"(\" is never closed", self.variation_line);
    }

    /// Returns whether the game continues.
    fn read_element(&mut self, scanner: &mut Scanner<'_>) -> bool {
        let (is_after_word, previous_line_number) = (scanner.peek() == Some(';'), scanner.line);
        scanner.skip_separators();
        let (line_number, is_after_blank_line) =
            (scanner.line, scanner.line > previous_line_number + 1);
        if let Some(markup) = scanner.skip_markup() {
            self.is_closed = markup == MarkupKind::BlockEnd && !self.record.main_line.is_empty();
            return !self.is_closed;
        }
        match scanner.peek() {
            None => return false,
            Some('[') => return self.read_tag(scanner, is_after_blank_line),
            Some('{') => self.read_comment(scanner),
            Some('%') if scanner.is_line_start => drop(scanner.read_line()),
            Some(';') => {
                scanner.advance();
                // It starts a comment, except in `1. e4 e5; 2. Nf3`.
                let mut lookahead = *scanner;
                lookahead.skip_separators();
                let next_number = self.variation.move_number.checked_add(1);
                if !(is_after_word
                    && lookahead.line == line_number
                    && split_number(&lookahead.read_word()).0 == next_number)
                {
                    self.add_comment(scanner.read_line());
                }
            }
            Some('(') => self.open_variation(scanner),
            Some(')') if !self.outer_variations.is_empty() => {
                scanner.advance();
                let parent = self.outer_variations.pop().unwrap_or_default();
                let unused_comment = replace(&mut self.variation, parent).leading_comment;
                comment::append_text(self.current_comment(), &unused_comment);
            }
            Some(')' | '}') => {
                let error =
                    Error::Record(format!("{} closes nothing", quote_input(scanner.advance())));
                let error_slot = if self.is_lenient {
                    &mut self.unmatched_bracket_error
                } else {
                    &mut self.record.error
                };
                error_slot.get_or_insert(error.with_line(line_number));
            }
            Some(_) => return self.read_text(scanner, is_after_blank_line),
        }
        true
    }

    /// The comment that new text is appended to.
    fn current_comment(&mut self) -> &mut String {
        match self.variation.has_move || self.outer_variations.is_empty() {
            true => &mut self.record.moves[self.variation.last_node].comment,
            false => &mut self.variation.leading_comment,
        }
    }

    fn add_comment(&mut self, raw_comment: &str) {
        if self.record.error.is_none() {
            comment::append_unescaped(self.current_comment(), raw_comment);
        }
    }

    fn read_comment(&mut self, scanner: &mut Scanner<'_>) {
        match scanner.read_comment() {
            Ok(raw_comment) => self.add_comment(raw_comment),
            Err(error) => self.record_error(error),
        }
    }

    fn open_variation(&mut self, scanner: &mut Scanner<'_>) {
        if self.outer_variations.is_empty() {
            (self.variation_line, self.is_variation_counted) = (scanner.line, false);
        }
        let mut lookahead = *scanner;
        lookahead.advance();
        lookahead.skip_separators();
        // Every move of chess or draughts has a digit or a dash.
        let first_word = lookahead.read_word();
        let is_prose = self.record.tag("Game").is_none()
            && first_word.starts_with(|character: char| character.is_ascii_alphabetic())
            && !first_word
                .contains(|character: char| character.is_ascii_digit() || character == '-')
            && !is_annotation(&first_word);
        let has_capacity = self.has_capacity() && self.outer_variations.len() < MAX_VARIATION_DEPTH;
        if is_prose || !has_capacity || !self.variation.has_move {
            return self.read_parenthesised_comment(scanner);
        }
        scanner.advance();
        let (branch_node, move_number) = (
            self.record.moves.parent(self.variation.last_node),
            self.variation.previous_move_number,
        );
        let nested_variation = VariationState {
            last_node: branch_node.unwrap_or_default(),
            move_number,
            last_move_number: move_number,
            ..VariationState::default()
        };
        self.outer_variations.push(replace(&mut self.variation, nested_variation));
    }

    fn has_capacity(&self) -> bool {
        self.record.moves.move_count() - self.record.main_line.len() < MAX_VARIATION_MOVES
    }

    /// Stores parentheses that cannot be a variation, with their content, as a comment.
    fn read_parenthesised_comment(&mut self, scanner: &mut Scanner<'_>) {
        let (checkpoint, mut depth) = (*scanner, self.outer_variations.len());
        loop {
            match scanner.peek() {
                None => return self.record_unclosed_error(),
                Some('[') if scanner.is_at_tag() => return self.record_unclosed_error(),
                Some('{') => {
                    scanner
                        .read_comment()
                        .err()
                        .into_iter()
                        .for_each(|error| self.record_error(error));
                    continue;
                }
                Some('(') => depth += 1,
                Some(')') => depth -= 1,
                _ => {}
            }
            if depth > MAX_VARIATION_DEPTH {
                self.record_syntax_error(
                    "variations may be nested at most 1,000 deep",
                    scanner.line,
                );
            }
            scanner.advance();
            if depth == self.outer_variations.len() {
                self.record.remark_count += usize::from(depth == 0);
                return self.add_comment(scanner.text_since(&checkpoint));
            }
        }
    }

    fn read_tag(&mut self, scanner: &mut Scanner<'_>, is_after_blank_line: bool) -> bool {
        let checkpoint = *scanner;
        if self.is_past_tags && scanner.is_at_tag() {
            return false;
        }
        if !self.outer_variations.is_empty() {
            return !scanner.advance().is_empty();
        }
        let tag = match scanner.read_tag() {
            Ok(tag) => tag,
            Err(error) => {
                self.record_error(error);
                return true;
            }
        };
        // A list of positions has no separator between games.
        let is_position_list =
            self.record.tags().all(|(name, _)| is_one_of(name, &["FEN", "SetUp"]));
        match self.record.tag(&tag.name) {
            Some(previous_value) if previous_value == tag.value && self.has_untagged_fen => {}
            Some(_) if checkpoint.is_at_first_tag() || is_after_blank_line || is_position_list => {
                *scanner = checkpoint;
                return false;
            }
            Some(previous_value)
                if previous_value != tag.value && is_one_of(&tag.name, &SETUP_TAGS) =>
            {
                self.record_syntax_error(&format!("the {} tag has two values", tag.name), tag.line);
            }
            _ if self.record.tags.len() == MAX_TAGS => {
                self.record_syntax_error("a game has at most 200 tags", tag.line);
            }
            _ => self.record.tags.push(tag),
        }
        true
    }
}
