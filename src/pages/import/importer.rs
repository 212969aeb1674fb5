//! The import page's state: the running job and the last job's result.

use std::cell::RefCell;
use std::rc::Rc;

use leptos::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::FileList;
use xenoboard_rules::{Reader, Record};

use super::batch::{ImportBatch, ImportJob};
use crate::platform::files::{self, FileError};
use crate::platform::storage;
use crate::stores::game_loader::OpenError;
use crate::stores::{game_loader, record_loader};

thread_local! {
    /// Outlives the page, so that navigating back from a game restores the list.
    static LAST_BATCH: RefCell<Option<Rc<ImportBatch>>> = const { RefCell::new(None) };
}

#[derive(Debug, thiserror::Error)]
enum ImportError {
    #[error("There is no game here. Paste a record, or choose a file.")]
    Empty,
    #[error("Drop one file at a time.")]
    MultipleFiles,
    #[error("That file cannot be opened: {0}.")]
    File(FileError),
    #[error("That game cannot be opened: {0}.")]
    Game(OpenError),
}

#[derive(Clone, Copy, Default)]
pub struct Importer {
    /// Incremented when a job starts or is cancelled. A job ends when its id is no longer the
    /// latest.
    job_id: RwSignal<usize>,
    /// The game count and percentage done of a long job.
    pub progress: RwSignal<Option<(usize, usize)>>,
    pub error: RwSignal<Option<String>>,
    /// Incremented for each new result list.
    pub batch_version: RwSignal<usize>,
}

pub fn get_last_batch() -> Option<Rc<ImportBatch>> {
    LAST_BATCH.with_borrow(Option::clone)
}

impl Importer {
    pub fn cancel_job(self) {
        *self.job_id.write() += 1;
        self.progress.set(None);
        self.error.set(None);
    }

    fn start_job(self) -> ImportJob {
        self.cancel_job();
        let job_id = self.job_id.get_untracked();
        ImportJob::new(Box::new(move |game_count, progress_percent| {
            let is_current = self.job_id.try_get_untracked() == Some(job_id);
            is_current.then(|| self.progress.set(Some((game_count, progress_percent)))).is_some()
        }))
    }

    fn show_result(self, result: Result<ImportBatch, ImportError>) {
        if !self.job_id.is_disposed() {
            self.cancel_job();
            LAST_BATCH.set(
                result.map(Rc::new).map_err(|error| self.error.set(Some(error.to_string()))).ok(),
            );
            *self.batch_version.write() += 1;
        }
    }

    pub fn import_text(self, text: String) {
        spawn_local(self.run_import(self.start_job(), text));
    }

    async fn run_import(self, mut job: ImportJob, text: String) {
        let Some(batch) = job.validate_text(text).await else { return };
        let is_single_valid_game =
            matches!(&batch.games[..], [game] if game.error.is_none() && !game.has_skipped_content);
        self.show_result(if batch.games.is_empty() { Err(ImportError::Empty) } else { Ok(batch) });
        if is_single_valid_game {
            self.open_game(0);
        }
    }

    pub fn import_files(self, file_list: Option<FileList>) {
        let Some(file_list) = file_list.filter(|file_list| file_list.length() > 0) else { return };
        let (Some(file), 1) = (file_list.get(0), file_list.length()) else {
            return self.show_result(Err(ImportError::MultipleFiles));
        };
        let job = self.start_job();
        spawn_local(async move {
            match files::read_text(file).await {
                Ok(text) => self.run_import(job, text).await,
                Err(error) => self.show_result(Err(ImportError::File(error))),
            }
        });
    }

    fn report_game_error(self, error: OpenError) {
        self.error.try_set(Some(ImportError::Game(error).to_string()));
    }

    pub fn analyse_game(self, index: usize) {
        let Some((record, text)) = read_game(index) else { return };
        match record.start() {
            Ok(start_session) => game_loader::navigate_to_analysis(start_session.game(), text, 0),
            Err(error) => self.report_game_error(error.into()),
        }
    }

    pub fn open_game(self, index: usize) {
        let Some((record, _)) = read_game(index).filter(|_| !self.job_id.is_disposed()) else {
            return;
        };
        let mut job = self.start_job();
        spawn_local(async move {
            let import_result = match job.replay_record(record).await {
                // The job was cancelled.
                None => return,
                Some(Ok(loader)) => {
                    record_loader::import_game(
                        loader.into_imported_game(storage::open_repository().generate_id()),
                    )
                    .await
                }
                Some(Err(error)) => Err(error.into()),
            };
            match import_result {
                Ok(loaded_match) => game_loader::navigate_to_match(loaded_match),
                Err(error) => self.report_game_error(error),
            }
        });
    }
}

/// The record and the text of the game at `index` in the last batch, if there is a batch.
fn read_game(index: usize) -> Option<(Record, String)> {
    let batch = get_last_batch()?;
    let text = &batch.text[batch.games[index].byte_range.clone()];
    Some((Reader::new(text).next()?, text.into()))
}
