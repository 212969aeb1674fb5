//! The home page.

use leptos::prelude::*;
use xenoboard_config::Route;

use crate::components::author_links::AuthorLinks;
use crate::components::daily_puzzle::DailyPanel;
use crate::components::game_card::{ContentTotals, GameCard};
use crate::components::script_view;
use crate::platform::chunks::LazyChunk;
use crate::platform::site_config;
use crate::ui::Link;

const DEFAULT_TAGLINE: &str = "Games that almost nobody has played, ready in your browser. \
    Take on the computer or a friend, with no account and no tracking.";
const DEFAULT_FOOTER: &str = "Each game is its inventor's. This site is independent of them, and they \
    have not endorsed it.";
const RULINGS_NOTICE: &str = " Where an inventor's rules are silent or lost, the rulings and reconstructions are Xenoboard's.";
/// A title with more characters uses a smaller font, to keep the Play button in view.
const LONG_TITLE_THRESHOLD: usize = 32;

#[derive(Clone, Copy)]
pub struct HomeChunk {
    pub render_page: fn() -> AnyView,
}

impl LazyChunk for HomeChunk {
    const DISPLAY_NAME: &str = "the front page";

    fn create_entry_points() -> Self {
        Self {
            render_page: || match site_config::get_config().has_page() {
                true => render_custom_content().into_any(),
                false => HomePage().into_any(),
            },
        }
    }
}

/// The author's custom page, or else the cards of their variants.
fn render_custom_content() -> impl IntoView {
    script_view::render_script_page("front", vec![script_view::create_describe_service()])
}

#[component]
fn HomePage() -> impl IntoView {
    let (mut games, config) = (site_config::list_games(), site_config::get_config());
    let title = config.title().unwrap_or_else(|| "Board games from other worlds".into());
    let class = config.title().map(|custom_title| {
        if custom_title.chars().count() > LONG_TITLE_THRESHOLD {
            "custom-title long-title"
        } else {
            "custom-title"
        }
    });
    let totals = ContentTotals::default();
    view! {
        <div class="home">
            <h1 class=class>{title}</h1>
            <p class="site-tagline">{config.tagline().unwrap_or_else(|| DEFAULT_TAGLINE.into())}</p>
            {games.next().map(|game| view! { <GameCard game totals is_featured=true /> })}
            {config
                .fault()
                .map(|error| {
                    view! {
                        <p class="error" role="alert">
                            {error}
                        </p>
                    }
                })}
            <AuthorLinks />
            {render_custom_content()}
            <DailyPanel />
            <div class="games">
                {games
                    .map(|game| view! { <GameCard game totals is_featured=false /> })
                    .collect_view()}
            </div>
            <footer>
                <p>{config.footer().unwrap_or_else(|| DEFAULT_FOOTER.into())}{RULINGS_NOTICE}</p>
                <p>
                    <Link label="Put a game on your page" url=Route::Studio("embed".into()) />
                    " · "
                    <Link label="Make the site your own" url=Route::Studio(String::new()) />
                </p>
            </footer>
        </div>
    }
}
