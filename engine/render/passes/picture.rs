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
pub(crate) struct Jagged {
    picture: Picture,
    /// Holds it in the picture's place, if it is yet to be enlarged.
    smaller: Option<Target>,
}

pub(super) struct Step<'a> {
    pub source: &'a Target,
    pub destination: &'a Target,
}

impl Picture {
    fn new(recorder: &mut Recorder, frame: &Frame) -> Self {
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
    pub(super) fn new(recorder: &mut Recorder, frame: &Frame) -> Self {
        let size = frame.jagged_size();
        let is_smaller = size != frame.view.size;
        let smaller = is_smaller.then(|| recorder.target("small picture", size, Target::COLOR));
        Self { picture: Picture::new(recorder, frame), smaller }
    }

    pub(super) fn target(&self) -> &Target {
        self.smaller.as_ref().unwrap_or(self.picture.current())
    }

    /// Gives what to read, and the picture, whose current target is to be filled from that.
    pub(super) fn smooth(mut self) -> (Target, Picture) {
        let source = self.target().clone();
        self.picture.advance();
        (source, self.picture)
    }

    pub fn unsmoothed(self) -> Picture {
        self.picture
    }
}
