//! Smaller copies of a picture, averaged in the way that its use calls for.

use std::sync::LazyLock;

use glam::Vec3;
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
/// Colour is averaged as light.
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
    let light = |[red, green, blue, _]: [u8; 4]| {
        Vec3::from([red, green, blue].map(|byte| decode[usize::from(byte)]))
    };
    encoded(texels.into_iter().map(light).sum::<Vec3>() / 4.0, average_data(texels)[3])
}

fn encoded(light: Vec3, alpha: u8) -> [u8; 4] {
    let steps = (light.min(Vec3::ONE) * ENCODE_STEPS as f32 + 0.5).to_array();
    let [red, green, blue] = steps.map(|step| ENCODE[step as usize]);
    [red, green, blue, alpha]
}

/// Colour is filtered as light.
pub(super) fn resized(image: &Image, [width, height]: [u32; 2], is_color: bool) -> Image {
    const WHITE: f32 = u16::MAX as f32;
    let widened = |x, y| {
        let texel = image.pixel(x, y);
        image::Rgba(std::array::from_fn(|channel| match is_color && channel < 3 {
            true => (DECODE[usize::from(texel[channel])] * WHITE + 0.5) as u16,
            false => u16::from(texel[channel]) * 257,
        }))
    };
    let narrowed = |&image::Rgba(texel): &image::Rgba<u16>| {
        let bytes = texel.map(|value| (f32::from(value) / 257.0 + 0.5) as u8);
        let light = Vec3::from_slice(&texel.map(f32::from)) / WHITE;
        if is_color { encoded(light, bytes[3]) } else { bytes }
    };
    let source = image::ImageBuffer::from_fn(image.size()[0], image.size()[1], widened);
    let resized =
        image::imageops::resize(&source, width, height, image::imageops::FilterType::Triangle);
    Image::new([width, height], resized.pixels().map(narrowed).collect())
}

/// With each texel's alpha replaced by what `alpha` makes of it, and its light multiplied by that.
pub(super) fn premultiplied_light(image: &Image, alpha: impl Fn(u8) -> u8 + Sync) -> Image {
    let scaled = |&[red, green, blue, old]: &[u8; 4]| {
        let light = Vec3::from([red, green, blue].map(|byte| DECODE[usize::from(byte)]));
        match alpha(old) {
            255 => [red, green, blue, 255],
            new => encoded(light * f32::from(new) / 255.0, new),
        }
    };
    Image::new(image.size(), image.pixels().par_iter().with_min_len(4096).map(scaled).collect())
}

/// As it is displayed.
pub(super) fn premultiplied(image: &Image) -> Image {
    let scale = |value: u8, alpha: u8| ((u16::from(value) * u16::from(alpha) + 127) / 255) as u8;
    let pixels =
        image.pixels().iter().map(|&[r, g, b, a]| [scale(r, a), scale(g, a), scale(b, a), a]);
    Image::new(image.size(), pixels.collect())
}

#[test]
fn colour_is_averaged_as_light_and_by_alpha_only_once_premultiplied() {
    let pair = |left, right| Image::new([2, 1], vec![left, right]);
    let black_and_white = pair([0, 0, 0, 255], [255; 4]);
    assert_eq!(halved(&black_and_white, true).pixel(0, 0), [188, 188, 188, 255]);
    assert_eq!(halved(&black_and_white, false).pixel(0, 0), [128, 128, 128, 255]);
    assert_eq!(resized(&black_and_white, [1, 1], true).pixel(0, 0), [188, 188, 188, 255]);

    let clear_red_and_blue = pair([255, 0, 0, 0], [0, 0, 255, 255]);
    assert_eq!(halved(&clear_red_and_blue, true).pixel(0, 0), [188, 0, 188, 128]);
    let premultiplied = premultiplied_light(&clear_red_and_blue, |alpha| alpha);
    assert_eq!(halved(&premultiplied, true).pixel(0, 0), [0, 0, 188, 128]);
}
