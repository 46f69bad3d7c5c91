//! What a projectile does to what it meets: hitting, bursting, bouncing, splitting and leaping on.

use super::World;
use super::damage::Contact;
use super::projectiles::{fan_angle, is_ray};
use crate::stats::Blow;
use crate::*;

const FRAGMENT_FAN: f32 = 50.0;
const FRAGMENT_RANGE: f32 = 7.0;
/// A ray's fragments fly slowly enough to be seen.
const RAY_FRAGMENT_SPEED: f32 = 30.0;
/// A disc goes through enemies anyway, so a pierce carries it this many metres further.
const DISC_PIERCE_RANGE: f32 = 2.0;
/// A lobbed shot that goes on after a burst keeps this share of its damage.
const LEFT_AFTER_A_BURST: f32 = 0.5;
const REFLECT_TICKS: u32 = 40;
const REFLECT_SPEED: f32 = 8.0;
/// A shot sent back from nearer than this could not be avoided.
const REFLECT_DISTANCE: f32 = 3.0;

impl World<'_> {
    /// A shot that does no harm flies on through.
    pub(super) fn strike_player(&mut self, projectile: &mut Projectile) -> bool {
        projectile.flight.struck.push(Uid::PLAYER);
        if projectile.flight.blast_radius > 0.0 {
            return self.explode(projectile);
        }
        !self.hurt_player(
            &projectile.blow,
            Contact { position: projectile.position, direction: projectile.velocity.direction() },
        )
    }

    fn explode(&mut self, projectile: &Projectile) -> bool {
        self.blast(
            projectile.team,
            projectile.position,
            projectile.flight.blast_radius,
            &projectile.blow,
        );
        false
    }

    /// A bomb bursts wherever it touches, and is then weaker if anything carries it on.
    fn burst(&mut self, bomb: &mut Projectile, fragments_from: Vec2, fragments_along: Vec2) {
        self.shed_fragments(bomb, fragments_from, fragments_along);
        self.explode(bomb);
        bomb.blow = bomb.blow.clone().scaled(LEFT_AFTER_A_BURST);
    }

    pub(super) fn strike_wall(&mut self, projectile: &mut Projectile, normal: Vec2) -> bool {
        let Projectile { position, team, velocity, .. } = *projectile;
        let bounced = projectile.flight.ricochet > 0;
        if projectile.flight.blast_radius > 0.0 {
            self.burst(projectile, position + normal * 0.01, normal * velocity.length());
            if !bounced {
                return false;
            }
        } else {
            self.strike_surfaces(&projectile.blow, |patch| patch.film().distance(position) == 0.0);
            self.leave_mark(&projectile.blow, position + normal * 0.1);
        }
        self.events.push(Event::Impact {
            position,
            normal,
            team,
            tags: projectile.blow.tags,
            bounced,
        });
        if bounced {
            projectile.flight.ricochet -= 1;
            projectile.flight.range += self.rules.combat.leap_range;
            projectile.flight.struck.clear();
            projectile.blow.bounces += 1;
            projectile.velocity =
                velocity - normal * (2.0 * (velocity.x * normal.x + velocity.y * normal.y));
            projectile.position += normal * 0.01;
        }
        bounced
    }

    /// After a hit a projectile splits, and then pierces if it can, or else leaps.
    pub(super) fn strike_enemy(&mut self, projectile: &mut Projectile, index: usize) -> bool {
        let contact =
            Contact { position: projectile.position, direction: projectile.velocity.direction() };
        projectile.flight.struck.push(self.state.enemies[index].uid);
        let Projectile { position, velocity, kind, .. } = *projectile;
        let mut blocked = false;
        if projectile.flight.blast_radius > 0.0 {
            self.burst(projectile, position, velocity);
        } else {
            blocked = self.hit_enemy(index, &projectile.blow, contact);
            self.leave_mark(&projectile.blow, self.state.enemies[index].body.position);
            self.shed_fragments(projectile, position, velocity);
        }
        let is_disc = kind == ProjectileKind::Disc;
        if blocked && !is_disc && self.reflect(projectile, index) {
            return false;
        }
        projectile.blow.bounces += 1;
        let flight = &mut projectile.flight;
        if flight.returning {
            return true;
        }
        if flight.pierce > 0 && !blocked {
            flight.pierce -= 1;
            if is_disc {
                flight.range += DISC_PIERCE_RANGE;
            }
            return true;
        }
        self.leap(projectile) || is_disc
    }

    /// Turns toward another enemy, if it has a leap left and there is one. Returns whether it did.
    fn leap(&self, projectile: &mut Projectile) -> bool {
        let flight = &mut projectile.flight;
        let from = projectile.position;
        let range = self.rules.combat.leap_range;
        let open = |enemy: &Enemy| {
            !flight.struck.contains(&enemy.uid)
                && self.room.line_of_sight(from, enemy.body.centre())
        };
        let Some(next) =
            (flight.chain > 0).then(|| self.nearest_enemy(from, range, open)).flatten()
        else {
            return false;
        };
        flight.chain -= 1;
        flight.gravity = 0.0;
        flight.range = flight.range.max(range + 1.0);
        projectile.velocity = (self.state.enemies[next].body.centre() - from).direction()
            * projectile.velocity.length();
        true
    }

    /// A mirror answers with one slow shot at a time. Returns whether the enemy is one.
    fn reflect(&mut self, projectile: &Projectile, index: usize) -> bool {
        let enemy = &self.state.enemies[index];
        let Some(kind) = self.rules.enemy(&enemy.kind).filter(|kind| kind.reflects) else {
            return false;
        };
        let position = projectile.position;
        let far = position.distance(self.state.player.body.centre()) >= REFLECT_DISTANCE;
        if far && enemy.mind.reflected_at.is_none_or(|at| self.state.tick >= at + REFLECT_TICKS) {
            let damage = kind.attacks.first().map_or(0.0, |it| it.damage) * enemy.mind.damage / 2.0;
            let source = format!("{}: Reflection", enemy.name).into();
            let blow = Blow::new(source, damage, Tags::of([Tag::Projectile]));
            let blow = Blow { attacker: Some(enemy.uid), ..blow };
            self.state.enemies[index].mind.reflected_at = Some(self.state.tick);
            self.events.push(Event::Reflected { position });
            self.fire_orb(position, projectile.velocity.direction() * -REFLECT_SPEED, 0.0, blow);
        }
        true
    }

    fn shed_fragments(&mut self, projectile: &mut Projectile, from: Vec2, along: Vec2) {
        let along =
            if is_ray(projectile.kind) { along.direction() * RAY_FRAGMENT_SPEED } else { along };
        let count = std::mem::take(&mut projectile.flight.split);
        let share = self.rules.combat.fragment_damage / 100.0;
        for index in 0..count {
            let parent = &projectile.blow;
            let blow = Blow {
                base: parent.base * share,
                flat_share: parent.flat_share * share,
                weight: Weight::Light,
                leaves: None,
                ..parent.clone()
            };
            let velocity = along.rotated(fan_angle(index, count, FRAGMENT_FAN));
            let flight = Flight {
                range: FRAGMENT_RANGE,
                split: 0,
                pierce: 0,
                chain: 0,
                blast_radius: 0.0,
                returning: false,
                ..projectile.flight.clone()
            };
            self.add_projectile(Team::Player, ProjectileKind::Pellet, from, velocity, blow, flight);
        }
    }
}
