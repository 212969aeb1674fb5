//! The styles of twelve seats, which differ in shape as well as colour. The sprite sheet is
//! `seats`.

use crate::game::{MAX_SEATS, Seat, Setup, SetupField};
use crate::presentation::Sprite;

pub const COLOURS: &str = include_str!("colours.txt");

const STYLES: [(&str, &str, &str); MAX_SEATS] = [
    ("Gold", "seat-1", "seat-circle"),
    ("Blue", "seat-2", "seat-square"),
    ("Rose", "seat-3", "seat-triangle"),
    ("Green", "seat-4", "seat-diamond"),
    ("Violet", "seat-5", "seat-star"),
    ("Orange", "seat-6", "seat-hexagon"),
    ("Cyan", "seat-7", "seat-cross"),
    ("Lime", "seat-8", "seat-moon"),
    ("Magenta", "seat-9", "seat-heart"),
    ("Silver", "seat-10", "seat-drop"),
    ("Copper", "seat-11", "seat-bolt"),
    ("Red", "seat-12", "seat-hourglass"),
];

pub fn get_seat_name(seat: Seat) -> &'static str {
    STYLES[seat].0
}

pub fn get_seat_colour(seat: Seat) -> &'static str {
    STYLES[seat].1
}

/// The seat's shape in its colour, filling a cell.
pub fn create_seat_emblem(seat: Seat) -> Sprite {
    Sprite::new(STYLES[seat].2).with_tint(get_seat_colour(seat))
}

/// The first revision in which a game of three or more seats continues after a resignation.
pub const CONTINUE_AFTER_RESIGNATION_REVISION: u32 = 2;

pub const RESIGNED_FIELD: SetupField =
    SetupField { key: "resigned", description: "Seats that have resigned, as in 2,4" };

/// Writes [`RESIGNED_FIELD`], if any seat has resigned.
pub fn write_resigned_seats(
    setup: &mut Setup,
    seat_count: usize,
    has_resigned: &dyn Fn(Seat) -> bool,
) {
    let resigned_seats: Vec<_> = Seat::all(seat_count).filter(|&seat| has_resigned(seat)).collect();
    if !resigned_seats.is_empty() {
        setup.set_list_field(RESIGNED_FIELD.key, resigned_seats);
    }
}

/// Parses [`RESIGNED_FIELD`]. `None` unless it lists valid seats and leaves at least two, including
/// `mover`.
pub fn parse_resigned_seats(setup: &Setup, seat_count: usize, mover: Seat) -> Option<Vec<Seat>> {
    let mut resigned_seats = Vec::new();
    for number in setup.field(RESIGNED_FIELD.key).into_iter().flat_map(|list| list.split(',')) {
        let is_new = |seat: &Seat| *seat != mover && !resigned_seats.contains(seat);
        resigned_seats.push(Seat::parse(number, seat_count).filter(is_new)?);
    }
    (resigned_seats.len() + 2 <= seat_count).then_some(resigned_seats)
}
