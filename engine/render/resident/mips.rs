//! Smaller copies of a picture, averaged in the way that its use calls for.

use std::sync::LazyLock;

use glam::Vec4;
use rayon::prelude::*;

use crate::asset::Image;
use crate::color::{linear_from_srgb, srgb_from_linear};

const ENCODE_STEPS: usize = 1 << 13;

static DECODE: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|byte| linear_from_srgb(byte as f32 / 255.0)));
static ENCODE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    (0..=ENCODE_STEPS)
        .map(|step| (srgb_from_linear(step as f32 / ENCODE_STEPS as f32) * 255.0 + 0.5) as u8)
        .collect()
});

/// Half the size, rounded down.
/// Colour is averaged as light and by alpha, so that what is invisible does not bleed.
pub(super) fn halved(image: &Image, is_color: bool) -> Image {
    let [width, height] = image.size();
    let size = [width, height].map(|side| (side / 2).max(1));
    let average = if is_color { average_color } else { average_data };
    let pixels = (0..size[0] * size[1]).into_par_iter().with_min_len(4096).map(|index| {
        // Spread over the whole source, so that an odd side does not shift the picture.
        let x = index % size[0] * width / size[0];
        let y = index / size[0] * height / size[1];
        let right = (x + 1).min(width - 1);
        let below = (y + 1).min(height - 1);
        average([
            image.pixel(x, y),
            image.pixel(right, y),
            image.pixel(x, below),
            image.pixel(right, below),
        ])
    });
    Image::new(size, pixels.collect())
}

fn average_data(texels: [[u8; 4]; 4]) -> [u8; 4] {
    std::array::from_fn(|channel| {
        ((texels.iter().map(|texel| u16::from(texel[channel])).sum::<u16>() + 2) / 4) as u8
    })
}

fn average_color(texels: [[u8; 4]; 4]) -> [u8; 4] {
    let decode = &*DECODE;
    let encode = &*ENCODE;
    let weighted = |[red, green, blue, alpha]: [u8; 4]| {
        Vec4::new(decode[red as usize], decode[green as usize], decode[blue as usize], 1.0)
            * (f32::from(alpha) + 0.5)
    };
    let total: Vec4 = texels.into_iter().map(weighted).sum();
    let [red, green, blue, _] =
        (total / total.w * ENCODE_STEPS as f32 + 0.5).to_array().map(|step| encode[step as usize]);
    [red, green, blue, average_data(texels)[3]]
}

pub(super) fn resized(image: &Image, [width, height]: [u32; 2]) -> Image {
    let [from_width, from_height] = image.size();
    let source =
        image::RgbaImage::from_fn(from_width, from_height, |x, y| image.pixel(x, y).into());
    let resized =
        image::imageops::resize(&source, width, height, image::imageops::FilterType::Triangle);
    Image::new([width, height], resized.pixels().map(|pixel| pixel.0).collect())
}

pub(super) fn premultiplied(image: &Image) -> Image {
    let scale = |value: u8, alpha: u8| ((u16::from(value) * u16::from(alpha) + 127) / 255) as u8;
    let pixels =
        image.pixels().iter().map(|&[r, g, b, a]| [scale(r, a), scale(g, a), scale(b, a), a]);
    Image::new(image.size(), pixels.collect())
}

#[test]
fn colour_is_averaged_as_light_and_by_alpha() {
    let halve = |left, right, is_color| {
        halved(&Image::new([2, 1], vec![left, right]), is_color).pixel(0, 0)
    };
    assert_eq!(halve([0, 0, 0, 255], [255; 4], true), [188, 188, 188, 255]);
    assert_eq!(halve([0, 0, 0, 255], [255; 4], false), [128, 128, 128, 255]);
    assert_eq!(halve([0; 4], [255; 4], true), [255, 255, 255, 128]);
}
