//! Turning a module into a pipeline: on the thread that needs it, or ahead of need on others.

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::JoinHandle;

use web_time::Instant;

use super::pipelines::Compiled;
use super::{Gpu, Program, Target};
use crate::wgsl::Module;

const PUSH_BACK: wgpu::DepthBiasState =
    wgpu::DepthBiasState { constant: -16, slope_scale: -1.0, clamp: 0.0 };

/// A browser does not say, and has no threads.
static CORES: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(0, usize::from));

/// One pipeline. The first thread to want it compiles it, and any other waits.
pub(super) struct Job {
    pub label: String,
    device: wgpu::Device,
    shader: wgpu::ShaderModule,
    program: Program,
    outcome: OnceLock<Result<Compiled, String>>,
}

impl Job {
    pub fn new(
        gpu: &Gpu,
        module: &Module,
        shader: &wgpu::ShaderModule,
        program: &Program,
    ) -> Arc<Self> {
        Arc::new(Self {
            label: format!("{} ({})", module.name(), program.entry),
            device: gpu.device.clone(),
            shader: shader.clone(),
            program: program.clone(),
            outcome: OnceLock::new(),
        })
    }

    pub fn finish(&self) -> &Result<Compiled, String> {
        self.outcome.get_or_init(|| {
            let Self { label, device, shader, program, .. } = self;
            let started = Instant::now();
            let outcome = catching_errors(device, || create(device, label, shader, program));
            let milliseconds = started.elapsed().as_millis();
            tracing::debug!("compiled {label} {:?} in {milliseconds} ms", program.overrides);
            outcome
        })
    }
}

/// What FXC or Metal says of a shader is an internal error.
/// A browser answers too late to be waited for, so its errors fail a later frame.
fn catching_errors<T>(device: &wgpu::Device, work: impl FnOnce() -> T) -> Result<T, String> {
    if cfg!(target_family = "wasm") {
        return Ok(work());
    }
    let invalid = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let internal = device.push_error_scope(wgpu::ErrorFilter::Internal);
    let made = work();
    let internal = pollster::block_on(internal.pop());
    let invalid = pollster::block_on(invalid.pop());
    internal.or(invalid).map_or(Ok(made), |error| Err(error.to_string()))
}

/// Threads of their own, so that nothing which a frame gives to rayon waits behind a compiler.
#[derive(Default)]
pub(super) struct Workers {
    queue: Arc<Mutex<Queue>>,
    threads: Vec<JoinHandle<()>>,
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<Arc<Job>>,
    added: usize,
    done: usize,
    workers: usize,
}

impl Workers {
    pub fn add(&mut self, job: Arc<Job>) {
        let mut queue = lock(&self.queue);
        queue.waiting.push_back(job);
        queue.added += 1;
        if queue.workers < *CORES {
            queue.workers += 1;
            let shared = self.queue.clone();
            self.threads.retain(|thread| !thread.is_finished());
            self.threads.push(std::thread::spawn(move || work_until_idle(&shared)));
        }
    }

    pub fn progress(&mut self) -> f32 {
        let mut queue = lock(&self.queue);
        if queue.workers == 0
            && let Some(job) = queue.waiting.pop_front()
        {
            job.finish();
            queue.done += 1;
        }
        if queue.done < queue.added {
            return queue.done as f32 / queue.added as f32;
        }
        queue.added = 0;
        queue.done = 0;
        1.0
    }
}

/// A driver may crash if the process ends while it is compiling.
impl Drop for Workers {
    fn drop(&mut self) {
        lock(&self.queue).waiting.clear();
        self.threads.drain(..).for_each(|thread| _ = thread.join());
    }
}

fn work_until_idle(shared: &Mutex<Queue>) {
    let mut queue = lock(shared);
    while let Some(job) = queue.waiting.pop_front() {
        drop(queue);
        job.finish();
        queue = lock(shared);
        queue.done += 1;
    }
    queue.workers -= 1;
}

fn lock(queue: &Mutex<Queue>) -> MutexGuard<'_, Queue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

fn create(
    device: &wgpu::Device,
    label: &str,
    module: &wgpu::ShaderModule,
    program: &Program,
) -> Compiled {
    let constants: Vec<_> =
        program.overrides.iter().map(|&(name, value)| (name, f64::from(value))).collect();
    let options =
        || wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
    let label = Some(label);
    let entry_point = Some(&*program.entry);
    let Some(raster) = &program.raster else {
        return Compiled::Compute(device.create_compute_pipeline(
            &wgpu::ComputePipelineDescriptor {
                label,
                layout: None,
                module,
                entry_point,
                compilation_options: options(),
                cache: None,
            },
        ));
    };
    Compiled::Raster(device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point,
            compilation_options: options(),
            buffers: raster.buffers,
        },
        primitive: raster.primitive,
        depth_stencil: raster.depth.map(|(compare, write)| wgpu::DepthStencilState {
            format: Target::DEPTH,
            depth_write_enabled: Some(write),
            depth_compare: Some(compare),
            stencil: Default::default(),
            bias: if raster.pushed_back { PUSH_BACK } else { Default::default() },
        }),
        multisample: Default::default(),
        fragment: raster.fragment.map(|entry| wgpu::FragmentState {
            module,
            entry_point: Some(entry),
            compilation_options: options(),
            targets: &raster.targets,
        }),
        multiview_mask: None,
        cache: None,
    }))
}
