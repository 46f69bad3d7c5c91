//! Copying from the GPU, and waiting for it.

use wgpu::BufferUsages as Usage;

use super::Gpu;
use crate::error::Error;

impl Gpu {
    /// The first layer's texels, in rows from the top with no padding.
    pub(crate) async fn read_texture(&self, texture: &wgpu::Texture) -> Result<Vec<u8>, Error> {
        let row = texture.width() * texture.format().block_copy_size(None).unwrap_or(4);
        let padded_row = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = &self.readable(u64::from(padded_row) * u64::from(texture.height()));
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row), ..Default::default() };
        let size = wgpu::Extent3d { depth_or_array_layers: 1, ..texture.size() };
        self.submit("readback", |encoder| {
            let destination = wgpu::TexelCopyBufferInfo { buffer, layout };
            encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, size);
        });
        let padded = self.contents(buffer).await?;
        let rows = padded.chunks(padded_row as usize).map(|texels| &texels[..row as usize]);
        Ok(rows.collect::<Vec<_>>().concat())
    }

    pub(crate) async fn read_buffer(&self, source: &wgpu::Buffer) -> Result<Vec<u8>, Error> {
        let buffer = &self.readable(source.size());
        self.submit("readback", |encoder| {
            encoder.copy_buffer_to_buffer(source, 0, buffer, 0, None);
        });
        self.contents(buffer).await
    }

    fn readable(&self, size: u64) -> wgpu::Buffer {
        self.buffer("readback", size, Usage::MAP_READ | Usage::COPY_DST)
    }

    async fn contents(&self, buffer: &wgpu::Buffer) -> Result<Vec<u8>, Error> {
        let (sender, mapped) = futures_channel::oneshot::channel();
        buffer.map_async(wgpu::MapMode::Read, .., |outcome| _ = sender.send(outcome));
        // A desktop's device maps only while it is waited for; a browser's returns at once.
        self.wait()?;
        // A failure to map shows when the range is asked for.
        _ = mapped.await;
        Ok(buffer.get_mapped_range(..).map_err(|error| Error::Gpu(error.to_string()))?.to_vec())
    }
}
