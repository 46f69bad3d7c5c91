//! The opaque scene, under the names by which users' shaders read it.

use glam::{Mat4, Vec2, Vec3};

use super::Frame;
use super::camera::{ViewUniform, Viewpoint};
use super::gbuffer::GBuffer;
use crate::gpu::{Input, Recorder, Resource, Target, gpu_struct};

gpu_struct!(FerriteCamera {
    clip_from_relative: Mat4,
    right: Vec3,
    near: f32,
    up: Vec3,
    far: f32,
    forward: Vec3,
    _after_forward: f32,
    position: Vec3,
    _after_position: f32,
    jitter_ndc: Vec2,
    _end: Vec2,
});

/// What `common/scene` and `common/custom` declare of the camera and the G-buffer.
pub(crate) struct Readable<'a> {
    /// `None` in a view with no shader to read it, which is spared the upload.
    camera: Option<Resource>,
    sampler: Resource,
    pub(super) gbuffer: &'a GBuffer,
}

pub(crate) fn upload<'a>(
    recorder: &mut Recorder,
    frame: &Frame,
    camera: &Viewpoint,
    gbuffer: &'a GBuffer,
) -> Readable<'a> {
    let ViewUniform { clip_from_relative, near, far, forward, position, jitter_ndc, .. } =
        camera.values;
    let uniform = FerriteCamera {
        clip_from_relative,
        right: camera.values.right * camera.values.half_extent.x,
        near,
        up: camera.values.up * camera.values.half_extent.y,
        far,
        forward,
        position,
        jitter_ndc,
        ..Default::default()
    };
    let is_read = frame.view.shaders().next().is_some();
    let camera = is_read.then(|| recorder.uniform(("readable camera", 0), &uniform));
    Readable { camera, sampler: frame.linear_sampler.clone(), gbuffer }
}

impl Readable<'_> {
    pub(super) fn target(&self, name: &str) -> Option<&Target> {
        self.gbuffer.target(name.strip_prefix("ferrite_")?)
    }
}

impl Input for Readable<'_> {
    fn find(&self, name: &str) -> Option<Resource> {
        match name {
            "ferrite_camera" => self.camera.clone(),
            "ferrite_sampler" => Some(self.sampler.clone()),
            _ => self.target(name).map(Resource::from),
        }
    }
}
