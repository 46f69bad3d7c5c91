//! Sound: decoded [`Clip`]s, and a [`Mixer`] that plays them.
//!
//! A voice goes through its [`Bus`], then a limiter, then the master volume. On Linux, a device is
//! used only with the `sound` feature.
//!
//! ```no_run
//! use ferrite::audio::{Clip, Mixer, Play};
//!
//! let mut mixer = Mixer::new();
//! let shot = Clip::open("shot.ogg")?;
//! mixer.play(&shot, Play::default().with(|play| play.gain_db = -6.0));
//! # Ok::<(), ferrite::audio::Error>(())
//! ```

mod clip;
mod limiter;
mod mixer;
mod output;
mod settings;
#[cfg(test)]
mod tests;
mod vorbis;
#[cfg(target_family = "wasm")]
mod web_audio;

use std::path::PathBuf;

pub use clip::Clip;
#[doc(hidden)]
pub use clip::to_wav;
pub use mixer::{Mixer, Voice};
pub use settings::{Bus, Play, Volumes};
#[doc(hidden)]
pub use vorbis::Decoding;

use crate::terminal::escape;

/// Samples a second for each ear, of [`Mixer::render`] and [`Clip::from_fn`].
pub const SAMPLE_RATE: u32 = 48_000;

/// One sample for the left ear and one for the right, each from -1 to 1.
#[doc(hidden)]
pub type Frame = [f32; 2];

/// Why something cannot be heard.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Bytes or samples make no clip, for this reason.
    #[error("{0}")]
    Clip(String),
    /// A file cannot be read, or makes no clip.
    #[error("{}: {cause}", escape(&path.to_string_lossy()))]
    #[non_exhaustive]
    File {
        /// As it was given.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// There is no device to play on, for this reason.
    #[error("{0}")]
    NoDevice(String),
}
