use std::ops::{Add, Sub};

/// A position in board units: x to the right, y down, and [`super::CELL_SIZE`] units per square.
/// Integers keep scenes comparable, and float formatting out of the download.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const ORIGIN: Self = Self::new(0, 0);

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The point `percent` percent of the way to `other`.
    pub const fn lerp(self, other: Self, percent: i32) -> Self {
        Self::new(
            self.x + (other.x - self.x) * percent / 100,
            self.y + (other.y - self.y) * percent / 100,
        )
    }

    /// Rotates clockwise about the origin.
    pub fn rotate(self, degrees: i32) -> Self {
        let (sine, cosine) = (approximate_sine(degrees), approximate_sine(degrees + 90));
        let (x, y) = (self.x as f32, self.y as f32);
        Self::new((x * cosine - y * sine).round() as i32, (x * sine + y * cosine).round() as i32)
    }

    pub fn length(self) -> i32 {
        ((self.x * self.x + self.y * self.y) as f32).sqrt() as i32
    }
}

/// A Taylor series, good to a few millionths: std's sine would add kilobytes to the page.
fn approximate_sine(degrees: i32) -> f32 {
    let reduced_degrees = 90 - ((degrees + 90).rem_euclid(360) - 180).abs();
    let x = (reduced_degrees as f32).to_radians();
    [72.0, 42.0, 20.0, 6.0].iter().fold(1.0, |sum, divisor| 1.0 - sum * x * x / divisor) * x
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}
