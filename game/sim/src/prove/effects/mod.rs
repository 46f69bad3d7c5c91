//! Proving what an effect does, on the occasion that its rule names.
//!
//! A new effect needs an arm in `prove`, and one in `give_work` if it may find nothing to do.

mod damage;

use std::rc::Rc;

use super::finding::Finding;
use super::lab::{HOME, Kit, Lab, MARKER, TARGET, always};
use super::prediction::{Prediction, amplified};
use super::reach::{centre, hang_a_shot, place_props, radius};
use super::scene::{Scene, statuses};
use super::source::{Source, near_misses};
use super::{Trial, gauges, modifiers, occasions, surfaces};
use crate::rules::vocabulary::*;
use crate::world::World;
use crate::*;

/// Seconds left on a skill that is to be recharged.
const COOLING: f32 = 1000.0;

/// What sets an effect off.
pub(super) struct Cue<'a> {
    pub trial: &'a Trial<'a>,
    pub on: Occasion,
    pub source: Source<'a>,
    /// The effect is a skill's own, and not a trigger's.
    pub skill: bool,
}

impl<'a> Cue<'a> {
    /// A fight in which `worn` happens on every occasion, and `effect` would have work to do.
    fn lab(&self, worn: &Effect, effect: &Effect) -> Lab<'a> {
        let kit = match self.skill {
            true => {
                Kit { skill: Some(Skill { cooldown: 1.0, effect: worn.clone() }), ..Kit::default() }
            }
            false => Kit { triggers: vec![always(self.on, worn.clone())], ..Kit::default() },
        };
        let scene = occasions::during(self.on, Scene::plain());
        let mut lab = Lab::new(self.trial, kit, scene, self.source);
        lab.prepare_for(self.on);
        give_work(&mut lab, effect);
        lab
    }

    /// The fight just after the effect, with a dummy at each of these distances behind it.
    fn fired(&self, effect: &Effect, distances: impl IntoIterator<Item = f32>) -> Lab<'a> {
        let mut lab = self.lab(effect, effect);
        place_props(&mut lab, self.centre(), distances);
        lab.bring_about(self.on);
        lab.release();
        lab
    }

    fn centre(&self) -> Vec2 {
        centre(&self.lab(&MARKER, &MARKER), self.on)
    }

    fn radius(&self, effect: &Effect, metres: f32) -> Finding {
        let finding = radius(self.lab(effect, effect), self.on, self.centre(), effect, metres);
        if metres > 0.0 { from_nothing(finding) } else { Finding::never("radii above nothing") }
    }

    /// Reads the fight just after the occasion, without the effect and with it.
    fn compare(
        &self,
        effect: &Effect,
        measure: &str,
        read: impl Fn(&Lab) -> f32,
        expected: impl Fn(f32) -> f32,
    ) -> Finding {
        let [without, with] = [&MARKER, effect].map(|worn| {
            let mut lab = self.lab(worn, effect);
            lab.bring_about(self.on);
            read(&lab)
        });
        Finding::exact(measure, with, expected(without))
            .against(&Finding::exact("", without, without))
    }
}

/// For a measurement that would be nothing without the effect.
fn from_nothing(finding: Finding) -> Finding {
    finding.against(&Finding::exact("", 0.0, 0.0))
}

