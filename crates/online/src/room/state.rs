//! A room's in-memory components, and the queries that combine several of them.

use xenoboard_match::Millis;

use crate::crypto::PublicKey;
use crate::invitation::Invitation;
use crate::log::message::{PeerLog, sanitise_name};
use crate::log::reducer::LogReducer;
use crate::log::room_config::PeerIndex;
use crate::room::known_logs::KnownLogs;
use crate::room::local_peer::LocalPeer;
use crate::room::optimistic_state::OptimisticState;
use crate::room::reduced_game::ReducedGame;
use crate::room::replicator::Replicator;
use crate::room::step_timer::StepTimer;

/// Only `Room` has mutable access.
pub struct RoomState {
    pub invitation: Invitation,
    pub get_unix_ms: fn() -> Millis,
    pub local: LocalPeer,
    pub replicator: Replicator,
    pub game: ReducedGame,
    pub step_timer: StepTimer,
}

impl RoomState {
    pub fn now(&self) -> Millis {
        (self.get_unix_ms)()
    }

    pub fn logs(&self) -> KnownLogs<'_> {
        KnownLogs::new(&self.invitation, &self.local, self.replicator.event_store())
    }

    /// `None` for a spectator.
    pub fn local_peer_index(&self) -> Option<PeerIndex> {
        self.game.find_peer(self.local.public_key())
    }

    pub fn collect_logs(&self) -> Vec<(PublicKey, &PeerLog)> {
        self.logs().collect_logs(self.game.peer_keys())
    }

    /// The reducer, once every seat is taken.
    pub fn started_reducer(&self) -> Option<&LogReducer> {
        self.game.reducer().filter(|reducer| reducer.peers().len() == self.collect_logs().len())
    }

    /// Whether the game is blocked on a message from this device.
    pub fn is_awaited(&self) -> bool {
        self.started_reducer().zip(self.local_peer_index()).is_some_and(|(reducer, local_peer)| {
            reducer.list_awaited_peers(&self.collect_logs()).contains(&local_peer)
        })
    }

    /// How long ago `peer`'s clock expired, if it has and the game is waiting for `peer`.
    pub fn compute_overrun_ms(&self, peer: PeerIndex) -> Option<Millis> {
        let reducer = self
            .started_reducer()
            .filter(|reducer| reducer.active_peers().any(|other_peer| other_peer == peer))?;
        let clocks = reducer
            .clocks
            .as_ref()
            .filter(|clocks| clocks.are_started(reducer.session().seats()))?;
        let overrun_ms = self
            .step_timer
            .elapsed_ms(self.now())
            .checked_sub(clocks.remaining_ms(reducer.get_seat(peer)))?;
        reducer.list_awaited_peers(&self.collect_logs()).contains(&peer).then_some(overrun_ms)
    }

    /// This device's peer index and log, while it is still playing in an unfinished game.
    pub fn find_active_local_peer(&self) -> Option<(PeerIndex, &PeerLog)> {
        let (reducer, local_peer) = self.started_reducer().zip(self.local_peer_index())?;
        let local_log =
            self.local.log().filter(|local_log| reducer.find_resignation(local_log).is_none())?;
        (reducer.session().outcome().is_none()
            && reducer.active_peers().any(|peer| peer == local_peer))
        .then_some((local_peer, local_log))
    }

    pub fn get_peer_name(&self, peer: PeerIndex) -> Option<String> {
        let name = sanitise_name(&self.logs().get(self.game.peer_keys().get(peer)?)?.name);
        Some(if name.trim_matches('?').is_empty() { format!("Guest {}", peer + 1) } else { name })
    }

    pub fn compute_optimistic_state(&self) -> Option<OptimisticState> {
        Some(match self.started_reducer() {
            Some(reducer) => OptimisticState::from_reducer(
                reducer,
                &self.collect_logs(),
                self.local_peer_index(),
                self.local.secret(),
            ),
            None => OptimisticState {
                current_game: self.game.reducer()?.current_game.clone(),
                committed_setup: None,
                is_ahead: false,
            },
        })
    }
}
