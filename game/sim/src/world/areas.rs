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

impl World<'_> {
    pub(super) fn blast(&mut self, team: Team, centre: Vec2, radius: f32, blow: &Blow) {
        self.events.push(Event::Blast { position: centre, radius, team, tags: blow.tags });
        self.damage_area(team, centre, radius, blow);
    }

    pub(super) fn damage_area(&mut self, team: Team, centre: Vec2, radius: f32, blow: &Blow) {
        self.damage_circle(team, centre, radius, blow, &mut Vec::new());
        self.leave_mark(blow, centre);
    }

    fn damage_circle(
        &mut self,
        team: Team,
        centre: Vec2,
        radius: f32,
        blow: &Blow,
        struck: &mut Vec<Uid>,
    ) {
        self.strike_surfaces(blow, |patch| patch.film().distance(centre) <= radius);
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
        self.leave_mark(&blow, centre);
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
    ) -> &mut Hazard {
        let [warning, life] = seconds.map(|seconds| Timer::new(crate::math::ticks(seconds) as f32));
        let uid = self.state.next_uid();
        let hazards = &mut self.state.hazards;
        if team == Team::Player && hazards.len() >= MOST_FIELDS {
            hazards
                .iter()
                .position(|hazard| hazard.team == team)
                .map(|oldest| hazards.remove(oldest));
        }
        hazards.push_mut(Hazard { uid, team, kind, area, warning, life, speed: 0.0, blow })
    }

    pub(super) fn update_hazards(&mut self) {
        self.open_vents();
        let mut hazards = std::mem::take(&mut self.state.hazards);
        hazards.retain_mut(|hazard| {
            if !hazard.warning.advance(1.0) {
                return true;
            }
            let travel = vec2(hazard.speed * TICK_SECONDS, 0.0);
            hazard.area = Rect { min: hazard.area.min + travel, max: hazard.area.max + travel };
            self.apply_hazard(hazard);
            !hazard.life.advance(1.0)
        });
        hazards.append(&mut self.state.hazards);
        self.state.hazards = hazards;
    }

    fn apply_hazard(&mut self, hazard: &Hazard) {
        let body = self.state.player.body;
        if hazard.team == Team::Enemy {
            if hazard.life.elapsed == 0.0 {
                self.set_off(hazard);
            }
            if body.rect().overlaps(hazard.area) {
                self.hurt_player(&hazard.blow, Contact::from(hazard.area.centre(), &body));
                (hazard.kind == HazardKind::Vent).then(|| self.lift_player());
            }
        } else if (hazard.life.elapsed as u32).is_multiple_of(PULSE_TICKS) {
            self.hit_enemies_in(hazard.area, &hazard.blow.pulse());
        }
        let reach = hazard.area.grown(0.3);
        self.strike_surfaces(&hazard.blow, |patch| patch.film().overlaps(reach));
    }

    pub(super) fn hit_enemies_in(&mut self, area: Rect, blow: &Blow) {
        for index in 0..self.state.enemies.len() {
            let body = self.state.enemies[index].body;
            if body.rect().overlaps(area) {
                self.hit_enemy(index, blow, Contact::from(area.centre(), &body));
            }
        }
    }

    fn set_off(&mut self, hazard: &Hazard) {
        let Hazard { kind, area, ref blow, .. } = *hazard;
        self.events.push(Event::HazardWentOff { kind, area, tags: blow.tags });
        let foot = vec2(area.centre().x, area.min.y);
        // A pillar reaches through every floor, and marks the one that the player is on.
        let player = vec2(foot.x, self.state.player.footing.y);
        self.leave_mark(blow, if kind == HazardKind::Pillar { player } else { foot });
        if kind == HazardKind::Vent {
            self.set_off_vent(hazard);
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
