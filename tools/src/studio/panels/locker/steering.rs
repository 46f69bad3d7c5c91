//! What the mouse does on the locker's picture.

use egui::{CursorIcon, Key, PointerButton, Rect, Response, Ui};
use ferrite::locker::{Orbit, Recipe};
use glam::Vec2;

use super::lights::Light;
use super::seen::Seen;
use crate::studio::widgets;

/// A drag across the picture's height turns the panorama by this much.
const PANORAMA_DEGREES: f32 = 180.0;
/// What a lens is opened to when it is first focused.
const FIRST_APERTURE: f32 = 1.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tool {
    #[default]
    Turn,
    Panorama,
    Light,
    Focus,
}

impl Tool {
    const ALL: [Self; 4] = [Self::Turn, Self::Panorama, Self::Light, Self::Focus];

    fn name(self) -> &'static str {
        match self {
            Self::Turn => "Turn",
            Self::Panorama => "Turn sky",
            Self::Light => "Aim light",
            Self::Focus => "Set focus",
        }
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Turn => "Drag to turn the model",
            Self::Panorama => "Drag to turn the panorama, as Ctrl+Shift+drag always does",
            Self::Light => "Click the model where the highlight should fall",
            Self::Focus => "Click the model where it should be sharp",
        }
    }
}

#[derive(Default)]
pub struct Steering {
    pub tool: Tool,
    /// The one that [`Tool::Light`] places.
    pub light: Light,
    orbit: Orbit,
    /// The drag began on the model, with a tool that points at it.
    is_pointing: bool,
}

impl Steering {
    pub fn is_coasting(&self) -> bool {
        self.orbit.is_moving()
    }

    pub fn tool_chips(&mut self, ui: &mut Ui) {
        for tool in Tool::ALL {
            let chip = widgets::chip(ui, tool.name(), self.tool == tool);
            if chip.on_hover_text(tool.hint()).clicked() {
                self.tool = tool;
                ui.request_repaint();
            }
        }
    }

    /// Places a light or the focus. A drag that begins beside the model still turns it.
    pub fn point(&mut self, ui: &Ui, response: &Response, seen: &Seen, recipe: &mut Recipe) {
        if response.hovered() && ui.input(|input| input.key_pressed(Key::Escape)) {
            self.tool = Tool::Turn;
        }
        if !matches!(self.tool, Tool::Light | Tool::Focus) {
            return self.is_pointing = false;
        }
        if response.hovered() {
            ui.set_cursor_icon(CursorIcon::Crosshair);
        }
        if response.drag_started() {
            let start = ui
                .input(|input| input.pointer.press_origin().filter(|_| input.modifiers.is_none()));
            self.is_pointing = start.is_some_and(|start| seen.pick(start).is_some());
        }
        self.is_pointing &= response.dragged_by(PointerButton::Primary);
        let at = response.interact_pointer_pos().filter(|_| self.is_pointing || response.clicked());
        let Some(at) = at else { return };
        if self.tool == Tool::Light {
            seen.highlight(at)
                .into_iter()
                .for_each(|highlight| self.light.place(highlight, recipe));
        } else if let Some(picked) = seen.pick(at) {
            recipe.focus = Some(picked.point);
            if recipe.aperture == 0.0 {
                recipe.aperture = FIRST_APERTURE;
            }
        }
    }

    /// Turns, zooms and moves the model, or turns the panorama.
    pub fn steer(
        &mut self,
        ui: &Ui,
        response: &Response,
        frame: Rect,
        has_offset: bool,
        recipe: &mut Recipe,
    ) {
        if self.is_pointing {
            return;
        }
        let (seconds, modifiers) = ui.input(|input| (input.stable_dt.min(0.25), input.modifiers));
        let moved =
            Vec2::new(response.drag_delta().x, response.drag_delta().y) / frame.height().max(1.0);
        let primary = response.dragged_by(PointerButton::Primary);
        let turns_panorama = modifiers.command && modifiers.shift
            || modifiers.is_none() && self.tool == Tool::Panorama;
        if primary && turns_panorama {
            let yaw = recipe.light.panorama_yaw + moved.x * PANORAMA_DEGREES;
            recipe.light.panorama_yaw = (yaw + 180.0).rem_euclid(360.0) - 180.0;
        } else if primary && modifiers.is_none() {
            return self.orbit.drag(recipe, moved, seconds);
        } else if primary && modifiers.command {
            recipe.roll = (recipe.roll - moved.x * 180.0).clamp(-360.0, 360.0);
        } else if response.dragged() && has_offset {
            let across = Vec2::new(moved.x / frame.aspect_ratio(), -moved.y);
            recipe.offset = (recipe.offset + across)
                .clamp(Vec2::splat(*Recipe::OFFSET.start()), Vec2::splat(*Recipe::OFFSET.end()));
        }
        if response.double_clicked() && self.tool == Tool::Turn {
            recipe.zoom = 1.0;
            recipe.offset = Vec2::ZERO;
        }
        if response.hovered() {
            self.orbit.zoom(
                ui.input(|input| (input.smooth_scroll_delta.y / 500.0).exp() * input.zoom_delta()),
            );
        }
        self.orbit.coast(recipe, seconds);
    }
}
