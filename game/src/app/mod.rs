//! The game from one frame to the next: the run, the screen that is up, and time.

mod career;
mod event_log;
mod input;
mod launch;
mod listening;
mod menus;
mod pacing;
mod present;
mod profiling;
mod requests;
mod server;
mod stalls;
#[cfg(test)]
mod tests;
mod trace;
mod watching;

use std::path::PathBuf;

use anyhow::Result;
use circuitmind_career::Payout;
use circuitmind_sim::{Event, Id, Input, Outcome, Start, TICK_SECONDS, Uid};

pub use career::next_run;
pub use event_log::{is_logging_events, log_event, log_replay};
pub use launch::Launch;
pub use present::Spectator;

use crate::automatic::Automatic;
use crate::content::Content;
use crate::controls::{Controls, Device};
use crate::online::Online;
use crate::playback::Playback;
use crate::quality::Quality;
use crate::run::Run;
use crate::save::{Store, WindowMode};
use crate::sound::{Cue, Loudspeaker, SoundQueue};
use crate::ui::menus::{Menu, Showcase};
use crate::ui::screens::Screen;
use crate::ui::{Appraiser, Coach, MenuName, Notices, Shifts};
use crate::world::{Doll, Framing, World};

/// A frame that takes longer than this slows the game down, so that a stall never plays on unseen.
const LONGEST_FRAME: f32 = 0.125;
/// The world runs on for this many steps after the last blow, before the summary.
const STEPS_BEFORE_SUMMARY: u32 = 130;

pub struct Game {
    pub run: Run,
    pub screen: Screen,
    /// How later runs begin.
    pub start: Start,
    /// Of the local run. A server's runs and replays have their own.
    seed: u64,
    /// The command line's seed, while an unfinished run stands in its way.
    pub next_seed: Option<u64>,
    /// Where runs are recorded and servers' accounts are kept, if anywhere.
    pub data_folder: Option<PathBuf>,
    /// The share of a step that has passed since the last one.
    pub blend: f32,
    pub profiling: profiling::Profiling,
    /// The command line's quality, which holds until the player chooses another.
    pub forced_quality: Option<Quality>,
    /// Without one, the game is silent.
    pub loudspeaker: Option<Loudspeaker>,
    /// What is to be heard at the end of this frame.
    sounds: SoundQueue,
    store: Store,
    /// The server whose career is played in place of the store's.
    online: Option<Online>,
    /// The next run begins when its seed comes.
    awaits_seed: bool,
    /// The clock when the server was last asked for what is new.
    asked_server_at: f32,
    /// With one, `run` is the replay's and not the player's.
    playback: Option<Playback>,
    content: Content,
    quality: Quality,
    /// No higher quality is drawn until its shaders are ready.
    best_compiled: Quality,
    automatic: Automatic,
    /// The last of the world's timed frames that it has heard of.
    measured_frame: Option<u64>,
    /// The quality setting and the window mode, as they were last put into effect.
    chosen_quality: Option<Quality>,
    window_mode: WindowMode,
    /// The last recording could not be written, and the player has been told.
    replay_failed: bool,
    /// What the run paid, once it has.
    payout: Option<Payout>,
    /// The screen's page, once it has been opened.
    menu: Option<Menu>,
    /// A mod's pages for these were stopped, so the game's own are shown.
    stopped_pages: Vec<&'static str>,
    new_skin: Option<Id>,
    /// The robot does not wear them yet.
    has_moved_stickers: bool,
    /// By the run that was last paid for.
    earned_stickers: Vec<Id>,
    /// The picture's size and the pointer's place in it, in pixels.
    size: [u32; 2],
    pointer: Option<glam::Vec2>,
    showcase: Showcase,
    coach: Coach,
    /// A direction that is held in the inventory, and the seconds until it repeats.
    repeating: Option<(ferrite::app::Button, f32)>,
    world: World,
    doll: Doll,
    notices: Notices,
    label_shifts: Shifts,
    appraiser: Appraiser,
    controls: Controls,
    device: Device,
    /// Seconds, paused or not.
    clock: f32,
    screen_since: f32,
    /// How far the world is blurred behind a screen, from 0 to 1.
    blur: f32,
    /// The world's picture is fully blurred and cannot have changed, so it need not be drawn again.
    world_is_still: bool,
    steps_since_outcome: u32,
    unsaved_steps: u32,
    /// The rare item that the player has been asked about salvaging.
    salvage_to_confirm: Option<Uid>,
    quitting: bool,
}

