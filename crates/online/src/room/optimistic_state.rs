//! The game as one device displays it: the reducer's state, plus messages that are not yet
//! acknowledged.

use xenoboard_rules::Seat;

use crate::crypto::{SeatSecret, secret_setup};
use crate::log::message::ProposalKind;
use crate::log::moves;
use crate::log::reducer::{LogReducer, PeerLogs, RoomGame};
use crate::log::room_config::PeerIndex;

pub struct OptimisticState {
    pub current_game: RoomGame,
    /// This device's set-up, while it is committed but cannot be played.
    pub committed_setup: Option<(Seat, Vec<String>)>,
    /// The state is ahead of the reducer's, so a move made in it would not apply there.
    pub is_ahead: bool,
}

impl OptimisticState {
    /// A timeout claim against `local_peer` is ignored: this device responds according to its own
    /// clock.
    pub fn from_reducer(
        reducer: &LogReducer,
        logs: &PeerLogs<'_>,
        local_peer: Option<PeerIndex>,
        secret: &SeatSecret,
    ) -> Self {
        let mut optimistic_reducer = reducer.clone();
        let is_in_progress =
            |optimistic_reducer: &LogReducer| optimistic_reducer.session().outcome().is_none();
        let mut is_ahead = false;
        for peer in reducer.active_peers() {
            if let Some((_, is_timeout)) = reducer
                .find_resignation(logs[peer].1)
                .filter(|_| is_in_progress(&optimistic_reducer))
            {
                optimistic_reducer.remove_peer(peer, is_timeout);
                is_ahead = true;
            }
        }
        if is_in_progress(&optimistic_reducer)
            && reducer.authorised_peer().is_some()
            && reducer.is_agreed(ProposalKind::Draw, logs)
        {
            optimistic_reducer.play_termination("draw-agreed");
            is_ahead = true;
        }
        let is_awaited_remote_peer = |peer: &PeerIndex| {
            Some(*peer) != local_peer && reducer.list_awaited_peers(logs).contains(peer)
        };
        if let Some(peer) = reducer
            .find_timeout_claim(logs)
            .filter(is_awaited_remote_peer)
            .filter(|_| is_in_progress(&optimistic_reducer))
        {
            optimistic_reducer.remove_peer(peer, true);
            is_ahead = true;
        }
        let committed_setup = apply_local_setup(&mut optimistic_reducer, local_peer, secret);
        Self { current_game: optimistic_reducer.current_game, committed_setup, is_ahead }
    }
}

/// The last set-up is left unplayed, since playing it would reveal the placeholders.
fn apply_local_setup(
    reducer: &mut LogReducer,
    local_peer: Option<PeerIndex>,
    secret: &SeatSecret,
) -> Option<(Seat, Vec<String>)> {
    let (is_revealing, commitments) = (reducer.is_revealing(), &reducer.commitments);
    let session = &mut reducer.current_game.session;
    session.rewind(commitments.first()?.move_index);
    for (ordinal, commitment) in (1..).zip(commitments) {
        let local_tokens = (Some(commitment.peer) == local_peer)
            .then(|| secret_setup::derive_setup_key(secret, commitment.step))
            .and_then(|key| commitment.setup.decrypt(&key));
        if is_revealing && ordinal == commitments.len() {
            return session.turn().seat().zip(local_tokens);
        }
        if !local_tokens.is_some_and(|tokens| moves::try_play_setup(session, &tokens)) {
            moves::play_placeholder_setup(session);
        }
    }
    None
}
