//! [`Room`]: the public interface, and the order in which its components are updated.

use xenoboard_client::storage::GameRepository;
use xenoboard_match::{Game, Match};
use xenoboard_rules::Session;

use crate::crypto::{EntropySource, SeatSecret, generate_random_bytes};
use crate::invitation::Invitation;
use crate::log::event_store::IngestResult;
use crate::log::message::{LogEntry, LogPosition, Message, ProposalKind};
use crate::log::room_config::RoomConfig;
use crate::nostr::Transport;
use crate::nostr::event::NostrEvent;
use crate::room::commands::{self, AutomaticAction};
use crate::room::known_logs::KnownLogs;
use crate::room::local_peer::LocalPeer;
use crate::room::persistence::SnapshotStore;
use crate::room::reduced_game::ReducedGame;
use crate::room::replicator::Replicator;
use crate::room::snapshot::RoomSnapshot;
use crate::room::state::RoomState;
use crate::room::status::{self, DeliveryStatus, RoomStatus};
use crate::room::step_timer::StepTimer;
use crate::room::view;

/// A room's injected dependencies.
#[derive(Clone)]
pub struct Environment {
    /// Also provides the wall clock.
    pub repository: GameRepository,
    pub entropy: EntropySource,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RoomOpenError {
    #[error("this link to a seat was cut off or changed; copy all of it from your other device")]
    InvalidSeatCode,
    #[error("this browser already has another seat in that game, and can keep only one")]
    SeatConflict,
    #[error("the moves in this link were cut off or changed; ask for it again, and copy all of it")]
    InvalidBundle,
    #[error(
        "what this browser saved of that game is damaged; delete it in My games, and open your seat's link"
    )]
    CorruptSnapshot,
}

/// One device's replica of a room.
pub struct Room {
    pub invitation: Invitation,
    state: RoomState,
    store: SnapshotStore,
    entropy: EntropySource,
    /// Incremented on every change to the displayed or persisted state.
    version: u64,
}

impl Room {
    fn new(
        invitation: Invitation,
        secret: SeatSecret,
        store: SnapshotStore,
        environment: &Environment,
        transport: Box<dyn Transport>,
    ) -> Self {
        let state = RoomState {
            invitation,
            get_unix_ms: environment.repository.get_unix_ms,
            local: LocalPeer::new(secret),
            replicator: Replicator::new(&invitation, transport),
            game: ReducedGame::default(),
            step_timer: StepTimer::default(),
        };
        Self { invitation, state, store, entropy: environment.entropy, version: 0 }
    }

    pub fn create(
        start_session: &Session,
        config: RoomConfig,
        name: &str,
        environment: Environment,
        transport: Box<dyn Transport>,
    ) -> Self {
        let secret = SeatSecret::new(environment.entropy);
        let invitation = Invitation {
            game: start_session.game(),
            revision: start_session.revision() as u8,
            secret: generate_random_bytes(environment.entropy),
            creator_key: secret.public_key(),
        };
        let store = SnapshotStore::new(environment.repository.clone(), &invitation);
        let mut room = Self::new(invitation, secret, store, &environment, transport);
        room.create_log(name, Some(config));
        room.store.save(&room.state, room.version);
        room
    }

