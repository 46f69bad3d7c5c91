//! Feats, the codex, tiers and keystones, against the game's own data.

use circuitmind_sim::{Id, Start};
use serde_json::json;

use crate::ledger::MOST_KEYS;
use crate::tests::{rules_with, shop_and_tree, shop_and_tree_of};
use crate::*;

const FEATS: &str = r#"
[[feat]]
id = "juggler"
name = "Juggler"
text = "Juggle 10 times"
count = "juggle:ball"
goal = 10
unlocks = ["keen", "ember-cell"]

[[feat]]
id = "showman"
name = "Showman"
text = "Juggle 7 times in one run"
count = "juggle:ball"
goal = 7
in_one_run = true
unlocks = ["keen"]
"#;

fn run_of(deeds: &[(&str, u32)]) -> Tally {
    let ledger = deeds.iter().map(|&(key, count)| (key.into(), count)).collect();
    Tally { ledger, ..Tally::default() }
}

fn is_not_for_turning_up(feat: &Feat) -> bool {
    feat.count != "run"
}

fn win_at(tier: u8) -> Tally {
    Tally { won: true, tier, ..run_of(&[("win", 1)]) }
}

#[test]
fn a_feat_counts_over_the_career_or_in_one_run_and_is_announced_and_paid_once() {
    let (mut shop, tree) = shop_and_tree_of(&rules_with(FEATS));
    shop.goals.feats.retain(is_not_for_turning_up);
    let rates = json!({
        "kill": 0, "room": 0, "boss": 0, "victory": 0, "hundred_scrap": 0, "first_run": 0,
        "feat": 25,
    });
    shop.earnings = serde_json::from_value(rates).unwrap();
    let mut career = Career::default();
    let lock = |career: &Career| shop.goals.lock_on(&"keen".into(), career).map(|feat| feat.goal);
    assert!(lock(&career).is_some());

    let payouts =
        [6, 3, 1, 7, 7].map(|it| shop.settle(&run_of(&[("juggle:ball", it)]), &mut career));
    let announced = payouts.each_ref().map(|payout| payout.gains.feats.join(" "));
    assert_eq!(announced, ["", "", "juggler", "showman", ""]);
    assert_eq!(payouts.each_ref().map(Payout::total), [0, 0, 25, 25, 0]);
    let unlocks = payouts[2].gains.unlocks.iter().map(|it| (it.name.as_str(), it.kind));
    assert_eq!(Vec::from_iter(unlocks), [("Keen", "affix"), ("Ember Cell", "chip")]);
    assert_eq!(start(&shop, &tree, &career).feats, ["juggler", "showman"]);
    assert_eq!(lock(&career), None);

    // Without the mod they are kept, and do nothing.
    let (mut shop, tree) = shop_and_tree();
    shop.goals.feats.retain(is_not_for_turning_up);
    shop.settle(&Tally::default(), &mut career);
    assert_eq!(start(&shop, &tree, &career), Start::default());
    assert_eq!((career.feats.len(), career.total("juggle:ball")), (2, 24));
}

#[test]
fn a_full_ledger_takes_only_what_a_feat_counts() {
    let (shop, _) = shop_and_tree_of(&rules_with(FEATS));
    let mut career = Career::default();
    let keys = (0..3 * MOST_KEYS).map(|number| (format!("deed{number}").into(), 1));
    let ledger = keys.chain([("a".repeat(500).into(), 1)]).collect();
    shop.settle(&Tally { ledger, ..Tally::default() }, &mut career);
    shop.settle(&run_of(&[("juggle:ball", 4), ("juggle:axe", 4), ("deed0", 2)]), &mut career);
    assert_eq!(career.ledger.totals.len(), MOST_KEYS + 1);
    assert_eq!(["juggle:ball", "juggle:axe", "deed0"].map(|key| career.total(key)), [4, 0, 3]);
    assert!(career.ledger.totals.keys().all(|key| key.len() < 500));
}

#[test]
fn the_codex_tells_of_each_thing_once() {
    let (shop, _) = shop_and_tree();
    let mut career = Career::default();
    let known = shop.goals.codex.iter().filter(|entry| entry.is_known(&career));
    let known: Vec<_> = known.map(|entry| entry.id.as_str()).collect();
    assert_eq!(known, ["board", "arc-blade", "pulse-pistol"]);

    let deeds = [("met:mite", 9), ("kill:mite", 8), ("met:foreman", 1), ("surface:oil", 1)];
    let [first, second] = [(); 2].map(|()| shop.settle(&run_of(&deeds), &mut career).gains.codex);
    let told = first.iter().map(|entry| (entry.chapter, entry.id.as_str(), entry.count(&career)));
    let expected = [
        (Chapter::Enemies, "mite", 16),
        (Chapter::Bosses, "foreman", 0),
        (Chapter::Surfaces, "oil", 0),
    ];
    assert_eq!((Vec::from_iter(told), second), (expected.to_vec(), Vec::new()));
}

