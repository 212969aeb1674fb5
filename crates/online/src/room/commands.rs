//! Decides which messages a device may append to its log, on a user's command or automatically.

use xenoboard_match::Millis;
use xenoboard_rules::Turn;

use crate::crypto::secret_setup::{self, EncryptedSetup};
use crate::crypto::{EntropySource, generate_random_bytes, hash_chain};
use crate::log::event_store::MAX_CONTENT_LENGTH;
use crate::log::message::{MAX_LOG_ENTRIES, Message, PeerLog, ProposalKind};
use crate::log::moves;
use crate::log::reducer::LogReducer;
use crate::log::room_config::PeerIndex;
use crate::room::optimistic_state::OptimisticState;
use crate::room::state::RoomState;

/// The delay between another peer's clock expiring and the timeout becoming claimable.
const CLAIM_GRACE_MS: Millis = 30_000;
/// Caps a bot's move time, so that it is not charged for time when its device was offline.
const MAX_BOT_MOVE_MS: Millis = 2_500;
const MAX_PHRASES_PER_STEP: usize = 3;

/// A protocol action that needs no user input.
pub enum AutomaticAction {
    CreateLog { name: String },
    Append(Message),
    RevealChain { roll_count: u32 },
}

pub fn find_automatic_action(room: &RoomState) -> Option<AutomaticAction> {
    let (peer_keys, peer_count) = (room.game.peer_keys(), room.game.reducer()?.peers().len());
    if room.local.log().is_none() {
        let name = room.local.requested_name().filter(|_| peer_keys.len() < peer_count)?;
        return Some(AutomaticAction::CreateLog { name: name.into() });
    }
    let (local_peer, assigned_guests) =
        (room.local_peer_index()?, room.logs().list_assigned_guests());
    if local_peer == 0
        && let Some(&guest) = peer_keys[1..].iter().find(|key| !assigned_guests.contains(key))
    {
        return Some(AutomaticAction::Append(Message::AssignSeat(guest)));
    }
    let (reducer, logs) =
        (room.started_reducer().filter(|_| room.is_awaited())?, room.collect_logs());
    let (local_log, is_playing) =
        (logs[local_peer].1, reducer.active_peers().any(|peer| peer == local_peer));
    if !is_playing || reducer.find_resignation(local_log).is_some() {
        return None;
    }
    let resigned_peer =
        reducer.active_peers().find(|&peer| reducer.find_resignation(logs[peer].1).is_some());
    let proposal_kinds =
        [ProposalKind::Draw].into_iter().chain(reducer.peers().map(ProposalKind::TakeBack));
    let agreed_proposal =
        proposal_kinds.into_iter().find(|&proposal_kind| reducer.is_agreed(proposal_kind, &logs));
    let acknowledgement =
        resigned_peer.map(Message::AckResignation).or(agreed_proposal.map(Message::AckAgreement));
    let has_timed_out = room.compute_overrun_ms(local_peer).is_some() && resigned_peer.is_none();
    let message = match (
        acknowledgement.filter(|_| reducer.authorised_peer().is_some()),
        reducer.session().turn(),
    ) {
        (Some(acknowledgement), _) => acknowledgement,
        _ if has_timed_out => {
            Message::Resign { roll_count: local_log.chain.roll_count, is_timeout: true }
        }
        _ if reducer.is_revealing() => {
            let commitments =
                reducer.commitments.iter().filter(|commitment| commitment.peer == local_peer);
            let mut messages = commitments.map(|commitment| {
                Message::RevealSetup(secret_setup::derive_setup_key(
                    room.local.secret(),
                    commitment.step,
                ))
            });
            messages.find(|message| !reducer.has_sent(local_log, message))?
        }
        (None, Turn::Chance) if local_log.chain.roll_count <= reducer.roll_count => {
            return Some(AutomaticAction::RevealChain { roll_count: reducer.roll_count + 1 });
        }
        _ => return None,
    };
    (!reducer.has_sent(local_log, &message) && local_log.entries.len() < MAX_LOG_ENTRIES)
        .then_some(AutomaticAction::Append(message))
}

