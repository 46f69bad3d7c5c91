//! Which lights have tiles. A lamp's shadow fades in and out, and is never redrawn past the budget.

use super::space::{Space, Tile};
use super::wishes::{Owner, Sight, Wish};
use crate::render::passes::Frame;
use crate::render::passes::casters;

/// A shadow's strength changes by this much in a frame.
const FADE_STEP: f32 = 1.0 / 12.0;

#[derive(Clone)]
pub(super) struct Tenant {
    pub owner: Owner,
    /// What its tiles show, which may lag behind the light.
    pub sight: Sight,
    pub tiles: Vec<Tile>,
    pub strength: f32,
    /// Its still casters are to be drawn in this frame.
    pub is_redrawn: bool,
    /// They have changed since they were drawn.
    is_stale: bool,
}

#[derive(Default)]
pub(super) struct Tenants {
    pub list: Vec<Tenant>,
    space: Space,
    /// Of the static casters, when they were last looked at. `None` before the first frame.
    edit_count: Option<usize>,
}

impl Tenants {
    pub fn new(atlas_side: u32) -> Self {
        Self { space: Space::new(atlas_side), ..Self::default() }
    }

    pub fn has(&self, owner: Owner) -> bool {
        self.list.iter().any(|tenant| tenant.owner == owner)
    }

    pub fn update(&mut self, frame: &Frame, wishes: &[Wish]) {
        let last_edit = self.edit_count.replace(frame.instances.edit_count);
        // With no earlier frame to differ from, there is nothing to hide.
        let is_sudden = last_edit.is_none() || frame.is_still;
        let step = if is_sudden { 1.0 } else { FADE_STEP };
        let mut budget = if is_sudden { u32::MAX } else { frame.settings.lamp_shadows.redraws };

        for tenant in &mut self.list {
            let reach = tenant.sight.reach;
            tenant.is_redrawn = false;
            tenant.is_stale |= !frame.settings.shadows.cache
                || casters::were_edited(frame, last_edit.unwrap_or(0), |edit| edit.touches(reach));
            follow_replacement(frame, tenant, wishes);
            if !wishes.iter().any(|wish| wish.owner == tenant.owner) {
                tenant.strength -= step;
            }
        }
        for gone in self.list.extract_if(.., |tenant| tenant.strength <= 0.0) {
            gone.tiles.into_iter().for_each(|tile| self.space.give_back(tile));
        }

        // Those that have a shadow keep it up before any other starts one.
        let (old, new): (Vec<_>, Vec<_>) = wishes.iter().partition(|wish| self.has(wish.owner));
        for wish in old.into_iter().chain(new) {
            let cost = wish.sight.faces.len() as u32;
            let is_affordable = cost <= budget || matches!(wish.owner, Owner::Sky(_));
            if let Some(tenant) = self.serve(wish, is_affordable) {
                let is_current = !tenant.is_stale && tenant.sight == wish.sight;
                tenant.strength =
                    (tenant.strength + if is_current { step } else { -step }).clamp(0.0, 1.0);
                budget = budget.saturating_sub(if tenant.is_redrawn { cost } else { 0 });
            }
        }
    }

    /// `None` if it has no tiles, and gets none.
    fn serve(&mut self, wish: &Wish, may_draw: bool) -> Option<&mut Tenant> {
        let index = self.list.iter().position(|tenant| tenant.owner == wish.owner);
        let old = index.map(|index| &self.list[index]);
        // A size is kept until it is well off, so that a lamp at a threshold does not flicker.
        let fits = old.is_some_and(|old| {
            old.tiles.len() == wish.sight.faces.len()
                && (wish.side..=2 * wish.side).contains(&old.tiles[0].side)
        });
        let tiles = (may_draw && !fits).then(|| self.space.take(wish.sight.faces.len(), wish.side));
        let tiles = tiles.flatten();
        let Some(index) = index else {
            self.list.push(Tenant {
                owner: wish.owner,
                sight: wish.sight.clone(),
                tiles: tiles?,
                strength: 0.0,
                is_redrawn: true,
                is_stale: false,
            });
            return self.list.last_mut();
        };
        let tenant = &mut self.list[index];
        if let Some(tiles) = tiles {
            let old = std::mem::replace(&mut tenant.tiles, tiles);
            old.into_iter().for_each(|tile| self.space.give_back(tile));
            tenant.is_stale = true;
        }
        let has_room = tenant.tiles.len() == wish.sight.faces.len();
        if may_draw && has_room && (tenant.is_stale || tenant.sight != wish.sight) {
            tenant.sight = wish.sight.clone();
            tenant.is_redrawn = true;
            tenant.is_stale = false;
        }
        Some(tenant)
    }
}

/// A program may clear its lights and add them again in every frame.
fn follow_replacement(frame: &Frame, tenant: &mut Tenant, wishes: &[Wish]) {
    let Owner::Lamp(id) = tenant.owner else { return };
    if frame.scene.lights.get(id).is_none() {
        let in_its_place = wishes.iter().find(|wish| wish.sight == tenant.sight);
        tenant.owner = in_its_place.map_or(tenant.owner, |wish| wish.owner);
    }
}
