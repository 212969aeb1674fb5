//! The toolbar: four labelled buttons and the menu.

use leptos::prelude::*;
use xenoboard_match::{ControlsView, Event, Mode};

use crate::components::game::RulesStore;
use crate::stores::MatchStore;
use crate::ui::{Button, KeyedList, ToolbarButton, settings};

/// A button that only sends an event, and can be pressed repeatedly.
pub fn render_event_button(
    match_store: MatchStore,
    (icon, label): (&'static str, &'static str),
    is_enabled: fn(&ControlsView) -> bool,
    create_event: fn() -> Event,
) -> impl IntoView {
    view! {
        <ToolbarButton
            icon
            label
            class="allow-repeat"
            is_enabled=match_store.derive_control(is_enabled)
            on_press=match_store.create_press_handler(create_event)
        />
    }
}

/// The back and forward buttons.
pub fn render_step_buttons(match_store: MatchStore) -> impl IntoView {
    [
        render_event_button(
            match_store,
            ("back", "Back"),
            |controls| controls.shown_move_count > 0,
            || Event::SeekBy(-1),
        ),
        render_event_button(
            match_store,
            ("forward", "Forward"),
            |controls| controls.is_viewing_history,
            || Event::SeekBy(1),
        ),
    ]
}

/// The first three buttons, for a spectator.
pub fn render_spectator_buttons(match_store: MatchStore) -> AnyView {
    view! {
        {render_step_buttons(match_store)}
        <ToolbarButton
            icon="flip"
            label="Flip"
            class="allow-repeat"
            on_press=move || match_store.flip_board()
        />
    }
    .into_any()
}

/// `children` is the menu.
#[component]
pub fn Toolbar(match_store: MatchStore, rules: RulesStore, children: Children) -> impl IntoView {
    let toggle_threats = move || {
        let controls = match_store.controls.get_untracked();
        if controls.can_show_threats {
            settings::set_enabled(settings::THREATS_SETTING, !controls.should_show_threats);
            match_store.send_event(Event::ShowThreats(!controls.should_show_threats));
        }
    };
    let mode_buttons = match match_store.read_state(|state| state.mode()) {
        _ if let Some(room_views) = match_store.room_views => {
            (room_views.toolbar_buttons)(match_store)
        }
        Mode::Play => view! {
            {render_event_button(
                match_store,
                ("hint", "Hint"),
                |controls| controls.can_hint,
                || Event::RequestHint,
            )}
            {render_event_button(
                match_store,
                ("undo", "Undo"),
                |controls| controls.can_undo,
                || Event::Undo,
            )}
            <ToolbarButton
                icon="threat"
                label="Threats"
                class="allow-repeat"
                is_enabled=match_store.derive_control(|controls| controls.can_show_threats)
                is_pressed=match_store.derive_control(|controls| controls.should_show_threats)
                on_press=toggle_threats
            />
        }
        .into_any(),
        _ => render_spectator_buttons(match_store),
    };
    view! {
        <div class="toolbar" role="group" aria-label="Game controls">
            {mode_buttons}
            <ToolbarButton
                icon="rules"
                label="Rules"
                class="open-rules"
                on_press=move || rules.toggle_panel()
            />
            {children()}
            <KeyedList items=move || match_store.controls.read().is_resigning.then_some(()) let:_>
                <div class="confirm" role="alert">
                    <span class="visually-hidden">"Resign this game?"</span>
                    <Button
                        class="button danger"
                        label="Yes, resign"
                        on_press=match_store.create_press_handler(|| Event::Resign)
                    />
                    <Button
                        class="button quiet"
                        label="Play on"
                        on_press=match_store.create_press_handler(|| Event::DismissPrompt)
                    />
                </div>
            </KeyedList>
        </div>
    }
}
