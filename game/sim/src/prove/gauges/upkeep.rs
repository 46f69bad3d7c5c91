//! Stats of healing, skills, statuses, minions and loot.

use toml::Spanned;

use crate::prove::finding::{DRAWS, Finding};
use crate::prove::lab::{HOME, Lab, SKILL_COOLDOWN, TARGET, prop};
use crate::prove::scene::statuses;
use crate::rules::vocabulary::{Amount, Effect, Occasion};
use crate::*;

pub fn healed(event: &Event) -> Option<f32> {
    if let Event::Healed { amount, .. } = event { Some(*amount) } else { None }
}

pub fn regeneration(lab: &mut Lab, rate: f32) -> Finding {
    lab.step();
    let expected = rate.min(lab.wounds() / TICK_SECONDS);
    Finding::exact("HP regained in a second", lab.state.summary.healed / TICK_SECONDS, expected)
        .within(0.002 + expected * 1e-3)
}

pub fn healing(lab: &mut Lab, factor: f32) -> Finding {
    lab.arm(Occasion::Interval, Effect::Heal(Amount::Fixed(2.0)));
    lab.step();
    let expected = (lab.state.player.max_hp * 0.02 * factor).min(lab.wounds());
    Finding::exact("HP from a 2% repair", lab.total(healed), expected)
}

/// Uses the first skill, and then presses its button until it works again.
pub fn seconds_between_skills(lab: &mut Lab, expected: f32) -> Finding {
    lab.bring_about(Occasion::Skill);
    lab.events.clear();
    let steps = lab.steps_until(Buttons { skill_one: true, ..Buttons::default() }, |lab| {
        lab.state.player.controls.held = Buttons::default();
        lab.count(|event| matches!(event, Event::SkillUsed { .. })) > 0
    });
    // A long cooldown gathers rounding as it counts down.
    Finding::seconds("seconds between uses of a skill", steps, expected)
        .within(1.1 * TICK_SECONDS + expected * 1e-3)
}

pub fn skill_recovery(lab: &mut Lab, factor: f32) -> Finding {
    seconds_between_skills(lab, SKILL_COOLDOWN / factor)
}

pub fn status_duration(lab: &mut Lab, factor: f32) -> Finding {
    let Some(status) = statuses(lab.rules).next() else { return Finding::never("statuses") };
    lab.arm(Occasion::Interval, Effect::Inflict { status, radius: Some(100.0) });
    lab.step();
    lab.release();
    let steps = lab.steps_until(Buttons::default(), |lab| {
        !lab.state.enemy(TARGET).is_some_and(|target| target.statuses.has(status))
    });
    let expected = lab.rules.status(status).seconds * factor;
    Finding::seconds("seconds that a status lasts", steps, expected)
}

/// Returns how long the minions should last.
fn summon(lab: &mut Lab, count: u8) -> f32 {
    let Some(kind) = lab.rules.minions.values().next() else { return 0.0 };
    let minion = Spanned::new(0..0, kind.id.clone());
    lab.arm(Occasion::Interval, Effect::Summon { minion, count: Some(count) });
    lab.step_with(Buttons::default(), |world| world.state.minions.clear());
    kind.seconds
}

pub fn minion_limit(lab: &mut Lab, count: f32) -> Finding {
    summon(lab, 16);
    Finding::count("most minions at once", lab.state.minions.len(), count)
}

pub fn minion_duration(lab: &mut Lab, factor: f32) -> Finding {
    let seconds = summon(lab, 1);
    lab.release();
    let steps = lab.steps_until(Buttons::default(), |lab| lab.state.minions.is_empty());
    Finding::seconds("seconds that a minion lasts", steps, seconds * factor)
}

pub fn scrap_gain(lab: &mut Lab, factor: f32) -> Finding {
    lab.arm(Occasion::Interval, Effect::Scrap(Amount::Fixed(1000.0)));
    lab.step();
    let gained = lab.state.inventory.scrap - lab.scene.scrap;
    Finding::exact("scrap from a find of 1000", gained as f32, 1000.0 * factor).within(0.51)
}

/// An elite always drops something, and it is magic or rare. A unique takes the place of a rare.
pub fn rarity(lab: &mut Lab, factor: f32) -> Finding {
    let Some(mut elite) = lab.dummy_at(prop(0), HOME) else { return Finding::never("enemies") };
    elite.elite.push("dummy".into());
    elite.mind.summoned = false;
    elite.hp = 0.0;
    // A run's first drop is not left to chance.
    lab.state.summary.drops = 1;
    let mut rarities = Vec::new();
    for _ in 0..2 * DRAWS {
        lab.step_with(Buttons::default(), |world| world.state.enemies.push(elite.clone()));
        let gear = lab.state.drops.iter().filter(|drop| !drop.item.is_chip());
        rarities.extend(gear.map(|drop| drop.item.rarity));
    }
    let [_, magic, rare] = lab.rules.loot.rarities;
    let chance = 100.0 * rare * factor / (magic + rare * factor);
    let rares = rarities.iter().filter(|rarity| **rarity >= Rarity::Rare).count();
    Finding::share("percent of elites' gear that is rare", rares, rarities.len(), chance)
}
