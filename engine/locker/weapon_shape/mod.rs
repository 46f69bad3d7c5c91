//! Which way a weapon points and where it is held, whatever its origin, units and orientation.

mod anatomy;
mod axes;
mod silhouette;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::asset::Model;
use crate::scene::Object;
use glam::{Mat4, Quat, Vec3};

use self::anatomy::Anatomy;
use self::silhouette::Silhouette;

type Triangle = [Vec3; 3];

const END_FOR_END: Quat = Quat::from_xyzw(0.0, 1.0, 0.0, 0.0);
const UPSIDE_DOWN: Quat = Quat::from_xyzw(1.0, 0.0, 0.0, 0.0);

/// How a long thing that is held lies in its model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WeaponShape {
    /// Turns the model to point along +X, with +Y up and its flat side facing Z.
    pub rotation: Quat,
    /// The middle of the handle, in the model's space.
    pub grip: Vec3,
    /// The tip of the barrel or the blade, in the model's space.
    pub muzzle: Vec3,
}

/// Where a model's own nodes put the grip and the muzzle.
#[derive(Clone, Copy, Default)]
struct Nodes {
    grip: Option<Vec3>,
    muzzle: Option<Vec3>,
}

impl WeaponShape {
    /// Goes by the nodes named `grip` and `muzzle`, and by the shape for whatever they leave open.
    pub fn of(model: &Arc<Model>) -> Self {
        let object = Object::new(model.clone(), Mat4::IDENTITY);
        let node = |name| object.node_transform(name).map(|node| node.w_axis.truncate());
        Self::of_surface(object.triangles(), Nodes { grip: node("grip"), muzzle: node("muzzle") })
    }

    fn of_surface(mut triangles: Vec<Triangle>, nodes: Nodes) -> Self {
        triangles.retain(|triangle| axes::area_normal(triangle).length().is_normal());
        if triangles.is_empty() {
            let grip = nodes.grip.unwrap_or_default();
            return Self { rotation: Quat::IDENTITY, grip, muzzle: nodes.muzzle.unwrap_or(grip) };
        }
        let mut side = Silhouette::new(&triangles, nodes.aimed(axes::level(&triangles)));
        let anatomy = Anatomy::of(&side);
        let turned = |side: Silhouette, turn: Quat, rightness: f32| {
            if rightness < 0.0 { Silhouette::new(&triangles, turn * side.rotation) } else { side }
        };
        let right_way_up = |side: Silhouette| {
            // Most models are made the right way up, which settles a doubtful case.
            let as_made = (side.rotation * Vec3::Y).y;
            let habit = if as_made.abs() > 0.999 { as_made * Anatomy::DOUBTFUL } else { 0.0 };
            let uprightness = anatomy.uprightness(&side) + habit;
            turned(side, UPSIDE_DOWN, uprightness)
        };
        if anatomy == Anatomy::Gun {
            side = right_way_up(side);
        }
        let forwardness = nodes.forwardness(&side).unwrap_or_else(|| anatomy.forwardness(&side));
        side = right_way_up(turned(side, END_FOR_END, forwardness));
        Self {
            rotation: side.rotation,
            grip: nodes.grip.unwrap_or_else(|| side.to_model(anatomy.grip(&side))),
            muzzle: nodes.muzzle.unwrap_or_else(|| side.to_model(anatomy.muzzle(&side))),
        }
    }
}

impl Nodes {
    /// A bow or a shield does not point along its length, and only its nodes can say so.
    fn aimed(self, level: Quat) -> Quat {
        let Some((grip, muzzle)) = self.grip.zip(self.muzzle) else { return level };
        let aim = (level * (muzzle - grip)).abs();
        match aim.max_position() {
            0 => level,
            1 => Quat::from_rotation_z(std::f32::consts::FRAC_PI_2) * level,
            _ => Quat::from_rotation_y(std::f32::consts::FRAC_PI_2) * level,
        }
    }

    fn forwardness(self, side: &Silhouette) -> Option<f32> {
        let along = |node: Option<Vec3>| node.map_or(0.5, |point| side.place_of(point).x);
        Some(along(self.muzzle) - along(self.grip)).filter(|lead| lead.abs() > 0.05)
    }
}
