//! Traces a reflected ray from each glossy pixel.

use super::Frame;
use super::camera::Viewpoint;
use super::lighting::{Lights, Surfaces};
use super::ray_inputs::RayInputs;
use crate::gpu::{Program, Recorder, Target, gpu_inputs, gpu_struct};

gpu_struct!(ReflectionsUniform { roughest: f32 });

gpu_inputs!(
    /// One ray for each pixel, and so noisy.
    Reflected { traced, traced_reflections }
);

pub(crate) fn trace(
    recorder: &mut Recorder,
    frame: &Frame,
    camera: &Viewpoint,
    surfaces: &Surfaces,
    lights: &Lights,
    rays: Option<&RayInputs>,
) -> Reflected {
    let settings = frame.settings.reflections;
    let uniform = ReflectionsUniform { roughest: settings.roughest };
    let traced_reflections = recorder.uniform(("reflections", 0), &uniform);
    let Some(rays) = rays.filter(|_| settings.enabled) else {
        return Reflected {
            traced: (&frame.content.textures.transparent).into(),
            traced_reflections,
        };
    };
    let traced = recorder.target("reflected rays", frame.size, Target::COLOR);
    let program = lights
        .shading(frame, Program::compute("main"))
        .with("BOUNCED_LIGHT", lights.has_probes())
        .with("MOVING_THINGS", rays.scene.leaves_some_out);
    let uniform = ("traced_reflections", traced_reflections.clone());
    recorder.compute("reflections", "reflections").fill(
        program,
        &traced,
        &[frame, camera, surfaces, lights, rays, &uniform],
    );
    Reflected { traced: (&traced).into(), traced_reflections }
}
