//! Board geometry. Every board is one quadrilateral zone, repeated for each seat around the centre.

use super::Martian;
use super::position::get_zone_owner;
use crate::game::Seat;
use crate::geometry::{Cell, WedgeBoard};
use crate::presentation::{CellShape, Layout, Paint, Point, Shape};

const CELL_FILLS: [&str; 2] = ["light", "dark"];
const BORDER_PAINT: Paint = Paint::fill("frame").with_stroke("bank", 3);
/// The two-seat board is tall, so its ends have a minimal border, and its file letters are in the
/// canal.
const BACK_BORDER_WIDTH: i32 = 6;

/// Coordinates in a zone are in hundredths of a cell from its outer corner.
const ZONE_SIZE: i32 = 400;

/// The shape of seat 1's zone, relative to the centre of the board.
struct ZoneGeometry {
    /// The outer corner, the far end of the first row, that of the first column, and the fourth.
    corners: [(i32, i32); 4],
    /// In hundredths of a cell.
    border_width: i32,
    /// Half the width and height of the drawing.
    half_size: (i32, i32),
}

/// For two to six seats. The gaps between the zones form the canals.
const ZONE_GEOMETRIES: [ZoneGeometry; 5] = [
    ZoneGeometry {
        corners: [(200, 412), (-200, 412), (200, 12), (-200, 12)],
        border_width: 30,
        half_size: (340, 420),
    },
    ZoneGeometry {
        corners: [(0, 474), (-398, 244), (398, 244), (0, 14)],
        border_width: 40,
        half_size: (526, 526),
    },
    ZoneGeometry {
        corners: [(412, 412), (12, 412), (412, 12), (12, 12)],
        border_width: 34,
        half_size: (452, 452),
    },
    ZoneGeometry {
        corners: [(0, 620), (-280, 405), (280, 405), (0, 20)],
        border_width: 42,
        half_size: (674, 674),
    },
    ZoneGeometry {
        corners: [(0, 704), (-260, 474), (260, 474), (0, 24)],
        border_width: 44,
        half_size: (762, 762),
    },
];

impl Martian {
    pub(super) fn build_board_layout(&self) -> Layout {
        let half_size = self.geometry().half_size;
        let mut layout = Layout {
            size: Point::new(2 * half_size.0, 2 * half_size.1),
            cells: self.board.wedges.cells().map(|cell| self.build_cell_shape(cell)).collect(),
            backdrop: self.draw_canals(),
            seat_rotations: Seat::all(self.seat_count)
                .map(|seat| (360 - self.zone_angle(seat)) % 360)
                .collect(),
            ..Layout::default()
        };
        let border_width = self.geometry().border_width;
        for seat in Seat::all(self.seat_count) {
            let back_border_width =
                if self.seat_count == 2 { BACK_BORDER_WIDTH } else { border_width };
            let border = self.project_rectangle(
                seat,
                (-border_width, -back_border_width),
                (self.far_border_offset(), ZONE_SIZE),
            );
            layout.backdrop.push(Shape::Polygon(border, BORDER_PAINT));
            layout.backdrop.extend(self.draw_coordinate_labels(seat));
        }
        layout
    }

    pub(super) fn cell_centre(&self, cell: Cell) -> Point {
        let (_, column, row) = WedgeBoard::coordinates(cell);
        self.project_point(
            get_zone_owner(cell),
            i32::from(column) * 100 + 50,
            i32::from(row) * 100 + 50,
        )
    }

    pub(super) fn compute_zone_outline(&self, seat: Seat) -> Vec<Point> {
        self.project_rectangle(seat, (0, 0), (ZONE_SIZE, ZONE_SIZE))
    }

