//! A character in the scene, which turns smoothly and cross-fades from clip to clip.

use circuitmind_sim::{Body, Facing};
use ferrite::Color;
use ferrite::asset::Model;
use ferrite::scene::{Id, Object, Pose, Scene};
use glam::{FloatExt, Mat4, Quat, Vec3};

use crate::content::Figure;
use crate::easing::ease_out;

const FADE_SECONDS: f32 = 0.07;
const TURN_RATE: f32 = 26.0;
/// Characters face a little toward the camera, so that their eyes show.
const TOWARD_CAMERA_DEGREES: f32 = 22.0;
/// The speed that the `run` clip's stride suits.
const STRIDE_SPEED: f32 = 7.0;

#[derive(Clone, Copy)]
pub enum Clip {
    /// At this many times its own speed.
    Looped(&'static str, f32),
    Once(&'static str),
    /// Held at a share of its length, which the simulation's timer gives.
    At(&'static str, f32),
}

impl Clip {
    fn name(self) -> &'static str {
        let (Self::Looped(name, _) | Self::Once(name) | Self::At(name, _)) = self;
        name
    }

    /// For a mod's model that was made before this clip was.
    pub fn or(self, other: Self, model: &Model) -> Self {
        if length_of(model, self.name()).is_some() { self } else { other }
    }

    /// For a body that is only moving about.
    pub fn of_motion(body: &Body) -> Self {
        let pace = body.velocity.x.abs() / STRIDE_SPEED * (1.5 / body.size.y).sqrt();
        match body.velocity.y {
            2.0.. if !body.grounded => Self::Once("jump"),
            ..-2.0 if !body.grounded => Self::Looped("fall", 1.0),
            _ if pace > 0.06 => Self::Looped("run", pace.max(0.45)),
            _ => Self::Looped("idle", 1.0),
        }
    }
}

fn length_of(model: &Model, clip: &str) -> Option<f32> {
    model.animations().find(|&(other, _)| other == clip).map(|(_, seconds)| seconds)
}

/// Acts a clip out with the whole model, for one that lacks it. `seconds` stands for 0 to 1.
fn mime(clip: &str, seconds: f32) -> Mat4 {
    let share = seconds.min(1.0);
    let swing = (seconds * std::f32::consts::TAU).sin();
    let (lean, height, hop) = match clip {
        "run" => (-0.12, 1.0, 0.1 * (2.0 * seconds * std::f32::consts::TAU).sin().abs()),
        "windup" => (0.3 * share, 1.0 - 0.15 * share, 0.0),
        "attack" => (-0.45 * (1.0 - ease_out(share)), 1.0, 0.0),
        "hurt" => (0.35 * (1.0 - ease_out(share)), 1.0, 0.0),
        "death" => (1.4 * ease_out(share), 1.0, 0.0),
        _ => (0.0, 1.0 + 0.015 * swing, 0.0),
    };
    Mat4::from_scale_rotation_translation(
        Vec3::new(1.0, height, 1.0),
        Quat::from_rotation_z(lean),
        Vec3::Y * hop,
    )
}

pub fn yaw(facing: Facing) -> f32 {
    (facing.sign() * (90.0 - TOWARD_CAMERA_DEGREES) - 90.0).to_radians()
}

pub struct Actor {
    pub object: Id<Object>,
    pub tint: Color,
    feet_from_model: Mat4,
    clip: &'static str,
    seconds: f32,
    /// The pose that the last clip left, and how much of it remains.
    fading: Option<(Pose, f32)>,
    last_frame: Option<LastFrame>,
}

#[derive(Clone, Copy)]
struct LastFrame {
    time: f32,
    yaw: f32,
}

impl Actor {
    pub fn new(scene: &mut Scene, figure: impl Into<Figure>) -> Self {
        let Figure { model, materials, feet_from_model, tint } = figure.into();
        let object = Object::new(model, Mat4::ZERO).with(|object| {
            object.materials = materials;
            object.dynamic = true;
            object.receives_decals = false;
        });
        Self {
            object: scene.objects.add(object),
            tint,
            feet_from_model,
            clip: "",
            seconds: 0.0,
            fading: None,
            last_frame: None,
        }
    }

    /// Poses it for the time `now`, and gives its object for any further touches.
    pub fn perform<'a>(
        &mut self,
        scene: &'a mut Scene,
        clip: Clip,
        place: Place,
        now: f32,
    ) -> &'a mut Object {
        let last = self.last_frame.unwrap_or(LastFrame { time: now, yaw: place.yaw });
        let elapsed = (now - last.time).max(0.0);
        let yaw = last.yaw.lerp(place.yaw, 1.0 - (-TURN_RATE * elapsed).exp());
        self.last_frame = Some(LastFrame { time: now, yaw });

        let object = &mut scene.objects[self.object];
        let rotation = Quat::from_rotation_y(yaw);
        let name = clip.name();
        if std::mem::replace(&mut self.clip, name) != name {
            self.seconds = 0.0;
            self.fading = object.pose.take().map(|pose| (pose, 1.0));
        }
        let length = length_of(&object.model, name).unwrap_or(1.0);
        self.seconds = match clip {
            Clip::Looped(_, speed) => (self.seconds + elapsed * speed) % length.max(f32::EPSILON),
            Clip::Once(_) => self.seconds + elapsed,
            Clip::At(_, share) => share * length,
        };

        let mut pose = Pose::rest(&object.model);
        object.transform = Mat4::from_scale_rotation_translation(place.scale, rotation, place.feet);
        if !pose.blend(&object.model, name, self.seconds, 1.0) {
            object.transform *= mime(name, self.seconds);
            if let Some((own, seconds)) = object.model.animations().next() {
                pose.blend(&object.model, own, now % seconds.max(f32::EPSILON), 1.0);
            }
        }
        object.transform *= self.feet_from_model;
        if let Some((old, left)) = self.fading.take() {
            let left = left - elapsed / FADE_SECONDS;
            if left > 0.0 {
                pose.mix(&old, left);
                self.fading = Some((old, left));
            }
        }
        object.pose = Some(pose);
        object
    }

    pub fn leave(self, scene: &mut Scene) {
        scene.objects.remove(self.object);
    }
}

#[derive(Clone, Copy)]
pub struct Place {
    pub feet: Vec3,
    pub yaw: f32,
    pub scale: Vec3,
}

impl Place {
    pub fn new(feet: Vec3, facing: Facing) -> Self {
        Self { feet, yaw: yaw(facing), scale: Vec3::ONE }
    }

    /// Squeezed by a blow and shaken to and fro, by `force` from 0 to 1.
    pub fn struck(self, force: f32, shudder: f32) -> Self {
        let scale = self.scale * (Vec3::ONE + Vec3::new(-0.22, 0.16, 0.1) * force);
        Self { feet: self.feet + Vec3::X * 0.09 * force * shudder, scale, ..self }
    }

    /// Moved toward `eye` and shrunk to match: it looks the same, but covers what it would be in.
    pub fn nearer(self, eye: Vec3, metres: f32) -> Self {
        let share = (metres / eye.distance(self.feet)).min(0.5);
        Self { feet: self.feet.lerp(eye, share), scale: self.scale * (1.0 - share), ..self }
    }

    /// Drawn out into a beam at 0, and whole at 1.
    pub fn materialised(self, share: f32) -> Self {
        let girth = ease_out(share);
        Self { scale: self.scale * Vec3::new(girth, 1.6 - 0.6 * girth, girth), ..self }
    }
}
