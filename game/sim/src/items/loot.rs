//! Rolling items.

use super::{Item, RolledAffix};
use crate::id::{Id, Uid};
use crate::random::Random;
use crate::rules::{Affix, Rarity, Rules, Slot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LootKind {
    Weapon,
    Chassis,
    Chip,
}

/// What a drop may be.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LootOrder {
    /// Any, if `None`.
    pub kind: Option<LootKind>,
    pub at_least: Rarity,
    pub level: u32,
    /// The highest tier of affix.
    pub tier: usize,
    /// Multiplies the weights of magic and rare.
    pub luck: f32,
}

impl Item {
    /// A weapon, chassis piece or chip with no affixes, or `None` if the rules have no such base.
    pub fn plain(rules: &Rules, uid: Uid, base: &str, level: u32) -> Option<Self> {
        let (slot, sockets, rarity) = match (rules.weapons.get(base), rules.chassis.get(base)) {
            (Some(weapon), _) => (Some(weapon.slot()), 0, Rarity::Common),
            (_, Some(chassis)) => (Some(chassis.slot), chassis.sockets.into(), Rarity::Common),
            _ => (None, 0, rules.chip(base)?.rarity),
        };
        Some(Self {
            uid,
            base: base.into(),
            slot,
            rarity,
            level,
            affixes: Vec::new(),
            sockets: vec![None; sockets],
        })
    }

    /// The scrap that salvaging it gives.
    pub fn salvage_value(&self, rules: &Rules) -> u32 {
        rules.loot.salvage[self.rarity as usize] + self.level
    }
}

pub(crate) fn roll(rules: &Rules, random: &mut Random, uid: Uid, order: LootOrder) -> Option<Item> {
    let kinds =
        [LootKind::Weapon, LootKind::Chassis, LootKind::Chip].into_iter().zip(rules.loot.kinds);
    let base: &Id = match order.kind.or_else(|| random.weighted(kinds))? {
        LootKind::Weapon => random.weighted(rules.weapons.iter().map(|(id, it)| (id, it.weight))),
        LootKind::Chassis => random.weighted(rules.chassis.iter().map(|(id, it)| (id, it.weight))),
        LootKind::Chip => random.weighted(rules.chips.iter().map(|(id, it)| (id, it.weight))),
    }?;
    roll_on(rules, random, Item::plain(rules, uid, base, order.level)?, order)
}

/// Gives a plain item its rarity and affixes.
pub(crate) fn roll_on(
    rules: &Rules,
    random: &mut Random,
    mut item: Item,
    order: LootOrder,
) -> Option<Item> {
    let Some(slot) = item.slot else { return Some(item) };
    let weights = Rarity::ALL
        .into_iter()
        .zip(rules.loot.rarities)
        .filter(|(rarity, _)| *rarity >= order.at_least);
    let lucky = |(rarity, weight): (Rarity, f32)| {
        (rarity, weight * [1.0, order.luck, order.luck * order.luck][rarity as usize])
    };
    item.rarity = random.weighted(weights.map(lucky)).unwrap_or(order.at_least);
    let count = match item.rarity {
        Rarity::Common => 0,
        Rarity::Magic => 1 + random.below(2),
        Rarity::Rare => 3 + random.below(2),
    };
    let mut chosen: Vec<&Affix> = Vec::new();
    for _ in 0..count {
        let allowed = rules.affixes().filter(|affix| fits(affix, slot, order.tier, &chosen));
        chosen.extend(random.weighted(allowed.map(|affix| (affix, affix.weight))));
    }
    // An override names the item and heads its card.
    chosen.sort_by_key(|affix| !affix.is_override());
    item.affixes = chosen
        .iter()
        .map(|affix| RolledAffix { id: affix.id.clone(), roll: roll_value(affix, random) })
        .collect();
    Some(item)
}

fn fits(affix: &Affix, slot: Slot, tier: usize, chosen: &[&Affix]) -> bool {
    affix.slots.contains(&slot)
        && affix.tier <= tier
        && chosen.iter().all(|other| other.group() != affix.group())
}

/// A whole number if the range's ends are whole, and otherwise tenths.
fn roll_value(affix: &Affix, random: &mut Random) -> f32 {
    let Some([low, high]) = affix.range() else { return 0.0 };
    let steps_per_unit = if low.fract() == 0.0 && high.fract() == 0.0 { 1.0 } else { 10.0 };
    let steps = random.below(((high - low) * steps_per_unit + 0.5) as usize + 1);
    (low + steps as f32 / steps_per_unit).min(high)
}
