//! Draws a turn summary as marks over the current board.

use crate::game::MotionKind;
use crate::geometry::Cell;
use crate::presentation::description::{LossKind, PathSegment, TurnSummary};
use crate::presentation::{CELL_SIZE, Figure, HALO_COLOUR, Layout, Paint, Point, Shape};

const PATH_COLOUR: &str = "trail";
const CAPTURE_COLOUR: &str = "taken";
const CHANGE_COLOUR: &str = "touched";
const AFFECTED_PAINT: Paint = Paint::fill("swept");

pub struct Painter<'a> {
    layout: &'a Layout,
    is_occupied: &'a dyn Fn(Cell) -> bool,
    rotation: i32,
    pub shapes: Vec<Shape>,
}

impl<'a> Painter<'a> {
    pub fn new(layout: &'a Layout, is_occupied: &'a dyn Fn(Cell) -> bool) -> Self {
        Self { layout, is_occupied, rotation: 0, shapes: Vec::new() }
    }

    pub fn paint(&mut self, summary: &TurnSummary) {
        self.rotation = summary.rotation;
        for &cell in &summary.affected_cells {
            self.shapes
                .push(Shape::Polygon(self.layout.cell(cell).outline.clone(), AFFECTED_PAINT));
        }
        for path in &summary.paths {
            self.draw_path(path, if summary.losses.is_empty() { 4 } else { 5 });
        }
        for &edge in &summary.edges {
            let [start_point, end_point] = self.layout.edges[edge].endpoints;
            let (padding, midpoint) = (Point::new(13, 13), start_point.lerp(end_point, 50));
            let half_size =
                Point::new((start_point.x - midpoint.x).abs(), (start_point.y - midpoint.y).abs())
                    + padding;
            let (corner, size) = (midpoint - half_size, half_size + half_size);
            self.draw_with_halo(CHANGE_COLOUR, 4, &|paint| Shape::Rectangle {
                corner,
                size,
                corner_radius: 13,
                paint,
            });
        }
        for (index, &cell) in summary.changed_cells.iter().enumerate() {
            let is_ringed = summary.losses.iter().any(|loss| loss.cell == cell);
            if !is_ringed && !summary.changed_cells[..index].contains(&cell) {
                self.draw_ring(
                    self.cell_centre(cell),
                    self.scale_to_cell(cell, 46),
                    CHANGE_COLOUR,
                    4,
                );
            }
        }
        for &cell in &summary.blasts {
            self.draw_blast(cell);
        }
        for (index, loss) in summary.losses.iter().enumerate() {
            let (cell, centre) = (loss.cell, self.cell_centre(loss.cell));
            let is_covered = self.layout.cell_at(centre).is_some_and(self.is_occupied);
            let has_earlier_loss =
                summary.losses[..index].iter().any(|earlier_loss| earlier_loss.cell == cell);
            if is_covered {
                self.draw_ring(centre, self.scale_to_cell(cell, 46), CAPTURE_COLOUR, 5);
            }
            match loss.loss_kind {
                LossKind::Converted if is_covered => {}
                _ if is_covered || has_earlier_loss => {
                    self.draw_corner_badge(cell, &loss.piece.figure, CAPTURE_COLOUR)
                }
                _ => self.draw_badge(
                    centre,
                    self.scale_to_cell(cell, 25),
                    &loss.piece.figure,
                    CAPTURE_COLOUR,
                ),
            }
        }
        // A card that changed no cell is drawn at the board's centre, a cell corner that no piece
        // covers.
        match (&summary.badge, summary.changed_cells.last()) {
            (Some(card), Some(&cell)) => self.draw_corner_badge(cell, card, CHANGE_COLOUR),
            (Some(card), None) if summary.edges.is_empty() => {
                self.draw_badge(self.layout.centre(), 28, card, CHANGE_COLOUR);
            }
            _ => {}
        }
    }

    fn cell_centre(&self, cell: Cell) -> Point {
        self.layout.rotate_point(self.layout.cell(cell).centre, self.rotation)
    }

    /// Scales `length`, given for a square, to `cell`.
    fn scale_to_cell(&self, cell: Cell, length: i32) -> i32 {
        length * self.layout.cell(cell).scale_percent / 100
    }

    fn draw_with_halo(
        &mut self,
        colour: &'static str,
        width: i32,
        create_shape: &dyn Fn(Paint) -> Shape,
    ) {
        self.shapes.push(create_shape(Paint::stroke(HALO_COLOUR, width + 3)));
        self.shapes.push(create_shape(Paint::stroke(colour, width)));
    }

    fn draw_ring(&mut self, centre: Point, radius: i32, colour: &'static str, width: i32) {
        self.draw_with_halo(colour, width, &|paint| Shape::Circle { centre, radius, paint });
    }

