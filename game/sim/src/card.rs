//! An item's tooltip: what it is, what it does and what wearing it would change.

use crate::id::{Id, Uid};
use crate::items::{Inventory, Item};
use crate::rules::gear::GunAction;
use crate::rules::text::{Writer, capitalised, number, tag_prefix};
use crate::rules::vocabulary::{Grants, Strength, Subject};
use crate::rules::{Rarity, Rules, Slot, Tags};
use crate::sheet::StatRow;
use crate::state::{SkillSlot, State};
use crate::stats::{Amplification, Build, Context, RecordedHit, Situation};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Card {
    pub name: String,
    /// Such as "Rare pistol, level 3".
    pub subtitle: String,
    pub rarity: Rarity,
    pub tags: Tags,
    /// The scrap that salvaging it gives.
    pub salvage: u32,
    pub properties: Vec<Property>,
    pub lines: Vec<CardLine>,
    /// Why a chip is not, or would not be, doing all that it says.
    pub caveat: Option<&'static str>,
    /// `None` if the item is worn, or is a chip with no free socket.
    pub comparison: Option<Comparison>,
}

#[derive(Clone, Debug)]
pub struct Property {
    pub label: String,
    pub value: String,
}

#[derive(Clone, Debug)]
pub struct CardLine {
    pub kind: LineKind,
    pub name: String,
    /// Empty for a base's or a chip's own rule.
    pub family: String,
    /// With the item's roll, and as amplified if the item is worn.
    pub text: String,
    /// The slotted chips that this line amplifies, or would if the item were worn.
    pub amplifies: Vec<Uid>,
    /// A bench has locked it.
    pub locked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Base,
    Affix,
    Override,
}

/// An item set against what is worn.
#[derive(Clone, Debug)]
pub struct Comparison {
    pub replaces: Option<Uid>,
    /// Only the numbers that would change.
    pub changes: Vec<Change>,
    /// The names of affixes and chips that would come into force, and that would go out of it.
    pub gained: Vec<String>,
    pub lost: Vec<String>,
    /// `None` before the first fight.
    pub last_fight: Option<Estimate>,
}

#[derive(Clone, Debug)]
pub struct Change {
    pub label: String,
    pub before: f32,
    pub after: f32,
    /// Such as "24 → 31".
    pub text: String,
    pub better: bool,
}

/// The last fight's recorded hits, evaluated again with other equipment.
/// It is an estimate: it follows damage, critical hits and attack rate, and drops hits whose source
/// is gone, but cannot know what new triggers would have done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub hits: usize,
    /// Total damage with what is worn now, and with the item.
    pub before: f32,
    pub after: f32,
}

impl State {
    pub fn card(&self, rules: &Rules, item: &Item) -> Card {
        let weapon = rules.weapons.get(&item.base);
        let class = match (weapon, item.slot) {
            (Some(weapon), _) => format!("{}, level {}", weapon.class, item.level),
            (_, Some(slot)) => format!("{}, level {}", slot.name().to_lowercase(), item.level),
            _ => "chip".into(),
        };
        let worn = self.inventory.is_worn(item.uid);
        Card {
            name: item.name(rules),
            subtitle: format!("{} {class}", item.rarity.name()),
            rarity: item.rarity,
            tags: weapon
                .map(|it| it.tags())
                .or(rules.chip(&item.base).map(|chip| chip.tags))
                .unwrap_or_default(),
            salvage: item.salvage_value(rules),
            properties: properties(rules, item),
            lines: lines(rules, &self.inventory, item),
            caveat: self.caveat(rules, item),
            comparison: if worn { None } else { self.compare(rules, item) },
        }
    }

