//! Minions: they choose their own targets, find their own way, and stay near the player when there
//! is none.

use super::World;
use super::damage::Contact;
use super::gaits::{GRIP, carry, follow, hover};
use super::triggers::Cause;
use crate::math::ticks;
use crate::rules::creatures::{MinionKind, Movement};
use crate::rules::vocabulary::Occasion;
use crate::stats::Blow;
use crate::*;

const SIZE: Vec2 = vec2(0.5, 0.5);
const SIGHT: f32 = 14.0;

impl World<'_> {
    /// At the limit, the minion with the least time left makes way.
    pub(super) fn summon(&mut self, kind: &Id, power: f32, cause: &Cause) {
        let Some(kind) = self.rules.minions.get(kind) else { return };
        let limit = self.stat(Stat::MinionLimit) as usize;
        if limit == 0 {
            return;
        }
        if self.state.minions.len() >= limit {
            let time_left = |index: &usize| self.state.minions[*index].life.remaining() as u32;
            self.dismiss((0..self.state.minions.len()).min_by_key(time_left).unwrap_or_default());
        }
        let ground = self.room.graph(self.rules).ground(cause.position);
        let position =
            if kind.movement == Movement::Fly { ground + vec2(0.0, 1.5) } else { ground };
        let life = Timer::new(ticks(kind.seconds * self.stat(Stat::MinionDuration)) as f32);
        let uid = self.state.next_uid();
        let kind = kind.id.clone();
        let body = Body::new(position, SIZE);
        self.events.push(Event::MinionSummoned { uid, kind: kind.clone(), position });
        self.state.minions.push(Minion {
            uid,
            kind,
            body,
            life,
            since_attack: 0,
            power,
            leap: None,
            chain: cause.chain,
        });
    }

    fn dismiss(&mut self, index: usize) {
        let Minion { uid, body, chain, .. } = self.state.minions.remove(index);
        self.events.push(Event::MinionExpired { uid, position: body.position });
        self.trigger(Occasion::MinionExpire, &Cause { chain, ..self.cause_at(body.centre()) });
    }

    pub(super) fn update_minions(&mut self) {
        for index in (0..self.state.minions.len()).rev() {
            let minion = &mut self.state.minions[index];
            minion.since_attack += 1;
            match self.rules.minions.get(&minion.kind).filter(|_| !minion.life.advance(1.0)) {
                Some(kind) => self.update_minion(index, kind),
                None => self.dismiss(index),
            }
        }
    }

    fn update_minion(&mut self, index: usize, kind: &MinionKind) {
        let from = self.state.minions[index].body.centre();
        let target = self.nearest_enemy(from, SIGHT, |_| true);
        let (goal, standoff) = match target {
            Some(enemy) => (self.state.enemies[enemy].body, kind.range * 0.5),
            None => (self.state.player.body, 1.2 + index as f32 * 0.6),
        };
        let minion = &mut self.state.minions[index];
        let body = &mut minion.body;
        let offset = goal.position.x - from.x;
        body.facing = Facing::of(offset);
        let closing = (offset.abs() - standoff).clamp(0.0, 1.0) * offset.signum();
        let wanted = match kind.movement {
            Movement::Fly => {
                hover(self.room, body, closing, goal.position.y + 1.6 + (index % 3) as f32 * 0.5)
            }
            Movement::Run => vec2(
                follow(self.rules, self.room, body, &mut minion.leap, goal.position)
                    .unwrap_or(closing),
                0.0,
            ),
            Movement::March => vec2(closing, 0.0),
            Movement::Fixed => Vec2::ZERO,
        };
        carry(
            self.rules,
            self.room,
            kind.movement,
            body,
            &mut minion.leap,
            wanted * kind.speed,
            GRIP,
        );
        if let Some(enemy) = target.filter(|_| goal.rect().distance(from) <= kind.range) {
            self.minion_attack(index, kind, enemy);
        }
    }

    fn minion_attack(&mut self, index: usize, kind: &MinionKind, enemy: usize) {
        let Minion { uid, body, power, chain, since_attack, .. } = self.state.minions[index];
        let from = body.centre();
        let victim = self.state.enemies[enemy].body;
        let tags = Tags::of([Tag::Minion, kind.element])
            .union(Tags::of(kind.projectile_speed.map(|_| Tag::Projectile)));
        let rate = kind.attacks_per_second * self.tagged_stat(Stat::AttackSpeed, tags);
        if since_attack < ticks(1.0 / rate) || !self.room.line_of_sight(from, victim.centre()) {
            return;
        }
        self.state.minions[index].since_attack = 0;
        let blow =
            Blow { chain, knockback: 0.5, ..self.build.blow(&kind.name, kind.power * power, tags) };
        let Some(speed) = kind.projectile_speed else {
            self.hit_enemy(enemy, &blow, Contact::from(from, &victim));
            return;
        };
        let direction = (victim.centre() - from).direction();
        self.events.push(Event::Fired {
            by: uid,
            team: Team::Player,
            position: from,
            direction,
            tags: blow.tags,
        });
        self.launch(ProjectileKind::Bullet, from, direction * speed, kind.range + 3.0, blow);
    }
}
