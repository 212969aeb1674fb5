//! The views that a room adds to the play page.

use leptos::prelude::*;
use xenoboard_config::Route;
use xenoboard_match::Event;
use xenoboard_online::{DeliveryStatus, PHRASES, Proposal, ProposalKind, Room, RoomStatus};

use super::room_store::{RoomStore, create_room_route};
use crate::components::link_box::LinkBox;
use crate::pages::play::render_spectator_buttons;

use crate::stores::{MatchStore, RoomViews};
use crate::ui::{Button, Modal, ToolbarButton, close_modal, create_text_memo, number_duplicates};

pub const ROOM_VIEWS: RoomViews = RoomViews {
    badge: |_| view! { <DeliveryBadge room_store=expect_context() /> }.into_any(),
    notices: |_| view! { <RoomNotices room_store=expect_context() /> }.into_any(),
    toolbar_buttons: |match_store| {
        view! { <RoomToolbarButtons match_store room_store=expect_context() /> }.into_any()
    },
    share: |match_store| view! { <RoomLinks match_store room_store=expect_context() /> }.into_any(),
};

fn get_room_route(room_store: RoomStore) -> Route {
    room_store.read_room(|room| create_room_route(&room.invitation))
}

#[component]
pub fn InviteLink(room_store: RoomStore, label: &'static str) -> impl IntoView {
    view! { <LinkBox label url=get_room_route(room_store).to_url() /> }
}

/// Offers a link that carries the events that no relay accepted.
#[component]
pub fn LinkFallback(room_store: RoomStore) -> impl IntoView {
    let (is_requested, encoded_events) = (RwSignal::new(false), RwSignal::new(None));
    Effect::new(move || {
        room_store.version.track();
        if is_requested.get() {
            encoded_events.set(Some(untrack(|| room_store.update_room(Room::export_bundle))));
        }
    });
    view! {
        <Show when=move || encoded_events.read().is_none()>
            <Button label="Go on by link" on_press=move || is_requested.set(true) />
        </Show>
        <For each=move || encoded_events.get() key=String::clone let:encoded_events>
            <LinkBox
                label="Send this link to whoever is next"
                url=get_room_route(room_store).with_parameter("moves", &encoded_events).to_url()
            />
        </For>
    }
}

#[component]
fn DeliveryBadge(room_store: RoomStore) -> impl IntoView {
    let get_label = move || {
        let status = room_store.status.read();
        match status.delivery {
            DeliveryStatus::Connecting => "Connecting…",
            DeliveryStatus::Sending => "Sending…",
            DeliveryStatus::Stuck => "Not sent",
            DeliveryStatus::Offline => "Offline",
            DeliveryStatus::Sent if !status.is_seated => "Watching",
            DeliveryStatus::Sent if status.is_local_turn || status.is_over => "Online",
            DeliveryStatus::Sent => "Sent",
        }
    };
    let format_delivery = move || format!("{:?}", room_store.status.read().delivery);
    view! {
        <span
            class="badge delivery"
            data-delivery=format_delivery
            prop:textContent=create_text_memo(move || get_label().into())
        ></span>
    }
}

#[component]
fn RoomNotices(room_store: RoomStore) -> impl IntoView {
    let is_disconnected = move || {
        let status = room_store.status.read();
        status.is_seated
            && matches!(status.delivery, DeliveryStatus::Stuck | DeliveryStatus::Offline)
    };
    let timed_out_player = Memo::new(move |_| room_store.status.read().timed_out_player.clone());
    let format_connection_error = move || match room_store.status.read().delivery {
        DeliveryStatus::Stuck => "No relay answers. Your move is kept, and will be sent.".into(),
        _ => "No relay answers. This page keeps trying.".into(),
    };
    view! {
        <div class="room-status" aria-live="polite">
            <For
                each=move || room_store.status.read().proposals.clone()
                key=Clone::clone
                let:proposal
            >
                <ProposalNotice room_store proposal />
            </For>
            <ShowLet some=timed_out_player let:name>
                <div>
                    <p prop:textContent=format!("{name} has run out of time.")></p>
                    <Button
                        class="button primary"
                        label="Claim it"
                        on_press=move || room_store.update_room(Room::claim_timeout)
                    />
                </div>
            </ShowLet>
            <Show when=is_disconnected>
                <div>
                    <p prop:textContent=create_text_memo(format_connection_error)></p>
                    <LinkFallback room_store />
                </div>
            </Show>
            <For
                each=move || number_duplicates(&room_store.status.read().warnings)
                key=Clone::clone
                let((_, warning))
            >
                <p class="notice">{warning}</p>
            </For>
            <For
                each=move || number_duplicates(&room_store.status.read().phrases)
                key=Clone::clone
                let((_, (name, phrase)))
            >
                <p class="chat-message">
                    <b>{name + ": "}</b>
                    {phrase}
                </p>
            </For>
        </div>
    }
}

