//! The traits that a game implements. The game value is immutable and holds the options and
//! geometry. All mutable state is in its `Position`.

use std::fmt::Debug;
use std::hash::Hash;

use crate::game::effect::EffectSink;
use crate::game::info::GameInfo;
use crate::game::move_error::MoveError;
use crate::game::options::{OptionError, Options};
use crate::game::outcome::Turn;
use crate::game::seat::Seat;
use crate::game::setup::{Setup, SetupError, SetupField};
use crate::geometry::Cell;

/// What the rulebook counts as one move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MoveCounting {
    /// Every move is a single action.
    Actions,
    /// A move may consist of several actions, and each distinct sequence counts.
    Paths,
    /// Sequences that result in the same [`Rules::position_hash`] count once. Every chance move
    /// counts.
    Outcomes,
}

pub(crate) trait Rules: Sized + 'static {
    type Position: Clone;
    /// One decision: a step, one hop of a chain, a stop, or a chance outcome.
    type Action: Copy + Eq + Hash + Debug;

    const INFO: &'static GameInfo;
    const MOVE_COUNTING: MoveCounting = MoveCounting::Actions;

    /// Rejects incompatible options, with an error that names them.
    fn new(options: &Options) -> Result<Self, OptionError>;

    fn initial_position(&self) -> Self::Position;

    fn seat_count(&self, position: &Self::Position) -> usize;

    /// Who acts next, or how the game ended. The session adds repetition draws and game-ending
    /// resignations.
    fn turn(&self, position: &Self::Position) -> Turn;

    /// Appends the legal actions of a non-terminal position. There is at least one, and each can be
    /// extended to a complete move.
    fn generate_actions(&self, position: &Self::Position, actions: &mut Vec<Self::Action>);

    /// Applies an action from `generate_actions` or `generate_events`, without validating it.
    fn apply_action(
        &self,
        position: &mut Self::Position,
        action: Self::Action,
        effects: &mut EffectSink,
    );

    /// A hash of all state that affects later play, except the counters of the game-length limits.
    fn position_hash(&self, position: &Self::Position) -> u64;

    /// Whether a seat's own turn can end the game with a win for its opponent. If not, the solver
    /// is faster.
    fn can_mover_lose(&self) -> bool {
        true
    }

    /// Whether the repetition limit is enabled and counts this position, as the start of a turn.
    fn counts_for_repetition(&self, _position: &Self::Position) -> bool {
        false
    }

    /// Whether the current move needs more actions to form a complete token.
    fn is_mid_move(&self, _position: &Self::Position) -> bool {
        false
    }

    /// The number of complete moves, if it can be computed without generating or applying them.
    fn count_moves_fast(&self, _position: &Self::Position) -> Option<u64> {
        None
    }

    /// The relative probability of a chance outcome.
    fn chance_weight(&self, _position: &Self::Position, _outcome: Self::Action) -> u32 {
        1
    }

    /// Appends the table events that are allowed in this position. They are not counted as moves.
    fn generate_events(&self, _position: &Self::Position, _actions: &mut Vec<Self::Action>) {}

    /// Whether a seat has left the game permanently.
    fn is_eliminated(&self, _position: &Self::Position, _seat: Seat) -> bool {
        false
    }

    /// The earliest revision whose rules equal the newest for these options. New games use it, so
    /// that a rule change which cannot affect a game leaves its records unchanged.
    fn min_revision(&self) -> u32 {
        Self::INFO.revision
    }

    /// Removes a resigning seat from a position between moves, on any seat's turn, when at least
    /// two others remain. `None` if a resignation ends this game for everyone.
    fn remove_player(
        &self,
        _position: &Self::Position,
        _seat: Seat,
        _effects: &mut EffectSink,
    ) -> Option<Self::Position> {
        None
    }

    /// The only seat that may see this action, if it is secret.
    fn secret_owner(&self, _position: &Self::Position, _action: Self::Action) -> Option<Seat> {
        None
    }

    /// Whether earlier secret actions are public. They always are once the game is over.
    fn are_secrets_revealed(&self, _position: &Self::Position) -> bool {
        false
    }
}

pub(crate) trait Notation: Rules {
    /// The fields of its position text, besides `turn`.
    const SETUP_FIELDS: &'static [SetupField];

    /// This action's part of its move's token, with `x` for a capture. A token is the concatenation
    /// of its actions' parts, and is parsed by matching them, so no game needs a parser.
    fn format_action(&self, position: &Self::Position, action: Self::Action) -> String;

    /// The first cell that `format_action` names. `None` is always correct; a cell lets the parser
    /// skip most actions without formatting them.
    fn first_cell(&self, _position: &Self::Position, _action: Self::Action) -> Option<Cell> {
        None
    }

    /// Converts an alternative notation (SAN, or a pair in reverse order) to the canonical token.
    /// `None` if the text is not in such a notation; an error if it is but the move is illegal.
    fn parse_alias(
        &self,
        _position: &Self::Position,
        _text: &str,
    ) -> Option<Result<String, MoveError>> {
        None
    }

    /// The notation shown to players for a single-action move, if it differs from the token.
    fn format_san(&self, _position: &Self::Position, _action: Self::Action) -> Option<String> {
        None
    }

    fn parse_cell(&self, name: &str) -> Option<Cell>;

    /// A sentence for players that names the rule preventing the mover from moving the piece on
    /// `from`, to `to` or at all. `None` if no rule does. It must accept any cells.
    fn illegal_move_reason(
        &self,
        position: &Self::Position,
        from: Cell,
        to: Option<Cell>,
    ) -> Option<String>;

    /// Serialises a position between moves, including hidden information.
    fn to_setup(&self, position: &Self::Position) -> Setup;

    /// Validates `setup` and builds its position. The inverse of `to_setup`.
    fn position_from_setup(&self, setup: &Setup) -> Result<Self::Position, SetupError>;

    /// Parses a standard position format, such as FEN. `None` if the text is not in that format.
    fn parse_standard_setup(&self, _text: &str) -> Option<Result<Setup, SetupError>> {
        None
    }

    /// This action's part of its move in PGN or PDN, for a game that those formats support.
    fn format_standard_action(
        &self,
        position: &Self::Position,
        action: Self::Action,
    ) -> Option<String> {
        self.format_san(position, action)
    }

    /// The FEN of a position, with `_move_number` as the number of the next move.
    fn format_standard_position(
        &self,
        _position: &Self::Position,
        _move_number: usize,
    ) -> Option<String> {
        None
    }
}
