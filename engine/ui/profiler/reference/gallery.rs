//! The real-time picture, the reference and the error map, with its legend.

use std::collections::BTreeMap;

use egui::{Align2, Color32, ColorImage, FontId, Rect, Sense, TextureHandle, Ui, Vec2, pos2, vec2};

use crate::asset::Image;
use crate::profile::{ErrorMap, Findings, Survey, TECHNIQUES, Variant, milliseconds};

/// In a space this many times as high as it is wide, the error map goes under the other two.
const UPRIGHT: f32 = 1.2;
const SCROLL_BAR: f32 = 10.0;
const TALLEST: f32 = 300.0;
const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

#[derive(Default)]
pub(super) struct Gallery {
    reference: Option<Picture>,
    is_refined: bool,
    /// Each picture, with its error map.
    judged: BTreeMap<Variant, [Picture; 2]>,
}

/// It becomes a texture when it is first shown.
struct Picture {
    pixels: ColorImage,
    texture: Option<TextureHandle>,
}

impl Picture {
    fn new(image: &Image) -> Self {
        let size = image.size().map(|side| side as usize);
        let pixels = ColorImage::from_rgba_unmultiplied(size, image.pixels().as_flattened());
        Self { pixels, texture: None }
    }

    fn paint(&mut self, ui: &Ui, rect: Rect) {
        let texture = self.texture.get_or_insert_with(|| {
            ui.ctx().load_texture("survey", std::mem::take(&mut self.pixels), Default::default())
        });
        ui.painter().image(texture.id(), rect, WHOLE, Color32::WHITE);
    }
}

impl Gallery {
    pub fn update(&mut self, survey: &Survey, refining: Option<Image>) {
        if !self.is_refined {
            self.is_refined = refining.is_none();
            self.reference = refining.as_ref().or(survey.reference()).map(Picture::new);
        }
        for variant in (0..TECHNIQUES.len()).map(Some).chain([None]) {
            if let Some(judged) = survey.judged(variant) {
                let pictures = || [&judged.picture, &judged.error_map].map(Picture::new);
                self.judged.entry(variant).or_insert_with(pictures);
            }
        }
    }

    /// With `variant`'s pictures, if it has any.
    pub fn show(&mut self, ui: &mut Ui, findings: &Findings, variant: Variant) {
        let variant = variant.filter(|_| self.judged.contains_key(&variant));
        let is_wide = ui.available_height() < UPRIGHT * ui.available_width();
        let across = if is_wide { 3.0 } else { 2.0 };
        let gaps = (across - 1.0) * ui.spacing().item_spacing.x + SCROLL_BAR;
        let shape = Vec2::from(findings.compared_size.map(|side| side as f32));
        let size = fit(shape, vec2((ui.available_width() - gaps) / across, TALLEST));

        let row = variant.map(|at| &findings.rows[at]);
        let caption = row.map_or("Real time".to_owned(), |row| {
            format!("{} {}", if row.on { "Without" } else { "With" }, row.name)
        });
        let error = row.and_then(|row| if row.on { row.error_without } else { row.error_with });
        let [picture, mut map] = match self.judged.get_mut(&variant) {
            Some(pictures) => pictures.each_mut().map(Some),
            None => [None, None],
        };
        let of_map = match map {
            Some(_) => format!("Error {:.4}", error.unwrap_or(findings.error)),
            None => "Error".to_owned(),
        };
        ui.horizontal_top(|ui| {
            panel(ui, &caption, picture, size);
            panel(ui, "Reference", self.reference.as_mut(), size);
            if is_wide {
                panel(ui, &of_map, map.take(), size);
            }
        });
        ui.horizontal_top(|ui| {
            if !is_wide {
                panel(ui, &of_map, map, size);
            }
            ui.vertical(|ui| totals(ui, findings));
        });
    }
}

fn fit(shape: Vec2, room: Vec2) -> Vec2 {
    shape * (room / shape).min_elem().max(0.0)
}

/// The pointer brings up a larger copy.
fn panel(ui: &mut Ui, caption: &str, picture: Option<&mut Picture>, size: Vec2) {
    ui.vertical(|ui| {
        ui.set_width(size.x);
        ui.add(egui::Label::new(caption).truncate());
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        ui.painter().rect_filled(rect, 0.0, Color32::BLACK);
        let Some(picture) = picture else { return };
        picture.paint(ui, rect);
        response.on_hover_ui(|ui| {
            let large = fit(size, ui.ctx().content_rect().size() * 0.55);
            let (rect, _) = ui.allocate_exact_size(large, Sense::hover());
            picture.paint(ui, rect);
        });
    });
}

fn totals(ui: &mut Ui, findings: &Findings) {
    legend(ui);
    let seconds = |ms: f32| format!("{:.1} s", ms / 1e3);
    if findings.rows.iter().any(|row| row.cost_ms.is_some()) {
        ui.small(format!("Frame: {} GPU ms", milliseconds(findings.gpu_ms, 2)));
    }
    if let Some(ms) = findings.bake_ms {
        ui.small(format!("Bounced light baked in {}", seconds(ms)));
    }
    ui.small(format!("Reference traced for {}", seconds(findings.reference_ms)));
}

fn legend(ui: &mut Ui) {
    const STEPS: u8 = 48;
    let width = (ui.available_width() - SCROLL_BAR).clamp(0.0, 240.0);
    let (rect, _) = ui.allocate_exact_size(vec2(width, 30.0), Sense::hover());
    let mut ramp = egui::Mesh::default();
    for step in 0..STEPS {
        let [from, to] = [step, step + 1].map(|step| f32::from(step) / f32::from(STEPS));
        let [red, green, blue, _] = ErrorMap::color(from.midpoint(to));
        let cell = Rect::from_min_max(rect.lerp_inside([from, 0.6]), rect.lerp_inside([to, 1.0]));
        ramp.add_colored_rect(cell, Color32::from_rgb(red, green, blue));
    }
    ui.painter().add(ramp);
    for (side, text) in [(Align2::LEFT_TOP, "0, alike"), (Align2::RIGHT_TOP, "FLIP 1, unlike")] {
        let color = ui.visuals().text_color();
        ui.painter().text(side.pos_in_rect(&rect), side, text, FontId::proportional(12.0), color);
    }
}
