//! The list of a game's annotated games.

use leptos::prelude::*;
use xenoboard_rules::{GameInfo, Record};

use crate::platform::url;
use crate::ui::{FetchedView, close_modal};

/// The path of the file that holds the game's chapters.
pub fn format_chapters_path(game: &GameInfo) -> String {
    format!("studies/{}.txt", game.id)
}

/// `current_chapter` is 1-based.
#[component]
pub fn ChapterList(game: &'static GameInfo, current_chapter: Option<usize>) -> impl IntoView {
    let render_list = move |text: String| {
        let render_link = |(chapter_number, record): (usize, Record)| {
            let url = url::format_chapter_url(game, chapter_number);
            let aria_current = (current_chapter == Some(chapter_number)).then_some("page");
            view! {
                <a class="button" href=url aria-current=aria_current on:click=|_| close_modal()>
                    {record.tag("Event").unwrap_or_default().to_owned()}
                </a>
            }
        };
        (1..).zip(Record::read_all(&text).flatten()).map(render_link).collect_view().into_any()
    };
    view! {
        <div class="chapters">
            <FetchedView
                path=format_chapters_path(game)
                format_error=|error| format!("The notes could not be fetched: {error}.")
                children=render_list
            />
        </div>
        <p class="credit">
            "These notes are ours, and come from computer play. They are not the inventor's."
        </p>
    }
}
