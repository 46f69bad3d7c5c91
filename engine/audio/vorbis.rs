//! Decoding Ogg Vorbis, all at once or a little in each frame.

use std::io::Cursor;

use lewton::inside_ogg::OggStreamReader;
use lewton::samples::InterleavedSamples;

use super::clip::{MOST_FRAMES, TOO_LONG};
use super::{Clip, Error};

/// A song takes many frames' time to decode, and a browser has no other thread to do it on.
pub struct Decoding {
    reader: OggStreamReader<Cursor<Vec<u8>>>,
    samples: Vec<f32>,
}

impl Decoding {
    /// Reads only the headers.
    pub fn new(bytes: &[u8]) -> Result<Self, Error> {
        let reader = OggStreamReader::new(Cursor::new(bytes.to_vec())).map_err(unplayable)?;
        Ok(Self { reader, samples: Vec::new() })
    }

    /// Gives the clip if it ends within `packets`, of which a second has about fifty.
    pub fn advance(&mut self, packets: usize) -> Result<Option<Clip>, Error> {
        let Self { reader, samples } = self;
        let channels = usize::from(reader.ident_hdr.audio_channels);
        for _ in 0..packets {
            let packet = reader.read_dec_packet_generic::<InterleavedSamples<f32>>();
            let Some(packet) = packet.map_err(unplayable)? else {
                // The decoder leaves the last block's padding on a file of one page, which would
                // be a gap in a short loop.
                if let Some(frames) = reader.get_last_absgp() {
                    samples.truncate((frames as usize).saturating_mul(channels));
                }
                let rate = reader.ident_hdr.audio_sample_rate;
                return Clip::from_samples(samples, channels, rate).map(Some);
            };
            samples.extend(packet.samples);
            if samples.len() > MOST_FRAMES * channels.min(2) {
                return Err(unplayable(TOO_LONG));
            }
        }
        Ok(None)
    }
}

fn unplayable(cause: impl ToString) -> Error {
    Error::Clip(cause.to_string())
}
