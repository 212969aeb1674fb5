//! Terminations outside the game's own rules: resignation, timeout and agreed draw.

use super::{Move, MoveKind, Session, Step};
use crate::game::{EffectSink, Ending, Outcome, Seat};

pub(super) const RESIGN_TOKEN: &str = "resign";
pub(super) const TIMEOUT_TOKEN: &str = "timeout";
pub(super) const DRAW_TOKEN: &str = "draw-agreed";

impl Move {
    /// Whether it is a resignation, a loss on time or an agreed draw.
    #[doc(hidden)]
    pub fn is_termination(&self) -> bool {
        self.kind == MoveKind::Resignation
    }

    #[doc(hidden)]
    pub fn is_timeout(&self) -> bool {
        self.is_termination() && self.token.starts_with(TIMEOUT_TOKEN)
    }
}

impl Session {
    /// Whether a seat has left the game, by the rules or by resigning.
    #[doc(hidden)]
    pub fn is_eliminated(&self, seat: Seat) -> bool {
        // A resignation that ends the game does not change the position.
        let has_resigned = |last_move: &Move| {
            last_move.kind == MoveKind::Resignation && last_move.seat == Some(seat)
        };
        seat.index() < self.seats()
            && (self.current_position().is_eliminated(seat)
                || self.moves.last().is_some_and(has_resigned))
    }

    /// The seat numbered `seat_text`, or else the seat to move. `None` if it is invalid or
    /// eliminated.
    pub(super) fn find_resigning_seat(&self, seat_text: Option<&str>) -> Option<Seat> {
        let position = self.last_complete_position();
        let seat = seat_text
            .map_or(position.turn().seat(), |number| Seat::parse(number, position.seat_count()));
        seat.filter(|&seat| !position.is_eliminated(seat))
    }

    /// Whether the seat that left at `step` lost on time.
    #[cfg(feature = "view")]
    pub(crate) fn is_timeout_at(&self, step: usize) -> bool {
        self.moves
            .iter()
            .find(|played_move| played_move.end_step == step)
            .is_some_and(Move::is_timeout)
    }

    pub(super) fn agree_to_draw(&mut self) {
        self.rewind(self.moves.len());
        self.outcome_override = Some(Outcome::draw(&Ending::AGREEMENT));
        self.push_termination(DRAW_TOKEN.into(), None);
    }

    /// `keyword` is [`RESIGN_TOKEN`] or [`TIMEOUT_TOKEN`].
    pub(super) fn resign(&mut self, seat: Seat, keyword: &str) {
        let ending = if keyword == TIMEOUT_TOKEN { &Ending::TIMEOUT } else { &Ending::RESIGNATION };
        self.rewind(self.moves.len());
        let position = self.current_position().clone();
        let remaining_seats = Seat::all(position.seat_count())
            .filter(|&other_seat| other_seat != seat && !position.is_eliminated(other_seat));
        let can_continue = remaining_seats.clone().count() >= 2;
        match can_continue
            .then(|| position.remove_player(seat, &mut EffectSink::disabled()))
            .flatten()
        {
            Some(next_position) => self.push_step(Step::Resignation(seat), next_position),
            None => self.outcome_override = Some(Outcome::shared_win(remaining_seats, ending)),
        }
        let is_mover = position.turn().seat() == Some(seat);
        self.push_termination(
            if is_mover { keyword.into() } else { format!("{keyword}:{seat}") },
            Some(seat),
        );
    }

    fn push_termination(&mut self, token: String, seat: Option<Seat>) {
        let (kind, end_step) = (MoveKind::Resignation, self.history.step_count());
        self.moves.push(Move { token, seat, kind, secret_owner: None, end_step });
    }
}
