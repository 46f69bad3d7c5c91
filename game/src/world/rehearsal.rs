//! One unseen picture of everything that a fight can bring, so that nothing is loaded or compiled
//! in the middle of one.

use circuitmind_sim::vec2;
use ferrite::render::{Placement, Quad, Renderer};
use ferrite::scene::Object;
use glam::Mat4;

use super::effects::Emitter;
use super::{Framing, World, in_lane};
use crate::content::Content;
use crate::quality::Quality;
use crate::run::Run;

/// Pipelines do not depend on the picture's size.
const SIZE: [u32; 2] = [64, 36];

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
            world.scene.objects.add(Object::new(model, Mat4::from_translation(in_lane(spot))));
        }
        let mut effects = world.effects.on(&mut world.scene, content, run);
        effects.rehearse(Emitter::new(spot, content.theme.colors.accent));
        world.step(content, run, Framing::Play);
        world.compose(content, run, quality, 0.0, 0.5);

        let place = Placement::World { center: in_lane(spot), size: glam::Vec2::ONE };
        let quads = ["shockwave", "slash", "hologram"]
            .map(|name| Quad::new(content.effect(name, &[]), place));
        world.view.quads = quads.into();
        world.view.effects =
            ["glitch", "vignette", "pause"].map(|name| content.effect(name, &[])).into();
        Ok(renderer.render(&world.scene, &world.view)?)
    }
}
