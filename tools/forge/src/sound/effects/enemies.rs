//! Enemies speak in reedy voices, on the notes that the player's chimes leave out. Each kind of
//! attack has a warning with a rhythm of its own, so that it can be told without looking.

use super::Space::{Hall, Room};
use super::{Effect, beep, boom, debris, notes, reed, roar, snap, thump, whoosh};
use crate::sound::instruments::{brass, steel};
use crate::sound::sources::{fm, noise, saw, sine, triangle};
use crate::sound::wave::{Wave, glide, sweep, wobble};

pub fn all() -> Vec<Effect> {
    let hatch = whoosh(0.3, 500.0, 2600.0, 0.7)
        + (thump(0.1, 260.0, 110.0) + steel(370.0, 0.14) * 0.3).after(0.24);
    let rev = reed(0.3, sweep(311.0, 831.0, 0.3)).times(wobble(1.0, 30.0, 0.5)).swell(0.8);
    let screech = reed(0.34, wobble(sweep(1661.0, 932.0, 0.34), 22.0, 0.05)).swell(0.3);
    let lock = notes(beep, "F#6 F#6", 0.09, 0.045)
        + sine(0.3, sweep(740.0, 1865.0, 0.3)).swell(0.85) * 0.35;
    let heave =
        saw(0.55, sweep(58.0, 185.0, 0.55)).low_pass(sweep(300.0, 2600.0, 0.55), 4.0).swell(0.85);
    let warp = |from: f32, to: f32| {
        fm(0.25, sweep(from, to, 0.25), 1.5, 1.6).times(wobble(1.0, 40.0, 0.6))
    };
    vec![
        Effect("spawn", -26.0, Room, hatch),
        Effect("notice", -27.0, Room, notes(beep, "Bb4 F5", 0.06, 0.055)),
        Effect("warn-lunge", -21.0, Room, rev),
        Effect("warn-swoop", -21.0, Room, screech),
        Effect("warn-shot", -22.0, Room, lock),
        Effect("warn-bomb", -21.0, Room, notes(beep, "Eb6 Bb5 Eb6 Bb5 Eb6", 0.07, 0.045)),
        Effect("warn-slam", -19.0, Room, heave + notes(beep, "Bb3 B3 C#4", 0.15, 0.1) * 0.5),
        Effect("warn-floor", -19.0, Room, rumble()),
        Effect("warn-summon", -21.0, Room, notes(beep, "F#4 Bb4 C#5 F5 F#5", 0.075, 0.1)),
        Effect("warn-blink", -23.0, Room, warp(300.0, 1500.0).swell(0.85)),
        Effect(
            "enemy-swipe",
            -23.0,
            Room,
            whoosh(0.2, 2200.0, 500.0, 0.2) + reed(0.12, sweep(415.0, 208.0, 0.12)).struck() * 0.3,
        ),
        Effect(
            "enemy-shot",
            -23.0,
            Room,
            reed(0.17, glide(932.0, 233.0, 0.05)).struck() + snap(0.03, 1400.0) * 0.5,
        ),
        Effect(
            "enemy-throw",
            -23.0,
            Room,
            sine(0.16, glide(170.0, 520.0, 0.04)).struck() + snap(0.06, 700.0) * 0.7,
        ),
        Effect(
            "enemy-slam",
            -15.0,
            Room,
            boom(0.8, 2200.0) + steel(139.0, 0.6) * 0.4 + debris(7, 0.5).after(0.1) * 0.6,
        ),
        Effect(
            "blink",
            -22.0,
            Room,
            warp(1900.0, 280.0).struck() + whoosh(0.2, 6000.0, 1200.0, 0.1) * 0.4,
        ),
        Effect("wave", -22.0, Room, notes(brass, "A3 D4 A3 D4", 0.12, 0.08)),
        Effect("boss-arrives", -14.5, Hall, roar(1.2) + notes(brass, "E2 E3 Bb3", 0.0, 1.0) * 0.7),
        Effect(
            "boss-phase",
            -14.5,
            Hall,
            roar(0.9) + notes(brass, "E3 F3 Bb3 B3", 0.11, 0.35) * 0.6,
        ),
    ]
}

fn rumble() -> Wave {
    let ground = noise(0.6).low_pass(sweep(200.0, 900.0, 0.6), 2.0).times(wobble(4.0, 16.0, 0.8));
    (ground + triangle(0.6, wobble(554.0, 8.0, 0.17)) * 0.5).swell(0.7)
}
