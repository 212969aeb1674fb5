//! Runs the search on a session's current position.

use super::Session;
use crate::game::Seat;
use crate::search::{Bot, SearchRequest, SearchResult};

impl Session {
    /// The bot's moves, up to where another seat or chance acts. Empty unless a seat is to move.
    pub fn plan(&self, bot: &Bot<'_>) -> Vec<String> {
        self.run_search(bot, None).map_or_else(Vec::new, |result| result.sequence)
    }

    /// A request for the best action sequence, with this game's repetition counts.
    pub(crate) fn create_search_request<'a>(&'a self, bot: &Bot<'a>) -> SearchRequest<'a> {
        let repetition_counts = &self.repetition_counts;
        SearchRequest { bot: *bot, repetition_counts, evaluation_seat: None, line_count: 0 }
    }

    /// Searches the position after the last complete move. `None` once the game is over.
    pub(crate) fn run_search(
        &self,
        bot: &Bot<'_>,
        evaluation_seat: Option<Seat>,
    ) -> Option<SearchResult<String>> {
        let request = SearchRequest { evaluation_seat, ..self.create_search_request(bot) };
        self.outcome()
            .is_none()
            .then(|| self.last_complete_position().as_search().run_search(request))
    }
}
