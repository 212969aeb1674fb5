//! Searches from a session's current position.

use super::analyser::Analyser;
use crate::game::Seat;
use crate::search::{self, Bot, SearchRequest, SearchResult};

impl Analyser<'_> {
    /// As `Session::plan`, by the greedy player, which maximises the material captured.
    #[cfg(feature = "count")]
    pub fn plan_greedy(self, seed: u64) -> Vec<String> {
        self.session.turn().seat().map_or_else(Vec::new, |_| {
            self.session.last_complete_position().as_search().plan_greedy(seed)
        })
    }

    /// As `Session::plan`, but continues a partial move. The first token includes the part
    /// already played.
    pub fn plan_continuation(self, bot: &Bot<'_>) -> Vec<String> {
        if self.session.outcome().is_some() {
            return Vec::new();
        }
        let request = self.session.create_search_request(bot);
        let mut tokens = self.session.current_position().as_search().run_search(request).sequence;
        if let Some(first_token) = tokens.first_mut() {
            first_token.insert_str(0, &self.session.partial_token);
        }
        tokens
    }

    /// The value of the position for `seat`, by `bot`'s search. A piece is worth 100, and a forced
    /// win or loss is beyond ±20,000. It reads hidden information, so use it only for finished
    /// games.
    pub fn evaluate_position(self, seat: Seat, bot: &Bot<'_>) -> i32 {
        match self.session.outcome() {
            Some(outcome) => search::compute_terminal_value(outcome, seat, 0),
            None if self.session.is_eliminated(seat) => -search::WIN_VALUE,
            None => self.session.run_search(bot, Some(seat)).map_or(0, |result| result.value),
        }
    }

    /// Multi-PV: up to `line_count` best turns with distinct first actions, each with its value for
    /// the seat to move, best first. Like `Session::plan`, it reads no hidden information.
    pub fn search_best_lines(self, bot: &Bot<'_>, line_count: usize) -> Vec<(Vec<String>, i32)> {
        if self.session.turn().seat().is_none() {
            return Vec::new();
        }
        let request = SearchRequest { line_count, ..self.session.create_search_request(bot) };
        let SearchResult { sequence: tokens, value, other_lines, .. } =
            self.session.last_complete_position().as_search().run_search(request);
        let mut lines = vec![(tokens, value)];
        for line in other_lines {
            lines.insert(lines.partition_point(|other_line| other_line.1 >= line.1), line);
        }
        lines
    }

    /// The number of nodes that `bot` searches for `Session::plan`.
    pub fn count_search_nodes(self, bot: &Bot<'_>) -> u64 {
        self.session.run_search(bot, None).map_or(0, |result| result.node_count)
    }
}

#[cfg(feature = "training")]
impl Analyser<'_> {
    /// As `Session::plan`, by `baseline` within `bot`'s time limit.
    pub fn plan_baseline(self, baseline: search::training::Baseline, bot: &Bot<'_>) -> Vec<String> {
        let request = self.session.create_search_request(bot);
        match self.session.turn().seat() {
            Some(_) => self
                .session
                .last_complete_position()
                .as_search()
                .as_training()
                .plan_baseline(baseline, request),
            None => Vec::new(),
        }
    }

    /// As `Session::perft`, but counts actions instead of moves, and applies the last one too.
    pub fn perft_actions(self, depth: u32) -> u64 {
        self.session.last_complete_position().as_search().as_training().perft_actions(depth)
    }

    /// Trains the game's NNUE, if it has one, and returns the new weights.
    pub fn train_network(self, config: search::training::TrainingConfig<'_>) -> Option<Vec<u8>> {
        self.session.last_complete_position().as_search().as_training().train_network(config)
    }
}
