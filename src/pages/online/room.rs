//! A room's page: the join form, the lobby, and then the match.

use std::cell::Cell;

use leptos::prelude::*;

use xenoboard_match::Mode;
use xenoboard_online::{Invitation, InvitationError, Room, RoomPhase};
use xenoboard_rules::{OptionList, Session, catalogue};

use super::lobby::{JoinForm, Lobby, RoomSearch};
use super::room_store::{RoomStore, create_room_route};
use super::{form, panels, room_store};
use crate::pages::page::Page;
use crate::pages::play::PlayPage;
use crate::platform::{site_config, sound, storage, time, url};
use crate::stores::MatchStore;
use crate::stores::game_loader::{LoadedMatch, OpenError};
use crate::stores::host_context::HostContext;
use crate::ui::settings::Settings;
use crate::ui::{focus, toast};

/// A turn that returns within this time was only interrupted by a dice roll.
const TURN_ALERT_DEBOUNCE_MS: u64 = 1_500;

thread_local! {
    /// A newly created room, held in memory because saving it may have failed.
    static CREATED_ROOM: Cell<Option<Room>> = const { Cell::new(None) };
}

pub fn require_relays() -> Result<(), OpenError> {
    let message = "this site has no relays, so it has no online play; a game can still be played by link, from its Options";
    (!site_config::list_relays().is_empty()).then_some(()).ok_or_else(|| OpenError::other(message))
}

pub fn navigate_to_room(room: Room) {
    url::navigate_to(&create_room_route(&room.invitation).to_url());
    CREATED_ROOM.set(Some(room));
}

pub fn open_page(game_id: &str, code: &str, mut query: OptionList) -> Result<Page, OpenError> {
    if game_id.is_empty() {
        return Err(OpenError::other(InvitationError::Truncated));
    }
    let game = catalogue::find(game_id)?;
    let invitation = Invitation::from_code(game, code).map_err(OpenError::other)?;
    let seat_code = query.remove("seat");
    let created_room =
        CREATED_ROOM.take().filter(|created_room| created_room.invitation.id() == invitation.id());
    let open_saved_room = || {
        Room::open(
            invitation,
            seat_code.as_deref(),
            room_store::create_environment(),
            room_store::create_transport(),
        )
    };
    let mut room = created_room.map_or_else(open_saved_room, Ok).map_err(OpenError::other)?;
    if !room.was_visited() {
        require_relays()?;
    }
    let import_result =
        query.remove("moves").map(|encoded_events| room.import_bundle(&encoded_events));
    let error =
        import_result.and_then(Result::err).map(|error| format!("No move was added: {error}."));
    let has_seat = seat_code.is_some();
    Ok(Page::new("play", game.name, move || {
        error.iter().for_each(|error| toast::show_alert(error));
        view! { <RoomPage room has_seat /> }
    }))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum RoomStage {
    Join,
    Searching,
    Lobby,
    Playing,
}

#[component]
fn RoomPage(room: Room, has_seat: bool) -> impl IntoView {
    let (invitation, was_visited, room_store) =
        (room.invitation, room.was_visited(), RoomStore::new(room));
    provide_context(room_store);
    room_store.install_reconnect_listeners();
    if was_visited {
        room_store.connect();
    }
    let stage = Memo::new(move |previous_stage| {
        match (room_store.version.get(), room_store.status.read().phase) {
            (None, _) => RoomStage::Join,
            (_, RoomPhase::Playing) => RoomStage::Playing,
            _ if previous_stage == Some(&RoomStage::Playing) => RoomStage::Playing,
            (_, RoomPhase::Unknown) => RoomStage::Searching,
            (_, RoomPhase::Lobby) => RoomStage::Lobby,
        }
    });
    Effect::new(move || {
        // Remove the seat's secret key from the address bar, from which users copy links.
        if stage.get() != RoomStage::Join {
            url::replace_url(&create_room_route(&invitation).to_url());
        }
    });
    announce_turns(room_store);
    let start_parameters = Memo::new(move |_| {
        room_store.version.track();
        (stage.get() == RoomStage::Lobby)
            .then(|| room_store.read_room(Room::to_game))
            .flatten()
            .map(|game| {
                (game.session().options(), game.session().start_position().map(String::from))
            })
            .unwrap_or_default()
    });
    let create_start_session = move || {
        let (options, position) = start_parameters.get();
        Session::from_parts(invitation.game.id, &options, position.as_deref(), None).ok()
    };
    let render_stage = move |stage| {
        focus::focus_page_heading();
        let panel = match stage {
            RoomStage::Join => view! { <JoinForm room_store has_seat /> }.into_any(),
            RoomStage::Searching => view! { <RoomSearch room_store /> }.into_any(),
            RoomStage::Lobby => view! { <Lobby room_store /> }.into_any(),
            RoomStage::Playing => return render_match(room_store),
        };
        view! {
            <form::RoomFormLayout game=invitation.game create_start_session>
                {panel}
            </form::RoomFormLayout>
        }
        .into_any()
    };
    view! { <For each=move || [stage.get()] key=|stage| *stage children=render_stage /> }
}

fn render_match(room_store: RoomStore) -> AnyView {
    let Some(game) = room_store.read_room(Room::to_game) else { return ().into_any() };
    let LoadedMatch { state, initial_event, .. } = LoadedMatch::new(game, Mode::Play);
    let mut match_store = MatchStore::new(state);
    match_store.room_views = Some(&panels::ROOM_VIEWS);
    room_store.attach_match(match_store);
    match_store.track_achievements();
    window().scroll_to_with_x_and_y(0.0, 0.0);
    view! {
        <PlayPage
            match_store
            initial_event
            repository=storage::open_repository()
            host_context=HostContext::Site
        />
    }
    .into_any()
}

/// Signals the user's turn in the tab title and with a sound.
fn announce_turns(room_store: RoomStore) {
    let (title, settings) = (document().title(), expect_context::<Settings>());
    let (is_my_turn, last_change_ms) =
        (Memo::new(move |_| room_store.status.read().is_local_turn), StoredValue::new(None));
    Effect::new(move || {
        let is_my_turn = is_my_turn.get();
        document().set_title(&if is_my_turn {
            format!("● Your turn · {title}")
        } else {
            title.clone()
        });
        let is_new_turn = last_change_ms.get_value().is_some_and(|changed_ms| {
            time::get_monotonic_ms() > changed_ms + TURN_ALERT_DEBOUNCE_MS
        });
        if is_my_turn && is_new_turn && !settings.is_muted.get_untracked() {
            sound::play_turn_alert();
        }
        last_change_ms.set_value(Some(time::get_monotonic_ms()));
    });
}
