//! egui on the renderer's device, and the profiler's interface.

mod fonts;
mod gui;
mod profiler;
mod textures;

pub use fonts::fonts;
pub(crate) use gui::Gui;
pub use profiler::{Claims, Profiler};
#[cfg(feature = "markup")]
pub(crate) use profiler::{Outline, outline_elements};
