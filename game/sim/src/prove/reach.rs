//! Measuring where an effect happens, how far it reaches and what it hits.

use std::rc::Rc;

use super::finding::{Finding, Ruler};
use super::lab::{DUMMY_SIZE, HOME, Lab, MARKER, prop};
use crate::rules::vocabulary::{Effect, Occasion};
use crate::stats::Blow;
use crate::world::World;
use crate::*;

/// An enemy's shot that stays where it is and harms nobody.
pub(super) fn hang_a_shot(world: &mut World, place: Vec2) {
    let blow = Blow::new("Apparatus".into(), 0.0, Tags::NONE);
    let flight = Flight { range: 1.0, struck: vec![Uid::PLAYER], ..Flight::default() };
    world.add_projectile(Team::Enemy, ProjectileKind::Orb, place, Vec2::ZERO, blow, flight);
}

/// Where an effect happens on this occasion, found by a rehearsal.
pub(super) fn centre(lab: &Lab, on: Occasion) -> Vec2 {
    let mut lab = lab.clone();
    lab.arm(on, MARKER);
    lab.bring_about(on);
    let shown = lab.events.iter().find_map(|event| match event {
        Event::Triggered { position, .. } => Some(*position),
        _ => None,
    });
    shown.unwrap_or_default()
}

/// Stands dummies with their near sides at these distances behind a point.
pub(super) fn place_props(lab: &mut Lab, centre: Vec2, distances: impl IntoIterator<Item = f32>) {
    let place = |distance| vec2(centre.x - distance - DUMMY_SIZE.x / 2.0, HOME.y);
    lab.props = distances.into_iter().map(place).collect();
}

/// How far an effect that is already worn reaches from its centre.
pub(super) fn radius(
    mut lab: Lab,
    on: Occasion,
    centre: Vec2,
    effect: &Effect,
    metres: f32,
) -> Finding {
    let ruler = Ruler::about(metres);
    if let Effect::Deflect { .. } = effect {
        let places = ruler.marks.map(|mark| centre + vec2(0.0, mark));
        lab.upkeep =
            Some(Rc::new(move |world| places.iter().for_each(|at| hang_a_shot(world, *at))));
        lab.bring_about(on);
        let hangs = |place| lab.state.projectiles.iter().any(|shot| shot.position == place);
        return ruler.read("radius in which shots are destroyed", |mark| !hangs(places[mark]));
    }
    place_props(&mut lab, centre, ruler.marks);
    lab.bring_about(on);
    lab.release();
    let dummy = |mark| lab.state.enemy(prop(mark));
    match effect {
        Effect::Pull { .. } => ruler.read("radius of the pull", |mark| {
            dummy(mark).is_some_and(|dummy| dummy.body.velocity.x > 0.0)
        }),
        Effect::Inflict { status, .. } => ruler.read("radius of the status", |mark| {
            dummy(mark).is_some_and(|dummy| dummy.statuses.has(*status))
        }),
        _ => {
            let hits = aftermath(&mut lab).0;
            ruler.read("radius", |mark| hits.iter().any(|hit| hit.target == prop(mark)))
        }
    }
}

/// Every hit but a weapon's until nothing is left in the air, and the statuses inflicted.
pub(super) fn aftermath(lab: &mut Lab) -> (Vec<Hit>, Vec<(Uid, Status)>) {
    let mut hits = Vec::new();
    let mut inflicted = Vec::new();
    lab.steps_until(Buttons::default(), |lab| {
        hits.extend(lab.hits().filter(|hit| !hit.tags.has(Tag::Weapon)).cloned());
        // Statuses are taken off at once, so that they add nothing to later hits.
        for enemy in &mut lab.state.enemies {
            inflicted.extend(enemy.statuses.0.drain(..).map(|it| (enemy.uid, it.status)));
        }
        let State { projectiles, shockwaves, hazards, .. } = &lab.state;
        projectiles.is_empty() && shockwaves.is_empty() && hazards.is_empty()
    });
    (hits, inflicted)
}
