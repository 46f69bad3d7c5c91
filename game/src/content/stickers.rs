//! The player's stickers, on the weapons that wear them.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use circuitmind_career::{Career, Spot};
use circuitmind_sim::Id;
use ferrite::asset::{Material, Placing, Sticker};
use ferrite::locker::Subject;
use ferrite::scene::{Bounds, Object};
use glam::{Mat4, Quat, Vec3};

use super::Content;

const FOIL_METALNESS: f32 = 0.65;

/// What is stuck on one weapon, bottom first.
pub type Stuck = Vec<(Id, Spot)>;

#[derive(Default)]
pub struct Stickers {
    by_weapon: BTreeMap<Id, Stuck>,
    /// By weapon and skin. New materials for each picture would be uploaded for each.
    dressed: RefCell<HashMap<(Id, Option<Id>), Subject>>,
}

/// A weapon as it is held: pointing along +X, with +Y up.
#[derive(Clone, Copy)]
pub struct Side {
    pub side_from_model: Quat,
    /// After that turn.
    pub bounds: Bounds,
}

impl Side {
    /// Midway through the weapon, after the turn.
    pub fn point(&self, x: u16, y: u16) -> Vec3 {
        let share = Vec3::new(f32::from(x) / 1000.0, 1.0 - f32::from(y) / 1000.0, 0.5);
        self.bounds.min + share * self.bounds.size()
    }

    fn placing(&self, spot: Spot) -> Placing {
        let model_from_side = self.side_from_model.inverse();
        let top = Quat::from_rotation_z(-f32::from(spot.degrees).to_radians()) * Vec3::Y;
        Placing::default().with(|placing| {
            placing.position = model_from_side * self.point(spot.x, spot.y);
            placing.facing = model_from_side * Vec3::Z;
            placing.degrees = placing.degrees_toward(model_from_side * top);
            placing.width = self.bounds.size().x * f32::from(spot.width) / 1000.0;
            placing.both_sides = true;
        })
    }
}

impl Content {
    /// Puts on the career's stickers from now on. True if that changes anything.
    pub fn stick(&mut self, career: &Career) -> bool {
        let stuck = |weapon: &Id| (weapon.clone(), self.stuck_on(weapon, career));
        let mut by_weapon: BTreeMap<_, _> = career.stickers.keys().map(stuck).collect();
        by_weapon.retain(|_, stuck| !stuck.is_empty());
        if by_weapon == self.stickers.by_weapon {
            return false;
        }
        self.icons.get_mut().clear();
        self.stickers = Stickers { by_weapon, ..Stickers::default() };
        true
    }

    pub fn stuck_on(&self, weapon: &Id, career: &Career) -> Stuck {
        self.shop.stickers_on(weapon, career).map(|(id, spot)| (id.clone(), spot)).collect()
    }

    pub(super) fn has_stickers(&self, base: &Id) -> bool {
        self.stickers.by_weapon.contains_key(base)
    }

    /// A skin may have another look now.
    pub(super) fn forget_stickered(&mut self) {
        self.stickers.dressed.get_mut().clear();
    }

    /// As [`Self::subject`], with the player's stickers.
    pub fn stickered(&self, base: &Id, skin: Option<&Id>) -> Subject {
        let Some(stuck) = self.stickers.by_weapon.get(base) else {
            return self.subject(base, skin);
        };
        let dress = || self.with_stickers(self.subject(base, skin), &self.side(base, skin), stuck);
        let mut dressed = self.stickers.dressed.borrow_mut();
        dressed.entry((base.clone(), skin.cloned())).or_insert_with(dress).clone()
    }

    pub fn side(&self, base: &Id, skin: Option<&Id>) -> Side {
        let side_from_model = self.looks.get(base).map_or(Quat::IDENTITY, |look| look.rotation());
        let model = self.subject(base, skin).model;
        Side {
            side_from_model,
            bounds: Object::new(model, Mat4::from_quat(side_from_model)).bounds(),
        }
    }

    /// They lie over a skin's own, whose lowest give way if there are too many.
    pub fn with_stickers(&self, subject: Subject, side: &Side, stuck: &[(Id, Spot)]) -> Subject {
        let sticker = |(id, spot): &(Id, Spot)| {
            let design = self.shop.stickers.get(id)?;
            let mut sticker = Sticker::new(self.assets.image(&design.image), side.placing(*spot));
            sticker.normal_map = design.normal_map.as_ref().map(|map| self.assets.image(map));
            sticker.placing.metalness = if design.foil { FOIL_METALNESS } else { 0.0 };
            Some(sticker)
        };
        let stickers: Vec<_> = stuck.iter().filter_map(sticker).collect();
        let dress = |material: &Arc<Material>| {
            let mut material = Material::clone(material);
            material.stickers.extend(stickers.iter().cloned());
            material.stickers.drain(..material.stickers.len().saturating_sub(Sticker::MOST));
            Arc::new(material)
        };
        let materials = subject.drawn_materials().iter().map(dress).collect();
        subject.dressed_in(materials)
    }
}
