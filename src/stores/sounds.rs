use leptos::prelude::*;
use xenoboard_match::{Command, EffectHandler, Event, Match, Millis, Sound};

use crate::platform::sound;
use crate::ui::settings::Settings;

pub struct SoundHandler(pub Settings);

impl EffectHandler for SoundHandler {
    fn handle(&mut self, _: &Match, commands: &[Command], _: Millis) -> Vec<Event> {
        for command in commands.iter().filter(|_| !self.0.is_muted.get_untracked()) {
            match command {
                Command::PlaySound(Sound::Keyframe(cue)) => sound::play_cue(*cue),
                Command::PlaySound(Sound::GameOver) => sound::play_game_over(),
                _ => {}
            }
        }
        Vec::new()
    }
}
