use std::fmt;
use std::str::FromStr;

use crate::error::{Error, quote_input};
use crate::game::seat::Seat;

/// Far more than the largest board needs.
const MAX_TEXT_BYTES: usize = 16_384;

/// Its letter case says which seat has each right, so case variants must not change it.
const CASE_SENSITIVE_FIELD: &str = "castling";

/// A parsed position text that no game has validated yet: `turn=2 throws=1,0 b1=1O c4=2X`.
///
/// A name that contains a digit is a cell or an edge, and its value is a board code. Any other name
/// is a field.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    pub fields: Vec<(String, String)>,
    pub board: Vec<(String, String)>,
}

/// An optional field of a game's position text, other than `turn`.
#[derive(Debug, PartialEq, Eq)]
pub struct SetupField {
    pub key: &'static str,
    /// Describes the value, with an example, for the editor and for error messages.
    pub description: &'static str,
}

/// Why a position text was rejected. Each message follows "that position is not possible:".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("its text is longer than {MAX_TEXT_BYTES} bytes")]
    TooLong,
    #[error("{} is not of the form name=value", quote_input(.0))]
    MalformedPair(String),
    #[error("{} is given twice", quote_input(.0))]
    DuplicateName(String),
    #[error("this game has no field {}", quote_input(.0))]
    UnknownField(String),
    #[error("{key} cannot be {}{reason}", quote_input(.value))]
    InvalidValue { key: String, value: String, reason: String },
    #[error("the board has no {}", quote_input(.0))]
    UnknownLocation(String),
    #[error("{} cannot stand on {location}", quote_input(.code))]
    InvalidCode { code: String, location: String },
    /// A syntax error in a FEN.
    #[error("{0}")]
    InvalidFen(String),
    #[error("there is no {0} on the board")]
    MissingPiece(&'static str),
    #[error("{seat} has more than {limit}")]
    TooManyPieces { seat: &'static str, limit: String },
    #[error("{0} needs exactly one king")]
    WrongKingCount(&'static str),
    #[error("{0} is in check, but is not to move")]
    CheckOutOfTurn(&'static str),
    /// A seat's name, and a phrase that describes its impossible state.
    #[error("{0} {1}")]
    InvalidSeatState(&'static str, &'static str),
    /// A violation of any other game rule.
    #[error("{0}")]
    RuleViolation(String),
}

impl From<SetupError> for Error {
    fn from(error: SetupError) -> Self {
        Self::Position(error.to_string())
    }
}

impl Setup {
    pub(crate) fn with_turn(seat: Seat) -> Self {
        let mut setup = Self::default();
        setup.set_field("turn", seat);
        setup
    }

    pub fn set_field(&mut self, key: &str, value: impl fmt::Display) {
        self.fields.retain(|(name, _)| name != key);
        self.fields.push((key.into(), value.to_string()));
    }

    /// Sets the field `key` to the comma-separated `values`.
    pub(crate) fn set_list_field<T: fmt::Display>(
        &mut self,
        key: &str,
        values: impl IntoIterator<Item = T>,
    ) {
        let values: Vec<_> = values.into_iter().map(|value| value.to_string()).collect();
        self.set_field(key, values.join(","));
    }

    pub fn field(&self, key: &str) -> Option<&str> {
        self.fields.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    /// The seat to move, which is seat 1 unless `turn` says otherwise.
    pub(crate) fn parse_turn(&self, seat_count: usize) -> Result<Seat, SetupError> {
        let text = self.field("turn").unwrap_or("1");
        Seat::parse(text, seat_count).ok_or_else(|| self.create_invalid_value_error("turn"))
    }

    /// Sets the field `quiet`, the number of turns without progress, unless `turn_count` is 0.
    pub(crate) fn set_quiet_turns(&mut self, turn_count: u16) {
        if turn_count > 0 {
            self.set_field("quiet", turn_count);
        }
    }

    /// Parses the field `quiet`, which defaults to 0.
    pub(crate) fn parse_quiet_turns(&self) -> Result<u16, SetupError> {
        Ok(self.parse_number("quiet", u16::MAX.into())?.unwrap_or(0) as u16)
    }

    /// Parses the field `key` as a number from 0 to `max_value`.
    pub(crate) fn parse_number(
        &self,
        key: &str,
        max_value: u32,
    ) -> Result<Option<u32>, SetupError> {
        Ok(self.parse_numbers(key, 1, max_value)?.map(|numbers| numbers[0]))
    }

    /// Parses the field `key` as exactly `expected_count` numbers, each from 0 to `max_value`.
    pub(crate) fn parse_numbers(
        &self,
        key: &str,
        expected_count: usize,
        max_value: u32,
    ) -> Result<Option<Vec<u32>>, SetupError> {
        let Some(text) = self.field(key) else { return Ok(None) };
        let parse_part = |part: &str| part.parse().ok().filter(|&number| number <= max_value);
        let numbers: Option<Vec<u32>> = text.split(',').map(parse_part).collect();
        numbers
            .filter(|numbers| numbers.len() == expected_count)
            .map(Some)
            .ok_or_else(|| self.create_invalid_value_error(key))
    }

    /// The error for an invalid value of the field `key`.
    pub(crate) fn create_invalid_value_error(&self, key: &str) -> SetupError {
        self.create_invalid_value_error_with_reason(key, "")
    }

    /// `reason` must start with its own punctuation.
    pub(crate) fn create_invalid_value_error_with_reason(
        &self,
        key: &str,
        reason: &str,
    ) -> SetupError {
        let value = self.field(key).unwrap_or_default().into();
        SetupError::InvalidValue { key: key.into(), value, reason: reason.into() }
    }

    /// Parses each board entry's name with `parse_location` and its code with `parse_code`.
    pub(crate) fn parse_board<P, T>(
        &self,
        parse_location: impl Fn(&str) -> Option<P>,
        parse_code: impl Fn(&str) -> Option<T>,
    ) -> Result<Vec<(P, T)>, SetupError> {
        let parse_entry = |(name, code): &(String, String)| {
            let location =
                parse_location(name).ok_or_else(|| SetupError::UnknownLocation(name.clone()))?;
            let content = parse_code(code).ok_or_else(|| SetupError::InvalidCode {
                code: code.clone(),
                location: name.clone(),
            })?;
            Ok((location, content))
        };
        self.board.iter().map(parse_entry).collect()
    }

    /// Copies with the field values, and separately the board codes, in lower or upper case.
    pub(crate) fn iter_case_variants(&self) -> impl Iterator<Item = Self> {
        [(false, true), (false, false), (true, true)].into_iter().map(
            |(is_fields_uppercase, is_board_uppercase)| {
                let mut variant = self.clone();
                for (entries, is_uppercase) in [
                    (&mut variant.fields, is_fields_uppercase),
                    (&mut variant.board, is_board_uppercase),
                ] {
                    for (_, value) in
                        entries.iter_mut().filter(|(name, _)| name != CASE_SENSITIVE_FIELD)
                    {
                        if is_uppercase {
                            value.make_ascii_uppercase()
                        } else {
                            value.make_ascii_lowercase()
                        }
                    }
                }
                variant
            },
        )
    }

    pub(crate) fn validate_fields(&self, known_fields: &[SetupField]) -> Result<(), SetupError> {
        let is_known =
            |key: &str| key == "turn" || known_fields.iter().any(|field| field.key == key);
        match self.fields.iter().find(|(key, _)| !is_known(key)) {
            Some((key, _)) => Err(SetupError::UnknownField(key.clone())),
            None => Ok(()),
        }
    }
}

impl FromStr for Setup {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(SetupError::TooLong);
        }
        let mut setup = Self::default();
        for entry in text.split_whitespace() {
            let (name, value) =
                entry.split_once('=').ok_or_else(|| SetupError::MalformedPair(entry.into()))?;
            let name = name.to_ascii_lowercase();
            let is_location = name.bytes().any(|byte| byte.is_ascii_digit());
            let entries = if is_location { &mut setup.board } else { &mut setup.fields };
            if entries.iter().any(|(existing_name, _)| *existing_name == name) {
                return Err(SetupError::DuplicateName(name));
            }
            entries.push((name, value.into()));
        }
        Ok(setup)
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for (name, value) in self.fields.iter().chain(&self.board) {
            write!(f, "{separator}{name}={value}")?;
            separator = " ";
        }
        Ok(())
    }
}
