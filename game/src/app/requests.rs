//! Carrying out what a screen asks for.

use anyhow::Result;
use circuitmind_career::Payout;
use circuitmind_sim::{Command, Event, Input, Rarity, Refusal};

use super::{Game, next_run};
use crate::controls::Controls;
use crate::run::Run;
use crate::ui::screens::{Inventory, Page, Screen};
use crate::ui::{Appraiser, Coach, MenuName, Request};
use crate::world::{Framing, World};

impl Game {
    pub fn carry_out(&mut self, request: Request) -> Result<()> {
        match request {
            Request::Play if self.needs_a_seed() => self.start_next_run()?,
            Request::Play => self.show(Screen::Playing),
            Request::Inventory => {
                self.show(Screen::Inventory(Inventory::new(Page::Loadout, &self.run)))
            }
            Request::Restart => self.start_next_run()?,
            Request::Abandon => self.abandon()?,
            Request::Pause => self.show(Screen::PAUSE),
            Request::Workshop(tab) => self.show(Screen::Menu(MenuName::Workshop(tab))),
            Request::Goals(goal) => self.show(Screen::Menu(MenuName::Goals(goal))),
            Request::Settings(section) => {
                let over_a_run = self.screen.menu().is_some_and(MenuName::is_over_a_run);
                self.show(Screen::Menu(MenuName::Settings { section, over_a_run }));
            }
            Request::Title
                if self.online.is_none()
                    && matches!(self.screen.menu(), Some(MenuName::Settings { .. })) =>
            {
                self.show(Screen::TITLE)
            }
            Request::Title => self.restart(Screen::TITLE)?,
            Request::Daily => self.restart(Screen::Menu(MenuName::Daily))?,
            Request::ChangeCareer => self.change_career()?,
            Request::Seek(tick) => self.seek(tick)?,
            Request::Quit => self.quitting = true,
            Request::Command(command) => self.command(command)?,
            Request::Take { item, equip } => self.take_offer(item, equip)?,
        }
        Ok(())
    }

    /// A stall that was used, or the inventory on an item for which there was no room.
    /// Only the player's own steps come here, and never a bot's or a replay's.
    pub(super) fn open_what_is_asked(&mut self, events: &[Event]) {
        for event in events {
            let inventory = match *event {
                Event::Refused(Refusal::BagFull { item }) => Inventory::offering(item, &self.run),
                Event::Refused(Refusal::NoFreeSocket { chip }) => {
                    Inventory::socketing(chip, &self.run)
                }
                Event::StallOpened(index) => return self.open_stall(index),
                _ => continue,
            };
            self.show(Screen::Inventory(inventory));
        }
    }

    fn abandon(&mut self) -> Result<()> {
        self.settle();
        let paid = self.payout.as_ref().map_or(0, Payout::total);
        let message = format!("The abandoned run paid {paid} credits");
        self.notices.say(message, self.content.theme.colors.credits);
        match self.screen {
            Screen::Menu(MenuName::Title) => self.start_next_run(),
            _ => self.restart(Screen::TITLE),
        }
    }

    fn command(&mut self, command: Command) -> Result<()> {
        if self.needs_confirming(command) {
            let warning = "That item is rare. Salvage it again to be sure";
            self.notices.say(warning.into(), self.content.theme.colors.danger);
            return Ok(());
        }
        self.give_paused(command).map(drop)
    }

    /// It is recorded and saved, and the screen shows what came of it.
    pub(super) fn give_paused(&mut self, command: Command) -> Result<Vec<Event>> {
        let events = self.step(&Input::paused(command))?;
        self.save_unsaved_steps();
        if let Screen::Inventory(inventory) = &mut self.screen {
            inventory.refresh(&self.run.state);
        }
        self.with_menu(|menu, context| menu.publish_stall(context));
        Ok(events)
    }

    fn needs_confirming(&mut self, command: Command) -> bool {
        let asked = self.salvage_to_confirm.take();
        if let Command::Salvage(uid) = command {
            let rare = self.run.state.item(uid).is_some_and(|item| item.rarity >= Rarity::Rare);
            self.salvage_to_confirm = (rare && asked != Some(uid)).then_some(uid);
        }
        self.salvage_to_confirm.is_some()
    }

    /// The unfinished run, or a new one under the rules and the career as they are now.
    /// A run that has ended gives way to the next seed.
    pub(super) fn restart(&mut self, screen: Screen) -> Result<()> {
        self.save_unsaved_steps();
        self.save_replay();
        self.playback = None;
        if self.payout.take().is_some() {
            self.seed = self.next_seed.take().unwrap_or(self.seed.wrapping_add(1));
        }
        let run = match &mut self.online {
            Some(online) => online.next_run(&self.content, self.seed)?,
            None => {
                let run = next_run(&self.content, self.store.get(), self.seed, &self.start)?;
                self.seed = run.state.seed;
                run
            }
        };
        self.stage(run, screen.shows_play())?;
        self.show(screen);
        Ok(())
    }

    /// Puts another run in the world.
    pub(super) fn stage(&mut self, run: Run, playing: bool) -> Result<()> {
        self.run = run;
        let size = self.world.view.size;
        self.world = World::new(&self.content, &self.run)?;
        self.world.view.size = size;
        let framing = if playing { Framing::Play } else { Framing::Portrait };
        self.world.step(&self.content, &self.run, framing);
        self.appraiser = Appraiser::default();
        self.controls = Controls::default();
        self.coach = Coach::default();
        self.steps_since_outcome = 0;
        self.unsaved_steps = 0;
        self.world_is_still = false;
        Ok(())
    }
}
