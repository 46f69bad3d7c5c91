//! Anti-aliasing over time, which also enlarges a picture that was drawn smaller.

use super::Frame;
use super::camera::Viewpoint;
use super::forward::SceneLight;
use super::gbuffer::GBuffer;
use super::picture::{Jagged, Picture};
use crate::gpu::{Program, Recorder, Target, gpu_struct};

/// Less is steadier, and slower to follow a change.
const LEAST_SHARE: f32 = 0.08;

gpu_struct!(TemporalUniform { share: f32 });

pub(crate) fn run(
    recorder: &mut Recorder,
    frame: &Frame,
    camera: &Viewpoint,
    jagged: Jagged,
    gbuffer: &GBuffer,
    light: &SceneLight,
) -> Picture {
    let (source, picture) = jagged.smooth();
    let [width, height] = frame.view.size;
    let parity = camera.earlier_frames as usize % 2;
    // Until the floor is reached, this is the plain mean of the frames so far.
    let share = LEAST_SHARE.max(1.0 / (camera.earlier_frames as f32 + 1.0));
    let temporal = recorder.uniform(("temporal", 0), &TemporalUniform { share });
    let mut kept = |name, index| {
        (&recorder.numbered_target((name, index), [width, height, 1], Target::COLOR)).into()
    };
    let bindings = vec![
        ("history", kept("history", parity)),
        ("next_history", kept("history", 1 - parity)),
        ("envelope", kept("envelope", parity)),
        ("next_envelope", kept("envelope", 1 - parity)),
        ("source", (&source).into()),
        ("unsteady", (&light.unsteady).into()),
        ("temporal", temporal),
    ];
    let mut pass = recorder.compute("taa", "taa");
    pass.fill(Program::compute("main"), picture.current(), &[frame, camera, gbuffer, &bindings]);
    picture
}
