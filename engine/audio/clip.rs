//! Ogg Vorbis and WAV files.

use std::error::Error;
use std::io::Cursor;

use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};
use lewton::inside_ogg::OggStreamReader;
use lewton::samples::InterleavedSamples;

use super::{Frame, SAMPLE_RATE};

/// Clips are held decoded, and this is 115 MB of them.
const MOST_FRAMES: usize = 5 * 60 * SAMPLE_RATE as usize;
const TOO_LONG: &str = "it is too long; the limit is five minutes at 48 kHz";

type Decoded = Result<Clip, Box<dyn Error>>;

/// A decoded sound. Clones share the samples.
#[derive(Clone)]
pub struct Clip(pub(super) StaticSoundData);

impl Clip {
    /// From the bytes of a file, mono or stereo.
    /// The error is the cause, for the caller to put a file's name to.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        match bytes.first_chunk() {
            Some(b"OggS") => {
                vorbis(bytes).map_err(|cause| format!("cannot be played as Ogg Vorbis: {cause}"))
            }
            Some(b"RIFF") => {
                wav(bytes).map_err(|cause| format!("cannot be played as WAV: {cause}"))
            }
            _ => Err("not an Ogg Vorbis or WAV file".into()),
        }
    }

    pub fn frames(&self) -> impl ExactSizeIterator<Item = Frame> {
        self.0.frames.iter().map(|frame| [frame.left, frame.right])
    }

    fn interleaved(samples: &[f32], channels: usize, sample_rate: u32) -> Decoded {
        if !(1..=2).contains(&channels) {
            return Err(format!("it has {channels} channels; save it as mono or stereo").into());
        }
        if !(1_000..=384_000).contains(&sample_rate) {
            return Err(
                format!("its sample rate is {sample_rate} Hz, not from 1 to 384 kHz").into()
            );
        }
        if samples.len() < channels || !samples.iter().all(|sample| sample.abs() < 100.0) {
            return Err("it is empty, or its samples are out of range".into());
        }
        let frames = samples
            .chunks_exact(channels)
            .map(|frame| kira::Frame::new(frame[0], frame[channels - 1]));
        let settings = StaticSoundSettings::default();
        Ok(Self(StaticSoundData { sample_rate, frames: frames.collect(), settings, slice: None }))
    }
}

fn vorbis(bytes: &[u8]) -> Decoded {
    let mut reader = OggStreamReader::new(Cursor::new(bytes))?;
    let channels = usize::from(reader.ident_hdr.audio_channels);
    let mut samples = Vec::new();
    while let Some(packet) = reader.read_dec_packet_generic::<InterleavedSamples<f32>>()? {
        samples.extend(packet.samples);
        if samples.len() > MOST_FRAMES * channels.min(2) {
            return Err(TOO_LONG.into());
        }
    }
    // The decoder leaves the last block's padding on a file of one page, which would be a gap in a
    // short loop.
    if let Some(frames) = reader.get_last_absgp() {
        samples.truncate((frames as usize).saturating_mul(channels));
    }
    Clip::interleaved(&samples, channels, reader.ident_hdr.audio_sample_rate)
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
    Clip::interleaved(&samples?, spec.channels.into(), spec.sample_rate)
}

/// A 16-bit stereo WAV file of frames at [`SAMPLE_RATE`].
pub fn to_wav(frames: &[Frame]) -> std::io::Result<Vec<u8>> {
    let sample_format = hound::SampleFormat::Int;
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format,
    };
    let mut file = Cursor::new(Vec::new());
    let written = hound::WavWriter::new(&mut file, spec).and_then(|mut writer| {
        frames
            .as_flattened()
            .iter()
            .try_for_each(|sample| writer.write_sample((sample * 32768.0).round() as i16))?;
        writer.finalize()
    });
    written.map_err(std::io::Error::other)?;
    Ok(file.into_inner())
}
