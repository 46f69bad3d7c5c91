//! Pictures as files: PNGs that carry the hash they were drawn from, and animations.

use std::io::Cursor;

use ferrite::asset::Image;
use image::codecs::gif::{GifEncoder, Repeat};

const HASH_KEYWORD: &str = "ferrite-dependencies-1";
/// A GIF has no partial transparency, so it is laid over this grey.
const GIF_BACKDROP: [u8; 3] = [0x27, 0x2a, 0x30];
const FRAMES_PER_SECOND: u16 = 20;

/// The hash is inside the picture, so that no crash can part them.
pub fn png(image: &Image, hash: &str) -> anyhow::Result<Vec<u8>> {
    encode_png(std::slice::from_ref(image), |encoder| {
        encoder.add_text_chunk(HASH_KEYWORD.to_owned(), hash.to_owned())
    })
}

/// `None` also for a file that is cut short.
pub fn stored_hash(png: &[u8]) -> Option<String> {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().ok()?;
    reader.finish().ok()?;
    let chunk = reader
        .info()
        .uncompressed_latin1_text
        .iter()
        .find(|chunk| chunk.keyword == HASH_KEYWORD)?;
    Some(chunk.text.clone())
}

pub fn animated_png(frames: &[Image]) -> anyhow::Result<Vec<u8>> {
    encode_png(frames, |encoder| {
        encoder.set_animated(frames.len() as u32, 0)?;
        encoder.set_frame_delay(1, FRAMES_PER_SECOND)
    })
}

fn encode_png(
    frames: &[Image],
    describe: impl FnOnce(&mut png::Encoder<&mut Vec<u8>>) -> Result<(), png::EncodingError>,
) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let [width, height] = frames[0].size();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    encoder.set_compression(png::Compression::Fast);
    describe(&mut encoder)?;
    let mut writer = encoder.write_header()?;
    frames.iter().try_for_each(|frame| writer.write_image_data(frame.pixels().as_flattened()))?;
    writer.finish()?;
    Ok(bytes)
}

pub fn gif(frames: &[Image]) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = GifEncoder::new_with_speed(&mut bytes, 10);
    encoder.set_repeat(Repeat::Infinite)?;
    for frame in frames {
        let flat = image::DynamicImage::from(flattened(frame, GIF_BACKDROP)).into_rgba8();
        let delay = image::Delay::from_numer_denom_ms(1000, FRAMES_PER_SECOND.into());
        encoder.encode_frame(image::Frame::from_parts(flat, 0, 0, delay))?;
    }
    drop(encoder);
    Ok(bytes)
}

/// Laid over a colour, for a file that has no partial transparency.
pub fn flattened(image: &Image, backdrop: [u8; 3]) -> image::RgbImage {
    image::RgbImage::from_fn(image.size()[0], image.size()[1], |x, y| {
        let pixel = image.pixel(x, y).map(u32::from);
        let over = |channel: usize| {
            pixel[channel] * pixel[3] + u32::from(backdrop[channel]) * (255 - pixel[3])
        };
        image::Rgb([0, 1, 2].map(|channel| (over(channel) / 255) as u8))
    })
}

/// The same shape, with no side longer than `side`.
pub fn within(size: [u32; 2], side: u32) -> [u32; 2] {
    let longest = size[0].max(size[1]);
    size.map(|length| (length * side.min(longest) / longest).max(1))
}

/// No larger than `side`.
/// Colours are weighted by alpha, so that transparent pixels leave no dark fringe.
pub fn shrunk(image: &Image, side: u32) -> Image {
    let [width, height] = image.size();
    let size = within(image.size(), side);
    if size == image.size() {
        return image.clone();
    }
    Image::from_fn(size, |x, y| {
        let columns = x * width / size[0]..(x + 1) * width / size[0];
        let rows = y * height / size[1]..(y + 1) * height / size[1];
        let count = (columns.len() * rows.len()) as u64;
        let mut sum = [0_u64; 4];
        for row in rows {
            for column in columns.clone() {
                let [red, green, blue, alpha] = image.pixel(column, row).map(u64::from);
                sum = [
                    sum[0] + red * alpha,
                    sum[1] + green * alpha,
                    sum[2] + blue * alpha,
                    sum[3] + alpha,
                ];
            }
        }
        let [red, green, blue] = [0, 1, 2].map(|channel| (sum[channel] / sum[3].max(1)) as u8);
        [red, green, blue, (sum[3] / count) as u8]
    })
}
