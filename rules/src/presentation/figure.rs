//! Sprites, and figures layered from them.

use std::borrow::Cow;

use super::Point;

/// One drawing from a sprite sheet, which is centred on the origin and 100 units across.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sprite {
    pub id: Cow<'static, str>,
    /// The drawing's `currentColor`.
    pub tint: Option<&'static str>,
    pub offset: Point,
    pub scale_percent: i32,
    /// Degrees clockwise.
    pub rotation: i32,
}

impl Sprite {
    pub fn new(id: impl Into<Cow<'static, str>>) -> Self {
        Self { id: id.into(), tint: None, offset: Point::ORIGIN, scale_percent: 100, rotation: 0 }
    }

    pub fn with_tint(self, colour: &'static str) -> Self {
        Self { tint: Some(colour), ..self }
    }

    pub fn with_offset(self, x: i32, y: i32) -> Self {
        Self { offset: Point { x, y }, ..self }
    }

    pub fn with_scale(self, scale_percent: i32) -> Self {
        Self { scale_percent, ..self }
    }

    pub fn with_rotation(self, degrees: i32) -> Self {
        Self { rotation: degrees, ..self }
    }
}

/// A stack of sprites, the first at the back.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Figure {
    pub layers: Vec<Sprite>,
    /// It is directional, so it does not stay upright when the board is rotated.
    pub rotates_with_board: bool,
}

impl Figure {
    pub fn with_layer(mut self, layer: Sprite) -> Self {
        self.layers.push(layer);
        self
    }

    pub fn with_board_rotation(self) -> Self {
        Self { rotates_with_board: true, ..self }
    }
}

impl From<Sprite> for Figure {
    fn from(sprite: Sprite) -> Self {
        Self { layers: vec![sprite], rotates_with_board: false }
    }
}
