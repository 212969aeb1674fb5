//! The import page.

use std::cell::RefCell;

use leptos::prelude::*;
use web_sys::DragEvent;
use xenoboard_config::GamePage;
use xenoboard_rules::catalogue;

use super::importer::{Importer, get_last_batch};
use super::list::ImportedGameList;
use crate::platform::url;
use crate::ui::{Button, FileButton, Link, OptionalAlert, create_text_memo};

const EXAMPLE_RECORD: &str = "[Event \"Casual game\"]\n\n1. e4 e5 2. Nf3 Nc6";
const DESCRIPTION: &str = "Paste a record from this site, chess in PGN, or English draughts in PDN. \
    Or drop a file here: it may hold many games, and it stays on your device.";

thread_local! {
    /// Outlives the page, so that navigating back from a game restores the input.
    static INPUT_TEXT: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Intercepts only files: the browser inserts dropped text into the text area itself.
fn accept_file_drag(event: &DragEvent) {
    if event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0)) {
        event.prevent_default();
    }
}

#[component]
pub fn ImportPage() -> impl IntoView {
    let importer = Importer::default();
    let get_input_text = || INPUT_TEXT.with_borrow(String::clone);

    let handle_drop = move |event: DragEvent| {
        importer.import_files(event.data_transfer().and_then(|data| data.files()));
        accept_file_drag(&event);
    };
    let editor_url =
        catalogue::games().next().map(|game| url::format_page_url(GamePage::Editor, game));
    view! {
        <div class="import" on:dragover=|event| accept_file_drag(&event) on:drop=handle_drop>
            <div class="summary">
                <h1>"Import a game"</h1>
                <p class="tagline">{DESCRIPTION}</p>
            </div>
            <div class="panel">
                <textarea
                    rows="8"
                    aria-label="Record"
                    placeholder=EXAMPLE_RECORD
                    spellcheck="false"
                    autocapitalize="off"
                    prop:value=get_input_text()
                    on:input=|event| INPUT_TEXT.set(event_target_value(&event))
                ></textarea>
                <div class="choices">
                    <Button
                        class="button primary"
                        label="Import"
                        on_press=move || importer.import_text(get_input_text())
                    />
                    <FileButton
                        label="Choose a file"
                        on_select=move |files| importer.import_files(files)
                    />
                    {editor_url
                        .map(|url| {
                            view! { <Link class="button quiet" label="Set up a position" url /> }
                        })}
                </div>
                <Show when=move || importer.progress.read().is_some()>
                    <ImportProgress importer />
                </Show>
                <OptionalAlert message=importer.error />
            </div>
            <For each=move || [importer.batch_version.get()] key=|version| *version let:_>
                {get_last_batch().map(|batch| view! { <ImportedGameList batch importer /> })}
            </For>
        </div>
    }
}

#[component]
fn ImportProgress(importer: Importer) -> impl IntoView {
    let get_progress = move || importer.progress.get().unwrap_or_default();
    view! {
        <div class="import-progress">
            <label>
                <span prop:textContent=create_text_memo(move || {
                    format!("Checking the moves: {} games so far", get_progress().0)
                })></span>
                <progress max="100" value=move || get_progress().1></progress>
            </label>
            <Button class="button quiet" label="Stop" on_press=move || importer.cancel_job() />
        </div>
    }
}
