//! Proving a modifier or an imbue: where it applies, where it only just does not, and how much.

use std::mem::discriminant;

use super::finding::Finding;
use super::lab::{Kit, Lab};
use super::prediction::{Prediction, amplified};
use super::scene::{Scene, key};
use super::source::{Source, near_misses, with_imbues};
use super::{Trial, facts, gauges};
use crate::rules::Unit;
use crate::rules::vocabulary::{Count, Imbue, Modifier};
use crate::*;

/// The sources on which a modifier's stat has a bearing.
pub(super) fn sources<'a>(rules: &'a Rules, rule: &Modifier) -> Vec<Source<'a>> {
    with_imbues(rules, gauges::sources(rules, rule.stat), rule.tags)
}

/// The scene as it is when a stat is used by a source.
pub(super) fn staged(stat: Stat, source: &Source, scene: &Scene) -> Scene {
    source.limit(gauges::during(stat, scene.clone()))
}

/// How many times over a modifier should count.
pub(super) fn times(rule: &Modifier, source: &Source, scene: &Scene) -> f32 {
    let scene = staged(rule.stat, source, scene);
    if !source.has_all(rule.tags) || !scene.meets_all(&rule.when) {
        return 0.0;
    }
    rule.per.map_or(1.0, |per| scene.count(per).min(rule.cap.unwrap_or(f32::INFINITY)))
}

pub(super) fn prove<'a>(trial: &'a Trial<'a>, rule: &Modifier) -> Vec<Finding> {
    let rules = trial.rules;
    let stat = rule.stat;
    let usual = |per| match per {
        Count::MissingHp => 40,
        Count::ReservedHp => 20,
        _ => 3,
    };
    let scene =
        rule.per.into_iter().fold(Scene::plain(), |it, per| it.counting(rules, per, usual(per)));
    let scene = scene.meeting(&rule.when);
    let sources = sources(rules, rule);
    let Some(source) = sources.iter().find(|source| times(rule, source, &scene) > 0.0) else {
        return vec![Finding::never(format!("fights in which its {} applies", stat.name()))];
    };
    let amount = amplified(rule.amount, trial.strength);
    let read = |source: &Source<'a>, scene: &Scene, beside: Prediction| {
        let kit = Kit { modifiers: vec![rule.clone()], ..Kit::default() };
        let mut lab = Lab::new(trial, kit, staged(stat, source, scene), *source);
        beside.terms.iter().for_each(|(op, amount)| lab.grant(stat, *op, *amount));
        gauges::read(lab, &beside.with(rule.op, amount * times(rule, source, scene)))
    };
    let alone = |source: &Source<'a>, scene: &Scene| read(source, scene, Prediction::bare(stat));

    let bare = Lab::new(trial, Kit::default(), staged(stat, source, &scene), *source);
    let bare = gauges::read(bare, &Prediction::bare(stat));
    let mut findings = vec![alone(source, &scene).against(&bare), bare.case("without it")];
    findings.push(read(source, &scene, companions(stat)).case("beside other modifiers"));
    for (case, scene) in scene.edges(&rule.when).into_iter().chain(counts(rules, rule, &scene)) {
        findings.push(alone(source, &scene).case(&case));
    }
    for (case, source) in near_misses(&sources, rule.tags) {
        findings.push(alone(&source, &scene).case(&case));
    }
    // Every hit is worked out in one place, but each kind of attack reads its stats for itself.
    let kind = |source: &Source<'a>| (discriminant(&source.means), source.has(Tag::Lingering));
    let mut tried = vec![kind(source)];
    for other in sources.iter().filter(|_| !stat.concerns_a_hit()) {
        if !tried.contains(&kind(other)) {
            tried.push(kind(other));
            findings.push(alone(other, &scene).case("of another kind"));
        }
    }
    findings.extend(facts::behind(trial, &rule.when, rule.per));
    findings
}

/// Alone, an increase is the same as a multiplier, and a floor as an addition. These part them.
pub(super) fn companions(stat: Stat) -> Prediction {
    // Luck shows so faintly that it is measured where there is much of it.
    let more = if stat == Stat::Rarity { 100.0 } else { 7.0 };
    let others = Prediction::bare(stat).with(Operation::Increase, 37.0).with(Operation::More, more);
    if stat.unit() == Unit::Ratio { others } else { others.with(Operation::Flat, 1.0) }
}

/// The scene with none of what `per` counts, with one, and with more than its cap.
fn counts(rules: &Rules, rule: &Modifier, scene: &Scene) -> Vec<(String, Scene)> {
    let Some(per) = rule.per else { return Vec::new() };
    let many = rule.cap.map_or(9, |cap| cap as u32 + 2);
    let at =
        |count| (format!("{} at {count}", key(&per)), scene.clone().counting(rules, per, count));
    [0, 1, many].map(at).into()
}

/// An imbued hit is known by the apparatus doubling the damage of hits with the new tag.
pub(super) fn prove_imbue(trial: &Trial, imbue: Imbue) -> Vec<Finding> {
    let mut sources = Source::dealt(trial.rules);
    sources.retain(|source| !source.has(imbue.add));
    let Some(source) = sources.iter().find(|source| source.has_all(imbue.hits)) else {
        return vec![Finding::never(format!("hits that it makes {}", imbue.add.name()))];
    };
    let read = |source: &Source, worn: bool| {
        let kit = Kit { imbues: Vec::from_iter(worn.then_some(imbue)), ..Kit::default() };
        let mut lab = Lab::new(trial, kit, Scene::plain(), *source);
        let doubling = Modifier::plain(Stat::Damage, Operation::More, 100.0);
        lab.wear(Modifier { tags: Tags::of([imbue.add]), ..doubling });
        let more = if worn && source.has_all(imbue.hits) { 100.0 } else { 0.0 };
        let finding =
            gauges::read(lab, &Prediction::bare(Stat::Damage).with(Operation::More, more));
        let measure = format!("{}, with {} damage doubled", finding.measure, imbue.add.name());
        Finding { measure, ..finding }
    };
    let bare = read(source, false);
    let misses = near_misses(&sources, imbue.hits);
    let misses = misses.iter().map(|(case, source)| read(source, true).case(case));
    [read(source, true).against(&bare), bare.case("without it")].into_iter().chain(misses).collect()
}
