//! Merchants, benches, shrines and bargains.

use super::Space::Room;
use super::{Effect, latch, notes, ping, scatter, servo, snap, sparks, thump, whoosh};
use crate::sound::instruments::{anvil, glass, marimba, music_box, organ, pad, pluck, steel};
use crate::sound::sources::saw;
use crate::sound::wave::sweep;

pub fn all() -> Vec<Effect> {
    let doorbell = notes(music_box, "E6 C6", 0.13, -0.3) + latch(520.0) * 0.3;
    let tools =
        servo(0.25, 150.0, 330.0) * 0.4 + latch(392.0).after(0.22) + steel(1320.0, 0.2) * 0.2;
    let halo =
        notes(pad, "C4 G4 D5", 0.0, 0.4) * 0.6 + notes(glass, "G6", 0.0, 0.1).after(0.2) * 0.3;
    let whisper =
        notes(organ, "Eb3 A3 D4", 0.0, 0.7).swell(0.4) + whoosh(0.7, 3000.0, 900.0, 0.5) * 0.3;
    let coins = scatter(8, 0.25, [2000.0, 3400.0], |pitch| steel(pitch, 0.09)) * 0.3;
    let till = latch(440.0) + coins.after(0.04) + notes(ping, "C7 E7", 0.01, 0.5).after(0.15) * 0.5;
    let gift = notes(glass, "C5 G5 C6 E6", 0.06, 0.1) + whoosh(0.4, 1500.0, 6000.0, 0.4) * 0.15;
    // Something is drawn out of the robot, and the deal is sealed.
    let drain = saw(0.4, sweep(587.0, 110.0, 0.4)).low_pass(1800.0, 3.0).swell(0.5) * 0.4;
    let seal =
        thump(0.5, 160.0, 49.0) + steel(155.6, 0.9) * 0.5 + notes(glass, "A5", 0.0, 0.1) * 0.3;
    let reels = notes(marimba, "C6 G5 D6 A5 E6 C6 G5", 0.045, -0.17) * 0.7
        + (latch(660.0) * 0.6 + notes(ping, "A6", 0.0, 0.25) * 0.6).after(0.36);
    let padlock = snap(0.03, 3000.0) * 0.5 + (latch(330.0) + steel(587.3, 0.25) * 0.3).after(0.07);
    let forge = anvil(0.0, 0.0) * 0.4
        + anvil(0.0, 0.0).after(0.15) * 0.5
        + sparks(0.4, 4500.0).after(0.15) * 0.4
        + notes(pluck, "C5 G5 C6 E6 G6", 0.05, 0.1).after(0.26);
    vec![
        Effect("stall-merchant", -22.0, Room, doorbell),
        Effect("stall-bench", -22.0, Room, tools),
        Effect("stall-shrine", -22.0, Room, halo),
        Effect("stall-bargain", -22.0, Room, whisper),
        Effect("buy", -18.5, Room, till),
        Effect("buy-shrine", -18.5, Room, gift),
        Effect("buy-bargain", -16.5, Room, drain + seal.after(0.36)),
        Effect("reroll", -20.5, Room, reels),
        Effect("lock", -21.0, Room, padlock),
        Effect("upgrade", -18.5, Room, forge),
    ]
}
