//! Sharing and receiving games as links, records and images. It is a lazy chunk.

mod export;
mod image;
mod incoming;
mod links;

use leptos::prelude::*;
use xenoboard_client::storage::GameRepository;
use xenoboard_rules::Record;

use crate::platform::chunks::LazyChunk;
use crate::stores::MatchStore;
use crate::stores::game_loader::{LoadedMatch, OpenFuture};
use export::ExportPanel;
use image::PosterButton;
use links::{FeedbackLinks, GameLinks, OutgoingLinks};

pub struct ShareChunk {
    /// Opens a link's code.
    pub open_link: fn(String) -> OpenFuture<LoadedMatch>,
    pub render_links: fn(MatchStore) -> AnyView,
    pub render_outgoing_links: fn(MatchStore, GameRepository) -> AnyView,
    pub render_author_links: fn(MatchStore) -> AnyView,
    pub render_export: fn(MatchStore) -> AnyView,
    /// Like `render_export`, for a record other than the match's.
    pub render_record_export: fn(MatchStore, Record) -> AnyView,
    pub render_poster_button: fn(MatchStore) -> AnyView,
}

impl LazyChunk for ShareChunk {
    const DISPLAY_NAME: &str = "sharing";

    fn create_entry_points() -> Self {
        Self {
            open_link: |code| Box::pin(incoming::open_link(code)),
            render_links: |match_store| view! { <GameLinks match_store /> }.into_any(),
            render_outgoing_links: |match_store, repository| {
                view! { <OutgoingLinks match_store repository /> }.into_any()
            },
            render_author_links: |match_store| view! { <FeedbackLinks match_store /> }.into_any(),
            render_poster_button: |match_store| view! { <PosterButton match_store /> }.into_any(),
            render_export: |match_store| {
                view! { <ExportPanel match_store record=export::build_record(match_store) /> }
                    .into_any()
            },
            render_record_export: |match_store, record| {
                view! { <ExportPanel match_store record /> }.into_any()
            },
        }
    }
}
