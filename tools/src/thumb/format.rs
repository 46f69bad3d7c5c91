//! The kinds of file that a still picture can be saved as.

use std::path::Path;

use ferrite::asset::Image;
use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::webp::WebPEncoder;

use super::{has_extension, picture};

const JPEG_QUALITY: u8 = 94;
const JPEG_BACKDROP: [u8; 3] = [255; 3];

#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Png,
    /// Lossless
    Webp,
    /// With no transparency
    #[value(alias = "jpg")]
    Jpeg,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Png, Self::Webp, Self::Jpeg];
    pub const ADVICE: &str = "the name must end in .png, .webp or .jpg";

    /// By the name's ending.
    pub fn of(file: &Path) -> Option<Self> {
        Self::ALL.into_iter().find(|format| has_extension(file, format.extensions()))
    }

    /// The usual one is first.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Png => &["png"],
            Self::Webp => &["webp"],
            Self::Jpeg => &["jpg", "jpeg"],
        }
    }

    /// Only a PNG carries the hash.
    pub fn encode(self, image: &Image, hash: &str) -> anyhow::Result<Vec<u8>> {
        let [width, height] = image.size();
        let mut bytes = Vec::new();
        match self {
            Self::Png => return picture::png(image, hash),
            Self::Webp => {
                let pixels = image.pixels().as_flattened();
                let encoder = WebPEncoder::new_lossless(&mut bytes);
                encoder.encode(pixels, width, height, ExtendedColorType::Rgba8)?;
            }
            Self::Jpeg => JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY)
                .encode_image(&picture::flattened(image, JPEG_BACKDROP))?,
        }
        Ok(bytes)
    }

    /// What the user should be told is lost.
    pub fn loss(self, image: &Image) -> Option<&'static str> {
        (self == Self::Jpeg && image.pixels().iter().any(|pixel| pixel[3] < 255))
            .then_some("a JPEG has no transparency, so the clear background is white")
    }
}
