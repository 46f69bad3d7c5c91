//! The band. Each instrument plays one note: a pitch in hertz, held for some seconds.
//! The effects borrow from it too.

use super::sources::{fm, modes, noise, pulse, saw, sine, triangle};
use super::wave::{Wave, ease, glide, sweep, wobble};

pub type Instrument = fn(f32, f32) -> Wave;

/// A singer's vibrato, which comes in once the note has settled.
fn sung(hertz: f32) -> impl Fn(f32) -> f32 + Copy {
    move |time| wobble(hertz, 5.6, 0.007 * ease((time - 0.14) / 0.25))(time)
}

/// The robot's own voice: a round, hollow pulse.
pub fn chip(hertz: f32, seconds: f32) -> Wave {
    let length = seconds + 0.03;
    let tone =
        pulse(length, sung(hertz), wobble(0.36, 1.3, 0.2)) * 0.6 + triangle(length, sung(hertz));
    tone.low_pass(glide(7500.0, 3400.0, 0.12), 0.8).times(glide(1.0, 0.62, 0.12)).held(0.004, 0.06)
}

pub fn brass(hertz: f32, seconds: f32) -> Wave {
    let length = seconds + 0.04;
    let tone = saw(length, sung(hertz * 0.997)) + saw(length, sung(hertz * 1.003)) * 0.6;
    let breath = |time: f32| hertz * 1.5 + glide(4800.0, 1700.0, 0.18)(time) * ease(time / 0.035);
    (tone + pulse(length, hertz / 2.0, 0.5) * 0.3).low_pass(breath, 1.1).held(0.008, 0.07) * 0.6
}

pub fn flute(hertz: f32, seconds: f32) -> Wave {
    let length = seconds + 0.12;
    let breath = noise(length).band_pass(hertz * 2.0, 6.0) * 0.04;
    (fm(length, sung(hertz), 1.0, glide(1.3, 0.7, 0.2)) + breath).held(0.035, 0.18)
}

pub fn music_box(hertz: f32, seconds: f32) -> Wave {
    modes(
        0.9 + seconds,
        hertz,
        &[(1.0, 1.0, 1.0), (2.0, 0.22, 0.6), (4.0, 0.2, 0.25), (6.27, 0.12, 0.07)],
    )
}

pub fn glass(hertz: f32, seconds: f32) -> Wave {
    let length = 0.7 + 1.5 * seconds;
    (fm(length, hertz, 3.5, glide(1.3, 0.08, 0.3)) + sine(length, hertz * 2.003) * 0.25).struck()
}

pub fn marimba(hertz: f32, seconds: f32) -> Wave {
    modes(0.25 + seconds, hertz, &[(1.0, 1.0, 1.0), (4.0, 0.45, 0.3), (10.0, 0.14, 0.08)])
}

pub fn pluck(hertz: f32, seconds: f32) -> Wave {
    pulse(seconds + 0.16, hertz, 0.25).low_pass(glide(7000.0, hertz * 1.8, 0.07), 1.3).struck()
}

pub fn keys(hertz: f32, seconds: f32) -> Wave {
    let length = seconds + 0.08;
    let body =
        fm(length, hertz, 1.0, glide(2.2, 0.6, 0.25)).times(glide(1.0, 0.2, 0.7)).held(0.003, 0.1);
    body + sine(0.09, hertz * 7.0).struck() * 0.12
}

/// Saws a little out of tune with each other, and out of step so that they do not start with a
/// buzz.
fn ensemble(hertz: f32, seconds: f32) -> Wave {
    let player = |(detune, late): (f32, f32)| saw(seconds - late, hertz * detune).after(late) * 0.4;
    [(0.9955, 0.0), (1.0, 0.0011), (1.005, 0.0027)].into_iter().map(player).sum()
}

pub fn pad(hertz: f32, seconds: f32) -> Wave {
    ensemble(hertz, seconds + 0.35)
        .low_pass(wobble(1700.0, 0.35, 0.35), 0.7)
        .high_pass(170.0)
        .held(0.22, 0.5)
}

