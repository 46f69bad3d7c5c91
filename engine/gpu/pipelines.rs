//! Pipelines and bind groups, made on first use and kept.

use std::borrow::Cow;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::compiling::{Job, Workers};
use super::{Gpu, Residents, Target, old_lavapipe};
use crate::error::Error;
use crate::wgsl::Module;

/// Anything that a shader binds.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Resource {
    Buffer(wgpu::Buffer),
    Texture(wgpu::TextureView),
    Sampler(wgpu::Sampler),
}

impl From<&wgpu::Buffer> for Resource {
    fn from(buffer: &wgpu::Buffer) -> Self {
        Self::Buffer(buffer.clone())
    }
}

impl From<&Target> for Resource {
    fn from(target: &Target) -> Self {
        Self::Texture(target.view.clone())
    }
}

impl Resource {
    /// All of a target's layers.
    pub fn layers(target: &Target) -> Self {
        Self::Texture(target.array.clone())
    }
}

/// Which pipeline to make of a module.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Program {
    /// A compute entry point, or the vertex entry point if there is a `raster`.
    pub(super) entry: Cow<'static, str>,
    pub(super) raster: Option<Raster>,
    pub(super) overrides: Vec<(&'static str, u32)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Raster {
    pub fragment: Option<&'static str>,
    pub buffers: &'static [Option<wgpu::VertexBufferLayout<'static>>],
    pub primitive: wgpu::PrimitiveState,
    /// The test, and whether to write.
    pub depth: Option<(wgpu::CompareFunction, bool)>,
    /// Leaves a depth just behind the surface, so that the surface itself passes a later test.
    pub pushed_back: bool,
    pub targets: Vec<Option<wgpu::ColorTargetState>>,
}

impl Raster {
    /// Four-vertex strips into one colour target.
    pub fn quads(fragment: &'static str, blend: Option<wgpu::BlendState>) -> Self {
        Self {
            fragment: Some(fragment),
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            targets: vec![Some(wgpu::ColorTargetState { blend, ..Target::COLOR.into() })],
            ..Self::default()
        }
    }
}

impl Program {
    pub fn compute(entry: impl Into<Cow<'static, str>>) -> Self {
        Self { entry: entry.into(), raster: None, overrides: Vec::new() }
    }

    pub fn raster(vertex: &'static str, raster: Raster) -> Self {
        Self { entry: vertex.into(), raster: Some(raster), overrides: Vec::new() }
    }

    /// Sets one of the module's `override` constants.
    pub fn with(mut self, name: &'static str, value: impl Into<u32>) -> Self {
        self.overrides.push((name, value.into()));
        self
    }
}

#[derive(Clone)]
pub(super) enum Compiled {
    Compute(wgpu::ComputePipeline),
    Raster(wgpu::RenderPipeline),
}

pub(super) struct Pipeline {
    label: String,
    pub compiled: Compiled,
    layout: wgpu::BindGroupLayout,
    bindings: Vec<(u32, String)>,
    bind_groups: FxHashMap<Vec<Resource>, wgpu::BindGroup>,
}

#[derive(Default)]
pub(crate) struct Pipelines {
    /// The frame that is being recorded only says which pipelines it wants.
    pub is_planning: bool,
    modules: Residents<Module, Variants>,
    workers: Workers,
    allocations_seen: u64,
}

/// The pipelines of one module.
struct Variants {
    shader: wgpu::ShaderModule,
    ready: FxHashMap<Program, Pipeline>,
    started: FxHashMap<Program, Arc<Job>>,
}

impl Variants {
    fn new(gpu: &Gpu, module: &Module) -> Self {
        let source = wgpu::ShaderSource::Wgsl(match gpu.is_old_lavapipe {
            true => old_lavapipe::with_few_uniforms(&module.wgsl).into(),
            false if cfg!(target_family = "wasm") => for_a_browser(module).into(),
            false => module.wgsl.as_str().into(),
        });
        let descriptor = wgpu::ShaderModuleDescriptor { label: Some(module.name()), source };
        let shader = gpu.device.create_shader_module(descriptor);
        Self { shader, ready: FxHashMap::default(), started: FxHashMap::default() }
    }
}

