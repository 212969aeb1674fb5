//! Sharing an analysis as a link, a file or a puzzle.

use leptos::either::EitherOf3;
use leptos::prelude::*;
use xenoboard_client::analysis::{ComposerState, PuzzleComposer};
use xenoboard_config::GamePage;
use xenoboard_rules::GameInfo;

use super::store::AnalysisStore;
use crate::components::link_box::LinkBox;
use crate::components::share::ShareChunk;
use crate::platform::{time, url};
use crate::stores::set_if_changed;
use crate::ui::{Alert, LazyView, Link, select_all_text};

#[component]
fn EmbedCode(game: &'static GameInfo, attributes: String) -> impl IntoView {
    let code = format!(
        "<script src=\"{}embed.js\" defer></script>\n<xeno-board game=\"{}\" {attributes}></xeno-board>",
        url::to_absolute_url("").trim_end_matches("index.html"),
        game.id
    );

    view! {
        <label>
            <span>"To show it in a page of your own"</span>
            <textarea readonly rows="3" prop:value=code on:focus=select_all_text></textarea>
        </label>
    }
}

#[component]
pub fn AnalysisLinks(store: AnalysisStore) -> impl IntoView {
    let (game, code) = store
        .handler
        .read_handler(|handler| (handler.study.session().game(), handler.study.to_link_code()));
    let record = store.handler.read_handler(|handler| handler.study.to_record().to_string());
    let attributes = format!(
        "mode=\"replay\" record='{}'",
        record.trim_end().replace('&', "&amp;").replace('\'', "&#39;")
    );
    match code {
        Ok(code) => view! {
            <LinkBox
                label="Link to this analysis, as it now stands"
                url=url::format_study_url(game, &code)
            />
            <EmbedCode game attributes />
        }
        .into_any(),
        Err(error) => {
            view! { <Alert message=format!("There is no link, since {error}. Use Export.") /> }
                .into_any()
        }
    }
}

#[component]
pub fn AnalysisExport(store: AnalysisStore) -> impl IntoView {
    let render_export = move |chunk: ShareChunk| {
        (chunk.render_record_export)(
            store.match_store,
            store.handler.read_handler(|handler| handler.study.to_record()),
        )
    };
    view! { <LazyView children=render_export /> }
}

#[component]
pub fn PuzzleCreator(store: AnalysisStore) -> impl IntoView {
    let (game, engine) = (
        store.handler.read_handler(|handler| handler.study.session().game()),
        store.match_store.create_engine(),
    );
    let mut composer =
        store.handler.read_handler(|handler| PuzzleComposer::start(&handler.study, engine));
    let state = RwSignal::new(composer.state.clone());
    time::poll_while(Box::new(move || {
        composer.poll_engine();
        let is_mounted = !state.is_disposed();
        is_mounted.then(|| set_if_changed(state, composer.state.clone()));
        is_mounted && composer.state == ComposerState::Verifying
    }));
    let progress_text = "The engine is checking the line that follows this position…";
    move || match state.get() {
        ComposerState::Verifying => EitherOf3::A(view! { <p role="status">{progress_text}</p> }),
        ComposerState::Rejected(error) => EitherOf3::B(view! { <Alert message=error /> }),
        ComposerState::Ready { code, turn_count } => {
            EitherOf3::C(render_puzzle_links(game, &code, turn_count))
        }
    }
}

fn render_puzzle_links(game: &'static GameInfo, code: &str, turn_count: usize) -> AnyView {
    let url = url::format_page_url(GamePage::Puzzle(code.into()), game);
    let turns_text = if turn_count == 1 {
        "its one turn".into()
    } else {
        format!("each of its {turn_count} turns")
    };
    let result_text = format!(
        "The engine finds nothing better than {turns_text}. Any turn that is as good will count too."
    );
    view! {
        <p role="status">{result_text}</p>
        <LinkBox label="Link to the puzzle" url=url.clone() />
        <EmbedCode game attributes=format!("mode=\"puzzle\" puzzle=\"{code}\"") />
        <Link class="button" label="Try it" url opens_new_tab=true />
    }
    .into_any()
}
