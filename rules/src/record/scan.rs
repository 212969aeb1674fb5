//! The record lexer: separators, comments, tags and words.

use super::{SETUP_TAGS, Tag, is_one_of};
use crate::error::{Error, quote_input};
use crate::text::normalise_char;
use crate::text::word::{looks_like_move, split_number};

/// A cursor in a text. To look ahead, copy it.
#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    pub remaining_text: &'a str,
    pub line: usize,
    /// Only separators precede the cursor on its line.
    pub is_line_start: bool,
}

/// The characters between words. Mail quotes with `>`, and chat with backticks.
fn is_separator(character: char) -> bool {
    matches!(character, ' ' | '\n' | ',' | '>' | '|' | '`' | '"')
}

fn is_word_terminator(character: char) -> bool {
    is_separator(character)
        || matches!(character, '{' | '}' | '(' | ')' | '[' | ';' | '$' | '<' | '\\')
}

fn is_word_char(character: char) -> bool {
    character.is_ascii_alphanumeric()
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { remaining_text: trim_invisible(text), line: 1, is_line_start: true }
    }

    /// The next character, normalised.
    pub fn peek(&self) -> Option<char> {
        self.remaining_text.chars().next().and_then(normalise_char)
    }

    fn is_next_matching(&self, predicate: fn(char) -> bool) -> bool {
        self.peek().is_some_and(predicate)
    }

    /// Consumes one character, and returns its source text.
    pub fn advance(&mut self) -> &'a str {
        let (previous_text, mut characters) = (self.remaining_text, self.remaining_text.chars());
        match characters.next().and_then(normalise_char) {
            Some('\n') => (self.line, self.is_line_start) = (self.line + 1, true),
            character => self.is_line_start &= character.is_some_and(is_separator),
        }
        self.remaining_text =
            trim_invisible(previous_text.strip_prefix("\r\n").unwrap_or(characters.as_str()));
        &previous_text[..previous_text.len() - self.remaining_text.len()]
    }

    pub fn consume(&mut self, character: char) -> bool {
        let is_next = self.peek() == Some(character);
        if is_next {
            self.advance();
        }
        is_next
    }

    fn skip_while(&mut self, predicate: fn(char) -> bool) {
        while self.is_next_matching(predicate) {
            self.advance();
        }
    }

    fn skip_spaces(&mut self) {
        while self.consume(' ') {}
    }

    pub fn skip_separators(&mut self) {
        // Three backticks are a fence, which may end a game.
        while self.is_next_matching(is_separator) && !self.remaining_text.starts_with("```") {
            self.advance();
        }
    }

    /// Reads normalised characters while `predicate` holds.
    pub fn read_while(&mut self, predicate: fn(char) -> bool) -> String {
        let mut text = String::new();
        while let Some(character) = self.peek().filter(|&character| predicate(character)) {
            text.push(character);
            self.advance();
        }
        text
    }

    pub fn peek_word(mut self) -> String {
        self.skip_separators();
        self.read_word()
    }

    /// The move number, if one starts here and a move follows it.
    pub fn peek_move_number(mut self) -> Option<usize> {
        let word = self.read_word();
        let (number, suffix) = split_number(&word);
        if number.is_some() && !suffix.is_empty() {
            return number.filter(|_| looks_like_move(suffix));
        }
        let number = number.or(word.parse().ok())?;
        self.consume(')');
        self.skip_while(|character| {
            is_separator(character) || matches!(character, '.' | '\\' | '*')
        });
        looks_like_move(&self.read_word()).then_some(number)
    }

    /// The text from `checkpoint` up to the cursor.
    pub fn text_since(&self, checkpoint: &Self) -> &'a str {
        &checkpoint.remaining_text[..checkpoint.remaining_text.len() - self.remaining_text.len()]
    }

    pub fn read_line(&mut self) -> &'a str {
        let start = *self;
        self.skip_while(|character| character != '\n');
        self.text_since(&start)
    }

    /// Reads a comment in braces. One that is never closed ends where the next game starts.
    pub fn read_comment(&mut self) -> Result<&'a str, Error> {
        self.advance();
        let start = *self;
        while self.peek() != Some('}') {
            if self.remaining_text.is_empty() || self.is_line_start && self.is_at_first_tag() {
                let error = Error::Record("a comment's \"{\" is never closed".into());
                return Err(error.with_line(start.line));
            }
            self.advance();
        }
        let text = self.text_since(&start);
        self.advance();
        Ok(text)
    }

    /// Reads a comment in braces before or after a game. An unclosed one is skipped as empty, since
    /// text outside a game must not make that game invalid.
    pub fn read_outer_comment(&mut self) -> &'a str {
        self.read_comment().unwrap_or_default()
    }

    pub fn is_at_first_tag(mut self) -> bool {
        self.read_tag_name().is_some_and(|name| is_one_of(&name, &["Event", "Game"]))
            && self.read_opening_quote().is_some()
    }

    /// Whether a tag starts here. One that determines the game counts even if its value is
    /// unquoted.
    pub fn is_at_tag(mut self) -> bool {
        let Some(name) = self.read_tag_name() else { return false };
        // `[Game 3]` is a title.
        let has_unquoted_value = self.is_next_matching(|character| character.is_ascii_alphabetic());
        self.read_opening_quote().is_some() || has_unquoted_value && is_one_of(&name, &SETUP_TAGS)
    }

    fn read_tag_name(&mut self) -> Option<String> {
        self.consume('[').then(|| self.skip_spaces())?;
        let name =
            self.read_while(|character| is_word_char(character) || matches!(character, '_' | '-'));
        self.skip_spaces();
        (!name.is_empty()).then_some(name)
    }

    fn read_opening_quote(&mut self) -> Option<char> {
        ['"', '\''].into_iter().find(|&quote| self.consume(quote))
    }

    pub fn read_tag(&mut self) -> Result<Tag, Error> {
        let start = *self;
        let tag = self.read_tag_name().and_then(|name| {
            let quote = self.read_opening_quote()?;
            Some(Tag { name, value: self.read_tag_value(quote)?, line: start.line })
        });
        tag.ok_or_else(|| {
            if self.line == start.line {
                self.read_line();
            }
            let text =
                quote_input(self.text_since(&start).split(['\n', '\r']).next().unwrap_or_default());
            Error::Record(format!("{text} is not a tag of the form [Name \"value\"]"))
                .with_line(start.line)
        })
    }

    fn read_tag_value(&mut self, quote: char) -> Option<String> {
        let mut value = String::new();
        loop {
            if let Some(end_scanner) = self.peek_tag_end(quote) {
                *self = end_scanner;
                return Some(value);
            }
            if self.consume('\n') {
                // Mail wraps a long tag.
                self.skip_while(|character| matches!(character, ' ' | '>'));
                self.peek().filter(|character| !matches!(character, '\n' | '['))?;
                value.push(' ');
                continue;
            }
            if self.peek()? == '\\' {
                let backslash = self.advance();
                // Some programs escape nothing, and end a directory path with a backslash.
                let is_tag_end = self.peek_tag_end(quote).is_some_and(|end_scanner| {
                    end_scanner.peek().is_none_or(|character| character == '\n')
                });
                if is_tag_end || !self.is_next_matching(|character| matches!(character, '"' | '\\'))
                {
                    value += backslash;
                    continue;
                }
            }
            value += self.advance();
        }
    }

    fn peek_tag_end(mut self, quote: char) -> Option<Self> {
        self.consume(quote).then(|| self.skip_spaces())?;
        // Markdown escapes brackets.
        self.consume('\\');
        self.consume(']').then_some(self)
    }

    /// Reads a normalised word. It always consumes at least one character.
    pub fn read_word(&mut self) -> String {
        let (mut word, mut allows_list) = (String::new(), false);
        loop {
            match self.peek() {
                Some('*') if !word.is_empty() && self.remaining_text.starts_with("**") => {
                    return word;
                }
                // A result with no space before it.
                Some('0' | '1') if word.ends_with('#') => return word,
                Some('(')
                    if word.ends_with(['1', '8'])
                        && word.starts_with(|file| matches!(file, 'a'..='h'))
                        && self.is_at_promotion() =>
                {
                    word.extend([self.advance(), self.advance(), self.advance()]);
                }
                Some(character) if word.is_empty() || !is_word_terminator(character) => {
                    allows_list |= matches!(character, ':' | '@');
                    push_normalised(&mut word, character, self.advance());
                }
                Some(',') if allows_list && self.is_at_list_item() => {
                    word.push(',');
                    self.advance();
                    self.skip_spaces();
                }
                _ if self.skip_gap_before_dots(&word) || self.skip_gap_around_dash(&mut word) => {}
                _ => return word,
            }
        }
    }

    /// Whether the rest of `e8(Q)` follows.
    fn is_at_promotion(self) -> bool {
        matches!(self.remaining_text.as_bytes(), [b'(', b'Q' | b'R' | b'B' | b'N', b')', ..])
    }

    /// Whether a lone number, cell or edge follows this comma, as in `dice:3,4` or `walls@c3n,d3n`.
    fn is_at_list_item(mut self) -> bool {
        self.advance();
        self.skip_spaces();
        let mut has_digit = false;
        while self.is_next_matching(is_word_char) {
            if has_digit && self.is_next_matching(|character| matches!(character, 'x' | 'X')) {
                return false;
            }
            has_digit |= self.is_next_matching(|character| character.is_ascii_digit());
            self.advance();
        }
        self.skip_while(|character| matches!(character, '!' | '?'));
        has_digit && self.peek().is_none_or(is_word_terminator)
    }

    /// Skips the gap between a move number and its dots: `2 ... Nc6`.
    fn skip_gap_before_dots(&mut self, word: &str) -> bool {
        let mut lookahead = *self;
        if !word.bytes().all(|character| character.is_ascii_digit()) {
            return false;
        }
        lookahead.skip_while(|character| matches!(character, ' ' | '\\'));
        let has_dots = lookahead.peek() == Some('.');
        if has_dots {
            *self = lookahead;
        }
        has_dots
    }

    /// Skips the gap in a path that was spaced out, or wrapped after a dash: `11 - 15`, `1- 5`.
    fn skip_gap_around_dash(&mut self, word: &mut String) -> bool {
        let mut lookahead = *self;
        let needs_dash = match word.as_bytes() {
            [.., b'0'..=b'9' | b'O', b'-'] | [b'0'..=b'9', .., b'x'] => false,
            [.., b'0'..=b'9'] => true,
            _ => return false,
        };
        if needs_dash {
            lookahead.skip_spaces();
            if !lookahead.consume('-') {
                return false;
            }
        }
        lookahead.skip_while(|character| matches!(character, ' ' | '\n' | '>'));
        let has_continuation = lookahead.is_next_matching(is_word_char);
        if has_continuation {
            word.extend(needs_dash.then_some('-'));
            *self = lookahead;
        }
        has_continuation
    }
}

/// Some Unicode characters expand to several ASCII symbols.
fn push_normalised(word: &mut String, character: char, source_text: &str) {
    match source_text.chars().next() {
        Some('‼') => *word += "!!",
        Some('⁇') => *word += "??",
        Some('⁈') => *word += "?!",
        Some('⁉') => *word += "!?",
        Some('…') => *word += "...",
        _ => word.push(character),
    }
}

fn trim_invisible(text: &str) -> &str {
    text.trim_start_matches(|character| normalise_char(character).is_none())
}
