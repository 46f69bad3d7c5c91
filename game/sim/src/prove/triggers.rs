//! Proving when a trigger or a skill fires. What it then does is for `effects`.

use super::effects::{self, Cue};
use super::finding::{DRAWS, Finding};
use super::lab::{Kit, Lab, MARKER};
use super::prediction::rolled;
use super::scene::{Scene, key};
use super::source::{Means, Source, near_misses, with_imbues};
use super::{Trial, facts, gauges, occasions};
use crate::rules::vocabulary::*;
use crate::*;

/// A fight that is ready for an occasion, with one trigger worn.
fn lab<'a>(
    trial: &'a Trial,
    rule: Trigger,
    on: Occasion,
    source: &Source<'a>,
    scene: &Scene,
) -> Lab<'a> {
    let kit = Kit { triggers: vec![rule], ..Kit::default() };
    let mut lab = Lab::new(trial, kit, staged(on, source, scene), *source);
    lab.prepare_for(on);
    lab
}

fn staged(on: Occasion, source: &Source, scene: &Scene) -> Scene {
    source.limit(occasions::during(on, scene.clone()))
}

fn steps_in(seconds: f32) -> u32 {
    (seconds.max(0.0) * TICKS_PER_SECOND as f32).round() as u32
}

/// Lets any cooldown pass.
fn rest(lab: &mut Lab, rule: &Trigger) {
    // Cooldowns are kept as the step at which they end, so the clock can be put on, and put back
    // before it overflows.
    if lab.state.tick > u32::MAX / 2 {
        lab.state.tick = super::FIRST_TICK;
        lab.state.player.triggers.values_mut().for_each(|trigger| trigger.ready_at = 0);
    }
    lab.state.tick += steps_in(rule.cooldown) + 1;
}

pub(super) fn prove(trial: &Trial, rule: &Trigger) -> Vec<Finding> {
    let on = rule.on;
    let scene = Scene::plain().meeting(&rule.when);
    let sources = with_imbues(trial.rules, occasions::sources(trial.rules, on), rule.tags);
    let applies = |source: &Source, scene: &Scene| {
        source.has_all(rule.tags) && staged(on, source, scene).meets_all(&rule.when)
    };
    let chance = rolled(rule.chance, trial.strength);
    let Some(source) = sources.iter().find(|it| chance > 0.0 && applies(it, &scene)) else {
        return vec![Finding::never(format!("fights in which it fires on {}", key(&on)))];
    };
    let mut findings =
        effects::prove(&Cue { trial, on, source: *source, skill: false }, &rule.effect);

    // With a marker for its effect, it shows its name every time that it fires.
    let marked = Trigger { effect: MARKER, ..rule.clone() };
    let certain = Trigger { chance: Amount::Fixed(100.0), every: 0, ..marked.clone() };
    let once = |occasion: Occasion, source: &Source, scene: &Scene| {
        let mut lab = lab(trial, certain.clone(), occasion, source, scene);
        lab.bring_about(occasion);
        let expected = occasion == on && applies(source, scene);
        Finding::count(format!("firings on {}", key(&occasion)), lab.firings(), expected.into())
    };
    findings.push(once(on, source, &scene));
    for (case, scene) in scene.edges(&rule.when) {
        findings.push(once(on, source, &scene).case(&case));
    }
    for (case, source) in near_misses(&sources, rule.tags) {
        findings.push(once(on, &source, &scene).case(&case));
    }
    if on != Occasion::Interval {
        // A status on the target could make a plain hit critical.
        let scene = if on == Occasion::Crit { Scene::plain() } else { staged(on, source, &scene) };
        findings.push(once(occasions::near_miss(on), source, &scene));
    }
    if matches!(on, Occasion::Hit | Occasion::Crit | Occasion::Hurt) {
        let means = if source.weapon().is_some() { Means::Effect } else { source.means };
        let pulse = Source { means, native: source.native.with(Tag::Lingering), ..*source };
        let mut lab = lab(trial, certain.clone(), on, &pulse, &scene);
        lab.bring_about(on);
        findings.push(Finding::count("firings on damage over time", lab.firings(), 0.0));
    }
    findings.extend(frequency(lab(trial, marked, on, source, &scene), rule, chance));
    findings.extend(cooldown(lab(trial, certain, on, source, &scene), rule));
    findings.push(showing(lab(trial, rule.clone(), on, source, &scene), rule, chance));
    findings.extend(facts::behind(trial, &rule.when, None));
    findings
}

