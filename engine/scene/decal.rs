//! Marks projected onto whatever lies inside a box.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{Quat, Vec3};

use super::{Id, Slots};
use crate::Color;
use crate::asset::Image;

/// A box that projects along its own -Y.
/// The image's right is the box's +X and its top the box's -Z.
/// A channel left as `None` stays exactly as it was.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decal {
    /// The box's centre.
    pub position: Vec3,
    /// From the box's axes to the world's.
    pub rotation: Quat,
    /// A negative size mirrors the image.
    pub size: Vec3,
    /// Fades every channel.
    pub opacity: f32,
    /// Its alpha is the decal's shape. Its colour is not used.
    pub shape_map: Option<Arc<Image>>,
    /// Replaces the surface's colour.
    pub albedo: Option<Color>,
    /// Multiplies `albedo`, and names that channel.
    /// Its alpha is the shape, unless there is a `shape_map`.
    pub albedo_map: Option<Arc<Image>>,
    /// Red is right and green is up, as in glTF.
    pub normal_map: Option<Arc<Image>>,
    /// Replaces the surface's, from 0 for a mirror to 1.
    pub roughness: Option<f32>,
    /// Replaces the surface's, from 0 to 1.
    pub metalness: Option<f32>,
    /// Multiplied by the colour of `albedo_map`, if there is one.
    pub emission: Option<Color>,
    /// Surfaces tilted from the box's +Y by less than the first angle get all of the decal; past
    /// the second, none.
    pub angle_fade_degrees: [f32; 2],
    /// The share of the box's half height, at its top and its bottom, over which the decal fades.
    pub depth_fade: f32,
    /// Higher lies on top. Among equals, the later does.
    pub priority: i32,
    /// Seconds until the decal is removed.
    pub lifetime: Option<f32>,
    /// It fades out over this many of its last seconds.
    pub fade_seconds: f32,
    /// Fade by a Bayer pattern of whole pixels in place of blending.
    pub dither: bool,
}

impl Decal {
    /// Names no channel yet.
    pub fn new(position: Vec3, size: Vec3) -> Self {
        Self {
            position,
            rotation: Quat::IDENTITY,
            size,
            opacity: 1.0,
            shape_map: None,
            albedo: None,
            albedo_map: None,
            normal_map: None,
            roughness: None,
            metalness: None,
            emission: None,
            angle_fade_degrees: [60.0, 80.0],
            depth_fade: 0.2,
            priority: 0,
            lifetime: None,
            fade_seconds: 1.0,
            dither: false,
        }
    }
}

/// A bounded pool: past its capacity, each new decal takes the place of the oldest.
#[derive(Debug)]
pub struct Decals {
    pub(crate) slots: Slots<Decal>,
    /// Oldest first, with the time each was added.
    pub(crate) ages: VecDeque<(Id<Decal>, f32)>,
    capacity: usize,
    time: f32,
}

impl Default for Decals {
    fn default() -> Self {
        Self { slots: Slots::default(), ages: VecDeque::new(), capacity: 16_384, time: 0.0 }
    }
}

impl Decals {
    /// Its lifetime starts now, by the scene's clock.
    pub fn add(&mut self, decal: Decal) -> Id<Decal> {
        let id = self.slots.add(decal);
        self.ages.push_back((id, self.time));
        self.set_capacity(self.capacity);
        id
    }

    /// `None` if it has gone already.
    pub fn remove(&mut self, id: Id<Decal>) -> Option<Decal> {
        self.ages.retain(|&(other, _)| other != id);
        self.slots.remove(id)
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.ages.clear();
        self.slots.clear();
    }

    /// `None` once it has been removed, has run out or has been pushed out.
    pub fn get(&self, id: Id<Decal>) -> Option<&Decal> {
        self.slots.get(id)
    }

    /// As [`Self::get`], to edit.
    pub fn get_mut(&mut self, id: Id<Decal>) -> Option<&mut Decal> {
        self.slots.get_mut(id)
    }

    /// How many are alive.
    pub fn len(&self) -> usize {
        self.ages.len()
    }

    /// Whether none is alive.
    pub fn is_empty(&self) -> bool {
        self.ages.is_empty()
    }

    /// 16,384 unless set.
    pub fn set_capacity(&mut self, capacity: usize) {
        self.capacity = capacity;
        for (id, _) in self.ages.drain(..self.ages.len().saturating_sub(capacity)) {
            self.slots.remove(id);
        }
    }

    pub(super) fn set_time(&mut self, time: f32) {
        self.time = time;
        self.ages.retain(|&(id, born)| {
            let expired = self.slots[id].lifetime.is_some_and(|lifetime| time >= born + lifetime);
            if expired {
                self.slots.remove(id);
            }
            !expired
        });
    }
}
