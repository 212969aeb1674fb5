//! Draws a creature as one figure: a spanning tree of its parts, and each part's orientation.

use super::position::{GRID, Part, Position};
use super::squares::{Squares, bit, cells, dilate_squares, lowest_cell};
use crate::common::seats;
use crate::game::Seat;
use crate::geometry::Cell;
use crate::presentation::{Figure, Point, Shape, Sprite};

/// A tree edge: `child` is attached to `parent`, which is nearer the body.
pub struct Joint {
    pub parent: Cell,
    pub child: Cell,
}

/// One joint for each part except the body. Orthogonal joints are preferred, and the stinger is
/// attached last so that it is a leaf.
pub fn build_joints(position: &Position, seat: Seat) -> Vec<Joint> {
    let (mut joints, mut attached_parts) = (Vec::new(), position.body(seat));
    loop {
        let (unattached_parts, stinger) =
            (position.creatures[seat] & !attached_parts, position.stinger(seat));
        let find_joint = |parents: Squares, children: Squares| {
            [false, true].into_iter().find_map(|with_diagonals| {
                cells(children).find_map(|child| {
                    let adjacent_parents = dilate_squares(bit(child), with_diagonals) & parents;
                    (adjacent_parents != 0)
                        .then(|| Joint { parent: lowest_cell(adjacent_parents), child })
                })
            })
        };
        let joint = find_joint(attached_parts & !stinger, unattached_parts & !stinger)
            .or_else(|| find_joint(attached_parts & !position.bodies, unattached_parts))
            .or_else(|| find_joint(attached_parts, unattached_parts));
        let Some(joint) = joint else { return joints };
        attached_parts |= bit(joint.child);
        joints.push(joint);
    }
}

/// One sprite of overlapping shell plates for each joint.
pub fn create_joint_shapes(joints: &[Joint], seat: Seat) -> Vec<Shape> {
    let create_joint_shape = |&Joint { parent, child }: &Joint| {
        let degrees = compute_bearing(parent, child);
        let sprite_id = if degrees % 90 == 0 { "sandkings-joint" } else { "sandkings-long-joint" };
        let sprite =
            Sprite::new(sprite_id).with_tint(seats::get_seat_colour(seat)).with_rotation(degrees);
        let midpoint = GRID.centre(parent).lerp(GRID.centre(child), 50);
        Shape::Figure(midpoint, Figure::from(sprite).with_board_rotation())
    };
    joints.iter().map(create_joint_shape).collect()
}

/// How a part is drawn in its creature.
#[derive(Clone, Copy, Default)]
pub struct Pose {
    /// Clockwise from north.
    pub degrees: i32,
    /// A vertebra without children ends a limb, and is drawn as a pincer.
    pub is_leaf: bool,
    pub is_guarded: bool,
}

/// Each part points away from its parent.
pub fn compute_pose(position: &Position, joints: &[Joint], cell: Cell, is_guarded: bool) -> Pose {
    let degrees = match joints.iter().find(|joint| joint.child == cell) {
        Some(joint) => compute_bearing(joint.parent, cell),
        None => compute_body_heading(position, joints, cell),
    };
    Pose { degrees, is_leaf: joints.iter().all(|joint| joint.parent != cell), is_guarded }
}

/// The direction closest to the nearest opponent in which the body has no joint.
fn compute_body_heading(position: &Position, joints: &[Joint], body: Cell) -> i32 {
    let opponent_body = cells(position.bodies & !bit(body))
        .min_by_key(|&opponent_body| GRID.distance(body, opponent_body));
    let preferred_degrees =
        opponent_body.map_or(0, |opponent_body| compute_bearing(body, opponent_body));
    let is_direction_free = |degrees: &i32| {
        joints
            .iter()
            .all(|joint| joint.parent != body || compute_bearing(body, joint.child) != *degrees)
    };
    let candidate_degrees =
        [0, 45, 315, 90, 270, 135, 225, 180].map(|offset| (preferred_degrees + offset) % 360);
    candidate_degrees.into_iter().find(is_direction_free).unwrap_or(preferred_degrees)
}

/// A part's figure, with the emblem of `seat` on top.
pub fn create_figure(seat: Seat, part: Part, pose: Pose) -> Figure {
    let (sprite_id, emblem_offset, emblem_scale) = match part {
        Part::Body => ("sandkings-body", 17, 36),
        Part::Stinger => ("sandkings-stinger", 15, 20),
        Part::Vertebra if pose.is_leaf => ("sandkings-pincer", 9, 20),
        Part::Vertebra => ("sandkings-vertebra", 0, 20),
    };
    let emblem_point = Point::new(0, emblem_offset).rotate(pose.degrees);
    let mut figure = Figure::from(
        Sprite::new(sprite_id).with_tint(seats::get_seat_colour(seat)).with_rotation(pose.degrees),
    );
    if pose.is_guarded {
        figure = figure.with_layer(
            Sprite::new("sandkings-armour").with_offset(emblem_point.x, emblem_point.y),
        );
    }
    let tint = if part == Part::Body { "marking" } else { seats::get_seat_colour(seat) };
    figure
        .with_layer(
            seats::create_seat_emblem(seat)
                .with_tint(tint)
                .with_scale(emblem_scale)
                .with_offset(emblem_point.x, emblem_point.y),
        )
        .with_board_rotation()
}

/// The nearest of the eight directions, in degrees clockwise from north.
fn compute_bearing(from: Cell, to: Cell) -> i32 {
    let (east, north) = GRID.offset_between(from, to);
    let get_axis_index = |component: i8, other_component: i8| match 2 * component.abs() {
        doubled_magnitude if doubled_magnitude < other_component.abs() => 1,
        _ => (component.signum() + 1) as usize,
    };
    [[225, 180, 135], [270, 0, 90], [315, 0, 45]][get_axis_index(north, east)]
        [get_axis_index(east, north)]
}
