//! The facts that conditions are judged by.
//! A hit keeps its situation, so that it can be evaluated again later.

use serde::{Deserialize, Serialize};

use crate::rules::vocabulary::{Condition, Deed};
use crate::{Enemy, EnemyAction, Player, Stage, State, TICKS_PER_SECOND};

pub(crate) const RECENT_SECONDS: u32 = 3;
pub(crate) const NEARBY_METRES: f32 = 5.0;
/// This many nearby enemies surround the player.
pub(crate) const CROWD: u32 = 3;

/// For each [`Deed`], the step at which it stops being recent.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Memory([u32; 7]);

impl Memory {
    pub fn note(&mut self, deed: Deed, tick: u32) {
        self.0[deed as usize] = tick + RECENT_SECONDS * TICKS_PER_SECOND;
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Situation {
    pub tick: u32,
    pub memory: Memory,
    pub airborne: bool,
    pub moving: bool,
    /// Percent of maximum HP, as is `reserved`.
    pub missing: f32,
    pub reserved: f32,
    pub barrier: f32,
    pub minions: u32,
    pub nearby: u32,
    pub scrap: u32,
    pub room_kills: u32,
    /// The enemy that is hit, or that is hitting.
    pub target: Option<Target>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Target {
    /// A bit for each status.
    pub statuses: u32,
    pub hp_percent: f32,
    pub elite: bool,
    pub distance: f32,
    pub winding_up: bool,
    pub airborne: bool,
    pub facing_away: bool,
    pub below: bool,
    pub finisher: bool,
    pub bounces: u32,
}

impl Target {
    pub fn of(enemy: &Enemy, player: &Player) -> Self {
        let offset = player.body.position - enemy.body.position;
        Self {
            statuses: enemy.statuses.iter().map(|affliction| 1 << affliction.status as u32).sum(),
            hp_percent: enemy.hp / enemy.max_hp * 100.0,
            elite: enemy.boss || !enemy.elite.is_empty(),
            distance: offset.length(),
            winding_up: matches!(enemy.action, EnemyAction::Attacking { stage: Stage::Windup, .. }),
            airborne: !enemy.body.grounded,
            facing_away: offset.x * enemy.body.facing.sign() < 0.0,
            below: offset.y > 0.3,
            finisher: false,
            bounces: 0,
        }
    }
}

impl Situation {
    pub fn of(state: &State) -> Self {
        let player = &state.player;
        let near =
            |enemy: &&Enemy| enemy.body.position.distance(player.body.position) <= NEARBY_METRES;
        Self {
            nearby: state.enemies.iter().filter(|enemy| enemy.targetable()).filter(near).count()
                as u32,
            ..Self::default()
        }
        .updated(state)
    }

    /// Brings everything up to date but the count of nearby enemies, which is too slow to take for
    /// every hit.
    pub fn updated(self, state: &State) -> Self {
        let player = &state.player;
        Self {
            tick: state.tick,
            memory: player.memory,
            airborne: !player.body.grounded,
            moving: player.body.velocity.length() > 1.0,
            missing: (player.max_hp - player.hp) * 100.0 / player.max_hp,
            reserved: player.reserved_hp * 100.0 / player.max_hp,
            barrier: player.barrier,
            minions: state.minions.len() as u32,
            scrap: state.inventory.scrap,
            room_kills: state.room.kills,
            ..self
        }
    }

    pub fn all(&self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|condition| self.holds(*condition))
    }

    fn holds(&self, condition: Condition) -> bool {
        let target = |test: &dyn Fn(&Target) -> bool| self.target.as_ref().is_some_and(test);
        match condition {
            Condition::Airborne => self.airborne,
            Condition::Grounded => !self.airborne,
            Condition::Moving => self.moving,
            Condition::Still => !self.moving,
            Condition::HpBelow(percent) => 100.0 - self.missing < percent,
            Condition::Unharmed => self.missing <= self.reserved + 0.01,
            Condition::HasBarrier => self.barrier > 0.0,
            Condition::HasMinion => self.minions > 0,
            Condition::Surrounded => self.nearby >= CROWD,
            Condition::Alone => self.nearby == 0,
            Condition::Recently(deed) => self.tick < self.memory.0[deed as usize],
            Condition::NotRecently(deed) => self.tick >= self.memory.0[deed as usize],
            Condition::TargetIs(status) => target(&|it| it.statuses >> status as u32 & 1 == 1),
            Condition::TargetHpBelow(percent) => target(&|it| it.hp_percent < percent),
            Condition::TargetUnharmed => target(&|it| it.hp_percent >= 100.0),
            Condition::TargetElite => target(&|it| it.elite),
            Condition::TargetWithin(metres) => target(&|it| it.distance <= metres),
            Condition::TargetBeyond(metres) => target(&|it| it.distance > metres),
            Condition::TargetWindingUp => target(&|it| it.winding_up),
            Condition::TargetAirborne => target(&|it| it.airborne),
            Condition::FromBehind => target(&|it| it.facing_away),
            Condition::FromAbove => target(&|it| it.below),
            Condition::Finisher => target(&|it| it.finisher),
        }
    }
}
