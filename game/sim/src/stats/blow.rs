//! Damage on its way to a target.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Receipt, Situation};
use crate::id::{Id, Uid};
use crate::rules::surface::Spill;
use crate::rules::{Status, Tags, Weight};

/// The effects that led to this one.
/// An effect cannot retrigger itself within a chain, and a chain has an end.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Chain([Option<u32>; 3]);

impl Chain {
    /// `None` if the effect is already in the chain, or the chain is as long as it can be.
    pub fn extended(mut self, effect: u32) -> Option<Self> {
        if self.0.contains(&Some(effect)) {
            return None;
        }
        *self.0.iter_mut().find(|link| link.is_none())? = Some(effect);
        Some(self)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Blow {
    /// The name of the weapon, affix, chip, minion, status or attack.
    pub source: Id,
    pub base: f32,
    /// Flat bonuses are multiplied by this, so that a pellet does not gain what a slug does.
    pub flat_share: f32,
    pub tags: Tags,
    /// The tags before anything imbued it.
    pub native_tags: Tags,
    pub knockback: f32,
    pub weight: Weight,
    pub inflict: Option<Status>,
    pub chain: Chain,
    pub finisher: bool,
    /// Pierces, bounces and leaps so far.
    pub bounces: u32,
    /// The enemy that dealt it.
    pub attacker: Option<Uid>,
    /// Wherever it lands.
    #[serde(default, skip_serializing_if = "crate::hash::is_default")]
    pub leaves: Option<Spill>,
}

impl Blow {
    pub fn new(source: Id, base: f32, tags: Tags) -> Self {
        Self {
            source,
            base,
            flat_share: 1.0,
            tags,
            native_tags: tags,
            knockback: 0.0,
            weight: Weight::Light,
            inflict: None,
            chain: Chain::default(),
            finisher: false,
            bounces: 0,
            attacker: None,
            leaves: None,
        }
    }

    /// With its damage and its knockback multiplied.
    pub fn scaled(self, factor: f32) -> Self {
        Self {
            base: self.base * factor,
            flat_share: self.flat_share * factor,
            knockback: self.knockback * factor,
            ..self
        }
    }
}

/// A hit that was dealt, with all that is needed to evaluate it again with other equipment.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RecordedHit {
    pub blow: Blow,
    pub situation: Situation,
    /// The output of its weapon or effect in that situation, with what was worn then.
    pub worth: f32,
    /// It came from an affix or a chip, and not from a status or a minion.
    pub from_equipment: bool,
    /// The damage before overkill.
    pub amount: f32,
    pub receipt: Arc<Receipt>,
}
