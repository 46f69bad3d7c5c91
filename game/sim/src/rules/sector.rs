//! Sectors, and the route through them.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::room::RoomKind;
use super::surface::SectorHazard;
use super::{Rules, Word};
use crate::id::Id;

/// One leg of a run: some fights, a repair room and a boss.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sector {
    pub id: Id,
    pub name: Id,
    /// How many sectors a run passes before it.
    #[serde(skip)]
    pub leg: usize,
    pub(crate) order: Option<i32>,
    /// In place of `order`: the sector beside which it is offered.
    pub(crate) instead_of: Option<Spanned<Id>>,
    pub(crate) fights: u8,
    pub(crate) boss: Spanned<Id>,
    /// It takes the place of the middle fight.
    pub(crate) miniboss: Option<Spanned<Id>>,
    pub(crate) hazard: Option<Spanned<Id>>,
    /// What its enemies leak, in tiers that say so.
    pub surface: Option<Word>,
    /// The budget of each wave of a fight.
    pub(crate) waves: Vec<f32>,
    /// Percent, for each wave.
    pub(crate) elite_chance: f32,
    pub(crate) elite_affixes: u8,
    /// Weights by enemy id. Loading adds the enemies that name the sector.
    pub(crate) enemies: BTreeMap<Spanned<Id>, f32>,
    /// The simulation does not read it.
    #[serde(default)]
    pub look: toml::Table,
}

impl Sector {
    /// Its rooms, with the repair room and the boss's.
    pub fn length(&self) -> usize {
        usize::from(self.fights) + 2
    }

    pub fn kind_at(&self, index: usize) -> RoomKind {
        let fights = usize::from(self.fights);
        match index {
            _ if index > fights => RoomKind::Boss,
            _ if index == fights => RoomKind::Repair,
            _ if index == fights / 2 && self.miniboss.is_some() => RoomKind::Miniboss,
            _ => RoomKind::Fight,
        }
    }

    /// The first place that a room of this kind can have in it.
    pub(crate) fn index_of(&self, kind: RoomKind) -> usize {
        (0..self.length()).find(|index| self.kind_at(*index) == kind).unwrap_or(0)
    }

    pub fn boss(&self) -> &Id {
        self.boss.get_ref()
    }

    pub fn miniboss(&self) -> Option<&Id> {
        self.miniboss.as_ref().map(Spanned::get_ref)
    }

    /// The enemies that its waves are made of.
    pub fn roster(&self) -> impl Iterator<Item = &Id> {
        self.enemies.iter().filter(|(_, weight)| **weight > 0.0).map(|(id, _)| id.get_ref())
    }

    /// Without one, its `^` marks are plain vents.
    pub fn hazard<'a>(&self, rules: &'a Rules) -> Option<&'a SectorHazard> {
        rules.hazards.get(self.hazard.as_ref()?.get_ref())
    }
}

/// Those with an `order` come first, so that a new branch leaves saved runs' indices alone.
pub(crate) fn in_route_order(mut sectors: Vec<Sector>) -> Vec<Sector> {
    sectors.sort_by_key(|sector| (sector.instead_of.is_some(), sector.order));
    for index in 0..sectors.len() {
        let beside = sectors[index].instead_of.as_ref().map(Spanned::get_ref);
        let trunk = sectors[..index].iter().find(|other| Some(&other.id) == beside);
        sectors[index].leg = trunk.map_or(index, |trunk| trunk.leg);
    }
    sectors.sort_by_key(|sector| (sector.instead_of.is_some(), sector.leg));
    sectors
}

impl Rules {
    /// How many sectors a run passes through.
    pub fn legs(&self) -> usize {
        self.sectors.iter().filter(|sector| sector.instead_of.is_none()).count()
    }

    /// The indices of the sectors that a run may take as this leg.
    pub(crate) fn branches(&self, leg: usize) -> impl Iterator<Item = usize> {
        (0..self.sectors.len()).filter(move |index| self.sectors[*index].leg == leg)
    }
}
