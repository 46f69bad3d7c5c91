//! Checks that need every file to have been read: references, and rules that could not work.

use std::collections::BTreeMap;
use std::ops::Range;

use toml::Spanned;

use super::Places;
use super::error::{LoadError, Source, unknown};
use crate::id::Id;
use crate::rules::attack::Action;
use crate::rules::gear::GunAction;
use crate::rules::vocabulary::{Effect, Grants, Occasion};
use crate::rules::{Rules, Slot, Stat};

pub(super) type Checked = Result<(), LoadError>;

/// One entry, for reporting on.
pub(super) struct Entry<'a> {
    source: Source<'a>,
    span: Range<usize>,
}

impl Entry<'_> {
    pub fn require(&self, holds: bool, cause: impl AsRef<str>) -> Checked {
        if holds { Ok(()) } else { Err(self.source.error(self.span.clone(), cause.as_ref())) }
    }

    pub fn positive(&self, numbers: &[(&str, f32)]) -> Checked {
        numbers.iter().try_for_each(|(key, number)| {
            self.require(*number >= 0.01, format!("`{key}` must be above 0"))
        })
    }

    pub fn refers<'a>(
        &self,
        what: &str,
        id: &Spanned<Id>,
        known: impl Iterator<Item = &'a Id> + Clone,
    ) -> Checked {
        if known.clone().any(|known| known == id.get_ref()) {
            return Ok(());
        }
        Err(self.source.error(id.span(), unknown(what, id.get_ref(), known.map(Id::as_str))))
    }
}

pub(super) struct Checker<'a> {
    pub rules: &'a Rules,
    places: &'a Places<'a>,
}

pub(super) fn check<'a>(rules: &'a Rules, places: &'a Places<'a>) -> Checked {
    let checker = Checker { rules, places };
    checker.weapons()?;
    checker.player()?;
    checker.gear()?;
    checker.creatures()?;
    checker.places()?;
    checker.feats()
}

