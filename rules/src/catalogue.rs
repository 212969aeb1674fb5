//! The games that can be played.

use std::cell::Cell;

use crate::error::Error;
use crate::game::{GameInfo, LIMITS_OPTION, OptionList, OptionSpec, Options};
use crate::games::{CATALOGUE_ENTRIES, CatalogueEntry};

/// The game and options whose rules equal those of a standard game, so that its records can be
/// read.
pub(crate) struct StandardGame {
    pub game_id: &'static str,
    pub options: &'static str,
}

impl StandardGame {
    /// Whether `game` with `options` has this standard game's moves. `limits` is ignored, since it
    /// only ends a game sooner.
    pub fn matches_game(&self, game: &GameInfo, options: &Options) -> bool {
        let is_option_equal =
            |(key, value)| key == LIMITS_OPTION.key || options.value(key) == value;
        game.id == self.game_id && OptionList::parse(self.options).iter().all(is_option_equal)
    }
}

pub(crate) const CHESS: StandardGame =
    StandardGame { game_id: "nuclear", options: "pawns=inert limits=off" };
pub(crate) const DRAUGHTS: StandardGame =
    StandardGame { game_id: "alien-checkers", options: "cards=off limits=off" };

/// Every game, in the order of the front page.
pub fn games() -> impl Iterator<Item = &'static GameInfo> {
    CATALOGUE_ENTRIES.iter().map(|entry| entry.info)
}

/// The game with this id, in any letter case.
pub fn find(id: &str) -> Result<&'static GameInfo, Error> {
    find_entry(id).map(|entry| entry.info)
}

/// The choices of `option` that are valid with the other options in `options`. Empty if the option
/// does not apply. It starts no game, so the game's code need not be loaded.
#[doc(hidden)]
pub fn list_choices(
    game: &GameInfo,
    option: &OptionSpec,
    options: &str,
) -> Vec<(&'static str, &'static str)> {
    let options = OptionList::parse(options);
    let get_value = |key: &str| {
        let get_default =
            || game.options().find(|spec| spec.key == key).map(OptionSpec::default_value);
        options.get(key).or_else(get_default).unwrap_or_default()
    };
    if option
        .only_when
        .is_some_and(|(key, required_value)| !get_value(key).eq_ignore_ascii_case(required_value))
    {
        return Vec::new();
    }
    let seat_count = option.seat_count_key.and_then(|key| get_value(key).parse().ok());
    option.choices.iter().copied().take(seat_count.unwrap_or(usize::MAX)).collect()
}

type GamePredicate = fn(&GameInfo) -> bool;

thread_local! {
    static IS_LOADED: Cell<GamePredicate> = const { Cell::new(|_| true) };
}

/// For a page that loads each game's code lazily: only games that satisfy `is_loaded` can be
/// started.
#[doc(hidden)]
pub fn set_loaded_predicate(is_loaded: GamePredicate) {
    IS_LOADED.set(is_loaded);
}

/// The entry for `id`, or an error if the game is unknown or its code is not loaded.
pub(crate) fn find_loaded_entry(id: &str) -> Result<&'static CatalogueEntry, Error> {
    let entry = find_entry(id)?;
    let create_error =
        || Error::Record(format!("this page cannot open a game of {}", entry.info.name));
    if IS_LOADED.get()(entry.info) { Ok(entry) } else { Err(create_error()) }
}

fn find_entry(id: &str) -> Result<&'static CatalogueEntry, Error> {
    let matching_entry =
        CATALOGUE_ENTRIES.iter().find(|entry| entry.info.id.eq_ignore_ascii_case(id.trim()));
    matching_entry.ok_or_else(|| Error::UnknownGame(id.into()))
}
