//! Beams, walls, pounces, pulls, fuses and help for allies: each a warning, and then the deed.

use super::Space::{Hall, Room};
use super::{
    Effect, beep, boom, debris, latch, mains, notes, reed, roar, snap, sparks, thump, whoosh,
};
use crate::sound::instruments::{brass, glass, steel};
use crate::sound::sources::{crackle, fm, noise, sine, triangle};
use crate::sound::wave::{Wave, glide, sweep, wobble};

pub fn all() -> Vec<Effect> {
    [warnings, deeds].into_iter().flat_map(|group| group()).collect()
}

fn warnings() -> Vec<Effect> {
    // Two tones close in on one, as a lens focuses.
    let focus = reed(0.6, sweep(932.0, 1245.0, 0.5)) + reed(0.6, sweep(1661.0, 1245.0, 0.5));
    let horn = |seconds: f32| notes(beep, "F#3 C#4", 0.0, seconds);
    let wind_up: Wave = (0..5_u8)
        .map(f32::from)
        .map(|turn| beep(622.0 - 60.0 * turn, 0.03).after(0.06 * turn))
        .sum();
    let drill = reed(0.45, sweep(554.0, 139.0, 0.45)).times(wobble(1.0, 19.0, 0.9)).swell(0.25);
    let inhale = reed(0.6, wobble(sweep(185.0, 370.0, 0.6), 6.5, 0.2)).swell(0.85);
    // Pips that come ever faster.
    let fuse: Wave = [0.0, 0.2, 0.36, 0.48, 0.57, 0.64, 0.7, 0.75]
        .into_iter()
        .map(|time| beep(1480.0 + 500.0 * time, 0.035).after(time))
        .sum();
    let call = notes(coo, "Ab5 F5 Ab5", 0.13, 0.16);
    vec![
        Effect("warn-beam", -20.5, Room, focus.swell(0.8)),
        Effect("warn-wall", -19.0, Room, horn(0.2) + horn(0.38).after(0.28)),
        Effect("warn-leap", -21.0, Room, wind_up + latch(415.0).after(0.32) * 0.5),
        Effect("warn-burrow", -21.0, Room, drill + gravel(0.4) * 0.4),
        Effect("warn-pull", -20.5, Room, inhale + whoosh(0.6, 3000.0, 500.0, 0.85) * 0.4),
        Effect("warn-blast", -19.5, Room, fuse + sparks(0.8, 5000.0) * 0.25),
        Effect("warn-aid", -24.0, Room, call),
    ]
}

fn deeds() -> Vec<Effect> {
    let ray = fm(0.42, glide(1245.0, 311.0, 0.02), 1.5, 2.4).times(wobble(1.0, 55.0, 0.4));
    let shutter = thump(0.3, 190.0, 55.0) + steel(185.0, 0.45) * 0.5 + latch(277.0);
    let spring = triangle(0.4, wobble(glide(139.0, 622.0, 0.12), 24.0, 0.12)).struck();
    let tunnel = noise(1.0).low_pass(300.0, 2.0).times(wobble(4.0, 11.0, 0.7)) + gravel(1.0) * 0.7;
    let field = mains(1.1, sweep(69.0, 208.0, 1.1)).times(wobble(1.0, 13.0, 0.5));
    let casing = snap(0.05, 3200.0) * 1.5 + steel(740.0, 0.25) * 0.5 + debris(10, 0.45) * 1.5;
    let sending = fm(0.3, sweep(415.0, 831.0, 0.3), 2.0, 0.8).swell(0.3);
    let stitches = notes(coo, "C#5 F5 Ab5 C#6", 0.06, 0.18) + sparks(0.35, 4500.0) * 0.25;
    let dome = fm(0.55, glide(139.0, 277.0, 0.04), 3.0, sweep(2.4, 0.4, 0.55)).swell(0.12);
    let glint = sine(0.22, glide(1100.0, 3322.0, 0.04)).struck() + snap(0.012, 6000.0) * 0.6;
    let challenge = notes(brass, "A2 A2", 0.15, 0.1) + notes(brass, "Bb2 F3", 0.0, 0.5).after(0.3);
    vec![
        Effect("enemy-beam", -19.0, Room, ray.held(0.004, 0.2) + snap(0.04, 3000.0)),
        Effect("enemy-wall", -19.0, Room, shutter),
        Effect("enemy-leap", -21.5, Room, spring + thump(0.1, 240.0, 90.0) * 0.6),
        Effect("enemy-burrow", -21.0, Room, tunnel.held(0.03, 0.4) + thump(0.2, 200.0, 60.0)),
        Effect(
            "enemy-pull",
            -20.5,
            Room,
            (field + whoosh(1.1, 400.0, 2600.0, 0.8)).held(0.1, 0.12),
        ),
        Effect("enemy-blast", -19.0, Room, casing),
        Effect("enemy-aid", -28.0, Room, sending),
        Effect("mend", -23.0, Room, stitches),
        Effect("ward", -23.0, Room, dome + notes(glass, "Ab5", 0.0, 0.0).after(0.05) * 0.25),
        Effect("reflect", -20.0, Room, glint + steel(1865.0, 0.4).after(0.04) * 0.45),
        Effect("miniboss-arrives", -16.0, Hall, roar(0.6) * 0.7 + challenge * 0.8),
        Effect(
            "kill-miniboss",
            -13.5,
            Room,
            boom(0.3, 5000.0) * 0.7
                + boom(0.32, 3500.0).after(0.17) * 0.7
                + (boom(1.3, 7500.0) * 1.2 + debris(16, 1.0).after(0.1)).after(0.42),
        ),
    ]
}

/// The enemies' one gentle voice.
fn coo(hertz: f32, seconds: f32) -> Wave {
    fm(seconds, wobble(hertz, 9.0, 0.012), 2.0, 0.6).swell(0.25)
}

fn gravel(seconds: f32) -> Wave {
    crackle(seconds, 420.0).band_pass(1100.0, 1.5).held(0.01, seconds / 2.0)
}
