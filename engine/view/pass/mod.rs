//! A user's own pass: a shader, the point of the frame at which it runs, and what it binds.

mod binding;
mod compile;

use std::path::Path;
use std::sync::Arc;

pub(crate) use self::binding::BufferContents;
pub use self::binding::{Binding, PassBuffer, PassTarget, TargetFormat, TargetSize};
pub(crate) use self::compile::{FULL_SCREEN, MOST_NUMBERS, PARAMETERS};
use super::parameter::Values;
use super::shader::own_resources;
use super::{Parameter, Shader};
use crate::error::Error;
use crate::wgsl::{Module, ShaderRoot, Source};

/// A point in the frame, and the picture that a [`Pass`] finds there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// The G-buffer is whole, with its decals. The picture is the linear albedo, and its alpha is
    /// the material's occlusion.
    BeforeLighting,
    /// The picture is linear light from the opaque surfaces and the sky.
    BeforeTransparents,
    /// The picture is all of the linear light, before exposure and bloom.
    BeforeToneMap,
    /// The picture is sRGB and anti-aliased, before the quads and effects.
    AfterToneMap,
}

/// Your own WGSL, run in every frame of a [`View`](super::View) that lists it, and timed and
/// reloaded like the engine's.
///
/// A file with an `effect` function, as a [`Shader`] has, is a full-screen pass. A file with a
/// `@compute` entry point is a compute pass. `docs/passes.md` lists what both can read.
///
/// ```
/// use ferrite::render::{Pass, Stage, View};
///
/// let mut haze = Pass::new(Stage::BeforeToneMap, "haze.wgsl", "
///     struct Parameters {
///         metres: f32, // 50 in 1..200
///     }
///     fn effect(pixel: Pixel, parameters: Parameters) -> vec4f {
///         let clarity = exp(-ferrite_distance(pixel.uv) / parameters.metres);
///         return mix(vec4f(0.6, 0.7, 0.8, 1.0), source(pixel.uv), clarity);
///     }")?;
/// haze.set("metres", &[20.0])?;
/// let mut view = View::new(Default::default(), [640, 360]);
/// view.passes.push(haze);
/// # Ok::<(), ferrite::render::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pass {
    /// What profiles call it. At first, the file's name without its extension.
    pub name: String,
    /// Passes of one stage run in the order of the view's list.
    pub stage: Stage,
    /// Off, it costs nothing.
    pub enabled: bool,
    /// Takes what `effect` returns or `ferrite_store` is given. `None` is the stage's picture.
    pub output: Option<PassTarget>,
    /// How many threads a compute pass needs along each axis, which is rounded up to whole
    /// workgroups. `None` is one for each pixel of the output.
    pub threads: Option<[u32; 3]>,
    /// Which `@compute` function to run, if the file has several.
    pub entry_point: Option<String>,
    pub(crate) shader: Arc<Shader>,
    pub(crate) values: Values,
    bindings: Vec<(String, Binding)>,
}

impl Pass {
    /// Errors call the shader `file_name`.
    pub fn new(stage: Stage, file_name: &str, wgsl: &str) -> Result<Self, Error> {
        Self::from_source(stage, Source::new(file_name, wgsl))
    }

    /// The pass follows its file from then on; a bad edit leaves the last good one in use.
    pub fn open(stage: Stage, path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_source(stage, Source::open(path.as_ref())?)
    }

    /// One of the engine's own files, named as in an import.
    pub(crate) fn built_in(stage: Stage, name: &str) -> Result<Self, Error> {
        Self::from_source(stage, ShaderRoot::from_env().source(name)?)
    }

    fn from_source(stage: Stage, source: Source) -> Result<Self, Error> {
        let shader = Shader::from_source(source, compile::compile)?;
        Ok(Self {
            name: shader.compiled().module.stem(),
            stage,
            enabled: true,
            output: None,
            threads: None,
            entry_point: None,
            shader,
            values: Values::default(),
            bindings: Vec::new(),
        })
    }

    /// The members of `effect`'s second argument, or of `var<uniform> parameters`.
    pub fn parameters(&self) -> Vec<Parameter> {
        self.shader.parameters()
    }

    /// Fails unless the shader has a parameter of that name and that many numbers.
    pub fn set(&mut self, name: &str, value: &[f32]) -> Result<(), Error> {
        self.values.set(&self.shader.compiled(), name, value)
    }

    /// Gives a target, a buffer or a texture to the shader's `var` of that name.
    /// Fails if there is none, or it is declared as something else.
    pub fn bind(&mut self, name: &str, binding: impl Into<Binding>) -> Result<(), Error> {
        let binding = binding.into();
        let module = &self.shader.compiled().module;
        let refuse = |cause| Error::Setting(format!("{}: {cause}", module.name()));
        let mut known = own_resources(module);
        known.retain(|known| !PARAMETERS.contains(known));
        if !known.contains(&name) {
            let known = known.join(", ");
            return Err(refuse(format!("nothing named `{name}` can be bound; there are: {known}")));
        }
        binding.check(module, name).map_err(refuse)?;
        self.bindings.retain(|(other, _)| other != name);
        self.bindings.push((name.to_owned(), binding));
        Ok(())
    }

    pub(crate) fn bindings(&self) -> impl Iterator<Item = (&str, &Binding)> {
        self.bindings.iter().map(|(name, binding)| (name.as_str(), binding))
    }

    /// The entry point that runs: a compute function, or the engine's around `effect`.
    pub(crate) fn entry<'a>(&self, module: &'a Module) -> Result<&'a naga::EntryPoint, String> {
        let entries = module.ir.entry_points.iter();
        let runnable: Vec<_> = entries
            .filter(|entry| entry.stage == naga::ShaderStage::Compute || entry.name == FULL_SCREEN)
            .collect();
        let chosen = match (&self.entry_point, &runnable[..]) {
            (Some(name), _) => runnable.iter().find(|entry| entry.name == *name),
            (None, [only]) => Some(only),
            (None, _) => runnable.iter().find(|entry| entry.name == FULL_SCREEN),
        };
        chosen.copied().ok_or_else(|| {
            let names = runnable.iter().map(|entry| entry.name.as_str());
            let names: Vec<_> = names.filter(|&name| name != FULL_SCREEN).collect();
            format!("`entry_point` must name one of its compute functions: {}", names.join(", "))
        })
    }

    /// Whether the entry point that runs reaches the resource `name`.
    pub(crate) fn uses(&self, name: &str) -> bool {
        let module = &self.shader.compiled().module;
        let used = self.entry(module).map(|entry| module.bindings(&[&entry.name]));
        used.is_ok_and(|used| used.iter().any(|bound| bound.name == name))
    }
}
