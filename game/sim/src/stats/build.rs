//! What is worn, compiled into lists that a step can run through quickly.

use serde::{Deserialize, Serialize};

use super::{Blow, Situation, Tally};
use crate::hash::Digest;
use crate::id::Id;
use crate::items::{Inventory, Item};
use crate::rules::gear::{GunAction, Weapon};
use crate::rules::law::{HANG_CUTS, HANG_SECONDS, Law};
use crate::rules::text::number;
use crate::rules::vocabulary::*;
use crate::rules::{Rules, Slot, Stat, Status, Tag, Tags, Unit};

/// A modifier that runs out.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Buff {
    pub key: u32,
    pub source: Id,
    pub stat: Stat,
    pub op: Operation,
    pub tags: Tags,
    /// For each stack.
    pub value: f32,
    pub stacks: u32,
    pub ticks: u32,
}

/// The affix, chip or chassis base that a rule comes from.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub id: Id,
    pub name: Id,
    /// The name, with any amplification, for receipts.
    pub label: Id,
    pub strength: Strength,
}

#[derive(Debug)]
pub(crate) struct WornModifier {
    pub origin: Origin,
    pub modifier: Modifier,
}

#[derive(Debug)]
pub(crate) struct WornTrigger {
    pub origin: Origin,
    pub trigger: Trigger,
    /// The same for every copy of the rule: its place in a chain.
    pub effect_key: u32,
    /// Different for each copy, which has its own cooldown and count.
    pub key: u32,
}

#[derive(Debug)]
pub(crate) struct WornSkill {
    pub origin: Origin,
    pub skill: Skill,
    pub key: u32,
}

/// A weapon in the hand.
#[derive(Clone, Debug)]
pub(crate) struct HeldWeapon {
    pub id: Id,
    pub level_factor: f32,
}

#[derive(Debug)]
pub(crate) struct Build {
    pub rules_digest: Digest,
    /// By stat.
    modifiers: Vec<Vec<WornModifier>>,
    bases: [f32; Stat::ALL.len()],
    pub triggers: Vec<WornTrigger>,
    pub skills: Vec<WornSkill>,
    /// The rules', in the order of their bits.
    pub statuses: Vec<Status>,
    imbues: Vec<Imbue>,
    pub laws: Vec<(Law, Origin)>,
    chips: Vec<Tags>,
    empty_sockets: usize,
    pub gun: Option<HeldWeapon>,
    pub blade: Option<HeldWeapon>,
    /// What effects, statuses and minions are measured in.
    pub power: f32,
}

/// The amplifiers that are worn.
pub(crate) struct Amplification<'a>(Vec<(&'a Id, Amplifier, f32)>);

impl<'a> Amplification<'a> {
    pub fn of(rules: &'a Rules, inventory: &Inventory) -> Self {
        let affixes = inventory.equipment().flat_map(|item| &item.affixes);
        let affixes = affixes
            .filter_map(|rolled| Some((rules.affix(&rolled.id)?, Strength::rolled(rolled.roll))));
        let each = affixes.flat_map(|(affix, strength)| {
            affix
                .grants()
                .amplifiers
                .iter()
                .map(move |it| (&affix.name, *it, it.amount.at(strength)))
        });
        Self(each.collect())
    }

    /// `subject` is a chip's own tags, or an affix's family.
    pub fn origin(&self, id: &Id, name: &Id, subject: Subject, roll: f32) -> Origin {
        let applying =
            || self.0.iter().filter(|(_, amplifier, _)| amplifier.subject.covers(subject));
        let mut tally = Tally::quiet(1.0);
        for op in [Operation::Increase, Operation::More] {
            for (_, _, value) in applying().filter(|(_, amplifier, _)| amplifier.op == op) {
                tally.apply(op, *value, Id::default);
            }
        }
        let scale = tally.value.clamp(0.0, 100.0);
        let label = match applying().map(|(name, ..)| name.as_str()).collect::<Vec<_>>() {
            names if names.is_empty() => name.clone(),
            names => format!("{name} (×{} from {})", number(scale), names.join(", ")).into(),
        };
        Origin { id: id.clone(), name: name.clone(), label, strength: Strength { roll, scale } }
    }
}

/// One evaluation's surroundings.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub situation: &'a Situation,
    pub buffs: &'a [Buff],
    pub tags: Tags,
}

