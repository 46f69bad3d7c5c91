//! KTX2 pictures: Basis Universal's ETC1S and UASTC, and plain bytes.
//! Pixels come from the largest level. Basis Universal's levels also turn straight into BC7.

use std::io::Read;

use basisu::{DecodeFlags, SourceFormat, TargetFormat, Transcoder};
use image::{DynamicImage, RgbImage, RgbaImage};
use ktx2::{Format, Header, KeyValueDataIterator, LevelIndex, SupercompressionScheme};

use super::error::{Context, ensure};

const CUT_SHORT: &str = "the KTX2 picture is cut short";
const DAMAGED: &str = "the KTX2 picture is damaged";
/// What Zstandard's strongest setting asks for.
const USUAL_WINDOW_BYTES: u64 = 1 << 27;

/// A file whose header describes one flat picture, in a format that can be decoded.
pub struct Ktx<'a> {
    file: &'a [u8],
    header: Header,
    encoding: Encoding,
}

#[derive(Clone, Copy)]
enum Encoding {
    Basis,
    Rgb,
    Rgba,
}

impl<'a> Ktx<'a> {
    /// `None` for any other kind of file.
    pub fn recognise(file: &'a [u8]) -> Result<Option<Self>, String> {
        if !file.starts_with(&ktx2::MAGIC) {
            return Ok(None);
        }
        let header = Header::from_bytes(file.first_chunk().ok_or(CUT_SHORT)?).within(DAMAGED)?;
        ensure!(
            header.face_count == 1 && header.layer_count <= 1 && header.pixel_depth == 0,
            "a KTX2 cube, array or volume is not supported; save one flat picture"
        );
        let encoding = match header.format {
            None => Encoding::Basis,
            Some(Format::R8G8B8_UNORM | Format::R8G8B8_SRGB) => Encoding::Rgb,
            Some(Format::R8G8B8A8_UNORM | Format::R8G8B8A8_SRGB) => Encoding::Rgba,
            Some(other) => return Err(unsupported(other)),
        };
        Ok(Some(Self { file, header, encoding }))
    }

    pub fn size(&self) -> [u32; 2] {
        [self.header.pixel_width, self.header.pixel_height]
    }

    /// The caller has checked the [`size`](Self::size) against the limits.
    pub fn decode(&self) -> Result<DynamicImage, String> {
        let [width, height] = self.size();
        let rgba = |bytes| RgbaImage::from_raw(width, height, bytes).map(DynamicImage::from);
        let rgb = |bytes| RgbImage::from_raw(width, height, bytes).map(DynamicImage::from);
        let area = u64::from(width) * u64::from(height);
        let picture = match self.encoding {
            Encoding::Basis => rgba(self.transcoded(0, TargetFormat::Rgba32)?),
            Encoding::Rgb => rgb(self.plain(area * 3)?),
            Encoding::Rgba => rgba(self.plain(area * 4)?),
        };
        let picture = picture.ok_or(CUT_SHORT)?;
        Ok(if self.runs_upward() { picture.flipv() } else { picture })
    }

    /// Blocks that run upward cannot be turned over without decoding them.
    pub fn has_blocks(&self) -> bool {
        matches!(self.encoding, Encoding::Basis) && !self.runs_upward()
    }

    /// `None` if it has no sound level of that size.
    pub fn bc7_mip(&self, size: [u32; 2]) -> Option<Vec<u8>> {
        let mut levels = 0..self.header.level_count.clamp(1, u32::BITS);
        let level = levels.find(|&level| self.size_of(level) == size)?;
        self.transcoded(level, TargetFormat::Bc7Rgba).ok()
    }

    fn size_of(&self, level: u32) -> [u32; 2] {
        self.size().map(|side| (side >> level).max(1))
    }

    fn transcoded(&self, level: u32, target: TargetFormat) -> Result<Vec<u8>, String> {
        let [across, down] = self.size_of(level).map(|side| u64::from(side.div_ceil(4)));
        self.checked_level(level, across * down * 16)?;
        // The transcoder adds to this offset before it checks it.
        let index = self.header.index;
        self.part(index.sgd_byte_offset, index.sgd_byte_length)?;
        let transcoder = Transcoder::new(self.file).map_err(|_| DAMAGED)?;
        let format = transcoder.source_format();
        if !matches!(format, SourceFormat::Etc1s | SourceFormat::UastcLdr) {
            return Err(unsupported(format));
        }
        transcoder.transcode(level, target, DecodeFlags::NONE).map_err(|_| DAMAGED.into())
    }

    fn plain(&self, length: u64) -> Result<Vec<u8>, String> {
        let level = self.checked_level(0, length)?;
        match self.header.supercompression_scheme {
            None => Ok(level.get(..length as usize).ok_or(CUT_SHORT)?.to_vec()),
            Some(SupercompressionScheme::Zstandard) => {
                let mut bytes = vec![0; length as usize];
                let mut decoder = ruzstd::StreamingDecoder::new(level).within(DAMAGED)?;
                decoder.read_exact(&mut bytes).within(DAMAGED)?;
                Ok(bytes)
            }
            Some(other) => Err(format!("KTX2 compression by {other:?} is not supported")),
        }
    }

    /// A level as it is stored, if unpacking it takes no more than `length` bytes need.
    fn checked_level(&self, level: u32, length: u64) -> Result<&'a [u8], String> {
        let indices = self.file[Header::LENGTH..].as_chunks().0;
        let index = LevelIndex::from_bytes(indices.get(level as usize).ok_or(CUT_SHORT)?);
        let level = self.part(index.byte_offset, index.byte_length)?;
        if self.header.supercompression_scheme == Some(SupercompressionScheme::Zstandard) {
            let claimed = index.uncompressed_byte_length;
            ensure!(claimed == length, "{DAMAGED}: it unpacks to {claimed} bytes, not {length}");
            // The decoder fills a whole window before it gives anything back.
            let (frame, _) = ruzstd::frame::read_frame_header(level).within(DAMAGED)?;
            let window = frame.header.window_size().within(DAMAGED)?;
            ensure!(
                window <= length.max(USUAL_WINDOW_BYTES),
                "{DAMAGED}: it asks for {window} bytes to unpack {length}"
            );
        }
        Ok(level)
    }

    fn runs_upward(&self) -> bool {
        let index = self.header.index;
        let notes = self.part(index.kvd_byte_offset.into(), index.kvd_byte_length.into());
        KeyValueDataIterator::new(notes.unwrap_or_default())
            .any(|(key, value)| key == "KTXorientation" && value.get(1) == Some(&b'u'))
    }

    fn part(&self, offset: u64, length: u64) -> Result<&'a [u8], &'static str> {
        let fits = offset.saturating_add(length) <= self.file.len() as u64;
        fits.then(|| &self.file[offset as usize..][..length as usize]).ok_or(CUT_SHORT)
    }
}

fn unsupported(format: impl std::fmt::Debug) -> String {
    format!("the KTX2 format {format:?} is not supported; save it as ETC1S, UASTC or RGBA8")
}
