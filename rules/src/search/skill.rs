//! The skill model of levels up to 2.5. They make human-like mistakes by missing actions and
//! replies, and each level misses fewer than the one below.
//!
//! Skill 200 is the unmodified search of level 2. Up to 100, the bot never searches the reply, and
//! the skill is its [`ActionFilter`] percentage. From 100 to 200 it considers all of its own
//! actions, and searches the reply on a growing fraction of its turns. From 200 to 300 it uses
//! level 3's search on a growing fraction of them.

use super::Evaluation;
use super::level::Level;
use crate::hash::{compute_stable_hash, hash_value};

const FULL_PERCENT: u16 = 100;

/// Samples the level whose search makes one decision, and returns it with the action filter.
pub(super) fn sample_strength(
    skill: Option<u16>,
    level: Level,
    seed: u64,
) -> (Level, ActionFilter) {
    let Some(skill) = skill else {
        return (level, ActionFilter { notice_percent: FULL_PERCENT, seed });
    };
    let sample = (compute_stable_hash(&[seed], &[b"skill"]) % u64::from(FULL_PERCENT)) as u16;
    let level = Level::new(((skill + sample) / FULL_PERCENT) as u8).unwrap_or(Level::WEAKEST);
    (level, ActionFilter { notice_percent: skill.min(FULL_PERCENT), seed })
}

/// Randomly hides actions. An action must pass [`Evaluation::miss_weight`] trials, each with
/// probability `notice_percent`. Every action of a chain must pass, so a longer chain is more
/// likely to be cut short.
#[derive(Clone, Copy)]
pub(super) struct ActionFilter {
    notice_percent: u16,
    seed: u64,
}

impl ActionFilter {
    /// Removes the missed actions, but always leaves at least one.
    #[inline(never)]
    pub fn filter_actions<G: Evaluation>(
        self,
        game: &G,
        position: &G::Position,
        actions: &mut Vec<G::Action>,
    ) {
        let hash_trial = |action, trial_index: u8| hash_value(&(self.seed, action, trial_index));
        let count_misses = |action| {
            let is_missed = |&trial_index: &u8| {
                hash_trial(action, trial_index) % u64::from(FULL_PERCENT)
                    >= self.notice_percent.into()
            };
            (0..game.miss_weight(position, action)).filter(is_missed).count()
        };
        let fallback_action = actions
            .iter()
            .copied()
            .min_by_key(|&action| (count_misses(action), hash_trial(action, u8::MAX)));
        actions.retain(|&action| Some(action) == fallback_action || count_misses(action) == 0);
    }
}
