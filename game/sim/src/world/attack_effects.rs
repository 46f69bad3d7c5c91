//! What an enemy's attack lets go: shots, bombs, beams, walls, help for its friends.

use super::World;
use super::projectiles::fan_angle;
use crate::rules::attack::{Action, Attack};
use crate::stats::{Blow, Chain};
use crate::*;

const SHOT_RANGE: f32 = 26.0;
/// A seeking shot gives up sooner.
const SEEKER_RANGE: f32 = 14.0;
const BOMB_GRAVITY: f32 = 22.0;
const BOMB_SECONDS: f32 = 1.15;
const PILLAR_SECONDS: [f32; 2] = [0.9, 0.45];
const PILLAR_WIDTH: f32 = 1.4;
const WALL_WIDTH: f32 = 0.6;
/// Other enemies take this many times what the player would from one that blows up.
const FRIENDLY_FIRE: f32 = 4.0;

impl State {
    /// The box that an enemy's beam fills, or is about to.
    pub fn beam_of(&self, rules: &Rules, enemy: &Enemy) -> Option<Rect> {
        let EnemyAction::Attacking { attack, .. } = &enemy.action else { return None };
        beam(self.layout(rules), &enemy.body, &rules.enemy(&enemy.kind)?.attack(attack)?.action)
    }
}

/// It stops at the first wall.
fn beam(room: &Room, body: &Body, action: &Action) -> Option<Rect> {
    let Action::Beam { length, heights: [low, high], both_ways } = *action else { return None };
    let floor = room.floor_below(body.centre()).unwrap_or(body.position.y);
    let from = vec2(body.position.x, floor + (low + high) / 2.0);
    let end = |side: f32| {
        let travel = side * (length + body.size.x / 2.0);
        let reaches = both_ways || side == body.facing.sign();
        let open = room.raycast(from, vec2(travel, 0.0)).map_or(1.0, |(fraction, _)| fraction);
        from.x + travel * open * f32::from(reaches)
    };
    Some(Rect { min: vec2(end(-1.0), floor + low), max: vec2(end(1.0), floor + high) })
}

