//! The panel beside the board: the prompt, the choices, the result and the latest messages.

use leptos::prelude::*;
use xenoboard_client::storage::GameRepository;
use xenoboard_client::storage::progress::ProgressStore;
use xenoboard_config::GamePage;
use xenoboard_match::Event;

use super::panels::PanelsChunk;
use crate::components::game::{ChoiceBar, InputErrorAlert, Messages, PromptLines, Trays};
use crate::components::review::ReviewChunk;
use crate::components::share::ShareChunk;
use crate::platform::{storage, url};
use crate::stores::MatchStore;
use crate::ui::{Button, Icon, IconButton, KeyedList, LazyView, Link, create_text_memo};

#[component]
pub fn SidePanel(
    match_store: MatchStore,
    repository: GameRepository,
    should_open_review: bool,
) -> impl IntoView {
    let is_over = match_store.read_state(|state| state.game().winners().is_some());
    let (is_reviewing, repository) =
        (RwSignal::new(should_open_review && is_over), StoredValue::new_local(repository));
    let (has_remote, has_clocks) =
        match_store.read_state(|state| (state.game().has_remote(), state.game().clocks.is_some()));
    let render_outgoing_links =
        move |chunk: ShareChunk| (chunk.render_outgoing_links)(match_store, repository.get_value());
    let extra_panel = match match_store.room_views {
        None if has_remote => view! { <LazyView children=render_outgoing_links /> }.into_any(),
        None if has_clocks => {
            view! { <LazyView children=move |chunk: PanelsChunk| (chunk.start_clocks)(match_store) /> }.into_any()
        }
        _ => ().into_any(),
    };
    // Once loaded, the review stays mounted for the rest of the match.
    let was_reviewed = Memo::new(move |previous_value: Option<&bool>| {
        is_reviewing.get() || previous_value == Some(&true)
    });
    view! {
        <section class="dock" aria-label="Play">
            {match_store.room_views.map(|room_views| (room_views.notices)(match_store))}
            <KeyedList items=move || was_reviewed.get().then_some(()) let:_>
                <LazyView children=move |chunk: ReviewChunk| (chunk
                    .render_panel)(match_store, is_reviewing) />
            </KeyedList>
            <KeyedList items=move || match_store.status.read().result.clone() let:_>
                <LazyView children=move |chunk: PanelsChunk| (chunk
                    .render_result)(match_store, is_reviewing) />
            </KeyedList>
            <BlunderWarning match_store />
            <PromptLines match_store />
            <ChoiceBar match_store />
            <InputErrorAlert match_store />
            {extra_panel}
            <Countdown match_store />
            <Trays match_store />
            <Messages match_store />
        </section>
    }
}

/// Offers to undo a blunder before play continues.
#[component]
fn BlunderWarning(match_store: MatchStore) -> impl IntoView {
    view! {
        <div class="blunder-warning" aria-live="assertive">
            <KeyedList
                items=move || match_store.status.read().blunder_warning.clone()
                let:warning_text
            >
                <p>
                    <Icon name="threat" />
                    {format!("{warning_text} Take it back?")}
                </p>
                <div class="choices">
                    <Button
                        class="button primary"
                        label="Take it back"
                        on_press=match_store.create_press_handler(|| Event::Undo)
                    />
                    <Button
                        label="Play on"
                        on_press=match_store.create_press_handler(|| Event::DismissPrompt)
                    />
                </div>
            </KeyedList>
        </div>
    }
}

#[component]
fn Countdown(match_store: MatchStore) -> impl IntoView {
    let get_seconds_left = move || match_store.prompt.read().remaining_seconds;
    let countdown_text = create_text_memo(move || {
        get_seconds_left()
            .map(|seconds| format!("{}:{:02} left", seconds / 60, seconds % 60))
            .unwrap_or_default()
    });
    view! {
        <KeyedList items=move || get_seconds_left().map(drop) let:_>
            <p class="countdown" role="timer">
                <Icon name="clock" />
                <span prop:textContent=countdown_text></span>
            </p>
        </KeyedList>
    }
}

/// Suggests the lesson to a user who has neither opened nor dismissed it, until their first move.
#[component]
pub fn LessonPrompt(match_store: MatchStore) -> impl IntoView {
    let game = match_store.read_state(|state| state.session().game());
    let load_progress = move || ProgressStore::for_lesson(storage::get_local_storage(), game);
    let is_open = RwSignal::new(!load_progress().is_started());
    let should_show = move || {
        let controls = match_store.controls.read();
        is_open.get() && !controls.can_undo && !controls.is_over && !controls.is_guided
    };
    let dismiss_prompt = move || {
        load_progress().merge_and_store(&mut Vec::new());
        is_open.set(false);
    };
    view! {
        <KeyedList items=move || should_show().then_some(()) let:_>
            <div class="lesson-banner">
                <Link
                    label="New to this game? Learn it in three minutes"
                    url=url::format_page_url(GamePage::Lesson, game)
                />
                <IconButton icon="close" label="No lesson, thanks" on_press=dismiss_prompt />
            </div>
        </KeyedList>
    }
}
