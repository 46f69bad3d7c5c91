//! Lights the G-buffer and draws the sky, in compute.

use crate::gpu::{Program, Recorder, Target};
use crate::render::frame::Frame;

/// Returns linear light with premultiplied alpha.
pub(crate) fn run(recorder: &mut Recorder, frame: &Frame) -> Target {
    let light = recorder.target("light", frame.size, Target::COLOR);
    let program = Program::compute("main")
        .with("BACKDROP", frame.view.clear.is_none())
        .with("AMBIENT_OCCLUSION", frame.settings.ambient_occlusion.enabled);
    recorder.compute("lighting", "lighting").fill(program, &light, &[]);
    light
}
