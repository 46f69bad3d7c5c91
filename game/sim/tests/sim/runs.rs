//! Whole runs, by the bot.

use std::collections::BTreeSet;

use circuitmind_sim::*;

use crate::arena::{GAME, modded};

/// Plays until `done`, with HP kept full.
fn play_immortal(
    state: &mut State,
    limit: u32,
    mut done: impl FnMut(&State, &[Event]) -> bool,
) -> bool {
    let mut bot = Bot::new(state.seed);
    (0..limit).any(|_| {
        state.player.hp = state.player.usable_hp();
        let input = bot.input(&GAME, state);
        let events = step(&GAME, state, &input);
        done(state, &events)
    })
}

#[test]
fn the_first_thirty_seconds_show_the_whole_loop() {
    for seed in 0..50 {
        let mut state = State::new(&GAME, seed);
        let mut bot = Bot::new(seed);
        for _ in 0..30 * TICKS_PER_SECOND {
            let input = bot.input(&GAME, &state);
            step(&GAME, &mut state, &input);
        }
        let Summary { hits_dealt, hits_taken, kills, drops, equips, .. } = state.summary;
        assert!(
            ![hits_dealt, hits_taken, kills, drops, equips].contains(&0),
            "seed {seed}: {:?}",
            state.summary
        );
    }
}

#[test]
fn the_first_kill_drops_a_clear_upgrade() {
    for seed in 0..50 {
        let mut state = State::new(&GAME, seed);
        assert!(play_immortal(&mut state, 600, |state, _| state.summary.kills > 0));
        let change = &state.compare(&GAME, &state.drops[0].item).unwrap().changes;
        assert!(
            change
                .iter()
                .any(|it| it.label.ends_with("damage a second") && it.after > 1.3 * it.before),
            "seed {seed}"
        );
    }
}

#[test]
fn every_room_uses_height_and_can_be_cleared_and_left() {
    assert!(GAME.rooms().count() >= 60);
    for room in GAME.rooms() {
        let tops: BTreeSet<_> =
            room.solids.iter().chain(&room.platforms).map(|rect| rect.max.y as u32).collect();
        assert!(tops.len() >= 3 && tops.last() >= Some(&6), "{} is flat", room.id);
        assert!(room.size.x >= 24.0 && room.size.y >= 12.0, "{}", room.id);
        let mut state =
            State::starting(&GAME, 3, &Start { room: Some(room.id.clone()), ..Start::default() })
                .unwrap();
        let left = play_immortal(&mut state, 20_000, |state, _| {
            state.room.depth > 0 || state.outcome.is_some()
        });
        assert!(left, "{}: stuck at {:?}", room.id, state.player.body.position);
    }
}

#[test]
fn a_run_is_three_sectors_and_its_loot_follows_the_rules() {
    let mut state = State::new(&GAME, 5);
    let mut rooms = Vec::new();
    let mut items = Vec::new();
    play_immortal(&mut state, 200_000, |state, events| {
        for event in events {
            match event {
                Event::RoomEntered { room, .. } => rooms.push(room.clone()),
                Event::Dropped { item, .. } => {
                    items.push((state.item(*item).unwrap().clone(), state.sector(&GAME).leg + 1))
                }
                _ => {}
            }
        }
        state.outcome.is_some()
    });
    assert_eq!(
        (state.outcome, state.summary.bosses, state.summary.rooms),
        (Some(Outcome::Won), 3, 18)
    );
    assert!(
        rooms.iter().collect::<BTreeSet<_>>().len() >= 19
            && state.summary.elites > 0
            && items.len() > 25
    );
    for (item, sector) in items.iter().filter(|(item, _)| !item.is_chip()) {
        let affixes: Vec<_> = item
            .affixes
            .iter()
            .map(|rolled| (GAME.affix(&rolled.id).unwrap(), rolled.roll))
            .collect();
        assert!(
            [0..=0, 1..=2, 3..=4, 3..=3][item.rarity as usize].contains(&affixes.len()),
            "{item:?}"
        );
        assert_eq!(
            affixes.iter().map(|(affix, _)| affix.group()).collect::<BTreeSet<_>>().len(),
            affixes.len()
        );
        for (affix, roll) in affixes {
            assert!(affix.slots.contains(&item.slot.unwrap()) && affix.tier <= *sector, "{item:?}");
            assert!(
                affix.range().is_none_or(|[low, high]| (low..=high).contains(&roll)),
                "{item:?}"
            );
        }
    }
}

