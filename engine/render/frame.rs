//! One frame of one view, from top to bottom.
//!
//! A pass takes what it reads and returns what it makes, so passes out of order do not compile.
//! Users' stages change a picture in place, so only tests hold those in order.

use super::passes::environment::Environments;
use super::passes::indirect::Findings;
use super::passes::lighting::{Lights, Surfaces};
use super::passes::{Frame, bloom, blur, camera, clusters, cull, custom, decals, forward, fxaa};
use super::passes::{gbuffer, lighting, neighbours, occlusion, quads, readable, shadows, show};
use super::passes::{indirect, layers, probes, ray_inputs, reference, reflections, shadow_atlas};
use super::passes::{shafts, taa, tone_map, transparency};
use crate::gpu::Recorder;
use crate::view::{AntiAliasing, Settings, Show};

/// What a view remembers from frame to frame.
#[derive(Default)]
pub(super) struct History {
    camera: camera::History,
    shadows: shadows::Cache,
    atlas: shadow_atlas::Cache,
    probes: probes::Bake,
    samples: reference::Samples,
}

impl History {
    /// How much of the baking or the path tracing is done, from 0 to 1.
    pub fn progress(&self, settings: &Settings) -> f32 {
        match settings.in_effect().reference {
            reference if reference.enabled => self.samples.progress(reference.samples),
            _ => self.probes.progress(),
        }
    }
}

/// Records every pass. Returns the indirect draws, for the profile to count.
pub(super) fn record(
    recorder: &mut Recorder,
    frame: &Frame,
    history: &mut History,
    environments: &mut Environments,
) -> wgpu::Buffer {
    let camera = &camera::upload(recorder, frame, &mut history.camera);
    let sky = environments.prepare(recorder, frame);

    let cascades = shadows::plan(recorder, frame, &mut history.shadows);
    let visible = cull::run(recorder, frame, camera, &cascades);
    let shadows = shadows::draw(recorder, frame, cascades, &visible);
    let atlas = shadow_atlas::draw(recorder, frame, &sky, &mut history.atlas);

    let partial = gbuffer::draw(recorder, frame, camera, &visible);
    let revealed = cull::find_revealed(recorder, frame, camera, &visible, &partial);
    let bare = gbuffer::complete(recorder, frame, camera, partial, revealed);
    let facets = neighbours::run(recorder, frame, camera, &bare);
    let gbuffer = decals::draw(recorder, frame, camera, bare, &facets);
    let layers = layers::draw(recorder, frame, camera, &visible, &gbuffer);
    let surfaces = &Surfaces { gbuffer, facets, layers };

    let rays = ray_inputs::upload(recorder, frame, &sky);
    let probes = probes::bake(recorder, frame, &sky, rays.as_ref(), &mut history.probes);
    let occlusion = occlusion::run(recorder, frame, camera, &surfaces.facets, &probes);
    let lamps = clusters::run(recorder, frame, camera, &atlas);
    let lights = &Lights { sky, shadows, atlas, lamps, probes };

    let reflected = reflections::trace(recorder, frame, camera, surfaces, lights, rays.as_ref());
    let shafts = shafts::march(recorder, frame, camera, surfaces, lights);
    let findings = Findings { occlusion, reflected, shafts };
    let indirect = &indirect::gather(recorder, frame, camera, surfaces, lights, findings);
    let veils = &transparency::draw(recorder, frame, camera, surfaces, lights);
    if frame.settings.show != Show::Final {
        show::run(recorder, frame, camera, &visible, surfaces, lights, (indirect, veils));
        return visible.draws;
    }

    let scene = &readable::upload(recorder, frame, camera, &surfaces.gbuffer);
    custom::before_lighting(recorder, frame, scene);
    let opaque = match rays.filter(|_| frame.settings.reference.enabled) {
        Some(rays) => {
            reference::trace(recorder, frame, camera, &lights.sky, &rays, &mut history.samples)
        }
        None => lighting::run(recorder, frame, camera, surfaces, lights, indirect),
    };
    custom::before_transparents(recorder, frame, scene, &opaque);
    let light = forward::draw(recorder, frame, camera, opaque, surfaces, lights, veils);
    custom::before_tone_map(recorder, frame, scene, &light);

    let glow = bloom::run(recorder, frame, &light);
    let blurred = blur::run(recorder, frame, &light);
    let jagged = tone_map::run(recorder, frame, &light, blurred, glow);
    let picture = match frame.settings.anti_aliasing {
        AntiAliasing::Off => jagged.unsmoothed(),
        AntiAliasing::Fxaa => fxaa::run(recorder, frame, jagged),
        AntiAliasing::Taa => taa::run(recorder, frame, camera, jagged, &surfaces.gbuffer, &light),
    };
    custom::after_tone_map(recorder, frame, scene, &light, &picture);
    quads::draw(recorder, frame, scene, picture);
    visible.draws
}