pub fn stab(hertz: f32, seconds: f32) -> Wave {
    ensemble(hertz, seconds + 0.04)
        .low_pass(glide(7000.0, 1300.0, 0.1), 1.0)
        .high_pass(200.0)
        .held(0.003, 0.07)
}

/// A sine for weight, under enough harmonics to be heard on a laptop.
pub fn round_bass(hertz: f32, seconds: f32) -> Wave {
    let edge = saw(seconds, hertz).low_pass(glide(1900.0, 420.0, 0.07), 1.2);
    (sine(seconds, hertz) * 0.6 + edge).times(glide(1.0, 0.65, 0.2)).held(0.004, 0.03)
}

pub fn growl_bass(hertz: f32, seconds: f32) -> Wave {
    let edge = saw(seconds, hertz) + saw(seconds, hertz * 2.008) * 0.5;
    (edge.low_pass(glide(2400.0, 380.0, 0.09), 2.4).drive(1.8) * 0.8 + sine(seconds, hertz) * 0.5)
        .held(0.003, 0.025)
}

pub fn kick(_: f32, _: f32) -> Wave {
    sine(0.3, glide(230.0, 50.0, 0.028)).struck().drive(2.0)
        + noise(0.012).band_pass(3200.0, 1.0).struck() * 0.25
}

pub fn snare(_: f32, _: f32) -> Wave {
    let wires = noise(0.22).high_pass(1300.0).low_pass(8500.0, 0.7).struck();
    triangle(0.14, glide(330.0, 185.0, 0.015)).struck() * 0.8 + wires
}

pub fn clap(_: f32, _: f32) -> Wave {
    let hands = noise(0.021).struck()
        + noise(0.023).struck().after(0.009)
        + noise(0.2).struck().after(0.02);
    hands.band_pass(1500.0, 1.3).high_pass(500.0)
}

pub fn rim(_: f32, _: f32) -> Wave {
    modes(0.07, 880.0, &[(0.52, 0.7, 1.0), (1.9, 1.0, 0.7), (3.7, 0.4, 0.4)])
        + noise(0.04).band_pass(4200.0, 1.0).struck() * 0.3
}

/// Square waves at unrelated pitches, and hiss.
fn bronze(seconds: f32) -> Wave {
    let ring: Wave = [317.0, 467.0, 563.0, 809.0, 1213.0]
        .into_iter()
        .map(|hertz| pulse(seconds, hertz, 0.5))
        .sum();
    (ring * 0.5 + noise(seconds) * 0.6).low_pass(12_000.0, 0.7)
}

/// Closed for one step, open if held for longer.
pub fn hat(_: f32, seconds: f32) -> Wave {
    bronze(if seconds > 0.17 { 0.26 } else { 0.06 }).high_pass(7000.0).high_pass(5000.0).struck()
}

pub fn shaker(_: f32, _: f32) -> Wave {
    noise(0.075).band_pass(7200.0, 1.6).high_pass(4000.0).swell(0.2)
}

pub fn crash(_: f32, _: f32) -> Wave {
    bronze(2.2)
        .high_pass(3800.0)
        .high_pass(2000.0)
        .low_pass(sweep(14_000.0, 6000.0, 2.2), 0.7)
        .struck()
}

pub fn tom(hertz: f32, _: f32) -> Wave {
    let skin = sine(0.26, glide(hertz * 0.95, hertz * 0.5, 0.04)).struck().drive(1.5);
    skin + noise(0.03).band_pass(1400.0, 1.0).struck() * 0.25
}

/// A steel bar, whose modes are those of any bar with free ends.
pub fn steel(hertz: f32, seconds: f32) -> Wave {
    modes(
        seconds,
        hertz,
        &[
            (1.0, 1.0, 1.0),
            (1.51, 0.4, 0.5),
            (2.756, 0.8, 0.7),
            (5.404, 0.5, 0.4),
            (8.933, 0.3, 0.2),
        ],
    )
}

pub fn anvil(_: f32, _: f32) -> Wave {
    steel(1174.7, 0.4) + noise(0.02).high_pass(3000.0).struck()
}

/// A rush of air that leads into the next section.
pub fn riser(_: f32, seconds: f32) -> Wave {
    noise(seconds).band_pass(sweep(500.0, 7000.0, seconds), 2.5).swell(0.97)
}

