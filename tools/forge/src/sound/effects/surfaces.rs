//! What lies on floors: being spilled, reacting, and being walked on.

use super::Space::{Dry, Room};
use super::{
    Effect, boom, bubble, flame, glug, ice, mains, scatter, shatter, snap, sparks, splash, steam,
    thump, whoosh, zap,
};
use crate::sound::instruments::steel;
use crate::sound::sources::{crackle, noise, sine};
use crate::sound::wave::{Wave, sweep, wobble};

pub fn all() -> Vec<Effect> {
    [spills, reactions, steps].into_iter().flat_map(|group| group()).collect()
}

fn spills() -> Vec<Effect> {
    let rime = crackle(0.3, 700.0).band_pass(sweep(3000.0, 6500.0, 0.3), 5.0).swell(0.3);
    vec![
        Effect("spill", -27.0, Room, snap(0.12, 900.0) + bubble(420.0, 0.08).after(0.03) * 0.5),
        Effect("spill-coolant", -25.0, Room, splash(0.4, 9)),
        Effect("spill-oil", -28.0, Dry, glug(0.26, 3)),
        Effect("spill-fire", -25.0, Room, flame(0.4) + whoosh(0.25, 250.0, 700.0, 0.3)),
        Effect("spill-frost", -27.0, Room, rime + ice(3, 0.2) * 0.3),
        Effect("spill-solder", -25.0, Room, glug(0.16, 2) * 0.7 + sizzle(0.5)),
    ]
}

fn sizzle(seconds: f32) -> Wave {
    sparks(seconds, 4400.0) + steam(seconds) * 0.22
}

fn reactions() -> Vec<Effect> {
    let ignite = whoosh(0.3, 150.0, 1300.0, 0.45) * 1.6
        + (boom(0.5, 1800.0) * 0.6 + flame(0.85)).after(0.07);
    let electrify = mains(0.7, wobble(98.0, 23.0, 0.06)).struck() * 0.8
        + zap(0.6)
        + splash(0.25, 4) * 0.4
        + snap(0.02, 5000.0);
    let growth =
        crackle(0.6, sweep(150.0, 1500.0, 0.6)).band_pass(sweep(1200.0, 6000.0, 0.6), 10.0);
    let creak = sine(0.5, wobble(sweep(700.0, 2100.0, 0.5), 33.0, 0.03)).swell(0.8);
    let freeze = growth.swell(0.75) + creak * 0.15 + ice(6, 0.1).after(0.47) * 0.8;
    let drops = scatter(6, 0.5, [800.0, 1600.0], |pitch| bubble(pitch, 0.07));
    let ticks = scatter(5, 0.25, [1400.0, 2600.0], |pitch| steel(pitch, 0.04)) * 0.3;
    let set = thump(0.14, 240.0, 110.0) + steel(494.0, 0.3) * 0.5;
    vec![
        Effect("reaction", -22.0, Room, whoosh(0.35, 500.0, 3000.0, 0.3) + glug(0.3, 4) * 0.4),
        Effect("ignite", -17.0, Room, ignite),
        Effect("electrify", -17.5, Room, electrify),
        Effect("freeze", -20.0, Room, freeze),
        Effect("thaw", -24.0, Room, drops + steam(0.35) * 0.15),
        Effect("shatter", -16.5, Room, shatter(18, 0.55) + thump(0.2, 300.0, 75.0) * 0.8),
        Effect("quench", -22.0, Room, steam(0.7) + thump(0.12, 160.0, 70.0) * 0.5),
        Effect("quench-solder", -21.0, Room, sizzle(0.45) * 1.6 + set.clone().after(0.16) * 0.7),
        Effect("harden", -25.0, Room, ticks + set.after(0.26)),
    ]
}

/// A little louder than on a bare floor, since they tell the player something.
fn steps() -> Vec<Effect> {
    let foot = |pitch: f32| thump(0.05, pitch, pitch / 2.0) * 0.5;
    let wet = |seconds: f32, drops: u64| foot(280.0) * 0.35 + splash(seconds, drops);
    let sticky = |pitch: f32| {
        foot(230.0) + noise(0.1).band_pass(sweep(pitch, pitch * 3.0, 0.1), 6.0).swell(0.5) * 0.6
    };
    let crunch = |seconds: f32| {
        foot(320.0) * 0.35 + crackle(seconds, 2200.0).band_pass(3400.0, 1.5).struck()
    };
    vec![
        Effect("step-coolant-1", -32.0, Dry, wet(0.13, 2)),
        Effect("step-coolant-2", -32.0, Dry, wet(0.16, 3)),
        Effect("step-live", -30.0, Dry, wet(0.12, 2) + zap(0.09) * 0.7),
        Effect("step-oil-1", -33.0, Dry, sticky(380.0)),
        Effect("step-oil-2", -33.0, Dry, sticky(470.0)),
        Effect("step-frost-1", -33.0, Dry, crunch(0.1)),
        Effect("step-frost-2", -33.0, Dry, crunch(0.12)),
        Effect("step-fire", -31.0, Dry, foot(270.0) + flame(0.15) * 0.7),
        Effect("step-solder", -31.0, Dry, foot(240.0) * 0.4 + sizzle(0.17)),
        Effect("step-metal", -32.0, Dry, foot(330.0) + steel(784.0, 0.11) * 0.4),
    ]
}
