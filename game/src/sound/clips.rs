//! The sound table's files, decoded as they are first played.

use std::collections::HashMap;
use std::task::Poll;

use ferrite::audio::{Bus, Clip, Decoding};

use super::Table;

/// About a second and a half of a song, which a browser decodes in a few milliseconds.
const PACKETS_IN_A_FRAME: usize = 64;

#[derive(Default)]
pub(super) struct Clips {
    /// `None` for one that cannot be played, and has been reported.
    kept: HashMap<String, Option<Clip>>,
    /// The song that a browser is part of the way through, by its path.
    song: Option<(String, Decoding)>,
}

impl Clips {
    pub fn get(&mut self, table: &Table, path: &str, bus: Bus) -> Poll<Option<Clip>> {
        match bus {
            _ if table.assets.is_awaited(path) => Poll::Pending,
            Bus::Music if cfg!(target_family = "wasm") => self.decode_a_little(table, path),
            // A song is tens of megabytes, so only the voice that plays it keeps it.
            Bus::Music => Poll::Ready(decode(table, path)),
            _ => Poll::Ready(
                self.kept.entry(path.to_owned()).or_insert_with(|| decode(table, path)).clone(),
            ),
        }
    }

    pub fn decode_a_little(&mut self, table: &Table, path: &str) -> Poll<Option<Clip>> {
        let begun = self.song.take().filter(|(song, _)| song == path);
        let advance = || -> anyhow::Result<_> {
            let mut decoding = match begun {
                Some((_, decoding)) => decoding,
                None => Decoding::new(&table.assets.bytes(path)?)?,
            };
            Ok((decoding.advance(PACKETS_IN_A_FRAME)?, decoding))
        };
        match advance().inspect_err(|cause| tracing::warn!("{path}: {cause}")) {
            Ok((None, decoding)) => {
                self.song = Some((path.to_owned(), decoding));
                Poll::Pending
            }
            outcome => Poll::Ready(outcome.ok().and_then(|(clip, _)| clip)),
        }
    }
}

pub(super) fn decode(table: &Table, path: &str) -> Option<Clip> {
    let bytes = table.assets.bytes(path).inspect_err(|error| tracing::warn!("{error}")).ok()?;
    Clip::from_bytes(&bytes).inspect_err(|cause| tracing::warn!("{path}: {cause}")).ok()
}
