//! WGSL as text: imports, validation and reloading. Nothing here touches the GPU.

mod library;
mod module;

pub(crate) use library::{Library, Watch};
pub(crate) use module::{Module, ShaderRoot, Source};
