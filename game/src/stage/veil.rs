//! False walls. A room that has any is clad twice, shut and open, and the two swap what differs.

use std::collections::HashSet;

use anyhow::Result;
use circuitmind_sim::Room;
use ferrite::scene::{Id, Object, Scene};
use glam::vec3;

use super::cladding::{FACE_Z, clad};
use super::kit::Kit;
use super::plan::{Placement, Plan};
use super::terrain::{Terrain, cells};

#[derive(Default)]
pub struct Veil {
    /// Until the first update.
    wall: Vec<Object>,
    /// Until it opens.
    hollow: Vec<Object>,
    in_scene: Vec<Id<Object>>,
}

impl Veil {
    /// Clads the room: the plan gets what is there whether the veil is shut or open.
    pub fn clad(plan: &mut Plan, kit: &Kit, room: &Room, shut: &Terrain) -> Result<Self> {
        if room.veils.is_empty() {
            clad(plan, shut);
            return Ok(Self::default());
        }
        let [mut wall, hollow] = [shut, &Terrain::new(room.size, &room.solids)].map(|terrain| {
            let mut plan = Plan::new(&room.id, kit);
            clad(&mut plan, terrain);
            plan
        });
        // The tell is one crack, where the way in is.
        let is_way_in = |&(x, y): &(i32, i32)| {
            [(-1, 0), (1, 0), (0, 1), (0, -1)]
                .iter()
                .any(|way| !shut.is_solid(x + way.0, y + way.1))
        };
        if let Some((x, y)) = room.veils.iter().flat_map(cells).find(is_way_in) {
            wall.garnish("crack", vec3(x as f32, y as f32 + 1.0, FACE_Z + 0.05));
        }

        let keys = |plan: &Plan| plan.placements.iter().map(Placement::key).collect::<HashSet<_>>();
        let shared = &keys(&wall) & &keys(&hollow);
        let is_shared = |placement: &Placement| shared.contains(&placement.key());
        let (both, wall): (Vec<_>, Vec<_>) = wall.placements.into_iter().partition(is_shared);
        let hollow: Vec<_> = hollow.placements.into_iter().filter(|it| !is_shared(it)).collect();
        plan.placements.extend(both);
        Ok(Self { wall: kit.objects(&wall)?, hollow: kit.objects(&hollow)?, in_scene: Vec::new() })
    }

    /// Once open, it stays open.
    pub fn update(&mut self, scene: &mut Scene, is_open: bool) {
        let wall = std::mem::take(&mut self.wall);
        let next = if is_open { std::mem::take(&mut self.hollow) } else { wall };
        if !next.is_empty() {
            self.clear(scene);
            self.in_scene = next.into_iter().map(|object| scene.objects.add(object)).collect();
        }
    }

    pub fn clear(&mut self, scene: &mut Scene) {
        for object in self.in_scene.drain(..) {
            scene.objects.remove(object);
        }
    }
}
