//! The options that a game declares, and their validation.

use std::fmt;

use super::OptionList;
use crate::error::{Error, quote_input};

/// One option that a game declares.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OptionSpec {
    pub key: &'static str,
    pub label: &'static str,
    /// Each value with its label. The first is the default.
    pub choices: &'static [(&'static str, &'static str)],
    /// Describes the values accepted besides `choices`, such as "2 to 2000".
    pub other_values: Option<&'static str>,
    /// The option applies only while the option with this key has this value.
    pub only_when: Option<(&'static str, &'static str)>,
    /// If its values are seats, the key of the option that sets the seat count.
    pub(crate) seat_count_key: Option<&'static str>,
    /// For an option that we added for variants, the heading under which it is listed.
    #[doc(hidden)]
    pub group: Option<&'static str>,
    /// Whether its value is a list of cell names joined by `-`. The default value means no cells.
    #[doc(hidden)]
    pub is_cell_list: bool,
}

impl OptionSpec {
    pub(crate) const fn new(
        key: &'static str,
        label: &'static str,
        choices: &'static [(&'static str, &'static str)],
    ) -> Self {
        let (other_values, only_when, seat_count_key, group) = (None, None, None, None);
        Self {
            key,
            label,
            choices,
            other_values,
            only_when,
            seat_count_key,
            group,
            is_cell_list: false,
        }
    }

    /// Accepts values other than `choices`, which the game must validate.
    pub(crate) const fn with_other_values(self, description: &'static str) -> Self {
        Self { other_values: Some(description), ..self }
    }

    pub(crate) const fn with_condition(self, key: &'static str, value: &'static str) -> Self {
        Self { only_when: Some((key, value)), ..self }
    }

    pub(crate) const fn with_seat_count_key(self, key: &'static str) -> Self {
        Self { seat_count_key: Some(key), ..self }
    }

    pub(crate) const fn with_group(self, heading: &'static str) -> Self {
        Self { group: Some(heading), ..self }
    }

    pub(crate) const fn new_cell_list(key: &'static str, label: &'static str) -> Self {
        let base_spec = Self::new(key, label, &[("none", "None")]);
        Self {
            is_cell_list: true,
            ..base_spec.with_other_values("squares of the board, as in c3-d4")
        }
    }

    pub fn default_value(&self) -> &'static str {
        self.choices[0].0
    }

    fn create_invalid_value_error(&self, value: &str) -> OptionError {
        let join_choices =
            || self.choices.iter().map(|choice| choice.0).collect::<Vec<_>>().join(", ");
        let allowed_values = self.other_values.map_or_else(join_choices, String::from);
        OptionError::InvalidValue { key: self.key, value: value.into(), allowed_values }
    }
}

/// Why a game's options were rejected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum OptionError {
    #[error("{game_name} has no option {}; it has {known_keys}", quote_input(.key))]
    UnknownKey { game_name: &'static str, key: String, known_keys: String },
    #[error("the option {key} cannot be {}; it takes {allowed_values}", quote_input(.value))]
    InvalidValue { key: &'static str, value: String, allowed_values: String },
    /// Incompatible options.
    #[error("{0}")]
    Conflict(&'static str),
    #[error("the option {0} has two values")]
    DuplicateKey(&'static str),
    #[error("the option {key} cannot be {seat} with only {player_count} players")]
    SeatOutOfRange { key: &'static str, seat: String, player_count: usize },
}

impl From<OptionError> for Error {
    fn from(error: OptionError) -> Self {
        Self::Options(error.to_string())
    }
}

pub(crate) const LIMITS_OPTION: OptionSpec = OptionSpec::new(
    "limits",
    "End a game that goes nowhere",
    &[("on", "Yes"), ("off", "No, play on")],
);

/// One game's options, validated against its `OptionSpec`s.
#[derive(Clone, Debug)]
pub(crate) struct Options {
    entries: Vec<(&'static OptionSpec, Option<String>)>,
    /// The rules revision to play by.
    pub revision: u32,
}

impl Options {
    pub fn parse(
        game_name: &'static str,
        specs: impl Iterator<Item = &'static OptionSpec>,
        text: &str,
        revision: u32,
    ) -> Result<Self, OptionError> {
        let mut entries: Vec<_> = specs.map(|spec| (spec, None)).collect();
        for (key, value) in OptionList::parse(text).iter() {
            let value = value.to_ascii_lowercase();
            let slot = entries.iter_mut().find(|(spec, _)| spec.key.eq_ignore_ascii_case(key));
            let Some((spec, slot)) = slot else {
                let known_keys =
                    entries.iter().map(|(spec, _)| spec.key).collect::<Vec<_>>().join(", ");
                return Err(OptionError::UnknownKey { game_name, key: key.into(), known_keys });
            };
            let is_choice = spec.choices.iter().any(|choice| choice.0 == value);
            if !is_choice && (spec.other_values.is_none() || value.is_empty()) {
                return Err(spec.create_invalid_value_error(&value));
            }
            if slot.as_ref().is_some_and(|previous_value| *previous_value != value) {
                return Err(OptionError::DuplicateKey(spec.key));
            }
            *slot = Some(value);
        }
        Ok(Self { entries, revision })
    }

    fn find_entry(&self, key: &str) -> &(&'static OptionSpec, Option<String>) {
        self.entries
            .iter()
            .find(|(spec, _)| spec.key == key)
            .expect("the game declares this option")
    }

    /// The value of `key`, if the user specified one.
    pub fn explicit_value(&self, key: &str) -> Option<&str> {
        self.find_entry(key).1.as_deref()
    }

    pub fn value(&self, key: &str) -> &str {
        self.explicit_value(key).unwrap_or(self.find_entry(key).0.default_value())
    }

    pub fn is_on(&self, key: &str) -> bool {
        self.value(key) == "on"
    }

    pub fn parse_number(&self, key: &str) -> Result<usize, OptionError> {
        self.value(key).parse().map_err(|_| self.create_invalid_value_error(key))
    }

    /// The error for an invalid value of `key`.
    pub fn create_invalid_value_error(&self, key: &str) -> OptionError {
        self.find_entry(key).0.create_invalid_value_error(self.value(key))
    }
}

impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let explicit_pairs =
            self.entries.iter().filter_map(|(spec, value)| Some((spec.key, value.as_deref()?)));
        OptionList::from_iter(explicit_pairs).fmt(f)
    }
}
