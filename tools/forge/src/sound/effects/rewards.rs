//! Loot, doors and repair.
//! A drop's rarity is told by its length: a clink, three notes, a fanfare, or a gong and a choir.

use super::Space::{Dry, Hall, Room};
use super::{Effect, debris, latch, notes, ping, servo, snap, sparks, thump, whoosh};
use crate::sound::instruments::{
    brass, chip, crash, glass, marimba, music_box, pad, round_bass, stab, steel,
};
use crate::sound::sources::{noise, sine};
use crate::sound::wave::{Wave, glide, sweep};

pub fn all() -> Vec<Effect> {
    let magic = notes(glass, "G5 D6 A6", 0.07, 0.1) + whoosh(0.4, 3000.0, 8000.0, 0.3) * 0.08;
    let gulp = sine(0.09, glide(330.0, 990.0, 0.03)).struck();
    let power = notes(stab, "C4 G4 C5", 0.0, 0.12) * 0.35 + notes(ping, "G5 C6", 0.06, 0.3) * 0.6;
    let grind =
        noise(0.22).band_pass(sweep(2600.0, 700.0, 0.22), 3.0).struck() + debris(8, 0.25) * 1.5;
    vec![
        Effect(
            "drop-common",
            -23.0,
            Room,
            notes(marimba, "G5", 0.0, 0.0) + steel(1568.0, 0.12).after(0.1) * 0.15,
        ),
        Effect("drop-magic", -18.5, Hall, magic),
        Effect("drop-rare", -12.5, Hall, rare()),
        Effect("drop-unique", -12.0, Hall, unique()),
        Effect("pick-up", -22.0, Room, gulp + notes(ping, "E6", 0.0, 0.16).after(0.06) * 0.6),
        Effect("equip", -19.0, Room, latch(520.0) + latch(780.0).after(0.07) + power.after(0.08)),
        Effect("unequip", -24.0, Room, latch(700.0) + servo(0.14, 420.0, 220.0).after(0.02) * 0.4),
        Effect("salvage", -21.0, Room, grind + thump(0.1, 260.0, 90.0) * 0.6),
        Effect("scrap", -29.0, Dry, notes(ping, "A6 D7", 0.045, 0.12)),
        Effect("cleared", -17.0, Hall, cleared()),
        Effect(
            "door",
            -20.0,
            Room,
            whoosh(0.5, 300.0, 3200.0, 0.35)
                + servo(0.3, 130.0, 260.0) * 0.3
                + latch(260.0).after(0.36),
        ),
        Effect("repair", -17.5, Hall, repair()),
        Effect("won", -13.5, Hall, won()),
    ]
}

/// A strike that turns the head, a run up two octaves, and then a wide chord that lands on a bass
/// note and glitters.
fn rare() -> Wave {
    let strike = notes(glass, "G6 D7", 0.0, 0.0) * 0.35 + whoosh(0.36, 700.0, 9000.0, 0.92) * 0.4;
    let run = notes(music_box, "C5 E5 G5 A5 C6 D6 E6 G6", 0.042, 0.0) * 0.33;
    let chord = notes(brass, "C4 G4 E5", 0.0, 0.7).struck() * 0.7
        + notes(pad, "G4 D5 E5 A5", 0.0, 0.8) * 0.2;
    let bells = notes(glass, "C6 G6 C7", 0.012, 0.8) * 0.45;
    let weight = thump(0.7, 170.0, 65.4) * 0.8 + crash(0.0, 0.0) * 0.22;
    let glitter = notes(ping, "E7 G7 C7 D7 A7 E7 C8 G7 D7 E7 G7 C8", 0.075, 0.3)
        .times(sweep(0.22, 0.06, 1.0));
    strike + run + (chord + bells + weight + glitter.after(0.12)).after(0.35)
}

/// A gong, an indrawn breath, and the robot's motif in bells over a chord that opens out.
fn unique() -> Wave {
    let gong = steel(130.8, 1.8) * 0.6 + thump(0.8, 150.0, 49.0) * 0.7 + snap(0.03, 3000.0) * 0.5;
    let breath = whoosh(0.5, 400.0, 8000.0, 0.95) * 0.45;
    let motif = notes(glass, "E6 G6", 0.15, 0.1)
        + notes(glass, "C7", 0.0, 0.3).after(0.3)
        + notes(glass, "B6 G6", 0.1, 0.2).after(0.5);
    let choir = notes(pad, "F3 C4 A4 E5", 0.0, 0.5) * 0.3 + notes(brass, "F3 A4", 0.0, 0.7) * 0.25;
    let home = notes(brass, "C3 G4 E5 C6", 0.0, 1.1).struck() * 0.75
        + notes(music_box, "C6 G6 D7 E7 G7", 0.05, 0.3) * 0.3
        + thump(0.7, 170.0, 65.4) * 0.8
        + crash(0.0, 0.0) * 0.2;
    gong + breath + (motif * 0.5 + choir + home.after(0.8)).after(0.48)
}

/// A chime, and then the doors unbolt and slide.
fn cleared() -> Wave {
    let doors =
        latch(240.0) + servo(0.45, 110.0, 200.0).after(0.05) * 0.35 + latch(330.0).after(0.5) * 0.7;
    notes(music_box, "G5 C6 D6 G6", 0.085, 0.1) * 0.7
        + notes(chip, "G4 C5 D5 G5", 0.085, 0.07) * 0.3
        + doors.after(0.3) * 0.7
}

fn repair() -> Wave {
    let ratchet: Wave =
        (0..6_u8).map(f32::from).map(|turn| latch(600.0 + 70.0 * turn).after(0.05 * turn)).sum();
    let whole =
        notes(music_box, "C5 G5 C6 E6", 0.08, 0.2) * 0.6 + notes(pad, "C4 G4 E5", 0.0, 0.5) * 0.25;
    ratchet * 0.45 + sparks(0.4, 4500.0) * 0.3 + whole.after(0.3)
}

/// The motif, and the title's way home.
fn won() -> Wave {
    let chord = |names: &str, bass: &str, seconds: f32| {
        notes(brass, names, 0.0, seconds) * 0.4
            + notes(round_bass, bass, 0.0, seconds) * 0.5
            + thump(0.25, 200.0, 55.0) * 0.5
    };
    let motif = notes(chip, "E5 G5", 0.21, 0.18)
        + notes(chip, "C6", 0.0, 0.25).after(0.42)
        + notes(chip, "B5 G5", 0.14, 0.12).after(0.7);
    let home = chord("C4 G4 E5 C6", "C2", 1.5).times(glide(1.0, 0.3, 1.0)) + crash(0.0, 0.0) * 0.25;
    let bells = notes(music_box, "C6 E6 G6 C7 E7", 0.07, 0.5) * 0.25;
    let cadence =
        chord("C4 Eb4 Ab4 Ab5", "Ab2", 0.36) + chord("D4 F4 Bb4 Bb5", "Bb2", 0.36).after(0.42);
    motif * 0.6
        + notes(pad, "C3 G3 E4", 0.0, 0.8) * 0.3
        + (cadence + (home + bells).after(0.84)).after(1.12)
}
