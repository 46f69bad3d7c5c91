//! Buffers that grow, and that upload only what changed.

use std::ops::Range;

use bytemuck::Pod;
use wgpu::BufferUsages as Usage;

use super::Gpu;
use crate::error::Error;

/// Hands out runs of indices, first fit.
#[derive(Default)]
pub(crate) struct Ranges {
    /// Sorted, and never touching each other or the end.
    free: Vec<Range<u32>>,
    end: u32,
}

impl Ranges {
    pub fn take(&mut self, count: u32) -> Range<u32> {
        if count == 0 {
            return 0..0;
        }
        let Some(index) = self.free.iter().position(|range| range.len() >= count as usize) else {
            self.end += count;
            return self.end - count..self.end;
        };
        let start = self.free[index].start;
        self.free[index].start += count;
        if self.free[index].is_empty() {
            self.free.remove(index);
        }
        start..start + count
    }

    pub fn give_back(&mut self, mut range: Range<u32>) {
        if range.is_empty() {
            return;
        }
        let touching = self.free.partition_point(|free| free.end < range.start)
            ..self.free.partition_point(|free| free.start <= range.end);
        for neighbour in self.free.drain(touching.clone()) {
            range = range.start.min(neighbour.start)..range.end.max(neighbour.end);
        }
        if range.end == self.end {
            self.end = range.start
        } else {
            self.free.insert(touching.start, range)
        }
    }

    /// One past the last index in use.
    pub fn end(&self) -> u32 {
        self.end
    }
}

/// A buffer of runs that are written once and have no copy on the CPU.
pub(crate) struct Heap<T> {
    label: &'static str,
    pub buffer: wgpu::Buffer,
    ranges: Ranges,
    element: std::marker::PhantomData<T>,
}

impl<T: Pod> Heap<T> {
    pub fn new(gpu: &Gpu, label: &'static str, usage: Usage) -> Self {
        let buffer = gpu.buffer(label, 1 << 16, usage | Usage::COPY_SRC | Usage::COPY_DST);
        Self { label, buffer, ranges: Ranges::default(), element: std::marker::PhantomData }
    }

    /// Makes sure that `count` more elements fit.
    pub fn reserve(&mut self, gpu: &Gpu, count: usize) -> Result<(), Error> {
        let needed = (u64::from(self.ranges.end()) + count as u64) * size_of::<T>() as u64;
        if needed > self.buffer.size() {
            let grown = gpu.buffer(
                self.label,
                grown_size(gpu, self.label, needed, self.buffer.usage())?,
                self.buffer.usage(),
            );
            gpu.submit(self.label, |encoder| {
                encoder.copy_buffer_to_buffer(&self.buffer, 0, &grown, 0, None)
            });
            self.buffer = grown;
        }
        Ok(())
    }

    /// Call [`Self::reserve`] first.
    pub fn add(&mut self, gpu: &Gpu, elements: &[T]) -> Range<u32> {
        let range = self.ranges.take(elements.len() as u32);
        gpu.queue.write_buffer(
            &self.buffer,
            u64::from(range.start) * size_of::<T>() as u64,
            bytemuck::cast_slice(elements),
        );
        range
    }

    pub fn remove(&mut self, range: Range<u32>) {
        self.ranges.give_back(range);
    }
}

fn grown_size(gpu: &Gpu, label: &str, needed: u64, usage: Usage) -> Result<u64, Error> {
    let bound = if usage.contains(Usage::STORAGE) {
        gpu.limits.max_storage_buffer_binding_size
    } else {
        u64::MAX
    };
    let limit = bound.min(gpu.limits.max_buffer_size) & !0xff;
    if needed > limit {
        return Err(Error::Limit(format!(
            "{label} need {} MB, and this adapter allows {} MB",
            needed >> 20,
            limit >> 20
        )));
    }
    Ok(needed.next_power_of_two().min(limit))
}

/// A `Vec` with a copy on the GPU.
pub(crate) struct GpuVec<T> {
    label: &'static str,
    elements: Vec<T>,
    /// Runs of [`Self::RUN`] elements that have changed, in any order and perhaps twice.
    dirty: Vec<u32>,
    pub buffer: wgpu::Buffer,
}

impl<T: Pod + PartialEq> GpuVec<T> {
    /// One upload costs about as much as copying a few kilobytes, so neighbours go along.
    const RUN: usize = 4096 / size_of::<T>();

    pub fn new(gpu: &Gpu, label: &'static str, usage: Usage) -> Self {
        let buffer = gpu.buffer(label, 4096, usage | Usage::COPY_SRC | Usage::COPY_DST);
        Self { label, elements: Vec::new(), dirty: Vec::new(), buffer }
    }

    /// Grows with zeros to reach `index`.
    pub fn set(&mut self, index: usize, value: T) {
        if index >= self.elements.len() {
            self.elements.resize(index + 1, T::zeroed());
        } else if self.elements[index] == value {
            return;
        }
        self.elements[index] = value;
        let run = (index / Self::RUN) as u32;
        if self.dirty.last() != Some(&run) {
            self.dirty.push(run);
        }
    }

    pub fn upload(&mut self, gpu: &Gpu) -> Result<(), Error> {
        let needed = size_of_val(self.elements.as_slice()) as u64;
        if needed > self.buffer.size() {
            self.buffer = gpu.buffer(
                self.label,
                grown_size(gpu, self.label, needed, self.buffer.usage())?,
                self.buffer.usage(),
            );
            self.dirty = (0..self.elements.len().div_ceil(Self::RUN) as u32).collect();
        }
        self.dirty.sort_unstable();
        for runs in self.dirty.chunk_by(|earlier, later| later - earlier <= 1) {
            let start = runs[0] as usize * Self::RUN;
            let end = self.elements.len().min((runs[runs.len() - 1] as usize + 1) * Self::RUN);
            gpu.queue.write_buffer(
                &self.buffer,
                (start * size_of::<T>()) as u64,
                bytemuck::cast_slice(&self.elements[start..end]),
            );
        }
        self.dirty.clear();
        Ok(())
    }
}

impl<T> std::ops::Deref for GpuVec<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.elements
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn freed_ranges_merge_and_are_reused() {
        let mut ranges = Ranges::default();
        let [a, b, c, d] = [3, 4, 5, 6].map(|count| ranges.take(count));
        [a, c, b].into_iter().for_each(|range| ranges.give_back(range));
        assert_eq!(ranges.take(11), 0..11);
        ranges.give_back(d);
        assert_eq!((ranges.end(), ranges.take(2)), (11, 11..13));
    }
}
