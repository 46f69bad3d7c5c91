//! The camera: it leads the player, keeps to the room, takes in a boss, and shakes.

use circuitmind_sim::{Goal, State, TICK_SECONDS};
use ferrite::scene::{Camera, Projection};
use glam::{FloatExt, Quat, Vec2, Vec3};

use crate::content::effects::CameraTuning;
use crate::run::Run;

/// A narrow window sees more height, so that it sees at least this many metres across.
const LEAST_WIDTH: f32 = 19.0;
/// The feet may rise this far above the last floor before the camera follows a jump.
const JUMP_ROOM: f32 = 3.2;
/// Metres that the hardest blow throws the camera, and the share of that which it recovers in a
/// step.
const THROW: f32 = 0.45;
const RECOVERY: f32 = 0.16;

/// A boss draws the camera back by between these factors.
const BOSS_ZOOM: [f32; 2] = [1.0, 1.4];
/// However fast the feet go, they stay within this share of the height from the middle.
const LEASH: f32 = 0.36;
/// Enemies further along, or further up or down, than this are not framed with the robot.
const NEARBY: Vec2 = Vec2::new(10.0, 7.0);
/// The shares of the height, below and above the middle, that the HUD leaves clear.
const CLEAR: [f32; 2] = [0.25, 0.33];
/// A fight on several floors draws the camera back by up to this factor.
const FIGHT_ZOOM: f32 = 1.2;

#[derive(Clone, Copy, PartialEq)]
pub enum Framing {
    Play,
    /// Close on the robot, which stands to the right of the title's menu.
    Portrait,
}

/// What a blow does to the camera.
#[derive(Clone, Copy, Default)]
pub struct Knock {
    /// From 0 to 1.
    pub shake: f32,
    /// The share of its distance by which the camera jumps in.
    pub punch: f32,
    /// The way that the blow went, which the camera is thrown.
    pub way: Vec2,
}

/// What the camera looks at in the lane, and how many metres it sees from bottom to top.
#[derive(Clone, Copy, Default)]
struct Shot {
    centre: Vec2,
    height: f32,
}

impl Shot {
    fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            centre: self.centre.lerp(other.centre, share),
            height: self.height.lerp(other.height, share),
        }
    }
}

#[derive(Default)]
pub struct Follow {
    /// At the last two steps; `None` after a cut.
    shots: Option<[Shot; 2]>,
    floor: f32,
    lead: f32,
    /// From 0 to 1. The shake grows faster than it does, so that small knocks stay small.
    trauma: f32,
    /// How far blows have thrown the shot, at the last two steps.
    recoils: [Shot; 2],
}

impl Follow {
    pub fn cut(&mut self) {
        self.shots = None;
    }

    pub fn knock(&mut self, Knock { shake, punch, way }: Knock) {
        self.trauma = (self.trauma.max(shake) + 0.25 * shake).min(1.0);
        let recoil = &mut self.recoils[1];
        recoil.centre += way * shake * THROW;
        recoil.height = recoil.height.max(punch.min(0.5));
    }

    pub fn step(&mut self, run: &Run, tuning: &CameraTuning, framing: Framing, size: [u32; 2]) {
        let body = &run.state.player.body;
        let feet = body.position.y;
        self.floor = if body.grounded || self.shots.is_none() {
            feet
        } else {
            let is_climbing = matches!(run.state.goal(), Some(Goal::Escape { .. }));
            self.floor.clamp(feet - if is_climbing { 0.5 } else { JUMP_ROOM }, feet)
        };
        self.lead = self.lead.lerp(body.facing.sign() * tuning.look_ahead, 2.0 * TICK_SECONDS);
        self.trauma = (self.trauma - tuning.shake_recovery.0 * TICK_SECONDS).max(0.0);
        self.recoils = [self.recoils[1], self.recoils[1].lerp(Shot::default(), RECOVERY)];

        let aspect = size[0] as f32 / size[1] as f32;
        let goal = match framing {
            Framing::Portrait => {
                Shot { centre: Vec2::new(body.position.x - 1.5, feet + 1.15), height: 4.2 }
            }
            Framing::Play => self.play(run, tuning, aspect),
        };
        let last = self.shots.map_or(goal, |[_, last]| last);
        let mut next = last.lerp(goal, 1.0 - (-tuning.follow.0 * TICK_SECONDS).exp());
        if framing == Framing::Play {
            let leash = LEASH * next.height;
            let highest = (feet + leash).max(goal.centre.y);
            next.centre.y = next.centre.y.min(highest).max(feet + body.size.y - leash);
        }
        self.shots = Some([last, next]);
    }

