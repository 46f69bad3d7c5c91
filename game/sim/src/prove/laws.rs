//! Proving a law: the same fight without it and with it, against the numbers in its text.

use std::rc::Rc;

use super::Trial;
use super::finding::{Finding, Ruler};
use super::lab::{DUMMY_HP, DUMMY_SIZE, HOME, Kit, Lab, SKILL_COOLDOWN, TARGET, prop};
use super::occasions::button;
use super::reach::hang_a_shot;
use super::scene::{Scene, key};
use super::source::Source;
use super::surfaces::patch_at;
use crate::rules::gear::{GunAction, Weapon};
use crate::rules::law::*;
use crate::rules::vocabulary::{Amount, Effect, Occasion};
use crate::stats::Blow;
use crate::*;

/// It is told whether the law is worn. `None` if the rules lack what it needs.
type Fight = fn(&mut Lab, bool) -> Option<Finding>;

pub(super) fn prove(trial: &Trial, law: Law) -> Vec<Finding> {
    let fights: &[Fight] = match law {
        Law::SureFooted => &[surface_damage, grip],
        Law::Overflow => &[overflow],
        Law::DashParry => &[dash_riposte],
        Law::ScrapArmour => &[scrap_spent, short_of_scrap],
        Law::LastStand => &[last_stand],
        Law::Contagion => &[contagion],
        Law::QuickDraw => &[quick_draw],
        Law::EndlessBeam => &[overheating, beam_burn],
        Law::HangingDisc => &[hanging_disc],
        Law::Unshakable => &[stagger],
        Law::BloodSkills => &[early_skill],
        Law::AllFinishers => &[first_swing],
        Law::Hover => &[fall],
        Law::ReturnShots => &[returned_shot],
        Law::Carryover => &[carryover],
    };
    let both = |fight: &Fight| {
        let [bare, worn] = [false, true].map(|worn| {
            let kit = Kit { laws: Vec::from_iter(worn.then_some(law)), ..Kit::default() };
            let mut lab = Lab::new(trial, kit, Scene::plain(), Source::dealt(trial.rules)[0]);
            lab.prepare_for(Occasion::Hit);
            fight(&mut lab, worn)
        });
        match bare.zip(worn) {
            Some((bare, worn)) => vec![worn.against(&bare), bare.case("without it")],
            None => vec![Finding::never(format!("fights in which {} applies", key(&law)))],
        }
    };
    fights.iter().flat_map(both).collect()
}

fn only_if(worn: bool, amount: f32) -> f32 {
    if worn { amount } else { 0.0 }
}

fn blade<'a>(lab: &Lab<'a>) -> Option<&'a Weapon> {
    lab.rules.weapons.get(&lab.state.inventory.worn(Slot::Blade)?.base)
}

fn damage_to(lab: &Lab, uid: Uid) -> f32 {
    lab.hits().filter(|hit| hit.target == uid).map(|hit| hit.amount).sum()
}

fn be_hit(lab: &mut Lab, base: f32) {
    lab.source = Source::taken(lab.rules)[0];
    lab.land(Blow { base, ..lab.blow() });
}

fn stand_on(lab: &mut Lab, surface: &Surface) {
    lab.step();
    lab.release();
    lab.state.patches.push(patch_at(surface.id, HOME));
}

fn surface_damage(lab: &mut Lab, worn: bool) -> Option<Finding> {
    let surface = lab.rules.surfaces().find(|surface| surface.hurts_player())?;
    stand_on(lab, surface);
    (0..TICKS_PER_SECOND).for_each(|_| lab.step());
    let usual = lab.state.player.max_hp * surface.player_damage / 100.0;
    let measure = format!("damage from a second on {}", surface.name);
    Some(Finding::exact(measure, lab.state.summary.damage_taken, only_if(!worn, usual)))
}

fn grip(lab: &mut Lab, worn: bool) -> Option<Finding> {
    let surface = lab.rules.surfaces().find(|surface| surface.grip < 100.0)?;
    stand_on(lab, surface);
    lab.press(button(|it| &mut it.right));
    let full = lab.rules.player.ground_acceleration * TICK_SECONDS;
    let measured = 100.0 * lab.state.player.body.velocity.x / full;
    let expected = if worn { 100.0 } else { surface.grip };
    Some(Finding::exact(format!("percent of grip on {}", surface.name), measured, expected))
}

