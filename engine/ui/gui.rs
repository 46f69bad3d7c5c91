//! Runs one frame of an app through egui, and paints the result.

use super::textures::Textures;
use super::{App, Failure, Frame};
use crate::platform::Input;
use crate::render::{Error, Renderer};

pub(crate) struct Gui {
    pub context: egui::Context,
    /// The app has asked to end.
    pub closed: bool,
    pub vsync: bool,
    pub(super) painter: egui_wgpu::Renderer,
    pub(super) textures: Textures,
    shapes: Vec<egui::epaint::ClippedShape>,
    screen: egui_wgpu::ScreenDescriptor,
    /// egui has let go of these, but the shapes still to be painted may use them.
    retired: Vec<egui::TextureId>,
    time: Option<f64>,
    /// The renderer keeps this interface's timer under it.
    identity: std::sync::Arc<()>,
}

impl Gui {
    pub fn new(renderer: &Renderer, context: egui::Context, format: wgpu::TextureFormat) -> Self {
        context.set_fonts(super::fonts());
        // Dithering is a hash for every pixel, which a CPU cannot spare.
        let options = egui_wgpu::RendererOptions {
            dithering: !renderer.adapter().software,
            ..Default::default()
        };
        Self {
            context,
            closed: false,
            vsync: true,
            painter: egui_wgpu::Renderer::new(&renderer.gpu().device, format, options),
            textures: Textures::default(),
            shapes: Vec::new(),
            screen: egui_wgpu::ScreenDescriptor { size_in_pixels: [1, 1], pixels_per_point: 1.0 },
            retired: Vec::new(),
            time: None,
            identity: Default::default(),
        }
    }

    /// Gives back what egui asks of the platform. The shapes stay here for [`Self::paint`].
    pub fn run(
        &mut self,
        app: &mut impl App,
        renderer: &mut Renderer,
        input: &mut Input,
        mut events: egui::RawInput,
        size: [u32; 2],
    ) -> Result<egui::FullOutput, Failure> {
        self.retired.drain(..).for_each(|id| self.painter.free_texture(&id));
        self.textures.free_unused(&mut self.painter);
        events.max_texture_side =
            Some(renderer.gpu().device.limits().max_texture_dimension_2d as usize);
        let now = events.time.unwrap_or_default();
        let mut seconds = (now - self.time.replace(now).unwrap_or(now)) as f32;

        let mut result = Ok(());
        let mut output = self.context.clone().run_ui(events, |ui| {
            if result.is_ok() {
                let seconds = std::mem::take(&mut seconds);
                result = app.frame(ui, &mut Frame { renderer, input, size, seconds, gui: self });
                input.end_frame();
            }
        });

        let gpu = renderer.gpu();
        for (id, changes) in output.textures_delta.set.drain() {
            changes.iter().for_each(|change| {
                self.painter.update_texture(&gpu.device, &gpu.queue, id, change)
            });
        }
        self.retired.extend(output.textures_delta.free.drain());
        self.shapes = std::mem::take(&mut output.shapes);
        self.screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: size,
            pixels_per_point: output.pixels_per_point,
        };
        result.map(|()| output)
    }

    /// Draws the last frame over black.
    pub fn paint(&mut self, renderer: &mut Renderer, target: &wgpu::Texture) -> Result<(), Error> {
        // egui's painter panics on a lost device.
        renderer.gpu().poll()?;
        let meshes = self.context.tessellate(self.shapes.clone(), self.screen.pixels_per_point);
        let triangles = meshes.iter().map(|clipped| match &clipped.primitive {
            egui::epaint::Primitive::Mesh(mesh) => mesh.indices.len() as u64 / 3,
            egui::epaint::Primitive::Callback(_) => 0,
        });
        let (gpu, timer) = renderer.interface_timer(&self.identity);
        timer.submit_pass(gpu, "egui", triangles, |encoder, timestamp_writes| {
            // Only paint callbacks, which nothing here uses, have command buffers of their own to
            // return.
            self.painter.update_buffers(&gpu.device, &gpu.queue, encoder, &meshes, &self.screen);
            let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some("ui"),
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: &target.create_view(&wgpu::TextureViewDescriptor {
                        label: Some("ui"),
                        ..Default::default()
                    }),
                    depth_slice: None,
                    resolve_target: None,
                    ops: wgpu::Operations {
                        load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                        store: wgpu::StoreOp::Store,
                    },
                })],
                timestamp_writes,
                ..Default::default()
            });
            self.painter.render(&mut pass.forget_lifetime(), &meshes, &self.screen);
        });
        gpu.check()
    }
}
