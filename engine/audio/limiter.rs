//! Keeps the mix under a ceiling by turning it down just ahead of each peak, so that nothing is
//! clipped.

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

/// -1 dB, which leaves room for the peaks that lie between samples.
pub const CEILING: f32 = 0.89;
/// How far the limiter sees ahead, and so delays the sound: 2 ms at 48 kHz.
pub const LOOK_AHEAD: usize = 96;
const RELEASE_SECONDS: f32 = 0.15;

/// The gain is the mean of the last [`LOOK_AHEAD`] minima, each over a window as long.
/// Every one of those windows holds the frame that is leaving the delay, so the gain is never more
/// than that frame allows, and it moves smoothly.
pub struct Limiter {
    delayed: [Frame; LOOK_AHEAD],
    allowed: [f32; LOOK_AHEAD],
    minima: [f32; LOOK_AHEAD],
    newest: usize,
}

impl Default for Limiter {
    fn default() -> Self {
        Self {
            delayed: [Frame::ZERO; LOOK_AHEAD],
            allowed: [1.0; LOOK_AHEAD],
            minima: [1.0; LOOK_AHEAD],
            newest: 0,
        }
    }
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], seconds_per_frame: f64, _: &Info) {
        let release = seconds_per_frame as f32 / RELEASE_SECONDS;
        for frame in frames {
            let recovered = (self.minima[self.newest] * (1.0 + release)).min(1.0);
            self.newest = (self.newest + 1) % LOOK_AHEAD;
            self.delayed[self.newest] = *frame;
            self.allowed[self.newest] =
                CEILING / frame.left.abs().max(frame.right.abs()).max(CEILING);
            self.minima[self.newest] = self.allowed.into_iter().fold(recovered, f32::min);
            let gain = self.minima.iter().sum::<f32>() / LOOK_AHEAD as f32;
            *frame = self.delayed[(self.newest + 1) % LOOK_AHEAD] * gain;
        }
    }
}
