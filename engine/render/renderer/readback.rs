//! Bringing what was drawn back to the CPU.

use bytemuck::Pod;
use glam::Vec4;

use super::Renderer;
use crate::asset::Image;
use crate::gpu::{Readback, block_on};
use crate::render::{Error, PassBuffer, PassTarget, TargetFormat, View};

/// A view's picture on its way from the GPU, for a frame that cannot await it.
/// On a desktop it has come by the time that it is made.
#[doc(hidden)]
pub struct PendingImage {
    size: [u32; 2],
    texels: Readback,
}

impl PendingImage {
    /// `None` until it has come.
    pub fn try_image(&mut self) -> Option<Result<Image, Error>> {
        Some(self.texels.try_bytes()?.map(|texels| image(self.size, &texels)))
    }

    pub async fn image(self) -> Result<Image, Error> {
        Ok(image(self.size, &self.texels.bytes().await?))
    }
}

fn image(size: [u32; 2], rgba16: &[u8]) -> Image {
    Image::new(size, floats(rgba16).into_iter().map(straight_bytes).collect())
}

impl Renderer {
    /// Waits for what `view` drew last, and returns it as sRGB with straight alpha.
    pub fn read(&self, view: &View) -> Result<Image, Error> {
        block_on(self.read_async(view))
    }

    /// [`Self::read`], for a browser. On a desktop it still waits for the GPU.
    pub async fn read_async(&self, view: &View) -> Result<Image, Error> {
        self.start_reading(view)?.image().await
    }

    #[doc(hidden)]
    pub fn start_reading(&self, view: &View) -> Result<PendingImage, Error> {
        let target = self.content.textures.views.get(view.key()).ok_or(Error::NotDrawn)?;
        Ok(PendingImage { size: target.size(), texels: self.gpu.read_texture(target.texture())? })
    }

    /// Waits for `view`'s last frame, and returns its copy of `target`, in rows from the top.
    pub fn read_target(&self, view: &View, target: &PassTarget) -> Result<Vec<Vec4>, Error> {
        block_on(self.read_target_async(view, target))
    }

    /// [`Self::read_target`], for a browser.
    pub async fn read_target_async(
        &self,
        view: &View,
        target: &PassTarget,
    ) -> Result<Vec<Vec4>, Error> {
        let copy = self.views.get(view.key()).and_then(|it| it.pool.find_owned(&target.identity));
        let copy = copy.ok_or_else(|| unused(&target.name))?;
        let bytes = self.gpu.read_texture(copy.texture())?.bytes().await?;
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
        block_on(self.read_buffer_async(buffer))
    }

    /// [`Self::read_buffer`], for a browser.
    pub async fn read_buffer_async<T: Pod>(&self, buffer: &PassBuffer) -> Result<Vec<T>, Error> {
        let copy = self.content.pass_buffers.find(buffer).ok_or_else(|| unused(&buffer.name))?;
        Ok(values(&self.gpu.read_buffer(copy)?.bytes().await?).collect())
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
