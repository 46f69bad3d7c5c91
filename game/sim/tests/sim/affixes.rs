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
    assert_eq!(GAME.chips().count(), 30);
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
fn every_affix_chip_perk_and_chassis_does_what_it_says() {
    let proofs = (GAME.affixes().map(|it| (&it.id, it.prove(&GAME))))
        .chain(GAME.chips().map(|it| (&it.id, it.prove(&GAME))))
        .chain(GAME.perks().map(|it| (&it.id, it.prove(&GAME))))
        .chain(GAME.chassis_bases().map(|(id, ..)| (id, GAME.prove_chassis(id))));
    let failures: Vec<_> = proofs
        .filter(|(_, proof)| !proof.proved())
        .map(|(id, it)| format!("{id}: {}", it.evidence()))
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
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
        // A sibling's effect does not count for it.
        r#"triggers = [
            { on = "kill", effect = { heal = 5 } },
            { on = "kill", tags = ["gun", "melee"], effect = { heal = 5 } },
        ]"#,
        r#"modifiers = [{ stat = "damage", increase = 50, tags = ["gun"], when = ["finisher"] }]"#,
        r#"modifiers = [{ stat = "damage", increase = 50, per = "metre", cap = 0 }]"#,
        r#"modifiers = [{ stat = "move-speed", increase = 50, tags = ["gun"] }]"#,
        r#"modifiers = [{ stat = "crit-chance", flat = 50, tags = ["lingering"] }]"#,
        r#"modifiers = [{ stat = "regeneration", flat = 1, when = ["unharmed"] }]"#,
        r#"modifiers = [{ stat = "pierce", flat = 0.5 }]"#,
        r#"triggers = [{ on = "land", when = ["airborne"], effect = { heal = 5 } }]"#,
        r#"triggers = [{ on = "kill", when = ["unharmed"], effect = { heal = 5 } }]"#,
        r#"imbues = [{ hits = ["gun"], add = "weapon" }]"#,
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

/// Proves each rule as an affix of its own, and fails with those that are not proved.
pub fn assert_all_proved(rules: impl Iterator<Item = String>) {
    let rules: Vec<_> = rules.collect();
    let affix = |(index, rule)| {
        let names = format!("id = 'new-{index}'\nname = 'New'");
        format!("[[affix]]\n{names}\nfamily = 'frenzy'\nslots = ['gun']\n{rule}\n")
    };
    let game = modded(&rules.iter().enumerate().map(affix).collect::<String>()).unwrap();
    let failure = |(index, rule)| {
        let proof = game.affix(&format!("new-{index}")).unwrap().prove(&game);
        (!proof.proved()).then(|| format!("{rule}: {}", proof.evidence()))
    };
    let failures: Vec<_> = rules.iter().enumerate().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_mod_can_prove_any_effect_on_any_occasion() {
    let occasions = "hit crit kill execute hurt evade barrier-break dash dash-end jump land shoot \
        swing skill minion-expire wave interval";
    let shapes = "shape='strike' shape.shockwave=2.5 shape.blast=6 shape.arc=4 shape.fan=3 \
        shape.nova=5 shape.missiles=2 shape.field={radius=2,seconds=1.2}";
    let others = "{heal=4} {barrier=50} {lose-hp=3} {scrap=7} {recharge=2} {phase=1.5} \
        'refill-dash' 'cleanse' {deflect.radius=3} {pull.radius=4} {inflict.status='corroded'} \
        {inflict={status='shocked',radius=2}} {summon={minion='crawler',count=2}} \
        {buff={modifier={stat='damage',more=10,tags=['cryo']},seconds=2,stacks=3}}";
    let damage =
        |shape| format!("{{damage={{{shape},power=80,element='cryo',inflict='shocked'}}}}");
    let effects: Vec<_> =
        shapes.split(' ').map(damage).chain(others.split(' ').map(String::from)).collect();
    assert_all_proved(occasions.split(' ').flat_map(|on| {
        effects.iter().map(move |effect| {
            format!("triggers = [{{ on = '{on}', every = 2, cooldown = 0.7, effect = {effect} }}]")
        })
    }));
}

#[test]
fn a_mod_can_prove_any_stat_under_any_condition_or_count() {
    let of_a_hit = "'damage',flat=3 'damage-taken',more=-9 'crit-damage',increase=20 \
        'execute',at_least=9 'leech',flat=2 'knockback',more=30 'guard-break',flat=10";
    let others = "'regeneration',flat=0.1 'healing',more=9 'grace',more=20 'attack-speed',more=9 \
        'jump-height',more=5 'dash-charges',flat=1 'dash-recovery',more=20 'dash-distance',more=9 \
        'projectiles',flat=1 'pierce',flat=1 'ricochet',flat=1 'split',flat=1 'chain',flat=1 \
        'homing',flat=30 'projectile-speed',more=9 'range',more=9 'reach',more=9 'area',more=9 \
        'skill-recovery',more=9 'status-duration',more=9 'minion-limit',flat=1 'scrap-gain',more=9";
    let on_the_player = "when=['airborne'] when=['grounded','moving'] when=['airborne','still'] \
        when=[{hp-below=25},'has-barrier'] when=['has-minion','surrounded'] when=['alone'] \
        when=[{not-recently='skill'},{recently='crit'}] per='missing-hp',cap=2 per='barrier' \
        per='reserved-hp',cap=3 per='nearby-enemy' per='minion',cap=2 per='room-kill',cap=4 \
        per='hundred-scrap' per={chip='shock'},cap=2 per='empty-socket'";
    let on_the_enemy = "when=[{target-is='shocked'},'target-elite'] when=[{target-hp-below=20}] \
        when=['target-unharmed','from-behind'] when=[{target-beyond=2},{target-within=7}] \
        when=['target-winding-up','target-airborne','from-above'] per='metre',cap=6 \
        per='target-status'";
    let pairs = [(of_a_hit, on_the_player), (of_a_hit, on_the_enemy), (others, on_the_player)];
    assert_all_proved(pairs.into_iter().flat_map(|(stats, clauses)| {
        stats.split(' ').flat_map(move |stat| {
            clauses.split(' ').map(move |it| format!("modifiers = [{{ stat = {stat}, {it} }}]"))
        })
    }));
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