/// `every` and `chance`, by counting firings against occasions.
fn frequency(mut lab: Lab, rule: &Trigger, chance: f32) -> Vec<Finding> {
    let every = rule.every.max(1);
    let rounds = if chance < 100.0 { (20 * DRAWS / every).clamp(1, DRAWS) } else { 3 };
    let mut due = 0;
    let mut early = 0;
    let mut fired = 0;
    for occasion in 1..=rounds * every {
        // Only a firing starts the cooldown, except that an interval always waits.
        if fired > 0 || rule.on == Occasion::Interval {
            rest(&mut lab, rule);
        }
        lab.bring_about(rule.on);
        fired = lab.firings();
        *(if occasion % every == 0 { &mut due } else { &mut early }) += fired;
    }
    let which = if every > 1 { format!("occasions {every} apart") } else { "occasions".into() };
    let share =
        Finding::share(format!("percent of {which} that fire"), due, rounds as usize, chance);
    let notable = every > 1 || chance < 100.0;
    vec![
        Finding { without: notable.then_some(0.0), ..share },
        Finding::count("firings out of turn", early, 0.0),
    ]
}

/// Fires it, puts the clock on to just short of the cooldown, and tries it at each step.
fn cooldown(mut lab: Lab, rule: &Trigger) -> Option<Finding> {
    // An occasion may take several steps, so it is rehearsed to find how many.
    let before = lab.state.tick;
    lab.bring_about(rule.on);
    let fired_at = lab.state.tick;
    let length = fired_at - before;
    let steps = steps_in(rule.cooldown);
    if steps <= length {
        return None;
    }
    let fires_after = |wait: &u32| {
        let mut lab = lab.clone();
        lab.state.tick = fired_at + wait - length;
        lab.bring_about(rule.on);
        lab.firings() > 0
    };
    let waits = [length, steps / 2].into_iter().chain(steps.saturating_sub(3)..steps + 3);
    let wait = waits.filter(|wait| *wait >= length).find(fires_after).unwrap_or(u32::MAX);
    let finding = Finding::seconds("seconds between firings", wait, rule.cooldown);
    Some(Finding { without: Some(0.0), ..finding })
}

/// The whole rule, just as it is written, must make a difference and show its name.
fn showing(mut lab: Lab, rule: &Trigger, chance: f32) -> Finding {
    effects::give_work(&mut lab, &rule.effect);
    let tries = (rule.every.max(1) as f32 * 2000.0 / chance.min(100.0)).min(1e6) as u32;
    let shown = (0..tries).any(|_| {
        rest(&mut lab, rule);
        lab.bring_about(rule.on);
        lab.firings() > 0
    });
    Finding::count("fights in which it shows its name", shown.into(), 1.0)
}

pub(super) fn prove_skill(trial: &Trial, skill: &Skill) -> Vec<Finding> {
    let cue = Cue { trial, on: Occasion::Skill, source: Source::NOTHING, skill: true };
    let kit = Kit { skill: Some(skill.clone()), ..Kit::default() };
    let mut lab = Lab::new(trial, kit, Scene::plain(), Source::NOTHING);
    let refund = match skill.effect {
        Effect::Recharge(seconds) => super::prediction::amplified(seconds, trial.strength),
        _ => 0.0,
    };
    let cooldown = gauges::seconds_between_skills(&mut lab, (skill.cooldown - refund).max(0.0));
    let mut findings = effects::prove(&cue, &skill.effect);
    findings.push(Finding { without: Some(0.0), ..cooldown });
    findings
}
