//! What a pass uses to do its work: targets, uniforms, dispatches and draws, all labelled and timed.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::Pod;
use wgpu::BufferUsages as Usage;

use super::pipelines::Compiled;
use super::timer::Tally;
use super::{Gpu, Library, Module, Pipelines, Pool, Program, Resource, Target, Timer};
use crate::render::Error;

/// Resources for one dispatch or draw, under the names that its WGSL gives them.
type Bindings<'a> = &'a [(&'a str, Resource)];

/// Finds pipelines, and binds their resources by name.
pub(crate) struct Binder<'a> {
    gpu: &'a Gpu,
    library: &'a mut Library,
    pipelines: &'a mut Pipelines,
    shared: HashMap<&'static str, Resource>,
    /// The first thing to go wrong. It is kept for the frame's end, so that passes need not check each step.
    failure: Option<Error>,
}

impl<'a> Binder<'a> {
    pub fn new(gpu: &'a Gpu, library: &'a mut Library, pipelines: &'a mut Pipelines) -> Self {
        Self { gpu, library, pipelines, shared: HashMap::new(), failure: None }
    }

    fn keep_failure<T>(failure: &mut Option<Error>, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| _ = failure.get_or_insert(error)).ok()
    }

    fn module(&mut self, shader: &'static str) -> Option<Arc<Module>> {
        Self::keep_failure(&mut self.failure, self.library.module(shader))
    }

    fn bind(&mut self, module: &Arc<Module>, program: Program, own: Bindings) -> Option<(&Compiled, wgpu::BindGroup)> {
        let find = |name: &str| {
            own.iter().find(|(key, _)| *key == name).map(|(_, found)| found).or_else(|| self.shared.get(name)).cloned()
        };
        let pipeline = Self::keep_failure(&mut self.failure, self.pipelines.get(self.gpu, module, program))?;
        let group = Self::keep_failure(&mut self.failure, pipeline.bind_group(self.gpu, find))?;
        Some((&pipeline.compiled, group))
    }
}

/// Records one frame of one view.
pub(crate) struct Recorder<'a> {
    binder: Binder<'a>,
    pool: &'a mut Pool,
    timer: &'a mut Timer,
    pub encoder: wgpu::CommandEncoder,
}

/// What a render pass draws to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Attachments<'a> {
    pub colors: &'a [Target],
    pub depth: Option<&'a wgpu::TextureView>,
    /// Start from zero: transparent black, and the far plane.
    pub clear: bool,
    /// Depth is only tested, so shaders may sample it too.
    pub read_only_depth: bool,
}

impl<'a> Recorder<'a> {
    pub fn new(label: &str, binder: Binder<'a>, pool: &'a mut Pool, timer: &'a mut Timer) -> Self {
        pool.next_frame();
        let encoder = binder.gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(label) });
        Self { binder, pool, timer, encoder }
    }

    pub fn gpu(&self) -> &'a Gpu {
        self.binder.gpu
    }

    /// Offers a resource to every later pass that declares its name.
    pub fn share(&mut self, name: &'static str, resource: impl Into<Resource>) {
        self.binder.shared.insert(name, resource.into());
    }

    pub fn target(&mut self, name: &'static str, size: [u32; 2], format: wgpu::TextureFormat) -> Target {
        self.numbered_target((name, 0), [size[0], size[1], 1], format)
    }

    pub fn numbered_target(
        &mut self,
        name: (&'static str, usize),
        size: [u32; 3],
        format: wgpu::TextureFormat,
    ) -> Target {
        self.pool.target(self.binder.gpu, name, size, format)
    }

    /// Uploads land before any pass runs, so each value in a frame needs a name or number of its own.
    pub fn uniform(&mut self, name: (&'static str, usize), value: &impl Pod) -> Resource {
        Resource::Buffer(self.pool.upload(self.binder.gpu, name, bytemuck::bytes_of(value), Usage::UNIFORM))
    }

    /// A list that shaders read as storage or as vertices, in a buffer with `room` for at least that many.
    pub fn list<T: Pod>(&mut self, name: &'static str, elements: &[T], room: usize) -> wgpu::Buffer {
        let usage = Usage::STORAGE | Usage::VERTEX;
        self.pool.buffer(self.binder.gpu, (name, 0), room * size_of::<T>(), usage);
        self.pool.upload(self.binder.gpu, (name, 0), bytemuck::cast_slice(elements), usage)
    }

    /// Storage for a pass to fill.
    pub fn scratch(&mut self, name: &'static str, bytes: usize, usage: Usage) -> wgpu::Buffer {
        self.pool.buffer(self.binder.gpu, (name, 0), bytes, usage | Usage::STORAGE)
    }

    /// `shader` names a file in `shaders/passes`.
    pub fn compute(&mut self, name: &str, shader: &'static str) -> ComputePass<'_, 'a> {
        let (queries, _) = self.timer.begin_pass(name);
        let raw = begin_compute(&mut self.encoder, name, queries.as_ref(), [true; 2]);
        ComputePass { raw, module: self.binder.module(shader), binder: &mut self.binder }
    }

    /// Copies cannot be timed themselves, so two empty passes stand either side.
    pub fn copy(&mut self, name: &str, record: impl FnOnce(&mut wgpu::CommandEncoder)) {
        let (queries, _) = self.timer.begin_pass(name);
        drop(begin_compute(&mut self.encoder, name, queries.as_ref(), [true, false]));
        record(&mut self.encoder);
        drop(begin_compute(&mut self.encoder, name, queries.as_ref(), [false, true]));
    }

    pub fn render(&mut self, name: &str, attachments: Attachments) -> RenderPass<'_, 'a> {
        fn operations<Value: Default>(clear: bool) -> wgpu::Operations<Value> {
            let load = if clear { wgpu::LoadOp::Clear(Value::default()) } else { wgpu::LoadOp::Load };
            wgpu::Operations { load, store: wgpu::StoreOp::Store }
        }
        let Attachments { colors, depth, clear, read_only_depth } = attachments;
        let colors = colors.iter().map(|Target { view, .. }| {
            Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: operations(clear),
            })
        });
        let (queries, tally) = self.timer.begin_pass(name);
        let raw = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(name),
            color_attachments: &colors.collect::<Vec<_>>(),
            depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: (!read_only_depth).then(|| operations(clear)),
                stencil_ops: None,
            }),
            timestamp_writes: queries.as_ref().map(|(query_set, first)| wgpu::RenderPassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: Some(*first),
                end_of_pass_write_index: Some(first + 1),
            }),
            ..Default::default()
        });
        RenderPass { raw, binder: &mut self.binder, tally, ready: false }
    }

    /// Submits nothing if any pass failed. `indirect` holds the draws that the profile counts.
    pub fn submit(mut self, indirect: &wgpu::Buffer) -> Result<(), Error> {
        let Binder { gpu, failure, .. } = self.binder;
        failure.map_or(Ok(()), Err)?;
        self.timer.resolve(gpu, &mut self.encoder, indirect);
        let commands = self.encoder.finish();
        gpu.check()?;
        gpu.queue.submit([commands]);
        gpu.check()
    }
}

