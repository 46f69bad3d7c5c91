//! Burning, Shocked and the rest, on enemies and on the player.

use super::World;
use super::areas::PULSE_TICKS;
use super::damage::Contact;
use crate::math::ticks;
use crate::stats::{Blow, Chain};
use crate::*;

/// A boss is stunned for this share of the usual time.
const BOSS_STUN: f32 = 0.25;
/// And a status on the player lasts this share of it.
const PLAYER_DURATION: f32 = 0.6;

impl Statuses {
    /// Adds a stack and renews the time. Returns whether the status is new.
    pub(crate) fn add(
        &mut self,
        rules: &Rules,
        status: Status,
        duration: f32,
        chain: Chain,
    ) -> bool {
        let tuning = rules.status(status);
        let timer = Timer::new(ticks(tuning.seconds * duration) as f32);
        let Some(running) = self.0.iter_mut().find(|affliction| affliction.status == status) else {
            self.0.push(Affliction { status, stacks: 1, timer, age: 0, chain });
            return true;
        };
        running.stacks = (running.stacks + 1).min(tuning.stacks.max(1));
        // A stun is not renewed, or a fast gun could hold an enemy for ever.
        if status != Status::STUNNED && timer.length > running.timer.remaining() {
            running.timer = timer;
        }
        false
    }

    /// Returns those that pulse in this step.
    fn advance(&mut self) -> Vec<Affliction> {
        self.0.iter_mut().for_each(|affliction| affliction.age += 1);
        let pulsing = self
            .iter()
            .filter(|affliction| affliction.age.is_multiple_of(PULSE_TICKS))
            .cloned()
            .collect();
        self.0.retain_mut(|affliction| !affliction.timer.advance(1.0));
        pulsing
    }
}

impl World<'_> {
    /// The share of its speed that a character's statuses leave it.
    pub(super) fn pace(&self, statuses: &Statuses) -> f32 {
        statuses
            .iter()
            .map(|it| (1.0 - self.rules.status(it.status).slow / 100.0 * it.stacks as f32).max(0.0))
            .product()
    }

    pub(super) fn afflict_enemy(&mut self, index: usize, status: Status, scale: f32, chain: Chain) {
        let duration = scale * self.stat(Stat::StatusDuration);
        let enemy = &mut self.state.enemies[index];
        let duration =
            if enemy.boss && status == Status::STUNNED { duration * BOSS_STUN } else { duration };
        if enemy.statuses.add(self.rules, status, duration, chain) {
            self.events.push(Event::Inflicted {
                target: enemy.uid,
                status,
                position: enemy.body.position,
            });
        }
    }

    pub(crate) fn afflict_player(&mut self, status: Status) {
        let player = &mut self.state.player;
        if player.statuses.add(self.rules, status, PLAYER_DURATION, Chain::default()) {
            self.events.push(Event::Inflicted {
                target: Uid::PLAYER,
                status,
                position: player.body.position,
            });
        }
    }

    pub(super) fn update_statuses(&mut self) {
        let rules = self.rules;
        let tags = |status| Tags::of(rules.status(status).element).with(Tag::Lingering);
        let within = |body: &Body| Contact { position: body.centre(), direction: vec2(0.0, 1.0) };
        for index in 0..self.state.enemies.len() {
            for Affliction { status, stacks, chain, .. } in
                self.state.enemies[index].statuses.advance()
            {
                let percent = rules.status(status).power * stacks as f32;
                if percent > 0.0 {
                    let blow = Blow {
                        chain,
                        ..self.build.blow(&status.name().into(), percent, tags(status))
                    };
                    self.hit_enemy(index, &blow.pulse(), within(&self.state.enemies[index].body));
                }
            }
        }
        for Affliction { status, stacks, .. } in self.state.player.statuses.advance() {
            let damage = self.state.player.max_hp * rules.status(status).player_damage / 100.0
                * stacks as f32;
            if damage > 0.0 {
                self.hurt_player(
                    &Blow::new(status.name().into(), damage, tags(status)).pulse(),
                    within(&self.state.player.body),
                );
            }
        }
    }
}
