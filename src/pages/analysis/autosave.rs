//! Autosaves an analysis on each change, without overwriting another tab's changes.

use std::rc::Rc;

use leptos::prelude::*;
use xenoboard_client::KeyValueStore;
use xenoboard_config::GamePage;

use super::store::AnalysisStore;
use crate::platform::{storage, url};
use crate::ui::toast;

/// The analysis's entry in My games.
pub struct SaveSlot {
    pub id: String,
    /// The text that this tab last read or wrote.
    pub text: Option<String>,
    /// No URL can restore the analysis, so it is saved before any edit.
    pub needs_initial_save: bool,
}

impl SaveSlot {
    pub fn generate() -> Self {
        Self { id: storage::open_repository().generate_id(), text: None, needs_initial_save: false }
    }
}

/// Navigation is not an edit, so the cursor is kept in session storage. Another tab would treat a
/// save as an edit.
fn get_cursor_storage() -> Rc<dyn KeyValueStore> {
    storage::get_session_storage("place:")
}

/// This tab's last cursor index in the analysis `id`.
pub fn load_cursor(id: &str) -> Option<usize> {
    get_cursor_storage().get(id)?.parse().ok()
}

pub fn enable_autosave(store: AnalysisStore, mut save_slot: SaveSlot) {
    let (saved_id, cursor_index) = (
        RwSignal::new(None::<String>),
        store.handler.derive_memo(|handler| handler.study.outline_index()),
    );
    Effect::new(move || {
        if let Some(id) = saved_id.get() {
            storage::set_best_effort(&*get_cursor_storage(), &id, &cursor_index.get().to_string());
        }
    });
    let (edit_version, repository) = (
        store.handler.derive_memo(|handler| handler.study.edit_version()),
        storage::open_repository(),
    );
    let game = store.handler.read_handler(|handler| handler.study.session().game());
    let mut has_warned = false;
    Effect::new(move || {
        if edit_version.get() > 0 || save_slot.needs_initial_save {
            if repository
                .get(&save_slot.id)
                .is_some_and(|stored_text| Some(&stored_text) != save_slot.text.as_ref())
            {
                save_slot.id = repository.generate_id();
                toast::show_alert(
                    "This analysis was also changed in another tab. Both versions are kept in My games.",
                );
            }
            match store.handler.read_handler(|handler| {
                repository.put_study(
                    &save_slot.id,
                    handler.study.to_record(),
                    handler.study.outline_index(),
                )
            }) {
                Ok(text) => (save_slot.text, has_warned) = (Some(text), false),
                Err(_) if has_warned => {}
                Err(error) => {
                    has_warned = true;
                    toast::show_warning(&format!(
                        "{error}, so this analysis is not being saved. Keep it with Share or Export."
                    ));
                }
            }
        }
        if save_slot.text.is_some() {
            url::replace_url(&url::format_page_url(
                GamePage::SavedAnalysis(save_slot.id.clone()),
                game,
            ));
            saved_id.set(Some(save_slot.id.clone()));
        }
    });
}
