//! A board's geometry, with hit testing and keyboard navigation.

use super::{Paint, Point, Shape};
use crate::game::Seat;
use crate::geometry::{Cell, Grid};

/// The side of a square, in board units.
pub const CELL_SIZE: i32 = 100;
/// The frame round a grid, which holds its letters and numbers.
const MARGIN: i32 = 26;

/// The board itself, with seat 1's side at the bottom.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    /// The drawing spans from the origin to this point, and rotates about its centre.
    pub size: Point,
    /// Indexed by [`Cell`].
    pub cells: Vec<CellShape>,
    /// The selectable edges, indexed by [`super::InputTarget::Edge`].
    pub edges: Vec<EdgeShape>,
    /// Drawn behind the cells.
    pub backdrop: Vec<Shape>,
    /// Drawn on the cells, under the pieces.
    pub markings: Vec<Shape>,
    /// For each seat, the clockwise rotation that brings its side to the bottom. Seats past the end
    /// get 0. Only a square drawing may rotate by other than 180°.
    pub seat_rotations: Vec<i32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellShape {
    pub name: String,
    /// A convex outline.
    pub outline: Vec<Point>,
    pub centre: Point,
    pub fill: &'static str,
    /// The scale of a piece on this cell, relative to a square.
    pub scale_percent: i32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EdgeShape {
    pub name: String,
    /// For a screen reader: "between c3 and c4".
    pub label: String,
    pub endpoints: [Point; 2],
}

impl CellShape {
    pub(crate) fn new_square(name: String, centre: Point, fill: &'static str) -> Self {
        let half_size = CELL_SIZE / 2;
        let corners = [
            (-half_size, -half_size),
            (half_size, -half_size),
            (half_size, half_size),
            (-half_size, half_size),
        ];
        let outline = corners.map(|(x, y)| centre + Point::new(x, y)).to_vec();
        Self { name, outline, centre, fill, scale_percent: 100 }
    }

    fn contains(&self, point: Point) -> bool {
        let sides = self.outline.iter().zip(self.outline.iter().cycle().skip(1));
        let cross_products = sides.map(|(&from, &to)| {
            let (side, offset) = (to - from, point - from);
            i64::from(side.x) * i64::from(offset.y) - i64::from(side.y) * i64::from(offset.x)
        });
        cross_products.clone().all(|cross_product| cross_product >= 0)
            || cross_products.clone().all(|cross_product| cross_product <= 0)
    }
}

impl EdgeShape {
    pub fn centre(&self) -> Point {
        self.endpoints[0].lerp(self.endpoints[1], 50)
    }
}

impl Grid {
    /// Where [`Layout::from_grid`] draws a square.
    pub(crate) fn centre(self, cell: Cell) -> Point {
        let (column, row) = (self.file(cell), self.rank_count - 1 - self.rank(cell));
        let to_coordinate =
            |square_count: u8| MARGIN + CELL_SIZE / 2 + CELL_SIZE * i32::from(square_count);
        Point::new(to_coordinate(column), to_coordinate(row))
    }
}

impl Layout {
    /// A framed and lettered chequerboard for two seats that face each other, in the colours
    /// `light`, `dark`, `frame` and `lettering`.
    pub(crate) fn from_grid(grid: Grid) -> Self {
        let to_length = |square_count: u8| 2 * MARGIN + CELL_SIZE * i32::from(square_count);
        let size = Point::new(to_length(grid.file_count), to_length(grid.rank_count));
        let create_square = |cell| {
            let fill = if grid.is_dark(cell) { "dark" } else { "light" };
            CellShape::new_square(grid.format_cell(cell), grid.centre(cell), fill)
        };
        let create_label = |x, y, text| Shape::Text {
            position: Point::new(x, y),
            text,
            size: 15 + i32::from(grid.file_count) / 2,
            colour: "lettering",
        };
        let mut backdrop = vec![Shape::Rectangle {
            corner: Point::ORIGIN,
            size,
            corner_radius: 14,
            paint: Paint::fill("frame"),
        }];
        for file in 0..grid.file_count {
            let x = grid.centre(grid.cell_at(file, 0)).x;
            backdrop.extend(
                [MARGIN / 2, size.y - MARGIN / 2]
                    .map(|y| create_label(x, y, char::from(b'a' + file).into())),
            );
        }
        for rank in 0..grid.rank_count {
            let y = grid.centre(grid.cell_at(0, rank)).y;
            backdrop.extend(
                [MARGIN / 2, size.x - MARGIN / 2]
                    .map(|x| create_label(x, y, (rank + 1).to_string())),
            );
        }
        Self {
            size,
            cells: grid.cells().map(create_square).collect(),
            backdrop,
            seat_rotations: vec![0, 180],
            ..Self::default()
        }
    }

    pub fn cell(&self, cell: Cell) -> &CellShape {
        &self.cells[cell.index()]
    }

    pub fn iter_cells(&self) -> impl Iterator<Item = (Cell, &CellShape)> + Clone {
        self.cells.iter().enumerate().map(|(index, shape)| (Cell(index as u8), shape))
    }

    pub fn find_cell(&self, name: &str) -> Option<Cell> {
        self.iter_cells().find(|(_, shape)| shape.name == name).map(|(cell, _)| cell)
    }

    pub fn cell_at(&self, point: Point) -> Option<Cell> {
        self.iter_cells().find(|(_, shape)| shape.contains(point)).map(|(cell, _)| cell)
    }

    pub fn centre(&self) -> Point {
        Point::ORIGIN.lerp(self.size, 50)
    }

    pub fn seat_rotation(&self, seat: Seat) -> i32 {
        self.seat_rotations.get(seat.index()).copied().unwrap_or(0)
    }

    /// The position of `point` after the board is rotated by `rotation` degrees.
    pub fn rotate_point(&self, point: Point, rotation: i32) -> Point {
        (point - self.centre()).rotate(rotation) + self.centre()
    }

    /// The edge in `available_edges` that an arrow key moves to from `from`. Edges perpendicular to
    /// `direction` are preferred, so left and right find vertical edges, and up and down horizontal
    /// ones.
    pub fn find_adjacent_edge(
        &self,
        from: usize,
        direction: Point,
        rotation: i32,
        available_edges: &[usize],
    ) -> Option<usize> {
        let start_point = self.edges[from].centre();
        [true, false].into_iter().find_map(|is_perpendicular_only| {
            let get_anchor = |&edge_index: &usize| {
                let [first_endpoint, second_endpoint] = self.edges[edge_index].endpoints;
                let edge_vector = (second_endpoint - first_endpoint).rotate(rotation);
                let is_perpendicular =
                    edge_vector.x * direction.x + edge_vector.y * direction.y == 0;
                // `start_point` is in no direction from itself, so it serves as a placeholder for a
                // skipped edge.
                if is_perpendicular || !is_perpendicular_only {
                    self.edges[edge_index].centre()
                } else {
                    start_point
                }
            };
            Self::find_nearest_in_direction(
                start_point,
                direction,
                rotation,
                available_edges.iter().map(get_anchor),
            )
            .map(|index| available_edges[index])
        })
    }

    /// The index of the nearest of `points` that lies in `direction` on the screen.
    pub fn find_nearest_in_direction(
        from: Point,
        direction: Point,
        rotation: i32,
        points: impl Iterator<Item = Point>,
    ) -> Option<usize> {
        let compute_cost = |(index, point): (usize, Point)| {
            let offset = (point - from).rotate(rotation);
            let forward_distance = offset.x * direction.x + offset.y * direction.y;
            let lateral_distance = (offset.x * direction.y - offset.y * direction.x).abs();
            (forward_distance > 0 && lateral_distance <= 2 * forward_distance)
                .then_some((forward_distance + 2 * lateral_distance, index))
        };
        points.enumerate().filter_map(compute_cost).min().map(|(_, index)| index)
    }
}
