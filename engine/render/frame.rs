//! One frame of one view, from top to bottom.
//!
//! A pass takes what it reads and returns what it makes, so passes out of order do not compile.
//! Users' stages change a picture in place, so only tests hold those in order.

use super::passes::environment::Environments;
use super::passes::lighting::Lights;
use super::passes::{Frame, bloom, blur, camera, clusters, cull, custom, decals, forward, fxaa};
use super::passes::{gbuffer, lighting, neighbours, occlusion, quads, readable, shadows, show};
use super::passes::{taa, tone_map};
use crate::gpu::Recorder;
use crate::view::{AntiAliasing, Show};

/// What a view remembers from frame to frame.
#[derive(Default)]
pub(super) struct History {
    camera: camera::History,
    shadows: shadows::Cache,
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

    let partial = gbuffer::draw(recorder, frame, camera, &visible);
    let revealed = cull::find_revealed(recorder, frame, camera, &visible, &partial);
    let bare = gbuffer::complete(recorder, frame, camera, partial, revealed);
    let facets = neighbours::run(recorder, frame, camera, &bare);
    let gbuffer = decals::draw(recorder, frame, camera, bare, &facets);

    let occlusion = occlusion::run(recorder, frame, camera, &facets);
    let lamps = clusters::run(recorder, frame, camera);
    let lights = Lights { sky, shadows, lamps, occlusion };
    if frame.settings.show != Show::Final {
        show::run(recorder, frame, camera, &visible, &gbuffer, &facets, &lights);
        return visible.draws;
    }

    let scene = &readable::upload(recorder, frame, camera, &gbuffer);
    custom::before_lighting(recorder, frame, scene);
    let opaque = lighting::run(recorder, frame, camera, &gbuffer, &facets, &lights);
    custom::before_transparents(recorder, frame, scene, &opaque);
    let light = forward::draw(recorder, frame, camera, opaque, &facets, &lights);
    custom::before_tone_map(recorder, frame, scene, &light);

    let glow = bloom::run(recorder, frame, &light);
    let blurred = blur::run(recorder, frame, &light);
    let jagged = tone_map::run(recorder, frame, &light, blurred, glow);
    let picture = match frame.settings.anti_aliasing {
        AntiAliasing::Off => jagged.unsmoothed(),
        AntiAliasing::Fxaa => fxaa::run(recorder, frame, jagged),
        AntiAliasing::Taa => taa::run(recorder, frame, camera, jagged, &gbuffer, &light),
    };
    custom::after_tone_map(recorder, frame, scene, &light, &picture);
    quads::draw(recorder, frame, scene, picture);
    visible.draws
}
