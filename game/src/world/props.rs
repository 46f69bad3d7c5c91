//! Models that are asked for afresh each frame, and leave the scene when they no longer are.

use std::collections::BTreeMap;
use std::sync::Arc;

use circuitmind_sim::Uid;
use ferrite::asset::Model;
use ferrite::scene::{Id, Object, Scene};
use glam::Mat4;

/// What a prop stands for, so that it keeps its object from frame to frame.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    /// One of the parts of a patch, a projectile, a hazard or an enemy.
    Part(Uid, usize),
    Stall(usize),
    Emitter(usize),
    Chest,
    Pedestal(Uid),
    Objective,
}

#[derive(Default)]
pub struct Props {
    shown: BTreeMap<Key, Id<Object>>,
    unclaimed: BTreeMap<Key, Id<Object>>,
}

impl Props {
    pub fn show<'a>(
        &mut self,
        scene: &'a mut Scene,
        key: Key,
        model: Arc<Model>,
        transform: Mat4,
    ) -> &'a mut Object {
        let fresh = Object::new(model, transform).with(|object| {
            object.dynamic = true;
            object.receives_decals = false;
        });
        let id = match self.unclaimed.remove(&key).or_else(|| self.shown.remove(&key)) {
            Some(id) => {
                scene.objects[id] = fresh;
                id
            }
            None => scene.objects.add(fresh),
        };
        self.shown.insert(key, id);
        &mut scene.objects[id]
    }

    /// Takes away whatever was not asked for since the last call.
    pub fn end_frame(&mut self, scene: &mut Scene) {
        let shown = std::mem::take(&mut self.shown);
        for id in std::mem::replace(&mut self.unclaimed, shown).into_values() {
            scene.objects.remove(id);
        }
    }

    pub fn clear(&mut self, scene: &mut Scene) {
        self.end_frame(scene);
        self.end_frame(scene);
    }
}
