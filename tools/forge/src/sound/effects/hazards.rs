//! Each sector's vents, and the pillars and walls that enemies raise.

use super::Space::{Loop, Room};
use super::{Effect, flame, glug, mains, shatter, snap, sparks, splash, steam, thump, whoosh, zap};
use crate::sound::sources::{fm, noise, sine};
use crate::sound::wave::{Wave, glide, sweep, wobble};

pub fn all() -> Vec<Effect> {
    let spout = glug(0.45, 6) + sparks(0.7, 3800.0) * 1.2 + thump(0.15, 220.0, 80.0) * 0.6;
    let burner = noise(0.95).low_pass(wobble(520.0, 19.0, 0.3), 1.5).held(0.03, 0.35) * 2.2;
    let column = noise(0.6).band_pass(sweep(350.0, 2400.0, 0.3), 0.9).swell(0.2);
    let geyser = thump(0.2, 150.0, 60.0) * 0.7 + column + splash(0.55, 14).after(0.35) * 0.8;
    let fall = sine(0.08, sweep(4200.0, 2200.0, 0.08)).swell(0.7) * 0.3;
    let icicle = fall + (shatter(9, 0.35) + thump(0.1, 520.0, 170.0) * 0.8).after(0.06);
    let coil = mains(0.36, 123.5).held(0.003, 0.08) * 0.7 + zap(0.42) + snap(0.03, 3800.0) * 1.3;
    let pillar = fm(0.45, glide(1900.0, 185.0, 0.035), 1.5, glide(3.0, 1.0, 0.2)).struck()
        + thump(0.25, 220.0, 60.0) * 0.7;
    let wall = noise(1.1).band_pass(wobble(sweep(900.0, 380.0, 1.1), 6.0, 0.3), 3.0)
        + mains(1.1, sweep(92.5, 69.0, 1.1)) * 0.3;
    vec![
        Effect("vent-warning", -27.0, Loop, pressure()),
        Effect("vent", -22.0, Room, steam(0.6) + whoosh(0.5, 400.0, 1200.0, 0.15)),
        Effect("solder-spout", -21.0, Room, spout),
        Effect("flame-jet", -21.0, Room, burner + flame(0.9) * 0.7 + snap(0.03, 1800.0)),
        Effect("geyser", -21.0, Room, geyser),
        Effect("icicle-trap", -20.0, Room, icicle),
        Effect("arc-coil", -20.0, Room, coil),
        Effect("pillar", -19.5, Room, pillar),
        Effect("wall", -21.0, Room, wall.swell(0.2)),
    ]
}

/// A valve chattering, on a tritone. Whole numbers of cycles fit its half second.
fn pressure() -> Wave {
    (fm(0.5, 370.0, 2.0, 0.9) + sine(0.5, 524.0) * 0.6 + sine(0.5, 92.0) * 0.5)
        .times(wobble(1.0, 16.0, 0.9))
}
