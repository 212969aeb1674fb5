//! The position after each step of a game. A long game with chains has tens of thousands, so only
//! checkpoints are stored and the rest are replayed on demand.

use std::cell::RefCell;
use std::rc::Rc;

use crate::dyn_position::DynPosition;
use crate::game::{EffectSink, Seat};

/// The number of steps between checkpoints.
const CHECKPOINT_INTERVAL: usize = 64;
/// Enough for the current position, a displayed position that lags behind it, and a lookback from
/// each.
const MAX_CACHED_SEGMENTS: usize = 6;

/// A transition between two positions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Step {
    Action(usize),
    /// A seat resigns, and the others play on.
    Resignation(Seat),
}

impl Step {
    /// Reapplies the step to `previous_position`, in which it was first applied.
    pub fn apply_to(
        self,
        previous_position: &dyn DynPosition,
        effects: &mut EffectSink,
    ) -> Rc<dyn DynPosition> {
        match self {
            Self::Action(action) => previous_position.apply_action(action, effects),
            Self::Resignation(seat) => previous_position
                .remove_player(seat, effects)
                .expect("the resignation was valid when it was recorded"),
        }
    }
}

#[derive(Clone)]
pub(crate) struct History {
    steps: Vec<Step>,
    /// The first position of each segment.
    checkpoints: Vec<Rc<dyn DynPosition>>,
    current_position: Rc<dyn DynPosition>,
    /// An LRU cache of segments, the most recently used last.
    segment_cache: RefCell<Vec<Segment>>,
}

#[derive(Clone)]
struct Segment {
    segment_index: usize,
    /// The positions from its checkpoint up to the last one requested.
    positions: Vec<Rc<dyn DynPosition>>,
}

impl History {
    pub fn new(start: Rc<dyn DynPosition>) -> Self {
        let (steps, segment_cache) = Default::default();
        Self { steps, checkpoints: vec![start.clone()], current_position: start, segment_cache }
    }

    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    pub fn current_position(&self) -> &Rc<dyn DynPosition> {
        &self.current_position
    }

    /// The step applied to the position at `step_index`.
    pub fn step_at(&self, step_index: usize) -> Step {
        self.steps[step_index]
    }

    /// The action applied at `step_index`. `None` for a resignation.
    pub fn action_at(&self, step_index: usize) -> Option<usize> {
        if let Step::Action(action) = self.steps[step_index] { Some(action) } else { None }
    }

    /// The position after `step_index` steps.
    pub fn position_at(&self, step_index: usize) -> Rc<dyn DynPosition> {
        if step_index == self.step_count() {
            return self.current_position.clone();
        }
        let segment_index = step_index / CHECKPOINT_INTERVAL;
        let mut segment_cache = self.segment_cache.borrow_mut();
        let mut segment =
            match segment_cache.iter().position(|segment| segment.segment_index == segment_index) {
                Some(index) => segment_cache.remove(index),
                None => Segment {
                    segment_index,
                    positions: vec![self.checkpoints[segment_index].clone()],
                },
            };
        for offset in segment.positions.len() - 1..step_index % CHECKPOINT_INTERVAL {
            let step = self.steps[segment_index * CHECKPOINT_INTERVAL + offset];
            let next_position =
                step.apply_to(&*segment.positions[offset], &mut EffectSink::disabled());
            segment.positions[offset].release_action_cache();
            segment.positions.push(next_position);
        }
        let position = segment.positions[step_index % CHECKPOINT_INTERVAL].clone();
        if segment_cache.len() == MAX_CACHED_SEGMENTS {
            segment_cache.remove(0);
        }
        segment_cache.push(segment);
        position
    }

    pub fn push(&mut self, step: Step, next_position: Rc<dyn DynPosition>) {
        self.current_position.release_action_cache();
        self.steps.push(step);
        if self.step_count().is_multiple_of(CHECKPOINT_INTERVAL) {
            self.checkpoints.push(next_position.clone());
        }
        self.current_position = next_position;
    }

    /// Discards the steps from `step_index` on.
    pub fn truncate(&mut self, step_index: usize) {
        if step_index == self.step_count() {
            return;
        }
        self.current_position = self.position_at(step_index);
        self.steps.truncate(step_index);
        self.checkpoints.truncate(step_index / CHECKPOINT_INTERVAL + 1);
        self.segment_cache
            .get_mut()
            .retain(|segment| (segment.segment_index + 1) * CHECKPOINT_INTERVAL <= step_index);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Session, catalogue};

    #[test]
    fn position_at_is_correct_under_random_access_and_truncation() {
        let mut rng = fastrand::Rng::with_seed(1);
        let format_position = |position: &Rc<dyn DynPosition>| position.to_setup().to_string();
        let mut max_steps = 0;
        for game in catalogue::games() {
            let mut history =
                History::new(Session::new(game.id, "").unwrap().current_position().clone());
            let mut expected_positions = vec![format_position(history.current_position())];
            for _ in 0..1500 {
                let (current_position, step_index) =
                    (history.current_position().clone(), rng.usize(..expected_positions.len()));
                assert_eq!(
                    format_position(&history.position_at(step_index)),
                    expected_positions[step_index],
                    "{}",
                    game.id
                );
                if current_position.legal_action_count() == 0 || rng.usize(..500) == 0 {
                    history.truncate(step_index);
                    expected_positions.truncate(step_index + 1);
                } else {
                    let action = rng.usize(..current_position.legal_action_count());
                    let next_position =
                        current_position.apply_action(action, &mut EffectSink::disabled());
                    expected_positions.push(format_position(&next_position));
                    history.push(Step::Action(action), next_position);
                }
                max_steps = max_steps.max(history.step_count());
            }
        }
        assert!(max_steps > CHECKPOINT_INTERVAL * (MAX_CACHED_SEGMENTS + 1));
    }
}
