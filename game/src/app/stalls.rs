//! Merchants, benches, shrines and bargains, while the run waits.

use anyhow::Result;
use circuitmind_sim::{Command, Event, StallKind, State, Uid};

use super::Game;
use crate::ui::MenuName;
use crate::ui::screens::Screen;

impl Game {
    /// `index` is its place among the room's.
    pub fn open_stall(&mut self, index: usize) {
        if let Some(stall) = self.run.state.room.stalls.get(index) {
            self.show(Screen::Menu(MenuName::Stall { kind: stall.kind, index }));
        }
    }

    pub(super) fn take_offer(&mut self, item: Uid, equip: bool) -> Result<()> {
        if let Some(spare) = self.spare_item(item).filter(|_| equip) {
            self.give_paused(Command::Discard(spare))?;
        }
        let events = self.give_paused(Command::Buy(item))?;
        let Some(&Event::Bought { at, .. }) =
            events.iter().find(|event| matches!(event, Event::Bought { .. }))
        else {
            return Ok(());
        };
        let events = if equip { self.give_paused(Command::Equip(item))? } else { Vec::new() };
        if at != StallKind::Merchant {
            self.show(Screen::Playing);
        }
        self.open_what_is_asked(&events);
        Ok(())
    }

    /// The least valuable in a full bag, if `offer` can be paid for. With no room made, the offer
    /// would land on the floor, too far off to be put on.
    fn spare_item(&self, offer: Uid) -> Option<Uid> {
        let State { room, inventory, .. } = &self.run.state;
        let mut offers = room.stalls.iter().flat_map(|stall| &stall.offers);
        let price = offers.find(|it| it.item.uid == offer)?.scrap;
        let spare = inventory.bag.iter().min_by_key(|item| item.salvage_value(&self.run.rules))?;
        (inventory.bag_is_full() && price <= inventory.scrap).then_some(spare.uid)
    }
}
