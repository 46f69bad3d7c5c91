//! The shop, the tree and checkpoints, against the game's own data and the real simulation.

use circuitmind_career::{Career, Command, Kind, Refusal, Shortfall, Tally, Ware, apply, start};
use circuitmind_sim::{
    Bot, Buttons, Event, Item, Outcome, RolledAffix, Rules, Slot, Start, State, Uid, step,
};

use crate::content::Content;
use crate::packs::packs;

fn content() -> Content {
    Content::load(packs(&[]).unwrap().into()).unwrap()
}

fn with_mod(files: &[(&str, &str)]) -> anyhow::Result<Content> {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        ferrite::asset::write_atomically(folder.path().join("extra").join(path), text).unwrap();
    }
    Content::load(packs(&[folder.path().join("extra")])?.into())
}

fn rich(credits: u64) -> Career {
    ferrite::With::with(Career::default(), |career| career.earn(credits))
}

fn ware<'a>(content: &'a Content, base: &str, name: &str) -> &'a Ware {
    content.shop.wares.iter().find(|ware| ware.base == base && ware.name == name).unwrap()
}

impl Content {
    fn apply(&self, career: &mut Career, command: Command) -> Result<(), Refusal> {
        apply(&self.shop, &self.tree, career, &command)
    }
}

fn too_dear(name: &str, credits: u64) -> Result<(), Refusal> {
    Err(Refusal::TooDear { name: name.into(), shortfall: Shortfall(credits) })
}

fn play_until(rules: &Rules, state: &mut State, done: impl Fn(&State) -> bool) {
    let mut bot = Bot::new(1);
    while !done(state) {
        assert!(state.outcome.is_none() && state.tick < 100_000);
        state.player.hp = state.player.hp.max(50.0);
        step(rules, state, &bot.input(rules, state));
    }
}

#[test]
fn every_weapon_has_four_skins_and_a_first_run_affords_a_skin_and_a_node() {
    let content = content();
    let mut career = Career::default();
    let wares = || content.shop.wares.iter();
    let weapons = wares().filter(|ware| matches!(ware.kind, Kind::Weapon(_)));
    assert!(weapons.clone().count() >= 8);
    for weapon in weapons {
        let skins = wares().filter(|ware| ware.base == weapon.base && ware.skin().is_some());
        assert!(skins.count() >= 4, "{}", weapon.name);
    }
    content.shop.settle(&Tally::default(), &mut career);
    content.apply(&mut career, Command::Buy(content.shop.wares[1].key.clone())).unwrap();
    content.apply(&mut career, Command::Unlock(content.tree.nodes[0].id.clone())).unwrap();
}

#[test]
fn a_purchase_is_whole_or_nothing_and_is_charged_once() {
    let content = content();
    let mut career = rich(59);
    let buy = || Command::Buy(ware(&content, "pulse-pistol", "Hazard").key.clone());
    assert_eq!((content.apply(&mut career, buy()), &career), (too_dear("Hazard", 1), &rich(59)));
    career.earn(6);
    let twice = [(); 2].map(|()| content.apply(&mut career, buy()));
    assert_eq!(twice, [Ok(()), Err(Refusal::Owned("Hazard".into()))]);
    assert_eq!((career.credits, career.owned.len()), (5, 1));
    assert_eq!(
        content.shop.worn_skins(&career)["pulse-pistol"],
        "skins/pulse-pistol/hazard.skin.toml"
    );
    assert!(!ware(&content, "arc-blade", "Hazard").is_owned(&career));
}

#[test]
fn a_run_begins_with_what_was_bought_and_unlocked() {
    let content = content();
    let mut career = rich(5000);
    for ware in ["scatter-gun", "sentry-kit"] {
        content.apply(&mut career, Command::Buy(ware.into())).unwrap();
    }
    content.apply(&mut career, Command::Unlock("extra-plating".into())).unwrap();
    let state =
        State::starting(&content.rules, 1, &start(&content.shop, &content.tree, &career)).unwrap();
    assert_eq!(state.inventory.worn(Slot::Gun).unwrap().base, "scatter-gun");
    assert_eq!(
        state.inventory.chips().map(|chip| chip.base.as_str()).collect::<Vec<_>>(),
        ["sentry-kit"]
    );
    assert_eq!(state.player.hp, State::new(&content.rules, 1).player.hp + 4.0);
}

