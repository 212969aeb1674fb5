//! The board layout, and the sprites of pieces and societies.

use super::piece::{Kind, OwnedPiece};
use super::position::Position;
use crate::common::seats;
use crate::geometry::{Cell, Grid};
use crate::presentation::{CELL_SIZE, Figure, Layout, Paint, Piece, Point, Shape, Sprite};

const BOARD_JOIN_PAINT: Paint = Paint::stroke("seam", 4);
/// Indexed by `Kind`.
const PIECE_SPRITES: [&str; 5] = [
    "colonization-colony",
    "colonization-planet",
    "colonization-farm",
    "colonization-works",
    "colonization-weapon",
];
const PIECE_DESCRIPTIONS: [&str; 5] = [
    "Free to add, and everything else is made from it. Moves one square, and is lost if cut off from your home planets.",
    "The only piece that captures. Moves one square, and new pieces appear next to it. A second costs 8 colonies.",
    "Costs 8 colonies. You need two for a factory or a Weapon. Moves one square.",
    "Costs 8 colonies and 2 farms. You need two for a Weapon. Moves one square.",
    "Costs 8 colonies, 2 farms and 2 factories. Fires once, leaving rivals only their home planets. Moves one square.",
];

pub fn build_layout(grid: Grid) -> Layout {
    let mut layout = Layout { seat_rotations: Vec::new(), ..Layout::from_grid(grid) };
    let half_cell = Point::new(CELL_SIZE / 2, CELL_SIZE / 2);
    for cell in grid.cells() {
        let (file, rank, centre) = (grid.file(cell), grid.rank(cell), grid.centre(cell));
        if file % 4 == 0
            && rank % 4 == 0
            && file + 4 <= grid.file_count
            && rank + 4 <= grid.rank_count
        {
            let rotation_degrees = i32::from(file / 4 + rank / 2) * 90;
            let starfield = Figure::from(
                Sprite::new("colonization-stars").with_scale(400).with_rotation(rotation_degrees),
            );
            layout.markings.push(Shape::Figure(
                centre + Point::new(150, -150),
                starfield.with_board_rotation(),
            ));
        }
        // Where two chessboards meet.
        let corner = centre + Point::new(-half_cell.x, half_cell.y);
        for (is_board_join, end) in
            [(file == 8, centre - half_cell), (rank == 8, centre + half_cell)]
        {
            layout
                .markings
                .extend(is_board_join.then(|| Shape::Line(vec![corner, end], BOARD_JOIN_PAINT)));
        }
    }
    layout
}

/// Draws a glow under each piece, and a link between adjacent pieces of one society.
pub fn draw_links(grid: Grid, position: &Position) -> Vec<Shape> {
    let (mut glow_shapes, mut link_shapes) = (Vec::new(), Vec::new());
    for (cell, OwnedPiece { seat, .. }) in position.pieces(grid) {
        let (centre, colour) = (grid.centre(cell), seats::get_seat_colour(seat));
        glow_shapes
            .push(Shape::Figure(centre, Sprite::new("colonization-glow").with_tint(colour).into()));
        let find_own_neighbour = |offset| {
            let is_same_seat = |&neighbour: &Cell| {
                position.piece_on(neighbour).is_some_and(|piece| piece.seat == seat)
            };
            grid.offset_cell(cell, offset).filter(is_same_seat)
        };
        for (dx, dy) in [(1, 0), (0, 1), (1, 1), (-1, 1)] {
            // A diagonal link is only clutter where two orthogonal links already join the cells.
            let is_redundant = dx * dy != 0
                && find_own_neighbour((dx, 0)).or(find_own_neighbour((0, dy))).is_some();
            if let Some(neighbour) = find_own_neighbour((dx, dy)).filter(|_| !is_redundant) {
                link_shapes.push(Shape::Line(
                    vec![centre, grid.centre(neighbour)],
                    Paint::stroke(colour, 10),
                ));
            }
        }
    }
    glow_shapes.append(&mut link_shapes);
    glow_shapes
}

/// Crosses out a piece that would be lost.
pub fn draw_loss_marker(grid: Grid, cell: Cell) -> Shape {
    Shape::Figure(grid.centre(cell), Sprite::new("colonization-lost").into())
}

pub fn draw_move_arrow(grid: Grid, from: Cell, to: Cell) -> Shape {
    let (start, end) = (grid.centre(from), grid.centre(to));
    Shape::Arrow(vec![start.lerp(end, 25), end], Paint::stroke("step", 8))
}

impl OwnedPiece {
    pub fn to_figure(self) -> Figure {
        let body = Sprite::new(PIECE_SPRITES[self.kind as usize])
            .with_tint(seats::get_seat_colour(self.seat));
        let emblem = seats::create_seat_emblem(self.seat);
        Figure::from(body).with_layer(match self.kind {
            Kind::Colony => emblem.with_tint("planet-emblem").with_scale(32).with_offset(0, -6),
            Kind::Planet => emblem.with_tint("planet-emblem").with_scale(40).with_offset(0, -9),
            _ => emblem.with_scale(40).with_offset(30, 30),
        })
    }

    pub fn to_scene_piece(self) -> Piece {
        let name = format!("{} {}", seats::get_seat_name(self.seat), self.kind.name());
        Piece::new(name, PIECE_DESCRIPTIONS[self.kind as usize], self.to_figure())
    }
}
