//! Keeps egui's textures on the GPU, and paints its frames.

use std::sync::Arc;

use super::textures::Textures;
use crate::asset::{Image, ViewTarget};
use crate::render::{Error, Renderer};

pub(crate) struct Gui {
    pub context: egui::Context,
    painter: egui_wgpu::Renderer,
    textures: Textures,
    shapes: Vec<egui::epaint::ClippedShape>,
    screen: egui_wgpu::ScreenDescriptor,
    /// egui has let go of these, but the shapes still to be painted may use them.
    retired: Vec<egui::TextureId>,
    /// The renderer keeps this interface's timer under it.
    identity: Arc<()>,
}

impl Gui {
    pub fn new(renderer: &Renderer, context: egui::Context, format: wgpu::TextureFormat) -> Self {
        context.set_fonts(super::fonts());
        // The profiler's panels are dark, whatever the system's theme is.
        context.set_theme(egui::Theme::Dark);
        // Dithering is a hash for every pixel, which a CPU cannot spare.
        let options = egui_wgpu::RendererOptions {
            dithering: !renderer.adapter().software,
            ..Default::default()
        };
        Self {
            context,
            painter: egui_wgpu::Renderer::new(&renderer.gpu().device, format, options),
            textures: Textures::default(),
            shapes: Vec::new(),
            screen: egui_wgpu::ScreenDescriptor { size_in_pixels: [1, 1], pixels_per_point: 1.0 },
            retired: Vec::new(),
            identity: Default::default(),
        }
    }

    pub fn view_texture(
        &mut self,
        renderer: &Renderer,
        view: &ViewTarget,
    ) -> Option<egui::TextureId> {
        self.textures.view(&mut self.painter, renderer, view)
    }

    pub fn image_texture(&mut self, image: &Arc<Image>) -> egui::TextureId {
        self.textures.image(&self.context, image)
    }

    /// Frees the textures that the last frame let go of, and tells egui how large one may be.
    pub fn begin_frame(&mut self, renderer: &Renderer, events: &mut egui::RawInput) {
        self.retired.drain(..).for_each(|id| self.painter.free_texture(&id));
        self.textures.free_unused(&mut self.painter);
        let longest_side = renderer.gpu().limits.max_texture_dimension_2d;
        events.max_texture_side = Some(longest_side as usize);
    }

    /// Takes the textures and shapes out of `output`, for [`Self::paint`].
    pub fn end_frame(
        &mut self,
        renderer: &Renderer,
        output: &mut egui::FullOutput,
        size: [u32; 2],
    ) {
        let gpu = renderer.gpu();
        for (id, changes) in output.textures_delta.set.drain() {
            for change in changes.iter() {
                self.painter.update_texture(&gpu.device, &gpu.queue, id, change);
            }
        }
        self.retired.extend(output.textures_delta.free.drain());
        self.shapes = std::mem::take(&mut output.shapes);
        self.screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: size,
            pixels_per_point: output.pixels_per_point,
        };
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
