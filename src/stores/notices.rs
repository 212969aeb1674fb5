use leptos::prelude::*;
use xenoboard_match::{Command, EffectHandler, Event, Match, Millis, Player};

use crate::ui::toast;

/// Shows a match's notices as toasts, and clears them when a human player moves.
pub struct NoticeHandler {
    /// Notified whenever the game changes.
    pub game_changed: Trigger,
}

impl EffectHandler for NoticeHandler {
    fn handle(&mut self, state: &Match, commands: &[Command], _: Millis) -> Vec<Event> {
        for command in commands {
            match command {
                Command::Notify(notice) => toast::show_alert(&notice.to_string()),
                Command::Moved { seat, .. } if state.game().player(*seat) == Player::Human => {
                    toast::clear_transient_toast()
                }
                Command::Save => self.game_changed.notify(),
                _ => {}
            }
        }
        Vec::new()
    }
}
