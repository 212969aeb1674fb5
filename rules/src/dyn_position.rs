//! A type-erased position, so that the session is compiled once for all games. An action is
//! represented by its index in the position's action list.

use std::rc::Rc;

use crate::error::Error;
use crate::game::{
    CachedPosition, EffectSink, MoveError, Notation, Options, Seat, Setup, SetupError, SetupField,
    Turn,
};
use crate::geometry::Cell;
use crate::presentation::description::MoveDescription;
use crate::search::Evaluation;

/// All the traits that a game in the catalogue must implement.
pub(crate) trait Game: Notation + MoveDescription + Evaluation {}

impl<G: Notation + MoveDescription + Evaluation> Game for G {}

/// See [`crate::game::Rules`] and [`Notation`] for the methods of the same names.
pub(crate) trait DynPosition {
    fn min_revision(&self) -> u32;
    fn seat_count(&self) -> usize;
    fn turn(&self) -> Turn;
    /// The position hash, if this position counts for repetition.
    fn repetition_hash(&self) -> Option<u64>;
    fn is_mid_move(&self) -> bool;
    fn is_eliminated(&self, seat: Seat) -> bool;
    fn are_secrets_revealed(&self) -> bool;

    fn legal_action_count(&self) -> usize;
    /// Frees the cached action list, which would use too much memory in a long history.
    fn release_action_cache(&self);
    fn chance_weight(&self, action_index: usize) -> u32;
    fn secret_owner(&self, action_index: usize) -> Option<Seat>;
    fn apply_action(&self, action_index: usize, effects: &mut EffectSink) -> Rc<dyn DynPosition>;
    fn remove_player(&self, seat: Seat, effects: &mut EffectSink) -> Option<Rc<dyn DynPosition>>;

    fn format_action(&self, action_index: usize) -> String;
    /// The first action or table event from `start_index` on whose token could name `cell` first.
    fn find_action_by_first_cell(&self, cell: Option<Cell>, start_index: usize) -> Option<usize>;
    fn parse_alias(&self, text: &str) -> Option<Result<String, MoveError>>;
    fn parse_cell(&self, name: &str) -> Option<Cell>;
    fn illegal_move_reason(&self, from: Cell, to: Option<Cell>) -> Option<String>;
    fn setup_fields(&self) -> &'static [SetupField];
    fn to_setup(&self) -> Setup;
    fn parse_standard_setup(&self, text: &str) -> Option<Result<Setup, SetupError>>;
    fn format_standard_action(&self, action_index: usize) -> Option<String>;
    fn format_standard_position(&self, move_number: usize) -> Option<String>;
    /// Builds another position of the same game and options.
    fn position_from_setup(&self, setup: &Setup) -> Result<Rc<dyn DynPosition>, SetupError>;

    #[cfg(feature = "view")]
    fn as_presentation(&self) -> &dyn crate::presentation::DynPresentation;
    #[cfg(feature = "view")]
    fn as_description(&self) -> &dyn crate::presentation::description::DynDescription;
    /// This position without the information that is hidden from `seat`.
    #[cfg(feature = "view")]
    fn redact_for_seat(&self, seat: Seat) -> Rc<dyn DynPosition>;
    #[cfg(feature = "bots")]
    fn as_search(&self) -> &dyn crate::search::DynSearch;
    #[cfg(feature = "bots")]
    fn as_solver(&self) -> &dyn crate::search::solver::DynSolver;
    #[cfg(feature = "count")]
    fn as_perft(&self) -> &dyn crate::perft::DynPerft;
}

/// A split point for tools/wasm-split: the only entry into a game's code.
pub(crate) fn start_game<G: Game>(options: &Options) -> Result<Rc<dyn DynPosition>, Error> {
    let game = Rc::new(G::new(options)?);
    let position = game.initial_position();
    Ok(Rc::new(CachedPosition::new(game, position)))
}

impl<G: Game> DynPosition for CachedPosition<G> {
    fn min_revision(&self) -> u32 {
        self.game.min_revision()
    }

    fn seat_count(&self) -> usize {
        self.game.seat_count(&self.position)
    }

    fn turn(&self) -> Turn {
        self.game.turn(&self.position)
    }