    /// A small figure on a disc, so that it is not mistaken for a piece in play.
    fn draw_badge(&mut self, centre: Point, radius: i32, figure: &Figure, colour: &'static str) {
        let paint = Paint::fill("medal").with_stroke(colour, 4);
        self.shapes.push(Shape::Circle { centre, radius, paint });
        let (mut scaled_figure, scale_length) =
            (figure.clone(), |length: i32| length * radius / 60);
        for layer in &mut scaled_figure.layers {
            layer.scale_percent = scale_length(layer.scale_percent);
            layer.offset = Point::new(scale_length(layer.offset.x), scale_length(layer.offset.y));
        }
        self.shapes.push(Shape::Figure(centre, scaled_figure));
    }

    fn draw_corner_badge(&mut self, cell: Cell, figure: &Figure, colour: &'static str) {
        let offset = self.scale_to_cell(cell, 34);
        let centre = self.cell_centre(cell) + Point::new(offset, -offset);
        self.draw_badge(centre, self.scale_to_cell(cell, 19), figure, colour);
    }

    fn draw_blast(&mut self, cell: Cell) {
        let get_vertex = |index: i32| {
            let radius = self.scale_to_cell(cell, if index % 2 == 0 { 50 } else { 32 });
            self.cell_centre(cell) + Point::new(0, radius).rotate(18 * index)
        };
        let star = (0..20).map(get_vertex).collect();
        self.shapes
            .push(Shape::Polygon(star, Paint::fill(CAPTURE_COLOUR).with_stroke(HALO_COLOUR, 2)));
    }

    /// One piece's path: a dot at its origin and at each landing, and an arrowhead at its end.
    fn draw_path(&mut self, path: &[PathSegment], width: i32) {
        let (Some(first_segment), Some(last_segment)) = (path.first(), path.last()) else { return };
        let mut lines = vec![vec![self.cell_centre(first_segment.from)]];
        let mut dots = Vec::new();
        for segment in path {
            if !(self.is_occupied)(segment.from) {
                dots.push(self.cell_centre(segment.from));
            }
            if let MotionKind::Wrap(east, north) = segment.kind {
                self.split_at_wraps(segment.from, east, north, &mut lines);
            }
            let waypoints =
                segment.waypoints.iter().chain([&segment.to]).map(|&cell| self.cell_centre(cell));
            lines.last_mut().into_iter().for_each(|line| line.extend(waypoints.clone()));
        }
        // Both ends stop short of the pieces there.
        if (self.is_occupied)(first_segment.from) {
            shorten_start(&mut lines[0], self.scale_to_cell(first_segment.from, 30));
        }
        if let Some(line) = lines.last_mut() {
            line.reverse();
            shorten_start(line, self.scale_to_cell(last_segment.to, 36));
            let (tip, arrowhead_vector) = (line[0], scale_to_length(line[1] - line[0], 16));
            lines.push(vec![
                tip + arrowhead_vector.rotate(35),
                tip,
                tip + arrowhead_vector.rotate(-35),
            ]);
        }
        for (colour, extra_width) in [(HALO_COLOUR, 4), (PATH_COLOUR, 0)] {
            let paint = Paint::stroke(colour, width + extra_width);
            self.shapes.extend(lines.iter().map(|line| Shape::Line(line.clone(), paint)));
            let (radius, paint) = (width + 3 + extra_width / 2, Paint::fill(colour));
            self.shapes.extend(dots.iter().map(|&centre| Shape::Circle { centre, radius, paint }));
        }
    }

    /// Ends the line at each edge that a segment wraps around, and starts another at the opposite
    /// edge.
    fn split_at_wraps(&self, from: Cell, east: i8, north: i8, lines: &mut Vec<Vec<Point>>) {
        let half_step = Point::new(i32::from(east.signum()), -i32::from(north.signum()));
        let half_step = Point::new(half_step.x * CELL_SIZE / 2, half_step.y * CELL_SIZE / 2);
        let (mut position, size) = (self.cell_centre(from), self.layout.size);
        // Cell 0 is in a corner, so its centre gives the inset of the cells along every edge.
        let inset = self.layout.cells[0].centre.x;
        let wrap_coordinate = |coordinate: i32, length: i32| match coordinate {
            _ if coordinate < inset => length - inset,
            _ if coordinate > length - inset => inset,
            _ => coordinate,
        };
        for _ in 0..east.abs().max(north.abs()) {
            let unwrapped_position = position + half_step + half_step;
            let next_position = Point::new(
                wrap_coordinate(unwrapped_position.x, size.x),
                wrap_coordinate(unwrapped_position.y, size.y),
            );
            if next_position != unwrapped_position {
                lines.last_mut().into_iter().for_each(|line| line.push(position + half_step));
                lines.push(vec![next_position - half_step]);
            }
            position = next_position;
        }
    }
}

fn scale_to_length(vector: Point, length: i32) -> Point {
    let current_length = vector.length().max(1);
    Point::new(vector.x * length / current_length, vector.y * length / current_length)
}

/// Moves a line's first point along it.
fn shorten_start(line: &mut [Point], distance: i32) {
    line[0] = line[0] + scale_to_length(line[1] - line[0], distance);
}
