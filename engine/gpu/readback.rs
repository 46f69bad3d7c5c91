//! Copying from the GPU, and waiting for it.

use std::task::{Context, Poll, Waker};

use futures_channel::oneshot;
use wgpu::BufferUsages as Usage;

use super::Gpu;
use crate::error::Error;

/// Bytes on their way from the GPU. On a desktop they have come by the time that it is made.
pub(crate) struct Readback {
    buffer: wgpu::Buffer,
    mapped: oneshot::Receiver<()>,
    /// The bytes that are wanted of each row, and the bytes from one row to the next.
    row: usize,
    padded_row: usize,
}

impl Readback {
    pub async fn bytes(mut self) -> Result<Vec<u8>, Error> {
        _ = (&mut self.mapped).await;
        self.rows()
    }

    /// `None` until they have come.
    pub fn try_bytes(&mut self) -> Option<Result<Vec<u8>, Error>> {
        (self.mapped.try_recv() != Ok(None)).then(|| self.rows())
    }

    /// A failure to map shows when the range is asked for.
    fn rows(&self) -> Result<Vec<u8>, Error> {
        let padded = self.buffer.get_mapped_range(..);
        let padded = padded.map_err(|error| Error::Gpu(error.to_string()))?;
        let rows = padded.chunks(self.padded_row.max(1)).map(|texels| &texels[..self.row]);
        Ok(rows.collect::<Vec<_>>().concat())
    }
}

impl Gpu {
    /// The first layer's texels, in rows from the top with no padding.
    pub(crate) fn read_texture(&self, texture: &wgpu::Texture) -> Result<Readback, Error> {
        let row = texture.width() * texture.format().block_copy_size(None).unwrap_or(4);
        let padded_row = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.readable(u64::from(padded_row) * u64::from(texture.height()));
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row), ..Default::default() };
        let size = wgpu::Extent3d { depth_or_array_layers: 1, ..texture.size() };
        self.submit("readback", |encoder| {
            let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
            encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, size);
        });
        self.map(buffer, row as usize, padded_row as usize)
    }

    pub(crate) fn read_buffer(&self, source: &wgpu::Buffer) -> Result<Readback, Error> {
        let buffer = self.readable(source.size());
        self.submit("readback", |encoder| {
            encoder.copy_buffer_to_buffer(source, 0, &buffer, 0, None);
        });
        self.map(buffer, source.size() as usize, source.size() as usize)
    }

    fn readable(&self, size: u64) -> wgpu::Buffer {
        self.buffer("readback", size, Usage::MAP_READ | Usage::COPY_DST)
    }

    fn map(&self, buffer: wgpu::Buffer, row: usize, padded_row: usize) -> Result<Readback, Error> {
        let (sender, mapped) = oneshot::channel();
        buffer.map_async(wgpu::MapMode::Read, .., |_| _ = sender.send(()));
        // A desktop's device maps only while it is waited for; a browser's returns at once.
        self.wait()?;
        Ok(Readback { buffer, mapped, row, padded_row })
    }
}

/// Waits for `work`. Where nothing may wait, that is an error.
pub(crate) fn block_on<T>(work: impl Future<Output = Result<T, Error>>) -> Result<T, Error> {
    if !cfg!(target_family = "wasm") {
        return pollster::block_on(work);
    }
    match std::pin::pin!(work).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(outcome) => outcome,
        Poll::Pending => {
            let cause = "a browser cannot wait for the GPU; await the method's `_async` form";
            Err(Error::Setting(cause.to_owned()))
        }
    }
}
