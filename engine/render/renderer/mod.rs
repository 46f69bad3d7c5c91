//! The way in: draws views of scenes, and reads them back.

mod ahead;
mod inspection;
mod moment;
#[cfg(feature = "markup")]
mod pages;
mod readback;
mod shaders;

pub use readback::PendingImage;

use std::collections::BTreeMap;

use web_time::Instant;

use super::frame::{self, History};
use super::passes::environment::Environments;
use super::passes::{Frame, inspect};
use super::rays::{RayScene, Scope};
use super::resident::{Content, DecalList, Instances, Preparation};
use super::{AntiAliasing, Error, GraphicsApi, Profile, View};
use crate::gpu::{Binder, Gpu, Options, Pipelines, Pool, Recorder, Residents, Timer};
use crate::gpu::{adapters, block_on};
use crate::scene::Scene;
use crate::wgsl::{Library, ShaderRoot};

/// Enough for temporal anti-aliasing to look as it does in motion.
const TEMPORAL_FRAMES: u32 = 24;

/// The GPU that a renderer draws with.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Adapter {
    /// As its driver gives it.
    pub name: String,
    /// It runs on the CPU.
    pub software: bool,
    /// It shares the processor's chip and memory. A browser does not say, so there it is false.
    pub integrated: bool,
    /// What it is reached through.
    pub api: GraphicsApi,
}

/// Owns the GPU, and a copy there of each scene, view and asset that it has drawn and that is still
/// alive.
pub struct Renderer {
    gpu: Gpu,
    adapter: Adapter,
    options: Options,
    library: Library,
    pipelines: Pipelines,
    content: Content,
    environments: Environments,
    instances: Residents<(), BTreeMap<Preparation, Instances>>,
    decals: Residents<(), DecalList>,
    views: Residents<(), ViewState>,
    profiling: bool,
    capture: inspection::Capture,
    /// Made for the first page. The lock keeps the renderer `Sync`.
    #[cfg(feature = "markup")]
    painter: Option<std::sync::Mutex<super::canvas::Painter>>,
}

#[derive(Default)]
struct ViewState {
    pool: Pool,
    timer: Timer,
    history: History,
    rays: Option<RayScene>,
    /// The shaders and the skipped passes that `history` was drawn with.
    conditions: (u32, Vec<String>),
    /// Of the objects, when last drawn.
    revision: u64,
    /// How many it has drawn, so that a page knows when to show it again.
    frames: u64,
    name: String,
    /// Of its passes, quads and effects.
    shader_errors: Vec<String>,
}

impl Renderer {
    /// On the fastest adapter there is.
    pub fn new() -> Result<Self, Error> {
        Self::with_options(&Options::default())
    }

    /// Fails if no adapter fits the options.
    pub fn with_options(options: &Options) -> Result<Self, Error> {
        block_on(Self::with_options_async(options))
    }

    /// [`Self::with_options`], for where nothing may block, as in a browser.
    pub async fn with_options_async(options: &Options) -> Result<Self, Error> {
        let root = match &options.shaders {
            Some(folder) => ShaderRoot::with_edits(folder)?,
            None => ShaderRoot::from_env(),
        };
        let gpu = Gpu::new(options).await?;
        let info = gpu.adapter.get_info();
        Ok(Self {
            adapter: Adapter {
                name: adapters::name(&info),
                software: gpu.software,
                integrated: info.device_type == wgpu::DeviceType::IntegratedGpu,
                api: GraphicsApi::of(&info),
            },
            options: options.clone(),
            library: Library::new(root),
            pipelines: Pipelines::default(),
            content: Content::new(&gpu),
            environments: Environments::new(&gpu),
            instances: Residents::default(),
            decals: Residents::default(),
            views: Residents::default(),
            profiling: false,
            capture: inspection::Capture::Off,
            #[cfg(feature = "markup")]
            painter: None,
            gpu,
        })
    }

    /// The GPU that was chosen.
    pub fn adapter(&self) -> &Adapter {
        &self.adapter
    }

    /// What it was made with, for making another on a thread of its own.
    #[doc(hidden)]
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Makes the levels of detail and compressed textures that `view` needs of `scene`, or reads
    /// them from the user's cache. `progress` hears how much is done, from 0 to 1.
    ///
    /// A frame does this by itself for whatever is new, which for a large model takes seconds the
    /// first time. Call it to do that work behind a loading screen.
    pub fn prepare(
        &mut self,
        scene: &Scene,
        view: &View,
        progress: impl FnMut(f32),
    ) -> Result<(), Error> {
        self.sweep();
        let preparation = Preparation::of(&self.gpu, &view.settings);
        self.content.prepare_objects(&self.gpu, &scene.objects, preparation, progress)
    }

    /// Submits one frame of `view`, and returns without waiting for it.
    pub fn render(&mut self, scene: &Scene, view: &View) -> Result<(), Error> {
        self.submit(scene, view, false)
    }

