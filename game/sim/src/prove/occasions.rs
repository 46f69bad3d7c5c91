//! Bringing about each occasion that a trigger can wait for.

use super::lab::{DUMMY_HP, HOME, Lab, PACE, minion};
use super::scene::Scene;
use super::source::Source;
use crate::rules::vocabulary::{Deed, Occasion};
use crate::stats::Blow;
use crate::*;

/// A blow too slight to matter.
const SCRATCH: f32 = 0.001;

pub(super) fn button(press: impl FnOnce(&mut Buttons) -> &mut bool) -> Buttons {
    let mut buttons = Buttons::default();
    *press(&mut buttons) = true;
    buttons
}

/// The hits that can be this occasion.
pub(super) fn sources(rules: &Rules, on: Occasion) -> Vec<Source<'_>> {
    let mut sources = match on {
        Occasion::Hurt | Occasion::Evade | Occasion::BarrierBreak | Occasion::Parry => {
            Source::taken(rules)
        }
        _ if on.at_target() => Source::dealt(rules),
        _ => vec![Source::NOTHING],
    };
    let may_linger = matches!(on, Occasion::Kill | Occasion::BarrierBreak);
    sources.retain(|source| may_linger || !source.has(Tag::Lingering));
    sources
}

/// The scene, with what is always true on this occasion.
pub(super) fn during(on: Occasion, mut scene: Scene) -> Scene {
    match on {
        Occasion::BarrierBreak => scene.barrier = scene.barrier.max(0.5),
        Occasion::Dash => scene.set_recent(Deed::Dash, true),
        Occasion::DashEnd => {
            scene.set_recent(Deed::Dash, true);
            scene.moving = true;
        }
        Occasion::Jump => {
            scene.airborne = true;
            scene.moving = true;
        }
        Occasion::Land => scene.airborne = false,
        // A swing on the ground steps forward.
        Occasion::Swing => scene.moving |= !scene.airborne,
        Occasion::Skill => scene.set_recent(Deed::Skill, true),
        _ => {}
    }
    scene
}

/// The occasion that is most like this one without being it.
pub(super) fn near_miss(on: Occasion) -> Occasion {
    match on {
        Occasion::Crit | Occasion::Kill => Occasion::Hit,
        Occasion::Execute => Occasion::Kill,
        Occasion::Evade | Occasion::BarrierBreak => Occasion::Hurt,
        Occasion::Hurt | Occasion::Parry => Occasion::Evade,
        Occasion::Dash => Occasion::DashEnd,
        Occasion::DashEnd => Occasion::Dash,
        Occasion::Jump => Occasion::Land,
        Occasion::Land => Occasion::Jump,
        Occasion::Shoot => Occasion::Swing,
        Occasion::Swing => Occasion::Shoot,
        _ => Occasion::Interval,
    }
}

impl Lab<'_> {
    /// Wears what an occasion needs. Call it once, before `bring_about`.
    pub fn prepare_for(&mut self, on: Occasion) {
        match on {
            Occasion::Crit => self.grant(Stat::CritChance, Operation::Flat, 100.0),
            _ => self.grant(Stat::CritChance, Operation::More, -100.0),
        }
        if on == Occasion::Parry {
            self.take_up(Moveset::Parry);
        }
        if on == Occasion::Execute {
            self.grant(Stat::Execute, Operation::Flat, 60.0);
        }
    }

    /// Makes the occasion happen once, in the last step that this takes.
    pub fn bring_about(&mut self, on: Occasion) {
        let idle = Buttons::default();
        let target_hp = DUMMY_HP * self.scene.target.hp / 100.0 / self.scene.weakness(self.rules);
        let player = &mut self.state.player;
        player.action = PlayerAction::Free;
        player.controls = Default::default();
        player.controls.dash_speed = if self.scene.moving { PACE } else { 0.0 };
        match on {
            Occasion::Hit | Occasion::Crit | Occasion::Hurt => self.land_for(SCRATCH),
            Occasion::Kill => self.land_for(2.0 * target_hp),
            Occasion::Execute => {
                self.land_plainly(&Blow { base: 0.9 * target_hp, ..self.blow() });
            }
            Occasion::Evade => {
                player.action = PlayerAction::Dashing(Timer::new(10.0));
                self.land_for(SCRATCH);
            }
            Occasion::BarrierBreak => self.land_for(self.scene.barrier + SCRATCH),
            Occasion::Dash => {
                player.dash_charges = player.dash_charges.max(1);
                self.press(button(|it| &mut it.dash));
            }
            Occasion::DashEnd => {
                player.action = PlayerAction::Dashing(Timer::new(1.0));
                self.step();
            }
            Occasion::Jump => {
                player.controls.ledge_grace = 2;
                self.press(button(|it| &mut it.jump));
            }
            Occasion::Land => self.step_with(idle, |world| {
                let body = &mut world.state.player.body;
                body.position.y += 0.05;
                body.velocity.y = -10.0;
                body.grounded = false;
            }),
            Occasion::Shoot => self.press(button(|it| &mut it.shoot)),
            Occasion::Swing => {
                self.press(button(|it| &mut it.strike));
                self.steps_until(idle, |lab| lab.count(|it| matches!(it, Event::Swung { .. })) > 0);
            }
            Occasion::Skill => {
                if let Some(slot) = &player.skills[0] {
                    player.skill_cooldowns.remove(&slot.chip);
                }
                self.press(button(|it| &mut it.skill_one));
            }
            Occasion::MinionExpire => self.step_with(idle, |world| {
                let spent = |kind| Minion { life: Timer::new(0.0), ..minion(kind, HOME) };
                world.state.minions.extend(world.rules.minions.keys().next().map(spent));
            }),
            Occasion::Wave => {
                self.state.room.wave_lands = self.state.room.age + 1;
                self.step();
            }
            Occasion::Interval => self.step(),
            Occasion::Parry => {
                player.arms.parry = 2;
                self.land_for(SCRATCH);
            }
            Occasion::Reaction => self.set_off_a_reaction(),
        }
    }

    fn land_for(&mut self, base: f32) {
        self.land(Blow { base, ..self.blow() });
    }

    /// How often the rule on trial showed its name in the latest step.
    pub fn firings(&self) -> usize {
        self.count(|event| matches!(event, Event::Triggered { name, .. } if name == self.name()))
    }
}
