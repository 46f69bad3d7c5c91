//! What a pass uses to do its work: targets, uniforms, dispatches and draws, all labelled and
//! timed.

use std::sync::Arc;

use bytemuck::Pod;
use wgpu::BufferUsages as Usage;

use super::pass::{ComputePass, RenderPass};
use super::{Binder, Gpu, Pool, Resource, Target, Timer};
use crate::error::Error;
use crate::wgsl::Module;

/// Records one frame of one view.
pub(crate) struct Recorder<'a> {
    binder: Binder<'a>,
    pool: &'a mut Pool,
    timer: &'a mut Timer,
    pub encoder: wgpu::CommandEncoder,
    /// Passes with these names clear their targets, if they would, and do nothing else.
    pub skipped: &'a [String],
}

/// What a render pass draws to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Attachments<'a> {
    pub colors: &'a [Target],
    /// A bit for each of `colors` whose slot is left empty.
    pub left_out: u32,
    /// Follows `colors`, and always starts from zero.
    pub mask: Option<&'a Target>,
    pub depth: Option<&'a wgpu::TextureView>,
    /// Start from zero: transparent black, and the far plane.
    pub clear: bool,
    /// Even with `clear`.
    pub keeps_depth: bool,
    /// Depth is only tested, so shaders may sample it too.
    pub read_only_depth: bool,
}

impl<'a> Attachments<'a> {
    /// One colour target, which keeps what it holds.
    pub fn onto(target: &'a Target) -> Self {
        Self { colors: std::slice::from_ref(target), ..Self::default() }
    }
}

