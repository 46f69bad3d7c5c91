//! What a room holds besides its fighters: surfaces on its floors, stalls and its objective.

use serde::{Deserialize, Serialize};

use super::{State, Timer};
use crate::id::Uid;
use crate::items::Item;
use crate::math::{Rect, Vec2, vec2};
use crate::physics::Body;
use crate::rules::law::Law;
use crate::rules::{Rules, Surface, Word};

/// A span of one floor that a surface covers. No two overlap.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Patch {
    pub uid: Uid,
    /// See [`Rules::surface`].
    pub surface: Word,
    /// Draw exactly from here to `right`.
    pub left: f32,
    pub right: f32,
    /// The height of the floor.
    pub floor: f32,
    /// More of the same surface renews it.
    pub life: Timer,
    /// Steps since it was laid.
    pub age: u32,
}

impl Patch {
    pub fn middle(&self) -> Vec2 {
        vec2((self.left + self.right) / 2.0, self.floor)
    }

    /// The thin box in which a blow touches it.
    pub(crate) fn film(&self) -> Rect {
        Rect { min: vec2(self.left, self.floor - 0.05), max: vec2(self.right, self.floor + 0.1) }
    }

    pub(crate) fn spans(&self, x: f32) -> bool {
        (self.left..self.right).contains(&x)
    }

    /// By the middle of its feet.
    pub fn bears(&self, body: &Body) -> bool {
        body.grounded && body.position.y == self.floor && self.spans(body.position.x)
    }
}

/// Somewhere to trade or craft, once the room is clear.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stall {
    pub kind: StallKind,
    pub position: Vec2,
    /// Take one with [`Command::Buy`](crate::Command::Buy).
    pub offers: Vec<Offer>,
    /// How often it has been used.
    pub uses: u32,
}

impl Stall {
    /// It has nothing left to give.
    pub fn is_spent(&self) -> bool {
        self.kind != StallKind::Bench && self.offers.is_empty()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StallKind {
    /// It sells all that it has, for scrap.
    Merchant,
    /// It rerolls, locks and upgrades: see [`State::craft_price`].
    Bench,
    /// It gives one of its offers.
    Shrine,
    /// It gives one of its offers, for maximum HP.
    Bargain,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub item: Item,
    pub scrap: u32,
    /// The percentage of maximum HP that it takes, for the rest of the run.
    pub max_hp: f32,
}

/// How a room's objective stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mission {
    pub goal: Goal,
    /// For a hold, the time held. For a hunt or a vault, the time used.
    pub timer: Timer,
    /// `None` until it is decided.
    pub won: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    /// Be within `radius` of the room's pedestal.
    Hold { radius: f32 },
    /// Reach a door. `level` is the height of the flood.
    Escape { level: f32 },
    /// Kill the quarry, which comes with the first wave.
    Hunt { quarry: Option<Uid> },
    /// Clear the room. The vault stands at the pedestal.
    Vault,
}

impl Goal {
    pub fn id(self) -> &'static str {
        match self {
            Self::Hold { .. } => "hold",
            Self::Escape { .. } => "escape",
            Self::Hunt { .. } => "hunt",
            Self::Vault => "vault",
        }
    }
}

impl State {
    pub fn patch_under(&self, body: &Body) -> Option<&Patch> {
        self.patches.iter().find(|patch| patch.bears(body))
    }

    pub fn surface_under<'a>(&self, rules: &'a Rules, body: &Body) -> Option<&'a Surface> {
        rules.surface(self.patch_under(body)?.surface)
    }

    /// The share of a bare floor's grip that the player has.
    pub(crate) fn player_grip(&self, rules: &Rules) -> f32 {
        let surface = self.surface_under(rules, &self.player.body);
        surface
            .filter(|_| !self.build(rules).has(Law::SureFooted))
            .map_or(1.0, |it| it.grip / 100.0)
    }

    /// The goal of the room's objective, while it is undecided.
    pub fn goal(&self) -> Option<Goal> {
        self.room.mission.filter(|mission| mission.won.is_none()).map(|mission| mission.goal)
    }

    /// Whether the player is on the point that is to be held.
    pub fn is_holding(&self, rules: &Rules) -> bool {
        let distance = self.player.body.position.distance(self.layout(rules).pedestal);
        matches!(self.goal(), Some(Goal::Hold { radius }) if distance <= radius)
    }
}