impl Build {
    pub fn compile(rules: &Rules, inventory: &Inventory) -> Self {
        let held = |slot| {
            inventory.worn(slot).map(|it| HeldWeapon {
                id: it.base.clone(),
                level_factor: rules.level_factor(it.level),
            })
        };
        let gun = held(Slot::Gun);
        let blade = held(Slot::Blade);
        let factors: f32 =
            [&gun, &blade].map(|held| held.as_ref().map_or(1.0, |it| it.level_factor)).iter().sum();
        let mut build = Self {
            rules_digest: rules.digest,
            modifiers: Stat::ALL.iter().map(|_| Vec::new()).collect(),
            bases: Stat::ALL.map(|stat| base(rules, stat)),
            triggers: Vec::new(),
            skills: Vec::new(),
            statuses: rules.statuses().map(|status| status.id).collect(),
            imbues: Vec::new(),
            laws: Vec::new(),
            chips: Vec::new(),
            empty_sockets: inventory
                .equipment()
                .flat_map(|it| &it.sockets)
                .filter(|it| it.is_none())
                .count(),
            gun,
            blade,
            power: rules.combat.power * factors / 2.0,
        };
        let amplification = Amplification::of(rules, inventory);
        for item in inventory.equipment() {
            build.wear(rules, &amplification, item);
        }
        for perk in rules.perks().filter(|perk| inventory.perks.contains(&perk.id)) {
            let id = perk.id.clone();
            let name = perk.name.clone();
            build.add(
                &Origin { id, label: name.clone(), name, strength: Strength::rolled(0.0) },
                perk.grants(),
            );
        }
        inventory.debts.iter().for_each(|percent| build.owe(*percent));
        build
    }

    /// A bargain's price.
    fn owe(&mut self, percent: f32) {
        let name = Id::from("Bargain");
        let strength = Strength::rolled(0.0);
        let origin = Origin { id: "bargain".into(), label: name.clone(), name, strength };
        let modifier = Modifier::plain(Stat::MaxHp, Operation::More, -percent);
        self.add(&origin, Grants { modifiers: &[modifier], ..Grants::default() });
    }

    /// Content whose mod is absent is passed over.
    fn wear(&mut self, rules: &Rules, amplification: &Amplification, item: &Item) {
        if let Some(chassis) = rules.chassis.get(&item.base) {
            let name = &chassis.name;
            let origin = Origin {
                id: item.base.clone(),
                name: name.clone(),
                label: name.clone(),
                strength: Strength::rolled(0.0),
            };
            self.add(
                &origin,
                Grants { modifiers: &[chassis.plating_at(item.level)], ..Grants::default() },
            );
            self.add(&origin, chassis.grants());
        }
        for (affix, roll) in
            item.affixes.iter().filter_map(|it| Some((rules.affix(&it.id)?, it.roll)))
        {
            self.add(
                &amplification.origin(&affix.id, &affix.name, Subject::Family(affix.family), roll),
                affix.grants(),
            );
        }
        for chip in item.chips().filter_map(|chip| rules.chip(&chip.base)) {
            self.chips.push(chip.tags);
            self.add(
                &amplification.origin(&chip.id, &chip.name, Subject::Chips(chip.tags), 0.0),
                chip.grants(),
            );
        }
    }

    pub fn add(&mut self, origin: &Origin, grants: Grants) {
        let key_of = |index: usize| Digest::of(&(&origin.id, index)).0 as u32;
        for modifier in grants.modifiers {
            self.modifiers[modifier.stat as usize]
                .push(WornModifier { origin: origin.clone(), modifier: modifier.clone() });
        }
        for (index, trigger) in grants.triggers.iter().enumerate() {
            let effect_key = key_of(index);
            let copies =
                self.triggers.iter().filter(|worn| worn.effect_key == effect_key).count() as u32;
            let key = effect_key.wrapping_add(copies);
            self.triggers.push(WornTrigger {
                origin: origin.clone(),
                trigger: trigger.clone(),
                effect_key,
                key,
            });
        }
        if let Some(skill) =
            grants.skill.filter(|_| self.skills.iter().all(|worn| worn.origin.id != origin.id))
        {
            self.skills.push(WornSkill {
                origin: origin.clone(),
                skill: skill.clone(),
                key: key_of(grants.triggers.len()),
            });
        }
        self.imbues.extend(grants.imbues);
        self.laws.extend(grants.laws.iter().map(|law| (*law, origin.clone())));
    }

    pub fn granting(&self, law: Law) -> Option<&Origin> {
        self.laws.iter().find(|(worn, _)| *worn == law).map(|(_, origin)| origin)
    }

    pub fn has(&self, law: Law) -> bool {
        self.granting(law).is_some()
    }

    pub fn modifiers(&self) -> impl Iterator<Item = &WornModifier> {
        self.modifiers.iter().flatten()
    }