#[test]
fn loot_decides_runs_and_the_bot_is_never_stuck() {
    let outcomes = |style| -> Vec<_> {
        (1..=10)
            .map(|seed| {
                Bot::with_style(seed, style).play(&GAME, &mut State::new(&GAME, seed), None).outcome
            })
            .collect()
    };
    assert_eq!(
        outcomes(Style::Balanced).into_iter().collect::<BTreeSet<_>>(),
        ["died", "won"].into()
    );
    assert_eq!(outcomes(Style::IgnoresLoot), ["died"; 10]);
    // This one finds a spot from which every shot misses.
    let gunner =
        Bot::with_style(25, Style::Favours(Tag::Gun)).play(&GAME, &mut State::new(&GAME, 25), None);
    assert_ne!(gunner.outcome, "stuck");
}

fn recorded(seed: u64) -> (Replay, RunReport) {
    let mut replay = Replay::new(&GAME, seed);
    let report = Bot::new(seed).play(&GAME, &mut State::new(&GAME, seed), Some(&mut replay));
    (replay, report)
}

#[test]
fn a_recorded_run_replays_to_the_same_hash() {
    let (replay, report) = recorded(2);
    let mut read = Replay::from_json(&format!("\u{feff}{}\r\n", replay.to_json())).unwrap();
    let (state, verdict) = read.play(&GAME).unwrap();
    assert_eq!((state.hash(), verdict), (report.state_hash, Verdict::Verified));
    assert_eq!(
        read.play(&modded(include_str!("arena.toml")).unwrap()).unwrap().1,
        Verdict::OtherRules
    );
    read.seed += 1;
    assert_eq!(read.play(&GAME).unwrap().1, Verdict::Mismatch);
}

#[test]
fn a_replay_selects_a_released_rule_set_by_its_hash() {
    let replay = Replay::from_json(include_str!("replay-1.json")).unwrap();
    let no_mods: [(&str, &str); 0] = [];
    let (state, verdict) =
        replay.play(&Rules::released(&replay.rules_hash, &no_mods).unwrap()).unwrap();
    assert!(verdict == Verdict::Verified && state.tick > 600);

    let weapon =
        ("data/weapons/mine.toml", include_str!("../../released/0.1.0/weapons/slug-pistol.toml"));
    assert!(Rules::released(&replay.rules_hash, &[weapon]).is_none());
    assert!(Rules::released("0000000000000000", &no_mods).is_none());
}

#[test]
fn a_newer_damaged_or_endless_replay_is_refused() {
    let json = Replay::new(&GAME, 1).to_json();
    let newer = Replay::from_json(r#"{"version": 2, "layout": "unknown"}"#);
    assert!(matches!(newer, Err(ReplayError::Newer(2))));
    assert!(matches!(Replay::from_json(&json[..json.len() / 2]), Err(ReplayError::Malformed(_))));
    let endless = json.replace(r#""inputs":[]"#, r#""inputs":[{"steps":4000000000,"buttons":0}]"#);
    assert!(matches!(Replay::from_json(&endless), Err(ReplayError::TooLong)));
}

#[test]
fn a_saved_run_with_absurd_counters_still_plays() {
    let mut saved = serde_json::to_value(State::new(&GAME, 1).checkpoint()).unwrap();
    for counter in ["/tick", "/last_uid", "/room/depth", "/room/index", "/room/sector", "/room/age"]
    {
        *saved.pointer_mut(counter).unwrap() = u32::MAX.into();
    }
    let start = Start { resume: serde_json::from_value(saved).unwrap(), ..Start::default() };
    let mut state = State::starting(&GAME, 1, &start).unwrap();
    assert!(play_immortal(&mut state, 600, |state, _| state.summary.hits_dealt
        + state.summary.hits_taken
        > 0));
}
