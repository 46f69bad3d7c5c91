//! The facts that conditions are judged by.
//! A hit keeps its situation, so that it can be evaluated again later.

use serde::{Deserialize, Serialize};

use crate::math::TICKS_PER_SECOND;
use crate::rules::vocabulary::{CROWD, Condition, Deed, RECENT_SECONDS};
use crate::rules::{Status, Word};

/// For each [`Deed`], the step at which it stops being recent.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct RecentDeeds([u32; 7]);

impl RecentDeeds {
    pub fn note(&mut self, deed: Deed, tick: u32) {
        self.0[deed as usize] = tick + RECENT_SECONDS * TICKS_PER_SECOND;
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Situation {
    pub tick: u32,
    pub memory: RecentDeeds,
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
    pub target: Option<TargetFacts>,
    #[serde(default, skip_serializing_if = "crate::hash::is_default")]
    pub surface: Option<Word>,
}

/// What conditions can ask about the enemy in a hit.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct TargetFacts {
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
    #[serde(default, skip_serializing_if = "crate::hash::is_default")]
    pub surface: Option<Word>,
}

impl Situation {
    /// `statuses` are the rules', in the order of their bits.
    pub fn all(&self, conditions: &[Condition], statuses: &[Status]) -> bool {
        conditions.iter().all(|condition| self.holds(*condition, statuses))
    }

    fn holds(&self, condition: Condition, statuses: &[Status]) -> bool {
        let target = |test: &dyn Fn(&TargetFacts) -> bool| self.target.as_ref().is_some_and(test);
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
            Condition::TargetIs(status) => {
                let bit = statuses.iter().position(|it| *it == status);
                target(&|it| bit.is_some_and(|bit| it.statuses >> bit & 1 == 1))
            }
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
            Condition::StandingOn(id) => self.surface == Some(id),
            Condition::OnSurface => self.surface.is_some(),
            Condition::TargetOn(id) => target(&|it| it.surface == Some(id)),
            Condition::TargetOnSurface => target(&|it| it.surface.is_some()),
        }
    }
}
