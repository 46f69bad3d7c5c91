//! Looking inside the renderer: for the profiler, the UI glue and the tests.

use glam::{Vec2, Vec4};

use super::Renderer;
use super::readback::floats;
use crate::asset::ViewTarget;
use crate::gpu::{
    Binder, Gpu, Pool, Readback, Recorder, Target, Timer, block_on, bytes_of, key_of,
};
use crate::render::passes::inspect;
use crate::render::resident::Instances;
use crate::render::{Error, Profile, View};

#[doc(hidden)]
impl Renderer {
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Rgba16Float, holding premultiplied sRGB. It is replaced when the view's size changes.
    pub fn target(&self, view: &View) -> Option<wgpu::TextureView> {
        self.output(&view.target)
    }

    /// The same, of a view or a page.
    pub(crate) fn output(&self, owner: &ViewTarget) -> Option<wgpu::TextureView> {
        self.content.textures.views.get(key_of(&owner.0)).map(|target| target.view.clone())
    }

    /// The name, size, format and bytes of each of the view's intermediate targets.
    pub fn targets(&self, view: &View) -> Vec<(String, [u32; 2], String, u64)> {
        let describe = |(name, target): (String, &Target)| {
            (
                name,
                target.size(),
                format!("{:?}", target.texture().format()),
                bytes_of(target.texture()),
            )
        };
        self.views
            .get(view.key())
            .into_iter()
            .flat_map(|state| state.pool.targets())
            .map(describe)
            .collect()
    }

    /// The bytes of one of the view's intermediate targets or buffers, as the last frame left them.
    pub fn read_raw(&self, view: &View, name: &str) -> Result<Vec<u8>, Error> {
        let pool = &self.views.get(view.key()).ok_or(Error::NotDrawn)?.pool;
        if let Some((_, target)) = pool.targets().find(|(other, _)| other == name) {
            return block_on(self.gpu.read_texture(target.texture())?.bytes());
        }
        let found = pool.buffers().find(|(other, _)| other == name);
        block_on(self.gpu.read_buffer(found.ok_or_else(|| no_resource(name))?.1)?.bytes())
    }

    /// The view's light before bloom and tone mapping: linear and premultiplied.
    pub fn read_light(&self, view: &View) -> Result<Vec<Vec4>, Error> {
        Ok(floats(&self.read_raw(view, "light")?))
    }

    /// How many buffers and textures have been made so far.
    pub fn allocations(&self) -> u64 {
        self.gpu.allocations()
    }

    /// The bytes of each resource that `view` draws with, largest first: its own, then those that
    /// views share.
    pub fn memory(&self, view: &View) -> Vec<(String, u64)> {
        let pool = self.views.get(view.key()).map(|state| &state.pool);
        let targets = self.targets(view).into_iter().map(|(name, .., bytes)| (name, bytes));
        let buffers =
            pool.into_iter().flat_map(Pool::buffers).map(|(name, buffer)| (name, buffer.size()));
        let output = self
            .content
            .textures
            .views
            .get(view.key())
            .map(|target| ("output".to_owned(), bytes_of(target.texture())));
        let rays = self.views.get(view.key()).and_then(|state| state.rays.as_ref());
        let rays = rays.map(|rays| ("scene for rays".to_owned(), rays.bytes()));
        let mut all: Vec<_> = targets.chain(buffers).chain(output).chain(rays).collect();
        let mut shared = self.content.memory();
        let instances = self.instances.values().flat_map(|by_preparation| by_preparation.values());
        shared.push(("instances".to_owned(), instances.map(Instances::bytes).sum()));
        shared.push((
            "decals".to_owned(),
            self.decals
                .values()
                .map(|list| list.records.buffer.size() + list.order.buffer.size())
                .sum(),
        ));
        shared.push(("skies".to_owned(), self.environments.bytes()));
        all.extend(shared.into_iter().map(|(name, bytes)| (format!("shared: {name}"), bytes)));
        all.sort_by_key(|(name, bytes)| (name.starts_with("shared: "), std::cmp::Reverse(*bytes)));
        all
    }

    /// Each live view's name and latest profile.
    pub fn profiles(&self) -> Vec<(&str, &Profile)> {
        let mut all: Vec<_> = self
            .views
            .values()
            .filter_map(|state| Some((state.name.as_str(), state.timer.latest.as_ref()?)))
            .collect();
        all.sort_by_key(|&(name, _)| name);
        all
    }

    /// The timer for an interface, which is profiled as a view named "ui" for as long as `owner`
    /// lives.
    pub(crate) fn interface_timer(&mut self, owner: &std::sync::Arc<()>) -> (&Gpu, &mut Timer) {
        let state = self.views.get_or_insert(owner, Default::default);
        "ui".clone_into(&mut state.name);
        if self.profiling {
            state.timer.begin_frame(&self.gpu);
        }
        (&self.gpu, &mut state.timer)
    }

    /// One texel of an intermediate target, as a shader reads it. Layers lie side by side.
    /// This waits for the GPU.
    pub fn probe(&mut self, view: &View, name: &str, uv: Vec2) -> Result<Vec4, Error> {
        let bytes = block_on(self.start_probe(view, name, uv)?.bytes())?;
        Ok(bytemuck::pod_read_unaligned(&bytes[..16]))
    }

    /// Its bytes begin with the texel's four floats.
    pub(crate) fn start_probe(
        &mut self,
        view: &View,
        name: &str,
        uv: Vec2,
    ) -> Result<Readback, Error> {
        let state = self.views.get_or_insert(&view.target.0, Default::default);
        let mut untimed = Timer::default();
        let binder = Binder::new(&self.gpu, &mut self.library, &mut self.pipelines);
        let mut recorder = Recorder::new("probe", binder, &mut state.pool, &mut untimed);
        let texel = inspect::probe(&mut recorder, name, uv).ok_or_else(|| no_resource(name))?;
        recorder.submit(&texel)?;
        self.gpu.read_buffer(&texel)
    }

    /// Has RenderDoc or Xcode, if the program was started from one, record the next frame of every
    /// view.
    pub fn capture_next_frame(&mut self) {
        if self.capture == Capture::Off {
            self.capture = Capture::Asked;
        }
    }

    /// A capture runs from one view's frame until a view comes round again.
    #[expect(unsafe_code, reason = "wgpu has no safe way to trigger a capture")]
    pub(super) fn advance_capture(&mut self, view: &View) {
        match &mut self.capture {
            Capture::Off => {}
            Capture::Asked => {
                // SAFETY: no capture of ours is running, and `&mut self` keeps our own use of the
                // device away.
                unsafe { self.gpu.device.start_graphics_debugger_capture() };
                self.capture = Capture::Running(vec![view.key()]);
            }
            Capture::Running(views) if views.contains(&view.key()) => {
                // SAFETY: as above, and one is running.
                unsafe { self.gpu.device.stop_graphics_debugger_capture() };
                self.capture = Capture::Off;
            }
            Capture::Running(views) => views.push(view.key()),
        }
    }
}

#[derive(PartialEq)]
pub(super) enum Capture {
    Off,
    Asked,
    /// With the views that it has seen.
    Running(Vec<usize>),
}

fn no_resource(name: &str) -> Error {
    Error::Setting(format!("the view has no resource named {name:?}"))
}
