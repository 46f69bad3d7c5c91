//! Typed arrays out of buffer views: interleaved, quantised or sparse.

use super::schema::Accessor;
use super::{Import, item};
use crate::asset::error::{Context, ensure};
use crate::asset::limits;

#[derive(Clone, Copy, PartialEq, serde::Deserialize)]
#[serde(try_from = "u32")]
pub enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl TryFrom<u32> for Component {
    type Error = String;

    fn try_from(code: u32) -> Result<Self, String> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return Err(format!("{code} is not a component type")),
        })
    }
}

impl Component {
    pub fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// What stands for one when normalised. As an index, it restarts a strip.
    pub fn largest(self) -> u32 {
        match self {
            Self::I8 => 0x7f,
            Self::U8 => 0xff,
            Self::I16 => 0x7fff,
            Self::U16 => 0xffff,
            Self::U32 => u32::MAX,
            Self::F32 => 1,
        }
    }

    pub fn float(self, bytes: &[u8], normalized: bool) -> f32 {
        let value = match (self, bits(bytes)) {
            (Self::F32, bits) => return f32::from_bits(bits),
            (Self::I8, bits) => f32::from(bits as i8),
            (Self::I16, bits) => f32::from(bits as i16),
            (_, bits) => bits as f32,
        };
        if normalized { self.normalize(value) } else { value }
    }

    pub fn normalize(self, value: f32) -> f32 {
        (value / self.largest() as f32).max(-1.0)
    }
}

/// Finite numbers, `width` to an element.
pub struct Floats {
    width: usize,
    pub values: Vec<f32>,
}

impl Floats {
    pub fn new(width: usize, values: Vec<f32>) -> Result<Self, String> {
        ensure!(
            values.iter().all(|value| value.is_finite()),
            "it holds a number that is NaN or infinite"
        );
        Ok(Self { width, values })
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn elements<const WIDTH: usize, T: From<[f32; WIDTH]>>(self) -> Result<Vec<T>, String> {
        ensure!(
            self.width == WIDTH,
            "its elements have {} components, and should have {WIDTH}",
            self.width
        );
        Ok(self.values.as_chunks().0.iter().map(|&element| T::from(element)).collect())
    }
}

impl Import<'_> {
    pub(super) fn floats(&self, index: usize) -> Result<Floats, String> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        self.components(accessor, |bytes| accessor.component_type.float(bytes, accessor.normalized))
            .and_then(|values| Floats::new(width(accessor)?, values))
            .within(format_args!("accessor {index}"))
    }

    /// The values, and the one among them that would restart a strip.
    pub(super) fn indices(&self, index: usize) -> Result<(Vec<u32>, u32), String> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        let component = accessor.component_type;
        ensure!(
            accessor.shape == "SCALAR" && component != Component::F32,
            "accessor {index} does not hold indices"
        );
        let values = self.components(accessor, bits);
        Ok((values.within(format_args!("accessor {index}"))?, component.largest()))
    }

    fn components<T: Copy + Default>(
        &self,
        accessor: &Accessor,
        read: impl Fn(&[u8]) -> T,
    ) -> Result<Vec<T>, String> {
        let count = accessor.count;
        let width = width(accessor)?;
        let size = accessor.component_type.size();
        limits::at_most(count, limits::ACCESSOR_ELEMENTS, "elements")?;
        let dense = accessor
            .buffer_view
            .map(|view| self.elements(view, accessor.byte_offset, count, width * size));
        let dense = dense.transpose()?;
        if dense.is_none() {
            limits::at_most(
                count * width,
                self.data_bytes.max(limits::IMPLIED_ZEROS),
                "numbers with no data behind them",
            )?;
        }
        self.budget.spend(count * width, size_of::<T>())?;
        let mut values = vec![T::default(); count * width];
        let fill = |element: &mut [T], bytes: &[u8]| {
            element
                .iter_mut()
                .zip(bytes.chunks_exact(size))
                .for_each(|(value, bytes)| *value = read(bytes));
        };
        values
            .chunks_exact_mut(width)
            .zip(dense.into_iter().flatten())
            .for_each(|(into, from)| fill(into, from));

        let Some(sparse) = &accessor.sparse else { return Ok(values) };
        ensure!(sparse.count <= count, "it replaces {} of its {count} elements", sparse.count);
        let kind =
            sparse.indices.component_type.ok_or("its sparse indices have no component type")?;
        let places = self.elements(
            sparse.indices.buffer_view,
            sparse.indices.byte_offset,
            sparse.count,
            kind.size(),
        )?;
        let changes = self.elements(
            sparse.values.buffer_view,
            sparse.values.byte_offset,
            sparse.count,
            width * size,
        )?;
        for (place, bytes) in places.map(|bytes| bits(bytes) as usize).zip(changes) {
            ensure!(place < count, "sparse index {place} is past its {count} elements");
            fill(&mut values[place * width..][..width], bytes);
        }
        Ok(values)
    }

    /// The bytes of each of `count` elements, once the view is known to hold them all.
    fn elements(
        &self,
        view: usize,
        offset: usize,
        count: usize,
        size: usize,
    ) -> Result<impl Iterator<Item = &[u8]>, String> {
        let bytes = item(&self.views, view, "buffer view")?;
        let stride =
            self.document.views[view].byte_stride.filter(|&stride| stride > 0).unwrap_or(size);
        ensure!(
            size <= stride,
            "its elements of {size} bytes overlap at the stride of buffer view {view}"
        );
        let span =
            count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        let end = offset.saturating_add(span);
        ensure!(
            end <= bytes.len(),
            "it ends at byte {end} of buffer view {view}, which has {}",
            bytes.len()
        );
        Ok(bytes[offset..end].chunks(stride).map(move |element| &element[..size]))
    }
}

fn width(accessor: &Accessor) -> Result<usize, String> {
    match accessor.shape.as_str() {
        "SCALAR" => Ok(1),
        "VEC2" => Ok(2),
        "VEC3" => Ok(3),
        "VEC4" => Ok(4),
        "MAT4" => Ok(16),
        other => Err(format!("its type {other:?} does not suit its use")),
    }
}

/// Little-endian.
fn bits(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u32::from(byte))
}
