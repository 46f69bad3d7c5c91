//! Voices, the buses that they play on, and the volumes of those.

use std::sync::Arc;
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
use super::{Bus, Clip, Error, Play, Volumes};

/// Past this many voices on a bus that do not loop, the oldest gives way.
pub(super) const MOST_VOICES: usize = 32;
/// Long enough not to click, and too short to be heard as a fade.
const AT_ONCE: f32 = 0.02;
const LONGEST_FADE: f32 = 3600.0;
const DUCKED_DB: f32 = -9.0;
const DUCKED_CUTOFF_HZ: f64 = 900.0;
const DUCK_SECONDS: f32 = 0.3;

/// One playing of a clip. Once that has ended, whatever is done with this does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Voice(u64);

/// What [`Play::most_voices`] counts together.
#[derive(Clone, Copy, PartialEq)]
enum Group {
    /// By the address of its samples, which a voice keeps alive.
    Clip(usize),
    Numbered(usize),
}

struct Sounding {
    voice: Voice,
    group: Group,
    bus: Bus,
    looping: bool,
    stopping: bool,
    handle: StaticSoundHandle,
}

/// Plays clips. Sound stops when it is dropped.
///
/// At most 32 voices sound together on a bus, loops aside, and the oldest gives way. A limiter
/// keeps the mix under -1 dB. Numbers outside their ranges are clamped.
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
    device_error: Option<Error>,
}

impl Default for Mixer {
    fn default() -> Self {
        Self::new()
    }
}

impl Mixer {
    /// Plays on the system's default device. If there is none, every call still works and nothing
    /// is heard, and [`Self::device_error`] says why.
    pub fn new() -> Self {
        Self::open(Destination::Device).unwrap_or_else(Self::silent)
    }

    /// Plays only as far as [`Self::render`] asks, so the same calls always give the same samples.
    pub fn in_memory() -> Self {
        Self::open(Destination::Memory).expect("a mixer in memory has nothing to fail on")
    }

    /// Why [`Self::new`] found no device, if it did not.
    pub fn device_error(&self) -> Option<&Error> {
        self.device_error.as_ref()
    }

    pub(super) fn silent(cause: String) -> Self {
        Self { device_error: Some(Error::NoDevice(cause)), ..Self::in_memory() }
    }

    fn open(backend_settings: Destination) -> Result<Self, String> {
        let volumes = Volumes::default();
        let main = MainTrackBuilder::new().with_built_effect(Box::<Limiter>::default());
        let mut manager = AudioManager::new(AudioManagerSettings {
            capacities: Capacities::default(),
            main_track_builder: main.volume(decibels(volumes.master)),
            internal_buffer_size: 128,
            backend_settings,
        })?;
        let track = |slider| TrackBuilder::new().volume(decibels(slider));
        let mut music = track(volumes.music);
        let muffler = music.add_effect(FilterBuilder::new().cutoff(DUCKED_CUTOFF_HZ).mix(Mix::DRY));
        let tracks = [music, track(volumes.effects), track(volumes.ui)];
        let buses: Result<_, _> =
            tracks.into_iter().map(|bus| manager.add_sub_track(bus)).collect();
        let buses = buses.map_err(|error| error.to_string())?;
        Ok(Self {
            manager,
            buses,
            muffler,
            volumes,
            ducking: 0.0,
            sounding: Vec::new(),
            started: 0,
            device_error: None,
        })
    }

    /// The next samples of a mixer [in memory](Self::in_memory), left then right, at
    /// [`SAMPLE_RATE`](super::SAMPLE_RATE). One on a device has none to give.
    pub fn render(&mut self, count: usize) -> Vec<[f32; 2]> {
        self.manager.backend_mut().render(count)
    }

