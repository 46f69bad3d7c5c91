//! Anti-aliasing from one frame.

use super::Frame;
use super::picture::{Jagged, Picture, Step};
use crate::gpu::{Program, Recorder};

pub(crate) fn run(recorder: &mut Recorder, frame: &Frame, Jagged(mut picture): Jagged) -> Picture {
    let Step { source, destination } = picture.advance();
    let mut pass = recorder.compute("fxaa", "fxaa");
    pass.fill(Program::compute("main"), destination, &[frame, &("source", source)]);
    picture
}
