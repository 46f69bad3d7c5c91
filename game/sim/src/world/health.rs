//! The player's HP: hits taken, costs paid and healing.

use std::sync::Arc;

use super::World;
use super::damage::{Contact, weaken};
use super::triggers::Cause;
use crate::rules::law::Law;
use crate::rules::vocabulary::{Deed, Occasion};
use crate::stats::{Blow, Situation, Tally, TargetFacts};
use crate::*;

const HITS_TAKEN_KEPT: usize = 8;
const PLAYER_KNOCKBACK: Vec2 = vec2(7.0, 7.0);

impl World<'_> {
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
