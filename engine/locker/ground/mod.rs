//! The floor under the model: where it is, the shadow on it, and the camera that sees its
//! reflection.
//!
//! Its space is level: the camera's, before that was raised by the pitch.

mod casters;
mod shadow;
mod sources;

use glam::{Mat3, Quat, Vec3, Vec4};

use self::casters::Caster;
use self::shadow::Shadow;
use self::sources::Beam;
use super::blurred::Blurred;
use super::posed::Posed;
use super::{Ground, Recipe};
use crate::render::Error;
use crate::scene::{Bounds, Camera, Projection};

/// The picture has room for any shadow that is darker than this.
const NOTICEABLE: f32 = 0.04;
/// The share of the model's height that shows in the reflection.
const REFLECTED_SHARE: f32 = 0.7;
/// Anything nearer the camera could be behind it, and gets no room.
const NEAREST_Z: f32 = 1.2;

/// For one posed model. Its shadow is drawn again only when the model or the light turns.
#[derive(Debug, Default)]
pub(super) struct Floor {
    pub shadow: Shadow,
    /// Of the model, which stands on their lower side.
    bounds: Bounds,
    casters: Option<Vec<Caster>>,
    panorama: Blurred,
    level_from_model: Quat,
    beams: Vec<Beam>,
}

impl Floor {
    pub fn update(&mut self, posed: &Posed, recipe: &Recipe) -> Result<(), Error> {
        self.panorama.update(recipe.panorama_image()?, 96);
        let beams = sources::beams(recipe, &self.panorama);
        let turn = recipe.view_from_level().inverse() * recipe.view_from_model();
        if beams != self.beams || !turn.abs_diff_eq(self.level_from_model, 1e-6) {
            let casters = self.casters.get_or_insert_with(|| casters::of(&posed.object));
            self.bounds = posed.vertices.iter().map(|&vertex| turn * vertex).collect();
            self.shadow = Shadow::new(casters, turn, self.bounds, &beams);
            self.level_from_model = turn;
            self.beams = beams;
        }
        Ok(())
    }

    /// The height above the floor at which the reflection has faded away.
    pub fn reflection_reach(&self) -> f32 {
        (REFLECTED_SHARE * self.bounds.size().y).max(1e-3)
    }

    /// Points that outline the shadow and the reflection, as the camera sees them.
    pub fn outline(&self, posed: &Posed, recipe: &Recipe) -> Vec<Vec3> {
        let floor = self.bounds.min.y;
        let cells = self.shadow.darkness.iter().enumerate().step_by(5);
        let dark = cells.filter(|&(_, darkness)| darkness * recipe.ground_shadow > NOTICEABLE);
        let places = dark.map(|(index, _)| self.shadow.place(index));
        let mut points: Vec<_> = places.map(|place| Vec3::new(place.x, floor, place.y)).collect();
        if recipe.ground == Ground::Reflection {
            let deepest = 0.55 * self.reflection_reach();
            let level = posed.vertices.iter().map(|&vertex| self.level_from_model * vertex);
            // Whatever is low is taken to rise as far as its reflection can be noticed.
            let low = level.filter(|point| point.y - floor <= deepest);
            points.extend(low.map(|point| point.with_y(floor - deepest)));
        }
        let view_from_level = recipe.view_from_level();
        let seen = points.into_iter().map(|point| view_from_level * point);
        seen.filter(|point| point.z < NEAREST_Z).collect()
    }

    /// Its dot product with a point of the world, as (x, y, z, 1), is that point's height.
    pub fn plane(&self, recipe: &Recipe) -> Vec4 {
        (recipe.world_from_level() * Vec3::Y).extend(-self.bounds.min.y)
    }

    /// The same for a point's column and its row in the shadow.
    pub fn grid(&self, recipe: &Recipe) -> [Vec4; 2] {
        let Shadow { corner, cell_size, .. } = self.shadow;
        let turn = recipe.world_from_level();
        [(turn * Vec3::X).extend(-corner.x), (turn * Vec3::Z).extend(-corner.y)]
            .map(|axis| axis / cell_size)
    }

    /// From beneath the floor, it sees the reflection that `camera` does, right to left.
    pub fn mirrored(&self, camera: Camera, recipe: &Recipe) -> Camera {
        let plane = self.plane(recipe);
        let up = plane.truncate();
        let [x, y, z] =
            [Vec3::NEG_X, Vec3::Y, Vec3::Z].map(|axis| (camera.rotation * axis).reflect(up));
        let position = camera.position - 2.0 * up * plane.dot(camera.position.extend(1.0));
        let distance = position.dot(z);
        let near = (distance - 1.05).max(0.05);
        let projection = match camera.projection {
            Projection::Orthographic { height, .. } => {
                Projection::Orthographic { height, far: near + 2.2 }
            }
            perspective => perspective,
        };
        let rotation = Quat::from_mat3(&Mat3::from_cols(x, y, z)).normalize();
        Camera { position, rotation, projection, near }
    }
}
