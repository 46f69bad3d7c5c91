//! An app with no window: the caller supplies the clock and the input, and reads the picture back.

use super::{App, Failure, Gui};
use crate::asset::Image;
use crate::platform::Input;
use crate::render::{Error, Renderer};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub struct Headless {
    pub renderer: Renderer,
    pub size: [u32; 2],
    /// Pixels to a point, as a display would report it.
    pub scale: f32,
    /// Buttons for the next frame.
    pub input: Input,
    /// egui's events and dropped files for the next frame.
    pub events: egui::RawInput,
    gui: Gui,
    time: f64,
}

impl Headless {
    pub fn new(renderer: Renderer, size: [u32; 2]) -> Self {
        let gui = Gui::new(&renderer, egui::Context::default(), FORMAT);
        Self { renderer, size, scale: 1.0, input: Input::default(), events: egui::RawInput::default(), gui, time: 0.0 }
    }

    pub fn context(&self) -> &egui::Context {
        &self.gui.context
    }

    /// The app has called [`Frame::close`](super::Frame::close).
    pub fn closed(&self) -> bool {
        self.gui.closed
    }

    /// Runs one frame, `seconds` after the last.
    pub fn frame(&mut self, app: &mut impl App, seconds: f32) -> Result<(), Failure> {
        self.check_size()?;
        self.time += f64::from(seconds);
        let points = egui::vec2(self.size[0] as f32, self.size[1] as f32) / (self.scale * self.context().zoom_factor());
        let mut events = self.events.take();
        events.time = Some(self.time);
        events.screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points));
        events.viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point = Some(self.scale);
        self.gui.run(app, &mut self.renderer, &mut self.input, events, self.size).map(drop)
    }

    /// Paints the last frame, as a window would show it.
    pub fn read(&mut self) -> Result<Image, Failure> {
        self.check_size()?;
        let [width, height] = self.size;
        let extent = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        let gpu = self.renderer.gpu();
        let target = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("headless ui"),
            size: extent,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        self.gui.paint(&self.renderer, &target);

        let stride = (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("headless ui"),
            size: u64::from(stride) * u64::from(height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let mut encoder = gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("read ui") });
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(target.as_image_copy(), destination, extent);
        gpu.queue.submit([encoder.finish()]);
        // A failed mapping shows below, as a range that cannot be had.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
        let bytes = buffer.get_mapped_range(..)?;
        let rows = bytes.chunks(stride as usize).map(|row| row[..width as usize * 4].as_chunks().0);
        Ok(Image::new(self.size, rows.collect::<Vec<_>>().concat()))
    }

    fn check_size(&self) -> Result<(), Error> {
        let (most, [width, height]) = (self.renderer.gpu().device.limits().max_texture_dimension_2d, self.size);
        if self.size.iter().all(|side| (1..=most).contains(side)) {
            return Ok(());
        }
        Err(Error::Limit(format!("cannot draw {width}x{height}: this adapter allows 1 to {most} pixels a side")))
    }
}
