//! Unseen pictures of everything that a fight or a door can bring, so that nothing is loaded or
//! compiled in the middle of play.

use anyhow::Result;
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
use crate::stage;

/// Pipelines do not depend on the picture's size.
const SIZE: [u32; 2] = [64, 36];
/// Nor on how much is baked.
const FEWEST_PROBES: u32 = 64;

/// It is done in steps, between which a loading screen is drawn.
pub struct Rehearsal {
    quality: Quality,
    world: Option<World>,
    step: Step,
    /// The share of the step that is done.
    done: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    /// Each holds the number of the next sector.
    Uploading(usize),
    Compiling,
    Drawing(usize),
    Over,
}

impl Rehearsal {
    pub fn new(quality: Quality) -> Self {
        Self { quality, world: None, step: Step::Uploading(0), done: 0.0 }
    }

    /// What is going on, and how much of the whole is done.
    pub fn progress(&self) -> (&'static str, f32) {
        match self.step {
            Step::Uploading(_) => ("Building the machine", 0.2 * self.done),
            Step::Compiling => ("Compiling shaders for this GPU", 0.2 + 0.7 * self.done),
            Step::Drawing(_) | Step::Over => ("Lighting the sectors", 0.9 + 0.1 * self.done),
        }
    }

    /// Other threads are doing the work.
    pub fn is_waiting(&self) -> bool {
        self.step == Step::Compiling
    }

    pub fn is_over(&self) -> bool {
        self.step == Step::Over
    }

    pub fn advance(&mut self, content: &Content, run: &Run, renderer: &mut Renderer) -> Result<()> {
        let Some(world) = &mut self.world else {
            self.world = Some(World::with_everything(content, run, self.quality)?);
            return Ok(());
        };
        let sectors = run.rules.sectors();
        let share = |number: usize| (number + 1) as f32 / sectors.len() as f32;
        let (done, more, next) = match self.step {
            Step::Uploading(number) => {
                stage::rehearse(&content.assets, &mut world.scene, &sectors[number].id)?;
                renderer.prepare(&world.scene, &world.view, |_| {})?;
                renderer.compile_ahead(&world.scene, &world.view)?;
                (share(number), Step::Uploading(number + 1), Step::Compiling)
            }
            Step::Compiling => (renderer.compiled(), Step::Compiling, Step::Drawing(0)),
            Step::Drawing(number) => {
                world.scene.sky = stage::sky(&content.assets, &sectors[number].id)?;
                renderer.render(&world.scene, &world.view)?;
                (share(number), Step::Drawing(number + 1), Step::Over)
            }
            Step::Over => return Ok(()),
        };
        self.step = if done < 1.0 { more } else { next };
        self.done = if done < 1.0 || self.is_over() { done } else { 0.0 };
        Ok(())
    }

    /// Once it is over: starts compiling what another quality needs, and does not wait.
    pub fn start_on(&mut self, quality: Quality, renderer: &mut Renderer) -> Result<()> {
        let Some(World { scene, view, .. }) = &mut self.world else { return Ok(()) };
        quality.apply(&mut view.settings);
        view.layers = quality.layers();
        Ok(renderer.compile_ahead(scene, view)?)
    }
}

impl World {
    fn with_everything(content: &Content, run: &Run, quality: Quality) -> Result<Self> {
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
        Ok(world)
    }
}
