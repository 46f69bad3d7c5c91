//! Sound effects, and the parts that they are built from.

mod combat;
mod enemies;
mod interface;
mod rewards;
mod robot;

use super::instruments::{Instrument, steel};
use super::sources::{crackle, hertz, noise, note, sine};
use super::stereo::Stereo;
use super::wave::{Wave, frames, glide, sweep};
use crate::random::Random;

/// A name, the loudness of its loudest fifth of a second in LUFS, where it is heard, and the sound
/// itself.
pub struct Effect(pub &'static str, pub f32, pub Space, pub Wave);

#[derive(Clone, Copy, PartialEq)]
pub enum Space {
    Dry,
    Room,
    /// Wide and long, for the moments that stop the player. The only one in stereo.
    Hall,
    /// Dry, and whole numbers of cycles long.
    Loop,
}

pub fn all() -> Vec<Effect> {
    let groups = [
        robot::moves,
        robot::weapons,
        combat::hits,
        combat::powers,
        enemies::all,
        rewards::all,
        interface::all,
    ];
    groups.into_iter().flat_map(|group| group()).collect()
}

impl Effect {
    pub fn render(&self) -> Stereo {
        let Self(_, loudness, space, wave) = self;
        let mut sound = Stereo::centred(wave);
        match space {
            Space::Loop => return sound.mastered(*loudness, Stereo::loudest),
            Space::Dry => {}
            Space::Room => {
                sound.mix(&Stereo::centred(&Stereo::reverb(wave.clone(), 0.55).0[0]), 0.22)
            }
            Space::Hall => sound.mix(&Stereo::reverb(wave.clone(), 1.7), 0.42),
        }
        let sound = sound.each(|channel| channel.high_pass(32.0).low_pass(14_000.0, 0.7));
        trimmed(sound).mastered(*loudness, Stereo::loudest)
    }
}

/// Ends where it has fallen by 50 dB.
/// The codec smears a sudden start backwards, so 3 ms of silence go before it.
fn trimmed(sound: Stereo) -> Stereo {
    let mono = sound.mono();
    let floor = mono.peak() * 0.003;
    let end =
        mono.0.iter().rposition(|sample| sample.abs() > floor).unwrap_or_default() + frames(0.01);
    sound.each(|mut channel| {
        channel.0.resize(end, 0.0);
        channel.held(0.0004, 0.02).after(0.003)
    })
}

/// The weight of a blow: a falling sine, driven so that small speakers hear it too.
fn thump(seconds: f32, from: f32, to: f32) -> Wave {
    sine(seconds, glide(from, to, seconds / 6.0)).struck().drive(2.2)
}

/// The edge of a blow.
fn snap(seconds: f32, centre: f32) -> Wave {
    noise(seconds).band_pass(centre, 1.2).struck()
}

fn whoosh(seconds: f32, from: f32, to: f32, crest: f32) -> Wave {
    noise(seconds).band_pass(sweep(from, to, seconds), 2.2).low_pass(9000.0, 0.7).swell(crest)
}

/// Noise that closes down from a crack to a rumble.
fn boom(seconds: f32, brightest: f32) -> Wave {
    let cutoff = glide(brightest, 160.0, seconds / 3.0);
    (noise(seconds).low_pass(cutoff, 0.9) * 3.0).struck().drive(1.4)
        + thump(seconds * 0.7, 150.0, 42.0) * 0.8
}

fn sparks(seconds: f32, centre: f32) -> Wave {
    crackle(seconds, sweep(900.0, 60.0, seconds)).band_pass(centre, 2.5).struck()
}

/// Small things, at pitches between `low` and `high`, that come thick at first and then thin out.
fn scatter(count: u64, seconds: f32, [low, high]: [f32; 2], piece: impl Fn(f32) -> Wave) -> Wave {
    let mut random = Random::new(count);
    let mut next = |along: f32| {
        let time = seconds * (along + random.between(0.0, 0.6 / count as f32)).powf(1.5);
        (piece(random.between(low.ln(), high.ln()).exp()) * (1.0 - 0.8 * along)).after(time)
    };
    (0..count).map(|index| next(index as f32 / count as f32)).sum()
}

/// Nuts and bolts landing.
fn debris(count: u64, seconds: f32) -> Wave {
    scatter(count, seconds, [900.0, 2800.0], |pitch| steel(pitch, 0.09)) * 0.3
}

/// The named notes, `gap` apart, each held for `seconds`. With no gap they are a chord.
fn notes(instrument: Instrument, names: &str, gap: f32, seconds: f32) -> Wave {
    let play = |(index, name): (usize, &str)| {
        instrument(hertz(note(name)), seconds).after(gap * index as f32)
    };
    names.split_whitespace().enumerate().map(play).sum()
}

/// A short, pure chime.
fn ping(hertz: f32, seconds: f32) -> Wave {
    sine(seconds, hertz).struck() + sine(seconds / 2.0, hertz * 2.0).struck() * 0.25
}