/// The message that plays `tokens[0]` as move number `move_index`, or that commits all of `tokens`
/// as a set-up. `None` if that is illegal, or if this device is not the authorised peer.
pub fn build_move_message(
    room: &RoomState,
    move_index: usize,
    tokens: &[String],
    entropy: EntropySource,
) -> Option<Message> {
    let reducer = room
        .started_reducer()
        .filter(|reducer| reducer.authorised_peer() == room.local_peer_index())?;
    let mut session = reducer.session().clone();
    let seat = session.turn().seat().filter(|_| session.moves().len() == move_index)?;
    let is_bot = reducer.current_game.occupants[seat.index()].peer().is_none();
    let max_elapsed_ms = if is_bot { MAX_BOT_MOVE_MS } else { Millis::from(u32::MAX) };
    let elapsed_tenths = (room.step_timer.elapsed_ms(room.now()).min(max_elapsed_ms) / 100) as u32;
    if moves::is_setup_turn(&session) {
        return moves::try_play_setup(&mut session, tokens).then(|| {
            let key = secret_setup::derive_setup_key(room.local.secret(), reducer.position.step);
            let setup = EncryptedSetup::new(&key, generate_random_bytes(entropy), tokens);
            Message::CommitSetup { setup, elapsed_tenths }
        });
    }
    let token = tokens.first()?;
    moves::try_play_move(&mut session, token)
        .then(|| Message::Move { token: token.clone(), elapsed_tenths })
}

/// A peer whose clock expired at least `CLAIM_GRACE_MS` ago, with no message received from it.
pub fn find_timed_out_peer(room: &RoomState) -> Option<PeerIndex> {
    let (local_peer, local_log) = room.find_active_local_peer().filter(|_| {
        room.replicator.relays().is_live() && !room.replicator.relays().is_catching_up()
    })?;
    let reducer = room.started_reducer()?;
    let has_timed_out = |&peer: &PeerIndex| {
        peer != local_peer
            && room.compute_overrun_ms(peer).is_some_and(|overrun_ms| overrun_ms >= CLAIM_GRACE_MS)
    };
    reducer
        .active_peers()
        .find(has_timed_out)
        .filter(|&peer| !reducer.has_sent(local_log, &Message::ClaimTimeout(peer)))
}

/// Whether this peer is a voter on `proposal_kind` and has not yet voted at this log position.
pub fn can_vote(room: &RoomState, proposal_kind: ProposalKind) -> bool {
    let has_not_voted =
        |((reducer, local_peer), local_log): ((&LogReducer, PeerIndex), &PeerLog)| {
            reducer.list_voters(proposal_kind).contains(&local_peer)
                && !reducer.has_sent(local_log, &Message::Propose(proposal_kind))
                && !reducer.has_sent(local_log, &Message::Decline(proposal_kind))
        };
    room.started_reducer()
        .zip(room.local_peer_index())
        .zip(room.local.log())
        .is_some_and(has_not_voted)
}

pub fn can_propose(room: &RoomState, proposal_kind: ProposalKind, state: &OptimisticState) -> bool {
    can_vote(room, proposal_kind) && is_proposal_valid(room, proposal_kind, state)
}

pub fn is_proposal_valid(
    room: &RoomState,
    proposal_kind: ProposalKind,
    state: &OptimisticState,
) -> bool {
    let (Some(reducer), is_over) =
        (room.started_reducer(), state.current_game.session.outcome().is_some())
    else {
        return false;
    };
    match proposal_kind {
        ProposalKind::Rematch => is_over && !is_room_full(room),
        _ if is_over || state.is_ahead || reducer.list_voters(proposal_kind).len() < 2 => false,
        ProposalKind::Draw => reducer.authorised_peer().is_some(),
        ProposalKind::TakeBack(peer) => reducer.find_take_back_index(peer).is_some(),
    }
}

/// Whether another game might exceed the log, event or hash chain limits.
pub fn is_room_full(room: &RoomState) -> bool {
    let events =
        room.game.peer_keys().iter().filter_map(|key| room.replicator.event_store().get(key));
    events.into_iter().any(|decrypted_event| {
        decrypted_event.log.entries.len() > MAX_LOG_ENTRIES / 2
            || decrypted_event.event.content.len() > MAX_CONTENT_LENGTH / 4
            || decrypted_event.log.chain.roll_count > hash_chain::CHAIN_LENGTH / 2
    })
}

pub fn can_send_phrase(room: &RoomState) -> bool {
    let count_phrases = |(reducer, local_log): (&LogReducer, &PeerLog)| {
        local_log
            .messages_at(reducer.position)
            .filter(|message| matches!(message, Message::Phrase(_)))
            .count()
    };
    room.local_peer_index()
        .and(room.started_reducer().zip(room.local.log()))
        .is_some_and(|reducer_and_log| count_phrases(reducer_and_log) < MAX_PHRASES_PER_STEP)
}
