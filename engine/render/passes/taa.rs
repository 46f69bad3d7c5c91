//! Anti-aliasing over time.

use super::camera::History;
use crate::gpu::{Program, Recorder, Target, gpu_struct};

/// Less is steadier, and slower to follow a change.
const LEAST_SHARE: f32 = 0.08;

gpu_struct!(TemporalUniform { share: f32 });

pub(crate) fn run(
    recorder: &mut Recorder,
    history: &History,
    unsteady: &Target,
    [source, destination]: [&Target; 2],
) {
    let [width, height] = source.size();
    let parity = history.frames as usize % 2;
    let mut kept = |name, index| {
        (&recorder.numbered_target((name, index), [width, height, 1], Target::COLOR)).into()
    };
    let bindings = [
        ("history", kept("history", parity)),
        ("next_history", kept("history", 1 - parity)),
        ("envelope", kept("envelope", parity)),
        ("next_envelope", kept("envelope", 1 - parity)),
        ("source", source.into()),
        ("unsteady", unsteady.into()),
        // Until the floor is reached, this is the plain mean of the frames so far.
        (
            "temporal",
            recorder.uniform(
                ("temporal", 0),
                &TemporalUniform { share: LEAST_SHARE.max(1.0 / (history.frames as f32 + 1.0)) },
            ),
        ),
    ];
    recorder.compute("taa", "taa").fill(Program::compute("main"), destination, &bindings);
}
