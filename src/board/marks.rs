//! Board markup other than the scene: the last move, the selection, targets and buttons.

use xenoboard_match::{BoardMarks, BoardView, TargetMark};
use xenoboard_render::{Markup, draw, markup};
use xenoboard_rules::presentation::{Cell, CellShape, InputTarget, Layout};

use super::model::RenderState;

fn draw_outline(layout: &Layout, cell: Cell, class: &str, scale_percent: i32) -> Markup {
    let shape = layout.cell(cell);
    let corners: Vec<_> =
        shape.outline.iter().map(|&corner| shape.centre.lerp(corner, scale_percent)).collect();
    markup!(r#"<polygon class="{}" points="{}"/>"#, class, draw::format_points(&corners))
}

fn draw_circle(layout: &Layout, cell: Cell, class: &str, radius: i32) -> Markup {
    let CellShape { centre, scale_percent, .. } = layout.cell(cell);
    markup!(
        r#"<circle class="{}" cx="{}" cy="{}" r="{}"/>"#,
        class,
        centre.x,
        centre.y,
        radius * scale_percent / 100
    )
}

fn draw_edge(layout: &Layout, edge_index: usize, attributes: Markup) -> Markup {
    let [from, to] = layout.edges[edge_index].endpoints;
    let interpolate_point = |percent| from.lerp(to, percent);
    // A thin diamond, since a line has no hit area and cannot show a focus ring.
    let normal = (interpolate_point(62) - interpolate_point(50)).rotate(90);
    let corners = [
        interpolate_point(8),
        interpolate_point(50) + normal,
        interpolate_point(92),
        interpolate_point(50) - normal,
    ];
    markup!(r#"<polygon points="{}" {}/>"#, draw::format_points(&corners), attributes)
}

pub(super) fn draw_underlay(render_state: &RenderState) -> Markup {
    let BoardView { layout, scene, last_move, marks, .. } = &render_state.view;
    let is_selected = |cell| {
        marks.selected_cell == Some(cell)
            || marks.selected_targets.contains(&InputTarget::Cell(cell))
    };
    let mut output =
        draw::render_shapes(&render_state.theme, &scene.underlay, render_state.rotation);
    for (cell, _) in layout.iter_cells() {
        if is_selected(cell) {
            output += draw_outline(layout, cell, "selected-cell", 96);
        } else if last_move.contains(&cell) {
            output += draw_outline(layout, cell, "last-move", 97);
        }
        if scene.alert_cells.contains(&cell) {
            output += draw_circle(layout, cell, "danger-marker", 44);
        }
    }
    output
}

pub(super) fn draw_overlay(RenderState { view, rotation, theme, .. }: &RenderState) -> Markup {
    let BoardView { layout, scene, marks, .. } = view;
    let draw_target = |TargetMark { input_target, is_capture, .. }: &TargetMark| {
        let cell = input_target.cell()?;
        Some(match (scene.piece_at(cell).is_some(), is_capture) {
            (false, false) => draw_circle(layout, cell, "dot", 13),
            (false, true) => {
                draw_circle(layout, cell, "dot capture", 13)
                    + draw_circle(layout, cell, "ring capture", 27)
            }
            (true, false) => draw_circle(layout, cell, "ring", 45),
            (true, true) => draw_circle(layout, cell, "ring capture", 45),
        })
    };
    let shapes = draw::render_shapes(theme, &scene.overlay, *rotation)
        + draw::render_shapes(theme, &marks.overlays, *rotation);
    let draw_threat = |&cell: &Cell| {
        let CellShape { centre, scale_percent, .. } = layout.cell(cell);
        let transform = draw::format_transform(*centre, -rotation, *scale_percent);
        markup!(r##"<use class="threat" href="#threat-badge" transform="{}"/>"##, transform)
    };
    shapes
        + marks.threatened_cells.iter().map(draw_threat).collect()
        + marks
            .reachable_cells
            .iter()
            .map(|&cell| draw_circle(layout, cell, "reachable", 17))
            .collect()
        + marks.targets.iter().filter_map(draw_target).collect()
}

pub(super) fn draw_hover(
    RenderState { view, rotation, theme, .. }: &RenderState,
    hovered_target: &InputTarget,
) -> Markup {
    let Some(target) = view.marks.find_target(hovered_target) else { return Markup::default() };
    let highlight = match *hovered_target {
        InputTarget::Cell(cell) => draw_outline(&view.layout, cell, "hovered-target", 94),
        InputTarget::Edge(edge_index) => {
            draw_edge(&view.layout, edge_index, markup!(r#"class="hovered-target""#))
        }
        InputTarget::Choice(_) => Markup::default(),
    };
    highlight + draw::render_shapes(theme, &target.preview, *rotation)
}

pub(super) fn draw_cell_buttons(layout: &Layout) -> Markup {
    let draw_button = |CellShape { name, outline, .. }: &CellShape| {
        markup!(
            r#"<polygon role="button" data-cell="{}" points="{}"/>"#,
            name,
            draw::format_points(outline)
        )
    };
    layout.cells.iter().map(draw_button).collect()
}

pub(super) fn draw_edge_buttons(BoardView { layout, marks, .. }: &BoardView) -> Markup {
    let draw_button = |(index, edge_index): (usize, usize)| {
        let (shape, is_selected) = (
            &layout.edges[edge_index],
            marks.selected_targets.contains(&InputTarget::Edge(edge_index)),
        );
        let attributes = markup!(
            r#"role="button" data-edge="{}" aria-label="Edge {}" aria-pressed="{}" tabindex="{}""#,
            shape.name,
            shape.label,
            if is_selected { "true" } else { "false" },
            if index == 0 { 0 } else { -1 }
        );
        draw_edge(layout, edge_index, attributes)
    };
    marks.active_edges().enumerate().map(draw_button).collect()
}

/// Returns the cell's CSS class and the suffix of its accessible name.
pub(super) fn describe_cell_state(marks: &BoardMarks, cell: Cell) -> (&'static str, &'static str) {
    match marks.find_target(&InputTarget::Cell(cell)) {
        _ if marks.selected_cell == Some(cell) => ("movable", ", selected"),
        Some(TargetMark { is_capture: true, .. }) => ("target", ", can be picked, to capture"),
        Some(_) => ("target", ", can be picked"),
        None if marks.movable_cells.contains(&cell) => ("movable", ", can move"),
        None => ("", ""),
    }
}
