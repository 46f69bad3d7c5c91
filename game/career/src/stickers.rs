//! Stickers: what earns one, and where a player has put it.

use circuitmind_sim::Id;
use serde::{Deserialize, Serialize};

use crate::career::{Career, Records};
use crate::command::Refusal;
use crate::shop::{Kind, Shop};

/// A `[stickers.ID]` table of a price list.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sticker {
    pub name: String,
    pub image: String,
    pub normal_map: Option<String>,
    /// Whether it is metallic.
    #[serde(default)]
    pub foil: bool,
    pub earned_by: Milestone,
}

/// A total that the career must reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Milestone {
    Runs(u64),
    Wins(u64),
    Kills(u64),
    Credits(u64),
}

impl Milestone {
    pub fn needed(self) -> u64 {
        let (Self::Runs(count) | Self::Wins(count) | Self::Kills(count) | Self::Credits(count)) =
            self;
        count
    }

    pub fn reached(self, records: &Records) -> u64 {
        match self {
            Self::Runs(_) => records.runs,
            Self::Wins(_) => records.wins,
            Self::Kills(_) => records.kills,
            Self::Credits(_) => records.credits_earned,
        }
    }

    pub fn is_done(self, records: &Records) -> bool {
        self.reached(records) >= self.needed()
    }
}

/// Where a sticker is, on a weapon that is seen from the side and points to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot {
    /// Thousandths of the way from the weapon's back to its tip.
    pub x: u16,
    /// And from its top to its bottom.
    pub y: u16,
    /// Clockwise.
    pub degrees: u16,
    /// In thousandths of the weapon's length.
    pub width: u16,
}

impl Spot {
    pub const MOST_ON_A_WEAPON: usize = 4;

    pub fn is_in_range(self) -> bool {
        self.x.max(self.y) <= 1000 && self.degrees < 360 && (30..=300).contains(&self.width)
    }
}

pub(crate) fn stick(
    shop: &Shop,
    career: &mut Career,
    weapon: &Id,
    id: &Id,
    spot: Spot,
) -> Result<(), Refusal> {
    let ware = shop.ware(weapon).filter(|ware| matches!(ware.kind, Kind::Weapon(_)));
    let ware = ware.ok_or_else(|| Refusal::NoSuchWare(weapon.clone()))?;
    let sticker = shop.stickers.get(id).ok_or_else(|| Refusal::NoSuchSticker(id.clone()))?;
    if !sticker.earned_by.is_done(&career.records) {
        return Err(Refusal::NotEarned(sticker.name.clone()));
    }
    if !spot.is_in_range() {
        return Err(Refusal::OffTheWeapon);
    }
    let others = shop.stickers_on(weapon, career).filter(|(other, ..)| *other != id);
    if others.count() >= Spot::MOST_ON_A_WEAPON {
        return Err(Refusal::NoRoom(ware.name.clone()));
    }
    career.stickers.entry(weapon.clone()).or_default().insert(id.clone(), spot);
    Ok(())
}

pub(crate) fn peel(career: &mut Career, weapon: &Id, id: &Id) -> Result<(), Refusal> {
    let peeled = career.stickers.get_mut(weapon).and_then(|stuck| stuck.remove(id));
    peeled.ok_or_else(|| Refusal::NotInUse(id.to_string()))?;
    career.stickers.retain(|_, stuck| !stuck.is_empty());
    Ok(())
}

impl Shop {
    pub fn stickers_earned(&self, before: &Records, after: &Records) -> Vec<Id> {
        let is_new = |it: Milestone| it.is_done(after) && !it.is_done(before);
        let earned = self.stickers.iter().filter(|(_, sticker)| is_new(sticker.earned_by));
        earned.map(|(id, _)| id.clone()).collect()
    }

    /// An absent mod's do not count, and nor does one that was typed in and never earned.
    pub fn stickers_on<'a>(
        &'a self,
        weapon: &Id,
        career: &'a Career,
    ) -> impl Iterator<Item = (&'a Id, Spot)> + use<'a> {
        let stuck = career.stickers.get(weapon).into_iter().flatten();
        let is_earned = |id| {
            self.stickers.get(id).is_some_and(|it: &Sticker| it.earned_by.is_done(&career.records))
        };
        stuck
            .filter(move |(id, spot)| is_earned(*id) && spot.is_in_range())
            .map(|(id, spot)| (id, *spot))
    }
}
