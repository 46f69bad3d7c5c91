//! What lies on floors.

use circuitmind_sim::*;

use crate::arena::{Arena, FLOOR, assert_near, modded};

impl Arena<'_> {
    pub fn pour(&mut self, surface: &str, left: f32, right: f32) -> &mut Self {
        let life = Timer { elapsed: 0.0, length: 1e6 };
        let uid = Uid((1 << 22) + self.state.patches.len() as u32);
        let surface = Word::new(surface);
        self.state.patches.push(Patch { uid, surface, left, right, floor: FLOOR, life, age: 0 });
        self
    }

    /// From the left.
    pub fn spans(&self) -> Vec<(&str, f32, f32)> {
        let spans = self.state.patches.iter().map(|it| (it.surface.as_str(), it.left, it.right));
        let mut spans: Vec<_> = spans.collect();
        spans.sort_by(|a, b| a.1.total_cmp(&b.1));
        spans
    }

    /// The amounts of the hits from this source.
    pub fn dealt_by(&self, source: &str) -> Vec<f32> {
        let hits = self.hits().into_iter().filter(|hit| hit.receipt.source == source);
        hits.map(|hit| hit.amount).collect()
    }
}

/// Rules with a gun whose shots land at once, and leave 4 m of a surface.
fn with_a_hose(surface: &str, more: &str) -> Rules {
    let hose = format!(
        r#"name = "Hose"
        class = "hose"
        element = "kinetic"
        damage = 1
        knockback = 0
        leaves = {{ surface = "{surface}", width = 4 }}
        [gun]
        shots_per_second = 1
        projectiles = 1
        speed = 900
        range = 15
        drift = 0
        spread = 0
        impact = "light""#
    );
    let extra = [
        ("mod/data/weapons/hose.toml".to_owned(), hose),
        ("mod/data/arena.toml".to_owned(), include_str!("arena.toml").to_owned()),
        ("mod/data/more.toml".to_owned(), more.to_owned()),
    ];
    Rules::load(crate::data::files("assets/data").into_iter().chain(extra)).unwrap()
}

/// The player is at 10 m, and hoses a turret that stands at `x`.
fn hosing<'a>(rules: &'a Rules, room: &str, x: f32) -> Arena<'a> {
    let mut arena = Arena::within(rules, room, &["weapon:hose"]);
    arena.place(x - 6.0, FLOOR).enemy("turret", 6.0, 1000.0);
    arena
}

#[test]
fn coolant_carries_a_shock_to_everyone_on_it_and_no_further() {
    let mut arena = Arena::range(&[]);
    arena.place(10.0, FLOOR).pour("coolant", 11.0, 20.0);
    let [_, far, _] = [1.5, 9.5, 10.5].map(|distance| arena.enemy("turret", distance, 1000.0).uid);
    let flyer = arena.enemy("drone", 5.0, 1000.0);
    flyer.body.position.y += 1.0;
    arena.hold("strike", 1).hold("", 8);
    assert_eq!(arena.spans(), [("live-coolant", 11.0, 20.0)]);
    // 130% of a power of 10, to the two on it.
    assert_eq!(arena.dealt_by("Live Coolant"), [13.0, 13.0]);
    assert!(arena.state.enemy(far).unwrap().statuses.has(Status::SHOCKED));
    // Then four pulses to each, of half of 110%, and a fifth more for being Shocked.
    let pulses = arena.hold("", 200).dealt_by("Live Coolant").split_off(2);
    assert_eq!(pulses.len(), 8);
    pulses.into_iter().for_each(|amount| assert_near(amount, 5.5 * 1.2));
    assert_eq!(arena.spans(), []);
}

#[test]
fn each_reaction_needs_its_own_kind_of_blow() {
    for (surface, weapon, button, expected) in [
        ("coolant", "pulse-pistol", "shoot", Some("coolant")),
        ("coolant", "piston-hammer", "strike", Some("frost")),
        ("oil", "pulse-pistol", "shoot", Some("oil")),
        ("oil", "arc-blade", "strike", Some("oil")),
        ("oil", "heat-cleaver", "strike", Some("fire")),
        ("fire", "piston-hammer", "strike", None),
        ("frost", "pulse-pistol", "shoot", Some("frost")),
        ("frost", "slug-pistol", "shoot", None),
        ("frost", "heat-cleaver", "strike", Some("coolant")),
        ("solder", "piston-hammer", "strike", Some("solder-step")),
    ] {
        let mut arena = Arena::range(&[&format!("weapon:{weapon}")]);
        arena.place(10.0, FLOOR).pour(surface, 11.5, 15.0).enemy("turret", 2.0, 1000.0);
        arena.hold(button, 1).hold("", 20);
        let found = arena.spans().first().map(|span| span.0);
        assert_eq!(found, expected, "{weapon} on {surface}");
    }
}

#[test]
fn shattered_frost_stuns_and_deals_its_burst() {
    let mut arena = Arena::range(&["weapon:slug-pistol"]);
    arena.pour("frost", 8.0, 15.0).enemy("turret", 4.0, 1000.0);
    assert_eq!(arena.hold("shoot", 1).hold("", 10).dealt_by("Frost"), [24.0]);
    assert!(arena.state.enemies[1].statuses.has(Status::STUNNED));
}

