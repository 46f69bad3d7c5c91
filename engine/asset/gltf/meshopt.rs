//! Buffer views compressed with `EXT_meshopt_compression` or its successor,
//! `KHR_meshopt_compression`.

use bytemuck::Pod;
use gltf::json::buffer::{Buffer, View};
use optimesh::indexcodec::{self, DecodeError};
use optimesh::{vertexcodec, vertexfilter};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::document::extension;
use crate::asset::error::ensure;
use crate::asset::limits::{self, Budget};

const DAMAGED: &str = "its meshopt data is damaged, cut short or of an unknown version";
/// At best, one byte stands for four in each of a block's 256 elements.
const BEST_RATIO: usize = 1024;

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
    filter: Filter,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Mode {
    Attributes,
    Triangles,
    Indices,
}

/// A compact form of normals, rotations, floats or colours.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Filter {
    #[default]
    None,
    Octahedral,
    Quaternion,
    Exponential,
    Color,
}

/// Whether only readers without the extension need the buffer.
pub fn is_fallback(buffer: &Buffer) -> Result<bool, String> {
    #[derive(Deserialize)]
    struct Marks {
        #[serde(default)]
        fallback: bool,
    }
    let marks = under_either_name(buffer.extensions.as_ref().map(|all| &all.others))?;
    Ok(marks.is_some_and(|Marks { fallback }| fallback))
}

fn under_either_name<T: DeserializeOwned>(
    others: Option<&Map<String, Value>>,
) -> Result<Option<T>, String> {
    let older = extension(others, "EXT_meshopt_compression")?;
    Ok(extension(others, "KHR_meshopt_compression")?.or(older))
}

impl Compressed {
    pub fn of(view: &View) -> Result<Option<Self>, String> {
        under_either_name(view.extensions.as_ref().map(|all| &all.others))
    }

    /// `optimesh` checks the data, but trusts its caller's counts and strides.
    pub fn decode(&self, bytes: &[u8], budget: &Budget) -> Result<Vec<u8>, String> {
        let count = self.count;
        let stride = self.byte_stride;
        limits::at_most(count, limits::ACCESSOR_ELEMENTS, "elements")?;
        budget.spend(count, stride)?;
        let fits = match self.mode {
            Mode::Attributes => stride.is_multiple_of(4) && (4..=256).contains(&stride),
            Mode::Triangles | Mode::Indices => stride == 2 || stride == 4,
        };
        ensure!(fits, "its mode cannot have a stride of {stride}");
        // A count that the data cannot back allocates nothing.
        ensure!(count * stride / BEST_RATIO <= bytes.len(), "{DAMAGED}");
        match self.mode {
            Mode::Attributes => self.attributes(bytes),
            Mode::Triangles => {
                ensure!(count.is_multiple_of(3), "{DAMAGED}");
                self.indices(|indices| indexcodec::decode_index_buffer(indices, bytes).is_ok())
            }
            Mode::Indices => self.indices(|indices| {
                let decoded = indexcodec::decode_index_sequence(indices, bytes);
                // A view may take only the start of a sequence.
                matches!(decoded, Ok(()) | Err(DecodeError::ExtraData))
            }),
        }
    }

    fn attributes(&self, bytes: &[u8]) -> Result<Vec<u8>, String> {
        let stride = self.byte_stride;
        let mut elements = vec![0; self.count * stride];
        vertexcodec::decode_vertex_buffer(&mut elements, self.count, stride, bytes)
            .map_err(|_| DAMAGED)?;
        self.filter.undo(elements, stride)
    }

    /// `decode` says whether it succeeded.
    fn indices(&self, decode: impl FnOnce(&mut [u32]) -> bool) -> Result<Vec<u8>, String> {
        let mut indices = vec![0; self.count];
        ensure!(decode(&mut indices), "{DAMAGED}");
        let narrowed = |index: u32| index.to_le_bytes().into_iter().take(self.byte_stride);
        Ok(indices.into_iter().flat_map(narrowed).collect())
    }
}

impl Filter {
    fn undo(self, mut bytes: Vec<u8>, stride: usize) -> Result<Vec<u8>, String> {
        match (self, stride) {
            (Self::None, _) => {}
            (Self::Octahedral, 4) => in_place(&mut bytes, vertexfilter::decode_filter_oct8),
            (Self::Octahedral, 8) => in_place(&mut bytes, vertexfilter::decode_filter_oct16),
            (Self::Quaternion, 8) => in_place(&mut bytes, vertexfilter::decode_filter_quat),
            (Self::Color, 4) => in_place(&mut bytes, vertexfilter::decode_filter_color8),
            (Self::Color, 8) => in_place(&mut bytes, vertexfilter::decode_filter_color16),
            (Self::Exponential, _) => in_place(&mut bytes, vertexfilter::decode_filter_exp),
            _ => return Err(format!("the {self:?} filter cannot have a stride of {stride}")),
        }
        Ok(bytes)
    }
}

/// Bytes need not be aligned as `T` is, so a batch at a time is copied out and back.
fn in_place<T: Pod>(bytes: &mut [u8], filter: fn(&mut [T])) {
    const BATCH: usize = 1024;
    let mut scratch = [T::zeroed(); BATCH];
    for batch in bytes.chunks_mut(BATCH * size_of::<T>()) {
        let values = &mut scratch[..batch.len() / size_of::<T>()];
        bytemuck::cast_slice_mut(values).copy_from_slice(batch);
        filter(values);
        batch.copy_from_slice(bytemuck::cast_slice(values));
    }
}

