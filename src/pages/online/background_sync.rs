//! Syncs saved rooms one at a time, so that My games shows whose turn it is.

use wasm_bindgen_futures::spawn_local;
use xenoboard_client::storage::SavedGame;
use xenoboard_online::{DeliveryStatus, Invitation, Room, get_invitation_code};

use super::room_store::create_environment;
use crate::platform::sockets::WebSocketTransport;
use crate::platform::{chunks, console, site_config, time};

const MAX_ROOMS: usize = 12;
const SYNC_TIMEOUT_MS: u64 = 6_000;

pub fn sync_saved_rooms(saved_texts: Vec<String>, should_continue: Box<dyn Fn() -> bool>) {
    let parse_invitation = |text: &String| {
        let saved_game = SavedGame::parse(text).ok()?;
        Invitation::from_code(saved_game.game, get_invitation_code(&saved_game)?).ok()
    };
    let invitations: Vec<_> =
        saved_texts.iter().take(MAX_ROOMS).filter_map(parse_invitation).collect();
    let games_future =
        chunks::load_games(invitations.iter().map(|invitation| invitation.game).collect());
    spawn_local(async move {
        if games_future.await.is_ok() {
            sync_rooms(invitations.into_iter(), should_continue);
        }
    });
}

fn sync_rooms(
    mut pending_invitations: std::vec::IntoIter<Invitation>,
    should_continue: Box<dyn Fn() -> bool>,
) {
    let mut current_room: Option<(Room, u64)> = None;
    time::poll_while(Box::new(move || {
        if let Some((room, deadline_ms)) = &mut current_room {
            let is_deleted = create_environment().repository.get(&room.invitation.id()).is_none();
            if !is_deleted {
                room.tick();
            }
            if !is_deleted
                && time::get_monotonic_ms() < *deadline_ms
                && matches!(
                    room.compute_delivery_status(),
                    DeliveryStatus::Connecting | DeliveryStatus::Sending
                )
            {
                return true;
            }
        }
        let open_room = |invitation| {
            console::log_error(
                "opening a saved room",
                Room::open(
                    invitation,
                    None,
                    create_environment(),
                    WebSocketTransport::new(site_config::list_relays(), || {}),
                ),
            )
        };
        current_room = pending_invitations
            .find_map(open_room)
            .map(|room| (room, time::get_monotonic_ms() + SYNC_TIMEOUT_MS));
        should_continue() && current_room.is_some()
    }));
}
