//! Tests that draw, and compare what they read back with numbers worked out apart from the
//! renderer.
//!
//! They are one binary, to keep linking short.

mod debugging;
mod decals;
mod effects;
mod faults;
mod meshes;
mod own_meshes;
mod own_passes;
mod pass_inputs;
mod post;
mod rays;
mod reload;
mod scene_files;
mod shading;
mod shadows;
mod support;
mod views;