#[test]
fn a_won_run_pays_by_the_price_list_and_the_first_run_bonus_comes_once() {
    let content = content();
    let mut career = Career::default();
    let mut state = State::new(&content.rules, 1);
    let summary = &mut state.summary;
    summary.kills = 100;
    summary.rooms = 20;
    summary.bosses = 3;
    summary.scrap_earned = 455;
    state.outcome = Some(Outcome::Won);
    let totals = [(); 2].map(|()| content.shop.settle(&Tally::of(&state), &mut career).total());
    assert_eq!((totals, career.credits, career.records.wins), ([755, 605], 1360, 2));
}

#[test]
fn nodes_open_in_order_and_a_refund_takes_only_what_hung_from_it() {
    let content = content();
    let mut career = rich(1400);
    let too_soon = content.apply(&mut career, Command::Unlock("quick-feed".into()));
    assert_eq!(too_soon, Err(Refusal::Unreached("Quick Feed".into())));
    for id in [
        "trued-barrel",
        "quick-feed",
        "long-lens",
        "jump-shot",
        "tracer-round",
        "bank-shot",
        "hard-point",
    ] {
        content.apply(&mut career, Command::Unlock(id.into())).unwrap();
    }
    assert_eq!(
        content.apply(&mut career, Command::Unlock("missile-rack".into())),
        too_dear("Missile Rack", 7490)
    );
    // Hard Point is still joined by the other side.
    content.apply(&mut career, Command::Refund("long-lens".into())).unwrap();
    assert_eq!((career.credits, career.nodes.contains_key("hard-point")), (10 + 160 + 280, true));
    content.apply(&mut career, Command::Refund("trued-barrel".into())).unwrap();
    assert_eq!(career, rich(1400));
}

/// Everything that a player could notice of one step. A rule that merely fires is not enough.
fn noticed(state: &State, events: &[Event]) -> impl PartialEq + use<> {
    let enemies: Vec<_> =
        state.enemies.iter().map(|enemy| (enemy.body.position, enemy.hp)).collect();
    let drops: Vec<_> = state.drops.iter().map(|drop| drop.item.rarity).collect();
    let hits = events.iter().filter(|event| matches!(event, Event::Hit(_))).count();
    let player = &state.player;
    (player.body.position, player.hp, player.barrier, state.inventory.scrap, enemies, drops, hits)
}

/// Plays the same inputs with `perk` and without it, on top of the nodes that lead to it.
fn changes_play(rules: &Rules, perk: &str, before: &[circuitmind_sim::Id]) -> bool {
    // The bot plays for the run without the perk, so it never tries a second dash or a jump in the
    // air. A masher does.
    let mash = |tick: u32| Buttons {
        right: true,
        jump: tick % 20 < 10,
        dash: tick % 16 < 8,
        ..Buttons::default()
    };
    (0..=60).any(|seed| {
        let start =
            |perks| State::starting(rules, seed, &Start { perks, ..Start::default() }).unwrap();
        let mut plain = start(before.to_vec());
        let mut gifted = start([before, &[perk.into()]].concat());
        let mut bot = Bot::new(seed);
        while plain.outcome.is_none() && plain.tick < if seed == 0 { 300 } else { 20_000 } {
            let input = if seed == 0 { mash(plain.tick).into() } else { bot.input(rules, &plain) };
            let events = [step(rules, &mut plain, &input), step(rules, &mut gifted, &input)];
            if noticed(&plain, &events[0]) != noticed(&gifted, &events[1]) {
                return true;
            }
        }
        false
    })
}

#[test]
fn each_of_more_than_forty_nodes_changes_play_and_an_inert_one_does_not() {
    let Content { rules, tree, .. } = content();
    assert!(tree.nodes.len() >= 40);
    let parent = |node: &usize| tree.links.iter().find(|link| link.to == *node)?.from;
    let inert = (0..tree.nodes.len()).filter(|node| {
        let before: Vec<_> = std::iter::successors(parent(node), parent)
            .map(|it| tree.nodes[it].id.clone())
            .collect();
        !changes_play(&rules, &tree.nodes[*node].id, &before)
    });
    assert_eq!(inert.map(|node| tree.nodes[node].id.as_str()).collect::<Vec<_>>(), [""; 0]);
    assert!(!changes_play(&rules, "no-such-perk", &[]));
}

