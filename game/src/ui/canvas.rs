//! A list of shapes and text in the theme's terms.
//! Layers are drawn apart, measured, then pasted with a fade.

use std::collections::HashMap;
use std::sync::Arc;

use circuitmind_sim::Id;
use egui::epaint::shape_transform::adjust_colors;
use egui::text::{LayoutJob, TextFormat, TextWrapping};
use egui::{
    Align2, Color32, FontFamily, FontId, Galley, Mesh, Pos2, Rect, Shape, Stroke, TextureId, Vec2,
    pos2, vec2,
};
use ferrite::Color;

use crate::content::{Colors, Theme};
use crate::controls::{Bindings, Device};
use crate::easing::ease_out;

/// The thumbnail of each item base in sight.
pub type Icons = HashMap<Id, TextureId>;

#[derive(Clone, Copy, PartialEq)]
pub enum Font {
    /// Small spaced capitals.
    Caption,
    Small,
    Body,
    Strong,
    Heading,
    Title,
}

impl Font {
    fn family(self) -> FontFamily {
        match self {
            Self::Small | Self::Body => FontFamily::Proportional,
            Self::Caption | Self::Strong => FontFamily::Name("bold".into()),
            Self::Heading | Self::Title => FontFamily::Name("display".into()),
        }
    }

    /// The space added between letters, as a share of the size.
    fn tracking(self) -> f32 {
        match self {
            Self::Caption => 0.09,
            Self::Small | Self::Body | Self::Strong => 0.0,
            Self::Heading | Self::Title => 0.01,
        }
    }

    fn is_in_capitals(self) -> bool {
        matches!(self, Self::Caption | Self::Title)
    }
}

pub struct Canvas<'a> {
    pub theme: &'a Theme,
    pub colors: Colors,
    /// Seconds, paused or not.
    pub time: f32,
    pub device: Device,
    pub bindings: &'a Bindings,
    /// The whole screen.
    pub bounds: Rect,
    context: &'a egui::Context,
    icons: &'a Icons,
    shapes: Vec<Shape>,
}

