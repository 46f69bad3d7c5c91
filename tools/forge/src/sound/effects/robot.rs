//! The player's feet, servos and weapons.
//! These are heard most, so they are short and have little top.

use super::Space::{Dry, Hall, Loop, Room};
use super::{Effect, boom, debris, notes, ping, snap, sparks, thump, whoosh};
use crate::sound::instruments::{chip, pad, steel};
use crate::sound::sources::{fm, noise, pulse, saw, sine, triangle};
use crate::sound::wave::{Wave, glide, sweep, wobble};

pub fn moves() -> Vec<Effect> {
    let step = |pitch: f32| {
        thump(0.05, pitch, pitch / 2.0)
            + steel(pitch * 3.1, 0.035) * 0.2
            + snap(0.012, 2600.0) * 0.25
    };
    let spring = |from: f32, to: f32| {
        triangle(0.2, glide(from, to, 0.045)).struck() + whoosh(0.13, 900.0, 2600.0, 0.2) * 0.2
    };
    vec![
        Effect("step-1", -35.0, Dry, step(300.0)),
        Effect("step-2", -35.0, Dry, step(345.0)),
        Effect("step-3", -35.0, Dry, step(270.0)),
        Effect("jump", -25.0, Dry, spring(210.0, 590.0) + step(260.0) * 0.4),
        Effect(
            "air-jump",
            -24.0,
            Room,
            spring(390.0, 1050.0) + whoosh(0.22, 1500.0, 5000.0, 0.2) * 0.3,
        ),
        Effect(
            "land",
            -27.0,
            Dry,
            thump(0.12, 210.0, 75.0) + step(310.0).after(0.025) * 0.6 + snap(0.05, 900.0) * 0.4,
        ),
        Effect("dash", -22.0, Room, dash()),
        Effect(
            "evade",
            -23.0,
            Room,
            whoosh(0.16, 5000.0, 1800.0, 0.3) * 0.6 + notes(ping, "A6 E7", 0.04, 0.14) * 0.4,
        ),
        Effect("hurt", -14.5, Room, hurt()),
        Effect(
            "pit",
            -18.0,
            Room,
            triangle(0.42, wobble(sweep(1100.0, 190.0, 0.42), 14.0, 0.03)).held(0.01, 0.2),
        ),
        Effect("low-health", -27.0, Loop, heartbeat()),
        Effect("died", -15.0, Hall, died()),
    ]
}

fn dash() -> Wave {
    let jet =
        saw(0.2, glide(120.0, 330.0, 0.05)).low_pass(glide(3000.0, 500.0, 0.1), 2.0).swell(0.12);
    whoosh(0.27, 3600.0, 600.0, 0.14) + jet * 0.45
}

/// Unlike any hit that the player deals: a buzz that falls, in two voices a semitone apart.
fn hurt() -> Wave {
    let voice = |pitch: f32| pulse(0.3, wobble(sweep(pitch, pitch / 3.0, 0.3), 38.0, 0.1), 0.3);
    let cry = (voice(740.0) + voice(698.0)).low_pass(3600.0, 1.0).struck();
    cry * 0.6 + thump(0.22, 240.0, 55.0) + snap(0.07, 1700.0) * 0.8 + sparks(0.3, 4200.0) * 0.4
}

fn heartbeat() -> Wave {
    let beat = |pitch: f32| thump(0.16, 130.0, 58.0) + triangle(0.1, pitch).struck() * 0.3;
    Wave::of(1.0, |_| 0.0)
        + (beat(440.0) + beat(392.0).after(0.19) * 0.7).after(0.05).high_pass(32.0)
}

/// The motif backwards and in the minor, as the power runs down.
fn died() -> Wave {
    let rundown =
        saw(1.5, sweep(440.0, 35.0, 1.5)).low_pass(sweep(3000.0, 150.0, 1.5), 2.0).held(0.01, 0.9);
    let lament = notes(chip, "E5 G5 A5 E5", 0.2, 0.17) + notes(chip, "C5", 0.0, 0.8).after(0.8);
    let ground = notes(pad, "A2 A3 E4", 0.0, 1.1).after(0.6);
    boom(0.8, 4000.0) + debris(9, 0.7) + rundown * 0.3 + (lament * 0.4 + ground * 0.3).after(0.55)
}

