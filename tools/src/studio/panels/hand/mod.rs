//! The selected weapon in the robot's hand.

use egui::Ui;

use crate::studio::icons::Icon;
use crate::studio::session::Session;
use crate::studio::{Host, widgets};

#[derive(Default)]
pub struct Hand {}

impl Hand {
    pub(in crate::studio) fn show(&mut self, ui: &mut Ui, _: &mut Session, _: &mut dyn Host) {
        widgets::placeholder(ui, Icon::Model, "The hand is empty", "Select a weapon.");
    }
}
