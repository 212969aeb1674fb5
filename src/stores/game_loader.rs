//! Loads a game for the play page: a new one, a saved one, or one passed from another page.

use std::cell::Cell;
use std::pin::Pin;

use xenoboard_client::LoadError;
use xenoboard_client::handlers::link::LinkError;
use xenoboard_client::storage::SavedGameError;
use xenoboard_config::{GamePage, RouteError};
use xenoboard_match::{Clocks, Event, Game, Match, Mode, Player, PlayerError, TimeControlError};
use xenoboard_rules::{Error, GameInfo, OptionList, Session, quote_input};

use crate::platform::chunks::ChunkError;
use crate::platform::{storage, time, url};
use crate::ui::settings;

/// Each message completes the sentence "That address cannot be opened:".
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    Rules(#[from] Error),
    #[error(transparent)]
    Players(#[from] PlayerError),
    #[error(transparent)]
    Chunk(#[from] ChunkError),
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error(transparent)]
    Time(#[from] TimeControlError),
    #[error("a game by link cannot have a clock; Play a friend can")]
    ClockInLinkGame,
    /// A preformatted message, so that the source error's code stays in its chunk.
    #[error("{0}")]
    Other(String),
    #[error("this saved game {0}")]
    SavedGame(#[from] SavedGameError),
    #[error("that game is not saved in this browser; to hand a game to someone, use Share")]
    NotSaved,
    #[error(transparent)]
    Route(#[from] RouteError),
    #[error("this site has no variant {}", quote_input(.0))]
    UnknownVariant(String),
    #[error("{0} has no puzzles")]
    NoPuzzles(&'static str),
    #[error("{} is not a puzzle's number", quote_input(.0))]
    InvalidPuzzleNumber(String),
    #[error("the mode cannot be {}; it is play, replay, lesson or puzzle", quote_input(.0))]
    InvalidMode(String),
    #[error("guide cannot be {}; it is on or off", quote_input(.0))]
    InvalidGuide(String),
    #[error("a replay needs a record")]
    MissingRecord,
    #[error("it names no game")]
    MissingGame,
    #[error("its record is of {}, not of {}", quote_input(.actual), quote_input(.expected))]
    GameMismatch { actual: String, expected: String },
    /// The user navigated away. This error is never displayed.
    #[error("the visitor has gone elsewhere")]
    Cancelled,
}

impl OpenError {
    pub fn other(error: impl ToString) -> Self {
        Self::Other(error.to_string())
    }
}

pub type OpenFuture<T> = Pin<Box<dyn Future<Output = Result<T, OpenError>>>>;

/// A match that is ready to be rendered.
pub struct LoadedMatch {
    pub state: Match,
    /// The first event to send.
    pub initial_event: Event,
    /// The stored text that the game was loaded from.
    pub saved_text: Option<String>,
    pub notice: Option<&'static str>,
}

impl LoadedMatch {
    pub fn new(game: Game, mode: Mode) -> Self {
        // A resumed game replays its last move.
        let has_started = mode == Mode::Play && !game.session().analyser().list_turns().is_empty();
        let initial_event = if has_started { Event::RepeatLastMove } else { Event::Tick };
        Self { state: Match::new(game, mode), initial_event, saved_text: None, notice: None }
    }
}

thread_local! {
    static PENDING_MATCH: Cell<Option<LoadedMatch>> = const { Cell::new(None) };
    static PENDING_ANALYSIS: Cell<Option<(String, usize)>> = const { Cell::new(None) };
}

/// Opens the record `text` in the analysis board, after `move_count` moves.
pub fn navigate_to_analysis(game: &GameInfo, text: String, move_count: usize) {
    PENDING_ANALYSIS.set(Some((text, move_count)));
    url::navigate_to(&url::format_page_url(GamePage::Analysis, game));
}

pub fn take_pending_analysis() -> Option<(String, usize)> {
    PENDING_ANALYSIS.take()
}

/// Opens the play page with a game that has no URL yet.
pub fn navigate_to_match(loaded_match: LoadedMatch) {
    let url = url::format_page_url(GamePage::Play, loaded_match.state.session().game());
    PENDING_MATCH.set(Some(loaded_match));
    url::navigate_to(&url);
}

pub fn take_pending_match() -> Option<LoadedMatch> {
    PENDING_MATCH.take()
}

pub fn parse_players(query: &mut OptionList) -> Result<Vec<Player>, PlayerError> {
    query.remove("seats").map_or(Ok(Vec::new()), |seats| Player::parse_list(&seats))
}

/// Parses the `guide` parameter. `on` has no effect if the user has turned tips off.
pub fn parse_guide_setting(query: &mut OptionList) -> Result<Option<bool>, OpenError> {
    match query.remove("guide").map(|value| value.to_ascii_lowercase()).as_deref() {
        None => Ok(None),
        Some("on") => Ok(Some(settings::is_enabled(settings::GUIDE_SETTING))),
        Some("off") => Ok(Some(false)),
        Some(value) => Err(OpenError::InvalidGuide(value.into())),
    }
}

/// Creates the game that a URL's `game_id` and `query` specify.
pub fn create_game(game_id: &str, mut query: OptionList) -> Result<Game, OpenError> {
    let (players, position) = (parse_players(&mut query)?, query.remove("position"));
    let is_guided = parse_guide_setting(&mut query)?.unwrap_or(false);
    let clocks = query
        .remove("time")
        .map(|time_control| time_control.parse().map(Clocks::new))
        .transpose()?;
    let create_session =
        |options: &str| Session::from_parts(game_id, options, position.as_deref(), None);
    let mut session = create_session(&query.to_string())?;
    if players.len() > 1 && players.len() != session.seats() {
        // The `seats` parameter implies the player count.
        query.push("players", &players.len().to_string());
        session = create_session(&query.to_string()).unwrap_or(session);
    }
    session.set_seed(time::generate_random());
    Ok(Game {
        is_guided,
        clocks,
        ..Game::with_default_players(storage::open_repository().generate_id(), session, players)?
    })
}

/// Like [`create_game`], but for a match on this device, where a game by link cannot have a clock.
pub fn create_local_game(game_id: &str, query: OptionList) -> Result<Game, OpenError> {
    let game = create_game(game_id, query)?;
    if game.has_remote() && game.clocks.is_some() {
        Err(OpenError::ClockInLinkGame)
    } else {
        Ok(game)
    }
}
