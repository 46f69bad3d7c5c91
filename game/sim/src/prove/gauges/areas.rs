//! The stat that widens areas.

use crate::prove::finding::Finding;
use crate::prove::lab::Lab;
use crate::prove::occasions::button;
use crate::prove::reach;
use crate::prove::scene::statuses;
use crate::prove::source::Means;
use crate::rules::gear::{GunAction, Weapon};
use crate::rules::vocabulary::{Amount, DamageEffect, Effect, Occasion, Shape};
use crate::*;

pub fn area(lab: &mut Lab, factor: f32) -> Finding {
    match lab.source.weapon() {
        Some((_, weapon)) => of_weapon(lab, weapon, factor),
        None => of_effects(lab, factor),
    }
}

/// A lobbed shot's burst, or a blade's slam.
fn of_weapon(lab: &mut Lab, weapon: &Weapon, factor: f32) -> Finding {
    let radius = |event: &Event| match event {
        Event::Blast { radius, .. } | Event::Slammed { radius, .. } => Some(*radius),
        _ => None,
    };
    let (usual, buttons) = match weapon.gun.as_ref().and_then(|gun| gun.action) {
        Some(GunAction::Lob { radius, .. }) => {
            lab.bring_about(Occasion::Shoot);
            lab.release();
            (radius, Buttons::default())
        }
        _ => {
            let slam = weapon.blade.iter().flat_map(|it| &it.combo).find_map(|swing| swing.slam);
            (slam.unwrap_or(0.0), button(|it| &mut it.strike))
        }
    };
    lab.steps_until(buttons, |lab| lab.total(radius) > 0.0);
    let measured = lab.events.iter().find_map(radius).unwrap_or(0.0);
    Finding::exact(format!("radius of the {}'s blow", weapon.name), measured, usual * factor)
}

/// Tries each effect that has a radius and the source's tags.
fn of_effects(lab: &mut Lab, factor: f32) -> Finding {
    let radius = 3.0;
    let source = lab.source;
    let damage = |shape| {
        let element = source.native.element().unwrap_or(Tag::Kinetic);
        Effect::Damage(DamageEffect { power: Amount::Fixed(1.0), element, shape, inflict: None })
    };
    let inflict =
        statuses(lab.rules).map(|status| Effect::Inflict { status, radius: Some(radius) });
    let effects = match source.means {
        Means::Nothing => {
            inflict.take(1).chain([Effect::Pull { radius }, Effect::Deflect { radius }]).collect()
        }
        _ if source.has(Tag::Lingering) => vec![damage(Shape::Field { radius, seconds: 1.0 })],
        _ => vec![damage(Shape::Blast(radius)), damage(Shape::Shockwave(radius))],
    };
    let findings = effects.into_iter().map(|effect| {
        let mut lab = lab.clone();
        let on = match source {
            _ if source.has(Tag::Skill) => Occasion::Skill,
            _ if source.has(Tag::Dash) => Occasion::Dash,
            _ => Occasion::Interval,
        };
        let centre = reach::centre(&lab, on);
        match on {
            Occasion::Skill => lab.arm_skill(effect.clone()),
            _ => lab.arm(on, effect.clone()),
        }
        reach::radius(lab, on, centre, &effect, radius * factor)
    });
    findings.min_by_key(Finding::holds).unwrap_or_else(|| Finding::never("areas"))
}
