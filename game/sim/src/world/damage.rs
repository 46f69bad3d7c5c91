//! Hits, both ways. Each is worked out by writing its receipt.

use std::sync::Arc;

use super::World;
use super::triggers::Cause;
use crate::rules::law::Law;
use crate::rules::vocabulary::{Deed, Occasion};
use crate::stats::{Blow, RecordedHit, Situation, Tally, TargetFacts};
use crate::*;

const HITS_DEALT_KEPT: usize = 256;
const HITS_TAKEN_KEPT: usize = 8;
/// The world does not freeze again for this long, so that a swarm's deaths do not stutter.
const HIT_STOP_REST: u32 = 8;
const PLAYER_KNOCKBACK: Vec2 = vec2(7.0, 7.0);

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

    /// Deals an enemy's or a hazard's blow to the player. Returns whether it landed.
    pub(crate) fn hurt_player(&mut self, blow: &Blow, contact: Contact) -> bool {
        let player = &self.state.player;
        let lingering = blow.weight == Weight::Tick;
        if self.state.outcome.is_some() || (player.invulnerable > 0 && !lingering) {
            return false;
        }
        let attacker = blow.attacker.and_then(|uid| self.state.enemy(uid));
        let situation = Situation {
            target: attacker.map(|enemy| TargetFacts::of(self.rules, self.state, enemy)),
            ..self.situation()
        };
        let cause = Cause {
            situation,
            tags: blow.tags,
            chain: blow.chain,
            enemy: blow.attacker,
            position: player.body.centre(),
        };
        let dashing = matches!(player.action, PlayerAction::Dashing(_));
        if !lingering && self.parry(blow, dashing) {
            self.trigger(Occasion::Parry, &cause);
            return false;
        }
        let dodge = self.build.value(Stat::Dodge, self.context(&situation, blow.tags));
        if !lingering && (dashing || self.state.random.combat.percent(dodge)) {
            // One attack is evaded once, however long it overlaps the player.
            self.state.player.invulnerable = self.rules.player.dash_ticks;
            self.events.push(Event::Evaded { position: cause.position });
            self.trigger(Occasion::Evade, &cause);
            return false;
        }
        let tally = Tally::explained(blow.source.clone(), blow.base);
        let mut tally = self.build.evaluate(
            Stat::DamageTaken,
            tally,
            f32::from(!lingering),
            self.context(&situation, blow.tags),
        );
        let player = &mut self.state.player;
        weaken(self.rules, &player.statuses, &mut tally);
        let amount = tally.value;
        let absorbed = player.barrier.min(tally.value);
        player.barrier -= absorbed;
        tally.settle(amount - absorbed, "Barrier");
        let broken = absorbed > 0.0 && player.barrier <= 0.0;
        self.pay_in_scrap(&mut tally);
        self.make_last_stand(&mut tally);
        self.lose_hp(blow, tally, amount, contact);
        if !lingering && self.state.outcome.is_none() {
            self.stagger_player(blow, contact);
            self.name_conditions(&[Stat::DamageTaken], &cause);
            self.trigger(Occasion::Hurt, &cause);
        }
        if broken {
            self.trigger(Occasion::BarrierBreak, &cause);
        }
        true
    }

    /// A cost in percent of maximum HP. Nothing reduces it, and it leaves at least 1 HP.
    pub(super) fn pay_hp(&mut self, source: Id, percent: f32, weight: Weight) {
        let player = &self.state.player;
        let amount = player.max_hp * percent.max(0.0) / 100.0;
        let mut tally = Tally::explained(source.clone(), amount);
        tally.settle(amount.min((player.hp - 1.0).max(0.0)), "Never fatal");
        let contact = Contact { position: player.body.centre(), direction: vec2(0.0, 1.0) };
        if self.state.outcome.is_none() {
            self.lose_hp(
                &Blow { weight, ..Blow::new(source, amount, Tags::NONE) },
                tally,
                amount,
                contact,
            );
        }
    }

    fn lose_hp(&mut self, blow: &Blow, mut tally: Tally, amount: f32, contact: Contact) {
        let state = &mut *self.state;
        let hp_before = state.player.hp;
        tally.settle(tally.value.min(hp_before), "Overkill");
        state.player.hp -= tally.value;
        state.summary.damage_taken += tally.value;
        state.summary.hits_taken += u32::from(blow.weight != Weight::Tick);
        let source = blow.source.clone();
        let tick = state.tick;
        let hp_after = state.player.hp;
        let receipt = Arc::new(Receipt {
            source,
            target: "You".into(),
            tick,
            hp_before,
            hp_after,
            lines: tally.into_lines(),
        });
        if state.hits_taken.len() == HITS_TAKEN_KEPT {
            state.hits_taken.pop_front();
        }
        state.hits_taken.push_back(receipt.clone());
        let Contact { position, direction } = contact;
        let Blow { weight, tags, .. } = blow;
        let killed = hp_after <= 0.0;
        let target = Uid::PLAYER;
        let weight = *weight;
        let tags = *tags;
        let hit = Hit {
            target,
            position,
            direction,
            amount,
            weight,
            tags,
            critical: false,
            blocked: false,
            killed,
            receipt,
        };
        self.events.push(Event::Hit(hit));
        if killed {
            state.outcome = Some(Outcome::Died);
            state.player.action = PlayerAction::Dead;
            state.hit_stop = self.rules.combat.hit_stop_ticks[2];
            self.events.push(Event::Died);
        }
    }

    fn stagger_player(&mut self, blow: &Blow, contact: Contact) {
        let tuning = &self.rules.player;
        let grace = self.stat(Stat::Grace);
        let player = &mut self.state.player;
        player.invulnerable = (tuning.invulnerable_ticks as f32 * grace) as u32;
        if !self.build.has(Law::Unshakable) {
            player.action = PlayerAction::Staggered(Timer::new(tuning.stagger_ticks as f32));
            player.body.velocity = vec2(
                PLAYER_KNOCKBACK.x * Facing::of(contact.direction.x).sign(),
                PLAYER_KNOCKBACK.y,
            );
            player.controls.rising = false;
            player.body.grounded = false;
            player.arms.charge = 0.0;
        }
        player.memory.note(Deed::Hurt, self.state.tick);
        self.state.hit_stop = self.state.hit_stop.max(self.rules.combat.hit_stop_ticks[1]);
        if let Some(status) = blow.inflict {
            self.afflict_player(status);
        }
        let attacker = blow.attacker.and_then(|uid| self.rules.enemy(&self.state.enemy(uid)?.kind));
        if let Some(status) = attacker.and_then(|kind| kind.hits_inflict) {
            self.afflict_player(status);
        }
        self.state.room.was_hit |= !self.rules.feats.is_empty();
    }

    /// From a pit or the flood.
    pub(super) fn return_to_safety(&mut self, from_what: &str) {
        let player = &mut self.state.player;
        let from = player.body.position;
        let to = player.safe_ground;
        player.body.teleport(to);
        self.state.room.was_hit |= !self.rules.feats.is_empty();
        player.invulnerable = self.rules.player.invulnerable_ticks;
        self.events.push(Event::FellInPit { from, to });
        self.pay_hp(from_what.into(), self.rules.combat.pit_damage, Weight::Heavy);
    }

    /// Healing never reaches into reserved HP. Returns what was healed.
    pub(super) fn restore_hp(&mut self, amount: f32) -> f32 {
        let alive = self.state.outcome != Some(Outcome::Died);
        let amount =
            if amount > 0.0 && alive { amount * self.stat(Stat::Healing) } else { return 0.0 };
        let player = &mut self.state.player;
        let before = player.hp;
        player.hp = (before + amount).min(player.usable_hp()).max(before);
        let healed = player.hp - before;
        self.state.summary.healed += healed;
        self.keep_overflow(amount - healed);
        healed
    }

    pub(super) fn heal(&mut self, amount: f32, source: impl FnOnce() -> Id) {
        let amount = self.restore_hp(amount);
        if amount > 0.0 {
            self.events.push(Event::Healed { amount, source: source() });
        }
    }
}

/// The extra damage that statuses make their sufferer take.
fn weaken(rules: &Rules, statuses: &Statuses, tally: &mut Tally) {
    for affliction in statuses.iter() {
        let percent = rules.status(affliction.status).damage_taken * affliction.stacks as f32;
        tally.apply(Operation::More, percent, || affliction.status.name().into());
    }
}
