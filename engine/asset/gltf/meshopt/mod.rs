//! Buffer views compressed with `EXT_meshopt_compression` or its successor,
//! `KHR_meshopt_compression`.
//!
//! The `meshopt` crate would need a C++ compiler.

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
            Mode::Attributes => {
                return self
                    .filter
                    .undo(vertex::decode(bytes, count, stride).ok_or(DAMAGED)?, stride);
            }
            Mode::Triangles => index::triangles(bytes, count),
            Mode::Indices => index::sequence(bytes, count),
        };
        Ok(indices
            .ok_or(DAMAGED)?
            .into_iter()
            .flat_map(|index| index.to_le_bytes().into_iter().take(stride))
            .collect())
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

/// The encoded data is what meshoptimizer 1.3 makes of the inputs beside it.
#[cfg(test)]
mod tests {
    use base64::Engine;

    use super::filter::Filter;
    use super::*;

    fn bytes(base64: &str) -> Vec<u8> {
        base64::engine::general_purpose::STANDARD.decode(base64).unwrap()
    }

    #[test]
    fn attributes_of_both_versions_decode_across_blocks() {
        let element = |i: u32| {
            [
                i >> 3,
                if i < 20 { i * i * 97 } else { 7 },
                if i < 40 { i * 5 % 8 * 32 } else { 0 } | 0x3f80_0000,
            ]
        };
        let expected: Vec<u8> = (0..300).flat_map(element).flat_map(u32::to_le_bytes).collect();
        let versions = [
            "oFVVVVUAAIAAgACAAIAAgACAAIAAgACAAIAAgACAAIAAgACAAIAAgACAAIAAgACAAIAAgACAAIAAgACAAIAAgACAAIAAAAAAAAAAAAAA\
             AAAABwAAAADCRjWx0lYloeJmFZHydgX/wAAAgf2GCnwGAAAAACRmiszv//8QEhQUFv/AAAAYGBoc8AAAAAAAAAAAHwAAAAC/v7+/v7+/\
             v7+/v7+/v7+/v7+/v7+/v7+/v7+/v7+////AAL+/v7+/v7+/vwAAAAAAAAAAAAAAABWAAIAAgACAAIAAgAAAAAAAAAAAAAAAAAAAAAAA\
             AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAIA/",
            "oamgogAAAAAAAQIBAQICAQECAgEBAgIBAQICAQECAgEBAgIBAQICAQECAgEBAgIBAQICAQECAgEBAgIBAQICAQECAgEBAgIFAAAA/v/C\
             RjWx0lYloeJmFZHydgUfAIH9hgp8BwAAAAAkZorM7///EBIUFBYfABgYGhzwPwAAAAV1NXU1dTV1NXU1dTV1NXU1dTV1MAAAAKmqqgAB\
             AQICAQECAgEBAgIAAAAAAAAAAAAAAAAAAAAAAAAAgD8AADI=",
        ];
        for encoded in versions.map(bytes) {
            assert_eq!(vertex::decode(&encoded, 300, 12).unwrap(), expected);
            // Any byte may be wrong, and the decoder must not panic.
            for place in 0..encoded.len() {
                let damaged =
                    [&encoded[..place], &[!encoded[place]], &encoded[place + 1..]].concat();
                assert!(
                    vertex::decode(&damaged, 300, 12)
                        .is_none_or(|decoded| decoded.len() == expected.len())
                );
            }
        }
    }

    #[test]
    fn index_sequences_decode() {
        let decoded =
            index::sequence(&bytes("0QAEBAACCAIEBAACCBIQCKEBBQUBAwkBBwUMiQgOEgQEFBKPCAAAAAA="), 33)
                .unwrap();
        assert_eq!(
            decoded[12..],
            [0, 4, 6, 40, 41, 42, 42, 41, 43, 43, 41, 42, 9, 300, 5, 0, 1, 2, 7, 2, 40]
        );
    }

    #[test]
    fn filters_give_back_what_was_encoded() {
        let cases = [
            (Filter::Octahedral, [196, 5, 203, 250, 255, 7, 255, 127], [0.6, -0.48, -0.64, 1.0]),
            (Filter::Quaternion, [198, 255, 33, 1, 89, 250, 254, 7], [0.1, -0.5, 0.86, -0.02]),
            (Filter::Color, [102, 6, 51, 3, 205, 252, 204, 12], [0.8, 0.2, 0.4, 0.6]),
        ];
        for (filter, encoded, expected) in cases {
            let decoded = filter.undo(encoded.into(), 8).unwrap();
            for (&pair, expected) in decoded.as_chunks().0.iter().zip(expected) {
                let found = match filter {
                    Filter::Color => f32::from(u16::from_le_bytes(pair)) / 65535.0,
                    _ => f32::from(i16::from_le_bytes(pair)) / 32767.0,
                };
                assert!(
                    (found - expected).abs() < 2e-3,
                    "{filter:?}: {found} should be {expected}"
                );
            }
        }
        assert_eq!(
            Filter::Exponential.undo(vec![0, 212, 255, 243], 4).unwrap(),
            (-1.375f32).to_le_bytes()
        );
    }
}
