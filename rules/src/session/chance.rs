//! Deterministic chance moves, derived from the session's seed.

use super::{Move, MoveKind, Session};
use crate::game::Turn;
use crate::hash::compute_stable_hash;

impl Session {
    /// Sets the seed from which [`Session::roll`] draws. It starts as 0.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Plays and returns the chance move, if chance is to act.
    ///
    /// The outcome depends on the seed and the number of earlier chance moves, so undoing or
    /// reloading a game never changes a roll.
    pub fn roll(&mut self) -> Option<&Move> {
        self.apply_action(self.sample_chance_action()?);
        self.moves.last()
    }

    /// The token that [`Session::roll`] would play.
    #[doc(hidden)]
    pub fn peek_chance_token(&self) -> Option<String> {
        self.sample_chance_action().map(|action| self.current_position().format_action(action))
    }

    /// The tokens of every possible chance outcome in the current position.
    #[doc(hidden)]
    pub fn list_chance_tokens(&self) -> Vec<String> {
        let outcome_count = if self.turn() == Turn::Chance {
            self.current_position().legal_action_count()
        } else {
            0
        };
        (0..outcome_count).map(|action| self.current_position().format_action(action)).collect()
    }

    fn sample_chance_action(&self) -> Option<usize> {
        if self.turn() != Turn::Chance {
            return None;
        }
        let position = self.current_position();
        let chance_move_count =
            self.moves.iter().filter(|played_move| played_move.kind == MoveKind::Chance).count();
        // Weighted rendezvous hashing: each outcome is hashed once per unit of weight, and the
        // lowest hash wins. The result depends neither on the order of the outcomes nor on the
        // presence of those that lose.
        let compute_priority = |&action: &usize| {
            let token = position.format_action(action);
            let hash_inputs = [self.seed, chance_move_count as u64, token.len() as u64];
            let hash_copy = |copy_index: u32| {
                compute_stable_hash(&hash_inputs, &[token.as_bytes(), &copy_index.to_le_bytes()])
            };
            (0..position.chance_weight(action)).map(hash_copy).min().unwrap_or(u64::MAX)
        };
        (0..position.legal_action_count()).min_by_key(compute_priority)
    }
}
