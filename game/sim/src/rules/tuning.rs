//! The numbers that belong to no one item or enemy.

use serde::Deserialize;
use toml::Spanned;

use super::{Reward, Status, Tag};
use crate::id::Id;

/// `[player]`. Distances are metres, times seconds, and `_ticks` steps.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlayerTuning {
    pub hp: f32,
    pub size: [f32; 2],
    pub equipment: Vec<Spanned<Id>>,
    pub bag_size: u8,
    pub run_speed: f32,
    pub ground_acceleration: f32,
    pub air_acceleration: f32,
    pub jump_height: f32,
    pub gravity: f32,
    /// Gravity is multiplied by these while falling, and while rising with the button released.
    pub fall_gravity: f32,
    pub release_gravity: f32,
    pub max_fall_speed: f32,
    pub ledge_grace_ticks: u32,
    pub buffer_ticks: u32,
    pub corner_correction: f32,
    pub dash_distance: f32,
    pub dash_ticks: u32,
    pub dash_recharge: f32,
    pub muzzle: [f32; 2],
    pub combo_window_ticks: u32,
    pub stagger_ticks: u32,
    pub invulnerable_ticks: u32,
}

/// `[combat]`. Shares are percentages.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CombatTuning {
    /// What effects, statuses and minions are measured in, with level 1 weapons.
    pub power: f32,
    pub damage_per_level: f32,
    pub crit_chance: f32,
    pub crit_damage: f32,
    /// For light hits, heavy hits and kills.
    pub hit_stop_ticks: [u32; 3],
    pub minion_limit: f32,
    pub barrier_limit: f32,
    pub fragment_damage: f32,
    pub leap_range: f32,
    pub pit_damage: f32,
    pub vent_damage: f32,
}

/// `[run]`. Shares are percentages.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RunTuning {
    pub first_room: Spanned<Id>,
    /// Enemies gain these with each room passed, compounding.
    pub enemy_hp_per_room: f32,
    pub enemy_damage_per_room: f32,
    pub elite_hp: f32,
    pub elite_damage: f32,
    /// How much sooner a boss attacks in each later phase.
    pub phase_tempo: f32,
    pub repair: f32,
    pub repair_price: u32,
    pub boss_repair: f32,
    pub scrap_reward: f32,
    pub doors: Vec<(Reward, f32)>,
    /// After this many kills in a room, nothing comes but its waves.
    pub reinforcement_limit: Option<u32>,
}

/// `[loot]`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LootTuning {
    /// Percent for each point of an enemy's cost.
    pub drop_chance: f32,
    pub scrap_per_cost: f32,
    /// Weights of weapons, chassis pieces and chips.
    pub kinds: [f32; 3],
    /// Weights of common, magic and rare.
    pub rarities: [f32; 3],
    /// Scrap for salvaging a common, a magic and a rare item.
    pub salvage: [u32; 3],
    pub rooms_per_level: f32,
    pub first_drop_level: u32,
}

/// `[[status]]`. Shares are percentages, for each stack.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StatusTuning {
    pub id: Status,
    pub seconds: f32,
    pub stacks: u32,
    pub element: Option<Tag>,
    /// Of the player's power, each second.
    #[serde(default)]
    pub power: f32,
    /// Of the player's maximum HP, each second, when it is the player who suffers.
    #[serde(default)]
    pub player_damage: f32,
    #[serde(default)]
    pub damage_taken: f32,
    #[serde(default)]
    pub crit_chance: f32,
    #[serde(default)]
    pub slow: f32,
    /// The player is rid of it by dashing.
    #[serde(default)]
    pub dash_sheds: bool,
    /// The simulation does not read it.
    #[serde(default)]
    pub look: toml::Table,
}

/// `[trade]`. Without it there are no merchants, benches or bargains. Prices are in scrap.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TradeTuning {
    /// How many items a merchant has.
    pub stock: u8,
    /// Of a common, a magic, a rare and a unique item.
    pub prices: [u32; 4],
    /// The percentage that each item level adds to a price.
    pub per_level: f32,
    /// Each use of a bench costs this many percent more than the last.
    pub bench_markup: f32,
    pub reroll: u32,
    pub lock: u32,
    /// For each level gained.
    pub upgrade: u32,
    /// The percentage of maximum HP that a bargain takes for the rest of the run.
    pub bargain: f32,
    /// The percentage of rare items that are unique instead.
    pub unique_chance: f32,
}
