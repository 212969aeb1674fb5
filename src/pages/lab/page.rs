//! The playtest lab's page: settings, progress and reports.

use std::rc::Rc;

use leptos::prelude::*;
use xenoboard_client::Engine;
use xenoboard_client::playtest::{
    PlaytestConfig, PlaytestScheduler, PlaytestSummary, PlaytestTarget, compare_summaries,
};
use xenoboard_config::route;
use xenoboard_rules::{GameInfo, Level, OptionList};

use super::report::LabReport;
use crate::platform::worker::WorkerEngine;
use crate::platform::{site_config, time, url};
use crate::ui::{Button, OptionalAlert, Select, create_text_memo, sprites};

/// Each worker holds its own engine in memory.
const MAX_WORKERS: usize = 16;
/// How many times the charts are redrawn during a run.
const REDRAW_COUNT: usize = 8;

#[component]
pub fn LabPage(
    targets: Vec<PlaytestTarget>,
    config: PlaytestConfig,
    comparison_variant: String,
) -> impl IntoView {
    let (game, target_count) = (targets[0].main_series.start_session().game(), targets.len());
    sprites::load_sheets(game);
    let (scheduler, progress) =
        (StoredValue::new_local(None::<PlaytestScheduler>), RwSignal::new((0, 1)));
    let (is_running, error) = (RwSignal::new(true), RwSignal::new(None::<String>));
    let update_scheduler =
        move |action: fn(&mut PlaytestScheduler)| {
            let Some(mut scheduler) = scheduler.try_write_value() else { return };
            let Some(scheduler) = scheduler.as_mut() else { return };
            action(scheduler);
            progress.set(scheduler.progress());
            if !scheduler.is_running() {
                is_running.set(false);
                error.set(scheduler.error.map(|error| {
                    format!("The lab has stopped, since {error}. Reload to try again.")
                }));
            }
        };
    // Deferred, since a worker must not be terminated from within its own listener.
    let on_reply: Rc<dyn Fn()> =
        Rc::new(move || time::defer(move || update_scheduler(PlaytestScheduler::poll_engines)));
    let worker_count = (window().navigator().hardware_concurrency() as usize).clamp(1, MAX_WORKERS);
    let create_engine = |_| Box::new(WorkerEngine::new(on_reply.clone())) as Box<dyn Engine>;
    scheduler.set_value(Some(PlaytestScheduler::new(
        targets,
        (0..worker_count).map(create_engine).collect(),
    )));
    update_scheduler(PlaytestScheduler::poll_engines);

    let redraw_key =
        Memo::new(move |_| (progress.get().0 * REDRAW_COUNT / progress.get().1, is_running.get()));
    let reports = Memo::new(move |_| {
        redraw_key.get();
        let build_report = |(index, target): (usize, &PlaytestTarget)| {
            Some((index, target.name.clone(), PlaytestSummary::from_target(target)?))
        };
        scheduler
            .read_value()
            .iter()
            .flat_map(|scheduler| &scheduler.targets)
            .enumerate()
            .filter_map(build_report)
            .collect::<Vec<_>>()
    });
    let compare_reports = move || match &reports.read()[..] {
        [first_report, second_report] => Some(compare_summaries(
            [first_report, second_report].map(|(_, name, summary)| (&name[..], summary)),
        )),
        _ => None,
    };
    let format_status = move || match (progress.get(), is_running.get()) {
        ((played_count, total_count), true) => {
            format!("{played_count} of {total_count} games, on {worker_count} cores")
        }
        ((played_count, total_count), _) if played_count < total_count => {
            format!("Stopped after {played_count} of {total_count} games.")
        }
        ((_, total_count), _) => format!("All {total_count} games are played."),
    };
    let render_report = move |(index, name, summary): (usize, String, PlaytestSummary)| {
        let start =
            scheduler.read_value().as_ref()?.targets[index].main_series.start_session().clone();
        let get_record = Callback::new(move |game_index| {
            scheduler.read_value().as_ref()?.targets[index].main_series.parse_record(game_index)
        });
        Some(view! { <LabReport name summary start get_record /> })
    };
    view! {
        <div class="lab">
            <header>
                <p class="eyebrow">"The lab"</p>
                <h1>{game.name}</h1>
                <p class="tagline">
                    "The computer plays itself, here on your device. It shows how a game goes between such players, and people may find more. A range in brackets is a 95% interval."
                </p>
            </header>
            <div class="panel lab-settings">
                <LabSettings game config comparison_variant />
                <div class="run-progress">
                    <progress
                        aria-label="Games played"
                        max=move || progress.get().1
                        value=move || progress.get().0
                    ></progress>
                    <p prop:textContent=create_text_memo(format_status)></p>
                    <Show when=move || is_running.get()>
                        <Button
                            label="Stop"
                            on_press=move || update_scheduler(PlaytestScheduler::stop)
                        />
                    </Show>
                </div>
                <p
                    class="visually-hidden"
                    role="status"
                    prop:textContent=create_text_memo(move || {
                        if is_running.get() { String::new() } else { format_status() }
                    })
                ></p>
                <OptionalAlert message=error />
            </div>
            <div
                class="reports"
                data-count=target_count
                data-report=move || (!is_running.get()).then_some("")
            >
                <ShowLet some=compare_reports let:comparison>
                    <p class="panel comparison" prop:textContent=comparison></p>
                </ShowLet>
                <For each=move || reports.get() key=Clone::clone children=render_report />
            </div>
        </div>
    }
}

/// Each select restarts the lab by navigating to a URL with one parameter changed.
#[component]
fn LabSettings(
    game: &'static GameInfo,
    config: PlaytestConfig,
    comparison_variant: String,
) -> impl IntoView {
    let render_select = |label: &'static str,
                         key: &'static str,
                         selected_value: String,
                         mut choices: Vec<(String, String)>| {
        if choices.iter().all(|choice| choice.0 != selected_value) {
            choices.push((
                selected_value.clone(),
                if key == "versus" { "Your other variant".into() } else { selected_value.clone() },
            ));
        }
        let select_value = move |value: String| {
            url::navigate_to(&route::replace_parameter(&url::get_current_url(), key, &value))
        };
        view! { <Select label choices selected_value on_select=select_value /> }
    };
    let game_count_choices =
        ["50", "200", "1000", "5000"].map(|game_count| (game_count.into(), game_count.into()));
    let level_choices = (1..=4)
        .filter_map(Level::new)
        .map(|level| (format!("bot{level}"), format!("Level {level}")));
    let seats_value =
        config.levels.iter().map(|level| format!("bot{level}")).collect::<Vec<_>>().join(",");
    let presets = game.presets.iter().map(|preset| {
        let query = route::format_query(&OptionList::parse(preset.options));
        (format!("{}?{query}", game.id), preset.name.into())
    });
    let variants = site_config::get_config()
        .list_variants(game.id)
        .into_iter()
        .map(|variant| (variant.id(), variant.name()));
    let comparison_choices =
        [(String::new(), "Nothing".into())].into_iter().chain(variants).chain(presets);
    view! {
        <div class="fields">
            {[
                render_select(
                    "Games",
                    "games",
                    config.game_count.to_string(),
                    game_count_choices.into(),
                ),
                render_select("Players", "seats", seats_value, level_choices.collect()),
                render_select(
                    "Compare with",
                    "versus",
                    comparison_variant,
                    comparison_choices.collect(),
                ),
            ]}
        </div>
    }
}
