//! What a boss's phase changes in its arena: platforms that rise and sink, and new vents.

use std::sync::Arc;

use anyhow::Result;
use circuitmind_sim::{Rect, Room, Vec2};
use ferrite::asset::Model;
use ferrite::scene::{Id, Object, Scene};
use glam::{Mat4, Vec3, vec3};

use super::kit::Kit;
use super::plan::Plan;
use super::platforms::{covers, hovering};

const SECONDS: f32 = 0.3;
/// How far a platform sinks as it goes.
const DROP: f32 = 1.6;

struct Lift {
    place: Rect,
    /// Each as it is when fully there.
    parts: Vec<Object>,
    in_scene: Vec<Id<Object>>,
    /// From 0, gone, to 1.
    presence: f32,
}

pub struct Shifting {
    lifts: Vec<Lift>,
    hatch: Arc<Model>,
    hatches: Vec<(Vec2, Id<Object>)>,
    updated: f32,
}

fn is_there(place: &Rect, room: &Room) -> bool {
    covers(&room.platforms, place.min.x, place.max.y)
}

impl Shifting {
    /// Nothing is in the scene until the first update.
    pub fn new(kit: &Kit, room: &Room, time: f32) -> Result<Self> {
        let lift = |place: &Rect| {
            let mut plan = Plan::new(&room.id, kit);
            hovering(&mut plan, place);
            let parts = kit.objects(&plan.placements)?;
            let presence = f32::from(is_there(place, room));
            Ok(Lift { place: *place, parts, in_scene: Vec::new(), presence })
        };
        let lifts = room.shifting.iter().map(lift).collect::<Result<_>>()?;
        Ok(Self { lifts, hatch: kit.piece("hatch")?, hatches: Vec::new(), updated: time })
    }

    pub fn update(&mut self, scene: &mut Scene, room: &Room) {
        let step = (scene.time() - self.updated).abs() / SECONDS;
        self.updated = scene.time();
        for lift in &mut self.lifts {
            let way = if is_there(&lift.place, room) { 1.0 } else { -1.0 };
            lift.show(scene, (lift.presence + way * step).clamp(0.0, 1.0));
        }
        for &vent in &room.vents {
            if self.hatches.iter().all(|&(known, _)| known != vent) {
                let place = Mat4::from_translation(vec3(vent.x, vent.y, 0.0));
                let hatch = Object::new(self.hatch.clone(), place).with(|hatch| {
                    hatch.casts_shadows = false;
                    hatch.dynamic = true;
                });
                self.hatches.push((vent, scene.objects.add(hatch)));
            }
        }
    }

    pub fn clear(self, scene: &mut Scene) {
        let hatches = self.hatches.into_iter().map(|(_, hatch)| hatch);
        for object in self.lifts.into_iter().flat_map(|lift| lift.in_scene).chain(hatches) {
            scene.objects.remove(object);
        }
    }
}

impl Lift {
    fn show(&mut self, scene: &mut Scene, presence: f32) {
        if self.in_scene.is_empty() {
            let add = |part: &Object| scene.objects.add(part.clone().with(|it| it.dynamic = true));
            self.in_scene = self.parts.iter().map(add).collect();
        } else if presence == self.presence {
            return;
        }
        self.presence = presence;
        let gone = (1.0 - presence).powi(2);
        let centre = vec3(self.place.centre().x, self.place.max.y, 0.0);
        let change = Mat4::from_translation(centre - Vec3::Y * DROP * gone)
            * Mat4::from_scale(Vec3::splat(1.0 - gone))
            * Mat4::from_translation(-centre);
        for (part, &id) in self.parts.iter().zip(&self.in_scene) {
            scene.objects[id].transform = change * part.transform;
            scene.objects[id].layers = if presence > 0.0 { part.layers } else { 0 };
        }
    }
}