    /// Starts a clip. Keep the voice to stop it or to change it.
    pub fn play(&mut self, clip: &Clip, play: Play) -> Voice {
        self.started += 1;
        let voice = Voice(self.started);
        if self.device_error.is_some() {
            return voice;
        }
        self.sounding.retain(|sounding| sounding.handle.state() != PlaybackState::Stopped);
        let own_group = Group::Clip(Arc::as_ptr(&clip.0.frames).addr());
        let group = play.group.map_or(own_group, Group::Numbered);
        let Play { bus, looping, .. } = play;
        if let Some(most) = play.most_voices {
            self.make_room(most, |sounding| sounding.group == group);
        }
        if !looping {
            self.make_room(MOST_VOICES, |sounding| sounding.bus == bus && !sounding.looping);
        }

        let tuned = clip.0.volume(gain(play.gain_db)).playback_rate(pitch(play.semitones));
        let mut sound = tuned.panning(clamped(play.pan, 1.0));
        sound.settings.loop_region = looping.then(|| (..).into());
        sound.settings.fade_in_tween =
            (play.fade_in > 0.0).then(|| tween(play.fade_in, Easing::OutPowi(4)));
        // A bus fills only if the device has stalled, when nothing would be heard anyway.
        if let Ok(handle) = self.buses[bus as usize].play(sound) {
            self.sounding.push(Sounding { voice, group, bus, looping, stopping: false, handle });
        }
        voice
    }

    /// Whether it has yet to end. One that is fading out still plays.
    pub fn is_playing(&self, voice: Voice) -> bool {
        let found = self.sounding.iter().find(|sounding| sounding.voice == voice);
        found.is_some_and(|sounding| sounding.handle.state() != PlaybackState::Stopped)
    }

    /// Moves a voice to the gain, pitch and pan of `to`, all three, over `seconds`.
    /// The rest of `to` is unused.
    pub fn adjust(&mut self, voice: Voice, to: Play, seconds: f32) {
        let found = self.sounding.iter_mut().find(|sounding| sounding.voice == voice);
        if let Some(Sounding { handle, .. }) = found {
            let tween = tween(seconds, Easing::Linear);
            handle.set_volume(gain(to.gain_db), tween);
            handle.set_playback_rate(pitch(to.semitones), tween);
            handle.set_panning(clamped(to.pan, 1.0), tween);
        }
    }

    /// Ends a voice over `fade_out` seconds. With another that fades in over the same time, the
    /// power stays nearly constant.
    pub fn stop(&mut self, voice: Voice, fade_out: f32) {
        if let Some(sounding) = self.sounding.iter_mut().find(|sounding| sounding.voice == voice) {
            sounding.stopping = true;
            sounding.handle.stop(tween(fade_out, Easing::InPowi(4)));
        }
    }

    /// Takes effect at once, without a click.
    pub fn set_volumes(&mut self, volumes: Volumes) {
        if std::mem::replace(&mut self.volumes, volumes) != volumes {
            self.apply_volumes(AT_ONCE);
        }
    }

    /// Makes the music quieter and duller, as if through a wall. `amount` is from 0 to 1.
    pub fn duck(&mut self, amount: f32) {
        let amount = clamped(amount, 1.0).max(0.0);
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
        let staying = self.sounding.iter().filter(|it| !it.stopping);
        let rivals: Vec<Voice> = staying.filter(|it| is_rival(it)).map(|it| it.voice).collect();
        for &voice in rivals.iter().rev().skip(most.saturating_sub(1)) {
            self.stop(voice, AT_ONCE);
        }
    }
}

/// Amplitude goes as the square of a slider's position, which the ear takes for an even scale.
fn decibels(slider: f32) -> Decibels {
    if slider > 0.001 { Decibels(40.0 * slider.min(1.0).log10()) } else { Decibels::SILENCE }
}

/// Clamps to `most` either side of zero. One NaN in the mix would stay in its filters for good.
fn clamped(number: f32, most: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(-most, most) }
}

fn gain(db: f32) -> Decibels {
    Decibels(clamped(db, 60.0))
}

fn pitch(semitones: f32) -> Semitones {
    Semitones(clamped(semitones, 48.0).into())
}

fn tween(seconds: f32, easing: Easing) -> Tween {
    let duration = Duration::from_secs_f32(clamped(seconds, LONGEST_FADE).max(AT_ONCE));
    Tween { duration, easing, ..Tween::default() }
}
