//! How much a file may ask for.
//! Each is checked before anything of that size is allocated; docs/gltf.md lists them.

use std::cell::Cell;

use super::error::ensure;

const MEBIBYTE: usize = 1 << 20;

pub const FILE_BYTES: usize = 512 * MEBIBYTE;
pub const TEXT_BYTES: usize = 4 * MEBIBYTE;
/// Materials, each the parent of the last.
pub const PARENTS: usize = 64;
pub const JSON_OBJECTS: usize = 1_000_000;
pub const JSON_VALUES: usize = 8_000_000;
pub const IMAGE_SIDE: u32 = 16_384;
pub const IMAGE_PIXELS: u64 = 8192 * 8192;
/// Larger textures are scaled down to this.
pub const TEXTURE_SIDE: u32 = 4096;
pub const ACCESSOR_ELEMENTS: usize = 32_000_000;
/// An accessor with no buffer view may stand for this many numbers, or one for each byte of data if
/// that is more.
pub const IMPLIED_ZEROS: usize = 8_000_000;
pub const DRACO_TRIANGLES: usize = 4_000_000;
pub const NODES: usize = 250_000;
pub const NODE_DEPTH: usize = 1000;
pub const JOINTS: usize = 4096;
pub const MORPHS: usize = 1024;
/// These two count a mesh again for each node and instance that shows it.
pub const PLACED_PRIMITIVES: usize = 1_000_000;
pub const PLACED_VERTICES: usize = 50_000_000;
const MODEL_BYTES: usize = 1280 * MEBIBYTE;

pub fn at_most(count: usize, limit: usize, things: &str) -> Result<(), String> {
    ensure!(count <= limit, "{count} {things} is over the limit of {limit}");
    Ok(())
}

/// The memory that one model has taken so far, so that many modest claims cannot add up to a huge
/// one.
#[derive(Default)]
pub struct Budget(Cell<usize>);

impl Budget {
    pub fn spend(&self, count: usize, bytes_each: usize) -> Result<(), String> {
        self.0.set(self.0.get().saturating_add(count.saturating_mul(bytes_each)));
        ensure!(
            self.0.get() <= MODEL_BYTES,
            "the model needs more than the limit of {} MiB",
            MODEL_BYTES / MEBIBYTE
        );
        Ok(())
    }
}
