//! Projectiles. Each step's flight is a swept segment, so nothing tunnels, however fast.

use super::World;
use super::damage::Contact;
use crate::math::cell;
use crate::physics::PIT_DEPTH;
use crate::stats::Blow;
use crate::*;

/// Beyond this many, the oldest are dropped.
const MOST_PROJECTILES: usize = 4096;
const HOMING_RANGE: f32 = 9.0;
const MISSILE_HOMING: f32 = 420.0;
const FRAGMENT_FAN: f32 = 50.0;
const FRAGMENT_RANGE: f32 = 7.0;
/// A ray's fragments fly slowly enough to be seen.
const RAY_FRAGMENT_SPEED: f32 = 30.0;
/// A ray is over in a step, so it homes by as much as a bullet would in this time.
const RAY_HOMING_SECONDS: f32 = 0.15;
/// A disc goes through enemies anyway, so a pierce carries it this many metres further.
const DISC_PIERCE_RANGE: f32 = 2.0;
/// A lobbed shot that goes on after a burst keeps this share of its damage.
const LEFT_AFTER_A_BURST: f32 = 0.5;
const REFLECT_TICKS: u32 = 40;
const REFLECT_SPEED: f32 = 8.0;
/// A shot sent back from nearer than this could not be avoided.
const REFLECT_DISTANCE: f32 = 3.0;

/// The enemies that reach into each metre-wide column of the room.
pub(super) struct EnemiesByColumn(Vec<Vec<usize>>);

impl EnemiesByColumn {
    fn of(enemies: &[Enemy], room: &Room) -> Self {
        let mut columns = Self(vec![Vec::new(); room.columns as usize]);
        for (index, enemy) in enemies.iter().enumerate().filter(|(_, enemy)| enemy.targetable()) {
            let span = columns.span(enemy.body.rect().min.x, enemy.body.rect().max.x);
            columns.0[span].iter_mut().for_each(|column| column.push(index));
        }
        columns
    }

    fn span(&self, left: f32, right: f32) -> std::ops::RangeInclusive<usize> {
        let column = |x| cell(x).clamp(0, self.0.len() as i32 - 1) as usize;
        column(left)..=column(right)
    }
}

/// With fewer projectiles than this, sorting the enemies costs more than it saves.
const WORTH_SORTING: usize = 24;