pub(super) fn prove(cue: &Cue, effect: &Effect) -> Vec<Finding> {
    let rules = cue.trial.rules;
    let strength = cue.trial.strength;
    let amount = effect.amount().map_or(0.0, |amount| amplified(amount, strength));
    let sample = cue.lab(&MARKER, &MARKER);
    let max_hp = sample.state.player.max_hp;
    let share_of_hp = (max_hp * amount / 100.0).max(0.0);
    let mut findings = match effect {
        Effect::Heal(_) => {
            let healed = |before: f32| (before + share_of_hp).min(max_hp);
            vec![cue.compare(effect, "HP", |lab| lab.state.player.hp, healed)]
        }
        Effect::Barrier(_) => {
            let limit = max_hp * rules.combat.barrier_limit / 100.0;
            let raised = |before: f32| (before + share_of_hp).min(limit);
            vec![cue.compare(effect, "barrier", |lab| lab.state.player.barrier, raised)]
        }
        Effect::LoseHp(_) => {
            let left = |before: f32| (before - share_of_hp).max(1.0);
            vec![cue.compare(effect, "HP", |lab| lab.state.player.hp, left)]
        }
        Effect::Scrap(_) => {
            let scrap = |lab: &Lab| lab.state.inventory.scrap as f32;
            vec![cue.compare(effect, "scrap", scrap, |before| before + amount.max(0.0).round())]
        }
        Effect::Recharge(_) => {
            let gained = |lab: &Lab| {
                COOLING - lab.state.player.skill_cooldowns.get("cooling").unwrap_or(&COOLING)
            };
            let sooner = |before: f32| (before + amount).min(COOLING);
            vec![cue.compare(effect, "seconds off a cooldown in one step", gained, sooner)]
        }
        Effect::Phase(_) => {
            let left = |lab: &Lab| lab.state.player.invulnerable as f32 * TICK_SECONDS;
            let finding = cue.compare(effect, "seconds invulnerable", left, |it| it.max(amount));
            vec![finding.within(0.6 * TICK_SECONDS)]
        }
        Effect::RefillDash => {
            let charges = |lab: &Lab| lab.state.player.dash_charges as f32;
            vec![cue.compare(effect, "dash charges", charges, |before| before + 1.0)]
        }
        Effect::Cleanse => {
            let suffered = |lab: &Lab| lab.state.player.statuses.iter().count() as f32;
            vec![cue.compare(effect, "statuses suffered", suffered, |_| 0.0)]
        }
        Effect::Deflect { radius } | Effect::Pull { radius } => vec![cue.radius(effect, *radius)],
        Effect::Inflict { status, radius } => inflict(cue, effect, *status, *radius),
        Effect::Summon { minion, count } => {
            summon(cue, effect, minion.get_ref(), count.unwrap_or(1))
        }
        Effect::Buff { modifier, seconds, stacks } => {
            buff(cue, effect, modifier, *seconds, stacks.unwrap_or(1).max(1))
        }
        Effect::Damage(damage) => {
            damage::prove(cue, effect, damage, rules.combat.power * amount / 100.0)
        }
        Effect::Spill { surface, ahead, .. } => {
            let mut lab = cue.fired(effect, []);
            vec![
                from_nothing(surfaces::width(&lab, *surface, amount)),
                surfaces::place(&lab, *surface, cue.centre().x + ahead),
                surfaces::lifetime(&mut lab, *surface, 1.0),
            ]
        }
    };
    let at = if cue.on.at_target() { sample.scene.target.distance } else { 0.0 };
    findings
        .push(Finding::exact("metres from the player", cue.centre().x - HOME.x, at).within(0.1));
    findings
}

/// Arranges that an effect has something to act on.
pub(super) fn give_work(lab: &mut Lab, effect: &Effect) {
    let upkeep: fn(&mut World) = match effect {
        Effect::Recharge(_) => |world| {
            let player = &mut world.state.player;
            let chip = Id::from("cooling");
            player.skill_cooldowns.insert(chip.clone(), COOLING);
            let name = chip.clone();
            player.skills[1] =
                Some(SkillSlot { chip, name, remaining: COOLING, cooldown: COOLING });
        },
        Effect::RefillDash => {
            lab.grant(Stat::DashCharges, Operation::Flat, 3.0);
            |world| world.state.player.dash_charges = 1
        }
        Effect::Cleanse => |world| {
            world.state.player.statuses.0.clear();
            statuses(world.rules).take(2).for_each(|status| world.afflict_player(status));
        },
        Effect::Deflect { .. } => |world| {
            let target = world.state.enemy(TARGET).map(|target| target.body.centre());
            for place in target.into_iter().chain([world.state.player.body.centre()]) {
                hang_a_shot(world, place);
            }
        },
        // A kill leaves these with nobody else to act on.
        Effect::Pull { .. } | Effect::Inflict { .. } | Effect::Damage(_) => {
            lab.props = vec![HOME, HOME + vec2(lab.scene.target.distance + 0.5, 0.0)];
            return;
        }
        _ => return,
    };
    lab.upkeep = Some(Rc::new(upkeep));
}

