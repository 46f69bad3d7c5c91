//! Hits on enemies. Each is worked out by writing its receipt.

use std::sync::Arc;

use super::World;
use super::triggers::Cause;
use crate::rules::vocabulary::{Deed, Occasion};
use crate::stats::{Blow, RecordedHit, Situation, Tally, TargetFacts};
use crate::*;

const HITS_DEALT_KEPT: usize = 256;
/// The world does not freeze again for this long, so that a swarm's deaths do not stutter.
const HIT_STOP_REST: u32 = 8;

/// Where a blow lands and which way it is going.
#[derive(Clone, Copy)]
pub(crate) struct Contact {
    pub position: Vec2,
    pub direction: Vec2,
}

impl Contact {
    /// A blow that spreads from `origin` to a body.
    pub fn from(origin: Vec2, body: &Body) -> Self {
        Self {
            position: body.rect().nearest(origin),
            direction: (body.centre() - origin).direction(),
        }
    }
}

/// A hit on an enemy, worked out but not yet dealt.
struct PendingHit {
    tally: Tally,
    /// Before overkill and execution.
    amount: f32,
    critical: bool,
    blocked: bool,
    executed: bool,
}

impl World<'_> {
    /// Deals a blow to the enemy at `index`. Returns whether its shield blocked it.
    pub(crate) fn hit_enemy(&mut self, index: usize, blow: &Blow, contact: Contact) -> bool {
        let enemy = &self.state.enemies[index];
        if !enemy.targetable() || self.state.outcome.is_some() {
            return false;
        }
        let target = TargetFacts {
            finisher: blow.finisher,
            bounces: blow.bounces,
            ..TargetFacts::of(self.rules, self.state, enemy)
        };
        let situation = Situation { target: Some(target), ..self.situation() };
        let PendingHit { tally, amount, critical, blocked, executed } =
            self.reckon(index, blow, contact, &situation);
        let enemy = &mut self.state.enemies[index];
        let hp_before = enemy.hp;
        let target = enemy.uid;
        enemy.hp -= tally.value;
        let killed = enemy.hp <= 0.0;
        let lost = tally.value;
        let source = blow.source.clone();
        let tick = self.state.tick;
        let lines = tally.into_lines();
        let receipt = Arc::new(Receipt {
            source,
            target: enemy.name.clone(),
            tick,
            hp_before,
            hp_after: enemy.hp,
            lines,
        });
        let Contact { position, direction } = contact;
        let Blow { weight, tags, .. } = blow;
        let hit = Hit {
            target,
            position,
            direction,
            amount,
            weight: *weight,
            tags: *tags,
            critical,
            blocked,
            killed,
            receipt,
        };
        self.record_hit(&hit, blow, situation);
        self.jolt(
            index,
            &hit,
            blow.knockback * self.build.value(Stat::Knockback, self.context(&situation, *tags)),
        );
        self.events.push(Event::Hit(hit));
        let leech = self.build.value(Stat::Leech, self.context(&situation, *tags));
        self.heal(lost * leech / 100.0, || "Leech".into());
        if let Some(status) = blow.inflict.filter(|_| !killed) {
            self.afflict_enemy(index, status, 1.0, blow.chain);
        }
        let cause = Cause {
            situation,
            tags: *tags,
            chain: blow.chain,
            enemy: Some(target),
            position: self.state.enemies[index].body.centre(),
        };
        if *weight != Weight::Tick {
            self.name_conditions(&[Stat::Damage, Stat::Leech], &cause);
        }
        if critical {
            self.name_conditions(&[Stat::CritChance, Stat::CritDamage], &cause);
        }
        let occasions = [
            (Occasion::Hit, !tags.has(Tag::Lingering)),
            (Occasion::Crit, critical),
            (Occasion::Kill, killed),
            (Occasion::Execute, executed),
        ];
        for (occasion, _) in occasions.into_iter().filter(|(_, happened)| *happened) {
            self.trigger(occasion, &cause);
        }
        if killed {
            self.announce_kill(index, executed);
            self.pass_on(index, blow, 1.0 - lost / amount);
        }
        let body = self.state.enemies[index].body;
        self.strike_surfaces(blow, |patch| patch.bears(&body));
        blocked
    }

    fn reckon(
        &mut self,
        index: usize,
        blow: &Blow,
        contact: Contact,
        situation: &Situation,
    ) -> PendingHit {
        let rules = self.rules;
        let build = &self.build;
        let enemy = &self.state.enemies[index];
        let context =
            crate::stats::Context { situation, buffs: &self.state.player.buffs, tags: blow.tags };
        let mut tally = build.evaluate(
            Stat::Damage,
            Tally::explained(blow.source.clone(), blow.base),
            blow.flat_share,
            context,
        );
        let exposure: f32 = enemy
            .statuses
            .iter()
            .map(|it| rules.status(it.status).crit_chance * it.stacks as f32)
            .sum();
        let lingering = blow.tags.has(Tag::Lingering);
        let critical = !lingering
            && self.state.random.combat.percent(build.value(Stat::CritChance, context) + exposure);
        if critical {
            tally.apply(Operation::More, build.value(Stat::CritDamage, context) - 100.0, || {
                "Critical hit".into()
            });
        }
        weaken(rules, &enemy.statuses, &mut tally);
        let frontal = enemy.guarding
            && !lingering
            && !blow.tags.has(Tag::Area)
            && contact.direction.x * enemy.body.facing.sign() < 0.0;
        let guard =
            if frontal { rules.enemy(&enemy.kind).map_or(0.0, |kind| kind.guard) } else { 0.0 };
        let block = guard * (1.0 - build.value(Stat::GuardBreak, context) / 100.0);
        tally.apply(Operation::More, -block, || "Shield".into());
        let amount = tally.value;
        let left = enemy.hp - tally.value;
        let executed = left > 0.0
            && !lingering
            && left * 100.0 < enemy.max_hp * build.value(Stat::Execute, context);
        if executed {
            tally.settle(
                enemy.hp,
                format!("Executed by {}", build.chief_source(Stat::Execute, context)),
            );
        } else if left < 0.0 {
            tally.settle(enemy.hp, "Overkill");
        }
        PendingHit { tally, amount, critical, blocked: block > 0.0, executed }
    }

    fn record_hit(&mut self, hit: &Hit, blow: &Blow, situation: Situation) {
        let state = &mut *self.state;
        let lost = hit.receipt.hp_before - hit.receipt.hp_after;
        state.summary.hits_dealt += u32::from(hit.weight != Weight::Tick);
        state.summary.damage_dealt += lost;
        state.summary.biggest_hit = state.summary.biggest_hit.max(hit.amount);
        *state.summary.damage_by_source.entry(blow.source.clone()).or_default() += lost;
        let gun = hit.tags.has(Tag::Gun);
        let melee = hit.tags.has_all(Tags::of([Tag::Weapon, Tag::Melee]));
        for (deed, done) in [
            (Deed::GunHit, gun),
            (Deed::MeleeHit, melee),
            (Deed::Crit, hit.critical),
            (Deed::Kill, hit.killed),
        ] {
            if done {
                state.player.memory.note(deed, state.tick);
            }
        }
        if !std::mem::replace(&mut state.room.fought, true) {
            state.last_fight.clear();
        }
        if state.last_fight.len() == HITS_DEALT_KEPT {
            state.last_fight.pop_front();
        }
        let worth = self.build.output(self.rules, blow, &situation);
        let from_equipment = self.build.has_source(&blow.source);
        let receipt = hit.receipt.clone();
        state.last_fight.push_back(RecordedHit {
            blow: blow.clone(),
            situation,
            worth,
            from_equipment,
            amount: hit.amount,
            receipt,
        });
    }

    /// Hit-stop. The blade, heavy shots and kills freeze the world; a light shot freezes only its
    /// victim.
    fn jolt(&mut self, index: usize, hit: &Hit, knockback: f32) {
        let [light, heavy, kill] = self.rules.combat.hit_stop_ticks;
        let by_hand = hit.tags.has(Tag::Weapon);
        match hit.weight {
            _ if hit.killed => self.freeze(kill),
            Weight::Tick => return,
            Weight::Heavy if by_hand => self.freeze(heavy),
            Weight::Light if by_hand && hit.tags.has(Tag::Melee) => self.freeze(light),
            _ if by_hand && self.state.enemies[index].since_hit > 2 * light => {
                self.state.enemies[index].mind.frozen = light
            }
            _ => {}
        }
        self.shove_enemy(index, hit, knockback);
    }

    fn freeze(&mut self, ticks: u32) {
        if self.state.hit_stop_rest == 0 || self.state.hit_stop > 0 {
            self.state.hit_stop = self.state.hit_stop.max(ticks);
            self.state.hit_stop_rest = HIT_STOP_REST;
        }
    }
}

/// The extra damage that statuses make their sufferer take.
pub(super) fn weaken(rules: &Rules, statuses: &Statuses, tally: &mut Tally) {
    for affliction in statuses.iter() {
        let percent = rules.status(affliction.status).damage_taken * affliction.stacks as f32;
        tally.apply(Operation::More, percent, || affliction.status.name().into());
    }
}
