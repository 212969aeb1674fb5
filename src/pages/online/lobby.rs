//! A room's views before its game starts.

use leptos::prelude::*;
use xenoboard_match::{Game, Opponent, Player};
use xenoboard_online::{DeliveryStatus, Room};

use super::form::{self, ConnectButton, NameField};
use super::panels::{InviteLink, LinkFallback};
use super::room_store::RoomStore;
use crate::ui::{Alert, Button, OptionalAlert, create_text_memo, number_duplicates};

/// Shown before any relay is contacted.
#[component]
pub fn JoinForm(room_store: RoomStore, has_seat: bool) -> impl IntoView {
    let name = RwSignal::new(form::load_player_name());
    let handle_submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        if !has_seat {
            form::save_player_name(&name.read_untracked());
            room_store.update_room(|room| room.join(&name.read_untracked()));
        }
        room_store.connect();
    };
    let (heading, label) = match has_seat {
        true => ("Go on with your game here", "Take my seat"),
        false => ("You are invited to play", "Join the game"),
    };
    let render_spectate_button = || view! { <Button class="button quiet" label="Only watch" on_press=move || room_store.connect() /> };
    view! {
        <form on:submit=handle_submit>
            <h2>{heading}</h2>
            {(!has_seat).then(|| view! { <NameField name /> })}
            <ConnectButton label />
            {(!has_seat).then(render_spectate_button)}
        </form>
    }
}

#[component]
pub fn RoomSearch(room_store: RoomStore) -> impl IntoView {
    let format_error = move || {
        room_store.version.track();
        let config_error = room_store
            .read_room(Room::config_error_message)
            .map(|cause| format!("This game cannot be played here: {cause}."));
        config_error.or(match room_store.status.read().delivery {
            DeliveryStatus::Connecting => None,
            DeliveryStatus::Sent | DeliveryStatus::Sending => Some("The relays do not have this game. Ask your friend to open it again, and it will appear here.".into()),
            DeliveryStatus::Offline | DeliveryStatus::Stuck => Some("No relay answers. Check your connection: this page keeps trying.".into()),
        })
    };
    view! {
        <h2 class="waiting">"Looking for the game"</h2>
        <OptionalAlert message=Signal::derive(format_error) />
    }
}

/// Each seat's name and occupant.
fn list_seat_occupants(game: &Game) -> Vec<(String, Option<String>)> {
    let describe_occupant = |seat| match (game.player(seat), game.player_name(seat)) {
        (Player::Bot(level), _) => {
            Some(format!("{}, the computer", Opponent::from_level(level).name))
        }
        (Player::Human, Some(name)) => Some(format!("{name} (you)")),
        (_, name) => name.map(String::from),
    };
    game.seat_names().into_iter().zip(game.seats().map(describe_occupant)).collect()
}

/// Lets a spectator take a free seat.
#[component]
fn TakeSeatForm(room_store: RoomStore) -> impl IntoView {
    let name = RwSignal::new(form::load_player_name());
    let handle_submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        room_store.update_room(|room| room.join(&name.read_untracked()));
    };
    view! {
        <form on:submit=handle_submit>
            <NameField name />
            <button class="button">"Take a seat"</button>
        </form>
    }
}

#[component]
pub fn Lobby(room_store: RoomStore) -> impl IntoView {
    let list_rows = move || {
        room_store.version.track();
        room_store.read_room(Room::to_game).as_ref().map(list_seat_occupants).unwrap_or_default()
    };
    let time_control = room_store
        .status
        .read_untracked()
        .time_control
        .map_or("No clock".into(), |time_control| time_control.label());
    let delivery = Memo::new(move |_| room_store.status.read().delivery);
    let get_status_text = move || match delivery.get() {
        DeliveryStatus::Connecting | DeliveryStatus::Sending => "Connecting…",
        DeliveryStatus::Sent => {
            "The game starts when every seat is taken. You may close this page, and come back by My games."
        }
        DeliveryStatus::Stuck | DeliveryStatus::Offline => {
            "No relay has the game yet, so the link will not work until one answers. This page keeps trying."
        }
    };
    view! {
        <h2 class="waiting">"Waiting for your friend"</h2>
        <InviteLink room_store label="Send them this link" />
        <Show when=move || !room_store.status.read().is_seated>
            <TakeSeatForm room_store />
        </Show>
        <dl class="description-list" aria-live="polite">
            <For
                each=move || list_rows().into_iter().enumerate()
                key=Clone::clone
                let((_, (seat_name, occupant)))
            >
                <dt>{seat_name}</dt>
                <dd class:vacant=occupant.is_none()>{occupant.clone().unwrap_or("Free".into())}</dd>
            </For>
            <dt>"Clock"</dt>
            <dd>{time_control}</dd>
        </dl>
        <p
            class="credit"
            role="status"
            data-delivery=move || format!("{:?}", delivery.get())
            prop:textContent=create_text_memo(move || get_status_text().into())
        ></p>
        <Show when=move || {
            matches!(delivery.get(), DeliveryStatus::Stuck | DeliveryStatus::Offline)
        }>
            <LinkFallback room_store />
        </Show>
        <For
            each=move || number_duplicates(&room_store.status.read().warnings)
            key=Clone::clone
            let((_, message))
        >
            <Alert message />
        </For>
    }
}
