//! One panel per seat.

use leptos::prelude::*;
use xenoboard_match::{ClockView, Opponent, SeatView};
use xenoboard_rules::Seat;
use xenoboard_rules::presentation::{Counter, SeatPanel};

use super::item::ItemButton;
use crate::platform::fetch;
use crate::stores::MatchStore;
use crate::ui::{FigureIcon, KeyedList, create_dynamic_attribute, create_text_memo};

/// The seat at the bottom of the board in its current rotation.
pub fn find_near_seat(match_store: MatchStore) -> Option<Seat> {
    let (board, rotation) = (match_store.board.read(), match_store.viewport.read().rotation);
    Seat::all(board.scene.seats.len()).find(|&seat| board.layout.seat_rotation(seat) == rotation)
}

#[component]
pub fn SeatPanels(match_store: MatchStore) -> impl IntoView {
    let classify_seat_count = move || match match_store.seats.read().len() {
        ..=2 => "two",
        3..=4 => "few",
        _ => "many",
    };
    // Fields that change with each move are patched in place, since Leptos retains memory for each
    // rebuilt row.
    let strip_volatile_fields = |view: &SeatView| SeatView {
        is_to_move: false,
        is_thinking: false,
        can_peek: false,
        panel: SeatPanel { counters: Vec::new(), ..view.panel.clone() },
        ..view.clone()
    };
    view! {
        <div
            class="seats"
            {..create_dynamic_attribute("data-crowd", move || Some(classify_seat_count()))}
            role="group"
            aria-label="Players"
            tabindex="0"
        >
            <KeyedList
                items=move || Vec::from_iter(
                    match_store.seats.read().iter().map(strip_volatile_fields),
                )
                let:seat_view
            >
                <SeatCard match_store view=seat_view />
            </KeyedList>
        </div>
    }
}

#[component]
pub fn OpponentAvatar(opponent: Opponent) -> impl IntoView {
    view! { <img class="avatar" alt="" src=fetch::format_versioned_url(&opponent.portrait_path()) /> }
}

#[component]
fn SeatCard(match_store: MatchStore, view: SeatView) -> impl IntoView {
    let SeatView { seat, panel, title, subtitle, opponent, .. } = view;
    let counters_text = create_text_memo(move || {
        match_store.seats.read().get(seat.index()).map(format_counters).unwrap_or_default()
    });
    let format_class = move || {
        let matches_seat = |predicate: fn(&SeatView) -> bool| {
            match_store.seats.read().get(seat.index()).is_some_and(predicate)
        };
        let matches_clock = |predicate: fn(&ClockView) -> bool| {
            match_store.clocks.read().get(seat.index()).is_some_and(predicate)
        };
        let class_flags = [
            (matches_seat(|view| view.is_to_move), " to-move"),
            (matches_seat(|view| view.is_thinking), " thinking"),
            (find_near_seat(match_store) == Some(seat), " near"),
            (panel.is_eliminated, " eliminated"),
            (matches_clock(|clock| clock.is_running), " running"),
            (matches_clock(|clock| clock.is_low), " low-time"),
        ];
        class_flags
            .iter()
            .filter(|flag| flag.0)
            .fold("seat".to_owned(), |class, flag| class + flag.1)
    };
    let get_clock_text =
        move || match_store.clocks.read().get(seat.index()).map(|clock| clock.text.clone());
    view! {
        <div {..create_dynamic_attribute("class", move || Some(format_class()))}>
            <div class="seat-icon">
                {opponent.map(|opponent| view! { <OpponentAvatar opponent /> })}
                <FigureIcon figure=panel.emblem />
            </div>
            <p class="seat-name">
                <strong>{title}</strong>
                <span>{subtitle}</span>
                <b
                    class="clock"
                    prop:textContent=create_text_memo(move || get_clock_text().unwrap_or_default())
                ></b>
            </p>
            <div class="seat-details">
                <span prop:textContent=counters_text></span>
                {panel
                    .items
                    .into_iter()
                    .map(|item| view! { <ItemButton match_store item style_class="chip" /> })
                    .collect_view()}
            </div>
        </div>
    }
}

fn format_counters(SeatView { panel, match_wins, .. }: &SeatView) -> String {
    let counters = panel.counters.iter().map(|Counter { value, label }| format!("{value} {label}"));
    Vec::from_iter(counters.chain(match_wins.map(|win_count| format!("{win_count} won"))))
        .join(" · ")
}
