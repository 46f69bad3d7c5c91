//! Sound effects, and the parts that they are built from.

mod combat;
mod deaths;
mod enemies;
mod hazards;
mod interface;
mod movesets;
mod objectives;
mod rewards;
mod robot;
mod stalls;
mod surfaces;
mod threats;

use super::instruments::{Instrument, steel};
use super::sources::{crackle, hertz, noise, note, pulse, saw, sine};
use super::stereo::Stereo;
use super::wave::{Curve, Wave, frames, glide, sweep, wobble};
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

/// Each with its quality on Vorbis's scale, from 0 to 1.
pub fn all() -> Vec<(Effect, f32)> {
    let staples = [
        robot::moves,
        robot::weapons,
        combat::hits,
        combat::powers,
        enemies::all,
        rewards::all,
        interface::all,
        movesets::all,
    ];
    // There are a hundred of these, and each is heard only now and then.
    let occasional = [
        surfaces::all,
        hazards::all,
        threats::all,
        deaths::all,
        objectives::all,
        stalls::all,
        interface::honours,
    ];
    let graded = |groups: &[fn() -> Vec<Effect>], quality: f32| -> Vec<_> {
        groups.iter().flat_map(|group| group()).map(|effect| (effect, quality)).collect()
    };
    graded(&staples, 0.6).into_iter().chain(graded(&occasional, 0.1)).collect()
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

fn flame(seconds: f32) -> Wave {
    let roar =
        noise(seconds).band_pass(sweep(500.0, 1500.0, seconds), 0.9).times(wobble(1.0, 27.0, 0.4));
    roar.swell(0.15) + sparks(seconds, 2800.0) * 0.7
}

fn zap(seconds: f32) -> Wave {
    let buzz = saw(seconds, wobble(wobble(150.0, 47.0, 0.35), 113.0, 0.2));
    buzz.band_pass(wobble(2800.0, 31.0, 0.4), 1.6).struck() + sparks(seconds, 5500.0) * 0.6
}

fn ice(shards: u64, seconds: f32) -> Wave {
    scatter(shards, seconds, [2600.0, 6200.0], |pitch| ping(pitch, 0.11)) * 0.5
        + snap(0.05, 6500.0) * 0.5
}

fn latch(pitch: f32) -> Wave {
    snap(0.025, pitch * 4.0)
        + steel(pitch, 0.06) * 0.45
        + thump(0.06, pitch / 2.0, pitch / 5.0) * 0.6
}

fn servo(seconds: f32, from: f32, to: f32) -> Wave {
    saw(seconds, sweep(from, to, seconds)).band_pass(1300.0, 1.5).held(0.02, 0.05)
}

fn reed(seconds: f32, pitch: impl Curve) -> Wave {
    pulse(seconds, pitch, 0.18).low_pass(3800.0, 1.5)
}

fn beep(hertz: f32, seconds: f32) -> Wave {
    reed(seconds, hertz).held(0.003, 0.015)
}

fn roar(seconds: f32) -> Wave {
    let throat = saw(seconds, wobble(glide(62.0, 93.0, 0.15), 29.0, 0.12));
    boom(seconds, 3000.0) * 0.8
        + throat.band_pass(wobble(700.0, 0.5 / seconds, 0.7), 3.0).swell(0.25) * 0.8
}

/// A bubble rises in pitch as it nears the surface.
fn bubble(hertz: f32, seconds: f32) -> Wave {
    sine(seconds, sweep(hertz, hertz * 1.9, seconds)).struck()
}

/// A slap of water, and its drops.
fn splash(seconds: f32, drops: u64) -> Wave {
    let sheet = noise(seconds).band_pass(sweep(3200.0, 1300.0, seconds), 1.0).swell(0.08);
    sheet.struck() * 1.2 + scatter(drops, seconds, [600.0, 1900.0], |it| bubble(it, 0.045)) * 0.5
}

/// Something thick, slopping.
fn glug(seconds: f32, gulps: u64) -> Wave {
    let slop = noise(seconds).band_pass(glide(1300.0, 330.0, seconds / 3.0), 4.0).struck();
    slop * 0.8 + scatter(gulps, seconds, [170.0, 380.0], |it| bubble(it, 0.09).drive(1.6))
}

fn steam(seconds: f32) -> Wave {
    let jet = noise(seconds).band_pass(sweep(6500.0, 3400.0, seconds), 1.4).high_pass(1500.0);
    jet.low_pass(9000.0, 0.7).swell(0.08)
}

/// A pane breaking, and its pieces landing.
fn shatter(shards: u64, seconds: f32) -> Wave {
    let pieces = scatter(shards, seconds, [1700.0, 5200.0], |pitch| steel(pitch, 0.13));
    snap(0.09, 4200.0) + pieces * 0.35 + sparks(seconds, 6000.0) * 0.4
}

/// The hum of heavy current.
fn mains(seconds: f32, pitch: impl Curve + Copy) -> Wave {
    (saw(seconds, pitch) + pulse(seconds, pitch, 0.08) * 0.7).low_pass(2600.0, 1.4).high_pass(90.0)
}
