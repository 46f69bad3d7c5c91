//! Where the game meets the career: saving a run's place, paying for it, and putting settings into
//! effect.

use anyhow::Result;
use circuitmind_sim::{Event, Start};
use egui::ViewportCommand;
use ferrite::app::Frame;

use super::Game;
use crate::career::{Career, Store, WindowMode};
use crate::content::Content;
use crate::progress;
use crate::run::Run;
use crate::ui::screens::Screen;
use crate::ui::{Coach, MenuName};
use crate::world::Doll;

/// The career's unfinished run, or else a new one on `seed`, changed as the command line's `start`
/// asks.
pub fn next_run(content: &Content, career: &Career, seed: u64, start: &Start) -> Result<Run> {
    let Start { gear, perks, resume, .. } = progress::start(&content.shop, &content.tree, career);
    let seed = resume.as_ref().map_or(seed, |checkpoint| checkpoint.seed);
    Run::new(content.rules.clone(), seed, &Start { gear, perks, resume, ..start.clone() })
}

impl Game {
    /// Plays on with this career, in place of the empty one that a game begins with.
    pub fn use_store(&mut self, store: Store) -> Result<()> {
        self.store = store;
        self.menu = None;
        self.chosen_quality = self.store.career().settings.quality;
        if matches!(self.screen, Screen::Playing) {
            self.save_place();
            if let Some(note) = &self.store.note {
                self.notices.say(note.clone(), self.content.theme.colors.danger);
            }
        }
        self.follow_career()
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
        if let Some(checkpoint) = self.run.state.checkpoint() {
            self.store.edit(|career| career.run = Some(checkpoint));
        }
    }

    /// Pays for the run, once.
    pub(super) fn settle(&mut self) {
        let earnings = self.content.shop.earnings;
        let state = &self.run.state;
        if self.payout.is_none() {
            self.payout = Some(self.store.edit(|career| earnings.settle(state, career)));
        }
    }

    /// Takes up the settings and the skins as they are now.
    pub(super) fn follow_career(&mut self) -> Result<()> {
        let career = self.store.career();
        let settings = &career.settings;
        if std::mem::replace(&mut self.chosen_quality, settings.quality) != settings.quality {
            self.forced_quality = None;
            self.world_is_still = false;
        }
        self.quality = self.forced_quality.or(settings.quality).unwrap_or(self.automatic_quality);
        self.content.comfort = settings.comfort;
        self.sounds.volumes = settings.volumes();
        // The workshop hides the robot, so trying skins on there costs no rebuilding.
        if !matches!(self.screen, Screen::Menu(MenuName::Workshop(_)))
            && self.content.wear(self.content.shop.worn_skins(career))
        {
            self.doll = Doll::new(&self.content);
            self.world.rebuild(&self.content, &self.run)?;
        }
        Ok(())
    }

    pub(super) fn arrange_window(&mut self, context: &egui::Context, frame: &mut Frame) {
        let settings = &self.store.career().settings;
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
        let scale = self.store.career().settings.ui_scale as f32 / 100.0;
        if matches!(self.screen, Screen::Playing) { scale } else { scale.min(1.0) }
    }
}
