//! CircuitMind's own pack, embedded in the game so that it runs from anywhere.

/// Each file's path and content, sorted by path: what `ferrite::asset::Pack::embedded` takes.
pub static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));
