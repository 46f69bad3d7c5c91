//! Blows that land, and what chips and affixes set off.

use super::Space::{Dry, Hall, Room};
use super::{
    Effect, boom, debris, flame, ice, notes, ping, scatter, snap, sparks, thump, whoosh, zap,
};
use crate::sound::instruments::{glass, pluck, stab, steel};
use crate::sound::sources::{crackle, fm, noise, pulse, saw, sine, triangle};
use crate::sound::wave::{Wave, glide, sweep, wobble};

pub fn hits() -> Vec<Effect> {
    let light = |pitch: f32| {
        thump(0.09, 420.0, 130.0) + steel(pitch, 0.11) * 0.4 + snap(0.04, pitch * 4.0) * 0.8
    };
    let ricochet =
        sine(0.2, wobble(sweep(3400.0, 1700.0, 0.2), 60.0, 0.03)).struck() + snap(0.015, 4000.0);
    vec![
        Effect("hit-light-1", -21.0, Room, light(587.0)),
        Effect("hit-light-2", -21.0, Room, light(700.0)),
        Effect("hit-heavy", -17.0, Room, heavy()),
        Effect("hit-tick", -34.0, Dry, snap(0.04, 2200.0) + ping(880.0, 0.03) * 0.3),
        Effect(
            "critical",
            -20.0,
            Room,
            steel(1760.0, 0.3) * 0.6 + ping(2637.0, 0.3).after(0.03) + snap(0.03, 6000.0),
        ),
        Effect(
            "blocked",
            -20.0,
            Room,
            steel(415.0, 0.35) + steel(1090.0, 0.2) * 0.5 + snap(0.02, 3000.0),
        ),
        Effect("impact", -32.0, Dry, snap(0.045, 1500.0) + thump(0.04, 500.0, 220.0) * 0.5),
        Effect("ricochet", -29.0, Room, ricochet),
        Effect("thermal", -27.0, Dry, flame(0.24)),
        Effect("shock", -27.0, Dry, zap(0.14)),
        Effect("cryo", -27.0, Dry, ice(5, 0.08)),
        Effect("kill", -15.5, Room, kill(0.36, 6)),
        Effect(
            "kill-small",
            -20.0,
            Room,
            pop(0.13, 1300.0) + snap(0.08, 2400.0) * 0.7 + debris(3, 0.14).after(0.04),
        ),
        Effect(
            "kill-elite",
            -14.0,
            Room,
            kill(0.8, 12) + notes(stab, "A3 E4 A4", 0.0, 0.25).after(0.05) * 0.4,
        ),
        Effect("kill-boss", -12.5, Hall, boss_kill()),
        Effect(
            "execute",
            -17.0,
            Room,
            whoosh(0.09, 7000.0, 2500.0, 0.1) + steel(1318.5, 0.5).after(0.03) * 0.5,
        ),
    ]
}

fn heavy() -> Wave {
    let crunch = noise(0.15).low_pass(glide(6000.0, 900.0, 0.05), 1.2).struck();
    thump(0.24, 300.0, 58.0) + crunch * 1.6 + steel(330.0, 0.28) * 0.4 + snap(0.02, 3600.0) * 0.7
}

fn pop(seconds: f32, pitch: f32) -> Wave {
    pulse(seconds, glide(pitch, pitch / 7.0, seconds / 2.5), 0.5).low_pass(3500.0, 1.0).struck()
}

/// A pop, the power going, and parts on the floor.
fn kill(seconds: f32, parts: u64) -> Wave {
    boom(seconds, 6500.0) + pop(seconds * 0.8, 900.0) * 0.55 + debris(parts, seconds).after(0.09)
}

/// A chain of small blasts, a held breath, and the big one.
fn boss_kill() -> Wave {
    let chain = scatter(6, 0.75, [2500.0, 7000.0], |brightest| boom(0.3, brightest));
    let whine = saw(0.95, sweep(140.0, 1400.0, 0.95)).low_pass(3000.0, 1.5).swell(0.92);
    chain * 0.7 + whine * 0.25 + (boom(1.9, 8000.0) * 1.3 + debris(22, 1.4).after(0.15)).after(0.95)
}

