//! The run: rooms, their waves, their rewards and their doors.

use super::World;
use super::enemies::SPAWN_TICKS;
use crate::items::loot::LootKind;
use crate::math::count_down;
use crate::rules::creatures::Movement;
use crate::rules::room::RoomKind;
use crate::rules::vocabulary::Occasion;
use crate::*;

const WAVE_DELAY_TICKS: u32 = 50;
/// Enemies do not appear nearer to the player than this, if the room has anywhere else.
const SPAWN_CLEARANCE: f32 = 5.0;
const MOST_IN_A_WAVE: usize = 40;

impl<'a> World<'a> {
    fn sector(&self) -> &'a Sector {
        self.state.sector(self.rules)
    }

    /// The sector and the index within it of the next room, or `None` in the last.
    fn next_place(&self) -> Option<(usize, usize)> {
        let Visit { sector, index, .. } = self.state.room;
        let next =
            if index + 1 < self.sector().length() { (sector, index + 1) } else { (sector + 1, 0) };
        (next.0 < self.rules.sectors().len()).then_some(next)
    }

    pub(super) fn go_through(&mut self, reward: Reward) {
        let Some((sector, index)) = self.next_place() else { return };
        let place = &self.rules.sectors()[sector];
        let visited = &self.state.visited;
        let rooms = self.rules.rooms().filter(|room| room.suits(&place.id, place.kind_at(index)));
        // A room is repeated only when the sector has run out of others.
        let weighted = rooms
            .map(|room| (room, room.weight * if visited.contains(&room.id) { 1e-6 } else { 1.0 }));
        let room = self.state.random.rooms.weighted(weighted).unwrap_or(self.room);
        self.enter(
            room,
            Visit { sector, index, depth: self.state.room.depth + 1, reward, ..Visit::default() },
        );
    }

    pub(crate) fn enter(&mut self, room: &'a Room, visit: Visit) {
        let state = &mut *self.state;
        self.room = room;
        state.room = Visit { id: room.id.clone(), ..visit };
        state.visited.push(room.id.clone());
        state.enemies.clear();
        state.minions.clear();
        state.projectiles.clear();
        state.shockwaves.clear();
        state.hazards.clear();
        state.drops.clear();
        state.player.body =
            Body { grounded: true, ..Body::new(room.start, state.player.body.size) };
        state.player.action = PlayerAction::Free;
        state.player.safe_ground = room.start;
        self.state.room.wave_count = match room.kind {
            _ if !room.waves.is_empty() => room.waves.len(),
            RoomKind::Fight => self.sector().waves.len(),
            RoomKind::Boss => 1,
            RoomKind::Repair => 0,
        };
        self.state.room.doors = self.choose_doors();
        self.events
            .push(Event::RoomEntered { room: room.id.clone(), reward: self.state.room.reward });
        if room.kind == RoomKind::Repair {
            self.state.room.station = Some(Station { position: room.pedestal, price: 0 });
            self.state.room.cleared = self.state.room.wave_count == 0;
        }
    }

    fn choose_doors(&mut self) -> Vec<Door> {
        let Some((sector, index)) = self.next_place() else { return Vec::new() };
        let mut offers = match self.rules.sectors()[sector].kind_at(index) {
            RoomKind::Fight => self.rules.run.doors.clone(),
            RoomKind::Repair => vec![(Reward::Repair, 1.0)],
            RoomKind::Boss => vec![(Reward::Boss, 1.0)],
        };
        let mut doors = Vec::new();
        for &position in &self.room.doors {
            let fallback = doors.is_empty().then_some(Reward::Weapon);
            let Some(reward) =
                self.state.random.rooms.weighted(offers.iter().copied()).or(fallback)
            else {
                break;
            };
            offers.retain(|(offer, _)| *offer != reward);
            doors.push(Door { position, reward });
        }
        doors
    }

    pub(super) fn update_room(&mut self) {
        self.state.drops.iter_mut().for_each(|drop| drop.age += 1);
        self.state.room.age += 1;
        // Triggers wait until the wave can be hit.
        if self.state.room.age == self.state.room.wave_lands {
            self.occasion(Occasion::Wave);
            self.run_pending_effects();
        }
        let visit = &mut self.state.room;
        if visit.cleared || !self.state.enemies.is_empty() || self.state.outcome.is_some() {
            return;
        }
        count_down(&mut visit.wave_delay);
        // The first wave waits for the player to stir.
        // The press that opened the door does not count.
        let stirring =
            Buttons { interact: false, ..self.state.player.controls.held } != Buttons::default();
        if visit.wave >= visit.wave_count {
            self.clear_room();
        } else if visit.wave_delay == 0 && (visit.wave > 0 || stirring) {
            visit.wave += 1;
            visit.wave_delay = WAVE_DELAY_TICKS;
            self.events.push(Event::WaveStarted { wave: visit.wave, of: visit.wave_count });
            self.spawn_wave();
            self.state.room.wave_lands = self.state.room.age + SPAWN_TICKS + 1;
        }
    }

    fn spawn_wave(&mut self) {
        let rules = self.rules;
        let room = self.room;
        let sector = self.sector();
        let wave = self.state.room.wave - 1;
        if let Some(fixed) = room.waves.get(wave) {
            for (kind, place) in fixed
                .iter()
                .filter_map(|id| rules.enemy(id.get_ref()))
                .zip(room.ground_spawns.iter().cycle())
            {
                self.spawn(kind, *place + vec2(0.0, kind.altitude), &[]);
            }
        } else if room.kind == RoomKind::Boss {
            for (kind, place) in
                rules.enemy(sector.boss.get_ref()).into_iter().zip(&room.ground_spawns)
            {
                self.spawn(kind, *place + vec2(0.0, kind.altitude), &[]);
            }
        } else {
            self.spawn_from_budget(sector.waves.get(wave).copied().unwrap_or_default());
        }
    }

    fn spawn_from_budget(&mut self, mut budget: f32) {
        let rules = self.rules;
        let sector = self.sector();
        let mut elite_due = self.state.random.rooms.percent(sector.elite_chance)
            || self.state.room.reward == Reward::Elite;
        let mut used = Vec::new();
        while self.state.enemies.len() < MOST_IN_A_WAVE {
            let kinds = sector
                .enemies
                .iter()
                .filter_map(|(id, weight)| Some((rules.enemy(id.get_ref())?, *weight)));
            let price = |kind: &EnemyKind| kind.cost * f32::from(kind.pack);
            let Some(kind) =
                self.state.random.rooms.weighted(kinds.filter(|(kind, _)| price(kind) <= budget))
            else {
                break;
            };
            budget -= price(kind);
            let place = self.choose_spawn(kind, &mut used);
            let affixes = if kind.pack == 1 && std::mem::take(&mut elite_due) {
                self.choose_elite()
            } else {
                Vec::new()
            };
            for member in 0..kind.pack {
                let offset = 0.8
                    * (f32::from(member) / f32::from(kind.pack) - 0.5)
                    * (1.0 - kind.size[0]).max(0.0);
                self.spawn(kind, place + vec2(offset, 0.0), &affixes);
            }
        }
    }

    /// The least used of the spawn points that have room for the enemy and are clear of the player.
    fn choose_spawn(&mut self, kind: &EnemyKind, used: &mut Vec<Vec2>) -> Vec2 {
        let room = self.room;
        let player = self.state.player.body.position;
        let flies = kind.movement == Movement::Fly && !room.air_spawns.is_empty();
        let places = if flies { &room.air_spawns } else { &room.ground_spawns };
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

    fn choose_elite(&mut self) -> Vec<&'a EliteAffix> {
        let mut chosen: Vec<&EliteAffix> = Vec::new();
        for _ in 0..self.sector().elite_affixes {
            let others = self
                .rules
                .elites
                .values()
                .filter(|affix| chosen.iter().all(|other| other.id != affix.id));
            chosen.extend(self.state.random.rooms.pick(others));
        }
        chosen
    }

    fn clear_room(&mut self) {
        let state = &mut *self.state;
        let pedestal = self.room.pedestal;
        state.room.cleared = true;
        state.summary.rooms += 1;
        state.projectiles.retain(|projectile| projectile.team == Team::Player);
        state.hazards.retain(|hazard| hazard.team == Team::Player);
        state.player.statuses.0.clear();
        self.events.push(Event::RoomCleared);
        let above = pedestal + vec2(0.0, 0.9);
        match self.state.room.reward {
            Reward::Weapon => self.drop_loot(Some(LootKind::Weapon), Rarity::Magic, above),
            Reward::Chassis => self.drop_loot(Some(LootKind::Chassis), Rarity::Magic, above),
            Reward::Chip => {
                (0..2).for_each(|_| self.drop_loot(Some(LootKind::Chip), Rarity::Common, above))
            }
            Reward::Scrap => self.gain_scrap(self.rules.run.scrap_reward, above),
            Reward::Repair => {
                self.state.room.station = Some(Station { position: pedestal, price: 0 })
            }
            Reward::Elite => {
                let kind = if self.state.random.loot.percent(50.0) {
                    LootKind::Weapon
                } else {
                    LootKind::Chassis
                };
                self.drop_loot(Some(kind), Rarity::Rare, above);
            }
            Reward::Boss => self
                .heal(self.state.player.max_hp * self.rules.run.boss_repair / 100.0, || {
                    "Sector cleared".into()
                }),
        }
        if self.next_place().is_none() {
            self.state.outcome = Some(Outcome::Won);
            self.events.push(Event::Won);
        }
    }
}

impl Sector {
    pub(crate) fn kind_at(&self, index: usize) -> RoomKind {
        match index.cmp(&self.fights.into()) {
            std::cmp::Ordering::Less => RoomKind::Fight,
            std::cmp::Ordering::Equal => RoomKind::Repair,
            std::cmp::Ordering::Greater => RoomKind::Boss,
        }
    }
}
