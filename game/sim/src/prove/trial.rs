//! A staged fight on a bare floor.
//! The stage is reset before each step, so that the same moment comes round many times.

use std::sync::Arc;

use super::gauge::{Gauge, Moment};
use crate::math::ticks;
use crate::rules::vocabulary::*;
use crate::stats::{Blow, Build, Chain, Origin, RecentDeeds};
use crate::world::World;
use crate::*;

const WIDTH: u32 = 40;
const HOME: Vec2 = vec2(12.5, 2.0);
/// A dummy has so much HP that a hit barely changes its percentage.
const DUMMY_HP: f32 = 100_000.0;
/// High enough to be airborne and above an enemy, and low enough to still hit it.
const HOVER: f32 = 0.4;

/// The buttons that the pilot works.
#[derive(Clone, Copy, Default)]
pub(super) struct Routine {
    pub shoot: bool,
    pub strike: bool,
    pub run: bool,
    pub jump: bool,
    pub dash: bool,
    pub skill: bool,
}

/// Plain rules worn in both fights, to bring about what the rule on trial needs.
#[derive(Clone, Default)]
pub(super) struct Apparatus {
    pub modifiers: Vec<Modifier>,
    pub triggers: Vec<Trigger>,
    pub imbues: Vec<Imbue>,
    pub skill: Option<Skill>,
}

#[derive(Clone)]
pub(super) struct Trial<'a> {
    pub start: Start,
    pub seconds: f32,
    pub routine: Routine,
    pub apparatus: Apparatus,
    /// Kept true throughout.
    pub conditions: Vec<Condition>,
    pub dummy: Option<&'a EnemyKind>,
    /// Where the dummies stand, from the player. The first is the one that conditions are about.
    pub places: Vec<Vec2>,
    /// The first dummy fights back.
    pub hostile: bool,
    /// How many of the dummies die to any hit.
    pub frail: usize,
    /// Applied to the state before each step.
    pub upkeep: Vec<fn(&mut World)>,
}

impl Trial<'_> {
    pub fn run(&self, rules: &Rules, start: &Start, gauge: &Gauge) -> f32 {
        let Ok(mut state) = State::starting(rules, 1, start) else { return 0.0 };
        state.build = Arc::new(self.build(rules, &state)).into();
        let room = Room::level(WIDTH);
        let mut dummies = vec![None; self.places.len()];
        let mut samples = Vec::new();
        let mut world = World::new(rules, &mut state);
        world.follow_build();
        world.enter(&room, Visit::default());
        world.state.player.body.teleport(HOME);
        world.state.player.hp = world.state.player.usable_hp();
        while state.room.age < ticks(self.seconds) && state.outcome.is_none() {
            // The first step begins a real wave; the dummies then take its place.
            if state.room.age > 0 && state.hit_stop == 0 {
                let mut world = World::within(rules, &room, &mut state);
                self.stage_player(&mut world);
                self.stage_dummies(&mut world, &mut dummies);
                self.upkeep.iter().for_each(|upkeep| upkeep(&mut world));
            }
            let buttons = self.routine.buttons(&state);
            let frozen = state.hit_stop > 0;
            let mut world = World::within(rules, &room, &mut state);
            world.advance(buttons);
            if !frozen {
                samples.extend(gauge.sample(&Moment { state: world.state, events: &world.events }));
            }
        }
        gauge.reading(&samples)
    }

    fn build(&self, rules: &Rules, state: &State) -> Build {
        let Apparatus { modifiers, triggers, imbues, skill } = &self.apparatus;
        let name = Id::from("apparatus");
        let origin = Origin {
            id: name.clone(),
            name: name.clone(),
            label: name,
            strength: Strength::rolled(0.0),
        };
        let mut build = Build::compile(rules, &state.inventory);
        build.add(
            &origin,
            Grants { modifiers, triggers, imbues, skill: skill.as_ref(), amplifiers: &[] },
        );
        build
    }

    fn stage_player(&self, world: &mut World) {
        let tick = world.state.tick;
        let player = &mut world.state.player;
        if !self.routine.run {
            player.body.position.x = HOME.x;
            player.body.facing = Facing::Right;
            player.body.velocity.x = 0.0;
        }
        player.hp = player.usable_hp() * 0.6;
        player.barrier = 0.0;
        player.memory = RecentDeeds::default();
        for condition in &self.conditions {
            match *condition {
                Condition::Airborne | Condition::FromAbove if !self.routine.jump => {
                    player.body.position.y = HOME.y + HOVER;
                    player.body.velocity.y = 0.0;
                    player.body.grounded = false;
                }
                Condition::Moving if !self.routine.run => player.body.velocity.x = 5.0,
                Condition::HpBelow(percent) => {
                    player.hp = (player.max_hp * percent / 100.0 * 0.9).min(player.usable_hp())
                }
                Condition::Unharmed => player.hp = player.usable_hp(),
                Condition::HasBarrier => player.barrier = 2.0,
                Condition::Recently(deed) => player.memory.note(deed, tick),
                _ => {}
            }
        }
        let room = &mut world.state.room;
        room.wave_count = room.wave + 1;
        room.wave_delay = u32::MAX;
        world.state.drops.clear();
    }

    fn stage_dummies(&self, world: &mut World, dummies: &mut [Option<Uid>]) {
        world.state.enemies.retain(|enemy| dummies.contains(&Some(enemy.uid)));
        let Some(kind) = self.dummy else { return };
        let rules = world.rules;
        for (index, (uid, place)) in dummies.iter_mut().zip(&self.places).enumerate() {
            let enemy = match world.state.enemies.iter().position(|enemy| Some(enemy.uid) == *uid) {
                Some(standing) => &mut world.state.enemies[standing],
                None => world.spawn(kind, HOME + *place, &[]),
            };
            *uid = Some(enemy.uid);
            enemy.body.teleport(HOME + *place);
            enemy.max_hp = DUMMY_HP;
            enemy.hp = if index < self.frail { 0.01 } else { DUMMY_HP };
            enemy.body.facing = Facing::of(-place.x);
            match (self.hostile && index == 0, &enemy.action) {
                (true, EnemyAction::Spawning(_)) => enemy.action = EnemyAction::Chasing,
                (true, _) => {}
                (false, _) => enemy.action = EnemyAction::Noticing(Timer::new(DUMMY_HP)),
            }
            if index == 0 {
                self.conditions
                    .iter()
                    .for_each(|condition| stage_target(rules, kind, enemy, *condition));
            }
        }
    }
}

