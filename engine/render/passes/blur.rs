//! Blurs the whole picture while it is still light, so that highlights spread as they do out of
//! focus.

use glam::Vec2;

use super::Frame;
use super::forward::SceneLight;
use crate::gpu::{Program, Recorder, Target, gpu_struct};

/// The picture is halved while the deviation stays at least this many texels, below which the
/// result looks blocky.
const LEAST_DEVIATION: f32 = 2.0;

gpu_struct!(BlurUniform { axis: Vec2, deviation: f32, _padding: f32 });

/// It may be smaller than the light that it was made from.
pub(crate) struct Blurred(pub(super) Target);

pub(crate) fn run(recorder: &mut Recorder, frame: &Frame, light: &SceneLight) -> Option<Blurred> {
    if !frame.settings.blur.enabled {
        return None;
    }
    let scale = frame.settings.supersample as f32 * frame.settings.render_scale;
    let deviation = frame.settings.blur.radius_px * scale;
    let halvings = (deviation / LEAST_DEVIATION).log2().max(0.0) as usize;
    let size = |halvings: usize| {
        [frame.size[0].div_ceil(1 << halvings), frame.size[1].div_ceil(1 << halvings), 1]
    };
    let halves: Vec<_> = (1..=halvings)
        .map(|level| recorder.numbered_target(("halved", level), size(level), Target::COLOR))
        .collect();
    let axes = [(0, Vec2::X), (1, Vec2::Y)].map(|(index, axis)| {
        let uniform = BlurUniform {
            axis,
            deviation: deviation / (1 << halvings) as f32,
            ..Default::default()
        };
        (
            recorder.numbered_target(("blurred", index), size(halvings), Target::COLOR),
            recorder.uniform(("blur settings", index), &uniform),
        )
    });

    let mut pass = recorder.compute("blur", "blur");
    let mut source = &light.target;
    for half in &halves {
        pass.fill(Program::compute("halve"), half, &[frame, &("source", source)]);
        source = half;
    }
    for (destination, uniform) in &axes {
        pass.fill(
            Program::compute("along_axis"),
            destination,
            &[frame, &("source", source), &("blur", uniform.clone())],
        );
        source = destination;
    }
    Some(Blurred(source.clone()))
}
