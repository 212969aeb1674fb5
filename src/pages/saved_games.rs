//! The saved games page, "My games".

use gloo::events::EventListener;
use leptos::prelude::*;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use web_sys::FileList;
use xenoboard_client::storage::{RestoreSummary, SavedGame, SavedGameSummary};
use xenoboard_config::{GamePage, Route};
use xenoboard_match::Player;
use xenoboard_online::get_invitation_code;

use super::online::OnlineChunk;
use crate::platform::storage::open_repository;
use crate::platform::{chunks, fetch, files, site_config};
use crate::ui::{Button, FileButton, Link, create_text_memo, toast};

/// The initial row count.
const PAGE_SIZE: usize = 50;

#[derive(Clone, Copy)]
struct SavedGamesStore {
    /// Every entry's id and text, newest first.
    entries: RwSignal<Vec<(String, String)>>,
    /// The id and text of each deleted entry, in order of deletion.
    deleted_entries: RwSignal<Vec<(String, String)>>,
    status_message: RwSignal<String>,
}

impl SavedGamesStore {
    fn reload_entries(self) {
        self.entries.try_set(open_repository().list_newest_first());
    }

    fn delete_game(self, id: &str) {
        self.deleted_entries
            .write()
            .extend(open_repository().get(id).map(|text| (id.into(), text)));
        open_repository().remove(id);
        self.entries.write().retain(|(entry_id, _)| entry_id != id);
        self.status_message.set("The game is deleted.".into());
    }

    fn undo_delete(self) {
        let Some((id, text)) = self.deleted_entries.read_untracked().last().cloned() else {
            return;
        };
        match open_repository().put_without_overwrite(&id, &text) {
            Ok(_) => {
                self.deleted_entries.write().pop();
                self.status_message.set("The game is back.".into());
                self.reload_entries();
            }
            Err(error) => {
                toast::show_alert(&format!("{error}, so the game cannot be put back yet."))
            }
        }
    }

    async fn restore_backup(self, file: web_sys::File) {
        match files::read_text(file).await.map(|text| open_repository().restore_backup(&text)) {
            Ok(Ok(RestoreSummary { added_count, duplicate_count, has_new_progress })) => {
                let progress_text =
                    if has_new_progress { " Your progress is brought up to date." } else { "" };
                self.status_message.try_set(format!(
                    "Games added: {added_count}. Already here: {duplicate_count}.{progress_text}"
                ));
            }
            Ok(Err(error)) => toast::show_alert(&error.to_string()),
            Err(error) => toast::show_alert(&format!("That file cannot be opened: {error}.")),
        }
        self.reload_entries();
    }
}

/// Syncs each unfinished online game with the relays, to show whose turn it is.
async fn sync_online_games(store: SavedGamesStore) {
    let is_online = |text: &str| text.contains("[OnlineRoom ") && !text.contains("[Over ");
    let mut saved_texts: Vec<_> =
        open_repository().list_newest_first().into_iter().map(|(_, text)| text).collect();
    saved_texts.retain(|text| is_online(text));
    if !saved_texts.is_empty()
        && let Ok(chunk) = chunks::load_chunk::<OnlineChunk>().await
    {
        let should_continue = move || {
            store.reload_entries();
            !store.entries.is_disposed()
        };
        (chunk.sync_saved_rooms)(saved_texts, Box::new(should_continue));
    }
}

fn download_backup() {
    match open_repository().export_backup() {
        Ok(backup_text) => toast::report_error(files::download_text(
            "xenoboard-games.txt",
            &backup_text,
            "text/plain",
        )),
        Err(error) => toast::show_alert(&error.to_string()),
    }
}