    fn caveat(&self, rules: &Rules, item: &Item) -> Option<&'static str> {
        let chip = rules.chip(&item.base)?;
        let others =
            |slot: &Option<SkillSlot>| slot.as_ref().is_some_and(|skill| skill.chip != chip.id);
        if chip.grants().skill.is_some() && self.player.skills.iter().all(others) {
            return Some(
                "Both skill buttons are taken. They go to the first two skill chips, from head \
                 to legs",
            );
        }
        let stranded = !self.inventory.is_worn(item.uid) && self.inventory.free_socket().is_none();
        stranded.then_some("No socket is free: it would have to replace a chip")
    }

    /// What wearing an item would change. `None` for a chip with no free socket.
    pub fn compare(&self, rules: &Rules, item: &Item) -> Option<Comparison> {
        let replaces = item.slot.and_then(|slot| self.inventory.worn(slot)).map(|worn| worn.uid);
        Some(self.comparison(rules, &self.inventory.trying(item)?, replaces))
    }

    /// What putting a loose chip in the place of a slotted one would change.
    pub fn compare_chips(&self, rules: &Rules, chip: &Item, slotted: Uid) -> Option<Comparison> {
        let loose = chip.is_chip() && !self.inventory.is_worn(chip.uid);
        let tried = self.inventory.exchanging(slotted, chip).filter(|_| loose)?;
        Some(self.comparison(rules, &tried, Some(slotted)))
    }

    fn comparison(&self, rules: &Rules, tried: &Inventory, replaces: Option<Uid>) -> Comparison {
        let before = self.build(rules);
        let after = Build::compile(rules, tried);
        let old_names = names(rules, &self.inventory);
        let new_names = names(rules, tried);
        let total = |build| self.last_fight.iter().map(|hit| estimate(rules, hit, build)).sum();
        Comparison {
            replaces,
            changes: changes(rules, Situation::of(self), &before, &after),
            gained: without(&new_names, &old_names),
            lost: without(&old_names, &new_names),
            last_fight: (!self.last_fight.is_empty()).then(|| Estimate {
                hits: self.last_fight.len(),
                before: total(&before),
                after: total(&after),
            }),
        }
    }
}

fn properties(rules: &Rules, item: &Item) -> Vec<Property> {
    let mut rows = Vec::new();
    let mut add = |label: &str, value: String| rows.push(Property { label: label.into(), value });
    if let Some(weapon) = rules.weapons.get(&item.base) {
        let damage = number((weapon.damage * rules.level_factor(item.level) * 10.0).round() / 10.0);
        if let Some(gun) = &weapon.gun {
            add(
                "Damage",
                if gun.projectiles > 1 {
                    format!("{} × {damage}", gun.projectiles)
                } else {
                    damage
                },
            );
            match gun.action {
                Some(GunAction::Charge { .. }) => {
                    add("Hold to charge", format!("{} s", number(1.0 / gun.shots_per_second)))
                }
                _ => add("Shots a second", number(gun.shots_per_second)),
            }
            match gun.action {
                Some(GunAction::Beam { seconds, ramp, .. }) => {
                    add("Overheats in", format!("{} s", number(seconds)));
                    add("Damage when hot", format!("+{}%", number(ramp)));
                }
                Some(GunAction::Return { .. }) => add("Returns", "cuts both ways".into()),
                Some(GunAction::Lob { radius, .. }) => {
                    add("Blast", format!("{} m", number(radius)))
                }
                _ => add("Drift", format!("{}°", number(gun.drift))),
            }
            add("Spread", format!("±{}°", number(gun.spread)));
            add("Range", format!("{} m", number(gun.range)));
            (gun.pierce > 0).then(|| add("Pierce", gun.pierce.to_string()));
        } else if let Some(blade) = &weapon.blade {
            add("Damage", damage);
            add(
                "Combo",
                format!(
                    "{} swings in {} s",
                    blade.combo.len(),
                    number(blade.combo.iter().map(|it| it.seconds).sum())
                ),
            );
            add("Reach", format!("{} m", number(blade.reach)));
            if let Some(plunge) = blade.plunge {
                add(
                    "Slam from the air",
                    format!("{}%, {} m", number(plunge.power), number(plunge.radius)),
                );
            }
            if let Some(parry) = blade.parry {
                add("Tap to parry", format!("{}% riposte", number(parry.power)));
            }
        }
        if let Some(surface) = weapon.leaves.and_then(|spill| rules.surface(spill.surface)) {
            add("Leaves", surface.name.to_string());
        }
        add("Added damage", format!("×{}", number(weapon.damage / rules.combat.power)));
    }
    if let Some(chassis) = rules.chassis.get(&item.base) {
        (chassis.plating > 0.0).then(|| {
            add("Maximum HP", format!("+{}", number(chassis.plating * item.level as f32)))
        });
        add("Sockets", item.sockets.len().to_string());
    }
    rows
}

