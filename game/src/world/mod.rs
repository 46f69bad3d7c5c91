//! The simulation, made visible.
//! Events start effects at each step; each frame poses the scene between two steps.

mod actor;
mod arms;
mod camera;
mod cast;
mod chunks;
mod dice;
mod doll;
mod echoes;
mod effects;
mod fixtures;
mod frame;
mod hazards;
mod post;
mod props;
mod reactions;
mod rehearsal;
mod robot;
#[cfg(test)]
mod surface_tests;
mod surfaces;
#[cfg(test)]
mod tests;
mod things;
mod warnings;

use circuitmind_sim::{Body, Event, Room, TICK_SECONDS, Vec2};
use ferrite::render::View;
use ferrite::scene::{Camera, Scene};
use glam::Vec3;

pub use camera::Framing;
pub use doll::Doll;
pub use frame::deepened;
pub use hazards::above_ground;
pub use post::LOW_HEALTH;
pub use rehearsal::Rehearsal;
pub use things::{HOLOGRAM_SIDE, hologram_centre};

use crate::content::Content;
use crate::easing::ease_out;
use crate::quality::Quality;
use crate::run::Run;
use crate::stage::{BACK_Z, PLATFORM_DEPTHS, Stage};
use arms::Arms;
use camera::Follow;
use cast::Cast;
use effects::Effects;
use frame::Frame;
use post::Post;
use props::Props;
use surfaces::Surfaces;

const FADE_SECONDS: f32 = 0.5;
const UNSEEN_DARKNESS: f32 = 0.8;

/// A point of the play lane, in the world.
pub fn in_lane(point: Vec2) -> Vec3 {
    Vec3::new(point.x, point.y, 0.0)
}

/// The height of the nearest floor under `point`, if it is not over a pit.
fn floor_under(room: &Room, point: Vec3) -> Option<f32> {
    let floors = room.solids.iter().chain(&room.platforms);
    let under = floors.filter(|floor| {
        (floor.min.x..=floor.max.x).contains(&point.x) && floor.max.y <= point.y + 0.1
    });
    under.map(|floor| floor.max.y).reduce(f32::max)
}

/// How far behind and before the lane the floor at `point` reaches.
fn floor_depths(room: &Room, point: Vec2) -> [f32; 2] {
    let is_under = |it: &circuitmind_sim::Rect| {
        it.max.y == point.y && (it.min.x..=it.max.x).contains(&point.x)
    };
    if room.solids.iter().any(is_under) { [BACK_Z, 1.4] } else { PLATFORM_DEPTHS }
}

/// When a frame is, between the last two steps.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    /// From 0 at the step before the last to 1 at the last.
    pub blend: f32,
    /// The characters' clock, which hit-stop holds still.
    seconds: f32,
}

impl Moment {
    pub fn feet(self, body: &Body) -> Vec2 {
        body.previous.lerp(body.position, self.blend)
    }

    /// Seconds, from a count of steps that stood one lower at the step before.
    fn age(self, steps: f32) -> f32 {
        (steps - 1.0 + self.blend).max(0.0) * TICK_SECONDS
    }
}

pub struct World {
    pub scene: Scene,
    pub view: View,
    pub moment: Moment,
    stage: Option<Stage>,
    follow: Follow,
    cast: Cast,
    effects: Effects,
    surfaces: Surfaces,
    arms: Arms,
    props: Props,
    post: Post,
    /// When the last door was gone through.
    entered: f32,
    /// No frame has been shown since.
    is_newly_entered: bool,
    steps: u32,
    moving_steps: u32,
    /// Hit-stop held the last step still.
    frozen: bool,
    /// It will hold the next.
    will_freeze: bool,
}

impl World {
    pub fn new(content: &Content, run: &Run) -> anyhow::Result<Self> {
        let mut scene = Scene::default();
        let mut world = Self {
            cast: Cast::new(content, &mut scene),
            scene,
            view: View::new(Camera::default(), [16, 9]),
            moment: Moment::default(),
            stage: None,
            follow: Follow::default(),
            effects: Effects::new(content)?,
            surfaces: Surfaces::default(),
            arms: Arms::default(),
            props: Props::default(),
            post: Post::default(),
            entered: f32::NEG_INFINITY,
            is_newly_entered: false,
            steps: 0,
            moving_steps: 0,
            frozen: false,
            will_freeze: false,
        };
        world.enter_room(content, run)?;
        Ok(world)
    }

    /// Clears away the last room, and builds the one that the run is in.
    fn enter_room(&mut self, content: &Content, run: &Run) -> anyhow::Result<()> {
        self.rebuild(content, run)?;
        self.scene.decals.clear();
        self.scene.particles.clear();
        self.follow.cut();
        self.view.cut();
        Ok(())
    }

