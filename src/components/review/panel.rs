//! The review beside the board: its progress, its graph and its turning points.

use std::ops::Range;

use leptos::prelude::*;
use xenoboard_client::handlers::review;
use xenoboard_client::handlers::review::{ReviewHandler, ReviewResults};
use xenoboard_client::puzzle_link;
use xenoboard_config::{GamePage, Route};
use xenoboard_match::{Event, Match};
use xenoboard_rules::Session;
use xenoboard_rules::analysis::review::find_turning_points;
use xenoboard_rules::presentation::Viewer;
use xenoboard_rules::puzzle::Theme;

use super::graph::EvaluationGraph;
use crate::components::game::open_analysis;
use crate::platform::{console, url};
use crate::stores::{HandlerStore, MatchStore};
use crate::ui::{Alert, Button, IconButton};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum ReviewStage {
    Running,
    Failed,
    Done,
}

#[component]
pub fn ReviewPanel(match_store: MatchStore, is_open: RwSignal<bool>) -> impl IntoView {
    let review = HandlerStore::new(match_store, ReviewHandler::new(match_store.create_engine()));
    let results = review.derive_memo(|handler| handler.results().cloned());
    let start_review = move || review.update_handler(ReviewHandler::start);
    Effect::new(move || match is_open.get() {
        true => untrack(start_review),
        false => untrack(|| review.update_handler(|handler, _| handler.close())),
    });
    // The panel closes automatically when a move is undone.
    Effect::watch(
        move || results.read().is_some(),
        move |&has_results, had_results, _| {
            if !has_results && had_results == Some(&true) {
                is_open.set(false);
            }
        },
        false,
    );
    let get_stage = move || {
        results.read().as_ref().map(|results| {
            match results.evaluations.len() == results.turns.len() {
                true => ReviewStage::Done,
                false if results.has_failed => ReviewStage::Failed,
                false => ReviewStage::Running,
            }
        })
    };
    let (close_review, compute_progress_percent) = (
        move || is_open.set(false),
        move || {
            results
                .read()
                .as_ref()
                .map_or(0, |results| 100 * results.evaluations.len() / results.turns.len().max(1))
        },
    );
    let render_footer = move |stage| match stage {
        ReviewStage::Running => view! {
            <div class="bar">
                <progress
                    max="100"
                    value=compute_progress_percent
                    aria-label="Reviewing"
                ></progress>
                <Button class="button quiet" label="Cancel" on_press=close_review />
            </div>
        }
        .into_any(),
        ReviewStage::Failed => view! {
            <div class="bar">
                <Alert message="The review could not be worked out. Check your connection." />
                <Button class="button primary" label="Retry" on_press=start_review />
            </div>
        }
        .into_any(),
        ReviewStage::Done => results
            .get_untracked()
            .map(|results| view! { <TurningPoints match_store results /> })
            .into_any(),
    };
    let get_reviewed_seat = move || {
        results
            .read_untracked()
            .as_ref()
            .map(|results| results.tracked_seat.index())
            .unwrap_or_default()
    };
    view! {
        <For each=get_stage key=|stage| *stage let:stage>
            <section class="review" aria-label="Review">
                <div class="bar">
                    <h2>
                        {format!(
                            "{}’s chances",
                            match_store
                                .read_state(|state| {
                                    state.game().seat_names().swap_remove(get_reviewed_seat())
                                }),
                        )}
                    </h2>
                    {(stage != ReviewStage::Running)
                        .then(|| {
                            view! {
                                <IconButton
                                    icon="close"
                                    label="Close the review"
                                    on_press=close_review
                                />
                            }
                        })}
                </div>
                <EvaluationGraph match_store results />
                {render_footer(stage)}
            </section>
        </For>
    }
}

/// The URL that opens the turning points at `turn_indices` as a series of puzzles.
fn format_retry_url(state: &Match, results: &ReviewResults, turn_indices: &[usize]) -> String {
    let encode_puzzle = |&turn_index: &usize| {
        let start_session =
            state.game().tree.build_session_after(results.turns[turn_index].1.start);
        console::log_error(
            "encoding a turning point",
            puzzle_link::encode_puzzle(
                &start_session,
                &results.evaluations[turn_index].best_tokens,
                Theme::Mistake,
            ),
        )
    };
    let codes: Vec<_> = turn_indices.iter().filter_map(encode_puzzle).collect();
    let return_route = url::get_current_route().map_or(Route::Home, Route::without_query);
    Route::for_game(GamePage::Puzzle(codes.join("-")), state.session().game().id)
        .with_parameter("back", &return_route.to_url())
        .to_url()
}

/// The round number of the turn at `move_range`, and the move list's text for its first move.
fn describe_turn_start(session: &Session, move_range: Range<usize>) -> (usize, String) {
    let ellipsis = if move_range.len() > 1 { "…" } else { "" };
    let first_move =
        session.view().list_moves(move_range.start..move_range.start + 1, Viewer::All).remove(0);
    (session.view().format_turn(move_range).0, first_move.description + ellipsis)
}

/// Adds `?review` to the URL, so that the browser's Back button returns to the review.
fn save_review_in_url() {
    if let Some(route) = url::get_current_route()
        && matches!(route.page(), Some(GamePage::SavedGame(_)))
        && !route.has_review()
    {
        url::replace_url(&route.with_review().to_url());
    }
}

#[component]
fn TurningPoints(match_store: MatchStore, results: ReviewResults) -> impl IntoView {
    let (seat_names, turning_point_indices) = (
        match_store.read_state(|state| state.game().seat_names()),
        find_turning_points(&results.evaluations),
    );
    let render_turning_point = |(index, &turn_index): (usize, &usize)| {
        let ((seat, sequence), evaluation) =
            (&results.turns[turn_index], &results.evaluations[turn_index]);
        let (from, better_tokens) = (sequence.start, evaluation.best_tokens.clone());
        let (round_number, played_text) =
            match_store.read_state(|state| describe_turn_start(state.session(), sequence.clone()));
        let explanation = match_store.read_state(|state| {
            review::explain_mistake(
                &state.game().tree.build_session_after(sequence.end),
                from,
                evaluation,
            )
        });
        let retry_url = match_store
            .read_state(|state| format_retry_url(state, &results, &turning_point_indices[index..]));
        let is_current = move || (match_store.controls.read().shown_move_count == from).to_string();
        let show_better_move = move |_| {
            match_store.send_event(Event::ShowBetterMove { from, tokens: better_tokens.clone() })
        };
        view! {
            <div>
                <button type="button" aria-current=is_current on:click=show_better_move>
                    <b>{format!("{round_number}. {played_text}")}</b>
                    <span>
                        {format!("{} {}", seat_names[seat.index()], evaluation.describe_mistake())}
                    </span>
                    <small>{explanation}</small>
                </button>
                <a
                    class="button"
                    href=retry_url
                    aria-label=format!("Retry move {round_number}")
                    on:click=|_| save_review_in_url()
                >
                    "Retry"
                </a>
            </div>
        }
    };
    let render_empty_notice =
        || view! { <p>"No one turn decided it: the search found no clear mistake."</p> };
    let render_analysis_button = || view! { <Button label="Analyse this game" on_press=move || open_analysis(match_store) /> };
    view! {
        <div class="turning-points">
            {turning_point_indices.iter().enumerate().map(render_turning_point).collect_view()}
            {turning_point_indices.is_empty().then(render_empty_notice)}
        </div>
        {(!url::is_embed()).then(render_analysis_button)}
    }
}