    pub fn modifiers_of(&self, stat: Stat) -> &[WornModifier] {
        &self.modifiers[stat as usize]
    }

    pub fn base(&self, stat: Stat) -> f32 {
        self.bases[stat as usize]
    }

    pub fn value(&self, stat: Stat, context: Context) -> f32 {
        if self.modifiers[stat as usize].is_empty() && context.buffs.is_empty() {
            return self.base(stat);
        }
        self.evaluate(stat, Tally::quiet(self.base(stat)), 1.0, context).value
    }

    /// The one place where stats are worked out: (base + flat) × (1 + the sum of increases) × each
    /// multiplier.
    pub fn evaluate(
        &self,
        stat: Stat,
        mut tally: Tally,
        flat_share: f32,
        context: Context,
    ) -> Tally {
        for op in [Operation::Flat, Operation::Increase, Operation::More, Operation::AtLeast] {
            let share = if op == Operation::Flat { flat_share } else { 1.0 };
            for worn in self.modifiers[stat as usize].iter().filter(|worn| worn.modifier.op == op) {
                if context.tags.has_all(worn.modifier.tags) {
                    tally.apply(op, self.current(worn, context.situation) * share, || {
                        worn.origin.label.clone()
                    });
                }
            }
            for buff in context
                .buffs
                .iter()
                .filter(|it| it.stat == stat && it.op == op && context.tags.has_all(it.tags))
            {
                tally.apply(op, buff.value * buff.stacks as f32 * share, || buff.source.clone());
            }
        }
        let (least, most) = stat.limits();
        if !(least..=most).contains(&tally.value) {
            tally.settle(tally.value.clamp(least, most), "Limit");
        }
        tally
    }

    /// What a modifier is worth in a situation: nothing, if its conditions fail.
    pub fn current(&self, worn: &WornModifier, situation: &Situation) -> f32 {
        let Modifier { amount, when, per, cap, .. } = &worn.modifier;
        if !situation.all(when, &self.statuses) {
            return 0.0;
        }
        let count =
            per.map_or(1.0, |count| self.count(count, situation).min(cap.unwrap_or(f32::MAX)));
        amount.at(worn.origin.strength) * count
    }

    fn count(&self, count: Count, situation: &Situation) -> f32 {
        let target = situation.target.unwrap_or_default();
        match count {
            Count::MissingHp => situation.missing,
            Count::ReservedHp => situation.reserved,
            Count::Barrier => situation.barrier,
            Count::NearbyEnemy => situation.nearby as f32,
            Count::Minion => situation.minions as f32,
            Count::RoomKill => situation.room_kills as f32,
            Count::HundredScrap => (situation.scrap / 100) as f32,
            Count::Chip(tag) => self.chips.iter().filter(|tags| tags.has(tag)).count() as f32,
            Count::EmptySocket => self.empty_sockets as f32,
            Count::Metre => target.distance,
            Count::TargetStatus => target.statuses.count_ones() as f32,
            Count::Bounce => target.bounces as f32,
        }
    }

    /// The line of the worn rule that does most for a stat.
    pub fn chief_source(&self, stat: Stat, context: Context) -> Id {
        let lines =
            self.evaluate(stat, Tally::explained(Id::default(), 0.0), 1.0, context).into_lines();
        lines
            .into_iter()
            .max_by(|a, b| a.value.total_cmp(&b.value))
            .map(|line| line.source)
            .unwrap_or_default()
    }

    pub fn imbued(&self, tags: Tags) -> Tags {
        self.imbues
            .iter()
            .filter(|imbue| tags.has_all(imbue.hits))
            .fold(tags, |tags, imbue| tags.with(imbue.add))
    }

    /// A blow of `percent` of the player's power.
    pub fn blow(&self, source: &Id, percent: f32, tags: Tags) -> Blow {
        let flat_share = percent / 100.0;
        Blow {
            tags: self.imbued(tags),
            flat_share,
            ..Blow::new(source.clone(), self.power * flat_share, tags)
        }
    }

    /// One projectile of the gun, or an ordinary swing of the blade.
    pub fn weapon_blow(&self, rules: &Rules, slot: Slot) -> Option<Blow> {
        let held = if slot == Slot::Gun { self.gun.as_ref() } else { self.blade.as_ref() }?;
        let weapon = rules.weapons.get(&held.id)?;
        Some(Blow {
            tags: self.imbued(weapon.tags()),
            flat_share: weapon.damage / rules.combat.power,
            knockback: weapon.knockback,
            ..Blow::new(weapon.name.clone(), weapon.damage * held.level_factor, weapon.tags())
        })
    }

