//! Darkens the sky's light in creases and under things, from depth alone.

use super::Frame;
use super::camera::Viewpoint;
use super::neighbours::Facets;
use super::probes::Probes;
use crate::gpu::{Program, Recorder, gpu_inputs, gpu_struct};

gpu_struct!(OcclusionUniform { radius: f32, strength: f32 });

gpu_inputs!(Occlusion { ambient_occlusion });

pub(crate) fn run(
    recorder: &mut Recorder,
    frame: &Frame,
    camera: &Viewpoint,
    facets: &Facets,
    probes: &Probes,
) -> Occlusion {
    let settings = frame.settings.ambient_occlusion;
    if !settings.enabled {
        return Occlusion { ambient_occlusion: (&frame.content.textures.transparent).into() };
    }
    let size = frame.size.map(|side| side.div_ceil(2));
    let noisy = recorder.target("noisy occlusion", size, wgpu::TextureFormat::Rg32Float);
    let smooth = recorder.target("occlusion", size, wgpu::TextureFormat::Rg32Float);
    // What is larger than this, the probes have seen.
    let radius = probes.spacing.map_or(settings.radius, |spacing| settings.radius.min(spacing));
    let uniform = OcclusionUniform { radius, strength: settings.strength };
    let uniform = recorder.uniform(("occlusion settings", 0), &uniform);

    let mut pass = recorder.compute("ambient occlusion", "occlusion");
    pass.fill(Program::compute("gather"), &noisy, &[camera, facets, &("occlusion", uniform)]);
    pass.fill(Program::compute("blur"), &smooth, &[camera, facets, &("ambient_occlusion", &noisy)]);
    Occlusion { ambient_occlusion: (&smooth).into() }
}
