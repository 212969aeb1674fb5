//! Builds a record from a session, and writes a record as text.

use std::fmt;

use super::{Record, comment};
use crate::record::tree::NodeId;
use crate::session::Session;
use crate::text::normalise_char;

/// PGN's lines are shorter than this.
const LINE_WIDTH: usize = 80;

impl Session {
    /// The game so far, secrets included.
    pub fn record(&self) -> Record {
        let mut record = Record::default();
        record.set_tag("Game", self.game().id);
        let options = self.options();
        if !options.is_empty() {
            record.set_tag("Options", &options);
        }
        if let Some(position) = &self.start_position_text {
            record.set_tag("Position", position);
        }
        record.set_tag("Revision", &self.options.revision.to_string());
        for (played_move, number) in self.moves().iter().zip(self.round_numbers()) {
            let node = record.push_move(played_move.token());
            record.moves[node].number = number;
        }
        record
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for tag in &self.tags {
            let (mut value, has_bracket) = (String::new(), tag.value.contains(']'));
            for character in tag.value.chars() {
                match normalise_char(character) {
                    Some('\n') => value.push(' '),
                    Some('\\') => value.extend(['\\', character]),
                    // A curly quote ends a tag too, if a bracket follows it.
                    Some('"') if character == '"' || has_bracket => value.extend(['\\', character]),
                    _ => value.push(character),
                }
            }
            writeln!(f, "[{} \"{value}\"]", tag.name)?;
        }
        let mut writer = LineWriter::default();
        writer.push_word(&self.format_comment_after(NodeId::START));
        if let Some(&first_node) = self.main_line.first() {
            self.write_line(first_node, &mut writer);
        }
        writer.push_word(self.closing_result.unwrap_or_default());
        if writer.text.is_empty() { Ok(()) } else { writeln!(f, "{}", writer.text) }
    }
}

/// An entry of the explicit stack that replaces recursion.
enum WriteTask {
    /// A move and its line, with the last number before it.
    Variation(NodeId, usize),
    OpenParen,
    CloseParen,
}

impl Record {
    /// A move and all that follows it, as the text of a comment.
    #[doc(hidden)]
    pub fn format_line_as_comment(&self, first_node: NodeId) -> String {
        let mut writer = LineWriter::default();
        self.write_line(first_node, &mut writer);
        format!("({})", writer.text.trim_start().replace('{', "(").replace('}', ")"))
    }

    fn write_line(&self, first_node: NodeId, writer: &mut LineWriter) {
        let (tree, is_standard) = (&self.moves, self.tag("Game").is_none());
        let create_next_task = |node, round| {
            tree.children(node).first().map(|&child| WriteTask::Variation(child, round))
        };
        let mut tasks = vec![WriteTask::Variation(first_node, 0)];
        while let Some(task) = tasks.pop() {
            let WriteTask::Variation(node, round) = task else {
                writer.push_paren(matches!(task, WriteTask::OpenParen));
                continue;
            };
            let (move_node, parent) = (&tree[node], tree.parent(node).unwrap_or_default());
            let siblings = tree.children(parent);
            let is_main_line = siblings[0] == node;
            if !is_main_line {
                writer.push_word(&comment::format_comment(&move_node.leading_comment));
            }
            let is_resumed = !is_main_line || is_standard && writer.text.ends_with(['}', ')']);
            let number = match move_node.number {
                Some(number) if self.starts_with_second_seat && parent == NodeId::START => {
                    format!("{number}... ")
                }
                Some(number) => format!("{number}. "),
                None if is_resumed && round > 0 => format!("{round}... "),
                None => String::new(),
            };
            writer.push_word(&(number + &move_node.token));
            for glyph in &move_node.glyphs {
                writer.push_word(&format!("${glyph}"));
            }
            writer.push_word(&self.format_comment_after(node));
            tasks.extend(create_next_task(node, move_node.number.unwrap_or(round)));
            for &sibling in siblings[1..].iter().rev().take_while(|_| is_main_line) {
                tasks.extend([
                    WriteTask::CloseParen,
                    WriteTask::Variation(sibling, round),
                    WriteTask::OpenParen,
                ]);
            }
        }
    }

    /// Only a variation can have a leading comment, so a main move's is joined to the comment
    /// before it.
    fn format_comment_after(&self, node: NodeId) -> String {
        let mut text = self.moves[node].comment.clone();
        if let Some(&next_node) = self.moves.children(node).first() {
            comment::append_text(&mut text, &self.moves[next_node].leading_comment);
        }
        comment::format_comment(&text)
    }
}

/// Wraps words into lines. A comment is never wrapped, so that it round-trips.
#[derive(Default)]
struct LineWriter {
    text: String,
    /// Where the last line starts.
    line_start: usize,
    has_pending_paren: bool,
}

impl LineWriter {
    fn push_word(&mut self, word: &str) {
        if word.is_empty() {
            return;
        }
        let prefix = if std::mem::take(&mut self.has_pending_paren) { "(" } else { "" };
        let width = self.text.len() - self.line_start + prefix.len() + word.len();
        // Parsers skip a line that starts with `%`.
        if self.text.is_empty() || width + 1 >= LINE_WIDTH && !word.starts_with('%') {
            self.text.push('\n');
            self.line_start = self.text.len();
        } else {
            self.text.push(' ');
        }
        self.text.extend([prefix, word]);
    }

    fn push_paren(&mut self, is_opening: bool) {
        match is_opening {
            true => self.has_pending_paren = true,
            false if self.text.len() - self.line_start >= LINE_WIDTH - 1 => self.push_word(")"),
            false => self.text.push(')'),
        }
    }
}
