//! Filters the legal actions by the player's selection. Drag, tap and keyboard input all use it.

use std::borrow::Cow;

use crate::geometry::Cell;
use crate::hash::{PositionSet, hash_value};

/// The choice that ends a move which could continue.
pub const STOP_CHOICE: &str = "stop";
/// The choice that discards a partial move.
pub const CANCEL_CHOICE: &str = "cancel";
/// The choice that fills a draft with a reasonable set-up. A draft starts with one.
pub(crate) const SUGGEST_CHOICE: &str = "suggest";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum InputTarget {
    Cell(Cell),
    /// An index into the layout's edges.
    Edge(usize),
    /// A button or a card, by the rulebook's name for it.
    Choice(Cow<'static, str>),
}

impl InputTarget {
    pub fn choice(name: impl Into<Cow<'static, str>>) -> Self {
        Self::Choice(name.into())
    }

    pub fn cell(&self) -> Option<Cell> {
        match *self {
            Self::Cell(cell) => Some(cell),
            _ => None,
        }
    }
}

/// A sequence of input targets, and the value that it selects.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputOption<T> {
    pub targets: Vec<InputTarget>,
    pub value: T,
}

/// The result of selecting a target.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SelectionResult<T> {
    /// The selection has changed, and more targets are needed.
    Pending,
    Complete(T),
    /// Nothing has changed.
    Rejected,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveSelector<T> {
    options: Vec<InputOption<T>>,
    selection: Vec<InputTarget>,
}

impl<T: Clone> MoveSelector<T> {
    pub fn new(mut options: Vec<InputOption<T>>) -> Self {
        let mut prefixes = PositionSet::default();
        for option in &options {
            prefixes.extend(
                (0..option.targets.len()).map(|length| hash_value(&&option.targets[..length])),
            );
        }
        for option in &mut options {
            if prefixes.contains(&hash_value(&&option.targets[..])) {
                option.targets.push(InputTarget::choice(STOP_CHOICE));
            }
        }
        Self { options, selection: Vec::new() }
    }

    pub fn options(&self) -> &[InputOption<T>] {
        &self.options
    }

    pub fn selection(&self) -> &[InputTarget] {
        &self.selection
    }

    /// The value of an option that needs no input.
    pub fn forced_value(&self) -> Option<&T> {
        self.options.iter().find(|option| option.targets.is_empty()).map(|option| &option.value)
    }

    /// Each distinct target that may come next, with the value that it selects if it is the last.
    pub fn next_targets(&self) -> Vec<(&InputTarget, Option<&T>)> {
        let mut targets: Vec<(&InputTarget, Option<&T>)> = Vec::new();
        for option in &self.options {
            let Some([target, remaining_targets @ ..]) =
                option.targets.strip_prefix(&self.selection[..])
            else {
                continue;
            };
            if targets.iter().all(|(existing_target, _)| *existing_target != target) {
                targets.push((target, remaining_targets.is_empty().then_some(&option.value)));
            }
        }
        targets
    }

    pub fn is_next(&self, target: &InputTarget) -> bool {
        let continues_with_target = |option: &InputOption<T>| {
            option.targets.strip_prefix(&self.selection[..]).and_then(<[InputTarget]>::first)
                == Some(target)
        };
        self.options.iter().any(continues_with_target)
    }

    /// Whether `target` starts a sequence of several targets, as selecting a piece does.
    pub fn starts_sequence(&self, target: &InputTarget) -> bool {
        self.options.iter().any(|option| option.targets.len() > 1 && option.targets[0] == *target)
    }

    /// Selecting the last target again deselects it. A target that starts another sequence restarts
    /// the selection.
    pub fn select(&mut self, target: InputTarget) -> SelectionResult<T> {
        if !self.is_next(&target) {
            if self.selection.last() == Some(&target) {
                self.selection.pop();
                return SelectionResult::Pending;
            }
            let is_button = matches!(target, InputTarget::Choice(_))
                && self.options.iter().any(|option| option.targets.first() == Some(&target));
            if !is_button && !self.starts_sequence(&target) {
                return SelectionResult::Rejected;
            }
            self.selection.clear();
        }
        self.selection.push(target);
        match self.options.iter().find(|option| option.targets == self.selection) {
            Some(option) => {
                self.selection.clear();
                SelectionResult::Complete(option.value.clone())
            }
            None => SelectionResult::Pending,
        }
    }

    pub fn clear(&mut self) {
        self.selection.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn create_cell_target(index: u8) -> InputTarget {
        InputTarget::Cell(Cell(index))
    }

    fn create_selector() -> MoveSelector<&'static str> {
        let create_option =
            |targets: &[InputTarget], value| InputOption { targets: targets.to_vec(), value };
        MoveSelector::new(vec![
            create_option(&[create_cell_target(0), create_cell_target(1)], "plain"),
            create_option(
                &[create_cell_target(0), create_cell_target(1), InputTarget::choice("B")],
                "launch",
            ),
            create_option(&[create_cell_target(5), create_cell_target(6)], "other"),
            create_option(&[InputTarget::choice("throw")], "throw"),
        ])
    }

    #[test]
    fn last_target_completes_the_selection() {
        let mut selector = create_selector();
        assert_eq!(selector.select(create_cell_target(5)), SelectionResult::Pending);
        assert_eq!(selector.select(create_cell_target(6)), SelectionResult::Complete("other"));
    }

    #[test]
    fn prefix_of_another_sequence_ends_with_stop() {
        let mut selector = create_selector();
        selector.select(create_cell_target(0));
        assert_eq!(selector.select(create_cell_target(1)), SelectionResult::Pending);
        assert_eq!(
            selector.select(InputTarget::choice(STOP_CHOICE)),
            SelectionResult::Complete("plain")
        );
    }

    #[test]
    fn selecting_another_piece_restarts_and_reselecting_deselects() {
        let mut selector = create_selector();
        selector.select(create_cell_target(0));
        selector.select(create_cell_target(5));
        assert_eq!(selector.selection(), [create_cell_target(5)]);
        selector.select(create_cell_target(5));
        assert_eq!(selector.selection(), []);
    }

    #[test]
    fn button_is_accepted_while_a_piece_is_selected() {
        let mut selector = create_selector();
        selector.select(create_cell_target(0));
        assert_eq!(
            selector.select(InputTarget::choice("throw")),
            SelectionResult::Complete("throw")
        );
    }

    #[test]
    fn rejected_target_leaves_the_selection_unchanged() {
        let mut selector = create_selector();
        selector.select(create_cell_target(0));
        assert_eq!(selector.select(create_cell_target(9)), SelectionResult::Rejected);
        assert_eq!(selector.selection(), [create_cell_target(0)]);
    }
}
