//! A mono signal, and what can be done to one. Times are in seconds and frequencies in hertz.

use std::f32::consts::PI;
use std::ops::{Add, Mul};

pub const RATE: f32 = 48_000.0;

pub fn frames(seconds: f32) -> usize {
    (seconds * RATE).round() as usize
}

/// A value that may change with time: a number, or a function of seconds.
pub trait Curve {
    fn at(&self, time: f32) -> f32;
}

impl Curve for f32 {
    fn at(&self, _: f32) -> f32 {
        *self
    }
}

impl<F: Fn(f32) -> f32> Curve for F {
    fn at(&self, time: f32) -> f32 {
        self(time)
    }
}

/// Leaves `from` quickly and settles on `to`, as the pitch of a struck drum does.
pub fn glide(from: f32, to: f32, time_constant: f32) -> impl Fn(f32) -> f32 + Copy {
    move |time| to * (from / to).powf((-time / time_constant).exp())
}

/// Moves by equal musical intervals, and then stays.
pub fn sweep(from: f32, to: f32, seconds: f32) -> impl Fn(f32) -> f32 + Copy {
    move |time| from * (to / from).powf((time / seconds).min(1.0))
}

/// Swings by the fraction `depth` to either side of `centre`.
pub fn wobble(centre: impl Curve + Copy, hertz: f32, depth: f32) -> impl Fn(f32) -> f32 + Copy {
    move |time| centre.at(time) * (1.0 + depth * (2.0 * PI * hertz * time).sin())
}

/// From 0 to 1 with no corner at either end.
pub fn ease(fraction: f32) -> f32 {
    let fraction = fraction.clamp(0.0, 1.0);
    fraction * fraction * (3.0 - 2.0 * fraction)
}

#[derive(Clone, Default)]
pub struct Wave(pub Vec<f32>);

impl Wave {
    pub fn of(seconds: f32, mut sample: impl FnMut(f32) -> f32) -> Self {
        Self((0..frames(seconds)).map(|frame| sample(frame as f32 / RATE)).collect())
    }

    pub fn seconds(&self) -> f32 {
        self.0.len() as f32 / RATE
    }

    pub fn peak(&self) -> f32 {
        self.0.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    /// Changes each sample, given its time.
    pub fn map(mut self, mut change: impl FnMut(f32, f32) -> f32) -> Self {
        self.0
            .iter_mut()
            .enumerate()
            .for_each(|(frame, sample)| *sample = change(frame as f32 / RATE, *sample));
        self
    }

    pub fn times(self, gain: impl Curve) -> Self {
        self.map(|time, sample| sample * gain.at(time))
    }

    /// Fades in and out.
    pub fn held(self, attack: f32, release: f32) -> Self {
        let end = self.seconds();
        self.times(|time| ease(time / attack) * ease((end - time) / release))
    }

    /// Starts at once and dies away over its length.
    pub fn struck(self) -> Self {
        let end = self.seconds();
        self.times(|time: f32| (-4.5 * time / end).exp()).held(0.001, end / 4.0)
    }

    /// Grows until the fraction `crest` of its length, and falls for the rest.
    pub fn swell(self, crest: f32) -> Self {
        let end = self.seconds();
        self.times(|time: f32| {
            (ease(time / end / crest) * ease((1.0 - time / end) / (1.0 - crest))).powf(1.5)
        })
    }

    /// Rounds off the peaks.
    /// For low or dull sounds only: the harmonics that it adds are not band-limited.
    pub fn drive(self, amount: f32) -> Self {
        self.map(|_, sample| (sample * amount).tanh() / amount.tanh())
    }

    pub fn after(self, seconds: f32) -> Self {
        Self([vec![0.0; frames(seconds)], self.0].concat())
    }

    /// Adds `other` from the frame `start`, growing to hold it.
    pub fn mix(&mut self, other: &Self, start: usize, gain: f32) {
        self.0.resize(self.0.len().max(start + other.0.len()), 0.0);
        self.0[start..].iter_mut().zip(&other.0).for_each(|(sum, sample)| *sum += sample * gain);
    }

    pub fn low_pass(self, cutoff: impl Curve, resonance: f32) -> Self {
        self.filter(cutoff, resonance, [1.0, 0.0, 0.0])
    }

    pub fn band_pass(self, centre: impl Curve, resonance: f32) -> Self {
        // Noise comes out about as loud whatever the width of the band.
        self.filter(centre, resonance, [0.0, 3.0 / resonance.sqrt(), 0.0])
    }

    pub fn high_pass(self, cutoff: impl Curve) -> Self {
        self.filter(cutoff, 0.707, [0.0, 0.0, 1.0])
    }

    /// A blend of the low, band and high outputs of a state-variable filter with trapezoidal
    /// integrators, which stays stable while its cutoff moves.
    pub fn filter(self, cutoff: impl Curve, resonance: f32, blend: [f32; 3]) -> Self {
        let mut band_state = 0.0;
        let mut low_state = 0.0;
        let damping = 1.0 / resonance;
        self.map(|time, sample| {
            let step = (PI * cutoff.at(time).min(20_000.0) / RATE).tan();
            let high = (sample - (damping + step) * band_state - low_state)
                / (1.0 + step * (damping + step));
            let band = band_state + step * high;
            let low = low_state + step * band;
            band_state = band + step * high;
            low_state = low + step * band;
            low * blend[0] + band * blend[1] + high * blend[2]
        })
    }
}

impl Add for Wave {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.mix(&other, 0, 1.0);
        self
    }
}

impl Mul<f32> for Wave {
    type Output = Self;

    fn mul(self, gain: f32) -> Self {
        self.times(gain)
    }
}

impl std::iter::Sum for Wave {
    fn sum<I: Iterator<Item = Self>>(waves: I) -> Self {
        waves.fold(Self::default(), Add::add)
    }
}
