//! Drawing: views, their settings, 2D shaders and the renderer. `frame.rs` lists the passes.

mod effect;
mod error;
mod frame;
mod passes;
mod renderer;
mod resident;
mod settings;
mod shader;
#[cfg(test)]
mod shader_tests;
mod view;

pub use effect::{Effect, Placement, Quad};
pub use error::Error;
pub use renderer::{Adapter, Options, Renderer};
pub use settings::{
    AmbientOcclusion, AntiAliasing, Bloom, Blur, Curve, Grade, Settings, Shadows, Show, ToneMap,
};
pub use shader::{Parameter, Shader};
#[doc(hidden)]
pub use view::Debugging;
pub use view::View;

#[doc(hidden)]
pub use crate::gpu::Gpu;
pub use crate::gpu::{PassProfile, Profile};
