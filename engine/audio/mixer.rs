//! Voices, the buses that they play on, and the volumes of those.

use std::time::Duration;

use kira::effect::filter::{FilterBuilder, FilterHandle};
use kira::sound::PlaybackState;
use kira::sound::static_sound::StaticSoundHandle;
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{
    AudioManager, AudioManagerSettings, Capacities, Decibels, Easing, Mix, Semitones, Tween,
};

use super::limiter::Limiter;
use super::output::{Destination, Output};
use super::{Clip, Frame};

/// Past this many voices that do not loop, the oldest gives way.
pub(super) const MOST_VOICES: usize = 32;
/// Long enough not to click, and too short to be heard as a fade.
const AT_ONCE: f32 = 0.02;
const DUCKED_DB: f32 = -9.0;
const DUCKED_CUTOFF_HZ: f64 = 900.0;
const DUCK_SECONDS: f32 = 0.3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bus {
    Music,
    #[default]
    Effects,
    Ui,
}

/// The positions of four sliders, each from 0 to 1. Half way is 12 dB down, and 0 is silence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    pub master: f32,
    pub music: f32,
    pub effects: f32,
    pub ui: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 1.0, music: 0.8, effects: 1.0, ui: 1.0 }
    }
}

/// How to play a clip.
#[derive(Clone, Copy, Debug, Default)]
pub struct Play {
    pub bus: Bus,
    pub gain_db: f32,
    pub semitones: f32,
    /// From -1 at the left to 1 at the right, at constant power.
    pub pan: f32,
    /// Seconds.
    pub fade_in: f32,
    pub looping: bool,
    /// A name for a group of voices, and how many of them may sound together. The oldest gives way.
    pub limit: Option<(usize, usize)>,
}

/// One playing of a clip. Once that has ended, whatever is done with this does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Voice(u64);

struct Sounding {
    voice: Voice,
    group: Option<usize>,
    looping: bool,
    handle: StaticSoundHandle,
}

pub struct Mixer {
    manager: AudioManager<Output>,
    /// By [`Bus`].
    buses: Vec<TrackHandle>,
    muffler: FilterHandle,
    volumes: Volumes,
    ducking: f32,
    /// Oldest first.
    sounding: Vec<Sounding>,
    started: u64,
}

impl Mixer {
    /// Plays on the system's default device. The error says why there is none.
    pub fn on_device(volumes: Volumes) -> Result<Self, String> {
        Self::new(Destination::Device, volumes)
    }

    /// Plays only as far as [`Self::render`] asks, so the same calls always give the same samples.
    pub fn in_memory(volumes: Volumes) -> Self {
        Self::new(Destination::Memory, volumes).expect("a mixer in memory has nothing to fail on")
    }

    fn new(backend_settings: Destination, volumes: Volumes) -> Result<Self, String> {
        let main = MainTrackBuilder::new().with_built_effect(Box::<Limiter>::default());
        let mut manager = AudioManager::new(AudioManagerSettings {
            capacities: Capacities::default(),
            main_track_builder: main.volume(decibels(volumes.master)),
            internal_buffer_size: 128,
            backend_settings,
        })?;
        let [mut music, effects, ui] = [volumes.music, volumes.effects, volumes.ui]
            .map(|slider| TrackBuilder::new().volume(decibels(slider)));
        let muffler = music.add_effect(FilterBuilder::new().cutoff(DUCKED_CUTOFF_HZ).mix(Mix::DRY));
        let buses: Result<_, _> =
            [music, effects, ui].into_iter().map(|bus| manager.add_sub_track(bus)).collect();
        let buses = buses.map_err(|error| error.to_string())?;
        Ok(Self {
            manager,
            buses,
            muffler,
            volumes,
            ducking: 0.0,
            sounding: Vec::new(),
            started: 0,
        })
    }

    /// The next frames of a mixer in memory, at [`SAMPLE_RATE`](super::SAMPLE_RATE).
    /// None from one on a device.
    pub fn render(&mut self, count: usize) -> Vec<Frame> {
        self.manager.backend_mut().render(count)
    }

