//! Where the game meets the career: saving a run's place, paying for it, and putting settings into
//! effect.

use anyhow::Result;
use circuitmind_career::{Career, Tally};
use circuitmind_sim::{Event, Start};
use egui::ViewportCommand;
use ferrite::app::Frame;

use super::Game;
use crate::content::Content;
use crate::run::Run;
use crate::save::{Save, Store, WindowMode};
use crate::ui::menus::current_career;
use crate::ui::screens::Screen;
use crate::ui::{Coach, MenuName};
use crate::world::Doll;

/// The local career's unfinished run, or else a new one on `seed`, changed as the command
/// line's `start` asks.
pub fn next_run(content: &Content, save: &Save, seed: u64, start: &Start) -> Result<Run> {
    let resume = save.run.clone().map(Box::new);
    let Start { gear, perks, .. } = match resume {
        Some(_) => Start::default(),
        None => circuitmind_career::start(&content.shop, &content.tree, &save.career),
    };
    let seed = resume.as_ref().map_or(seed, |checkpoint| checkpoint.seed);
    Run::new(content.rules.clone(), seed, &Start { gear, perks, resume, ..start.clone() })
}

impl Game {
    /// Plays on with this career, in place of the empty one that a game begins with.
    pub fn use_store(&mut self, store: Store) -> Result<()> {
        self.store = store;
        self.menu = None;
        self.chosen_quality = self.store.settings().quality;
        if matches!(self.screen, Screen::Playing) {
            self.save_place();
            if let Some(note) = &self.store.note {
                self.notices.say(note.clone(), self.content.theme.colors.danger);
            }
        }
        self.follow_career()
    }

    pub(super) fn career(&self) -> &Career {
        current_career(&self.store, &self.online)
    }

    pub(super) fn track_progress(&mut self, event: &Event) {
        Coach::hear(event, &mut self.store);
        match event {
            Event::Died | Event::Won => self.settle(),
            Event::Footstep { .. }
            | Event::Landed { .. }
            | Event::Jumped { .. }
            | Event::Dashed { .. } => {}
            Event::Swung { .. } | Event::Fired { .. } | Event::Impact { .. } => {}
            // Whatever else happens in a cleared room may have changed what is carried.
            _ => self.save_place(),
        }
    }

    /// Does nothing in a fight: a run that is left there resumes from the room's door.
    pub(super) fn save_place(&mut self) {
        let Some(checkpoint) = self.run.state.checkpoint() else { return };
        match &mut self.online {
            Some(online) => online.save_place(&mut self.run),
            None => self.store.edit(|save| save.run = Some(checkpoint)),
        }
    }

    /// Pays for the run and forgets it in one save, so that it can be neither paid twice nor lost.
    pub(super) fn settle(&mut self) {
        if self.payout.is_some() {
            return;
        }
        let before = self.career().records.clone();
        self.payout = Some(match &mut self.online {
            Some(online) => online.finish(&mut self.run, &self.content),
            None => self.store.edit(|save| {
                save.run = None;
                self.content.shop.earnings.settle(&Tally::of(&self.run.state), &mut save.career)
            }),
        });
        self.earned_stickers = self.content.shop.stickers_earned(&before, &self.career().records);
    }

    /// Takes up the settings and the skins as they are now.
    pub(super) fn follow_career(&mut self) -> Result<()> {
        let settings = self.store.settings();
        if std::mem::replace(&mut self.chosen_quality, settings.quality) != settings.quality {
            self.forced_quality = None;
            self.world_is_still = false;
        }
        self.quality = self.fixed_quality().unwrap_or(self.automatic.rung().quality);
        self.content.comfort = settings.comfort;
        self.sounds.volumes = settings.volumes();
        if self.content.stick(current_career(&self.store, &self.online)) {
            self.showcase.forget_wares();
            self.has_moved_stickers = true;
        }
        // The workshop hides the robot, so trying skins on there costs no rebuilding.
        if matches!(self.screen, Screen::Menu(MenuName::Workshop(_))) {
            return Ok(());
        }
        let has_new_skins = self.content.wear(self.content.shop.worn_skins(self.career()));
        if std::mem::take(&mut self.has_moved_stickers) || has_new_skins {
            self.doll = Doll::new(&self.content);
            self.world.rebuild(&self.content, &self.run)?;
        }
        Ok(())
    }

    pub(super) fn arrange_window(&mut self, context: &egui::Context, frame: &mut Frame) {
        let settings = self.store.settings();
        frame.set_vsync(settings.vsync);
        if std::mem::replace(&mut self.window_mode, settings.window) != settings.window {
            let is = |mode| settings.window == mode;
            frame.set_fullscreen(is(WindowMode::Fullscreen));
            context.send_viewport_cmd(ViewportCommand::Maximized(is(WindowMode::Maximised)));
        }
    }

    /// The player's interface scale.
    /// Screens fill the page at 100%, so only play's overlay grows beyond it.
    pub(super) fn interface_scale(&self) -> f32 {
        let scale = self.store.settings().ui_scale as f32 / 100.0;
        if matches!(self.screen, Screen::Playing) { scale } else { scale.min(1.0) }
    }
}