#[test]
fn a_spill_joins_its_own_kind_pushes_others_aside_and_stops_at_a_pit() {
    let rules = with_a_hose("oil", "");
    let mut arena = hosing(&rules, "range", 20.0);
    arena.pour("oil", 16.0, 19.0).pour("coolant", 21.0, 25.0).shoot();
    assert_eq!(arena.spans(), [("oil", 16.0, 22.0), ("coolant", 22.0, 25.0)]);
    // The gym's pit begins at 40 m.
    assert_eq!(hosing(&rules, "gym", 39.0).shoot().spans(), [("oil", 37.0, 40.0)]);
}

#[test]
fn fire_and_oil_come_to_the_same_whichever_is_there_first() {
    for (first, second) in [("oil", "fire"), ("fire", "oil")] {
        let rules = with_a_hose(second, "");
        let mut arena = hosing(&rules, "range", 20.0);
        assert_eq!(arena.pour(first, 21.0, 27.0).shoot().spans(), [("fire", 18.0, 27.0)]);
    }
}

#[test]
fn fire_burns_the_player_after_half_a_second_and_spares_what_is_immune() {
    let mut arena = Arena::range(&[]);
    arena.place(10.0, FLOOR).pour("fire", 5.0, 20.0).enemy("stoker", 5.0, 1000.0);
    assert_eq!(arena.hold("", 29).state.player.hp, 100.0);
    // 4% a second.
    assert_eq!(arena.hold("", 31).state.player.hp, 96.0);
    assert_eq!(arena.state.enemies[1].hp, 1000.0);
}

#[test]
fn the_player_slides_on_frost() {
    for (surface, grip) in [("", 110.0), ("frost", 110.0 * 0.14)] {
        let mut arena = Arena::range(&[]);
        arena.pour(surface, 0.0, 40.0).hold("right", 60);
        let from = arena.feet().x;
        let slide = arena.hold("", 60).feet().x - from;
        assert!((slide - 8.5 * 8.5 / (2.0 * grip)).abs() < 0.1, "{slide} m on {surface:?}");
    }
}

#[test]
fn solder_hardens_into_a_step_that_lifts_the_player_and_holds_enemies_back() {
    let rules = with_a_hose("solder", "");
    let mut arena = hosing(&rules, "range", 20.0);
    arena.shoot().state.enemies.truncate(1);
    assert_eq!(arena.hold("", 80).spans(), [("solder-step", 18.0, 22.0)]);
    arena.enemy("scout", 10.0, 1000.0).action = EnemyAction::Chasing;
    assert!(arena.hold("", 120).state.enemies[1].body.position.x >= 22.0);
    arena.hold("right", 36).hold("", 5);
    assert_eq!((arena.feet().y, arena.state.player.body.grounded), (FLOOR + 0.9, true));
    arena.state.enemies.truncate(1);
    assert_eq!(arena.hold("", 200).feet().y, FLOOR);
}

const ACID: &str = r#"
[[status]]
id = "etched"
seconds = 2
stacks = 1
damage_taken = 50

[[surface]]
id = "acid"
name = "Acid"
seconds = 9
inflict = "etched"

[[affix]]
id = "etcher"
name = "Etcher"
family = "potency"
slots = ["gun"]
modifiers = [{ stat = "damage", more = 100, when = [{ target-is = "etched" }] }]
"#;

#[test]
fn a_mod_adds_a_status_and_a_surface() {
    let rules = with_a_hose("acid", ACID);
    let mut arena = Arena::within(&rules, "range", &["weapon:hose", "etcher"]);
    arena.enemy("turret", 6.0, 1000.0);
    assert_eq!(arena.shoot().hold("", 20).shoot().dealt_by("Hose"), [1.0, 1.0 * 2.0 * 1.5]);
}

#[test]
fn a_misspelt_status_or_surface_is_refused_with_its_line() {
    let error = modded(&ACID.replace("inflict = \"etched\"", "inflict = \"eched\"")).unwrap_err();
    assert_eq!(error.line, Some(12));
    assert_eq!(error.cause, "unknown status `eched`; did you mean `etched`?");
    let error = modded(&ACID.replace("seconds = 9", "seconds = 9\nthen = \"frots\"")).unwrap_err();
    assert_eq!(error.cause, "unknown surface `frots`; did you mean `frost`?");
}

#[test]
fn surfaces_that_feed_each_other_come_to_rest_and_never_overlap() {
    let endless = |id: &str, other: &str| {
        format!(
            "[[surface]]\nid = '{id}'\nname = 'X'\nseconds = 1\nthen = '{other}'\n\
             reactions = [{{ meets = '{other}', becomes = '{other}' }}, \
             {{ hit = [], becomes = '{other}' }}]\n"
        )
    };
    let rules = with_a_hose("yin", &(endless("yin", "yang") + &endless("yang", "yin")));
    let mut arena = hosing(&rules, "range", 20.0);
    for round in 0..300 {
        arena.state.enemies[1].body.position.x = 16.0 + (round * 7 % 11) as f32;
        let spans = arena.hold("shoot", 13).spans();
        assert!(!spans.is_empty() && spans.windows(2).all(|it| it[0].2 <= it[1].1), "{spans:?}");
    }
}
