//! Tiers of difficulty. Each adds its rules to those of all below it.

use serde::Deserialize;
use toml::Spanned;

use super::text::{capitalised, change, number};
use super::{Operation, Rules};
use crate::id::Id;

/// Numbers are increases in percent, unless they say otherwise.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tier {
    pub id: Id,
    pub name: Id,
    pub(crate) order: i32,
    pub(crate) enemy_hp: f32,
    pub(crate) enemy_damage: f32,
    /// How much sooner enemies attack again.
    pub(crate) tempo: f32,
    pub(crate) wave_size: f32,
    /// Added to each wave's chance.
    pub(crate) elite_chance: f32,
    /// How many more each elite has.
    pub(crate) elite_affixes: u8,
    pub(crate) hazard_rate: f32,
    pub(crate) repair: f32,
    pub(crate) prices: f32,
    /// Dead enemies leave their sector's surface.
    pub(crate) leaks: bool,
    /// The damage of a shot that each enemy fires as it dies.
    pub(crate) parting_shot: f32,
    /// Bosses have the attacks of this many phases ahead.
    pub(crate) phases_ahead: u8,
    /// Each new phase of a boss brings an elite.
    pub(crate) escorts: bool,
    pub(crate) pursuer: Option<Pursuer>,
}

/// An enemy that joins a fight that drags on.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Pursuer {
    pub enemy: Spanned<Id>,
    pub seconds: f32,
}

/// What an increase in percent multiplies by.
pub(crate) fn factor(increase: f32) -> f32 {
    (1.0 + increase / 100.0).max(0.05)
}

impl Tier {
    /// This tier's rules with those below it.
    pub(crate) fn over(&self, below: &Self) -> Self {
        Self {
            id: self.id.clone(),
            name: self.name.clone(),
            order: self.order,
            enemy_hp: self.enemy_hp + below.enemy_hp,
            enemy_damage: self.enemy_damage + below.enemy_damage,
            tempo: self.tempo + below.tempo,
            wave_size: self.wave_size + below.wave_size,
            elite_chance: self.elite_chance + below.elite_chance,
            elite_affixes: self.elite_affixes.saturating_add(below.elite_affixes),
            hazard_rate: self.hazard_rate + below.hazard_rate,
            repair: self.repair + below.repair,
            prices: self.prices + below.prices,
            leaks: self.leaks || below.leaks,
            parting_shot: self.parting_shot + below.parting_shot,
            phases_ahead: self.phases_ahead.saturating_add(below.phases_ahead),
            escorts: self.escorts || below.escorts,
            pursuer: self.pursuer.clone().or_else(|| below.pursuer.clone()),
        }
    }

    /// A sentence for each thing that it adds.
    pub fn lines(&self, rules: &Rules) -> Vec<String> {
        let pursuer = self.pursuer.as_ref().and_then(|it| {
            let name = &rules.enemy(it.enemy.get_ref())?.name;
            Some(format!("a {name} joins a fight every {} s", number(it.seconds)))
        });
        let switches = [
            (self.leaks, "dead enemies leak their sector's surface"),
            (self.parting_shot > 0.0, "enemies fire a slow shot as they die"),
            (self.phases_ahead > 0, "bosses use the attacks of later phases"),
            (self.escorts, "each new phase of a boss brings an elite"),
            (self.elite_affixes > 0, "elites have more rules"),
        ];
        let increases = [
            (self.elite_chance, "chance of an elite in each wave"),
            (self.tempo, "rate of enemies' attacks"),
            (self.wave_size, "size of waves"),
            (self.hazard_rate, "rate of hazards"),
            (self.repair, "repairs"),
            (self.prices, "prices"),
            (self.enemy_hp, "enemy HP"),
            (self.enemy_damage, "enemy damage"),
        ];
        let switches = switches.into_iter().filter(|(on, _)| *on).map(|(_, text)| text.into());
        let increases = (increases.into_iter().filter(|(percent, _)| *percent != 0.0))
            .map(|(percent, what)| format!("{} {what}", change(Operation::Increase, percent)));
        pursuer.into_iter().chain(switches).chain(increases).map(|it| capitalised(&it)).collect()
    }
}