/// A steel pan, whose octave blooms just after the stroke.
pub fn pan(hertz: f32, seconds: f32) -> Wave {
    let length = 0.45 + seconds;
    let bloom = sine(length, hertz * 2.004).struck().times(|time: f32| ease(time / 0.03));
    modes(length, hertz, &[(1.0, 1.0, 1.0), (2.99, 0.35, 0.6), (4.03, 0.2, 0.4), (5.1, 0.1, 0.2)])
        + bloom * 0.8
        + noise(0.015).band_pass(1800.0, 1.0).struck() * 0.15
}

/// Drawbars, through a turning speaker.
pub fn organ(hertz: f32, seconds: f32) -> Wave {
    let length = seconds + 0.02;
    let bar = |(ratio, gain): (f32, f32)| sine(length, wobble(hertz * ratio, 6.4, 0.003)) * gain;
    let bars = [(1.0, 1.0), (2.0, 0.8), (3.0, 0.6), (4.0, 0.3), (6.0, 0.22), (8.0, 0.15)];
    bars.into_iter().map(bar).sum::<Wave>().times(wobble(0.5, 6.4, 0.15)).held(0.004, 0.035)
}

/// Two reeds that beat, each scooping up to the note.
pub fn melodica(hertz: f32, seconds: f32) -> Wave {
    let length = seconds + 0.05;
    let reed = |pitch: f32| pulse(length, glide(pitch * 0.97, pitch, 0.025), 0.22);
    (reed(hertz) + reed(hertz * 1.004) * 0.5).low_pass(2900.0, 1.2).held(0.02, 0.08)
}

/// A drop of water, which lands on its note from below.
pub fn drip(hertz: f32, _: f32) -> Wave {
    sine(0.16, glide(hertz * 0.55, hertz, 0.012)).struck()
}

/// A bass with a slow filter, like a pipe filling.
pub fn pipe_bass(hertz: f32, seconds: f32) -> Wave {
    let mouth = |time: f32| 260.0 + 650.0 * ease(time / 0.05) * (-time / 0.16).exp();
    (sine(seconds, hertz) * 0.8 + pulse(seconds, hertz, 0.4).low_pass(mouth, 3.0) * 0.6)
        .held(0.008, 0.04)
}

/// A pump's stroke: a knock, and air let go.
pub fn piston(_: f32, _: f32) -> Wave {
    modes(0.08, 310.0, &[(1.0, 1.0, 1.0), (2.4, 0.6, 0.6)])
        + noise(0.17).band_pass(sweep(5200.0, 2600.0, 0.17), 1.8).swell(0.2) * 0.45
}

/// A saw whose one loud overtone slides down through the others, as a synced oscillator's does.
pub fn coil(hertz: f32, seconds: f32) -> Wave {
    let length = seconds + 0.03;
    let tone = saw(length, sung(hertz)) + pulse(length, sung(hertz * 0.502), 0.12) * 0.5;
    tone.filter(glide(hertz * 7.0, hertz * 2.0, 0.14), 4.0, [0.7, 0.45, 0.0])
        .low_pass(7000.0, 0.7)
        .held(0.004, 0.05)
}

/// A squelching bass. A held note opens the filter further.
pub fn acid_bass(hertz: f32, seconds: f32) -> Wave {
    let cutoff = glide((seconds * 17_000.0).min(3600.0), 300.0, seconds * 0.6);
    (saw(seconds, hertz).low_pass(cutoff, 6.0).drive(1.5) * 0.7 + sine(seconds, hertz) * 0.6)
        .held(0.002, 0.02)
}

/// A plucked steel wire.
pub fn wire(hertz: f32, seconds: f32) -> Wave {
    fm(seconds + 0.14, hertz, 3.0, glide(2.6, 0.5, 0.06)).struck()
}

/// A spark across a gap, for a drum.
pub fn spark(_: f32, _: f32) -> Wave {
    sine(0.07, glide(6500.0, 300.0, 0.014)).struck()
        + noise(0.025).band_pass(6000.0, 2.0).struck() * 0.4
}
