//! Ferrite is a deferred renderer on wgpu: G-buffer decals, cascaded shadows, virtual cameras and
//! 2D shaders.
//!
//! Fill a [`scene::Scene`] with [`asset::Model`]s, look at it through a [`render::View`], and hand
//! both to a [`render::Renderer`]. Units are metres, +Y is up, and axes are right-handed.
//!
//! Items hidden from these pages are glue for the game and Studio, and may change in any release.

pub mod asset;
#[doc(hidden)]
pub mod audio;
mod color;
mod gpu;
#[doc(hidden)]
pub mod locker;
#[doc(hidden)]
pub mod platform;
#[doc(hidden)]
pub mod profile;
pub mod render;
pub mod scene;
#[doc(hidden)]
pub mod terminal;
#[doc(hidden)]
pub mod ui;

pub use color::Color;
pub use glam;

/// Edits a value in passing, which stands in for `..Default::default()` on structs that may gain
/// fields.
///
/// ```
/// use ferrite::{With, asset::Material};
/// let chrome = Material::default().with(|material| material.metalness = 1.0);
/// assert_eq!(chrome.metalness, 1.0);
/// ```
pub trait With: Sized {
    #[must_use]
    fn with(mut self, edit: impl FnOnce(&mut Self)) -> Self {
        edit(&mut self);
        self
    }
}

impl<T> With for T {}
