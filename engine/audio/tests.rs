//! Plays sine waves into memory, and measures what comes out.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use super::limiter::{CEILING, LOOK_AHEAD};
use super::mixer::MOST_VOICES;
use super::*;
use crate::view::Camera;

const SECOND: usize = SAMPLE_RATE as usize;
const FULL: Volumes = Volumes { master: 1.0, music: 1.0, effects: 1.0, ui: 1.0 };

fn mixer() -> Mixer {
    let mut mixer = Mixer::in_memory();
    mixer.set_volumes(FULL);
    mixer.render(SECOND / 10);
    mixer
}

fn phase(hertz: usize, frame: usize) -> f32 {
    TAU * (hertz * frame % SECOND) as f32 / SECOND as f32
}

/// A second long, so that it loops.
fn sine(hertz: usize, amplitude: f32) -> Clip {
    let frames: Vec<Frame> =
        (0..SECOND).map(|frame| [phase(hertz, frame).sin() * amplitude; 2]).collect();
    Clip::from_bytes(&to_wav(&frames).unwrap()).unwrap()
}

fn looping(bus: Bus) -> Play {
    Play { bus, looping: true, ..Play::default() }
}

/// The amplitude of one frequency in each ear.
fn amplitudes(frames: &[Frame], hertz: usize) -> [f32; 2] {
    [0, 1].map(|ear| {
        let along = |basis: fn(f32) -> f32| -> f32 {
            frames
                .iter()
                .enumerate()
                .map(|(index, frame)| frame[ear] * basis(phase(hertz, index)))
                .sum()
        };
        2.0 * along(f32::sin).hypot(along(f32::cos)) / frames.len() as f32
    })
}

/// A tenth of a second, once any change has taken effect.
fn settled(mixer: &mut Mixer) -> Vec<Frame> {
    mixer.render(SECOND * 4 / 10);
    mixer.render(SECOND / 10)
}

#[track_caller]
fn assert_level(frames: &[Frame], hertz: usize, expected: f32) {
    let [found, _] = amplitudes(frames, hertz);
    assert!(
        (found - expected).abs() <= 0.01 * expected + 1e-4,
        "{hertz} Hz is at {found}, not {expected}"
    );
}

#[test]
fn a_quiet_loop_comes_out_unchanged_across_its_join() {
    let mut mixer = mixer();
    let clip = sine(441, 0.5);
    mixer.play(&clip, looping(Bus::Music));
    let source: Vec<Frame> = clip.frames().collect();
    let heard = mixer.render(SECOND * 5 / 2);
    for (index, frame) in heard[LOOK_AHEAD - 1..].iter().enumerate() {
        assert!((frame[0] - source[index % SECOND][0]).abs() < 1e-4, "frame {index}");
    }
}

#[test]
fn each_slider_moves_its_own_bus_and_the_master_moves_all() {
    let mut mixer = mixer();
    for (bus, hertz) in [(Bus::Music, 200), (Bus::Effects, 500), (Bus::Ui, 900)] {
        mixer.play(&sine(hertz, 0.2), looping(bus));
    }
    for (volumes, [music, effects, ui]) in [
        (Volumes { music: 0.5, ..FULL }, [0.05, 0.2, 0.2]),
        (Volumes { effects: 0.0, ..FULL }, [0.2, 0.0, 0.2]),
        (Volumes { ui: 0.5, master: 0.5, ..FULL }, [0.05, 0.05, 0.0125]),
        (Volumes { music: f32::NAN, effects: 7.0, ui: -1.0, ..FULL }, [0.0, 0.2, 0.0]),
    ] {
        mixer.set_volumes(volumes);
        let heard = settled(&mut mixer);
        [(200, music), (500, effects), (900, ui)]
            .into_iter()
            .for_each(|(at, level)| assert_level(&heard, at, level));
    }
}

#[test]
fn panning_keeps_the_power_and_an_octave_doubles_the_frequency() {
    let mut mixer = mixer();
    mixer.play(&sine(300, 0.4), Play { pan: 0.6, semitones: 12.0, ..looping(Bus::Effects) });
    let [left, right] = amplitudes(&settled(&mut mixer), 600);
    assert!(
        (right / left - 2.0).abs() < 0.01 && (left * left + right * right - 0.32).abs() < 0.005,
        "{left} {right}"
    );
}

