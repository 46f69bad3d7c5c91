//! Two channels: placing sounds between them, giving them a room, and bringing them to a loudness.

use std::f32::consts::FRAC_PI_4;

use super::wave::{RATE, Wave, frames};

/// The reverb's delay lines, in frames. They are prime, so that their echoes never line up.
const LINES: [usize; 8] = [1087, 1361, 1597, 1901, 2203, 2557, 2903, 3319];
/// Short all-pass delays that smear a click before it enters the lines.
const DIFFUSERS: [usize; 4] = [113, 179, 293, 419];
/// Lossy coding overshoots, so this is well under full scale.
const CEILING: f32 = 0.79;

#[derive(Clone, Default)]
pub struct Stereo(pub [Wave; 2]);

impl Stereo {
    pub fn centred(wave: &Wave) -> Self {
        Self([wave.clone(), wave.clone()])
    }

    pub fn len(&self) -> usize {
        self.0[0].0.len()
    }

    pub fn each(self, change: impl Fn(Wave) -> Wave) -> Self {
        Self(self.0.map(change))
    }

    pub fn mono(&self) -> Wave {
        (self.0[0].clone() + self.0[1].clone()) * 0.5
    }

    /// `pan` is from -1 at the left to 1 at the right.
    pub fn place(&mut self, wave: &Wave, start: usize, gain: f32, pan: f32) {
        let (right, left) = ((pan + 1.0) * FRAC_PI_4).sin_cos();
        self.0[0].mix(wave, start, gain * left);
        self.0[1].mix(wave, start, gain * right);
    }

    pub fn mix(&mut self, other: &Self, gain: f32) {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, channel)| sum.mix(channel, 0, gain));
    }

    /// Repeats of `wave` that bounce from side to side, each duller than the last.
    pub fn echoes(wave: Wave, seconds: f32) -> Self {
        let mut echoes = Self::default();
        let mut repeat = wave.high_pass(300.0);
        for count in 1..=5 {
            repeat = repeat.low_pass(4500.0, 0.6);
            echoes.place(
                &repeat,
                frames(seconds) * count,
                0.45_f32.powi(count as i32 - 1),
                [0.8, -0.8][count % 2],
            );
        }
        echoes
    }

    /// The sound of a room that takes `seconds` to fall by 60 dB, with as much energy as `wave` has
    /// above the bass: a network of delay lines that feed one another through a Householder matrix.
    pub fn reverb(wave: Wave, seconds: f32) -> Self {
        let mut input = wave.high_pass(250.0).low_pass(8000.0, 0.6);
        input.0.resize(input.0.len() + frames(seconds), 0.0);
        let input = DIFFUSERS.into_iter().fold(input, all_pass);
        let losses = LINES.map(|length| 0.001_f32.powf(length as f32 / RATE / seconds));
        let mut lines = LINES.map(|length| vec![0.0; length]);
        let mut dulled = [0.0; 8];
        let mut room = Self::default();
        for (frame, sample) in input.0.iter().enumerate() {
            for line in 0..8 {
                dulled[line] +=
                    0.7 * (lines[line][frame % LINES[line]] * losses[line] - dulled[line]);
            }
            let reflected = dulled.iter().sum::<f32>() / 4.0;
            for line in 0..8 {
                lines[line][frame % LINES[line]] = sample + dulled[(line + 1) % 8] - reflected;
            }
            for (ear, channel) in room.0.iter_mut().enumerate() {
                channel.0.push(dulled[ear] - dulled[3 - ear] + dulled[4 + ear] - dulled[7 - ear]);
            }
        }
        room.each(|channel| {
            let gain = (energy(&input.0) / energy(&channel.0)).sqrt();
            channel * gain
        })
    }

    /// Lays whatever rings on past `length` over the start, so that the end leads into the start
    /// without a join.
    pub fn looped(self, length: usize) -> Self {
        self.each(|channel| {
            channel.0.chunks(length).map(|lap| Wave(lap.to_vec())).sum::<Wave>()
                + Wave(vec![0.0; length])
        })
    }

    /// Scales it to `loudness`, as `measure` finds it, and turns down any peak that then passes the
    /// ceiling.
    pub fn mastered(self, loudness: f32, measure: fn(&Self) -> f32) -> Self {
        self.scaled_to(loudness, measure).limited()
    }

    pub fn scaled_to(self, loudness: f32, measure: fn(&Self) -> f32) -> Self {
        let gain = 10_f32.powf((loudness - measure(&self)) / 20.0);
        self.each(|channel| channel * gain)
    }

    /// The loudest fifth of a second, in LUFS. The ear sums a short sound over about that long.
    pub fn loudest(&self) -> f32 {
        lufs(self.powers(20).into_iter().fold(0.0, f32::max))
    }

    /// The mean loudness, in LUFS, of the stretches that are within 10 dB of the whole.
    pub fn loudness(&self) -> f32 {
        let mean = |powers: &[f32]| powers.iter().sum::<f32>() / powers.len() as f32;
        let mut powers = self.powers(40);
        let gate = mean(&powers) / 10.0;
        powers.retain(|&power| power > gate);
        lufs(mean(&powers))
    }

    /// The power in each window of so many hundredths of a second, through the K-weighting of ITU-R
    /// BS.1770.
    fn powers(&self, hundredths: usize) -> Vec<f32> {
        let shelf = |channel: Wave| channel.filter(1682.0, 0.707, [1.0, 1.78, 1.585]);
        let Self([left, right]) =
            self.clone().each(|channel| shelf(channel).filter(38.0, 0.5, [0.0, 0.0, 1.0]));
        let block = frames(0.01);
        let blocks = left.0.chunks(block).zip(right.0.chunks(block));
        let mut energies: Vec<f32> =
            blocks.map(|(left, right)| energy(left) + energy(right)).collect();
        energies.resize(energies.len().max(hundredths), 0.0);
        energies
            .windows(hundredths)
            .map(|window| window.iter().sum::<f32>() / (block * hundredths) as f32)
            .collect()
    }

    /// The gain ramps down ahead of a peak and back up after it.
    /// The ramps wrap around the ends, as a loop does.
    fn limited(self) -> Self {
        let Self([left, right]) = &self;
        let length = self.len();
        let peaks = left.0.iter().zip(&right.0).map(|(left, right)| left.abs().max(right.abs()));
        let mut gains: Vec<f32> = peaks.map(|peak| CEILING / peak.max(CEILING)).collect();
        for ramp_seconds in [0.08, 0.008] {
            for frame in 1..2 * length {
                let reachable = gains[(frame - 1) % length] + 1.0 / (ramp_seconds * RATE);
                gains[frame % length] = gains[frame % length].min(reachable);
            }
            gains.reverse();
        }
        self.each(|channel| {
            Wave(channel.0.iter().zip(&gains).map(|(sample, gain)| sample * gain).collect())
        })
    }
}

fn all_pass(wave: Wave, length: usize) -> Wave {
    let mut line = std::collections::VecDeque::from(vec![0.0; length]);
    wave.map(|_, sample| {
        let delayed = line.pop_front().unwrap_or_default();
        let fed = sample + 0.6 * delayed;
        line.push_back(fed);
        delayed - 0.6 * fed
    })
}

fn energy(samples: &[f32]) -> f32 {
    samples.iter().map(|&sample| f64::from(sample).powi(2)).sum::<f64>() as f32
}

fn lufs(power: f32) -> f32 {
    10.0 * power.log10() - 0.691
}
