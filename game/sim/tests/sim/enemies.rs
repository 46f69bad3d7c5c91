//! Enemies and bosses.

use std::collections::BTreeSet;

use circuitmind_sim::*;

use crate::arena::{Arena, GAME, assert_near, held};

#[test]
fn every_enemy_telegraphs_and_then_hurts() {
    assert!(GAME.enemies().filter(|kind| !kind.is_chief()).count() >= 20);
    for kind in GAME.enemies().filter(|kind| kind.attacks().count() > 0) {
        let mut arena = Arena::range(&[]);
        arena.place(20.0, 2.0).enemy(&kind.id, 6.0, 1000.0).action = EnemyAction::Patrolling;
        let mut warned_at = None;
        while arena.state.summary.hits_taken == 0 && arena.state.tick < 1200 {
            let warned =
                arena.hold("", 1).count(|event| matches!(event, Event::Telegraphed { .. })) > 0;
            warned_at = warned_at.or(warned.then_some(arena.state.tick));
        }
        assert!(arena.state.player.hp < 100.0, "{} did no harm", kind.id);
        assert!(arena.state.tick - warned_at.unwrap() >= 24, "{} gave too little warning", kind.id);
        assert!(
            matches!(arena.state.player.action, PlayerAction::Staggered(_))
                && arena.state.player.invulnerable > 0
        );
    }
}

#[test]
fn a_scout_chases_onto_platforms_and_over_pits() {
    for (x, y) in [(4.5, 5.0), (48.0, 2.0)] {
        let mut arena = Arena::gym();
        arena.place(34.0, 2.0).enemy("scout", 0.0, 100.0).action = EnemyAction::Chasing;
        arena.place(x, y).hold("", 900);
        assert!(
            arena.state.summary.hits_taken > 0,
            "it never reached {x}, {y}: {:?}",
            arena.state.enemies[1]
        );
    }
}

#[test]
fn a_shield_blocks_from_the_front_only() {
    for (facing, damage) in [(Facing::Left, 9.0 * 0.15), (Facing::Right, 9.0)] {
        let mut arena = Arena::range(&[]);
        arena.enemy("bulwark", 4.0, 1000.0).body.facing = facing;
        assert_near(arena.shoot().hits()[0].amount, damage);
    }
}

#[test]
fn each_boss_has_three_phases_that_add_attacks() {
    for boss in GAME.enemies().filter(|kind| kind.boss) {
        let mut arena = Arena::range(&[]);
        arena.place(30.0, 2.0).enemy(&boss.id, 6.0, 1000.0).action = EnemyAction::Chasing;
        let mut seen = BTreeSet::new();
        let repertoire = [1000.0, 500.0, 100.0].map(|hp| {
            arena.state.enemies[1].hp = hp;
            for step in 0..5400 {
                arena.state.player.hp = 100.0;
                arena.state.player.statuses = Statuses::default();
                arena.state.patches.clear();
                arena.state.enemies.truncate(2);
                arena.hold(["left", "", "right", ""][step / 100 % 4], 1);
            }
            seen.extend(arena.events.drain(..).filter_map(|event| match event {
                Event::Telegraphed { attack, .. } => Some(attack),
                _ => None,
            }));
            seen.len()
        });
        assert_eq!(arena.state.enemies[1].phase, 2);
        assert!(
            repertoire[0] < repertoire[1] && repertoire[1] < repertoire[2],
            "{}: {repertoire:?}",
            boss.id
        );
    }
}

#[test]
fn death_says_what_killed_you() {
    let mut arena = Arena::range(&[]);
    arena.state.player.hp = 3.0;
    arena.enemy("scout", 2.0, 100.0).action = EnemyAction::Chasing;
    let blow = arena.hold("", 300).state.killing_blow().unwrap().clone();
    assert_eq!((blow.source.as_str(), blow.hp_before, blow.hp_after), ("Scout: Swipe", 3.0, 0.0));
    assert_eq!(
        (arena.state.outcome, arena.count(|event| matches!(event, Event::Died))),
        (Some(Outcome::Died), 1)
    );
}

#[test]
fn an_unstable_elite_leaves_time_to_get_away() {
    for (buttons, hurt) in [("", true), ("left", false)] {
        let mut arena = Arena::range(&[]);
        arena.place(20.0, 2.0).enemy("scout", 0.3, 1.0).elite = vec!["unstable".into()];
        assert_eq!(arena.hold("shoot", 1).hold("", 30).state.summary.kills, 1);
        assert_eq!(arena.hold(buttons, 60).state.summary.hits_taken > 0, hurt);
    }
}

#[test]
fn the_first_wave_waits_for_the_player_to_stir() {
    let mut state = State::new(&GAME, 1);
    (0..600).for_each(|_| drop(step(&GAME, &mut state, &held("interact").into())));
    assert!(state.enemies.is_empty());
    step(&GAME, &mut state, &held("jump").into());
    assert_eq!(state.enemies.len(), 2);
}

#[test]
fn a_custodian_mends_others_and_a_pylon_wards_them() {
    let beside = |helper: &str| {
        let mut arena = Arena::range(&[]);
        arena.enemy("turret", 6.0, 1000.0).hp = 100.0;
        arena.enemy(helper, 14.0, 1000.0).action = EnemyAction::Chasing;
        while arena.count(|event| matches!(event, Event::Aided { .. })) == 0 {
            assert!(arena.hold("", 1).state.tick < 600);
        }
        arena
    };
    assert_eq!(beside("custodian").state.enemies[1].hp, 400.0);
    assert_near(beside("pylon").shoot().hits()[0].amount, 9.0 * 0.4);
}

#[test]
fn a_sapper_takes_its_neighbours_with_it() {
    let mut arena = Arena::range(&[]);
    arena.enemy("turret", 3.0, 1000.0);
    arena.enemy("sapper", 1.5, 10.0).action = EnemyAction::Chasing;
    let amounts: Vec<_> = arena.hold("", 120).hits().iter().map(|hit| hit.amount).collect();
    assert_eq!((amounts.len(), arena.state.summary.kills), (2, 1));
    assert_near(amounts[1], 4.0 * amounts[0]);
}

#[test]
fn nothing_hits_a_burrowing_eel() {
    let mut arena = Arena::range(&[]);
    arena.enemy("eel", 8.0, 1000.0).action = EnemyAction::Chasing;
    while arena.state.enemies[1].pounce.is_none() {
        arena.hold("", 1);
    }
    assert!(arena.hold("shoot", 55).hits().is_empty());
    assert_eq!(arena.hold("", 12).state.enemies[1].body.position, vec2(5.5, 2.0));
}

#[test]
fn a_bosss_hits_grow_until_the_player_dashes() {
    let mut arena = Arena::range(&[]);
    arena.place(30.0, 2.0);
    let amounts = ["", "", "", "dash"].map(|buttons| {
        // A fresh one each time, since an enemy remembers that it has let its attack go.
        arena.hold(buttons, 1).hold("", 70).state.enemies.truncate(1);
        arena.enemy("regulator", 8.0, 1000.0).action = EnemyAction::Attacking {
            attack: "low-tension".into(),
            stage: Stage::Windup,
            timer: Timer::default(),
        };
        arena.hold("", 20).state.enemies[1].action = crate::arena::idle();
        arena.hits().last().unwrap().amount
    });
    for (amount, factor) in amounts.into_iter().zip([1.0, 1.6, 2.2, 1.0]) {
        assert_near(amount, factor * amounts[0]);
    }
}
