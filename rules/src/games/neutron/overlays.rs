//! Overlays for radiation and screened squares. All of them at once would cover half the board, so
//! each is drawn only while it affects a move, or while its piece is selected.

use super::pieces::{Bitboard, Group, Kind, Unit};
use super::position::Position;
use super::{GRID, Neutron};
use crate::common::chess::bits::{bit, cells, dilate};
use crate::game::Seat;
use crate::geometry::Cell;
use crate::presentation::{CELL_SIZE, Paint, Point, Shape, Sprite};

const RADIATION_PAINTS: [Paint; 2] = [
    Paint::fill("radiation-1").with_stroke("radiation-edge-1", 3),
    Paint::fill("radiation-2").with_stroke("radiation-edge-2", 4).with_dashes(),
];

impl Neutron {
    /// Draws the enemy radiation that the pieces of `seat` are in or could enter, and the screened
    /// squares that let them enter.
    pub(super) fn draw_hazards(&self, position: &Position, seat: Seat) -> [Vec<Shape>; 2] {
        let (opponent, organic_pieces) = (seat.opponent(), position.organic_pieces(seat));
        let vacant_squares = !position.occupancy();
        let organic_range = organic_pieces
            | self.compute_combined_range(position, organic_pieces)
                & (vacant_squares | position.organic_pieces(opponent));
        let relevant_squares = organic_range
            | self.compute_combined_range(position, position.pieces(seat, Kind::Screen))
                & vacant_squares;
        let relevant_sources = cells(position.radioactive_pieces(opponent))
            .filter(|&source| dilate(bit(source)) & relevant_squares != 0);
        let relevant_sources = relevant_sources.fold(0, |union, source| union | bit(source));
        let hazard_squares =
            (dilate(relevant_sources) | position.contaminated_squares[opponent]) & organic_range;
        [
            cells(relevant_sources)
                .map(|source| draw_radiation(source, RADIATION_PAINTS[opponent]))
                .collect(),
            draw_shields(
                self.compute_constraints(position, seat).screened_squares & hazard_squares,
                seat,
            ),
        ]
    }

    /// For the selected piece on `from`: draws its current coverage, and the screened enemies that
    /// it cannot approach.
    pub(super) fn draw_selection_guide(&self, position: &Position, from: Cell) -> Vec<Shape> {
        let (mut shapes, opponent) =
            (self.draw_coverage(position, from, from), position.seat.opponent());
        let radioactive_mover = bit(from) & position.radioactive_pieces(position.seat);
        let contact_squares = dilate(
            self.compute_combined_range(position, radioactive_mover) & !position.occupancy(),
        );
        let screened_enemies = position.organic_pieces(opponent)
            & self.compute_constraints(position, opponent).screened_squares;
        shapes.extend(draw_shields(contact_squares & screened_enemies, opponent));
        shapes
    }

    /// Draws what the piece on `from` would cover from `centre_cell`, in outline so that it hides
    /// nothing.
    pub(super) fn draw_coverage(
        &self,
        position: &Position,
        from: Cell,
        centre_cell: Cell,
    ) -> Vec<Shape> {
        match position.kind_on(from).map(Kind::group) {
            Some(Group::Radioactive) => {
                vec![draw_radiation(
                    centre_cell,
                    Paint { fill: "none", ..RADIATION_PAINTS[position.seat] },
                )]
            }
            Some(Group::Screen) => draw_shields(
                self.attack_tables.leap_targets(Kind::Screen, centre_cell),
                position.seat,
            ),
            _ => Vec::new(),
        }
    }

    fn compute_combined_range(&self, position: &Position, pieces: Bitboard) -> Bitboard {
        let compute_unit_range = |(from, unit): (Cell, Unit)| {
            self.attack_tables.compute_attacks(unit.kind, from, position.occupancy())
        };
        position
            .units_on(pieces)
            .map(compute_unit_range)
            .fold(0, |union, bitboard| union | bitboard)
    }
}

fn draw_shields(squares: Bitboard, seat: Seat) -> Vec<Shape> {
    let shield = Sprite::new(format!("neutron-screened-{seat}"));
    cells(squares).map(|cell| Shape::Figure(GRID.centre(cell), shield.clone().into())).collect()
}

/// The radiation around the Radioactive piece on `source`, clipped to the board.
fn draw_radiation(source: Cell, paint: Paint) -> Shape {
    const HALF_EXTENT: Point = Point::new(CELL_SIZE / 2 - 5, CELL_SIZE / 2 - 5);
    let (file, rank) = (GRID.file(source), GRID.rank(source));
    let corner = GRID.centre(GRID.cell_at(file.saturating_sub(1), (rank + 1).min(7))) - HALF_EXTENT;
    let opposite_corner =
        GRID.centre(GRID.cell_at((file + 1).min(7), rank.saturating_sub(1))) + HALF_EXTENT;
    Shape::Rectangle { corner, size: opposite_corner - corner, corner_radius: 36, paint }
}
