//! Choosing the enemies of a wave, and where they appear.

use super::World;
use crate::rules::creatures::Movement;
use crate::rules::tier::factor;
use crate::*;

/// Enemies do not appear nearer to the player than this, if the room has anywhere else.
const SPAWN_CLEARANCE: f32 = 5.0;
const MOST_IN_A_WAVE: usize = 40;

impl<'a> World<'a> {
    pub(super) fn spawn_wave(&mut self) {
        let room = self.room;
        let sector = self.sector();
        let wave = self.state.room.wave - 1;
        let chief = match room.kind {
            RoomKind::Boss => Some(sector.boss()),
            RoomKind::Miniboss => sector.miniboss(),
            _ => None,
        };
        match (room.waves.get(wave), chief) {
            (Some(fixed), _) => self.spawn_from_the_left(fixed.iter().map(|id| id.get_ref())),
            (None, Some(chief)) => self.spawn_from_the_left([chief].into_iter()),
            (None, None) => self.spawn_from_budget(sector.waves.get(wave).copied().unwrap_or(0.0)),
        }
    }

    fn spawn_from_the_left(&mut self, ids: impl Iterator<Item = &'a Id>) {
        let rules = self.rules;
        let places = self.room.ground_spawns.iter().cycle();
        for (kind, place) in ids.filter_map(|id| rules.enemy(id)).zip(places) {
            self.spawn(kind, *place + vec2(0.0, kind.altitude), &[]);
        }
    }

    /// With the sector's weights.
    fn choose_enemy(&mut self, allowed: impl Fn(&EnemyKind) -> bool) -> Option<&'a EnemyKind> {
        let rules = self.rules;
        let roster = self.sector().enemies.iter();
        let kinds = roster.filter_map(|(id, weight)| Some((rules.enemy(id.get_ref())?, *weight)));
        self.state.random.rooms.weighted(kinds.filter(|(kind, _)| allowed(kind)))
    }

    pub(super) fn spawn_from_budget(&mut self, budget: f32) {
        let mut budget = budget * factor(self.tier().wave_size);
        let elite_chance = self.sector().elite_chance + self.tier().elite_chance;
        let mut elite_due = self.state.random.rooms.percent(elite_chance)
            || self.state.room.reward == Reward::Elite;
        let price = |kind: &EnemyKind| kind.cost * f32::from(kind.pack);
        let mut used = Vec::new();
        while self.state.enemies.len() < MOST_IN_A_WAVE {
            let Some(kind) = self.choose_enemy(|kind| price(kind) <= budget) else { break };
            budget -= price(kind);
            let place = self.choose_spawn(kind, &mut used);
            let is_elite = kind.pack == 1 && std::mem::take(&mut elite_due);
            let affixes = if is_elite { self.choose_elite() } else { Vec::new() };
            for member in 0..kind.pack {
                let offset = 0.8
                    * (f32::from(member) / f32::from(kind.pack) - 0.5)
                    * (1.0 - kind.size[0]).max(0.0);
                self.spawn(kind, place + vec2(offset, 0.0), &affixes);
            }
        }
    }

    /// Whether holds, pursuers and summoners may still bring more, which count as kills.
    pub(super) fn has_reinforcements(&self) -> bool {
        self.rules.run.reinforcement_limit.is_none_or(|limit| self.state.room.kills < limit)
    }

    /// One that drops nothing, so that no fight is worth dragging out.
    pub(super) fn spawn_extra(&mut self, kind: &EnemyKind, elite: &[&EliteAffix]) -> &mut Enemy {
        let place = self.choose_spawn(kind, &mut Vec::new());
        let enemy = self.spawn(kind, place, elite);
        enemy.mind.summoned = true;
        enemy
    }

    pub(super) fn spawn_escort(&mut self) {
        if let Some(kind) = self.choose_enemy(|kind| kind.pack == 1) {
            let affixes = self.choose_elite();
            self.spawn_extra(kind, &affixes);
        }
    }

    /// The least used of the spawn points that have room for the enemy and are clear of the player.
    pub(super) fn choose_spawn(&mut self, kind: &EnemyKind, used: &mut Vec<Vec2>) -> Vec2 {
        let room = self.room;
        let player = self.state.player.body.position;
        let flies = kind.movement == Movement::Fly && !room.air_spawns.is_empty();
        let places =
            self.this_waves_share(if flies { &room.air_spawns } else { &room.ground_spawns });
        let weighted = places.iter().map(|place| {
            let faults = used.iter().filter(|other| *other == place).count() as f32
                + 3.0 * f32::from(place.distance(player) < SPAWN_CLEARANCE)
                + 6.0 * f32::from(!room.fits(*place, kind.body_size()));
            (*place, libm::powf(1e-3, faults.min(10.0)))
        });
        let place = self.state.random.rooms.weighted(weighted).unwrap_or(room.pedestal);
        used.push(place);
        place
    }

    /// In an advancing room, each wave has the next stretch of the way from the start.
    fn this_waves_share(&self, places: &[Vec2]) -> Vec<Vec2> {
        let mut places = places.to_vec();
        let Visit { wave, wave_count, .. } = self.state.room;
        if !self.room.advancing || !(1..=wave_count).contains(&wave) {
            return places;
        }
        let graph = self.room.graph(self.rules);
        places.sort_by_key(|place| graph.distance(self.room.start, *place) as u32);
        let first = places.len() * (wave - 1) / wave_count;
        places[first..(places.len() * wave).div_ceil(wave_count)].to_vec()
    }

    fn choose_elite(&mut self) -> Vec<&'a EliteAffix> {
        let mut chosen: Vec<&EliteAffix> = Vec::new();
        for _ in 0..self.sector().elite_affixes.saturating_add(self.tier().elite_affixes) {
            let all = self.rules.elites.values();
            let others = all.filter(|affix| chosen.iter().all(|other| other.id != affix.id));
            chosen.extend(self.state.random.rooms.pick(others));
        }
        chosen
    }
}
