//! A contact sheet: every picture of a batch on one page, with its name.

use std::sync::Arc;

use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, FontId, Pos2, Rect, pos2, vec2};
use ferrite::app::{App, Failure, Frame, Headless};
use ferrite::asset::Image;
use ferrite::render::Renderer;

const GAP: u32 = 8;
const CAPTION: u32 = 22;
/// Every adapter can draw this.
const LONGEST_SIDE: u32 = 8192;

pub struct Sheet {
    columns: u32,
    /// The side of one picture, in pixels.
    pub cell: u32,
    pub entries: Vec<(String, Arc<Image>)>,
}

impl Sheet {
    pub fn for_count(count: usize) -> Self {
        let columns = ((count as f32 * 1.5).sqrt().ceil() as u32).clamp(1, count.max(1) as u32);
        let cell = (LONGEST_SIDE / columns).saturating_sub(2 * GAP + 1).clamp(16, 256);
        Self { columns, cell, entries: Vec::new() }
    }

    pub fn draw(mut self, renderer: Renderer) -> anyhow::Result<Image> {
        let rows = (self.entries.len() as u32).div_ceil(self.columns).max(1);
        let size =
            [self.columns * (self.cell + GAP) + GAP, rows * (self.cell + CAPTION + GAP) + GAP];
        let mut page = Headless::new(renderer, size);
        page.frame(&mut self, 0.0)?;
        Ok(page.read()?)
    }
}

impl App for Sheet {
    fn frame(&mut self, frame: &mut Frame) -> Result<(), Failure> {
        let painter = frame.egui().layer_painter(egui::LayerId::background());
        let cell = self.cell as f32;
        painter.rect_filled(painter.clip_rect(), 0, Color32::from_rgb(0x16, 0x17, 0x1b));
        for (index, (name, image)) in (0..).zip(&self.entries) {
            let left = GAP + index % self.columns * (self.cell + GAP);
            let top = GAP + index / self.columns * (self.cell + CAPTION + GAP);
            let card = Rect::from_min_size(
                pos2(left as f32, top as f32),
                vec2(cell, cell + CAPTION as f32),
            );
            painter.rect_filled(card, 6, Color32::from_rgb(0x30, 0x33, 0x3a));

            let size = vec2(image.size()[0] as f32, image.size()[1] as f32);
            let place =
                Rect::from_min_size((card.min + (vec2(cell, cell) - size) / 2.0).round(), size);
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            painter.image(frame.image_texture(image), place, whole, Color32::WHITE);

            let mut caption = LayoutJob::simple_singleline(
                name.clone(),
                FontId::proportional(13.0),
                Color32::WHITE,
            );
            caption.wrap = TextWrapping::truncate_at_width(cell - 8.0);
            let caption = painter.layout_job(caption);
            painter.galley(
                card.min + vec2((cell - caption.size().x) / 2.0, cell),
                caption,
                Color32::WHITE,
            );
        }
        Ok(())
    }
}
