//! What is shown in place of the picture, the probe that reads it, and the frozen culling camera.

use egui::{Align2, Color32, FontId, Painter, Rect, Slider, Ui, vec2};
use glam::Vec2;

use super::edits::{Edits, Frozen};
use super::rows::{self, Row};
use super::settings::choices;
use crate::profile::bytes;
use crate::render::{Renderer, Show, View};

/// Reading a texel waits for the GPU, so the probe does it no more often than this.
const PROBE_SECONDS: f64 = 0.1;

pub(super) fn show(ui: &mut Ui, edits: &mut Edits, renderer: &Renderer, view: &View) {
    let shown = edits.over(view.settings).show;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for name in choices("show") {
            let chosen = edits.target.is_none()
                && toml::Value::try_from(shown).is_ok_and(|shown| shown == name.as_str().into());
            if ui.selectable_label(chosen, &name).clicked() {
                edits.set(&view.settings, "show", &name);
                edits.target = None;
            }
        }
    });
    legend(shown).into_iter().for_each(|legend| _ = ui.small(legend));
    ui.separator();
    freeze(ui, &mut edits.frozen, view);
    ui.separator();
    rows::heading(ui, "targets: click to show one, and point at the picture to probe it", &[]);
    for (name, [width, height], format, size) in renderer.targets(view) {
        let chosen = edits.target.as_ref() == Some(&name);
        let row = Row::new(ui)
            .switch(chosen, Color32::LIGHT_BLUE, &name)
            .last_cell(&bytes(Some(size)), None);
        if row.remark(&format!("{format} {:>9} ", format!("{width}×{height}"))).clicked() {
            edits.target = (!chosen).then_some(name);
            edits.settings.remove("show");
        }
    }
}

fn legend(shown: Show) -> Option<&'static str> {
    Some(match shown {
        Show::Cascades => "Red, green, blue and yellow, nearest first.",
        Show::Lights => "The lights in each pixel's cluster: white is 32.",
        Show::Depth => "White is the sun's shadow distance.",
        Show::Motion => "Grey is still, and the full range is 32 pixels a frame.",
        Show::LampShadow => "White where the lamps reach, each weighed by its brightness.",
        Show::SkyShadow => "White where the panorama's bright parts reach.",
        Show::BouncedLight => "The sky and bounced light, on a white matte surface.",
        Show::Reflections => "What the sharpest lobe sees.",
        Show::LightShafts => "The light that the fog scatters.",
        Show::Transparency => "What the nearest transparent surface lets through.",
        Show::Layers => "Red: coat. Green: sheen or translucency. Blue: anisotropy or iridescence.",
        _ => return None,
    })
}

fn freeze(ui: &mut Ui, frozen: &mut Option<Frozen>, view: &View) {
    let mut on = frozen.is_some();
    if ui.checkbox(&mut on, "Freeze the culling camera").changed() {
        *frozen = on.then_some(Frozen {
            camera: view.camera,
            back: 25.0,
            turn_degrees: 0.0,
            rise_degrees: 12.0,
        });
    }
    if let Some(Frozen { back, turn_degrees, rise_degrees, .. }) = frozen {
        ui.add(Slider::new(back, 0.0..=300.0).suffix(" m").text("step back"));
        ui.add(Slider::new(turn_degrees, -180.0..=180.0).suffix("°").text("turn"));
        ui.add(Slider::new(rise_degrees, -30.0..=89.0).suffix("°").text("rise"));
    }
}

#[derive(Default)]
pub(super) struct Probe {
    pub(super) reading: String,
    due: f64,
}

impl Probe {
    pub fn show(
        &mut self,
        painter: &Painter,
        picture: Rect,
        target: Option<&str>,
        renderer: &mut Renderer,
        view: &View,
    ) {
        let context = painter.ctx();
        let uncovered = |at: &egui::Pos2| {
            context.layer_id_at(*at).is_none_or(|layer| layer == painter.layer_id())
        };
        let Some(at) =
            context.pointer_hover_pos().filter(|at| picture.contains(*at)).filter(uncovered)
        else {
            return;
        };
        let now = context.input(|input| input.time);
        if now >= self.due {
            let uv = Vec2::from(<[f32; 2]>::from((at - picture.min) / picture.size()));
            self.reading = read(renderer, view, target, uv);
            self.due = now + PROBE_SECONDS;
        }
        let painter = context
            .layer_painter(egui::LayerId::new(egui::Order::Tooltip, egui::Id::unique("probe")));
        let text =
            painter.layout_no_wrap(self.reading.clone(), FontId::monospace(11.0), Color32::WHITE);
        // Toward the picture's middle, where there is room.
        let away = (picture.center() - at).to_pos2();
        let side = |room: f32| if room > 0.0 { egui::Align::Min } else { egui::Align::Max };
        let corner = at + vec2(away.x.signum(), away.y.signum()) * 18.0;
        let place = Align2([side(away.x), side(away.y)]).anchor_size(corner, text.size());
        painter.rect_filled(place.expand(5.0), 3.0, Color32::from_black_alpha(225));
        painter.galley(place.min, text, Color32::WHITE);
        context.set_cursor_icon(egui::CursorIcon::Crosshair);
    }
}

/// The chosen target, or with none the G-buffer and the light.
fn read(renderer: &mut Renderer, view: &View, target: Option<&str>, uv: Vec2) -> String {
    let usual = |name: &str| name.starts_with("gbuffer") || name == "depth" || name == "light";
    let wanted = |name: &str| target.map_or(usual(name), |target| target == name);
    let mut lines = Vec::new();
    for (name, size, format, _) in renderer.targets(view).iter().filter(|(name, ..)| wanted(name)) {
        if lines.is_empty() {
            let texel = (uv * glam::UVec2::from(*size).as_vec2()).as_uvec2();
            lines.push(format!("{}, {} of {}×{}", texel.x, texel.y, size[0], size[1]));
        }
        let channels = ["Rgb", "Rg"]
            .iter()
            .zip([4, 2])
            .find(|(start, _)| format.starts_with(**start))
            .map_or(1, |it| it.1);
        lines.push(match renderer.probe(view, name, uv) {
            Ok(texel) => texel.to_array()[..channels]
                .iter()
                .fold(format!("{name:<18}"), |line, it| format!("{line}{it:>9.4}")),
            Err(error) => error.to_string(),
        });
    }
    lines.join("\n")
}
