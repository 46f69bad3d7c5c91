//! How far a level of detail may stray, for a camera or a shadow map.

use glam::Vec3;

use super::Frame;
use crate::gpu::gpu_struct;
use crate::render::resident::Instances;
use crate::render::resident::instances::Cullable;

/// A caster that strayed by a whole texel would shade the surface that it stands for.
const CASTER_TEXELS: f32 = 0.5;
/// A scene with this many triangles takes all the error that its settings allow.
const HEAVY_TRIANGLES: f32 = 8e6;

/// The share of that error which this scene takes. A light one has little to gain by any.
pub(super) fn need(instances: &Instances) -> f32 {
    let triangles = if instances.has_levels() { instances.batches.triangle_count } else { 0 };
    (triangles as f32 / HEAVY_TRIANGLES).min(1.0).sqrt()
}

gpu_struct!(
    /// In metres. It depends on distance and not on direction, so turning changes no level.
    Tolerance { eye: Vec3, at_eye: f32, per_metre: f32, _padding: [f32; 3] }
);

impl Tolerance {
    pub(super) fn of_camera(frame: &Frame) -> Self {
        let camera = frame.view.debug.culling_camera.unwrap_or(frame.view.camera);
        let share = frame.settings.lod_pixels * 2.0 / frame.size[1] as f32;
        let at_eye = share * camera.half_height_at(0.0);
        let per_metre = share * camera.half_height_at(1.0) - at_eye;
        Self { eye: camera.position, at_eye, per_metre, ..Self::default() }
    }

    /// For a light so far away that its texels are this many metres wide everywhere.
    pub(super) fn of_far_light(frame: &Frame, texel: f32) -> Self {
        Self { at_eye: texel * caster_texels(frame), ..Self::default() }
    }

    /// For a lamp whose texels are this wide at one metre.
    pub(super) fn of_lamp(frame: &Frame, eye: Vec3, texel: f32) -> Self {
        Self { eye, per_metre: texel * caster_texels(frame), ..Self::default() }
    }

    /// The instance's draw, or `None` if it is too small to see. As in `passes/cull.wgsl`.
    pub(super) fn draw_of(&self, frame: &Frame, cullable: &Cullable) -> Option<u32> {
        let gap = ((cullable.center - self.eye).abs() - cullable.reach).max(Vec3::ZERO);
        let allowed = self.at_eye + self.per_metre * gap.length();
        frame.instances.batches.draw_within(cullable.batch, allowed / cullable.scale)
    }
}

fn caster_texels(frame: &Frame) -> f32 {
    CASTER_TEXELS * frame.settings.lod_pixels.min(1.0)
}