fn begin_compute<'e>(
    encoder: &'e mut wgpu::CommandEncoder,
    name: &str,
    queries: Option<&(wgpu::QuerySet, u32)>,
    [start, end]: [bool; 2],
) -> wgpu::ComputePass<'e> {
    let timestamp_writes = queries.map(|(query_set, first)| wgpu::ComputePassTimestampWrites {
        query_set,
        beginning_of_pass_write_index: start.then_some(*first),
        end_of_pass_write_index: end.then_some(first + 1),
    });
    encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(name), timestamp_writes })
}

pub(crate) struct ComputePass<'r, 'a> {
    raw: wgpu::ComputePass<'r>,
    binder: &'r mut Binder<'a>,
    module: Option<Arc<Module>>,
}

impl ComputePass<'_, '_> {
    pub fn dispatch(&mut self, program: Program, bindings: Bindings, [x, y, z]: [u32; 3]) {
        let bound = self.module.as_ref().and_then(|module| self.binder.bind(module, program, bindings));
        if let Some((Compiled::Compute(pipeline), group)) = bound {
            self.raw.set_pipeline(pipeline);
            self.raw.set_bind_group(0, &group, &[]);
            self.raw.dispatch_workgroups(x, y, z);
        }
    }

    /// One thread for each pixel of `destination`, which is bound under that name, in groups of 8 × 8.
    pub fn fill(&mut self, program: Program, destination: &Target, bindings: Bindings) {
        let [width, height] = destination.size().map(|side| side.div_ceil(8));
        self.dispatch(program, &[bindings, &[("destination", destination.into())]].concat(), [width, height, 1]);
    }
}

pub(crate) struct RenderPass<'r, 'a> {
    pub raw: wgpu::RenderPass<'r>,
    binder: &'r mut Binder<'a>,
    tally: Option<&'r mut Tally>,
    /// Whether the last pipeline asked for could be set.
    ready: bool,
}

impl<'a> RenderPass<'_, 'a> {
    pub fn gpu(&self) -> &'a Gpu {
        self.binder.gpu
    }

    /// `shader` names a file in `shaders/passes`.
    pub fn set(&mut self, shader: &'static str, program: Program, bindings: Bindings) {
        self.ready = false;
        if let Some(module) = self.binder.module(shader) {
            self.set_module(&module, program, bindings);
        }
    }

    pub fn set_module(&mut self, module: &Arc<Module>, program: Program, bindings: Bindings) {
        self.ready = false;
        if let Some((Compiled::Raster(pipeline), group)) = self.binder.bind(module, program, bindings) {
            self.raw.set_pipeline(pipeline);
            self.raw.set_bind_group(0, &group, &[]);
            self.ready = true;
        }
    }

    pub fn draw_strips(&mut self, vertices: u32, instances: Range<u32>) {
        if self.ready {
            self.tally.iter_mut().for_each(|tally| tally.count(u64::from(vertices - 2) * instances.len() as u64));
            self.raw.draw(0..vertices, instances);
        }
    }

    pub fn draw_indexed(&mut self, indices: Range<u32>, instances: Range<u32>) {
        if self.ready {
            self.tally.iter_mut().for_each(|tally| tally.count((indices.len() / 3 * instances.len()) as u64));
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
