//! Damage over an area: blasts, shockwaves and hazards.

use super::World;
use super::damage::Contact;
use crate::stats::Blow;
use crate::*;

/// A player's field deals its damage in pulses this many steps apart.
pub(super) const PULSE_TICKS: u32 = 30;
const MOST_FIELDS: usize = 24;
/// An enemy's ring is slow enough to run from.
const RING_TICKS: [f32; 2] = [20.0, 36.0];
const VENT_PERIOD: u32 = 300;
const VENT_SECONDS: [f32; 2] = [1.0, 0.8];
const VENT_SIZE: Vec2 = vec2(1.0, 3.0);

impl World<'_> {
    pub(super) fn blast(&mut self, team: Team, centre: Vec2, radius: f32, blow: &Blow) {
        self.events.push(Event::Blast { position: centre, radius, team, tags: blow.tags });
        self.damage_circle(team, centre, radius, blow, &mut Vec::new());
    }

    fn damage_circle(
        &mut self,
        team: Team,
        centre: Vec2,
        radius: f32,
        blow: &Blow,
        struck: &mut Vec<Uid>,
    ) {
        let body = self.state.player.body;
        if team == Team::Player {
            for index in self.enemies_within(centre, radius) {
                let Enemy { uid, body, .. } = self.state.enemies[index];
                if !struck.contains(&uid) {
                    struck.push(uid);
                    self.hit_enemy(index, blow, Contact::from(centre, &body));
                }
            }
        } else if struck.is_empty() && body.rect().distance(centre) <= radius {
            struck.push(Uid::PLAYER);
            self.hurt_player(blow, Contact::from(centre, &body));
        }
    }

    pub(super) fn release_shockwave(
        &mut self,
        team: Team,
        centre: Vec2,
        max_radius: f32,
        blow: Blow,
    ) {
        let uid = self.state.next_uid();
        let timer = Timer::new(RING_TICKS[usize::from(team == Team::Enemy)]);
        let radius = 0.0;
        let previous_radius = 0.0;
        let struck = Vec::new();
        self.state.shockwaves.push(Shockwave {
            uid,
            team,
            centre,
            radius,
            previous_radius,
            max_radius,
            timer,
            blow,
            struck,
        });
        self.events.push(Event::Shockwave { uid, position: centre, radius: max_radius });
    }

    pub(super) fn update_shockwaves(&mut self) {
        let mut rings = std::mem::take(&mut self.state.shockwaves);
        rings.retain(|ring| ring.timer.remaining() > 0.0);
        for ring in &mut rings {
            ring.timer.advance(1.0);
            let left = 1.0 - ring.timer.fraction();
            ring.radius = ring.max_radius * (1.0 - left * left);
            self.damage_circle(ring.team, ring.centre, ring.radius, &ring.blow, &mut ring.struck);
        }
        rings.append(&mut self.state.shockwaves);
        self.state.shockwaves = rings;
    }

    /// `seconds` are the warning's and then the life's.
    pub(super) fn add_hazard(
        &mut self,
        team: Team,
        kind: HazardKind,
        area: Rect,
        seconds: [f32; 2],
        blow: Blow,
    ) {
        let [warning, life] = seconds.map(|seconds| Timer::new(crate::math::ticks(seconds) as f32));
        let uid = self.state.next_uid();
        let hazards = &mut self.state.hazards;
        if team == Team::Player && hazards.len() >= MOST_FIELDS {
            hazards
                .iter()
                .position(|hazard| hazard.team == team)
                .map(|oldest| hazards.remove(oldest));
        }
        hazards.push(Hazard { uid, team, kind, area, warning, life, blow });
    }

    pub(super) fn update_hazards(&mut self) {
        self.open_vents();
        let mut hazards = std::mem::take(&mut self.state.hazards);
        hazards.retain_mut(|hazard| {
            if !hazard.warning.advance(1.0) {
                return true;
            }
            self.apply_hazard(hazard);
            !hazard.life.advance(1.0)
        });
        hazards.append(&mut self.state.hazards);
        self.state.hazards = hazards;
    }

    fn apply_hazard(&mut self, hazard: &Hazard) {
        let body = self.state.player.body;
        let origin = hazard.area.centre();
        if hazard.team == Team::Enemy {
            if body.rect().overlaps(hazard.area) {
                self.hurt_player(&hazard.blow, Contact::from(origin, &body));
            }
        } else if (hazard.life.elapsed as u32).is_multiple_of(PULSE_TICKS) {
            let pulse = hazard.blow.pulse();
            for index in 0..self.state.enemies.len() {
                let body = self.state.enemies[index].body;
                if body.rect().overlaps(hazard.area) {
                    self.hit_enemy(index, &pulse, Contact::from(origin, &body));
                }
            }
        }
    }

    /// Vents take turns, and rest once the room is cleared.
    fn open_vents(&mut self) {
        let room = self.room;
        let age = self.state.room.age;
        for (index, vent) in (0..).zip(&room.vents) {
            if !self.state.room.cleared && age % VENT_PERIOD == 100 + index % 2 * VENT_PERIOD / 2 {
                let damage = self.rules.combat.vent_damage
                    * self.growth(self.rules.run.enemy_damage_per_room);
                let blow = Blow::new("Vent".into(), damage, Tags::of([Tag::Area]));
                self.add_hazard(
                    Team::Enemy,
                    HazardKind::Vent,
                    Rect::standing(*vent, VENT_SIZE),
                    VENT_SECONDS,
                    blow,
                );
            }
        }
    }
}

impl Blow {
    /// One pulse of a blow whose damage is for a whole second.
    pub(super) fn pulse(&self) -> Self {
        let share = crate::math::seconds(PULSE_TICKS);
        Self {
            base: self.base * share,
            flat_share: self.flat_share * share,
            weight: Weight::Tick,
            ..self.clone()
        }
    }
}
