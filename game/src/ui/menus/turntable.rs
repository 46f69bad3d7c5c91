//! The pose of the ware on show, the hand that turns it, and the dais that it floats over.

use std::f32::consts::TAU;

use egui::{Pos2, Rect, Vec2, vec2};
use ferrite::Color;
use ferrite::locker::{Orbit, Recipe};

use super::Steering;
use crate::easing::ease_out;
use crate::ui::{Canvas, Gesture};

/// A held key or stick turns the model as a drag of this many picture heights a second would.
const STEERING_SPEED: f32 = 0.55;
const LEAST_ZOOM: f32 = 0.6;
const MOST_ZOOM: f32 = 3.0;
/// The model sways by this many degrees while it is left alone, so that light moves on its coat.
const SWAY_DEGREES: f32 = 5.0;
/// A new model swings in from this far round, and a new skin from a fifth of it.
const SWING_DEGREES: f32 = 45.0;
const SWING_SECONDS: f32 = 0.45;
const DAIS_TICKS: u32 = 72;

pub struct Turntable {
    recipe: Recipe,
    orbit: Orbit,
    /// Where the pointer that holds it is, and how far it has moved in this frame.
    hand: Option<Pos2>,
    moved: Vec2,
    idle_seconds: f32,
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
            moved: Vec2::ZERO,
            idle_seconds: 0.0,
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

    /// Drags that begin in `stage` turn it, and the wheel zooms.
    pub fn follow(&mut self, gesture: Gesture, stage: Rect) {
        match (gesture, self.hand) {
            (Gesture::Grab(at), _) if stage.contains(at) => self.hand = Some(at),
            (Gesture::Point(at), Some(last)) => {
                self.hand = Some(at);
                self.moved += at - last;
            }
            (Gesture::Release(_), _) => self.hand = None,
            (Gesture::Scroll(notches), _) => self.orbit.zoom(0.85_f32.powi(notches as i32)),
            _ => {}
        }
    }

    pub fn update(&mut self, steering: Steering, seconds: f32) {
        let moved =
            std::mem::take(&mut self.moved) / 600.0 + steering.look * STEERING_SPEED * seconds;
        self.orbit.zoom((1.5 * steering.zoom * seconds).exp());
        if self.hand.is_some() || moved != Vec2::ZERO {
            self.orbit.drag(&mut self.recipe, glam::Vec2::new(moved.x, moved.y), seconds);
        } else {
            self.orbit.coast(&mut self.recipe, seconds);
            self.idle_seconds += seconds;
        }
        self.recipe.zoom = self.recipe.zoom.clamp(LEAST_ZOOM, MOST_ZOOM);
        self.swing_seconds += seconds;
    }

    /// From 1 as a ware comes on to 0 once it has settled.
    fn unsettled(&self) -> f32 {
        1.0 - ease_out(self.swing_seconds / SWING_SECONDS)
    }

    /// Without `sway` it comes to rest, and a picture that does not change costs nothing.
    pub fn pose(&self, sway: bool) -> Recipe {
        let swing = self.swing_size * self.unsettled();
        self.recipe.clone().with(|pose| {
            pose.yaw += SWING_DEGREES * swing
                + f32::from(sway) * SWAY_DEGREES * (0.6 * self.idle_seconds).sin();
            pose.zoom *= 1.0 - 0.15 * swing;
        })
    }

    /// What stands behind the model: light in its own colour, and a dial on the floor that turns
    /// with it.
    pub fn draw_dais(&self, canvas: &mut Canvas, stage: Rect, tint: Color) {
        let centre = stage.center_bottom();
        let radii = stage.width() * vec2(0.42, 0.038);
        let flash = self.unsettled() * 0.12;
        canvas.glow(stage.center(), stage.size() * vec2(0.62, 0.8), tint.with_alpha(0.3 + flash));
        canvas.glow(centre, radii * 1.3, Color::BLACK.with_alpha(0.85));
        let yaw = self.pose(false).yaw.to_radians();
        let around = |tick: u32, size: f32| {
            let way = Vec2::angled(tick as f32 * TAU / DAIS_TICKS as f32 + yaw);
            (centre + way * radii * size, tint.with_alpha(0.38 + 0.32 * way.y))
        };
        for tick in 0..DAIS_TICKS {
            let (rim, color) = around(tick, 1.0);
            canvas.line([rim, around(tick + 1, 1.0).0], 1.5, color);
            canvas.line([rim, around(tick, if tick % 6 == 0 { 0.86 } else { 0.94 }).0], 1.0, color);
        }
    }
}
