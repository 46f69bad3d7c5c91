//! What each event asks for, and that the game's own things have clips of their own.

use std::collections::BTreeSet;

use circuitmind_sim::*;

use super::tests::{content, decibels};
use super::{Cue, Recorder, Sound, SoundQueue, Table};
use crate::content::Content;
use crate::run::Run;

fn run_from(content: &Content, start: Start) -> Run {
    Run::new(content.rules.clone(), 1, &start).unwrap()
}

fn armed(content: &Content, weapon: &str) -> Run {
    run_from(content, Start { weapon: Some(weapon.into()), ..Start::default() })
}

/// As the table spells it.
fn key(sound: &Sound) -> String {
    match sound.detail.as_deref() {
        None | Some("") => sound.cue.name().into(),
        Some(detail) => format!("{}/{detail}", sound.cue.name()),
    }
}

fn heard(event: &Event, run: &Run) -> Vec<String> {
    let mut sounds = SoundQueue::default();
    sounds.hear(event, run);
    sounds.once.keys().map(key).collect()
}

/// What each step asks for, with the gun's button down or not.
fn shooting(run: &mut Run, button: impl IntoIterator<Item = bool>) -> Vec<SoundQueue> {
    let mut sounds = SoundQueue::default();
    let step = |shoot| {
        run.state.enemies.clear();
        for event in run.step(&Buttons { shoot, ..Buttons::default() }.into()) {
            sounds.hear(&event, run);
        }
        sounds.follow(run);
        sounds.take()
    };
    button.into_iter().map(step).collect()
}

fn count(steps: &[SoundQueue], cue: Cue) -> usize {
    steps.iter().flat_map(|step| step.once.keys()).filter(|sound| sound.cue == cue).count()
}

fn pitches(steps: &[SoundQueue], sound: &Sound) -> Vec<f32> {
    steps.iter().map_while(|step| Some(step.sustained.get(sound)?.semitones)).collect()
}

fn patch(surface: &str, at: Vec2) -> Patch {
    Patch {
        uid: Uid(900),
        surface: Word::new(surface),
        left: at.x - 1.0,
        right: at.x + 1.0,
        floor: at.y,
        life: Timer::default(),
        age: 0,
    }
}

/// A run with one enemy in it, of this kind.
fn facing(content: &Content, kind: &str) -> Run {
    let mut run = run_from(content, Start::default());
    let mut bot = Bot::new(1);
    while run.state.enemies.is_empty() {
        run.step(&bot.input(&run.rules, &run.state));
    }
    run.state.enemies.truncate(1);
    run.state.enemies[0].kind = kind.into();
    run.state.enemies[0].boss = run.rules.enemy(kind).unwrap().is_chief();
    run
}

fn assert_distinct(table: &Table, sounds: impl IntoIterator<Item = Sound>) {
    let mut taken = BTreeSet::new();
    for sound in sounds {
        let clip = table.find(&sound).and_then(|(_, entry)| entry.clips.first());
        assert!(
            clip.is_some_and(|clip| taken.insert(clip)),
            "{} has no clip to itself",
            key(&sound)
        );
    }
}

#[test]
fn each_thing_in_the_game_s_data_has_a_clip_to_itself() {
    let Content { rules, sounds: table, .. } = content();
    let music = |sector: &Sector| [Cue::SectorMusic, Cue::BossMusic].map(|cue| cue.of(&sector.id));
    assert_distinct(&table, rules.sectors().iter().flat_map(music));
    assert_distinct(&table, rules.enemies().map(|kind| Cue::Kill.of(&kind.id)));
    assert_distinct(&table, rules.hazards().map(|hazard| Cue::Hazard.of(&hazard.id)));
    assert_distinct(&table, rules.statuses().map(|it| Cue::Status.of(it.id.0.as_str())));
    let steps = rules.surfaces().map(|it| Cue::Footstep.of(it.id.as_str()));
    assert_distinct(&table, steps.chain([Cue::Footstep.into()]));
    let voice = |id: &Id| match rules.moveset(id)? {
        Moveset::Beam => Some(Cue::Beam.of(id)),
        Moveset::Cuts | Moveset::Hammer | Moveset::Parry => Some(Cue::Swing.of(id)),
        _ => Some(Cue::Fire.of(id)),
    };
    assert_distinct(&table, rules.looks().filter_map(|(id, _)| voice(id)));
    for (cue, details) in [
        (Cue::Spill, "coolant oil fire frost solder a-mod-s"),
        (Cue::Reaction, "fire live-coolant frost coolant solder-step a-mod-s"),
        (Cue::Vanish, "frost fire"),
        (Cue::Telegraph, "lunge beam wall leap burrow pull blast aid"),
        (Cue::Attack, "lunge beam wall leap burrow pull blast aid"),
        (Cue::Aid, "custodian pylon"),
        (Cue::Drop, "common magic rare unique"),
        (Cue::Stall, "merchant bench shrine bargain"),
        (Cue::Buy, "merchant shrine bargain"),
        (Cue::Craft, "reroll lock upgrade"),
    ] {
        assert_distinct(&table, details.split(' ').map(|detail| cue.of(detail)));
    }
}

