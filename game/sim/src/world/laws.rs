//! What laws do, where that takes more than a line at the rule that they change.

use super::World;
use super::areas::PULSE_TICKS;
use super::damage::Contact;
use crate::math::{seconds, ticks};
use crate::rules::law::*;
use crate::stats::{Blow, Tally};
use crate::*;

const RETURNED_SPEED: f32 = 22.0;
const RETURNED_RANGE: f32 = 16.0;

impl World<'_> {
    /// Shows the name of whatever grants a law.
    fn cite(&mut self, law: Law, position: Vec2) {
        if let Some(origin) = self.build.granting(law) {
            let (id, name) = (origin.id.clone(), origin.name.clone());
            self.events.push(Event::Triggered { id, name, position });
        }
    }

    /// It raises no event, since regeneration would raise one in every step.
    pub(super) fn keep_overflow(&mut self, excess: f32) {
        if self.build.has(Law::Overflow) {
            let player = &mut self.state.player;
            let limit = player.max_hp * self.rules.combat.barrier_limit / 100.0;
            player.barrier += excess.min(limit - player.barrier).max(0.0);
        }
    }

    pub(super) fn pay_in_scrap(&mut self, tally: &mut Tally) {
        let Some(origin) = self.build.granting(Law::ScrapArmour) else { return };
        let scrap = &mut self.state.inventory.scrap;
        let paid = (*scrap).min((tally.value * SCRAP_SHARE / 100.0 * SCRAP_PER_HP) as u32);
        *scrap -= paid;
        tally.settle(tally.value - paid as f32 / SCRAP_PER_HP, origin.name.clone());
    }

    pub(super) fn make_last_stand(&mut self, tally: &mut Tally) {
        let Some(origin) = self.build.granting(Law::LastStand) else { return };
        let State { player, inventory, room, .. } = &mut *self.state;
        if tally.value < player.hp || inventory.spared_in == Some(room.sector) {
            return;
        }
        inventory.spared_in = Some(room.sector);
        tally.settle((player.hp - 1.0).max(0.0), origin.name.clone());
        // Or the next pulse of a burn would finish the job.
        player.statuses.0.clear();
        self.cite(Law::LastStand, self.state.player.body.centre());
    }

    /// The enemy at `index` has just been killed, with a share of the blow to spare.
    pub(super) fn pass_on(&mut self, index: usize, blow: &Blow, spare: f32) {
        let from = self.state.enemies[index].body.centre();
        if self.build.has(Law::Contagion) {
            let statuses = self.state.enemies[index].statuses.clone();
            let neighbours = self.enemies_within(from, CONTAGION_METRES);
            for Affliction { status, stacks, chain, .. } in statuses.iter() {
                for neighbour in &neighbours {
                    (0..*stacks).for_each(|_| self.afflict_enemy(*neighbour, *status, 1.0, *chain));
                }
            }
            if !statuses.0.is_empty() && !neighbours.is_empty() {
                self.cite(Law::Contagion, from);
            }
        }
        if self.build.has(Law::Carryover)
            && spare > 0.0
            && let Some(next) = self.nearest_enemy(from, CARRY_METRES, |_| true)
        {
            let body = self.state.enemies[next].body;
            self.events.push(Event::Arc { from, to: body.centre(), tags: blow.tags });
            self.hit_enemy(next, &blow.clone().scaled(spare), Contact::from(from, &body));
        }
    }

    /// For each step that an endless beam is held at full heat.
    pub(super) fn burn_the_hand(&mut self) {
        let due = self.state.room.age.is_multiple_of(PULSE_TICKS) && !self.state.room.cleared;
        if let Some(origin) = self.build.granting(Law::EndlessBeam).filter(|_| due) {
            self.pay_hp(origin.name.clone(), BEAM_BURN * seconds(PULSE_TICKS), Weight::Tick);
        }
    }

    /// One step of a disc's wait at the end of its flight.
    pub(super) fn hang(&mut self, disc: &mut Projectile) {
        if disc.flight.hanging.is_multiple_of(ticks(HANG_SECONDS) / HANG_CUTS) {
            for index in self.enemies_within(disc.position, HANG_METRES) {
                let contact = Contact::from(disc.position, &self.state.enemies[index].body);
                self.hit_enemy(index, &Blow { knockback: 0.0, ..disc.blow.clone() }, contact);
            }
        }
        disc.flight.hanging -= 1;
    }

    /// Pays for what is left of a cooldown, if that is allowed and leaves some HP.
    pub(super) fn buy_skill(&mut self, seconds: f32) -> bool {
        let Some(origin) = self.build.granting(Law::BloodSkills) else { return false };
        let player = &self.state.player;
        let percent = seconds * SKILL_PRICE;
        let affordable = player.hp - player.max_hp * percent / 100.0 >= 1.0;
        let bought = affordable && !self.state.room.cleared;
        if bought {
            self.pay_hp(origin.name.clone(), percent, Weight::Tick);
        }
        bought
    }

    pub(super) fn return_shots(&mut self, arc: Rect, blow: &Blow) {
        if !self.build.has(Law::ReturnShots) {
            return;
        }
        let met = |it: &mut Projectile| {
            it.team == Team::Enemy
                && it.kind != ProjectileKind::Wave
                && arc.distance(it.position) <= it.radius
        };
        let velocity = vec2(self.state.player.body.facing.sign() * RETURNED_SPEED, 0.0);
        for shot in self.state.projectiles.extract_if(.., met).collect::<Vec<_>>() {
            let blow = Blow { weight: Weight::Light, ..blow.clone() };
            self.events.push(Event::Reflected { position: shot.position });
            self.launch(ProjectileKind::Missile, shot.position, velocity, RETURNED_RANGE, blow);
        }
    }
}
