//! The layout and helpers shared by lessons and puzzles.

use std::error::Error;
use std::fmt::Display;

use leptos::html::Div;
use leptos::prelude::*;
use xenoboard_config::GamePage;
use xenoboard_match::{EffectHandler, Match};
use xenoboard_rules::{GameInfo, Level};

use crate::components::game::{
    BoardArea, ChoiceBar, InputErrorAlert, Messages, PromptLines, RulesButton, RulesPanel,
    RulesStore, SeatPanels, Shortcuts, ShortcutsButton, ShortcutsDialog, Trays,
};
use crate::components::site_links::{FullSiteLink, HomeLink};
use crate::platform::{dom, url};
use crate::stores::host_context::HostContext;
use crate::stores::{HandlerStore, MatchStore, host_channel};
use crate::ui::{Alert, FetchedView, Link, create_text_memo, focus};

/// Starts a match that `handler` controls.
pub fn start_guided_match<H: EffectHandler + 'static>(
    state: Match,
    handler: H,
    host_context: HostContext,
) -> HandlerStore<H> {
    let match_store = MatchStore::new(state);
    let handler = HandlerStore::new(match_store, handler);
    match_store.tick();
    if host_context == HostContext::Embed {
        match_store.add_handler(Box::new(host_channel::HostNotifier));
        host_channel::attach_match(match_store);
    }
    handler
}

/// Fetches a lesson or puzzle file and renders it with `render_content`, or shows the error.
pub fn render_fetched_file(
    subject: &'static str,
    path: String,
    host_context: HostContext,
    render_content: impl Fn(String) -> Result<AnyView, Box<dyn Error>> + Copy + Send + Sync + 'static,
) -> impl IntoView {
    view! {
        <FetchedView
            path
            format_error=move |cause| report_load_error(subject, &cause, host_context)
            children=move |text| {
                render_content(text)
                    .unwrap_or_else(|cause| render_load_error(subject, &cause, host_context))
            }
        />
    }
}

/// Formats the error message and, in an embed, rejects host calls with it.
fn report_load_error(subject: &str, cause: &dyn Display, host_context: HostContext) -> String {
    let message = format!("{subject} could not be opened: {cause}.");
    if host_context == HostContext::Embed {
        host_channel::reject_calls(&message);
    }
    message
}

pub fn render_load_error(subject: &str, cause: &dyn Display, host_context: HostContext) -> AnyView {
    view! {
        <div class="failure">
            <Alert message=report_load_error(subject, cause, host_context) />
        </div>
    }
    .into_any()
}

#[component]
pub fn GuidedLayout(
    match_store: MatchStore,
    host_context: HostContext,
    title: String,
    instructions: AnyView,
    toolbar_buttons: AnyView,
    /// The list of steps or puzzles.
    children: Children,
) -> impl IntoView {
    let game = match_store.read_state(|state| state.session().game());
    let (shortcuts, rules) = (Shortcuts::new(match_store), RulesStore::new(game));
    view! {
        <div
            class="play learn"
            class:autoplaying=move || match_store.controls.read().is_input_disabled
            on:keydown=move |event| shortcuts.handle_key_down(&event)
        >
            <div class="game-layout">
                <div class="heading">
                    {(host_context == HostContext::Site).then(HomeLink)} <div class="titles">
                        <h1>{title}</h1>
                    </div> <RulesButton rules />
                    <Link
                        class="button quiet"
                        label="Play"
                        url=format_first_game_url(game, host_context)
                    />
                </div>
                <SeatPanels match_store />
                <BoardArea match_store />
                <div class="dock">
                    {instructions} <PromptLines match_store /> <ChoiceBar match_store />
                    <InputErrorAlert match_store /> <Trays match_store /> <Messages match_store />
                </div>
                <div class="toolbar">
                    {toolbar_buttons}<ShortcutsButton shortcuts />
                    {(host_context == HostContext::Embed).then(FullSiteLink)}
                </div>
            </div>
            {children()}
            <ShortcutsDialog shortcuts />
            <RulesPanel match_store rules />
        </div>
    }
}

/// The task and the feedback on the last attempt, with the next action once the task is done.
#[component]
pub fn InstructionPanel(
    heading: Memo<String>,
    instruction: Memo<String>,
    feedback: Memo<String>,
    is_done: Signal<bool>,
    /// The next action.
    children: ChildrenFn,
) -> impl IntoView {
    let panel = NodeRef::<Div>::new();
    let render_next_action = move || {
        if is_using_keyboard() {
            panel.on_load(|panel| {
                dom::find_element(&panel, ".primary").iter().for_each(dom::focus_element)
            });
        }
        children()
    };
    view! {
        <div class="instruction-panel" class:done=is_done node_ref=panel>
            <div aria-live="polite">
                <h2 prop:textContent=heading></h2>
                <p class="instruction" prop:textContent=instruction></p>
                <p class="feedback" prop:textContent=feedback></p>
            </div>
            <Show when=move || is_done.get()>{render_next_action()}</Show>
        </div>
    }
}

/// A button in the list of steps or puzzles.
#[component]
pub fn ContentsButton(
    title: String,
    is_current: Signal<bool>,
    is_done: Signal<bool>,
    #[prop(into)] on_press: Callback<()>,
) -> impl IntoView {
    let done_label = create_text_memo(move || if is_done.get() { "Done" } else { "" }.into());
    view! {
        <button
            type="button"
            aria-current=move || if is_current.get() { "step" } else { "false" }
            on:click=move |_| on_press.run(())
        >
            {title}
            <span prop:textContent=done_label></span>
        </button>
    }
}

fn is_using_keyboard() -> bool {
    let focused_element = document().active_element();
    focused_element
        .and_then(|element| {
            dom::find_closest(&element, ".learn :focus-visible:not(.rules-panel *)")
        })
        .is_some()
}

/// Focuses the board once it has drawn the next position, if the user is navigating by keyboard.
pub fn focus_board_for_keyboard() {
    if is_using_keyboard() {
        focus::focus_board_after_render();
    }
}

/// The URL of a first game, against the weakest opponent.
pub fn format_first_game_url(game: &GameInfo, host_context: HostContext) -> String {
    url::format_guided_url(
        if host_context == HostContext::Site { GamePage::Play } else { GamePage::Embed },
        game,
        Level::WEAKEST,
    )
}
