//! Putting surfaces under a staged fight, and measuring those that are left in it.

use super::finding::Finding;
use super::lab::{HOME, Lab};
use crate::rules::vocabulary::{Amount, Effect, Occasion};
use crate::stats::Blow;
use crate::*;

/// No rules have it, so it is a surface that does nothing.
pub(super) const INERT: Word = Word::new("(inert)");
/// Metres.
pub(super) const WIDEST_SPILL: f32 = 12.0;
const SAMPLE_WIDTH: f32 = 2.0;

/// Only as wide as one pair of feet needs.
pub(super) fn patch_at(surface: Word, feet: Vec2) -> Patch {
    let life = Timer::new(f32::MAX);
    Patch {
        uid: Uid(0),
        surface,
        left: feet.x - 0.2,
        right: feet.x + 0.2,
        floor: feet.y,
        life,
        age: 1,
    }
}

impl Lab<'_> {
    /// A step in which the quietest reaction of the rules happens at the player's feet.
    pub fn set_off_a_reaction(&mut self) {
        let all = self.rules.surfaces().flat_map(|it| it.reactions.iter().map(move |r| (it.id, r)));
        let struck = all.filter_map(|(id, reaction)| Some((id, reaction.hit?, reaction)));
        let quietest = struck.min_by_key(|(.., it)| (it.burst > 0.0, it.becomes.is_some()));
        self.step_with(Buttons::default(), |world| {
            let Some((surface, tags, _)) = quietest else { return };
            let uid = world.state.next_uid();
            world.state.patches.push(Patch { uid, ..patch_at(surface, HOME) });
            let blow = Blow { weight: Weight::Heavy, ..Blow::new("Apparatus".into(), 0.0, tags) };
            world.strike_surfaces(&blow, |patch| patch.uid == uid);
        });
    }

    fn patch_of(&self, surface: Word) -> Option<Patch> {
        self.state.patches.iter().copied().find(|patch| patch.surface == surface)
    }
}

pub(super) fn width(lab: &Lab, surface: Word, expected: f32) -> Finding {
    let measured = lab.patch_of(surface).map_or(0.0, |patch| patch.right - patch.left);
    Finding::exact(format!("metres of {surface:?}"), measured, expected.min(WIDEST_SPILL))
}

pub(super) fn place(lab: &Lab, surface: Word, expected: f32) -> Finding {
    let measured = lab.patch_of(surface).map_or(0.0, |patch| patch.middle().x);
    Finding::exact("the middle of the spill", measured, expected)
}

pub(super) fn lifetime(lab: &mut Lab, surface: Word, factor: f32) -> Finding {
    let aged = lab.patch_of(surface).map_or(0, |patch| patch.age);
    let steps = aged + lab.steps_until(Buttons::default(), |lab| lab.patch_of(surface).is_none());
    let seconds = lab.rules.surface(surface).map_or(0.0, |it| it.seconds) * factor;
    Finding::seconds(format!("seconds that {surface:?} lasts"), steps, seconds)
}

/// For the stats of what the player leaves: by an effect, and by each weapon that leaves any.
fn each_spill(lab: &Lab, read: impl Fn(&mut Lab, Word, f32) -> Finding) -> Finding {
    let by_effect = lab.rules.surfaces().next().map(|surface| {
        let mut lab = lab.clone();
        let width = Amount::Fixed(SAMPLE_WIDTH);
        lab.arm(Occasion::Interval, Effect::Spill { surface: surface.id, width, ahead: 0.0 });
        lab.step();
        lab.release();
        read(&mut lab, surface.id, SAMPLE_WIDTH)
    });
    // A weapon's surface comes late, when the scene may no longer hold.
    let plain = lab.scene == super::scene::Scene::plain();
    let weapons = lab.rules.weapons.iter().filter(|_| plain);
    let by_weapons = weapons.filter_map(|(id, weapon)| {
        let spill = weapon.leaves?;
        let mut lab = lab.clone();
        lab.hold(id);
        let shoot = weapon.gun.is_some();
        let buttons = Buttons { shoot, strike: !shoot, ..Buttons::default() };
        lab.step();
        lab.release();
        lab.steps_until(buttons, |lab| lab.patch_of(spill.surface).is_some());
        Some(read(&mut lab, spill.surface, spill.width))
    });
    let findings = by_effect.into_iter().chain(by_weapons);
    findings.min_by_key(Finding::holds).unwrap_or_else(|| Finding::never("surfaces"))
}

pub(super) fn width_stat(lab: &Lab, factor: f32) -> Finding {
    each_spill(lab, |lab, surface, usual| width(lab, surface, usual * factor))
}

pub(super) fn duration_stat(lab: &Lab, factor: f32) -> Finding {
    each_spill(lab, |lab, surface, _| lifetime(lab, surface, factor))
}