/// The encoded data is what meshoptimizer 1.3 makes of the inputs beside it.
#[cfg(test)]
mod tests {
    use base64::Engine;

    use super::*;

    fn bytes(base64: &str) -> Vec<u8> {
        base64::engine::general_purpose::STANDARD.decode(base64).unwrap()
    }

    fn decode(mode: Mode, bytes: &[u8], count: usize, byte_stride: usize) -> Option<Vec<u8>> {
        let byte_length = bytes.len();
        let filter = Filter::None;
        let view =
            Compressed { buffer: 0, byte_offset: 0, byte_length, byte_stride, count, mode, filter };
        view.decode(bytes, &Budget::default()).ok()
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
            "oFVVVVUAAIAAgACAAIAAgACAAIAAgACAAIAAgACAAIAAgACAAIAAgACAAIAAgACAAIAAgACAAIAAgACAAIAA\
             gACAAIAAAAAAAAAAAAAAAAAABwAAAADCRjWx0lYloeJmFZHydgX/wAAAgf2GCnwGAAAAACRmiszv//8QEhQU\
             Fv/AAAAYGBoc8AAAAAAAAAAAHwAAAAC/v7+/v7+/v7+/v7+/v7+/v7+/v7+/v7+/v7+/v7+////AAL+/v7+/\
             v7+/vwAAAAAAAAAAAAAAABWAAIAAgACAAIAAgAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA\
             AAAAAAAAAIA/",
            "oamgogAAAAAAAQIBAQICAQECAgEBAgIBAQICAQECAgEBAgIBAQICAQECAgEBAgIBAQICAQECAgEBAgIBAQIC\
             AQECAgEBAgIFAAAA/v/CRjWx0lYloeJmFZHydgUfAIH9hgp8BwAAAAAkZorM7///EBIUFBYfABgYGhzwPwAA\
             AAV1NXU1dTV1NXU1dTV1NXU1dTV1MAAAAKmqqgABAQICAQECAgEBAgIAAAAAAAAAAAAAAAAAAAAAAAAAgD8A\
             ADI=",
        ];
        for encoded in versions.map(bytes) {
            assert_eq!(decode(Mode::Attributes, &encoded, 300, 12).unwrap(), expected);
            // Any byte may be wrong, and the decoder must not panic.
            for place in 0..encoded.len() {
                let damaged =
                    [&encoded[..place], &[!encoded[place]], &encoded[place + 1..]].concat();
                assert!(
                    decode(Mode::Attributes, &damaged, 300, 12)
                        .is_none_or(|decoded| decoded.len() == expected.len())
                );
            }
        }
    }

    #[test]
    fn index_sequences_decode() {
        let encoded = bytes("0QAEBAACCAIEBAACCBIQCKEBBQUBAwkBBwUMiQgOEgQEFBKPCAAAAAA=");
        let last: [u32; 21] =
            [0, 4, 6, 40, 41, 42, 42, 41, 43, 43, 41, 42, 9, 300, 5, 0, 1, 2, 7, 2, 40];
        let decoded = decode(Mode::Indices, &encoded, 33, 4).unwrap();
        assert_eq!(decoded[12 * 4..], *last.map(u32::to_le_bytes).as_flattened());
        assert_eq!(decode(Mode::Indices, &encoded, 5, 4).unwrap(), decoded[..5 * 4]);
        assert_eq!(decode(Mode::Indices, &encoded, 34, 4), None);
    }

    #[test]
    fn data_that_packs_as_tightly_as_any_can_is_not_taken_for_damaged() {
        let count = 100_000;
        let zeros = vec![0; count * 4];
        let mut encoded = vec![0; vertexcodec::encode_vertex_buffer_bound(count, 4)];
        let length = vertexcodec::encode_vertex_buffer(&mut encoded, &zeros, count, 4);
        assert!(length * 900 < zeros.len(), "{length}");
        assert!(decode(Mode::Attributes, &encoded[..length], count, 4) == Some(zeros));
    }

    #[test]
    fn filters_give_back_what_was_encoded() {
        let cases = [
            (Filter::Octahedral, [196, 5, 203, 250, 255, 7, 255, 127], [0.6, -0.48, -0.64, 1.0]),
            (Filter::Quaternion, [198, 255, 33, 1, 89, 250, 254, 7], [0.1, -0.5, 0.86, -0.02]),
            (Filter::Color, [102, 6, 51, 3, 205, 252, 204, 12], [0.8, 0.2, 0.4, 0.6]),
        ];
        for (filter, encoded, expected) in cases {
            // Enough of them to cross from one batch into the next.
            let decoded = filter.undo(encoded.repeat(300), 8).unwrap();
            for (&pair, expected) in decoded.as_chunks().0.iter().zip(expected.repeat(300)) {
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
        assert_eq!(Filter::Octahedral.undo(vec![0, 63, 63, 9], 4).unwrap(), [0, 127, 0, 9]);
        assert_eq!(Filter::Color.undo(vec![100, 20, 10, 255], 4).unwrap(), [110, 110, 70, 255]);
        assert_eq!(
            Filter::Exponential.undo(vec![0, 212, 255, 243], 4).unwrap(),
            (-1.375f32).to_le_bytes()
        );
    }
}
