//! Sound: simulation events and the interface's requests become cues, and the sound table turns
//! cues into clips.

mod clips;
mod cue;
#[cfg(test)]
mod event_tests;
mod hearing;
mod loudspeaker;
mod ongoing;
mod queue;
mod speaker;
mod table;
#[cfg(test)]
mod tests;

pub use cue::{Cue, Sound};
pub use ferrite::audio::Volumes;
pub use loudspeaker::Loudspeaker;
pub use queue::SoundQueue;
pub use speaker::Recorder;
pub use table::Table;
