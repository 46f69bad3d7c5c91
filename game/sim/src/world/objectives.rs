//! Fights that ask for more than their waves: a hold, an escape, a hunt and a vault.

use super::World;
use crate::math::ticks;
use crate::rules::room::Objective;
use crate::state::REACH;
use crate::*;

/// During a hold, more enemies come this often, if there are fewer than `HOLD_CROWD`.
const REINFORCEMENT_TICKS: u32 = 7 * TICKS_PER_SECOND;
const HOLD_CROWD: usize = 8;
/// The share of a first wave's budget that each reinforcement has.
const REINFORCEMENT: f32 = 0.6;
/// The flood starts this far below the room, and stops this far below its lowest door.
const FLOOD_MARGIN: f32 = 2.5;
const DRAIN_SPEED: f32 = 12.0;
/// The flood puts whoever it catches at least this far above itself.
const HEAD_START: f32 = 3.0;

impl Objective {
    pub(super) fn mission(&self) -> Mission {
        let (goal, seconds) = match *self {
            Self::Hold { seconds, radius } => (Goal::Hold { radius }, seconds),
            Self::Escape { .. } => (Goal::Escape { level: -FLOOD_MARGIN }, 0.0),
            Self::Hunt { seconds, .. } => (Goal::Hunt { quarry: None }, seconds),
            Self::Vault { seconds } => (Goal::Vault, seconds),
        };
        Mission { goal, timer: Timer::new(ticks(seconds) as f32), won: None }
    }

    /// Of the waves that an ordinary fight has.
    pub(super) fn waves(&self, usual: usize) -> usize {
        match self {
            Self::Hold { .. } | Self::Escape { .. } => 1,
            Self::Hunt { .. } | Self::Vault { .. } => usual.saturating_sub(1).max(1),
        }
    }
}

impl World<'_> {
    /// Whether the room stays shut though its enemies are gone.
    pub(super) fn objective_bars_the_way(&self) -> bool {
        matches!(self.state.goal(), Some(Goal::Hold { .. } | Goal::Escape { .. }))
    }

    /// Nothing runs until the first wave has come.
    pub(super) fn update_objective(&mut self) {
        let Some(mut mission) = self.state.room.mission else { return };
        if self.state.room.wave == 0 || self.state.outcome.is_some() {
            return;
        }
        let running = mission.won.is_none();
        let decided = match &mut mission.goal {
            Goal::Escape { level } if !running => {
                *level = (*level - DRAIN_SPEED * TICK_SECONDS).max(-FLOOD_MARGIN);
                None
            }
            _ if !running => None,
            Goal::Hold { .. } => self.hold(&mut mission.timer),
            Goal::Escape { level } => self.escape(level),
            Goal::Hunt { quarry } => self.hunt(quarry, &mut mission.timer),
            Goal::Vault => self.race_the_vault(&mut mission.timer),
        };
        mission.won = mission.won.or(decided);
        self.state.room.mission = Some(mission);
        if let Some(won) = decided {
            self.events.push(Event::ObjectiveEnded { goal: mission.goal, won });
        }
    }

    fn hold(&mut self, held: &mut Timer) -> Option<bool> {
        if self.state.is_holding(self.rules) && held.advance(1.0) {
            self.end_the_fight();
            return Some(true);
        }
        let present = self.state.enemies.len();
        let due = self.state.room.age.is_multiple_of(REINFORCEMENT_TICKS) && present < HOLD_CROWD;
        if (due || present == 0) && self.has_reinforcements() {
            self.spawn_from_budget(self.sector().waves.first().unwrap_or(&0.0) * REINFORCEMENT);
            self.state.enemies[present..].iter_mut().for_each(|enemy| enemy.mind.summoned = true);
        }
        None
    }

    fn escape(&mut self, level: &mut f32) -> Option<bool> {
        let feet = self.state.player.body.position;
        let doors = &self.room.doors;
        let speed = match self.room.objective {
            Some(Objective::Escape { speed }) => speed,
            _ => 0.0,
        };
        if doors.iter().any(|door| door.distance(feet) <= 2.0 * REACH) {
            self.end_the_fight();
            return Some(true);
        }
        let highest = doors.iter().map(|door| door.y).fold(f32::MAX, f32::min) - FLOOD_MARGIN;
        *level = (*level + speed * TICK_SECONDS).min(highest);
        let drowned = |enemy: &Enemy| enemy.body.centre().y < *level;
        self.destroy_enemies(drowned);
        if feet.y + 0.5 < *level {
            self.pull_from_the_flood(*level);
        }
        None
    }

    fn pull_from_the_flood(&mut self, level: f32) {
        let from = self.state.player.body.position;
        let graph = self.room.graph(self.rules);
        let dry =
            graph.places().filter(|it| it.y >= level + HEAD_START && !self.room.is_veiled(*it));
        let nearest = dry.min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)));
        self.state.player.safe_ground = nearest.unwrap_or(self.room.doors[0]);
        self.return_to_safety("Flood");
    }

    fn hunt(&mut self, quarry: &mut Option<Uid>, used: &mut Timer) -> Option<bool> {
        let Some(uid) = *quarry else {
            let Some(Objective::Hunt { enemy, .. }) = &self.room.objective else {
                return Some(false);
            };
            let kind = self.rules.enemy(enemy.get_ref())?;
            *quarry = Some(self.spawn_extra(kind, &[]).uid);
            return None;
        };
        let Some(index) = self.state.enemies.iter().position(|enemy| enemy.uid == uid) else {
            self.drop_prize(self.state.player.body.centre());
            return Some(true);
        };
        used.advance(1.0).then(|| {
            let position = self.state.enemies.remove(index).body.position;
            self.events.push(Event::EnemyEscaped { uid, position });
            false
        })
    }

    fn race_the_vault(&mut self, used: &mut Timer) -> Option<bool> {
        let Visit { wave, wave_count, .. } = self.state.room;
        if wave >= wave_count && self.state.enemies.is_empty() {
            self.drop_prize(self.room.pedestal + vec2(0.0, 1.0));
            return Some(true);
        }
        used.advance(1.0).then_some(false)
    }

    fn end_the_fight(&mut self) {
        self.state.room.wave = self.state.room.wave_count;
        self.destroy_enemies(|_| true);
    }

    /// They leave nothing behind.
    fn destroy_enemies(&mut self, doomed: impl Fn(&Enemy) -> bool) {
        for index in (0..self.state.enemies.len()).rev() {
            if doomed(&self.state.enemies[index]) {
                self.announce_kill(index, false);
                self.state.enemies.remove(index);
            }
        }
    }
}
