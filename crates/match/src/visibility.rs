//! Which secrets are visible to whom.

use xenoboard_rules::Seat;
use xenoboard_rules::presentation::Viewer;

use crate::game::Game;
use crate::player::Player;

#[derive(Default)]
pub struct Visibility {
    /// The seat that is peeking at its secret.
    peeking_seat: Option<Seat>,
    /// The seat that has confirmed the handover, for a secret setup.
    confirmed_seat: Option<Seat>,
    /// The game came from a link, and nobody has yet confirmed being its recipient.
    is_unclaimed: bool,
}

impl Visibility {
    pub fn new_unclaimed() -> Self {
        Self { is_unclaimed: true, ..Self::default() }
    }

    pub fn is_unclaimed(&self) -> bool {
        self.is_unclaimed
    }

    /// The viewer whose secrets the page may contain without an explicit peek.
    pub fn viewer(&self, game: &Game) -> Viewer {
        match game.sole_human() {
            _ if game.session().outcome().is_some() => Viewer::All,
            Some(seat) if !self.is_unclaimed => Viewer::Seat(seat),
            _ => Viewer::Public,
        }
    }

    /// The seat that is currently peeking at its secret.
    pub fn active_peeking_seat(&self, game: &Game) -> Option<Seat> {
        self.peeking_seat.filter(|&seat| self.can_peek(game, seat))
    }

    /// On a shared device, only the seat to move can peek.
    pub fn can_peek(&self, game: &Game, seat: Seat) -> bool {
        let is_shared = self.viewer(game) == Viewer::Public && !self.is_unclaimed;
        is_shared
            && game.session().turn().seat() == Some(seat)
            && game.player(seat) == Player::Human
    }

    pub fn set_peeking_seat(&mut self, game: &Game, seat: Option<Seat>) {
        self.peeking_seat = seat.filter(|&seat| self.can_peek(game, seat));
    }

    /// The seat that must confirm the handover before any of its secrets is shown.
    pub fn awaited_seat(&self, game: &Game, is_drafting: bool) -> Option<Seat> {
        if self.is_unclaimed {
            return game.human_seats().next();
        }
        let is_secret = is_drafting && game.sole_human().is_none();
        game.session().turn().seat().filter(|&seat| is_secret && self.confirmed_seat != Some(seat))
    }

    pub fn confirm_handover(&mut self, seat: Option<Seat>) {
        (self.confirmed_seat, self.is_unclaimed) = (seat, false);
    }

    /// Called when the position changes, since the device may then be passed on.
    pub fn reset(&mut self) {
        (self.peeking_seat, self.confirmed_seat) = (None, None);
    }
}

/// Whether a secret that existed after `move_count` moves, or later, is now public.
pub fn has_revealed_since(game: &Game, move_count: usize) -> bool {
    let session = game.session();
    !session.has_secrets()
        && (move_count..=session.moves().len())
            .any(|move_count| session.view().had_secrets(move_count))
}
