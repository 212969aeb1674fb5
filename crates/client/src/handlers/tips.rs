//! Shows each rule tip of a guided game once, when it first applies.

use std::rc::Rc;

use xenoboard_match::{Command, EffectHandler, Event, Match, Millis};
use xenoboard_rules::GameInfo;
use xenoboard_rules::presentation::InputTarget;
use xenoboard_rules::view::tips::{Tip, TipSet};

use crate::storage::progress::keys;
use crate::storage::{KeyValueStore, set_best_effort};

/// The minimum display time of a tip. A drag passes through an input state too quickly to read one.
const MIN_DISPLAY_MS: Millis = 3_000;
const MAX_VISIBLE_TIPS: usize = 2;

/// Identifies a point at which a human can act: the game id, its step count and the selected
/// targets.
type InputState = (String, usize, Vec<InputTarget>);

struct VisibleTip {
    tip: Tip,
    shown_at: Millis,
    /// The input state that triggered the tip has passed.
    is_stale: bool,
}

pub struct TipHandler {
    tips: TipSet,
    storage: Rc<dyn KeyValueStore>,
    /// The key of the stored names of seen tips.
    storage_key: String,
    /// An in-memory copy, for when storage is blocked.
    seen_tip_names: Vec<String>,
    input_state: Option<InputState>,
    visible_tips: Vec<VisibleTip>,
}

/// Clears the seen tips of `game`, so that the next [`TipHandler`] shows them again.
pub fn reset_seen_tips(storage: &dyn KeyValueStore, game: &GameInfo) {
    storage.remove(&keys::format_key(keys::TIPS, game));
}

impl TipHandler {
    pub fn new(tips: TipSet, game: &GameInfo, storage: Rc<dyn KeyValueStore>) -> Self {
        Self {
            tips,
            storage,
            storage_key: keys::format_key(keys::TIPS, game),
            seen_tip_names: Vec::new(),
            input_state: None,
            visible_tips: Vec::new(),
        }
    }

    /// Oldest first.
    pub fn visible_tips(&self) -> Vec<Tip> {
        self.visible_tips.iter().map(|visible_tip| visible_tip.tip.clone()).collect()
    }

    pub fn dismiss_tips(&mut self) {
        self.visible_tips.clear();
    }

    fn show_next_tip(&mut self, state: &Match, now: Millis) -> Option<()> {
        let stored_names = self.storage.get(&self.storage_key).unwrap_or_default();
        let is_seen = |name: &str| {
            stored_names
                .split(' ')
                .chain(self.seen_tip_names.iter().map(String::as_str))
                .any(|seen_name| seen_name == name)
        };
        let tip = self.tips.select_tip(state.session(), state.visible_input()?, &is_seen)?;
        set_best_effort(
            &*self.storage,
            &self.storage_key,
            format!("{stored_names} {}", tip.name).trim(),
        );
        self.seen_tip_names.push(tip.name.clone());
        self.visible_tips.push(VisibleTip { tip, shown_at: now, is_stale: false });
        self.visible_tips.drain(..self.visible_tips.len().saturating_sub(MAX_VISIBLE_TIPS));
        Some(())
    }
}

fn get_input_state(state: &Match) -> Option<InputState> {
    let input = state.visible_input().filter(|_| state.is_settled())?;
    Some((
        state.game().id.clone(),
        state.session().view().step_count(),
        input.selector.selection().to_vec(),
    ))
}

impl EffectHandler for TipHandler {
    fn handle(&mut self, state: &Match, _: &[Command], now: Millis) -> Vec<Event> {
        if !state.game().is_guided || state.game().winners().is_some() {
            (self.input_state, self.visible_tips) = (None, Vec::new());
            return Vec::new();
        }
        let input_state = get_input_state(state);
        let has_input_changed = self.input_state != input_state;
        self.input_state = input_state;
        self.visible_tips.retain_mut(|visible_tip| {
            // A tip could cover the hint's arrow.
            visible_tip.is_stale |= has_input_changed || state.has_hint();
            !visible_tip.is_stale || now < visible_tip.shown_at + MIN_DISPLAY_MS
        });
        if has_input_changed && self.input_state.is_some() {
            self.show_next_tip(state, now);
        }
        Vec::new()
    }

    fn wake_at(&self) -> Option<Millis> {
        self.visible_tips
            .iter()
            .filter(|visible_tip| visible_tip.is_stale)
            .map(|visible_tip| visible_tip.shown_at + MIN_DISPLAY_MS)
            .min()
    }
}
