//! Sounds in memory, from Ogg Vorbis and WAV files or from samples.

use std::io::Cursor;
use std::path::Path;

use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};

use super::{Decoding, Error, Frame, SAMPLE_RATE};
use crate::asset::disk;

/// Clips are held decoded, and this is 115 MB of them.
pub(super) const MOST_FRAMES: usize = 5 * 60 * SAMPLE_RATE as usize;
/// More than any file of that many frames.
const MOST_BYTES: usize = 128 << 20;
pub(super) const TOO_LONG: &str = "it is too long; the limit is five minutes at 48 kHz";

type Decoded = Result<Clip, Box<dyn std::error::Error>>;

/// A decoded sound, mono or stereo, of up to five minutes at 48 kHz. Clones share the samples.
#[derive(Clone)]
pub struct Clip(pub(super) StaticSoundData);

impl Clip {
    /// Reads an Ogg Vorbis or WAV file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let read = || -> Decoded { Ok(Self::from_bytes(&disk::read(path, MOST_BYTES)?)?) };
        read().map_err(|cause| Error::File { path: path.to_owned(), cause: cause.to_string() })
    }

    /// From the bytes of an Ogg Vorbis or WAV file, such as `include_bytes!` gives.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (format, decoded) = match bytes.first_chunk() {
            Some(b"OggS") => ("Ogg Vorbis", vorbis(bytes)),
            Some(b"RIFF") => ("WAV", wav(bytes)),
            _ => return Err(Error::Clip("not an Ogg Vorbis or WAV file".to_owned())),
        };
        decoded.map_err(|cause| Error::Clip(format!("cannot be played as {format}: {cause}")))
    }

    /// From samples between -1 and 1. With two `channels`, they alternate left and right.
    /// `sample_rate` is from 1,000 to 384,000 a second.
    pub fn from_samples(samples: &[f32], channels: usize, sample_rate: u32) -> Result<Self, Error> {
        let refuse = |cause: &str| Err(Error::Clip(cause.to_owned()));
        if !(1..=2).contains(&channels) {
            return refuse(&format!("it has {channels} channels; save it as mono or stereo"));
        }
        if !(1_000..=384_000).contains(&sample_rate) {
            return refuse(&format!("its sample rate is {sample_rate} Hz, not from 1 to 384 kHz"));
        }
        if samples.len() > MOST_FRAMES * channels {
            return refuse(TOO_LONG);
        }
        if samples.len() < channels || !samples.iter().all(|sample| sample.abs() < 100.0) {
            return refuse("it is empty, or its samples are out of range");
        }
        let stereo = |frame: &[f32]| kira::Frame::new(frame[0], frame[channels - 1]);
        let frames = samples.chunks_exact(channels).map(stereo).collect();
        let settings = StaticSoundSettings::default();
        Ok(Self(StaticSoundData { sample_rate, frames, settings, slice: None }))
    }

    /// Synthesises a mono clip: `sample` is given each time in seconds, in order.
    pub fn from_fn(seconds: f32, mut sample: impl FnMut(f32) -> f32) -> Result<Self, Error> {
        let rate = SAMPLE_RATE as f32;
        let count = (seconds * rate).round() as usize;
        if count > MOST_FRAMES {
            return Err(Error::Clip(TOO_LONG.to_owned()));
        }
        let samples: Vec<f32> = (0..count).map(|index| sample(index as f32 / rate)).collect();
        Self::from_samples(&samples, 1, SAMPLE_RATE)
    }

    /// How long it lasts at its own pitch.
    pub fn seconds(&self) -> f32 {
        self.0.duration().as_secs_f32()
    }

    #[doc(hidden)]
    pub fn frames(&self) -> impl ExactSizeIterator<Item = Frame> {
        self.0.frames.iter().map(|frame| [frame.left, frame.right])
    }
}

impl std::fmt::Debug for Clip {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Clip({} s)", self.seconds())
    }
}

fn vorbis(bytes: &[u8]) -> Decoded {
    let mut decoding = Decoding::new(bytes)?;
    Ok(decoding.advance(usize::MAX)?.expect("no file has so many packets"))
}

fn wav(bytes: &[u8]) -> Decoded {
    let mut reader = hound::WavReader::new(bytes)?;
    if reader.duration() as usize > MOST_FRAMES {
        return Err(TOO_LONG.into());
    }
    let spec = reader.spec();
    let full_scale = 2_f32.powi(i32::from(spec.bits_per_sample) - 1);
    let samples: Result<Vec<f32>, _> = match spec.sample_format {
        hound::SampleFormat::Float => reader.samples().collect(),
        hound::SampleFormat::Int => {
            reader.samples::<i32>().map(|sample| Ok(sample? as f32 / full_scale)).collect()
        }
    };
    Ok(Clip::from_samples(&samples?, spec.channels.into(), spec.sample_rate)?)
}

/// A 16-bit stereo WAV file of frames at [`SAMPLE_RATE`].
pub fn to_wav(frames: &[Frame]) -> std::io::Result<Vec<u8>> {
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = Cursor::new(Vec::new());
    let written = hound::WavWriter::new(&mut file, spec).and_then(|mut writer| {
        for sample in frames.as_flattened() {
            writer.write_sample((sample * 32768.0).round() as i16)?;
        }
        writer.finalize()
    });
    written.map_err(std::io::Error::other)?;
    Ok(file.into_inner())
}
