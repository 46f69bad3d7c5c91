//! What the game asks to hear in one frame.

use std::collections::BTreeMap;

use super::{Sound, Volumes};

/// It holds each sound at most once: eight pellets land as one hit, and it stays small where
/// nothing takes from it.
#[derive(Default)]
pub struct SoundQueue {
    pub volumes: Volumes,
    /// With where each is heard, from -1 at the left to 1 at the right.
    pub(super) once: BTreeMap<Sound, f32>,
    /// With each one's level.
    pub(super) sustained: BTreeMap<Sound, f32>,
    pub(super) muffled: bool,
}

impl SoundQueue {
    pub fn play(&mut self, sound: impl Into<Sound>) {
        self.play_panned(sound, 0.0);
    }

    pub(super) fn play_panned(&mut self, sound: impl Into<Sound>, pan: f32) {
        self.once.insert(sound.into(), pan);
    }

    /// Call this on each frame that `sound` should loop.
    /// It follows `level`, from 0 to 1, and fades when the calls stop.
    pub fn sustain(&mut self, sound: impl Into<Sound>, level: f32) {
        if level > 0.0 {
            self.sustained.insert(sound.into(), level.min(1.0));
        }
    }

    /// Call this on each frame that the music should be heard as if through a wall.
    pub fn muffle(&mut self) {
        self.muffled = true;
    }

    /// What was asked for since the last call. The volumes stay as they are.
    pub fn take(&mut self) -> Self {
        let empty = Self { volumes: self.volumes, ..Self::default() };
        std::mem::replace(self, empty)
    }
}
