//! The data of enemies' attacks, and the shapes of their telegraphs.

use serde::Deserialize;
use toml::Spanned;

use super::creatures::{EnemyKind, one};
use super::surface::Spill;
use super::{Status, Tag};
use crate::id::Id;

/// Times are in seconds.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Attack {
    pub id: Id,
    pub windup: f32,
    pub active: f32,
    pub recovery: f32,
    /// The least and most horizontal distance at which it is begun.
    pub range: [f32; 2],
    #[serde(default)]
    pub damage: f32,
    pub element: Option<Tag>,
    pub inflict: Option<Status>,
    /// Wherever it lands.
    pub leaves: Option<Spill>,
    /// The first phase in which it is used, counted from 1.
    #[serde(default = "one")]
    pub phase: u8,
    pub action: Action,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum Action {
    /// Moves forward, hurting what is within `reach` of its front.
    Lunge {
        reach: f32,
        speed: f32,
        hop: Option<f32>,
    },
    /// Flies at where the player was.
    Swoop {
        speed: f32,
    },
    /// `volleys` fans of `count` shots, `fan` degrees wide.
    Shoot {
        count: u8,
        fan: f32,
        speed: f32,
        volleys: u8,
        /// Degrees a second by which the shots turn toward the player.
        #[serde(default)]
        homing: f32,
    },
    Lob {
        count: u8,
        radius: f32,
    },
    Slam {
        radius: f32,
    },
    /// Waves along the floor, both ways.
    Quake {
        speed: f32,
        volleys: u8,
    },
    Pillars {
        count: u8,
        spacing: f32,
        /// Each comes down where the player is by then.
        #[serde(default = "one")]
        volleys: u8,
    },
    Summon {
        enemy: Spanned<Id>,
        count: u8,
    },
    /// Reappears on the player's other side.
    Blink {
        distance: f32,
    },
    /// A level band, between two heights above its floor, that lasts for the active stage.
    Beam {
        length: f32,
        heights: [f32; 2],
        #[serde(default)]
        both_ways: bool,
    },
    /// `volleys` walls that sweep toward the player.
    Wall {
        speed: f32,
        height: f32,
        #[serde(default = "one")]
        volleys: u8,
    },
    /// Jumps to where the player stood.
    Leap {
        radius: f32,
    },
    /// Goes there under the floor, where nothing can hit it.
    Burrow {
        radius: f32,
    },
    /// Drags the player toward it, and then blasts.
    Pull {
        speed: f32,
        radius: f32,
    },
    /// Blows up, and takes other enemies with it.
    Detonate {
        radius: f32,
    },
    /// Repairs other enemies by a percentage of their HP.
    Mend {
        radius: f32,
        percent: f32,
    },
    /// Gives other enemies a status.
    Ward {
        radius: f32,
        status: Status,
    },
}

/// The shape of an enemy's attack, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Threat {
    /// A swipe or a charge that covers the floor to `reach` in front of the enemy's middle.
    Lunge {
        reach: f32,
    },
    /// A dive along [`Enemy::aim`](crate::Enemy::aim).
    Swoop {
        reach: f32,
    },
    /// Shots along [`Enemy::aim`](crate::Enemy::aim).
    Shot {
        fan_degrees: f32,
    },
    /// Bombs thrown at the player, each with this blast radius.
    Bomb {
        radius: f32,
    },
    /// A shockwave from the enemy's feet.
    Slam {
        radius: f32,
    },
    /// Waves along the floor, both ways.
    Quake,
    /// Hazards, which have warnings of their own.
    Pillars,
    Summon,
    Blink,
    /// It will fill [`State::beam_of`](crate::State::beam_of).
    Beam,
    /// A moving wall, to be dashed through.
    Wall {
        height: f32,
    },
    /// It comes down where [`Enemy::pounce`](crate::Enemy::pounce) says, as its active stage ends.
    Leap {
        radius: f32,
    },
    /// The same, from under the floor.
    Burrow {
        radius: f32,
    },
    /// It drags the player in, and blasts this radius as its active stage ends.
    Pull {
        radius: f32,
    },
    /// It blows itself up.
    Blast {
        radius: f32,
    },
    /// It helps the enemies near it.
    Aid {
        radius: f32,
    },
}

impl EnemyKind {
    /// What the attack with this id will do, for drawing its telegraph.
    pub fn threat(&self, attack: &str) -> Option<Threat> {
        let attack = self.attack(attack)?;
        Some(match attack.action {
            Action::Lunge { reach, speed, .. } => {
                Threat::Lunge { reach: self.size[0] / 2.0 + reach + speed * attack.active }
            }
            Action::Swoop { speed } => Threat::Swoop { reach: speed * attack.active },
            Action::Shoot { fan, .. } => Threat::Shot { fan_degrees: fan },
            Action::Lob { radius, .. } => Threat::Bomb { radius },
            Action::Slam { radius } => Threat::Slam { radius },
            Action::Quake { .. } => Threat::Quake,
            Action::Pillars { .. } => Threat::Pillars,
            Action::Summon { .. } => Threat::Summon,
            Action::Blink { .. } => Threat::Blink,
            Action::Beam { .. } => Threat::Beam,
            Action::Wall { height, .. } => Threat::Wall { height },
            Action::Leap { radius } => Threat::Leap { radius },
            Action::Burrow { radius } => Threat::Burrow { radius },
            Action::Pull { radius, .. } => Threat::Pull { radius },
            Action::Detonate { radius } => Threat::Blast { radius },
            Action::Mend { radius, .. } | Action::Ward { radius, .. } => Threat::Aid { radius },
        })
    }
}
