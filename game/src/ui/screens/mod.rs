//! The screens that stop play.
//! Each lays out its widgets, takes gestures, and asks the game for what it cannot do.

mod ending;
mod inventory;
mod loadout;

use egui::Rect;

pub use ending::Ending;
pub use inventory::{Inventory, Page};
pub use loadout::DOLL;

use super::menus::{Menu, MenuContext, Pictures, SettingsScreen, Workshop};
use super::{Appraiser, Canvas, Gesture, PAGE, Request};
use crate::career::Store;
use crate::content::Content;
use crate::run::Run;

pub enum Screen {
    Title(Menu),
    Playing,
    Paused(Menu),
    Inventory(Inventory),
    Ending(Ending),
    Workshop(Box<Workshop>),
    Settings(SettingsScreen),
}

/// What the menus draw from, beyond the run.
pub struct ScreenData<'a> {
    pub content: &'a Content,
    pub store: &'a Store,
    pub pictures: Pictures,
    /// What is being drawn and by what, for the settings.
    pub in_effect: Vec<(&'static str, String)>,
}

impl Screen {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Title(_) => "title",
            Self::Playing => "combat",
            Self::Paused(_) => "pause",
            Self::Inventory(_) => "inventory",
            Self::Ending(_) => "summary",
            Self::Workshop(workshop) => workshop.name(),
            Self::Settings(_) => "settings",
        }
    }

    /// `bounds` is the whole screen.
    pub fn handle(
        &mut self,
        gesture: Gesture,
        run: &Run,
        context: &mut MenuContext,
        bounds: Rect,
    ) -> Option<Request> {
        let on_page = |point: egui::Pos2| point - page_offset(bounds);
        let gesture = match gesture {
            Gesture::Point(point) => Gesture::Point(on_page(point)),
            Gesture::Grab(point) => Gesture::Grab(on_page(point)),
            Gesture::Release(point) => Gesture::Release(on_page(point)),
            other => other,
        };
        match self {
            Self::Playing => None,
            Self::Title(menu) | Self::Paused(menu) => menu.handle(gesture, context),
            Self::Workshop(workshop) => workshop.handle(gesture, context),
            Self::Settings(settings) => settings.handle(gesture, context),
            Self::Inventory(inventory) => inventory.handle(gesture, run, context.sounds),
            Self::Ending(ending) => ending.handle(gesture, context.sounds),
        }
    }

    /// Slides in from the time `since`. `doll` is the picture of the robot.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        run: &Run,
        appraiser: &mut Appraiser,
        doll: Option<egui::TextureId>,
        screen_data: &ScreenData,
        since: f32,
    ) {
        let mut page = canvas.layer();
        let entrance = canvas.entrance(since);
        page.bounds = on_page(canvas.bounds);
        let ScreenData { content, store, pictures, in_effect } = screen_data;
        match self {
            Self::Playing => return,
            Self::Title(menu) | Self::Paused(menu) => menu.draw(&mut page, run, store),
            Self::Workshop(workshop) => workshop.draw(&mut page, content, store.career(), pictures),
            Self::Settings(settings) => settings.draw(&mut page, store.career(), in_effect),
            Self::Inventory(inventory) => inventory.draw(&mut page, run, appraiser, doll),
            Self::Ending(ending) => ending.draw(&mut page, run),
        }
        let offset = page_offset(canvas.bounds) - egui::vec2(24.0 * (1.0 - entrance), 0.0);
        canvas.paste(page, offset, entrance);
    }
}

/// The whole screen, in the page's terms.
pub fn on_page(bounds: Rect) -> Rect {
    bounds.translate(-page_offset(bounds))
}

/// The page is centred on a screen of any shape.
fn page_offset(bounds: Rect) -> egui::Vec2 {
    (bounds.size() - PAGE) / 2.0
}
