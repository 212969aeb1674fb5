//! Parses a move token by backtracking: each action that could match is formatted, and applied if
//! the text continues with it. A chain is validated in time proportional to its length, however
//! many other chains are legal.

use std::rc::Rc;

use crate::dyn_position::DynPosition;
use crate::game::{EffectSink, MoveError, Turn};
use crate::geometry::Cell;
use crate::text::word::is_null_move;

/// Longer than the longest chain on the largest board.
const MAX_TOKEN_BYTES: usize = 1_000;

#[derive(Clone, Copy)]
enum CaseMatching {
    Exact,
    Insensitive,
}

/// The action indices of the move in `text`, or the reason why it is illegal.
pub(crate) fn parse_token(
    position: &Rc<dyn DynPosition>,
    text: &str,
) -> Result<Vec<usize>, MoveError> {
    if text.len() > MAX_TOKEN_BYTES {
        return Err(MoveError::TokenTooLong);
    }
    let mut parser = TokenParser {
        actions: Vec::new(),
        furthest_position: position.clone(),
        unparsed_text: text,
    };
    if parser.match_actions(position, text, CaseMatching::Exact) {
        return Ok(parser.actions);
    }
    if is_null_move(text) {
        return Err(MoveError::NullMove);
    }
    let canonical_token = position.parse_alias(text);
    if let Some(Ok(token)) = &canonical_token {
        let mut parser = TokenParser {
            actions: Vec::new(),
            furthest_position: position.clone(),
            unparsed_text: token,
        };
        let is_legal = parser.match_actions(position, token, CaseMatching::Exact);
        return if is_legal { Ok(parser.actions) } else { Err(parser.diagnose_error(token)) };
    }
    if parser.match_actions(position, text, CaseMatching::Insensitive) {
        return Ok(parser.actions);
    }
    Err(canonical_token.and_then(Result::err).unwrap_or_else(|| parser.diagnose_error(text)))
}

struct TokenParser<'a> {
    actions: Vec<usize>,
    /// The position after the longest matched prefix, and the text that remained there.
    furthest_position: Rc<dyn DynPosition>,
    unparsed_text: &'a str,
}

impl<'a> TokenParser<'a> {
    fn match_actions(
        &mut self,
        position: &Rc<dyn DynPosition>,
        text: &'a str,
        case: CaseMatching,
    ) -> bool {
        if text.len() < self.unparsed_text.len() {
            (self.furthest_position, self.unparsed_text) = (position.clone(), text);
        }
        let first_name = find_cell_names(text).next();
        let cell = first_name.and_then(|(_, name)| position.parse_cell(&name.to_ascii_lowercase()));
        let mut start_index = 0;
        while let Some(action) = position.find_action_by_first_cell(cell, start_index) {
            start_index = action + 1;
            let Some(remainder) = strip_part(text, &position.format_action(action), case) else {
                continue;
            };
            let next_position = position.apply_action(action, &mut EffectSink::disabled());
            self.actions.push(action);
            let is_complete = if next_position.is_mid_move() {
                self.match_actions(&next_position, remainder, case)
            } else {
                remainder.is_empty()
            };
            if is_complete {
                return true;
            }
            self.actions.pop();
        }
        false
    }

    fn diagnose_error(&self, text: &str) -> MoveError {
        let position = &*self.furthest_position;
        if position.turn() == Turn::Chance {
            return MoveError::InvalidChanceOutcome;
        }
        if self.unparsed_text.is_empty() && position.is_mid_move() {
            return MoveError::IncompleteMove;
        }
        let last_parsed_cell =
            parse_cells(position, &text[..text.len() - self.unparsed_text.len()]).pop();
        // A cell after `^` is jumped over, not landed on.
        let landing_cells: Vec<_> = parse_cells(position, self.unparsed_text)
            .into_iter()
            .filter(|prefixed_cell| prefixed_cell.0 != Some('^'))
            .collect();
        let mut path = last_parsed_cell.into_iter().chain(landing_cells);
        let reason = match (path.next(), path.next()) {
            (Some((Some('@'), _)), _) | (None, _) => None,
            (Some((_, from)), to) => {
                position.illegal_move_reason(from, to.map(|prefixed_cell| prefixed_cell.1))
            }
        };
        reason.map_or(MoveError::Illegal, MoveError::RuleViolation)
    }
}

/// Strips the prefix `part` from `text`. `-` and `x` are interchangeable.
fn strip_part<'a>(text: &'a str, part: &str, case: CaseMatching) -> Option<&'a str> {
    let (head, remainder) = text.split_at_checked(part.len())?;
    let is_byte_match = |(actual, expected): (u8, u8)| match (expected, case) {
        (b'-' | b'x', CaseMatching::Exact) => matches!(actual, b'-' | b'x'),
        (b'-' | b'x', CaseMatching::Insensitive) => matches!(actual, b'-' | b'x' | b'X'),
        (_, CaseMatching::Exact) => actual == expected,
        (_, CaseMatching::Insensitive) => actual.eq_ignore_ascii_case(&expected),
    };
    let is_digit = |character: char| character.is_ascii_digit();
    let is_number_split = head.ends_with(is_digit) && remainder.starts_with(is_digit);
    (!is_number_split && head.bytes().zip(part.bytes()).all(is_byte_match)).then_some(remainder)
}

/// Each substring shaped like a cell name (a letter followed by digits), with its byte offset.
fn find_cell_names(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.bytes().enumerate().filter(|(_, byte)| byte.is_ascii_alphabetic()).filter_map(
        |(offset, _)| {
            let digit_count = text[offset + 1..].bytes().take_while(u8::is_ascii_digit).count();
            (digit_count > 0).then(|| (offset, &text[offset..=offset + digit_count]))
        },
    )
}

/// The cells named in `text`, each with the character before it.
fn parse_cells(position: &dyn DynPosition, text: &str) -> Vec<(Option<char>, Cell)> {
    let text = text.to_ascii_lowercase();
    let parse_name =
        |(offset, name)| Some((text[..offset].chars().last(), position.parse_cell(name)?));
    find_cell_names(&text).filter_map(parse_name).collect()
}
