//! Loads an analysis from a URL, a link, storage, another page or the site's static files.

use leptos::prelude::*;
use xenoboard_client::analysis::{Study, StudyError, StudyLoader};
use xenoboard_client::storage::{SavedGame, derive_id};
use xenoboard_rules::{GameInfo, OptionList, Record, catalogue};

use super::autosave::SaveSlot;
use super::page::AnalysisPage;
use super::{autosave, chapters};
use crate::pages::page::Page;
use crate::platform::chunks::LazyChunk;

use crate::platform::{fetch, site_config, storage};
use crate::stores::game_loader::{OpenError, OpenFuture};
use crate::stores::{game_loader, record_loader};

pub struct AnalysisChunk {
    /// Takes the game id, the id of a saved analysis if any, and the URL's query.
    pub open_page: fn(String, Option<String>, OptionList) -> OpenFuture<Page>,
    /// An embed's replay of a record, or `None` if the record has no annotations.
    pub open_replay: fn(Record) -> OpenFuture<Option<Page>>,
}

impl LazyChunk for AnalysisChunk {
    const DISPLAY_NAME: &str = "the analysis board";

    fn create_entry_points() -> Self {
        Self {
            open_page: |game_id, id, query| Box::pin(open_page(game_id, id, query)),
            open_replay: |record| Box::pin(open_replay(record)),
        }
    }
}

async fn load_study(
    loader: Result<StudyLoader, StudyError>,
) -> Result<(Study, Vec<String>), OpenError> {
    let mut loader = loader.map_err(OpenError::other)?;
    record_loader::run_in_slices(&mut loader, StudyLoader::process_batch, |_| {}).await?;
    let (study, errors) = loader.finish();
    Ok((study, errors.iter().map(ToString::to_string).collect()))
}

async fn load_saved_study(id: &str) -> Result<(Study, Vec<String>, SaveSlot), OpenError> {
    let text = storage::open_repository().get(id).ok_or(OpenError::NotSaved)?;
    let saved_game = SavedGame::parse(&text)?;
    // A game in progress may have hidden information.
    let cursor_index = saved_game.study_cursor().ok_or_else(|| {
        OpenError::other("that is a game and not an analysis; open it from My games")
    })?;
    let (mut study, errors) = load_study(StudyLoader::new(saved_game.to_original_record())).await?;
    study.go_to_index(autosave::load_cursor(id).unwrap_or(cursor_index));
    Ok((study, errors, SaveSlot { id: id.into(), text: Some(text), needs_initial_save: false }))
}

/// A game that has been analysed before opens with its saved annotations.
async fn load_pending_study(
    text: &str,
    move_count: usize,
) -> Result<(Study, Vec<String>, SaveSlot), OpenError> {
    let id = derive_id(&["analysis", text]);
    let (mut study, errors, save_slot) = match load_saved_study(&id).await {
        Err(OpenError::NotSaved) => {
            let (study, errors) = load_study(StudyLoader::from_text(text)).await?;
            (study, errors, SaveSlot { id, text: None, needs_initial_save: true })
        }
        load_result => load_result?,
    };
    study.go_to_index(0);
    study.move_cursor_by(move_count as isize);
    Ok((study, errors, save_slot))
}

async fn fetch_chapter(game: &GameInfo, chapter_text: &str) -> Result<Record, OpenError> {
    let text = fetch::fetch_text(&chapters::format_chapters_path(game)).await;
    let text = text
        .map_err(|error| OpenError::other(format!("the notes could not be fetched ({error})")))?;
    let index =
        chapter_text.parse::<usize>().ok().and_then(|chapter_number| chapter_number.checked_sub(1));
    let record = index.and_then(|index| Record::read_all(&text).nth(index));
    Ok(record.ok_or_else(|| OpenError::other(format!("{} has no such chapter", game.name)))??)
}

async fn open_page(
    game_id: String,
    id: Option<String>,
    mut query: OptionList,
) -> Result<Page, OpenError> {
    let (game, chapter_text) = (catalogue::find(&game_id)?, query.remove("chapter"));
    let attach_new_slot = |(study, errors)| (study, errors, SaveSlot::generate());
    let (study, errors, save_slot) =
        match (game_loader::take_pending_analysis(), query.remove("study"), &chapter_text) {
            (Some((text, move_count)), ..) => load_pending_study(&text, move_count).await?,
            _ if let Some(id) = id => load_saved_study(&id).await?,
            (_, Some(code), _) => attach_new_slot(load_study(StudyLoader::from_code(&code)).await?),
            (_, _, Some(chapter_text)) => attach_new_slot(
                load_study(StudyLoader::new(fetch_chapter(game, chapter_text).await?)).await?,
            ),
            _ => attach_new_slot((
                Study::new(game_loader::create_game(game.id, query)?.session().clone()),
                Vec::new(),
            )),
        };
    let (study_game_id, chapter) = (
        study.session().game().id,
        chapter_text.and_then(|chapter_text| chapter_text.parse().ok()),
    );
    if study_game_id != game.id {
        return Err(OpenError::GameMismatch {
            actual: study_game_id.into(),
            expected: game.id.into(),
        });
    }
    Ok(Page::new(
        "play",
        format!("Analysis of {}", site_config::get_game_name(study.session())),
        move || view! { <AnalysisPage study errors save_slot=Some(save_slot) chapter /> },
    ))
}

async fn open_replay(record: Record) -> Result<Option<Page>, OpenError> {
    if !xenoboard_client::analysis::is_annotated(&record) {
        return Ok(None);
    }
    let (study, errors) = load_study(StudyLoader::new(record)).await?;
    let name = study.session().game().name;
    Ok(Some(Page::new(
        "embed",
        name,
        move || view! { <AnalysisPage study errors save_slot=None chapter=None /> },
    )))
}
