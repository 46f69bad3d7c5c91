//! A room from entering it to clearing it, and its reward.

use super::World;
use super::enemies::SPAWN_TICKS;
use crate::items::loot::LootKind;
use crate::math::{count_down, ticks};
use crate::rules::tier::factor;
use crate::rules::vocabulary::Occasion;
use crate::*;

const WAVE_DELAY_TICKS: u32 = 50;

impl<'a> World<'a> {
    pub(crate) fn enter(&mut self, room: &'a Room, visit: Visit) {
        let state = &mut *self.state;
        self.room = room;
        let mission = room.objective.as_ref().map(|objective| objective.mission());
        state.room = Visit { id: room.id.clone(), mission, stalls: Vec::new(), ..visit };
        state.visited.push(room.id.clone());
        state.enemies.clear();
        state.minions.clear();
        state.projectiles.clear();
        state.shockwaves.clear();
        state.hazards.clear();
        state.drops.clear();
        state.patches.clear();
        state.player.arms = Arms::default();
        state.player.body =
            Body { grounded: true, ..Body::new(room.start, state.player.body.size) };
        state.player.action = PlayerAction::Free;
        state.player.safe_ground = room.start;
        self.state.room.wave_count = match room.kind {
            _ if !room.waves.is_empty() => room.waves.len(),
            RoomKind::Fight => {
                let usual = self.sector().waves.len();
                room.objective.as_ref().map_or(usual, |objective| objective.waves(usual))
            }
            RoomKind::Boss | RoomKind::Miniboss => 1,
            RoomKind::Repair => 0,
        };
        self.state.room.doors = self.choose_doors();
        self.events
            .push(Event::RoomEntered { room: room.id.clone(), reward: self.state.room.reward });
        if room.kind == RoomKind::Repair {
            self.state.room.station = Some(Station { position: room.pedestal, price: 0 });
            self.state.room.cleared = self.state.room.wave_count == 0;
        }
        for (kind, place) in [(StallKind::Merchant, room.merchant), (StallKind::Bench, room.bench)]
        {
            place.into_iter().for_each(|place| self.open_stall(kind, place, Rarity::Magic));
        }
    }

    pub(super) fn update_room(&mut self) {
        self.state.drops.iter_mut().for_each(|drop| drop.age += 1);
        self.state.room.age += 1;
        // Triggers wait until the wave can be hit.
        if self.state.room.age == self.state.room.wave_lands {
            self.occasion(Occasion::Wave);
            self.run_pending_effects();
        }
        self.look_for_secret();
        self.send_pursuer();
        let barred = self.objective_bars_the_way();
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
            (!barred).then(|| self.clear_room());
        } else if visit.wave_delay == 0 && (visit.wave > 0 || stirring) {
            visit.wave += 1;
            visit.wave_delay = WAVE_DELAY_TICKS;
            self.events.push(Event::WaveStarted { wave: visit.wave, of: visit.wave_count });
            self.spawn_wave();
            self.state.room.wave_lands = self.state.room.age + SPAWN_TICKS + 1;
        }
    }

    /// In tiers that have one.
    fn send_pursuer(&mut self) {
        let Some(pursuer) = &self.tier().pursuer else { return };
        let visit = &self.state.room;
        let due =
            visit.age.is_multiple_of(ticks(pursuer.seconds)) && self.room.kind == RoomKind::Fight;
        // It comes only while something else is left, or a slow fight could never end.
        let wanted = due
            && self.has_reinforcements()
            && self.state.enemies.iter().any(|enemy| !enemy.mind.summoned);
        if let Some(kind) = self.rules.enemy(pursuer.enemy.get_ref()).filter(|_| wanted) {
            self.spawn_extra(kind, &[]);
        }
    }

    fn look_for_secret(&mut self) {
        let feet = self.state.player.body.position;
        let reached = |cache: &Vec2| !self.state.room.secret_found && cache.distance(feet) < 0.9;
        let Some(position) = self.room.cache.filter(reached) else { return };
        self.state.room.secret_found = true;
        self.events.push(Event::SecretFound { position });
        self.gain_scrap(self.rules.run.scrap_reward / 3.0, position);
        self.drop_loot(None, Rarity::Magic, position + vec2(0.0, 0.9));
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
        let above = pedestal + vec2(0.0, Drop::REWARD_HEIGHT);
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
            Reward::Elite => self.drop_prize(above),
            Reward::Choice => self.open_stall(StallKind::Shrine, pedestal, Rarity::Magic),
            Reward::Miniboss => self.open_stall(StallKind::Shrine, pedestal, Rarity::Rare),
            Reward::Bargain => self.open_stall(StallKind::Bargain, pedestal, Rarity::Rare),
            Reward::Merchant => self.open_stall(StallKind::Merchant, pedestal, Rarity::Magic),
            Reward::Boss => {
                let amount = self.state.player.max_hp * self.rules.run.boss_repair / 100.0;
                self.heal(amount * factor(self.tier().repair), || "Sector cleared".into())
            }
        }
        if self.next_places().is_empty() {
            self.state.outcome = Some(Outcome::Won);
            self.events.push(Event::Won);
        }
    }
}
