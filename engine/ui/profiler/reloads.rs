//! Noticing a shader's reload. The frames after one compile pipelines, fill the shadow caches again
//! and bake the bounced light again, none of which is what the edit costs.

use std::sync::Arc;

use crate::render::{Renderer, View};

/// The addresses of a view's 2D shaders and passes, as compiled. A reload gives each a new one.
pub(super) fn own_shaders(view: &View) -> Vec<usize> {
    view.shaders().map(|shader| Arc::as_ptr(&shader.compiled()).addr()).collect()
}

#[derive(Default)]
pub(super) struct Reloads {
    /// Of the engine's shaders, which any view's frame may have reloaded.
    generation: Option<u32>,
    /// How far the bake that a reload began had got.
    baked: Option<f32>,
}

impl Reloads {
    /// Call it after drawing `view`. `before` is what [`own_shaders`] gave before that.
    pub fn is_recovering(&mut self, renderer: &Renderer, view: &View, before: &[usize]) -> bool {
        let generation = renderer.shader_generation();
        let is_reloaded = self.generation.replace(generation).is_some_and(|it| it != generation);
        let settings = view.settings.in_effect();
        let bakes = settings.bounced_light.enabled && !settings.reference.enabled;
        let progress = renderer.progress(view);
        // If it has stalled or begun again, the scene is the cause, and that is a cost to be seen.
        let is_rebaking = is_reloaded || self.baked.is_some_and(|baked| progress > baked);
        self.baked = (bakes && is_rebaking && progress < 1.0).then_some(progress);
        is_rebaking || own_shaders(view) != before
    }

    pub fn is_baking(&self) -> bool {
        self.baked.is_some()
    }
}