    /// Restores the stored snapshot, if any. No relay is contacted until [`Room::tick`].
    /// `seat_code` comes from a link to the user's own seat.
    pub fn open(
        invitation: Invitation,
        seat_code: Option<&str>,
        environment: Environment,
        transport: Box<dyn Transport>,
    ) -> Result<Self, RoomOpenError> {
        let linked_secret = seat_code
            .map(SeatSecret::from_code)
            .transpose()
            .map_err(|_| RoomOpenError::InvalidSeatCode)?;
        let mut store = SnapshotStore::new(environment.repository.clone(), &invitation);
        let stored_snapshot =
            store.load_if_changed().map_err(|_| RoomOpenError::CorruptSnapshot)?;
        let snapshot = stored_snapshot.unwrap_or_else(|| {
            RoomSnapshot::new(linked_secret.unwrap_or_else(|| SeatSecret::new(environment.entropy)))
        });
        let mut room = Self::new(invitation, snapshot.secret, store, &environment, transport);
        room.merge_snapshot(&snapshot);
        let RoomState { local, step_timer, .. } = &mut room.state;
        local.set_requested_name(snapshot.name);
        local.set_draft(snapshot.draft);
        local.clear_other_device_lease();
        *step_timer = snapshot.step_timer;
        room.store.mark_saved(&room.state, room.version);
        match linked_secret.filter(|&linked_secret| linked_secret != snapshot.secret) {
            Some(_) if room.seat_secret().is_some() => return Err(RoomOpenError::SeatConflict),
            Some(linked_secret) => room.adopt_seat_secret(linked_secret),
            None => {}
        }
        Ok(room)
    }

    pub(crate) fn state(&self) -> &RoomState {
        &self.state
    }

    #[cfg(test)]
    pub(crate) fn state_mut(&mut self) -> &mut RoomState {
        &mut self.state
    }

    /// Changes whenever the game or the room does.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Whether this browser has opened the room before, and so has opted in to online play.
    pub fn was_visited(&self) -> bool {
        self.store.has_snapshot() || self.state.local.log().is_some()
    }

    pub fn seat_secret(&self) -> Option<SeatSecret> {
        self.state.local_peer_index().map(|_| *self.state.local.secret())
    }

    /// The current game, once the room's config is known.
    pub fn to_game(&self) -> Option<Game> {
        view::build_current_game(&self.state)
    }

    pub fn build_status(&self) -> RoomStatus {
        status::build_status(&self.state, self.store.has_save_failed())
    }

    pub fn compute_delivery_status(&self) -> DeliveryStatus {
        status::compute_delivery_status(&self.state)
    }

    /// Why the room's config is invalid on this device.
    pub fn config_error_message(&self) -> Option<String> {
        self.state.game.config_error().map(ToString::to_string)
    }

    /// Whether the match's `pause_reason` is stale, which can happen without any event.
    pub fn has_update_for(&self, match_state: &Match) -> bool {
        self.state.compute_optimistic_state().is_some_and(|state| {
            view::compute_pause_reason(&self.state, &state).as_deref() != match_state.pause_reason()
        })
    }

    /// Requests a seat under `name`, which is taken as soon as one is known to be free.
    pub fn join(&mut self, name: &str) {
        self.state.local.set_requested_name(Some(name.into()));
    }

    pub fn resign(&mut self) {
        if let Some((_, local_log)) = self.state.find_active_local_peer() {
            let roll_count = local_log.chain.roll_count;
            self.append_message(Message::Resign { roll_count, is_timeout: false });
        }
    }

    pub fn claim_timeout(&mut self) {
        if let Some(peer) = commands::find_timed_out_peer(&self.state) {
            self.append_message(Message::ClaimTimeout(peer));
        }
    }

    /// Makes a proposal, or votes for it.
    pub fn propose(&mut self, proposal_kind: ProposalKind) {
        if let Some(state) = self.state.compute_optimistic_state()
            && commands::can_propose(&self.state, proposal_kind, &state)
        {
            self.append_message(Message::Propose(proposal_kind));
        }
    }

    pub fn decline_proposal(&mut self, proposal_kind: ProposalKind) {
        if commands::can_vote(&self.state, proposal_kind) {
            self.append_message(Message::Decline(proposal_kind));
        }
    }

    /// Sends the entry of `PHRASES` at `phrase_index`.
    pub fn send_phrase(&mut self, phrase_index: usize) {
        if commands::can_send_phrase(&self.state) {
            self.append_message(Message::Phrase(phrase_index as u8));
        }
    }

