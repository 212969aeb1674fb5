//! The greedy baseline strategy.

use std::fmt;

use xenoboard_rules::{Error, Session};

use crate::{Clock, Strategy};

/// A model of a beginner. It plays a win in one turn if it finds one, or else the largest material
/// gain. Otherwise it moves at random or, in a game that captures cannot win, by a simple
/// heuristic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Greedy;

impl Strategy for Greedy {
    fn plan(&self, session: &Session, seed: u64, _: Clock) -> Result<Vec<String>, Error> {
        Ok(session.analyser().plan_greedy(seed))
    }
}

impl fmt::Display for Greedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "greedy")
    }
}
