//! Classifies each word of movetext: a move, a move number, a glyph, a result, a FEN or prose.

use std::mem::{replace, take};

use super::GameParser;
use crate::record::scan::Scanner;
use crate::record::untagged::{create_url_error, is_url};
use crate::record::{Tag, is_one_of};
use crate::session::MAX_MOVES;
use crate::text::word::{
    is_annotation, looks_like_move, parse_glyphs, parse_result, split_number, strip_annotations,
    strip_numbered_move,
};

/// Words that describe the result of a game of chess or draughts.
const RESULT_WORDS: [&str; 9] =
    ["White", "Black", "Red", "wins", "won", "resigns", "resigned", "draw", "drawn"];

impl GameParser {
    /// Reads text that is not a tag, a comment or a bracket. Returns whether the game continues.
    pub(super) fn read_text(
        &mut self,
        scanner: &mut Scanner<'_>,
        is_after_blank_line: bool,
    ) -> bool {
        let (checkpoint, has_moves) = (*scanner, !self.record.main_line.is_empty());
        if (scanner.is_line_start || !has_moves)
            && self.outer_variations.is_empty()
            && let Some(fen) = scanner.read_fen()
        {
            if has_moves || self.record.tag("FEN").is_some() {
                *scanner = checkpoint;
                return false;
            }
            self.record.tags.push(Tag { name: "FEN".into(), value: fen, line: checkpoint.line });
            self.has_untagged_fen = true;
            self.add_comment(scanner.read_epd_operations().unwrap_or_default());
            return true;
        }
        let word = scanner.read_word();
        let is_caption = self.has_untagged_fen && !has_moves && self.variation.move_number == 0;
        if is_url(&word) && !has_moves && !is_caption {
            self.record_error(create_url_error(&word, checkpoint.line));
        } else if is_url(&word) || is_caption && !is_movetext(&word, checkpoint) {
            // Tags under a caption are another game's.
            self.is_past_tags = true;
            self.add_comment(scanner.text_since(&checkpoint));
        } else if self.outer_variations.is_empty()
            && self.ends_before(&word, checkpoint, is_after_blank_line)
        {
            *scanner = checkpoint;
            return false;
        } else if has_moves
            && is_one_of(strip_annotations(&word), &RESULT_WORDS)
            && self.record.tag("Game").is_none()
        {
            self.add_comment(&word);
        } else {
            return self.read_word(&word, checkpoint, scanner);
        }
        true
    }

    /// Whether a game with no result ends before `word`: the move numbers restart, or prose begins.
    fn ends_before(&self, word: &str, checkpoint: Scanner<'_>, is_after_blank_line: bool) -> bool {
        let move_count = self.record.main_line.len();
        let is_standard = || self.record.tag("Game").is_none();
        if word.starts_with('1') && move_count > 0 && checkpoint.peek_move_number() == Some(1) {
            let mut lookahead = checkpoint;
            let is_second_seat_move =
                lookahead.read_word().contains("..") || lookahead.peek_word().starts_with('.');
            return !is_second_seat_move
                && (self.variation.move_number > 1
                    || is_standard() && (move_count > 1 || is_after_blank_line));
        }
        let is_prose = || {
            !is_movetext(word, checkpoint) && !is_annotation(word) && !word.starts_with("resign")
        };
        // Games without tags or move numbers may be listed one per paragraph.
        let get_source_line =
            |index| self.record.main_line_move(index).map(|node| node.source_line);
        let is_game_list = self.variation.move_number == 0
            && self.record.tags.is_empty()
            && move_count > 2
            && get_source_line(0) == get_source_line(2);
        is_after_blank_line
            && move_count > 0
            && is_standard()
            && (is_prose() || is_game_list && looks_like_move(word))
    }

    fn read_word(
        &mut self,
        word: &str,
        checkpoint: Scanner<'_>,
        scanner: &mut Scanner<'_>,
    ) -> bool {
        self.is_past_tags = true;
        let is_main_line = self.outer_variations.is_empty();
        if !is_main_line && !is_annotation(word) && !replace(&mut self.is_variation_counted, true) {
            self.record.variation_count += 1;
        }
        let (mut number, mut suffix) = split_number(word);
        let is_forfeit = suffix == "0-0" && self.uses_numbered_squares();
        match parse_result(word).or(parse_result(suffix)).or(is_forfeit.then_some("*")) {
            Some(result) if is_main_line => return self.finish_game(result, scanner),
            None if is_main_line || self.has_capacity() => {}
            _ => {
                self.add_comment(word);
                return true;
            }
        }
        // Books leave out the dot. Any other lone number may be a mistyped move.
        let is_first_move = self.record.main_line.is_empty();
        let is_next_number = |&next_number: &usize| {
            Some(next_number) == self.variation.move_number.checked_add(1)
                || is_first_move && checkpoint.peek_move_number().is_some()
        };
        if let Some(next_number) = word.parse().ok().filter(is_next_number) {
            (number, suffix) = (Some(next_number), "");
            if is_main_line {
                scanner.consume(')');
            }
        }
        self.variation.move_number = number.unwrap_or(self.variation.move_number);
        self.record.starts_with_second_seat |= is_first_move && word.contains("..");
        suffix = suffix.trim_start_matches('.');
        // A star ends a game even with no space before it, but in draughts it marks a forced move.
        let unterminated_text = suffix
            .strip_suffix('*')
            .filter(|_| is_main_line && strip_numbered_move(suffix).is_none());
        if self.record.error.is_none() {
            self.add_annotated_move(unterminated_text.unwrap_or(suffix), checkpoint.line);
        }
        unterminated_text.is_none() || self.finish_game("*", scanner)
    }

