//! The whole of a run at one instant.
//! The presentation reads it; only [`step`](crate::step) changes it.

mod actors;
mod fixtures;
mod situation;
mod things;

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

pub use self::actors::*;
pub use self::fixtures::*;
pub use self::things::*;
use crate::hash::Digest;
use crate::id::{Id, Uid};
use crate::items::{Inventory, Item};
use crate::math::Vec2;
use crate::random::Streams;
use crate::rules::{Reward, Room, Rules, Sector, Tier};
use crate::stats::{Build, Receipt, RecordedHit};

/// A run in progress.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    pub seed: u64,
    /// Steps taken, hit-stop included.
    pub tick: u32,
    /// Steps for which the world stays frozen by a hit. Hold animations still meanwhile.
    pub hit_stop: u32,
    /// Set once the run is over. The world then keeps moving, without input or damage.
    pub outcome: Option<Outcome>,
    pub player: Player,
    pub inventory: Inventory,
    pub room: Visit,
    pub enemies: Vec<Enemy>,
    pub minions: Vec<Minion>,
    pub projectiles: Vec<Projectile>,
    pub shockwaves: Vec<Shockwave>,
    pub hazards: Vec<Hazard>,
    pub drops: Vec<Drop>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub patches: Vec<Patch>,
    pub summary: Summary,
    /// The latest damage to the player, oldest first. After a death, the last is what killed you.
    pub hits_taken: VecDeque<Arc<Receipt>>,
    pub(crate) last_fight: VecDeque<RecordedHit>,
    pub(crate) visited: Vec<Id>,
    pub(crate) random: Streams,
    pub(crate) last_uid: u32,
    /// Steps until the world may freeze again.
    pub(crate) hit_stop_rest: u32,
    /// Compiled from the inventory on first use.
    #[serde(skip)]
    pub(crate) build: OnceLock<Arc<Build>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Won,
    Died,
}

/// The room that the player is in, and how far the fight there has got.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Visit {
    /// The layout: see [`State::layout`].
    pub id: Id,
    /// An index into [`Rules::sectors`].
    pub sector: usize,
    /// Rooms before this one in its sector, of [`Sector::length`].
    pub index: usize,
    /// Rooms before this one in the run.
    pub depth: u32,
    /// What clearing this room gives.
    pub reward: Reward,
    /// Waves begun, of `wave_count`.
    pub wave: usize,
    pub wave_count: usize,
    /// Every enemy is dead and the doors are open.
    pub cleared: bool,
    pub doors: Vec<Door>,
    pub station: Option<Station>,
    /// Steps since entering, without hit-stop.
    pub age: u32,
    pub(crate) kills: u32,
    pub(crate) wave_delay: u32,
    /// The age at which the latest wave can first be hit.
    #[serde(default)]
    pub(crate) wave_lands: u32,
    pub(crate) warned_of_rare: bool,
    /// Something has been hit here, so `last_fight` is this room's.
    pub(crate) fought: bool,
    /// The boss's phase, in a room whose layout follows it.
    #[serde(default, skip_serializing_if = "crate::hash::is_default")]
    pub phase: usize,
    #[serde(default, skip_serializing_if = "crate::hash::is_default")]
    pub mission: Option<Mission>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stalls: Vec<Stall>,
    /// The chest at [`Room::cache`] has been opened.
    #[serde(default, skip_serializing_if = "crate::hash::is_default")]
    pub secret_found: bool,
    /// The player has been hit here. It is noted only for the ledger.
    #[serde(default, skip_serializing_if = "crate::hash::is_default")]
    pub(crate) was_hit: bool,
}

/// A way on. It opens when the room is cleared.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Door {
    /// The middle of the threshold.
    pub position: Vec2,
    pub reward: Reward,
    /// Where the route forks: an index into [`Rules::sectors`].
    #[serde(default, skip_serializing_if = "crate::hash::is_default")]
    pub sector: Option<usize>,
}

/// A repair station.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Station {
    pub position: Vec2,
    /// Scrap for the next repair. The first is free.
    pub price: u32,
}

/// What the interact button would act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    Drop(Uid),
    Station,
    /// An index into [`Visit::doors`].
    Door(usize),
    /// An index into [`Visit::stalls`].
    Stall(usize),
}