fn stage_target(rules: &Rules, kind: &EnemyKind, enemy: &mut Enemy, condition: Condition) {
    match condition {
        Condition::TargetIs(status) => {
            enemy.statuses.add(rules, status, 1.0, Chain::default());
        }
        Condition::TargetHpBelow(percent) => {
            enemy.hp = enemy.hp.min(enemy.max_hp * percent / 100.0 * 0.9)
        }
        Condition::TargetUnharmed => enemy.max_hp = enemy.hp,
        Condition::TargetElite => enemy.elite = vec!["dummy".into()],
        Condition::TargetAirborne => {
            enemy.body.position.y = HOME.y + HOVER;
            enemy.body.grounded = false;
        }
        Condition::FromBehind => enemy.body.facing = Facing::Right,
        Condition::TargetWindingUp => {
            if let Some(attack) = kind.attacks.first() {
                enemy.action = EnemyAction::Attacking {
                    attack: attack.id.clone(),
                    stage: Stage::Windup,
                    timer: Timer::new(DUMMY_HP),
                };
            }
        }
        _ => {}
    }
}

impl Routine {
    fn buttons(self, state: &State) -> Buttons {
        let age = state.room.age;
        let tapping = state.room.age % 4 < 2;
        let rightward = age % 120 < 60;
        // With both weapons in use they take turns, since a swing stops the gun.
        let blade_turn = self.strike && (!self.shoot || age % 240 < 120);
        let mut buttons =
            Buttons { strike: blade_turn, shoot: self.shoot && !blade_turn, ..Buttons::default() };
        buttons.left = self.run && !rightward;
        buttons.right = self.run && rightward;
        // Held through a whole rise, and pressed again on the way down.
        buttons.jump = self.jump && age % 30 < 27;
        buttons.dash = self.dash && tapping;
        buttons.skill_one = self.skill && tapping;
        // Both ways at once starts the wave and goes nowhere.
        if age == 0 { Buttons { left: true, right: true, ..Buttons::default() } } else { buttons }
    }
}

/// Keeps an enemy shot hanging over the player's head.
pub(super) fn hang_a_shot(world: &mut World) {
    if world.state.projectiles.iter().all(|projectile| projectile.team != Team::Enemy) {
        let blow = Blow::new("Dummy".into(), 1.0, Tags::NONE);
        let flight = Flight { range: 1.0, ..Flight::default() };
        world.add_projectile(
            Team::Enemy,
            ProjectileKind::Orb,
            HOME + vec2(0.0, 2.0),
            Vec2::ZERO,
            blow,
            flight,
        );
    }
}

pub(super) fn chill_the_player(world: &mut World) {
    if world.state.room.age % 120 == 1 {
        world.afflict_player(Status::CHILLED);
    }
}
