//! The engine's analysis: each seat's win probability, and the best lines.

use leptos::prelude::*;
use xenoboard_protocol::worker::AnalysisLine;

use super::store::AnalysisStore;
use crate::ui::{Alert, Button, number_duplicates};

#[component]
pub fn EnginePanel(store: AnalysisStore) -> impl IntoView {
    let is_enabled = store.handler.derive_memo(|handler| handler.analyser.is_enabled);
    let (analysis, is_searching) = (
        store.handler.derive_memo(|handler| handler.analyser.analysis.clone()),
        store.handler.derive_memo(|handler| handler.analyser.is_searching()),
    );
    let has_failed = store.handler.derive_memo(|handler| handler.analyser.has_failed);
    // The bar keeps its previous values until the next result arrives.
    let win_percents = Memo::new(move |previous_percents: Option<&Vec<i32>>| {
        analysis
            .read()
            .as_ref()
            .map(|analysis| analysis.win_chances.clone())
            .or(previous_percents.cloned())
            .unwrap_or_default()
    });
    let list_seat_names = move || {
        store
            .match_store
            .seats
            .read()
            .iter()
            .map(|seat| seat.panel.name.clone())
            .enumerate()
            .collect::<Vec<_>>()
    };
    let render_bar_segment = move |(index, name): (usize, String)| {
        let get_win_percent = move || win_percents.read().get(index).copied();
        let format_label = move || {
            get_win_percent().map_or(name.clone(), |win_percent| format!("{name} {win_percent}%"))
        };
        view! {
            <span
                style=("flex-grow", move || get_win_percent().unwrap_or(1).to_string())
                prop:textContent=format_label
            ></span>
        }
    };
    let render_line =
        move |AnalysisLine { turn, continuation, win_chance: win_percent }: AnalysisLine| {
            let turn_text = turn.join(" ");
            let play_line = move |_| store.play_moves(&turn);
            view! {
                <button type="button" on:click=play_line>
                    <b>{format!("{win_percent}%")}</b>
                    <span>
                        <strong>{turn_text}</strong>
                        " "
                        {continuation.join(" ")}
                    </span>
                </button>
            }
        };
    let list_lines = move || {
        analysis.read().as_ref().map_or(Vec::new(), |analysis| number_duplicates(&analysis.lines))
    };
    view! {
        <Show when=move || is_enabled.get()>
            <section
                class="engine"
                aria-label="Engine"
                aria-busy=move || is_searching.get().to_string()
            >
                <div class="win-probabilities">
                    <For each=list_seat_names key=Clone::clone children=render_bar_segment />
                </div>
                <div class="engine-lines">
                    <For
                        each=list_lines
                        key=Clone::clone
                        children=move |(_, line)| render_line(line)
                    />
                    <Show when=move || has_failed.get()>
                        <Alert message="The engine could not be started. Check your connection." />
                        <Button
                            label="Retry"
                            on_press=move || {
                                store.handler.update_handler(|handler, _| handler.analyser.retry())
                            }
                        />
                    </Show>
                </div>
            </section>
        </Show>
    }
}
