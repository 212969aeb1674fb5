//! The `Presentation` trait, which each game implements, and the types that it returns.

use fastrand::Rng;

use super::{Figure, InputTarget, Layout, Piece, Scene, Shape};
use crate::game::{Outcome, Rules, Seat};
use crate::geometry::Cell;

/// Whose hidden information a scene may show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// Sees no seat's secrets.
    Public,
    Seat(Seat),
    /// Sees every seat's secrets, as everyone does when the game is over.
    All,
}

impl Viewer {
    pub fn can_see_secrets_of(self, seat: Seat) -> bool {
        self == Self::All || self == Self::Seat(seat)
    }
}

/// How a named choice looks as a button.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ChoiceButton {
    pub label: String,
    pub figure: Option<Figure>,
    /// It is rarely needed in this position, so it goes in the overflow menu.
    pub is_secondary: bool,
}

impl ChoiceButton {
    pub fn from_label(label: impl Into<String>) -> Self {
        Self { label: label.into(), figure: None, is_secondary: false }
    }

    pub(crate) fn with_figure(label: impl Into<String>, figure: impl Into<Figure>) -> Self {
        Self { figure: Some(figure.into()), ..Self::from_label(label) }
    }
}

/// The preview of an action that one more input target would complete.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ActionPreview {
    /// Its target is marked as a capture.
    pub is_capture: bool,
    /// Drawn for as long as one more target would complete the action.
    pub guide_shapes: Vec<Shape>,
    /// Drawn while its target is hovered, held or focused.
    pub hover_shapes: Vec<Shape>,
    /// The player must confirm this before it is played.
    pub warning: Option<String>,
}

/// A set-up that is arranged freely, and only then played as moves.
pub struct DraftState<A> {
    /// The draft as its own seat sees it.
    pub scene: Scene,
    /// Each possible edit: its input targets, and the resulting draft. Every action of a draft is
    /// individually legal in the position where the draft began.
    pub edits: Vec<(Vec<InputTarget>, Vec<A>)>,
    /// It may be played, by the choice `ready`.
    pub is_complete: bool,
}

/// How a match continues after one of its games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NextGame {
    pub wins_needed: usize,
    /// The options to override in the next game, as key and value.
    pub options: Vec<(&'static str, String)>,
}

/// A game's rendering data and input mapping, independent of the DOM.
pub(crate) trait Presentation: Rules {
    /// The `colours.txt` of each shared module that the game draws with, and then its own. Together
    /// they define every colour role that it uses.
    const COLOURS: &[&str];

    fn build_layout(&self, position: &Self::Position) -> Layout;

    /// Must not depend on anything that the viewer may not know.
    fn build_scene(&self, position: &Self::Position, viewer: Viewer) -> Scene;

    /// The seat that owns the piece on `cell`.
    fn owner_at(&self, position: &Self::Position, cell: Cell) -> Option<Seat>;

    /// The piece that a board code stands for, if it is one of this game's codes.
    fn piece_from_code(&self, code: &str) -> Option<Piece>;

    /// The board codes that an editor offers to place.
    fn palette_codes(&self) -> Vec<String>;

    /// A seat's wall, and how it is drawn on one of the layout's edges. An edge's board code is
    /// the number of the seat that walled it.
    fn build_wall(&self, _seat: Seat, _edge_index: usize) -> Option<(Piece, Shape)> {
        None
    }

    /// Each sequence of input targets that selects `action`; usually there is one.
    ///
    /// If one action's sequence is a prefix of another's, the player gets a `stop` choice for the
    /// shorter. A position's only action may have an empty sequence, and is then played
    /// automatically.
    fn input_sequences(
        &self,
        position: &Self::Position,
        action: Self::Action,
    ) -> Vec<Vec<InputTarget>>;

    /// The button for an [`InputTarget::Choice`], or for `stop` or `ready`, after `selection`.
    fn describe_choice(
        &self,
        position: &Self::Position,
        selection: &[InputTarget],
        name: &str,
    ) -> ChoiceButton;

    /// What the seat to move should do after `selection`: "Choose a cube to move."
    fn format_prompt(&self, position: &Self::Position, selection: &[InputTarget]) -> String;

    /// Why an unavailable target is rejected. If `None`, cell targets fall back to
    /// `Notation::illegal_move_reason`.
    fn explain_rejection(
        &self,
        _position: &Self::Position,
        _selection: &[InputTarget],
        _attempted_target: &InputTarget,
    ) -> Option<String> {
        None
    }

    fn preview_action(&self, _position: &Self::Position, _action: Self::Action) -> ActionPreview {
        ActionPreview::default()
    }

    /// A sentence to announce before the action's effects, for what they omit: a card, a pass, the
    /// dice. It must not reveal secrets to the viewer.
    fn announce_action(
        &self,
        _position: &Self::Position,
        _action: Self::Action,
        _viewer: Viewer,
    ) -> Option<String> {
        None
    }

    /// The state of the draft while the seat to move arranges a secret set-up. The site hides the
    /// board until that seat has the device.
    fn build_draft(
        &self,
        _position: &Self::Position,
        _draft: &[Self::Action],
        _rng: &mut Rng,
    ) -> Option<DraftState<Self::Action>> {
        None
    }

    /// For a game that is played as a match.
    fn configure_next_game(
        &self,
        _last_position: &Self::Position,
        _outcome: Outcome,
    ) -> Option<NextGame> {
        None
    }
}
