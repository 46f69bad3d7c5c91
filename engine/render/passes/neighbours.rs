//! Finds what later passes need to rebuild each pixel's surface from depth.

use super::Frame;
use super::camera::Viewpoint;
use super::gbuffer::Bare;
use crate::gpu::{Input, Program, Recorder, Resource, Target};

/// The plane that each pixel shows, as `common/depth` reads it.
pub(crate) struct Facets {
    pub(super) depth: Target,
    neighbours: Target,
    /// Before any decal. Kept only if one bends normals.
    bare_normals: Target,
}

impl Input for Facets {
    fn find(&self, name: &str) -> Option<Resource> {
        match name {
            "depth" => Some((&self.depth).into()),
            "neighbours" => Some((&self.neighbours).into()),
            "bare_normals" => Some((&self.bare_normals).into()),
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
    let is_kept = frame.settings.decals && frame.decals.bends_normals();
    let size = if is_kept { frame.size } else { [1; 2] };
    let bare_normals = recorder.target("bare normals", size, wgpu::TextureFormat::Rgba8Unorm);
    let program = Program::compute("main").with("KEEPS_NORMALS", is_kept);
    let mut pass = recorder.compute("depth neighbours", "neighbours");
    pass.fill(program, &neighbours, &[camera, &bare.0, &("kept_normals", &bare_normals)]);
    Facets { depth: bare.0.depth.clone(), neighbours, bare_normals }
}
