//! Measures the synthesiser. The game's tests measure the files that it wrote.

use std::f32::consts::TAU;

use super::sources::{fm, hertz, note, pulse, saw, sine, triangle};
use super::stereo::Stereo;
use super::wave::{RATE, Wave};
use super::{effect_file, effects};

/// The share of a second of sound's power that is not at a multiple of `hertz`, in decibels.
fn stray_power(wave: &Wave, hertz: usize) -> f64 {
    let samples = || wave.0.iter().map(|&sample| f64::from(sample)).enumerate();
    let power_at = |harmonic: usize| {
        let angle =
            |frame: usize| std::f64::consts::TAU * (harmonic * frame) as f64 / f64::from(RATE);
        let along = |basis: fn(f64) -> f64| {
            samples().map(|(frame, it)| it * basis(angle(frame))).sum::<f64>()
        };
        2.0 * (along(f64::sin).powi(2) + along(f64::cos).powi(2)) / f64::from(RATE)
    };
    let wanted: f64 = (hertz..24_000).step_by(hertz).map(power_at).sum();
    let all: f64 = samples().map(|(_, sample)| sample * sample).sum();
    10.0 * (1.0 - wanted / all).abs().log10()
}

#[test]
fn high_notes_do_not_alias() {
    let pitch = 2333.0;
    for wave in
        [saw(1.0, pitch), pulse(1.0, pitch, 0.2), triangle(1.0, pitch), fm(1.0, pitch, 2.0, 6.0)]
    {
        assert!(stray_power(&wave, 2333) < -60.0, "{} dB", stray_power(&wave, 2333));
    }
    let naive = Wave::of(1.0, |time| (time * pitch).fract() - 0.5);
    assert!(stray_power(&naive, 2333) > -20.0);
}

/// BS.1770 is calibrated so that a full-scale 997 Hz sine in one channel reads -3.01.
#[test]
fn the_loudness_meter_reads_the_standard_tone() {
    let tone = Stereo([sine(2.0, 997.0), Wave::of(2.0, |_| 0.0)]);
    assert!((tone.loudness() + 3.01).abs() < 0.1, "{}", tone.loudness());
}

#[test]
fn notes_are_in_tune() {
    assert_eq!(["C4", "F#5", "Bb2"].map(note), [60, 78, 46]);
    let a = sine(0.1, hertz(note("A4")));
    assert!(
        a.0.iter()
            .enumerate()
            .all(|(frame, it)| (it - (TAU * 440.0 * frame as f32 / RATE).sin()).abs() < 1e-3)
    );
}

#[test]
fn effects_reach_their_loudness_and_are_the_same_each_time() {
    let first = effects::all();
    let second = effects::all();
    for (effect, _) in &first {
        let loudest = effect.render().loudest();
        assert!(
            (loudest - effect.1).abs() < 1.5,
            "{} is at {loudest} LUFS, not {}",
            effect.0,
            effect.1
        );
    }
    assert!(first.iter().zip(&second).step_by(10).all(|(first, second)| effect_file(
        &first.0, first.1
    ) == effect_file(
        &second.0, second.1
    )));
}
