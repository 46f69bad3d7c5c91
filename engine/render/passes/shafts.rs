//! Lights the fog, with the shadows of the sun and the lamps in it.

use super::Frame;
use super::camera::Viewpoint;
use super::lighting::{Lights, Surfaces};
use crate::gpu::{Program, Recorder, Target, gpu_struct};

gpu_struct!(ShaftsUniform { strength: f32, steps: u32 });

/// At half size.
pub(crate) struct Shafts(pub(super) Target);

pub(crate) fn march(
    recorder: &mut Recorder,
    frame: &Frame,
    camera: &Viewpoint,
    surfaces: &Surfaces,
    lights: &Lights,
) -> Option<Shafts> {
    let settings = frame.settings.light_shafts;
    if !settings.enabled || frame.settings.reference.enabled {
        return None;
    }
    let size = frame.size.map(|side| side.div_ceil(2));
    let noisy = recorder.target("noisy shafts", size, Target::COLOR);
    let smooth = recorder.target("shafts", size, Target::COLOR);
    let uniform = ShaftsUniform { strength: settings.strength, steps: settings.steps };
    let uniform = ("shafts", recorder.uniform(("shaft settings", 0), &uniform));

    let program =
        Program::compute("march").with("LAMP_SHADOWS", frame.settings.lamp_shadows.enabled);
    let mut pass = recorder.compute("light shafts", "shafts");
    pass.fill(program, &noisy, &[frame, camera, surfaces, lights, &uniform]);
    pass.fill(Program::compute("blur"), &smooth, &[camera, &("marched", &noisy)]);
    Some(Shafts(smooth))
}
