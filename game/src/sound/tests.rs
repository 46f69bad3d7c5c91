use std::collections::BTreeSet;
use std::sync::Arc;

use circuitmind_sim::{Bot, Event, Start};
use ferrite::audio::{Clip, Frame};

use super::*;
use crate::content::Content;
use crate::packs::packs;
use crate::run::Run;

/// Frames of sound in one step.
const STEP: usize = 800;

fn no_music() -> Volumes {
    Volumes::default().with(|volumes| volumes.music = 0.0)
}

pub(super) fn content() -> Content {
    Content::load(Arc::new(packs(&[]).unwrap())).unwrap()
}

/// Each step's events, and the recording.
fn bot_run(steps: usize, volumes: Volumes) -> (Vec<Vec<Event>>, Recorder) {
    let content = content();
    let mut bot = Bot::new(1);
    let mut recorder = Recorder::default();
    let mut run = Run::new(content.rules.clone(), 1, &Start::default()).unwrap();
    let mut sounds = SoundQueue { volumes, ..SoundQueue::default() };
    let step = |_| {
        let events = run.step(&bot.input(&run.rules, &run.state));
        for event in events.iter() {
            sounds.hear(event, &run);
        }
        sounds.accompany(&run);
        sounds.follow(&run);
        recorder.end_step(sounds.take(), &content.sounds);
        events
    };
    ((0..steps).map(step).collect(), recorder)
}

pub(super) fn decibels(frames: &[Frame]) -> f32 {
    let samples = frames.as_flattened();
    let energy: f32 = samples.iter().map(|sample| sample * sample).sum();
    10.0 * (energy / samples.len() as f32 + 1e-12).log10()
}

fn table_with(text: &str) -> anyhow::Result<Table> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("audio")).unwrap();
    std::fs::write(folder.path().join("audio/mine.toml"), format!("version = 1\n[sounds]\n{text}"))
        .unwrap();
    Table::load(&Arc::new(packs(&[folder.path().to_owned()]).unwrap()))
}

#[test]
fn every_cue_has_an_entry_and_every_effect_is_used_and_decodes() {
    let table = content().sounds;
    for &cue in Cue::ALL {
        // These two are silent without a detail.
        let needs_detail = matches!(cue, Cue::Element | Cue::Attack);
        let entry = table.entries.get(&cue.into());
        assert!(entry.is_some_and(|entry| entry.clips.is_empty() == needs_detail), "{cue:?}");
    }
    let used: BTreeSet<_> = table.entries.values().flat_map(|entry| entry.clips.clone()).collect();
    let files = table.assets.list("audio").into_iter().filter(|path| path.ends_with(".ogg"));
    assert_eq!(used, files.collect());
    for path in used.iter().filter(|path| path.contains("effects")) {
        assert!(clips::decode(&table, path).is_some(), "{path}");
    }
}

#[test]
fn a_bot_run_s_file_is_silent_until_something_happens_loud_at_each_blow_and_never_clips() {
    let (steps, recorder) = bot_run(1800, no_music());
    let heard: Vec<Frame> =
        Clip::from_bytes(&recorder.wav_from(0.0).unwrap()).unwrap().frames().collect();
    assert_eq!(heard.len(), 30 * 48_000);
    assert!(heard.as_flattened().iter().all(|sample| sample.abs() < 0.9));

    let first = steps.iter().position(|events| !events.is_empty()).unwrap();
    assert!(heard[..first * STEP].as_flattened().iter().all(|sample| sample.abs() < 1e-3));
    let is_loud = |event: &Event| {
        matches!(event, Event::Killed { .. } | Event::Dropped { .. } | Event::Equipped { .. })
    };
    let moments: Vec<_> =
        (0..steps.len() - 6).filter(|&step| steps[step].iter().any(is_loud)).collect();
    assert!(moments.len() >= 3);
    for step in moments {
        let level = decibels(&heard[step * STEP..][..6 * STEP]);
        assert!(level > -32.0, "{level} dB after {:?}", steps[step]);
    }
}

#[test]
fn the_music_fades_in_under_its_own_volume() {
    let only_music = Volumes::default().with(|volumes| {
        volumes.music = 1.0;
        volumes.effects = 0.0;
        volumes.ui = 0.0;
    });
    let (_, recorder) = bot_run(300, only_music);
    let start = decibels(&recorder.frames[2 * STEP..][..3 * STEP]);
    let later = decibels(&recorder.frames[120 * STEP..]);
    assert!(later > -35.0 && start < later - 15.0, "{start} dB, then {later} dB");
}

