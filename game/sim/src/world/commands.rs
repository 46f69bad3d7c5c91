//! Using things: drops, the bag, sockets, stations and doors.

use std::sync::OnceLock;

use super::World;
use crate::rules::tier::factor;
use crate::state::REACH;
use crate::*;

type Done = Result<(), Refusal>;

impl World<'_> {
    pub(super) fn interact(&mut self, pressed: Buttons) {
        let wanted = (pressed.interact || pressed.equip) && self.state.outcome.is_none();
        let done = match wanted.then(|| self.state.focus()).flatten() {
            Some(Focus::Drop(uid)) if pressed.equip => self.equip(uid),
            Some(Focus::Drop(uid)) => self.pick_up(uid),
            Some(Focus::Station) if pressed.interact => self.repair(),
            Some(Focus::Stall(index)) if pressed.interact => {
                return self.events.push(Event::StallOpened(index));
            }
            Some(Focus::Door(index)) if pressed.interact => self.use_door(index),
            _ => Ok(()),
        };
        self.events.extend(done.err().map(Event::Refused));
    }

    pub(super) fn command(&mut self, command: Command) {
        let done = match command {
            Command::Equip(uid) => self.equip(uid),
            Command::Socket { chip, slot, socket } => self.socket(chip, slot, socket),
            Command::Unequip(uid) => self.unequip(uid),
            Command::Salvage(uid) => self.salvage(uid),
            Command::PickUp(uid) => self.pick_up(uid),
            Command::Discard(uid) => self.discard(uid),
            Command::Swap { take, leave } => self.swap(take, leave),
            Command::Buy(uid) => self.buy(uid),
            Command::Craft { item, craft } => self.craft(item, craft),
        };
        self.events.extend(done.err().map(Event::Refused));
    }

    /// The index of a drop within reach.
    fn on_floor(&self, uid: Uid) -> Result<usize, Refusal> {
        let near = |drop: &Drop| drop.position.distance(self.state.player.body.position) <= REACH;
        self.state
            .drops
            .iter()
            .position(|drop| drop.item.uid == uid && near(drop))
            .ok_or(Refusal::OutOfReach)
    }

    fn in_bag(&self, uid: Uid) -> Result<usize, Refusal> {
        self.state.inventory.bag.iter().position(|item| item.uid == uid).ok_or(Refusal::OutOfReach)
    }

    /// Removes an item from the bag or the floor.
    fn take(&mut self, uid: Uid) -> Result<Item, Refusal> {
        match self.in_bag(uid) {
            Ok(index) => Ok(self.state.inventory.bag.remove(index)),
            Err(_) => Ok(self.state.drops.remove(self.on_floor(uid)?).item),
        }
    }

    pub(super) fn stow(&mut self, item: Item) {
        if self.state.inventory.bag_is_full() {
            self.put_down(item, self.state.player.body.centre());
        } else {
            self.state.inventory.bag.push(item);
        }
    }

    fn pick_up(&mut self, uid: Uid) -> Done {
        let index = self.on_floor(uid)?;
        if self.state.inventory.bag_is_full() {
            return Err(Refusal::BagFull { item: uid });
        }
        let item = self.state.drops.remove(index).item;
        self.events.push(Event::PickedUp {
            item: uid,
            name: item.name(self.rules),
            rarity: item.rarity,
        });
        self.state.inventory.bag.push(item);
        Ok(())
    }

    fn discard(&mut self, uid: Uid) -> Done {
        let item = self.state.inventory.bag.remove(self.in_bag(uid)?);
        self.put_down(item, self.state.player.body.centre());
        Ok(())
    }

    fn swap(&mut self, take: Uid, leave: Uid) -> Done {
        let on_floor = self.on_floor(take)?;
        let in_bag = self.in_bag(leave)?;
        let drop = &mut self.state.drops[on_floor];
        let slot = &mut self.state.inventory.bag[in_bag];
        std::mem::swap(&mut drop.item, slot);
        drop.age = 0;
        drop.origin = self.state.player.body.centre();
        self.events.push(Event::PickedUp {
            item: take,
            name: slot.name(self.rules),
            rarity: slot.rarity,
        });
        Ok(())
    }

    fn salvage(&mut self, uid: Uid) -> Done {
        let scrap = self.take(uid)?.salvage_value(self.rules);
        self.add_scrap(scrap);
        self.events.push(Event::Salvaged { item: uid, scrap });
        Ok(())
    }

    fn equip(&mut self, uid: Uid) -> Done {
        if self.state.item(uid).is_some_and(Item::is_chip)
            && self.state.inventory.free_socket().is_none()
        {
            return Err(Refusal::NoFreeSocket { chip: uid });
        }
        let item = self.take(uid)?;
        let name = item.name(self.rules);
        let rarity = item.rarity;
        let no_socket = Refusal::NoFreeSocket { chip: item.uid };
        let (slot, removed) = self.state.inventory.wear(item).ok_or(no_socket)?;
        if slot == Slot::Gun {
            self.state.player.arms = Arms::default();
        }
        removed.into_iter().for_each(|item| self.stow(item));
        self.announce_equip(Event::Equipped { item: uid, name, rarity, slot })
    }

    fn socket(&mut self, uid: Uid, slot: Slot, socket: usize) -> Done {
        let chip = self.state.item(uid).ok_or(Refusal::OutOfReach)?;
        let equipped =
            Event::Equipped { item: uid, name: chip.name(self.rules), rarity: chip.rarity, slot };
        if !chip.is_chip() || self.state.inventory.socket_mut(slot, socket).is_none() {
            return Err(Refusal::DoesNotFit);
        }
        let home = self.state.inventory.socket_of(uid);
        let chip = match home {
            Some(home) => self.exchange(home, None),
            None => Some(self.take(uid)?),
        };
        match (self.exchange((slot, socket), chip), home) {
            (Some(displaced), Some(home)) => drop(self.exchange(home, Some(displaced))),
            (Some(displaced), None) => self.stow(displaced),
            (None, _) => {}
        }
        self.announce_equip(equipped)
    }

    fn exchange(&mut self, (slot, socket): (Slot, usize), chip: Option<Item>) -> Option<Item> {
        std::mem::replace(self.state.inventory.socket_mut(slot, socket)?, chip)
    }

    fn unequip(&mut self, uid: Uid) -> Done {
        let inventory = &mut self.state.inventory;
        let slot = inventory.equipment().find(|item| item.uid == uid).and_then(|item| item.slot);
        let removed = match (slot, inventory.socket_of(uid)) {
            (Some(slot), _) if slot.is_weapon() => return Err(Refusal::WeaponNeeded),
            (Some(slot), _) => inventory.take_off(slot),
            (None, Some(home)) => self.exchange(home, None).into_iter().collect(),
            (None, None) => return Err(Refusal::OutOfReach),
        };
        removed.into_iter().for_each(|item| self.stow(item));
        self.events.push(Event::Unequipped { item: uid });
        self.refit();
        Ok(())
    }

    fn announce_equip(&mut self, event: Event) -> Done {
        self.state.summary.equips += 1;
        self.events.push(event);
        self.refit();
        Ok(())
    }

    /// Follows a change of equipment.
    pub(crate) fn refit(&mut self) {
        self.state.build = OnceLock::new();
        self.follow_build();
    }

    /// HP can only fall, so no sequence of changes heals.
    pub(crate) fn follow_build(&mut self) {
        self.build = self.state.build(self.rules);
        self.pending.clear();
        let player = &mut self.state.player;
        (player.max_hp, player.reserved_hp) = self.build.health();
        player.hp = player.hp.min(player.usable_hp());
        player.buffs.retain(|buff| self.build.has_source(&buff.source));
        player.skills = [0, 1].map(|index| {
            let worn = self.build.skills.get(index)?;
            let chip = worn.origin.id.clone();
            let name = worn.origin.name.clone();
            let remaining = player.skill_cooldowns.get(&chip).copied().unwrap_or(0.0);
            Some(SkillSlot { chip, name, remaining, cooldown: worn.skill.cooldown })
        });
        self.situation = self.situation();
    }

    fn repair(&mut self) -> Done {
        let Station { position, price } = self.state.room.station.ok_or(Refusal::OutOfReach)?;
        let scrap_left =
            self.state.inventory.scrap.checked_sub(price).ok_or(Refusal::NotEnoughScrap)?;
        let usual = self.state.player.max_hp * self.rules.run.repair / 100.0;
        let amount = self.restore_hp(usual * factor(self.tier().repair));
        if amount <= 0.0 {
            return Err(Refusal::NothingToRepair);
        }
        self.state.inventory.scrap = scrap_left;
        self.state.room.station = Some(Station {
            position,
            price: price.saturating_mul(2).max(self.rules.run.repair_price),
        });
        self.events.extend([
            Event::Healed { amount, source: "Repair station".into() },
            Event::Repaired { position },
        ]);
        Ok(())
    }

    fn use_door(&mut self, index: usize) -> Done {
        let rare_left = self.state.drops.iter().any(|drop| drop.item.rarity >= Rarity::Rare);
        if rare_left && !std::mem::replace(&mut self.state.room.warned_of_rare, true) {
            return Err(Refusal::RareLeftBehind);
        }
        self.go_through(self.state.room.doors[index]);
        Ok(())
    }
}