pub fn weapons() -> Vec<Effect> {
    vec![
        Effect(
            "pulse-pistol",
            -22.0,
            Room,
            pew(0.16, 1900.0, 330.0) + thump(0.07, 260.0, 110.0) * 0.5,
        ),
        Effect("needle-pistol", -26.0, Dry, pew(0.07, 4200.0, 1050.0) + snap(0.03, 5200.0) * 0.35),
        Effect("slug-pistol", -18.0, Room, slug()),
        Effect("scatter-gun", -18.0, Room, shell(0.28, 7000.0) + rack().after(0.27)),
        Effect("flak-cannon", -16.5, Room, flak()),
        Effect("coil-shotgun", -18.0, Room, coil()),
        Effect("arc-blade", -23.0, Room, arc_blade()),
        Effect("heat-cleaver", -21.0, Room, heat_cleaver()),
        Effect(
            "bolt",
            -26.0,
            Room,
            fm(0.14, glide(1500.0, 660.0, 0.04), 2.0, glide(1.5, 0.2, 0.05)).struck(),
        ),
        Effect("minion-shot", -29.0, Dry, pew(0.08, 2700.0, 880.0)),
    ]
}

fn pew(seconds: f32, from: f32, to: f32) -> Wave {
    let pitch = glide(from, to, seconds / 4.0);
    let tone = sine(seconds, pitch) + pulse(seconds, pitch, 0.3).low_pass(5000.0, 0.7) * 0.4;
    tone.struck() + snap(0.01, 3500.0) * 0.4
}

fn slug() -> Wave {
    pew(0.22, 1100.0, 130.0) * 0.8
        + thump(0.22, 220.0, 58.0)
        + snap(0.11, 1900.0)
        + steel(660.0, 0.25) * 0.14
}

fn shell(seconds: f32, brightest: f32) -> Wave {
    let blast = noise(seconds).low_pass(glide(brightest, 700.0, seconds / 2.5), 0.8).struck();
    blast * 2.0 + thump(seconds * 0.7, 240.0, 62.0) + snap(0.03, 2800.0) * 0.7
}

/// The next shell going in.
fn rack() -> Wave {
    let click = |pitch: f32| snap(0.035, pitch * 2.0) + steel(pitch, 0.04) * 0.4;
    (click(700.0) + click(1000.0).after(0.085)) * 0.22
}

fn flak() -> Wave {
    let tube = noise(0.2).band_pass(glide(700.0, 260.0, 0.06), 7.0).struck();
    shell(0.45, 3600.0)
        + thump(0.4, 170.0, 44.0) * 0.6
        + tube * 1.5
        + debris(4, 0.15).after(0.1) * 0.5
}

fn coil() -> Wave {
    let discharge = fm(0.3, glide(1500.0, 150.0, 0.06), 1.41, glide(3.0, 1.0, 0.1)).struck();
    let recharge = sine(0.3, sweep(900.0, 2600.0, 0.3)).swell(0.7).after(0.16);
    shell(0.17, 9000.0) * 0.6 + discharge + sparks(0.28, 4800.0) * 0.5 + recharge * 0.05
}

fn arc_blade() -> Wave {
    let hum =
        saw(0.19, sweep(330.0, 170.0, 0.19)).band_pass(sweep(3200.0, 900.0, 0.19), 3.0).swell(0.25);
    whoosh(0.17, 1500.0, 5200.0, 0.3) + hum * 0.5 + sparks(0.2, 5500.0) * 0.25
}

fn heat_cleaver() -> Wave {
    let flame = noise(0.36)
        .low_pass(sweep(1500.0, 300.0, 0.36), 1.0)
        .times(wobble(1.0, 31.0, 0.5))
        .swell(0.25);
    whoosh(0.28, 350.0, 1700.0, 0.35) * 1.4 + flame * 2.0 + sparks(0.33, 2400.0).after(0.06) * 0.35
}
