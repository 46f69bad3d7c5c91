//! Typed arrays out of buffer views: interleaved, quantised or sparse.

use gltf::json::accessor::{ComponentType, Type};
use gltf::json::validation::Checked::{Invalid, Valid};
use gltf::json::{Accessor, Index, buffer};

use super::adapt::spelling;
use super::document::size;
use super::{Import, item};
use crate::asset::error::{Context, ensure};
use crate::asset::limits;

pub fn component_type(accessor: &Accessor) -> Result<ComponentType, String> {
    let Valid(generic) = accessor.component_type else {
        return Err("its component type is unknown".into());
    };
    Ok(generic.0)
}

/// An integer's share of the largest that its type holds.
pub fn normalize(component: ComponentType, value: f32) -> f32 {
    (value / largest(component) as f32).max(-1.0)
}

/// What stands for one when normalised. As an index, it restarts a strip.
fn largest(component: ComponentType) -> u32 {
    match component {
        ComponentType::I8 => 0x7f,
        ComponentType::U8 => 0xff,
        ComponentType::I16 => 0x7fff,
        ComponentType::U16 => 0xffff,
        ComponentType::U32 => u32::MAX,
        ComponentType::F32 => 1,
    }
}

fn float(component: ComponentType, bytes: &[u8], normalized: bool) -> f32 {
    let bits = bits(bytes);
    let value = match component {
        ComponentType::F32 => return f32::from_bits(bits),
        ComponentType::I8 => f32::from(bits as i8),
        ComponentType::I16 => f32::from(bits as i16),
        _ => bits as f32,
    };
    if normalized { normalize(component, value) } else { value }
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
        let component = component_type(accessor)?;
        self.components(accessor, |bytes| float(component, bytes, accessor.normalized))
            .and_then(|values| Floats::new(width(accessor)?, values))
            .within(format_args!("accessor {index}"))
    }

    /// The values, and the one among them that would restart a strip.
    pub(super) fn indices(&self, index: usize) -> Result<(Vec<u32>, u32), String> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        let component = component_type(accessor)?;
        ensure!(
            accessor.type_ == Valid(Type::Scalar) && component != ComponentType::F32,
            "accessor {index} does not hold indices"
        );
        let values = self.components(accessor, bits);
        Ok((values.within(format_args!("accessor {index}"))?, largest(component)))
    }

    fn components<T: Copy + Default>(
        &self,
        accessor: &Accessor,
        read: impl Fn(&[u8]) -> T,
    ) -> Result<Vec<T>, String> {
        let count = size(accessor.count);
        let width = width(accessor)?;
        let component_bytes = component_type(accessor)?.size();
        let element_bytes = width * component_bytes;
        limits::at_most(count, limits::ACCESSOR_ELEMENTS, "elements")?;
        let offset = accessor.byte_offset.map_or(0, size);
        let dense =
            accessor.buffer_view.map(|view| self.elements(view, offset, count, element_bytes));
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
            for (value, bytes) in element.iter_mut().zip(bytes.chunks_exact(component_bytes)) {
                *value = read(bytes);
            }
        };
        for (element, bytes) in values.chunks_exact_mut(width).zip(dense.into_iter().flatten()) {
            fill(element, bytes);
        }

        let Some(sparse) = &accessor.sparse else { return Ok(values) };
        let replaced = size(sparse.count);
        ensure!(replaced <= count, "it replaces {replaced} of its {count} elements");
        let Valid(index_type) = sparse.indices.component_type else {
            return Err("its sparse indices have no component type".into());
        };
        let read_part = |view, offset, bytes| self.elements(view, size(offset), replaced, bytes);
        let places =
            read_part(sparse.indices.buffer_view, sparse.indices.byte_offset, index_type.0.size())?;
        let changes =
            read_part(sparse.values.buffer_view, sparse.values.byte_offset, element_bytes)?;
        for (place, bytes) in places.map(|bytes| bits(bytes) as usize).zip(changes) {
            ensure!(place < count, "sparse index {place} is past its {count} elements");
            fill(&mut values[place * width..][..width], bytes);
        }
        Ok(values)
    }

    /// The bytes of each of `count` elements, once the view is known to hold them all.
    fn elements(
        &self,
        view: Index<buffer::View>,
        offset: usize,
        count: usize,
        size: usize,
    ) -> Result<impl Iterator<Item = &[u8]>, String> {
        let view = view.value();
        let bytes = item(&self.views, view, "buffer view")?;
        let stride = self.document.buffer_views[view].byte_stride.map(|stride| stride.0);
        let stride = stride.filter(|&stride| stride > 0).unwrap_or(size);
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
    match accessor.type_ {
        Valid(Type::Mat2 | Type::Mat3) | Invalid => {
            Err(format!("its type {} does not suit its use", spelling(&accessor.extras)))
        }
        Valid(shape) => Ok(shape.multiplicity()),
    }
}

/// Little-endian.
fn bits(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u32::from(byte))
}
