//! The shop's stock: every weapon and skin in the packs and some chips, priced by `shop/*.toml`.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use circuitmind_sim::{Card, Id, Item, Rules, Slot, State, Uid};
use ferrite::asset::Assets;
use serde::Deserialize;

use super::payout::Earnings;
use crate::career::{Career, Shortfall};
use crate::typed_file::{self, Version, read};

/// A later file changes or adds to what an earlier one says.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PriceList {
    #[serde(rename = "version")]
    _version: Version,
    earnings: Option<Earnings>,
    /// By a skin's name, whatever the weapon.
    #[serde(default)]
    skins: BTreeMap<String, u32>,
    /// By the id of a weapon or a chip.
    #[serde(default)]
    gear: BTreeMap<Id, u32>,
}

#[derive(Default)]
pub struct Shop {
    /// Each weapon followed by its skins, and then the chips.
    pub wares: Vec<Ware>,
    pub earnings: Earnings,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// The right to begin runs with it. Any weapon can drop, bought or not.
    Weapon(Slot),
    /// With its path in the packs.
    Skin(Id),
    /// The right to begin runs with it slotted.
    Chip,
}

#[derive(Clone)]
pub struct Ware {
    /// What the career calls it: a weapon's or a chip's id, or a skin's asset id, which outlives a
    /// rename.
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
    /// `model_of` gives the model of a weapon.
    pub fn load(assets: &Assets, rules: &Rules, model_of: impl Fn(&Id) -> String) -> Result<Self> {
        let mut shop = Self::default();
        let state = State::new(rules, 0);
        let item = |base: &Id| {
            Item::plain(rules, Uid(u32::MAX), base, 1)
                .filter(|item| item.slot.is_none_or(Slot::is_weapon))
        };
        let mut skin_prices = BTreeMap::new();
        let mut gear_prices = BTreeMap::new();
        for path in typed_file::list(assets, "shop") {
            let list: PriceList = read(assets, &path)?;
            if let Some(id) = list.gear.keys().find(|id| item(id).is_none()) {
                bail!("{path}: there is no weapon or chip `{id}`");
            }
            shop.earnings = list.earnings.unwrap_or(shop.earnings);
            skin_prices.extend(list.skins);
            gear_prices.extend(list.gear);
        }

        let stocked = |item: &Item| !item.is_chip() || gear_prices.contains_key(&item.base);
        let ware = |item: Item| {
            let standard_issue = state.inventory.equipment().any(|worn| worn.base == item.base);
            let listed = gear_prices.get(&item.base).copied().unwrap_or(0);
            Ware {
                key: item.base.clone(),
                name: rules.base_name(&item.base).to_string(),
                kind: item.slot.map_or(Kind::Chip, Kind::Weapon),
                card: state.card(rules, &item),
                price: if standard_issue { 0 } else { listed },
                base: item.base,
                standard_issue,
            }
        };
        let mut gear: Vec<_> =
            rules.looks().filter_map(|(base, _)| item(base)).filter(stocked).map(ware).collect();
        gear.sort_by_key(|ware| {
            (ware.kind == Kind::Chip, ware.kind != Kind::Weapon(Slot::Gun), ware.price)
        });
        for ware in gear {
            let paths = if ware.kind == Kind::Chip {
                Vec::new()
            } else {
                assets.skins(&model_of(&ware.base))
            };
            let mut skins: Vec<_> =
                paths.iter().map(|path| ware.in_skin(assets, path, &skin_prices)).collect();
            skins.sort_by_key(|skin| skin.price);
            shop.wares.extend([ware].into_iter().chain(skins));
        }
        Ok(shop)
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

impl Ware {
    /// Loading every skin here is what lets the locker switch among them with no wait.
    fn in_skin(&self, assets: &Assets, path: &str, prices: &BTreeMap<String, u32>) -> Self {
        let name = assets.skin(path).name.clone();
        Self {
            key: assets.id(path).map_or(path.into(), |id| id.to_string().into()),
            kind: Kind::Skin(path.into()),
            price: prices.get(&name).copied().unwrap_or(0),
            name,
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

    pub fn is_owned(&self, career: &Career) -> bool {
        self.price == 0 || career.owned.keys().any(|key| self.answers_to(key))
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

    /// Pays for it, unless it is owned already, and puts it to use.
    /// If the credits fall short, nothing changes.
    pub fn buy(&self, career: &mut Career) -> Result<(), Shortfall> {
        if !self.is_owned(career) {
            career.pay(self.price)?;
            career.owned.insert(self.key.clone(), self.price);
        }
        self.choices(career).insert(self.place(), self.key.clone());
        Ok(())
    }

    /// Goes back to the standard finish, the standard weapon or no chip.
    pub fn put_away(&self, career: &mut Career) {
        self.choices(career).remove(&self.place());
    }

    fn choices<'a>(&self, career: &'a mut Career) -> &'a mut BTreeMap<Id, Id> {
        if self.skin().is_some() { &mut career.skins } else { &mut career.loadout }
    }
}
