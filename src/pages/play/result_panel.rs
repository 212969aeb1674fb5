//! The result panel: the winner, the reason, the decisive move and the next action.

use leptos::prelude::*;
use xenoboard_client::storage::progress;
use xenoboard_match::{Event, Mode, Opponent, ResultView};

use crate::components::game::OpponentAvatar;
use crate::components::share::ShareChunk;
use crate::platform::{site_config, storage, time};
use crate::stores::MatchStore;
use crate::ui::{Button, Icon, LazyView};

/// Starts a game against `opponent` from the same seat, or a rematch if it is `None`.
pub fn start_next_game(match_store: MatchStore, opponent: Option<Opponent>) {
    let (id, seed) = (storage::open_repository().generate_id(), time::generate_random());
    match_store.send_event(match opponent {
        Some(Opponent { level, .. }) => Event::ChallengeBot { id, seed, level },
        None => Event::NextGame { id, seed },
    });
}

#[component]
pub fn ResultPanel(
    match_store: MatchStore,
    result: ResultView,
    is_reviewing: RwSignal<bool>,
) -> impl IntoView {
    let (game, can_continue, can_review) = match_store.read_state(|state| {
        let is_spectator = state.game().is_online && state.game().human_seats().next().is_none();
        (
            state.session().game(),
            state.mode() == Mode::Play && !is_spectator,
            !state.session().has_secrets(),
        )
    });
    let next_step = result
        .suggest_next_step(progress::choose_next_opponent(&*storage::get_local_storage(), game));
    let next_game_button = view! {
        <button
            type="button"
            class="button primary"
            on:click=move |_| start_next_game(match_store, next_step.opponent)
        >
            {next_step.opponent.map(|opponent| view! { <OpponentAvatar opponent /> })}
            {next_step.label}
        </button>
    };
    let has_links = !site_config::list_links("").is_empty();
    view! {
        <div class="result" class:won=result.is_won>
            <div data-result=result.code>
                <h2>{result.is_won.then(|| view! { <Icon name="trophy" /> })}{result.headline}</h2>
                " "
                <p>{result.explanation}</p>
            </div>
            <div class="decisive-turn">
                <For
                    each=move || match_store.status.read().decisive_turn.clone()
                    key=Clone::clone
                    let:decisive_turn
                >
                    <button
                        type="button"
                        on:click=move |_| {
                            match_store.send_event(Event::SeekTo(decisive_turn.move_count))
                        }
                    >
                        <span>
                            <b>{format!("Move {} decided it. ", decisive_turn.round_number)}</b>
                            {decisive_turn.summary}
                        </span>
                        <Icon name="eye" />
                    </button>
                </For>
            </div>
            <div class="choices">
                {can_continue.then_some(next_game_button)}
                <Show when=move || can_review && !is_reviewing.get()>
                    <Button
                        class="button quiet"
                        label="Review"
                        on_press=move || is_reviewing.set(true)
                    />
                </Show>
                <LazyView children=move |chunk: ShareChunk| (chunk
                    .render_poster_button)(match_store) />
            </div>
            {has_links
                .then(|| {
                    view! {
                        <LazyView children=move |chunk: ShareChunk| (chunk
                            .render_author_links)(match_store) />
                    }
                })}
        </div>
    }
}
