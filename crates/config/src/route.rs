//! The site's hash URLs, such as `#/play/superial?seats=human,bot2`.

use std::fmt;

use xenoboard_rules::{OptionList, quote_input};

use crate::percent_encoding::{decode_component, encode_into, is_unreserved};

/// The parameter that opens a finished game's review. It has no value.
const REVIEW_KEY: &str = "review";

/// A URL of the site. Its ids, codes and options are validated by the page that it opens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Route {
    /// `#/`
    Home,
    /// `#/saved`
    SavedGames,
    /// `#/import`
    Import,
    /// `#/relays`
    Relays,
    /// `#/studio/PATH`. The path may be empty.
    Studio(String),
    /// `#/PAGE/GAME?QUERY`. `game` is the id of a game or of an author's variant. It may be empty
    /// for an embed, a link or a room.
    Game { page: GamePage, game: String, query: OptionList },
}

/// A page that shows one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GamePage {
    /// `#/play/GAME`
    Play,
    /// `#/embed/GAME`
    Embed,
    /// `#/new/GAME`
    NewGame,
    /// `#/edit/GAME`
    Editor,
    /// `#/invite/GAME`
    Invite,
    /// `#/lab/GAME`
    Lab,
    /// `#/learn/GAME`
    Lesson,
    /// `#/variant/ID`, which the site config resolves to [`Self::Play`] if the variant exists.
    Variant,
    /// `#/analyse/GAME`
    Analysis,
    /// `#/analyse/GAME/ID`
    SavedAnalysis(String),
    /// `#/puzzles/GAME`
    DailyPuzzle,
    /// `#/puzzles/GAME/NUMBER` or `#/puzzles/GAME/CODES`
    Puzzle(String),
    /// `#/game/GAME/ID`
    SavedGame(String),
    /// `#/link/GAME/CODE`
    Link(String),
    /// `#/room/GAME/CODE`
    Room(String),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no page at {}", quote_input(.path))]
pub struct RouteError {
    path: String,
}

impl GamePage {
    /// The path segments before and after the game's id.
    fn segments(&self) -> (&'static str, Option<&str>) {
        match self {
            Self::Play => ("play", None),
            Self::Embed => ("embed", None),
            Self::NewGame => ("new", None),
            Self::Editor => ("edit", None),
            Self::Invite => ("invite", None),
            Self::Lab => ("lab", None),
            Self::Lesson => ("learn", None),
            Self::Variant => ("variant", None),
            Self::Analysis => ("analyse", None),
            Self::SavedAnalysis(id) => ("analyse", Some(id)),
            Self::DailyPuzzle => ("puzzles", None),
            Self::Puzzle(puzzle) => ("puzzles", Some(puzzle)),
            Self::SavedGame(id) => ("game", Some(id)),
            Self::Link(code) => ("link", Some(code)),
            Self::Room(code) => ("room", Some(code)),
        }
    }
}

impl Route {
    /// A route with an empty query.
    pub fn for_game(page: GamePage, game: &str) -> Self {
        Self::Game { page, game: game.into(), query: OptionList::default() }
    }

    /// Parses a URL's fragment, with or without its `#`. Empty path segments are ignored.
    pub fn parse(url: &str) -> Result<Self, RouteError> {
        let (path, query) = split_query(url.trim_start_matches('#'));
        let path = decode_component(path);
        let segments: Vec<_> = path.split('/').filter(|segment| !segment.is_empty()).collect();
        let get_segment = |index: usize| segments.get(index).copied().unwrap_or("");
        let mut game = String::from(get_segment(1));
        let page = match segments[..] {
            [] => return Ok(Self::Home),
            ["saved"] => return Ok(Self::SavedGames),
            ["import"] => return Ok(Self::Import),
            ["relays"] => return Ok(Self::Relays),
            ["studio", ref remaining_segments @ ..] => {
                return Ok(Self::Studio(remaining_segments.join("/")));
            }
            ["play", _] => GamePage::Play,
            // A malformed embed URL is still an embed, which shows its error inside the iframe.
            ["embed", ref remaining_segments @ ..] => {
                game = remaining_segments.join("/");
                GamePage::Embed
            }
            ["new", _] => GamePage::NewGame,
            ["edit", _] => GamePage::Editor,
            ["invite", _] => GamePage::Invite,
            ["lab", _] => GamePage::Lab,
            ["learn", _] => GamePage::Lesson,
            ["variant", _] => GamePage::Variant,
            ["analyse", _] => GamePage::Analysis,
            ["analyse", _, ref id @ ..] => GamePage::SavedAnalysis(id.join("")),
            ["puzzles", _] => GamePage::DailyPuzzle,
            ["puzzles", _, puzzle] => GamePage::Puzzle(puzzle.into()),
            ["game", _, id] => GamePage::SavedGame(id.into()),
            // A truncated link or invitation is reported by the decoder of its code.
            ["link", ..] => GamePage::Link(get_segment(2).into()),
            ["room"] => GamePage::Room(String::new()),
            ["room", _, ref code @ ..] => GamePage::Room(code.join("")),
            _ => return Err(RouteError { path: ["/", &segments.join("/")].concat() }),
        };
        Ok(Self::Game { page, game, query: parse_query(query) })
    }

