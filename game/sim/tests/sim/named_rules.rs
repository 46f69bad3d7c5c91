//! The five rules that the design names, and the pair that falls out of two of them.

use circuitmind_sim::*;

use crate::arena::{Arena, assert_near};

/// The starting pistol's.
const SHOT: f32 = 9.0;

fn shot_damage(arena: &mut Arena) -> f32 {
    arena.enemy("scout", 3.0, 1000.0);
    arena.shoot().hits()[0].amount
}

#[test]
fn berserkers_gives_one_percent_for_each_percent_missing() {
    for (hp, factor) in [(100.0, 1.0), (63.0, 1.37), (1.0, 1.99)] {
        let mut arena = Arena::range(&["berserkers"]);
        arena.state.player.hp = hp;
        assert_near(shot_damage(&mut arena), SHOT * factor);
    }
}

#[test]
fn volatile_core_with_berserkers_gives_twenty_percent_at_spawn() {
    let mut arena = Arena::range(&["volatile-core", "berserkers"]);
    let player = &arena.state.player;
    assert_eq!((player.max_hp, player.reserved_hp, player.hp), (100.0, 20.0, 80.0));
    let bonus = &arena.state.bonuses(arena.rules)[0];
    assert_eq!(format!("{} {}", bonus.name, bonus.text), "Berserker's +20% damage");
    assert_near(shot_damage(&mut arena), SHOT * 1.2);
}

#[test]
fn volatile_core_multiplies_potency_affixes_and_no_others() {
    assert_near(shot_damage(&mut Arena::range(&["volatile-core", "potent=10"])), SHOT * 1.15);
    assert_near(
        shot_damage(&mut Arena::range(&["volatile-core", "potent=10", "berserkers"])),
        SHOT * 1.35,
    );
    assert_near(Arena::range(&["volatile-core", "plated=20"]).state.player.max_hp, 120.0);
}

#[test]
fn reservations_add_up_to_at_most_eighty_percent() {
    assert_eq!(Arena::range(&["volatile-core"; 3]).state.player.hp, 40.0);
    assert_eq!(Arena::range(&["volatile-core"; 5]).state.player.hp, 20.0);
}

#[test]
fn unequipping_never_heals() {
    let mut arena = Arena::range(&["volatile-core"]);
    let chest = arena.state.inventory.worn(Slot::Chest).unwrap().uid;
    for command in [Command::Unequip(chest), Command::Equip(chest), Command::Unequip(chest)] {
        assert_eq!(arena.command(command), None);
        assert_eq!(arena.state.player.hp, 80.0);
    }
    assert_eq!(arena.state.player.reserved_hp, 0.0);
}

#[test]
fn terminating_kills_strictly_under_five_percent() {
    // Of 200 HP, 5% is 10. A second copy does not raise the threshold.
    for (hp, dies) in [(19.5, false), (19.0, false), (18.9, true)] {
        let mut arena = Arena::range(&["terminating", "terminating"]);
        arena.enemy("scout", 3.0, 200.0).hp = hp;
        assert_eq!(arena.state.execute_mark(arena.rules, &arena.state.enemies[1]), 0.05);
        assert_eq!(
            arena.shoot().count(|event| matches!(event, Event::Killed { executed: true, .. })),
            usize::from(dies),
            "{hp}"
        );
    }
}

#[test]
fn blood_fuel_heals_three_percent_a_kill_and_an_execution_is_one_kill() {
    let mut arena = Arena::range(&["chip:blood-fuel-converter", "terminating"]);
    arena.state.player.hp = 50.0;
    arena.enemy("scout", 3.0, 200.0).hp = 12.0;
    assert_near(arena.shoot().state.player.hp, 53.0);
    assert_eq!(arena.state.summary.kills, 1);
}

#[test]
fn blood_fuel_never_heals_into_reserved_hp() {
    let mut arena = Arena::range(&["chip:blood-fuel-converter", "volatile-core"]);
    arena.state.player.hp = 79.0;
    arena.enemy("scout", 3.0, 1.0);
    assert_eq!(arena.shoot().state.player.hp, 80.0);
}

#[test]
fn incendiary_amplifies_every_thermal_chip_and_copies_add() {
    // The pistol takes 0.9 of flat damage: 1.5 from an Ember Cell, which is Thermal, and 2 from a
    // Mass Driver.
    let chips = ["chip:ember-cell", "chip:ember-cell", "chip:mass-driver"];
    for (affixes, factor) in
        [(&[][..], 1.0), (&["incendiary=20"], 1.2), (&["incendiary=20", "incendiary=10"], 1.3)]
    {
        let mut arena = Arena::range(&[&chips, affixes].concat());
        assert_near(shot_damage(&mut arena), SHOT + 0.9 * (2.0 * 1.5 * factor + 2.0));
    }
    assert_eq!(crate::arena::GAME.affix("incendiary").unwrap().range(), Some([10.0, 20.0]));
}

#[test]
fn stats_are_base_plus_flat_times_summed_increases_times_each_multiplier() {
    let mut arena =
        Arena::range(&["weighted=2", "potent=10", "calibrated=20", "glass-cannon", "ambushing=50"]);
    assert_near(shot_damage(&mut arena), (SHOT + 2.0 * 0.9) * (1.0 + 0.1 + 0.2) * 1.5 * 1.5);
    let lines: Vec<_> = arena.hits()[0]
        .receipt
        .lines
        .iter()
        .map(|line| format!("{} {}", line.source, line.text()))
        .collect();
    let expected = [
        "Pulse Pistol 9",
        "Weighted +1.8",
        "Potent +10%",
        "Calibrated +20%",
        "Ambushing ×1.5",
        "Glass Cannon ×1.5",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn a_shockwave_damages_exactly_as_far_as_it_is_drawn() {
    let mut arena = Arena::range(&["chip:shock-piston"]);
    // The ring reaches 4.5 m, and a scout's near side is 0.55 m from its middle.
    let inside = arena.enemy("scout", 5.0, 1000.0).uid;
    arena.enemy("scout", -5.1, 1000.0);
    arena.hold("skill", 1);
    while arena.hits().is_empty() {
        assert!(arena.state.shockwaves[0].radius < 4.45);
        arena.hold("", 1);
    }
    assert!(arena.state.shockwaves[0].radius >= 4.45);
    assert_eq!(
        arena.hold("", 30).hits().iter().map(|hit| hit.target).collect::<Vec<_>>(),
        [inside]
    );
}
