//! Ferrite is a deferred renderer on wgpu: G-buffer decals, cascaded shadows, virtual cameras and
//! 2D shaders.
//!
//! Fill a [`scene::Scene`] with [`asset::Model`]s, look at it through a [`render::View`], and hand
//! both to a [`render::Renderer`]. Units are metres, +Y is up, and axes are right-handed.
//!
//! Items hidden from these pages are glue for the game and Studio, and may change in any release.

#![warn(missing_docs)]

pub mod app;
pub mod asset;
pub mod audio;
mod bounds;
mod box_tree;
mod color;
mod error;
mod gpu;
pub mod locker;
#[cfg(feature = "markup")]
pub mod markup;
#[doc(hidden)]
pub mod profile;
pub mod render;
pub mod scene;
#[doc(hidden)]
pub mod terminal;
#[doc(hidden)]
pub mod ui;
mod view;
mod wgsl;
mod with;

pub use bytemuck;
pub use color::Color;
pub use glam;
pub use with::With;
