//! Darkens the sky's light in creases and under things, from depth alone.

use crate::gpu::{Program, Recorder, gpu_struct};
use crate::render::frame::Frame;

gpu_struct!(OcclusionUniform { radius: f32, strength: f32 });

pub(crate) fn run(recorder: &mut Recorder, frame: &Frame) {
    let settings = frame.settings.ambient_occlusion;
    if !settings.enabled {
        return recorder.share("ambient_occlusion", &frame.content.textures.transparent);
    }
    let size = frame.size.map(|side| side.div_ceil(2));
    let [noisy, smooth] = ["noisy occlusion", "occlusion"]
        .map(|name| recorder.target(name, size, wgpu::TextureFormat::Rg32Float));
    let uniform = recorder.uniform(
        ("occlusion settings", 0),
        &OcclusionUniform { radius: settings.radius, strength: settings.strength },
    );
    recorder.share("ambient_occlusion", &smooth);

    let mut pass = recorder.compute("ambient occlusion", "occlusion");
    pass.fill(Program::compute("gather"), &noisy, &[("occlusion", uniform)]);
    pass.fill(Program::compute("blur"), &smooth, &[("ambient_occlusion", (&noisy).into())]);
}
