//! The searchable list of imported games.

use std::rc::Rc;

use leptos::html::Section;
use leptos::prelude::*;

use super::batch::{ImportBatch, ImportedGame};
use super::importer::Importer;
use crate::platform::dom;
use crate::ui::Button;

const PAGE_SIZE: usize = 50;
const MIN_GAMES_FOR_SEARCH: usize = 9;

#[component]
pub fn ImportedGameList(batch: Rc<ImportBatch>, importer: Importer) -> impl IntoView {
    let (search_text, row_limit, game_count) =
        (RwSignal::new(String::new()), RwSignal::new(PAGE_SIZE), batch.games.len());
    let warning = match batch.games.iter().filter(|game| game.error.is_some()).count() {
        _ if game_count == 1 => None,
        0 => None,
        1 => Some("One has a fault, and is listed first.".to_owned()),
        error_count => Some(format!("{error_count} have faults, and are listed first.")),
    };
    let batch = StoredValue::new_local(batch);
    // Takes one more than `row_limit`, to detect whether more rows exist.
    let matching_indices = Memo::new(move |_| {
        let (batch, search_text) = (batch.read_value(), search_text.read().to_ascii_lowercase());
        let is_match = |&index: &usize| {
            let text = [&*batch.games[index].title, &batch.games[index].detail]
                .join(" ")
                .to_ascii_lowercase();
            search_text.split_whitespace().all(|word| text.contains(word))
        };
        let (invalid_indices, valid_indices): (Vec<_>, Vec<_>) =
            (0..game_count).partition(|&index| batch.games[index].error.is_some());
        invalid_indices
            .into_iter()
            .chain(valid_indices)
            .filter(is_match)
            .take(row_limit.get() + 1)
            .collect::<Vec<_>>()
    });
    let list_rows = move || {
        let create_row = |(row_index, index): (usize, usize)| {
            (index, batch.read_value().games[index].clone(), row_index == 0)
        };
        matching_indices
            .get()
            .into_iter()
            .take(row_limit.get())
            .enumerate()
            .map(create_row)
            .collect::<Vec<_>>()
    };
    let has_more_rows = move || matching_indices.read().len() > row_limit.get();
    let section = NodeRef::<Section>::new();
    section.on_load(|section| {
        if dom::find_element(&section, "li").is_some_and(|first_row| !dom::is_in_view(&first_row)) {
            section.scroll_into_view();
        }
    });
    view! {
        <section node_ref=section class="panel import-results">
            <div role="status">
                <h2>{format!("{game_count} game{}", if game_count == 1 { "" } else { "s" })}</h2>
                <p>{warning}</p>
            </div>
            {(game_count >= MIN_GAMES_FOR_SEARCH)
                .then(|| {
                    view! {
                        <input
                            type="search"
                            aria-label="Search these games"
                            placeholder="Search by player, event or year"
                            on:input=move |event| search_text.set(event_target_value(&event))
                        />
                    }
                })}
            <ol>
                <For each=list_rows key=|&(index, _, is_first)| (index, is_first) let:row>
                    <ImportedGameRow importer index=row.0 game=row.1 is_first=row.2 />
                </For>
            </ol>
            <Show when=has_more_rows>
                <Button label="Show more" on_press=move || *row_limit.write() *= 2 />
            </Show>
        </section>
    }
}

#[component]
fn ImportedGameRow(
    importer: Importer,
    index: usize,
    game: ImportedGame,
    is_first: bool,
) -> impl IntoView {
    let (game_number, id) = (index + 1, format!("game-{index}"));
    // One alert is enough for a screen reader.
    let role = if is_first { "alert" } else { "note" };
    let label = if game.error.is_some() { "Open up to the fault" } else { "Open" };
    view! {
        <li>
            <b>{game_number}</b>
            <div>
                <strong id=id.clone()>{game.title}</strong>
                <p>{game.detail}</p>
                {game
                    .error
                    .map(|error| {
                        view! {
                            <p class="error" role=role>
                                {format!("Game {game_number}, {error}")}
                            </p>
                        }
                    })}
            </div>
            {game
                .can_open
                .then(|| {
                    view! {
                        <button
                            type="button"
                            class="button"
                            aria-describedby=id
                            on:click=move |_| importer.open_game(index)
                        >
                            {label}
                        </button>
                        <button
                            type="button"
                            class="button quiet"
                            aria-describedby=format!("game-{index}")
                            on:click=move |_| importer.analyse_game(index)
                        >
                            "Analyse"
                        </button>
                    }
                })}
        </li>
    }
}
