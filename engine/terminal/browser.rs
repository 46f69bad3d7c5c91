//! A page's console.

use wasm_bindgen::prelude::*;
use web_sys::console;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportError)]
    fn report_error(error: js_sys::Error);
}

/// At the level that the line begins with.
pub(super) fn log(line: &str) {
    match line.split_whitespace().next() {
        Some("ERROR" | "error:") => console::error_1(&line.into()),
        Some("WARN") => console::warn_1(&line.into()),
        _ => console::log_1(&line.into()),
    }
}

/// Makes a panic the page's `error` event, with its message. Otherwise it is only "unreachable".
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| report_error(js_sys::Error::new(&panic.to_string()))));
}
