//! The planes around what a projection sees.

use glam::{Mat4, Vec3, Vec4};

use crate::scene::Bounds;

#[derive(Clone, Copy)]
pub(crate) struct Frustum {
    /// Facing inward, and relative to `origin`.
    pub planes: [Vec4; 6],
    origin: Vec3,
}

impl Frustum {
    /// Gribb and Hartmann, "Fast Extraction of Viewing Frustum Planes", 2001.
    pub fn new(clip_from_relative: Mat4, origin: Vec3) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_relative.row(row));
        Self { planes: [w + x, w - x, w + y, w - y, z, w - z], origin }
    }

    pub fn touches(&self, bounds: Bounds) -> bool {
        let center = (bounds.center() - self.origin).extend(1.0);
        let reach = (bounds.size() / 2.0).extend(0.0);
        self.planes.iter().all(|plane| plane.dot(center) + plane.abs().dot(reach) >= 0.0)
    }

    pub fn touches_sphere(&self, center: Vec3, radius: f32) -> bool {
        self.touches(Bounds { min: center - radius, max: center + radius })
    }
}
