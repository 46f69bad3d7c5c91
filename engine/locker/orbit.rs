//! Drag to turn and wheel to zoom, with inertia.

use glam::{Vec2, Vec3};

use super::Recipe;

/// A drag across the picture's height turns the model by this much.
const DEGREES_PER_HEIGHT: f32 = 220.0;
/// Each is the time in which what is left of a motion falls by a factor of e.
const SPIN_SECONDS: f32 = 0.25;
const ZOOM_SECONDS: f32 = 0.07;
const HAND_SECONDS: f32 = 0.04;

/// Turns and zooms a [`Recipe`] by hand. It holds the motion that is still to come, which
/// ends at the same pose at any frame rate.
#[derive(Clone, Copy, Debug, Default)]
pub struct Orbit {
    /// Degrees of yaw and pitch, and the logarithm of zoom.
    remaining: Vec3,
}

impl Orbit {
    /// Call in place of [`Self::coast`] on every frame that the button is held, moving or not.
    /// `moved` is in heights of the picture, right and down.
    pub fn drag(&mut self, recipe: &mut Recipe, moved: Vec2, seconds: f32) {
        let turn = Vec2::new(-moved.x, moved.y) * DEGREES_PER_HEIGHT;
        apply(recipe, turn.extend(0.0));
        let throw = turn / seconds.max(1e-3) * SPIN_SECONDS;
        let smoothed = throw.lerp(self.remaining.truncate(), (-seconds / HAND_SECONDS).exp());
        self.remaining = smoothed.clamp_length_max(540.0).extend(self.remaining.z);
    }

    /// Eases toward `factor` times the zoom. A factor that is not above zero is ignored.
    pub fn zoom(&mut self, factor: f32) {
        if factor.ln().is_finite() {
            self.remaining.z += factor.ln();
        }
    }

    /// Moves the recipe on by one frame of `seconds`. Returns whether there is more to come.
    pub fn coast(&mut self, recipe: &mut Recipe, seconds: f32) -> bool {
        if self.remaining == Vec3::ZERO {
            return false;
        }
        let left =
            self.remaining * (-seconds / Vec3::new(SPIN_SECONDS, SPIN_SECONDS, ZOOM_SECONDS)).exp();
        let unnoticeable = left.abs().cmplt(Vec3::new(0.1, 0.1, 0.002)).all();
        let left = if unnoticeable { Vec3::ZERO } else { left };
        apply(recipe, self.remaining - left);
        self.remaining = left;
        !unnoticeable
    }

    /// Whether [`Self::coast`] has anything left to do.
    pub fn is_moving(&self) -> bool {
        self.remaining != Vec3::ZERO
    }
}

fn apply(recipe: &mut Recipe, step: Vec3) {
    recipe.yaw = (recipe.yaw + step.x + 180.0).rem_euclid(360.0) - 180.0;
    recipe.pitch = (recipe.pitch + step.y).clamp(-90.0, 90.0);
    recipe.zoom = (recipe.zoom * step.z.exp()).clamp(*Recipe::ZOOM.start(), *Recipe::ZOOM.end());
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Drags left by a tenth of the picture in 0.4 s, holds still, turns the wheel and lets go.
    fn settled(rate: u32, held_frames: u32) -> Recipe {
        let mut orbit = Orbit::default();
        let mut recipe = Recipe::default();
        let seconds = 1.0 / rate as f32;
        (0..rate * 2 / 5)
            .for_each(|_| orbit.drag(&mut recipe, Vec2::NEG_X * 0.25 * seconds, seconds));
        (0..held_frames).for_each(|_| orbit.drag(&mut recipe, Vec2::ZERO, seconds));
        orbit.zoom(2.0);
        assert!(
            (0..10 * rate).any(|_| !orbit.coast(&mut recipe, seconds)),
            "it never came to rest"
        );
        recipe
    }

    #[test]
    fn a_throw_ends_at_the_same_pose_at_any_frame_rate() {
        for recipe in [15, 60, 240].map(|rate| settled(rate, 0)) {
            // 22° by hand, then a quarter of a second's worth of 55° a second.
            assert!((recipe.yaw - (30.0 + 22.0 + 13.75)).abs() < 0.05, "{}", recipe.yaw);
            assert!((recipe.zoom - 2.0).abs() < 1e-3);
        }
    }

    #[test]
    fn a_hand_that_stops_before_letting_go_throws_nothing() {
        assert!((settled(60, 20).yaw - 52.0).abs() < 0.05);
    }
}