#[component]
pub fn SavedGamesPage() -> impl IntoView {
    let store = SavedGamesStore {
        entries: RwSignal::default(),
        deleted_entries: RwSignal::default(),
        status_message: RwSignal::default(),
    };
    store.reload_entries();
    // Another tab may save a game meanwhile.
    StoredValue::new_local(EventListener::new(&window(), "storage", move |_| {
        store.reload_entries()
    }));
    spawn_local(sync_online_games(store));
    let restore_file = move |files: Option<FileList>| {
        if let Some(file) = files.and_then(|files| files.get(0)) {
            spawn_local(store.restore_backup(file));
        }
    };
    let (row_limit, count_entries) = (RwSignal::new(PAGE_SIZE), move || store.entries.read().len());
    let list_visible_entries =
        move || store.entries.read().iter().take(row_limit.get()).cloned().collect::<Vec<_>>();
    let has_more_entries = move || count_entries() > row_limit.get();
    view! {
        <div class="library">
            <div class="top">
                <h1>"My games"</h1>
                <div class="choices">
                    <Button label="Export all" on_press=download_backup />
                    <FileButton label="Import a file" on_select=restore_file />
                </div>
            </div>
            <p class="credit">
                "Every move is saved in this browser. Safari may clear it after a week without a visit. Export your games and progress to keep them safe, or to take them to another device."
            </p>
            <div class="status-message">
                <p
                    role="status"
                    prop:textContent=create_text_memo(move || store.status_message.get())
                ></p>
                <Show when=move || !store.deleted_entries.read().is_empty()>
                    <Button
                        class="button primary"
                        label="Undo"
                        on_press=move || store.undo_delete()
                    />
                </Show>
            </div>
            <ul>
                <For each=list_visible_entries key=Clone::clone let:entry>
                    <SavedGameRow store id=entry.0 text=entry.1 />
                </For>
            </ul>
            <Show when=has_more_entries>
                <Button label="Show more" on_press=move || *row_limit.write() *= 2 />
            </Show>
            <Show when=move || count_entries() == 0>
                <div class="panel empty">
                    <p>"Games that you play will be kept here."</p>
                    <Link class="button primary" label="Choose a game" url=Route::Home />
                </div>
            </Show>
        </div>
    }
}

#[component]
fn SavedGameRow(store: SavedGamesStore, id: String, text: String) -> impl IntoView {
    let (title, details, image_url, open_link) = match SavedGame::parse(&text) {
        Ok(entry) => {
            let (game, summary) = (entry.game, entry.summary());
            let page = match get_invitation_code(&entry) {
                Some(code) => GamePage::Room(code.into()),
                None if entry.study_cursor().is_some() => GamePage::SavedAnalysis(id.clone()),
                None => GamePage::SavedGame(id.clone()),
            };
            let is_online = matches!(page, GamePage::Room(_));
            let route = Route::for_game(page, game.id);
            let (label, url) = match (route.page(), summary.is_over) {
                (Some(GamePage::SavedGame(_)), true) => ("Review", route.with_review()),
                (Some(GamePage::SavedAnalysis(_)), _) | (_, true) => ("Open", route),
                (_, false) => ("Resume", route),
            };
            let class = if summary.is_over { "button" } else { "button primary" };
            (
                format!("{}: {}", get_game_name(&entry), summary.status_text),
                format_details(&summary, is_online),
                fetch::format_versioned_url(&format!("thumbnails/{}.svg", game.id)),
                Some(view! { <Link class label url /> }),
            )
        }
        Err(error) => (
            "A game that cannot be opened".into(),
            format!("It {error}. It is kept, and is exported with the rest."),
            "icon.svg".into(),
            None,
        ),
    };
    view! {
        <li class="panel">
            <img alt="" src=image_url />
            <div>
                <h2>{title}</h2>
                <p class="credit">{details}</p>
            </div>
            <div class="choices">
                {open_link}
                <Button
                    class="button quiet"
                    label="Delete"
                    on_press=move || store.delete_game(&id)
                />
            </div>
        </li>
    }
}

fn format_details(
    SavedGameSummary {
        player_names,
        players,
        move_count,
        last_played_ms: timestamp_ms,
        ..
    }: &SavedGameSummary,
    is_online: bool,
) -> String {
    let opponents: Vec<_> =
        players.iter().copied().filter(|&player| player != Player::Human).collect();
    let players_label = match opponents[..] {
        _ if is_online && player_names.is_empty() => "Online".into(),
        _ if is_online => format!("Online · {player_names}"),
        [] if player_names.is_empty() => "On this device".into(),
        _ if !player_names.is_empty() => player_names.clone(),
        _ if opponents.contains(&Player::Remote) => "By link".into(),
        [opponent] => opponent.label(),
        _ => format!("{} computers", opponents.len()),
    };
    let date_text = js_sys::Date::new(&JsValue::from_f64(*timestamp_ms as f64))
        .to_locale_date_string("default", &JsValue::UNDEFINED);
    format!(
        "{players_label} · {move_count} move{} · {}",
        if *move_count == 1 { "" } else { "s" },
        String::from(date_text)
    )
}

/// Only a variant's name needs the game's chunk, which the route has loaded if the game has
/// variants.
fn get_game_name(entry: &SavedGame) -> String {
    let has_variants = !site_config::get_config().list_variants(entry.game.id).is_empty();
    let initial_session = has_variants.then(|| entry.initial_session()).flatten();
    initial_session.map_or_else(
        || entry.game.name.into(),
        |initial_session| site_config::get_game_name(&initial_session),
    )
}
