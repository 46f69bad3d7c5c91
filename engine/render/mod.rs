//! Drawing: views, their settings, 2D shaders and the renderer.

mod error;
mod settings;
mod view;

pub use error::Error;
pub use settings::{AmbientOcclusion, AntiAliasing, Bloom, Blur, Curve, Grade, Settings, Shadows, Show, ToneMap};
pub use view::View;