    pub fn play(&mut self, clip: &Clip, play: Play) -> Voice {
        self.sounding.retain(|sounding| sounding.handle.state() != PlaybackState::Stopped);
        if let Some((group, most)) = play.limit {
            self.make_room(most, |sounding| sounding.group == Some(group));
        }
        self.make_room(MOST_VOICES, |sounding| !sounding.looping);

        let mut sound = clip
            .0
            .volume(play.gain_db)
            .playback_rate(Semitones(play.semitones.into()))
            .panning(play.pan);
        sound.settings.loop_region = play.looping.then(|| (..).into());
        sound.settings.fade_in_tween =
            (play.fade_in > 0.0).then(|| tween(play.fade_in, Easing::OutPowi(4)));
        self.started += 1;
        let voice = Voice(self.started);
        // A bus fills only if the device has stalled, when nothing would be heard anyway.
        if let Ok(handle) = self.buses[play.bus as usize].play(sound) {
            let group = play.limit.map(|(group, _)| group);
            self.sounding.push(Sounding { voice, group, looping: play.looping, handle });
        }
        voice
    }

    /// Moves a voice's gain and pitch over `seconds`.
    pub fn bend(&mut self, voice: Voice, gain_db: f32, semitones: f32, seconds: f32) {
        if let Some(Sounding { handle, .. }) =
            self.sounding.iter_mut().find(|sounding| sounding.voice == voice)
        {
            handle.set_volume(gain_db, tween(seconds, Easing::Linear));
            handle.set_playback_rate(Semitones(semitones.into()), tween(seconds, Easing::Linear));
        }
    }

    /// Fades are in decibels.
    /// They are bent so that one out and one in keep nearly constant power between them.
    pub fn stop(&mut self, voice: Voice, fade_out: f32) {
        if let Some(index) = self.sounding.iter().position(|sounding| sounding.voice == voice) {
            self.sounding.remove(index).handle.stop(tween(fade_out, Easing::InPowi(4)));
        }
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        if std::mem::replace(&mut self.volumes, volumes) != volumes {
            self.apply_volumes(AT_ONCE);
        }
    }

    /// Makes the music quieter and duller, as if through a wall. `amount` is from 0 to 1.
    pub fn duck(&mut self, amount: f32) {
        if std::mem::replace(&mut self.ducking, amount) != amount {
            self.muffler.set_mix(Mix(amount * amount), tween(DUCK_SECONDS, Easing::Linear));
            self.apply_volumes(DUCK_SECONDS);
        }
    }

    fn apply_volumes(&mut self, seconds: f32) {
        let Volumes { master, music, effects, ui } = self.volumes;
        let tween = tween(seconds, Easing::Linear);
        let levels =
            [decibels(music) + Decibels(DUCKED_DB * self.ducking), decibels(effects), decibels(ui)];
        self.buses.iter_mut().zip(levels).for_each(|(bus, level)| bus.set_volume(level, tween));
        self.manager.main_track().set_volume(decibels(master), tween);
    }

    fn make_room(&mut self, most: usize, is_rival: impl Fn(&Sounding) -> bool) {
        let rivals: Vec<Voice> =
            self.sounding.iter().filter(|it| is_rival(it)).map(|it| it.voice).collect();
        rivals
            .iter()
            .rev()
            .skip(most.saturating_sub(1))
            .for_each(|&voice| self.stop(voice, AT_ONCE));
    }
}

/// Amplitude goes as the square of a slider's position, which the ear takes for an even scale.
fn decibels(slider: f32) -> Decibels {
    if slider > 0.001 { Decibels(40.0 * slider.min(1.0).log10()) } else { Decibels::SILENCE }
}

fn tween(seconds: f32, easing: Easing) -> Tween {
    Tween { duration: Duration::from_secs_f32(seconds.max(AT_ONCE)), easing, ..Tween::default() }
}
