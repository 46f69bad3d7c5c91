//! The attribute codec: blocks of elements, each stored as one plane of packed differences for each
//! of its bytes.

use super::{Stream, unzigzag};

/// Differences are packed this many at a time.
const GROUP: usize = 16;

pub fn decode(bytes: &[u8], count: usize, stride: usize) -> Option<Vec<u8>> {
    let mut stream = Stream(bytes);
    let has_controls = stream.version(0xa0)? == 1;
    let words = stride / 4;
    let (tail_length, padded) = if has_controls { (stride + words, 24) } else { (stride, 32) };
    let tail = stream.take_last(tail_length.max(padded))?;
    let (baseline, predictors) = tail[tail.len() - tail_length..].split_at(stride);
    let mut previous: Vec<u32> =
        baseline.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();

    // It grows block by block, so a count that the data cannot back allocates nothing.
    let mut output = Vec::new();
    let block = (8192 / stride / GROUP * GROUP).min(256);
    for first in (0..count).step_by(block) {
        let length = block.min(count - first);
        let controls = if has_controls { Some(stream.take(words)?) } else { None };
        output.resize((first + length) * stride, 0);
        for word in 0..words {
            let mut planes = [[0; 256]; 4];
            for (byte, plane) in planes.iter_mut().enumerate() {
                read_plane(
                    &mut stream,
                    controls.map(|controls| controls[word] >> (2 * byte) & 3),
                    &mut plane[..length],
                )?;
            }
            for (index, element) in output[first * stride..].chunks_exact_mut(stride).enumerate() {
                let difference = u32::from_le_bytes(planes.each_ref().map(|plane| plane[index]));
                previous[word] = predict(
                    predictors.get(word).copied().unwrap_or(0),
                    previous[word],
                    difference,
                )?;
                element[word * 4..][..4].copy_from_slice(&previous[word].to_le_bytes());
            }
        }
    }
    stream.0.is_empty().then_some(output)
}

fn read_plane(stream: &mut Stream, control: Option<u8>, plane: &mut [u8]) -> Option<()> {
    let widths = match control {
        None => [0, 2, 4, 8],
        Some(0) => [0, 1, 2, 4],
        Some(1) => [1, 2, 4, 8],
        Some(2) => return Some(()),
        Some(_) => return stream.take(plane.len()).map(|raw| plane.copy_from_slice(raw)),
    };
    let header = stream.take(plane.len().div_ceil(GROUP * 4))?;
    for (index, group) in plane.chunks_mut(GROUP).enumerate() {
        let values =
            read_group(stream, widths[usize::from(header[index / 4] >> (index % 4 * 2) & 3)])?;
        group.copy_from_slice(&values[..group.len()]);
    }
    Some(())
}

fn read_group(stream: &mut Stream, width: usize) -> Option<[u8; GROUP]> {
    let packed = stream.take(width * GROUP / 8)?;
    let mut values = [0; GROUP];
    match width {
        0 => {}
        8 => values.copy_from_slice(packed),
        _ => {
            // All ones means that the value did not fit, and follows the group in full.
            let escape: u8 = (1 << width) - 1;
            for (value, bit) in values.iter_mut().zip((0usize..).step_by(width)) {
                let shift = if width == 1 { bit % 8 } else { 8 - width - bit % 8 };
                let code = packed[bit / 8] >> shift & escape;
                *value = if code == escape { stream.byte()? } else { code };
            }
        }
    }
    Some(values)
}

fn predict(predictor: u8, previous: u32, difference: u32) -> Option<u32> {
    let add_in_lanes = |bits: usize| {
        let mask = (1 << bits) - 1;
        let lane = |shift: usize| {
            ((previous >> shift).wrapping_add(unzigzag(difference >> shift & mask)) & mask) << shift
        };
        (0..32).step_by(bits).map(lane).sum()
    };
    match predictor & 3 {
        0 => Some(add_in_lanes(8)),
        1 => Some(add_in_lanes(16)),
        2 => Some(previous ^ difference.rotate_right(u32::from(predictor >> 4))),
        _ => None,
    }
}
