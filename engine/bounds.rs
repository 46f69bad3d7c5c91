//! Axis-aligned boxes.

use glam::{Mat4, Vec3};

/// The default is empty: it grows to exactly what is added.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The corner that is least on every axis.
    pub min: Vec3,
    /// The opposite corner.
    pub max: Vec3,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY }
    }
}

impl Bounds {
    /// Whether it holds no point. A flat box is not empty.
    pub fn is_empty(self) -> bool {
        !self.min.cmple(self.max).all()
    }

    /// Halfway between the corners.
    pub fn center(self) -> Vec3 {
        (self.min + self.max) / 2.0
    }

    /// The length along each axis.
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// The smallest box around both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The smallest box around this one once it is moved (Arvo, Graphics Gems, 1990).
    #[must_use]
    pub fn transformed(self, transform: Mat4) -> Self {
        if self.is_empty() {
            return self;
        }
        let center = transform.transform_point3(self.center());
        let reach = transform.abs().transform_vector3(self.size() / 2.0);
        Self { min: center - reach, max: center + reach }
    }

    /// In proportion to the chance that a ray meets it.
    pub(crate) fn half_area(self) -> f32 {
        let Vec3 { x, y, z } = self.size();
        x * y + y * z + z * x
    }

    /// Whether they share a point.
    pub(crate) fn touches(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub(crate) fn around(center: Vec3, reach: Vec3) -> Self {
        Self { min: center - reach, max: center + reach }
    }

    /// Its largest coordinate, without the sign.
    pub(crate) fn magnitude(self) -> f32 {
        self.min.abs().max(self.max.abs()).max_element()
    }

    /// Grown by more than the rounding in sums of numbers as large as `magnitude`.
    pub(crate) fn padded(self, magnitude: f32) -> Self {
        let margin = 32.0 * f32::EPSILON * magnitude;
        if self.is_empty() { self } else { Self { min: self.min - margin, max: self.max + margin } }
    }
}

impl FromIterator<Vec3> for Bounds {
    fn from_iter<Points: IntoIterator<Item = Vec3>>(points: Points) -> Self {
        points
            .into_iter()
            .fold(Self::default(), |bounds, point| bounds.union(Self { min: point, max: point }))
    }
}
