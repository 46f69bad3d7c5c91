//! Finds what later passes need to rebuild each pixel's surface from depth.

use crate::gpu::{Program, Recorder};
use crate::render::frame::Frame;

pub(crate) fn run(recorder: &mut Recorder, frame: &Frame) {
    let neighbours = recorder.target("neighbours", frame.size, wgpu::TextureFormat::Rg32Float);
    recorder.compute("depth neighbours", "neighbours").fill(
        Program::compute("main"),
        &neighbours,
        &[],
    );
    recorder.share("neighbours", &neighbours);
}
