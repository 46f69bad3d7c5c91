//! Copying from the GPU, and waiting for it.

use wgpu::BufferUsages as Usage;

use super::Gpu;
use crate::error::Error;

impl Gpu {
    /// The first layer's texels, in rows from the top with no padding.
    pub(crate) fn read_texture(&self, texture: &wgpu::Texture) -> Result<Vec<u8>, Error> {
        let row = texture.width() * texture.format().block_copy_size(None).unwrap_or(4);
        let padded_row = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let padded =
            self.read(u64::from(padded_row) * u64::from(texture.height()), |encoder, buffer| {
                let layout = wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(padded_row),
                    ..Default::default()
                };
                let size = wgpu::Extent3d { depth_or_array_layers: 1, ..texture.size() };
                encoder.copy_texture_to_buffer(
                    texture.as_image_copy(),
                    wgpu::TexelCopyBufferInfo { buffer, layout },
                    size,
                );
            })?;
        Ok(padded
            .chunks(padded_row as usize)
            .map(|texels| &texels[..row as usize])
            .collect::<Vec<_>>()
            .concat())
    }

    pub(crate) fn read_buffer(&self, source: &wgpu::Buffer) -> Result<Vec<u8>, Error> {
        self.read(source.size(), |encoder, buffer| {
            encoder.copy_buffer_to_buffer(source, 0, buffer, 0, None)
        })
    }

    fn read(
        &self,
        size: u64,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Result<Vec<u8>, Error> {
        let buffer = self.buffer("readback", size, Usage::MAP_READ | Usage::COPY_DST);
        self.submit("readback", |encoder| copy(encoder, &buffer));
        // A failure to map shows when the range is asked for.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.wait()?;
        Ok(buffer.get_mapped_range(..).map_err(|error| Error::Gpu(error.to_string()))?.to_vec())
    }
}
