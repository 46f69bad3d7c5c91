//! Tests that draw, and compare what they read back with numbers worked out apart from the
//! renderer.
//!
//! They are one binary, to keep linking short.

mod ahead;
mod bounced_light;
mod compression;
mod debugging;
mod decals;
mod detail;
mod effects;
mod faults;
mod glass;
mod lamp_shadows;
mod layers;
mod light_shafts;
mod meshes;
mod outlines;
mod own_meshes;
mod own_passes;
mod paint;
mod pass_inputs;
mod post;
mod rays;
mod reference;
mod reflections;
mod reload;
mod scene_files;
mod sets;
mod shading;
mod shadows;
mod soft_shadows;
mod support;
mod thin_things;
mod upscaling;
mod views;
