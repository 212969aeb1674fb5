//! Records the streak day and the bot win at the end of a game.

use std::rc::Rc;

use xenoboard_match::{Command, EffectHandler, Event, Game, Match, Millis, Mode};
use xenoboard_rules::{Level, Outcome};

use super::{days, wins};
use crate::storage::key_value::KeyValueStore;

pub struct AchievementHandler {
    storage: Rc<dyn KeyValueStore>,
    get_today: fn() -> usize,
}

impl AchievementHandler {
    /// `get_today` returns the days since 1970 in the local time zone.
    pub fn new(storage: Rc<dyn KeyValueStore>, get_today: fn() -> usize) -> Self {
        Self { storage, get_today }
    }
}

impl EffectHandler for AchievementHandler {
    fn handle(&mut self, state: &Match, commands: &[Command], _: Millis) -> Vec<Event> {
        let game = state.game();
        for command in commands {
            if let Command::GameEnded(outcome) = command
                && state.mode() == Mode::Play
                && game.human_seats().next().is_some()
            {
                days::record_day(&*self.storage, (self.get_today)());
                if let Some(level) = find_beaten_level(game, *outcome) {
                    wins::record_win(&*self.storage, game.session().game(), level);
                }
            }
        }
        Vec::new()
    }
}

/// The weakest bot's level, if a sole human beat only bots, from the standard start position and
/// without any resignation or timeout.
fn find_beaten_level(game: &Game, outcome: Outcome) -> Option<Level> {
    let (session, human_seat) = (game.session(), game.sole_human()?);
    let is_eligible = outcome.winners().eq([human_seat])
        && session.start_position().is_none()
        && !game.has_remote()
        && !session.moves().iter().any(|played_move| played_move.is_termination());
    game.seats().filter_map(|seat| game.player(seat).level()).min().filter(|_| is_eligible)
}