#[test]
fn a_mix_far_too_loud_is_turned_down_and_not_distorted() {
    let mut mixer = mixer();
    mixer.play(&sine(500, 0.9), Play { gain_db: 20.0, ..looping(Bus::Effects) });
    let heard = mixer.render(SECOND / 2);
    assert!(heard.as_flattened().iter().all(|sample| sample.abs() <= CEILING + 1e-4));
    assert_level(&heard[SECOND / 4..], 500, CEILING);
    assert_level(&heard[SECOND / 4..], 1500, 0.0);
}

#[test]
fn the_oldest_voice_gives_way_in_a_group_and_on_its_own_bus() {
    let mut mixer = mixer();
    mixer.play(&sine(100, 0.1), looping(Bus::Music));
    for hertz in [200, 300, 400] {
        let play = Play { most_voices: Some(2), group: Some(7), ..Play::default() };
        mixer.play(&sine(hertz, 0.1), play);
    }
    let heard = settled(&mut mixer);
    [(200, 0.0), (300, 0.1), (400, 0.1)]
        .into_iter()
        .for_each(|(hertz, level)| assert_level(&heard, hertz, level));

    mixer.play(&sine(500, 0.1), Play { bus: Bus::Music, ..Play::default() });
    let crowd = sine(1000, 0.01);
    (0..MOST_VOICES + 9).for_each(|_| _ = mixer.play(&crowd, Play::default()));
    mixer.play(&sine(600, 0.1), looping(Bus::Effects));
    let heard = settled(&mut mixer);
    assert_level(&heard, 1000, 0.01 * MOST_VOICES as f32);
    assert_level(&heard, 100, 0.1);
    assert_level(&heard, 500, 0.1);
}

#[test]
fn without_a_group_a_clip_gives_way_only_to_itself() {
    let mut mixer = mixer();
    let low = sine(200, 0.1);
    for clip in [&low, &sine(300, 0.1), &low.clone()] {
        mixer.play(clip, Play { most_voices: Some(1), ..Play::default() });
    }
    let heard = settled(&mut mixer);
    assert_level(&heard, 200, 0.1);
    assert_level(&heard, 300, 0.1);
}

#[test]
fn a_long_fade_out_can_be_cut_short() {
    let mut mixer = mixer();
    let voice = mixer.play(&sine(200, 0.1), looping(Bus::Effects));
    mixer.stop(voice, 60.0);
    settled(&mut mixer);
    assert!(mixer.is_playing(voice));
    mixer.stop(voice, 0.0);
    assert_level(&settled(&mut mixer), 200, 0.0);
    assert!(!mixer.is_playing(voice));
}

#[test]
fn a_cross_fade_keeps_its_power_within_two_decibels() {
    let mut mixer = mixer();
    let old = mixer.play(&sine(300, 0.3), looping(Bus::Music));
    settled(&mut mixer);
    mixer.stop(old, 1.0);
    mixer.play(&sine(700, 0.3), Play { fade_in: 1.0, ..looping(Bus::Music) });
    for tenth in 0..10 {
        let heard = mixer.render(SECOND / 10);
        let [old, new] = [300, 700].map(|hertz| amplitudes(&heard, hertz)[0] / 0.3);
        assert!(
            (20.0 * old.hypot(new).log10()).abs() < 2.0 && (old > new) == (tenth < 5),
            "{tenth}: {old} {new}"
        );
    }
    assert_level(&settled(&mut mixer), 300, 0.0);
}

#[test]
fn ducking_dulls_the_music_alone_and_lets_go() {
    let mut mixer = mixer();
    for (bus, hertz) in [(Bus::Music, 50), (Bus::Music, 9000), (Bus::Ui, 5000)] {
        mixer.play(&sine(hertz, 0.2), looping(bus));
    }
    mixer.duck(1.0);
    let heard = settled(&mut mixer);
    assert_level(&heard, 50, 0.2 * 10_f32.powf(-9.0 / 20.0));
    assert_level(&heard, 5000, 0.2);
    assert!(amplitudes(&heard, 9000)[0] < 0.002);
    mixer.duck(0.0);
    assert_level(&settled(&mut mixer), 9000, 0.2);
}

