//! Compute and render passes that bind by name and count what they draw.

use std::ops::Range;
use std::sync::Arc;

use super::pipelines::Compiled;
use super::timer::Tally;
use super::{Binder, Gpu, Inputs, Program, Target};
use crate::wgsl::Module;

pub(crate) struct ComputePass<'r, 'a> {
    pub(super) raw: wgpu::ComputePass<'r>,
    pub(super) binder: &'r mut Binder<'a>,
    pub(super) module: Option<Arc<Module>>,
}

impl ComputePass<'_, '_> {
    pub fn dispatch(&mut self, program: Program, inputs: Inputs, [x, y, z]: [u32; 3]) {
        let bound =
            self.module.as_ref().and_then(|module| self.binder.bind(module, program, inputs));
        if let Some((Compiled::Compute(pipeline), group)) = bound {
            self.raw.set_pipeline(pipeline);
            self.raw.set_bind_group(0, &group, &[]);
            self.raw.dispatch_workgroups(x, y, z);
        }
    }

    /// One thread for each pixel of `destination`, which is bound under that name, in groups of 8 ×
    /// 8.
    pub fn fill(&mut self, program: Program, destination: &Target, inputs: Inputs) {
        let [width, height] = destination.size().map(|side| side.div_ceil(8));
        self.dispatch(program, &[&inputs, &("destination", destination)], [width, height, 1]);
    }
}

pub(crate) struct RenderPass<'r, 'a> {
    pub raw: wgpu::RenderPass<'r>,
    pub(super) binder: &'r mut Binder<'a>,
    pub(super) tally: Option<&'r mut Tally>,
    /// Whether the last pipeline asked for could be set.
    pub(super) ready: bool,
    pub(super) skipped: bool,
}

impl<'a> RenderPass<'_, 'a> {
    pub fn gpu(&self) -> &'a Gpu {
        self.binder.gpu
    }

    /// `shader` names a file in `shaders/passes`.
    pub fn set(&mut self, shader: &'static str, program: Program, inputs: Inputs) {
        self.ready = false;
        if let Some(module) = self.binder.module(shader) {
            self.set_module(&module, program, inputs);
        }
    }

    pub fn set_module(&mut self, module: &Arc<Module>, program: Program, inputs: Inputs) {
        self.ready = false;
        if let Some((Compiled::Raster(pipeline), group)) = self.binder.bind(module, program, inputs)
        {
            self.raw.set_pipeline(pipeline);
            self.raw.set_bind_group(0, &group, &[]);
            self.ready = !self.skipped;
        }
    }

    pub fn draw_strips(&mut self, vertices: u32, instances: Range<u32>) {
        if self.ready {
            self.tally
                .iter_mut()
                .for_each(|tally| tally.count(u64::from(vertices - 2) * instances.len() as u64));
            self.raw.draw(0..vertices, instances);
        }
    }

    pub fn draw_lines(&mut self, vertices: u32, instances: Range<u32>) {
        if self.ready {
            self.tally.iter_mut().for_each(|tally| tally.count(0));
            self.raw.draw(0..vertices, instances);
        }
    }

    pub fn draw_indexed(&mut self, indices: Range<u32>, instances: Range<u32>) {
        if self.ready {
            self.tally
                .iter_mut()
                .for_each(|tally| tally.count((indices.len() / 3 * instances.len()) as u64));
            self.raw.draw_indexed(indices, 0, instances);
        }
    }

    pub fn draw_indirect(&mut self, buffer: &wgpu::Buffer, draws: Range<u32>) {
        if self.ready {
            let offset = draws.start as usize * size_of::<wgpu::util::DrawIndexedIndirectArgs>();
            self.raw.multi_draw_indexed_indirect(buffer, offset as u64, draws.len() as u32);
            self.tally.iter_mut().for_each(|tally| tally.indirect.push(draws.clone()));
        }
    }
}
