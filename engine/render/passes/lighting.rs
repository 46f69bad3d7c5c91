//! Lights the G-buffer and draws the sky, in compute.

use super::Frame;
use super::camera::Viewpoint;
use super::clusters::Lamps;
use super::environment::SkyLighting;
use super::gbuffer::GBuffer;
use super::indirect::Indirect;
use super::layers::Layers;
use super::neighbours::Facets;
use super::probes::Probes;
use super::shadow_atlas::ShadowAtlas;
use super::shadows::SunShadows;
use crate::gpu::{Input, Inputs, Program, Recorder, Resource, Target};

/// Everything that is known of the opaque surface at each pixel.
pub(crate) struct Surfaces {
    pub gbuffer: GBuffer,
    pub facets: Facets,
    pub layers: Layers,
}

impl Input for Surfaces {
    fn find(&self, name: &str) -> Option<Resource> {
        let parts: Inputs = &[&self.gbuffer, &self.facets, &self.layers];
        parts.find(name)
    }
}

/// Everything that lights a point or shades it, whether or not the G-buffer holds that point.
pub(crate) struct Lights {
    pub sky: SkyLighting,
    pub shadows: SunShadows,
    pub atlas: ShadowAtlas,
    pub lamps: Lamps,
    pub probes: Probes,
}

impl Lights {
    pub(super) fn has_probes(&self) -> bool {
        self.probes.spacing.is_some()
    }

    /// Leaves out of a shader the kinds of light and of material that this frame lacks.
    pub(super) fn shading(&self, frame: &Frame, program: Program) -> Program {
        self.shading_with(frame, program, frame.settings.material_layers)
    }

    pub(super) fn shading_with(&self, frame: &Frame, program: Program, layered: bool) -> Program {
        program
            .with("LAYERED", layered)
            .with("SOFT_SHADOWS", frame.settings.shadows.soft)
            .with("LAMP_SHADOWS", frame.settings.lamp_shadows.enabled)
            .with("SKY_LIGHTS", !self.sky.lights.is_empty())
    }
}

impl Input for Lights {
    fn find(&self, name: &str) -> Option<Resource> {
        let parts: Inputs = &[&self.sky, &self.shadows, &self.atlas, &self.lamps, &self.probes];
        parts.find(name)
    }
}

/// Linear light with premultiplied alpha, from the opaque surfaces and the sky.
pub(crate) struct OpaqueLight(pub(super) Target);

pub(crate) fn run(
    recorder: &mut Recorder,
    frame: &Frame,
    camera: &Viewpoint,
    surfaces: &Surfaces,
    lights: &Lights,
    indirect: &Indirect,
) -> OpaqueLight {
    let light = recorder.target("light", frame.size, Target::COLOR);
    let program = Program::compute("main").with("BACKDROP", frame.view.clear.is_none());
    let program = indirect.reading(frame, lights.shading(frame, program));
    let mut pass = recorder.compute("lighting", "lighting");
    pass.fill(program, &light, &[frame, camera, surfaces, lights, indirect]);
    OpaqueLight(light)
}
