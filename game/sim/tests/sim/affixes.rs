//! The catalogue, and the proof that each entry works.

use std::collections::BTreeMap;

use circuitmind_sim::*;

use crate::arena::{Arena, GAME, assert_near, modded};

fn with_affix(rules: &str) -> Rules {
    let header = "[[affix]]\nid = \"new\"\nname = \"New\"\nfamily = \"frenzy\"\nslots = [\"gun\"]";
    modded(&format!("{}\n{header}\n{rules}", include_str!("arena.toml"))).unwrap()
}

#[test]
fn the_catalogue_is_large_and_mostly_not_plain() {
    assert!(GAME.affixes().count() >= 188);
    assert_eq!(GAME.affixes().filter(|affix| affix.is_override()).count(), 12);
    assert_eq!(GAME.chips().count(), 24);
    let plain: Vec<_> =
        GAME.affixes().filter(|affix| affix.is_plain()).map(|affix| affix.id.as_str()).collect();
    assert!(plain.len() <= 40, "{} are plain: {plain:?}", plain.len());
}

#[test]
fn no_two_affixes_differ_only_in_their_numbers() {
    let mut seen = BTreeMap::new();
    for affix in GAME.affixes() {
        // Plurals and ordinals follow from numbers, so only the first letters of words count.
        let text = affix.text(&GAME);
        let words = text
            .split(' ')
            .filter(|word| !word.contains(|it: char| it.is_ascii_digit()) && *word != "a");
        let mut shape: String =
            words.flat_map(|word| word.trim_end_matches('s').chars().take(4)).collect();
        shape.extend(text.contains('%').then_some('%'));
        assert_eq!(seen.insert(shape, &affix.id), None, "{} repeats another: {text}", affix.id);
    }
}

#[test]
fn every_affix_and_chip_does_what_it_says() {
    let proofs = (GAME.affixes().map(|it| (&it.id, it.prove(&GAME))))
        .chain(GAME.chips().map(|it| (&it.id, it.prove(&GAME))));
    let failures: Vec<_> = proofs
        .filter(|(_, proof)| !proof.proved())
        .map(|(id, it)| format!("{id}: {}", it.evidence()))
        .collect();
    assert_eq!(failures, [""; 0]);
}

#[test]
fn an_inert_affix_fails_its_proof() {
    for inert in [
        r#"modifiers = [{ stat = "damage", increase = 0 }]"#,
        r#"modifiers = [{ stat = "damage", increase = 50, when = ["airborne", "grounded"] }]"#,
        r#"modifiers = [{ stat = "pierce", flat = 2, tags = ["melee"] }]"#,
        r#"modifiers = [{ stat = "jump-height", increase = -30 }]"#,
        r#"modifiers = [{ stat = "damage", increase = 50 }, { stat = "leech", increase = 50 }]"#,
        r#"triggers = [{ on = "kill", chance = 0, effect = { heal = 5 } }]"#,
        r#"triggers = [{ on = "dash", when = ["target-elite"], effect = { heal = 5 } }]"#,
        r#"triggers = [
            { on = "hit", effect.damage = { shape.arc = 0, power = 90, element = "shock" } },
        ]"#,
        r#"amplifiers = [{ chips = ["lingering"], increase = 50 }]"#,
    ] {
        let rules = with_affix(inert);
        let proof = rules.affix("new").unwrap().prove(&rules);
        assert!(
            !proof.proved() && proof.evidence().contains("but it should"),
            "{inert}: {}",
            proof.evidence()
        );
    }
}

#[test]
fn text_is_generated_from_the_data() {
    for (id, text) in [
        ("incendiary", "Every slotted Thermal chip is 10–20% more effective"),
        ("terminating", "A hit that leaves an enemy under 5% HP kills it"),
        ("berserkers", "+1% damage for each 1% of maximum HP that is missing"),
        ("volatile-core", "Reserves 20% of maximum HP. Potency affixes are ×1.5 as effective"),
        ("percussive", "On every 8th Gun hit: release a 3 m Kinetic shockwave for 90–140% power"),
        ("insulated", "25–40% less damage taken from Chilled enemies"),
    ] {
        assert_eq!(GAME.affix(id).unwrap().text(&GAME), text);
    }
}

