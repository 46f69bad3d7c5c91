//! Enemy attacks: a windup that can be read, the attack itself, and a recovery that can be
//! punished.

use super::World;
use super::damage::Contact;
use super::projectiles::fan_angle;
use crate::math::{count_down, ticks};
use crate::rules::creatures::{Action, Attack, Movement};
use crate::rules::text::capitalised;
use crate::stats::Blow;
use crate::*;

/// Aim is fixed for the last part of a windup, so that moving works.
const AIM_LOCK: f32 = 0.65;
const SHOT_RANGE: f32 = 26.0;
/// Nothing is fired from further above or below than this, where its windup could not be seen.
const IN_VIEW: f32 = 6.5;
const BOMB_GRAVITY: f32 = 22.0;
const BOMB_SECONDS: f32 = 1.15;
const PILLAR_SECONDS: [f32; 2] = [0.9, 0.45];
const PILLAR_WIDTH: f32 = 1.4;
/// Summoners wait while this many enemies are about.
const CROWDED: usize = 6;

fn timer(seconds: f32) -> Timer {
    Timer::new(ticks(seconds) as f32)
}

impl World<'_> {
    /// Begins an attack if one is ready and in range.
    /// The same one is not used twice running if there is a choice.
    pub(super) fn try_attack(&mut self, index: usize, kind: &EnemyKind) -> bool {
        count_down(&mut self.state.enemies[index].mind.rest);
        let enemy = &self.state.enemies[index];
        let settled =
            enemy.mind.leap.is_none() && (enemy.body.grounded || kind.movement == Movement::Fly);
        if enemy.mind.rest > 0 || !settled || self.state.outcome.is_some() {
            return false;
        }
        let usable = kind.attacks.iter().filter(|attack| self.can_use(enemy, attack));
        let fresh = |attack: &Attack| {
            if enemy.mind.last_attack.as_ref() == Some(&attack.id) { 0.01 } else { 1.0 }
        };
        let usable: Vec<_> = usable.map(|attack| (attack, fresh(attack))).collect();
        if usable.is_empty() {
            return false;
        }
        let Some(attack) = self.state.random.combat.weighted(usable) else { return false };
        let enemy = &mut self.state.enemies[index];
        enemy.action = EnemyAction::Attacking {
            attack: attack.id.clone(),
            stage: Stage::Windup,
            timer: timer(attack.windup),
        };
        enemy.mind.last_attack = Some(attack.id.clone());
        enemy.mind.released = 0;
        let uid = enemy.uid;
        let position = enemy.body.position;
        self.events.push(Event::Telegraphed {
            uid,
            attack: attack.id.clone(),
            position,
            ticks: ticks(attack.windup),
        });
        true
    }

    fn can_use(&self, enemy: &Enemy, attack: &Attack) -> bool {
        let player = &self.state.player.body;
        let offset = player.position - enemy.body.position;
        let in_range = (attack.range[0]..=attack.range[1]).contains(&offset.x.abs());
        if !in_range
            || usize::from(attack.phase) > enemy.phase + 1
            || Facing::of(offset.x) != enemy.body.facing
        {
            return false;
        }
        match attack.action {
            Action::Lunge { .. } => offset.y > -1.0 && offset.y < enemy.body.size.y.max(1.2),
            Action::Swoop { .. } | Action::Shoot { .. } => {
                offset.y.abs() < IN_VIEW
                    && self.room.line_of_sight(enemy.body.centre(), player.centre())
            }
            Action::Slam { radius } => offset.y.abs() < radius,
            Action::Quake { .. } => offset.y.abs() < 2.0,
            Action::Summon { .. } => self.state.enemies.len() < CROWDED,
            Action::Lob { .. } => offset.y.abs() < IN_VIEW,
            Action::Pillars { .. } | Action::Blink { .. } => true,
        }
    }

    /// Returns the velocity that the attack wants, if it moves the enemy.
    pub(super) fn continue_attack(
        &mut self,
        index: usize,
        kind: &EnemyKind,
        pace: f32,
    ) -> Option<Vec2> {
        let enemy = &mut self.state.enemies[index];
        let EnemyAction::Attacking { attack, stage, timer: running } = &mut enemy.action else {
            return None;
        };
        let Some(attack) = kind.attack(attack) else {
            enemy.action = EnemyAction::Chasing;
            return None;
        };
        let over = running.advance(pace);
        let progress = running.fraction();
        match *stage {
            Stage::Windup if over => {
                *stage = Stage::Active;
                *running = timer(attack.active);
                let uid = enemy.uid;
                let Body { position, facing, .. } = enemy.body;
                self.events.push(Event::EnemyAttacked {
                    uid,
                    attack: attack.id.clone(),
                    position,
                    facing,
                });
            }
            Stage::Windup if progress < AIM_LOCK => {
                enemy.aim = (self.state.player.body.centre() - enemy.body.centre()).direction()
            }
            Stage::Active => {
                if over {
                    *stage = Stage::Recovery;
                    *running = timer(attack.recovery / enemy.mind.tempo);
                }
                return self.act(index, attack, progress, pace);
            }
            Stage::Recovery if over => {
                let rest = self.state.random.combat.between(kind.rest[0], kind.rest[1]);
                enemy.action = EnemyAction::Chasing;
                enemy.mind.rest = ticks(rest / enemy.mind.tempo / enemy.mind.speed.max(0.1));
            }
            _ => {}
        }
        None
    }

    fn enemy_blow(&self, enemy: &Enemy, attack: &Attack, tag: Tag) -> Blow {
        let source = format!("{}: {}", enemy.name, capitalised(&attack.id.replace('-', " ")));
        let by_rank = enemy.elite.iter().find_map(|id| self.rules.elite(id)?.inflict);
        Blow {
            weight: Weight::Heavy,
            inflict: attack.inflict.or(by_rank),
            attacker: Some(enemy.uid),
            ..Blow::new(source.into(), attack.damage * enemy.mind.damage, Tags::of([tag]))
        }
    }

    fn act(&mut self, index: usize, attack: &Attack, progress: f32, pace: f32) -> Option<Vec2> {
        let enemy = &mut self.state.enemies[index];
        let body = &mut enemy.body;
        let forward = enemy.aim;
        let (velocity, reach) = match attack.action {
            Action::Lunge { reach, speed, hop } => {
                let rise =
                    hop.filter(|_| body.grounded && progress < 0.2).unwrap_or(body.velocity.y);
                (vec2(body.facing.sign() * speed * pace, rise), reach)
            }
            Action::Swoop { speed } => (forward * (speed * pace), 0.0),
            Action::Shoot { volleys, .. } | Action::Quake { volleys, .. } => {
                return self.release_in_turn(index, attack, progress, volleys);
            }
            _ => return self.release_in_turn(index, attack, progress, 1),
        };
        body.velocity = velocity;
        let harm = Rect::standing(
            body.position + vec2(body.facing.sign() * reach / 2.0, 0.0),
            body.size + vec2(reach, 0.0),
        );
        let enemy = &self.state.enemies[index];
        let player = self.state.player.body;
        if enemy.mind.released == 0 && harm.overlaps(player.rect()) {
            let contact = Contact {
                direction: vec2(enemy.body.facing.sign(), 0.0),
                ..Contact::from(enemy.body.centre(), &player)
            };
            self.hurt_player(&self.enemy_blow(enemy, attack, Tag::Melee), contact);
            self.state.enemies[index].mind.released = 1;
        }
        Some(velocity)
    }

    /// Spreads `volleys` releases evenly over the active stage.
    fn release_in_turn(
        &mut self,
        index: usize,
        attack: &Attack,
        progress: f32,
        volleys: u8,
    ) -> Option<Vec2> {
        let released = &mut self.state.enemies[index].mind.released;
        if *released < volleys.into() && progress * f32::from(volleys) >= *released as f32 {
            *released += 1;
            self.release(index, attack);
        }
        None
    }

    fn release(&mut self, index: usize, attack: &Attack) {
        let enemy = &self.state.enemies[index];
        let quarry = self.state.player.body.position;
        let Enemy { uid, body, aim, .. } = *enemy;
        let tag =
            if matches!(attack.action, Action::Shoot { .. }) { Tag::Projectile } else { Tag::Area };
        let blow = self.enemy_blow(enemy, attack, tag);
        let flight = Flight { range: SHOT_RANGE, ..Flight::default() };
        let fired = |direction| Event::Fired {
            by: uid,
            team: Team::Enemy,
            position: body.centre(),
            direction,
            tags: blow.tags,
        };
        match attack.action {
            Action::Shoot { count, fan, speed, .. } => {
                self.events.push(fired(aim));
                for shot in 0..count.into() {
                    let velocity = aim.rotated(fan_angle(shot, count.into(), fan)) * speed;
                    self.add_projectile(
                        Team::Enemy,
                        ProjectileKind::Orb,
                        body.centre(),
                        velocity,
                        blow.clone(),
                        flight.clone(),
                    );
                }
            }
            Action::Lob { count, radius } => {
                self.events.push(fired(vec2(body.facing.sign(), 2.0).direction()));
                for bomb in 0..count.into() {
                    let goal = quarry
                        + vec2(fan_angle(bomb, count.into(), 2.6 * radius * f32::from(count)), 0.0);
                    self.lob(body.centre(), goal, radius, blow.clone());
                }
            }
            Action::Slam { radius } => {
                self.release_shockwave(Team::Enemy, body.position + vec2(0.0, 0.5), radius, blow)
            }
            Action::Quake { speed, .. } => {
                let from = vec2(
                    body.position.x,
                    self.room.floor_below(body.centre()).unwrap_or(body.position.y) + 0.4,
                );
                for side in [-speed, speed] {
                    self.add_projectile(
                        Team::Enemy,
                        ProjectileKind::Wave,
                        from,
                        vec2(side, 0.0),
                        blow.clone(),
                        flight.clone(),
                    );
                }
            }
            Action::Pillars { count, spacing } => {
                for pillar in 0..count {
                    let x = quarry.x + spacing * (f32::from(pillar) - f32::from(count / 2));
                    let area = Rect::standing(vec2(x, 0.0), vec2(PILLAR_WIDTH, self.room.size.y));
                    self.add_hazard(
                        Team::Enemy,
                        HazardKind::Pillar,
                        area,
                        PILLAR_SECONDS,
                        blow.clone(),
                    );
                }
            }
            Action::Summon { ref enemy, count } => {
                if let Some(kind) = self.rules.enemy(enemy.get_ref()) {
                    self.spawn_brood(kind, count, body.position);
                }
            }
            Action::Blink { distance } => self.blink(index, distance),
            Action::Lunge { .. } | Action::Swoop { .. } => {}
        }
    }

    pub(super) fn lob(
        &mut self,
        from: Vec2,
        to: Vec2,
        blast_radius: f32,
        blow: Blow,
    ) -> &mut Projectile {
        let velocity =
            (to - from) * (1.0 / BOMB_SECONDS) + vec2(0.0, BOMB_GRAVITY * BOMB_SECONDS / 2.0);
        let flight =
            Flight { range: 100.0, gravity: BOMB_GRAVITY, blast_radius, ..Flight::default() };
        self.add_projectile(Team::Enemy, ProjectileKind::Bomb, from, velocity, blow, flight)
    }

    fn blink(&mut self, index: usize, distance: f32) {
        let enemy = &mut self.state.enemies[index];
        let quarry = self.state.player.body.position;
        let from = enemy.body.position;
        let sides = [1.0, -1.0]
            .map(|side| vec2(quarry.x + side * enemy.body.facing.sign() * distance, from.y));
        if let Some(to) = sides.into_iter().find(|to| self.room.fits(*to, enemy.body.size)) {
            enemy.body.teleport(to);
            enemy.body.facing = Facing::of(quarry.x - to.x);
            self.events.push(Event::EnemyBlinked { uid: enemy.uid, from, to });
        }
    }
}
