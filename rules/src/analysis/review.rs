//! Post-game review: each seat's win probability after each turn, and the turning points.

use std::ops::Range;

use super::Analyser;
use crate::game::Seat;
#[cfg(feature = "bots")]
use crate::search::Bot;
use crate::search::{CLEAR_LEAD, FORCED_WIN_THRESHOLD};

/// The win probability, in percentage points, that a turn must lose to be a mistake or a blunder.
const MISTAKE_THRESHOLD: i32 = 10;
const BLUNDER_THRESHOLD: i32 = 25;
const MAX_TURNING_POINTS: usize = 5;

/// The search's assessment of one turn. Win probabilities are in percent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TurnReview {
    /// The followed seat's win probability after the turn.
    pub followed_percent: i32,
    /// The mover's win probability after the played turn, and after `best_tokens`.
    pub played_percent: i32,
    pub best_percent: i32,
    /// The search's choice. Empty if it was played.
    pub best_tokens: Vec<String>,
    /// The search's reply to the played turn. Empty if `best_tokens` is.
    pub reply_tokens: Vec<String>,
}

impl TurnReview {
    fn loss_percent(&self) -> i32 {
        self.best_percent - self.played_percent
    }

    /// Whether the turn was about as good as the search's choice.
    pub fn is_accurate(&self) -> bool {
        self.loss_percent() < MISTAKE_THRESHOLD / 2
    }

    /// A phrase that describes the mistake, to follow the mover's name.
    pub fn describe_mistake(&self) -> &'static str {
        match (self.best_percent, self.played_percent) {
            (100, _) => "missed a win",
            (_, 0) => "allowed a forced loss",
            _ if self.loss_percent() >= BLUNDER_THRESHOLD => "blundered",
            _ => "made a mistake",
        }
    }
}

/// The indices of the turns that lost the most, in playing order.
pub fn find_turning_points(reviews: &[TurnReview]) -> Vec<usize> {
    let mut mistake_indices: Vec<_> = (0..reviews.len())
        .filter(|&turn_index| reviews[turn_index].loss_percent() >= MISTAKE_THRESHOLD)
        .collect();
    while mistake_indices.len() > MAX_TURNING_POINTS {
        let smallest_index = (0..mistake_indices.len())
            .min_by_key(|&index| reviews[mistake_indices[index]].loss_percent());
        mistake_indices.remove(smallest_index.unwrap_or(0));
    }
    mistake_indices
}

/// Converts `score` to a win probability in percent. Only a forced result reaches 0 or 100.
pub fn to_win_percent(score: i32) -> i32 {
    match score.abs() > FORCED_WIN_THRESHOLD {
        true => 50 + 50 * score.signum(),
        false => 50 + 50 * score / (score.abs() + CLEAR_LEAD),
    }
}

impl Analyser<'_> {
    /// Each range of consecutive move indices played by one seat. Secret moves are omitted.
    pub fn list_turns(self) -> Vec<(Seat, Range<usize>)> {
        let mut turns: Vec<(Seat, Range<usize>)> = Vec::new();
        for (index, played_move) in self.session.moves().iter().enumerate() {
            let is_public_play = played_move.kind == crate::session::MoveKind::Play
                && played_move.secret_owner.is_none();
            let Some(seat) = played_move.seat().filter(|_| is_public_play) else { continue };
            match turns.last_mut() {
                Some((last_seat, move_range)) if *last_seat == seat && move_range.end == index => {
                    move_range.end += 1
                }
                _ => turns.push((seat, index..index + 1)),
            }
        }
        turns
    }

    /// Reviews the turn that began at move `start_index` and has just ended. It is compared with
    /// `bot`'s choice before any following chance move, so bad luck is not a mistake.
    #[cfg(feature = "bots")]
    pub fn review_turn(
        self,
        start_index: usize,
        followed_seat: Seat,
        bot: &Bot<'_>,
    ) -> Option<TurnReview> {
        let turn_moves = self.session.moves().get(start_index..)?;
        let mover = turn_moves.first()?.seat()?;
        let played_percent = to_win_percent(self.evaluate_position(mover, bot));
        let followed_percent = match self.session.seats() {
            _ if followed_seat == mover => played_percent,
            2 => 100 - played_percent,
            _ => to_win_percent(self.evaluate_position(followed_seat, bot)),
        };
        let mut alternative_session = self.session.clone();
        alternative_session.rewind(start_index);
        let mut best_tokens = alternative_session.plan(bot);
        // A repetition can end the game before the last token.
        best_tokens.retain(|token| alternative_session.play(token).is_ok());
        let is_best = alternative_session.position() == self.session.position();
        let best_percent = if is_best {
            played_percent
        } else {
            to_win_percent(alternative_session.analyser().evaluate_position(mover, bot))
        };
        if is_best {
            best_tokens.clear();
        }
        let reply_tokens = if is_best { Vec::new() } else { self.session.plan(bot) };
        Some(TurnReview {
            followed_percent,
            played_percent,
            best_percent,
            best_tokens,
            reply_tokens,
        })
    }

    /// Each seat's win probability in percent. They sum to about 100.
    #[cfg(feature = "bots")]
    pub fn estimate_win_percents(self, bot: &Bot<'_>) -> Vec<i32> {
        let seats = Seat::all(self.session.seats());
        if let Some(outcome) = self.session.outcome() {
            return seats
                .map(|seat| (100.0 * outcome.win_share(seat, self.session.seats())) as i32)
                .collect();
        }
        if self.session.seats() == 2 {
            let first_percent = to_win_percent(self.evaluate_position(Seat::FIRST, bot));
            return vec![first_percent, 100 - first_percent];
        }
        let odds = seats
            .map(|seat| to_win_percent(self.evaluate_position(seat, bot)))
            .map(|percent| 1_000 * percent / (101 - percent));
        let odds: Vec<_> = odds.collect();
        let total_odds = odds.iter().sum::<i32>().max(1);
        odds.iter().map(|odds| (100 * odds + total_odds / 2) / total_odds).collect()
    }
}