#[test]
fn each_event_asks_for_its_cue() {
    let content = content();
    let mut run = armed(&content, "piston-hammer");
    let position = run.state.player.body.position;
    run.state.room.stalls =
        vec![Stall { kind: StallKind::Bench, position, offers: Vec::new(), uses: 0 }];
    let (uid, item, tags) = (Uid(900), Uid(901), Tags::default());
    let reacted = |from, to: Option<&str>| Event::Reacted {
        patch: patch(from, position),
        becomes: to.map(Word::new),
    };
    let area = Rect { min: position, max: position };
    let hazard = |kind| Event::HazardWentOff { kind, area, tags: Tags::of([Tag::Cryo]) };
    let bought = |at| Event::Bought { item, name: String::new(), rarity: Rarity::Rare, at };
    let killed = |kind: &str, boss| Event::Killed {
        uid,
        kind: kind.into(),
        position,
        facing: Facing::Left,
        executed: false,
        elite: false,
        boss,
    };
    let spawned = |kind: &str| Event::EnemySpawned { uid, kind: kind.into(), position };
    let hardened =
        Event::Hardened { patch: patch("solder", position), becomes: Word::new("solder-step") };
    // A sapper has left the state by the time that its attack is heard.
    let blown =
        Event::EnemyAttacked { uid, attack: "blow-up".into(), position, facing: Facing::Left };
    for (event, keys) in [
        (Event::Slammed { position, radius: 2.0, tags }, "slam/piston-hammer"),
        (Event::Parried { position }, "parry/piston-hammer"),
        (Event::Reflected { position }, "reflect"),
        (Event::Spilled { surface: Word::new("tar"), position }, "spill/tar"),
        (reacted("oil", Some("fire")), "reaction/fire"),
        (reacted("frost", None), "vanish/frost"),
        (hardened, "harden/solder-step"),
        (hazard(HazardKind::Vent), "hazard/solder-spout"),
        (hazard(HazardKind::Pillar), "element/cryo hazard/pillar"),
        (hazard(HazardKind::Wall), "element/cryo hazard/wall"),
        (hazard(HazardKind::Beam), "element/cryo"),
        (blown, "attack/blast"),
        (spawned("foreman"), "miniboss-arrives/foreman"),
        (spawned("impeller"), "boss-arrives/impeller"),
        (killed("eel", false), "kill/eel"),
        (killed("foreman", true), "kill/foreman kill-miniboss/foreman"),
        (killed("impeller", true), "kill/impeller kill-boss/impeller"),
        (Event::EnemyEscaped { uid, position }, "escape"),
        (Event::ObjectiveEnded { goal: Goal::Vault, won: true }, "objective-won/vault"),
        (Event::ObjectiveEnded { goal: Goal::Vault, won: false }, "objective-lost/vault"),
        (Event::SecretFound { position }, "secret"),
        (Event::Dropped { item, rarity: Rarity::Unique, position }, "drop/unique"),
        (Event::StallOpened(0), "stall/bench"),
        (bought(StallKind::Merchant), "buy/merchant"),
        (bought(StallKind::Bargain), "buy/bargain"),
        (Event::Crafted { item, craft: Craft::Reroll }, "craft/reroll"),
        (Event::Crafted { item, craft: Craft::Lock(1) }, "craft/lock"),
        (Event::Crafted { item, craft: Craft::Upgrade }, "craft/upgrade"),
    ] {
        assert_eq!(heard(&event, &run).join(" "), keys, "{event:?}");
    }
}

