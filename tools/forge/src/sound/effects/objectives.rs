//! A room's objective, and its secret.

use super::Space::{Dry, Hall, Room};
use super::{Effect, beep, latch, notes, ping, servo, snap, thump, whoosh};
use crate::sound::instruments::{brass, glass, marimba, music_box};
use crate::sound::sources::fm;
use crate::sound::wave::{sweep, wobble};

pub fn all() -> Vec<Effect> {
    // The room's own chime often plays with it, so it keeps low and lands after that has run up.
    let won = notes(brass, "G3 C4 E4", 0.1, 0.07) * 0.8
        + (notes(brass, "C4 G4 C5 E5", 0.0, 0.7).struck() + thump(0.4, 190.0, 65.4)).after(0.32);
    let lost = notes(brass, "Eb4 D4", 0.2, 0.16)
        + (notes(brass, "C#4 G3", 0.0, 0.7).struck() + thump(0.4, 130.0, 46.0)).after(0.4);
    let tick = notes(marimba, "A5", 0.0, -0.1) + snap(0.012, 3400.0) * 0.6;
    let jeer = notes(beep, "F#6 Eb6 F#6 Eb6", 0.07, 0.05) * 0.5;
    let away = fm(0.5, sweep(370.0, 3700.0, 0.5), 1.5, 1.0).times(wobble(0.6, 30.0, 0.5));
    let gone = away.swell(0.3) + whoosh(0.55, 600.0, 7000.0, 0.3) * 0.6;
    let lid = latch(300.0) + servo(0.2, 160.0, 300.0) * 0.3;
    let wonder = notes(music_box, "D5 A5 E6 C6 G6 D7", 0.085, 0.0) * 0.6
        + (notes(glass, "A6", 0.0, 0.2) * 0.3 + notes(ping, "E7", 0.0, 0.5) * 0.15).after(0.55);
    vec![
        Effect("objective-won", -16.0, Room, won),
        Effect("objective-lost", -17.5, Room, lost),
        Effect("countdown", -21.0, Dry, tick),
        Effect("escape", -19.0, Room, jeer + gone.after(0.22)),
        Effect("secret", -17.0, Hall, lid * 0.7 + wonder.after(0.12)),
    ]
}
