//! What a room's `^` marks do: its sector's hazard, or a plain jet.

use super::World;
use crate::math::ticks;
use crate::rules::tier::factor;
use crate::stats::Blow;
use crate::*;

const PLAIN_PERIOD: u32 = 300;
const PLAIN_SECONDS: [f32; 2] = [1.0, 0.8];
const PLAIN_SIZE: Vec2 = vec2(1.0, 3.0);

impl World<'_> {
    /// Vents take turns, and rest once the room is cleared.
    pub(super) fn open_vents(&mut self) {
        let room = self.room;
        if room.vents.is_empty() || self.state.room.cleared {
            return;
        }
        let hazard = self.sector().hazard(self.rules);
        let period = hazard.map_or(PLAIN_PERIOD, |it| ticks(it.period)) as f32;
        let period = ((period / factor(self.tier().hazard_rate)) as u32).max(TICKS_PER_SECOND);
        for (index, vent) in (0..).zip(&room.vents) {
            if self.state.room.age % period == period / 3 + index % 2 * period / 2 {
                self.open_vent(*vent, hazard);
            }
        }
    }

    fn open_vent(&mut self, vent: Vec2, hazard: Option<&SectorHazard>) {
        let growth = self.growth(self.rules.run.enemy_damage_per_room);
        let area = Tags::of([Tag::Area]);
        let (size, seconds, blow) = match hazard {
            None => {
                let damage = self.rules.combat.vent_damage * growth;
                (PLAIN_SIZE, PLAIN_SECONDS, Blow::new("Vent".into(), damage, area))
            }
            Some(it) => {
                let tags = area.union(Tags::of(it.element));
                let blow = Blow::new(it.name.clone(), it.damage * growth, tags);
                let blow = Blow { inflict: it.inflict, leaves: it.leaves, ..blow };
                (vec2(it.size[0], it.size[1]), [it.warning, it.seconds], blow)
            }
        };
        self.add_hazard(Team::Enemy, HazardKind::Vent, Rect::standing(vent, size), seconds, blow);
    }

    /// As a sector's hazard goes off, it catches enemies too, and may throw the player.
    pub(super) fn set_off_vent(&mut self, vent: &Hazard) {
        let Some(hazard) = self.sector().hazard(self.rules) else { return };
        let tags = vent.blow.tags.with(Tag::Surface);
        let blow =
            Blow { inflict: hazard.inflict, ..self.build.blow(&hazard.name, hazard.power, tags) };
        if hazard.power > 0.0 {
            self.hit_enemies_in(vent.area, &blow);
        }
    }

    /// After the hit, whose knockback this replaces.
    pub(super) fn lift_player(&mut self) {
        let lift = self.sector().hazard(self.rules).map_or(0.0, |hazard| hazard.lift);
        let body = &mut self.state.player.body;
        if lift > 0.0 {
            body.velocity.y = lift;
            body.grounded = false;
            self.state.player.controls.rising = false;
        }
    }
}