#[test]
fn an_enemy_is_heard_by_its_threat_its_kind_and_its_rank() {
    let content = content();
    for (kind, attack, threat, music) in [
        ("lancer", "lance", "beam", "sector-music"),
        ("overseer", "firewall", "wall", "boss-music"),
        ("foreman", "drop-in", "leap", "miniboss-music"),
        ("eel", "surface", "burrow", "sector-music"),
        ("magnet", "attract", "pull", "sector-music"),
        ("sapper", "blow-up", "blast", "sector-music"),
        ("pylon", "ward", "aid", "sector-music"),
    ] {
        let run = facing(&content, kind);
        let Enemy { uid, body, .. } = run.state.enemies[0];
        let Body { position, facing, .. } = body;
        let warning = Event::Telegraphed { uid, attack: attack.into(), position, ticks: 30 };
        assert_eq!(heard(&warning, &run), [format!("telegraph/{threat}")]);
        let deed = Event::EnemyAttacked { uid, attack: attack.into(), position, facing };
        assert_eq!(heard(&deed, &run), [format!("attack/{threat}")]);
        let aid = Event::Aided { uid: Uid(900), from: body.centre(), to: position };
        assert_eq!(heard(&aid, &run), [format!("aid/{kind}")]);
        let mut sounds = SoundQueue::default();
        sounds.accompany(&run);
        assert!(sounds.sustained.keys().map(key).eq([format!("{music}/board")]), "{kind}");
    }
}

#[test]
fn a_footstep_is_of_the_surface_underfoot() {
    let mut run = run_from(&content(), Start::default());
    let floor = run.state.player.body.position;
    for (surface, offset, expected) in [
        ("oil", vec2(0.5, 0.0), "footstep/oil"),
        ("oil", vec2(1.5, 0.0), "footstep"),
        ("oil", vec2(0.0, 0.9), "footstep"),
        ("solder-step", vec2(0.0, 0.9), "footstep/solder-step"),
    ] {
        run.state.patches = vec![patch(surface, floor)];
        let step = Event::Footstep { position: floor + offset, facing: Facing::Left };
        assert_eq!(heard(&step, &run), [expected]);
    }
}

#[test]
fn a_rail_s_whine_rises_with_its_charge_and_only_a_strong_shot_thunders() {
    let content = content();
    let held = |steps| shooting(&mut armed(&content, "rail-driver"), (0..60).map(|it| it < steps));
    let (weak, full) = (held(12), held(56));
    assert_eq!([count(&weak, Cue::Fire), count(&weak, Cue::FullShot)], [1, 0]);
    assert_eq!([count(&full, Cue::Fire), count(&full, Cue::FullShot)], [1, 1]);
    let whine = pitches(&full, &Cue::Charge.of("rail-driver"));
    // At 1.15 shots a second, the charge is full on its 53rd step.
    assert_eq!(whine.len(), 52);
    assert!(whine.is_sorted() && whine[0] < 1.0 && whine[51] > 18.0, "{whine:?}");

    let mut recorder = Recorder::default();
    for mut step in full {
        step.once.clear();
        recorder.end_step(step, &content.sounds);
    }
    let crossings = |step: usize| {
        let frames = &recorder.frames[step * 800..][..4 * 800];
        frames.windows(2).filter(|pair| pair[0][0] * pair[1][0] < 0.0).count() as f32
    };
    // 36 steps are 13 semitones, which is 2.1 times the frequency.
    let rise = crossings(46) / crossings(10);
    assert!((1.7..2.6).contains(&rise), "{rise}");
}