    /// A blow's damage, with critical hits averaged in.
    pub fn expected_damage(&self, blow: &Blow, situation: &Situation) -> f32 {
        let context = Context { situation, buffs: &[], tags: self.imbued(blow.native_tags) };
        let damage =
            self.evaluate(Stat::Damage, Tally::quiet(blow.base), blow.flat_share, context).value;
        let chance = if context.tags.has(Tag::Lingering) {
            0.0
        } else {
            self.value(Stat::CritChance, context) / 100.0
        };
        damage * (1.0 + chance * (self.value(Stat::CritDamage, context) / 100.0 - 1.0))
    }

    /// A weapon's damage each second, if everything hits.
    pub fn weapon_output(&self, rules: &Rules, slot: Slot, situation: &Situation) -> f32 {
        let held = if slot == Slot::Gun { &self.gun } else { &self.blade };
        let weapon = held.as_ref().and_then(|held| rules.weapons.get(&held.id));
        let Some(weapon) = weapon else { return 0.0 };
        let Some(blow) = self.weapon_blow(rules, slot) else { return 0.0 };
        let context = Context { situation, buffs: &[], tags: blow.tags };
        let extra = weapon.gun.as_ref().map_or(0.0, |gun| {
            self.value(Stat::Projectiles, context).floor() * gun.shots_per_second * gun.mean_worth()
        });
        self.expected_damage(&blow, situation)
            * (weapon.hits_per_second() + extra)
            * self.value(Stat::AttackSpeed, context)
            * self.law_factor(weapon)
    }

    /// What laws multiply a weapon's steady output by.
    fn law_factor(&self, weapon: &Weapon) -> f32 {
        let last_swing = weapon.blade.as_ref().and_then(|blade| blade.combo.last());
        if let Some(swing) = last_swing.filter(|_| self.has(Law::AllFinishers)) {
            return swing.power / 100.0 / swing.seconds / weapon.hits_per_second();
        }
        let Some(gun) = &weapon.gun else { return 1.0 };
        match gun.action {
            Some(GunAction::Beam { ramp, .. }) if self.has(Law::EndlessBeam) => {
                (1.0 + ramp / 100.0) / gun.mean_worth()
            }
            Some(GunAction::Return { .. }) if self.has(Law::HangingDisc) => {
                (1.0 + HANG_CUTS as f32 / 2.0) / (1.0 + HANG_SECONDS * gun.shots_per_second)
            }
            _ => 1.0,
        }
    }

    /// What the weapon or effect behind a blow is worth with this build.
    pub fn output(&self, rules: &Rules, blow: &Blow, situation: &Situation) -> f32 {
        match blow.native_tags {
            tags if tags.has(Tag::Gun) => self.weapon_output(rules, Slot::Gun, situation),
            tags if tags.has(Tag::Weapon) => self.weapon_output(rules, Slot::Blade, situation),
            _ => self.expected_damage(
                &Blow { base: self.power * blow.flat_share, ..blow.clone() },
                situation,
            ),
        }
    }

    /// Whether a trigger or a skill with this name is worn.
    pub fn has_source(&self, name: &Id) -> bool {
        let mut origins = self
            .triggers
            .iter()
            .map(|it| &it.origin)
            .chain(self.skills.iter().map(|it| &it.origin));
        origins.any(|origin| origin.name == *name)
    }

    /// Maximum HP, and how much of it is reserved.
    pub fn health(&self) -> (f32, f32) {
        let context = Context { situation: &Situation::default(), buffs: &[], tags: Tags::NONE };
        let maximum = self.value(Stat::MaxHp, context);
        (maximum, maximum * self.value(Stat::ReservedHp, context) / 100.0)
    }

    /// The situation as it would be with this build worn, since reserved HP is missing HP.
    pub fn wearing(&self, situation: Situation) -> Situation {
        let (maximum, reserved) = self.health();
        let reserved = reserved * 100.0 / maximum;
        Situation {
            missing: (situation.missing - situation.reserved).max(0.0) + reserved,
            reserved,
            ..situation
        }
    }
}

fn base(rules: &Rules, stat: Stat) -> f32 {
    match stat {
        Stat::MaxHp => rules.player.hp,
        Stat::CritChance => rules.combat.crit_chance,
        Stat::CritDamage => rules.combat.crit_damage,
        Stat::MinionLimit => rules.combat.minion_limit,
        Stat::Damage | Stat::DamageTaken | Stat::DashCharges => 1.0,
        _ => f32::from(stat.unit() == Unit::Ratio),
    }
}
