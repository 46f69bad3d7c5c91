//! Menus, the shop and the progression tree. Going in rises, and coming out falls.

use super::Space::{Dry, Hall, Loop, Room};
use super::{Effect, latch, notes, ping, scatter, snap, thump, whoosh};
use crate::sound::instruments::{brass, chip, glass, marimba, music_box, pluck, stab, steel};
use crate::sound::sources::{pulse, sine};
use crate::sound::wave::{Wave, glide, wobble};

pub fn all() -> Vec<Effect> {
    let tick = |pitch: f32| ping(pitch, 0.04) + snap(0.008, 4000.0) * 0.2;
    let buzz = |pitch: f32| pulse(0.085, pitch, 0.4).low_pass(1300.0, 1.0).held(0.004, 0.025);
    let start = notes(chip, "E5 G5 C6", 0.075, 0.07)
        + notes(stab, "C4 G4 E5 G5", 0.0, 0.3).after(0.225) * 0.6;
    let coins = scatter(7, 0.22, [2200.0, 3600.0], |pitch| steel(pitch, 0.1)) * 0.25;
    let bloom = notes(glass, "C5 G5 D6 E6", 0.03, 0.4) * 0.5 + thump(0.4, 190.0, 65.4) * 0.7;
    vec![
        Effect("ui-focus", -33.0, Dry, tick(1318.5)),
        Effect("ui-confirm", -24.0, Dry, notes(marimba, "G5 D6", 0.05, 0.0)),
        Effect("ui-back", -26.0, Dry, notes(marimba, "D5 G4", 0.05, 0.0)),
        Effect(
            "ui-open",
            -25.0,
            Room,
            whoosh(0.16, 700.0, 3600.0, 0.6) * 0.4 + notes(ping, "D5 A5", 0.06, 0.2),
        ),
        Effect(
            "ui-close",
            -26.0,
            Room,
            whoosh(0.15, 3000.0, 600.0, 0.3) * 0.4 + notes(ping, "A5 D5", 0.05, 0.15),
        ),
        Effect(
            "ui-tab",
            -28.0,
            Dry,
            whoosh(0.08, 1500.0, 4200.0, 0.4) * 0.3 + tick(880.0).after(0.03),
        ),
        Effect("ui-toggle", -27.0, Dry, tick(784.0) + tick(1174.7).after(0.04)),
        Effect("ui-slide", -31.0, Dry, sine(0.04, glide(700.0, 1046.5, 0.006)).struck()),
        Effect("ui-deny", -24.0, Dry, buzz(196.0) + buzz(185.0).after(0.11)),
        Effect("ui-notice", -25.0, Room, notes(music_box, "A5 E6", 0.09, -0.5)),
        Effect("ui-start", -18.0, Hall, start + thump(0.3, 200.0, 65.4).after(0.225)),
        Effect(
            "ui-purchase",
            -18.0,
            Hall,
            snap(0.03, 2000.0) + coins + notes(music_box, "G6 C7 E7", 0.07, 0.0).after(0.12) * 0.6,
        ),
        Effect(
            "ui-skin",
            -24.0,
            Room,
            whoosh(0.2, 1200.0, 7000.0, 0.5) * 0.5
                + notes(ping, "E6 A6", 0.04, 0.2).after(0.07) * 0.6,
        ),
        Effect("tree-energy", -22.0, Loop, energy()),
        Effect(
            "tree-unlock",
            -16.5,
            Hall,
            bloom + notes(ping, "G6 C7 E7 G7", 0.06, 0.3).after(0.1) * 0.18,
        ),
        Effect(
            "tree-respec",
            -21.0,
            Room,
            notes(pluck, "G6 E6 C6 A5 G5 E5 C5", 0.04, 0.0) + whoosh(0.4, 5000.0, 400.0, 0.2) * 0.4,
        ),
    ]
}

pub fn honours() -> Vec<Effect> {
    let stamp = thump(0.14, 260.0, 98.0) * 0.6 + snap(0.03, 2200.0) * 0.5;
    let medal = notes(chip, "G5 G5 C6", 0.08, 0.05) * 0.5
        + notes(music_box, "E6 G6 C7", 0.02, 0.0).after(0.24) * 0.5;
    let bolts = latch(220.0) + latch(294.0).after(0.12) + latch(392.0).after(0.24);
    let stair = notes(brass, "A3 D4 E4", 0.12, 0.09) * 0.5;
    let landing = notes(brass, "A2 A3 E4 A4 E5", 0.0, 0.8).struck() * 0.7
        + notes(glass, "A5 E6", 0.03, 0.2) * 0.3
        + thump(0.5, 170.0, 55.0) * 0.8;
    vec![
        Effect("ui-feat", -18.0, Hall, stamp + medal),
        Effect("ui-unlock-tier", -15.5, Hall, bolts * 0.7 + stair + landing.after(0.4)),
    ]
}

/// A chord of beating sines. Every frequency is a whole number of hertz, so a second of it loops.
fn energy() -> Wave {
    let partial = |(harmonic, gain): (f32, f32)| {
        let pair =
            sine(1.0, 131.0 * harmonic) + sine(1.0, 131.0 * harmonic + harmonic.min(7.0)) * 0.6;
        pair.times(wobble(gain, 8.0, harmonic / 20.0))
    };
    let harmonics = [
        (1.0, 0.8),
        (2.0, 0.7),
        (3.0, 0.55),
        (4.0, 0.4),
        (6.0, 0.3),
        (9.0, 0.16),
        (12.0, 0.1),
        (16.0, 0.05),
    ];
    harmonics.into_iter().map(partial).sum()
}
