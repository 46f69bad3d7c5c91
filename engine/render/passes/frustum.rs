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

impl crate::render::frame::Frame<'_> {
    /// A pixel wider than the picture, for the jitter.
    pub(super) fn frustum(&self) -> Frustum {
        let camera = self.view.debug.culling_camera.unwrap_or(self.view.camera);
        let [x, y] = self.view.size.map(|side| side as f32 / (side as f32 + 2.0));
        let clip_from_relative = Mat4::from_scale(Vec3::new(x, y, 1.0))
            * camera.clip_from_relative(self.aspect())
            * Mat4::from_translation(self.view.camera.position - camera.position);
        Frustum::new(clip_from_relative, self.view.camera.position)
    }
}