    /// The URL's fragment, with its `#`. Ids and codes are URL-safe, and are written verbatim.
    pub fn to_url(&self) -> String {
        let (page, game, query) = match self {
            Self::Home => return "#/".into(),
            Self::SavedGames => return "#/saved".into(),
            Self::Import => return "#/import".into(),
            Self::Relays => return "#/relays".into(),
            Self::Studio(path) if path.is_empty() => return "#/studio".into(),
            Self::Studio(path) => return ["#/studio/", path].concat(),
            Self::Game { page, game, query } => (page, game, format_query(query)),
        };
        let (name, argument) = page.segments();
        let (slash, argument) = argument.map_or(("", ""), |argument| ("/", argument));
        let question_mark = if query.is_empty() { "" } else { "?" };
        ["#/", name, "/", game, slash, argument, question_mark, &query].concat()
    }

    pub fn page(&self) -> Option<&GamePage> {
        if let Self::Game { page, .. } = self { Some(page) } else { None }
    }

    pub fn game(&self) -> Option<&str> {
        if let Self::Game { game, .. } = self { Some(game) } else { None }
    }

    pub fn is_embed(&self) -> bool {
        matches!(self.page(), Some(GamePage::Embed))
    }

    /// The first value of the query parameter `key`.
    pub fn get_parameter(&self, key: &str) -> Option<&str> {
        if let Self::Game { query, .. } = self { query.get(key) } else { None }
    }

    pub fn has_review(&self) -> bool {
        self.get_parameter(REVIEW_KEY).is_some()
    }

    /// Appends a query parameter. Only [`Self::Game`] has a query: other routes are unchanged.
    pub fn with_parameter(mut self, key: &str, value: &str) -> Self {
        if let Self::Game { query, .. } = &mut self {
            query.push(key, value);
        }
        self
    }

    /// Appends a query parameter for each of a game's `options`, given in their text form.
    pub fn with_options(self, options: &str) -> Self {
        let options = OptionList::parse(options);
        options.iter().fold(self, |route, (key, value)| route.with_parameter(key, value))
    }

    pub fn with_review(self) -> Self {
        self.with_parameter(REVIEW_KEY, "")
    }

    pub fn without_query(self) -> Self {
        match self {
            Self::Game { page, game, .. } => Self::for_game(page, &game),
            route => route,
        }
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_url())
    }
}

impl From<Route> for String {
    fn from(route: Route) -> Self {
        route.to_url()
    }
}

/// Whether a link's `href` is a route, as opposed to another document or an anchor in this one.
pub fn is_route_url(href: &str) -> bool {
    href.starts_with("#/")
}

/// The `key=value` pairs of a URL's query, without the `?`.
pub fn format_query(query: &OptionList) -> String {
    let mut text = String::new();
    for (key, value) in query.iter() {
        if !text.is_empty() {
            text.push('&');
        }
        encode_into(&mut text, key, is_unreserved);
        if key != REVIEW_KEY {
            text.push('=');
        }
        encode_into(&mut text, value, select_literal_bytes(key));
    }
    text
}

/// The bytes that are written unescaped in the value of `key`.
fn select_literal_bytes(key: &str) -> fn(u8) -> bool {
    match key {
        // These values are themselves URLs.
        "back" | "versus" => is_unreserved,
        "position" => |byte| byte == b'=' || is_unreserved(byte),
        // `time=10+5` is read back as `10 5`, which a time control's parser also accepts.
        _ => |byte| !b"%&#".contains(&byte),
    }
}

/// Replaces the query parameter `key` of `url` with a new one at the end. The other parameters keep
/// the encoding that their author chose.
pub fn replace_parameter(url: &str, key: &str, value: &str) -> String {
    let (path, query) = split_query(url);
    let mut new_url = [path, "?"].concat();
    for pair in split_pairs(query).filter(|pair| split_pair(pair).0 != key) {
        new_url.extend([pair, "&"]);
    }
    new_url.extend([key, "="]);
    encode_into(&mut new_url, value, is_unreserved);
    new_url
}

fn parse_query(text: &str) -> OptionList {
    let mut query = OptionList::default();
    for (key, value) in split_pairs(text).map(split_pair) {
        query.push(
            &decode_component(key).trim().to_ascii_lowercase(),
            decode_component(value).trim(),
        );
    }
    query
}

fn split_query(url: &str) -> (&str, &str) {
    url.split_once('?').unwrap_or((url, ""))
}

fn split_pairs(query: &str) -> impl Iterator<Item = &str> {
    query.split('&').filter(|pair| !pair.is_empty())
}

fn split_pair(pair: &str) -> (&str, &str) {
    pair.split_once('=').unwrap_or((pair, ""))
}
