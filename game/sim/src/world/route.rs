//! Doors: what they offer, and where they lead.

use super::World;
use crate::*;

impl World<'_> {
    /// The sector and the index within it of each room that can come next. Empty in the last.
    pub(super) fn next_places(&self) -> Vec<(usize, usize)> {
        let Visit { sector, index, .. } = self.state.room;
        if index + 1 < self.sector().length() {
            return vec![(sector, index + 1)];
        }
        self.rules.branches(self.sector().leg + 1).map(|sector| (sector, 0)).collect()
    }

    pub(super) fn go_through(&mut self, door: Door) {
        // What this step has done so far was done in the room that is being left.
        self.keep_ledger();
        let places = self.next_places();
        let named = places.iter().find(|(sector, _)| Some(*sector) == door.sector);
        let Some(&(sector, index)) = named.or(places.first()) else { return };
        let place = &self.rules.sectors()[sector];
        let visited = &self.state.visited;
        let rooms = self.rules.rooms().filter(|room| room.suits(&place.id, place.kind_at(index)));
        // A room is repeated only when the sector has run out of others.
        let weighted = rooms
            .map(|room| (room, room.weight * if visited.contains(&room.id) { 1e-6 } else { 1.0 }));
        let room = self.state.random.rooms.weighted(weighted).unwrap_or(self.room);
        let depth = self.state.room.depth + 1;
        self.enter(room, Visit { sector, index, depth, reward: door.reward, ..Visit::default() });
    }

    pub(super) fn choose_doors(&mut self) -> Vec<Door> {
        let mut places = self.next_places();
        let Some(&(sector, index)) = places.first() else { return Vec::new() };
        let forks = places.len() > 1;
        while forks && places.len() > self.room.doors.len() {
            places.remove(self.state.random.rooms.below(places.len()));
        }
        let mut offers = self.offers(self.rules.sectors()[sector].kind_at(index));
        let mut branches = places.into_iter().map(|(sector, _)| sector);
        let mut doors = Vec::new();
        for &position in &self.room.doors {
            let sector = branches.next().filter(|_| forks);
            let fallback = (doors.is_empty() || forks).then_some(Reward::Weapon);
            let reward = self.state.random.rooms.weighted(offers.iter().copied()).or(fallback);
            let Some(reward) = reward.filter(|_| sector.is_some() == forks) else { break };
            offers.retain(|(offer, _)| *offer != reward);
            doors.push(Door { position, reward, sector });
        }
        doors
    }

    fn offers(&self, next: RoomKind) -> Vec<(Reward, f32)> {
        match next {
            RoomKind::Fight => self.rules.run.doors.clone(),
            RoomKind::Repair => vec![(Reward::Repair, 1.0)],
            RoomKind::Miniboss => vec![(Reward::Miniboss, 1.0)],
            RoomKind::Boss => vec![(Reward::Boss, 1.0)],
        }
    }
}