    /// Appends `tokens`, the game's moves from `first_index` on, for as long as this device is the
    /// authorised peer.
    pub(super) fn append_moves(&mut self, first_index: usize, tokens: &[String]) {
        for (offset, token) in tokens.iter().enumerate() {
            let Some(reducer) = self.state.started_reducer() else { return };
            let (index, moves) = (first_index + offset, reducer.session().moves());
            // The reducer plays forced moves itself.
            if moves.get(index).is_some_and(|played_move| played_move.token() == token) {
                continue;
            }
            match commands::build_move_message(&self.state, index, &tokens[offset..], self.entropy)
            {
                Some(message @ Message::CommitSetup { .. }) => {
                    self.state.local.set_draft(Vec::new());
                    return self.append_message(message);
                }
                Some(message) => self.append_message(message),
                None => return,
            }
            let next_peer =
                self.state.started_reducer().and_then(|reducer| reducer.authorised_peer());
            if next_peer.is_some() && next_peer == self.state.local_peer_index() {
                self.state.local.debounce_publish();
            }
        }
    }

    /// Stores the tokens of a set-up in progress.
    pub(super) fn set_draft(&mut self, draft: &[String]) {
        if draft != self.state.local.draft() {
            self.state.local.set_draft(draft.into());
            self.version += 1;
        }
    }

    /// Call when the device resumes or comes back online.
    pub fn reconnect(&mut self) {
        self.state.replicator.reconnect();
    }

    /// Receives events, runs automatic actions, saves and publishes. Call it on every socket event,
    /// and a few times a second.
    pub fn tick(&mut self) {
        self.sync_with_other_tabs();
        let events = self.state.replicator.receive_events(self.state.now());
        self.ingest_events(events);
        let (now, relays) = (self.state.now(), self.state.replicator.relays());
        let (is_live, is_ready) = (relays.is_live(), !relays.is_catching_up());
        while is_ready && let Some(action) = commands::find_automatic_action(&self.state) {
            self.run_automatic_action(action);
        }
        let can_start_clock =
            self.state.replicator.is_replicated(&self.state.local) || self.state.is_awaited();
        self.version += u64::from(self.state.step_timer.update(is_live, can_start_clock, now));
        if is_ready && is_live && !self.state.local.is_debouncing(now) {
            self.refresh_local_event();
        }
        // Write-ahead: save before publishing, so that a device that crashes here never publishes a
        // different message at the same log position.
        self.store.save(&self.state, self.version);
        let (now, has_unassigned_seat) =
            (self.state.now(), self.state.logs().has_unassigned_seat());
        let RoomState { local, replicator, game, .. } = &mut self.state;
        replicator.sync_relays(local.public_key(), game.peer_keys(), has_unassigned_seat, now);
    }

    /// Encodes the events that other peers may lack, to send in a link when no relay accepts them.
    pub fn export_bundle(&mut self) -> String {
        self.refresh_local_event();
        self.store.save(&self.state, self.version);
        let RoomState { local, replicator, game, .. } = &self.state;
        replicator.encode_bundle(local.public_key(), game.peer_keys())
    }

    /// Imports the result of [`Room::export_bundle`] on another device.
    pub fn import_bundle(&mut self, bundle: &str) -> Result<(), RoomOpenError> {
        let events = self.state.replicator.decode_bundle(bundle, self.invitation.game.seats.1);
        self.ingest_events(events.ok_or(RoomOpenError::InvalidBundle)?);
        Ok(())
    }

    fn run_automatic_action(&mut self, action: AutomaticAction) {
        match action {
            AutomaticAction::CreateLog { name } => self.create_log(&name, None),
            AutomaticAction::Append(message) => self.append_message(message),
            AutomaticAction::RevealChain { roll_count } => {
                self.state.local.reveal_chain(roll_count);
                self.mark_log_changed();
            }
        }
    }

