//! Oscillators and noise. The oscillators leave out every harmonic that would alias.

use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

use super::wave::{Curve, RATE, Wave};
use crate::random::Random;

const HIGHEST_HERTZ: f32 = 17_000.0;
const MOST_HARMONICS: usize = 400;
const TABLE: usize = 4096;

/// One cycle of a waveform with one harmonic, then with two, and so on.
struct Tables(Vec<Vec<f32>>);

static SAW: LazyLock<Tables> = LazyLock::new(|| Tables::new(|harmonic| 2.0 / PI / harmonic as f32));
static TRIANGLE: LazyLock<Tables> = LazyLock::new(|| {
    Tables::new(|harmonic| {
        [0.0, 1.0, 0.0, -1.0][harmonic % 4] * 8.0 / (PI * harmonic as f32).powi(2)
    })
});

impl Tables {
    fn new(amplitude: impl Fn(usize) -> f32) -> Self {
        let mut cycle = vec![0.0; TABLE + 1];
        let with = |harmonic: usize| {
            for (index, sample) in cycle.iter_mut().enumerate() {
                *sample += amplitude(harmonic)
                    * (TAU * (index * harmonic % TABLE) as f32 / TABLE as f32).sin();
            }
            cycle.clone()
        };
        Self((1..=MOST_HARMONICS).map(with).collect())
    }

    fn read(&self, phase: f32, hertz: f32) -> f32 {
        let cycle = &self.0[((HIGHEST_HERTZ / hertz) as usize).clamp(1, MOST_HARMONICS) - 1];
        let place = phase.fract() * TABLE as f32;
        let index = place as usize;
        cycle[index] + (cycle[index + 1] - cycle[index]) * place.fract()
    }
}

/// `shape` is given the cycles so far, the frequency and the time.
fn oscillate(seconds: f32, pitch: impl Curve, shape: impl Fn(f64, f32, f32) -> f32) -> Wave {
    let mut cycles = 0.0;
    Wave::of(seconds, |time| {
        let hertz = pitch.at(time);
        let sample = shape(cycles, hertz, time);
        cycles += f64::from(hertz) / f64::from(RATE);
        sample
    })
}

fn angle(cycles: f64) -> f32 {
    TAU * cycles.fract() as f32
}

pub fn sine(seconds: f32, pitch: impl Curve) -> Wave {
    oscillate(seconds, pitch, |cycles, _, _| angle(cycles).sin())
}

pub fn triangle(seconds: f32, pitch: impl Curve) -> Wave {
    oscillate(seconds, pitch, |cycles, hertz, _| TRIANGLE.read(cycles.fract() as f32, hertz))
}

pub fn saw(seconds: f32, pitch: impl Curve) -> Wave {
    oscillate(seconds, pitch, |cycles, hertz, _| SAW.read(cycles.fract() as f32, hertz))
}

/// A `width` of one half is a square wave.
pub fn pulse(seconds: f32, pitch: impl Curve, width: impl Curve) -> Wave {
    oscillate(seconds, pitch, |cycles, hertz, time| {
        let phase = cycles.fract() as f32;
        SAW.read(phase, hertz) - SAW.read(phase + width.at(time), hertz)
    })
}

/// A sine bent by another at `ratio` times its pitch.
/// Whole ratios sound like reeds and wood, others like metal.
pub fn fm(seconds: f32, pitch: impl Curve, ratio: f32, index: impl Curve) -> Wave {
    oscillate(seconds, pitch, |cycles, hertz, time| {
        // High notes get a lower index, so that they have few sidebands past the top of hearing.
        let sidebands = (HIGHEST_HERTZ - hertz) / (hertz * ratio);
        let most = (sidebands * sidebands / 12.0).min(sidebands / 2.0);
        (angle(cycles) + index.at(time).min(most) * angle(cycles * f64::from(ratio)).sin()).sin()
    })
}

/// A struck body. Each mode is a multiple of `hertz`, a gain, and the share of `seconds` that it
/// rings for.
pub fn modes(seconds: f32, hertz: f32, modes: &[(f32, f32, f32)]) -> Wave {
    let audible = modes.iter().filter(|(ratio, ..)| hertz * ratio < HIGHEST_HERTZ);
    audible.map(|&(ratio, gain, life)| sine(seconds * life, hertz * ratio).struck() * gain).sum()
}

/// Bursts of different lengths are different noise.
pub fn noise(seconds: f32) -> Wave {
    let mut random = Random::new(seconds.to_bits().into());
    Wave::of(seconds, |_| random.between(-1.0, 1.0))
}

/// Sparse clicks, for a filter to turn into fire, sparks or grit.
pub fn crackle(seconds: f32, per_second: impl Curve) -> Wave {
    let mut random = Random::new(seconds.to_bits().into());
    Wave::of(seconds, |time| {
        if random.chance(per_second.at(time) / RATE) { random.between(-8.0, 8.0) } else { 0.0 }
    })
}

/// The number of a note such as `C4` (60), `F#5` or `Bb2`.
pub fn note(name: &str) -> i32 {
    let (class, octave) = pitch_class(name);
    class + 12 * (octave.parse::<i32>().unwrap_or_else(|_| panic!("{name} is not a note")) + 1)
}

/// Semitones above C of the letter that `name` starts with, and the rest of the name.
pub fn pitch_class(name: &str) -> (i32, &str) {
    let natural =
        "C.D.EF.G.A.B".find(&name[..1]).unwrap_or_else(|| panic!("{name} is not a note")) as i32;
    match name.as_bytes().get(1) {
        Some(b'#') => (natural + 1, &name[2..]),
        Some(b'b') => (natural - 1, &name[2..]),
        _ => (natural, &name[1..]),
    }
}

pub fn hertz(note: i32) -> f32 {
    440.0 * ((note - 69) as f32 / 12.0).exp2()
}
