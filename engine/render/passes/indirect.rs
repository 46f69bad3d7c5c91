//! Gathers the light that reaches each pixel from all around, from the probes, the reflected rays
//! and the shafts. With none, lighting reads the sky itself, and this does not run.

use super::Frame;
use super::camera::Viewpoint;
use super::lighting::{Lights, Surfaces};
use super::occlusion::Occlusion;
use super::reflections::Reflected;
use super::shafts::Shafts;
use crate::gpu::{Input, Program, Recorder, Resource, Target};

/// What was found across the picture, at half size or with noise.
pub(crate) struct Findings {
    pub occlusion: Occlusion,
    pub reflected: Reflected,
    pub shafts: Option<Shafts>,
}

pub(crate) struct Indirect {
    gathered: Option<Target>,
    /// Stands in for that.
    nothing: Target,
    occlusion: Occlusion,
}

impl Indirect {
    /// For a shader that imports `common/indirect`.
    pub(super) fn reading(&self, frame: &Frame, program: Program) -> Program {
        program
            .with("INDIRECT", self.gathered.is_some())
            .with("LIGHT_SHAFTS", frame.settings.light_shafts.enabled)
            .with("AMBIENT_OCCLUSION", frame.settings.ambient_occlusion.enabled)
    }
}

impl Input for Indirect {
    fn find(&self, name: &str) -> Option<Resource> {
        let layers = || Resource::layers(self.gathered.as_ref().unwrap_or(&self.nothing));
        (name == "indirect").then(layers).or_else(|| self.occlusion.find(name))
    }
}

pub(crate) fn gather(
    recorder: &mut Recorder,
    frame: &Frame,
    camera: &Viewpoint,
    surfaces: &Surfaces,
    lights: &Lights,
    Findings { occlusion, reflected, shafts }: Findings,
) -> Indirect {
    let settings = &frame.settings;
    let [width, height] = frame.size;
    let is_needed = lights.has_probes() || settings.reflections.enabled || shafts.is_some();
    let nothing = frame.content.textures.transparent.clone();
    let gathered = is_needed.then(|| {
        let gathered = recorder.numbered_target(
            ("indirect light", 0),
            [width, height, 3 + u32::from(shafts.is_some())],
            Target::COLOR,
        );
        let program = Program::compute("main")
            .with("LAYERED", settings.material_layers)
            .with("SKY_LIGHTS", !lights.sky.lights.is_empty())
            .with("AMBIENT_OCCLUSION", settings.ambient_occlusion.enabled)
            .with("BOUNCED_LIGHT", lights.has_probes())
            .with("REFLECTIONS", settings.reflections.enabled)
            .with("LIGHT_SHAFTS", shafts.is_some());
        let marched = shafts.as_ref().map_or(&nothing, |shafts| &shafts.0);
        let own = vec![("gathered", Resource::layers(&gathered)), ("marched", marched.into())];
        recorder.compute("indirect light", "indirect").dispatch(
            program,
            &[frame, camera, surfaces, lights, &occlusion, &reflected, &own],
            [width.div_ceil(8), height.div_ceil(8), 1],
        );
        gathered
    });
    Indirect { gathered, nothing, occlusion }
}
