//! Between fights: loot, secrets, stalls, repairs and doors.

use super::appraisal::{Choice, choose};
use super::shopping::deal;
use super::{Bot, Style, View};
use crate::*;

/// It stands over a drop for this long before deciding, as a reader would.
const READING_TICKS: u32 = 50;

impl Bot {
    pub(super) fn run_errands(&mut self, view: View) -> Input {
        let state = view.state;
        let graph = view.room.graph(view.rules);
        let mut input = Input::default();
        let player = &state.player;
        if let Some(junk) = state.inventory.bag.first() {
            // Chips move with each change, so three pieces can each seem better than the last.
            let tried = self.tried.contains(&junk.uid);
            self.tried.push(junk.uid);
            let choice = if tried { Choice::Salvage } else { choose(view, self.style, junk) };
            input.commands.push(choice.command(junk.uid));
            return input;
        }
        if state.room.wave == 0 && !state.room.cleared {
            input.buttons.push(1.0);
            return input;
        }
        let wanted = state.drops.iter().filter(|drop| {
            self.style != Style::IgnoresLoot && !self.passed_over.contains(&drop.item.uid)
        });
        let distance = |drop: &&Drop| graph.distance(player.body.position, drop.position) as u32;
        let worth_repair = |station: &Station| {
            let missing = 1.0 - player.hp / player.usable_hp();
            station.price <= state.inventory.scrap
                && missing > if station.price == 0 { 0.01 } else { 0.25 }
        };
        let shops = state.room.cleared && self.style != Style::IgnoresLoot;
        if let Some(drop) = wanted.min_by_key(distance) {
            if self.walk_to(view, drop.position, &mut input) {
                self.read(view, drop, &mut input);
            }
        } else if let Some(cache) = view.room.cache.filter(|_| self.seeks_secret(view)) {
            self.walk_to(view, cache, &mut input);
        } else if let Some(stall) = state.room.stalls.get(self.stalls_seen).filter(|_| shops) {
            if self.walk_to(view, stall.position, &mut input) && self.has_read() {
                input.commands.extend(deal(view, self.style, stall));
                self.stalls_seen += usize::from(input.commands.is_empty());
            }
        } else if let Some(station) =
            state.room.station.filter(worth_repair).filter(|_| can_heal(view))
        {
            input.buttons.interact = self.walk_to(view, station.position, &mut input);
        } else if let Some(door) = state
            .room
            .doors
            .iter()
            .filter(|_| state.room.cleared)
            .max_by_key(|door| self.appeal(view, door))
        {
            input.buttons.interact = self.walk_to(view, door.position, &mut input);
        }
        input
    }

    /// Returns whether it has arrived.
    fn walk_to(&mut self, view: View, place: Vec2, input: &mut Input) -> bool {
        let body = &view.state.player.body;
        self.legs.go_to(view, place, &mut input.buttons);
        body.grounded && body.position.distance(place) < 0.45
    }

    fn seeks_secret(&self, view: View) -> bool {
        self.curious && view.state.room.cleared && !view.state.room.secret_found
    }

    /// Reads for a step. Returns whether that was the last.
    fn has_read(&mut self) -> bool {
        self.reading = (self.reading + 1) % READING_TICKS;
        self.reading == 0
    }

    fn read(&mut self, view: View, drop: &Drop, input: &mut Input) {
        if !self.has_read() {
            return;
        }
        self.passed_over.push(drop.item.uid);
        match choose(view, self.style, &drop.item) {
            Choice::Equip if view.state.focus() == Some(Focus::Drop(drop.item.uid)) => {
                input.buttons.equip = true
            }
            choice => input.commands.push(choice.command(drop.item.uid)),
        }
    }

    fn appeal(&self, view: View, door: &Door) -> u32 {
        let player = &view.state.player;
        let inventory = &view.state.inventory;
        let health = player.hp / player.usable_hp();
        let stale = |slot| {
            inventory.worn(slot).is_none_or(|item| item.level < 1 + view.state.room.depth / 2)
        };
        if let Some(sector) = door.sector {
            return ((sector + 1) * self.whim % 61) as u32;
        }
        match door.reward {
            Reward::Repair if health < 0.6 => 9,
            _ if self.style == Style::IgnoresLoot => u32::from(door.reward != Reward::Elite),
            Reward::Weapon if stale(Slot::Gun) && stale(Slot::Blade) => 7,
            Reward::Elite if health > 0.7 => 6,
            Reward::Chip if inventory.free_socket().is_some() => 5,
            Reward::Choice => 5,
            Reward::Merchant if inventory.scrap > 300 => 5,
            Reward::Chassis | Reward::Bargain => 4,
            Reward::Weapon => 3,
            Reward::Elite => 0,
            _ => 1,
        }
    }
}

fn can_heal(view: View) -> bool {
    view.state.stat(view.rules, Stat::Healing, Tags::NONE).value > 0.05
}
