//! The price lists, `shop/*.toml`.

use std::collections::BTreeMap;

use circuitmind_sim::{Id, Item, Rules, Slot, Uid};
use serde::Deserialize;

use crate::payout::Earnings;
use crate::stickers::Sticker;
use crate::version::Version;

/// One file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PriceList {
    #[serde(rename = "version")]
    _version: Version,
    earnings: Option<Earnings>,
    /// By a skin's name, whatever the weapon.
    #[serde(default)]
    pub skins: BTreeMap<String, u32>,
    /// By the id of a weapon or a chip.
    #[serde(default)]
    gear: BTreeMap<Id, u32>,
    #[serde(default)]
    pub stickers: BTreeMap<Id, Sticker>,
}

impl PriceList {
    /// For a list that is being typed. In one that was published, gear that has since left the
    /// rules does no harm.
    pub fn check_gear(&self, rules: &Rules) -> Result<(), String> {
        let unknown = self.gear.keys().find(|id| weapon_or_chip(rules, id).is_none());
        unknown.map_or(Ok(()), |id| Err(format!("there is no weapon or chip `{id}`")))
    }
}

/// What all the lists come to.
#[derive(Clone, Default)]
pub struct Prices {
    pub(crate) earnings: Earnings,
    pub(crate) skins: BTreeMap<String, u32>,
    pub(crate) gear: BTreeMap<Id, u32>,
    pub stickers: BTreeMap<Id, Sticker>,
}

impl Prices {
    /// A later list changes or adds to what an earlier one says.
    pub fn add(&mut self, list: PriceList) {
        self.earnings = list.earnings.unwrap_or(self.earnings);
        self.skins.extend(list.skins);
        self.gear.extend(list.gear);
        self.stickers.extend(list.stickers);
    }
}

pub(crate) fn weapon_or_chip(rules: &Rules, base: &Id) -> Option<Item> {
    Item::plain(rules, Uid(u32::MAX), base, 1).filter(|item| item.slot.is_none_or(Slot::is_weapon))
}