impl Game {
    pub fn new(content: Content, run: Run, screen: Screen, quality: Quality) -> Result<Self> {
        let mut game = Self {
            world: World::new(&content, &run)?,
            doll: Doll::new(&content),
            seed: run.state.seed,
            run,
            screen: Screen::TITLE,
            start: Start::default(),
            next_seed: None,
            data_folder: None,
            replay_failed: false,
            blend: 0.0,
            forced_quality: None,
            loudspeaker: None,
            sounds: SoundQueue::default(),
            store: Store::default(),
            online: None,
            awaits_seed: false,
            asked_server_at: 0.0,
            playback: None,
            content,
            quality,
            best_compiled: Quality::High,
            automatic: Automatic::starting_at(quality),
            measured_frame: None,
            chosen_quality: None,
            window_mode: WindowMode::Windowed,
            payout: None,
            menu: None,
            stopped_pages: Vec::new(),
            new_skin: None,
            has_moved_stickers: false,
            earned_stickers: Vec::new(),
            size: [1280, 720],
            pointer: None,
            showcase: Showcase::default(),
            coach: Coach::default(),
            repeating: None,
            notices: Notices::default(),
            label_shifts: Shifts::default(),
            appraiser: Appraiser::default(),
            controls: Controls::default(),
            device: Device::default(),
            clock: 0.0,
            screen_since: 0.0,
            blur: 0.0,
            world_is_still: false,
            steps_since_outcome: 0,
            unsaved_steps: 0,
            salvage_to_confirm: None,
            profiling: profiling::Profiling::default(),
            quitting: false,
        };
        game.show(screen);
        Ok(game)
    }

    pub fn show(&mut self, screen: Screen) {
        self.save_unsaved_steps();
        if self.is_between_runs() && matches!(screen, Screen::Playing) {
            self.notices.enter_room(&self.run, &self.content.theme);
            self.store.note = None;
            self.save_place();
        }
        tracing::debug!("screen: {}", screen.name());
        if let Some(cue) = listening::change(&self.screen, &screen) {
            self.sounds.play(cue);
        }
        self.tell_server_of(&screen);
        self.screen = screen;
        self.screen_since = self.clock;
        self.menu = None;
    }

    fn is_between_runs(&self) -> bool {
        matches!(self.screen.menu(), Some(MenuName::Title | MenuName::Daily | MenuName::Goals(_)))
            || self.screen.is_summary()
    }

    /// Lets time pass for the interface.
    pub fn wait(&mut self, seconds: f32) {
        self.clock += seconds;
        self.notices.set_time(self.clock);
        let pace = seconds / self.content.theme.motion.seconds.0;
        let change = if self.screen.shows_the_world() { -pace } else { pace };
        self.blur = (self.blur + change).clamp(0.0, 1.0);
        self.advance_menu(seconds);
    }

