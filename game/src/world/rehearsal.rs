//! Unseen pictures of everything that a fight or a door can bring, so that nothing is loaded or
//! compiled in the middle of play.

use circuitmind_sim::vec2;
use ferrite::render::{Placement, Quad, Renderer};
use ferrite::scene::Object;
use glam::Mat4;

use super::actor::Actor;
use super::arms::SAW;
use super::effects::Emitter;
use super::{Framing, World, in_lane, surfaces};
use crate::content::Content;
use crate::content::effects::Name;
use crate::quality::Quality;
use crate::run::Run;

/// Pipelines do not depend on the picture's size.
const SIZE: [u32; 2] = [64, 36];
/// Nor on how much is baked.
const FEWEST_PROBES: u32 = 64;

impl World {
    pub fn rehearse(
        content: &Content,
        run: &Run,
        quality: Quality,
        renderer: &mut Renderer,
    ) -> anyhow::Result<()> {
        let mut world = Self::new(content, run)?;
        world.view.size = SIZE;
        let spot = run.state.player.body.position + vec2(0.0, 0.5);
        for path in content.assets.list("models/characters") {
            let model = content.assets.model(&path);
            let object = Object::new(model, Mat4::from_translation(in_lane(spot)));
            world.scene.objects.add(object.with(|object| object.dynamic = true));
        }
        for kind in run.rules.enemies() {
            let figure = content.figures.figure(&content.assets, &kind.id);
            let actor = Actor::new(&mut world.scene, figure);
            world.scene.objects[actor.object].transform = Mat4::from_translation(in_lane(spot));
        }
        for model in content.figures.props().cloned().chain([content.assets.model(SAW)]) {
            let object = Object::new(model, Mat4::from_translation(in_lane(spot)));
            world.scene.objects.add(object.with(|object| {
                object.dynamic = true;
                object.receives_decals = false;
            }));
        }
        for surface in run.rules.surfaces() {
            let Some(pool) = content.figures.pool(surface.id) else { continue };
            for paint in surfaces::paints(content, surface, pool) {
                world.scene.decals.add(paint.with(|decal| decal.position = in_lane(spot)));
            }
        }
        for look in content.every_look() {
            let object = Object::new(look.model, Mat4::from_translation(in_lane(spot)));
            world.scene.objects.add(object.with(|object| {
                object.materials = look.materials;
                object.dynamic = true;
            }));
        }
        let mut effects = world.effects.on(&mut world.scene, content, run);
        effects.rehearse(Emitter::new(spot, content.theme.colors.accent));
        effects.play(Name::Blast, Emitter::new(spot, content.theme.colors.accent));
        world.step(content, run, Framing::Play);
        world.compose(content, run, quality, 0.0, 0.5);

        let place = Placement::World { center: in_lane(spot), size: glam::Vec2::ONE };
        let quads = ["band", "flood", "shockwave", "slash", "hologram"]
            .map(|name| Quad::new(content.effect(name, &[]), place));
        world.view.quads = quads.into();
        world.view.effects =
            ["glitch", "vignette", "pause"].map(|name| content.effect(name, &[])).into();
        world.view.settings.bounced_light.probes_per_frame = FEWEST_PROBES;
        for sector in run.rules.sectors() {
            crate::stage::rehearse(&content.assets, &mut world.scene, &sector.id)?;
            renderer.prepare(&world.scene, &world.view, |_| {})?;
            renderer.render(&world.scene, &world.view)?;
        }
        Ok(())
    }
}
