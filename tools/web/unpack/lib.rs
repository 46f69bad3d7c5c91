//! The first thing that a page loads. Zstandard makes the rest a third smaller than gzip would, and
//! a page cannot count on its host or its browser for more than gzip.
#![cfg(target_family = "wasm")]

use std::io::Read;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn unpack(packed: &[u8]) -> Result<Vec<u8>, JsError> {
    let mut content = Vec::new();
    ruzstd::StreamingDecoder::new(packed)?.read_to_end(&mut content)?;
    Ok(content)
}
