//! Components shared by the invitation, join and lobby pages.

use leptos::prelude::*;
use xenoboard_config::GamePage;
use xenoboard_online::MAX_NAME_LENGTH;
use xenoboard_rules::{GameInfo, Session};

use crate::components::thumbnail::draw_thumbnail;
use crate::platform::{site_config, storage, url};
use crate::ui::{Link, ReactiveSvg, create_text_memo, sprites};

const PLAYER_NAME_KEY: &str = "name";

/// A form panel, beside a summary of the game.
#[component]
pub fn RoomFormLayout(
    game: &'static GameInfo,
    /// Returns the game's start, if it is known.
    create_start_session: impl Fn() -> Option<Session> + Copy + Send + Sync + 'static,
    children: Children,
) -> impl IntoView {
    sprites::load_sheets(game);
    let draw_preview = move || create_start_session().as_ref().map(draw_thumbnail);
    let get_game_name = move || {
        create_start_session().map_or_else(
            || game.name.into(),
            |start_session| site_config::get_game_name(&start_session),
        )
    };
    let get_goal = move || {
        create_start_session().map_or_else(
            || game.goal.into(),
            |start_session| site_config::get_goal_text(&start_session),
        )
    };
    view! {
        <div class="new-game online">
            <div class="summary">
                <h1 prop:textContent=create_text_memo(get_game_name)></h1>
                <p class="tagline" prop:textContent=create_text_memo(get_goal)></p>
                <ReactiveSvg class="thumbnail" markup=Signal::derive(draw_preview) />
            </div>
            <div class="panel">{children()}</div>
            <p class="credit">
                {site_config::get_credit(game)}" "<em>{game.reconstruction}</em>" "
                <Link
                    label="Learn it in three minutes"
                    url=url::format_page_url(GamePage::Lesson, game)
                    opens_new_tab=true
                />
            </p>
        </div>
    }
}

pub fn load_player_name() -> String {
    storage::get_local_storage().get(PLAYER_NAME_KEY).unwrap_or_default()
}

pub fn save_player_name(name: &str) {
    storage::store_preference(PLAYER_NAME_KEY, name);
}

#[component]
pub fn NameField(name: RwSignal<String>) -> impl IntoView {
    view! {
        <label>
            <span>"Your name"</span>
            <input
                name="name"
                required
                pattern=".*\\S.*"
                maxlength=MAX_NAME_LENGTH
                autocomplete="nickname"
                prop:value=name.get_untracked()
                on:input=move |event| name.set(event_target_value(&event))
            />
        </label>
    }
}

pub fn get_relay_host(relay_url: &str) -> &str {
    url::get_host(relay_url).unwrap_or(relay_url)
}

/// The button that first connects to a third party. It lists the relay hosts.
#[component]
pub fn ConnectButton(label: &'static str) -> impl IntoView {
    let relays = site_config::list_relays();
    let hosts =
        relays.iter().map(|relay_url| get_relay_host(relay_url)).collect::<Vec<_>>().join(", ");
    view! {
        <button class="button primary connect">
            {label} <small>{format!(" Connects to {hosts}")}</small>
        </button>
        <p class="credit">
            "These relays are run by others, and pass the game on encrypted. They see your IP address, but no name or move."
        </p>
    }
}
