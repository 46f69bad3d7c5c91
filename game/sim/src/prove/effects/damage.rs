//! Proving an effect that deals damage. A new shape needs an arm in `prove`.

use super::{Cue, from_nothing, hit_multiplier};
use crate::prove::finding::Finding;
use crate::prove::lab::{HOME, Lab, prop};
use crate::prove::reach::aftermath;
use crate::rules::vocabulary::{DamageEffect, Effect, Occasion, Shape};
use crate::*;

/// Damage over time comes in pulses this many seconds apart.
const PULSE: f32 = 0.5;

pub(super) fn prove(cue: &Cue, effect: &Effect, damage: &DamageEffect, power: f32) -> Vec<Finding> {
    // Dummies stand close on both sides, and for an arc, in a row that is longer than it.
    let row = if let Shape::Arc(count) = damage.shape { count } else { 0 };
    let row = (1..=u32::from(row) + 1).map(|index| 0.5 + index as f32 * 0.2);
    let mut lab = cue.fired(effect, [-0.6, 0.4].into_iter().chain(row));
    let name = lab.name();
    let in_flight = lab.state.projectiles.iter().filter(|shot| shot.blow.source == *name).count();
    let spent = lab.hits().filter(|hit| hit.receipt.source == *name).count()
        + lab.count(|event| matches!(event, Event::Impact { team: Team::Player, .. }));
    let (mut hits, inflicted) = aftermath(&mut lab);
    hits.retain(|hit| hit.receipt.source == *name);
    let Some(first) = hits.first() else { return vec![Finding::never(format!("hits by {name}"))] };
    let mut victims: Vec<_> = hits.iter().map(|hit| hit.target).collect();
    victims.sort();
    victims.dedup();
    let on_first = hits.iter().filter(|hit| hit.target == first.target).count();

    let once = || Finding::count("hits on one enemy", on_first, 1.0);
    let enemies = |count: u8| Finding::count("enemies struck", victims.len(), count.into());
    let (tags, share, extent): (&[Tag], _, _) = match damage.shape {
        Shape::Strike => (&[], 1.0, vec![enemies(1), once()]),
        Shape::Arc(count) => (&[], 1.0, vec![from_nothing(enemies(count)), once()]),
        Shape::Shockwave(radius) | Shape::Blast(radius) => {
            (&[Tag::Area], 1.0, vec![cue.radius(effect, radius), once()])
        }
        Shape::Fan(count) | Shape::Nova(count) | Shape::Missiles(count) => {
            let launched = Finding::count("projectiles", in_flight + spent, count.into());
            (
                &[Tag::Projectile],
                1.0,
                [from_nothing(launched)]
                    .into_iter()
                    .chain(course(cue, effect, damage.shape))
                    .collect(),
            )
        }
        Shape::Field { radius, seconds } => {
            let pulses = Finding::count("pulses", on_first, (seconds / PULSE).ceil());
            (&[Tag::Area, Tag::Lingering], PULSE, vec![cue.radius(effect, radius), pulses])
        }
    };
    let cause = match cue.on {
        _ if cue.skill => Some(Tag::Skill),
        Occasion::Dash | Occasion::DashEnd => Some(Tag::Dash),
        _ => None,
    };
    let tags = Tags::of(tags.iter().copied().chain(cause)).with(damage.element);
    let mistagged = hits.iter().filter(|hit| hit.tags != tags.union(cue.source.imbued)).count();
    let measure = format!("{} damage of a hit", damage.element.name());
    let amount = Finding::exact(measure, first.amount / hit_multiplier(&lab, first), power * share);
    let afflicted =
        |victim: &&Uid| damage.inflict.is_some_and(|it| inflicted.contains(&(**victim, it)));
    let spared = victims.len() - victims.iter().filter(afflicted).count();
    let mut findings =
        vec![from_nothing(amount), Finding::count("hits with other tags", mistagged, 0.0)];
    findings.extend(extent);
    findings.push(match damage.inflict {
        Some(status) => {
            Finding::count(format!("enemies hit and not {}", status.name()), spared, 0.0)
        }
        None => Finding::count("statuses inflicted", inflicted.len(), 0.0),
    });
    findings
}

/// Whether projectiles go the way that their shape says.
fn course(cue: &Cue, effect: &Effect, shape: Shape) -> Option<Finding> {
    let mut lab = cue.fired(effect, []);
    let name = lab.name();
    let velocities = |lab: &Lab| {
        let own = lab.state.projectiles.iter().filter(|shot| shot.blow.source == *name);
        own.map(|shot| shot.velocity.direction()).collect::<Vec<_>>()
    };
    let before = velocities(&lab);
    Some(match shape {
        Shape::Missiles(count) => {
            lab.state.enemies = Vec::from_iter(lab.dummy_at(prop(0), HOME - vec2(4.0, 0.0)));
            lab.step();
            let turned = velocities(&lab).into_iter().zip(before).filter(|(now, was)| now != was);
            Finding::count("missiles that turn to an enemy behind", turned.count(), count.into())
        }
        // Directions that are spread evenly cancel out.
        Shape::Nova(2..) => {
            let sum = before.iter().fold(Vec2::ZERO, |sum, direction| sum + *direction);
            Finding::exact("imbalance of the nova", sum.length(), 0.0).within(0.01)
        }
        // Each takes 6°, so more than 30 go round the sides.
        Shape::Fan(..=30) => {
            let backward = before.iter().filter(|direction| direction.x < 0.0).count();
            Finding::count("projectiles that go backward", backward, 0.0)
        }
        _ => return None,
    })
}
