//! The farthest depth in ever larger tiles, so that a box of any size is tested in a few reads.

use glam::UVec4;

use super::Frame;
use super::camera::Viewpoint;
use super::gbuffer::Partial;
use crate::gpu::{ComputePass, Program, Recorder, gpu_inputs, gpu_struct};

/// As in `common/depth_pyramid`.
const LEVELS: usize = 4;
const NARROWING: u32 = 4;

gpu_struct!(PyramidUniform { levels: [UVec4; LEVELS] });

gpu_inputs!(DepthPyramid { pyramid, farthest_depths });

/// Each level's width and height in tiles.
fn sizes(frame: &Frame) -> impl Iterator<Item = [u32; 2]> {
    let size = frame.size;
    (1..=LEVELS as u32).map(move |level| size.map(|side| side.div_ceil(NARROWING.pow(level))))
}

impl DepthPyramid {
    pub(super) fn new(recorder: &mut Recorder, frame: &Frame) -> Self {
        let mut uniform = PyramidUniform::default();
        let mut tiles = 0;
        for (level, [width, height]) in uniform.levels.iter_mut().zip(sizes(frame)) {
            *level = UVec4::new(width, height, tiles, 0);
            tiles += width * height;
        }
        let usage = wgpu::BufferUsages::empty();
        let farthest = recorder.scratch("depth pyramid", 4 * tiles as usize, usage);
        Self {
            pyramid: recorder.uniform(("depth pyramid's levels", 0), &uniform),
            farthest_depths: (&farthest).into(),
        }
    }

    /// `pass` runs a shader that imports `common/depth_pyramid`.
    pub(super) fn fill(
        &self,
        pass: &mut ComputePass,
        frame: &Frame,
        camera: &Viewpoint,
        Partial(gbuffer): &Partial,
    ) {
        for (level, size) in (0_u32..).zip(sizes(frame)) {
            let [width, height] = size.map(|side| side.div_ceil(8));
            let program = Program::compute("find_farthest").with("LEVEL", level);
            pass.dispatch(program, &[camera, gbuffer, self], [width, height, 1]);
        }
    }
}
