//! Plane geometry in metres, +Y up. Trigonometry comes from `libm`, so that every platform agrees.

use std::ops::{Add, AddAssign, Mul, Sub};

use serde::{Deserialize, Serialize};

/// Steps in one second of play.
pub const TICKS_PER_SECOND: u32 = 60;
/// The length of one step.
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

pub(crate) fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32 + 0.5) as u32
}

pub(crate) fn seconds(ticks: u32) -> f32 {
    ticks as f32 / TICKS_PER_SECOND as f32
}

/// Steps as minutes and seconds.
pub fn clock(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub(crate) fn count_down(timer: &mut u32) {
    *timer = timer.saturating_sub(1);
}

/// Moves `value` toward `goal` by at most `limit`.
pub(crate) fn approach(value: f32, goal: f32, limit: f32) -> f32 {
    value + (goal - value).clamp(-limit, limit)
}

/// The tile index of a coordinate.
/// `f32::floor` is a library call on baseline x86-64, and this is the hottest line.
pub(crate) fn cell(coordinate: f32) -> i32 {
    let truncated = coordinate as i32;
    truncated.saturating_sub(i32::from(truncated as f32 > coordinate))
}

/// A point or a direction in the play lane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vec2 {
    pub x: f32,
    pub y: f32,
}

pub const fn vec2(x: f32, y: f32) -> Vec2 {
    Vec2 { x, y }
}

impl Vec2 {
    pub const ZERO: Self = vec2(0.0, 0.0);

    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    pub fn distance(self, other: Self) -> f32 {
        (self - other).length()
    }

    pub fn lerp(self, other: Self, t: f32) -> Self {
        self + (other - self) * t
    }

    /// The unit vector, or +X for a vector too short to have a direction.
    pub fn direction(self) -> Self {
        let length = self.length();
        if length > 1e-6 { self * (1.0 / length) } else { vec2(1.0, 0.0) }
    }

    /// Turned anticlockwise.
    pub fn rotated(self, degrees: f32) -> Self {
        let (sin, cos) = libm::sincosf(degrees.to_radians());
        vec2(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }
}

impl Add for Vec2 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        vec2(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Vec2 {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vec2 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        vec2(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Vec2 {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        vec2(self.x * factor, self.y * factor)
    }
}

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    /// The box of `size` whose bottom edge is centred on `feet`.
    pub fn standing(feet: Vec2, size: Vec2) -> Self {
        Self {
            min: vec2(feet.x - size.x / 2.0, feet.y),
            max: vec2(feet.x + size.x / 2.0, feet.y + size.y),
        }
    }

    pub fn centre(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.x < other.max.x
            && other.min.x < self.max.x
            && self.min.y < other.max.y
            && other.min.y < self.max.y
    }

    pub(crate) fn grown(self, margin: f32) -> Self {
        Self { min: self.min - vec2(margin, margin), max: self.max + vec2(margin, margin) }
    }

    pub(crate) fn nearest(self, point: Vec2) -> Vec2 {
        vec2(point.x.max(self.min.x).min(self.max.x), point.y.max(self.min.y).min(self.max.y))
    }

    pub(crate) fn distance(self, point: Vec2) -> f32 {
        self.nearest(point).distance(point)
    }

    /// The fraction of `travel` after which a point starting at `from` is first inside the box.
    pub(crate) fn sweep(self, from: Vec2, travel: Vec2) -> Option<f32> {
        let mut enter = 0.0_f32;
        let mut leave = 1.0_f32;
        for (start, step, min, max) in
            [(from.x, travel.x, self.min.x, self.max.x), (from.y, travel.y, self.min.y, self.max.y)]
        {
            if step == 0.0 {
                if start < min || start > max {
                    return None;
                }
            } else {
                let a = (min - start) / step;
                let b = (max - start) / step;
                enter = enter.max(a.min(b));
                leave = leave.min(a.max(b));
            }
        }
        (enter <= leave).then_some(enter)
    }
}

/// The direction lock: characters face, and weapons fire, one of two ways.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Facing {
    Left,
    #[default]
    Right,
}

impl Facing {
    /// −1 for left, +1 for right.
    pub fn sign(self) -> f32 {
        if self == Self::Left { -1.0 } else { 1.0 }
    }

    pub(crate) fn of(x: f32) -> Self {
        if x < 0.0 { Self::Left } else { Self::Right }
    }
}
