//! The way in: draws views of scenes, and reads them back.

mod inspection;

use std::time::Instant;

use glam::Vec4;

use super::frame::{self, History};
use super::passes::environment::Environments;
use super::passes::{Frame, inspect};
use super::resident::{Content, DecalList, Instances};
use super::{Error, Profile, View};
use crate::asset::Image;
use crate::gpu::{Binder, Gpu, Options, Pipelines, Pool, Recorder, Residents, Timer};
use crate::scene::Scene;
use crate::wgsl::{Library, ShaderRoot};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Adapter {
    pub name: String,
    /// It runs on the CPU.
    pub software: bool,
}

/// Owns the GPU, and a copy there of each scene, view and asset that it has drawn and that is still
/// alive.
pub struct Renderer {
    gpu: Gpu,
    adapter: Adapter,
    library: Library,
    pipelines: Pipelines,
    content: Content,
    environments: Environments,
    instances: Residents<(), Instances>,
    decals: Residents<(), DecalList>,
    views: Residents<(), ViewState>,
    profiling: bool,
    capture: inspection::Capture,
}

#[derive(Default)]
struct ViewState {
    pool: Pool,
    timer: Timer,
    history: History,
    /// The shaders and the skipped passes that `history` was drawn with.
    conditions: (u32, Vec<String>),
    /// Of the objects, when last drawn.
    revision: u64,
    name: String,
    effect_errors: Vec<String>,
}

impl Renderer {
    pub fn new() -> Result<Self, Error> {
        Self::with_options(&Options::default())
    }

    pub fn with_options(options: &Options) -> Result<Self, Error> {
        let gpu = Gpu::new(options)?;
        let root = options
            .shaders
            .clone()
            .map_or_else(ShaderRoot::from_env, |folder| ShaderRoot(Some(folder)));
        Ok(Self {
            adapter: Adapter { name: gpu.adapter.get_info().name, software: gpu.software },
            library: Library::new(root),
            pipelines: Pipelines::default(),
            content: Content::new(&gpu),
            environments: Environments::new(&gpu),
            instances: Residents::default(),
            decals: Residents::default(),
            views: Residents::default(),
            profiling: false,
            capture: inspection::Capture::Off,
            gpu,
        })
    }

    pub fn adapter(&self) -> &Adapter {
        &self.adapter
    }

    /// Submits one frame of `view`, and returns without waiting for it.
    pub fn render(&mut self, scene: &Scene, view: &View) -> Result<(), Error> {
        view.check(self.gpu.limits.max_texture_dimension_2d)?;
        scene.check().map_err(Error::Setting)?;
        self.advance_capture(view);
        self.library.reload();
        self.sweep();
        let mut outcome = self.draw(scene, view);
        if outcome.as_ref().is_err_and(|error| self.library.roll_back(error)) {
            outcome = self.draw(scene, view);
        }
        if outcome.is_ok() {
            self.library.confirm();
        } else {
            // A lost device shows first as some other failure.
            if let Err(lost @ Error::DeviceLost(_)) = self.gpu.wait() {
                return Err(lost);
            }
            // These took the failed frame's passes for done.
            self.environments.clear();
            self.views.get_or_insert(&view.target.0, ViewState::default).history =
                History::default();
        }
        outcome
    }

    /// Waits for what `view` drew last, and returns it as sRGB with straight alpha.
    pub fn read(&self, view: &View) -> Result<Image, Error> {
        let target = self.content.textures.views.get(view.key()).ok_or(Error::NotDrawn)?;
        let straight = |color: Vec4| {
            let color = if color.w > 0.0 {
                (color.truncate() / color.w).extend(color.w)
            } else {
                Vec4::ZERO
            };
            (color * 255.0 + 0.5).to_array().map(|value| value as u8)
        };
        Ok(Image::new(
            target.size(),
            floats(&self.gpu.read_texture(target.texture())?).into_iter().map(straight).collect(),
        ))
    }

    /// Blocks until the GPU has finished every frame submitted.
    pub fn wait(&mut self) -> Result<(), Error> {
        self.gpu.wait()?;
        self.views.values_mut().for_each(|state| state.timer.collect(&self.gpu));
        Ok(())
    }

    /// Times every pass from now on. Off at first.
    pub fn set_profiling(&mut self, profiling: bool) {
        self.profiling = profiling;
    }

    /// The last frame of `view` that the GPU is known to have finished: a frame or two ago, or
    /// after [`Self::wait`] the latest.
    pub fn profile(&self, view: &View) -> Option<&Profile> {
        self.views.get(view.key())?.timer.latest.as_ref()
    }

    /// What is wrong with shader files that were edited while in use, as `file:line: cause`.
    pub fn shader_errors(&self) -> Vec<String> {
        let mut errors = self.library.errors();
        errors.extend(self.views.values().flat_map(|state| state.effect_errors.clone()));
        errors.sort();
        errors.dedup();
        errors
    }

    fn sweep(&mut self) {
        self.views.sweep();
        self.instances.sweep();
        self.decals.sweep();
        self.content.sweep();
        self.pipelines.sweep(&self.gpu);
    }

    fn draw(&mut self, scene: &Scene, view: &View) -> Result<(), Error> {
        let started = Instant::now();
        let Self { gpu, content, .. } = self;
        let state = self.views.get_or_insert(&view.target.0, ViewState::default);
        let instances =
            self.instances.get_or_insert(&scene.objects.identity, || Instances::new(gpu));
        instances.update(
            gpu,
            content,
            &scene.objects,
            std::mem::replace(&mut state.revision, scene.objects.revision()),
        )?;
        let decals =
            self.decals.get_or_insert(&scene.decals.slots.identity, || DecalList::new(gpu));
        decals.update(gpu, &mut content.textures, &scene.decals)?;
        let output = content.textures.prepare_view(gpu, view)?;
        content.materials.records.upload(gpu)?;

        let effects = view.effects.iter().chain(view.quads.iter().map(|quad| &quad.effect));
        state.effect_errors = effects.filter_map(|effect| effect.shader.reload()).collect();
        let conditions = (self.library.generation, view.debug.skipped.clone());
        if conditions != state.conditions {
            state.conditions = conditions;
            state.history = History::default();
            self.environments.clear();
        }
        state.name.clone_from(&view.name);
        if self.profiling {
            state.timer.begin_frame(gpu);
        }

        state.pool.next_frame();
        let binder = Binder::new(gpu, &mut self.library, &mut self.pipelines);
        let mut recorder = Recorder::new(&view.name, binder, &mut state.pool, &mut state.timer);
        recorder.skipped = &view.debug.skipped;
        let frame = Frame::new(gpu, scene, view, content, instances, decals, output);
        let draws =
            frame::record(&mut recorder, &frame, &mut state.history, &mut self.environments);
        inspect::run(&mut recorder, &frame);
        recorder.submit(&draws)?;
        state.timer.end_frame(started.elapsed().as_secs_f32() * 1e3);
        Ok(())
    }
}

fn floats(rgba16: &[u8]) -> Vec<Vec4> {
    use half::slice::HalfFloatSliceExt;
    let mut colors = vec![Vec4::ZERO; rgba16.len() / 8];
    bytemuck::cast_slice::<u8, half::f16>(rgba16)
        .convert_to_f32_slice(bytemuck::cast_slice_mut(&mut colors));
    colors
}
