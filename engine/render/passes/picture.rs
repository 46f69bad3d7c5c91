//! The tone-mapped picture, as it passes between two targets.

use super::Frame;
use crate::gpu::{Recorder, Target};
use crate::view::AntiAliasing;

/// The targets take turns, in the order that makes the last stage land in the view's own.
pub(crate) struct Picture {
    targets: [Target; 2],
    stages_left: usize,
}

/// The picture before anti-aliasing.
pub(crate) struct Jagged(pub(super) Picture);

pub(super) struct Step<'a> {
    pub source: &'a Target,
    pub destination: &'a Target,
}

impl Picture {
    pub(super) fn new(recorder: &mut Recorder, frame: &Frame) -> Self {
        let smoothed = frame.settings.anti_aliasing != AntiAliasing::Off;
        let stages_left = usize::from(smoothed) + frame.view.effects.len();
        let spare = match stages_left {
            0 => frame.output.clone(),
            _ => recorder.target("picture", frame.view.size, Target::COLOR),
        };
        Self { targets: [frame.output.clone(), spare], stages_left }
    }

    pub(super) fn current(&self) -> &Target {
        &self.targets[self.stages_left % 2]
    }

    pub(super) fn advance(&mut self) -> Step<'_> {
        self.stages_left -= 1;
        Step { source: &self.targets[(self.stages_left + 1) % 2], destination: self.current() }
    }
}

impl Jagged {
    pub fn unsmoothed(self) -> Picture {
        self.0
    }
}