const PERK: &str = r#"
[[perk]]
id = "padding"
name = "Padding"
modifiers = [{ stat = "max-hp", flat = 5 }]
look = { ring = 5, degrees = 0, cost = 25, glyph = "shield", after = ["trued-barrel"] }
"#;

#[test]
fn a_mod_adds_a_node_and_what_was_paid_for_it_outlives_the_mod() {
    let modded = with_mod(&[("data/extra.toml", PERK)]).unwrap();
    let mut career = rich(65);
    for id in ["trued-barrel", "padding"] {
        modded.apply(&mut career, Command::Unlock(id.into())).unwrap();
    }
    let plain = content();
    assert_eq!(start(&plain.shop, &plain.tree, &career).perks, ["trued-barrel"]);
    plain.apply(&mut career, Command::ResetTree {}).unwrap();
    assert_eq!(career, rich(65));
}

#[test]
fn mistakes_in_a_mods_tree_or_prices_are_named() {
    let cases = [
        ("data/extra.toml", PERK.replace("trued-barrel", "true-barrel"), "`true-barrel`"),
        ("data/extra.toml", PERK.replace("trued-barrel", "padding"), "no chain"),
        ("data/extra.toml", PERK.replace("cost", "price"), "perk `padding`: unknown field `price`"),
        ("data/extra.toml", PERK.replace("ring = 5", "ring = 0"), "`ring`"),
        (
            "shop/extra.toml",
            "version = 1\n[gear]\nspud-gun = 5".to_owned(),
            "shop/extra.toml: there is no weapon or chip",
        ),
        ("shop/extra.toml", "version = 1\n[skins]\nHazard = -5".to_owned(), "shop/extra.toml:3"),
    ];
    for (path, text, wanted) in cases {
        let error = format!("{:#}", with_mod(&[(path, &text)]).err().unwrap());
        assert!(error.contains(wanted), "{error}");
    }
}

fn resumed(rules: &Rules, state: &State) -> State {
    let text = serde_json::to_string(&state.checkpoint().unwrap()).unwrap();
    State::starting(
        rules,
        999,
        &Start { resume: serde_json::from_str(&text).unwrap(), ..Start::default() },
    )
    .unwrap()
}

#[test]
fn a_checkpoint_gives_back_the_room_the_loot_and_the_dice() {
    let rules = content().rules;
    let mut state = State::new(&content().rules, 3);
    let moments: [fn(&State) -> bool; 2] =
        [|state| state.room.depth == 2, |state| state.room.cleared];
    for moment in moments {
        play_until(&rules, &mut state, moment);
        assert_eq!(resumed(&rules, &state).checkpoint(), state.checkpoint());
    }
    play_until(&rules, &mut state, |state| !state.enemies.is_empty());
    assert_eq!(state.checkpoint(), None);
}

#[test]
fn items_and_a_room_from_an_absent_mod_are_kept_and_the_run_goes_on() {
    let rules = content().rules;
    let mut state = State::new(&rules, 3);
    let affixes = vec![RolledAffix::new("mod-affix".into(), 7.0)];
    let chip = Item {
        base: "mod-chip".into(),
        affixes,
        ..Item::plain(&rules, Uid(900), "ember-cell", 1).unwrap()
    };
    state.inventory.bag.push(chip.clone());
    let text = serde_json::to_string(&state.checkpoint().unwrap()).unwrap();
    let text = text
        .replace("pulse-pistol", "mod-gun")
        .replace(&format!("\"{}\"", state.room.id), "\"mod-room\"");
    let start = Start { resume: serde_json::from_str(&text).unwrap(), ..Start::default() };

    let state = resumed(&rules, &State::starting(&rules, 0, &start).unwrap());
    let bag = &state.inventory.bag;
    assert_eq!((bag.len(), &bag[0], bag[1].base.as_str()), (2, &chip, "mod-gun"));
    assert_eq!(state.inventory.worn(Slot::Gun).unwrap().base, "pulse-pistol");
    play_until(&rules, &mut state.clone(), |state| state.room.depth == 1);
}
