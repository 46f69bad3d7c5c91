//! Everything drawn over the world. The menus are pages. The rest is painted here: egui supplies
//! text and triangles, and the layout and the look are ours.

mod canvas;
mod card;
mod coach;
mod cursor;
mod floaters;
mod glyphs;
pub mod hud;
mod labels;
mod ledger;
mod loading;
pub mod menus;
mod notices;
pub mod overlay;
mod plot;
mod prompt;
mod request;
pub mod screens;
mod widgets;

pub use canvas::{Canvas, Icons};
pub use card::Appraiser;
pub use coach::Coach;
pub use cursor::Gesture;
pub use labels::{Footer, Labels, Rank, Shifts};
pub use loading::loading_screen;
pub use notices::{Notices, saving_trouble};
pub use prompt::prompt;
pub use request::{Goal, MenuName, Request, Section, Tab};

/// Layouts are made for this many points.
/// The interface is scaled so that the screen has at least as many each way.
pub const PAGE: egui::Vec2 = egui::vec2(1280.0, 720.0);

/// Pixels to a point on a screen of `size`.
pub fn scale(size: [u32; 2]) -> f32 {
    (size[0] as f32 / PAGE.x).min(size[1] as f32 / PAGE.y).max(0.2)
}

/// A number as a player wants it: whole, unless it is small.
fn figure(value: f32) -> String {
    let tenths = (value * 10.0).round() / 10.0 + 0.0;
    if tenths.abs() < 10.0 { tenths.to_string() } else { format!("{value:.0}") }
}

/// `steps` on from `index`, round a ring of `count`.
fn wrapped(index: usize, steps: isize, count: usize) -> usize {
    (index as isize + steps).rem_euclid(count as isize) as usize
}