    /// Draws `view` until its picture is finished: bounced light is baked, the path tracer has all
    /// its samples, and temporal anti-aliasing has settled. Without those, it is one frame.
    pub fn render_still(&mut self, scene: &Scene, view: &View) -> Result<(), Error> {
        self.render_watched(scene, view, |_| true)
    }

    /// [`Self::render_still`], which tells `watch` its progress and stops if that returns false.
    pub(crate) fn render_watched(
        &mut self,
        scene: &Scene,
        view: &View,
        mut watch: impl FnMut(f32) -> bool,
    ) -> Result<(), Error> {
        self.submit(scene, view, true)?;
        // A number that is not one differs from itself, and would start the work again for ever.
        let mut before = 0.0;
        while self.progress(view) < 1.0 && self.progress(view) > before {
            before = self.progress(view);
            self.wait()?;
            if !watch(before) {
                return Ok(());
            }
            self.submit(scene, view, true)?;
        }
        let is_temporal = view.settings.in_effect().anti_aliasing == AntiAliasing::Taa;
        (0..TEMPORAL_FRAMES).filter(|_| is_temporal).try_for_each(|_| self.render(scene, view))
    }

    /// How much of its baking or path tracing `view` had done by its last frame, from 0 to 1.
    /// Each frame does a little more, and a change to the scene may start it again.
    pub fn progress(&self, view: &View) -> f32 {
        self.views.get(view.key()).map_or(0.0, |state| state.history.progress(&view.settings))
    }

    fn submit(&mut self, scene: &Scene, view: &View, is_still: bool) -> Result<(), Error> {
        self.check(scene, view)?;
        self.advance_capture(view);
        self.sweep();
        let outcome =
            self.with_latest_shaders(view, |renderer| renderer.draw(scene, view, is_still));
        if outcome.is_err() {
            // A lost device shows first as some other failure.
            if let Err(lost @ Error::DeviceLost(_)) = self.gpu.wait() {
                return Err(lost);
            }
            // These took the failed frame's passes for done.
            self.environments.clear();
            self.forget_history(view);
        }
        outcome
    }

    fn check(&self, scene: &Scene, view: &View) -> Result<(), Error> {
        view.check(self.gpu.limits.max_texture_dimension_2d)?;
        scene.check().map_err(Error::Setting)
    }

    fn forget_history(&mut self, view: &View) {
        self.views.get_or_insert(&view.target.0, ViewState::default).history = History::default();
    }

    /// Blocks until the GPU has finished every frame submitted. In a browser it returns at once.
    pub fn wait(&mut self) -> Result<(), Error> {
        self.wait_timed(Instant::now()).map(drop)
    }

    /// Gives the milliseconds from `started` until the frames were finished.
    /// Their timestamps take another trip to the GPU, which is no part of that.
    pub(crate) fn wait_timed(&mut self, started: Instant) -> Result<f32, Error> {
        self.gpu.wait()?;
        let milliseconds = started.elapsed().as_secs_f32() * 1e3;
        self.collect_times();
        self.gpu.wait()?;
        self.collect_times();
        Ok(milliseconds)
    }

    fn collect_times(&mut self) {
        self.views.values_mut().for_each(|state| state.timer.collect(&self.gpu));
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

    fn sweep(&mut self) {
        self.views.sweep();
        self.instances.sweep();
        self.decals.sweep();
        self.content.sweep();
        self.pipelines.sweep(&self.gpu);
    }

    fn draw(&mut self, scene: &Scene, view: &View, is_still: bool) -> Result<(), Error> {
        let started = Instant::now();
        let Self { gpu, content, .. } = self;
        let state = self.views.get_or_insert(&view.target.0, ViewState::default);
        let preparation = Preparation::of(gpu, &view.settings);
        let instances = self.instances.get_or_insert(&scene.objects.identity, BTreeMap::new);
        let instances =
            instances.entry(preparation).or_insert_with(|| Instances::new(gpu, preparation));
        instances.update(
            gpu,
            content,
            &scene.objects,
            std::mem::replace(&mut state.revision, scene.objects.revision()),
        )?;
        let decals =
            self.decals.get_or_insert(&scene.decals.slots.identity, || DecalList::new(gpu));
        decals.update(gpu, &mut content.textures, &scene.decals)?;
        match Scope::of(&view.settings.in_effect()) {
            Some(scope) => {
                let rays = state.rays.get_or_insert_with(|| RayScene::new(gpu));
                rays.update(gpu, content, &scene.objects, view, scope)?;
            }
            None => state.rays = None,
        }
        let output = content.textures.prepare_view(gpu, view)?;
        content.prepare_passes(gpu, view)?;
        content.materials.records.upload(gpu)?;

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
        let frame = Frame { rays: state.rays.as_ref(), is_still, ..frame };
        let draws =
            frame::record(&mut recorder, &frame, &mut state.history, &mut self.environments);
        inspect::run(&mut recorder, &frame);
        recorder.submit(&draws)?;
        state.frames += 1;
        state.timer.end_frame(gpu, started.elapsed().as_secs_f32() * 1e3);
        Ok(())
    }
}
