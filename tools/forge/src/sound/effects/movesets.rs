//! Weapons that charge, burn, return, lob, slam and parry.

use super::Space::{Dry, Loop, Room};
use super::{
    Effect, boom, bubble, glug, ice, latch, notes, ping, snap, sparks, steam, thump, whoosh, zap,
};
use crate::sound::instruments::{glass, steel};
use crate::sound::sources::{fm, noise, saw, sine, triangle};
use crate::sound::wave::{Wave, glide, sweep, wobble};

pub fn all() -> Vec<Effect> {
    let crack = fm(0.17, glide(2600.0, 420.0, 0.03), 1.41, glide(2.0, 0.4, 0.05)).struck()
        + snap(0.025, 4200.0) * 0.7
        + thump(0.08, 280.0, 120.0) * 0.4;
    let overheat =
        steam(0.8) * 0.7 + triangle(0.45, sweep(1320.0, 220.0, 0.45)).struck() + latch(330.0) * 0.8;
    let catch = latch(880.0) + steel(1568.0, 0.16) * 0.3 + whirr(0.1, 900.0, 400.0).struck() * 0.4;
    let tube = noise(0.14).band_pass(glide(240.0, 620.0, 0.04), 9.0).struck();
    let heave = whoosh(0.3, 220.0, 1100.0, 0.4) * 1.6 + steam(0.13) * 0.25 + latch(200.0) * 0.3;
    let thrust = whoosh(0.11, 1100.0, 4200.0, 0.45) + ping(1174.7, 0.06).after(0.045) * 0.25;
    vec![
        Effect("rail-charge", -25.0, Loop, charge()),
        Effect("rail-driver", -22.0, Room, crack),
        Effect("rail-full", -15.5, Room, thunder()),
        Effect("prism-beam", -24.0, Loop, hum()),
        Effect("overheat", -19.5, Room, overheat),
        Effect(
            "saw-disc",
            -22.0,
            Room,
            whirr(0.45, 1250.0, 620.0).swell(0.1) + whoosh(0.14, 1400.0, 4200.0, 0.3) * 0.7,
        ),
        Effect("catch", -22.0, Dry, catch),
        Effect(
            "glob-launcher",
            -20.0,
            Room,
            tube * 1.6 + bubble(190.0, 0.17) + thump(0.12, 200.0, 70.0) * 0.7 + snap(0.02, 1500.0),
        ),
        Effect("glob-burst", -17.5, Room, boom(0.35, 2600.0) + glug(0.4, 5) * 0.8),
        Effect("piston-hammer", -21.5, Room, heave),
        Effect("hammer-slam", -14.5, Room, slam()),
        Effect("parry-baton", -24.0, Dry, thrust),
        Effect("parry", -13.5, Room, parry()),
    ]
}

/// Steady, because the game raises its pitch with the charge, and its flutter quickens to match.
/// Every frequency here and in [`hum`] is an even number of hertz, so half a second loops.
fn charge() -> Wave {
    (fm(0.5, 220.0, 2.0, 1.3) + sine(0.5, 662.0) * 0.4 + sine(0.5, 110.0) * 0.4)
        .times(wobble(1.0, 12.0, 0.35))
}

/// A chord of light. Nothing in it beats near the weapon's eight shots a second.
fn hum() -> Wave {
    let shimmer = fm(0.5, 1176.0, 0.5, wobble(0.8, 2.0, 0.3)) * 0.18;
    fm(0.5, 196.0, 1.0, 1.6) + sine(0.5, 294.0) * 0.45 + sine(0.5, 98.0) * 0.3 + shimmer
}

/// What a full charge adds to the rail's crack.
fn thunder() -> Wave {
    let rails = fm(0.75, glide(3000.0, 147.0, 0.07), 2.01, glide(3.0, 0.6, 0.2)).struck();
    boom(0.55, 8500.0) + rails * 0.7 + zap(0.5).after(0.03) * 0.5 + steel(1174.7, 0.7) * 0.14
}

/// A spinning blade's teeth.
fn whirr(seconds: f32, from: f32, to: f32) -> Wave {
    let teeth = saw(seconds, sweep(from, to, seconds)).band_pass(2400.0, 1.5);
    (teeth * 0.5 + sine(seconds, sweep(from * 2.756, to * 2.756, seconds)) * 0.2)
        .times(wobble(1.0, 42.0, 0.7))
}

/// The head lands, the piston fires, and the floor freezes.
fn slam() -> Wave {
    let piston = boom(0.55, 3400.0) + steel(165.0, 0.5) * 0.45;
    latch(260.0) + piston.after(0.025) + ice(9, 0.3).after(0.1) * 0.4 + steam(0.3).after(0.2) * 0.15
}

/// Steel on steel, and a fifth that rings on far above the fight.
fn parry() -> Wave {
    let clash = snap(0.025, 5200.0) * 1.3 + steel(1568.0, 0.5) * 0.7 + thump(0.12, 420.0, 130.0);
    let ring = notes(ping, "C7 G7", 0.045, 0.95).times(wobble(0.6, 9.0, 0.2));
    clash + ring.after(0.015) + notes(glass, "C6", 0.0, 0.0) * 0.4 + sparks(0.25, 6500.0) * 0.4
}
