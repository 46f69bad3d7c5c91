//! Leaving a run, and taking it up again.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::World;
use crate::hash::Digest;
use crate::random::Streams;
use crate::*;

/// Far beyond any run, so that an edited file cannot overflow a counter or stall a step.
const LARGEST_COUNT: u32 = u32::MAX / 2;
const DEEPEST: u32 = 10_000;
const MOST_WAVES: usize = 1 << 20;

/// A run at a quiet moment: the start of a room, or any time after it is cleared.
/// Profiles store this, so a new field here or in anything that it holds needs a default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    pub seed: u64,
    tick: u32,
    hp: f32,
    barrier: f32,
    room: Visit,
    inventory: Inventory,
    drops: Vec<Drop>,
    summary: Summary,
    visited: Vec<Id>,
    random: Streams,
    last_uid: u32,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    skill_cooldowns: BTreeMap<Id, f32>,
}

impl Checkpoint {
    /// The same place, with all that the fight since has cost, and nothing that it has given.
    pub fn with_losses_of(mut self, later: &State) -> Self {
        self.tick = self.tick.max(later.tick);
        self.hp = self.hp.min(later.player.hp);
        self.barrier = self.barrier.min(later.player.barrier);
        for (chip, seconds) in later.waiting_skills() {
            let longest = self.skill_cooldowns.entry(chip).or_default();
            *longest = longest.max(seconds);
        }
        self.inventory.scrap = self.inventory.scrap.min(later.inventory.scrap);
        self.inventory.spared_in = later.inventory.spared_in;
        if self.room.depth != later.room.depth || self.room.cleared {
            return self;
        }
        self.room.was_hit |= later.room.was_hit;
        // Against the clock, time is a loss. Time spent holding a place is a gain.
        if let Some((mission, since)) = self.room.mission.as_mut().zip(later.room.mission)
            && matches!(mission.goal, Goal::Hunt { .. } | Goal::Vault)
        {
            mission.timer = since.timer;
            mission.won = since.won.filter(|won| !won);
        }
        self
    }

    /// Sixteen hexadecimal digits that change if anything in it does.
    pub fn hash(&self) -> String {
        Digest::of(self).to_string()
    }
}

impl State {
    /// `None` in the middle of a fight, and once the run is over.
    pub fn checkpoint(&self) -> Option<Checkpoint> {
        (self.outcome.is_none() && (self.room.age == 0 || self.room.cleared)).then(|| Checkpoint {
            seed: self.seed,
            tick: self.tick,
            hp: self.player.hp,
            barrier: self.player.barrier,
            room: self.room.clone(),
            inventory: self.inventory.clone(),
            drops: self.drops.clone(),
            summary: self.summary.clone(),
            visited: self.visited.clone(),
            random: self.random.clone(),
            last_uid: self.last_uid,
            skill_cooldowns: self.waiting_skills().collect(),
        })
    }

    /// Each skill chip that is not ready, with the seconds until it is.
    fn waiting_skills(&self) -> impl Iterator<Item = (Id, f32)> {
        let waiting = self.player.skill_cooldowns.iter().filter(|(_, seconds)| **seconds > 0.0);
        waiting.map(|(chip, seconds)| (chip.clone(), *seconds))
    }

    /// Whatever came from a mod that is now absent is kept, and does nothing until the mod is back.
    pub(super) fn resume(&mut self, rules: &Rules, saved: Checkpoint) {
        self.seed = saved.seed;
        self.tick = saved.tick.min(LARGEST_COUNT);
        self.last_uid = saved.last_uid.min(LARGEST_COUNT);
        self.inventory = saved.inventory;
        self.summary = saved.summary;
        self.player.hp = saved.hp.max(1.0);
        self.player.barrier = saved.barrier;
        self.player.skill_cooldowns = saved.skill_cooldowns;
        self.replace_unknown_weapons(rules);

        let sector = saved.room.sector.min(rules.sectors().len() - 1);
        let index = saved.room.index.min(rules.sectors()[sector].length() - 1);
        let depth = saved.room.depth.min(DEEPEST);
        let age = saved.room.age.min(LARGEST_COUNT);
        let wave_count = saved.room.wave_count.min(MOST_WAVES);
        let visit = Visit { sector, index, depth, age, wave_count, ..saved.room };
        let sector = &rules.sectors()[visit.sector];
        let known = rules.room(&visit.id);
        let alike =
            || rules.rooms().find(|room| room.suits(&sector.id, sector.kind_at(visit.index)));
        let room = known.or_else(alike).unwrap_or_else(|| rules.first_room());
        let mut world = World::new(rules, self);
        world.refit();
        world.recharge_skills(0.0);
        world.enter(room, visit.clone());
        let charges = world.stat(Stat::DashCharges) as u32;
        self.player.dash_charges = charges;
        self.player.max_dash_charges = charges;

        self.drops = saved.drops;
        self.visited = saved.visited;
        self.random = saved.random;
        // A mod may have redrawn the room, and a door in the air would end the run.
        let doors_stand = visit.doors.iter().all(|door| room.doors.contains(&door.position));
        let has_way_on = !visit.doors.is_empty() || self.room.doors.is_empty();
        if known.is_some() && doors_stand && has_way_on {
            self.room = visit;
        } else {
            self.room.cleared |= visit.cleared;
            self.room.mission = self.room.mission.filter(|_| !visit.cleared);
            self.drops.iter_mut().for_each(|drop| drop.position = room.pedestal);
        }
    }

    /// Nobody can fight with an inert weapon, so it goes to the bag, which grows if it must.
    fn replace_unknown_weapons(&mut self, rules: &Rules) {
        for base in rules.player.equipment.iter().map(|id| id.get_ref()) {
            let Some(slot) = rules.weapons.get(base).map(|weapon| weapon.slot()) else { continue };
            if self.inventory.worn(slot).is_none_or(|item| !rules.weapons.contains_key(&item.base))
            {
                let unknown = self.inventory.take_off(slot);
                self.inventory.bag.extend(unknown);
                self.inventory.bag_size = self.inventory.bag_size.max(self.inventory.bag.len());
                self.issue(rules, base);
            }
        }
    }
}
