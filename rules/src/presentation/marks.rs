//! Parses board marks (frames, dots, crosses and arrows) into shapes.

use super::{Layout, Paint, Point, Shape};
use crate::error::quote_input;

/// The colours of marks, which every theme starts from.
pub const MARK_COLOURS: &str = include_str!("colours.txt");

const POINTER_COLOUR: &str = "pointer";
const WARNING_COLOUR: &str = "warning";
/// Drawn under each mark, so that it shows on any board.
pub(crate) const HALO_COLOUR: &str = "halo";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MarkError {
    #[error("the mark {} is not on the board", quote_input(.0))]
    OffBoard(String),
}

/// Draws marks over a board: `c3` frames a cell or an edge, `.c3` dots a cell, `!c3` crosses it
/// out, and `a1>a3>c3` is an arrow.
pub fn parse_marks(layout: &Layout, text: &str) -> Result<Vec<Shape>, MarkError> {
    let mut shapes = Vec::new();
    for token in text.split_whitespace() {
        parse_mark(layout, token, &mut shapes).ok_or_else(|| MarkError::OffBoard(token.into()))?;
    }
    Ok(shapes)
}

fn parse_mark(layout: &Layout, token: &str, shapes: &mut Vec<Shape>) -> Option<()> {
    let find_cell = |name| layout.find_cell(name).map(|cell| layout.cell(cell));
    let mut push_stroke =
        |create_shape: fn(Vec<Point>, Paint) -> Shape, path: Vec<Point>, colour, width| {
            shapes.push(create_shape(path.clone(), Paint::stroke(HALO_COLOUR, width + 3)));
            shapes.push(create_shape(path, Paint::stroke(colour, width)));
        };
    if let Some(name) = token.strip_prefix('.') {
        let cell = find_cell(name)?;
        push_stroke(Shape::Line, vec![cell.centre; 2], POINTER_COLOUR, cell.scale_percent / 4);
    } else if let Some(name) = token.strip_prefix('!') {
        let (centre, arm_length) =
            find_cell(name).map(|cell| (cell.centre, cell.scale_percent / 5))?;
        let (down_diagonal, up_diagonal) =
            (Point::new(arm_length, arm_length), Point::new(arm_length, -arm_length));
        let cross_points = vec![
            centre - down_diagonal,
            centre + down_diagonal,
            centre,
            centre - up_diagonal,
            centre + up_diagonal,
        ];
        push_stroke(Shape::Line, cross_points, WARNING_COLOUR, 8);
    } else if token.contains('>') {
        let mut path = Vec::new();
        for name in token.split('>') {
            path.push(find_cell(name)?.centre);
        }
        // Both ends are shortened, so that the pieces there stay visible.
        let last_index = path.len() - 1;
        for (end_index, neighbour_index, gap) in [(0, 1, 28), (last_index, last_index - 1, 18)] {
            let length = (path[neighbour_index] - path[end_index]).length().max(60);
            path[end_index] = path[end_index].lerp(path[neighbour_index], 100 * gap / length);
        }
        push_stroke(Shape::Arrow, path, POINTER_COLOUR, 8);
    } else if let Some(edge) = layout.edges.iter().find(|edge| edge.name == token) {
        push_stroke(Shape::Line, edge.endpoints.to_vec(), POINTER_COLOUR, 8);
    } else {
        let cell = find_cell(token)?;
        let inset_outline = cell.outline.iter().map(|corner| corner.lerp(cell.centre, 8));
        push_stroke(Shape::Polygon, inset_outline.collect(), POINTER_COLOUR, 5);
    }
    Some(())
}