pub fn powers() -> Vec<Effect> {
    let bubbles = scatter(7, 0.3, [350.0, 900.0], |pitch| {
        sine(0.06, sweep(pitch, pitch * 2.0, 0.06)).struck()
    });
    let freeze = crackle(0.35, 500.0).band_pass(sweep(6000.0, 2200.0, 0.35), 9.0).swell(0.2);
    let stars = triangle(0.45, wobble(sweep(1320.0, 990.0, 0.45), 11.0, 0.12)).struck();
    let shell = fm(0.45, glide(196.0, 392.0, 0.05), 2.0, sweep(2.5, 0.3, 0.45))
        .times(wobble(1.0, 18.0, 0.3));
    vec![
        Effect("blast", -15.5, Room, boom(0.7, 6000.0) + sparks(0.6, 1800.0) * 0.4),
        Effect("arc", -22.0, Room, zap(0.24) + snap(0.02, 4500.0) * 0.6),
        Effect(
            "shockwave",
            -18.0,
            Room,
            thump(0.45, 260.0, 48.0) + whoosh(0.5, 2400.0, 250.0, 0.06) * 1.1,
        ),
        Effect("burning", -25.0, Room, flame(0.5) + thump(0.15, 140.0, 80.0) * 0.25),
        Effect(
            "shocked",
            -25.0,
            Room,
            zap(0.09) + zap(0.07).after(0.1) + zap(0.13).after(0.18) * 0.7,
        ),
        Effect("chilled", -25.0, Room, freeze + ice(8, 0.25) * 0.7),
        Effect("stunned", -25.0, Room, stars),
        Effect("corroded", -26.0, Room, bubbles + whoosh(0.4, 6000.0, 4000.0, 0.2) * 0.12),
        Effect("marked", -26.0, Room, notes(ping, "D6 D6 A6", 0.055, 0.07)),
        Effect("cracked", -25.0, Room, fracture()),
        Effect("skill", -18.0, Room, skill()),
        Effect("skill-thermal", -17.5, Room, skill() * 0.7 + flame(0.6) * 1.3),
        Effect("skill-shock", -17.5, Room, skill() * 0.7 + zap(0.45) * 1.3),
        Effect("skill-cryo", -17.5, Room, skill() * 0.7 + ice(14, 0.4)),
        Effect("trigger", -30.0, Dry, notes(pluck, "G5 D6", 0.035, 0.0)),
        Effect("heal", -27.0, Room, notes(ping, "C5 G5 C6", 0.05, 0.25)),
        Effect("barrier", -24.0, Room, shell.swell(0.15) + notes(glass, "G6", 0.0, 0.0) * 0.15),
        Effect(
            "summon",
            -23.0,
            Room,
            notes(pluck, "C5 E5 G5 D6", 0.04, 0.0) + whoosh(0.2, 800.0, 4000.0, 0.7) * 0.3,
        ),
        Effect("expire", -29.0, Room, notes(pluck, "G5 D5 G4", 0.055, 0.0)),
    ]
}

/// A split that runs down a plate.
fn fracture() -> Wave {
    let split = crackle(0.22, 260.0).band_pass(sweep(3400.0, 900.0, 0.22), 7.0).held(0.002, 0.1);
    split + steel(466.0, 0.3).times(wobble(0.3, 45.0, 0.9)) + snap(0.02, 2500.0)
}

fn skill() -> Wave {
    let surge =
        saw(0.3, glide(110.0, 440.0, 0.04)).low_pass(glide(600.0, 5000.0, 0.06), 3.0).struck();
    surge * 0.7 + notes(stab, "A4 E5", 0.0, 0.14).after(0.04) * 0.4 + thump(0.2, 200.0, 65.0) * 0.7
}
