//! A death for each kind of enemy: a burst that suits its size, its voice running down, and what it
//! was full of. A chief's is long, to be heard through the blasts that every chief dies in.

use super::Space::Room;
use super::{
    Effect, boom, debris, flame, glug, ice, mains, notes, ping, reed, scatter, shatter, sparks,
    splash, steam, zap,
};
use crate::sound::instruments::{glass, steel};
use crate::sound::sources::{fm, saw, sine, triangle};
use crate::sound::wave::{Wave, glide, sweep, wobble};

/// The seconds that it takes, and its loudness in LUFS.
#[derive(Clone, Copy)]
struct Size(f32, f32);

const SMALL: Size = Size(0.26, -18.0);
const MEDIUM: Size = Size(0.36, -16.0);
const LARGE: Size = Size(0.5, -15.5);
const MINIBOSS: Size = Size(1.1, -15.0);
const BOSS: Size = Size(1.8, -14.5);

/// Given seconds and hertz.
type Voice = fn(f32, f32) -> Wave;
/// Given seconds.
type Remains = fn(f32) -> Wave;

const DEATHS: [(&str, Size, Voice, f32, Remains); 30] = [
    ("kill-bulwark", LARGE, groan, 208.0, plate),
    ("kill-turret", MEDIUM, motor, 415.0, plate),
    ("kill-drone", SMALL, rotor, 932.0, parts),
    ("kill-bomber", MEDIUM, rotor, 466.0, embers),
    ("kill-courier", MEDIUM, squeal, 1661.0, coins),
    ("kill-sapper", SMALL, squeal, 1865.0, embers),
    ("kill-welder", MEDIUM, groan, 370.0, embers),
    ("kill-lancer", MEDIUM, chime, 1245.0, parts),
    ("kill-foreman", MINIBOSS, whistle, 1109.0, parts),
    ("kill-overseer", BOSS, chime, 1480.0, current),
    ("kill-oiler", LARGE, motor, 233.0, oil),
    ("kill-stoker", LARGE, groan, 277.0, flame),
    ("kill-cinder", SMALL, whistle, 1661.0, flame),
    ("kill-crucible", MINIBOSS, groan, 185.0, oil),
    ("kill-smelter", BOSS, groan, 139.0, flame),
    ("kill-sprayer", MEDIUM, motor, 554.0, water),
    ("kill-eel", MEDIUM, squeal, 831.0, current),
    ("kill-bloater", MEDIUM, raspberry, 311.0, water),
    ("kill-dredger", MINIBOSS, motor, 277.0, water),
    ("kill-impeller", BOSS, rotor, 311.0, water),
    ("kill-skater", MEDIUM, whistle, 1245.0, frost),
    ("kill-mirror", LARGE, chime, 1865.0, pane),
    ("kill-custodian", MEDIUM, chime, 831.0, frost),
    ("kill-icebreaker", MINIBOSS, motor, 185.0, pane),
    ("kill-archivist", BOSS, chime, 932.0, bells),
    ("kill-magnet", LARGE, hum, 185.0, parts),
    ("kill-pylon", LARGE, hum, 311.0, current),
    ("kill-hopper", MEDIUM, spring, 622.0, current),
    ("kill-lineman", MINIBOSS, spring, 415.0, current),
    ("kill-regulator", BOSS, hum, 247.0, plate),
];

pub fn all() -> Vec<Effect> {
    let death =
        |(name, Size(seconds, loudness), voice, hertz, remains): (_, _, Voice, _, Remains)| {
            let burst = boom(seconds.min(0.5), 4500.0 + 2.0 * hertz) * 0.7;
            let sound = burst
                + voice(seconds * 1.1, hertz) * 0.7
                + remains(seconds * 1.1).after(0.06) * 0.8;
            Effect(name, loudness, Room, sound)
        };
    DEATHS.into_iter().map(death).collect()
}

fn fading(wave: Wave) -> Wave {
    let seconds = wave.seconds();
    wave.held(0.005, seconds * 0.8)
}

