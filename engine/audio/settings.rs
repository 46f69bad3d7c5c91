//! How a clip is played, and how loud each kind of sound is.

use glam::Vec3;

use crate::view::Camera;

crate::with::editable!(Play, Volumes);

/// A sound nearer than this many metres is as loud as its clip.
const FULL_VOLUME_DISTANCE: f32 = 4.0;
/// Even a sound at one ear reaches the other.
const WIDEST_PAN: f32 = 0.8;

/// A kind of sound, with a volume of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bus {
    /// The only one that [`Mixer::duck`](super::Mixer::duck) turns down.
    Music,
    /// What happens in the world.
    #[default]
    Effects,
    /// Menus and notices.
    Ui,
}

/// The positions of four sliders, each from 0 to 1. Half way is 12 dB down, and 0 is silence.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Volumes {
    /// Of the whole mix; 1 by default.
    pub master: f32,
    /// 0.8 by default, which leaves room for the effects.
    pub music: f32,
    /// 1 by default.
    pub effects: f32,
    /// 1 by default.
    pub ui: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 1.0, music: 0.8, effects: 1.0, ui: 1.0 }
    }
}

/// How to play a clip. The default is once, as it is, among the effects.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Play {
    /// Whose volume applies.
    pub bus: Bus,
    /// From -60, which is silence, to 60.
    pub gain_db: f32,
    /// From -48 to 48. It changes the speed too: 12 is twice as high and half as long.
    pub semitones: f32,
    /// From -1 at the left to 1 at the right, at constant power.
    pub pan: f32,
    /// In seconds.
    pub fade_in: f32,
    /// It repeats until it is [stopped](super::Mixer::stop).
    pub looping: bool,
    /// How many voices of this clip, or of its `group`, may sound together. The oldest gives way.
    pub most_voices: Option<usize>,
    /// Any number, for several clips that `most_voices` should count as one.
    pub group: Option<usize>,
}

impl Play {
    /// With the pan and gain of a sound at `position`, as `listener` hears it.
    /// Past 4 m, it is 6 dB quieter each time the distance doubles.
    pub fn at(position: Vec3, listener: &Camera) -> Self {
        let offset = listener.rotation.inverse() * (position - listener.position);
        let amplitude = (FULL_VOLUME_DISTANCE / offset.length()).min(1.0);
        let pan = WIDEST_PAN * offset.x / offset.length().max(1.0);
        Self { gain_db: 20.0 * amplitude.log10(), pan, ..Self::default() }
    }
}
