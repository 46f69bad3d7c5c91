//! Merchants, shrines and bargains: what they offer, and taking it.

use super::World;
use crate::items::loot::{self, LootKind, LootOrder};
use crate::rules::tier::factor;
use crate::state::REACH;
use crate::*;

const KINDS: [LootKind; 3] = [LootKind::Weapon, LootKind::Chassis, LootKind::Chip];
/// A bargain's items are this many levels ahead.
const BARGAIN_LEVELS: u32 = 2;
/// And this many times as likely to be unique.
const BARGAIN_LUCK: f32 = 6.0;

impl State {
    /// The stall within reach that `wanted` accepts. All are shut during a fight.
    pub(crate) fn stall_at_hand(&self, wanted: impl Fn(&Stall) -> bool) -> Result<usize, Refusal> {
        let near = |stall: &Stall| stall.position.distance(self.player.body.position) <= REACH;
        let found = self.room.stalls.iter().position(|stall| near(stall) && wanted(stall));
        found.filter(|_| self.room.cleared).ok_or(Refusal::OutOfReach)
    }

    /// With the tier's markup.
    pub(crate) fn marked_up(&self, rules: &Rules, scrap: f32) -> u32 {
        (scrap * factor(self.tier(rules).prices) + 0.5) as u32
    }
}

impl World<'_> {
    /// `at_least` is the rarity of a shrine's offers.
    pub(super) fn open_stall(&mut self, kind: StallKind, position: Vec2, at_least: Rarity) {
        let trade = self.rules.trade.as_ref();
        let offers = match (kind, trade) {
            (StallKind::Shrine, _) => self.shrine_offers(at_least),
            (_, None) => return,
            (StallKind::Bench, _) => Vec::new(),
            (StallKind::Merchant, Some(trade)) => {
                let kinds = KINDS.into_iter().cycle().take(trade.stock.into());
                let items =
                    self.stock(kinds.map(|it| self.order(Some(it), Rarity::Magic)).collect());
                let priced = |item: Item| {
                    let list = trade.prices[item.rarity as usize] as f32;
                    let scrap = list * factor(trade.per_level * item.level as f32);
                    Offer { scrap: self.state.marked_up(self.rules, scrap), max_hp: 0.0, item }
                };
                items.into_iter().map(priced).collect()
            }
            (StallKind::Bargain, Some(trade)) => {
                let fine = |kind| {
                    let order = self.order(Some(kind), Rarity::Rare);
                    let unique_chance = order.unique_chance * BARGAIN_LUCK;
                    LootOrder { level: order.level + BARGAIN_LEVELS, unique_chance, ..order }
                };
                let items = self.stock(vec![fine(LootKind::Weapon), fine(LootKind::Chassis)]);
                let priced = |item| Offer { item, scrap: 0, max_hp: trade.bargain };
                items.into_iter().map(priced).collect()
            }
        };
        self.state.room.stalls.push(Stall { kind, position, offers, uses: 0 });
    }

    /// A weapon, a chassis piece, and one of anything.
    fn shrine_offers(&mut self, at_least: Rarity) -> Vec<Offer> {
        let kinds = [Some(LootKind::Weapon), Some(LootKind::Chassis), None];
        let items = self.stock(kinds.map(|kind| self.order(kind, at_least)).into());
        items.into_iter().map(|item| Offer { item, scrap: 0, max_hp: 0.0 }).collect()
    }

    fn stock(&mut self, orders: Vec<LootOrder>) -> Vec<Item> {
        let locked = self.rules.locked(&self.state.inventory.feats);
        let roll = |order| {
            let uid = self.state.next_uid();
            loot::roll(self.rules, &mut self.state.random.loot, uid, order, &locked)
        };
        orders.into_iter().filter_map(roll).collect()
    }

    pub(super) fn buy(&mut self, uid: Uid) -> Result<(), Refusal> {
        let place = |stall: &Stall| stall.offers.iter().position(|offer| offer.item.uid == uid);
        let index = self.state.stall_at_hand(|stall| place(stall).is_some())?;
        let State { room, inventory, .. } = &mut *self.state;
        let stall = &mut room.stalls[index];
        let place = place(stall).ok_or(Refusal::OutOfReach)?;
        let left = inventory.scrap.checked_sub(stall.offers[place].scrap);
        inventory.scrap = left.ok_or(Refusal::NotEnoughScrap)?;
        let Offer { item, max_hp, .. } = stall.offers.remove(place);
        stall.uses = stall.uses.saturating_add(1);
        if stall.kind != StallKind::Merchant {
            stall.offers.clear();
        }
        inventory.debts.extend((max_hp > 0.0).then_some(max_hp));
        let name = item.name(self.rules);
        self.events.push(Event::Bought { item: uid, name, rarity: item.rarity, at: stall.kind });
        self.stow(item);
        self.refit();
        Ok(())
    }
}
