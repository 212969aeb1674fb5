//! An effect handler that views can read and update while the match runtime runs it.

use std::cell::RefCell;
use std::rc::Rc;

use leptos::prelude::*;
use xenoboard_match::{EffectHandler, Match};

use super::match_store::MatchStore;

pub struct HandlerStore<D> {
    handler: StoredValue<Rc<RefCell<D>>, LocalStorage>,
    pub match_store: MatchStore,
}

impl<D> Copy for HandlerStore<D> {}

impl<D> Clone for HandlerStore<D> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<D: EffectHandler + 'static> HandlerStore<D> {
    /// Registers `handler` with `match_store`.
    pub fn new(match_store: MatchStore, handler: D) -> Self {
        let handler = Rc::new(RefCell::new(handler));
        match_store.add_handler(Box::new(handler.clone()));
        Self { handler: StoredValue::new_local(handler), match_store }
    }

    /// Reads the handler without subscribing to any signal.
    pub fn read_handler<T>(self, selector: impl FnOnce(&D) -> T) -> T {
        selector(&self.handler.read_value().borrow())
    }

    pub fn derive_memo<T>(self, selector: impl Fn(&D) -> T + Send + Sync + 'static) -> Memo<T>
    where
        T: PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| {
            self.match_store.event_processed.track();
            self.read_handler(&selector)
        })
    }

    /// Applies `action` to the handler, then ticks the match so that the change takes effect.
    pub fn update_handler<T>(self, action: impl FnOnce(&mut D, &Match) -> T) -> T {
        let result = self
            .match_store
            .read_state(|state| action(&mut self.handler.read_value().borrow_mut(), state));
        self.match_store.tick();
        result
    }
}
