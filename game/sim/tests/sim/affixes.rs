//! The catalogue, and the proof that each entry works.

use std::collections::BTreeMap;

use circuitmind_sim::*;

use crate::arena::{Arena, GAME, modded};

fn with_affix(rules: &str) -> Rules {
    let header = "[[affix]]\nid = \"new\"\nname = \"New\"\nfamily = \"frenzy\"\nslots = [\"gun\"]";
    modded(&format!("{}\n{header}\n{rules}", include_str!("arena.toml"))).unwrap()
}

#[test]
fn the_catalogue_is_large_and_mostly_not_plain() {
    assert!(GAME.affixes().count() >= 188);
    assert_eq!(GAME.affixes().filter(|affix| affix.is_override()).count(), 12);
    assert_eq!(GAME.chips().count(), 24);
    let plain: Vec<_> = GAME.affixes().filter(|affix| affix.is_plain()).map(|affix| affix.id.as_str()).collect();
    assert!(plain.len() <= 40, "{} are plain: {plain:?}", plain.len());
}

#[test]
fn no_two_affixes_differ_only_in_their_numbers() {
    let mut seen = BTreeMap::new();
    for affix in GAME.affixes() {
        // Plurals and ordinals follow from numbers, so only the first letters of words count.
        let text = affix.text(&GAME);
        let words = text.split(' ').filter(|word| !word.contains(|it: char| it.is_ascii_digit()) && *word != "a");
        let mut shape: String = words.flat_map(|word| word.trim_end_matches('s').chars().take(4)).collect();
        shape.extend(text.contains('%').then_some('%'));
        assert_eq!(seen.insert(shape, &affix.id), None, "{} repeats another: {text}", affix.id);
    }
}

#[test]
fn every_affix_and_chip_does_what_it_says() {
    let proofs =
        (GAME.affixes().map(|it| (&it.id, it.prove(&GAME)))).chain(GAME.chips().map(|it| (&it.id, it.prove(&GAME))));
    let failures: Vec<_> =
        proofs.filter(|(_, proof)| !proof.proved()).map(|(id, it)| format!("{id}: {}", it.evidence())).collect();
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
        r#"triggers = [{ on = "hit", effect = { damage = { shape = { arc = 0 }, power = 90, element = "shock" } } }]"#,
        r#"amplifiers = [{ chips = ["lingering"], increase = 50 }]"#,
    ] {
        let rules = with_affix(inert);
        let proof = rules.affix("new").unwrap().prove(&rules);
        assert!(!proof.proved() && proof.evidence().contains("but it should"), "{inert}: {}", proof.evidence());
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
        let modifiers: Vec<_> =
            some.iter().map(|it| format!(r#"{{ stat = "damage", more = 100, when = [{it}] }}"#)).collect();
        let rules = with_affix(&format!("modifiers = [{}]", modifiers.join(", ")));
        let mut arena = Arena::within(&rules, "range", &["new"]);
        arena.enemy("scout", 3.0, 1000.0);
        assert_eq!(arena.shoot().hits()[0].amount, 9.0, "one of {some:?} held");
    }
}

#[test]
fn an_effect_cannot_retrigger_itself_but_can_trigger_another() {
    let strike = |element| {
        format!(
            r#"{{ on = "hit", effect = {{ damage = {{ shape = "strike", power = 10, element = "{element}" }} }} }}"#
        )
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
    assert_eq!(arena.shoot().count(|event| matches!(event, Event::Triggered { name, .. } if *name == "New")), 4);
}
