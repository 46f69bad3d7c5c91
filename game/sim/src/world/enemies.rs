//! Enemies between attacks: arriving, patrolling, chasing, fleeing and reeling.

use super::World;
use super::gaits::{GRIP, carry, follow, hover};
use crate::math::count_down;
use crate::rules::creatures::Movement;
use crate::rules::surface::Spill;
use crate::rules::tier::factor;
use crate::*;

pub(super) const SPAWN_TICKS: u32 = 45;
const NOTICE_TICKS: f32 = 20.0;
const STAGGER_TICKS: f32 = 16.0;
/// An interrupted enemy cannot be interrupted again for this long, so that it cannot be held
/// helpless.
const POISE_TICKS: u32 = 100;
/// A shield-bearer takes this long to turn round, which is the player's opening.
const TURN_TICKS: u32 = 45;
/// Enemies come looking for the player once a room has gone on this long.
const HUNT_TICKS: u32 = 360;
/// Knockback does not move anything this heavy.
const IMMOVABLE: f32 = 10.0;
/// An enemy with a trail lays it this often.
const TRAIL_TICKS: u32 = 40;
/// One that flees looks for a new refuge when the player is this near to it.
const ALARM: f32 = 7.0;

impl World<'_> {
    /// What compounding by `percent` for each room passed has come to.
    pub(super) fn growth(&self, percent: f32) -> f32 {
        (0..self.state.room.depth)
            .fold(1.0, |factor: f32, _| (factor * (1.0 + percent / 100.0)).clamp(0.01, 1e6))
    }

    pub(crate) fn spawn(
        &mut self,
        kind: &EnemyKind,
        position: Vec2,
        elite: &[&EliteAffix],
    ) -> &mut Enemy {
        let run = &self.rules.run;
        let raised = |by_rank: f32, by_affix: fn(&EliteAffix) -> f32| {
            let rank = if elite.is_empty() { 1.0 } else { 1.0 + by_rank / 100.0 };
            elite.iter().fold(rank, |factor, affix| factor * (1.0 + by_affix(affix) / 100.0))
        };
        let hp = kind.hp * self.growth(run.enemy_hp_per_room) * raised(run.elite_hp, |it| it.hp);
        let damage =
            self.growth(run.enemy_damage_per_room) * raised(run.elite_damage, |it| it.damage);
        let tier = self.tier();
        let hp = hp * factor(tier.enemy_hp);
        let damage = damage * factor(tier.enemy_damage);
        let tempo = factor(tier.tempo);
        let names: Vec<&str> =
            elite.iter().map(|affix| affix.name.as_str()).chain([kind.name.as_str()]).collect();
        let facing = Facing::of(self.state.player.body.position.x - position.x);
        // No two are quite alike, so that a pack strings out.
        let speed = raised(0.0, |it| it.speed) * self.state.random.combat.between(0.88, 1.12);
        let rest = self.state.random.combat.below(40) as u32;
        let enemy = Enemy {
            uid: self.state.next_uid(),
            kind: kind.id.clone(),
            name: names.join(" ").into(),
            body: Body { facing, ..Body::new(position, kind.body_size()) },
            action: EnemyAction::Spawning(Timer::new(SPAWN_TICKS as f32)),
            hp,
            max_hp: hp,
            elite: elite.iter().map(|affix| affix.id.clone()).collect(),
            boss: kind.is_chief(),
            phase: 0,
            guarding: false,
            aim: vec2(facing.sign(), 0.0),
            since_hit: u32::MAX,
            statuses: Statuses::default(),
            pounce: None,
            mind: Mind { damage, speed, tempo, rest, ..Mind::default() },
        };
        self.events.push(Event::EnemySpawned {
            uid: enemy.uid,
            kind: enemy.kind.clone(),
            position,
        });
        self.state.enemies.push_mut(enemy)
    }

    pub(super) fn update_enemies(&mut self) {
        for index in 0..self.state.enemies.len() {
            let enemy = &mut self.state.enemies[index];
            enemy.since_hit = enemy.since_hit.saturating_add(1);
            match self.rules.enemy(&enemy.kind) {
                None => enemy.hp = 0.0,
                Some(_) if enemy.hp <= 0.0 => {}
                Some(_) if enemy.mind.frozen > 0 => enemy.mind.frozen -= 1,
                Some(kind) => self.update_enemy(index, kind),
            }
        }
    }

    fn update_enemy(&mut self, index: usize, kind: &EnemyKind) {
        // Nothing stops a pounce, which may be inside a wall just now.
        if self.state.enemies[index].pounce.is_some() {
            self.continue_attack(index, kind, 1.0);
            return;
        }
        let pace = self.pace(&self.state.enemies[index].statuses);
        self.regenerate(index);
        self.change_phase(index, kind);
        let enemy = &mut self.state.enemies[index];
        count_down(&mut enemy.mind.poise);
        let speed = kind.speed * enemy.mind.speed * pace;
        let wanted = match &mut enemy.action {
            EnemyAction::Spawning(timer) => {
                if timer.advance(1.0) {
                    enemy.action = EnemyAction::Patrolling;
                }
                None
            }
            EnemyAction::Noticing(timer) | EnemyAction::Staggered(timer) => {
                if timer.advance(1.0) {
                    enemy.action = EnemyAction::Chasing;
                }
                None
            }
            _ if pace == 0.0 => None,
            EnemyAction::Chasing if kind.flees => Some(self.flee(index) * speed),
            EnemyAction::Patrolling => Some(self.patrol(index, kind) * speed),
            EnemyAction::Chasing => Some(self.chase(index, kind) * speed),
            EnemyAction::Attacking { .. } => self.continue_attack(index, kind, pace),
        };
        let enemy = &mut self.state.enemies[index];
        let open = matches!(
            enemy.action,
            EnemyAction::Staggered(_) | EnemyAction::Attacking { stage: Stage::Recovery, .. }
        );
        enemy.guarding = kind.guard > 0.0 && pace > 0.0 && !open;
        if enemy.pounce.is_none() {
            self.walk(index, kind, wanted.unwrap_or_default());
        }
    }

    fn walk(&mut self, index: usize, kind: &EnemyKind, wanted: Vec2) {
        let before = self.state.enemies[index].body;
        let underfoot = self.state.surface_under(self.rules, &before);
        let slippery = underfoot.filter(|surface| !kind.immune.contains(&surface.id));
        let grip = GRIP * slippery.map_or(1.0, |surface| surface.grip / 100.0);
        let Enemy { body, mind, .. } = &mut self.state.enemies[index];
        carry(self.rules, self.room, kind.movement, body, &mut mind.leap, wanted, grip);
        let after = *body;
        let walks = before.grounded && after.grounded && !kind.is_chief();
        if walks && self.step_around(after.position).is_some() {
            self.state.enemies[index].body = Body { velocity: Vec2::ZERO, ..before };
        }
        let drips = after.grounded && after.velocity.x != 0.0;
        if let Some(surface) =
            kind.trail.filter(|_| drips && self.state.room.age.is_multiple_of(TRAIL_TICKS))
        {
            self.spill(Spill { surface, width: after.size.x + 0.6 }, after.position);
        }
    }

    /// It runs for whichever spawn point is furthest from the player.
    fn flee(&mut self, index: usize) -> Vec2 {
        let player = self.state.player.body.position;
        let Enemy { body, mind, .. } = &mut self.state.enemies[index];
        if mind.refuge.is_none_or(|refuge| refuge.distance(player) < ALARM) {
            let places = self.room.ground_spawns.iter().copied();
            mind.refuge = places.max_by(|a, b| a.distance(player).total_cmp(&b.distance(player)));
        }
        let refuge = mind.refuge.unwrap_or(body.position);
        let heading = follow(self.rules, self.room, body, &mut mind.leap, refuge);
        let heading = heading.unwrap_or((refuge.x - body.position.x).clamp(-1.0, 1.0));
        if heading.abs() > 0.1 {
            body.facing = Facing::of(heading);
        }
        vec2(heading, 0.0)
    }

    fn regenerate(&mut self, index: usize) {
        let enemy = &mut self.state.enemies[index];
        let percent: f32 = enemy
            .elite
            .iter()
            .filter_map(|id| self.rules.elite(id))
            .map(|it| it.regeneration)
            .sum();
        // It mends only while it is left alone, so a weak build can still finish it.
        if percent > 0.0 && enemy.since_hit > 2 * TICKS_PER_SECOND {
            enemy.hp = (enemy.hp + enemy.max_hp * percent / 100.0 * TICK_SECONDS).min(enemy.max_hp);
        }
    }

    fn change_phase(&mut self, index: usize, kind: &EnemyKind) {
        let enemy = &mut self.state.enemies[index];
        if kind
            .phases
            .get(enemy.phase)
            .is_some_and(|percent| enemy.hp * 100.0 <= enemy.max_hp * percent)
        {
            enemy.phase += 1;
            enemy.mind.tempo += self.rules.run.phase_tempo / 100.0;
            enemy.action = EnemyAction::Staggered(Timer::new(4.0 * STAGGER_TICKS));
            self.events.push(Event::PhaseChanged {
                uid: enemy.uid,
                phase: enemy.phase,
                position: enemy.body.position,
            });
            let phase = enemy.phase;
            if !self.room.later_phases.is_empty() || self.state.room.phase > 0 {
                self.state.room.phase = self.state.room.phase.max(phase);
                self.room = self.state.layout(self.rules);
            }
            if kind.boss && self.tier().escorts {
                self.spawn_escort();
            }
        }
    }

    /// Returns a share of the enemy's speed, as does `chase`.
    fn patrol(&mut self, index: usize, kind: &EnemyKind) -> Vec2 {
        let enemy = &mut self.state.enemies[index];
        let player = &self.state.player.body;
        let body = &mut enemy.body;
        let sees = body.centre().distance(player.centre()) <= kind.sight
            && self.room.line_of_sight(body.centre(), player.centre());
        let hunting = kind.flees || (self.state.room.age > HUNT_TICKS && !self.room.advancing);
        if (sees || hunting || enemy.since_hit < u32::MAX) && self.state.outcome.is_none() {
            body.facing = Facing::of(player.position.x - body.position.x);
            enemy.action = EnemyAction::Noticing(Timer::new(NOTICE_TICKS));
            self.events.push(Event::EnemyNoticed { uid: enemy.uid, position: body.position });
            return Vec2::ZERO;
        }
        if kind.movement == Movement::Fly || kind.movement == Movement::Fixed {
            return Vec2::ZERO;
        }
        let ahead = body.position + vec2(body.facing.sign() * (body.size.x / 2.0 + 0.4), 0.0);
        if body.grounded && (!self.room.supports(ahead) || !self.room.fits(ahead, body.size)) {
            body.facing = Facing::of(-body.facing.sign());
        }
        vec2(body.facing.sign() * 0.35, 0.0)
    }

    fn chase(&mut self, index: usize, kind: &EnemyKind) -> Vec2 {
        if self.try_attack(index, kind) {
            return Vec2::ZERO;
        }
        let enemy = &mut self.state.enemies[index];
        let quarry = self.state.player.body.position;
        let offset = quarry.x - enemy.body.position.x;
        let body = &mut enemy.body;
        enemy.mind.turning =
            if Facing::of(offset) == body.facing { 0 } else { enemy.mind.turning + 1 };
        if kind.guard > 0.0 && (1..TURN_TICKS).contains(&enemy.mind.turning) {
            return Vec2::ZERO;
        }
        body.facing = Facing::of(offset);
        // Each keeps a slightly different distance, so that a crowd does not stand in one spot.
        let standoff = kind.standoff * (1.0 + (enemy.uid.0 % 4) as f32 * 0.12);
        let closing = ((offset.abs() - standoff) * 1.5).clamp(-0.5, 1.0) * body.facing.sign();
        match kind.movement {
            Movement::Fixed => Vec2::ZERO,
            Movement::March => vec2(closing, 0.0),
            Movement::Fly => {
                hover(self.room, body, closing, self.state.player.footing.y + kind.altitude)
            }
            Movement::Run => {
                let heading = follow(
                    self.rules,
                    self.room,
                    body,
                    &mut enemy.mind.leap,
                    self.state.player.footing,
                );
                body.facing = heading.map_or(body.facing, Facing::of);
                vec2(heading.unwrap_or(closing), 0.0)
            }
        }
    }

    /// Knockback, and the interruption that a heavy blow brings.
    pub(super) fn shove_enemy(&mut self, index: usize, hit: &Hit, knockback: f32) {
        self.state.enemies[index].since_hit = 0;
        if !hit.blocked {
            let interrupts = hit.weight == Weight::Heavy || hit.tags.has(Tag::Area);
            self.push_enemy(index, knockback * Facing::of(hit.direction.x).sign(), interrupts);
        }
    }

    pub(super) fn push_enemy(&mut self, index: usize, speed: f32, interrupts: bool) {
        let enemy = &mut self.state.enemies[index];
        let Some(kind) = self.rules.enemy(&enemy.kind).filter(|kind| !kind.is_chief()) else {
            return;
        };
        if enemy.pounce.is_some() {
            return;
        }
        if kind.mass < IMMOVABLE && enemy.mind.leap.is_none() {
            enemy.body.velocity.x = (enemy.body.velocity.x + speed / kind.mass).clamp(-16.0, 16.0);
        }
        if interrupts && enemy.mind.poise == 0 {
            enemy.mind.poise = POISE_TICKS * (1 + enemy.elite.len() as u32);
            enemy.action = EnemyAction::Staggered(Timer::new(STAGGER_TICKS));
        }
    }

    pub(super) fn spawn_brood(&mut self, kind: &EnemyKind, count: u8, near: Vec2) {
        for index in 0..count {
            let beside = near + vec2(1.5 * (f32::from(index) - f32::from(count - 1) / 2.0), 0.5);
            let position = self.room.graph(self.rules).ground(beside) + vec2(0.0, kind.altitude);
            self.spawn(kind, position, &[]).mind.summoned = true;
        }
    }
}
