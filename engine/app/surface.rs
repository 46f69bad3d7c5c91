//! The window's swap chain, which follows its size and is rebuilt when it is lost.

use std::sync::Arc;

use wgpu::{CurrentSurfaceTexture, TextureFormat};
use winit::window::Window;

use super::Error;
use crate::render::Renderer;

pub(super) struct Surface {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    stale: bool,
}

impl Surface {
    pub fn new(renderer: &Renderer, window: Arc<Window>) -> Result<Self, Error> {
        let gpu = renderer.gpu();
        let surface = create(renderer, &window)?;
        let Some(mut configuration) = surface.get_default_config(&gpu.adapter, 1, 1) else {
            let name = &renderer.adapter().name;
            let cause = format!("{name} cannot draw to this display; choose another adapter");
            return Err(Error::Window(cause));
        };
        // egui blends sRGB-encoded values, so it wants a target that does no encoding of its own.
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        let plain = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];
        let plain = formats.into_iter().find(|format| plain.contains(format));
        configuration.format = plain.unwrap_or(configuration.format);
        configuration.present_mode = wgpu::PresentMode::AutoVsync;
        // With one, the next frame could not be recorded until the GPU had drawn this.
        configuration.desired_maximum_frame_latency = 2;
        Ok(Self { window, surface, configuration, stale: true })
    }

    pub fn format(&self) -> TextureFormat {
        self.configuration.format
    }

    pub fn set_vsync(&mut self, vsync: bool) {
        let mode =
            if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
        self.stale |= std::mem::replace(&mut self.configuration.present_mode, mode) != mode;
    }

    /// The next picture to draw into, or `None` if this frame should be skipped.
    pub fn acquire(
        &mut self,
        renderer: &Renderer,
        size: [u32; 2],
    ) -> Result<Option<wgpu::SurfaceTexture>, Error> {
        let gpu = renderer.gpu();
        gpu.poll()?;
        if std::mem::take(&mut self.stale)
            || size != [self.configuration.width, self.configuration.height]
        {
            [self.configuration.width, self.configuration.height] = size;
            self.surface.configure(&gpu.device, &self.configuration);
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture) => return Ok(Some(texture)),
            CurrentSurfaceTexture::Suboptimal(texture) => {
                self.stale = true;
                return Ok(Some(texture));
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
            CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Validation => {
                self.stale = true
            }
            CurrentSurfaceTexture::Lost => {
                self.surface = create(renderer, &self.window)?;
                self.stale = true;
            }
        }
        Ok(None)
    }
}

fn create(renderer: &Renderer, window: &Arc<Window>) -> Result<wgpu::Surface<'static>, Error> {
    let created = renderer.gpu().instance.create_surface(window.clone());
    created.map_err(|error| Error::Window(error.to_string()))
}
