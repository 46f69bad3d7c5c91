//! The picture as a player will meet it: in an inventory slot, and as a drop's hologram.

use std::sync::Arc;

use egui::{Align2, Color32, Rect, Sense, TextureHandle, Ui, vec2};
use ferrite::Color;
use ferrite::asset::Image;
use ferrite::render::{Effect, Error, Placement, Quad, Settings, Shader, View};
use ferrite::scene::{Camera, Scene};
use glam::Vec2;

use crate::studio::{Host, previews, theme, widgets};
use crate::thumb::picture;

pub const WIDTH: f32 = 116.0;
/// An inventory slot's side, in points.
const SLOT: f32 = 64.0;
/// Each rarity's name and tint. Its place in the list is the shader's `signal`.
const RARITIES: [(&str, [f32; 3]); 3] =
    [("common", [1.0; 3]), ("magic", [0.45, 0.65, 1.0]), ("rare", [1.0, 0.88, 0.4])];

pub struct InGame {
    icon: Option<(Arc<Image>, TextureHandle)>,
    rarity: usize,
    scene: Scene,
    view: View,
    shader: Option<Arc<Shader>>,
    is_drawn: bool,
}

impl Default for InGame {
    fn default() -> Self {
        let mut view = View::new(Camera::default(), [1, 1]);
        view.name = "hologram".to_owned();
        view.clear = Some(Color::TRANSPARENT);
        view.settings = Settings::plain();
        view.settings.shadows.enabled = false;
        Self { icon: None, rarity: 2, scene: Scene::default(), view, shader: None, is_drawn: false }
    }
}

impl InGame {
    pub fn set_picture(&mut self, ui: &Ui, picture: &Image) {
        let icon = picture::shrunk(picture, (2.0 * SLOT * ui.pixels_per_point()) as u32);
        let texture = previews::texture(ui.ctx(), &icon);
        self.icon = Some((Arc::new(icon), texture));
        self.is_drawn = false;
    }

    pub(in crate::studio) fn show(&mut self, ui: &Ui, column: Rect, host: &mut dyn Host) {
        let Some((icon, texture)) = self.icon.clone() else { return };
        let painter = ui.painter_at(column);
        let middle = column.center().x - 5.0;
        let caption = |text: &str, under: Rect| {
            painter.text(
                under.center_bottom() + vec2(0.0, 4.0),
                Align2::CENTER_TOP,
                text,
                theme::small(),
                theme::MUTED,
            );
        };
        let slot = Rect::from_center_size(
            egui::pos2(middle, column.top() + 14.0 + SLOT / 2.0),
            vec2(SLOT, SLOT),
        );
        painter.rect(
            slot,
            6,
            Color32::from_rgb(0x1a, 0x24, 0x30),
            (1.0, theme::RAISED),
            egui::StrokeKind::Outside,
        );
        painter.image(
            texture.id(),
            widgets::fitted(slot.shrink(3.0), icon.size()),
            widgets::WHOLE_TEXTURE,
            Color32::WHITE,
        );
        caption("Inventory", slot);

        let drop = Rect::from_center_size(slot.center() + vec2(0.0, 112.0), vec2(105.0, 84.0));
        let response = ui
            .interact(drop, ui.make_persistent_id("hologram"), Sense::click())
            .accessible_name("Hologram");
        self.rarity = (self.rarity + usize::from(response.clicked())) % RARITIES.len();
        // It plays only under the mouse, so that an idle Studio draws nothing.
        if response.hovered() {
            self.scene.set_time(ui.input(|input| input.time % 3600.0) as f32);
            ui.request_repaint();
        }
        let size = widgets::size_px(ui, drop);
        if response.hovered() || !self.is_drawn || self.view.size != size {
            self.view.size = size;
            self.is_drawn = true;
            if let Err(error) = self.draw(host, icon) {
                tracing::warn!("the hologram: {error}");
            }
        }
        if let Some(hologram) = host.texture(&self.view) {
            painter.image(hologram, drop, widgets::WHOLE_TEXTURE, Color32::WHITE);
        }
        caption(&format!("Drop, {}", RARITIES[self.rarity].0), drop);
    }

    fn draw(&mut self, host: &mut dyn Host, icon: Arc<Image>) -> Result<(), Error> {
        let shader = self.shader.take().map_or_else(|| Shader::builtin("hologram"), Ok)?;
        let mut effect = Effect::new(self.shader.insert(shader).clone());
        effect.set("tint", &RARITIES[self.rarity].1)?;
        effect.set("signal", &[self.rarity as f32])?;
        // The shader leaves a tenth of the quad free on each side.
        let room = Vec2::from(self.view.size.map(|side| side as f32));
        let shape = icon.size().map(|side| side as f32);
        let size_px = Vec2::new(shape[0] / 0.8, shape[1]) * (room.y / shape[0].max(shape[1]));
        let mut quad =
            Quad::new(effect, Placement::Screen { position_px: (room - size_px) / 2.0, size_px });
        quad.texture = Some(icon.into());
        self.view.quads = vec![quad];
        host.renderer().render(&self.scene, &self.view)
    }
}
