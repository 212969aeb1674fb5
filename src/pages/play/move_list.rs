//! The move list, and the input for typing a move.

use leptos::html::Ol;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, HtmlInputElement, SubmitEvent};
use xenoboard_match::{Event, Mode, MoveList, MoveListEntry};
use xenoboard_render::{Markup, Theme, markup};

use super::toolbar;
use crate::platform::{dom, time};
use crate::stores::MatchStore;
use crate::ui::{KeyedList, create_boxed_effect, draw_figure_svg, use_theme};

/// A long game's list is a window around the current move. The window moves in steps of this size.
const WINDOW_STEP: usize = 100;
/// Before the current move, `VISIBLE_MOVE_COUNT` moves are laid out, and `HIDDEN_MOVE_COUNT` more
/// are in the DOM but hidden.
const VISIBLE_MOVE_COUNT: usize = 200;
const HIDDEN_MOVE_COUNT: usize = 500;
const MAX_LISTED_MOVES: usize = 1_500;

#[component]
pub fn MovePanel(match_store: MatchStore) -> impl IntoView {
    let (list, theme) = (NodeRef::<Ol>::new(), use_theme());
    let current_move_count = Memo::new(move |_| match_store.controls.read().shown_move_count);
    // `scrollback_count` is the number of extra moves that the user has revealed by scrolling up.
    let (scrollback_count, compute_window_start) = (RwSignal::new(0), move || {
        current_move_count.get().saturating_sub(VISIBLE_MOVE_COUNT) / WINDOW_STEP * WINDOW_STEP
    });
    create_boxed_effect(move || {
        match_store.game_changed.track();
        current_move_count.track();
        if scrollback_count.get_untracked() > 0 {
            scrollback_count.set(0);
        }
    });
    let (mut move_list, mut previous_hidden_count) = (MoveList::default(), 0);
    create_boxed_effect(move || {
        match_store.game_changed.track();
        let Some(list) = list.get() else { return };
        let hidden_count = compute_window_start().saturating_sub(scrollback_count.get());
        let first_index = hidden_count.saturating_sub(HIDDEN_MOVE_COUNT);
        if std::mem::replace(&mut previous_hidden_count, hidden_count) != hidden_count {
            move_list = MoveList::default();
        }
        let (retained_count, added_moves) = match_store.read_state(|state| {
            move_list.update(state, first_index..first_index + MAX_LISTED_MOVES)
        });
        let rows = added_moves.iter().map(|listed_move| {
            render_row(&theme, listed_move, listed_move.move_count <= hidden_count)
        });
        dom::set_markup_after(&list, retained_count as u32, &rows.collect());
        mark_current_move(&list, current_move_count.get());
    });
    let handle_scroll = move |event: web_sys::Event| {
        let list: Element = event_target(&event);
        let hidden_count =
            untrack(compute_window_start).saturating_sub(scrollback_count.get_untracked());
        if list.scroll_top() == 0 && hidden_count > 0 {
            *scrollback_count.write() += HIDDEN_MOVE_COUNT;
            // Preserve the scroll position.
            time::defer(move || {
                if let Some(button) =
                    dom::find_element(&list, &format_move_selector(hidden_count + 1))
                {
                    list.set_scroll_top(button.unchecked_ref::<HtmlElement>().offset_top());
                }
            });
        }
    };
    let handle_click = move |event: web_sys::MouseEvent| {
        let move_count = dom::get_event_attribute(&event, "data-after")
            .and_then(|move_count| move_count.parse().ok());
        move_count
            .into_iter()
            .for_each(|move_count| match_store.send_event(Event::SeekTo(move_count)));
    };
    let is_play_mode = match_store.read_state(|state| state.mode() == Mode::Play);
    view! {
        <section class="moves" aria-label="Moves">
            <ol
                node_ref=list
                tabindex="0"
                aria-label="Moves so far"
                on:click=handle_click
                on:scroll=handle_scroll
            ></ol>
            <div class="bar">
                {is_play_mode.then(|| toolbar::render_step_buttons(match_store))}
                <KeyedList items=move || match_store.controls.read().can_redo.then_some(()) let:_>
                    {toolbar::render_event_button(
                        match_store,
                        ("redo", "Redo"),
                        |_| true,
                        || Event::Redo,
                    )}
                </KeyedList> <MoveInput match_store />
            </div>
        </section>
    }
}

/// Renders markup, since a view for each of hundreds of moves would take megabytes.
fn render_row(
    theme: &Theme,
    MoveListEntry { move_count, details: entry, comment }: &MoveListEntry,
    is_hidden: bool,
) -> Markup {
    let unwrap_markup = |markup: Option<Markup>| markup.unwrap_or_default();
    let figure = entry.figure.as_ref().map(|figure| draw_figure_svg(theme, figure));
    markup!(
        r#"<li{}><b>{}</b><button type="button" tabindex="-1" class="allow-repeat {}" data-after="{}"{}>{}{}</button>{}</li>"#,
        if is_hidden { " hidden" } else { "" },
        entry.round.map(|round| format!("{round}.")).unwrap_or_default(),
        if entry.seat.is_some() { "" } else { "aside" },
        *move_count as i32,
        unwrap_markup(entry.token.as_ref().map(|token| markup!(r#" data-move="{}""#, token))),
        unwrap_markup(figure.map(|figure_svg| markup!(
            r#"<span class="figure" aria-hidden="true">{}</span>"#,
            figure_svg
        ))),
        entry.description,
        unwrap_markup((!comment.is_empty()).then(|| markup!("<small>{}</small>", comment))),
    )
}

#[component]
pub fn MoveInput(match_store: MatchStore) -> impl IntoView {
    let handle_submit = move |event: SubmitEvent| {
        event.prevent_default();
        let input = dom::find_element(&event_target(&event), "input")
            .map(Element::unchecked_into::<HtmlInputElement>);
        let Some(input) = input.filter(|input| !input.value().trim().is_empty()) else { return };
        match_store.send_event(Event::TypedMove(input.value().trim().into()));
        if match_store.read_state(|state| state.input_error().is_none()) {
            input.set_value("");
        }
    };
    view! {
        <form on:submit=handle_submit>
            <input
                name="move"
                aria-label="Type a move"
                placeholder="Type a move"
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                enterkeyhint="go"
            />
        </form>
    }
}

/// Matches the button of the position after `move_count` moves.
fn format_move_selector(move_count: usize) -> String {
    format!("[data-after='{move_count}']")
}

fn mark_current_move(list: &Element, move_count: usize) {
    if let Some(current_button) = dom::mark_current_element(list, &format_move_selector(move_count))
    {
        // `scrollIntoView` would also scroll the page, and the host page of an embed.
        list.set_scroll_top(
            current_button.offset_top()
                - (list.client_height() - current_button.offset_height()) / 2,
        );
    }
}
