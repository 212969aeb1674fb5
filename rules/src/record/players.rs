//! The players and the result, from PGN and PDN tags.

use super::Record;
use crate::catalogue::DRAUGHTS;
use crate::game::Seat;
use crate::session::Session;
use crate::text::word::parse_result;

impl Record {
    /// The tag of a seat's player: `White` or `Black`, or with more seats `Player1` and so on.
    #[doc(hidden)]
    pub fn player_tag(session: &Session, seat: Seat) -> String {
        match session.seats() {
            2 if (session.game().id == DRAUGHTS.game_id) == (seat == Seat::FIRST) => "Black".into(),
            2 => "White".into(),
            _ => format!("Player{seat}"),
        }
    }

    #[doc(hidden)]
    pub fn player_name(&self, session: &Session, seat: Seat) -> Option<&str> {
        let name = self.tag(&Self::player_tag(session, seat))?.trim();
        (!matches!(name, "" | "?")).then_some(name)
    }

    /// The winners by the `Result` tag, whose first score is the first seat's. A draw has none.
    #[doc(hidden)]
    pub fn tagged_winners(&self, session: &Session) -> Option<Vec<Seat>> {
        let is_unambiguous = session.seats() == 2 && self.closing_result.is_none();
        match self.tagged_result().filter(|_| is_unambiguous)? {
            "1-0" => Some(vec![Seat::FIRST]),
            "0-1" => Some(vec![Seat::SECOND]),
            _ => Some(Vec::new()),
        }
    }

    /// The `Result` tag as PGN writes it, if it is a win or a draw.
    pub(super) fn tagged_result(&self) -> Option<&'static str> {
        parse_result(&self.read_setup_tag("Result")?.replace(' ', ""))
            .filter(|&result| result != "*")
    }

    /// Stores the result that terminated the movetext.
    pub(super) fn set_closing_result(&mut self, result: &'static str) {
        match self.tagged_result() {
            _ if result == "*" => {}
            None if self.tags.len() < super::MAX_TAGS => self.set_tag("Result", result),
            tagged_result => {
                self.closing_result = (tagged_result != Some(result)).then_some(result)
            }
        }
    }
}
