//! Parses the conditions that trigger a tip.

use crate::text::matches_wildcard;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Predicate {
    Option,
    Seat,
    Turn,
    Start,
    Idle,
    Drafting,
    Selected,
    Moving,
    ChoiceSelected,
    ChoiceAvailable,
    ActionAvailable,
    ActionPlayed,
    OwnPiece,
    OpponentPiece,
    AnyPiece,
    Threatened,
    Alarm,
    Fact,
    Cell,
}

/// Each predicate's keyword, and its minimum and maximum number of arguments.
const PREDICATES: [(&str, Predicate, usize, usize); 19] = [
    ("option", Predicate::Option, 2, 2),
    ("seat", Predicate::Seat, 1, 1),
    ("turn", Predicate::Turn, 1, 1),
    ("start", Predicate::Start, 0, 0),
    ("idle", Predicate::Idle, 0, 0),
    ("drafting", Predicate::Drafting, 0, 0),
    ("lifted", Predicate::Selected, 0, 1),
    ("moving", Predicate::Moving, 0, 1),
    ("picked", Predicate::ChoiceSelected, 1, 1),
    ("offer", Predicate::ChoiceAvailable, 1, 1),
    ("can", Predicate::ActionAvailable, 1, 2),
    ("did", Predicate::ActionPlayed, 1, 2),
    ("mine", Predicate::OwnPiece, 0, 1),
    ("theirs", Predicate::OpponentPiece, 0, 1),
    ("board", Predicate::AnyPiece, 1, 1),
    ("threatened", Predicate::Threatened, 0, 1),
    ("alarm", Predicate::Alarm, 0, 0),
    ("fact", Predicate::Fact, 1, 1),
    ("at", Predicate::Cell, 1, 1),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    pub predicate: Predicate,
    pub is_negated: bool,
    /// The arguments after the keyword. An omitted one is `*`.
    pub arguments: [String; 2],
}

impl Condition {
    pub fn parse(text: &str) -> Option<Self> {
        let negated_text = text.trim().strip_prefix("not ");
        let mut tokens = negated_text.unwrap_or(text).split_whitespace();
        let name = tokens.next()?;
        let &(_, predicate, min_arguments, max_arguments) =
            PREDICATES.iter().find(|(keyword, ..)| *keyword == name)?;
        let argument_count = tokens.clone().count();
        let arguments = [(); 2].map(|()| String::from(tokens.next().unwrap_or("*")));
        let is_valid = predicate != Predicate::Turn || arguments[0].parse::<usize>().is_ok();
        ((min_arguments..=max_arguments).contains(&argument_count) && is_valid).then_some(Self {
            predicate,
            is_negated: negated_text.is_some(),
            arguments,
        })
    }
}

/// In `pattern`, `*` matches any text, `?` matches one character, and `|` separates alternatives.
pub fn matches_glob(pattern: &str, text: &str) -> bool {
    pattern.split('|').any(|alternative| {
        matches_wildcard(alternative.as_bytes(), text.as_bytes(), |expected, _| expected == b'?')
    })
}
