//! Paints textures from signed distances, with every channel of a surface at once and normals from
//! height.

use glam::{Vec2, Vec3, vec2, vec3};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

use crate::modelling::Maps;

/// One point of a surface. Colours are sRGB, and height is in the canvas's units.
#[derive(Clone, Copy, Default)]
pub struct Ink {
    pub color: Vec3,
    pub alpha: f32,
    pub height: f32,
    pub roughness: f32,
    pub metalness: f32,
    pub emission: Vec3,
}

pub fn srgb(color: u32) -> Vec3 {
    let [_, red, green, blue] = color.to_be_bytes().map(|byte| f32::from(byte) / 255.0);
    vec3(red, green, blue)
}

/// Rises smoothly from 0 at `from` to 1 at `to`, which may be the lower.
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let along = ((value - from) / (to - from)).clamp(0.0, 1.0);
    along * along * (3.0 - 2.0 * along)
}

pub fn distance_to_segment(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let along = (point - from).dot(to - from) / from.distance_squared(to).max(1e-12);
    point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
}

/// Negative inside a rounded box about the origin.
pub fn distance_to_box(point: Vec2, half_size: Vec2, radius: f32) -> f32 {
    let outside = point.abs() - half_size + radius;
    outside.max(Vec2::ZERO).length() + outside.max_element().min(0.0) - radius
}

impl Ink {
    pub fn new(color: u32, roughness: f32, height: f32) -> Self {
        Self { color: srgb(color), alpha: 1.0, roughness, height, ..Self::default() }
    }

    fn mix(self, other: Self, amount: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * amount;
        Self {
            color: self.color.lerp(other.color, amount),
            alpha: mix(self.alpha, other.alpha),
            height: mix(self.height, other.height),
            roughness: mix(self.roughness, other.roughness),
            metalness: mix(self.metalness, other.metalness),
            emission: self.emission.lerp(other.emission, amount),
        }
    }
}

/// A square picture that spans 0 to `side` in x and, downward, in y.
pub struct Canvas {
    pixels: usize,
    side: f32,
    inks: Vec<Ink>,
}

impl Canvas {
    pub fn from_fn(pixels: usize, side: f32, ink: impl Fn(Vec2) -> Ink) -> Self {
        let centre = |index: usize| {
            (vec2((index % pixels) as f32, (index / pixels) as f32) + 0.5) * side / pixels as f32
        };
        Self { pixels, side, inks: (0..pixels * pixels).map(|index| ink(centre(index))).collect() }
    }

    /// Paints where `distance` is negative, looking no further than `reach` from `centre`.
    fn fill(&mut self, centre: Vec2, reach: Vec2, ink: Ink, distance: impl Fn(Vec2) -> f32) {
        let pixel = self.side / self.pixels as f32;
        let low = (centre - reach) / pixel - 2.0;
        let high = (centre + reach) / pixel + 2.0;
        for y in low.y as usize..(high.y as usize).min(self.pixels) {
            for x in low.x as usize..(high.x as usize).min(self.pixels) {
                let coverage = ramp(
                    pixel * 0.8,
                    -pixel * 0.8,
                    distance((vec2(x as f32, y as f32) + 0.5) * pixel),
                );
                let under = &mut self.inks[y * self.pixels + x];
                *under = under.mix(ink, coverage);
            }
        }
    }

    pub fn rectangle(&mut self, centre: Vec2, size: Vec2, radius: f32, ink: Ink) {
        self.fill(centre, size / 2.0, ink, |point| {
            distance_to_box(point - centre, size / 2.0, radius)
        });
    }

    pub fn frame(&mut self, centre: Vec2, size: Vec2, width: f32, ink: Ink) {
        let distance =
            |point| distance_to_box(point - centre, size / 2.0, width * 2.0).abs() - width / 2.0;
        self.fill(centre, size / 2.0 + width, ink, distance);
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, ink: Ink) {
        self.rectangle(centre, Vec2::splat(radius * 2.0), radius, ink);
    }

    pub fn stroke(&mut self, path: &[Vec2], width: f32, ink: Ink) {
        let (low, high) = path
            .iter()
            .fold((Vec2::MAX, Vec2::MIN), |(low, high), &point| (low.min(point), high.max(point)));
        let distance = |point| {
            path.windows(2)
                .map(|ends| distance_to_segment(point, ends[0], ends[1]))
                .fold(f32::MAX, f32::min)
        };
        self.fill((low + high) / 2.0, (high - low) / 2.0 + width, ink, |point| {
            distance(point) - width / 2.0
        });
    }

    /// In the glTF convention: green is up the picture.
    fn normal(&self, index: usize) -> Vec3 {
        let x = index % self.pixels;
        let y = index / self.pixels;
        let last = self.pixels - 1;
        let height = |x: usize, y: usize| self.inks[y.min(last) * self.pixels + x.min(last)].height;
        let rightward = height(x + 1, y) - height(x.saturating_sub(1), y);
        let downward = height(x, y + 1) - height(x, y.saturating_sub(1));
        vec3(-rightward, downward, 2.0 * self.side / self.pixels as f32).normalize()
    }

    fn png<const CHANNELS: usize>(
        &self,
        channels: impl Fn(usize, Ink) -> [f32; CHANNELS],
    ) -> Vec<u8> {
        let values = self.inks.iter().enumerate().flat_map(|(index, &ink)| channels(index, ink));
        let bytes: Vec<u8> = values.map(|value| (value * 255.0).round() as u8).collect();
        let format = if CHANNELS == 4 { ExtendedColorType::Rgba8 } else { ExtendedColorType::Rgb8 };
        let mut png = Vec::new();
        let side = self.pixels as u32;
        let encoder =
            PngEncoder::new_with_quality(&mut png, CompressionType::Best, FilterType::Adaptive);
        encoder.write_image(&bytes, side, side, format).expect("the bytes match the size");
        png
    }

    pub fn color_png(&self) -> Vec<u8> {
        self.png(|_, ink| ink.color.extend(ink.alpha).to_array())
    }

    pub fn normal_png(&self) -> Vec<u8> {
        self.png(|index, _| (self.normal(index) * 0.5 + 0.5).to_array())
    }

    pub fn maps(&self) -> Maps {
        Maps {
            color: self.png(|_, ink| ink.color.to_array()),
            normal: self.normal_png(),
            metal_rough: self.png(|_, ink| [1.0, ink.roughness, ink.metalness]),
            emission: self.png(|_, ink| ink.emission.to_array()),
        }
    }

    pub fn cut_out_maps(&self) -> Maps {
        Maps { color: self.color_png(), ..self.maps() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slope_that_climbs_down_the_picture_faces_up_it() {
        let canvas = Canvas::from_fn(8, 2.0, |point| Ink::new(0, 0.0, point.y + point.x * 0.5));
        assert!(canvas.normal(27).distance(vec3(-0.5, 1.0, 1.0) / 1.5) < 1e-5);
    }
}
