//! Sound: decoded [`Clip`]s, and a [`Mixer`] that plays them on a device or into memory.
//!
//! A voice goes through its [`Bus`], then the limiter, then the master volume.

mod clip;
mod limiter;
mod mixer;
mod output;
#[cfg(test)]
mod tests;

pub use clip::{Clip, to_wav};
pub use mixer::{Bus, Mixer, Play, Voice, Volumes};

/// Frames a second, of a mixer that plays into memory.
pub const SAMPLE_RATE: u32 = 48_000;

/// One sample for the left ear and one for the right, each from -1 to 1.
pub type Frame = [f32; 2];
