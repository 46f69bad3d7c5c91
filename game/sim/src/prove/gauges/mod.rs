//! How each stat shows in a fight, and what should be seen there for a given value.
//!
//! A new stat needs an arm in `read`, and one in `sources` if it belongs to a hit or an attack.

mod areas;
mod attacks;
mod hits;
mod movement;
mod upkeep;

use super::finding::Finding;
use super::lab::Lab;
use super::prediction::Prediction;
use super::scene::Scene;
use super::source::{Means, Source};
use super::surfaces;
use crate::rules::gear::Gun;
use crate::{Rules, Stat, Tag};

pub(super) use self::upkeep::seconds_between_skills;

/// Measures a stat, and compares that with the prediction.
pub(super) fn read(mut lab: Lab, prediction: &Prediction) -> Finding {
    let lab = &mut lab;
    let value = prediction.value(lab.rules);
    let player = &lab.state.player;
    match prediction.stat {
        Stat::MaxHp => Finding::exact("maximum HP", player.max_hp, value),
        Stat::ReservedHp => {
            Finding::exact("reserved HP", player.reserved_hp, player.max_hp * value / 100.0)
        }
        Stat::Regeneration => upkeep::regeneration(lab, value),
        Stat::Healing => upkeep::healing(lab, value),
        Stat::DamageTaken => hits::damage_taken(lab, prediction),
        Stat::Dodge => hits::dodge(lab, value),
        Stat::Grace => hits::grace(lab, value),
        Stat::Damage => hits::damage(lab, prediction),
        Stat::AttackSpeed => attacks::speed(lab, value),
        Stat::CritChance => hits::crit_chance(lab, value),
        Stat::CritDamage => hits::crit_damage(lab, value),
        Stat::Execute => hits::execute(lab, value),
        Stat::Leech => hits::leech(lab, value),
        Stat::Knockback => hits::knockback(lab, value),
        Stat::GuardBreak => hits::guard_break(lab, value),
        Stat::MoveSpeed => movement::run_speed(lab, value),
        Stat::JumpHeight => movement::jump_height(lab, value),
        Stat::AirJumps => movement::air_jumps(lab, value),
        Stat::DashCharges => movement::dash_charges(lab, value),
        Stat::DashRecovery => movement::dash_recovery(lab, value),
        Stat::DashDistance => movement::dash_distance(lab, value),
        Stat::Projectiles => attacks::projectiles(lab, value),
        Stat::Pierce => attacks::pierce(lab, value),
        Stat::Ricochet => attacks::ricochet(lab, value),
        Stat::Split => attacks::split(lab, value),
        Stat::Chain => attacks::chain(lab, value),
        Stat::Homing => attacks::homing(lab, value),
        Stat::Spread => attacks::spread(lab, value),
        Stat::Drift => attacks::drift(lab, value),
        Stat::ProjectileSpeed => attacks::projectile_speed(lab, value),
        Stat::Range => attacks::range(lab, value),
        Stat::Reach => attacks::reach(lab, value),
        Stat::Area => areas::area(lab, value),
        Stat::SkillRecovery => upkeep::skill_recovery(lab, value),
        Stat::StatusDuration => upkeep::status_duration(lab, value),
        Stat::MinionLimit => upkeep::minion_limit(lab, value),
        Stat::MinionDuration => upkeep::minion_duration(lab, value),
        Stat::ScrapGain => upkeep::scrap_gain(lab, value),
        Stat::Rarity => upkeep::rarity(lab, value),
        Stat::SurfaceWidth => surfaces::width_stat(lab, value),
        Stat::SurfaceDuration => surfaces::duration_stat(lab, value),
    }
}

/// The hits or attacks on which a stat has a bearing.
pub(super) fn sources(rules: &Rules, stat: Stat) -> Vec<Source<'_>> {
    let dealt = |suits: &dyn Fn(&Source) -> bool| {
        Source::dealt(rules).into_iter().filter(suits).collect::<Vec<_>>()
    };
    let guns = |suits: fn(&Gun) -> bool| {
        let plain = |gun: &Gun| gun.action.is_none() && suits(gun);
        dealt(&|source| source.weapon().and_then(|it| it.1.gun.as_ref()).is_some_and(plain))
    };
    let sudden = |source: &Source| !source.has(Tag::Lingering);
    match stat {
        Stat::DamageTaken => Source::taken(rules),
        Stat::Dodge => Source::taken(rules).into_iter().filter(sudden).collect(),
        Stat::Damage | Stat::Leech => Source::dealt(rules),
        Stat::CritChance | Stat::CritDamage | Stat::Execute | Stat::Knockback => dealt(&sudden),
        Stat::GuardBreak => dealt(&|source| sudden(source) && !source.has(Tag::Area)),
        Stat::AttackSpeed => dealt(&|source| {
            matches!(source.means, Means::Gun(..) | Means::Blade(..) | Means::Minion(_))
        }),
        Stat::Projectiles | Stat::Range => guns(|_| true),
        Stat::Spread => guns(|gun| gun.spread > 0.0),
        Stat::Drift => guns(|gun| gun.drift != 0.0),
        Stat::Pierce
        | Stat::Ricochet
        | Stat::Split
        | Stat::Chain
        | Stat::Homing
        | Stat::ProjectileSpeed => dealt(&|source| source.has(Tag::Projectile)),
        Stat::Reach => dealt(&|source| matches!(source.means, Means::Blade(..))),
        Stat::Area => {
            let areas = dealt(&|it| !matches!(it.means, Means::Surface) && it.has(Tag::Area));
            [areas, vec![Source::NOTHING]].concat()
        }
        _ => vec![Source::NOTHING],
    }
}

/// The scene, with what is always true when a stat is used.
pub(super) fn during(stat: Stat, mut scene: Scene) -> Scene {
    scene.moving |= stat == Stat::MoveSpeed;
    scene.airborne |= stat == Stat::AirJumps;
    scene
}
