//! The player's robot, in its armour and with the worn gun and blade in its hands.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

use circuitmind_sim::{Id as BaseId, Inventory, Slot};
use ferrite::asset::Model;
use ferrite::scene::{Id, Object, Pose, Scene};
use glam::{Mat4, Vec3};

use super::actor::Actor;
use crate::content::{Content, ItemLook};

const GUN_HAND: &str = "gun-hand";
const BLADE_HAND: &str = "blade-hand";

/// An object that follows one of the robot's nodes.
struct Attachment {
    object: Id<Object>,
    node: String,
    node_from_model: Mat4,
}

/// What is drawn for the item in one slot.
struct Worn {
    base: BaseId,
    attachments: Vec<Attachment>,
}

pub struct Robot {
    pub actor: Actor,
    /// Where the gun ends when it is levelled, in the robot's own space.
    pub muzzle: Vec3,
    worn: BTreeMap<Slot, Worn>,
}

impl Robot {
    pub fn new(content: &Content, scene: &mut Scene) -> Self {
        Self {
            actor: Actor::new(scene, content.character("player")),
            muzzle: Vec3::new(0.9, 0.9, 0.0),
            worn: BTreeMap::new(),
        }
    }

    /// Puts on what the inventory has equipped. Call it after posing the actor.
    pub fn arm(&mut self, content: &Content, scene: &mut Scene, inventory: &Inventory) {
        for slot in [Slot::Gun, Slot::Blade].into_iter().chain(Slot::CHASSIS) {
            let base = inventory.worn(slot).map(|item| &item.base);
            if self.worn.get(&slot).map(|worn| &worn.base) == base {
                continue;
            }
            if let Some(old) = self.worn.remove(&slot) {
                old.take_off(scene);
            }
            if let Some(base) = base {
                let attachments = self.put_on(scene, content.look(base), slot);
                self.worn.insert(slot, Worn { base: base.clone(), attachments });
            }
        }
        for attachment in self.worn.values().flat_map(|worn| &worn.attachments) {
            let body = &scene.objects[self.actor.object];
            // A mod's robot may lack the node, and then nothing is drawn.
            let node = body.node_transform(&attachment.node).unwrap_or(Mat4::ZERO);
            let (flash, tint) = (body.flash, body.tint);
            let object = &mut scene.objects[attachment.object];
            object.transform = node * attachment.node_from_model;
            object.flash = flash;
            object.tint = tint;
        }
    }

    fn put_on(&mut self, scene: &mut Scene, look: ItemLook, slot: Slot) -> Vec<Attachment> {
        if slot == Slot::Gun {
            let model = &scene.objects[self.actor.object].model;
            let pose = Pose::rest(model).with(|pose| _ = pose.blend(model, "shoot", 0.0, 1.0));
            let aiming =
                Object::new(model.clone(), Mat4::IDENTITY).with(|object| object.pose = Some(pose));
            let hand = aiming.node_transform(GUN_HAND).unwrap_or_default();
            self.muzzle = (hand * look.hand_from_model).transform_point3(look.muzzle);
        }
        let mut attach = |model: Arc<Model>, materials, node: &str, node_from_model| {
            let mut object = Object::new(model, Mat4::ZERO);
            object.materials = materials;
            object.dynamic = true;
            object.receives_decals = false;
            Attachment { object: scene.objects.add(object), node: node.to_owned(), node_from_model }
        };
        let mut attachments = Vec::new();
        if slot.is_weapon() {
            let hand = if slot == Slot::Gun { GUN_HAND } else { BLADE_HAND };
            attachments.push(attach(look.model, look.materials, hand, look.hand_from_model));
            if let Some(ornament) = look.ornament {
                attachments.push(attach(ornament, Vec::new(), hand, look.hand_from_model));
            }
        }
        if let Some(armour) = look.armour {
            for node in armour.node_names() {
                if let Some(piece) = armour.piece(node).filter(|piece| piece.triangles() > 0) {
                    attachments.push(attach(piece.into(), Vec::new(), node, Mat4::IDENTITY));
                }
            }
        }
        attachments
    }

    pub fn leave(self, scene: &mut Scene) {
        self.actor.leave(scene);
        for worn in self.worn.into_values() {
            worn.take_off(scene);
        }
    }
}

impl Worn {
    fn take_off(self, scene: &mut Scene) {
        for attachment in self.attachments {
            scene.objects.remove(attachment.object);
        }
    }
}
