//! WGSL as text: where it comes from, imports, validation and reloading.
//! Nothing here touches the GPU.

mod export;
mod library;
mod module;
mod reloading;
mod source;

pub use export::export_shaders;
pub(crate) use library::Library;
pub(crate) use module::{Bound, Module};
pub(crate) use reloading::Reloading;
pub(crate) use source::{Origin, ShaderRoot, Source};