#[test]
fn a_bad_file_says_what_is_wrong_with_it() {
    let good = to_wav(&[[0.5, -0.5]; 100]).unwrap();
    let with_word = |offset: usize, word: u32| {
        [&good[..offset], &word.to_le_bytes(), &good[offset + 4..]].concat()
    };
    for (bytes, cause) in [
        (b"ID3\x04 an MP3".to_vec(), "not an Ogg Vorbis or WAV file"),
        (b"OggS and nothing more".to_vec(), "as Ogg Vorbis"),
        (good[..100].to_vec(), "as WAV"),
        (to_wav(&[]).unwrap(), "empty"),
        (with_word(40, 1 << 30), "too long"),
    ] {
        let error = Clip::from_bytes(&bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_file_is_opened_or_named_in_the_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shot.wav");
    let names_it = |error: Error| error.to_string().starts_with(&format!("{}: ", path.display()));
    assert!(names_it(Clip::open(&path).unwrap_err()));
    std::fs::write(&path, "RIFF and nothing more").unwrap();
    assert!(names_it(Clip::open(&path).unwrap_err()));
    std::fs::write(&path, to_wav(&[[0.5, -0.5]; SECOND / 4]).unwrap()).unwrap();
    assert_eq!(Clip::open(&path).unwrap().seconds(), 0.25);
    assert!(Clip::open(folder.path()).unwrap_err().to_string().ends_with("not a regular file"));
}

#[test]
fn samples_keep_their_pitch_and_their_ears_and_bad_ones_are_refused() {
    let right_only = |frame| [0.0, 0.3 * (TAU * frame as f32 / 60.0).sin()];
    let samples: Vec<f32> = (0..600).flat_map(right_only).collect();
    let mut mixer = mixer();
    mixer.play(&Clip::from_samples(&samples, 2, 24_000).unwrap(), looping(Bus::Effects));
    let hum = Clip::from_fn(1.0, |time| 0.2 * (TAU * 100.0 * time).sin()).unwrap();
    mixer.play(&hum, looping(Bus::Effects));
    let heard = settled(&mut mixer);
    assert_level(&heard, 100, 0.2);
    let [left, right] = amplitudes(&heard, 400);
    assert!(left < 1e-3 && (right - 0.3).abs() < 0.003, "{left} {right}");

    assert!(Clip::from_samples(&samples, 0, 24_000).is_err());
    assert!(Clip::from_samples(&samples, 1, 0).is_err());
    assert!(Clip::from_fn(1.0, |_| f32::NAN).is_err());
    for seconds in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(Clip::from_fn(seconds, |_| 0.0).is_err(), "{seconds}");
    }
}

#[test]
fn a_sound_in_the_world_is_heard_on_its_side_and_fades_with_distance() {
    // Facing +X, the listener has +Z on the right.
    let listener = Camera::looking_at(Vec3::ZERO, Vec3::X);
    let mut mixer = mixer();
    let ahead = Play { looping: true, ..Play::at(vec3(16.0, 0.0, 0.0), &listener) };
    let voice = mixer.play(&sine(300, 0.4), ahead);
    assert_level(&settled(&mut mixer), 300, 0.1);
    mixer.adjust(voice, Play::at(vec3(0.0, 0.0, 2.0), &listener), 0.1);
    let [left, right] = amplitudes(&settled(&mut mixer), 300);
    assert!((right / left - 3.0).abs() < 0.02, "{left} {right}");
    mixer.adjust(voice, Play::at(Vec3::ZERO, &listener), 0.1);
    assert_level(&settled(&mut mixer), 300, 0.4);
}

#[test]
fn wild_numbers_neither_panic_nor_spoil_the_mix() {
    let mut mixer = mixer();
    mixer.play(&sine(300, 0.3), looping(Bus::Music));
    let other = sine(700, 0.3);
    for wild in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let play =
            Play { gain_db: wild, semitones: wild, pan: wild, fade_in: wild, ..Play::default() };
        let voice = mixer.play(&other, play);
        mixer.adjust(voice, play, wild);
        mixer.duck(wild);
        assert!(mixer.render(SECOND / 10).as_flattened().iter().all(|it| it.is_finite()));
        mixer.stop(voice, 0.0);
    }
    mixer.render(SECOND * 2);
    assert_level(&settled(&mut mixer), 300, 0.3);
}

#[test]
fn with_no_device_every_call_works_and_nothing_sounds() {
    let mut mixer = Mixer::silent("unplugged".to_owned());
    let clip = sine(300, 0.3);
    let voices: Vec<Voice> = (0..1000).map(|_| mixer.play(&clip, looping(Bus::Ui))).collect();
    mixer.stop(voices[0], 1.0);
    assert_level(&settled(&mut mixer), 300, 0.0);
    assert_eq!(mixer.device_error().unwrap().to_string(), "unplugged");
}