/// Totals for the run so far.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Summary {
    /// Rooms cleared.
    pub rooms: u32,
    pub kills: u32,
    pub elites: u32,
    pub bosses: u32,
    pub hits_dealt: u32,
    pub hits_taken: u32,
    pub damage_dealt: f32,
    pub damage_taken: f32,
    pub healed: f32,
    pub biggest_hit: f32,
    pub drops: u32,
    pub equips: u32,
    pub scrap_earned: u32,
    /// Damage dealt, by the name of the weapon, affix or chip that dealt it.
    pub damage_by_source: std::collections::BTreeMap<Id, f32>,
    /// What has been done and met, such as `kill:scout`, and how often.
    #[serde(default, skip_serializing_if = "crate::hash::is_default")]
    pub ledger: std::collections::BTreeMap<Id, u32>,
}

/// How near the player must be to use a drop, a station or a door.
pub(crate) const REACH: f32 = 1.5;

impl State {
    /// The geometry of the current room.
    pub fn layout<'a>(&self, rules: &'a Rules) -> &'a Room {
        rules.room(&self.room.id).unwrap_or_else(|| rules.first_room()).in_phase(self.room.phase)
    }

    /// All that the run's tier of difficulty changes.
    pub fn tier<'a>(&self, rules: &'a Rules) -> &'a Tier {
        &rules.difficulties[usize::from(self.inventory.tier).min(rules.tiers.len())]
    }

    /// The level of what drops here.
    pub fn drop_level(&self, rules: &Rules) -> u32 {
        2 + (self.room.depth as f32 / rules.loot.rooms_per_level) as u32
    }

    pub fn sector<'a>(&self, rules: &'a Rules) -> &'a Sector {
        &rules.sectors()[self.room.sector.min(rules.sectors().len() - 1)]
    }

    pub fn enemy(&self, uid: Uid) -> Option<&Enemy> {
        self.enemies.iter().find(|enemy| enemy.uid == uid)
    }

    pub fn boss(&self) -> Option<&Enemy> {
        self.enemies.iter().find(|enemy| enemy.boss)
    }

    /// The item with this id: worn, socketed, in the bag, on the floor or on offer.
    pub fn item(&self, uid: Uid) -> Option<&Item> {
        self.inventory
            .items()
            .chain(self.drops.iter().map(|drop| &drop.item))
            .chain(self.room.stalls.iter().flat_map(|it| &it.offers).map(|offer| &offer.item))
            .find(|item| item.uid == uid)
    }

    /// The nearest thing within reach that the player can use.
    pub fn focus(&self) -> Option<Focus> {
        let drops = self.drops.iter().map(|drop| (Focus::Drop(drop.item.uid), drop.position));
        let station = self.room.station.map(|station| (Focus::Station, station.position));
        let doors = self
            .room
            .doors
            .iter()
            .enumerate()
            .map(|(index, door)| (Focus::Door(index), door.position));
        let stalls = self.room.stalls.iter().enumerate().filter(|(_, stall)| !stall.is_spent());
        let stalls = stalls.map(|(index, stall)| (Focus::Stall(index), stall.position));
        drops
            .chain(station)
            .chain(doors.chain(stalls).filter(|_| self.room.cleared))
            .map(|(focus, position)| (focus, position.distance(self.player.body.position)))
            .filter(|(_, distance)| *distance <= REACH)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(focus, _)| focus)
    }

    /// The receipts of the latest hits dealt in the last fight, oldest first.
    pub fn hits_dealt(&self) -> impl DoubleEndedIterator<Item = &Arc<Receipt>> {
        self.last_fight.iter().map(|hit| &hit.receipt)
    }

    /// The hit that ended the run.
    pub fn killing_blow(&self) -> Option<&Arc<Receipt>> {
        self.hits_taken.back().filter(|_| self.outcome == Some(Outcome::Died))
    }

    /// Sixteen hexadecimal digits that change if anything in the state does.
    pub fn hash(&self) -> String {
        Digest::of(self).to_string()
    }

    pub(crate) fn next_uid(&mut self) -> Uid {
        self.last_uid += 1;
        Uid(self.last_uid)
    }

    pub(crate) fn build(&self, rules: &Rules) -> Arc<Build> {
        let compile = || Arc::new(Build::compile(rules, &self.inventory));
        let cached = self.build.get_or_init(compile);
        if cached.rules_digest == rules.digest { cached.clone() } else { compile() }
    }
}