fn inflict(cue: &Cue, effect: &Effect, status: Status, radius: Option<f32>) -> Vec<Finding> {
    let mut lab = cue.fired(effect, [0.0, 1.0]);
    let sufferers =
        |lab: &Lab| lab.state.enemies.iter().filter(|it| it.statuses.has(status)).count();
    let extent = match radius {
        Some(radius) => cue.radius(effect, radius),
        None => Finding::count("enemies afflicted", sufferers(&lab), 1.0),
    };
    let afflictions = lab.state.enemies.iter().flat_map(|enemy| enemy.statuses.iter());
    let stacks = afflictions.map(|affliction| affliction.stacks as usize).max().unwrap_or(0);
    // The step that inflicts it may or may not be its first.
    let aged = lab.state.enemies.iter().flat_map(|it| it.statuses.iter()).map(|it| it.age).max();
    let steps = aged.unwrap_or(0) + lab.steps_until(Buttons::default(), |lab| sufferers(lab) == 0);
    let seconds = lab.rules.status(status).seconds * cue.trial.strength.scale;
    let lasting = Finding::seconds(format!("seconds {}", status.name()), steps, seconds);
    vec![from_nothing(lasting), extent, Finding::count("stacks", stacks, 1.0)]
}

fn summon(cue: &Cue, effect: &Effect, kind: &Id, count: u8) -> Vec<Finding> {
    let mut lab = cue.fired(effect, [0.5]);
    let rules = lab.rules;
    let kind = &rules.minions[kind];
    let summoned = lab.state.minions.iter().filter(|minion| minion.kind == kind.id).count();
    let expected = f32::from(count).min(rules.combat.minion_limit);
    let mut damage = None;
    let steps = lab.steps_until(Buttons::default(), |lab| {
        let own = lab.hits().find(|hit| hit.receipt.source == kind.name);
        damage = damage.or(own.map(|hit| hit.amount / hit_multiplier(lab, hit)));
        lab.state.minions.is_empty()
    });
    let power = rules.combat.power * kind.power / 100.0 * cue.trial.strength.scale;
    vec![
        from_nothing(Finding::count(format!("{} minions", kind.name), summoned, expected)),
        from_nothing(Finding::exact("damage of a minion's hit", damage.unwrap_or(0.0), power)),
        Finding::seconds("seconds that a minion lasts", steps, kind.seconds),
    ]
}

/// When the occasion is a critical hit, the apparatus makes the effect's hits critical too.
fn hit_multiplier(lab: &Lab, hit: &Hit) -> f32 {
    if hit.critical { lab.rules.combat.crit_damage / 100.0 } else { 1.0 }
}

fn buff(cue: &Cue, effect: &Effect, rule: &Modifier, seconds: f32, most: u8) -> Vec<Finding> {
    let stat = rule.stat;
    let sources = modifiers::sources(cue.trial.rules, rule);
    let Some(source) = sources.iter().find(|source| source.has_all(rule.tags)) else {
        return vec![Finding::never(format!("fights in which its {} applies", stat.name()))];
    };
    let amount = amplified(rule.amount, cue.trial.strength);
    let lasts = (seconds * TICKS_PER_SECOND as f32).round() as u32;
    // Whatever is left of the buff after the wait is carried into a fight that measures its stat.
    let read = |source: &Source, firings: u32, wait: u32, beside: Prediction| {
        let mut first = cue.lab(effect, effect);
        for firing in 0..firings {
            // Time passes between firings, so that a buff which is not renewed ends early.
            if firing > 0 && cue.on != Occasion::Interval && lasts > 2 {
                first.step();
            }
            first.bring_about(cue.on);
        }
        first.disarm();
        (0..wait).for_each(|_| first.step());
        let scene = modifiers::staged(stat, source, &Scene::plain());
        let mut lab = Lab::new(cue.trial, Kit::default(), scene, *source);
        lab.held_buffs = Some(first.state.player.buffs);
        beside.terms.iter().for_each(|(op, amount)| lab.grant(stat, *op, *amount));
        let applies = wait < lasts && source.has_all(rule.tags);
        let stacks = if applies { firings.min(most.into()) } else { 0 };
        gauges::read(lab, &beside.with(rule.op, amount * stacks as f32))
    };
    let alone = |source, firings, wait| read(source, firings, wait, Prediction::bare(stat));
    let bare = alone(source, 0, 0);
    let mut findings = vec![
        alone(source, 1, 0).against(&bare),
        alone(source, 2, 0).case("fired twice"),
        alone(source, u32::from(most) + 2, 0).case("fired more often than it stacks"),
        alone(source, 1, lasts.saturating_sub(1)).case("in its last step"),
        alone(source, 2, lasts.saturating_sub(1)).case("in its last step, once renewed"),
        alone(source, 1, lasts).case("once it has run out"),
        read(source, 1, 0, modifiers::companions(stat)).case("beside other modifiers"),
    ];
    let misses = near_misses(&sources, rule.tags);
    findings.extend(misses.iter().map(|(case, source)| alone(source, 1, 0).case(case)));
    findings
}
