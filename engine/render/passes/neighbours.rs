//! Finds what later passes need to rebuild each pixel's surface from depth.

use super::Frame;
use super::camera::Viewpoint;
use super::gbuffer::Bare;
use crate::gpu::{Input, Program, Recorder, Resource, Target};

/// The plane that each pixel shows, as `common/depth` reads it.
pub(crate) struct Facets {
    pub(super) depth: Target,
    neighbours: Target,
}

impl Input for Facets {
    fn find(&self, name: &str) -> Option<Resource> {
        match name {
            "depth" => Some((&self.depth).into()),
            "neighbours" => Some((&self.neighbours).into()),
            _ => None,
        }
    }
}

pub(crate) fn run(
    recorder: &mut Recorder,
    frame: &Frame,
    camera: &Viewpoint,
    bare: &Bare,
) -> Facets {
    let neighbours = recorder.target("neighbours", frame.size, wgpu::TextureFormat::Rg32Float);
    let mut pass = recorder.compute("depth neighbours", "neighbours");
    pass.fill(Program::compute("main"), &neighbours, &[camera, &bare.0]);
    Facets { depth: bare.0.depth.clone(), neighbours }
}
