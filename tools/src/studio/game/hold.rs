//! How the robot holds a model: an item's `[look]` table, as the game reads it.

use std::sync::Arc;

use ferrite::asset::Model;
use ferrite::locker::WeaponShape;
use ferrite::scene::{Bounds, Object};
use glam::{EulerRot, Mat4, Quat, Vec3};
use toml::{Table, Value};

use crate::studio::decimals::to_decimals;

/// A weapon is as long as the one that it replaces, within this. The robot's hands are large, and a
/// rifle of a pistol's length would be a toy in them.
const METRES_LONG: std::ops::RangeInclusive<f32> = 0.8..=1.3;
/// A model with a grip node was made to be held, and keeps its size if that is this near.
const NEAR_ENOUGH: std::ops::RangeInclusive<f32> = 0.6..=2.0;

/// What a model says of how it is held.
#[derive(Clone, Copy)]
pub struct Anchors {
    pub grip: Option<Vec3>,
    pub muzzle: Option<Vec3>,
    pub size: Vec3,
}

impl Anchors {
    pub fn of(model: &Arc<Model>) -> Self {
        let object = Object::new(model.clone(), Mat4::IDENTITY);
        let node = |name| object.node_transform(name).map(|node| node.w_axis.truncate());
        Self { grip: node("grip"), muzzle: node("muzzle"), size: size(object.bounds()) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    Gun,
    Blade,
}

impl Slot {
    pub fn of(item: &Table) -> Self {
        if item.contains_key("blade") { Self::Blade } else { Self::Gun }
    }

    /// The robot's node that holds it.
    pub fn hand(self) -> &'static str {
        match self {
            Self::Gun => "gun-hand",
            Self::Blade => "blade-hand",
        }
    }

    fn most_metres_tall(self) -> f32 {
        match self {
            Self::Gun => 0.36,
            Self::Blade => 0.6,
        }
    }
}

/// The points are in the model's space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hold {
    pub grip: Vec3,
    pub muzzle: Vec3,
    pub rotation: Quat,
    pub scale: f32,
}

impl Hold {
    pub fn read(look: &Table, anchors: &Anchors) -> Self {
        let vector = |key| look.get(key)?.clone().try_into::<Vec3>().ok();
        let scale = look.get("scale").and_then(|scale| scale.clone().try_into().ok());
        Self {
            grip: vector("grip").or(anchors.grip).unwrap_or_default(),
            muzzle: vector("muzzle").or(anchors.muzzle).unwrap_or_default(),
            rotation: rotation(vector("rotation_degrees").unwrap_or_default()),
            scale: scale.filter(|scale| *scale > 0.0).unwrap_or(1.0),
        }
    }

    /// By its handle and pointing forward, in place of a weapon of `replaced_length`.
    pub fn fitted(model: &Arc<Model>, slot: Slot, replaced_length: f32) -> Self {
        let WeaponShape { rotation, grip, muzzle, .. } = WeaponShape::of(model);
        let own_size = Self { grip, muzzle, rotation, scale: 1.0 };
        let size = own_size.size_in_hand(model);
        let length = replaced_length.clamp(*METRES_LONG.start(), *METRES_LONG.end());
        // A bow is longest from top to bottom, and is no stout gun.
        let tall = if size.y > size.x { length } else { slot.most_metres_tall() };
        let scale = f32::min(length / size.x, tall / size.y);
        let was_made_to_fit = Anchors::of(model).grip.is_some() && NEAR_ENOUGH.contains(&scale);
        if was_made_to_fit || !scale.is_normal() { own_size } else { Self { scale, ..own_size } }
    }

    pub fn hand_from_model(&self) -> Mat4 {
        Mat4::from_scale_rotation_translation(Vec3::splat(self.scale), self.rotation, Vec3::ZERO)
            * Mat4::from_translation(-self.grip)
    }

    /// In metres, with its length along X.
    pub fn size_in_hand(&self, model: &Arc<Model>) -> Vec3 {
        size(Object::new(model.clone(), self.hand_from_model()).bounds())
    }

    /// The keys of a `[look]` table that say where it differs from `other`, as a person would type
    /// them.
    pub fn keys_changed_from(&self, other: &Self) -> Vec<(&'static str, Value)> {
        // To a tenth of a millimetre in the hand, whatever the model's units.
        let decimals = (4.0 + self.scale.log10()).round().max(0.0) as i32;
        let numbers = |vector: Vec3, decimals| {
            Value::from(vector.to_array().map(|number| to_decimals(number, decimals)).to_vec())
        };
        let is_turned = self.rotation.dot(other.rotation).abs() < 1.0 - f32::EPSILON;
        let scale_decimals = (2.0 - self.scale.log10().floor()).max(0.0) as i32;
        let keys = [
            ("grip", self.grip != other.grip, numbers(self.grip, decimals)),
            ("muzzle", self.muzzle != other.muzzle, numbers(self.muzzle, decimals)),
            ("rotation_degrees", is_turned, numbers(degrees(self.rotation), 1)),
            ("scale", self.scale != other.scale, to_decimals(self.scale, scale_decimals).into()),
        ];
        keys.into_iter()
            .filter_map(|(key, differs, value)| differs.then_some((key, value)))
            .collect()
    }
}

fn size(bounds: Bounds) -> Vec3 {
    if bounds.is_empty() { Vec3::ZERO } else { bounds.size() }
}

/// The way in the model that these angles turn to the front.
pub fn forward(rotation_degrees: Vec3) -> Vec3 {
    rotation(rotation_degrees).inverse() * Vec3::X
}

fn rotation(degrees: Vec3) -> Quat {
    let [x, y, z] = degrees.to_array().map(f32::to_radians);
    Quat::from_euler(EulerRot::XYZ, x, y, z)
}

/// Several sets of angles give one rotation. If right angles do, these are the plainest of them.
fn degrees(turn: Quat) -> Vec3 {
    const RIGHT_ANGLES: [f32; 4] = [0.0, 90.0, -90.0, 180.0];
    let triples = (0..64).map(|index: usize| [16, 1, 4].map(|step| RIGHT_ANGLES[index / step % 4]));
    let is_it = |degrees: &Vec3| rotation(*degrees).dot(turn).abs() > 1.0 - 1e-6;
    let plainest = triples.map(Vec3::from).filter(is_it);
    let plainest = plainest.min_by_key(|degrees| degrees.abs().element_sum() as u32);
    plainest.unwrap_or_else(|| Vec3::from(turn.to_euler(EulerRot::XYZ)).map(f32::to_degrees))
}