fn lines(rules: &Rules, inventory: &Inventory, item: &Item) -> Vec<CardLine> {
    let amplification = inventory.is_worn(item.uid).then(|| Amplification::of(rules, inventory));
    let line = |kind, name: &Id, family: &str, grants: Grants, subject: Option<Subject>, roll| {
        let amplified = amplification
            .as_ref()
            .zip(subject)
            .map(|(all, subject)| all.origin(name, name, subject, roll).strength);
        let amplifies = inventory.chips().filter(|chip| {
            let tags = rules.chip(&chip.base).map(|chip| Subject::Chips(chip.tags));
            grants
                .amplifiers
                .iter()
                .any(|amplifier| tags.is_some_and(|tags| amplifier.subject.covers(tags)))
        });
        CardLine {
            kind,
            name: name.to_string(),
            family: family.into(),
            text: Writer { rules, strength: amplified.or(Some(Strength::rolled(roll))) }
                .grants(grants),
            amplifies: amplifies.map(|chip| chip.uid).collect(),
            locked: false,
        }
    };
    let chassis = rules.chassis.get(&item.base).filter(|chassis| !chassis.modifiers.is_empty());
    let base = chassis.map(|it| line(LineKind::Base, &it.name, "", it.grants(), None, 0.0));
    let chip = rules.chip(&item.base).map(|it| {
        line(LineKind::Base, &it.name, "", it.grants(), Some(Subject::Chips(it.tags)), 0.0)
    });
    let affixes = item.affixes.iter().filter_map(|rolled| {
        let affix = rules.affix(&rolled.id)?;
        let kind = if affix.is_override() { LineKind::Override } else { LineKind::Affix };
        let line = line(
            kind,
            &affix.name,
            affix.family.name(),
            affix.grants(),
            Some(Subject::Family(affix.family)),
            rolled.roll,
        );
        Some(CardLine { locked: rolled.locked, ..line })
    });
    base.into_iter().chain(chip).chain(affixes).collect()
}

fn names(rules: &Rules, inventory: &Inventory) -> Vec<String> {
    let affixes = inventory
        .equipment()
        .flat_map(|item| &item.affixes)
        .filter_map(|rolled| rules.affix(&rolled.id));
    affixes
        .map(|affix| affix.name.to_string())
        .chain(inventory.chips().map(|chip| chip.name(rules)))
        .collect()
}

/// `names`, less one copy of each of `others`.
fn without(names: &[String], others: &[String]) -> Vec<String> {
    let mut left = names.to_vec();
    for other in others {
        left.iter().position(|name| name == other).map(|index| left.remove(index));
    }
    left
}

fn changes(rules: &Rules, situation: Situation, before: &Build, after: &Build) -> Vec<Change> {
    let situations = [before, after].map(|build| build.wearing(situation));
    let context = |index: usize, tags| Context { situation: &situations[index], buffs: &[], tags };
    let change = |old: StatRow, new: StatRow| {
        (old.text != new.text).then(|| Change {
            text: format!("{} → {}", old.text, new.text),
            better: (new.value > old.value) != new.less_is_better,
            label: new.label,
            before: old.value,
            after: new.value,
        })
    };
    let outputs = [Slot::Gun, Slot::Blade].into_iter().filter_map(|slot| {
        let output = |build: &Build, situation| {
            let value = build.weapon_output(rules, slot, situation);
            let label = format!("{} damage a second", slot.name());
            StatRow {
                label,
                text: number(value.round()),
                value,
                lines: Vec::new(),
                less_is_better: false,
            }
        };
        change(output(before, &situations[0]), output(after, &situations[1]))
    });
    let mut subjects: Vec<_> = before
        .modifiers()
        .chain(after.modifiers())
        .map(|it| (it.modifier.stat, it.modifier.tags))
        .collect();
    subjects.sort_by_key(|(stat, tags)| (*stat, Vec::from(*tags)));
    subjects.dedup();
    let stats = subjects.into_iter().filter_map(|(stat, tags)| {
        let label = capitalised(&format!("{}{}", tag_prefix(tags), stat.name()));
        // A tagged row is shown only if a tagged rule changes it, and not because the general row
        // changed.
        let own = |build: &Build, index: usize| -> f32 {
            let tagged =
                build.modifiers().filter(|it| (it.modifier.stat, it.modifier.tags) == (stat, tags));
            tagged.map(|worn| build.current(worn, &situations[index])).sum()
        };
        let rows = (
            before.row(stat, label.clone(), context(0, tags)),
            after.row(stat, label, context(1, tags)),
        );
        change(rows.0, rows.1).filter(|_| tags == Tags::NONE || own(before, 0) != own(after, 1))
    });
    outputs.chain(stats).collect()
}

/// What a recorded hit would have come to with a build, over the same length of time.
fn estimate(rules: &Rules, hit: &RecordedHit, build: &Build) -> f32 {
    if hit.from_equipment && !build.has_source(&hit.blow.source) {
        return 0.0;
    }
    let worth = build.output(rules, &hit.blow, &build.wearing(hit.situation));
    if hit.worth > 0.0 { hit.amount * worth / hit.worth } else { hit.amount }
}