impl<'a> Recorder<'a> {
    pub fn new(label: &str, binder: Binder<'a>, pool: &'a mut Pool, timer: &'a mut Timer) -> Self {
        let encoder = binder
            .gpu
            .device
            .create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(label) });
        Self { binder, pool, timer, encoder, skipped: &[] }
    }

    pub fn gpu(&self) -> &'a Gpu {
        self.binder.gpu
    }

    pub fn target(
        &mut self,
        name: &'static str,
        size: [u32; 2],
        format: wgpu::TextureFormat,
    ) -> Target {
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

    pub fn pyramid(&mut self, name: &'static str, size: [u32; 2]) -> Target {
        self.pool.pyramid(self.binder.gpu, name, size)
    }

    /// A target that keeps its contents for as long as `owner` lives.
    pub fn owned_target(
        &mut self,
        owner: &Arc<()>,
        label: &str,
        size: [u32; 2],
        format: wgpu::TextureFormat,
    ) -> Target {
        self.pool.owned_target(self.binder.gpu, owner, label, size, format)
    }

    /// A target of the same size and format, for one pass's use. It is none of `busy`.
    pub fn spare_like(&mut self, model: &Target, busy: &[Target]) -> Target {
        self.pool.spare_like(self.binder.gpu, model, busy)
    }

    /// A target that some pass has made, by its label.
    pub fn find_target(&self, label: &str) -> Option<Target> {
        self.pool.targets().find(|(other, _)| other == label).map(|(_, target)| target.clone())
    }

    /// Uploads land before any pass runs, so each value in a frame needs a name or number of its
    /// own.
    pub fn uniform(&mut self, name: (&'static str, usize), value: &impl Pod) -> Resource {
        let bytes = bytemuck::bytes_of(value);
        let gpu = self.binder.gpu;
        Resource::Buffer(self.pool.upload(gpu, name, bytes, gpu.uniform_usage()))
    }

    /// A list that shaders read as storage or as vertices, in a buffer with `room` for at least
    /// that many.
    pub fn list<T: Pod>(
        &mut self,
        name: &'static str,
        elements: &[T],
        room: usize,
    ) -> wgpu::Buffer {
        self.numbered_list((name, 0), elements, room)
    }

    pub fn numbered_list<T: Pod>(
        &mut self,
        name: (&'static str, usize),
        elements: &[T],
        room: usize,
    ) -> wgpu::Buffer {
        let usage = Usage::STORAGE | Usage::VERTEX;
        self.pool.buffer(self.binder.gpu, name, room * size_of::<T>(), usage);
        self.pool.upload(self.binder.gpu, name, bytemuck::cast_slice(elements), usage)
    }

    /// Storage for a pass to fill.
    pub fn scratch(&mut self, name: &'static str, bytes: usize, usage: Usage) -> wgpu::Buffer {
        self.pool.buffer(self.binder.gpu, (name, 0), bytes, usage | Usage::STORAGE)
    }

    /// `shader` names a file in `shaders/passes`.
    pub fn compute(&mut self, name: &str, shader: &'static str) -> ComputePass<'_, 'a> {
        let module = self.binder.module(shader);
        self.compute_module(name, module)
    }

    /// With no module, the pass is timed and does nothing.
    pub fn compute_module(
        &mut self,
        name: &str,
        module: Option<Arc<Module>>,
    ) -> ComputePass<'_, 'a> {
        let module = module.filter(|_| !self.skips(name));
        let (queries, _) = self.timer.begin_pass(name);
        let raw =
            begin_compute(self.binder.gpu, &mut self.encoder, name, queries.as_ref(), [true; 2]);
        ComputePass { raw, module, binder: &mut self.binder }
    }

    fn skips(&self, pass: &str) -> bool {
        self.skipped.iter().any(|skipped| skipped == pass)
    }

    /// Fails the frame when it is submitted, unless something else has already.
    pub fn fail(&mut self, error: Error) {
        self.binder.failure.get_or_insert(error);
    }

    /// Copies cannot be timed themselves, so two empty passes stand either side.
    pub fn copy(&mut self, name: &str, record: impl FnOnce(&mut wgpu::CommandEncoder)) {
        let (queries, _) = self.timer.begin_pass(name);
        drop(begin_compute(
            self.binder.gpu,
            &mut self.encoder,
            name,
            queries.as_ref(),
            [true, false],
        ));
        record(&mut self.encoder);
        drop(begin_compute(
            self.binder.gpu,
            &mut self.encoder,
            name,
            queries.as_ref(),
            [false, true],
        ));
    }

    /// Copies the first mip to a target of the same size and format.
    pub fn copy_target(&mut self, name: &str, from: &Target, to: &Target) {
        let [from, to] = [from, to].map(Target::texture);
        self.copy(name, |encoder| {
            encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
        });
    }

    /// Counts toward the last pass some work that was done before it was opened.
    #[cfg(feature = "markup")]
    pub fn add_cpu_time(&mut self, time: std::time::Duration) {
        self.timer.backdate_pass(time);
    }

    pub fn render(&mut self, name: &str, attachments: Attachments) -> RenderPass<'_, 'a> {
        fn operations<Value: Default>(clear: bool) -> wgpu::Operations<Value> {
            let load =
                if clear { wgpu::LoadOp::Clear(Value::default()) } else { wgpu::LoadOp::Load };
            wgpu::Operations { load, store: wgpu::StoreOp::Store }
        }
        let Attachments { colors, left_out, mask, depth, clear, keeps_depth, read_only_depth } =
            attachments;
        let colors =
            colors.iter().map(|target| (target, clear)).chain(mask.map(|mask| (mask, true)));
        let colors = colors.enumerate().map(|(slot, (Target { view, .. }, clear))| {
            let ops = operations(clear);
            let attachment = wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops,
            };
            (left_out >> slot & 1 == 0).then_some(attachment)
        });
        let skipped = self.skips(name);
        let (queries, tally) = self.timer.begin_pass(name);
        let raw = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(name),
            color_attachments: &colors.collect::<Vec<_>>(),
            depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: (!read_only_depth).then(|| operations(clear && !keeps_depth)),
                stencil_ops: None,
            }),
            timestamp_writes: queries.as_ref().map(|(query_set, first)| {
                wgpu::RenderPassTimestampWrites {
                    query_set,
                    beginning_of_pass_write_index: Some(*first),
                    end_of_pass_write_index: Some(first + 1),
                }
            }),
            ..Default::default()
        });
        RenderPass { raw, binder: &mut self.binder, tally, ready: false, skipped }
    }

    /// Submits nothing if any pass failed, or if the frame is only a plan.
    /// `indirect` holds the draws that the profile counts.
    pub fn submit(mut self, indirect: &wgpu::Buffer) -> Result<(), Error> {
        let is_a_plan = self.binder.is_planning();
        let Binder { gpu, failure, .. } = self.binder;
        failure.map_or(Ok(()), Err)?;
        if is_a_plan {
            self.timer.abandon_frame();
            return Ok(());
        }
        self.timer.keep_draws(gpu, &mut self.encoder, indirect);
        let commands = self.encoder.finish();
        gpu.check()?;
        gpu.queue.submit([commands]);
        gpu.check()
    }
}

fn begin_compute<'e>(
    gpu: &Gpu,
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
    let descriptor = wgpu::ComputePassDescriptor { label: Some(name), timestamp_writes };
    let mut pass = encoder.begin_compute_pass(&descriptor);
    if gpu.may_be_metal && queries.is_some() {
        gpu.timestamps.occupy(&gpu.device, &mut pass);
    }
    pass
}
