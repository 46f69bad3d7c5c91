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
    target: Option<wgpu::Texture>,
}

impl Headless {
    pub fn new(renderer: Renderer, size: [u32; 2]) -> Self {
        let gui = Gui::new(&renderer, egui::Context::default(), FORMAT);
        Self {
            renderer,
            size,
            scale: 1.0,
            input: Input::default(),
            events: egui::RawInput::default(),
            gui,
            time: 0.0,
            target: None,
        }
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
        let points = egui::vec2(self.size[0] as f32, self.size[1] as f32)
            / (self.scale * self.context().zoom_factor());
        let mut events = self.events.take();
        events.time = Some(self.time);
        events.screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points));
        events.viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point =
            Some(self.scale);
        self.gui.run(app, &mut self.renderer, &mut self.input, events, self.size).map(drop)
    }

    /// Paints the last frame, as a window would, and does not wait for it.
    pub fn paint(&mut self) -> Result<wgpu::Texture, Failure> {
        self.check_size()?;
        let [width, height] = self.size;
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
        self.target.take_if(|target| [target.width(), target.height()] != self.size);
        let new =
            || self.renderer.gpu().texture("headless ui", [width, height, 1], 1, FORMAT, usage);
        let target = self.target.get_or_insert_with(new).clone();
        self.gui.paint(&mut self.renderer, &target)?;
        Ok(target)
    }

    /// The last frame, as a window would show it.
    pub fn read(&mut self) -> Result<Image, Failure> {
        let target = self.paint()?;
        Ok(Image::new(self.size, self.renderer.gpu().read_texture(&target)?.as_chunks().0.to_vec()))
    }

    fn check_size(&self) -> Result<(), Error> {
        let most = self.renderer.gpu().device.limits().max_texture_dimension_2d;
        let [width, height] = self.size;
        if self.size.iter().all(|side| (1..=most).contains(side)) {
            return Ok(());
        }
        Err(Error::Limit(format!(
            "cannot draw {width}x{height}: this adapter allows 1 to {most} pixels a side"
        )))
    }
}