/// Browsers refuse to sample a texture under a branch, which every other compiler allows.
pub(crate) fn for_a_browser(module: &Module) -> String {
    format!("diagnostic(off, derivative_uniformity); {}", module.wgsl)
}

impl Pipelines {
    /// Bind groups keep their resources alive.
    /// A new buffer or texture often replaces an old one, so they go then.
    pub fn sweep(&mut self, gpu: &Gpu) {
        self.modules.sweep();
        if std::mem::replace(&mut self.allocations_seen, gpu.allocations()) != gpu.allocations() {
            let pipelines =
                self.modules.values_mut().flat_map(|variants| variants.ready.values_mut());
            pipelines.for_each(|pipeline| pipeline.bind_groups.clear());
        }
    }

    pub(super) fn get(
        &mut self,
        gpu: &Gpu,
        module: &Arc<Module>,
        program: Program,
    ) -> Result<&mut Pipeline, Error> {
        let Variants { shader, ready, started } =
            self.modules.get_or_insert(module, || Variants::new(gpu, module));
        Ok(match ready.entry(program) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let program = entry.key();
                let new = || Job::new(gpu, module, shader, program);
                let job = started.remove(program).unwrap_or_else(new);
                let pipeline = Pipeline::new(module, program, &job)?;
                entry.insert(pipeline)
            }
        })
    }

    pub(super) fn start_compiling(&mut self, gpu: &Gpu, module: &Arc<Module>, program: Program) {
        let Variants { shader, ready, started } =
            self.modules.get_or_insert(module, || Variants::new(gpu, module));
        if !ready.contains_key(&program) && !started.contains_key(&program) {
            let job = Job::new(gpu, module, shader, &program);
            self.workers.add(job.clone());
            started.insert(program, job);
        }
    }

    /// Of those that have been started since it last was 1.
    pub fn progress(&mut self) -> f32 {
        self.workers.progress()
    }
}

impl Pipeline {
    fn new(module: &Module, program: &Program, job: &Job) -> Result<Self, Error> {
        let failed = |error| Error::Shader(format!("{}: {error}", module.name()));
        let compiled = job.finish().as_ref().map_err(failed)?.clone();
        let layout = match &compiled {
            Compiled::Compute(pipeline) => pipeline.get_bind_group_layout(0),
            Compiled::Raster(pipeline) => pipeline.get_bind_group_layout(0),
        };
        let label = job.label.clone();
        let fragment = program.raster.as_ref().and_then(|raster| raster.fragment);
        let bindings = module.bindings(&[&program.entry, fragment.unwrap_or_default()]);
        let bindings = bindings.iter().map(|bound| (bound.number, bound.name.to_owned())).collect();
        Ok(Self { label, compiled, layout, bindings, bind_groups: FxHashMap::default() })
    }

    /// Binds each resource that the shader uses to what `find` gives for its name.
    pub fn bind_group(
        &mut self,
        gpu: &Gpu,
        find: impl Fn(&str) -> Option<Resource>,
    ) -> Result<wgpu::BindGroup, Error> {
        let missing = |name| {
            Error::Shader(format!("{}: the pass has nothing named `{name}` to bind", self.label))
        };
        let resources =
            self.bindings.iter().map(|(_, name)| find(name).ok_or_else(|| missing(name)));
        let group = self
            .bind_groups
            .entry(resources.collect::<Result<_, _>>()?)
            .or_insert_with_key(|resources| {
                let entries =
                    self.bindings.iter().zip(resources).map(|(&(binding, _), resource)| {
                        wgpu::BindGroupEntry {
                            binding,
                            resource: match resource {
                                Resource::Buffer(buffer) => buffer.as_entire_binding(),
                                Resource::Texture(view) => wgpu::BindingResource::TextureView(view),
                                Resource::Sampler(sampler) => {
                                    wgpu::BindingResource::Sampler(sampler)
                                }
                            },
                        }
                    });
                let entries = &entries.collect::<Vec<_>>();
                gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                    label: Some(&self.label),
                    layout: &self.layout,
                    entries,
                })
            });
        Ok(group.clone())
    }
}
