//! The engine's profiler, on the Viewport's scene, under whatever is wrong with the shaders.

use egui::{RichText, Ui};
use ferrite::render::Renderer;

use super::viewport::Viewport;
use crate::studio::icons::Icon;
use crate::studio::session::Session;
use crate::studio::{theme, widgets};

pub fn show(ui: &mut Ui, session: &Session, renderer: &mut Renderer, viewport: &mut Viewport) {
    for error in renderer.shader_errors().iter().chain(viewport.shader_error()) {
        ui.add(
            egui::Label::new(RichText::new(error).monospace().color(theme::ERROR)).selectable(true),
        );
    }
    if !viewport.picture.profile(ui, renderer, session.project.files()) {
        widgets::placeholder(
            ui,
            Icon::Scene,
            "Nothing to time",
            "Open a scene, and keep the Viewport in sight.",
        );
    }
}
