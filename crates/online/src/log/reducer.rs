//! Computes the game from the peers' logs. The reduction is deterministic, so all devices converge
//! on the same game in whatever order the logs arrive. [`LogReducer::advance`] applies the steps.
//!
//! Each step has one *authorised peer*, and only its log determines the next step. Another peer's
//! out-of-turn message is committed to the history once the authorised peer acknowledges it. Until
//! then the optimistic state applies it last, so a concurrent move is not lost.

use std::collections::BTreeSet;

use xenoboard_match::{Clocks, Millis};
use xenoboard_rules::presentation::{Timer, Viewer};
use xenoboard_rules::{Seat, Session, Turn};

use crate::crypto::PublicKey;
use crate::crypto::hash_chain::ChainLink;
use crate::crypto::secret_setup::{EncryptedSetup, SetupKey};
use crate::log::message::{LogPosition, Message, PeerLog, ProposalKind};
use crate::log::moves;
use crate::log::room_config::{PeerIndex, RoomConfig, SeatOccupant, count_peers};

/// Each peer's public key and log, by peer index.
pub type PeerLogs<'a> = [(PublicKey, &'a PeerLog)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ProtocolViolation {
    IllegalMove,
    OutOfTurn,
    ManipulatedRoll,
    RewrittenHistory,
}

#[derive(Clone)]
pub struct SetupCommitment {
    pub peer: PeerIndex,
    pub step: u32,
    /// The number of moves before the set-up.
    pub move_index: usize,
    pub setup: EncryptedSetup,
}

/// One of a room's games.
#[derive(Clone)]
pub struct RoomGame {
    pub session: Session,
    pub occupants: Vec<SeatOccupant>,
    pub match_wins: Vec<usize>,
}

#[derive(Clone)]
pub struct LogReducer {
    /// While `commitments` is not empty, the session has placeholder set-ups for them.
    pub current_game: RoomGame,
    pub finished_games: Vec<RoomGame>,
    pub position: LogPosition,
    pub roll_count: u32,
    pub commitments: Vec<SetupCommitment>,
    pub clocks: Option<Clocks>,
    pub elapsed_ms: Millis,
    pub violations: BTreeSet<(PeerIndex, ProtocolViolation)>,
    pub(super) first_step: u32,
    /// No take-back may rewind below this move count.
    pub(super) min_undo_move_count: usize,
    /// The peer that moved last, which also plays for the bots that follow.
    pub(super) last_author: PeerIndex,
    pub(super) timer: Option<Timer>,
    pub(super) forced_move_count: u32,
}

impl LogReducer {
    pub fn new(session: Session, config: &RoomConfig) -> Self {
        let current_game =
            RoomGame { session, occupants: config.occupants.clone(), match_wins: Vec::new() };
        let mut reducer = Self {
            current_game,
            finished_games: Vec::new(),
            position: LogPosition::default(),
            roll_count: 0,
            commitments: Vec::new(),
            clocks: config.time_control().map(Clocks::new),
            elapsed_ms: 0,
            violations: BTreeSet::new(),
            first_step: 0,
            min_undo_move_count: 0,
            last_author: 0,
            timer: None,
            forced_move_count: 0,
        };
        reducer.reset_game_state();
        reducer
    }

    pub(super) fn reset_game_state(&mut self) {
        self.timer = self.session().view().snapshot(0).build_scene(Viewer::Public).timer;
        self.clocks = self.clocks.as_ref().map(|clocks| Clocks::new(clocks.control));
        (self.elapsed_ms, self.min_undo_move_count) = (0, 0);
    }

    pub fn session(&self) -> &Session {
        &self.current_game.session
    }

    pub fn get_seat(&self, peer: PeerIndex) -> Seat {
        let seat_index = self
            .current_game
            .occupants
            .iter()
            .position(|&occupant| occupant == SeatOccupant::Peer(peer));
        seat_index.and_then(|seat_index| Seat::numbered(seat_index + 1)).unwrap_or_default()
    }

    pub fn peers(&self) -> std::ops::Range<PeerIndex> {
        0..count_peers(&self.current_game.occupants)
    }

    pub fn active_peers(&self) -> impl Iterator<Item = PeerIndex> {
        self.peers().filter(|&peer| !self.session().is_eliminated(self.get_seat(peer)))
    }

    /// Whether every set-up is committed, and the game is waiting for their keys.
    pub fn is_revealing(&self) -> bool {
        !self.commitments.is_empty() && !moves::is_setup_turn(self.session())
    }

    /// The peer whose device makes the next move.
    pub fn authorised_peer(&self) -> Option<PeerIndex> {
        let seat = self.session().turn().seat().filter(|_| !self.is_revealing())?;
        let find_bot_host_peer = || {
            self.active_peers()
                .find(|&peer| peer == self.last_author)
                .or(self.active_peers().next())
        };
        Some(
            self.current_game.occupants[seat.index()]
                .peer()
                .or_else(find_bot_host_peer)
                .unwrap_or(self.last_author),
        )
    }

    /// The peers whose messages the game is blocked on.
    pub fn list_awaited_peers(&self, logs: &PeerLogs<'_>) -> Vec<PeerIndex> {
        if self.is_revealing() {
            let unrevealed_commitments = self
                .commitments
                .iter()
                .filter(|commitment| self.find_setup_key(commitment, logs).is_none());
            unrevealed_commitments.map(|commitment| commitment.peer).collect()
        } else if self.session().turn() == Turn::Chance {
            self.active_peers().filter(|&peer| self.get_next_link(peer, logs).is_none()).collect()
        } else {
            self.authorised_peer().into_iter().collect()
        }
    }

