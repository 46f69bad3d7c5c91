//! The shop's stock: weapons, their skins, and some chips.

use std::collections::BTreeMap;

use circuitmind_sim::{Card, Id, Item, Rules, Slot, State};
use serde::{Deserialize, Serialize};

use crate::career::Career;
use crate::command::Refusal;
use crate::goals::Goals;
use crate::payout::Earnings;
use crate::prices::{Prices, weapon_or_chip};
use crate::stickers::Sticker;

pub struct Shop {
    /// Each weapon followed by its skins, and then the chips.
    pub wares: Vec<Ware>,
    pub earnings: Earnings,
    pub stickers: BTreeMap<Id, Sticker>,
    pub goals: Goals,
}

/// A skin that the packs have for a weapon.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skin {
    /// Its asset id, which outlives a rename, or else its path.
    pub id: Id,
    pub path: Id,
    pub name: String,
    pub weapon: Id,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// The right to begin runs with it. Buying it has no effect on what drops.
    Weapon(Slot),
    /// With its path in the packs.
    Skin(Id),
    /// The right to begin runs with it slotted.
    Chip,
}

impl Kind {
    /// As pages and the server's catalogue spell it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Weapon(_) => "weapon",
            Self::Skin(_) => "skin",
            Self::Chip => "chip",
        }
    }
}

#[derive(Clone)]
pub struct Ware {
    /// What the career calls it: a weapon's, a chip's or a skin's id.
    pub key: Id,
    pub name: String,
    pub kind: Kind,
    /// The weapon or the chip.
    pub base: Id,
    pub card: Card,
    pub price: u32,
    /// Runs begin with it unless another is chosen.
    pub standard_issue: bool,
}

impl Shop {
    /// A weapon or a skin with no price is free, and a chip with none is not sold.
    pub fn new(rules: &Rules, prices: &Prices, skins: &[Skin]) -> Self {
        let of_gear =
            |item: &Item| prices.gear.get(&item.base).copied().or((!item.is_chip()).then_some(0));
        let of_skin = |skin: &Skin| Some(prices.skins.get(&skin.name).copied().unwrap_or(0));
        Self {
            wares: stock(rules, skins, of_gear, of_skin),
            earnings: prices.earnings,
            stickers: prices.stickers.clone(),
            goals: Goals::new(rules),
        }
    }

    /// Of what the rules and `skins` have, only that which a server has a price for.
    pub fn offered(
        rules: &Rules,
        prices: &BTreeMap<&Id, u32>,
        earnings: Earnings,
        skins: &[Skin],
        stickers: BTreeMap<Id, Sticker>,
    ) -> Self {
        let of_gear = |item: &Item| prices.get(&item.base).copied();
        let of_skin = |skin: &Skin| prices.get(&skin.id).copied();
        Self {
            wares: stock(rules, skins, of_gear, of_skin),
            earnings,
            stickers,
            goals: Goals::new(rules),
        }
    }

    /// The ids of everything that can wear a skin.
    pub fn weapons(rules: &Rules) -> impl Iterator<Item = &Id> {
        let is_a_weapon = |base: &&Id| weapon_or_chip(rules, base).is_some_and(|it| !it.is_chip());
        rules.looks().map(|(base, _)| base).filter(is_a_weapon)
    }

    pub fn ware(&self, key: &Id) -> Option<&Ware> {
        self.wares.iter().find(|ware| ware.key == *key)
    }

    /// Three skins that the player lacks, one from each third of the price list, dearest first.
    /// Each run brings others.
    pub fn featured(&self, career: &Career) -> Vec<&Id> {
        const COUNT: usize = 3;
        let is_wanted = |ware: &&Ware| ware.skin().is_some() && !ware.is_owned(career);
        let mut skins: Vec<_> = self.wares.iter().filter(is_wanted).collect();
        skins.sort_by_key(|skin| std::cmp::Reverse(skin.price));
        let thirds = skins.chunks(skins.len().div_ceil(COUNT).max(1)).enumerate();
        let turn = career.records.runs as usize;
        thirds
            .map(|(third, skins)| &skins[turn.wrapping_add(3 * third) % skins.len()].key)
            .collect()
    }

    /// The path of the skin that each weapon wears.
    pub fn worn_skins(&self, career: &Career) -> BTreeMap<Id, Id> {
        let worn = self.wares.iter().filter(|ware| ware.in_use(career));
        worn.filter_map(|ware| Some((ware.base.clone(), ware.skin()?.clone()))).collect()
    }
}

