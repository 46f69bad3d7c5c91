//! Sound: simulation events and the interface's requests become cues, and the sound table turns cues into clips.

mod cue;
mod requests;

pub use cue::Cue;
pub use ferrite::audio::Volumes;
pub use requests::{play, set_volumes, sustain};
