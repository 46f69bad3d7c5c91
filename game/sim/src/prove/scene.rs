//! The circumstances of a staged fight, and what conditions and counts should make of them.
//!
//! A new condition needs an arm in `meets` and in `tipped`, and a new count one in `count` and in
//! `counting`. A new fact is a field here, which `Lab::pose` makes true of the bodies.

use super::surfaces::INERT;
use crate::rules::vocabulary::*;
use crate::{Rules, Status, TICKS_PER_SECOND, Tag, Word};

/// How far to either side of a threshold a scene is put: in percent of HP, and in metres.
const HP_MARGIN: f32 = 0.1;
pub(super) const MARGIN: f32 = 0.02;
/// A hit comes from above when the player's feet are this much higher than the enemy's.
const ABOVE: f32 = 0.3;
const RECENT_STEPS: u32 = RECENT_SECONDS * TICKS_PER_SECOND;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Scene {
    pub airborne: bool,
    pub moving: bool,
    /// Percent of maximum HP, as is `reserved`.
    pub hp: f32,
    pub reserved: f32,
    pub barrier: f32,
    pub minions: u32,
    /// Enemies just near enough to count as nearby, besides the target.
    pub bystanders: u32,
    /// Each with the steps since it was done.
    pub deeds: Vec<(Deed, u32)>,
    pub kills: u32,
    pub scrap: u32,
    pub chips: Option<(Tag, u32)>,
    pub empty_sockets: u32,
    /// On the floor under the player.
    pub surface: Option<Word>,
    /// The enemy takes part in a hit. Otherwise it only stands by.
    pub in_a_hit: bool,
    pub target: Target,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Target {
    pub statuses: Vec<Status>,
    pub hp: f32,
    pub elite: bool,
    pub boss: bool,
    pub distance: f32,
    /// Metres below the player.
    pub below: f32,
    pub winding_up: bool,
    pub airborne: bool,
    pub facing_away: bool,
    pub finisher: bool,
    pub bounces: u32,
    pub surface: Option<Word>,
}

pub(super) fn statuses(rules: &Rules) -> impl Iterator<Item = Status> {
    rules.statuses.iter().map(|tuning| tuning.id)
}

impl Scene {
    /// A wounded player stands before a wounded enemy.
    pub fn plain() -> Self {
        let target = Target { hp: 80.0, distance: 1.5, ..Target::default() };
        Self { hp: 60.0, target, ..Self::default() }
    }

    /// This, changed until the conditions hold, if they can.
    pub fn meeting(mut self, conditions: &[Condition]) -> Self {
        // Meeting one may undo another, so they are gone through twice.
        for condition in conditions.iter().chain(conditions) {
            if !(Self { in_a_hit: true, ..self.clone() }).meets(*condition) {
                self = self.tipped(*condition, true);
            }
        }
        self
    }

    /// Each condition only just true, and then only just false, with a name for the case.
    pub fn edges(&self, conditions: &[Condition]) -> Vec<(String, Self)> {
        let sides = conditions.iter().flat_map(|condition| {
            [(true, "just"), (false, "not")].map(|(holds, word)| {
                (format!("{word} {}", key(condition)), self.clone().tipped(*condition, holds))
            })
        });
        sides.filter(|(_, scene)| scene != self).collect()
    }

    /// Reserved HP cannot be filled.
    pub fn hp(&self) -> f32 {
        self.hp.min(100.0 - self.reserved)
    }

    fn target_is_nearby(&self) -> u32 {
        u32::from(self.target.distance <= NEARBY_METRES)
    }

    fn nearby(&self) -> u32 {
        self.bystanders + self.target_is_nearby()
    }

    fn set_nearby(&mut self, count: u32) {
        if count == 0 {
            self.target.distance = self.target.distance.max(NEARBY_METRES + MARGIN);
        }
        self.bystanders = count - self.target_is_nearby();
    }

    fn did(&self, deed: Deed) -> bool {
        self.deeds.iter().any(|(done, steps)| *done == deed && *steps < RECENT_STEPS)
    }

    pub fn set_recent(&mut self, deed: Deed, recent: bool) {
        self.deeds.retain(|(done, _)| *done != deed);
        self.deeds.push((deed, if recent { RECENT_STEPS - 2 } else { RECENT_STEPS }));
    }

    pub fn meets_all(&self, conditions: &[Condition]) -> bool {
        conditions.iter().all(|condition| self.meets(*condition))
    }

    fn meets(&self, condition: Condition) -> bool {
        let target = &self.target;
        match condition {
            _ if condition.needs_target() && !self.in_a_hit => false,
            Condition::Airborne => self.airborne,
            Condition::Grounded => !self.airborne,
            Condition::Moving => self.moving,
            Condition::Still => !self.moving,
            Condition::HpBelow(percent) => self.hp() < percent,
            Condition::Unharmed => self.hp >= 100.0 - self.reserved,
            Condition::HasBarrier => self.barrier > 0.0,
            Condition::HasMinion => self.minions > 0,
            Condition::Surrounded => self.nearby() >= CROWD,
            Condition::Alone => self.nearby() == 0,
            Condition::Recently(deed) => self.did(deed),
            Condition::NotRecently(deed) => !self.did(deed),
            Condition::TargetIs(status) => target.statuses.contains(&status),
            Condition::TargetHpBelow(percent) => target.hp < percent,
            Condition::TargetUnharmed => target.hp == 100.0,
            Condition::TargetElite => target.elite || target.boss,
            Condition::TargetWithin(metres) => target.distance <= metres,
            Condition::TargetBeyond(metres) => target.distance > metres,
            Condition::TargetWindingUp => target.winding_up,
            Condition::TargetAirborne => target.airborne,
            Condition::FromBehind => target.facing_away,
            Condition::FromAbove => target.below > ABOVE,
            Condition::Finisher => target.finisher,
            Condition::StandingOn(id) => !self.airborne && self.surface == Some(id),
            Condition::OnSurface => !self.airborne && self.surface.is_some(),
            Condition::TargetOn(id) => !target.airborne && target.surface == Some(id),
            Condition::TargetOnSurface => !target.airborne && target.surface.is_some(),
        }
    }

    /// This, with a condition only just true or only just false.
    fn tipped(mut self, condition: Condition, holds: bool) -> Self {
        let side = if holds { 1.0 } else { -1.0 };
        let hp_below = |percent: f32| (percent - side * HP_MARGIN).clamp(HP_MARGIN, 100.0);
        let short_of_full = if holds { 0.0 } else { HP_MARGIN };
        let target = &mut self.target;
        match condition {
            Condition::Airborne => self.airborne = holds,
            Condition::Grounded => self.airborne = !holds,
            Condition::Moving => self.moving = holds,
            Condition::Still => self.moving = !holds,
            Condition::HpBelow(percent) => self.hp = hp_below(percent),
            Condition::Unharmed => self.hp = 100.0 - self.reserved - short_of_full,
            Condition::HasBarrier => self.barrier = if holds { 0.5 } else { 0.0 },
            Condition::HasMinion => self.minions = holds.into(),
            Condition::Surrounded => self.set_nearby(CROWD - u32::from(!holds)),
            Condition::Alone => self.set_nearby((!holds).into()),
            Condition::Recently(deed) => self.set_recent(deed, holds),
            Condition::NotRecently(deed) => self.set_recent(deed, !holds),
            Condition::TargetIs(status) => {
                target.statuses.retain(|other| *other != status);
                // Another status must not pass for it.
                let other =
                    if status == Status::CHILLED { Status::CORRODED } else { Status::CHILLED };
                let given = if holds { status } else { other };
                target.statuses.retain(|it| *it != given);
                target.statuses.push(given);
            }
            Condition::TargetHpBelow(percent) => target.hp = hp_below(percent),
            Condition::TargetUnharmed => target.hp = 100.0 - short_of_full,
            Condition::TargetElite => {
                // One that is an elite already is tried as a boss.
                target.boss = holds && target.elite;
                target.elite = holds && !target.boss;
            }
            Condition::TargetWithin(metres) => target.distance = (metres - side * MARGIN).max(0.0),
            Condition::TargetBeyond(metres) => target.distance = (metres + side * MARGIN).max(0.0),
            Condition::TargetWindingUp => target.winding_up = holds,
            Condition::TargetAirborne => target.airborne = holds,
            Condition::FromBehind => target.facing_away = holds,
            Condition::FromAbove => target.below = ABOVE + side * MARGIN,
            Condition::Finisher => target.finisher = holds,
            // Another surface must not pass for it.
            Condition::StandingOn(id) => self.surface = Some(if holds { id } else { INERT }),
            Condition::OnSurface => self.surface = holds.then_some(INERT),
            Condition::TargetOn(id) => target.surface = Some(if holds { id } else { INERT }),
            Condition::TargetOnSurface => target.surface = holds.then_some(INERT),
        }
        self
    }

    pub fn count(&self, count: Count) -> f32 {
        match count {
            Count::MissingHp => 100.0 - self.hp(),
            Count::ReservedHp => self.reserved,
            Count::Barrier => self.barrier,
            Count::NearbyEnemy => self.nearby() as f32,
            Count::Minion => self.minions as f32,
            Count::RoomKill => self.kills as f32,
            Count::HundredScrap => (self.scrap as f32 / 100.0).floor(),
            Count::Chip(_) => self.chips.map_or(0.0, |(_, chips)| chips as f32),
            Count::EmptySocket => self.empty_sockets as f32,
            Count::Metre => self.target.distance,
            Count::TargetStatus => self.target.statuses.len() as f32,
            Count::Bounce => self.target.bounces as f32,
        }
    }

    /// This, with a count at `wanted`, or as near to it as a fight can come.
    pub fn counting(mut self, rules: &Rules, count: Count, wanted: u32) -> Self {
        let few = wanted.min(50);
        match count {
            Count::MissingHp => self.hp = 100.0 - wanted.min(99) as f32,
            Count::ReservedHp => self.reserved = wanted.min(60) as f32,
            Count::Barrier => self.barrier = wanted as f32,
            Count::NearbyEnemy => self.set_nearby(few),
            Count::Minion => self.minions = few,
            Count::RoomKill => self.kills = wanted,
            Count::HundredScrap => self.scrap = wanted * 100 + 99,
            Count::Chip(tag) => {
                let exists = rules.chips().any(|chip| chip.tags.has(tag));
                self.chips = Some((tag, if exists { few } else { 0 }));
            }
            Count::EmptySocket => self.empty_sockets = few,
            Count::Metre => self.target.distance = few as f32 + 0.5,
            Count::TargetStatus => {
                self.target.statuses = statuses(rules).take(wanted as usize).collect()
            }
            Count::Bounce => self.target.bounces = wanted,
        }
        self
    }

    /// What the target's statuses multiply its damage by.
    pub fn weakness(&self, rules: &Rules) -> f32 {
        let statuses = self.target.statuses.iter();
        statuses.map(|status| 1.0 + rules.status(*status).damage_taken / 100.0).product()
    }
}

/// A word of the vocabulary, spelled much as in a file: `hp-below 40`.
pub(super) fn key(word: &impl std::fmt::Debug) -> String {
    let mut key = String::new();
    for letter in format!("{word:?}").replace(".0)", ")").chars() {
        if letter.is_uppercase() && key.ends_with(char::is_lowercase) {
            key.push('-');
        }
        match letter {
            '(' => key.push(' '),
            ')' => {}
            _ => key.push(letter.to_ascii_lowercase()),
        }
    }
    key
}
