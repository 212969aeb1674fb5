//! Lessons: their text format, and the state machine that guides a learner through a step.
//! docs/teaching.md describes the format.

mod parser;
#[cfg(test)]
mod tests;
mod tutor;

pub use parser::{LessonError, parse_entries, parse_lesson};
pub use tutor::{Tutor, TutorCommand, matches_pattern};

use crate::error::Error;
use crate::session::Session;

/// One idea, taught on one board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LessonStep {
    pub title: String,
    pub setup: ScriptedSetup,
    pub tasks: Vec<LessonTask>,
    /// Moves shown after the last task.
    pub closing_moves: String,
    /// The message shown on success.
    pub success_message: String,
}

/// One instruction to the learner, and the moves that complete it. Lists are space-separated.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LessonTask {
    /// Moves of chance or of other seats, shown first.
    pub scripted_moves: String,
    pub instruction: String,
    pub marks: String,
    /// The moves that complete the task. If empty, the task is only text to read.
    pub solution: String,
    /// Patterns of other accepted moves.
    pub accepted_patterns: String,
    /// Board conditions that complete the task when all hold, whatever the moves.
    pub goal_conditions: String,
    /// Patterns of specific wrong moves, each with its feedback.
    pub mistakes: Vec<(String, String)>,
    /// The feedback for any other wrong move.
    pub hint: String,
}

/// The options, position and moves that set up a step or a diagram.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScriptedSetup {
    options: String,
    position: String,
    moves: String,
}

impl ScriptedSetup {
    /// Consumes a line if `key` is a set-up key. Returns whether it did.
    pub fn parse_entry(&mut self, key: &str, value: &str) -> bool {
        match key {
            "options" => append_value(&mut self.options, value),
            "position" => append_value(&mut self.position, value),
            "moves" => append_value(&mut self.moves, value),
            _ => return false,
        }
        true
    }

    pub fn create_session(&self, game_id: &str) -> Result<Session, Error> {
        let position = Some(self.position.as_str()).filter(|text| !text.is_empty());
        let mut session = Session::from_parts(game_id, &self.options, position, None)?;
        for token in self.moves.split_whitespace() {
            session.play(token)?;
        }
        Ok(session)
    }
}

/// Appends `value` after a space: the values of a repeated key are concatenated.
pub fn append_value(text: &mut String, value: &str) {
    if !text.is_empty() {
        text.push(' ');
    }
    text.push_str(value);
}
