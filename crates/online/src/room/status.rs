//! The view model of the room panel beside the game.

use xenoboard_match::{ClockView, TimeControl};

use crate::log::message::{Message, PeerLog, ProposalKind};
use crate::log::reducer::ProtocolViolation;
use crate::room::commands::{
    can_propose, can_send_phrase, can_vote, find_timed_out_peer, is_proposal_valid, is_room_full,
};
use crate::room::optimistic_state::OptimisticState;
use crate::room::state::RoomState;
use crate::room::view::{build_clock_views, compute_pause_reason};

/// A log stores a phrase's index in this list, so the list must not be reordered.
pub const PHRASES: [&str; 8] = [
    "Hello!",
    "Good luck!",
    "Nice move!",
    "Oops!",
    "One moment, please.",
    "I have to go. More later.",
    "Good game!",
    "Thank you!",
];
/// For how many steps a phrase stays visible.
const PHRASE_VISIBLE_STEPS: u32 = 2;
/// How long a publish may be pending before its status becomes `Stuck`.
const SLOW_DELIVERY_MS: u64 = 8_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum DeliveryStatus {
    #[default]
    Connecting,
    /// A relay has stored this device's whole log, and will forward other peers' events.
    Sent,
    Sending,
    /// This device has messages that no relay has stored.
    Stuck,
    /// Nothing is pending, but no relay is connected.
    Offline,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RoomPhase {
    /// The room's config has not arrived.
    #[default]
    Unknown,
    /// Seats are still free.
    Lobby,
    Playing,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Proposal {
    pub kind: ProposalKind,
    pub text: String,
    /// This device has yet to vote on it.
    pub needs_response: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RoomStatus {
    pub delivery: DeliveryStatus,
    pub phase: RoomPhase,
    pub is_seated: bool,
    pub is_local_turn: bool,
    pub is_over: bool,
    pub time_control: Option<TimeControl>,
    pub clock_views: Vec<ClockView>,
    pub proposals: Vec<Proposal>,
    /// The proposals that this device can make now.
    pub draw_option: Option<ProposalKind>,
    pub take_back_option: Option<ProposalKind>,
    pub can_send_phrase: bool,
    /// The name of a peer against which a timeout can be claimed.
    pub timed_out_player: Option<String>,
    /// Each recent phrase, with its sender's name.
    pub phrases: Vec<(String, &'static str)>,
    pub warnings: Vec<String>,
}

pub fn build_status(room: &RoomState, has_save_failed: bool) -> RoomStatus {
    let Some(state) = room.compute_optimistic_state() else {
        return RoomStatus { delivery: compute_delivery_status(room), ..RoomStatus::default() };
    };
    let session = &state.current_game.session;
    let (is_over, local_peer) = (session.outcome().is_some(), room.local_peer_index());
    let take_back_kinds = (0..room.game.peer_keys().len()).map(ProposalKind::TakeBack);
    let proposal_kinds =
        [ProposalKind::Draw, ProposalKind::Rematch].into_iter().chain(take_back_kinds);
    let mover =
        session.turn().seat().and_then(|seat| state.current_game.occupants[seat.index()].peer());
    RoomStatus {
        delivery: compute_delivery_status(room),
        phase: if room.started_reducer().is_some() { RoomPhase::Playing } else { RoomPhase::Lobby },
        is_seated: local_peer.is_some(),
        is_local_turn: local_peer.is_some()
            && mover == local_peer
            && compute_pause_reason(room, &state).is_none(),
        is_over,
        time_control: room.logs().config().and_then(|config| config.time_control()),
        clock_views: build_clock_views(room, session),
        proposals: proposal_kinds
            .filter_map(|proposal_kind| build_proposal(room, proposal_kind, &state))
            .collect(),
        draw_option: Some(ProposalKind::Draw)
            .filter(|&proposal_kind| can_propose(room, proposal_kind, &state)),
        take_back_option: local_peer
            .map(ProposalKind::TakeBack)
            .filter(|&proposal_kind| can_propose(room, proposal_kind, &state)),
        can_send_phrase: can_send_phrase(room),
        timed_out_player: find_timed_out_peer(room)
            .filter(|_| !is_over)
            .and_then(|peer| room.get_peer_name(peer)),
        phrases: list_recent_phrases(room),
        warnings: list_warnings(room, is_over, has_save_failed),
    }
}

pub fn compute_delivery_status(room: &RoomState) -> DeliveryStatus {
    let is_slow = room.now() > room.local.publish_due_at() + SLOW_DELIVERY_MS;
    match (room.replicator.relays().is_live(), room.replicator.is_replicated(&room.local)) {
        _ if room.replicator.relays().is_catching_up() => DeliveryStatus::Connecting,
        (true, true) => DeliveryStatus::Sent,
        (true, false) if !is_slow => DeliveryStatus::Sending,
        (false, _)
            if !room.step_timer.is_unsent()
                && !room.replicator.has_unpublished_log(&room.local) =>
        {
            DeliveryStatus::Offline
        }
        (false, true) => DeliveryStatus::Offline,
        (_, false) => DeliveryStatus::Stuck,
    }
}

fn build_proposal(
    room: &RoomState,
    proposal_kind: ProposalKind,
    state: &OptimisticState,
) -> Option<Proposal> {
    let (reducer, logs) = (
        room.started_reducer().filter(|_| is_proposal_valid(room, proposal_kind, state))?,
        room.collect_logs(),
    );
    let find_sender = |message| {
        let mut senders = reducer
            .list_voters(proposal_kind)
            .into_iter()
            .filter(|&peer| reducer.has_sent(logs[peer].1, &message));
        senders.clone().find(|&peer| Some(peer) == room.local_peer_index()).or(senders.next())
    };
    let (proposer, decliner) = (
        find_sender(Message::Propose(proposal_kind))?,
        find_sender(Message::Decline(proposal_kind)),
    );
    let (is_local_proposal, name) =
        (Some(proposer) == room.local_peer_index(), room.get_peer_name(proposer)?);
    let (present_phrase, past_phrase) = match proposal_kind {
        ProposalKind::Draw => ("offers a draw", "offered a draw"),
        ProposalKind::TakeBack(_) => ("asks to take a move back", "asked to take a move back"),
        ProposalKind::Rematch => ("wants to play again", "asked to play again"),
    };
    let text = match decliner {
        Some(decliner) if is_local_proposal => {
            format!("You {past_phrase}. {} declined.", room.get_peer_name(decliner)?)
        }
        Some(_) => return None,
        None if is_local_proposal => format!("You {past_phrase}."),
        None => format!("{name} {present_phrase}."),
    };
    Some(Proposal {
        kind: proposal_kind,
        text,
        needs_response: decliner.is_none() && can_vote(room, proposal_kind),
    })
}

fn list_recent_phrases(room: &RoomState) -> Vec<(String, &'static str)> {
    let step = room.started_reducer().map_or(0, |reducer| reducer.position.step);
    let find_last_phrase = |(peer, (_, log)): (usize, (_, &PeerLog))| {
        let recent_entries =
            log.entries.iter().rev().take_while(|entry| {
                entry.position.step.saturating_add(PHRASE_VISIBLE_STEPS) > step
            });
        let phrase_index = recent_entries.into_iter().find_map(|entry| {
            if let Message::Phrase(index) = entry.message { Some(index) } else { None }
        })?;
        let name = if Some(peer) == room.local_peer_index() {
            "You".into()
        } else {
            room.get_peer_name(peer)?
        };
        Some((name, *PHRASES.get(usize::from(phrase_index))?))
    };
    room.collect_logs().into_iter().enumerate().filter_map(find_last_phrase).collect()
}

fn list_warnings(room: &RoomState, is_over: bool, has_save_failed: bool) -> Vec<String> {
    let format_violation = |(peer, violation)| {
        let description = match violation {
            _ if Some(peer) == room.local_peer_index() => {
                return Some(
                    "Your seat has said different things on two devices. Play on one.".into(),
                );
            }
            ProtocolViolation::IllegalMove => "sent an illegal move",
            ProtocolViolation::OutOfTurn => "sent a move for another seat",
            ProtocolViolation::ManipulatedRoll => "tried to choose a die or a card",
            ProtocolViolation::RewrittenHistory => "changed what it had already sent",
        };
        Some(format!("{}'s device {description}. That was refused.", room.get_peer_name(peer)?))
    };
    let conditional_warnings = [
        (
            !is_over && room.local.log().is_some_and(PeerLog::is_full),
            "This room has no space for more of your moves. Agree to a draw, or resign.",
        ),
        (
            room.local.has_discarded_messages(),
            "You played on another device meanwhile, so what you did here gave way.",
        ),
        (
            has_save_failed,
            "This browser cannot save the game. Keep your seat's link, from Share, to come back.",
        ),
        (is_over && is_room_full(room), "This room is full. To play again, send a new invitation."),
        (
            room.local.requested_name().is_some()
                && room.local_peer_index().is_none()
                && room.started_reducer().is_some(),
            "The seats were taken, so you are watching.",
        ),
    ];
    let mut warnings: Vec<_> = room.game.list_violations().filter_map(format_violation).collect();
    warnings.extend(
        conditional_warnings.iter().filter(|warning| warning.0).map(|warning| warning.1.into()),
    );
    warnings.dedup();
    warnings
}
