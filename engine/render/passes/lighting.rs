//! Lights the G-buffer and draws the sky, in compute.

use super::Frame;
use super::camera::Viewpoint;
use super::clusters::Lamps;
use super::environment::SkyLight;
use super::gbuffer::GBuffer;
use super::neighbours::Facets;
use super::occlusion::Occlusion;
use super::shadows::SunShadows;
use crate::gpu::{Input, Inputs, Program, Recorder, Resource, Target};

/// Everything that lights a surface or shades it.
pub(crate) struct Lights {
    pub sky: SkyLight,
    pub shadows: SunShadows,
    pub lamps: Lamps,
    pub occlusion: Occlusion,
}

impl Input for Lights {
    fn find(&self, name: &str) -> Option<Resource> {
        let parts: Inputs = &[&self.sky, &self.shadows, &self.lamps, &self.occlusion];
        parts.find(name)
    }
}

/// Linear light with premultiplied alpha, from the opaque surfaces and the sky.
pub(crate) struct OpaqueLight(pub(super) Target);

pub(crate) fn run(
    recorder: &mut Recorder,
    frame: &Frame,
    camera: &Viewpoint,
    gbuffer: &GBuffer,
    facets: &Facets,
    lights: &Lights,
) -> OpaqueLight {
    let light = recorder.target("light", frame.size, Target::COLOR);
    let program = Program::compute("main")
        .with("BACKDROP", frame.view.clear.is_none())
        .with("AMBIENT_OCCLUSION", frame.settings.ambient_occlusion.enabled);
    let mut pass = recorder.compute("lighting", "lighting");
    pass.fill(program, &light, &[frame, camera, gbuffer, facets, lights]);
    OpaqueLight(light)
}