#[test]
fn a_condition_that_fails_gives_nothing() {
    let conditions = [
        r#""airborne""#,
        r#""moving""#,
        "{ hp-below = 100 }",
        r#""has-barrier""#,
        r#""has-minion""#,
        r#""surrounded""#,
        r#""alone""#,
        r#"{ recently = "dash" }"#,
        r#"{ target-is = "burning" }"#,
        "{ target-hp-below = 100 }",
        r#""target-elite""#,
        "{ target-within = 2 }",
        "{ target-beyond = 4 }",
        r#""target-winding-up""#,
        r#""target-airborne""#,
        r#""from-behind""#,
        r#""from-above""#,
        r#""finisher""#,
    ];
    for some in conditions.chunks(9) {
        let modifiers: Vec<_> = some
            .iter()
            .map(|it| format!(r#"{{ stat = "damage", more = 100, when = [{it}] }}"#))
            .collect();
        let rules = with_affix(&format!("modifiers = [{}]", modifiers.join(", ")));
        let mut arena = Arena::within(&rules, "range", &["new"]);
        arena.enemy("scout", 3.0, 1000.0);
        assert_eq!(arena.shoot().hits()[0].amount, 9.0, "one of {some:?} held");
    }
}

#[test]
fn an_effect_cannot_retrigger_itself_but_can_trigger_another() {
    let strike = |element| {
        let damage = format!(r#"{{ shape = "strike", power = 10, element = "{element}" }}"#);
        format!(r#"{{ on = "hit", effect = {{ damage = {damage} }} }}"#)
    };
    let elements = |rules: &Rules| {
        let mut arena = Arena::within(rules, "range", &["new"]);
        arena.enemy("scout", 3.0, 1000.0);
        arena.shoot().hits().iter().map(|hit| hit.tags.element().unwrap()).collect::<Vec<_>>()
    };
    use Tag::*;
    assert_eq!(elements(&with_affix(&format!("triggers = [{}]", strike("cryo")))), [Kinetic, Cryo]);
    let pair = with_affix(&format!("triggers = [{}, {}]", strike("cryo"), strike("shock")));
    assert_eq!(elements(&pair), [Kinetic, Cryo, Shock, Shock, Cryo]);
    let mut arena = Arena::within(&pair, "range", &["new"]);
    arena.enemy("scout", 3.0, 1000.0);
    assert_eq!(
        arena
            .shoot()
            .count(|event| matches!(event, Event::Triggered { name, .. } if *name == "New")),
        4
    );
}

#[test]
fn a_rule_shows_its_name_only_when_it_counts() {
    let shown = |arena: &Arena| {
        arena.count(|event| matches!(event, Event::Triggered { .. } | Event::ConditionMet { .. }))
    };
    // A parry with no shot to destroy, and a bonus against unharmed enemies, which only the first
    // hit finds.
    let mut arena = Arena::range(&["parrying", "ambushing"]);
    assert_eq!(shown(arena.hold("strike", 1).hold("", 60)), 0);
    arena.enemy("scout", 3.0, 1000.0);
    assert_eq!(shown(arena.shoot().shoot()), 1);
}

#[test]
fn statuses_burn_weaken_and_run_out() {
    let mut arena = Arena::range(&["chip:arc-emitter"]);
    arena.enemy("scout", 3.0, 1000.0);
    arena.hold("skill", 1).shoot().hold("", 240).shoot();
    let amounts: Vec<_> =
        arena.hits().iter().map(|hit| (hit.amount * 10.0).round() / 10.0).collect();
    assert_eq!(amounts, [22.0, 9.0 * 1.2, 9.0].map(|amount: f32| (amount * 10.0).round() / 10.0));

    // The fifth hit ignites: 70% of 10 power a second, for 3 seconds.
    let mut arena = Arena::range(&["chip:ignition-coil"]);
    arena.enemy("turret", 3.0, 1000.0);
    (0..5).for_each(|_| _ = arena.shoot());
    assert_near(arena.hold("", 400).state.summary.damage_by_source["Burning"], 21.0);
}

#[test]
fn minions_find_enemies_by_themselves_keep_to_their_limit_and_expire() {
    let mut arena = Arena::range(&["escorted", "chip:drone-bay", "entrenching"]);
    arena.enemy("turret", 12.0, 1e5);
    let mut most = 0;
    for _ in 0..900 {
        most = most.max(arena.hold("skill", 1).hold("", 1).state.minions.len());
    }
    // A drone's range is 6 m, so it has to fly there.
    assert!(arena.state.summary.damage_by_source["Spark Drone"] > 100.0);
    assert_eq!(most, 3);
    arena.state.room.cleared = true;
    assert!(arena.hold("", 13 * 60).state.minions.is_empty());
}

#[test]
fn nothing_heals_by_waiting_in_a_cleared_room() {
    let mut arena = Arena::range(&["chip:nanite-reservoir"]);
    arena.state.player.hp = 50.0;
    arena.state.room.cleared = true;
    assert_eq!(arena.hold("skill", 1).hold("", 1).state.player.hp, 50.0);
    arena.state.room.cleared = false;
    assert_near(arena.hold("skill", 1).state.player.hp, 62.0);
}
