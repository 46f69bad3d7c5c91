//! Guns, blades and what projectiles do.

use std::collections::BTreeSet;

use circuitmind_sim::*;

use crate::arena::{Arena, GAME, assert_near, modded};

fn chances(gun: &str) -> Vec<HitChance> {
    State::new(&GAME, 0).hit_chances(&GAME, &Item::plain(&GAME, Uid(999), gun, 1).unwrap())
}

#[test]
fn a_long_pistol_shot_misses_standing_and_hits_jumping() {
    // From 0.9 m at 4.5° ± 0.8° a shot meets the floor by 14 m; from a hop it is still about 0.8 m
    // up at 15 m.
    let mut arena = Arena::range(&[]);
    arena.enemy("scout", 15.0, 1000.0);
    for _ in 0..10 {
        arena.shoot();
    }
    assert_eq!(arena.hits().len(), 0);
    assert_eq!(
        arena.count(|event| matches!(event, Event::Impact { normal, .. } if normal.y == 1.0)),
        10
    );
    for _ in 0..10 {
        arena.hold("jump", 1).hold("", 5).shoot();
    }
    assert_eq!(arena.hits().len(), 10);
}

#[test]
fn the_card_plots_what_the_gun_does() {
    let pistol = chances("pulse-pistol");
    let shotgun = chances("scatter-gun");
    assert_eq!((pistol[2].range, pistol[2].standing, pistol[2].jumping), (3.0, 1.0, 0.0));
    assert_eq!((pistol[14].range, pistol[14].standing, pistol[14].jumping), (15.0, 0.0, 1.0));
    // At 8 m a scout's near side spans +3.6° to −6.8° of a pattern that is 26° wide.
    assert!((shotgun[7].standing - 0.40).abs() < 0.04, "{:?}", shotgun[7]);
    assert_eq!((shotgun[0].standing, shotgun[12].standing), (1.0, 0.0));
}

#[test]
fn every_plain_weapon_is_the_best_of_its_slot_at_some_range_and_none_at_all() {
    let profiles = GAME.weapon_profiles();
    // 9 damage, 4 a second, 5% of them ×1.75.
    assert_near(
        profiles.iter().find(|it| it.id == "pulse-pistol").unwrap().output,
        9.0 * 4.0 * 1.0375,
    );
    for (moveset, count) in [(Moveset::Shots, 6), (Moveset::Cuts, 2)] {
        let fits = |it: &&WeaponProfile| GAME.moveset(&it.id) == Some(moveset);
        let weapons: Vec<_> = profiles.iter().filter(fits).collect();
        let best_at = |metre| {
            let best =
                weapons.iter().max_by(|a, b| a.output_at(metre).total_cmp(&b.output_at(metre)))?;
            (best.output_at(metre) > 0.0).then_some(&best.id)
        };
        let best: BTreeSet<_> = (0..20).filter_map(best_at).collect();
        assert_eq!((weapons.len(), best.len()), (count, count), "{best:?}");
    }
}

#[test]
fn the_fastest_shot_does_not_tunnel() {
    let affix = r#"[[affix]]
        id = "hyper"
        name = "Hyper"
        family = "ballistics"
        slots = ["gun"]
        modifiers = [{ stat = "projectile-speed", more = 400 }]"#;
    let rules = modded(&format!("{}{affix}", include_str!("arena.toml"))).unwrap();
    for tenths in 10..60 {
        let mut arena = Arena::within(&rules, "range", &["hyper"]);
        arena.enemy("scout", tenths as f32 / 10.0, 1000.0).body.size.x = 0.2;
        assert_eq!(
            arena.shoot().hits().len(),
            1,
            "a thin enemy at {tenths} tenths of a metre, 3 m a step"
        );
    }
}

#[test]
fn projectiles_pierce_chain_split_and_ricochet() {
    let struck = |gear: &[&str], places: &[f32]| {
        let mut arena = Arena::range(gear);
        let uids: Vec<_> =
            places.iter().map(|place| arena.enemy("scout", *place, 1000.0).uid).collect();
        arena
            .shoot()
            .hits()
            .iter()
            .map(|hit| uids.iter().position(|uid| *uid == hit.target).unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(struck(&[], &[2.0, 4.0, 6.0]), [0]);
    assert_eq!(struck(&["piercing"], &[2.0, 4.0, 6.0]), [0, 1]);
    assert_eq!(struck(&["chaining"], &[2.0, -2.0]), [0, 1]);
    assert_eq!(struck(&["splitting"], &[2.0, 3.0]), [0, 1, 1]);
    assert_eq!(struck(&[], &[16.0]), [0; 0]);
    assert_eq!(struck(&["ricocheting"], &[16.0]), [0]);
}

#[test]
fn the_combo_ends_in_a_heavy_swing_and_hits_stop_the_world() {
    let mut arena = Arena::range(&[]);
    arena.enemy("turret", 1.5, 14.0 + 14.0 + 26.6 + 1.0);
    let mut stops = Vec::new();
    while arena.hits().len() < 4 {
        arena.state.player.body.position.x = 5.5;
        stops.extend(Some(arena.hold("strike", 1).state.hit_stop).filter(|ticks| *ticks > 0));
    }
    assert_eq!(stops, [2, 2, 4, 6]);
    for (hit, amount) in arena.hits().into_iter().zip([14.0, 14.0, 26.6, 14.0]) {
        assert_near(hit.amount, amount);
    }
}

#[test]
fn a_gun_keeps_a_rate_that_falls_between_steps() {
    let mut arena = Arena::range(&["weapon:needle-pistol"]);
    let shots = arena.hold("shoot", 600).count(|event| matches!(event, Event::Fired { .. }));
    assert!((90..=91).contains(&shots), "{shots} shots in 10 s at 9 a second");
}