    /// Takes as many fixed steps as fit into `seconds`, and keeps the rest for the next frame.
    fn advance(&mut self, buttons: &ferrite::app::Input, seconds: f32) -> Result<()> {
        if !self.screen.shows_the_world() {
            return Ok(());
        }
        self.blend += self.pace() * seconds / TICK_SECONDS;
        for _ in 0..self.blend as u32 {
            match self.screen {
                Screen::Menu(MenuName::Title) => {
                    self.world.step(&self.content, &self.run, Framing::Portrait)
                }
                Screen::Playing => {
                    let bindings = &self.store.settings().bindings;
                    let input = self.controls.next_step(buttons, bindings).into();
                    let events = self.step(&input)?;
                    self.open_what_is_asked(&events);
                }
                Screen::Menu(MenuName::Replay) => self.step_replay()?,
                _ => break,
            }
        }
        self.blend = self.blend.fract();
        Ok(())
    }

    /// One step of the player's run, and all that comes of it.
    pub fn step(&mut self, input: &Input) -> Result<Vec<Event>> {
        let events = self.show_step(input)?;
        self.steps_since_outcome += u32::from(!input.paused && self.run.state.outcome.is_some());
        self.track_progress(&events);
        for event in &events {
            if let Event::RoomEntered { .. } | Event::Died | Event::Won = event {
                self.save_replay();
            }
        }
        self.coach.update(&self.run, self.store.get(), self.clock);
        if self.steps_since_outcome >= STEPS_BEFORE_SUMMARY
            && matches!(self.screen, Screen::Playing)
        {
            self.show_summary();
        }
        Ok(events)
    }

    fn show_summary(&mut self) {
        let died = self.run.state.outcome == Some(Outcome::Died);
        self.show(Screen::Menu(if died { MenuName::Death } else { MenuName::Victory }));
    }

    /// One step of the simulation, and all that is seen and heard of it.
    fn show_step(&mut self, input: &Input) -> Result<Vec<Event>> {
        let events = self.run.step(input);
        if !input.paused {
            self.world.step(&self.content, &self.run, Framing::Play);
        }
        for event in &events {
            log_event(event);
            self.sounds.hear(event, &self.run);
            self.world.hear(event, &self.content, &self.run)?;
            self.notices.hear(event, &self.run, &self.content.theme);
        }
        Ok(events)
    }

    /// A folder that cannot be written to costs the recording, not the run.
    fn save_replay(&mut self) {
        let is_worth_keeping = self.run.state.tick > 0 && self.playback.is_none();
        let Some(folder) = self.data_folder.as_ref().filter(|_| is_worth_keeping) else { return };
        let failure = self.run.save_replay(&folder.join("replays")).err();
        let already_told = std::mem::replace(&mut self.replay_failed, failure.is_some());
        if let Some(error) = failure
            && !already_told
        {
            self.report_error("The replay was not saved", &error);
        }
    }

    /// Takes up files that were saved since the last frame.
    /// After a bad edit, what was loaded stays.
    /// False if nothing was saved.
    fn reload(&mut self) -> bool {
        let saved = self.content.assets.poll();
        if saved.is_empty() {
            return false;
        }
        self.try_stopped_pages_again();
        // Pages follow their own files.
        if saved.iter().all(|path| path.starts_with("ui/") && !path.ends_with(".toml")) {
            return true;
        }
        match self.load_content_again() {
            Ok(()) => tracing::debug!("reloaded"),
            Err(error) => self.report_error("Not reloaded", &error),
        }
        true
    }

    fn load_content_again(&mut self) -> Result<()> {
        let mut content = Content::load(self.content.assets.clone())?;
        if let Some(online) = &mut self.online {
            online.restock(&mut content);
        }
        self.world.rebuild(&content, &self.run)?;
        self.doll = Doll::new(&content);
        self.content = content;
        self.world_is_still = false;
        self.showcase = Showcase::default();
        self.with_menu(|menu, context| menu.publish_content(context));
        Ok(())
    }

    pub fn report_error(&mut self, what: &str, error: &anyhow::Error) {
        self.complain(format!("{what}: {error:#}"));
    }

    fn complain(&mut self, message: String) {
        tracing::warn!("{message}");
        self.sounds.play(Cue::Notice);
        self.notices.say(message, self.content.theme.colors.danger);
    }
}
