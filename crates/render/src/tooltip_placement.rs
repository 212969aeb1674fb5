//! Places a tooltip near a piece without covering any input target.

use xenoboard_rules::presentation::Point;

/// The space left for the tooltip's arrow.
const GAP_PX: i32 = 8;

/// A rectangle on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub origin: Point,
    pub size: Point,
}

impl Rect {
    pub fn centre(self) -> Point {
        self.origin.lerp(self.bottom_right(), 50)
    }

    pub fn bottom_right(self) -> Point {
        self.origin + self.size
    }

    /// The overlap on each axis. A negative value is the gap between the rectangles.
    fn compute_overlap_size(self, other_rect: Self) -> Point {
        let (bottom_right, other_bottom_right) = (self.bottom_right(), other_rect.bottom_right());
        Point::new(
            bottom_right.x.min(other_bottom_right.x) - self.origin.x.max(other_rect.origin.x),
            bottom_right.y.min(other_bottom_right.y) - self.origin.y.max(other_rect.origin.y),
        )
    }

    fn overlaps(self, other_rect: Self) -> bool {
        // Neighbouring cells share a line, to within rounding.
        self.compute_overlap_size(other_rect).x > 1 && self.compute_overlap_size(other_rect).y > 1
    }
}

/// The lowest-cost origin for a tooltip of `size` within `bounds`. Each obstacle has a penalty: the
/// extra distance, in pixels, that is worth accepting to avoid covering it.
pub fn place_tooltip(size: Point, anchor: Rect, obstacles: &[(Rect, i32)], bounds: Rect) -> Point {
    let max_origin = bounds.bottom_right() - size;
    let clamp_to_bounds = |x: i32, y: i32| {
        Point::new(
            x.min(max_origin.x).max(bounds.origin.x),
            y.min(max_origin.y).max(bounds.origin.y),
        )
    };
    let compute_cost = |origin: &Point| {
        let tooltip = Rect { origin: *origin, size };
        let overlap_penalty = obstacles
            .iter()
            .chain([&(anchor, 100_000)])
            .filter(|obstacle| obstacle.0.overlaps(tooltip))
            .map(|obstacle| obstacle.1)
            .sum::<i32>();
        let (overlap, centre_offset) =
            (tooltip.compute_overlap_size(anchor), tooltip.centre() - anchor.centre());
        overlap_penalty
            + (-overlap.x).max(0)
            + (-overlap.y).max(0)
            + centre_offset.x.abs().min(centre_offset.y.abs()) / 4
    };
    // Candidate coordinates: centred on the anchor, or adjacent to it or to an obstacle.
    let iter_rects = || [anchor].into_iter().chain(obstacles.iter().map(|obstacle| obstacle.0));
    let mut x_candidates = vec![anchor.centre().x - size.x / 2];
    let mut y_candidates = vec![anchor.centre().y - size.y / 2];
    for rect in iter_rects() {
        for (coordinates, leading_coordinate, trailing_coordinate) in [
            (&mut x_candidates, rect.origin.x - size.x, rect.bottom_right().x),
            (&mut y_candidates, rect.origin.y - size.y, rect.bottom_right().y),
        ] {
            for coordinate in [leading_coordinate - GAP_PX, trailing_coordinate + GAP_PX] {
                if !coordinates.contains(&coordinate) {
                    coordinates.push(coordinate);
                }
            }
        }
    }
    let candidates = y_candidates.iter().flat_map(|&y| x_candidates.iter().map(move |&x| (x, y)));
    candidates.map(|(x, y)| clamp_to_bounds(x, y)).min_by_key(compute_cost).unwrap_or(bounds.origin)
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOARD_RECT: Rect = Rect { origin: Point::ORIGIN, size: Point::new(360, 360) };
    const TOOLTIP_SIZE: Point = Point::new(240, 56);

    fn create_cell_rect(file: i32, row: i32) -> Rect {
        Rect { origin: Point::new(file * 60, row * 60), size: Point::new(60, 60) }
    }

    #[test]
    fn tooltip_is_above_the_anchor_without_obstacles() {
        assert_eq!(
            place_tooltip(TOOLTIP_SIZE, create_cell_rect(2, 3), &[], BOARD_RECT),
            Point::new(30, 180 - 56 - GAP_PX)
        );
    }

    #[test]
    fn tooltip_stays_in_bounds_and_overlaps_no_target() {
        for (file, row) in (0..6).flat_map(|file| (0..6).map(move |row| (file, row))) {
            let create_neighbour_rect = |dx: i32, dy: i32| {
                create_cell_rect((file + dx).rem_euclid(6), (row + dy).rem_euclid(6))
            };
            let targets = [
                create_neighbour_rect(1, 1),
                create_neighbour_rect(-1, 1),
                create_neighbour_rect(1, -1),
                create_neighbour_rect(-1, -1),
            ]
            .map(|rect| (rect, 5_000));
            let tooltip = Rect {
                origin: place_tooltip(
                    TOOLTIP_SIZE,
                    create_cell_rect(file, row),
                    &targets,
                    BOARD_RECT,
                ),
                size: TOOLTIP_SIZE,
            };
            assert_eq!(tooltip.compute_overlap_size(BOARD_RECT), TOOLTIP_SIZE, "{file},{row}");
            assert!(!tooltip.overlaps(create_cell_rect(file, row)), "{file},{row}");
            assert!(targets.iter().all(|target| !target.0.overlaps(tooltip)), "{file},{row}");
        }
    }
}
