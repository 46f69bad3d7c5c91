//! Some facts a scene can only assert: that a deed was done, that a blow is a finisher, or that it
//! has bounced. These fights bring each about in play.

use super::Trial;
use super::finding::Finding;
use super::lab::{HOME, Kit, Lab, MARKER, always};
use super::occasions::{self, button};
use super::scene::{Scene, key};
use super::source::{Means, Source};
use crate::rules::vocabulary::*;
use crate::*;

/// For whichever of them a rule depends on.
pub(super) fn behind(trial: &Trial, when: &[Condition], per: Option<Count>) -> Vec<Finding> {
    let conditions = when.iter().flat_map(|condition| match *condition {
        Condition::Recently(deed) | Condition::NotRecently(deed) => memory(trial, deed),
        Condition::Finisher => Vec::from_iter(finisher(trial)),
        _ => Vec::new(),
    });
    conditions.chain((per == Some(Count::Bounce)).then(|| bounce(trial))).collect()
}

/// A fight in which a marker fires on an occasion, if a condition holds.
fn watching<'a>(
    trial: &'a Trial,
    on: Occasion,
    condition: Condition,
    source: Source<'a>,
) -> Lab<'a> {
    let watcher = Trigger { when: vec![condition], ..always(on, MARKER) };
    Lab::new(trial, Kit { triggers: vec![watcher], ..Kit::default() }, Scene::plain(), source)
}

/// Times how long a deed stays recent, and that the likest other deed does not pass for it.
fn memory(trial: &Trial, deed: Deed) -> Vec<Finding> {
    let steps_recent = |on: Occasion, tag: Option<Tag>| {
        let mut sources = occasions::sources(trial.rules, on).into_iter();
        let source = sources.find(|it| it.has_all(Tags::of(tag))).unwrap_or(Source::NOTHING);
        let mut lab = watching(trial, Occasion::Interval, Condition::Recently(deed), source);
        lab.prepare_for(on);
        lab.bring_about(on);
        lab.stop_posing();
        lab.step();
        lab.steps_until(Buttons::default(), |lab| lab.firings() == 0)
    };
    let plainly = |on| [steps_recent(on, None), steps_recent(occasions::near_miss(on), None)];
    let hits = |tags: [Tag; 2]| tags.map(|tag| steps_recent(Occasion::Hit, Some(tag)));
    let [done, other] = match deed {
        Deed::Kill => plainly(Occasion::Kill),
        Deed::Dash => plainly(Occasion::Dash),
        Deed::Hurt => plainly(Occasion::Hurt),
        Deed::Crit => plainly(Occasion::Crit),
        Deed::Skill => plainly(Occasion::Skill),
        Deed::MeleeHit => hits([Tag::Melee, Tag::Gun]),
        Deed::GunHit => hits([Tag::Gun, Tag::Melee]),
    };
    let measure = format!("seconds for which {} is recent", key(&deed));
    vec![
        Finding::seconds(&measure, done, RECENT_SECONDS as f32),
        Finding::seconds(&measure, other, 0.0).case("after something else"),
    ]
}

fn finisher(trial: &Trial) -> Option<Finding> {
    let mut sources = Source::dealt(trial.rules).into_iter();
    let source = sources.find(|source| matches!(source.means, Means::Blade(..)))?;
    let swings = source.weapon()?.1.blade.as_ref()?.combo.len();
    let mut lab = watching(trial, Occasion::Hit, Condition::Finisher, source);
    lab.scene.target.distance = 0.5;
    let mut swung = 0;
    lab.steps_until(button(|it| &mut it.strike), |lab| {
        swung += lab.count(|event| matches!(event, Event::Swung { .. }));
        lab.firings() > 0 || swung > swings
    });
    Some(Finding::count("swings to a finisher", swung, swings as f32))
}

/// A shot goes through two dummies, and the apparatus doubles its damage for a bounce.
fn bounce(trial: &Trial) -> Finding {
    let mut lab = Lab::new(trial, Kit::default(), Scene::plain(), Source::NOTHING);
    let doubling = Modifier::plain(Stat::Damage, Operation::Increase, 100.0);
    lab.wear(Modifier { per: Some(Count::Bounce), ..doubling });
    lab.grant(Stat::Pierce, Operation::Flat, 1.0);
    lab.grant(Stat::CritChance, Operation::More, -100.0);
    lab.props = vec![HOME + vec2(2.0, 0.0)];
    let blow = lab.blow();
    lab.step_with(Buttons::default(), |world| {
        world.launch(ProjectileKind::Bullet, HOME + vec2(0.0, 1.0), vec2(200.0, 0.0), 3.0, blow);
    });
    let amounts: Vec<_> = lab.hits().map(|hit| hit.amount).collect();
    let bounces = if let [first, second] = amounts[..] { second / first - 1.0 } else { 0.0 };
    Finding::exact("bounces counted after a pierce", bounces, 1.0)
}
