//! Chess sprites, input targets and threat arrows.

use super::{GRID, Move, Role};
use crate::game::Seat;
use crate::geometry::Cell;
use crate::presentation::description::capitalise;
use crate::presentation::{ChoiceButton, InputTarget, Paint, Piece, Shape, Sprite};

pub const COLOURS: &str = include_str!("colours.txt");
pub const THREAT_PAINT: Paint = Paint::stroke("threat", 9);
pub const PROMOTION_PROMPT: &str = "Choose what the pawn becomes.";

pub fn get_seat_name(seat: Seat) -> &'static str {
    ["White", "Black"][seat]
}

pub fn create_piece_sprite(seat: Seat, role: Role) -> Sprite {
    Sprite::new(format!("chess-{seat}{}", role.code()))
}

pub fn create_piece(seat: Seat, role: Role) -> Piece {
    Piece::new(
        format!("{} {}", get_seat_name(seat), role.name()),
        role.description(),
        create_piece_sprite(seat, role),
    )
}

/// The board codes of a seat's pieces, from the king down.
pub fn iter_piece_codes(seat: Seat) -> impl Iterator<Item = String> {
    Role::ALL.into_iter().rev().map(move |role| format!("{seat}{}", role.code()))
}

pub fn list_input_targets(chess_move: Move) -> Vec<InputTarget> {
    let mut targets = vec![InputTarget::Cell(chess_move.from), InputTarget::Cell(chess_move.to)];
    targets.extend(chess_move.promotion.map(|role| InputTarget::choice(role.code())));
    targets
}

/// The button that promotes to the role with this code.
pub fn create_promotion_button(seat: Seat, code: &str) -> ChoiceButton {
    let role = Role::from_code(code).unwrap_or(Role::Queen);
    ChoiceButton::with_figure(capitalise(role.name().into()), create_piece_sprite(seat, role))
}

/// An arrow from the edge of one piece to the edge of another.
pub fn create_threat_arrow(from: Cell, to: Cell) -> Shape {
    let (start, end) = (GRID.centre(from), GRID.centre(to));
    let inset_percent = 2_600 / (end - start).length().max(1);
    Shape::Arrow(vec![start.lerp(end, inset_percent), end.lerp(start, inset_percent)], THREAT_PAINT)
}