impl<'a> Checker<'a> {
    pub fn entry(&self, table: &'static str, id: &str) -> Entry<'a> {
        let (source, span) = self.places.of(table, id);
        Entry { source, span }
    }

    pub fn each<T>(
        &self,
        table: &'static str,
        all: &BTreeMap<Id, T>,
        check: impl Fn(Entry, &T) -> Checked,
    ) -> Checked {
        all.iter().try_for_each(|(id, it)| check(self.entry(table, id), it))
    }

    fn player(&self) -> Checked {
        let Rules { player, weapons, chassis, run, loot, rooms, .. } = self.rules;
        let entry = self.entry("player", "");
        for id in &player.equipment {
            entry.refers("weapon or chassis", id, weapons.keys().chain(chassis.keys()))?;
        }
        for slot in [Slot::Gun, Slot::Blade] {
            let mut held = player.equipment.iter().filter_map(|id| weapons.get(id.get_ref()));
            entry.require(
                held.any(|weapon| weapon.slot() == slot),
                "`equipment` needs a gun and a blade",
            )?;
        }
        let sizes = [("size", player.size[0]), ("size", player.size[1]), ("hp", player.hp)];
        let jumps = [("gravity", player.gravity), ("jump_height", player.jump_height)];
        let dashes =
            [("dash_ticks", player.dash_ticks as f32), ("dash_recharge", player.dash_recharge)];
        let rates = [
            ("ground_acceleration", player.ground_acceleration),
            ("air_acceleration", player.air_acceleration),
        ];
        entry.positive(&[&sizes[..], &jumps, &dashes, &rates].concat())?;
        self.entry("combat", "").positive(&[("power", self.rules.combat.power)])?;
        self.entry("loot", "").positive(&[("rooms_per_level", loot.rooms_per_level)])?;
        self.entry("run", "").refers("room", &run.first_room, rooms.keys())
    }

    fn weapons(&self) -> Checked {
        self.each("weapon", &self.rules.weapons, |entry, weapon| {
            entry.positive(&[("damage", weapon.damage)])?;
            match (&weapon.gun, &weapon.blade) {
                (Some(gun), None) => {
                    entry.positive(&[
                        ("shots_per_second", gun.shots_per_second),
                        ("projectiles", gun.projectiles.into()),
                        ("speed", gun.speed),
                        ("range", gun.range),
                    ])?;
                    match gun.action {
                        Some(GunAction::Beam { seconds, cooling, .. }) => {
                            entry.positive(&[("seconds", seconds), ("cooling", cooling)])
                        }
                        Some(GunAction::Return { radius } | GunAction::Lob { radius, .. }) => {
                            entry.positive(&[("radius", radius)])
                        }
                        Some(GunAction::Charge { .. }) | None => Ok(()),
                    }
                }
                (None, Some(blade)) => {
                    entry.require(
                        !blade.combo.is_empty(),
                        "a blade's `combo` needs at least one swing",
                    )?;
                    blade.combo.iter().try_for_each(|it| {
                        entry.positive(&[("seconds", it.seconds), ("power", it.power)])
                    })
                }
                _ => entry.require(false, "a weapon needs either a [gun] or a [blade] table"),
            }
        })
    }

    fn gear(&self) -> Checked {
        let rules = self.rules;
        let taken = "a weapon, a chassis base and a chip cannot share an id";
        self.each("chassis", &rules.chassis, |entry, chassis| {
            entry.require(
                !chassis.slot.is_weapon(),
                "a chassis `slot` is head, chest, arms or legs",
            )?;
            entry.require(
                !rules.weapons.contains_key(&chassis.id) && !rules.chips.contains_key(&chassis.id),
                taken,
            )?;
            entry.require(chassis.sockets <= 4, "a chassis piece has at most 4 sockets")?;
            entry.require(
                chassis.grants().ranges().next().is_none(),
                "only an affix can have a range",
            )
        })?;
        self.each("chip", &rules.chips, |entry, chip| {
            entry.require(!rules.weapons.contains_key(&chip.id), taken)?;
            entry.require(
                chip.grants().ranges().next().is_none(),
                "only an affix can have a range",
            )?;
            self.grants(&entry, chip.grants())
        })?;
        self.each("perk", &rules.perks, |entry, perk| {
            entry.require(
                perk.grants().ranges().next().is_none(),
                "only an affix can have a range",
            )?;
            self.grants(&entry, perk.grants())
        })?;
        self.each("affix", &rules.affixes, |entry, affix| {
            entry.require(!affix.slots.is_empty(), "an affix needs at least one of `slots`")?;
            if let Some(base) = &affix.unique_to {
                let bases = rules.weapons.keys().chain(rules.chassis.keys());
                entry.refers("weapon or chassis", base, bases)?;
                let slot = (rules.weapons.get(base.get_ref()).map(|weapon| weapon.slot()))
                    .or(rules.chassis.get(base.get_ref()).map(|chassis| chassis.slot));
                entry.require(
                    slot.is_some_and(|slot| affix.slots.contains(&slot)),
                    "`slots` must have the slot of its `unique_to`",
                )?;
            }
            let on_weapon = affix.slots.iter().any(|slot| slot.is_weapon());
            entry.require(
                !(affix.is_override() && on_weapon),
                "a System Override goes only on chassis slots",
            )?;
            let one_range = affix.grants().ranges().all(|range| Some(range) == affix.range());
            entry.require(
                one_range,
                "an affix is rolled once, so it cannot have two different ranges",
            )?;
            self.grants(&entry, affix.grants())
        })
    }

    fn grants(&self, entry: &Entry, grants: Grants) -> Checked {
        let count = grants.modifiers.len()
            + grants.triggers.len()
            + grants.amplifiers.len()
            + grants.imbues.len()
            + grants.laws.len();
        entry.require(
            count > 0 || grants.skill.is_some(),
            "it does nothing: give it `modifiers` or `triggers`",
        )?;
        entry.require(count <= 16, "it may have at most 16 rules")?;
        for trigger in grants.triggers.iter().filter(|trigger| trigger.on == Occasion::Interval) {
            entry.require(
                trigger.cooldown >= 0.1,
                "an `interval` trigger needs a `cooldown` of 0.1 s or more",
            )?;
        }
        grants.effects().try_for_each(|effect| match effect {
            Effect::Summon { minion, .. } => {
                entry.refers("minion", minion, self.rules.minions.keys())
            }
            Effect::Buff { modifier, .. } => {
                entry.require(
                    modifier.when.is_empty() && modifier.per.is_none(),
                    "a buff takes no `when` or `per`",
                )?;
                entry.require(
                    !matches!(modifier.stat, Stat::MaxHp | Stat::ReservedHp),
                    "a buff cannot change the HP bar",
                )
            }
            _ => Ok(()),
        })
    }

    fn creatures(&self) -> Checked {
        let Rules { enemies, elites, minions, .. } = self.rules;
        self.each("enemy", enemies, |entry, enemy| {
            entry.positive(&[
                ("hp", enemy.hp),
                ("mass", enemy.mass),
                ("cost", enemy.cost),
                ("pack", enemy.pack.into()),
            ])?;
            entry.require(
                enemy.size.iter().all(|side| (0.2..=6.0).contains(side)),
                "`size` is from 0.2 to 6 m",
            )?;
            for id in &enemy.sectors {
                entry.refers("sector", id, self.rules.sectors.iter().map(|sector| &sector.id))?;
            }
            if let Some(id) = &enemy.death_spawn {
                entry.refers("enemy", id, enemies.keys())?;
                entry.require(
                    enemies[id.get_ref()].death_spawn.is_none(),
                    "what a `death_spawn` releases cannot have one of its own",
                )?;
            }
            enemy.attacks.iter().try_for_each(|attack| {
                entry.require(
                    attack.windup >= 0.2,
                    "every attack is telegraphed: `windup` must be 0.2 s or more",
                )?;
                match &attack.action {
                    Action::Summon { enemy, .. } => entry.refers("enemy", enemy, enemies.keys()),
                    Action::Shoot { speed, .. }
                    | Action::Quake { speed, .. }
                    | Action::Wall { speed, .. } => entry.positive(&[("speed", *speed)]),
                    Action::Beam { heights: [low, high], .. } => {
                        entry.require(low < high, "a beam's `heights` are two, the lower first")
                    }
                    _ => Ok(()),
                }
            })
        })?;
        self.each("elite", elites, |entry, elite| {
            entry.require(elite.hp > -100.0, "`hp` must be above −100")?;
            elite.death_spawn.iter().try_for_each(|id| entry.refers("enemy", id, enemies.keys()))
        })?;
        self.each("minion", minions, |entry, minion| {
            entry.positive(&[("attacks_per_second", minion.attacks_per_second)])
        })
    }

    fn feats(&self) -> Checked {
        let Rules { weapons, chassis, chips, affixes, feats, .. } = self.rules;
        self.each("feat", feats, |entry, feat| {
            entry.positive(&[("goal", feat.goal as f32)])?;
            let drops =
                weapons.keys().chain(chassis.keys()).chain(chips.keys()).chain(affixes.keys());
            feat.unlocks.iter().try_for_each(|id| entry.refers("item or affix", id, drops.clone()))
        })
    }
}