    /// Adds a move, the glyphs that follow one, or both.
    fn add_annotated_move(&mut self, text: &str, line_number: usize) {
        let is_after_move = self.variation.has_move
            && self.variation.move_number == self.variation.last_move_number;
        let is_novelty = is_after_move && matches!(strip_annotations(text), "N" | "TN");
        if is_novelty && self.outer_variations.is_empty() {
            self.record.moves_after_lone_n.push(self.record.main_line.len());
        }
        let token = match strip_annotations(text) {
            _ if is_novelty || is_annotation(text) => "",
            token if has_novelty_suffix(token) && self.record.tag("Game").is_none() => {
                &token[..token.len() - 1]
            }
            token => token,
        };
        if !token.is_empty() {
            self.add_move(token, line_number);
        }
        self.add_glyphs(&text[token.len()..]);
    }

    /// Ends the game, and stores the text on the result's line and the comments directly below.
    fn finish_game(&mut self, result: &'static str, scanner: &mut Scanner<'_>) -> bool {
        self.is_closed = true;
        self.record.set_closing_result(result);
        let mut has_text = false;
        loop {
            let mut lookahead = *scanner;
            lookahead.skip_separators();
            let word_start = lookahead;
            match (lookahead.line - scanner.line, lookahead.peek()) {
                (0 | 1, Some('{')) => self.add_comment(lookahead.read_outer_comment()),
                (1.., _) | (_, None | Some('[' | '<' | '`' | '*' | '~')) => return false,
                _ if { word_start }.read_fen().is_some()
                    || word_start.peek_move_number() == Some(1) =>
                {
                    return false;
                }
                _ if is_movetext(&lookahead.read_word(), word_start) && !has_text => return false,
                _ => {
                    lookahead.consume(')');
                    has_text = true;
                    self.add_comment(lookahead.text_since(&word_start));
                }
            }
            *scanner = lookahead;
        }
    }

    /// Whether this is draughts, where `0-0` is a result and not castling.
    fn uses_numbered_squares(&self) -> bool {
        self.record.tokens().next().and_then(strip_numbered_move).is_some()
    }

    fn add_move(&mut self, mut token: &str, line_number: usize) {
        let is_main_line = self.outer_variations.is_empty();
        if is_main_line && self.record.main_line.len() == MAX_MOVES {
            return self.record_syntax_error("a game has at most 100,000 moves", line_number);
        }
        // Old draughts collections have remarks whose braces and spaces were lost.
        let is_remark = |suffix: &&str| {
            suffix.len() > 3 && suffix.bytes().all(|character| character.is_ascii_alphabetic())
        };
        let remark = strip_numbered_move(token).filter(is_remark).unwrap_or_default();
        token = &token[..token.len() - remark.len()];
        self.record.remark_count += usize::from(is_main_line && !remark.is_empty());

        let Self { record, variation, .. } = self;
        variation.last_node = if is_main_line {
            record.push_move(token)
        } else {
            record.moves.add(variation.last_node, token)
        };
        variation.has_move = true;
        variation.previous_move_number =
            replace(&mut variation.last_move_number, variation.move_number);
        let node = &mut record.moves[variation.last_node];
        node.number = (variation.move_number != variation.previous_move_number)
            .then_some(variation.move_number);
        (node.source_line, node.leading_comment, node.comment) =
            (line_number, take(&mut variation.leading_comment), remark.into());
    }

    fn add_glyphs(&mut self, symbols: &str) {
        // In `e4 (!)`, the glyph belongs to the enclosing line.
        let variation = if self.variation.has_move {
            Some(&self.variation)
        } else {
            self.outer_variations.last()
        };
        let Some(variation) = variation.filter(|variation| variation.has_move) else { return };
        let glyphs = &mut self.record.moves[variation.last_node].glyphs;
        for glyph in parse_glyphs(symbols) {
            if !glyphs.contains(&glyph) {
                glyphs.push(glyph);
            }
        }
    }
}

/// Whether `word`, which starts at `scanner`, is a move, a move number or a result.
fn is_movetext(word: &str, scanner: Scanner<'_>) -> bool {
    looks_like_move(word.trim_start_matches('.')) && !is_url(word)
        || word.starts_with("..")
        || split_number(word).0.is_some()
        || scanner.peek_move_number().is_some()
        || parse_result(word).is_some()
}

/// `Nf3N`, but not `e8N`, which promotes.
fn has_novelty_suffix(token: &str) -> bool {
    matches!(
        token.as_bytes(),
        [.., b'2'..=b'7' | b'O', b'N']
            | [b'K' | b'Q' | b'R' | b'B' | b'N', b'a'..=b'x', .., b'1' | b'8', b'N']
    )
}
