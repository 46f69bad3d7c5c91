//! What a stat should come to. This is the manual's formula, written apart from `stats` so that a
//! fault there cannot hide here.

use crate::rules::Unit;
use crate::rules::vocabulary::{Amount, Strength};
use crate::{Operation, Rules, Stat};

#[derive(Clone)]
pub(super) struct Prediction {
    pub stat: Stat,
    pub terms: Vec<(Operation, f32)>,
}

impl Prediction {
    /// With nothing worn.
    pub fn bare(stat: Stat) -> Self {
        Self { stat, terms: Vec::new() }
    }

    pub fn with(mut self, op: Operation, amount: f32) -> Self {
        self.terms.push((op, amount));
        self
    }

    pub fn value(&self, rules: &Rules) -> f32 {
        let base = match self.stat {
            Stat::MaxHp => rules.player.hp,
            Stat::CritChance => rules.combat.crit_chance,
            Stat::CritDamage => rules.combat.crit_damage,
            Stat::MinionLimit => rules.combat.minion_limit,
            Stat::DashCharges => 1.0,
            stat if stat.unit() == Unit::Ratio => 1.0,
            _ => 0.0,
        };
        self.starting_from(base, 1.0)
    }

    /// Flat additions count for `flat_share` of their amount.
    pub fn starting_from(&self, base: f32, flat_share: f32) -> f32 {
        let all = |op| self.terms.iter().filter(move |term| term.0 == op).map(|term| term.1);
        let flat = all(Operation::Flat).sum::<f32>() * flat_share;
        let increase = all(Operation::Increase).sum::<f32>();
        let more: f32 = all(Operation::More).map(|more| (1.0 + more / 100.0).max(0.0)).product();
        let value = (base + flat) * (100.0 + increase) / 100.0 * more;
        let (least, most) = self.stat.limits();
        all(Operation::AtLeast).fold(value, f32::max).clamp(least, most)
    }
}

/// An amount as it was rolled, before any amplifier.
pub(super) fn rolled(amount: Amount, strength: Strength) -> f32 {
    match amount {
        Amount::Fixed(value) => value,
        Amount::Rolled(_) => strength.roll,
    }
}

pub(super) fn amplified(amount: Amount, strength: Strength) -> f32 {
    rolled(amount, strength) * strength.scale
}
