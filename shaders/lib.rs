//! Ferrite's WGSL, embedded. Private to the engine.

/// Each file's path within this folder, and its text.
pub const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));
