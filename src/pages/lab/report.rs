//! The playtest results of one game, as text and charts.

use leptos::prelude::*;
use xenoboard_client::playtest::{IntervalBar, PlaytestSummary, SummarySection};
use xenoboard_render::{Markup, draw};
use xenoboard_rules::presentation::{Paint, Shape, Viewer};
use xenoboard_rules::{Record, Session, link};

use crate::platform::url;
use crate::ui::{InlineSvg, Link, build_theme};

/// `get_record` returns a game's record by index.
#[component]
pub fn LabReport(
    name: String,
    summary: PlaytestSummary,
    start: Session,
    get_record: Callback<usize, Option<Record>>,
) -> impl IntoView {
    let PlaytestSummary {
        game_count,
        fairness: fairness_metric,
        draws: draw_metric,
        length: length_metric,
        skill: skill_metric,
        squares: cell_metric,
        pieces: piece_metric,
        length_histogram,
        length_range,
        heatmap: cell_usage,
        sample_games: samples,
        cli_commands: commands,
    } = summary;
    let game = start.game();
    let format_analysis_url = move |index| {
        let code = link::pack(&get_record.run(index)?).ok()?;
        Some(url::format_study_url(game, &code))
    };
    let render_sample = |(label, index): (String, usize)| {
        format_analysis_url(index)
            .map(|url| view! { <Link class="button" label url opens_new_tab=true /> })
    };
    let game_number = RwSignal::new(1_usize);
    let heat_map = view! {
        <InlineSvg
            class="thumbnail"
            markup=draw_heat_map(&start, &cell_usage)
            label="How much each square was used"
        />
    };
    view! {
        <section class="report">
            <h2>{name}<small>{format!(" {game_count} games")}</small></h2>
            {[
                render_metric("Is it fair?", fairness_metric, ().into_any()),
                render_metric("Does skill tell?", skill_metric, ().into_any()),
                render_metric(
                    "How long is it?",
                    length_metric,
                    render_histogram(&length_histogram, length_range),
                ),
                render_metric("How often is it drawn?", draw_metric, ().into_any()),
                render_metric("Which squares matter?", cell_metric, heat_map.into_any()),
                render_metric("Which pieces matter?", piece_metric, ().into_any()),
            ]}
            <div class="panel samples">
                <h3>"Look at a game"</h3>
                <div class="choices">{samples.into_iter().map(render_sample).collect_view()}</div>
                <div class="choices">
                    <label>
                        <span>{format!("Any game, from 1 to {game_count}")}</span>
                        <input
                            type="number"
                            min="1"
                            max=game_count
                            value="1"
                            on:input=move |event| {
                                game_number.set(event_target_value(&event).parse().unwrap_or(1))
                            }
                        />
                    </label>
                    <a
                        class="button"
                        target="_blank"
                        href=move || format_analysis_url(game_number.get().clamp(1, game_count) - 1)
                    >
                        "Open it"
                    </a>
                </div>
                <details>
                    <summary>"The same games from a terminal"</summary>
                    {commands.map(|command| view! { <code>{command}</code> })}
                </details>
            </div>
        </section>
    }
}

fn render_metric(title: &'static str, metric: SummarySection, chart: AnyView) -> AnyView {
    let SummarySection { headline, detail, bars, baseline } = metric;
    let render_bar = |bar: IntervalBar| {
        let [score, lower_bound, upper_bound] =
            [bar.score, bar.lower_bound, bar.upper_bound].map(|value| value.to_string());
        let value_text = bar.format_interval();
        view! {
            <li>
                <span>{bar.label}</span>
                " "
                <b>{value_text}</b>
                <i
                    style=("--score", score)
                    style=("--low", lower_bound)
                    style=("--high", upper_bound)
                ></i>
            </li>
        }
    };
    view! {
        <div class="panel metric">
            <h3>{title}</h3>
            <p class="metric-value">{headline}</p>
            <p>{detail}</p>
            {chart}
            <ul style=(
                "--even-share",
                baseline.unwrap_or(-1_000).to_string(),
            )>{bars.into_iter().map(render_bar).collect_view()}</ul>
        </div>
    }
    .into_any()
}

fn render_histogram(counts: &[usize], (min_length, max_length): (usize, usize)) -> AnyView {
    let max_count = counts.iter().copied().fold(1, usize::max);
    let render_column = |count: &usize| view! { <i style=("--height", format!("{}%", count * 100 / max_count))></i> };
    view! {
        <div class="histogram" aria-hidden="true">
            {counts.iter().map(render_column).collect_view()}
        </div>
        <p class="axis">
            <span>{format!("Shortest {min_length}")}</span>
            " "
            <span>{format!("Longest {max_length}")}</span>
        </p>
    }
    .into_any()
}

/// The empty board, with a circle on each cell whose radius is proportional to its `cell_usage`.
fn draw_heat_map(start_session: &Session, cell_usage: &[i32]) -> Markup {
    let (layout, mut scene) = (
        start_session.view().snapshot(0).build_layout(),
        start_session.view().snapshot(0).build_scene(Viewer::Public),
    );
    let circles =
        layout.cells.iter().zip(cell_usage).filter(|(_, usage_percent)| **usage_percent > 0).map(
            |(cell, usage_percent)| Shape::Circle {
                centre: cell.centre,
                radius: usage_percent * 44 * cell.scale_percent / 10_000,
                paint: Paint::fill("warning"),
            },
        );
    (scene.pieces, scene.underlay, scene.overlay) = (Vec::new(), Vec::new(), circles.collect());
    draw::render_position(&build_theme(start_session), &layout, &scene, 0, &Markup::default())
}
