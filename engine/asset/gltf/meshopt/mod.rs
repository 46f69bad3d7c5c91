//! Buffer views compressed with `EXT_meshopt_compression` or its successor, `KHR_meshopt_compression`.

mod filter;
mod index;
mod vertex;

use serde::Deserialize;

use crate::asset::error::ensure;
use crate::asset::limits::{self, Budget};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Compressed {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: usize,
    pub byte_length: usize,
    byte_stride: usize,
    count: usize,
    mode: Mode,
    #[serde(default)]
    filter: filter::Filter,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Mode {
    Attributes,
    Triangles,
    Indices,
}

impl Compressed {
    pub fn decode(&self, bytes: &[u8], budget: &Budget) -> Result<Vec<u8>, String> {
        let Self { count, byte_stride: stride, .. } = *self;
        limits::at_most(count, limits::ACCESSOR_ELEMENTS, "elements")?;
        budget.spend(count, stride)?;
        let fits = match self.mode {
            Mode::Attributes => stride % 4 == 0 && (4..=256).contains(&stride),
            Mode::Triangles | Mode::Indices => stride == 2 || stride == 4,
        };
        ensure!(fits, "its mode cannot have a stride of {stride}");
        let indices = match self.mode {
            Mode::Attributes => return self.filter.undo(vertex::decode(bytes, count, stride).ok_or(DAMAGED)?, stride),
            Mode::Triangles => index::triangles(bytes, count),
            Mode::Indices => index::sequence(bytes, count),
        };
        Ok(indices.ok_or(DAMAGED)?.into_iter().flat_map(|index| index.to_le_bytes().into_iter().take(stride)).collect())
    }
}

const DAMAGED: &str = "its meshopt data is damaged, cut short or of an unknown version";

/// Bytes yet to be read. Each method gives `None` at the end.
struct Stream<'a>(&'a [u8]);

impl<'a> Stream<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn take_last(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(self.0.len().checked_sub(count)?..)
    }

    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    /// The first byte names the codec in its high half and the version, 0 or 1, in its low half.
    fn version(&mut self, codec: u8) -> Option<u8> {
        self.byte()?.checked_sub(codec).filter(|&version| version <= 1)
    }

    /// LEB128.
    fn number(&mut self) -> Option<u32> {
        let mut number = 0;
        for shift in (0..32).step_by(7) {
            let byte = self.byte()?;
            number |= u32::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                break;
            }
        }
        Some(number)
    }
}

/// 0, 1, 2, 3 stand for 0, -1, 1, -2.
fn unzigzag(value: u32) -> u32 {
    (value >> 1) ^ (value & 1).wrapping_neg()
}
