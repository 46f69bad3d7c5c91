//! Shows one intermediate value in place of the picture.

use crate::gpu::{Program, Recorder, gpu_struct};
use crate::render::frame::Frame;

gpu_struct!(ShowUniform { white_distance: f32 });

pub(crate) fn run(recorder: &mut Recorder, frame: &Frame) {
    let uniform =
        recorder.uniform(("show", 0), &ShowUniform { white_distance: frame.scene.sun.shadow_distance.max(1e-6) });
    let program = Program::compute("main")
        .with("SHOW", frame.settings.show as u32)
        .with("AMBIENT_OCCLUSION", frame.settings.ambient_occlusion.enabled);
    recorder.compute("show", "show").fill(program, &frame.output, &[("show", uniform)]);
}
