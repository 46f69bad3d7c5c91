//! What the locker's page and the arena's call. On a desktop it is empty.
#![cfg(target_family = "wasm")]

#[expect(dead_code, reason = "a page calls `play`, and not `main`")]
#[path = "../../engine/examples/arena.rs"]
mod arena;
#[cfg(feature = "checks")]
mod checks;
mod locker;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    ferrite::terminal::report_panics();
}

/// Plays the example on the page's canvas.
#[wasm_bindgen]
pub async fn arena() -> Result<(), JsError> {
    arena::play().await.map_err(|error| JsError::new(&error.to_string()))
}
