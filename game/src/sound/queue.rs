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
    pub(super) sustained: BTreeMap<Sound, Held>,
    pub(super) muffled: bool,
    /// What the objective's clock last read.
    pub(super) seconds_left: Option<u32>,
}

/// How a loop sounds in one frame.
#[derive(Clone, Copy)]
pub(super) struct Held {
    /// From 0 to 1.
    pub level: f32,
    pub semitones: f32,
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
        self.sustain_raised(sound.into(), level, 0.0);
    }

    pub(super) fn sustain_raised(&mut self, sound: Sound, level: f32, semitones: f32) {
        if level > 0.0 {
            self.sustained.insert(sound, Held { level: level.min(1.0), semitones });
        }
    }

    /// Call this on each frame that the music should be heard as if through a wall.
    pub fn muffle(&mut self) {
        self.muffled = true;
    }

    /// What was asked for since the last call. The volumes and the clock stay as they are.
    pub fn take(&mut self) -> Self {
        let Self { volumes, seconds_left, .. } = *self;
        let empty = Self { volumes, seconds_left, ..Self::default() };
        std::mem::replace(self, empty)
    }
}
