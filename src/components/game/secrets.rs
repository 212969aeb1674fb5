//! The secret cards that the viewer may see, and the hold-to-reveal button.

use gloo::events::EventListener;
use leptos::prelude::*;
use web_sys::KeyboardEvent;
use xenoboard_match::{Event, SeatView};
use xenoboard_rules::Seat;
use xenoboard_rules::presentation::TrayItem;

use super::item::get_current_button;
use crate::platform::dom;
use crate::stores::MatchStore;
use crate::ui::{FigureIcon, Icon, KeyedList};

/// For example, "Green's planet".
fn format_secret_title(seat_view: &SeatView) -> Option<String> {
    Some(format!("{}'s {}", seat_view.panel.name, seat_view.panel.secret.as_ref()?.label))
}

#[component]
pub fn Secrets(match_store: MatchStore) -> impl IntoView {
    let find_peekable_seat = move || {
        match_store
            .seats
            .read()
            .iter()
            .find(|seat_view| seat_view.can_peek)
            .and_then(|seat_view| Some((seat_view.seat, format_secret_title(seat_view)?)))
    };
    let get_visible_secret = |seat_view: &SeatView| {
        Some((
            format_secret_title(seat_view)?,
            seat_view.panel.secret.clone()?.item?,
            seat_view.can_peek,
        ))
    };
    view! {
        <div class="secrets">
            <div class="choices">
                <KeyedList items=find_peekable_seat let:peekable_seat>
                    <PeekButton match_store seat=peekable_seat.0 title=peekable_seat.1 />
                </KeyedList>
            </div>
            <div aria-live="polite">
                <KeyedList
                    items=move || Vec::from_iter(
                        match_store.seats.read().iter().filter_map(get_visible_secret),
                    )
                    let:secret
                >
                    <SecretCard title=secret.0 item=secret.1 is_peeked=secret.2 />
                </KeyedList>
            </div>
        </div>
    }
}

#[component]
fn SecretCard(title: String, item: TrayItem, is_peeked: bool) -> impl IntoView {
    view! {
        <div class=if is_peeked { "secret revealed" } else { "secret" }>
            <FigureIcon figure=item.piece.figure />
            <p>
                <strong>{format!("{title}: {}. ", item.piece.name)}</strong>
                {item.piece.description + " "}
                <em>{item.detail}</em>
            </p>
        </div>
    }
}

#[component]
fn PeekButton(match_store: MatchStore, seat: Seat, title: String) -> impl IntoView {
    let set_peeking = move |is_held: bool| {
        match_store.inspected_piece.try_set(None);
        match_store.send_event(Event::Peek(is_held.then_some(seat)));
    };
    // Safari blurs a button when it is pressed, so blur ends only a keyboard peek.
    let is_keyboard_peek = StoredValue::new(false);
    let handle_key = move |event: KeyboardEvent, is_held| {
        if matches!(event.key().as_str(), " " | "Enter") && !event.repeat() {
            is_keyboard_peek.set_value(is_held);
            set_peeking(is_held);
        }
    };
    StoredValue::new_local(EventListener::new(&document(), "visibilitychange", move |_| {
        set_peeking(false)
    }));
    view! {
        <button
            type="button"
            class="button quiet reveal-button allow-repeat"
            data-peek=seat.to_string()
            on:pointerdown=move |event| {
                dom::capture_pointer(&get_current_button(&event), &event);
                is_keyboard_peek.set_value(false);
                set_peeking(true);
            }
            on:lostpointercapture=move |_| set_peeking(false)
            on:pointerup=move |_| set_peeking(false)
            on:blur=move |_| {
                if is_keyboard_peek.try_get_value() == Some(true) {
                    set_peeking(false);
                }
            }
            on:keydown=move |event| handle_key(event, true)
            on:keyup=move |event| handle_key(event, false)
            on:contextmenu=|event| event.prevent_default()
        >
            <Icon name="eye" />
            {format!("Hold for {title}")}
        </button>
    }
}
