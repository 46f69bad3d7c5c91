//! Rolling items.

use super::{Item, RolledAffix};
use crate::id::{Id, Uid};
use crate::random::Random;
use crate::rules::{Affix, Rarity, Rules, Slot};

const AFFIXES_BESIDE_A_UNIQUE: usize = 2;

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
    /// The percentage of rare items that are unique instead.
    pub unique_chance: f32,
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
        let [common, magic, rare] = rules.loot.salvage;
        [common, magic, rare, 2 * rare][self.rarity as usize] + self.level
    }
}

/// Nothing that is `locked` is chosen, here or below.
pub(crate) fn roll(
    rules: &Rules,
    random: &mut Random,
    uid: Uid,
    order: LootOrder,
    locked: &[&Id],
) -> Option<Item> {
    let kinds =
        [LootKind::Weapon, LootKind::Chassis, LootKind::Chip].into_iter().zip(rules.loot.kinds);
    let bases: Vec<_> = match order.kind.or_else(|| random.weighted(kinds))? {
        LootKind::Weapon => rules.weapons.iter().map(|(id, it)| (id, it.weight)).collect(),
        LootKind::Chassis => rules.chassis.iter().map(|(id, it)| (id, it.weight)).collect(),
        LootKind::Chip => rules.chips.iter().map(|(id, it)| (id, it.weight)).collect(),
    };
    let base = random.weighted(bases.into_iter().filter(|(id, _)| !locked.contains(id)))?;
    let item = roll_on(rules, random, Item::plain(rules, uid, base, order.level)?, order, locked)?;
    let promoted =
        item.rarity == Rarity::Rare && !item.is_chip() && random.percent(order.unique_chance);
    promoted.then(|| unique_like(rules, random, &item, order, locked)).flatten().or(Some(item))
}

/// A unique weapon in place of a weapon, or a unique chassis piece in place of one of those.
fn unique_like(
    rules: &Rules,
    random: &mut Random,
    rare: &Item,
    order: LootOrder,
    locked: &[&Id],
) -> Option<Item> {
    let is_weapon = |base: &Id| rules.weapons.contains_key(base);
    let alike = |affix: &&Affix| {
        affix.unique_to().is_some_and(|base| is_weapon(base) == is_weapon(&rare.base))
            && affix.tier <= order.tier
            && !locked.contains(&&affix.id)
    };
    let own = random.weighted(rules.affixes().filter(alike).map(|affix| (affix, affix.weight)))?;
    let mut item = Item::plain(rules, rare.uid, own.unique_to()?, rare.level)?;
    item.rarity = Rarity::Unique;
    item.affixes = vec![RolledAffix::new(own.id.clone(), roll_value(own, random))];
    add_affixes(rules, random, &mut item, AFFIXES_BESIDE_A_UNIQUE, order.tier, locked);
    Some(item)
}

/// Gives a plain item its rarity and affixes.
pub(crate) fn roll_on(
    rules: &Rules,
    random: &mut Random,
    mut item: Item,
    order: LootOrder,
    locked: &[&Id],
) -> Option<Item> {
    if item.is_chip() {
        return Some(item);
    }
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
        Rarity::Rare | Rarity::Unique => 3 + random.below(2),
    };
    add_affixes(rules, random, &mut item, count, order.tier, locked);
    Some(item)
}

/// As many new affixes as there were loose ones.
pub(crate) fn reroll(
    rules: &Rules,
    random: &mut Random,
    item: &mut Item,
    tier: usize,
    locked: &[&Id],
) {
    let count = item.affixes.extract_if(.., |rolled| !rolled.stays(rules)).count();
    add_affixes(rules, random, item, count, tier, locked);
}

fn add_affixes(
    rules: &Rules,
    random: &mut Random,
    item: &mut Item,
    count: usize,
    tier: usize,
    locked: &[&Id],
) {
    let Some(slot) = item.slot else { return };
    let mut chosen: Vec<_> = item.affixes.iter().filter_map(|it| rules.affix(&it.id)).collect();
    let kept = chosen.len();
    for _ in 0..count {
        let allowed =
            rules.affixes().filter(|it| fits(it, slot, tier, &chosen) && !locked.contains(&&it.id));
        chosen.extend(random.weighted(allowed.map(|affix| (affix, affix.weight))));
    }
    let new = &mut chosen[kept..];
    // An override names the item and heads its card.
    new.sort_by_key(|affix| !affix.is_override());
    item.affixes
        .extend(new.iter().map(|it| RolledAffix::new(it.id.clone(), roll_value(it, random))));
}

fn fits(affix: &Affix, slot: Slot, tier: usize, chosen: &[&Affix]) -> bool {
    affix.slots.contains(&slot)
        && affix.tier <= tier
        && affix.unique_to.is_none()
        && chosen.iter().all(|other| other.group() != affix.group())
}

/// A whole number if the range's ends are whole, and otherwise tenths.
fn roll_value(affix: &Affix, random: &mut Random) -> f32 {
    let Some([low, high]) = affix.range() else { return 0.0 };
    let steps_per_unit = if low.fract() == 0.0 && high.fract() == 0.0 { 1.0 } else { 10.0 };
    let steps = random.below(((high - low) * steps_per_unit + 0.5) as usize + 1);
    (low + steps as f32 / steps_per_unit).min(high)
}