fn color32(color: Color) -> Color32 {
    let [red, green, blue, alpha] =
        color.to_srgb().to_array().map(|value| (value * 255.0).round() as u8);
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

impl<'a> Canvas<'a> {
    pub fn new(
        context: &'a egui::Context,
        theme: &'a Theme,
        icons: &'a Icons,
        time: f32,
        device: Device,
        bindings: &'a Bindings,
    ) -> Self {
        let colors = theme.colors;
        let bounds = context.content_rect();
        Self { theme, colors, time, device, bindings, bounds, context, icons, shapes: Vec::new() }
    }

    pub fn into_shapes(self) -> Vec<Shape> {
        self.shapes
    }

    /// An empty canvas like this one.
    pub fn layer(&self) -> Self {
        Self { shapes: Vec::new(), ..*self }
    }

    /// The box round all that has been drawn.
    pub fn extent(&self) -> Rect {
        self.shapes.iter().map(Shape::visual_bounding_rect).fold(Rect::NOTHING, Rect::union)
    }

    pub fn paste(&mut self, layer: Self, offset: Vec2, opacity: f32) {
        self.paste_scaled(layer, offset, 1.0, opacity);
    }

    /// Scales `layer` about its origin, which then goes to `offset`.
    pub fn paste_scaled(&mut self, layer: Self, offset: Vec2, scale: f32, opacity: f32) {
        let mut shape = Shape::Vec(layer.shapes);
        shape.transform(egui::emath::TSTransform::new(offset, scale));
        if opacity < 1.0 {
            adjust_colors(&mut shape, move |color| *color = color.gamma_multiply(opacity.max(0.0)));
        }
        self.shapes.push(shape);
    }

    /// How far something that appeared at `since` has come in, from 0 to 1.
    pub fn entrance(&self, since: f32) -> f32 {
        ease_out((self.time - since) / self.theme.motion.seconds.0)
    }

    /// Follows `value` over `seconds`.
    pub fn animate(
        &self,
        name: impl std::hash::Hash + std::fmt::Debug,
        value: f32,
        seconds: f32,
    ) -> f32 {
        self.context.animate_value_with_time(egui::Id::unique(name), value, seconds)
    }

    /// Swings between 0 and 1.
    pub fn pulse(&self, per_second: f32) -> f32 {
        0.5 + 0.5 * (self.time * per_second * std::f32::consts::TAU).sin()
    }

    pub fn fill(&mut self, rect: Rect, color: Color) {
        self.shapes.push(Shape::rect_filled(rect, 0.0, color32(color)));
    }

    /// `points` must be convex.
    pub fn polygon(&mut self, points: impl Into<Vec<Pos2>>, color: Color) {
        self.shapes.push(Shape::convex_polygon(points.into(), color32(color), Stroke::NONE));
    }

    pub fn outline(&mut self, points: impl Into<Vec<Pos2>>, width: f32, color: Color) {
        self.shapes.push(Shape::closed_line(points.into(), Stroke::new(width, color32(color))));
    }

    pub fn line(&mut self, points: impl Into<Vec<Pos2>>, width: f32, color: Color) {
        self.shapes.push(Shape::line(points.into(), Stroke::new(width, color32(color))));
    }

    pub fn dashes(&mut self, points: &[Pos2], width: f32, color: Color) {
        let stroke = Stroke::new(width, color32(color));
        self.shapes.extend(Shape::dashed_line(points, stroke, 3.0 * width, 2.5 * width));
    }

    pub fn disc(&mut self, centre: Pos2, radius: f32, color: Color) {
        self.shapes.push(Shape::circle_filled(centre, radius, color32(color)));
    }

    pub fn circle(&mut self, centre: Pos2, radius: f32, width: f32, color: Color) {
        self.shapes.push(Shape::circle_stroke(centre, radius, Stroke::new(width, color32(color))));
    }

    /// A convex polygon whose colour is given at each corner.
    pub fn gradient(&mut self, points: &[Pos2], color: impl Fn(Pos2) -> Color) {
        let mut mesh = Mesh::default();
        for &point in points.iter() {
            mesh.colored_vertex(point, color32(color(point)));
        }
        for corner in 2..points.len() as u32 {
            mesh.add_triangle(0, corner - 1, corner);
        }
        self.shapes.push(Shape::mesh(mesh));
    }

    pub fn picture(&mut self, texture: TextureId, rect: Rect, opacity: f32) {
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        let tint = Color32::WHITE.gamma_multiply(opacity);
        self.shapes.push(Shape::image(texture, rect, whole, tint));
    }

    pub fn icon(&mut self, base: &Id, centre: Pos2, side: f32, opacity: f32) {
        if let Some(&texture) = self.icons.get(base) {
            self.picture(texture, Rect::from_center_size(centre, Vec2::splat(side)), opacity);
        }
    }

    pub fn measure(&self, text: &str, font: Font) -> Vec2 {
        self.lay_out(text, font, Color::WHITE, TextWrapping::no_max_width()).size()
    }

    /// One line, with its `anchor` at `at`.
    pub fn text(&mut self, at: Pos2, anchor: Align2, text: &str, font: Font, color: Color) -> Rect {
        self.place(at, anchor, self.lay_out(text, font, color, TextWrapping::no_max_width()))
    }

    /// One line from the middle of its left edge, cut short with an ellipsis at `width`.
    pub fn clipped(&mut self, at: Pos2, width: f32, text: &str, font: Font, color: Color) -> Rect {
        let galley = self.lay_out(text, font, color, TextWrapping::truncate_at_width(width));
        self.place(at, Align2::LEFT_CENTER, galley)
    }

    /// As many lines of `width` as it takes, from the top left.
    pub fn paragraph(
        &mut self,
        at: Pos2,
        width: f32,
        text: &str,
        font: Font,
        color: Color,
    ) -> Rect {
        let galley = self.lay_out(text, font, color, TextWrapping::wrap_at_width(width));
        self.place(at, Align2::LEFT_TOP, galley)
    }

    /// Text with a dark rim, which reads over any part of the world.
    pub fn outlined_text(
        &mut self,
        at: Pos2,
        anchor: Align2,
        text: &str,
        font: Font,
        color: Color,
    ) -> Rect {
        let rim = self.lay_out(text, font, self.colors.glass, TextWrapping::no_max_width());
        let width = (rim.size().y / 16.0).clamp(1.0, 2.0);
        for eighth in 0..8 {
            let way = Vec2::angled(eighth as f32 * std::f32::consts::FRAC_PI_4);
            self.place(at + way * width + vec2(0.0, 0.3 * width), anchor, rim.clone());
        }
        self.text(at, anchor, text, font, color)
    }

    fn place(&mut self, at: Pos2, anchor: Align2, galley: Arc<Galley>) -> Rect {
        let rect = anchor.anchor_size(at, galley.size());
        self.shapes.push(Shape::galley(rect.min, galley, Color32::WHITE));
        rect
    }

    fn lay_out(&self, text: &str, font: Font, color: Color, wrap: TextWrapping) -> Arc<Galley> {
        let sizes = &self.theme.sizes;
        let size = match font {
            Font::Caption => sizes.caption,
            Font::Small => sizes.small,
            Font::Body | Font::Strong => sizes.body,
            Font::Heading => sizes.heading,
            Font::Title => sizes.title,
        };
        let text = if font.is_in_capitals() { text.to_uppercase() } else { text.to_owned() };
        let mut format = TextFormat::simple(FontId::new(size.0, font.family()), color32(color));
        format.extra_letter_spacing = size.0 * font.tracking();
        let job = LayoutJob::single_section(text, format);
        self.context.fonts_mut(|fonts| fonts.layout_job(LayoutJob { wrap, ..job }))
    }
}