    fn repetition_hash(&self) -> Option<u64> {
        self.game
            .counts_for_repetition(&self.position)
            .then(|| self.game.position_hash(&self.position))
    }

    fn is_mid_move(&self) -> bool {
        self.game.is_mid_move(&self.position)
    }

    fn is_eliminated(&self, seat: Seat) -> bool {
        self.game.is_eliminated(&self.position, seat)
    }

    fn are_secrets_revealed(&self) -> bool {
        self.game.are_secrets_revealed(&self.position)
    }

    fn legal_action_count(&self) -> usize {
        self.action_list().legal_count
    }

    fn release_action_cache(&self) {
        self.clear_action_cache();
    }

    fn chance_weight(&self, action_index: usize) -> u32 {
        self.game.chance_weight(&self.position, self.action_at(action_index))
    }

    fn secret_owner(&self, action_index: usize) -> Option<Seat> {
        self.game.secret_owner(&self.position, self.action_at(action_index))
    }

    fn apply_action(&self, action_index: usize, effects: &mut EffectSink) -> Rc<dyn DynPosition> {
        let mut position = self.position.clone();
        self.game.apply_action(&mut position, self.action_at(action_index), effects);
        Rc::new(Self::new(self.game.clone(), position))
    }

    fn remove_player(&self, seat: Seat, effects: &mut EffectSink) -> Option<Rc<dyn DynPosition>> {
        let position = self.game.remove_player(&self.position, seat, effects)?;
        Some(Rc::new(Self::new(self.game.clone(), position)))
    }

    fn format_action(&self, action_index: usize) -> String {
        self.game.format_action(&self.position, self.action_at(action_index))
    }

    fn find_action_by_first_cell(&self, cell: Option<Cell>, start_index: usize) -> Option<usize> {
        let can_match = |&action: &G::Action| {
            self.game
                .first_cell(&self.position, action)
                .is_none_or(|first_cell| Some(first_cell) == cell)
        };
        Some(start_index + self.action_list().actions[start_index..].iter().position(can_match)?)
    }

    fn parse_alias(&self, text: &str) -> Option<Result<String, MoveError>> {
        self.game.parse_alias(&self.position, text)
    }

    fn parse_cell(&self, name: &str) -> Option<Cell> {
        self.game.parse_cell(name)
    }

    fn illegal_move_reason(&self, from: Cell, to: Option<Cell>) -> Option<String> {
        self.game.illegal_move_reason(&self.position, from, to)
    }

    fn setup_fields(&self) -> &'static [SetupField] {
        G::SETUP_FIELDS
    }

    fn to_setup(&self) -> Setup {
        self.game.to_setup(&self.position)
    }

    fn parse_standard_setup(&self, text: &str) -> Option<Result<Setup, SetupError>> {
        self.game.parse_standard_setup(text)
    }

    fn format_standard_action(&self, action_index: usize) -> Option<String> {
        self.game.format_standard_action(&self.position, self.action_at(action_index))
    }

    fn format_standard_position(&self, move_number: usize) -> Option<String> {
        self.game.format_standard_position(&self.position, move_number)
    }

    fn position_from_setup(&self, setup: &Setup) -> Result<Rc<dyn DynPosition>, SetupError> {
        Ok(Rc::new(Self::new(self.game.clone(), self.game.position_from_setup(setup)?)))
    }

    #[cfg(feature = "view")]
    fn as_presentation(&self) -> &dyn crate::presentation::DynPresentation {
        self
    }

    #[cfg(feature = "view")]
    fn as_description(&self) -> &dyn crate::presentation::description::DynDescription {
        self
    }

    #[cfg(feature = "view")]
    fn redact_for_seat(&self, seat: Seat) -> Rc<dyn DynPosition> {
        Rc::new(Self::new(self.game.clone(), self.game.redact_for(&self.position, seat)))
    }

    #[cfg(feature = "bots")]
    fn as_search(&self) -> &dyn crate::search::DynSearch {
        self
    }

    #[cfg(feature = "bots")]
    fn as_solver(&self) -> &dyn crate::search::solver::DynSolver {
        self
    }

    #[cfg(feature = "count")]
    fn as_perft(&self) -> &dyn crate::perft::DynPerft {
        self
    }
}
