//! The pose of the ware on show, and the hand that turns it.

use ferrite::locker::{Orbit, Recipe};
use glam::{Vec2, vec2};

use super::buttons::Steering;
use crate::easing::ease_out;

/// A held key or stick turns the model as a drag of this many picture heights a second would.
const STEERING_SPEED: f32 = 0.55;
/// A drag of this many CSS pixels counts as one of the picture's height.
const DRAG_PIXELS: f32 = 600.0;
const LEAST_ZOOM: f32 = 0.6;
const MOST_ZOOM: f32 = 3.0;
/// The model sways by this many degrees, so that light moves on its coat.
const SWAY_DEGREES: f32 = 5.0;
/// Left alone, it slows to a stop over the last few of these, and then nothing need be drawn.
const SWAY_SECONDS: f32 = 12.0;
const SLOWING_SECONDS: f32 = 3.0;
/// A new model swings in from this far round, and a new skin from a fifth of it.
const SWING_DEGREES: f32 = 45.0;
const SWING_SECONDS: f32 = 0.45;

pub struct Turntable {
    recipe: Recipe,
    orbit: Orbit,
    /// While the pointer holds it, how far that has moved in this frame.
    hand: Option<Vec2>,
    letting_go: bool,
    /// Since the player last pressed anything.
    idle_seconds: f32,
    sway_phase: f32,
    /// The last swing's size as a share of the largest, and the seconds since it began.
    swing_size: f32,
    swing_seconds: f32,
}

impl Default for Turntable {
    fn default() -> Self {
        let mut recipe = Recipe::default();
        recipe.yaw = 16.0;
        recipe.pitch = 9.0;
        Self {
            recipe,
            orbit: Orbit::default(),
            hand: None,
            letting_go: false,
            idle_seconds: 0.0,
            sway_phase: 0.0,
            swing_size: 0.0,
            swing_seconds: SWING_SECONDS,
        }
    }
}

impl Turntable {
    /// Another model takes the stage, in the usual pose.
    pub fn bring_on(&mut self) {
        *self = Self { swing_size: 1.0, swing_seconds: 0.0, ..Self::default() };
    }

    /// The same model in another skin keeps its pose, so that the two can be compared.
    pub fn redress(&mut self) {
        self.swing_size = 0.2;
        self.swing_seconds = 0.0;
    }

    pub fn wake(&mut self) {
        self.idle_seconds = 0.0;
    }

    pub fn drag(&mut self, pixels: Vec2) {
        let limit = Vec2::splat(DRAG_PIXELS);
        *self.hand.get_or_insert_default() += pixels.clamp(-limit, limit) / DRAG_PIXELS;
    }

    pub fn let_go(&mut self) {
        self.letting_go = true;
    }

    pub fn zoom(&mut self, factor: f32) {
        self.orbit.zoom(factor.clamp(LEAST_ZOOM / MOST_ZOOM, MOST_ZOOM / LEAST_ZOOM));
    }

    pub fn update(&mut self, steering: Steering, seconds: f32) {
        let steered = vec2(steering.x, steering.y) * STEERING_SPEED * seconds;
        let moved = self.hand.unwrap_or_default() + steered;
        let is_held = self.hand.is_some() && !std::mem::take(&mut self.letting_go);
        self.hand = is_held.then_some(Vec2::ZERO);
        self.letting_go = false;
        self.orbit.zoom((1.5 * steering.zoom * seconds).exp());
        if is_held || moved != Vec2::ZERO {
            self.orbit.drag(&mut self.recipe, moved, seconds);
        } else {
            self.orbit.coast(&mut self.recipe, seconds);
            self.idle_seconds += seconds;
            let pace = ((SWAY_SECONDS - self.idle_seconds) / SLOWING_SECONDS).clamp(0.0, 1.0);
            self.sway_phase += 0.6 * pace * seconds;
        }
        self.recipe.zoom = self.recipe.zoom.clamp(LEAST_ZOOM, MOST_ZOOM);
        self.swing_seconds += seconds;
    }

    /// In degrees, without the sway.
    pub fn resting_yaw(&self) -> f32 {
        self.pose(false).yaw
    }

    pub fn pose(&self, sway: bool) -> Recipe {
        let swing = self.swing_size * (1.0 - ease_out(self.swing_seconds / SWING_SECONDS));
        self.recipe.clone().with(|pose| {
            pose.yaw +=
                SWING_DEGREES * swing + f32::from(sway) * SWAY_DEGREES * self.sway_phase.sin();
            pose.zoom *= 1.0 - 0.15 * swing;
        })
    }
}