#[component]
fn ProposalNotice(room_store: RoomStore, proposal: Proposal) -> impl IntoView {
    let Proposal { kind: proposal_kind, text, needs_response } = proposal;
    let render_response_buttons = || {
        view! {
            <div class="choices">
                <Button
                    class="button primary"
                    label="Accept"
                    on_press=move || room_store.update_room(|room| room.propose(proposal_kind))
                />
                <Button
                    label="Decline"
                    on_press=move || {
                        room_store.update_room(|room| room.decline_proposal(proposal_kind))
                    }
                />
            </div>
        }
    };
    view! {
        <div>
            <p>{text}</p>
            {needs_response.then(render_response_buttons)}
        </div>
    }
}

#[component]
fn RoomToolbarButtons(match_store: MatchStore, room_store: RoomStore) -> impl IntoView {
    view! {
        <Show
            when=move || room_store.status.read().is_seated
            fallback=move || render_spectator_buttons(match_store)
        >
            <PlayerToolbarButtons match_store room_store />
        </Show>
    }
}

#[component]
fn PlayerToolbarButtons(match_store: MatchStore, room_store: RoomStore) -> impl IntoView {
    let send_proposal = move |select_proposal: fn(&RoomStatus) -> Option<ProposalKind>| {
        let proposal_kind = select_proposal(&room_store.status.read_untracked());
        proposal_kind
            .into_iter()
            .for_each(|proposal_kind| room_store.update_room(|room| room.propose(proposal_kind)));
    };
    // A partial move or a set-up is still local, so it is undone without a proposal.
    let request_take_back = move || match match_store.controls.get_untracked().can_undo {
        true => match_store.send_event(Event::Undo),
        false => send_proposal(|status| status.take_back_option),
    };
    let can_take_back = move || {
        match_store.controls.read().can_undo || room_store.status.read().take_back_option.is_some()
    };
    let is_chat_open = RwSignal::new(false);
    let render_phrase = move |(phrase_index, label): (usize, &'static str)| {
        let send_phrase = move || {
            close_modal();
            room_store.update_room(|room| room.send_phrase(phrase_index));
        };
        view! { <Button label on_press=send_phrase /> }
    };
    view! {
        <ToolbarButton
            icon="undo"
            label="Take back"
            is_enabled=Signal::derive(can_take_back)
            on_press=request_take_back
        />
        <ToolbarButton
            icon="draw"
            label="Offer draw"
            is_enabled=Signal::derive(move || room_store.status.read().draw_option.is_some())
            on_press=move || send_proposal(|status| status.draw_option)
        />
        <ToolbarButton
            icon="say"
            label="Say"
            is_enabled=Signal::derive(move || room_store.status.read().can_send_phrase)
            on_press=move || is_chat_open.set(room_store.status.read_untracked().can_send_phrase)
        />
        <Modal
            title=Signal::derive(move || is_chat_open.get().then_some("Say"))
            on_close=move || is_chat_open.set(false)
        >
            <div class="menu">
                {PHRASES.into_iter().enumerate().map(render_phrase).collect_view()}
            </div>
        </Modal>
    }
}

#[component]
fn RoomLinks(match_store: MatchStore, room_store: RoomStore) -> impl IntoView {
    let seat_url = room_store.read_room(Room::seat_secret).map(|secret| {
        get_room_route(room_store).with_parameter("seat", &secret.to_code()).to_url()
    });
    let is_revealed = RwSignal::new(false);
    let label = "Your seat. Keep it private: whoever opens it plays as you.";
    let reveal_link = move || is_revealed.set(true);
    let render_seat_link = move |url: String| {
        view! {
            <Show
                when=move || is_revealed.get()
                fallback=move || {
                    view! { <Button label="Play on another device" on_press=reveal_link /> }
                }
            >
                <LinkBox label url=url.clone() />
            </Show>
        }
    };
    let trust_notice =
        "No page shows another's secret card, but each device must know it, so that is on trust.";
    let has_cards =
        match_store.seats.read_untracked().iter().any(|seat| seat.panel.secret.is_some());
    view! {
        <InviteLink room_store label="Link for others to watch" />
        {seat_url.map(render_seat_link)}
        {has_cards.then(|| view! { <p class="notice">{trust_notice}</p> })}
    }
}
