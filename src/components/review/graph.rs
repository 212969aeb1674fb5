//! The graph of the win probability after each turn.

use leptos::prelude::*;
use web_sys::{Element, MouseEvent};
use xenoboard_client::handlers::review::ReviewResults;
use xenoboard_match::Event;
use xenoboard_render::{Markup, markup};
use xenoboard_rules::analysis::review::find_turning_points;

use crate::stores::MatchStore;
use crate::ui::ReactiveSvg;

/// A click navigates to that turn. Keyboard users have the turning points and the move list.
#[component]
pub fn EvaluationGraph(
    match_store: MatchStore,
    results: Memo<Option<ReviewResults>>,
) -> impl IntoView {
    let render_markup = move || {
        results
            .read()
            .as_ref()
            .map(|results| draw_graph(results, match_store.controls.read().shown_move_count))
    };
    let handle_click = move |event: MouseEvent| {
        let bounds = event_target::<Element>(&event).get_bounding_client_rect();
        let fraction = (f64::from(event.client_x()) - bounds.x()) / bounds.width();
        let Some(ReviewResults { turns, .. }) = results.get_untracked() else { return };
        let turn_count = (fraction * turns.len() as f64 + 0.5) as usize;
        match_store.send_event(Event::SeekTo(
            turns.iter().take(turn_count).next_back().map_or(0, |(_, sequence)| sequence.end),
        ));
    };
    view! {
        <div
            class="graph"
            role="img"
            aria-label="The chances after each turn"
            on:click=handle_click
        >
            <ReactiveSvg class="" markup=Signal::derive(render_markup) />
        </div>
    }
}

/// One x unit is a turn, and one y unit is a percentage point of win probability lost.
fn draw_graph(
    ReviewResults { turns, evaluations, .. }: &ReviewResults,
    current_move_count: usize,
) -> Markup {
    let format_point = |turn_index: usize| {
        markup!("{},{}", turn_index as i32 + 1, 100 - evaluations[turn_index].followed_percent)
    };
    let line_points: Markup =
        (0..evaluations.len()).map(|turn_index| markup!(" {}", format_point(turn_index))).collect();
    let marker_path: Markup = find_turning_points(evaluations)
        .into_iter()
        .map(|turn_index| markup!("M{}h0", format_point(turn_index)))
        .collect();
    let (width, end_x) = (turns.len().max(1) as i32, evaluations.len() as i32);
    let cursor_x = turns.partition_point(|(_, sequence)| sequence.end <= current_move_count) as i32;
    markup!(r#"<svg viewBox="0 -6 {} 112" preserveAspectRatio="none">"#, width)
        + markup!(r#"<path class="area" d="M0,50{} {},50z"/>"#, line_points, end_x)
        + markup!(
            r#"<path class="baseline" d="M0,50H{}"/><path class="line" d="M0,50{}"/>"#,
            width,
            line_points
        )
        + markup!(
            r#"<path class="cursor" d="M{},-6v112"/><path class="dots" d="{}"/></svg>"#,
            cursor_x,
            marker_path
        )
}
