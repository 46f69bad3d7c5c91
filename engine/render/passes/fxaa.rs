//! Anti-aliasing from one frame.

use super::Frame;
use super::picture::{Jagged, Picture};
use crate::gpu::{Program, Recorder};

pub(crate) fn run(recorder: &mut Recorder, frame: &Frame, jagged: Jagged) -> Picture {
    let (source, picture) = jagged.smooth();
    let mut pass = recorder.compute("fxaa", "fxaa");
    pass.fill(Program::compute("main"), picture.current(), &[frame, &("source", &source)]);
    picture
}
