//! Where the game meets the career: saving a run's place, paying for it, and putting settings into
//! effect.

use anyhow::Result;
use circuitmind_career::{Career, Tally};
use circuitmind_sim::{Event, Start, TICKS_PER_SECOND, Uid};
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

/// The most of a fight that a crash can lose. What it cost the player is saved at once.
const STEPS_BETWEEN_SAVES: u32 = TICKS_PER_SECOND;

/// The local career's unfinished run, or else a new one on `seed`, changed as the command
/// line's `start` asks.
pub fn next_run(content: &Content, save: &Save, seed: u64, start: &Start) -> Result<Run> {
    if let Some(run) = save.exact_run(&content.rules) {
        return Ok(run);
    }
    let resume = save.run.clone().map(Box::new);
    let Start { gear, perks, feats, tier, .. } = match resume {
        Some(_) => Start::default(),
        None => circuitmind_career::start(&content.shop, &content.tree, &save.career),
    };
    // A trial is at the tier that it names.
    let tier = if *start == Start::default() { tier } else { start.tier };
    let seed = resume.as_ref().map_or(seed, |checkpoint| checkpoint.seed);
    let start = Start { gear, perks, feats, tier, resume, ..start.clone() };
    Run::new(content.rules.clone(), seed, &start)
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

    /// Takes note of one step, and saves the run if that is due.
    pub(super) fn track_progress(&mut self, events: &[Event]) {
        events.iter().for_each(|event| Coach::hear(event, &mut self.store));
        if events.iter().any(|event| matches!(event, Event::Died | Event::Won)) {
            self.settle();
        }
        self.unsaved_steps += 1;
        let cleared = self.run.state.room.cleared;
        let is_overdue = !cleared && self.unsaved_steps >= STEPS_BETWEEN_SAVES;
        if is_overdue || events.iter().any(|event| must_be_saved(event, cleared)) {
            self.save_place();
        }
    }

    /// Call it wherever play may stop.
    pub(super) fn save_unsaved_steps(&mut self) {
        if self.unsaved_steps > 0 {
            self.save_place();
        }
    }

    /// The run goes on from this very step, so that leaving it gains nothing.
    pub(super) fn save_place(&mut self) {
        self.unsaved_steps = 0;
        if self.payout.is_some() || self.run.state.outcome.is_some() {
            return;
        }
        match &mut self.online {
            Some(online) => online.save_place(&mut self.run),
            None => self.store.edit(|save| save.keep_run(&mut self.run)),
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
                save.forget_run();
                self.content.shop.settle(&Tally::of(&self.run.state), &mut save.career)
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
        self.content.comfort = settings.comfort;
        self.sounds.volumes = settings.volumes();
        self.choose_quality();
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
            // Windows would shrink a full screen that it was told is no longer maximised.
            if !is(WindowMode::Fullscreen) {
                context.send_viewport_cmd(ViewportCommand::Maximized(is(WindowMode::Maximised)));
            }
        }
    }

    /// The player's interface scale.
    /// Screens fill the page at 100%, so only play's overlay grows beyond it.
    pub(super) fn interface_scale(&self) -> f32 {
        let scale = self.store.settings().ui_scale as f32 / 100.0;
        if matches!(self.screen, Screen::Playing) { scale } else { scale.min(1.0) }
    }
}

fn must_be_saved(event: &Event, room_is_cleared: bool) -> bool {
    use Event::*;
    match event {
        Hit(hit) => hit.target == Uid::PLAYER,
        FellInPit { .. } | SkillUsed { .. } => true,
        RoomEntered { .. } | Equipped { .. } | Unequipped { .. } | Salvaged { .. } => true,
        Footstep { .. } | Landed { .. } | Jumped { .. } | Dashed { .. } => false,
        Swung { .. } | Fired { .. } | Impact { .. } | Ray { .. } | Slammed { .. } => false,
        Caught { .. } | Overheated { .. } | Spilled { .. } | Reacted { .. } => false,
        // Whatever else happens in a cleared room may have changed what is carried.
        _ => room_is_cleared,
    }
}