#[test]
fn a_beam_is_one_hum_until_it_overheats() {
    let content = content();
    let steps = shooting(&mut armed(&content, "prism-beam"), [true; 200]);
    assert_eq!([Cue::Fire, Cue::Impact, Cue::Overheat].map(|cue| count(&steps, cue)), [0, 0, 1]);
    // It takes three seconds to overheat.
    let hum = pitches(&steps, &Cue::Beam.of("prism-beam"));
    assert!((178..=181).contains(&hum.len()) && hum.is_sorted(), "{hum:?}");

    let mut recorder = Recorder::default();
    for mut step in steps {
        step.once.clear();
        recorder.end_step(step, &content.sounds);
    }
    let levels: Vec<f32> =
        recorder.frames[20 * 800..170 * 800].chunks(2400).map(decibels).collect();
    let even = |pair: &[f32]| pair[0] > -40.0 && (pair[0] - pair[1]).abs() < 1.5;
    assert!(levels.windows(2).all(even), "{levels:?}");
}

#[test]
fn a_beam_s_hits_are_ticks_under_its_hum() {
    let mut run = armed(&content(), "prism-beam");
    let mut bot = Bot::new(1);
    let is_beam = |hit: &Hit| hit.tags.has(Tag::Gun) && hit.weight == Weight::Light;
    let hit = (0..1800).find_map(|_| {
        let mut events = run.step(&bot.input(&run.rules, &run.state)).into_iter();
        events.find(|it| matches!(it, Event::Hit(hit) if is_beam(hit) && !hit.critical))
    });
    assert_eq!(heard(&hit.unwrap(), &run), ["hit-tick"]);
}

#[test]
fn a_disc_is_caught_and_a_glob_bursts() {
    let content = content();
    for (weapon, sound) in [("saw-disc", Cue::Catch), ("glob-launcher", Cue::Blast)] {
        let steps = shooting(&mut armed(&content, weapon), (0..120).map(|step| step == 0));
        for sound in [Cue::Fire.of(weapon), sound.of(weapon)] {
            assert!(steps.iter().any(|step| step.once.contains_key(&sound)), "{sound:?}");
        }
    }
}

#[test]
fn a_clock_ticks_once_in_each_of_its_last_five_seconds() {
    let mut run = run_from(&content(), Start::default());
    let mut sounds = SoundQueue::default();
    let mut ticks = Vec::new();
    // Three frames to a step.
    for step in (0..=600_u16).flat_map(|step| [step; 3]) {
        let timer = Timer { elapsed: step.into(), length: 600.0 };
        run.state.room.mission = Some(Mission { goal: Goal::Vault, timer, won: None });
        sounds.follow(&run);
        ticks.extend(sounds.take().once.keys().map(|sound| (step, key(sound))));
    }
    assert_eq!(ticks, [300, 360, 420, 480, 540].map(|step| (step, "countdown/vault".into())));
}

#[test]
fn a_vent_beside_the_player_warns_ever_louder_and_then_goes_off() {
    let content = content();
    let has_vent = |room: &&Room| {
        let start = Start { room: Some(room.id.clone()), ..Start::default() };
        let mut run = run_from(&content, start);
        (0..200).any(|_| {
            run.step(&Input::default());
            run.state.hazards.iter().any(|hazard| hazard.kind == HazardKind::Vent)
        })
    };
    let room = content.rules.rooms().find(has_vent).unwrap();
    let mut run = run_from(&content, Start { room: Some(room.id.clone()), ..Start::default() });
    let mut levels = Vec::new();
    let went_off = (0..400).any(|_| {
        let events = run.step(&Input::default());
        let mut beside = run_from(&content, Start::default());
        beside.state = run.state.clone();
        let vent = run.state.hazards.iter().find(|hazard| hazard.kind == HazardKind::Vent);
        beside.state.player.body.position = vent.map_or(Vec2::ZERO, |vent| vent.area.centre());
        let mut sounds = SoundQueue::default();
        sounds.follow(&beside);
        levels.extend(sounds.sustained.values().map(|held| held.level));
        events.iter().any(|it| matches!(it, Event::HazardWentOff { kind: HazardKind::Vent, .. }))
    });
    assert!(went_off && levels.len() > 50 && levels.is_sorted(), "{levels:?}");
    assert!(levels[0] < 0.5 && levels[levels.len() - 1] > 0.95, "{levels:?}");
}
