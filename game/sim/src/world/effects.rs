//! What triggers and skills do.

use super::World;
use super::damage::Contact;
use super::projectiles::fan_angle;
use super::triggers::Cause;
use crate::math::ticks;
use crate::rules::surface::Spill;
use crate::rules::vocabulary::{DamageEffect, Effect, Modifier, Shape};
use crate::stats::{Blow, Buff, Origin};
use crate::*;

/// How far an effect looks for "the nearest enemy".
const SEEK_RANGE: f32 = 10.0;
const BOLT_SPEED: f32 = 24.0;
const MISSILE_SPEED: f32 = 15.0;
const BOLT_RANGE: f32 = 14.0;
const FIELD_HEIGHT: f32 = 1.2;
const AREA_KNOCKBACK: f32 = 5.0;

impl World<'_> {
    /// `cause.tags` are added to any damage.
    /// Returns whether it made a difference that is worth showing.
    pub(super) fn perform(
        &mut self,
        effect: &Effect,
        origin: &Origin,
        key: u32,
        cause: &Cause,
    ) -> bool {
        let amount = effect.amount().map_or(0.0, |amount| amount.at(origin.strength));
        let area = self.stat(Stat::Area);
        let player = &mut self.state.player;
        let share_of_hp = player.max_hp * amount / 100.0;
        let events_before = self.events.len();
        match effect {
            Effect::Heal(_) => self.heal(share_of_hp, || origin.name.clone()),
            Effect::Barrier(_) => self.raise_barrier(share_of_hp),
            Effect::LoseHp(_) => self.pay_hp(origin.name.clone(), amount, Weight::Tick),
            Effect::Scrap(_) => self.gain_scrap(amount, cause.position),
            Effect::Deflect { radius } => self.deflect(cause.position, radius * area),
            Effect::Pull { radius } => self.pull(cause.position, radius * area),
            Effect::Spill { surface, ahead, .. } => {
                let way = vec2(ahead * player.body.facing.sign(), 0.0);
                // It stops short of a wall.
                let open = self.room.raycast(cause.position, way).map_or(1.0, |it| it.0 * 0.9);
                let spill = Spill { surface: *surface, width: amount };
                self.spill_own(spill, cause.position + way * open, cause.chain);
            }
            Effect::Summon { minion, count } => {
                (0..count.unwrap_or(1))
                    .for_each(|_| self.summon(minion.get_ref(), origin.strength.scale, cause));
            }
            Effect::Recharge(_) => {
                let cooling = player.skills.iter().flatten().any(|skill| skill.remaining > 0.0);
                self.recharge_skills(amount);
                return cooling;
            }
            Effect::Phase(_) => {
                player.invulnerable = player.invulnerable.max(ticks(amount));
                return true;
            }
            Effect::RefillDash => {
                let spent = player.dash_charges < player.max_dash_charges;
                player.dash_charges += u32::from(spent);
                return spent;
            }
            Effect::Cleanse => return !std::mem::take(&mut player.statuses.0).is_empty(),
            Effect::Inflict { status, radius } => {
                let victims = match radius {
                    Some(radius) => self.enemies_within(cause.position, radius * area),
                    None => self.one_enemy(cause).into_iter().collect(),
                };
                victims.iter().for_each(|&index| {
                    self.afflict_enemy(index, *status, origin.strength.scale, cause.chain)
                });
                return !victims.is_empty();
            }
            Effect::Buff { modifier, seconds, stacks } => {
                let &Modifier { stat, op, tags, .. } = modifier;
                let source = origin.name.clone();
                let buff = Buff {
                    key,
                    source,
                    stat,
                    op,
                    tags,
                    value: amount,
                    stacks: 1,
                    ticks: ticks(*seconds),
                };
                return player.stack(buff, stacks.unwrap_or(1).into());
            }
            Effect::Damage(damage) => {
                self.deal(damage, &origin.name, amount, cause);
                // Only a strike or an arc needs an enemy in order to be seen.
                if !matches!(damage.shape, Shape::Strike | Shape::Arc(_)) {
                    return true;
                }
            }
        }
        self.events.len() > events_before
    }

    /// The enemy of the cause while it lives, or else the nearest.
    fn one_enemy(&self, cause: &Cause) -> Option<usize> {
        let involved = self
            .state
            .enemies
            .iter()
            .position(|enemy| Some(enemy.uid) == cause.enemy && enemy.targetable());
        involved.or_else(|| self.nearest_enemy(cause.position, SEEK_RANGE, |_| true))
    }

    fn raise_barrier(&mut self, amount: f32) {
        let player = &mut self.state.player;
        let amount =
            amount.min(player.max_hp * self.rules.combat.barrier_limit / 100.0 - player.barrier);
        if amount > 0.0 {
            player.barrier += amount;
            self.events.push(Event::BarrierGained { amount });
        }
    }

    fn deflect(&mut self, centre: Vec2, radius: f32) {
        let caught =
            |it: &mut Projectile| it.team == Team::Enemy && it.position.distance(centre) <= radius;
        for Projectile { position, team, velocity, blow, .. } in
            self.state.projectiles.extract_if(.., caught)
        {
            self.events.push(Event::Impact {
                position,
                normal: velocity.direction() * -1.0,
                team,
                tags: blow.tags,
                bounced: true,
            });
        }
    }

    fn pull(&mut self, centre: Vec2, radius: f32) {
        for index in self.enemies_within(centre, radius) {
            let from = self.state.enemies[index].body.centre();
            // A staggered body slides about a fifth of a second's worth of its speed.
            self.push_enemy(index, (centre.x - from.x) * 4.0, true);
            self.events.push(Event::Arc { from: centre, to: from, tags: Tags::of([Tag::Kinetic]) });
        }
    }

    fn deal(&mut self, effect: &DamageEffect, name: &Id, percent: f32, cause: &Cause) {
        let tags = cause.tags.union(effect.shape.tags()).with(effect.element);
        let blow = Blow {
            inflict: effect.inflict,
            chain: cause.chain,
            ..self.build.blow(name, percent, tags)
        };
        let centre = cause.position;
        let area = self.tagged_stat(Stat::Area, blow.tags);
        let forceful = Blow { knockback: AREA_KNOCKBACK, ..blow.clone() };
        match effect.shape {
            Shape::Strike => {
                self.arc(self.one_enemy(cause), 1, self.state.player.body.centre(), &blow)
            }
            Shape::Arc(count) => {
                let another =
                    self.nearest_enemy(centre, SEEK_RANGE, |enemy| Some(enemy.uid) != cause.enemy);
                self.arc(another.or_else(|| self.one_enemy(cause)), count, centre, &blow);
            }
            Shape::Shockwave(radius) => {
                self.release_shockwave(Team::Player, centre, radius * area, forceful)
            }
            Shape::Blast(radius) => self.blast(Team::Player, centre, radius * area, &forceful),
            Shape::Fan(count) => self.volley(
                ProjectileKind::Bullet,
                count,
                6.0 * f32::from(count),
                0.0,
                &blow,
                cause,
            ),
            Shape::Nova(count) => self.volley(
                ProjectileKind::Pellet,
                count,
                360.0,
                180.0 / f32::from(count.max(1)),
                &blow,
                cause,
            ),
            Shape::Missiles(count) => {
                self.volley(ProjectileKind::Missile, count, 90.0, 60.0, &blow, cause)
            }
            Shape::Field { radius, seconds } => {
                let feet = vec2(centre.x, self.room.floor_below(centre).unwrap_or(centre.y));
                let area = Rect::standing(feet, vec2(2.0 * radius * area, FIELD_HEIGHT));
                self.add_hazard(Team::Player, HazardKind::Field, area, [0.0, seconds], blow);
            }
        }
    }

    fn arc(&mut self, mut next: Option<usize>, count: u8, mut from: Vec2, blow: &Blow) {
        let mut struck = Vec::new();
        while let Some(index) = next.filter(|_| struck.len() < count.into()) {
            let Enemy { uid, body, .. } = self.state.enemies[index];
            self.events.push(Event::Arc { from, to: body.centre(), tags: blow.tags });
            self.hit_enemy(index, blow, Contact::from(from, &body));
            struck.push(uid);
            from = body.centre();
            next = self.nearest_enemy(from, self.rules.combat.leap_range, |enemy| {
                !struck.contains(&enemy.uid)
            });
        }
    }

    /// `count` projectiles over `width` degrees, about a line `tilt` degrees above the way that the
    /// player faces.
    fn volley(
        &mut self,
        kind: ProjectileKind,
        count: u8,
        width: f32,
        tilt: f32,
        blow: &Blow,
        cause: &Cause,
    ) {
        let sign = self.state.player.body.facing.sign();
        let speed = if kind == ProjectileKind::Missile { MISSILE_SPEED } else { BOLT_SPEED };
        // Shards that start inside an enemy leave it alone; missiles come back for it.
        let inside = |uid: &Uid| {
            self.state.enemy(*uid).is_some_and(|it| it.body.rect().distance(cause.position) == 0.0)
        };
        let spared = cause.enemy.filter(|uid| kind != ProjectileKind::Missile && inside(uid));
        for index in 0..count.into() {
            let velocity = vec2(sign * speed, 0.0)
                .rotated((tilt + fan_angle(index, count.into(), width)) * sign);
            let projectile = self.launch(
                kind,
                cause.position,
                velocity,
                BOLT_RANGE,
                Blow { knockback: 1.0, ..blow.clone() },
            );
            projectile.flight.struck.extend(spared);
        }
    }
}

impl Player {
    /// Starts a buff, or renews it with one more stack. Returns whether it grew.
    fn stack(&mut self, buff: Buff, most: u32) -> bool {
        let Some(running) = self.buffs.iter_mut().find(|running| running.key == buff.key) else {
            self.buffs.push(buff);
            return true;
        };
        let grew = running.stacks < most;
        *running = Buff { stacks: running.stacks + u32::from(grew), ..buff };
        grew
    }
}

impl Shape {
    pub(crate) fn tags(self) -> Tags {
        match self {
            Self::Strike | Self::Arc(_) => Tags::NONE,
            Self::Shockwave(_) | Self::Blast(_) => Tags::of([Tag::Area]),
            Self::Fan(_) | Self::Nova(_) | Self::Missiles(_) => Tags::of([Tag::Projectile]),
            Self::Field { .. } => Tags::of([Tag::Area, Tag::Lingering]),
        }
    }
}
