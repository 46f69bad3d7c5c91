//! The small mercies that make the controls feel right.

use circuitmind_sim::*;

use crate::arena::{Arena, FLOOR, assert_near};

fn jumped(arena: &Arena) -> bool {
    arena.count(|event| matches!(event, Event::Jumped { .. })) > 0
}

fn peak(held_for: u32) -> f32 {
    let mut arena = Arena::range(&[]);
    (0..60)
        .map(|step| arena.hold(if step < held_for { "jump" } else { "" }, 1).feet().y - FLOOR)
        .fold(0.0, f32::max)
}

#[test]
fn a_jump_is_as_high_as_the_button_is_held() {
    assert!((peak(60) - 3.45).abs() < 0.05, "{}", peak(60));
    assert!((1.0..1.4).contains(&peak(1)), "{}", peak(1));
    assert!(peak(1) < peak(8) && peak(8) < peak(60));
}

#[test]
fn a_jump_works_for_six_steps_after_a_ledge() {
    for (step_in_the_air, works) in [(1, true), (6, true), (7, false)] {
        let mut arena = Arena::gym();
        arena.place(24.0, 4.0);
        while arena.state.player.body.grounded {
            arena.hold("left", 1);
        }
        // The step that left the ledge began on it; `step_in_the_air` counts those that begin off
        // it.
        arena.hold("left", step_in_the_air - 1).hold("left jump", 1);
        assert_eq!(jumped(&arena), works, "step {step_in_the_air}");
    }
}

#[test]
fn a_jump_pressed_up_to_five_steps_early_is_kept() {
    let falling = || {
        let mut arena = Arena::range(&[]);
        arena.hold("", 10).place(5.0, 6.0).hold("", 8);
        arena
    };
    let mut probe = falling();
    let steps_to_land = (1..).find(|_| probe.hold("", 1).state.player.body.grounded).unwrap();
    for (early, works) in [(1, true), (5, true), (6, false)] {
        assert_eq!(
            jumped(falling().hold("", steps_to_land - early).hold("jump", 12)),
            works,
            "{early} early"
        );
    }
}

#[test]
fn a_head_that_clips_a_corner_slips_past_it() {
    // The block's left edge is at x = 14, and the player is 0.7 m wide.
    for (overlap, passes) in [(0.25, true), (0.4, false)] {
        let mut arena = Arena::gym();
        arena.place(14.0 - 0.35 + overlap, FLOOR).hold("jump", 18);
        assert_eq!(arena.feet().y > FLOOR + 3.0, passes, "overlap {overlap}");
    }
}

#[test]
fn a_platform_is_passed_from_below_stood_on_and_dropped_through() {
    let mut arena = Arena::gym();
    assert_eq!(arena.hold("jump", 60).feet().y, 5.0);
    assert_eq!(arena.hold("down", 1).hold("", 40).feet().y, FLOOR);
    assert_eq!(arena.hold("down", 40).feet().y, FLOOR);
}

#[test]
fn a_dash_covers_its_distance_passes_through_a_blow_and_recharges() {
    let mut arena = Arena::range(&[]);
    let from = arena.feet().x;
    assert_near(arena.hold("dash", 11).feet().x - from, 4.0);
    assert_eq!(
        arena.hold("", 1).hold("dash", 1).count(|event| matches!(event, Event::Dashed { .. })),
        1
    );
    arena.hold("", 60).enemy("scout", 2.0, 100.0).action = EnemyAction::Chasing;
    while arena.count(|event| matches!(event, Event::EnemyAttacked { .. })) == 0 {
        arena.hold("", 1);
    }
    arena.hold("dash", 30);
    assert_eq!(
        (arena.state.player.hp, arena.count(|event| matches!(event, Event::Evaded { .. }))),
        (100.0, 1)
    );
}

#[test]
fn a_dash_stops_at_a_wall() {
    assert_near(Arena::gym().place(21.0, FLOOR).hold("dash", 20).feet().x, 23.0 - 0.35);
}

#[test]
fn a_pit_costs_health_and_never_the_run() {
    for (before, after) in [(100.0, 92.0), (3.0, 1.0)] {
        let mut arena = Arena::gym();
        arena.place(37.0, FLOOR).state.player.hp = before;
        while arena.count(|event| matches!(event, Event::FellInPit { .. })) == 0 {
            arena.hold(if arena.feet().x < 40.5 { "right" } else { "" }, 1);
        }
        assert_eq!(
            (arena.hold("", 10).state.player.hp, arena.feet().y, arena.state.outcome),
            (after, FLOOR, None)
        );
    }
}

#[test]
fn a_press_during_hit_stop_is_not_lost() {
    let mut arena = Arena::range(&[]);
    arena.state.hit_stop = 6;
    step(arena.rules, &mut arena.state, &crate::arena::held("jump").into());
    assert!(jumped(arena.hold("", 1)));
}
