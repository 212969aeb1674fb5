//! Parses lesson text.

use super::{LessonStep, LessonTask, append_value};
use crate::error::quote_input;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LessonError {
    #[error("line {line}: {} is unknown or out of place", quote_input(.key))]
    UnexpectedKey { line: usize, key: String },
    #[error("a lesson needs steps, and each step something to say")]
    Empty,
}

/// Each non-blank line as its line number, key and value.
pub fn parse_entries(text: &str) -> impl Iterator<Item = (usize, &str, &str)> {
    text.lines().zip(1..).filter_map(|(line, line_number)| {
        let line = line.trim();
        let (key, value) = line.split_once(' ').unwrap_or((line, ""));
        (!key.is_empty()).then_some((line_number, key, value.trim()))
    })
}

/// Parses a lesson, which has at least one step. Its moves are validated only when they are played.
pub fn parse_lesson(text: &str) -> Result<Vec<LessonStep>, LessonError> {
    let mut steps: Vec<LessonStep> = Vec::new();
    for (line_number, key, value) in parse_entries(text) {
        if key == "#" {
            steps.push(LessonStep { title: value.into(), ..LessonStep::default() });
        } else if steps.last_mut().and_then(|step| apply_entry(step, key, value)).is_none() {
            return Err(LessonError::UnexpectedKey { line: line_number, key: key.into() });
        }
    }
    if steps.is_empty() || steps.iter().any(|step| step.tasks.is_empty()) {
        return Err(LessonError::Empty);
    }
    Ok(steps)
}

fn apply_entry(step: &mut LessonStep, key: &str, value: &str) -> Option<()> {
    if step.tasks.is_empty() && step.setup.parse_entry(key, value) {
        return Some(());
    }
    match key {
        // These are the step's closing moves, unless a later task takes them as its scripted moves.
        "play" => append_value(&mut step.closing_moves, value),
        "done" => append_value(&mut step.success_message, value),
        "say" => {
            let scripted_moves = std::mem::take(&mut step.closing_moves);
            step.tasks.push(LessonTask {
                scripted_moves,
                instruction: value.into(),
                ..LessonTask::default()
            });
        }
        "wrong" => {
            let (patterns, feedback) = value.split_once(": ")?;
            step.tasks.last_mut()?.mistakes.push((patterns.into(), feedback.into()));
        }
        _ => {
            let task = step.tasks.last_mut()?;
            let field = match key {
                "mark" => &mut task.marks,
                "answer" => &mut task.solution,
                "accept" => &mut task.accepted_patterns,
                "reach" => &mut task.goal_conditions,
                "hint" => &mut task.hint,
                _ => return None,
            };
            append_value(field, value);
        }
    }
    Some(())
}
