//! The position editor's page.

use std::rc::Rc;

use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;
use xenoboard_config::GamePage;
use xenoboard_match::Player;
use xenoboard_rules::view::editor::Editor;

use super::presets::{LoadedEditor, PresetSelects};
use super::workspace::{EditorStore, EditorWorkspace, SetupField, TurnSelect};
use crate::platform::{files, url};
use crate::ui::{Button, Link, StatusMessage, toast};

/// Stores the position in the URL, so that a reload restores it.
fn save_to_url(editor: &Editor) {
    url::replace_url(&url::format_position_url(
        GamePage::Editor,
        &editor.default_session,
        editor.setup(),
        &[],
    ));
}

#[component]
pub fn EditorPage(editor: LoadedEditor) -> impl IntoView {
    let LoadedEditor(editor, dropped_count) = editor;
    let (default_session, start_setup) =
        (editor.default_session.clone(), editor.default_session.view().snapshot(0).setup());
    if *editor.setup() != start_setup {
        save_to_url(&editor);
    }
    if dropped_count > 0 {
        toast::show_alert(&format!(
            "This board has no place for {dropped_count} of the pieces. They are still on the other kind."
        ));
    }
    let (fields, store) = (
        default_session.view().snapshot(0).fields(),
        EditorStore::new(editor, Rc::new(save_to_url)),
    );
    let get_edited_setup = Callback::new(move |()| {
        Some(store.tools.read_untracked().editor.setup().clone())
            .filter(|setup| *setup != start_setup)
    });
    let default_session = StoredValue::new_local(default_session);
    view! {
        <div class="editor">
            <h1>"Set up a position"</h1>
            <EditorWorkspace store>
                <PlayLinks store />
                <div class="fields">
                    <TurnSelect store />
                    <PresetSelects default_session=default_session.get_value() get_edited_setup />
                </div>
                <details>
                    <summary>"More about the position"</summary>
                    {fields
                        .iter()
                        .map(|field| {
                            view! { <SetupField store label=field.description key=field.key /> }
                        })
                        .collect_view()}
                    <SetupField store label="The whole position as text, to copy or to paste" />
                </details>
            </EditorWorkspace>
        </div>
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Playability {
    /// The URLs for play against the computer, for local multiplayer, and for analysis.
    Playable(String, String, String),
    Unplayable(String),
}

fn check_playability(editor: &Editor) -> Playability {
    let session = match editor.to_session() {
        Ok(session) => session,
        Err(error) => return Playability::Unplayable(format!("T{}.", &error.to_string()[1..])),
    };
    if let Some(outcome) = session.outcome() {
        return Playability::Unplayable(format!(
            "The game would be over at once. {}",
            outcome.explanation()
        ));
    }
    let local_players = vec![Player::Human; session.seats()];
    let analysis_url = url::format_position_url(GamePage::Analysis, &session, editor.setup(), &[]);
    Playability::Playable(
        url::format_continuation_url(&session, editor.setup()),
        url::format_position_url(GamePage::Play, &session, editor.setup(), &local_players),
        analysis_url,
    )
}

/// Links to play the position, or the reason that it is unplayable.
#[component]
fn PlayLinks(store: EditorStore) -> impl IntoView {
    let copy_link = move || {
        spawn_local(async move {
            let is_copied =
                files::copy_to_clipboard(&url::to_absolute_url(&url::get_current_url())).await;
            store.status_message.try_set(
                if is_copied { "The link is copied." } else { "Copy this page's address." }.into(),
            );
        });
    };
    let render_links = move |playability| match playability {
        Playability::Playable(computer_url, local_url, analysis_url) => view! {
            <Link class="button primary" label="Play the computer" url=computer_url />
            <Link class="button" label="Play together" url=local_url />
            <Link class="button" label="Analyse" url=analysis_url />
            <Button label="Copy link" on_press=copy_link />
        }
        .into_any(),
        // Not an `Alert`: it is next to the tools and changes with every edit, so it must never
        // float.
        Playability::Unplayable(reason) => view! {
            <p class="error" role="alert">
                {reason}
            </p>
        }
        .into_any(),
    };
    view! {
        <div class="choices validation-status">
            <For
                each=move || [check_playability(&store.tools.read().editor)]
                key=Clone::clone
                children=render_links
            />
            <StatusMessage status_message=store.status_message />
        </div>
    }
}
