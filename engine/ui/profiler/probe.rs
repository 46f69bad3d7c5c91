//! The values under the pointer, read back from the GPU.

use egui::{Align2, Color32, FontId, Painter, Rect, vec2};
use glam::Vec2;

use crate::gpu::Readback;
use crate::render::{Renderer, View};

/// Reading a texel waits for the GPU, so the probe does it no more often than this.
const PROBE_SECONDS: f64 = 0.1;

#[derive(Default)]
pub(super) struct Probe {
    pub(super) reading: String,
    due: f64,
    /// Of the next reading.
    lines: Vec<Line>,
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
        if now >= self.due && self.lines.is_empty() {
            let uv = Vec2::from(<[f32; 2]>::from((at - picture.min) / picture.size()));
            self.lines = start_reading(renderer, view, target, uv);
            self.due = now + PROBE_SECONDS;
        }
        if !self.lines.is_empty() && self.lines.iter_mut().all(Line::is_whole) {
            let lines: Vec<_> = self.lines.drain(..).map(|line| line.text).collect();
            self.reading = lines.join("\n");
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

struct Line {
    text: String,
    /// The texel that is still to be written after it, and how many channels that has.
    awaited: Option<(Readback, usize)>,
}

impl Line {
    fn plain(text: String) -> Self {
        Self { text, awaited: None }
    }

    fn is_whole(&mut self) -> bool {
        let Some((texel, channels)) = &mut self.awaited else { return true };
        match texel.try_bytes() {
            None => return false,
            Some(Err(error)) => self.text = error.to_string(),
            Some(Ok(bytes)) => {
                let values: [f32; 4] = bytemuck::pod_read_unaligned(&bytes[..16]);
                self.text.extend(values[..*channels].iter().map(|value| format!("{value:>9.4}")));
            }
        }
        self.awaited = None;
        true
    }
}

/// The chosen target, or with none the G-buffer and the light.
fn start_reading(
    renderer: &mut Renderer,
    view: &View,
    target: Option<&str>,
    uv: Vec2,
) -> Vec<Line> {
    let usual = |name: &str| name.starts_with("gbuffer") || name == "depth" || name == "light";
    let wanted = |name: &str| target.map_or(usual(name), |target| target == name);
    let mut lines = Vec::new();
    for (name, size, format, _) in renderer.targets(view).iter().filter(|(name, ..)| wanted(name)) {
        if lines.is_empty() {
            let texel = (uv * glam::UVec2::from(*size).as_vec2()).as_uvec2();
            lines.push(Line::plain(format!("{}, {} of {}×{}", texel.x, texel.y, size[0], size[1])));
        }
        let channels = ["Rgb", "Rg"]
            .iter()
            .zip([4, 2])
            .find(|(start, _)| format.starts_with(**start))
            .map_or(1, |it| it.1);
        lines.push(match renderer.start_probe(view, name, uv) {
            Ok(texel) => Line { text: format!("{name:<18}"), awaited: Some((texel, channels)) },
            Err(error) => Line::plain(error.to_string()),
        });
    }
    lines
}
