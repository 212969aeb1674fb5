//! The view model of the board.

use std::rc::Rc;

use xenoboard_rules::presentation::{Cell, Frame, InputTarget, Layout, Scene, Shape, Viewer};
use xenoboard_rules::view::MoveInput;

use crate::event::InputMode;
use crate::state::Match;

#[derive(Clone, Debug, Default)]
pub struct BoardView {
    pub layout: Rc<Layout>,
    pub scene: Rc<Scene>,
    /// The keyframe being animated, which replaces the scene's pieces.
    pub frame: Option<Rc<Frame>>,
    /// Changes whenever the displayed position does, which cancels any gesture.
    pub board_version: u32,
    pub last_move: Vec<Cell>,
    pub marks: BoardMarks,
}

/// The current selection and the selectable targets.
#[derive(Clone, Debug, Default)]
pub struct BoardMarks {
    pub selected_cell: Option<Cell>,
    pub selected_targets: Vec<InputTarget>,
    /// Cells whose pieces can be moved.
    pub movable_cells: Vec<Cell>,
    /// The mover's pieces without a legal move. Selecting one only shows the reason.
    pub blocked_cells: Vec<Cell>,
    pub targets: Vec<TargetMark>,
    /// The mover's pieces that could be captured.
    pub threatened_cells: Vec<Cell>,
    /// The destinations of a tapped piece whose seat is not to move.
    pub reachable_cells: Vec<Cell>,
    /// Drawn above all other layers.
    pub overlays: Vec<Shape>,
}

/// A cell or an edge that can be selected next.
#[derive(Clone, Debug)]
pub struct TargetMark {
    pub input_target: InputTarget,
    pub is_capture: bool,
    /// Drawn while the target is hovered, pressed or focused.
    pub preview: Vec<Shape>,
}

impl BoardMarks {
    pub fn find_target(&self, input_target: &InputTarget) -> Option<&TargetMark> {
        self.targets.iter().find(|target_mark| target_mark.input_target == *input_target)
    }

    /// The edges that are selectable or already selected.
    pub fn active_edges(&self) -> impl Iterator<Item = usize> {
        let input_targets = self
            .targets
            .iter()
            .map(|target_mark| &target_mark.input_target)
            .chain(&self.selected_targets);
        input_targets.filter_map(|input_target| {
            if let InputTarget::Edge(edge) = *input_target { Some(edge) } else { None }
        })
    }

    fn from_input(input: &MoveInput, scene: &Scene) -> Self {
        let selector = &input.selector;
        let occupied_cells = scene.pieces.iter().map(|(cell, _)| *cell);
        let movable_cells = match scene.active_cell {
            Some(cell) => vec![cell],
            None => occupied_cells
                .filter(|&cell| selector.starts_sequence(&InputTarget::Cell(cell)))
                .collect(),
        };
        let selected_targets = selector.selection().to_vec();
        let mut marks = Self {
            selected_cell: input.selected_cell(),
            selected_targets,
            movable_cells,
            ..Self::default()
        };
        for (input_target, intent) in selector.next_targets() {
            // With an empty selection, a movable piece is not a target.
            let is_movable = marks.selected_targets.is_empty()
                && input_target.cell().is_some_and(|cell| marks.movable_cells.contains(&cell));
            if !is_movable && !matches!(input_target, InputTarget::Choice(_)) {
                let move_info =
                    intent.map(|intent| input.preview_intent(intent)).unwrap_or_default();
                marks.overlays.extend(move_info.guide_shapes);
                let (is_capture, preview) = (move_info.is_capture, move_info.hover_shapes);
                marks.targets.push(TargetMark {
                    input_target: input_target.clone(),
                    is_capture,
                    preview,
                });
            }
        }
        marks
    }
}

impl Match {
    /// The move input, once the board displays its position.
    pub fn visible_input(&self) -> Option<&MoveInput> {
        self.active_input().filter(|_| self.playback.is_at_latest(&self.game))
    }

    pub(crate) fn build_board_view(&self) -> BoardView {
        let (session, step) = (self.session(), self.playback.step());
        let snapshot = session.view().snapshot(step);
        let get_paused_input =
            || self.input().filter(|_| self.pause_reason.is_some() && self.is_settled());
        let draft_scene = self
            .visible_input()
            .or_else(get_paused_input)
            .and_then(|input| input.draft_scene.clone());
        let viewer =
            self.visibility.active_peeking_seat(&self.game).map_or(self.viewer(), Viewer::Seat);
        let scene = draft_scene.unwrap_or_else(|| snapshot.build_scene(viewer));
        let mut marks = BoardMarks::default();
        if let (Some(input), Some(turn)) = (self.visible_input(), &self.turn) {
            marks = BoardMarks {
                blocked_cells: turn.blocked_cells.clone(),
                ..BoardMarks::from_input(input, &scene)
            };
            marks.selected_cell = marks.selected_cell.or(turn.selected_blocked_cell);
            if let Some((intent, _)) = &self.feedback.pending_confirmation {
                // While a confirmation is pending, the board previews the move.
                (marks.overlays, marks.targets) =
                    (input.preview_intent(intent).hover_shapes, Vec::new());
            }
        }
        if self.playback.frame().is_none() {
            let recap = self.blunder_warning().unwrap_or(&self.commentary.recap);
            marks.overlays.splice(0..0, recap.marks.iter().cloned());
            marks.threatened_cells.clone_from(&self.commentary.threatened_cells);
            marks.reachable_cells = self.reachable_cells().to_vec();
        }
        if let InputMode::Enabled(shapes) | InputMode::ReadOnly(shapes) = &self.input_mode {
            marks.overlays.extend_from_slice(shapes);
        }
        BoardView {
            layout: Rc::new(snapshot.build_layout()),
            scene: Rc::new(scene),
            frame: self.playback.frame().cloned(),
            board_version: self.playback.board_version(),
            last_move: session.view().find_last_move_cells(step, self.viewer()),
            marks,
        }
    }
}
