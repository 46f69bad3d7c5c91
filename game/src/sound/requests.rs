//! What the interface asks to hear. Requests wait here until the frame's end, so that any widget can make one.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::{Cue, Volumes};

/// It holds each cue at most once, so it stays small where nothing takes from it.
#[derive(Default)]
pub(super) struct Requests {
    pub once: BTreeSet<Cue>,
    pub sustained: BTreeMap<Cue, f32>,
    pub volumes: Volumes,
}

thread_local! {
    static REQUESTS: RefCell<Requests> = RefCell::default();
}

pub fn play(cue: Cue) {
    REQUESTS.with_borrow_mut(|requests| requests.once.insert(cue));
}

/// Call this on each frame that `cue` should loop. It follows `level`, from 0 to 1, and fades when the calls stop.
pub fn sustain(cue: Cue, level: f32) {
    if level > 0.0 {
        REQUESTS.with_borrow_mut(|requests| requests.sustained.insert(cue, level.min(1.0)));
    }
}

pub fn set_volumes(volumes: Volumes) {
    REQUESTS.with_borrow_mut(|requests| requests.volumes = volumes);
}

/// What was asked for since the last call, and the volumes as they stand.
pub(super) fn take() -> Requests {
    REQUESTS.with_borrow_mut(|requests| {
        let volumes = requests.volumes;
        std::mem::replace(requests, Requests { volumes, ..Requests::default() })
    })
}
