use crate::game::options::{LIMITS_OPTION, OptionSpec};
use crate::game::seat::Seat;

/// A game's catalogue metadata.
#[derive(Debug, PartialEq, Eq)]
pub struct GameInfo {
    pub id: &'static str,
    pub name: &'static str,
    /// A one-sentence pitch for new players.
    pub tagline: &'static str,
    /// How to win, in one sentence.
    pub goal: &'static str,
    /// Who invented it, as a sentence.
    pub credit: &'static str,
    /// Which of its rules are our reconstruction, as a sentence.
    pub reconstruction: Option<&'static str>,
    /// The minimum and maximum number of seats.
    pub seats: (usize, usize),
    /// Incremented when a rule changes, so that older records replay by the older rule.
    pub revision: u32,
    /// Named sets of options. The first is the default.
    pub presets: &'static [Preset],
    #[doc(hidden)]
    pub first_game: FirstGame,
    pub(crate) game_options: &'static [OptionSpec],
    /// The sprite sheets that it uses: directories of `games/` or `common/` that contain an
    /// `art.svg`.
    #[doc(hidden)]
    pub sprite_sheets: &'static [&'static str],
    /// Moves from the first preset's start to the position shown on the front page.
    #[doc(hidden)]
    pub showcase_moves: &'static str,
    /// Whether its directory contains a `puzzles.txt`.
    pub(crate) has_puzzles: bool,
}

impl GameInfo {
    /// Its options, ending with `limits`, which every game takes.
    pub fn options(&self) -> impl Iterator<Item = &'static OptionSpec> + use<> {
        self.game_options.iter().chain([&LIMITS_OPTION])
    }
}

/// The game that the Play button starts for a new player.
#[derive(Debug, PartialEq, Eq)]
pub struct FirstGame {
    /// An index into [`GameInfo::presets`].
    pub preset_index: usize,
    /// The number of seats in that preset.
    pub seat_count: usize,
    /// The new player's seat: the easier side, if there is one.
    pub seat: Seat,
}

impl FirstGame {
    /// The first of two seats, in the default preset.
    pub(crate) const DEFAULT: Self = Self { preset_index: 0, seat_count: 2, seat: Seat::FIRST };
}

/// A named set of options.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Preset {
    pub name: &'static str,
    pub about: &'static str,
    /// As in a record's `Options` tag.
    pub options: &'static str,
}

impl Preset {
    pub(crate) const fn new(
        name: &'static str,
        about: &'static str,
        options: &'static str,
    ) -> Self {
        Self { name, about, options }
    }
}
