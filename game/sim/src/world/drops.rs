//! What enemies and rooms leave behind.

use super::World;
use crate::items::loot::{self, LootKind, LootOrder};
use crate::*;

/// Drops lie at least this far apart, so that their labels can be read.
const SPACING: f32 = 1.9;

impl World<'_> {
    pub(super) fn leave_loot(&mut self, enemy: &Enemy) {
        let Some(kind) = self.rules.enemy(&enemy.kind).filter(|_| !enemy.mind.summoned) else {
            return;
        };
        let tuning = &self.rules.loot;
        let position = enemy.body.centre();
        self.gain_scrap(kind.cost * tuning.scrap_per_cost, position);
        if self.state.summary.drops == 0 {
            self.drop_first_upgrade(position);
        } else if kind.boss {
            self.drop_loot(Some(LootKind::Weapon), Rarity::Rare, position);
            self.drop_loot(Some(LootKind::Chassis), Rarity::Rare, position);
            self.drop_loot(Some(LootKind::Chip), Rarity::Common, position);
        } else if !enemy.elite.is_empty() {
            self.drop_loot(None, Rarity::Magic, position);
        } else if self.state.random.loot.percent(kind.cost * tuning.drop_chance) {
            self.drop_loot(None, Rarity::Common, position);
        }
    }

    pub(super) fn order(&self, kind: Option<LootKind>, at_least: Rarity) -> LootOrder {
        LootOrder {
            kind,
            at_least,
            level: self.state.drop_level(self.rules),
            tier: self.sector().leg + 1,
            luck: self.stat(Stat::Rarity),
            unique_chance: self.rules.trade.as_ref().map_or(0.0, |trade| trade.unique_chance),
        }
    }

    pub(super) fn drop_loot(&mut self, kind: Option<LootKind>, at_least: Rarity, from: Vec2) {
        let order = self.order(kind, at_least);
        let uid = self.state.next_uid();
        let locked = self.rules.locked(&self.state.inventory.feats);
        let item = loot::roll(self.rules, &mut self.state.random.loot, uid, order, &locked);
        self.announce_drop(item, from);
    }

    /// A rare weapon or chassis piece.
    pub(super) fn drop_prize(&mut self, from: Vec2) {
        let weapon = self.state.random.loot.percent(50.0);
        let kind = if weapon { LootKind::Weapon } else { LootKind::Chassis };
        self.drop_loot(Some(kind), Rarity::Rare, from);
    }

    /// A run's first kill teaches the loop: it drops a better copy of a weapon in hand.
    fn drop_first_upgrade(&mut self, from: Vec2) {
        let slot = if self.state.random.loot.percent(50.0) { Slot::Gun } else { Slot::Blade };
        let order = LootOrder { luck: 0.0, ..self.order(None, Rarity::Magic) };
        let uid = self.state.next_uid();
        let item = self.state.inventory.worn(slot).and_then(|held| {
            let level = self.rules.loot.first_drop_level.max(held.level + 1);
            loot::roll_on(
                self.rules,
                &mut self.state.random.loot,
                Item::plain(self.rules, uid, &held.base, level)?,
                order,
                &self.rules.locked(&self.state.inventory.feats),
            )
        });
        self.announce_drop(item, from);
    }

    fn announce_drop(&mut self, item: Option<Item>, from: Vec2) {
        let Some(item) = item else { return };
        self.state.summary.drops += 1;
        let uid = item.uid;
        let rarity = item.rarity;
        let position = self.put_down(item, from);
        self.events.push(Event::Dropped { item: uid, rarity, position });
    }

    /// Lays an item on the nearest ground that is clear of other drops, doors, vents and the
    /// station.
    pub(crate) fn put_down(&mut self, item: Item, origin: Vec2) -> Vec2 {
        let graph = self.room.graph(self.rules);
        let room = self.room;
        let beneath = graph.ground(origin);
        let station = self.state.room.station.map(|station| station.position);
        let taken = || {
            let fixtures = room.doors.iter().chain(&room.vents).copied().chain(station);
            let fixtures =
                fixtures.chain(self.state.room.stalls.iter().map(|stall| stall.position));
            self.state.drops.iter().map(|drop| drop.position).chain(fixtures)
        };
        let remoteness =
            |place: &Vec2| (place.x - beneath.x).abs() + 3.0 * (place.y - beneath.y).abs();
        // The pedestal is kept for the stall that is to come, and nothing is lost behind a wall.
        let awaited = self.state.room.reward.is_a_stall().then_some(room.pedestal);
        let hidden = |place: &Vec2| room.is_veiled(*place) && !self.state.room.secret_found;
        let taken = || taken().chain(awaited);
        let clear = graph
            .places()
            .filter(|place| !hidden(place))
            .filter(|place| taken().all(|other| other.distance(*place) >= SPACING));
        let position =
            clear.min_by(|a, b| remoteness(a).total_cmp(&remoteness(b))).unwrap_or(beneath);
        self.state.drops.push(Drop { item, position, origin, age: 0 });
        position
    }

    pub(super) fn gain_scrap(&mut self, amount: f32, position: Vec2) {
        let amount = (amount * self.stat(Stat::ScrapGain) + 0.5) as u32;
        if amount > 0 {
            self.add_scrap(amount);
            self.events.push(Event::ScrapGained { amount, position });
        }
    }

    pub(super) fn add_scrap(&mut self, amount: u32) {
        self.state.inventory.scrap = self.state.inventory.scrap.saturating_add(amount);
        self.state.summary.scrap_earned = self.state.summary.scrap_earned.saturating_add(amount);
    }
}