/// What has no price is left out.
fn stock(
    rules: &Rules,
    skins: &[Skin],
    price_of_gear: impl Fn(&Item) -> Option<u32>,
    price_of_skin: impl Fn(&Skin) -> Option<u32>,
) -> Vec<Ware> {
    let state = State::new(rules, 0);
    let gear_ware = |item: Item| {
        let listed = price_of_gear(&item)?;
        let standard_issue = state.inventory.equipment().any(|worn| worn.base == item.base);
        Some(Ware {
            key: item.base.clone(),
            name: rules.base_name(&item.base).to_string(),
            kind: item.slot.map_or(Kind::Chip, Kind::Weapon),
            card: state.card(rules, &item),
            price: if standard_issue { 0 } else { listed },
            base: item.base,
            standard_issue,
        })
    };
    let items = rules.looks().filter_map(|(base, _)| weapon_or_chip(rules, base));
    let mut gear: Vec<_> = items.filter_map(gear_ware).collect();
    gear.sort_by_key(|ware| {
        (ware.kind == Kind::Chip, ware.kind != Kind::Weapon(Slot::Gun), ware.price)
    });
    let mut wares = Vec::new();
    for ware in gear {
        let fitting = skins.iter().filter(|skin| skin.weapon == ware.base);
        let mut dressed: Vec<_> =
            fitting.filter_map(|skin| Some(ware.in_skin(skin, price_of_skin(skin)?))).collect();
        dressed.sort_by_key(|skin| skin.price);
        wares.push(ware);
        wares.extend(dressed);
    }
    wares
}

impl Ware {
    fn in_skin(&self, skin: &Skin, price: u32) -> Self {
        Self {
            key: skin.id.clone(),
            kind: Kind::Skin(skin.path.clone()),
            name: skin.name.clone(),
            price,
            standard_issue: false,
            ..self.clone()
        }
    }

    pub fn skin(&self) -> Option<&Id> {
        if let Kind::Skin(path) = &self.kind { Some(path) } else { None }
    }

    /// A skin that was bought before it had an asset id is in the career under its path.
    fn answers_to(&self, key: &Id) -> bool {
        *key == self.key || Some(key) == self.skin()
    }

    fn was_bought(&self, career: &Career) -> bool {
        career.owned.keys().any(|key| self.answers_to(key))
    }

    pub fn is_owned(&self, career: &Career) -> bool {
        self.price == 0 || self.was_bought(career)
    }

    /// Its place in the career: a skin's is in `skins`, and any other's in `loadout`.
    fn place(&self) -> Id {
        match self.kind {
            Kind::Skin(_) => self.base.clone(),
            Kind::Weapon(slot) => slot.name().to_lowercase().into(),
            Kind::Chip => "chip".into(),
        }
    }

    pub fn in_use(&self, career: &Career) -> bool {
        let choices = if self.skin().is_some() { &career.skins } else { &career.loadout };
        self.is_owned(career)
            && choices.get(&self.place()).map_or(self.standard_issue, |key| self.answers_to(key))
    }

    pub(crate) fn buy(&self, career: &mut Career) -> Result<(), Refusal> {
        let name = self.name.clone();
        if self.was_bought(career) {
            return Err(Refusal::Owned(name));
        }
        if self.price > 0 {
            career.pay(self.price).map_err(|shortfall| Refusal::TooDear { name, shortfall })?;
            career.owned.insert(self.key.clone(), self.price);
        }
        self.equip(career)
    }

    pub(crate) fn equip(&self, career: &mut Career) -> Result<(), Refusal> {
        if !self.is_owned(career) {
            return Err(Refusal::NotOwned(self.name.clone()));
        }
        self.choices(career).insert(self.place(), self.key.clone());
        Ok(())
    }

    pub(crate) fn put_away(&self, career: &mut Career) -> Result<(), Refusal> {
        if !self.in_use(career) {
            return Err(Refusal::NotInUse(self.name.clone()));
        }
        self.choices(career).remove(&self.place());
        Ok(())
    }

    fn choices<'a>(&self, career: &'a mut Career) -> &'a mut BTreeMap<Id, Id> {
        if self.skin().is_some() { &mut career.skins } else { &mut career.loadout }
    }
}