    fn play(&self, run: &Run, tuning: &CameraTuning, aspect: f32) -> Shot {
        let state = &run.state;
        let room = run.state.layout(&run.rules);
        let player = state.player.body.position;
        let mut height = tuning.height.0.max(LEAST_WIDTH / aspect);
        let mut x = player.x + self.lead;
        let [low, high] = fight_span(state, self.floor);
        if let Some(boss) = state.boss() {
            let apart = boss.body.position - player;
            let across = (apart.x.abs() + boss.body.size.x + 5.0) / aspect;
            let tall = (apart.y + boss.body.size.y) * 1.7;
            let most = (tuning.height.0 * BOSS_ZOOM[1]).max(height * BOSS_ZOOM[0]);
            height = across.max(tall).clamp(height * BOSS_ZOOM[0], most);
            x = player.x + ((boss.body.position.x - player.x) / 2.0).clamp(-6.0, 6.0);
        } else if state.outcome.is_some() {
            x = player.x;
            height *= 0.7;
        } else {
            let most = (tuning.height.0 * FIGHT_ZOOM).max(height);
            height = ((high - low) / (CLEAR[0] + CLEAR[1])).clamp(height, most);
        }
        let margin = (aspect * height / 2.0 - 1.5).min(room.size.x / 2.0);
        // Each line outranks the last: the highest head, the lowest feet, the robot's own head.
        let y = (self.floor + 0.18 * height).max(high - CLEAR[1] * height);
        let y = y.min(low + CLEAR[0] * height);
        let y = y.max(self.floor + state.player.body.size.y + 1.0 - CLEAR[1] * height);
        let y = (y + lean(state) * height).max(0.4 * height);
        Shot { centre: Vec2::new(x.clamp(margin, room.size.x - margin), y), height }
    }

    pub fn camera(&self, tuning: &CameraTuning, blend: f32, seconds: f32) -> Camera {
        let shot = match self.shots {
            Some([before, last]) => before.lerp(last, blend),
            None => Shot { centre: Vec2::ZERO, height: 1.0 },
        };
        let fov_degrees = tuning.fov_degrees.0.min(120.0);
        let recoil = self.recoils[0].lerp(self.recoils[1], blend);
        let distance =
            shot.height * (1.0 - recoil.height) / 2.0 / (fov_degrees.to_radians() / 2.0).tan();
        // Frequencies with no common beat, so that the shake does not trace a figure.
        let across = (seconds * 71.0).sin() + 0.5 * (seconds * 113.0).sin();
        let wobble = Vec2::new(across, (seconds * 89.0).cos());
        let shake = wobble * tuning.shake * self.trauma.powf(1.5);
        let target = (shot.centre + recoil.centre + shake).extend(0.0);
        let back = Quat::from_rotation_x(-tuning.pitch_degrees.to_radians()) * Vec3::Z;
        let mut camera = Camera::looking_at(target + back * distance, target);
        camera.projection = Projection::Perspective { fov_degrees };
        camera.near = 0.4 * distance;
        camera
    }
}

/// The share of its height by which the camera looks up or down, toward what matters next.
fn lean(state: &State) -> f32 {
    let body = &state.player.body;
    if !body.grounded && body.velocity.y < -16.0 {
        return -0.35;
    }
    if let Some(Goal::Escape { .. }) = state.goal() { -0.08 } else { 0.0 }
}

/// The heights of the lowest feet and the highest head, of a robot on `floor` and those near it.
fn fight_span(state: &State, floor: f32) -> [f32; 2] {
    let robot = &state.player.body;
    let mut span = [floor, floor + robot.size.y];
    for body in state.enemies.iter().map(|enemy| &enemy.body) {
        let apart = Vec2::new(body.position.x - robot.position.x, body.position.y - floor);
        // It counts for less over the last metres, so that the camera does not lurch.
        let weight = ((NEARBY - apart.abs()).min_element() / 2.0).clamp(0.0, 1.0);
        span[0] = span[0].min(floor + weight * apart.y);
        span[1] = span[1].max(floor + weight * (apart.y + body.size.y));
    }
    span
}