fn overflow(lab: &mut Lab, worn: bool) -> Option<Finding> {
    lab.scene.hp = 95.0;
    lab.arm(Occasion::Interval, Effect::Heal(Amount::Fixed(12.0)));
    lab.step();
    let Player { barrier, max_hp, .. } = lab.state.player;
    let expected = only_if(worn, max_hp * 0.07);
    Some(Finding::exact("barrier from a 12% repair at 95% HP", barrier, expected))
}

fn dash_riposte(lab: &mut Lab, worn: bool) -> Option<Finding> {
    lab.source = Source::taken(lab.rules)[0];
    lab.bring_about(Occasion::Evade);
    let expected = only_if(worn, blade(lab)?.damage * DASH_RIPOSTE / 100.0);
    Some(Finding::exact("damage to what is dashed through", damage_to(lab, TARGET), expected))
}

fn scrap_spent(lab: &mut Lab, worn: bool) -> Option<Finding> {
    lab.scene.scrap = 500;
    be_hit(lab, 20.0);
    let spent = 500.0 - lab.state.inventory.scrap as f32;
    let expected = only_if(worn, 20.0 * SCRAP_SHARE / 100.0 * SCRAP_PER_HP);
    Some(Finding::exact("scrap lost to a hit of 20", spent, expected))
}

fn short_of_scrap(lab: &mut Lab, worn: bool) -> Option<Finding> {
    lab.scene.scrap = 12;
    be_hit(lab, 20.0);
    let lost = lab.state.summary.damage_taken;
    let expected = 20.0 - only_if(worn, 12.0 / SCRAP_PER_HP);
    Some(Finding::exact("HP lost to it with 12 scrap", lost, expected))
}

fn last_stand(lab: &mut Lab, worn: bool) -> Option<Finding> {
    // A hit that does not kill must not use it up.
    be_hit(lab, 1.0);
    let left = [0, 0, 0, 1, 1].map(|sector| {
        lab.state.room.sector = sector;
        lab.state.outcome = None;
        be_hit(lab, DUMMY_HP);
        lab.state.player.hp
    });
    let measure = "HP left by five killing blows in two sectors";
    Some(Finding::exact(measure, left.iter().sum(), only_if(worn, 2.0)))
}

/// Stands dummies with their near sides at these distances beyond the target's middle.
fn line_up(lab: &mut Lab, distances: &[f32]) {
    let first = lab.scene.target.distance + DUMMY_SIZE.x / 2.0;
    lab.props = distances.iter().map(|distance| HOME + vec2(first + distance, 0.0)).collect();
}

fn contagion(lab: &mut Lab, worn: bool) -> Option<Finding> {
    let ruler = Ruler::about(CONTAGION_METRES);
    let statuses = [Status::CHILLED, Status::CORRODED];
    lab.scene.target.statuses = statuses.into();
    line_up(lab, &ruler.marks);
    lab.bring_about(Occasion::Kill);
    let caught = |enemy: &Enemy| statuses.iter().all(|status| enemy.statuses.has(*status));
    let reach = ruler.read("metres that statuses spread at a death", |mark| {
        lab.state.enemy(prop(mark)).is_some_and(caught)
    });
    Some(Finding { expected: only_if(worn, CONTAGION_METRES), ..reach })
}

fn carryover(lab: &mut Lab, worn: bool) -> Option<Finding> {
    line_up(lab, &[CARRY_METRES - 0.03]);
    lab.land(Blow { base: DUMMY_HP * lab.scene.target.hp / 100.0 + 500.0, ..lab.blow() });
    let carried = damage_to(lab, prop(0));
    Some(Finding::exact("damage carried on from 500 of overkill", carried, only_if(worn, 500.0)))
}

/// Two shots, since only the first is quick.
fn quick_draw(lab: &mut Lab, worn: bool) -> Option<Finding> {
    let gun = lab.take_up(Moveset::Charge)?.gun.as_ref()?;
    lab.bring_about(Occasion::Dash);
    let mut steps = 0;
    for _ in 0..2 {
        (0..TICKS_PER_SECOND).for_each(|_| lab.step());
        steps += lab.steps_until(button(|it| &mut it.shoot), |lab| {
            lab.count(|event| matches!(event, Event::Fired { .. })) > 0
        });
    }
    let expected = (2.0 - only_if(worn, 1.0)) / gun.shots_per_second;
    let finding = Finding::seconds("seconds to charge two shots after a dash", steps, expected);
    Some(finding.within(2.1 * TICK_SECONDS))
}