    /// A peer's messages in the current game, up to and including its resignation.
    pub fn messages_in_game<'a>(
        &self,
        log: &'a PeerLog,
    ) -> impl Iterator<Item = (LogPosition, &'a Message)> + use<'a> {
        let (steps, mut has_resigned) = (self.first_step..=self.position.step, false);
        let entries = log.entries.iter().filter(move |entry| steps.contains(&entry.position.step));
        entries.map(|entry| (entry.position, &entry.message)).take_while(move |(_, message)| {
            !std::mem::replace(&mut has_resigned, matches!(message, Message::Resign { .. }))
        })
    }

    /// If the peer has resigned: how many chain links it had revealed, and whether it was a
    /// timeout.
    pub fn find_resignation(&self, log: &PeerLog) -> Option<(u32, bool)> {
        self.messages_in_game(log).find_map(|(_, message)| match *message {
            Message::Resign { roll_count, is_timeout } => Some((roll_count, is_timeout)),
            _ => None,
        })
    }

    pub fn find_setup_key(
        &self,
        commitment: &SetupCommitment,
        logs: &PeerLogs<'_>,
    ) -> Option<SetupKey> {
        self.messages_in_game(logs[commitment.peer].1).find_map(|(_, message)| match message {
            Message::RevealSetup(key) if commitment.setup.matches_key(key) => Some(*key),
            _ => None,
        })
    }

    pub fn get_next_link(&self, peer: PeerIndex, logs: &PeerLogs<'_>) -> Option<ChainLink> {
        let (key, log) = logs[peer];
        let has_resigned =
            self.find_resignation(log).is_some_and(|(roll_count, _)| roll_count <= self.roll_count);
        log.chain.derive_link(&key, self.roll_count + 1).filter(|_| !has_resigned)
    }

    /// The peers whose votes `proposal_kind` needs.
    pub fn list_voters(&self, proposal_kind: ProposalKind) -> Vec<PeerIndex> {
        if proposal_kind == ProposalKind::Rematch {
            self.peers().collect()
        } else {
            self.active_peers().collect()
        }
    }

    /// Whether `log` has `message` at the current position or, for a rematch vote, anywhere in this
    /// game.
    pub fn has_sent(&self, log: &PeerLog, message: &Message) -> bool {
        let is_game_scoped = matches!(
            message,
            Message::Propose(ProposalKind::Rematch) | Message::Decline(ProposalKind::Rematch)
        );
        let steps = self.first_step..=self.position.step;
        let is_in_scope = |position: LogPosition| {
            position == self.position || is_game_scoped && steps.contains(&position.step)
        };
        log.entries.iter().any(|entry| entry.message == *message && is_in_scope(entry.position))
    }

    pub fn is_agreed(&self, proposal_kind: ProposalKind, logs: &PeerLogs<'_>) -> bool {
        let voters = self.list_voters(proposal_kind);
        voters.len() > 1
            && voters
                .iter()
                .all(|&peer| self.has_sent(logs[peer].1, &Message::Propose(proposal_kind)))
    }

    /// The number of moves that would remain if `peer`'s last decision were taken back.
    pub fn find_take_back_index(&self, peer: PeerIndex) -> Option<usize> {
        let (session, seat) = (self.session(), self.get_seat(peer));
        let is_own_decision = |&index: &usize| {
            session.moves()[index].seat() == Some(seat) && session.view().is_decision(index)
        };
        let can_take_back = self.commitments.is_empty() && self.authorised_peer().is_some();
        (self.min_undo_move_count..session.moves().len())
            .rev()
            .find(is_own_decision)
            .filter(|_| can_take_back)
    }

    /// The awaited peer against which a timeout is claimed at this position. A claimant that has a
    /// message for a later step cannot claim retroactively at this one.
    pub fn find_timeout_claim(&self, logs: &PeerLogs<'_>) -> Option<PeerIndex> {
        self.clocks.as_ref().filter(|clocks| clocks.are_started(self.session().seats()))?;
        self.active_peers().find_map(|claimant| {
            let entries = logs[claimant].1.entries.iter();
            entries.take_while(|entry| entry.position.step <= self.position.step).find_map(
                |entry| match entry.message {
                    Message::ClaimTimeout(peer)
                        if entry.position == self.position && peer != claimant =>
                    {
                        self.could_be_awaited(peer).then_some(peer)
                    }
                    _ => None,
                },
            )
        })
    }

    fn could_be_awaited(&self, peer: PeerIndex) -> bool {
        self.active_peers().any(|other_peer| other_peer == peer)
            && self.authorised_peer().is_none_or(|authorised_peer| authorised_peer == peer)
    }

    /// Removes `peer` from the game. Unrevealed set-ups are discarded.
    pub fn remove_peer(&mut self, peer: PeerIndex, is_timeout: bool) {
        let token =
            format!("{}:{}", if is_timeout { "timeout" } else { "resign" }, self.get_seat(peer));
        self.play_termination(&token);
    }

    pub fn play_termination(&mut self, token: &str) {
        if let Some(first_commitment) = std::mem::take(&mut self.commitments).first() {
            self.current_game.session.rewind(first_commitment.move_index);
        }
        moves::play_generated_token(&mut self.current_game.session, token);
        self.min_undo_move_count = self.session().moves().len();
    }
}
