//! The state of the new game form.

use std::iter::repeat;

use leptos::prelude::*;
use xenoboard_match::{Player, TimeControl};
use xenoboard_rules::{Error, GameInfo, Level, OptionList, OptionSpec, Session, catalogue};

use super::ladder::Ladder;
use crate::platform::{storage, url};

/// The form's values, which are stored for the next visit.
#[derive(Clone)]
pub struct NewGameForm {
    pub game: &'static GameInfo,
    values: OptionList,
    /// The start position of an author's variant. Changing any option clears it.
    position: Option<String>,
    /// One for every seat that the game could have.
    pub players: Vec<Player>,
    pub time_control: RwSignal<Option<TimeControl>>,
}

impl NewGameForm {
    fn format_storage_key(game: &GameInfo) -> String {
        format!("form:{}", game.id)
    }

    pub fn load(game: &'static GameInfo) -> Self {
        let stored_text =
            storage::get_local_storage().get(&Self::format_storage_key(game)).unwrap_or_default();
        let (seats, options) = stored_text.split_once(' ').unwrap_or(("", game.presets[0].options));
        let mut players = Player::parse_list(seats).unwrap_or_default();
        let next_level = Ladder::load(game).next_level;
        let default_players = Player::for_first_game(game, next_level)
            .into_iter()
            .chain(repeat(Player::Bot(next_level)));
        players.extend(default_players.take(game.seats.1).skip(players.len()));
        let time_control = OptionList::parse(options)
            .get("time")
            .and_then(|time_control| time_control.parse().ok());
        let mut form = Self {
            game,
            values: OptionList::default(),
            position: None,
            players,
            time_control: RwSignal::new(time_control),
        };
        form.apply_options(options, None);
        form
    }

    pub fn save(&self) {
        let options =
            url::append_time_control(&self.format_options(), self.time_control.get_untracked());
        let text = format!("{} {options}", Player::format_list(&self.players));
        storage::store_preference(&Self::format_storage_key(self.game), &text);
    }

    pub fn apply_options(&mut self, options: &str, position: Option<String>) {
        self.position = position;
        self.values = OptionList::parse(options);
    }

    pub fn get_value(&self, option: &OptionSpec) -> &str {
        self.values.get(option.key).unwrap_or(option.default_value())
    }

    pub fn set_value(&mut self, option: &OptionSpec, value: &str) {
        self.position = None;
        self.values.set(option.key, value.trim());
        // A value that is no longer available is reset to its default.
        for other_option in
            self.game.options().filter(|other_option| other_option.key != option.key)
        {
            let is_current_value = |choice: &(&str, &str)| choice.0 == self.get_value(other_option);
            if other_option.choices.iter().any(is_current_value)
                && !self.list_choices(other_option).iter().any(is_current_value)
            {
                self.values.remove(other_option.key);
            }
        }
    }

    pub fn list_choices(&self, option: &'static OptionSpec) -> Vec<(&'static str, &'static str)> {
        catalogue::list_choices(self.game, option, &self.format_options())
    }

    pub fn is_applicable(&self, option: &OptionSpec) -> bool {
        let is_satisfied = |(key, value)| {
            self.game.options().any(|other_option| {
                other_option.key == key && self.get_value(other_option) == value
            })
        };
        option.only_when.is_none_or(is_satisfied)
    }

    /// Omits options that have their default value.
    pub fn format_options(&self) -> String {
        let is_overridden = |option: &&OptionSpec| {
            self.is_applicable(option) && self.get_value(option) != option.default_value()
        };
        let pairs = self
            .game
            .options()
            .filter(is_overridden)
            .map(|option| (option.key, self.get_value(option)));
        pairs.collect::<OptionList>().to_string()
    }

    pub fn has_variant_options(&self) -> bool {
        self.game.options().any(|option| {
            option.group.is_some() && self.get_value(option) != option.default_value()
        })
    }

    pub fn position(&self) -> Option<String> {
        self.position.clone()
    }

    pub fn matches_preset(&self, options: &str, position: Option<&str>) -> bool {
        let mut preset_form = self.clone();
        preset_form.apply_options(options, None);
        preset_form.format_options() == self.format_options()
            && position == self.position.as_deref()
    }

    /// Sets every bot seat to `level`, or the last of `seat_count` seats if there is no bot.
    pub fn set_opponent(&mut self, level: Level, seat_count: usize) {
        if self.list_bot_levels(seat_count).next().is_none() {
            self.players[seat_count - 1] = Player::Bot(level);
        }
        for player in &mut self.players {
            if let Player::Bot(bot_level) = player {
                *bot_level = level;
            }
        }
    }

    /// The levels of the bots in the first `seat_count` seats.
    pub fn list_bot_levels(&self, seat_count: usize) -> impl Iterator<Item = Level> {
        self.players[..seat_count].iter().filter_map(|player| match *player {
            Player::Bot(level) => Some(level),
            _ => None,
        })
    }

    pub fn create_session(&self) -> Result<Session, Error> {
        Session::from_parts(self.game.id, &self.format_options(), self.position.as_deref(), None)
    }
}
