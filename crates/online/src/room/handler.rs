//! Connects a match to a room: local moves go to the log, and the reducer's game comes back as the
//! authoritative state.

use std::cell::RefCell;
use std::rc::Rc;

use xenoboard_match::{
    AuthoritativeState, Command, EffectHandler, Event, Match, Millis, RoomAction,
};

use crate::log::message::ProposalKind;
use crate::log::moves;
use crate::room::coordinator::Room;
use crate::room::view::compute_pause_reason;

pub struct RoomHandler {
    room: Rc<RefCell<Room>>,
    last_synced_state: Option<SyncedState>,
}

/// The last authoritative state that was sent to the match.
struct SyncedState {
    room_version: u64,
    game_id: String,
    tokens: Vec<String>,
}

impl RoomHandler {
    pub fn new(room: Rc<RefCell<Room>>) -> Self {
        Self { room, last_synced_state: None }
    }
}

fn collect_tokens(session: &xenoboard_rules::Session) -> Vec<String> {
    session.moves().iter().map(|played_move| played_move.token().into()).collect()
}

impl EffectHandler for RoomHandler {
    fn handle(&mut self, match_state: &Match, commands: &[Command], _: Millis) -> Vec<Event> {
        let room = &mut *self.room.borrow_mut();
        let (game, session, initial_version) =
            (match_state.game(), match_state.session(), room.version());
        let mut has_diverged = false;
        if let Some(synced_state) = &self.last_synced_state
            && synced_state.game_id == game.id
        {
            let tokens = collect_tokens(session);
            let last_move = session.moves().last();
            // A typed set-up is sent only once it is complete.
            let is_setup_incomplete = moves::is_setup_turn(session)
                && last_move.is_some_and(|played_move| played_move.seat() == session.turn().seat());
            match tokens.strip_prefix(&synced_state.tokens[..]) {
                Some([]) => {}
                Some(_) if is_setup_incomplete && synced_state.room_version == initial_version => {
                    return Vec::new();
                }
                Some(_) if last_move.is_some_and(|played_move| played_move.is_termination()) => {
                    room.resign()
                }
                Some(new_tokens) => room.append_moves(synced_state.tokens.len(), new_tokens),
                None => {}
            }
            has_diverged = tokens != synced_state.tokens;
            let draft = game
                .sole_human()
                .filter(|_| moves::is_setup_turn(session))
                .map(|seat| game.draft(seat));
            if let Some(draft) = draft
                && match_state.pause_reason().is_none()
                && !has_diverged
            {
                room.set_draft(draft);
            }
        }
        for command in commands {
            match command {
                Command::RoomAction(RoomAction::Resign) => room.resign(),
                Command::RoomAction(RoomAction::Rematch) => room.propose(ProposalKind::Rematch),
                _ => {}
            }
        }
        if room.version() != initial_version {
            room.tick();
        }
        let is_current = self
            .last_synced_state
            .as_ref()
            .is_some_and(|synced_state| synced_state.room_version == room.version());
        if is_current && !has_diverged && !room.has_update_for(match_state) {
            return Vec::new();
        }
        let Some((game, state)) = room.to_game().zip(room.state().compute_optimistic_state())
        else {
            return Vec::new();
        };
        self.last_synced_state = Some(SyncedState {
            room_version: room.version(),
            game_id: game.id.clone(),
            tokens: collect_tokens(game.session()),
        });
        vec![Event::SyncState(Box::new(AuthoritativeState {
            game,
            pause_reason: compute_pause_reason(room.state(), &state),
        }))]
    }
}
