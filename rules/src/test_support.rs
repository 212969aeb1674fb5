//! Test helpers for the games' rules.

use crate::{Error, Session};

pub struct TestGame(pub Session);

impl TestGame {
    pub fn new(game_id: &str, options: &str) -> Self {
        Self(Session::new(game_id, options).unwrap())
    }

    #[track_caller]
    pub fn from_position(game_id: &str, options: &str, position: &str) -> Self {
        Self(Session::from_position(game_id, options, position).unwrap())
    }

    /// Plays the whitespace-separated `tokens`.
    #[track_caller]
    pub fn play_tokens(mut self, tokens: &str) -> Self {
        for token in tokens.split_whitespace() {
            self.0.play(token).unwrap();
        }
        self
    }

    pub fn is_legal(&self, token: &str) -> bool {
        self.0.clone().play(token).is_ok()
    }

    /// The reason why `token` is rejected. Panics if it is legal.
    #[track_caller]
    pub fn rejection_reason(&self, token: &str) -> String {
        match self.0.clone().play(token) {
            Err(Error::IllegalMove { reason, .. }) => reason,
            result => panic!("expected {token} to be illegal, got {result:?}"),
        }
    }

    /// The board code on a cell, or "" if it is empty.
    pub fn code_at(&self, cell: &str) -> String {
        self.0
            .board()
            .into_iter()
            .find(|(name, _)| name == cell)
            .map(|(_, code)| code)
            .unwrap_or_default()
    }

    /// The number of the seat to move.
    pub fn mover_number(&self) -> Option<usize> {
        self.0.turn().seat().map(|seat| seat.number())
    }

    /// The winners' numbers and the reason, once the game is over.
    pub fn winners_and_reason(&self) -> Option<(Vec<usize>, &'static str)> {
        let outcome = self.0.outcome()?;
        Some((outcome.winners().map(|seat| seat.number()).collect(), outcome.reason()))
    }

    pub fn last_token(&self) -> &str {
        self.0.moves().last().unwrap().token()
    }
}

pub(crate) fn assert_session_matches_minimax(session: &Session) -> usize {
    session.current_position().as_search().as_oracle().compare_with_minimax()
}
