//! Parses a game's tips, and selects the one to show.

use super::condition::Condition;
use super::context::TipContext;
use crate::error::quote_input;
use crate::geometry::Cell;
use crate::session::Session;
use crate::view::MoveInput;

const MAX_WORDS: usize = 20;

/// One rule, in a sentence or two.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tip {
    /// The game's id and the tip's own name, as in `superial.edge`. Browsers store it.
    pub name: String,
    pub text: String,
    /// The cell that the tip refers to, if any.
    pub cell: Option<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TipError {
    #[error(
        "line {0} of the tips must start with #, or follow one and start with say, only or when"
    )]
    Line(usize),
    #[error("line {} of the tips: {} is not a condition", .0, quote_input(.1))]
    Condition(usize, String),
    #[error("the tip {} needs a name of its own, in small letters and dashes", quote_input(.0))]
    Name(String),
    #[error("the tip {} needs a `when`, and a `say` of at most 20 words", quote_input(.0))]
    Incomplete(String),
}

/// A game's tips, in priority order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TipSet(Vec<TipDefinition>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct TipDefinition {
    name: String,
    text: String,
    /// The conditions under which `text` is true.
    preconditions: Vec<Condition>,
    /// The tip is shown when all conditions of any one trigger hold.
    triggers: Vec<Vec<Condition>>,
}

impl TipSet {
    pub fn parse(text: &str) -> Result<Self, TipError> {
        let mut tips: Vec<TipDefinition> = Vec::new();
        for (line_number, line) in (1..).zip(text.lines().map(str::trim)) {
            let (key, value) = line.split_once(' ').unwrap_or((line, ""));
            let parse_conditions = || -> Result<Vec<_>, _> {
                let create_error =
                    |text: &str| TipError::Condition(line_number, text.trim().into());
                value
                    .split(',')
                    .map(|condition_text| {
                        Condition::parse(condition_text).ok_or_else(|| create_error(condition_text))
                    })
                    .collect()
            };
            match (key, tips.last_mut()) {
                ("", _) => {}
                ("#", _) => {
                    let is_valid_name =
                        value.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
                    if value.is_empty()
                        || !is_valid_name
                        || tips.iter().any(|tip| tip.name == value)
                    {
                        return Err(TipError::Name(value.into()));
                    }
                    tips.push(TipDefinition { name: value.into(), ..TipDefinition::default() });
                }
                ("say", Some(tip)) if tip.text.is_empty() => tip.text = value.into(),
                ("only", Some(tip)) => tip.preconditions.extend(parse_conditions()?),
                ("when", Some(tip)) => tip.triggers.push(parse_conditions()?),
                _ => return Err(TipError::Line(line_number)),
            }
        }
        let is_incomplete = |tip: &&TipDefinition| {
            let word_count = tip.text.split_whitespace().count();
            tip.triggers.is_empty() || !(1..=MAX_WORDS).contains(&word_count)
        };
        match tips.iter().find(is_incomplete) {
            Some(tip) => Err(TipError::Incomplete(tip.name.clone())),
            None => Ok(Self(tips)),
        }
    }

    /// The first tip for the seat to move whose conditions hold and for which `was_shown` is false.
    pub fn select_tip(
        &self,
        session: &Session,
        input: &MoveInput,
        was_shown: &dyn Fn(&str) -> bool,
    ) -> Option<Tip> {
        let mut context = None;
        self.0.iter().find_map(|tip| {
            let name = format!("{}.{}", session.game().id, tip.name);
            if was_shown(&name) {
                return None;
            }
            let context =
                context.get_or_insert_with(|| TipContext::new(session, input)).as_ref()?;
            let fallback_cell = context.match_all(&tip.preconditions)?;
            let cell = tip.triggers.iter().find_map(|conditions| context.match_all(conditions))?;
            Some(Tip { name, text: tip.text.clone(), cell: cell.or(fallback_cell) })
        })
    }
}
