//! Applies board gestures to the position, according to the selected tool.

use std::rc::Rc;

use xenoboard_match::{BoardMarks, BoardView, TargetMark};
use xenoboard_render::{Markup, Theme, draw, markup};
use xenoboard_rules::presentation::{Cell, InputTarget, Layout};
use xenoboard_rules::view::editor::{Brush, Editor};

use crate::board::Gesture;
use crate::ui::toast;

/// Tools are indexed in palette order: these two, the brushes, and last the tool for a game's cell
/// option.
const MOVE_TOOL: usize = 0;
const ERASE_TOOL: usize = 1;

pub struct EditorTools {
    pub editor: Editor,
    brushes: Vec<Brush>,
    tool_index: usize,
    selected_cell: Option<Cell>,
}

impl EditorTools {
    pub fn new(editor: Editor) -> Self {
        Self { brushes: editor.list_brushes(), editor, tool_index: MOVE_TOOL, selected_cell: None }
    }

    fn brush(&self) -> Option<&Brush> {
        self.brushes.get(self.tool_index.checked_sub(ERASE_TOOL + 1)?)
    }

    fn is_toggling_cells(&self) -> bool {
        self.tool_index > ERASE_TOOL + self.brushes.len()
    }

    pub fn select_tool(&mut self, tool_index: usize) {
        (self.tool_index, self.selected_cell) = (tool_index, None);
    }

    pub fn tool_index(&self) -> usize {
        self.tool_index
    }

    pub fn apply_gesture(&mut self, gesture: &Gesture, layout: &Layout) {
        let get_cell_name = |cell| &layout.cell(cell).name;
        let (Gesture::Tap(input_target) | Gesture::Drop(input_target)) = gesture else {
            self.selected_cell =
                if let Gesture::DragStart(cell) = *gesture { Some(cell) } else { None };
            return;
        };
        let code = self.brush().map(|brush| brush.code.clone()).unwrap_or_default();
        let is_for_edges = self.brush().is_some_and(|brush| brush.is_for_edges);
        match (input_target.clone(), self.selected_cell.take()) {
            (InputTarget::Cell(to), Some(from)) if from != to => {
                self.editor.move_piece(get_cell_name(from), get_cell_name(to))
            }
            (InputTarget::Cell(cell), None) if self.is_toggling_cells() => {
                if let Err(error) = self.editor.toggle_cell(get_cell_name(cell)) {
                    toast::show_alert(&format!("That square cannot be changed: {error}."));
                }
            }
            (InputTarget::Cell(cell), None) if self.tool_index == MOVE_TOOL => {
                self.selected_cell = self.editor.code_at(get_cell_name(cell)).map(|_| cell);
            }
            (InputTarget::Cell(cell), None) if !is_for_edges => {
                self.editor.paint(get_cell_name(cell), &code)
            }
            (InputTarget::Edge(edge_index), _) => {
                self.editor.paint(&layout.edges[edge_index].name, &code)
            }
            _ => {}
        }
    }

    pub fn build_board_view(&self) -> BoardView {
        let (layout, scene) = self.editor.build_scene();
        let mut marks = BoardMarks { selected_cell: self.selected_cell, ..BoardMarks::default() };
        if self.tool_index == MOVE_TOOL {
            marks.movable_cells = scene.pieces.iter().map(|(cell, _)| *cell).collect();
        }
        for (index, edge) in layout.edges.iter().enumerate() {
            let can_erase =
                self.tool_index == ERASE_TOOL && self.editor.code_at(&edge.name).is_some();
            if can_erase || self.brush().is_some_and(|brush| brush.is_for_edges) {
                let input_target = InputTarget::Edge(index);
                marks.targets.push(TargetMark {
                    input_target,
                    is_capture: false,
                    preview: Vec::new(),
                });
            }
        }
        let (layout, scene) = (Rc::new(layout), Rc::new(scene));
        BoardView { layout, scene, marks, ..BoardView::default() }
    }

    pub fn format_prompt(&self) -> String {
        match self.brush() {
            Some(brush) => {
                format!("{}: press to place it, and again to take it away.", brush.piece.name)
            }
            None if let Some(option) =
                self.editor.cell_option().filter(|_| self.is_toggling_cells()) =>
            {
                format!("{}: press a square to add it, and again to take it away.", option.label)
            }
            None if self.tool_index == MOVE_TOOL => {
                "Drag a piece, or choose one here to place.".into()
            }
            None => "Press a piece to take it away.".into(),
        }
    }

    /// Each tool's name and icon.
    pub fn build_palette(&self, theme: &Theme) -> Vec<(String, Markup)> {
        let draw_icon = |name| {
            markup!(
                r##"<use class="icon" href="#icon-{}" transform="scale(2.8)" x="-12" y="-12"/>"##,
                name
            )
        };
        let built_in_tools =
            [("Move pieces", draw_icon("move")), ("Remove pieces", draw_icon("erase"))];
        let brushes = self
            .brushes
            .iter()
            .map(|brush| (&*brush.piece.name, draw::render_figure(theme, &brush.piece.figure)));
        let wrap_in_svg = |(name, icon): (&str, Markup)| {
            (name.into(), markup!(r#"<svg viewBox="-50 -50 100 100">{}</svg>"#, icon))
        };
        let cell_tool = self.editor.cell_option().map(|option| (option.label, draw_icon("block")));
        built_in_tools.into_iter().chain(brushes).chain(cell_tool).map(wrap_in_svg).collect()
    }
}
