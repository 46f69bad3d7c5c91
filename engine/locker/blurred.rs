//! A small, soft copy of a panorama: to stand behind the model, or to find where light comes from.

use std::sync::{Arc, Weak};

use glam::Vec3;

use crate::asset::HdrImage;

/// It is kept for as long as the same copy is asked for.
#[derive(Debug, Default)]
pub(super) struct Blurred {
    pub size: [u32; 2],
    pub pixels: Vec<Vec3>,
    source: Weak<HdrImage>,
    width: u32,
}

impl Blurred {
    /// Makes it a copy of `source` that is at most `width` across. Returns whether it changed.
    pub fn update(&mut self, source: &Arc<HdrImage>, width: u32) -> bool {
        if self.source.as_ptr() == Arc::as_ptr(source) && self.width == width {
            return false;
        }
        let size = [width.min(source.size[0]), (width / 2).min(source.size[1])];
        *self = Self { size, pixels: shrunk(source, size), source: Arc::downgrade(source), width };
        if size != source.size {
            self.soften([1, 0]);
            self.soften([0, 1]);
        }
        true
    }

    fn soften(&mut self, [right, down]: [i64; 2]) {
        let [width, height] = self.size.map(i64::from);
        let softened = |index: i64| {
            let taps = (-2..).zip([1.0, 4.0, 6.0, 4.0, 1.0]).map(|(step, weight)| {
                let x = (index % width + step * right).rem_euclid(width);
                let y = (index / width + step * down).clamp(0, height - 1);
                self.pixels[(y * width + x) as usize] * weight
            });
            taps.sum::<Vec3>() / 16.0
        };
        self.pixels = (0..width * height).map(softened).collect();
    }
}

fn shrunk(source: &HdrImage, size: [u32; 2]) -> Vec<Vec3> {
    let [width, height] = size.map(|side| side as usize);
    let [full_width, full_height] = source.size.map(|side| side as usize);
    let mean = |index: usize| {
        let [x, y] = [index % width, index / width];
        let columns = x * full_width / width..(x + 1) * full_width / width;
        let rows = y * full_height / height..(y + 1) * full_height / height;
        let count = columns.len() * rows.len();
        let block = rows.flat_map(|row| &source.pixels[row * full_width..][columns.clone()]);
        block.sum::<Vec3>() / count as f32
    };
    (0..width * height).map(mean).collect()
}
