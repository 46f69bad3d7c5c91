//! Guns that do more than fire while the button is held: charging, beams and returning discs.

use super::World;
use crate::math::{approach, count_down, ticks};
use crate::rules::gear::{Gun, GunAction};
use crate::rules::law::{HANG_SECONDS, Law};
use crate::*;

/// A disc this near the player's middle is caught.
const CATCH: f32 = 0.9;
/// The seconds for which a catch keeps the next throw waiting.
const AFTER_A_CATCH: f32 = 0.15;
/// A charge must be this full to stagger and to pierce.
pub(super) const STRONG_CHARGE: f32 = 0.7;

impl World<'_> {
    /// Follows the button for a step. Returns what a shot is multiplied by, if one is due.
    pub(super) fn work_action(&mut self, gun: &Gun, wanted: bool, rate: f32) -> Option<f32> {
        let disc_out = || self.state.projectiles.iter().any(|it| it.kind == ProjectileKind::Disc);
        let empty_handed = matches!(gun.action, Some(GunAction::Return { .. })) && disc_out();
        let player = &mut self.state.player;
        let free = player.action == PlayerAction::Free;
        let ready = free && player.controls.gun_cooldown <= 0.0;
        let arms = &mut player.arms;
        match gun.action {
            // A dash keeps the charge, so that the shot can be taken from the other side.
            Some(GunAction::Charge { .. }) if !ready => None,
            Some(GunAction::Charge { least }) => {
                if wanted && std::mem::take(&mut arms.primed) {
                    arms.charge = 1.0;
                }
                arms.charge = (arms.charge + f32::from(wanted) * rate * TICK_SECONDS).min(1.0);
                let released = arms.charge >= 1.0 || (!wanted && arms.charge > 0.0);
                let least = least / 100.0;
                released.then_some(least + (1.0 - least) * arms.charge * arms.charge)
            }
            Some(GunAction::Beam { seconds, cooling, ramp }) => {
                let firing = wanted && free && !arms.overheated;
                let (goal, over) = if firing { (1.0, seconds) } else { (0.0, cooling) };
                arms.heat = approach(arms.heat, goal, TICK_SECONDS / over);
                let strength = 1.0 + ramp / 100.0 * arms.heat;
                if arms.heat >= 1.0 && self.build.has(Law::EndlessBeam) {
                    self.burn_the_hand();
                    return ready.then_some(strength);
                }
                if arms.heat >= 1.0 {
                    self.events.push(Event::Overheated { position: player.body.centre() });
                }
                arms.overheated = arms.heat >= 1.0 || (arms.overheated && arms.heat > 0.0);
                (firing && ready).then_some(strength)
            }
            _ => (wanted && ready && !empty_handed).then_some(1.0),
        }
    }

    pub(super) fn rest_arms(&mut self) {
        let arms = &mut self.state.player.arms;
        count_down(&mut arms.parry);
        count_down(&mut arms.parry_rest);
    }

    /// At the end of its range or at a wall. It may then cut everything once more.
    pub(super) fn turn_back(&mut self, disc: &mut Projectile) -> bool {
        disc.flight.returning = true;
        disc.flight.range = f32::MAX;
        disc.flight.struck.clear();
        disc.flight.homing = 0.0;
        if self.build.has(Law::HangingDisc) {
            disc.flight.hanging = ticks(HANG_SECONDS);
        }
        disc.blow.bounces += 1;
        true
    }

    /// It comes home through walls. Returns whether it is still out.
    pub(super) fn fly_home(&mut self, disc: &mut Projectile) -> bool {
        let way = self.state.player.body.centre() - disc.position;
        let speed = disc.velocity.length().max(2.0 * self.rules.player.run_speed);
        disc.velocity = way.direction() * speed;
        if way.length() > CATCH + speed * TICK_SECONDS {
            return true;
        }
        let cooldown = &mut self.state.player.controls.gun_cooldown;
        *cooldown = cooldown.min(AFTER_A_CATCH * TICKS_PER_SECOND as f32);
        self.events.push(Event::Caught { position: disc.position });
        false
    }
}
