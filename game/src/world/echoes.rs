//! The silhouettes that a dash leaves behind it.

use ferrite::Color;
use ferrite::scene::{Id, Object, Scene};
use glam::{Mat4, Vec3};

/// Metres from one to the next.
const SPACING: f32 = 0.85;
const SECONDS: f32 = 0.16;

struct Echo {
    object: Id<Object>,
    born: f32,
    feet: Vec3,
}

#[derive(Default)]
pub struct Echoes(Vec<Echo>);

impl Echoes {
    /// Copies `source` as it is posed, if it has moved far enough from the last copy.
    pub fn follow(&mut self, scene: &mut Scene, source: Id<Object>) {
        let feet = scene.objects[source].transform.w_axis.truncate();
        if self.0.last().is_none_or(|last| last.feet.distance(feet) > SPACING) {
            // Pressed flat, behind the lane, so that it never hides anyone.
            let flatten = Mat4::from_translation(Vec3::Z * -0.45)
                * Mat4::from_scale(Vec3::new(1.0, 1.0, 0.05));
            let echo = scene.objects[source].clone().with(|echo| {
                echo.transform = flatten * echo.transform;
                echo.casts_shadows = false;
                echo.tint = Color::BLACK;
            });
            self.0.push(Echo { object: scene.objects.add(echo), born: scene.time(), feet });
        }
    }

    pub fn fade(&mut self, scene: &mut Scene, color: Color) {
        let now = scene.time();
        for echo in self.0.extract_if(.., |echo| now > echo.born + SECONDS) {
            scene.objects.remove(echo.object);
        }
        for echo in &self.0 {
            let left = (1.0 - (now - echo.born) / SECONDS).min(1.0);
            scene.objects[echo.object].flash = (color * (0.45 + 1.3 * left * left)).with_alpha(1.0);
        }
    }

    pub fn leave(self, scene: &mut Scene) {
        for echo in self.0 {
            scene.objects.remove(echo.object);
        }
    }
}
