//! The review of a finished game, a lazy chunk.

mod graph;
mod panel;

use leptos::prelude::*;

use crate::platform::chunks::LazyChunk;
use crate::stores::MatchStore;
use panel::ReviewPanel;

pub struct ReviewChunk {
    pub render_panel: fn(MatchStore, RwSignal<bool>) -> AnyView,
}

impl LazyChunk for ReviewChunk {
    const DISPLAY_NAME: &str = "the review";

    fn create_entry_points() -> Self {
        Self {
            render_panel: |match_store, is_open| {
                view! { <ReviewPanel match_store is_open /> }.into_any()
            },
        }
    }
}
