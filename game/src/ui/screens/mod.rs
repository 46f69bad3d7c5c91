//! The screens that stop play. The inventory is painted here, and the rest are menus.

mod inventory;
mod loadout;

use egui::{Rect, TextureId, vec2};

pub use inventory::{Inventory, Page};
pub use loadout::DOLL;

use super::{Appraiser, Canvas, Gesture, MenuName, PAGE, Request};
use crate::run::Run;
use crate::sound::SoundQueue;

pub enum Screen {
    Playing,
    Inventory(Inventory),
    Menu(MenuName),
}

impl Screen {
    pub const TITLE: Self = Self::Menu(MenuName::Title);
    pub const PAUSE: Self = Self::Menu(MenuName::Pause);

    pub fn name(&self) -> &'static str {
        match self {
            Self::Playing => "combat",
            Self::Inventory(_) => "inventory",
            Self::Menu(MenuName::Death | MenuName::Victory) => "summary",
            Self::Menu(MenuName::Settings { .. }) => "settings",
            Self::Menu(name) => name.file_stem(),
        }
    }

    pub fn menu(&self) -> Option<MenuName> {
        if let Self::Menu(name) = self { Some(*name) } else { None }
    }

    /// The world moves, and is not blurred.
    pub fn shows_the_world(&self) -> bool {
        self.shows_play() || self.menu() == Some(MenuName::Title)
    }

    /// The player's own, or a replay.
    pub fn shows_play(&self) -> bool {
        matches!(self, Self::Playing | Self::Menu(MenuName::Replay))
    }

    pub fn is_summary(&self) -> bool {
        matches!(self, Self::Menu(MenuName::Death | MenuName::Victory))
    }

    /// For the inventory. `bounds` is the whole screen.
    pub fn handle(
        &mut self,
        gesture: Gesture,
        run: &Run,
        sounds: &mut SoundQueue,
        bounds: Rect,
    ) -> Option<Request> {
        let Self::Inventory(inventory) = self else { return None };
        let on_page = |point: egui::Pos2| point - page_offset(bounds);
        let gesture = match gesture {
            Gesture::Point(point) => Gesture::Point(on_page(point)),
            Gesture::Grab(point) => Gesture::Grab(on_page(point)),
            Gesture::Release(point) => Gesture::Release(on_page(point)),
            other => other,
        };
        inventory.handle(gesture, run, sounds)
    }

    /// The inventory slides in from the time `since`. `doll` is the picture of the robot.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        run: &Run,
        appraiser: &mut Appraiser,
        doll: Option<TextureId>,
        since: f32,
    ) {
        let Self::Inventory(inventory) = self else { return };
        let mut page = canvas.layer();
        let entrance = canvas.entrance(since);
        page.bounds = canvas.bounds.translate(-page_offset(canvas.bounds));
        inventory.draw(&mut page, run, appraiser, doll);
        canvas.paste(
            page,
            page_offset(canvas.bounds) - vec2(24.0 * (1.0 - entrance), 0.0),
            entrance,
        );
    }
}

/// The page is centred on a screen of any shape.
fn page_offset(bounds: Rect) -> egui::Vec2 {
    (bounds.size() - PAGE) / 2.0
}
