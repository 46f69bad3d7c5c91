//! Bringing what was drawn back to the CPU.

use bytemuck::Pod;
use glam::Vec4;

use super::Renderer;
use crate::asset::Image;
use crate::render::{Error, PassBuffer, PassTarget, TargetFormat, View};

impl Renderer {
    /// Waits for what `view` drew last, and returns it as sRGB with straight alpha.
    pub fn read(&self, view: &View) -> Result<Image, Error> {
        pollster::block_on(self.read_async(view))
    }

    /// [`Self::read`], for a browser. On a desktop it still waits for the GPU.
    pub async fn read_async(&self, view: &View) -> Result<Image, Error> {
        let target = self.content.textures.views.get(view.key()).ok_or(Error::NotDrawn)?;
        let colors = floats(&self.gpu.read_texture(target.texture()).await?);
        Ok(Image::new(target.size(), colors.into_iter().map(straight_bytes).collect()))
    }

    /// Waits for `view`'s last frame, and returns its copy of `target`, in rows from the top.
    pub fn read_target(&self, view: &View, target: &PassTarget) -> Result<Vec<Vec4>, Error> {
        pollster::block_on(self.read_target_async(view, target))
    }

    /// [`Self::read_target`], for a browser.
    pub async fn read_target_async(
        &self,
        view: &View,
        target: &PassTarget,
    ) -> Result<Vec<Vec4>, Error> {
        let copy = self.views.get(view.key()).and_then(|it| it.pool.find_owned(&target.identity));
        let bytes =
            self.gpu.read_texture(copy.ok_or_else(|| unused(&target.name))?.texture()).await?;
        let from_bytes = |texel: [u8; 4]| Vec4::from(texel.map(|byte| f32::from(byte) / 255.0));
        Ok(match target.format {
            TargetFormat::Rgba16Float => floats(&bytes),
            TargetFormat::Rgba8Unorm => values(&bytes).map(from_bytes).collect(),
            TargetFormat::R32Float => values(&bytes).map(|red| Vec4::W.with_x(red)).collect(),
            TargetFormat::Rgba32Float => values(&bytes).collect(),
        })
    }

    /// Waits for every frame so far, and returns as many whole values as `buffer` then holds.
    pub fn read_buffer<T: Pod>(&self, buffer: &PassBuffer) -> Result<Vec<T>, Error> {
        pollster::block_on(self.read_buffer_async(buffer))
    }

    /// [`Self::read_buffer`], for a browser.
    pub async fn read_buffer_async<T: Pod>(&self, buffer: &PassBuffer) -> Result<Vec<T>, Error> {
        let copy = self.content.pass_buffers.find(buffer).ok_or_else(|| unused(&buffer.name))?;
        Ok(values(&self.gpu.read_buffer(copy).await?).collect())
    }
}

fn unused(name: &str) -> Error {
    Error::Setting(format!("no pass has used {name:?} yet"))
}

fn values<T: Pod>(bytes: &[u8]) -> impl Iterator<Item = T> {
    bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned)
}

fn straight_bytes(premultiplied: Vec4) -> [u8; 4] {
    let alpha = premultiplied.w;
    let color = match alpha > 0.0 {
        true => (premultiplied.truncate() / alpha).extend(alpha),
        false => Vec4::ZERO,
    };
    (color * 255.0 + 0.5).to_array().map(|value| value as u8)
}

pub(super) fn floats(rgba16: &[u8]) -> Vec<Vec4> {
    use half::slice::HalfFloatSliceExt;
    let mut colors = vec![Vec4::ZERO; rgba16.len() / 8];
    bytemuck::cast_slice::<u8, half::f16>(rgba16)
        .convert_to_f32_slice(bytemuck::cast_slice_mut(&mut colors));
    colors
}
