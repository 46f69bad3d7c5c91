//! The bench: rerolling an item's affixes, locking one against that, and raising its level.

use super::World;
use crate::items::loot;
use crate::rules::tier::factor;
use crate::*;

impl State {
    /// The scrap that the bench at hand asks for this, or why it will not do it.
    pub fn craft_price(&self, rules: &Rules, item: Uid, craft: Craft) -> Result<u32, Refusal> {
        let bench = &self.room.stalls[self.stall_at_hand(|it| it.kind == StallKind::Bench)?];
        let trade = rules.trade.as_ref().ok_or(Refusal::OutOfReach)?;
        let item = self.inventory.items().find(|it| it.uid == item).ok_or(Refusal::OutOfReach)?;
        let loose = |rolled: &RolledAffix| !rolled.stays(rules);
        let loose_count = item.affixes.iter().filter(|it| loose(it)).count();
        let levels = self.drop_level(rules).saturating_sub(item.level);
        let list = match craft {
            _ if item.is_chip() => return Err(Refusal::DoesNotFit),
            Craft::Reroll if loose_count == 0 => return Err(Refusal::NothingToReroll),
            Craft::Reroll => trade.reroll as f32,
            Craft::Lock(index) if !item.affixes.get(index).is_some_and(loose) => {
                return Err(Refusal::DoesNotFit);
            }
            Craft::Lock(_) if loose_count == 1 => return Err(Refusal::LastLooseAffix),
            Craft::Lock(_) => trade.lock as f32,
            Craft::Upgrade if levels == 0 => return Err(Refusal::UpToDate),
            Craft::Upgrade => trade.upgrade as f32 * levels as f32,
        };
        Ok(self.marked_up(rules, list * factor(trade.bench_markup * bench.uses as f32)))
    }
}

impl World<'_> {
    pub(super) fn craft(&mut self, uid: Uid, craft: Craft) -> Result<(), Refusal> {
        let rules = self.rules;
        let price = self.state.craft_price(rules, uid, craft)?;
        let bench = self.state.stall_at_hand(|stall| stall.kind == StallKind::Bench)?;
        let order = self.order(None, Rarity::Common);
        let locked = rules.locked(&self.state.inventory.feats);
        let State { inventory, random, room, .. } = &mut *self.state;
        let scrap_left = inventory.scrap.checked_sub(price).ok_or(Refusal::NotEnoughScrap)?;
        let item = inventory.piece_mut(uid).ok_or(Refusal::OutOfReach)?;
        match craft {
            Craft::Reroll => loot::reroll(rules, &mut random.loot, item, order.tier, &locked),
            Craft::Lock(index) => item.affixes[index].locked = true,
            Craft::Upgrade => item.level = order.level,
        }
        inventory.scrap = scrap_left;
        room.stalls[bench].uses = room.stalls[bench].uses.saturating_add(1);
        self.events.push(Event::Crafted { item: uid, craft });
        self.refit();
        Ok(())
    }
}
