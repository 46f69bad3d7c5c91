//! The player, enemies and minions.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::id::{Id, Uid};
use crate::input::Buttons;
use crate::math::Vec2;
use crate::physics::Body;
use crate::routes::Link;
use crate::rules::Status;
use crate::stats::{Buff, Chain, RecentDeeds};

/// Progress through an action, in steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timer {
    pub elapsed: f32,
    pub length: f32,
}

impl Timer {
    pub(crate) fn new(length: f32) -> Self {
        Self { elapsed: 0.0, length }
    }

    /// From 0 to 1.
    pub fn fraction(self) -> f32 {
        if self.length > 0.0 { (self.elapsed / self.length).min(1.0) } else { 1.0 }
    }

    pub fn remaining(self) -> f32 {
        (self.length - self.elapsed).max(0.0)
    }

    /// Whether the action is over after `steps` more.
    pub(crate) fn advance(&mut self, steps: f32) -> bool {
        self.elapsed += steps;
        self.elapsed >= self.length
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Player {
    pub body: Body,
    pub action: PlayerAction,
    pub hp: f32,
    pub max_hp: f32,
    /// The top of the bar, which cannot be filled. It counts as missing.
    pub reserved_hp: f32,
    /// Absorbs damage before HP does.
    pub barrier: f32,
    /// Steps of invulnerability left after a hit. A dash is invulnerable too.
    pub invulnerable: u32,
    /// Steps since the gun last fired, for the arm's pose.
    pub since_shot: u32,
    pub dash_charges: u32,
    pub max_dash_charges: u32,
    /// Progress toward the next dash charge, from 0 to 1.
    pub dash_recharge: f32,
    /// The skills on the two skill buttons: the first two socketed chips that have one.
    pub skills: [Option<SkillSlot>; 2],
    pub statuses: Statuses,
    #[serde(default, skip_serializing_if = "crate::hash::is_default")]
    pub arms: Arms,
    pub(crate) buffs: Vec<Buff>,
    pub(crate) memory: RecentDeeds,
    pub(crate) controls: Controls,
    /// Seconds until each skill chip is ready, kept while it is out of its socket.
    pub(crate) skill_cooldowns: BTreeMap<Id, f32>,
    /// By trigger key.
    pub(crate) triggers: BTreeMap<u32, TriggerState>,
    /// Where a fall into a pit returns to.
    pub(crate) safe_ground: Vec2,
    /// Where the feet last stood, which is where enemies head for.
    pub(crate) footing: Vec2,
}

/// The state of weapons that have one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Arms {
    /// From 0 to 1, as is `heat`.
    pub charge: f32,
    pub heat: f32,
    /// The beam is off until `heat` is 0.
    pub overheated: bool,
    /// Steps for which the guard stays up.
    pub parry: u32,
    /// Steps until it can be raised again.
    pub parry_rest: u32,
    /// The next charge is full at once.
    #[serde(default, skip_serializing_if = "crate::hash::is_default")]
    pub primed: bool,
}

impl Player {
    /// The most that healing can reach.
    pub fn usable_hp(&self) -> f32 {
        self.max_hp - self.reserved_hp
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PlayerAction {
    /// Standing, running, jumping or falling, as the body says. The gun fires in this state.
    #[default]
    Free,
    Dashing(Timer),
    /// One swing of the blade; `combo` counts from 0. The cut comes at about a third of the timer.
    Striking {
        combo: usize,
        timer: Timer,
    },
    /// Diving at the floor with a hammer.
    Plunging,
    Staggered(Timer),
    Dead,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SkillSlot {
    pub chip: Id,
    pub name: Id,
    /// Seconds until it is ready.
    pub remaining: f32,
    pub cooldown: f32,
}

/// The short memories that make the controls forgiving. Counters are steps left.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Controls {
    pub held: Buttons,
    /// Presses not yet seen by a step in which the world moved.
    pub pressed: Buttons,
    pub jump_buffer: u32,
    pub dash_buffer: u32,
    pub strike_buffer: u32,
    pub ledge_grace: u32,
    pub dropping: u32,
    pub rising: bool,
    pub air_jumps_used: u32,
    pub dash_speed: f32,
    pub gun_cooldown: f32,
    pub next_combo: usize,
    pub combo_window: u32,
    /// Enemies already cut by this swing.
    pub cut: Vec<Uid>,
    pub stride: f32,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct TriggerState {
    pub ready_at: u32,
    pub count: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Enemy {
    pub uid: Uid,
    /// `scout`, `overseer` and so on: see [`Rules::enemy`](crate::Rules::enemy).
    pub kind: Id,
    /// With its elite affixes, as in "Molten Scout".
    pub name: Id,
    pub body: Body,
    pub action: EnemyAction,
    pub hp: f32,
    pub max_hp: f32,
    /// The affixes that make it an elite: see [`Rules::elite`](crate::Rules::elite).
    pub elite: Vec<Id>,
    /// A boss or a miniboss.
    pub boss: bool,
    /// A boss's phase, from 0.
    pub phase: usize,
    /// Its shield is up, and blocks hits from the front.
    pub guarding: bool,
    /// The unit direction of its next shot.
    pub aim: Vec2,
    /// Steps since it was last hit, for the flash.
    pub since_hit: u32,
    pub statuses: Statuses,
    #[serde(default, skip_serializing_if = "crate::hash::is_default")]
    pub pounce: Option<Pounce>,
    pub(crate) mind: Mind,
}

/// A leap or a burrow that is under way. It ends with the attack's active stage.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pounce {
    pub from: Vec2,
    pub to: Vec2,
    /// It cannot be seen or hit.
    pub underground: bool,
}

impl Enemy {
    pub(crate) fn targetable(&self) -> bool {
        let buried = self.pounce.is_some_and(|pounce| pounce.underground);
        self.hp > 0.0 && !buried && !matches!(self.action, EnemyAction::Spawning(_))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EnemyAction {
    /// Materialising: harmless, and cannot be hit.
    Spawning(Timer),
    Patrolling,
    /// It has just seen the player.
    Noticing(Timer),
    Chasing,
    /// `attack` is an id from the enemy's data file; the timer covers the current stage.
    Attacking {
        attack: Id,
        stage: Stage,
        timer: Timer,
    },
    Staggered(Timer),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// The telegraph.
    Windup,
    Active,
    Recovery,
}

/// What an enemy knows and intends, and how strong it was made.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Mind {
    pub damage: f32,
    pub speed: f32,
    pub tempo: f32,
    /// Steps until it may attack.
    pub rest: u32,
    pub frozen: u32,
    /// Steps until a hit can interrupt it again.
    pub poise: u32,
    /// Steps for which the player has been behind it.
    pub turning: u32,
    /// Volleys fired, or blows landed, in the current attack.
    pub released: u32,
    pub last_attack: Option<Id>,
    pub leap: Option<Link>,
    /// Summoned by another enemy: it drops nothing.
    pub summoned: bool,
    /// Where one that flees is heading.
    #[serde(default, skip_serializing_if = "crate::hash::is_default")]
    pub refuge: Option<Vec2>,
    /// The step at which its shield last sent a shot back.
    #[serde(default, skip_serializing_if = "crate::hash::is_default")]
    pub reflected_at: Option<u32>,
}

/// An ally with its own mind. It cannot be hurt, and lasts until its timer ends.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Minion {
    pub uid: Uid,
    /// `spark-drone`, `sentry` or `crawler`.
    pub kind: Id,
    pub body: Body,
    pub life: Timer,
    /// Steps since it last attacked.
    pub since_attack: u32,
    pub(crate) power: f32,
    pub(crate) leap: Option<Link>,
    pub(crate) chain: Chain,
}

/// The statuses on one character.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Statuses(pub(crate) Vec<Affliction>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Affliction {
    pub status: Status,
    pub stacks: u32,
    pub timer: Timer,
    /// Steps since it first took hold, which time its pulses.
    pub(crate) age: u32,
    pub(crate) chain: Chain,
}

impl Statuses {
    pub fn iter(&self) -> impl Iterator<Item = &Affliction> {
        self.0.iter()
    }

    pub fn has(&self, status: Status) -> bool {
        self.iter().any(|affliction| affliction.status == status)
    }
}
