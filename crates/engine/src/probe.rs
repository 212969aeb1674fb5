//! Lets the benchmarks in scripts/bench play and time the engine with an injected clock.

use js_sys::Function;
use wasm_bindgen::prelude::*;
use xenoboard_rules::{Bot, Level, Seat, Session, catalogue};

/// A line for each preset: the game's id, a space, and the options.
#[wasm_bindgen]
pub fn list_presets() -> Vec<String> {
    let format_presets = |game: &'static xenoboard_rules::GameInfo| {
        game.presets.iter().map(|preset| format!("{} {}", game.id, preset.options))
    };
    catalogue::games().flat_map(format_presets).collect()
}

#[wasm_bindgen]
pub struct Probe(Session);

#[wasm_bindgen]
impl Probe {
    #[wasm_bindgen(constructor)]
    pub fn new(game: &str, options: &str, position: Option<String>) -> Result<Probe, JsError> {
        let mut probe = Self(Session::from_parts(game, options, position.as_deref(), None)?);
        probe.play("")?;
        Ok(probe)
    }

    /// Plays the space-separated `tokens`, and then any chance moves.
    pub fn play(&mut self, tokens: &str) -> Result<(), JsError> {
        tokens.split_whitespace().try_for_each(|token| self.0.play(token))?;
        while self.0.roll().is_some() {}
        Ok(())
    }

    /// The number of the seat to move, until the game is over.
    pub fn seat_to_move(&self) -> Option<usize> {
        self.0.turn().seat().map(Seat::number)
    }

    pub fn winner(&self) -> Option<usize> {
        self.0.outcome()?.winners().next().map(Seat::number)
    }

    pub fn position(&self) -> String {
        self.0.position()
    }

    pub fn record(&self) -> String {
        self.0.record().to_string()
    }

    pub fn legal_moves(&self) -> Result<Vec<String>, JsError> {
        Ok(self.0.legal_moves()?)
    }

    pub fn perft(&self, depth: u32) -> Result<f64, JsError> {
        Ok(self.0.perft(depth)? as f64)
    }

    pub fn plan(&self, level: u8, seed: u32, clock: &Function) -> Result<String, JsError> {
        let get_time = || read_clock(clock);
        Ok(self.0.plan(&Bot::new(parse_level(level)?, seed.into(), &get_time)).join(" "))
    }

    pub fn plan_timed(&self, time_limit_ms: u32, seed: u32, clock: &Function) -> String {
        self.0.plan(&Bot::timed(time_limit_ms, seed.into(), &|| read_clock(clock))).join(" ")
    }

    pub fn count_search_nodes(&self, level: u8, seed: u32) -> Result<f64, JsError> {
        let bot = Bot::new(parse_level(level)?, seed.into(), &js_sys::Date::now);
        Ok(self.0.analyser().count_search_nodes(&bot) as f64)
    }
}

fn parse_level(number: u8) -> Result<Level, JsError> {
    Level::new(number).ok_or_else(|| JsError::new("a level is from 1 to 5"))
}

fn read_clock(clock: &Function) -> f64 {
    clock.call0(&JsValue::NULL).ok().and_then(|time| time.as_f64()).unwrap_throw()
}
