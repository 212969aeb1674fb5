//! The contents of site.json, after validation in JavaScript.

use std::cell::OnceCell;

use wasm_bindgen::prelude::*;
use xenoboard_rules::{GameInfo, Session, catalogue};

#[wasm_bindgen]
extern "C" {
    /// Created in JavaScript, and passed to `start`.
    #[derive(Clone)]
    pub type SiteConfig;
    #[wasm_bindgen(method, getter)]
    pub fn title(this: &SiteConfig) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    pub fn tagline(this: &SiteConfig) -> Option<String>;
    /// The validation error of site.json, if any.
    #[wasm_bindgen(method, getter)]
    pub fn fault(this: &SiteConfig) -> Option<String>;
    #[wasm_bindgen(method, getter, js_name = games)]
    fn game_ids(this: &SiteConfig) -> js_sys::Array;
    #[wasm_bindgen(method, getter, js_name = relays)]
    fn relay_urls(this: &SiteConfig) -> js_sys::Array;
    #[wasm_bindgen(method)]
    fn links(this: &SiteConfig, game_link: &str) -> js_sys::Array;
    /// Whether the author supplies a custom home page, which is not rendered here.
    #[wasm_bindgen(method, getter, js_name = hasPage)]
    pub fn has_page(this: &SiteConfig) -> bool;
    /// The author's footer text for the home page.
    #[wasm_bindgen(method, getter)]
    pub fn footer(this: &SiteConfig) -> Option<String>;
    #[wasm_bindgen(method, js_name = credit)]
    fn custom_credit(this: &SiteConfig, game: &str) -> Option<String>;
    /// Replaces a variant id in `url` with the variant's game, options and position.
    #[wasm_bindgen(method, js_name = spelledOut)]
    pub fn resolve_variant_url(this: &SiteConfig, url: &str) -> String;
    #[wasm_bindgen(method, js_name = variantsOf)]
    pub fn list_variants(this: &SiteConfig, game: &str) -> Vec<Variant>;
    /// Applies the author's colours to a sprite sheet. `colours` does the same for a game's theme.
    #[wasm_bindgen(method)]
    pub fn art(this: &SiteConfig, sheet: &str, text: &str) -> String;
    #[wasm_bindgen(method)]
    pub fn colours(this: &SiteConfig, game: &str, text: &str) -> String;
    /// The space-separated piece codes that have a custom image. Each is the sprite
    /// `own-GAME-CODE`.
    #[wasm_bindgen(method)]
    pub fn pictured(this: &SiteConfig, game: &str) -> String;
    /// Adds the custom sprites and side names to `svg`, for use outside the page.
    #[wasm_bindgen(method, js_name = standAlone)]
    pub fn make_standalone(this: &SiteConfig, game: &str, svg: &str) -> String;
    /// Has the branding script for `page` render into `host`. See the JavaScript type `Services`.
    #[wasm_bindgen(method)]
    pub fn show(this: &SiteConfig, page: &str, host: &web_sys::Element, services: &js_sys::Array);

    pub type Variant;
    #[wasm_bindgen(method, getter)]
    pub fn id(this: &Variant) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Variant) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn about(this: &Variant) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    pub fn options(this: &Variant) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    pub fn position(this: &Variant) -> Option<String>;

    type Link;
    #[wasm_bindgen(method, getter)]
    fn label(this: &Link) -> String;
    #[wasm_bindgen(method, getter)]
    fn url(this: &Link) -> String;
}

thread_local! {
    static SITE_CONFIG: OnceCell<SiteConfig> = const { OnceCell::new() };
}

/// Every game's id, space-separated, for validating site.json.
#[wasm_bindgen]
pub fn game_ids() -> String {
    catalogue::games().map(|game| game.id).collect::<Vec<_>>().join(" ")
}

pub fn set_config(config: SiteConfig) {
    SITE_CONFIG.with(|cell| drop(cell.set(config)));
}

pub fn get_config() -> SiteConfig {
    SITE_CONFIG.with(|cell| cell.get().cloned()).expect_throw("the site config is set at start-up")
}

pub fn get_site_name() -> String {
    get_config().title().unwrap_or_else(|| "Xenoboard".into())
}

/// The games to list, the featured one first.
pub fn list_games() -> impl Iterator<Item = &'static GameInfo> {
    get_config().game_ids().into_iter().filter_map(|id| catalogue::find(&id.as_string()?).ok())
}

/// The label and URL of each of the author's links. The feedback link includes `game_link`, if any.
pub fn list_links(game_link: &str) -> Vec<(String, String)> {
    let links = get_config().links(game_link).into_iter().map(JsCast::unchecked_into::<Link>);
    links.map(|link| (link.label(), link.url())).collect()
}

/// The relay URLs. If there are none, the site has no online play.
pub fn list_relays() -> Vec<String> {
    get_config().relay_urls().into_iter().filter_map(|url| url.as_string()).collect()
}

pub fn get_credit(game: &GameInfo) -> String {
    get_config().custom_credit(game.id).unwrap_or_else(|| game.credit.into())
}

/// The author's variant that matches the options and start position of `session`, so that a record
/// need not name its variant.
pub fn find_variant(session: &Session) -> Option<Variant> {
    let game_id = session.game().id;
    get_config().list_variants(game_id).into_iter().find(|variant| {
        let (options, position) = (variant.options().unwrap_or_default(), variant.position());
        Session::from_parts(game_id, &options, position.as_deref(), None).is_ok_and(
            |initial_session| {
                initial_session.options() == session.options()
                    && initial_session.start_position() == session.start_position()
            },
        )
    })
}

/// The display name of the game: its variant's name, if it has one.
pub fn get_game_name(session: &Session) -> String {
    find_variant(session).map_or_else(|| session.game().name.into(), |variant| variant.name())
}

/// The goal of the game, or of its variant, which may have a different win condition.
pub fn get_goal_text(session: &Session) -> String {
    find_variant(session)
        .map_or_else(|| session.game().goal.into(), |_| session.view().goal_text(None) + ".")
}

/// The id and options that identify the game's start in a URL. Only a variant's start position is
/// preserved.
pub fn get_url_parameters(session: &Session) -> (String, String) {
    let get_default_parameters = || (session.game().id.into(), session.options());
    find_variant(session)
        .map_or_else(get_default_parameters, |variant| (variant.id(), String::new()))
}
