//! Exports a game: its record as text, and the current position as an image.

use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;
use xenoboard_config::GamePage;
use xenoboard_match::Match;
use xenoboard_rules::Record;
use xenoboard_rules::presentation::Viewer;

use super::image;
use crate::platform::{files, url};
use crate::stores::MatchStore;
use crate::ui::{Button, CopyButton, Link, StatusMessage, select_all_text};

pub fn build_record(match_store: MatchStore) -> Record {
    let mut record = match_store.read_state(|state| state.game().tree.to_public_record());
    let time_control =
        match_store.read_state(|state| state.game().clocks.as_ref().map(|clocks| clocks.control));
    time_control
        .iter()
        .for_each(|time_control| record.set_tag("TimeControl", &time_control.to_pgn_tag()));
    record
}

#[component]
pub fn ExportPanel(match_store: MatchStore, record: Record) -> impl IntoView {
    let (game, has_secrets) = match_store.read_state(|state| {
        (state.session().game(), state.session().has_secrets() && state.viewer() != Viewer::All)
    });
    // A record without its hidden information cannot be replayed, so it is exported unconverted.
    let (text, extension) = record
        .export()
        .map_or_else(|_| (record.to_string(), "pgn"), |export| (export.text, export.extension));
    let (text, status_message) = (StoredValue::new(text), RwSignal::new(String::new()));
    let download_record = move || {
        let media_type =
            if extension == "pgn" { "application/x-chess-pgn" } else { "application/octet-stream" };
        if let Err(error) = files::download_text(
            &format!("{}.{extension}", game.id),
            &text.read_value(),
            media_type,
        ) {
            status_message.set(error.to_string());
        }
    };
    let save_image = move |is_png| {
        spawn_local(async move {
            let error = image::save_image(match_store, is_png).await.err();
            status_message.try_set(error.map(|error| error.to_string()).unwrap_or_default());
        });
    };
    let format_editor_url = |state: &Match| {
        let session = state.session();
        url::format_position_url(
            GamePage::Editor,
            session,
            &session
                .view()
                .snapshot(session.view().step_count_after(state.shown_move_count()))
                .setup(),
            &[],
        )
    };
    let description = match has_secrets {
        true => {
            "Secrets are left out until the game ends, so this record cannot be played back yet."
        }
        false => "Paste it into Import to open the game again.",
    };

    view! {
        <label>
            <span>{description}</span>
            <textarea
                readonly
                rows="8"
                aria-label="Record"
                prop:value=text.get_value()
                on:focus=select_all_text
            ></textarea>
        </label>
        <div class="choices">
            <CopyButton label="Copy" text=text.get_value() status_message />
            <Button label="Download" on_press=download_record />
            <StatusMessage status_message />
        </div>
        <h3>"The position on the board"</h3>
        <div class="choices">
            <Button label="Save as PNG" on_press=move || save_image(true) />
            <Button label="Save as SVG" on_press=move || save_image(false) />
            {(!has_secrets)
                .then(|| {
                    view! {
                        <Link
                            class="button"
                            label="Edit the position"
                            url=match_store.read_state(format_editor_url)
                        />
                    }
                })}
        </div>
    }
}
