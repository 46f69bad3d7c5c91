//! What the player wears and carries.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Item;
use crate::id::{Id, Uid};
use crate::rules::Slot;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inventory {
    worn: BTreeMap<Slot, Item>,
    pub bag: Vec<Item>,
    pub bag_size: usize,
    /// The run's currency.
    pub scrap: u32,
    /// The tree's nodes, which hold for the whole run.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub perks: Vec<Id>,
    /// The feats that were done before the run, which decide what can drop.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub feats: Vec<Id>,
    /// The run's tier of difficulty.
    #[serde(default, skip_serializing_if = "crate::hash::is_default")]
    pub tier: u8,
    /// The percentage of maximum HP that each bargain took.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub debts: Vec<f32>,
    /// The sector in which a last stand was last made.
    #[serde(default, skip_serializing_if = "crate::hash::is_default")]
    pub(crate) spared_in: Option<usize>,
}

impl Inventory {
    pub fn worn(&self, slot: Slot) -> Option<&Item> {
        self.worn.get(&slot)
    }

    /// The weapons and chassis pieces that are worn.
    pub fn equipment(&self) -> impl Iterator<Item = &Item> {
        self.worn.values()
    }

    /// The chips in worn sockets, from head to legs.
    pub fn chips(&self) -> impl Iterator<Item = &Item> {
        self.equipment().flat_map(Item::chips)
    }

    /// Everything: worn, socketed and in the bag.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.equipment().chain(self.chips()).chain(&self.bag)
    }

    pub fn is_worn(&self, uid: Uid) -> bool {
        self.equipment().chain(self.chips()).any(|item| item.uid == uid)
    }

    pub fn bag_is_full(&self) -> bool {
        self.bag.len() >= self.bag_size
    }

    /// The first empty socket: its piece and its index.
    pub fn free_socket(&self) -> Option<(Slot, usize)> {
        self.worn
            .iter()
            .find_map(|(slot, item)| Some((*slot, item.sockets.iter().position(Option::is_none)?)))
    }

    /// The piece and the index of the socket that holds a chip.
    pub fn socket_of(&self, chip: Uid) -> Option<(Slot, usize)> {
        let holds = |socket: &Option<Item>| socket.as_ref().is_some_and(|item| item.uid == chip);
        self.worn
            .iter()
            .find_map(|(slot, item)| Some((*slot, item.sockets.iter().position(holds)?)))
    }

    pub(crate) fn worn_mut(&mut self, slot: Slot) -> Option<&mut Item> {
        self.worn.get_mut(&slot)
    }

    /// A weapon or a chassis piece, worn or in the bag.
    pub(crate) fn piece_mut(&mut self, uid: Uid) -> Option<&mut Item> {
        self.worn.values_mut().chain(&mut self.bag).find(|item| item.uid == uid)
    }

    pub(crate) fn socket_mut(&mut self, slot: Slot, socket: usize) -> Option<&mut Option<Item>> {
        self.worn.get_mut(&slot)?.sockets.get_mut(socket)
    }

    /// Wears an item, and returns where it went and what came off. Chips move to the new piece
    /// while it has room, and then to any free socket, so a piece that is not worn never holds one.
    /// `None` for a chip with no free socket.
    pub(crate) fn wear(&mut self, mut item: Item) -> Option<(Slot, Vec<Item>)> {
        let Some(slot) = item.slot else {
            let (slot, socket) = self.free_socket()?;
            *self.socket_mut(slot, socket)? = Some(item);
            return Some((slot, Vec::new()));
        };
        let mut removed = self.take_off(slot);
        let mut chips = removed.split_off(removed.len().min(1)).into_iter();
        for socket in item.sockets.iter_mut().filter(|socket| socket.is_none()) {
            *socket = chips.next();
        }
        self.worn.insert(slot, item);
        for chip in chips {
            match self.free_socket().and_then(|(slot, socket)| self.socket_mut(slot, socket)) {
                Some(socket) => *socket = Some(chip),
                None => removed.push(chip),
            }
        }
        Some((slot, removed))
    }

    /// The piece in a slot, emptied, followed by its chips.
    pub(crate) fn take_off(&mut self, slot: Slot) -> Vec<Item> {
        let Some(mut piece) = self.worn.remove(&slot) else { return Vec::new() };
        let chips: Vec<_> = piece.sockets.iter_mut().filter_map(Option::take).collect();
        [piece].into_iter().chain(chips).collect()
    }

    /// The equipment as it would be with an item worn. `None` for a chip with no free socket.
    pub(crate) fn trying(&self, item: &Item) -> Option<Self> {
        let mut tried = Self {
            worn: self.worn.clone(),
            scrap: self.scrap,
            perks: self.perks.clone(),
            debts: self.debts.clone(),
            ..Self::default()
        };
        let bare = Item { sockets: vec![None; item.sockets.len()], ..item.clone() };
        let same_piece = item
            .slot
            .and_then(|slot| self.worn(slot))
            .is_some_and(|worn| worn.sockets == item.sockets);
        match item.slot.filter(|_| same_piece) {
            Some(slot) => tried.worn.extend([(slot, item.clone())]),
            None => drop(tried.wear(bare)?),
        }
        Some(tried)
    }

    /// The equipment as it would be with a chip in the socket of another.
    pub(crate) fn exchanging(&self, slotted: Uid, chip: &Item) -> Option<Self> {
        let (slot, socket) = self.socket_of(slotted)?;
        let mut tried = self.clone();
        *tried.socket_mut(slot, socket)? = Some(chip.clone());
        Some(tried)
    }
}
