//! The type-erased form of `Presentation`, in which an action is its index.

use fastrand::Rng;

use super::{
    ActionPreview, ChoiceButton, DraftState, InputTarget, Layout, NextGame, Piece, Presentation,
    Scene, Shape, Viewer,
};
use crate::game::{CachedPosition, Notation, Outcome, Seat};
use crate::geometry::Cell;

/// [`Presentation`] with the game's types erased.
pub(crate) trait DynPresentation {
    fn colours(&self) -> &'static [&'static str];
    fn build_layout(&self) -> Layout;
    fn build_scene(&self, viewer: Viewer) -> Scene;
    fn owner_at(&self, cell: Cell) -> Option<Seat>;
    fn piece_from_code(&self, code: &str) -> Option<Piece>;
    fn build_wall(&self, seat: Seat, edge_index: usize) -> Option<(Piece, Shape)>;
    fn palette_codes(&self) -> Vec<String>;
    fn input_sequences(&self, action_index: usize) -> Vec<Vec<InputTarget>>;
    fn describe_choice(&self, selection: &[InputTarget], name: &str) -> ChoiceButton;
    fn format_prompt(&self, selection: &[InputTarget]) -> String;
    fn explain_rejection(
        &self,
        selection: &[InputTarget],
        attempted_target: &InputTarget,
    ) -> Option<String>;
    fn preview_action(&self, action_index: usize) -> ActionPreview;
    fn announce_action(&self, action_index: usize, viewer: Viewer) -> Option<String>;
    fn format_san(&self, action_index: usize) -> Option<String>;
    fn build_draft(&self, draft: &[usize], seed: u64) -> Option<DraftState<usize>>;
    fn configure_next_game(&self, outcome: Outcome) -> Option<NextGame>;
}

impl<G: Presentation + Notation> DynPresentation for CachedPosition<G> {
    fn colours(&self) -> &'static [&'static str] {
        G::COLOURS
    }

    fn build_layout(&self) -> Layout {
        self.game.build_layout(&self.position)
    }

    fn build_scene(&self, viewer: Viewer) -> Scene {
        self.game.build_scene(&self.position, viewer)
    }

    fn piece_from_code(&self, code: &str) -> Option<Piece> {
        self.game.piece_from_code(code)
    }

    fn owner_at(&self, cell: Cell) -> Option<Seat> {
        self.game.owner_at(&self.position, cell)
    }

    fn build_wall(&self, seat: Seat, edge_index: usize) -> Option<(Piece, Shape)> {
        self.game.build_wall(seat, edge_index)
    }

    fn palette_codes(&self) -> Vec<String> {
        self.game.palette_codes()
    }

    fn input_sequences(&self, action_index: usize) -> Vec<Vec<InputTarget>> {
        self.game.input_sequences(&self.position, self.action_at(action_index))
    }

    fn describe_choice(&self, selection: &[InputTarget], name: &str) -> ChoiceButton {
        self.game.describe_choice(&self.position, selection, name)
    }

    fn format_prompt(&self, selection: &[InputTarget]) -> String {
        self.game.format_prompt(&self.position, selection)
    }

    fn explain_rejection(
        &self,
        selection: &[InputTarget],
        attempted_target: &InputTarget,
    ) -> Option<String> {
        self.game.explain_rejection(&self.position, selection, attempted_target)
    }

    fn preview_action(&self, action_index: usize) -> ActionPreview {
        self.game.preview_action(&self.position, self.action_at(action_index))
    }

    fn announce_action(&self, action_index: usize, viewer: Viewer) -> Option<String> {
        self.game.announce_action(&self.position, self.action_at(action_index), viewer)
    }

    fn format_san(&self, action_index: usize) -> Option<String> {
        self.game.format_san(&self.position, self.action_at(action_index))
    }

    fn build_draft(&self, draft: &[usize], seed: u64) -> Option<DraftState<usize>> {
        let draft: Vec<_> =
            draft.iter().map(|&action_index| self.action_at(action_index)).collect();
        let DraftState { scene, edits, is_complete } =
            self.game.build_draft(&self.position, &draft, &mut Rng::with_seed(seed))?;
        let action_list = self.action_list();
        let find_index =
            |action| action_list.actions.iter().position(|&candidate| candidate == action);
        let erase_edit = |(targets, draft): (_, Vec<_>)| {
            Some((targets, draft.into_iter().map(find_index).collect::<Option<_>>()?))
        };
        Some(DraftState {
            scene,
            edits: edits.into_iter().filter_map(erase_edit).collect(),
            is_complete,
        })
    }

    fn configure_next_game(&self, outcome: Outcome) -> Option<NextGame> {
        self.game.configure_next_game(&self.position, outcome)
    }
}