impl World<'_> {
    /// Adds one of the player's projectiles, with all that the build does to it.
    pub(crate) fn launch(
        &mut self,
        kind: ProjectileKind,
        from: Vec2,
        velocity: Vec2,
        range: f32,
        blow: Blow,
    ) -> &mut Projectile {
        let stat = |stat| self.tagged_stat(stat, blow.tags);
        let flight = Flight {
            range,
            homing: stat(Stat::Homing)
                + if kind == ProjectileKind::Missile { MISSILE_HOMING } else { 0.0 },
            pierce: stat(Stat::Pierce) as u32,
            ricochet: stat(Stat::Ricochet) as u32,
            split: stat(Stat::Split) as u32,
            chain: stat(Stat::Chain) as u32,
            ..Flight::default()
        };
        let velocity = velocity * stat(Stat::ProjectileSpeed);
        self.add_projectile(Team::Player, kind, from, velocity, blow, flight)
    }

    pub(crate) fn add_projectile(
        &mut self,
        team: Team,
        kind: ProjectileKind,
        position: Vec2,
        velocity: Vec2,
        blow: Blow,
        flight: Flight,
    ) -> &mut Projectile {
        let radius = match kind {
            ProjectileKind::Bullet | ProjectileKind::Pellet | ProjectileKind::Beam => 0.08,
            ProjectileKind::Missile | ProjectileKind::Orb | ProjectileKind::Rail => 0.18,
            ProjectileKind::Bomb => 0.25,
            ProjectileKind::Wave | ProjectileKind::Disc => 0.4,
        };
        let uid = self.state.next_uid();
        let projectile = Projectile {
            uid,
            team,
            kind,
            position,
            previous: position,
            velocity,
            radius,
            age: 0,
            blow,
            flight,
        };
        self.state.projectiles.push_mut(projectile)
    }

    pub(super) fn update_projectiles(&mut self) {
        let mut flying = std::mem::take(&mut self.state.projectiles);
        let columns = (flying.len() >= WORTH_SORTING)
            .then(|| EnemiesByColumn::of(&self.state.enemies, self.room));
        flying.retain_mut(|projectile| self.fly(projectile, columns.as_ref()));
        flying.append(&mut self.state.projectiles);
        flying.drain(..flying.len().saturating_sub(MOST_PROJECTILES));
        self.state.projectiles = flying;
    }

    /// Returns whether the projectile lives on.
    pub(super) fn fly(
        &mut self,
        projectile: &mut Projectile,
        columns: Option<&EnemiesByColumn>,
    ) -> bool {
        projectile.age += 1;
        if projectile.flight.hanging > 0 {
            self.hang(projectile);
            return true;
        }
        projectile.velocity.y -= projectile.flight.gravity * TICK_SECONDS;
        if projectile.flight.returning && !self.fly_home(projectile) {
            return false;
        }
        if projectile.flight.homing > 0.0 {
            self.home(projectile);
        }
        let mut distance =
            (projectile.velocity.length() * TICK_SECONDS).min(projectile.flight.range);
        projectile.flight.range -= distance;
        let is_disc = projectile.kind == ProjectileKind::Disc;
        // Every turn of this loop uses up a pierce, a leap or a bounce.
        loop {
            let travel = projectile.velocity.direction() * distance;
            let wall = self
                .room
                .raycast(projectile.position, travel)
                .or_else(|| self.bomb_landing(projectile, travel))
                .filter(|_| !projectile.flight.returning);
            let open = travel * wall.map_or(1.0, |(fraction, _)| fraction);
            let victim = match projectile.team {
                Team::Player => self.first_enemy(projectile, open, columns),
                Team::Enemy => self.meets_player(projectile, open).map(|fraction| (fraction, 0)),
            };
            let flown = open * victim.map_or(1.0, |(fraction, _)| fraction);
            self.show_ray(projectile, flown);
            projectile.position += flown;
            distance = (distance - flown.length()).max(0.0);
            let lives = match (victim, wall) {
                (Some((_, index)), _) if projectile.team == Team::Player => {
                    self.strike_enemy(projectile, index)
                }
                (Some(_), _) => self.strike_player(projectile),
                (None, Some(_)) if is_disc && projectile.flight.ricochet == 0 => {
                    return self.turn_back(projectile);
                }
                (None, None) if is_disc && projectile.flight.range <= 0.0 => {
                    return self.turn_back(projectile);
                }
                (None, Some((_, normal))) => self.strike_wall(projectile, normal),
                (None, None) => return self.still_flying(projectile),
            };
            if !lives {
                return false;
            }
        }
    }

    fn show_ray(&mut self, projectile: &Projectile, flown: Vec2) {
        let Projectile { kind, position: from, ref blow, .. } = *projectile;
        if is_ray(kind) {
            let Blow { weight, tags, .. } = *blow;
            self.events.push(Event::Ray { from, to: from + flown, kind, weight, tags });
        }
    }

    fn still_flying(&self, projectile: &Projectile) -> bool {
        let on_floor = || self.room.supports(projectile.position - vec2(0.0, projectile.radius));
        projectile.flight.range > 0.0
            && projectile.position.y > PIT_DEPTH
            && (projectile.kind != ProjectileKind::Wave || on_floor())
    }

    /// Only bombs come down on one-way platforms.
    fn bomb_landing(&self, projectile: &Projectile, travel: Vec2) -> Option<(f32, Vec2)> {
        let falling = projectile.kind == ProjectileKind::Bomb && travel.y < 0.0;
        let floor = falling.then(|| self.room.floor_below(projectile.position))??;
        let fraction = (floor - projectile.position.y) / travel.y;
        (fraction <= 1.0).then_some((fraction.max(0.0), vec2(0.0, 1.0)))
    }

    fn home(&self, projectile: &mut Projectile) {
        let unstruck = |enemy: &Enemy| !projectile.flight.struck.contains(&enemy.uid);
        let target = match projectile.team {
            Team::Enemy => projectile.flight.struck.is_empty().then_some(self.state.player.body),
            Team::Player => (self.nearest_enemy(projectile.position, HOMING_RANGE, unstruck))
                .map(|index| self.state.enemies[index].body),
        };
        let Some(target) = target else { return };
        let heading = projectile.velocity;
        let wanted = target.centre() - projectile.position;
        let angle = libm::atan2f(
            heading.x * wanted.y - heading.y * wanted.x,
            heading.x * wanted.x + heading.y * wanted.y,
        );
        let seconds = if is_ray(projectile.kind) { RAY_HOMING_SECONDS } else { TICK_SECONDS };
        let most = projectile.flight.homing * seconds;
        projectile.velocity = heading.rotated(angle.to_degrees().clamp(-most, most));
    }

    fn first_enemy(
        &self,
        projectile: &Projectile,
        travel: Vec2,
        columns: Option<&EnemiesByColumn>,
    ) -> Option<(f32, usize)> {
        let from = projectile.position;
        let to = projectile.position + travel;
        let swept = Rect {
            min: vec2(from.x.min(to.x), from.y.min(to.y)),
            max: vec2(from.x.max(to.x), from.y.max(to.y)),
        };
        let swept = swept.grown(projectile.radius);
        let meets = |index: usize| {
            let enemy = &self.state.enemies[index];
            let rect = enemy.body.rect();
            let possible = rect.overlaps(swept)
                && enemy.targetable()
                && !projectile.flight.struck.contains(&enemy.uid);
            Some((possible.then(|| rect.grown(projectile.radius).sweep(from, travel))??, index))
        };
        let sooner = |a: &(f32, usize), b: &(f32, usize)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
        match columns {
            Some(columns) => columns.0[columns.span(swept.min.x, swept.max.x)]
                .iter()
                .flatten()
                .filter_map(|it| meets(*it))
                .min_by(sooner),
            None => (0..self.state.enemies.len()).filter_map(meets).min_by(sooner),
        }
    }

    fn meets_player(&self, projectile: &Projectile, travel: Vec2) -> Option<f32> {
        let fraction = self
            .state
            .player
            .body
            .rect()
            .grown(projectile.radius)
            .sweep(projectile.position, travel);
        fraction.filter(|_| projectile.flight.struck.is_empty())
    }

    /// A shot that does no harm flies on through.
    fn strike_player(&mut self, projectile: &mut Projectile) -> bool {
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

    fn strike_wall(&mut self, projectile: &mut Projectile, normal: Vec2) -> bool {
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
    fn strike_enemy(&mut self, projectile: &mut Projectile, index: usize) -> bool {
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

fn is_ray(kind: ProjectileKind) -> bool {
    matches!(kind, ProjectileKind::Rail | ProjectileKind::Beam)
}

/// The angle of one of `count` things spread evenly over `width` degrees.
pub(super) fn fan_angle(index: u32, count: u32, width: f32) -> f32 {
    width * ((index as f32 + 0.5) / count as f32 - 0.5)
}
