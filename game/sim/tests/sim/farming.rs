//! Nothing can be had for ever or twice, and the ledger counts what was done where it was done.

use circuitmind_sim::*;

use crate::arena::{Arena, GAME, modded};
use crate::objectives::RULES;

fn counted(state: &State, key: &str) -> u32 {
    state.summary.ledger.get(key).copied().unwrap_or(0)
}

fn resumed(rules: &Rules, saved: Checkpoint) -> State {
    let start = Start { resume: Some(Box::new(saved)), ..Start::default() };
    State::starting(rules, 1, &start).unwrap()
}

/// Sets the private count of a room's kills, through the form in which it is saved.
fn with_kills(state: &mut State, kills: u32) {
    let mut room = serde_json::to_value(&state.room).unwrap();
    room["kills"] = kills.into();
    state.room = serde_json::from_value(room).unwrap();
}

#[test]
fn a_hold_runs_out_of_enemies_and_can_still_be_won() {
    for (kills, more_come) in [(119, true), (120, false)] {
        let mut arena = Arena::within(&RULES, "t-hold", &[]);
        with_kills(&mut arena.state, kills);
        arena.state.enemies.clear();
        assert_eq!(arena.hold("", 2).state.enemies.is_empty(), !more_come);
        assert!(more_come || arena.place(10.5, 1.0).hold("", 300).state.room.cleared);
    }
}

#[test]
fn summoners_and_pursuers_run_out_too() {
    for room in ["control-plane", "boot-sector"] {
        let arrivals = [119, 120].map(|kills| {
            let start = Start { room: Some(room.into()), tier: 10, ..Start::default() };
            let state = State::starting(&GAME, 1, &start).unwrap();
            let mut arena = Arena { rules: &GAME, state, events: Vec::new() };
            arena.hold("left right", 1).events.clear();
            for _ in 0..3600 {
                with_kills(&mut arena.state, kills);
                arena.state.enemies.iter_mut().for_each(|enemy| enemy.hp = enemy.max_hp);
                arena.state.player.invulnerable = 2;
                arena.hold("", 1).state.player.hp = 100.0;
            }
            arena.count(|event| matches!(event, Event::EnemySpawned { .. })) > 0
        });
        assert_eq!(arrivals, [true, false], "{room}");
    }
}

#[test]
fn surfaces_count_toward_feats_only_during_a_fight() {
    let spills = [false, true].map(|cleared| {
        let mut arena = Arena::range(&["weapon:glob-launcher"]);
        arena.state.room.cleared = cleared;
        arena.hold("shoot", 1).hold("", 180);
        assert!(!arena.state.patches.is_empty());
        counted(&arena.state, "surface:oil") > 0
    });
    assert_eq!(spills, [true, false]);
}

#[test]
fn the_ledger_has_the_first_sector() {
    assert_eq!(counted(&State::new(&GAME, 1), "sector:board"), 1);
}

#[test]
fn leaving_in_the_step_that_clears_a_room_is_not_flawless_after_a_hit() {
    let mut arena = Arena::within(&RULES, "t-vault", &[]);
    arena.hold("", 250).place(1.5, -20.0);
    let door = arena.state.room.doors[0].position;
    arena.place(door.x, door.y).state.enemies.clear();
    arena.state.room.reward = Reward::Scrap;
    let state = &arena.hold("interact", 1).state;
    assert_eq!((state.room.depth, counted(state, "room"), counted(state, "flawless")), (1, 1, 0));
}

#[test]
fn quitting_a_fight_gives_back_no_scrap_last_stand_or_clean_record() {
    let affixes = vec![("watchdog-timer".into(), None), ("golden-parachute".into(), None)];
    let mut state = State::starting(&GAME, 1, &Start { affixes, ..Start::default() }).unwrap();
    state.inventory.scrap = 2;
    state.player.hp = 1.5;
    let entrance = state.checkpoint().unwrap();
    let mut arena = Arena { rules: &GAME, state, events: Vec::new() };
    arena.hold("left right", 1);
    assert!((0..900).any(|_| arena.hold("", 1).state.summary.hits_taken > 0));

    let state = resumed(&GAME, entrance.with_losses_of(&arena.state));
    assert_eq!(state.inventory.scrap, 0);
    let mut hit_again = Arena { rules: &GAME, state: state.clone(), events: Vec::new() };
    hit_again.hold("left right", 1);
    assert!((0..900).any(|_| hit_again.hold("", 1).state.summary.hits_taken > 0));
    assert_eq!(hit_again.state.outcome, Some(Outcome::Died));

    let mut unhurt = Arena { rules: &GAME, state, events: Vec::new() };
    for _ in 0..200 {
        unhurt.hold("left right", 1).state.enemies.clear();
    }
    assert_eq!((counted(&unhurt.state, "room"), counted(&unhurt.state, "flawless")), (1, 0));
}

#[test]
fn a_vault_that_was_won_does_not_open_again_after_quitting_a_later_one() {
    let mut arena = Arena::within(&RULES, "t-vault", &[]);
    arena.state.enemies.clear();
    let won = arena.hold("", 2).state.checkpoint().unwrap();
    let mut later = Arena::within(&RULES, "t-vault", &[]).state;
    later.room.depth = 1;
    let drops = arena.state.drops.len();
    arena.state = resumed(&RULES, won.with_losses_of(&later));
    assert_eq!(arena.hold("", 5).state.drops.len(), drops);
}

#[test]
fn a_run_saved_in_a_room_that_is_then_redrawn_has_doors_and_no_objective_left() {
    let rooms = [include_str!("arena.toml"), include_str!("objectives.toml")].concat();
    let redrawn = modded(&rooms.replace("e.D.\n", "eD..\n")).unwrap();
    let mut arena = Arena::within(&RULES, "t-vault", &[]);
    arena.state.enemies.clear();
    let state = resumed(&redrawn, arena.hold("", 2).state.checkpoint().unwrap());
    assert_eq!(state.room.doors[0].position, vec2(27.5, 1.0));
    assert_eq!((state.room.cleared, state.goal()), (true, None));
}

#[test]
fn an_edited_count_of_waves_does_not_overflow_in_an_advancing_room() {
    let rooms = [include_str!("arena.toml"), include_str!("objectives.toml")].concat();
    let hunt =
        "waves = [[\"turret\"]]\nobjective = { hunt = { enemy = \"courier\", seconds = 6 } }";
    let rules = modded(&rooms.replace(hunt, "advancing = true")).unwrap();
    let start = Start { room: Some("t-hunt".into()), ..Start::default() };
    let mut state = State::starting(&rules, 1, &start).unwrap();
    (state.room.wave, state.room.wave_count) = (usize::MAX / 2, usize::MAX);
    let state = resumed(&rules, state.checkpoint().unwrap());
    let mut arena = Arena { rules: &rules, state, events: Vec::new() };
    assert!(arena.hold("left right", 2).state.room.cleared);
}
