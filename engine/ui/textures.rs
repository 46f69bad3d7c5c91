//! Views and images as egui textures, each kept for as long as its source lives.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use crate::asset::{Image, ViewTarget};
use crate::render::Renderer;

/// Keyed by the source's address, which the weak reference keeps from being reused.
#[derive(Default)]
pub(super) struct Textures {
    views: HashMap<usize, (Weak<()>, wgpu::TextureView, egui::TextureId)>,
    images: HashMap<usize, (Weak<Image>, egui::TextureHandle)>,
}

impl Textures {
    pub fn view(
        &mut self,
        painter: &mut egui_wgpu::Renderer,
        renderer: &Renderer,
        view: &ViewTarget,
    ) -> Option<egui::TextureId> {
        let device = &renderer.gpu().device;
        let target = renderer.output(view)?;
        let filter = wgpu::FilterMode::Linear;
        let (_, bound, id) = self.views.entry(Arc::as_ptr(&view.0).addr()).or_insert_with(|| {
            (
                Arc::downgrade(&view.0),
                target.clone(),
                painter.register_native_texture(device, &target, filter),
            )
        });
        if *bound != target {
            painter.update_egui_texture_from_wgpu_texture(device, &target, filter, *id);
            *bound = target;
        }
        Some(*id)
    }

    pub fn image(&mut self, context: &egui::Context, image: &Arc<Image>) -> egui::TextureId {
        let (_, handle) = self.images.entry(Arc::as_ptr(image).addr()).or_insert_with(|| {
            let size = image.size().map(|side| side as usize);
            let pixels =
                egui::ColorImage::from_rgba_unmultiplied(size, image.pixels().as_flattened());
            (
                Arc::downgrade(image),
                context.load_texture("image", pixels, egui::TextureOptions::LINEAR),
            )
        });
        handle.id()
    }

    pub fn free_unused(&mut self, painter: &mut egui_wgpu::Renderer) {
        self.images.retain(|_, (source, _)| source.strong_count() > 0);
        for (_, (_, _, id)) in self.views.extract_if(|_, (source, ..)| source.strong_count() == 0) {
            painter.free_texture(&id);
        }
    }
}
