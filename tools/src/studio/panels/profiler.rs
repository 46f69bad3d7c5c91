//! Where a view's time and memory go, and what is wrong with its shaders.

use egui::{Align2, Color32, Rect, RichText, Role, Sense, Ui, WidgetInfo, vec2};
use ferrite::render::{Profile, Renderer};

use super::locker::LockerPanel;
use super::viewport::Viewport;
use crate::studio::icons::Icon;
use crate::studio::{theme, widgets};

const LINE_HEIGHT: f32 = 17.0;

#[derive(Default)]
pub struct Profiler {
    /// `None` follows the Viewport once it has drawn.
    of_locker: Option<bool>,
    live: bool,
}

impl Profiler {
    pub fn show(&mut self, ui: &mut Ui, renderer: &mut Renderer, viewport: &mut Viewport, locker: &mut LockerPanel) {
        if self.live {
            viewport.invalidate();
            locker.invalidate();
            ui.request_repaint();
        } else if let Err(error) = renderer.wait() {
            // With no next frame to bring them, the last one's timings have to be waited for.
            widgets::note(ui, &error.to_string(), theme::ERROR);
        }
        let mut of_locker = self.of_locker.unwrap_or(renderer.profile(viewport.view()).is_none());
        let view = if of_locker { locker.view() } else { viewport.view() };
        let profile = renderer.profile(view);
        ui.horizontal(|ui| {
            for (value, name) in [(false, "Viewport's view"), (true, "Locker's view")] {
                if ui.selectable_value(&mut of_locker, value, name).clicked() {
                    self.of_locker = Some(value);
                }
            }
            ui.checkbox(&mut self.live, "Live").on_hover_text("Draw every frame, and not only when something changes");
            let times =
                profile.map(|profile| format!("GPU {}, CPU {}", time(profile.gpu_ms), time(Some(profile.cpu_ms))));
            ui.label(RichText::new(times.unwrap_or_default()).font(theme::bold(12.5)));
            let adapter = format!("{}×{} on {}", view.size[0], view.size[1], renderer.adapter().name);
            ui.add(egui::Label::new(RichText::new(adapter).small().weak()).truncate());
        });
        super::scrolling(ui, |ui| {
            for error in renderer.shader_errors().iter().chain(viewport.shader_error()) {
                ui.add(egui::Label::new(RichText::new(error).monospace().color(theme::ERROR)).selectable(true));
            }
            let Some(profile) = profile else {
                return widgets::placeholder(
                    ui,
                    Icon::Scene,
                    "Nothing drawn yet",
                    "Open a model or a scene to time its passes.",
                );
            };
            ui.spacing_mut().item_spacing = vec2(20.0, 0.0);
            ui.columns_const(|[left, right]| {
                passes(left, profile);
                targets(right, renderer.targets(view));
            });
        });
    }
}

fn time(milliseconds: Option<f32>) -> String {
    milliseconds.map_or("unavailable".to_owned(), |milliseconds| format!("{milliseconds:.2} ms"))
}

fn passes(ui: &mut Ui, profile: &Profile) {
    line(ui, ["Pass", "GPU", "Draws", "Triangles"].map(String::from), 0.0, theme::MUTED);
    let longest = profile.passes.iter().filter_map(|pass| pass.gpu_ms).fold(1e-6, f32::max);
    for pass in &profile.passes {
        let cells = [pass.name.clone(), time(pass.gpu_ms), pass.draws.to_string(), pass.triangles.to_string()];
        line(ui, cells, pass.gpu_ms.unwrap_or(0.0) / longest, theme::TEXT);
    }
}

fn targets(ui: &mut Ui, mut targets: Vec<(String, [u32; 2], String, u64)>) {
    targets.sort_by(|a, b| b.3.cmp(&a.3).then_with(|| a.0.cmp(&b.0)));
    let megabytes = |bytes: u64| format!("{:.1} MB", bytes as f64 / 1e6);
    let (total, largest) = (targets.iter().map(|target| target.3).sum(), targets.first().map_or(1, |target| target.3));
    line(ui, ["Target".into(), "Format".into(), "Size".into(), megabytes(total)], 0.0, theme::MUTED);
    for (name, [width, height], format, bytes) in targets {
        line(
            ui,
            [name, format, format!("{width}×{height}"), megabytes(bytes)],
            bytes as f32 / largest as f32,
            theme::TEXT,
        );
    }
}

/// A name and three figures, over a bar that fills `share` of the line.
fn line(ui: &mut Ui, [name, figures @ ..]: [String; 4], share: f32, ink: Color32) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Row, true, &name));
    let bar = Rect::from_min_size(rect.min, vec2(rect.width() * share, LINE_HEIGHT - 1.0));
    ui.painter().rect_filled(bar, 2, theme::SELECTED.gamma_multiply(0.7));
    let cell = |text: &str, at: f32, anchor: Align2, width: f32| {
        widgets::line(
            ui.painter(),
            rect.lerp_inside(vec2(at, 0.5)),
            anchor,
            text,
            theme::small(),
            ink,
            rect.width() * width,
        );
    };
    cell(&name, 0.01, Align2::LEFT_CENTER, 0.32);
    for (text, (at, width)) in figures.iter().zip([(0.6, 0.27), (0.81, 0.2), (0.99, 0.17)]) {
        cell(text, at, Align2::RIGHT_CENTER, width);
    }
}