#[test]
fn a_win_opens_the_next_tier_and_no_other() {
    let (shop, tree) = shop_and_tree();
    let mut career = Career::default();
    let choose = |tier, career: &mut Career| apply(&shop, &tree, career, &Command::Tier(tier));
    assert_eq!(choose(1, &mut career), Err(Refusal::TierClosed(1)));
    let lost = Tally { tier: 1, ..Tally::default() };
    let runs = [Tally::default(), win_at(0), win_at(0), lost, win_at(1), win_at(0)];
    let opened = runs.map(|run| shop.settle(&run, &mut career).gains.tier);
    assert_eq!(opened, [None, Some(1), None, None, Some(2), None]);
    assert_eq!(choose(3, &mut career), Err(Refusal::TierClosed(3)));
    choose(2, &mut career).unwrap();
    assert_eq!(start(&shop, &tree, &career).tier, 2);

    career.tier = 200;
    assert_eq!(start(&shop, &tree, &career).tier, 2);
    shop.settle(&win_at(10), &mut career);
    assert_eq!(choose(11, &mut career), Err(Refusal::NoSuchTier(11)));
}

#[test]
fn each_tier_adds_a_share_to_the_pay_for_play() {
    let (shop, _) = shop_and_tree();
    let run = Tally { kills: 70, rooms: 10, ..win_at(4) };
    let lines = shop.settle(&run, &mut Career::default()).lines;
    // Four times 5% of 70 + 80 + 150.
    assert_eq!(lines[3..], [("Tier", 60), ("First run", 150)]);
}

#[test]
fn records_from_before_the_ledger_count_toward_feats_and_tiers() {
    let (mut shop, tree) = shop_and_tree();
    shop.goals.feats.retain(is_not_for_turning_up);
    let records = json!({ "runs": 9, "wins": 2, "kills": 1500, "most_rooms": 18 });
    let mut career: Career = serde_json::from_value(json!({ "records": records })).unwrap();
    let done = ["cold-boot", "warmed-up", "unsupervised", "slagged", "overdue"].map(Id::from);
    assert_eq!(start(&shop, &tree, &career).feats, done);
    assert_eq!(shop.goals.open_tier(&career), 1);

    let run = Tally { won: true, kills: 5, ..run_of(&[("win", 1), ("kill", 5), ("boss", 3)]) };
    let announced = shop.settle(&run, &mut career).gains.feats;
    assert_eq!(announced, [&done[..], &["root-shell".into()]].concat());
    let totals = ["kill", "win", "boss", "kill:smelter"].map(|key| career.total(key));
    assert_eq!(totals, [1505, 3, 9, 2]);
}

#[test]
fn an_earlier_profile_keeps_keystones_that_now_exclude_each_other() {
    let (shop, tree) = shop_and_tree();
    let nodes = json!({ "missile-rack": 320, "flash-point": 320, "firewall": 320 });
    let mut career: Career = serde_json::from_value(json!({ "nodes": nodes })).unwrap();
    let perks = |career: &Career| start(&shop, &tree, career).perks;
    let hold =
        |id: &str, career: &mut Career| apply(&shop, &tree, career, &Command::Hold(id.into()));
    assert_eq!(perks(&career), ["missile-rack", "firewall"]);
    hold("flash-point", &mut career).unwrap();
    assert_eq!(perks(&career), ["flash-point", "firewall"]);
    assert_eq!(hold("wingmate", &mut career), Err(Refusal::Locked("Wingmate".into())));
    assert_eq!(hold("quick-feed", &mut career), Err(Refusal::NoChoice("Quick Feed".into())));

    apply(&shop, &tree, &mut career, &Command::Refund("flash-point".into())).unwrap();
    assert_eq!(perks(&career), ["missile-rack", "firewall"]);
    apply(&shop, &tree, &mut career, &Command::ResetTree {}).unwrap();
    assert_eq!(career, Career { credits: 960, ..Career::default() });
}

#[test]
fn every_keystone_has_a_rival_and_every_feat_adds_something_of_its_own() {
    let (shop, tree) = shop_and_tree();
    for node in tree.nodes.iter().filter(|node| node.keystone) {
        let rivals = tree.nodes.iter().filter(|it| it.group.is_some() && it.group == node.group);
        assert!(rivals.count() > 1, "{}", node.id);
    }
    let mut unlocked = std::collections::BTreeSet::new();
    for feat in &shop.goals.feats {
        assert!(!feat.unlocks.is_empty(), "{}", feat.id);
        assert!(feat.unlocks.iter().all(|it| unlocked.insert(&it.id)), "{}", feat.id);
    }
}

#[test]
fn each_of_the_first_twenty_runs_unlocks_something_however_it_goes() {
    let (shop, _) = shop_and_tree();
    let mut career = Career::default();
    let unlocks =
        [(); 21].map(|()| shop.settle(&Tally::default(), &mut career).gains.unlocks.len());
    assert_eq!(unlocks[..], [&[1; 20][..], &[0]].concat());
}
