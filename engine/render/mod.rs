//! Drawing: views, their settings, 2D shaders, your own passes and the renderer.

#[cfg(feature = "markup")]
pub(crate) mod canvas;
mod frame;
#[cfg(all(test, windows))]
mod fxc_tests;
mod passes;
mod rays;
mod renderer;
mod resident;
#[cfg(test)]
mod shader_tests;

#[doc(hidden)]
pub use renderer::PendingImage;
pub use renderer::{Adapter, Renderer};
#[doc(hidden)]
pub use resident::prepare_model;

pub use crate::error::Error;
#[doc(hidden)]
pub use crate::gpu::Gpu;
pub use crate::gpu::adapters::GraphicsApi;
pub use crate::gpu::{Options, PassProfile, Profile};
#[doc(hidden)]
pub use crate::view::Debugging;
pub use crate::view::{
    AmbientOcclusion, AntiAliasing, Binding, Bloom, Blur, BouncedLight, Curve, Effect, Grade,
    LampShadows, LightShafts, Parameter, Pass, PassBuffer, PassTarget, Placement, Quad, Quality,
    Reference, Reflections, Settings, Shader, Shadows, Show, SkyShadows, Stage, TargetFormat,
    TargetSize, TextureCompression, ToneMap, Transparency, View,
};
pub use crate::wgsl::export_shaders;

crate::with::editable!(Options, Renderer);
