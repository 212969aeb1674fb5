//! Lists and counts a session's legal moves.

use super::Session;
use crate::error::Error;

impl Session {
    /// The legal moves, one token for each that the rulebook counts. Fails if there are more than a
    /// million.
    pub fn legal_moves(&self) -> Result<Vec<String>, Error> {
        match self.outcome() {
            Some(_) => Ok(Vec::new()),
            None => self.last_complete_position().as_perft().list_tokens(),
        }
    }

    /// How many sequences of `depth` moves there are from here.
    pub fn perft(&self, depth: u32) -> Result<u64, Error> {
        match depth {
            0 => Ok(1),
            _ if self.outcome().is_some() => Ok(0),
            _ => self.last_complete_position().as_perft().perft(depth, &self.repetition_counts),
        }
    }
}
