//! Beginning a run.

use serde::{Deserialize, Serialize};

use super::World;
use crate::load::unknown;
use crate::random::Streams;
use crate::rules::text::number;
use crate::*;

/// Departures from an ordinary start, for trying things out and for what the player has earned.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Start {
    /// A weapon to hold in place of the usual gun or blade.
    pub weapon: Option<Id>,
    /// The room to begin in. It chooses the sector, unless that is given too.
    pub room: Option<Id>,
    /// An index into [`Rules::sectors`].
    pub sector: Option<usize>,
    /// Affixes to add to the starting equipment, each with its roll, or `None` for the middle of
    /// its range.
    pub affixes: Vec<(Id, Option<f32>)>,
    /// Chips to slot. Sockets are added if there are too few.
    pub chips: Vec<Id>,
    /// Weapons to hold and chips to slot. Any that the rules lack are passed over.
    pub gear: Vec<Id>,
    pub perks: Vec<Id>,
    /// The feats that have been done. What any other unlocks does not drop.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub feats: Vec<Id>,
    /// Of difficulty, from 0.
    #[serde(skip_serializing_if = "crate::hash::is_default")]
    pub tier: u8,
    /// A run to take up again. With this, the seed and everything above are ignored.
    pub resume: Option<Box<Checkpoint>>,
}

/// A [`Start`] asked for something that the rules do not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct StartError(String);

fn find<'a, T>(
    what: &str,
    all: &'a std::collections::BTreeMap<Id, T>,
    id: &Id,
) -> Result<&'a T, StartError> {
    all.get(id).ok_or_else(|| StartError(unknown(what, id, all.keys().map(Id::as_str))))
}

impl State {
    /// The first instant of an ordinary run.
    pub fn new(rules: &Rules, seed: u64) -> Self {
        Self::starting(rules, seed, &Start::default())
            .expect("an ordinary start names nothing that could be missing")
    }

    pub fn starting(rules: &Rules, seed: u64, start: &Start) -> Result<Self, StartError> {
        let mut state = Self::empty(rules, seed);
        if let Some(checkpoint) = &start.resume {
            state.resume(rules, Checkpoint::clone(checkpoint));
            return Ok(state);
        }
        if usize::from(start.tier) > rules.tiers.len() {
            return Err(StartError(format!("the highest tier is {}", rules.tiers.len())));
        }
        state.inventory.tier = start.tier;
        state.inventory.perks.clone_from(&start.perks);
        state.inventory.feats.clone_from(&start.feats);
        if let Some(weapon) = &start.weapon {
            find("weapon", &rules.weapons, weapon)?;
        }
        for base in rules
            .player
            .equipment
            .iter()
            .map(|id| id.get_ref())
            .chain(&start.gear)
            .chain(&start.weapon)
        {
            state.issue(rules, base);
        }
        for (id, roll) in &start.affixes {
            state.add_affix(find("affix", &rules.affixes, id)?, *roll)?;
        }
        for id in &start.chips {
            find("chip", &rules.chips, id)?;
            if state.inventory.free_socket().is_none() {
                state
                    .inventory
                    .worn_mut(Slot::Legs)
                    .into_iter()
                    .for_each(|legs| legs.sockets.push(None));
            }
            state.issue(rules, id);
        }
        let (room, visit) = first_visit(rules, seed, start)?;
        let mut world = World::new(rules, &mut state);
        world.refit();
        world.enter(room, visit);
        world.keep_ledger();
        let charges = world.stat(Stat::DashCharges) as u32;
        state.player.hp = state.player.usable_hp();
        state.player.dash_charges = charges;
        state.player.max_dash_charges = charges;
        Ok(state)
    }

    fn empty(rules: &Rules, seed: u64) -> Self {
        let body = Body::new(Vec2::ZERO, vec2(rules.player.size[0], rules.player.size[1]));
        let hp = rules.player.hp;
        let mut inventory = Inventory::default();
        inventory.bag_size = rules.player.bag_size.into();
        Self {
            seed,
            tick: 0,
            hit_stop: 0,
            outcome: None,
            player: Player { body, hp, max_hp: hp, since_shot: u32::MAX, ..Player::default() },
            inventory,
            room: Visit::default(),
            enemies: Vec::new(),
            minions: Vec::new(),
            projectiles: Vec::new(),
            shockwaves: Vec::new(),
            hazards: Vec::new(),
            drops: Vec::new(),
            patches: Vec::new(),
            summary: Summary::default(),
            hits_taken: Default::default(),
            last_fight: Default::default(),
            visited: Vec::new(),
            random: Streams::new(seed),
            last_uid: 0,
            hit_stop_rest: 0,
            build: Default::default(),
        }
    }

    pub(super) fn issue(&mut self, rules: &Rules, base: &str) {
        if let Some(item) = Item::plain(rules, self.next_uid(), base, 1) {
            self.inventory.wear(item);
        }
    }

    fn add_affix(&mut self, affix: &Affix, roll: Option<f32>) -> Result<(), StartError> {
        let id = affix.id.clone();
        let roll = match (roll, affix.range()) {
            (None, _) => affix.middle_roll(),
            (Some(roll), Some([low, high])) if (low..=high).contains(&roll) => roll,
            (Some(roll), Some([low, high])) => {
                return Err(StartError(format!(
                    "`{id}` rolls from {} to {}, not {roll}",
                    number(low),
                    number(high)
                )));
            }
            (Some(_), None) => {
                return Err(StartError(format!("`{id}` has no range, so it takes no roll")));
            }
        };
        let slot = affix
            .slots
            .iter()
            .copied()
            .find(|slot| self.inventory.worn(*slot).is_some())
            .unwrap_or(Slot::Gun);
        if let Some(item) = self.inventory.worn_mut(slot) {
            item.affixes.push(RolledAffix::new(id, roll));
            item.rarity = if item.affixes.len() > 2 { Rarity::Rare } else { Rarity::Magic };
        }
        Ok(())
    }
}

fn first_visit<'a>(
    rules: &'a Rules,
    seed: u64,
    start: &Start,
) -> Result<(&'a Room, Visit), StartError> {
    let sectors = rules.sectors();
    let missing =
        |id: &Id| StartError(unknown("room", id, rules.rooms().map(|room| room.id.as_str())));
    let named =
        start.room.as_ref().map(|id| rules.room(id).ok_or_else(|| missing(id))).transpose()?;
    let home =
        named.and_then(|room| sectors.iter().position(|sector| room.suits(&sector.id, room.kind)));
    let firsts: Vec<_> = rules.branches(0).collect();
    let index = start.sector.or(home).unwrap_or(firsts[(seed % firsts.len() as u64) as usize]);
    let sector = sectors
        .get(index)
        .ok_or_else(|| StartError(format!("there are only {} sectors", sectors.len())))?;
    let of_sector =
        || rules.rooms().find(|room| index > 0 && room.suits(&sector.id, RoomKind::Fight));
    let room = named.or_else(of_sector).unwrap_or_else(|| rules.first_room());
    let place = sector.index_of(room.kind);
    let reward = match room.kind {
        RoomKind::Fight => Reward::Chassis,
        RoomKind::Repair => Reward::Repair,
        RoomKind::Miniboss => Reward::Miniboss,
        RoomKind::Boss => Reward::Boss,
    };
    // Enemies are as strong as in a run's first room, to match the starting equipment.
    Ok((room, Visit { sector: index, index: place, reward, ..Visit::default() }))
}
