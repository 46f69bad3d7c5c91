//! The ways on: shut and red during the fight, then sliding open on a cyan tunnel.

use anyhow::Result;
use circuitmind_sim::Visit;
use ferrite::Color;
use ferrite::scene::{Id, Light, Object, Scene};
use glam::{Mat4, Vec3, vec3};

use super::kit::Kit;

const DOOR_Z: f32 = -1.9;
const OPENING_SECONDS: f32 = 0.5;
/// Half the width of the doorway.
const JAMB: f32 = 0.8;

struct Door {
    threshold: Vec3,
    /// The frame, the lights while shut, the lights while open, and the two leaves.
    parts: [Id<Object>; 5],
    lamp: Id<Light>,
}

pub struct Doors {
    doors: Vec<Door>,
    opened_at: Option<f32>,
    /// From 0, shut, to 1, as the scene has it now.
    shown: Option<f32>,
}

impl Doors {
    pub fn build(kit: &Kit, scene: &mut Scene, visit: &Visit) -> Result<Self> {
        let leaf = kit.piece("door-leaf")?;
        let pieces = [
            kit.piece("door")?,
            kit.piece("door-shut")?,
            kit.piece("door-open")?,
            leaf.clone(),
            leaf,
        ];
        let doors = visit.doors.iter().map(|door| {
            let threshold = vec3(door.position.x, door.position.y, DOOR_Z);
            let object = |piece| {
                Object::new(piece, Mat4::from_translation(threshold))
                    .with(|object| object.dynamic = true)
            };
            let parts = pieces.clone().map(|piece| scene.objects.add(object(piece)));
            Door { threshold, parts, lamp: scene.lights.add(Light::default()) }
        });
        let mut doors = Self {
            doors: doors.collect(),
            opened_at: visit.cleared.then_some(f32::MIN),
            shown: None,
        };
        doors.update(scene, visit.cleared);
        Ok(doors)
    }

    pub fn update(&mut self, scene: &mut Scene, open: bool) {
        self.opened_at = open.then(|| self.opened_at.unwrap_or(scene.time()));
        let progress = self
            .opened_at
            .map_or(0.0, |since| ((scene.time() - since) / OPENING_SECONDS).clamp(0.0, 1.0));
        if self.shown.replace(progress) == Some(progress) {
            return;
        }
        for &Door { threshold, parts: [_, shut, opened, left, right], lamp } in &self.doors {
            let is_lit = progress > 0.0;
            scene.objects[shut].layers = u32::from(!is_lit);
            scene.objects[opened].layers = u32::from(is_lit);
            // A leaf narrows toward its jamb, since the frame is too slim to hide one that slid.
            let width = 0.03 + 0.97 * (1.0 - progress).powi(3);
            for (leaf, side) in [(left, 1.0), (right, -1.0)] {
                let edge = threshold - Vec3::X * side * JAMB * (1.0 - width);
                scene.objects[leaf].transform =
                    Mat4::from_translation(edge) * Mat4::from_scale(vec3(side * width, 1.0, 1.0));
            }
            let position = threshold + vec3(0.0, 1.2, 1.2);
            let glow = super::lamp(position, Color::hex(0x40e0ff), 5.0 * progress, 5.0);
            scene.lights[lamp] = glow.with(|light| light.dynamic = true);
        }
    }

    pub fn clear(self, scene: &mut Scene) {
        for door in self.doors {
            scene.lights.remove(door.lamp);
            for part in door.parts {
                scene.objects.remove(part);
            }
        }
    }
}
