//! Affixes on weapons that do more than shoot and cut, and on surfaces.

use circuitmind_sim::*;

use crate::arena::{Arena, FLOOR, assert_near, modded};

/// The rules with one more affix, `new`.
fn with(rules: &str) -> Rules {
    let header = "[[affix]]\nid = 'new'\nname = 'New'\nfamily = 'frenzy'\nslots = ['gun']";
    modded(&format!("{}\n{header}\n{rules}", include_str!("arena.toml"))).unwrap()
}

/// One shot from x = 10, among turrets at these distances and heights.
fn shot<'a>(rules: &'a Rules, weapon: &str, enemies: &[(f32, f32)]) -> Arena<'a> {
    let mut arena = Arena::within(rules, "range", &[&format!("weapon:{weapon}"), "new"]);
    arena.place(10.0, FLOOR);
    for (distance, height) in enemies {
        let enemy = arena.enemy("turret", *distance, 1000.0);
        enemy.body.position.y += height;
        enemy.body.size.y = 1.5;
    }
    arena.hold("shoot", 1).hold("", 150);
    arena
}

fn stat(change: &str) -> Rules {
    with(&format!("modifiers = [{{ stat = {change} }}]"))
}

fn plain() -> Rules {
    stat("'max-hp', flat = 1")
}

fn bursts(arena: &Arena) -> Vec<f32> {
    let place = |event: &Event| match event {
        Event::Blast { position, .. } => Some(position.x - 10.0),
        _ => None,
    };
    arena.events.iter().filter_map(place).collect()
}

#[test]
fn a_pierce_or_a_leap_carries_a_disc_on_to_an_enemy_beyond_its_range() {
    let cuts = |rules: &Rules| shot(rules, "saw-disc", &[(6.0, 0.0), (9.8, 0.0)]).hits().len();
    assert_eq!(cuts(&plain()), 2);
    assert_eq!(cuts(&stat("'pierce', flat = 1")), 4);
    assert_eq!(cuts(&stat("'chain', flat = 1")), 4);
}

#[test]
fn every_disc_of_a_volley_cuts_twice_and_is_caught() {
    let rules = stat("'projectiles', flat = 2");
    let arena = shot(&rules, "saw-disc", &[(4.0, 0.0)]);
    assert_eq!(arena.hits().len(), 6);
    assert_eq!(arena.count(|event| matches!(event, Event::Caught { .. })), 3);
}

#[test]
fn a_disc_that_ricochets_off_a_wall_still_comes_home() {
    let rules = stat("'ricochet', flat = 1");
    let mut arena = Arena::within(&rules, "range", &["weapon:saw-disc", "new"]);
    arena.hold("left", 1).hold("shoot", 1).hold("", 150);
    assert_eq!(arena.count(|event| matches!(event, Event::Impact { bounced: true, .. })), 1);
    assert_eq!(arena.count(|event| matches!(event, Event::Caught { .. })), 1);
}

#[test]
fn a_lob_bursts_again_at_half_strength_for_each_pierce_leap_or_ricochet() {
    for change in ["'pierce', flat = 1", "'chain', flat = 1"] {
        let rules = stat(change);
        let arena = shot(&rules, "glob-launcher", &[(3.0, 0.0), (7.0, 0.0)]);
        let amounts = arena.dealt_by("Glob Launcher");
        assert_eq!(amounts.len(), 2, "{change}");
        assert_near(amounts[1], amounts[0] / 2.0);
    }
    assert_eq!(bursts(&shot(&plain(), "glob-launcher", &[])).len(), 1);
    assert_eq!(bursts(&shot(&stat("'ricochet', flat = 2"), "glob-launcher", &[])).len(), 3);
}

#[test]
fn a_lob_that_bursts_on_the_floor_sheds_its_fragments_upward() {
    let rules = stat("'split', flat = 3");
    let mut arena = Arena::within(&rules, "range", &["weapon:glob-launcher", "new"]);
    arena.hold("shoot", 1);
    while bursts(&arena).is_empty() {
        arena.hold("", 1);
    }
    assert_eq!(arena.state.projectiles.iter().filter(|it| it.velocity.y > 0.0).count(), 3);
}

#[test]
fn a_lob_goes_further_with_range_and_as_far_with_speed_or_less_drift() {
    let lands = |rules: &Rules| bursts(&shot(rules, "glob-launcher", &[]))[0];
    let usual = lands(&plain());
    assert!(lands(&stat("'range', more = 50")) > usual * 1.25);
    assert!((lands(&stat("'projectile-speed', more = 50")) - usual).abs() < 0.3);
    assert_eq!(lands(&stat("'drift', more = -100")), usual);
}

#[test]
fn a_beam_that_homes_bends_to_an_enemy_above_its_line() {
    let hits = |rules: &Rules| shot(rules, "prism-beam", &[(7.0, 2.0)]).hits().len();
    assert_eq!([hits(&plain()), hits(&stat("'homing', flat = 120"))], [0, 1]);
}

#[test]
fn a_held_beam_sets_off_no_more_hit_triggers_than_a_needle_pistol() {
    let rules = with("triggers = [{ on = 'hit', effect = { scrap = 1 } }]");
    let [beam, needle] = ["weapon:prism-beam", "weapon:needle-pistol"].map(|weapon| {
        let mut arena = Arena::within(&rules, "range", &[weapon, "new"]);
        arena.enemy("turret", 3.0, 1e5);
        arena.hold("shoot", 480).state.inventory.scrap
    });
    assert!((40..=needle).contains(&beam), "{beam} and {needle}");
}

#[test]
fn effects_that_lay_and_light_oil_cannot_feed_each_other() {
    let rules = with(
        "triggers = [
          { on = 'reaction', effect.spill = { surface = 'oil', width = 2 } },
          { on = 'hit', effect.spill = { surface = 'oil', width = 2 } },
          { on = 'hit', effect.damage = { shape = 'strike', power = 1, element = 'thermal' } },
        ]",
    );
    let arena = shot(&rules, "pulse-pistol", &[(4.0, 0.0)]);
    let reactions = arena.count(|event| matches!(event, Event::Reacted { .. }));
    assert!((1..20).contains(&reactions), "{reactions}");
}

#[test]
fn the_words_for_surfaces_and_parries_prove_in_any_pairing() {
    let effects = ["{spill={surface='oil',width=3,ahead=-2}}", "{heal=4}", "{pull.radius=4}"];
    let triggers =
        ["parry", "reaction", "hit", "hurt", "land", "skill"].into_iter().flat_map(|on| {
            effects.map(|it| format!("triggers = [{{ on = '{on}', every = 2, effect = {it} }}]"))
        });
    let conditions = "'on-surface' {standing-on='frost'} 'target-on-surface' {target-on='fire'}";
    let modifiers = (conditions.split(' ')).map(|when| {
        format!("modifiers = [{{ stat = 'damage-taken', more = 9, when = [{when}] }}]")
    });
    crate::affixes::assert_all_proved(triggers.chain(modifiers));
}