    fn create_log(&mut self, name: &str, config: Option<RoomConfig>) {
        self.state.local.create_log(name, config, self.state.now());
        self.mark_log_changed();
    }

    fn append_message(&mut self, message: Message) {
        let position =
            self.state.game.reducer().map_or(LogPosition::default(), |reducer| reducer.position);
        if self.state.local.try_append(LogEntry { position, message }) {
            self.mark_log_changed();
        }
    }

    fn mark_log_changed(&mut self) {
        self.replay_local_change();
        self.state.local.mark_appended(self.state.now());
    }

    /// Replays the logs after a change made in this browser, and times the resulting step.
    fn replay_local_change(&mut self) {
        if let Some(position) = self.replay_logs() {
            self.state.step_timer.start_local_step(position, self.state.now());
        }
    }

    /// Returns the reducer's new position, once every seat is taken.
    fn replay_logs(&mut self) -> Option<LogPosition> {
        self.version += 1;
        let RoomState { invitation, local, replicator, game, .. } = &mut self.state;
        game.replay_logs(invitation, KnownLogs::new(invitation, local, replicator.event_store()));
        self.state.started_reducer().map(|reducer| reducer.position)
    }

    /// Ingests events from a relay, a snapshot or a link.
    fn ingest_events(&mut self, events: Vec<NostrEvent>) {
        let (now, mut has_updates) = (self.state.now(), false);
        let RoomState { local, replicator, game, .. } = &mut self.state;
        for event in events {
            let Some(author) = event.author() else { continue };
            match replicator.ingest_event(author, event, local, now) {
                IngestResult::Ignored => {}
                IngestResult::Diverged(_, divergence) => {
                    self.version += u64::from(game.record_divergence(author, divergence));
                }
                IngestResult::Updated => {
                    has_updates = true;
                    if author == *local.public_key()
                        && let Some(remote_log) = replicator.event_store().get_log(&author)
                        && local.merge_log(remote_log, now)
                    {
                        game.invalidate();
                    }
                }
            }
        }
        if has_updates && let Some(position) = self.replay_logs() {
            let RoomState { replicator, game, step_timer, .. } = &mut self.state;
            let started_at = replicator.find_step_start(game.peer_keys(), position);
            step_timer.start_remote_step(position, started_at.unwrap_or(now), now);
        }
    }

    fn refresh_local_event(&mut self) {
        let now = self.state.now();
        let RoomState { local, replicator, game, step_timer, .. } = &mut self.state;
        let has_diverged = game.has_diverged(local.public_key());
        self.version += u64::from(replicator.refresh_local_event(
            local,
            step_timer,
            has_diverged,
            now,
            self.entropy,
        ));
    }

    /// Switches a spectator to the identity of a seat.
    fn adopt_seat_secret(&mut self, secret: SeatSecret) {
        let log = self.state.replicator.event_store().get_log(&secret.public_key()).cloned();
        self.state.local.set_identity(secret, log);
        self.replay_logs();
    }

    fn merge_snapshot(&mut self, snapshot: &RoomSnapshot) {
        self.ingest_events(self.state.replicator.expand_events(&snapshot.compact_events));
        if let Some(log) = &snapshot.unpublished_log
            && snapshot.secret == *self.state.local.secret()
            && self.state.local.is_behind(log)
        {
            self.state.local.merge_log(log, self.state.now());
            self.replay_local_change();
        }
    }

    fn sync_with_other_tabs(&mut self) {
        // A corrupt snapshot needs no report: this tab's state is intact, and its next save
        // replaces it.
        let Ok(Some(snapshot)) = self.store.load_if_changed() else { return };
        // Two tabs opened the same invitation, and the other tab has taken the seat.
        if self.state.local.log().is_none() && snapshot.secret != *self.state.local.secret() {
            self.adopt_seat_secret(snapshot.secret);
        }
        self.merge_snapshot(&snapshot);
    }
}
