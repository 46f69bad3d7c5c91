//! Spreads the brightest light into a glow.

use super::Frame;
use super::forward::SceneLight;
use crate::gpu::{Program, Recorder, Target, gpu_struct};

/// The pyramid stops at about this height, so the glow is as wide, for the picture, at any
/// resolution.
const SMALLEST_HEIGHT: u32 = 8;

gpu_struct!(BloomUniform { exposure: f32, threshold: f32 });

/// Exposed, at half the view's size.
pub(crate) struct Glow(pub(super) Target);

pub(crate) fn run(recorder: &mut Recorder, frame: &Frame, light: &SceneLight) -> Option<Glow> {
    if !frame.settings.bloom.enabled {
        return None;
    }
    let levels = (frame.view.size[1] / SMALLEST_HEIGHT).max(4).ilog2() as usize;
    let mut pyramid = |name, levels| -> Vec<_> {
        let [width, height] = frame.view.size;
        let size = |level: usize| [width.div_ceil(2 << level), height.div_ceil(2 << level), 1];
        (0..levels)
            .map(|level| recorder.numbered_target((name, level), size(level), Target::COLOR))
            .collect()
    };
    let narrowed = pyramid("bright", levels);
    let widened = pyramid("bloom", levels - 1);
    let uniform = BloomUniform {
        exposure: frame.settings.tone_map.exposure,
        threshold: frame.settings.bloom.threshold,
    };
    let uniform = recorder.uniform(("bloom settings", 0), &uniform);

    let mut pass = recorder.compute("bloom", "bloom");
    pass.fill(
        Program::compute("select_bright"),
        &narrowed[0],
        &[frame, &("source", &light.target), &("bloom", uniform)],
    );
    for (finer, coarser) in narrowed.iter().zip(&narrowed[1..]) {
        pass.fill(Program::compute("narrow"), coarser, &[frame, &("source", finer)]);
    }
    let mut glow = &narrowed[levels - 1];
    for (destination, finer) in widened.iter().zip(&narrowed).rev() {
        pass.fill(
            Program::compute("widen"),
            destination,
            &[frame, &("source", glow), &("finer", finer)],
        );
        glow = destination;
    }
    Some(Glow(glow.clone()))
}
