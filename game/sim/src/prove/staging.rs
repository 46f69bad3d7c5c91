//! Arranging a trial so that a rule's tags, conditions and occasion all come about.

use toml::Spanned;

use super::trial::{Apparatus, Routine, Trial};
use crate::rules::creatures::Action;
use crate::rules::vocabulary::*;
use crate::*;

fn ordinary(rules: &Rules, suits: impl Fn(&EnemyKind) -> bool) -> Option<&EnemyKind> {
    rules
        .enemies()
        .filter(|kind| !kind.boss && kind.size[1] >= 1.0 && kind.altitude == 0.0)
        .find(|kind| suits(kind))
}

fn leads_with(kind: &EnemyKind, action: impl Fn(&Action) -> bool) -> bool {
    kind.guard == 0.0 && kind.attacks.first().is_some_and(|attack| action(&attack.action))
}

pub(super) fn damage(shape: Shape, element: Tag) -> Effect {
    Effect::Damage(DamageEffect { power: Amount::Fixed(100.0), element, shape, inflict: None })
}

impl<'a> Trial<'a> {
    /// Four dummies in a row, the first within the blade's reach, and a player who does nothing.
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            start: Start::default(),
            seconds: 30.0,
            routine: Routine::default(),
            apparatus: Apparatus::default(),
            conditions: Vec::new(),
            dummy: ordinary(rules, |kind| {
                leads_with(kind, |action| matches!(action, Action::Lunge { .. }))
            }),
            places: [1.6, 2.7, 3.8, 4.9].map(|x| vec2(x, 0.0)).into(),
            hostile: false,
            frail: 0,
            upkeep: Vec::new(),
        }
    }

    pub fn grant(&mut self, stat: Stat, flat: f32) {
        let amount = Amount::Fixed(flat);
        let modifier = Modifier {
            stat,
            op: Operation::Flat,
            amount,
            tags: Tags::NONE,
            when: Vec::new(),
            per: None,
            cap: None,
        };
        self.apparatus.modifiers.push(modifier);
    }

    fn on(&mut self, on: Occasion, cooldown: f32, effect: Effect) {
        let chance = Amount::Fixed(100.0);
        self.apparatus.triggers.push(Trigger {
            on,
            tags: Tags::NONE,
            when: Vec::new(),
            chance,
            every: 0,
            cooldown,
            effect,
        });
    }

    pub fn every(&mut self, seconds: f32, effect: Effect) {
        self.on(Occasion::Interval, seconds, effect);
    }

    pub fn summon_every(&mut self, rules: &Rules, seconds: f32) {
        if let Some(kind) = rules.minions.values().find(|kind| kind.projectile_speed.is_some()) {
            self.every(
                seconds,
                Effect::Summon { minion: Spanned::new(0..0, kind.id.clone()), count: None },
            );
        }
    }

    pub fn use_skills(&mut self) {
        self.routine.skill = true;
        self.apparatus
            .skill
            .get_or_insert(Skill { cooldown: 5.0, effect: Effect::Scrap(Amount::Fixed(0.0)) });
    }

    pub fn hold_gun(&mut self, rules: &Rules, suits: impl Fn(&crate::rules::gear::Weapon) -> bool) {
        self.start.weapon = rules
            .weapons
            .iter()
            .find(|(_, it)| it.gun.is_some() && suits(it))
            .map(|(id, _)| id.clone());
    }

    /// Moves the row so that its first dummy is this far away.
    pub fn stand_off(&mut self, metres: f32) {
        let shift = self.places.first().map_or(0.0, |first| metres - first.x);
        self.places.iter_mut().for_each(|place| place.x += shift);
    }

    /// Brings about hits that have these tags, and returns the tags to know them by.
    pub fn deal(&mut self, rules: &Rules, tags: Tags) -> Tags {
        let element = tags.element().unwrap_or(Tag::Kinetic);
        let shape = match tags {
            _ if tags.has(Tag::Lingering) => Shape::Field { radius: 3.0, seconds: 1.0 },
            _ if tags.has(Tag::Projectile) => Shape::Fan(1),
            _ => Shape::Blast(3.0),
        };
        if tags.has(Tag::Minion) {
            self.summon_every(rules, 4.0);
            self.apparatus.imbues.push(Imbue { hits: Tags::of([Tag::Minion]), add: element });
        } else if tags.has(Tag::Dash) {
            self.routine.dash = true;
            self.on(Occasion::Dash, 0.0, damage(shape, element));
        } else if tags.has(Tag::Skill) {
            self.apparatus.skill = Some(Skill { cooldown: 1.0, effect: damage(shape, element) });
            self.use_skills();
        } else if tags.has(Tag::Area) || tags.has(Tag::Lingering) {
            self.every(1.0, damage(shape, element));
        } else {
            let melee = tags.has(Tag::Melee) || self.conditions.contains(&Condition::Finisher);
            *(if melee { &mut self.routine.strike } else { &mut self.routine.shoot }) = true;
            self.apparatus
                .imbues
                .extend(tags.element().map(|add| Imbue { hits: Tags::of([Tag::Weapon]), add }));
            return if tags == Tags::NONE { tags.with(Tag::Weapon) } else { tags };
        }
        tags
    }

    /// Has the first dummy attack with hits that have these tags.
    pub fn suffer(&mut self, rules: &'a Rules, tags: Tags) {
        self.hostile = true;
        if tags.has(Tag::Projectile) {
            self.dummy = ordinary(rules, |kind| {
                leads_with(kind, |action| matches!(action, Action::Shoot { .. }))
            });
        } else if tags.has(Tag::Area) || self.places[0].x > 2.0 {
            self.dummy = ordinary(rules, |kind| {
                leads_with(kind, |action| matches!(action, Action::Lob { .. }))
            });
        }
    }

    pub fn face_a_shield(&mut self, rules: &'a Rules) {
        self.dummy = ordinary(rules, |kind| kind.guard > 0.0);
    }

    pub fn require(&mut self, rules: &Rules, conditions: &[Condition]) {
        self.conditions.extend(conditions);
        for condition in conditions {
            match *condition {
                Condition::HasMinion => self.summon_every(rules, 4.0),
                Condition::Alone => self.stand_off(6.0),
                Condition::TargetBeyond(metres) => self.stand_off(metres + 0.5),
                Condition::TargetWithin(metres) => {
                    self.stand_off((metres * 0.8).min(self.places[0].x))
                }
                _ => {}
            }
        }
    }

    pub fn supply(&mut self, rules: &Rules, count: Count) {
        match count {
            Count::ReservedHp => self.grant(Stat::ReservedHp, 20.0),
            Count::Barrier => self.conditions.push(Condition::HasBarrier),
            Count::Minion => self.summon_every(rules, 4.0),
            Count::RoomKill => self.upkeep.push(|world| world.state.room.kills = 5),
            Count::HundredScrap => self.upkeep.push(|world| world.state.inventory.scrap = 300),
            Count::Chip(tag) => self
                .start
                .chips
                .extend(rules.chips().find(|it| it.tags.has(tag)).map(|it| it.id.clone())),
            Count::TargetStatus => self.conditions.push(Condition::TargetIs(Status::CHILLED)),
            Count::Bounce => self.grant(Stat::Pierce, 2.0),
            Count::MissingHp | Count::NearbyEnemy | Count::EmptySocket | Count::Metre => {}
        }
    }

    pub fn bring_about(&mut self, rules: &'a Rules, on: Occasion, tags: Tags) {
        if on.at_target() {
            self.deal(rules, tags);
        }
        match on {
            Occasion::Crit => self.grant(Stat::CritChance, 30.0),
            Occasion::Kill => self.frail = 1,
            Occasion::Execute => {
                self.grant(Stat::Execute, 2.0);
                self.conditions.push(Condition::TargetHpBelow(2.0));
            }
            Occasion::Hurt => self.suffer(rules, tags),
            Occasion::Evade => {
                self.grant(Stat::Dodge, 50.0);
                self.suffer(rules, tags);
            }
            Occasion::BarrierBreak => {
                self.conditions.push(Condition::HasBarrier);
                self.suffer(rules, tags);
            }
            Occasion::Dash | Occasion::DashEnd => self.routine.dash = true,
            Occasion::Jump | Occasion::Land => self.routine.jump = true,
            Occasion::Shoot => self.routine.shoot = true,
            Occasion::Swing => self.routine.strike = true,
            Occasion::Skill => self.use_skills(),
            Occasion::MinionExpire => self.summon_every(rules, 1.0),
            Occasion::Hit | Occasion::Wave | Occasion::Interval => {}
        }
    }
}
