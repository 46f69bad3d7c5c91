//! The path tracer: adds samples to each pixel for as long as nothing changes.

use super::camera::Viewpoint;
use super::environment::SkyLighting;
use super::lighting::OpaqueLight;
use super::ray_inputs::{Lighting, RayInputs};
use super::{Frame, decals, denoise};
use crate::Color;
use crate::gpu::{Program, Recorder, Resource, Target, gpu_struct};
use crate::scene::{Camera, Fog};
use crate::view::LightShafts;

/// A driver resets a GPU that one dispatch holds for too long.
const PATHS_IN_A_DISPATCH: u32 = 1 << 20;
const MOST_DISPATCHES: usize = 32;

gpu_struct!(ReferenceUniform {
    sample: u32,
    first_row: u32,
    end_row: u32,
    bounces: u32,
    bends_backdrop: u32,
    shaft_strength: f32,
});

/// All that a sample depends on.
#[derive(PartialEq)]
struct Conditions {
    means: [Target; 2],
    camera: Camera,
    clear: Option<Color>,
    edition: u32,
    lighting: Lighting,
    fog: Fog,
    shafts: LightShafts,
    decals: Option<u64>,
    layers: bool,
    bounces: u32,
}

#[derive(Default)]
pub(crate) struct Samples {
    conditions: Option<Conditions>,
    /// That every pixel has.
    done: u32,
    /// The rows that have one more.
    rows: u32,
}

impl Samples {
    /// From 0 to 1.
    pub fn progress(&self, wanted: u32) -> f32 {
        let height = self.conditions.as_ref().map_or(1, |conditions| conditions.means[0].size()[1]);
        ((self.done as f32 + self.rows as f32 / height as f32) / wanted as f32).min(1.0)
    }
}

/// How many paths a frame follows.
fn budget(frame: &Frame, is_software: bool) -> u32 {
    match (frame.is_still, is_software) {
        (true, _) => 1 << 22,
        (false, false) => 1 << 21,
        (false, true) => 1 << 16,
    }
}

pub(crate) fn trace(
    recorder: &mut Recorder,
    frame: &Frame,
    camera: &Viewpoint,
    sky: &SkyLighting,
    rays: &RayInputs,
    samples: &mut Samples,
) -> OpaqueLight {
    let settings = &frame.settings;
    let [width, height] = frame.size;
    let format = wgpu::TextureFormat::Rgba32Float;
    let means = [0, 1]
        .map(|index| recorder.numbered_target(("path means", index), [width, height, 3], format));
    let has_decals = settings.decals && frame.decals.count > 0;
    let conditions = Some(Conditions {
        means: means.clone(),
        camera: frame.view.camera,
        clear: frame.view.clear,
        edition: rays.scene.edition,
        lighting: rays.lighting.clone(),
        fog: frame.scene.fog,
        shafts: settings.light_shafts,
        decals: has_decals.then_some(frame.decals.revision),
        layers: settings.material_layers,
        bounces: settings.reference.bounces,
    });
    if samples.conditions != conditions || samples.done > settings.reference.samples {
        *samples = Samples { conditions, ..Samples::default() };
    }

    let mut left = budget(frame, recorder.gpu().software);
    let mut bands = Vec::new();
    // The first sample is never left half done, or part of the picture would be an old one.
    while samples.done == 0
        || samples.done < settings.reference.samples && left > 0 && bands.len() < MOST_DISPATCHES
    {
        let rows = (PATHS_IN_A_DISPATCH / width).clamp(1, height - samples.rows);
        let band = ReferenceUniform {
            sample: samples.done,
            first_row: samples.rows,
            end_row: samples.rows + rows,
            bounces: settings.reference.bounces,
            bends_backdrop: frame.view.clear.is_none_or(|clear| clear.0.w >= 1.0).into(),
            shaft_strength: settings.light_shafts.strength,
        };
        bands.push((band, recorder.uniform(("reference", bands.len()), &band)));
        left = left.saturating_sub(rows * width);
        samples.rows = band.end_row % height;
        samples.done += u32::from(samples.rows == 0);
    }

    if !bands.is_empty() {
        let program = Program::compute("main")
            .with("BACKDROP", frame.view.clear.is_none())
            .with("DECALS", has_decals)
            .with("LAYERED", settings.material_layers)
            .with("LIGHT_SHAFTS", settings.light_shafts.enabled);
        let decal_maps = decals::maps(recorder.gpu(), frame);
        let mut pass = recorder.compute("path tracing", "reference");
        for (band, uniform) in bands {
            let own = vec![
                ("reference", uniform),
                ("earlier_means", Resource::layers(&means[band.sample as usize % 2])),
                ("means", Resource::layers(&means[(band.sample as usize + 1) % 2])),
            ];
            let groups = [width.div_ceil(8), (band.end_row - band.first_row).div_ceil(8), 1];
            pass.dispatch(program.clone(), &[frame, camera, sky, rays, &own, &decal_maps], groups);
        }
    }
    OpaqueLight(denoise::run(recorder, frame, &means[samples.done as usize % 2], samples.done))
}
