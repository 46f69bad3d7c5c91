//! What the game asks to hear.
//! Requests wait here until the frame's end, so that any widget can make one.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::{Sound, Volumes};

/// It holds each sound at most once: eight pellets land as one hit, and it stays small where
/// nothing takes from it.
#[derive(Default)]
pub(super) struct Requests {
    /// With where each is heard, from -1 at the left to 1 at the right.
    pub once: BTreeMap<Sound, f32>,
    /// With each one's level.
    pub sustained: BTreeMap<Sound, f32>,
    pub muffled: bool,
    pub volumes: Volumes,
}

thread_local! {
    static REQUESTS: RefCell<Requests> = RefCell::default();
}

pub fn play(sound: impl Into<Sound>) {
    play_panned(sound, 0.0);
}

pub(super) fn play_panned(sound: impl Into<Sound>, pan: f32) {
    REQUESTS.with_borrow_mut(|requests| requests.once.insert(sound.into(), pan));
}

/// Call this on each frame that `sound` should loop.
/// It follows `level`, from 0 to 1, and fades when the calls stop.
pub fn sustain(sound: impl Into<Sound>, level: f32) {
    if level > 0.0 {
        REQUESTS
            .with_borrow_mut(|requests| requests.sustained.insert(sound.into(), level.min(1.0)));
    }
}

/// Call this on each frame that the music should be heard as if through a wall.
pub fn muffle() {
    REQUESTS.with_borrow_mut(|requests| requests.muffled = true);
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
