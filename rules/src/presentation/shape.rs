//! Vector shapes and their paint.

use super::{Figure, Point};

/// Here and throughout a scene, a colour is a role name, which a theme maps to a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paint {
    pub fill: &'static str,
    pub stroke: &'static str,
    pub width: i32,
    pub is_dashed: bool,
}

impl Paint {
    pub const fn fill(colour: &'static str) -> Self {
        Self { fill: colour, stroke: "none", width: 0, is_dashed: false }
    }

    pub const fn stroke(colour: &'static str, width: i32) -> Self {
        Self::fill("none").with_stroke(colour, width)
    }

    pub const fn with_stroke(self, colour: &'static str, width: i32) -> Self {
        Self { stroke: colour, width, ..self }
    }

    pub const fn with_dashes(self) -> Self {
        Self { is_dashed: true, ..self }
    }
}

/// Something drawn on the board that is not a piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    Polygon(Vec<Point>, Paint),
    Line(Vec<Point>, Paint),
    /// A line with a head at its last point.
    Arrow(Vec<Point>, Paint),
    Rectangle {
        corner: Point,
        size: Point,
        corner_radius: i32,
        paint: Paint,
    },
    Circle {
        centre: Point,
        radius: i32,
        paint: Paint,
    },
    Figure(Point, Figure),
    /// Upright, and centred on its point.
    Text {
        position: Point,
        text: String,
        size: i32,
        colour: &'static str,
    },
}