fn groan(seconds: f32, hertz: f32) -> Wave {
    let throat = saw(seconds, wobble(sweep(hertz, hertz / 2.5, seconds), 27.0, 0.06));
    fading(throat.band_pass(sweep(1300.0, 350.0, seconds), 3.0) * 0.7)
}

fn squeal(seconds: f32, hertz: f32) -> Wave {
    fading(reed(seconds, wobble(sweep(hertz, hertz / 3.0, seconds), 18.0, 0.09)) * 0.7)
}

fn motor(seconds: f32, hertz: f32) -> Wave {
    fading(reed(seconds, sweep(hertz, hertz / 6.0, seconds)) * 0.8)
}

/// Blades that chop ever more slowly.
fn rotor(seconds: f32, hertz: f32) -> Wave {
    let chop = sine(seconds, sweep(45.0, 7.0, seconds));
    let mut whine = saw(seconds, sweep(hertz, hertz / 3.0, seconds)).low_pass(3000.0, 1.5);
    whine.0.iter_mut().zip(chop.0).for_each(|(sample, chop)| *sample *= 0.55 + 0.45 * chop);
    fading(whine)
}

fn whistle(seconds: f32, hertz: f32) -> Wave {
    let pipe = |pitch: f32| triangle(seconds, sweep(pitch, pitch * 0.6, seconds)) * 0.45;
    fading(pipe(hertz) + pipe(hertz * 1.19) + steam(seconds) * 0.2)
}

fn chime(seconds: f32, hertz: f32) -> Wave {
    fading(fm(seconds, sweep(hertz, hertz / 4.0, seconds), 1.41, 1.4) * 0.55)
}

fn hum(seconds: f32, hertz: f32) -> Wave {
    fading(mains(seconds, sweep(hertz, hertz / 5.0, seconds)) * 0.7)
}

fn spring(seconds: f32, hertz: f32) -> Wave {
    fading(triangle(seconds, wobble(glide(hertz, hertz / 2.0, seconds / 2.0), 15.0, 0.3)))
}

/// Air leaving a balloon.
fn raspberry(seconds: f32, hertz: f32) -> Wave {
    fading(reed(seconds, sweep(hertz, hertz * 2.2, seconds)).times(wobble(0.5, 34.0, 1.0)))
}

/// How many pieces fall in this long.
fn pieces(seconds: f32) -> u64 {
    (seconds * 16.0) as u64
}

fn parts(seconds: f32) -> Wave {
    debris(pieces(seconds) + 2, seconds) * 1.4
}

/// Armour that lands, and bounces.
fn plate(seconds: f32) -> Wave {
    let bounce = |(at, gain): (f32, f32)| steel(130.0 / seconds, 0.35).after(at * seconds) * gain;
    [(0.25, 0.5), (0.6, 0.3), (0.8, 0.18)].into_iter().map(bounce).sum()
}

fn embers(seconds: f32) -> Wave {
    sparks(seconds * 1.4, 3200.0) * 2.0
}

fn coins(seconds: f32) -> Wave {
    scatter(9, seconds, [2300.0, 3600.0], |pitch| ping(pitch, 0.14)) * 0.5
}

fn current(seconds: f32) -> Wave {
    zap(seconds * 0.6) + zap(seconds * 0.5).after(seconds * 0.5) * 0.6
}

fn oil(seconds: f32) -> Wave {
    glug(seconds, pieces(seconds)) * 0.8
}

fn water(seconds: f32) -> Wave {
    splash(seconds * 1.2, pieces(seconds) * 2)
}

fn frost(seconds: f32) -> Wave {
    ice(pieces(seconds) + 3, seconds)
}

fn pane(seconds: f32) -> Wave {
    shatter(pieces(seconds) * 2, seconds)
}

/// Cold Storage's motif, falling apart.
fn bells(seconds: f32) -> Wave {
    notes(glass, "A6 G6 E6 C6 Bb5 F5", seconds / 9.0, 0.0) * 0.35 + frost(seconds) * 0.5
}