impl World<'_> {
    pub(super) fn release(&mut self, index: usize, attack: &Attack) {
        let enemy = &self.state.enemies[index];
        let quarry = self.state.player.body.position;
        let Enemy { uid, body, aim, .. } = *enemy;
        let tag =
            if matches!(attack.action, Action::Shoot { .. }) { Tag::Projectile } else { Tag::Area };
        let blow = self.enemy_blow(enemy, attack, tag);
        let floor = self.room.floor_below(body.centre()).unwrap_or(body.position.y);
        let fired = |direction| Event::Fired {
            by: uid,
            team: Team::Enemy,
            position: body.centre(),
            direction,
            tags: blow.tags,
        };
        match attack.action {
            Action::Shoot { count, fan, speed, homing, .. } => {
                self.events.push(fired(aim));
                for shot in 0..count.into() {
                    let velocity = aim.rotated(fan_angle(shot, count.into(), fan)) * speed;
                    self.fire_orb(body.centre(), velocity, homing, blow.clone());
                }
            }
            Action::Lob { count, radius } => {
                self.events.push(fired(vec2(body.facing.sign(), 2.0).direction()));
                for bomb in 0..count.into() {
                    let offset = fan_angle(bomb, count.into(), 2.6 * radius * f32::from(count));
                    self.lob(body.centre(), quarry + vec2(offset, 0.0), radius, blow.clone());
                }
            }
            Action::Slam { radius } => {
                self.release_shockwave(Team::Enemy, body.position + vec2(0.0, 0.5), radius, blow)
            }
            Action::Quake { speed, .. } => self.quake(vec2(body.position.x, floor), speed, &blow),
            Action::Pillars { count, spacing, .. } => {
                for pillar in 0..count {
                    let x = quarry.x + spacing * (f32::from(pillar) - f32::from(count / 2));
                    let area = Rect::standing(vec2(x, 0.0), vec2(PILLAR_WIDTH, self.room.size.y));
                    let kind = HazardKind::Pillar;
                    self.add_hazard(Team::Enemy, kind, area, PILLAR_SECONDS, blow.clone());
                }
            }
            Action::Beam { .. } => {
                if let Some(area) = beam(self.room, &body, &attack.action) {
                    self.add_hazard(
                        Team::Enemy,
                        HazardKind::Beam,
                        area,
                        [0.0, attack.active],
                        blow,
                    );
                }
            }
            Action::Wall { speed, height, .. } => {
                let area = Rect::standing(vec2(body.position.x, floor), vec2(WALL_WIDTH, height));
                let seconds = [0.0, SHOT_RANGE / speed];
                self.add_hazard(Team::Enemy, HazardKind::Wall, area, seconds, blow).speed =
                    speed * Facing::of(quarry.x - body.position.x).sign();
            }
            Action::Summon { ref enemy, count } => {
                if let Some(kind) = self.rules.enemy(enemy.get_ref()) {
                    self.spawn_brood(kind, count, body.position);
                }
            }
            Action::Blink { distance } => self.blink(index, distance),
            Action::Detonate { radius } => self.detonate(index, radius, &blow),
            Action::Mend { radius, percent } => self.aid(index, radius, |world, ally| {
                let ally = &mut world.state.enemies[ally];
                ally.hp = (ally.hp + ally.max_hp * percent.max(0.0) / 100.0).min(ally.max_hp);
            }),
            Action::Ward { radius, status } => self.aid(index, radius, |world, ally| {
                world.state.enemies[ally].statuses.add(world.rules, status, 1.0, Chain::default());
            }),
            Action::Lunge { .. }
            | Action::Swoop { .. }
            | Action::Leap { .. }
            | Action::Burrow { .. }
            | Action::Pull { .. } => {}
        }
    }

    pub(super) fn fire_orb(&mut self, from: Vec2, velocity: Vec2, homing: f32, blow: Blow) {
        let range = if homing > 0.0 { SEEKER_RANGE } else { SHOT_RANGE };
        let flight = Flight { range, homing, ..Flight::default() };
        self.add_projectile(Team::Enemy, ProjectileKind::Orb, from, velocity, blow, flight);
    }

    fn quake(&mut self, floor: Vec2, speed: f32, blow: &Blow) {
        let from = floor + vec2(0.0, 0.4);
        for side in [-speed, speed] {
            let flight = Flight { range: SHOT_RANGE, ..Flight::default() };
            let kind = ProjectileKind::Wave;
            self.add_projectile(Team::Enemy, kind, from, vec2(side, 0.0), blow.clone(), flight);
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

    fn detonate(&mut self, index: usize, radius: f32, blow: &Blow) {
        let centre = self.state.enemies[index].body.centre();
        self.state.enemies[index].hp = 0.0;
        self.announce_kill(index, false);
        self.blast(Team::Enemy, centre, radius, blow);
        let among_friends = Blow { leaves: None, attacker: None, ..blow.clone() };
        self.damage_area(Team::Player, centre, radius, &among_friends.scaled(FRIENDLY_FIRE));
    }

    /// The ordinary enemies near one, apart from its own kind: two helpers would never fall.
    pub(super) fn allies(&self, helper: &Enemy, radius: f32) -> Vec<usize> {
        let mut near = self.enemies_within(helper.body.centre(), radius);
        near.retain(|it| {
            self.state.enemies[*it].kind != helper.kind && !self.state.enemies[*it].boss
        });
        near
    }

    fn aid(&mut self, index: usize, radius: f32, help: impl Fn(&mut Self, usize)) {
        let from = self.state.enemies[index].body.centre();
        for ally in self.allies(&self.state.enemies[index], radius) {
            help(self, ally);
            let Enemy { uid, body, .. } = self.state.enemies[ally];
            self.events.push(Event::Aided { uid, from, to: body.centre() });
        }
    }
}
