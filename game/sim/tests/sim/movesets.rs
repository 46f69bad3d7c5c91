//! Weapons that do more than shoot and cut.

use circuitmind_sim::*;

use crate::arena::{Arena, FLOOR, assert_near};

/// The weapon's damage, as its data file has it.
fn damage(weapon: &str) -> f32 {
    let (_, text) = crate::data::files("assets/data/weapons")
        .into_iter()
        .find(|(path, _)| path.contains(weapon))
        .unwrap();
    let value = text.parse::<toml::Table>().unwrap()["damage"].clone();
    value.try_into().unwrap()
}

fn holding(weapon: &str) -> Arena<'static> {
    let mut arena = Arena::range(&[&format!("weapon:{weapon}")]);
    arena.place(10.0, FLOOR);
    arena
}

#[test]
fn a_rail_deals_by_the_square_of_its_charge_and_only_a_strong_one_pierces() {
    // It fills at 1.15 a second, so in 53 steps.
    for (steps, charge, victims) in [(26, 26.0 * 1.15 / 60.0, 1), (53, 1.0, 3)] {
        let mut arena = holding("rail-driver");
        for distance in [4.0, 8.0, 20.0] {
            arena.enemy("turret", distance, 1000.0);
        }
        assert!(arena.hold("shoot", steps - 1).hits().is_empty());
        let hits = arena.hold("shoot", 1).hold("", 3).dealt_by("Rail Driver");
        assert_eq!(hits.len(), victims);
        assert_near(hits[0], damage("rail-driver") * (0.2 + 0.8 * charge * charge));
    }
}

#[test]
fn a_beam_doubles_over_three_seconds_and_then_cools_for_one() {
    let mut arena = holding("prism-beam");
    arena.enemy("turret", 6.0, 1e4);
    let hits = arena.hold("shoot", 182).dealt_by("Prism Beam");
    let base = damage("prism-beam");
    assert!(hits[0] < 1.01 * base && hits[hits.len() - 1] > 1.95 * base, "{hits:?}");
    assert!(arena.state.player.arms.overheated);
    assert_eq!(arena.hold("shoot", 56).dealt_by("Prism Beam").len(), hits.len());
    assert_eq!(arena.hold("shoot", 8).dealt_by("Prism Beam").len(), hits.len() + 1);
}

#[test]
fn a_disc_cuts_each_enemy_twice_and_is_not_thrown_again_until_it_is_back() {
    let mut arena = holding("saw-disc");
    for distance in [3.0, 6.0, 10.0] {
        arena.enemy("turret", distance, 1000.0);
    }
    while arena.count(|event| matches!(event, Event::Caught { .. })) == 0 {
        assert!(arena.hold("shoot", 1).state.projectiles.len() <= 1 && arena.state.tick < 100);
    }
    let lost: Vec<_> = arena.state.enemies[1..].iter().map(|enemy| 1000.0 - enemy.hp).collect();
    assert_eq!(lost, [2.0, 2.0, 0.0].map(|cuts| cuts * damage("saw-disc")));
    assert_eq!(arena.hold("shoot", 11).count(|event| matches!(event, Event::Fired { .. })), 2);
}

#[test]
fn a_glob_bursts_past_a_shield_and_leaves_oil() {
    let mut arena = holding("glob-launcher");
    arena.enemy("bulwark", 5.0, 1000.0);
    arena.enemy("turret", 6.0, 1000.0);
    assert_eq!(arena.shoot().dealt_by("Glob Launcher"), [damage("glob-launcher"); 2]);
    assert_eq!(arena.spans()[0].0, "oil");
}

#[test]
fn a_hammer_dives_from_the_air_and_hits_both_sides() {
    let mut arena = holding("piston-hammer");
    for distance in [-3.4, 3.4, 3.9] {
        arena.enemy("turret", distance, 1000.0);
    }
    arena.hold("jump", 15).hold("strike", 1);
    assert_eq!(arena.state.player.action, PlayerAction::Plunging);
    // The blast is 3 m, and a turret's near side is 0.65 m from its middle.
    let hits = arena.hold("", 10).dealt_by("Piston Hammer");
    assert_eq!(hits, [1.7 * damage("piston-hammer"); 2]);
    assert_eq!(arena.spans(), [("frost", 8.25, 11.75)]);
}

#[test]
fn a_parry_needs_a_press_just_before_the_blow() {
    // The swipe lands within a few steps of its windup's end, and the guard is up for 12.
    for (lead, parried) in [(4.0, true), (26.0, false)] {
        let mut arena = holding("parry-baton");
        arena.enemy("scout", -1.5, 1000.0).action = EnemyAction::Chasing;
        let due = |arena: &Arena| match arena.state.enemies[1].action {
            EnemyAction::Attacking { timer, .. } => timer.remaining() <= lead,
            _ => false,
        };
        while !due(&arena) {
            arena.hold("", 1);
        }
        arena.hold("strike", 1).hold("", 45);
        assert_eq!(arena.state.player.hp == 100.0, parried);
        let riposte = 3.5 * damage("parry-baton");
        assert_eq!(arena.dealt_by("Parry Baton").contains(&riposte), parried);
    }
}

#[test]
fn a_mirror_sends_a_shot_back() {
    let mut arena = holding("pulse-pistol");
    arena.enemy("mirror", 6.0, 1000.0);
    assert_eq!(arena.shoot().hold("", 30).dealt_by("Scout: Reflection").len(), 1);
}
