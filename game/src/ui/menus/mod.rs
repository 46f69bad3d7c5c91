//! Everything around a run: the title, the pause menu, the locker, the shop, the tree, the goals,
//! the settings, the stalls and the summary. Each is a page in `assets/ui/`. This tells it what
//! there is, and does what it asks as far as the rules allow.

mod buttons;
mod calls;
mod context;
mod data;
mod energy;
mod options;
mod portraits;
mod rebinding;
mod server_calls;
mod showcase;
mod stall_calls;
mod sticker_bench;
pub mod tree_layout;
mod turntable;

use circuitmind_sim::Id;
use ferrite::app::{Event, Input};
use ferrite::asset::{Assets, Error};
use ferrite::markup::Page;

use self::buttons::Steering;
pub use self::context::{MenuContext, current_career};
use self::energy::Energy;
use self::rebinding::Rebinding;
pub use self::showcase::Showcase;
use self::sticker_bench::StickerBench;
use self::turntable::Turntable;
use super::{MenuName, Request, Section, Tab};
use crate::controls::{BACK, Device};

pub struct Menu {
    pub name: MenuName,
    pub page: Page,
    /// The context's revision and the device that the page was last told of.
    published: Option<([u64; 2], Device)>,
    /// The key of the ware on the stage.
    shown: Option<Id>,
    turntable: Turntable,
    pub sticker_bench: StickerBench,
    energy: Option<Energy>,
    rebinding: Rebinding,
    /// The page cannot be shown, so the way back is all that there is.
    stopped: bool,
    going_back: bool,
}

impl Menu {
    /// The page comes from `assets`, which may lack the mods that `context` has.
    pub fn new(name: MenuName, assets: &Assets, context: &MenuContext) -> Self {
        let mut page = Page::new(assets, &format!("ui/{}.html", name.file_stem()));
        *page.actions_mut() = buttons::actions();
        let mut menu = Self {
            name,
            page,
            published: None,
            shown: None,
            turntable: Turntable::default(),
            sticker_bench: StickerBench::default(),
            energy: None,
            rebinding: Rebinding::default(),
            stopped: false,
            going_back: false,
        };
        menu.publish_content(context);
        menu
    }

    /// Tells the page whatever has changed, and lets its time pass.
    /// An error says why it is stopped.
    pub fn advance(&mut self, seconds: f32, context: &mut MenuContext) -> Result<(), Error> {
        self.rebinding.update(seconds);
        if let Some(energy) = &mut self.energy {
            let career = current_career(context.store, context.online);
            energy.update(seconds, &context.content.tree, career, context.sounds);
        }
        self.sticker_bench.follow(context);
        self.publish_changes(context);
        let outcome = self.page.advance(seconds);
        self.stopped = outcome.is_err();
        outcome
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped
    }

    pub fn handle(&mut self, event: &Event, context: &mut MenuContext) {
        if let Event::Pressed(button) = *event {
            if self.rebinding.capture(button, context.store, context.sounds) {
                return;
            }
            self.going_back |= self.stopped && BACK.has(button);
        }
        if let Event::Pressed(_) = event {
            self.turntable.wake();
        }
        self.going_back |= self.page.handle(event).is_some_and(|action| action == "back");
    }

    /// Turns the ware or pans the tree, by whatever is held down.
    pub fn steer(&mut self, input: &Input, seconds: f32) {
        let steering =
            if self.page.is_typing() { Steering::default() } else { Steering::of(input) };
        match self.name {
            MenuName::Workshop(Tab::Tree) => self.page.set("steering", steering),
            MenuName::Workshop(_) => self.turntable.update(steering, seconds),
            _ => {}
        }
    }

    /// Carries out the page's calls, up to one that leaves it. That one is the game's to carry out.
    pub fn answer(&mut self, context: &mut MenuContext) -> Result<Option<Request>, Error> {
        let mut refusal = Ok(None);
        for call in self.page.take_calls() {
            match self.carry_out(&call, context) {
                Ok(None) => {}
                Ok(request) => return Ok(request),
                Err(error) => refusal = Err(error),
            }
        }
        if std::mem::take(&mut self.going_back) { Ok(self.way_back(context)) } else { refusal }
    }

    fn way_back(&self, context: &MenuContext) -> Option<Request> {
        match self.name {
            MenuName::Title => None,
            MenuName::Pause | MenuName::Stall { .. } => Some(Request::Play),
            MenuName::Settings { over_a_run: true, .. } => Some(Request::Pause),
            MenuName::Replay if context.has_a_leaderboard() => Some(Request::Daily),
            _ => Some(Request::Title),
        }
    }

    fn is_controls(&self) -> bool {
        matches!(self.name, MenuName::Settings { section: Section::Controls, .. })
    }
}
