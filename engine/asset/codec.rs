//! Pictures to and from files.

use std::io::Cursor;
use std::path::Path;

use glam::Vec3;
use image::{DynamicImage, ExtendedColorType, ImageEncoder, ImageReader, codecs::png::PngEncoder};

use super::error::{Context, Error, ensure};
use super::ktx::Ktx;
use super::{HdrImage, Image, ImageFile, disk, limits, write_atomically};

impl Image {
    /// Reads a PNG, JPEG, WebP, KTX2 or GIF file, whatever its name ends in.
    /// Colour profiles are ignored.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let bytes = disk::read(path.as_ref(), limits::FILE_BYTES).in_file(&path)?;
        decode(&bytes).map(|decoded| Self::from_decoded(decoded, &bytes)).in_file(path)
    }

    /// As [`open`](Self::open), from the bytes of a file. `name` stands for the file in errors.
    ///
    /// ```
    /// use ferrite::asset::Image;
    ///
    /// // Or `include_bytes!("scorch.png")`.
    /// let bytes = b"GIF89a\x01\0\x01\0\x80\0\0\xff\x80\0\0\0\0\
    ///     ,\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0;";
    /// let image = Image::from_bytes("orange.gif", bytes)?;
    /// assert_eq!(image.pixels(), [[255, 128, 0, 255]]);
    /// # Ok::<(), ferrite::asset::Error>(())
    /// ```
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        limits::at_most(bytes.len(), limits::FILE_BYTES, "bytes").in_file(name)?;
        decode(bytes).map(|decoded| Self::from_decoded(decoded, bytes)).in_file(name)
    }

    /// Writes a PNG file atomically, creating the folders above it.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        write_atomically(path, self.to_png())
    }

    #[doc(hidden)]
    pub fn to_png(&self) -> Vec<u8> {
        let [width, height] = self.size();
        let mut png = Vec::new();
        PngEncoder::new(&mut png)
            .write_image(self.pixels().as_flattened(), width, height, ExtendedColorType::Rgba8)
            .expect("the pixels fill the size, and memory takes every write");
        png
    }

    /// Scales down a picture that has a side longer than `longest_side`.
    pub(crate) fn decode_texture(bytes: &[u8], longest_side: u32) -> Result<Self, String> {
        let decoded = decode(bytes)?;
        let size = [decoded.width(), decoded.height()];
        let [width, height] = fitted(size, longest_side);
        let fits = size == [width, height];
        let fitting = if fits { decoded } else { decoded.thumbnail_exact(width, height) };
        Ok(Self::from_decoded(fitting, bytes))
    }

    fn from_decoded(decoded: DynamicImage, file: &[u8]) -> Self {
        let size = [decoded.width(), decoded.height()];
        let pixels = decoded.into_rgba8().as_raw().as_chunks().0.to_vec();
        Self::new(size, pixels).with_file(ImageFile::new(file))
    }
}

impl HdrImage {
    /// Reads a Radiance `.hdr` or an OpenEXR file. Other pictures are taken to be sRGB.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let bytes = disk::read(path.as_ref(), limits::FILE_BYTES).in_file(&path)?;
        Self::decode(&bytes).in_file(path)
    }

    /// As [`open`](Self::open), from the bytes of a file. `name` stands for the file in errors.
    ///
    /// ```
    /// use ferrite::asset::HdrImage;
    ///
    /// // Or `include_bytes!("sky.hdr")`.
    /// let bytes = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x40\x60\x80\x81";
    /// let sky = HdrImage::from_bytes("blue.hdr", bytes)?;
    /// # Ok::<(), ferrite::asset::Error>(())
    /// ```
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        limits::at_most(bytes.len(), limits::FILE_BYTES, "bytes").in_file(name)?;
        Self::decode(bytes).in_file(name)
    }

    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, String> {
        let [width, height] = measure(bytes)?;
        let area = width as usize * height as usize;
        limits::at_most(area, limits::IMAGE_PIXELS as usize / 2, "pixels")?;
        let decoded = decode(bytes)?;
        let linear =
            matches!(decoded, DynamicImage::ImageRgb32F(_) | DynamicImage::ImageRgba32F(_));
        let storable =
            |light: f32| if light > 0.0 { light.min(half::f16::MAX.into()) } else { 0.0 };
        let light = |&rgb: &[f32; 3]| match Vec3::from(rgb) {
            rgb if linear => rgb.map(storable),
            rgb => rgb.map(crate::color::linear_from_srgb),
        };
        let pixels = decoded.into_rgb32f().as_raw().as_chunks().0.iter().map(light).collect();
        Ok(Self { size: [width, height], pixels })
    }
}

/// The size that the header claims, if it is within the limits.
pub(crate) fn measure(bytes: &[u8]) -> Result<[u32; 2], String> {
    let [width, height] = claimed_size(bytes)?;
    ensure!(width > 0 && height > 0, "the picture has no pixels");
    ensure!(
        width.max(height) <= limits::IMAGE_SIDE
            && u64::from(width) * u64::from(height) <= limits::IMAGE_PIXELS,
        "a picture of {width}x{height} is over the limit of {} a side and {} pixels",
        limits::IMAGE_SIDE,
        limits::IMAGE_PIXELS
    );
    Ok([width, height])
}

fn claimed_size(bytes: &[u8]) -> Result<[u32; 2], String> {
    if let Some(ktx) = Ktx::recognise(bytes)? {
        return Ok(ktx.size());
    }
    let format = image::guess_format(bytes)
        .map_err(|_| "not a PNG, JPEG, WebP, KTX2, GIF, Radiance or OpenEXR picture")?;
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.into_dimensions().map(<[u32; 2]>::from).map_err(|error| error.to_string())
}

pub(crate) fn fitted(size: [u32; 2], longest_side: u32) -> [u32; 2] {
    let longest = size[0].max(size[1]);
    size.map(|side| (side * longest_side.min(longest) / longest).max(1))
}

fn decode(bytes: &[u8]) -> Result<DynamicImage, String> {
    measure(bytes)?;
    match Ktx::recognise(bytes)? {
        Some(ktx) => ktx.decode(),
        None => image::load_from_memory(bytes).map_err(|error| error.to_string()),
    }
}
