//! Merchants, benches, shrines and bargains, while the run waits.

use anyhow::Result;
use circuitmind_sim::{Command, Event, StallKind, Uid};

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
}