    /// Takes every model from the packs again.
    pub fn rebuild(&mut self, content: &Content, run: &Run) -> anyhow::Result<()> {
        let room = run.state.layout(&run.rules);
        let sector = run.state.sector(&run.rules);
        let effects = Effects::new(content)?;
        let stage =
            Stage::build(&content.assets, &mut self.scene, room, &run.state.room, &sector.id)?;
        if let Some(old) = self.stage.replace(stage) {
            old.clear(&mut self.scene);
        }
        std::mem::replace(&mut self.effects, effects).leave(&mut self.scene);
        self.surfaces.clear(&mut self.scene);
        self.props.clear(&mut self.scene);
        let cast = Cast::new(content, &mut self.scene);
        std::mem::replace(&mut self.cast, cast).leave(&mut self.scene);
        Ok(())
    }

    /// Follows one step of time. Call it before that step's events are heard.
    pub fn step(&mut self, content: &Content, run: &Run, framing: Framing) {
        self.frozen = self.will_freeze;
        self.will_freeze = run.state.hit_stop > 0;
        self.steps += 1;
        self.moving_steps += u32::from(!self.frozen);
        self.scene.set_time(self.steps as f32 * TICK_SECONDS);
        self.follow.step(run, &content.library.camera, framing, self.view.size);
        self.post.step(&run.state.player);
        self.surfaces.step(&run.state.patches);
        let mut effects = self.effects.on(&mut self.scene, content, run);
        effects.step();
        if !self.frozen {
            reactions::sustain(&mut effects, run);
            surfaces::sustain(&mut effects, run);
            hazards::sustain(&mut effects, run);
            arms::sustain(&mut effects, run, self.cast.muzzle(run));
        }
        let knock = self.effects.take_knock();
        if content.comfort.shake {
            self.follow.knock(knock);
        }
    }

    pub fn hear(&mut self, event: &Event, content: &Content, run: &Run) -> anyhow::Result<()> {
        if let Event::RoomEntered { .. } = event {
            self.entered = self.scene.time();
            self.is_newly_entered = true;
            return self.enter_room(content, run);
        }
        self.post.hear(event);
        self.cast.hear(event, content, &mut self.scene, self.moving_steps as f32 * TICK_SECONDS);
        let muzzle = self.cast.muzzle(run);
        self.arms.hear(event, content, run, &mut self.scene, muzzle);
        let mut effects = self.effects.on(&mut self.scene, content, run);
        reactions::react(&mut effects, event, run, muzzle);
        surfaces::react(&mut effects, event, run);
        hazards::react(&mut effects, event, run);
        Ok(())
    }

    /// Readies the scene and the view for a picture `blend` of a step on from the last.
    /// `blur` is from 0 to 1.
    pub fn compose(
        &mut self,
        content: &Content,
        run: &Run,
        quality: Quality,
        blend: f32,
        blur: f32,
    ) {
        let held = if self.frozen { 1.0 } else { blend };
        self.moment =
            Moment { blend: held, seconds: (self.moving_steps as f32 - 1.0 + held) * TICK_SECONDS };
        self.scene.set_time((self.steps as f32 + blend) * TICK_SECONDS);
        let scene = &mut self.scene;

        self.view.camera = self.follow.camera(&content.library.camera, blend, scene.time());
        quality.apply(&mut self.view.settings);
        self.view.layers = quality.layers();
        scene.sun.shadow_distance = scene.sun.shadow_distance.min(quality.shadow_distance());
        if let Some(stage) = &mut self.stage {
            let feet = run.state.player.body.position;
            stage.update(scene, run.state.layout(&run.rules), &run.state.room, feet);
            stage.grade(&mut self.view.settings);
        }

        self.effects.begin_frame(scene, blend);
        self.cast.pose(content, scene, run, self.moment, self.view.camera.position);
        for light in self.cast.robot_lights(&content.theme) {
            self.effects.shine(scene, light);
        }
        things::glow(scene, &mut self.effects, &content.theme, &run.state, self.moment);
        let Self { effects, props, moment, .. } = self;
        let quads = Vec::new();
        let mut frame = Frame { content, run, moment: *moment, scene, effects, props, quads };
        self.arms.draw(&mut frame, self.cast.muzzle(run));
        hazards::draw(&mut frame);
        warnings::draw(&mut frame);
        self.surfaces.draw(&mut frame);
        fixtures::draw(&mut frame);
        things::mounds(&mut frame);
        self.view.quads = frame.quads;
        self.view.quads.extend(things::quads(content, run, self.moment));
        self.props.end_frame(&mut self.scene);
        self.post.apply(content, &mut self.view, blur);
    }

    /// True once for each room, if its first frame comes while it is still too dark to see.
    pub fn take_unseen_frame(&mut self) -> bool {
        std::mem::take(&mut self.is_newly_entered) && self.darkness() > UNSEEN_DARKNESS
    }

    /// A room fades in from black: from 1 to 0.
    pub fn darkness(&self) -> f32 {
        1.0 - ease_out((self.scene.time() - self.entered) / FADE_SECONDS)
    }
}
