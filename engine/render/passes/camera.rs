//! The view's uniform: its camera now and a frame ago, and this frame's jitter.

use glam::{Mat4, UVec2, Vec2, Vec3};

use super::Frame;
use crate::gpu::{Input, Recorder, Resource, gpu_struct};
use crate::scene::{Camera, Projection};
use crate::view::AntiAliasing;

const JITTER_PERIOD: u32 = 16;
const NOISE_PERIOD: u32 = 64;

gpu_struct!(ViewUniform {
    clip_from_relative: Mat4,
    previous_clip_from_relative: Mat4,
    right: Vec3,
    near: f32,
    up: Vec3,
    far: f32,
    forward: Vec3,
    time: f32,
    position: Vec3,
    phase: f32,
    size_px: Vec2,
    half_extent: Vec2,
    jitter_ndc: Vec2,
    footprint_scale: f32,
    stray_px: f32,
});

#[derive(Default)]
pub(crate) struct History {
    camera: Option<Camera>,
    /// Frames can be blended only while these stay the same.
    continuity: Option<(u32, [u32; 2], AntiAliasing)>,
    frames: u32,
}

/// The camera, as shaders read it.
pub(crate) struct Viewpoint {
    uniform: Resource,
    pub(super) values: ViewUniform,
    /// How many frames came before this one in an unbroken run.
    pub(super) earlier_frames: u32,
}

impl Input for Viewpoint {
    fn find(&self, name: &str) -> Option<Resource> {
        (name == "view").then(|| self.uniform.clone())
    }
}

pub(crate) fn upload(recorder: &mut Recorder, frame: &Frame, history: &mut History) -> Viewpoint {
    let camera = frame.view.camera;
    let anti_aliasing = frame.settings.anti_aliasing;
    let continuity = Some((frame.view.cuts, frame.view.size, anti_aliasing));
    let unbroken = std::mem::replace(&mut history.continuity, continuity) == continuity;
    history.frames = if unbroken { history.frames.wrapping_add(1) } else { 0 };
    let previous = history.camera.replace(camera).filter(|_| unbroken).unwrap_or(camera);

    let is_temporal = anti_aliasing == AntiAliasing::Taa;
    let jitter_px = if is_temporal { jitter(history.frames) } else { Vec2::ZERO };
    let jitter_ndc = 2.0 * jitter_px / UVec2::from(frame.jagged_size()).as_vec2();
    let values = ViewUniform {
        clip_from_relative: Mat4::from_translation(jitter_ndc.extend(0.0))
            * camera.clip_from_relative(frame.aspect()),
        previous_clip_from_relative: previous.clip_from_relative(frame.aspect())
            * Mat4::from_translation(camera.position - previous.position),
        right: camera.rotation * Vec3::X,
        near: camera.near,
        up: camera.rotation * Vec3::Y,
        far: if let Projection::Orthographic { far, .. } = camera.projection { far } else { 0.0 },
        forward: camera.forward(),
        time: frame.scene.time(),
        position: camera.position,
        phase: if is_temporal { (history.frames % NOISE_PERIOD) as f32 } else { 0.0 },
        size_px: UVec2::from(frame.size).as_vec2(),
        half_extent: Vec2::new(frame.aspect(), 1.0) * camera.half_height_at(1.0),
        jitter_ndc,
        footprint_scale: frame.settings.render_scale,
        stray_px: frame.settings.lod_pixels,
    };
    let uniform = recorder.uniform(("view", 0), &values);
    Viewpoint { uniform, values, earlier_frames: history.frames }
}

/// Roberts's R2 sequence, which covers the pixel evenly however many frames are taken, and starts
/// at its centre.
fn jitter(frame: u32) -> Vec2 {
    (Vec2::new(0.754_877_7, 0.569_840_3) * (frame % JITTER_PERIOD) as f32 + 0.5).fract() - 0.5
}
