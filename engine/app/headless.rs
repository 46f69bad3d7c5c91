//! An app with no window: the caller supplies the clock and the input, and reads the picture back.

use super::runner::Runner;
use super::{App, Error, Input};
use crate::asset::Image;
use crate::render::{self, Renderer};
use crate::ui::Gui;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Runs an app a frame at a time with no display, for tests and screenshots.
///
/// ```
/// use ferrite::app::{Frame, Headless, Key};
///
/// let mut app = |frame: &mut Frame| {
///     if frame.input.pressed(Key::Escape) {
///         frame.close();
///     }
///     Ok(())
/// };
/// let mut host = Headless::new(ferrite::render::Renderer::new()?, [64, 36]);
/// host.input.set(Key::Escape, true);
/// host.frame(&mut app, 1.0 / 60.0)?;
/// assert!(host.closed());
/// # Ok::<(), ferrite::app::Error>(())
/// ```
pub struct Headless {
    /// The one that each frame is given.
    pub renderer: Renderer,
    /// The picture's size in pixels. It may change between frames.
    pub size: [u32; 2],
    /// For the next frame. What is held stays held.
    pub input: Input,
    /// Pixels to a point, as a display would report it.
    #[doc(hidden)]
    pub scale: f32,
    /// egui's events and dropped files for the next frame.
    #[doc(hidden)]
    pub events: egui::RawInput,
    runner: Runner,
    time: f64,
    target: Option<wgpu::Texture>,
}

impl Headless {
    /// With nothing pressed.
    pub fn new(renderer: Renderer, size: [u32; 2]) -> Self {
        Self {
            runner: Runner::new(Gui::new(&renderer, egui::Context::default(), FORMAT)),
            renderer,
            size,
            input: Input::default(),
            scale: 1.0,
            events: egui::RawInput::default(),
            time: 0.0,
            target: None,
        }
    }

    /// Runs one frame, `seconds` after the last. The first is given 0, as in a window.
    pub fn frame(&mut self, app: &mut impl App, seconds: f32) -> Result<(), Error> {
        self.check_size()?;
        self.time += f64::from(seconds);
        let pixels = egui::vec2(self.size[0] as f32, self.size[1] as f32);
        let points = pixels / (self.scale * self.runner.gui.context.zoom_factor());
        let mut events = self.events.take();
        events.time = Some(self.time);
        events.screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points));
        let viewport = events.viewports.entry(egui::ViewportId::ROOT).or_default();
        viewport.native_pixels_per_point = Some(self.scale);
        self.runner.cursor_captured = self.runner.requests.capture_cursor;
        self.runner.run(app, &mut self.renderer, &mut self.input, events, self.size).map(drop)
    }

    /// The app has called [`Frame::close`](super::Frame::close).
    pub fn closed(&self) -> bool {
        self.runner.requests.close
    }

    /// Waits for the last frame, and returns it as a window would show it.
    pub fn read(&mut self) -> Result<Image, Error> {
        let target = self.paint()?;
        let bytes = crate::gpu::block_on(self.renderer.gpu().read_texture(&target)?.bytes())?;
        Ok(Image::new(self.size, bytes.as_chunks().0.to_vec()))
    }

    /// Paints the last frame, as a window would, and does not wait for it.
    #[doc(hidden)]
    pub fn paint(&mut self) -> Result<wgpu::Texture, Error> {
        self.check_size()?;
        let [width, height] = self.size;
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
        self.target.take_if(|target| [target.width(), target.height()] != self.size);
        let new =
            || self.renderer.gpu().texture("headless ui", [width, height, 1], 1, FORMAT, usage);
        let target = self.target.get_or_insert_with(new).clone();
        self.runner.gui.paint(&mut self.renderer, &target)?;
        Ok(target)
    }

    fn check_size(&self) -> Result<(), render::Error> {
        let most = self.renderer.gpu().limits.max_texture_dimension_2d;
        let [width, height] = self.size;
        if self.size.iter().all(|side| (1..=most).contains(side)) {
            return Ok(());
        }
        Err(render::Error::Limit(format!(
            "cannot draw {width}x{height}: this adapter allows 1 to {most} pixels a side"
        )))
    }
}
