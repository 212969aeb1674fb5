use crate::game::seat::{MAX_SEATS, Seat};

/// Who acts next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Seat(Seat),
    /// Dice or a deck.
    Chance,
    Over(Outcome),
}

impl Turn {
    pub fn seat(self) -> Option<Seat> {
        match self {
            Self::Seat(seat) => Some(seat),
            _ => None,
        }
    }

    pub fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Over(outcome) => Some(outcome),
            _ => None,
        }
    }
}

/// A reason for which a game can end.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Ending {
    /// A stable name for scripts, such as `checkmate`.
    pub id: &'static str,
    /// A sentence for players, which follows "White wins." or "Draw."
    pub explanation: &'static str,
    /// Whether it is a game-length limit. Repetition takes precedence if both apply to the same
    /// move.
    pub is_limit: bool,
    /// Whether the winner is not ahead, and a tie-break rule decides.
    pub is_tie_break: bool,
}

impl Ending {
    pub const REPETITION: Self =
        Self::limit("repetition", "The same position has come up three times.");
    pub const RESIGNATION: Self = Self::rule("resignation", "A player resigned.");
    pub const TIMEOUT: Self = Self::rule("timeout", "A player ran out of time.");
    pub const AGREEMENT: Self = Self::rule("agreement", "The players agreed to a draw.");

    pub const fn rule(id: &'static str, explanation: &'static str) -> Self {
        Self { id, explanation, is_limit: false, is_tie_break: false }
    }

    pub const fn limit(id: &'static str, explanation: &'static str) -> Self {
        Self { is_limit: true, ..Self::rule(id, explanation) }
    }

    pub const fn tie_break(id: &'static str, explanation: &'static str) -> Self {
        Self { is_tie_break: true, ..Self::rule(id, explanation) }
    }
}

/// Who won, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    winner_mask: u16,
    pub(crate) ending: &'static Ending,
}

impl Outcome {
    pub(crate) const fn draw(ending: &'static Ending) -> Self {
        Self { winner_mask: 0, ending }
    }

    pub(crate) const fn win(seat: Seat, ending: &'static Ending) -> Self {
        Self { winner_mask: 1 << seat.0, ending }
    }

    pub(crate) fn shared_win(seats: impl Iterator<Item = Seat>, ending: &'static Ending) -> Self {
        Self { winner_mask: seats.fold(0, |mask, seat| mask | 1 << seat.0), ending }
    }

    /// The seats with the highest score share the win. It is a draw if all scores are equal.
    pub(crate) fn from_scores<T: Ord>(scores: &[T], ending: &'static Ending) -> Self {
        let best_score = scores.iter().max();
        if best_score == scores.iter().min() {
            return Self::draw(ending);
        }
        Self::shared_win(
            Seat::all(scores.len()).filter(|&seat| Some(&scores[seat]) == best_score),
            ending,
        )
    }

    /// The winning seats, in order. There are none in a draw.
    pub fn winners(self) -> impl Iterator<Item = Seat> {
        Seat::all(MAX_SEATS).filter(move |&seat| self.is_won_by(seat))
    }

    pub fn is_won_by(self, seat: Seat) -> bool {
        self.winner_mask & 1 << seat.0 != 0
    }

    pub fn is_draw(self) -> bool {
        self.winner_mask == 0
    }

    /// `seat`'s share of one point, which is split equally among the winners, or among all seats in
    /// a draw.
    pub(crate) fn win_share(self, seat: Seat, seat_count: usize) -> f64 {
        match self.winner_mask.count_ones() {
            0 => 1.0 / seat_count as f64,
            winner_count => f64::from(self.is_won_by(seat)) / f64::from(winner_count),
        }
    }

    /// A stable name for the ending, such as `repetition`.
    pub fn reason(self) -> &'static str {
        self.ending.id
    }

    /// The ending in a sentence.
    pub fn explanation(self) -> &'static str {
        self.ending.explanation
    }
}