/// Holds a beam until it is just past full heat. Returns how often it overheated.
fn heat_up(lab: &mut Lab) -> Option<usize> {
    let action = lab.take_up(Moveset::Beam)?.gun.as_ref()?.action;
    let Some(GunAction::Beam { seconds, .. }) = action else { return None };
    let step = |_| {
        lab.press(button(|it| &mut it.shoot));
        lab.count(|event| matches!(event, Event::Overheated { .. }))
    };
    Some((0..(seconds / TICK_SECONDS) as u32 + 3).map(step).sum())
}

fn overheating(lab: &mut Lab, worn: bool) -> Option<Finding> {
    Some(Finding::count("times that a held beam overheats", heat_up(lab)?, only_if(!worn, 1.0)))
}

fn beam_burn(lab: &mut Lab, worn: bool) -> Option<Finding> {
    heat_up(lab)?;
    lab.state.summary.damage_taken = 0.0;
    (0..TICKS_PER_SECOND).for_each(|_| lab.press(button(|it| &mut it.shoot)));
    let expected = only_if(worn, lab.state.player.max_hp * BEAM_BURN / 100.0);
    Some(Finding::exact("HP lost in the next second", lab.state.summary.damage_taken, expected))
}

/// The dummies stand beyond the disc's own edge, one just within the hanging cut and one outside.
fn hanging_disc(lab: &mut Lab, worn: bool) -> Option<Finding> {
    let range = lab.take_up(Moveset::Disc)?.gun.as_ref()?.range - lab.scene.target.distance;
    line_up(lab, &[range + HANG_METRES - 0.03, range + HANG_METRES + 0.03]);
    lab.bring_about(Occasion::Shoot);
    lab.release();
    let mut cuts = 0;
    lab.steps_until(Buttons::default(), |lab| {
        cuts += lab.hits().filter(|hit| [prop(0), prop(1)].contains(&hit.target)).count();
        lab.state.projectiles.is_empty()
    });
    Some(Finding::count("cuts beyond a disc's turn", cuts, only_if(worn, HANG_CUTS as f32)))
}

fn stagger(lab: &mut Lab, worn: bool) -> Option<Finding> {
    be_hit(lab, 1.0);
    let player = &lab.state.player;
    let shaken = player.action != PlayerAction::Free || player.body.velocity.x != 0.0;
    Some(Finding::count("staggers from a hit", shaken.into(), only_if(!worn, 1.0)))
}

fn early_skill(lab: &mut Lab, worn: bool) -> Option<Finding> {
    lab.bring_about(Occasion::Skill);
    lab.press(button(|it| &mut it.skill_one));
    let uses = lab.count(|event| matches!(event, Event::SkillUsed { .. })) as f32;
    let price = lab.state.player.max_hp * (SKILL_COOLDOWN - TICK_SECONDS) * SKILL_PRICE / 100.0;
    let paid = lab.state.summary.damage_taken * uses;
    Some(Finding::exact("HP paid for a skill 5 s early", paid, only_if(worn, price)))
}

fn first_swing(lab: &mut Lab, worn: bool) -> Option<Finding> {
    let swings = blade(lab)?.blade.as_ref()?.combo.len() as f32;
    lab.bring_about(Occasion::Swing);
    let place = lab.total(|event| match event {
        Event::Swung { combo, .. } => Some(*combo as f32 + 1.0),
        _ => None,
    });
    Some(Finding::exact(
        "place in the combo of a first swing",
        place,
        only_if(worn, swings).max(1.0),
    ))
}

fn fall(lab: &mut Lab, worn: bool) -> Option<Finding> {
    let fastest = lab.rules.player.max_fall_speed;
    lab.step_with(button(|it| &mut it.shoot), |world| {
        let body = &mut world.state.player.body;
        body.position.y += 5.0;
        body.velocity.y = -fastest;
        body.grounded = false;
    });
    let speed = -lab.state.player.body.velocity.y;
    let expected = if worn { HOVER_FALL } else { fastest };
    Some(Finding::exact("speed of a fall while firing", speed, expected))
}

fn returned_shot(lab: &mut Lab, worn: bool) -> Option<Finding> {
    let weapon = blade(lab)?;
    let cut = weapon.damage * weapon.blade.as_ref()?.combo[0].power / 100.0;
    lab.scene.target.distance = 6.0;
    lab.upkeep = Some(Rc::new(|world| hang_a_shot(world, HOME + vec2(1.0, 1.0))));
    lab.bring_about(Occasion::Swing);
    lab.release();
    let step = |_| {
        lab.step();
        damage_to(lab, TARGET)
    };
    let dealt = (0..TICKS_PER_SECOND).map(step).sum();
    Some(Finding::exact("damage of a shot that is cut", dealt, only_if(worn, cut)))
}
