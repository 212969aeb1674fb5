//! Cube sprites, move previews and prompts.

use super::{Aspect, Leap, compute_slash_offset};
use crate::geometry::{Cell, Grid};
use crate::presentation::{ActionPreview, CELL_SIZE, Paint, Point, Shape, Sprite};

pub const COLOURS: &str = include_str!("colours.txt");
const PORTAL_PAINT: Paint = Paint::stroke("portal", 6).with_dashes();
const HOP_PAINT: Paint = Paint::stroke("hop", 7);

pub const ROUTE_PROMPT: &str = "Two hops lead there. Choose what to hop over.";

/// The faction colours, by face number from 1.
pub const FACTIONS: [&str; 6] = ["yellow", "green", "blue", "purple", "red", "orange"];

impl Aspect {
    pub const fn name(self) -> &'static str {
        ["pusher", "hopper", "slasher"][self as usize]
    }

    pub const fn title(self) -> &'static str {
        ["Pusher", "Hopper", "Slasher"][self as usize]
    }

    pub const fn description(self) -> &'static str {
        [
            "Steps straight, shoving the line ahead of it. Captures enemies that it pushes onto its own colour.",
            "Glides two squares straight, or hops neighbours, turning as it likes. Captures enemies that it hops on its own colour.",
            "Steps or jumps diagonally, even across the edge of the board. Captures every enemy that it jumps.",
        ][self as usize]
    }
}

/// A cube with this face up, from 1 to 6.
pub fn create_face_sprite(face_number: u8) -> Sprite {
    Sprite::new(
        ["cube-1", "cube-2", "cube-3", "cube-4", "cube-5", "cube-6"][usize::from(face_number - 1)],
    )
}

pub fn create_cube_sprite(aspect: Aspect, is_black: bool) -> Sprite {
    create_face_sprite(if is_black { 6 - aspect as u8 } else { 1 + aspect as u8 })
}

/// For a slasher's step or jump that wraps around an edge: the exit and entry paths, each through a
/// portal. Empty for a move that does not wrap.
pub fn build_wrap_guide(grid: Grid, from: Cell, to: Cell) -> Vec<Shape> {
    let (dx, dy) = compute_slash_offset(grid, from, to);
    let direction = (dx.signum(), dy.signum());
    let half_step =
        Point::new(i32::from(direction.0) * CELL_SIZE / 2, -i32::from(direction.1) * CELL_SIZE / 2);
    if (dx, dy) == grid.offset_between(from, to) {
        return Vec::new();
    }
    let (mut shapes, mut portals) = (Vec::new(), Vec::new());
    let (mut cell, mut start) = (from, grid.centre(from).lerp(grid.centre(from) + half_step, 60));
    for _ in 0..dx.abs() {
        let next_cell = grid.offset_cell_wrapping(cell, direction);
        if grid.offset_cell(cell, direction).is_none() {
            let (exit_point, entry_point) =
                (grid.centre(cell) + half_step, grid.centre(next_cell) - half_step);
            shapes.push(Shape::Line(vec![start, exit_point], PORTAL_PAINT));
            portals.extend(
                [exit_point, entry_point]
                    .map(|position| Shape::Figure(position, Sprite::new("cube-portal").into())),
            );
            start = entry_point;
        }
        cell = next_cell;
    }
    shapes.push(Shape::Arrow(
        vec![start, grid.centre(to).lerp(grid.centre(to) - half_step, 25)],
        PORTAL_PAINT,
    ));
    shapes.extend(portals);
    shapes
}

/// The path of a hop, which may bend over the cube that it crosses.
fn build_hop_path(grid: Grid, from: Cell, leap: Leap) -> Shape {
    Shape::Arrow(
        vec![
            grid.centre(from).lerp(grid.centre(leap.crossed_cell), 40),
            grid.centre(leap.crossed_cell),
            grid.centre(leap.to),
        ],
        HOP_PAINT,
    )
}

/// The preview of an available hop or jump.
pub fn preview_leap(grid: Grid, from: Cell, aspect: Aspect, leap: Leap) -> ActionPreview {
    match aspect {
        Aspect::Hopper => ActionPreview {
            hover_shapes: vec![build_hop_path(grid, from, leap)],
            ..ActionPreview::default()
        },
        _ => preview_step(grid, from, leap.to),
    }
}

pub fn preview_step(grid: Grid, from: Cell, to: Cell) -> ActionPreview {
    ActionPreview { guide_shapes: build_wrap_guide(grid, from, to), ..ActionPreview::default() }
}

/// The prompt for a cube that has moved. `is_board_unchanged` compares with the start of the turn.
pub fn format_continuation_prompt(
    aspect: Aspect,
    can_leap: bool,
    can_change: bool,
    is_board_unchanged: bool,
) -> String {
    let verb = if aspect == Aspect::Hopper { "Hop" } else { "Jump" };
    match (can_leap, can_change, is_board_unchanged) {
        (true, false, true) => "The board is as it was, so jump again.".into(),
        (true, true, true) => "The board is as it was: jump again, or change the cube.".into(),
        (false, _, true) => "The board is as it was, so change the cube.".into(),
        (true, true, _) => format!("{verb} again, or stop. You may change it as you stop."),
        (true, false, _) => format!("{verb} again, or stop here."),
        (false, ..) => "On this colour it may change. Keep it, or choose.".into(),
    }
}
