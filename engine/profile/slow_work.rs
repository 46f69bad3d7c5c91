//! Baking and path tracing take many frames and then stop. A profile must know which it is timing.

use web_time::Instant;

use super::record::since;
use crate::render::{AntiAliasing, Error, Renderer, Settings, View};
use crate::scene::Scene;

const MOST_SAMPLES: u32 = 65_536;

/// Finishes `view`'s bounced light, if it has any, and returns how many milliseconds that took.
pub fn bake(renderer: &mut Renderer, scene: &Scene, view: &mut View) -> Result<Option<f32>, Error> {
    let own = view.settings;
    if !own.in_effect().bounced_light.enabled {
        return Ok(None);
    }
    // Or the frames that settle it would count as baking.
    view.settings.anti_aliasing = AntiAliasing::Off;
    let baked = rehearse(renderer, scene, view).and_then(|()| {
        let started = Instant::now();
        renderer.render_still(scene, view)?;
        renderer.wait()?;
        Ok(Some(since(started)))
    });
    view.settings = own;
    baked
}

/// Draws a tiny twin of `view`, so that compiling and uploading do not count as its work.
pub(super) fn rehearse(renderer: &mut Renderer, scene: &Scene, view: &View) -> Result<(), Error> {
    let mut tiny = twin(view, view.settings);
    tiny.size = [8, 8];
    tiny.settings.bounced_light.probes_per_frame = 64;
    tiny.settings.reference.samples = 1;
    renderer.render(scene, &tiny)?;
    renderer.wait()
}

/// Sees what `view` sees, with a history of its own.
/// It has none of the user's passes, whose buffers all views share.
pub(super) fn twin(view: &View, settings: Settings) -> View {
    View {
        name: "survey".to_owned(),
        layers: view.layers,
        clear: view.clear,
        settings,
        quads: view.quads.clone(),
        effects: view.effects.clone(),
        ..View::new(view.camera, view.size)
    }
}

/// Draws a frame in which the path tracer, if it is on, has work to do.
pub fn render_unfinished(
    renderer: &mut Renderer,
    scene: &Scene,
    view: &mut View,
) -> Result<(), Error> {
    let own = view.settings;
    if own.in_effect().reference.enabled {
        view.settings.reference.samples = MOST_SAMPLES;
        // Asking for fewer than it has starts it again.
        if renderer.progress(view) >= 1.0 {
            view.settings.reference.samples = 1;
        }
    }
    let drawn = renderer.render(scene, view);
    view.settings = own;
    drawn
}
