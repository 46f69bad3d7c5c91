//! One step of play. [`World::advance`] lists what happens, in order.

mod accuracy;
mod areas;
mod attack_effects;
mod attacks;
mod bench;
mod blade_actions;
mod checkpoint;
mod commands;
mod damage;
mod deaths;
mod drops;
mod effects;
mod enemies;
mod gaits;
mod gun_actions;
mod health;
mod impacts;
mod laws;
mod ledger;
mod minions;
mod movement;
mod objectives;
mod pounces;
mod projectiles;
mod rooms;
mod route;
mod stalls;
mod start;
mod statuses;
mod surfaces;
mod triggers;
mod vents;
mod waves;
mod weapons;

use std::collections::VecDeque;
use std::sync::Arc;

pub use self::accuracy::{HitChance, WeaponProfile};
pub use self::checkpoint::Checkpoint;
pub use self::start::{Start, StartError};
use crate::math::count_down;
use crate::stats::{Build, Context, Situation};
use crate::{Buttons, Event, Input, Room, Rules, Sector, Stat, State, Tags, Tier, Vec2};

/// Advances a run by one sixtieth of a second, and says what happened.
pub fn step(rules: &Rules, state: &mut State, input: &Input) -> Vec<Event> {
    let mut world = World::new(rules, state);
    let playing = world.state.outcome.is_none();
    for command in input.commands.iter().filter(|_| playing) {
        world.command(*command);
    }
    if !input.paused {
        world.advance(if playing { input.buttons } else { Buttons::default() });
    }
    world.keep_ledger();
    world.events
}

/// A state, with everything that a step needs at hand.
pub(crate) struct World<'a> {
    pub rules: &'a Rules,
    pub state: &'a mut State,
    pub room: &'a Room,
    pub build: Arc<Build>,
    pub events: Vec<Event>,
    /// How many of the events the ledger has.
    noted: usize,
    situation: Situation,
    /// Effects that have been set off and have not yet happened.
    pending: VecDeque<triggers::FiredTrigger>,
}

impl<'a> World<'a> {
    pub fn new(rules: &'a Rules, state: &'a mut State) -> Self {
        Self::within(rules, state.layout(rules), state)
    }

    /// In a room that need not be one of the rules'.
    pub fn within(rules: &'a Rules, room: &'a Room, state: &'a mut State) -> Self {
        let build = state.build(rules);
        let situation = Situation::of(state);
        let pending = VecDeque::new();
        Self { rules, state, room, build, events: Vec::new(), noted: 0, situation, pending }
    }

    pub fn advance(&mut self, buttons: Buttons) {
        self.state.tick += 1;
        self.remember_positions();
        self.read_buttons(buttons);
        if self.state.hit_stop > 0 {
            self.state.hit_stop -= 1;
            return;
        }
        count_down(&mut self.state.hit_stop_rest);
        let pressed = std::mem::take(&mut self.state.player.controls.pressed);
        self.move_player(pressed);
        self.use_weapons(pressed);
        self.update_player_effects(pressed);
        self.update_enemies();
        self.update_minions();
        self.update_projectiles();
        self.update_shockwaves();
        self.update_hazards();
        self.update_surfaces();
        self.update_statuses();
        self.run_pending_effects();
        self.remove_the_dead();
        self.update_objective();
        self.update_room();
        self.interact(pressed);
    }

    /// Presses made during hit-stop are kept until the world moves again.
    fn read_buttons(&mut self, buttons: Buttons) {
        let controls = &mut self.state.player.controls;
        controls.pressed = Buttons::from_bits(
            controls.pressed.bits() | buttons.pressed_since(controls.held).bits(),
        );
        controls.held = buttons;
    }

    fn remember_positions(&mut self) {
        let State { player, enemies, minions, projectiles, shockwaves, .. } = &mut *self.state;
        let bodies = enemies
            .iter_mut()
            .map(|it| &mut it.body)
            .chain(minions.iter_mut().map(|it| &mut it.body));
        bodies.chain([&mut player.body]).for_each(|body| body.previous = body.position);
        projectiles.iter_mut().for_each(|projectile| projectile.previous = projectile.position);
        shockwaves.iter_mut().for_each(|shockwave| shockwave.previous_radius = shockwave.radius);
    }

    fn sector(&self) -> &'a Sector {
        self.state.sector(self.rules)
    }

    fn tier(&self) -> &'a Tier {
        self.state.tier(self.rules)
    }

    fn situation(&self) -> Situation {
        self.situation.updated(self.state)
    }

    fn context<'b>(&'b self, situation: &'b Situation, tags: Tags) -> Context<'b> {
        Context { situation, buffs: &self.state.player.buffs, tags }
    }

    /// A stat that belongs to no hit, as it stood when the step began.
    fn stat(&self, stat: Stat) -> f32 {
        self.tagged_stat(stat, Tags::NONE)
    }

    fn tagged_stat(&self, stat: Stat, tags: Tags) -> f32 {
        self.build.value(stat, self.context(&self.situation, tags))
    }

    fn in_combat(&self) -> bool {
        !self.state.enemies.is_empty()
    }

    /// The index of the nearest enemy within `range` that can be hit and that `allowed` accepts.
    fn nearest_enemy(
        &self,
        to: Vec2,
        range: f32,
        allowed: impl Fn(&crate::Enemy) -> bool,
    ) -> Option<usize> {
        let distances = self
            .state
            .enemies
            .iter()
            .map(|enemy| (enemy, enemy.body.rect().distance(to)))
            .enumerate();
        let near = distances.filter(|(_, (enemy, distance))| {
            *distance <= range && enemy.targetable() && allowed(enemy)
        });
        near.min_by(|a, b| a.1.1.total_cmp(&b.1.1)).map(|(index, _)| index)
    }

    fn enemies_within(&self, centre: Vec2, radius: f32) -> Vec<usize> {
        let enemies = self.state.enemies.iter().enumerate();
        enemies
            .filter(|(_, it)| it.targetable() && it.body.rect().distance(centre) <= radius)
            .map(|it| it.0)
            .collect()
    }
}