#[test]
fn an_event_is_heard_on_its_own_side() {
    let content = content();
    let run = Run::new(content.rules.clone(), 1, &Start::default()).unwrap();
    let mut recorder = Recorder::default();
    let position = run.state.player.body.position + circuitmind_sim::vec2(6.0, 0.0);
    let mut sounds = SoundQueue::default();
    sounds.hear(&Event::MinionExpired { uid: Default::default(), position }, &run);
    for _ in 0..10 {
        recorder.end_step(sounds.take(), &content.sounds);
    }
    let power =
        |ear: usize| recorder.frames.iter().map(|frame| frame[ear] * frame[ear]).sum::<f32>();
    // Half way out is a pan of 0.35, and the ears share the power as 1 + pan to 1 - pan.
    assert!((power(1) / power(0) - 1.35 / 0.65).abs() < 0.01, "{}", power(1) / power(0));
}

#[test]
fn a_mod_with_the_released_table_has_its_own_music_and_a_sound_for_every_cue() {
    let released = include_str!("../../tests/released/0.1.0/theme-mod/audio/sounds.toml");
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("audio")).unwrap();
    std::fs::write(folder.path().join("audio/sounds.toml"), released).unwrap();
    let table = Table::load(&Arc::new(packs(&[folder.path().to_owned()]).unwrap())).unwrap();
    assert!(Cue::ALL.iter().all(|&cue| table.find(&cue.into()).is_some()));
    let (_, music) = table.find(&Cue::BossMusic.of("furnace")).unwrap();
    assert_eq!(music.clips, ["audio/music/boss.ogg"]);
}

#[test]
fn a_mod_s_boss_music_and_kill_are_for_every_boss_and_enemy() {
    let table = table_with("boss-music = { clips = [] }\nkill = { clips = [] }").unwrap();
    for sound in [Cue::BossMusic.of("furnace"), Cue::Kill.of("drone")] {
        assert!(table.find(&sound).unwrap().1.clips.is_empty());
        assert!(!content().sounds.find(&sound).unwrap().1.clips.is_empty());
    }
}

#[test]
fn a_mod_s_surface_or_status_has_the_general_sound_until_it_is_given_one() {
    for cue in [Cue::Spill, Cue::Reaction, Cue::Vanish, Cue::Harden, Cue::Footstep, Cue::Status] {
        let line = format!(r#""{}/tar" = {{ clips = ["audio/effects/pit.ogg"] }}"#, cue.name());
        let table = table_with(&line).unwrap();
        let clips = |sound| &table.find(&sound).unwrap().1.clips;
        assert_eq!(clips(cue.of("tar")), &["audio/effects/pit.ogg"]);
        assert_eq!(clips(cue.of("glue")), clips(cue.into()));
    }
}

#[test]
fn a_mod_adds_one_entry_and_its_mistakes_are_named() {
    let table = table_with(r#""fire/my-gun" = { clips = ["audio/effects/blast.ogg"] }"#).unwrap();
    let clip = |detail| &table.find(&Cue::Fire.of(detail)).unwrap().1.clips[0];
    assert_eq!(
        [clip("my-gun"), clip("other")],
        ["audio/effects/blast.ogg", "audio/effects/pulse-pistol.ogg"]
    );
    for (text, cause) in [
        ("jmup = { clips = [] }", ["audio/mine.toml:3", "\"jump\""]),
        ("jump = { clips = [\"audio/gone.ogg\"] }", ["audio/mine.toml", "gone.ogg"]),
        ("jump = { clips = [], gain_db = nan }", ["audio/mine.toml", "gain_db"]),
    ] {
        let message = format!("{:#}", table_with(text).err().unwrap());
        assert!(cause.iter().all(|part| message.contains(part)), "{message}");
    }
}

#[test]
fn a_song_that_is_decoded_a_little_in_each_frame_is_the_same_song() {
    let table = content().sounds;
    let path = "audio/music/miniboss.ogg";
    let mut clips = clips::Clips::default();
    let mut frames = 1;
    let song = loop {
        match clips.decode_a_little(&table, path) {
            std::task::Poll::Ready(song) => break song.unwrap(),
            std::task::Poll::Pending => frames += 1,
        }
    };
    assert!(frames > 10, "{frames}");
    assert!(song.frames().eq(clips::decode(&table, path).unwrap().frames()));
}
