//! Drawing: views, their settings, 2D shaders and the renderer. `frame.rs` lists the passes.

mod frame;
mod passes;
mod renderer;
mod resident;
#[cfg(test)]
mod shader_tests;

pub use renderer::{Adapter, Renderer};

pub use crate::error::Error;
#[doc(hidden)]
pub use crate::gpu::Gpu;
pub use crate::gpu::{Options, PassProfile, Profile};
#[doc(hidden)]
pub use crate::view::Debugging;
pub use crate::view::{
    AmbientOcclusion, AntiAliasing, Bloom, Blur, Curve, Effect, Grade, Parameter, Placement, Quad,
    Settings, Shader, Shadows, Show, ToneMap, View,
};

crate::with::editable!(Options, Renderer);
