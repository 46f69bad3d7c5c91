//! Anti-aliasing from one frame.

use crate::gpu::{Program, Recorder, Target};

pub(crate) fn run(recorder: &mut Recorder, [source, destination]: [&Target; 2]) {
    recorder.compute("fxaa", "fxaa").fill(
        Program::compute("main"),
        destination,
        &[("source", source.into())],
    );
}