    fn geometry(&self) -> &'static ZoneGeometry {
        &ZONE_GEOMETRIES[self.seat_count - 2]
    }

    fn zone_angle(&self, seat: Seat) -> i32 {
        360 * seat.index() as i32 / self.seat_count as i32
    }

    /// With two seats there is a border beyond the last column too, instead of a canal.
    fn far_border_offset(&self) -> i32 {
        if self.seat_count == 2 { ZONE_SIZE + self.geometry().border_width } else { ZONE_SIZE }
    }

    fn project_point(&self, seat: Seat, column: i32, row: i32) -> Point {
        let ZoneGeometry { corners, half_size, .. } = self.geometry();
        let (column_weights, row_weights) = ([ZONE_SIZE - column, column], [ZONE_SIZE - row, row]);
        let mut weighted_sum = Point::ORIGIN;
        for (index, (x, y)) in corners.iter().enumerate() {
            let weight = column_weights[index % 2] * row_weights[index / 2];
            weighted_sum = weighted_sum + Point::new(x * weight, y * weight);
        }
        let unrotated_point = Point::new(
            weighted_sum.x / (ZONE_SIZE * ZONE_SIZE),
            weighted_sum.y / (ZONE_SIZE * ZONE_SIZE),
        );
        unrotated_point.rotate(self.zone_angle(seat)) + Point::new(half_size.0, half_size.1)
    }

    fn project_rectangle(
        &self,
        seat: Seat,
        min_corner: (i32, i32),
        max_corner: (i32, i32),
    ) -> Vec<Point> {
        let corners =
            [min_corner, (max_corner.0, min_corner.1), max_corner, (min_corner.0, max_corner.1)];
        corners.map(|(column, row)| self.project_point(seat, column, row)).to_vec()
    }

    fn build_cell_shape(&self, cell: Cell) -> CellShape {
        let (zone, column, row) = WedgeBoard::coordinates(cell);
        let min_corner = (i32::from(column) * 100, i32::from(row) * 100);
        // An odd number of zones cannot be chequered continuously, so all zones then use the same
        // pattern.
        let parity_offset = if matches!(self.seat_count, 4 | 6) { zone } else { 0 };
        CellShape {
            name: self.board.format_cell_name(cell),
            outline: self.project_rectangle(
                get_zone_owner(cell),
                min_corner,
                (min_corner.0 + 100, min_corner.1 + 100),
            ),
            centre: self.cell_centre(cell),
            fill: CELL_FILLS[usize::from((column + row + parity_offset) % 2)],
            scale_percent: match self.seat_count {
                2 | 4 => 100,
                3 => 96,
                // These wedges widen towards the centre.
                _ => 90 + 5 * i32::from(column + row),
            },
        }
    }

    /// Draws the water between the zones, and a highlight along each canal that has no letters.
    fn draw_canals(&self) -> Vec<Shape> {
        let ZoneGeometry { border_width, half_size, .. } = *self.geometry();
        let (mut water_outline, mut shapes) = (Vec::new(), Vec::new());
        for seat in Seat::all(self.seat_count) {
            let next_seat = Seat((seat.0 + 1) % self.seat_count as u8);
            let (column, row) = if self.seat_count == 2 {
                (self.far_border_offset(), ZONE_SIZE)
            } else {
                (ZONE_SIZE, -border_width)
            };
            let canal_end = [
                self.project_point(seat, column, row),
                self.project_point(next_seat, -border_width, ZONE_SIZE),
            ];
            water_outline.extend([self.project_point(seat, 0, 0), canal_end[0], canal_end[1]]);
            let centre = Point::new(half_size.0, half_size.1);
            let centre_line = vec![centre, centre.lerp(canal_end[0].lerp(canal_end[1], 50), 98)];
            shapes.extend(
                (self.seat_count > 2).then(|| Shape::Line(centre_line, Paint::stroke("sheen", 8))),
            );
        }
        shapes.insert(0, Shape::Polygon(water_outline, Paint::fill("water")));
        shapes
    }

    /// Labels the zone of `seat`: the full name beside a two-seat board, or else initials at the
    /// zone's corner.
    pub(super) fn draw_seat_label(&self, seat: Seat, is_highlighted: bool) -> [Shape; 2] {
        let (paint, colour) = if is_highlighted {
            (Paint::fill("lit"), "frame")
        } else {
            (BORDER_PAINT, "lettering")
        };
        let create_text = |point, text: &str, font_size| Shape::Text {
            position: point,
            text: text.into(),
            size: font_size,
            colour,
        };
        let border_width = self.geometry().border_width;
        if self.seat_count > 2 {
            let outward_offset =
                if self.board.is_rectangle() { border_width / 3 } else { border_width / 2 };
            let centre = self.project_point(seat, -outward_offset, -outward_offset);
            return [
                Shape::Circle { centre, radius: 27, paint },
                create_text(centre, self.seat_initials(seat), 25),
            ];
        }
        let (centre, half_size) = (
            self.project_point(seat, ZONE_SIZE + border_width + 54, ZONE_SIZE / 2),
            Point::new(54, 30),
        );
        [
            Shape::Rectangle {
                corner: centre - half_size,
                size: half_size + half_size,
                corner_radius: 8,
                paint,
            },
            create_text(centre, self.seat_name(seat), 29),
        ]
    }

    /// Labels along the border: files and ranks, or on a wedge board the names of the edge cells
    /// other than the corner.
    fn draw_coordinate_labels(&self, seat: Seat) -> Vec<Shape> {
        let (label_offset, mut labels) = (-self.geometry().border_width / 2, Vec::new());
        let is_rotated = self.seat_count == 4 && seat.0 % 2 == 1;
        let mut add_label = |cell, column, row, is_file_label: bool| {
            let name = self.board.format_cell_name(cell);
            let text = match is_file_label {
                _ if !self.board.is_rectangle() => &name,
                true => &name[..1],
                false => &name[1..],
            };
            let point = self.project_point(seat, column, row);
            let font_size = if self.board.is_rectangle() { 19 } else { 15 };
            labels.push(Shape::Text {
                position: point,
                text: text.into(),
                size: font_size,
                colour: "lettering",
            });
        };
        for index in u8::from(!self.board.is_rectangle())..4 {
            let offset = i32::from(index) * 100 + 50;
            add_label(WedgeBoard::cell_at(seat.0, 0, index), label_offset, offset, is_rotated);
            if self.seat_count > 2 {
                add_label(WedgeBoard::cell_at(seat.0, index, 0), offset, label_offset, !is_rotated);
                continue;
            }
            add_label(
                WedgeBoard::cell_at(seat.0, 3, index),
                ZONE_SIZE - label_offset,
                offset,
                false,
            );
            if seat == Seat::FIRST {
                add_label(WedgeBoard::cell_at(seat.0, index, 0), offset, ZONE_SIZE + 12, true);
            }
        }
        labels
    }
}
