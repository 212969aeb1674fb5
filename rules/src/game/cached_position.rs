//! A position with its game and a lazily generated action list.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use crate::game::effect::EffectSink;
use crate::game::traits::{Notation, Rules};

pub(crate) struct CachedPosition<G: Rules> {
    pub game: Rc<G>,
    pub position: G::Position,
    action_cache: RefCell<Option<ActionList<G::Action>>>,
}

/// The `legal_count` legal actions, followed by the table events.
pub(crate) struct ActionList<A> {
    pub actions: Vec<A>,
    pub legal_count: usize,
}

impl<G: Rules> CachedPosition<G> {
    pub fn new(game: Rc<G>, position: G::Position) -> Self {
        Self { game, position, action_cache: RefCell::new(None) }
    }

    pub fn action_list(&self) -> Ref<'_, ActionList<G::Action>> {
        if self.action_cache.borrow().is_none() {
            let (mut actions, mut legal_count) = (Vec::new(), 0);
            if self.game.turn(&self.position).outcome().is_none() {
                self.game.generate_actions(&self.position, &mut actions);
                legal_count = actions.len();
                self.game.generate_events(&self.position, &mut actions);
            }
            self.action_cache.replace(Some(ActionList { actions, legal_count }));
        }
        Ref::map(self.action_cache.borrow(), |cache| {
            cache.as_ref().expect("the action cache was filled above")
        })
    }

    pub fn clear_action_cache(&self) {
        self.action_cache.replace(None);
    }

    pub fn action_at(&self, index: usize) -> G::Action {
        self.action_list().actions[index]
    }
}

impl<G: Notation> CachedPosition<G> {
    /// Formats one seat's action sequence as move tokens.
    pub fn format_sequence(&self, sequence: &[G::Action]) -> Vec<String> {
        let game = &*self.game;
        let (mut position, mut tokens, mut token) =
            (self.position.clone(), Vec::new(), String::new());
        let turn = game.turn(&position);
        for &action in sequence {
            // Hidden information may have ended the game earlier than the search expected.
            if game.turn(&position) != turn {
                break;
            }
            token += &game.format_action(&position, action);
            game.apply_action(&mut position, action, &mut EffectSink::disabled());
            if !game.is_mid_move(&position) {
                tokens.push(std::mem::take(&mut token));
            }
        }
        tokens
    }
}
