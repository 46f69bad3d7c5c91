//! The screens that stop play. Each lays out its targets, takes gestures, and asks the game for what it cannot do.

mod ending;
mod inventory;
mod loadout;
mod menu;

use circuitmind_sim::Command;
use egui::Rect;

pub use ending::Ending;
pub use inventory::{Inventory, Page};
pub use loadout::DOLL;
pub use menu::Menu;

use super::{Appraiser, Canvas, Gesture, PAGE};
use crate::run::Run;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Play,
    Inventory,
    /// A new run, at once.
    Restart,
    /// A new run, behind the title.
    Title,
    Quit,
    Command(Command),
}

pub enum Screen {
    Title(Menu),
    Playing,
    Paused(Menu),
    Inventory(Inventory),
    Ending(Ending),
}

impl Screen {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Title(_) => "title",
            Self::Playing => "combat",
            Self::Paused(_) => "pause",
            Self::Inventory(_) => "inventory",
            Self::Ending(_) => "summary",
        }
    }

    /// `bounds` is the whole screen.
    pub fn handle(&mut self, gesture: Gesture, run: &Run, bounds: Rect) -> Option<Request> {
        let on_page = |point: egui::Pos2| point - page_offset(bounds);
        let gesture = match gesture {
            Gesture::Point(point) => Gesture::Point(on_page(point)),
            Gesture::Grab(point) => Gesture::Grab(on_page(point)),
            Gesture::Release(point) => Gesture::Release(on_page(point)),
            other => other,
        };
        match self {
            Self::Playing => None,
            Self::Paused(_) if gesture == Gesture::Back => Some(Request::Play),
            Self::Title(menu) | Self::Paused(menu) => menu.handle(gesture),
            Self::Inventory(inventory) => inventory.handle(gesture, run),
            Self::Ending(ending) => ending.handle(gesture),
        }
    }

    /// Slides in from the time `since`. `doll` is the picture of the robot.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        run: &Run,
        appraiser: &mut Appraiser,
        doll: Option<egui::TextureId>,
        since: f32,
    ) {
        let (mut page, entrance) = (canvas.layer(), canvas.entrance(since));
        page.bounds = canvas.bounds.translate(-page_offset(canvas.bounds));
        match self {
            Self::Playing => return,
            Self::Title(menu) => menu.draw_title(&mut page, run),
            Self::Paused(menu) => menu.draw_pause(&mut page, run),
            Self::Inventory(inventory) => inventory.draw(&mut page, run, appraiser, doll),
            Self::Ending(ending) => ending.draw(&mut page, run),
        }
        canvas.paste(page, page_offset(canvas.bounds) - egui::vec2(24.0 * (1.0 - entrance), 0.0), entrance);
    }
}

/// The page is centred on a screen of any shape.
fn page_offset(bounds: Rect) -> egui::Vec2 {
    (bounds.size() - PAGE) / 2.0
}
