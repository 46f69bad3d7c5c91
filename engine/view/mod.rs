//! What to draw with: a camera with its own target, settings and shaders. Nothing here touches the
//! GPU, so that scene files can describe views. `render` and `scene` publish these types.

mod camera;
mod effect;
mod parameter;
mod pass;
mod quality;
mod settings;
mod shader;
mod techniques;

use std::sync::Arc;

pub use self::camera::{Camera, Projection};
pub use self::effect::{Effect, Placement, Quad};
pub use self::parameter::Parameter;
pub use self::pass::{Binding, Pass, PassBuffer, PassTarget, Stage, TargetFormat, TargetSize};
pub(crate) use self::pass::{BufferContents, FULL_SCREEN, MOST_NUMBERS, PARAMETERS};
pub use self::quality::Quality;
pub(crate) use self::settings::Dial;
pub use self::settings::{
    AmbientOcclusion, AntiAliasing, Bloom, Blur, Curve, Grade, Settings, Shadows, Show,
    TextureCompression, ToneMap,
};
pub use self::shader::Shader;
pub use self::techniques::{
    BouncedLight, LampShadows, LightShafts, Reference, Reflections, SkyShadows, Transparency,
};
use crate::Color;
use crate::asset::{Texture, ViewTarget};
use crate::error::Error;

crate::with::editable!(Camera, Effect, Pass, Quad, View);

/// 8192 × 8192, whose targets take about 3 GB.
const MOST_SAMPLES: u64 = 1 << 26;

/// A camera, a target, a selection of what it sees and its own post chain.
/// Everything draws through one.
///
/// Keep a view from frame to frame: its targets, cached shadows and history live as long as it
/// does.
#[derive(Debug)]
#[non_exhaustive]
pub struct View {
    /// Names the view in profiles.
    pub name: String,
    /// It may change on any frame.
    pub camera: Camera,
    /// The target's width and height in pixels.
    pub size: [u32; 2],
    /// The view sees the objects, lights and particles that share a bit with this.
    pub layers: u32,
    /// Shown, untouched by exposure and tone mapping, where nothing is drawn. `None` shows the sky.
    pub clear: Option<Color>,
    /// Which techniques run, and how.
    pub settings: Settings,
    /// Your own, each run at its [`Stage`].
    pub passes: Vec<Pass>,
    /// Drawn in order over the anti-aliased picture.
    pub quads: Vec<Quad>,
    /// Run in order on the whole picture, after the quads.
    pub effects: Vec<Effect>,
    #[doc(hidden)]
    pub debug: Debugging,
    pub(crate) target: ViewTarget,
    pub(crate) cuts: u32,
}

/// The profiler's hold on a view.
#[doc(hidden)]
#[derive(Clone, Debug, Default)]
pub struct Debugging {
    /// An intermediate target to show in place of the picture.
    pub target: Option<String>,
    /// Passes to leave out, by their names in the profile.
    pub skipped: Vec<String>,
    /// Culls objects, lights and particles as if the camera were still here.
    pub culling_camera: Option<Camera>,
}

impl View {
    /// With the default settings. `size` is in pixels.
    pub fn new(camera: Camera, size: [u32; 2]) -> Self {
        Self {
            name: "main".to_owned(),
            camera,
            size,
            layers: 1,
            clear: None,
            settings: Settings::default(),
            passes: Vec::new(),
            quads: Vec::new(),
            effects: Vec::new(),
            debug: Debugging::default(),
            target: ViewTarget(Arc::default()),
            cuts: 0,
        }
    }

    /// What this view drew last, for a material or a quad.
    pub fn texture(&self) -> Texture {
        Texture::View(self.target.clone())
    }

    /// Forgets earlier frames, so that temporal anti-aliasing does not blend across a jump of the
    /// camera, and lamps' shadows appear at once.
    pub fn cut(&mut self) {
        self.cuts = self.cuts.wrapping_add(1);
    }

    /// The user's shaders that a frame of this view runs.
    pub(crate) fn shaders(&self) -> impl Iterator<Item = &Shader> {
        let effects = self.effects.iter().chain(self.quads.iter().map(|quad| &quad.effect));
        let of_passes = self.running_passes().map(|pass| &*pass.shader);
        effects.map(|effect| &*effect.shader).chain(of_passes)
    }

    pub(crate) fn running_passes(&self) -> impl Iterator<Item = &Pass> {
        self.passes.iter().filter(|pass| pass.enabled && self.settings.show == Show::Final)
    }

    pub(crate) fn key(&self) -> usize {
        Arc::as_ptr(&self.target.0).addr()
    }

    pub(crate) fn check(&self, longest_texture_side: u32) -> Result<(), Error> {
        self.settings.check().and(self.camera.check()).map_err(Error::Setting)?;
        let [width, height] = self.size;
        let scale = self.settings.supersample;
        let longest = longest_texture_side / scale;
        let most = MOST_SAMPLES / u64::from(scale * scale);
        if width.min(height) == 0
            || width.max(height) > longest
            || u64::from(width) * u64::from(height) > most
        {
            let limit = format!("sides run from 1 to {longest} pixels, with {most} pixels in all");
            return Err(Error::Limit(format!("cannot draw {width}x{height}: {limit}")));
        }
        Ok(())
    }
}
