//! Each piece's figure and description, both generated from its patterns.

use super::army::{
    ALL_DIRECTIONS, BACKWARD, BACKWARD_DIAGONALS, DIAGONALS, FORWARD, FORWARD_DIAGONALS,
    MovePattern, PieceKind, SIDEWAYS, Unit,
};
use super::board::Jumper;
use super::get_seat_name;
use crate::game::Seat;
use crate::presentation::{Figure, Piece, Sprite};

/// The roles of an arm sprite. Each has a distinct tip: a ball, a spike, and a forked claw.
const ARM_ROLES: [&str; 3] = ["moves", "takes", "both"];
/// The inventor's colours for those roles: blue, silver and yellow; red, gold and white.
const ARM_COLOURS: [[&str; 3]; 2] =
    [["moves-1", "takes-1", "both-1"], ["moves-2", "takes-2", "both-2"]];

/// The display names of each seat's ants, chosen by this project after each one's pattern.
#[rustfmt::skip]
const ANT_NAMES: [[&str; 10]; 2] = [
    ["Sidestepper", "Marcher", "Rearguard", "Back-kicker", "Zigzag",
     "Cross-biter", "Retreater", "Side-biter", "Plodder", "Patroller"],
    ["Wide-biter", "Prowler", "Flanker", "Roamer", "Dodger",
     "Raider", "Corner-biter", "Dancer", "Weaver", "Tail-biter"],
];

pub fn create_grave_piece() -> Piece {
    Piece::new(
        "Grave",
        "Left behind by a piece that takes. It blocks the way, and only a Sexton or a Mortician can land on it.",
        Sprite::new("superpawn-grave"),
    )
}

/// A piece on the board, facing away from its own side.
pub fn create_board_piece(unit: Unit) -> Piece {
    let name = format!("{} {} ({})", get_seat_name(unit.seat), format_title(unit), unit.name());
    let figure = match unit.kind.is_gravedigger() {
        true => create_figure(unit, 0),
        false => create_figure(unit, 180 * i32::from(unit.seat.0)).with_board_rotation(),
    };
    Piece::new(name, describe_unit(unit), figure)
}

/// A piece in the tray, oriented for its owner.
pub fn create_tray_piece(unit: Unit) -> Piece {
    Piece::new(format_title(unit), describe_unit(unit), create_figure(unit, 0))
}

pub fn create_emblem(seat: Seat) -> Figure {
    Figure::from(create_part_sprite("plate", seat))
        .with_layer(create_part_sprite("head", seat).with_scale(200))
}

pub fn format_title(unit: Unit) -> String {
    match (unit.styles(), unit.kind) {
        (Some([move_style, capture_style]), _) => {
            format!("{} {}", move_style.names[0], capture_style.names[1])
        }
        (_, PieceKind::SEXTON) => "Sexton".into(),
        (_, PieceKind::MORTICIAN) => "Mortician".into(),
        (_, PieceKind(ant_index)) => {
            format!("{} ant", ANT_NAMES[unit.seat][usize::from(ant_index)])
        }
    }
}

/// Blue's plates are round and Red's square.
fn create_part_sprite(name: &str, seat: Seat) -> Sprite {
    Sprite::new(format!("superpawn-{name}-{seat}"))
}

fn create_figure(unit: Unit, facing_degrees: i32) -> Figure {
    let create_arm_sprite = |name: &str, role_index: usize| {
        Sprite::new(format!("superpawn-{name}-{}", ARM_ROLES[role_index]))
            .with_tint(ARM_COLOURS[unit.seat][role_index])
    };
    let mut layers =
        vec![create_part_sprite("plate", unit.seat).with_scale(if unit.kind.is_ant() {
            82
        } else {
            100
        })];
    let (mut arm_directions, mut arm_style) = ([0; 2], "thick");
    // A gravedigger captures no pieces, so it has only move arms.
    let role_count = if unit.kind.is_gravedigger() { 1 } else { 2 };
    for (role_index, pattern) in unit.patterns().into_iter().enumerate().take(role_count) {
        match pattern {
            MovePattern::Step(directions) => {
                (arm_directions[role_index], arm_style) = (directions, "thin")
            }
            MovePattern::Ride(directions) => arm_directions[role_index] = directions,
            MovePattern::Leap(jumper) => layers.push(create_arm_sprite(
                ["knight", "tarantula", "spider"][jumper as usize],
                role_index,
            )),
        }
    }
    for direction in 0..8 {
        let [move_bit, capture_bit] =
            arm_directions.map(|directions| usize::from(directions >> direction & 1));
        if let Some(role_index) = (move_bit + 2 * capture_bit).checked_sub(1) {
            layers.push(
                create_arm_sprite(arm_style, role_index)
                    .with_rotation(facing_degrees + 45 * direction),
            );
        }
    }
    layers.push(match unit.kind {
        PieceKind::SEXTON => Sprite::new("superpawn-sexton"),
        PieceKind::MORTICIAN => Sprite::new("superpawn-mortician"),
        kind => create_part_sprite("head", unit.seat)
            .with_scale(if kind.is_ant() { 78 } else { 100 })
            .with_rotation(facing_degrees),
    });
    Figure { layers, rotates_with_board: false }
}

fn describe_unit(unit: Unit) -> String {
    let [move_text, capture_text] = unit.patterns().map(describe_pattern);
    match unit.kind {
        PieceKind::SEXTON => {
            format!("Moves {move_text}. Takes only graves, which are then gone for good.")
        }
        PieceKind::MORTICIAN => {
            format!("Moves {move_text}. Takes only graves, and reburies each on any empty square.")
        }
        _ => format!("Moves {move_text}. Takes {capture_text}."),
    }
}

fn describe_pattern(pattern: MovePattern) -> String {
    match pattern {
        MovePattern::Step(directions) => format!("one square {}", format_directions(directions)),
        MovePattern::Ride(directions) => format!("any distance {}", format_directions(directions)),
        MovePattern::Leap(Jumper::Knight) => "like a chess knight".into(),
        MovePattern::Leap(Jumper::Tarantula) => "like a chess knight, or one square longer".into(),
        MovePattern::Leap(Jumper::Spider) => "by a jump to any square two away".into(),
    }
}

fn format_directions(mut directions: u8) -> String {
    let mut text = String::new();
    for (mask, label) in [
        (ALL_DIRECTIONS, "in any direction"),
        (FORWARD, "forward"),
        (DIAGONALS, "diagonally"),
        (FORWARD_DIAGONALS, "diagonally forward"),
        (SIDEWAYS, "sideways"),
        (BACKWARD_DIAGONALS, "diagonally back"),
        (BACKWARD, "straight back"),
    ] {
        if directions & mask == mask {
            directions &= !mask;
            if !text.is_empty() {
                text += if directions == 0 { " or " } else { ", " };
            }
            text += label;
        }
    }
    text
}
