//! Projectiles. Each step's flight is a swept segment, so nothing tunnels, however fast.

use super::World;
use crate::math::cell;
use crate::physics::PIT_DEPTH;
use crate::stats::Blow;
use crate::*;

/// Beyond this many, the oldest are dropped.
const MOST_PROJECTILES: usize = 4096;
const HOMING_RANGE: f32 = 9.0;
const MISSILE_HOMING: f32 = 420.0;
/// A ray is over in a step, so it homes by as much as a bullet would in this time.
const RAY_HOMING_SECONDS: f32 = 0.15;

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
}

pub(super) fn is_ray(kind: ProjectileKind) -> bool {
    matches!(kind, ProjectileKind::Rail | ProjectileKind::Beam)
}

/// The angle of one of `count` things spread evenly over `width` degrees.
pub(super) fn fan_angle(index: u32, count: u32, width: f32) -> f32 {
    width * ((index as f32 + 0.5) / count as f32 - 0.5)
}
