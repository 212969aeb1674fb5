//! Runs a match with its effect handlers.

use std::cell::RefCell;
use std::rc::Rc;

use crate::clock::Millis;
use crate::command::Command;
use crate::event::Event;
use crate::state::Match;

/// Bounds one dispatch, so that handlers that keep triggering each other cannot block the thread.
const MAX_DISPATCH_ROUNDS: usize = 10_000;

/// Moves for a seat or for chance, or carries out a match's commands.
pub trait EffectHandler {
    /// Called after every event with the resulting `commands`. A handler that is waiting for an
    /// asynchronous result returns no events, and arranges a tick when the result arrives.
    fn handle(&mut self, state: &Match, commands: &[Command], now: Millis) -> Vec<Event>;

    /// The time at which the next tick is needed.
    fn wake_at(&self) -> Option<Millis> {
        None
    }
}

/// A handler that is shared with the UI.
impl<H: EffectHandler> EffectHandler for Rc<RefCell<H>> {
    fn handle(&mut self, state: &Match, commands: &[Command], now: Millis) -> Vec<Event> {
        self.borrow_mut().handle(state, commands, now)
    }

    fn wake_at(&self) -> Option<Millis> {
        self.borrow().wake_at()
    }
}

pub struct MatchRuntime {
    state: Match,
    handlers: Vec<Box<dyn EffectHandler>>,
    /// The handlers' events that the last dispatch left unapplied at `MAX_DISPATCH_ROUNDS`.
    pending_events: Vec<Event>,
    last_dispatch_at: Millis,
}

impl MatchRuntime {
    pub fn new(state: Match, handlers: Vec<Box<dyn EffectHandler>>) -> Self {
        Self { state, handlers, pending_events: Vec::new(), last_dispatch_at: 0 }
    }

    pub fn add_handler(&mut self, handler: Box<dyn EffectHandler>) {
        self.handlers.push(handler);
    }

    pub fn state(&self) -> &Match {
        &self.state
    }

    /// With reduced motion, moves are displayed without animation.
    pub fn set_reduced_motion(&mut self, is_motion_reduced: bool) {
        self.state.playback.is_motion_reduced = is_motion_reduced;
    }

    /// Applies any pending events, `event`, and then the handlers' events until they return none.
    pub fn dispatch(&mut self, event: Event, now: Millis) {
        self.last_dispatch_at = now;
        let events = &mut self.pending_events;
        events.push(event);
        for _ in 0..MAX_DISPATCH_ROUNDS {
            let mut commands = Vec::new();
            for event in events.drain(..) {
                commands.extend(self.state.apply(event, now));
            }
            for handler in &mut self.handlers {
                events.extend(handler.handle(&self.state, &commands, now));
            }
            if events.is_empty() {
                return;
            }
        }
    }

    /// The time at which the next tick is needed. It is due immediately while events are pending.
    pub fn wake_at(&self) -> Option<Millis> {
        self.handlers
            .iter()
            .filter_map(|handler| handler.wake_at())
            .chain(self.state.wake_at())
            .chain((!self.pending_events.is_empty()).then_some(self.last_dispatch_at))
            .min()
    }
}
