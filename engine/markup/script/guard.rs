//! Decides when a script has gone too far.

use std::cell::{Cell, OnceCell};
use std::time::Duration;

use web_time::Instant;

use crate::markup::limits;

#[derive(Default)]
pub struct Guard {
    last_look: Cell<Option<Instant>>,
    spent: Cell<Duration>,
    reason: OnceCell<String>,
}

impl Guard {
    /// The script is about to be entered.
    pub fn begin(&self) {
        self.last_look.set(Some(Instant::now()));
        self.spent.set(Duration::ZERO);
    }

    pub fn should_stop(&self) -> bool {
        let now = Instant::now();
        let gap = self.last_look.replace(Some(now)).map_or(Duration::ZERO, |last| now - last);
        // One stall, as when a laptop's lid is closed, is not the script's doing.
        self.spent.set(self.spent.get() + gap.min(limits::SCRIPT_TIME / 2));
        if self.spent.get() >= limits::SCRIPT_TIME {
            self.trip(format!("it ran for more than {} s", limits::SCRIPT_TIME.as_secs()));
        }
        self.reason.get().is_some()
    }

    /// From here on it is stopped, whatever it catches. The first reason stands.
    pub fn trip(&self, reason: String) {
        _ = self.reason.set(reason);
    }

    pub fn reason(&self) -> Option<&String> {
        self.reason.get()
    }
}

/// QuickJS takes the time from whatever hosts it, in a browser.
#[cfg(target_family = "wasm")]
#[expect(unsafe_code, reason = "its C code calls this by name")]
#[unsafe(no_mangle)]
extern "C" fn __rquickjs_host_now_us() -> f64 {
    js_sys::Date::now() * 1e3
}
