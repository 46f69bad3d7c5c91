//! The player's robot, with the worn gun and blade in its hands.

use circuitmind_sim::{Id as BaseId, Inventory, Slot};
use ferrite::scene::{Id, Object, Pose, Scene};
use glam::{Mat4, Vec3};

use super::actor::Actor;
use crate::content::Content;

const HANDS: [(Slot, &str); 2] = [(Slot::Gun, "gun-hand"), (Slot::Blade, "blade-hand")];

struct Held {
    base: BaseId,
    object: Id<Object>,
    hand_from_model: Mat4,
}

pub struct Robot {
    pub actor: Actor,
    /// Where the gun ends when it is levelled, in the robot's own space.
    pub muzzle: Vec3,
    held: [Option<Held>; 2],
}

impl Robot {
    pub fn new(content: &Content, scene: &mut Scene) -> Self {
        Self {
            actor: Actor::new(scene, content.character("player")),
            muzzle: Vec3::new(0.9, 0.9, 0.0),
            held: [None, None],
        }
    }

    /// Puts the worn weapons in its hands. Call it after posing the actor.
    pub fn arm(&mut self, content: &Content, scene: &mut Scene, inventory: &Inventory) {
        for (index, (slot, hand)) in HANDS.into_iter().enumerate() {
            let worn = inventory.worn(slot).map(|item| &item.base);
            if let Some(old) = self.held[index].take_if(|held| Some(&held.base) != worn) {
                scene.objects.remove(old.object);
            }
            if let (None, Some(base)) = (&self.held[index], worn) {
                self.held[index] = Some(self.take_up(content, scene, base, slot));
            }
            let Some(held) = &self.held[index] else { continue };
            let body = &scene.objects[self.actor.object];
            let transform = body.node_transform(hand).unwrap_or(Mat4::ZERO);
            let flash = body.flash;
            let weapon = &mut scene.objects[held.object];
            weapon.transform = transform * held.hand_from_model;
            weapon.flash = flash;
        }
    }

    fn take_up(&mut self, content: &Content, scene: &mut Scene, base: &BaseId, slot: Slot) -> Held {
        let look = content.look(base);
        if slot == Slot::Gun {
            let model = &scene.objects[self.actor.object].model;
            let pose = Pose::rest(model).with(|pose| _ = pose.blend(model, "shoot", 0.0, 1.0));
            let aiming =
                Object::new(model.clone(), Mat4::IDENTITY).with(|object| object.pose = Some(pose));
            let hand = aiming.node_transform(HANDS[0].1).unwrap_or_default();
            self.muzzle = (hand * look.hand_from_model).transform_point3(look.muzzle);
        }
        let mut object = Object::new(look.model, Mat4::ZERO);
        object.materials = look.materials;
        object.dynamic = true;
        object.receives_decals = false;
        Held {
            base: base.clone(),
            object: scene.objects.add(object),
            hand_from_model: look.hand_from_model,
        }
    }

    pub fn leave(self, scene: &mut Scene) {
        self.actor.leave(scene);
        for held in self.held.into_iter().flatten() {
            scene.objects.remove(held.object);
        }
    }
}
