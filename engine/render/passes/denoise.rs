//! Turns the path tracer's means into light, with what noise is left smoothed away.

use super::Frame;
use crate::gpu::{Program, Recorder, Resource, Target, gpu_struct};

/// Each reaches twice as far as the last.
const STRIDES: [u32; 4] = [1, 2, 4, 8];

gpu_struct!(DenoiseUniform { samples: f32 });

pub(super) fn run(recorder: &mut Recorder, frame: &Frame, means: &Target, samples: u32) -> Target {
    let is_filtered = frame.settings.reference.denoise;
    let light = recorder.target("light", frame.size, Target::COLOR);
    let spare = recorder.target("noisy light", frame.size, Target::COLOR);
    let uniform = DenoiseUniform { samples: samples as f32 };
    let inputs = vec![
        ("means", Resource::layers(means)),
        ("denoise", recorder.uniform(("denoise", 0), &uniform)),
    ];
    let mut pass = recorder.compute("denoise", "denoise");
    if is_filtered {
        pass.fill(Program::compute("prepare"), &spare, &[&inputs]);
        // An even number of steps ends where it began.
        let turns = [[&spare, &light], [&light, &spare]].into_iter().cycle();
        for (stride, [source, destination]) in STRIDES.into_iter().zip(turns) {
            let program = Program::compute("smooth_once").with("STRIDE", stride);
            pass.fill(program, destination, &[&inputs, &("source", source)]);
        }
    }
    let program = Program::compute("finish").with("FILTERED", is_filtered);
    pass.fill(program, &light, &[&inputs, &("source", &spare)]);
    light
}
