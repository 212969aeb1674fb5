//! Seat names and emblems. Colour does not show ownership, so seats are named for the compass
//! direction of their zones.

use super::Martian;
use crate::game::Seat;
use crate::presentation::{Figure, Sprite};

/// The name and initials of each compass point, clockwise from the bottom of the board.
const COMPASS_POINTS: [(&str, &str); 8] = [
    ("South", "S"),
    ("Southwest", "SW"),
    ("West", "W"),
    ("Northwest", "NW"),
    ("North", "N"),
    ("Northeast", "NE"),
    ("East", "E"),
    ("Southeast", "SE"),
];
/// Each seat's index in `COMPASS_POINTS`, for two to six seats.
const COMPASS_INDICES: [&[u8]; 5] =
    [&[0, 4], &[0, 2, 6], &[7, 1, 3, 5], &[0, 2, 3, 5, 6], &[0, 1, 3, 4, 5, 7]];

impl Martian {
    pub(super) fn seat_name(&self, seat: Seat) -> &'static str {
        COMPASS_POINTS[usize::from(self.compass_index(seat))].0
    }

    pub(super) fn seat_initials(&self, seat: Seat) -> &'static str {
        COMPASS_POINTS[usize::from(self.compass_index(seat))].1
    }

    /// The emblem of `seat`: a compass whose needle points to its zone.
    pub(super) fn create_emblem(&self, seat: Seat) -> Figure {
        let needle =
            Sprite::new("martian-needle").with_rotation(45 * i32::from(self.compass_index(seat)));
        Figure::from(Sprite::new("martian-dial")).with_layer(needle)
    }

    fn compass_index(&self, seat: Seat) -> u8 {
        COMPASS_INDICES[self.seat_count - 2][seat.index()]
    }
}
