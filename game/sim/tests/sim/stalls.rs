//! Merchants, benches, shrines and bargains.

use circuitmind_sim::*;

use crate::arena::{Arena, assert_near, start};
use crate::objectives::RULES;

const MERCHANT: f32 = 5.5;
const BENCH: f32 = 10.5;

fn shop(gear: &[&str], tier: u8) -> Arena<'static> {
    let start = Start { room: Some("t-shop".into()), tier, ..start(gear) };
    let mut state = State::starting(&RULES, 1, &start).unwrap();
    state.inventory.scrap = 1000;
    Arena { rules: &RULES, state, events: Vec::new() }
}

/// The player stands at the stall that a cleared room has given.
fn rewarded(reward: Reward) -> Arena<'static> {
    let mut arena = Arena::within(&RULES, "t-vault", &[]);
    arena.hold("", 250).state.enemies.clear();
    arena.state.room.reward = reward;
    arena.place(10.5, 1.0).hold("", 1);
    arena
}

#[test]
fn a_merchant_sells_for_its_price_within_reach_and_once() {
    let mut arena = shop(&[], 0);
    let offer = arena.state.room.stalls[0].offers[0].clone();
    // A list price, and 9% for each of two levels.
    let list = [40.0, 60.0, 110.0, 190.0][offer.item.rarity as usize];
    assert_eq!(offer.scrap, (list * 1.18_f32).round() as u32);
    let buy = Command::Buy(offer.item.uid);
    assert_eq!(arena.command(buy), Some(Refusal::OutOfReach));
    arena.place(MERCHANT, 1.0).hold("interact", 1).state.inventory.scrap = offer.scrap - 1;
    assert_eq!(arena.count(|event| matches!(event, Event::StallOpened(0))), 1);
    assert_eq!(arena.command(buy), Some(Refusal::NotEnoughScrap));
    arena.state.inventory.scrap += 1;
    assert_eq!((arena.command(buy), arena.command(buy)), (None, Some(Refusal::OutOfReach)));
    assert_eq!((arena.state.inventory.scrap, &arena.state.inventory.bag), (0, &vec![offer.item]));
    assert_eq!(arena.state.room.stalls[0].offers.len(), 4);
}

#[test]
fn a_reroll_keeps_what_is_locked_and_each_use_costs_more() {
    let mut arena = shop(&["berserkers", "terminating", "piercing"], 0);
    let gun = |arena: &Arena| arena.state.inventory.worn(Slot::Gun).unwrap().clone();
    let before = gun(&arena);
    let craft = |craft| Command::Craft { item: before.uid, craft };
    assert_eq!(arena.command(craft(Craft::Reroll)), Some(Refusal::OutOfReach));
    arena.place(BENCH, 1.0);
    for step in [Craft::Lock(1), Craft::Reroll, Craft::Upgrade] {
        assert_eq!(arena.command(craft(step)), None);
    }
    let after = gun(&arena);
    assert_eq!((after.affixes.len(), after.level), (3, 2));
    assert_eq!(after.affixes[0], RolledAffix { locked: true, ..before.affixes[1].clone() });
    assert!(after.affixes[1..].iter().any(|new| !before.affixes.contains(new)));
    assert_eq!(arena.state.inventory.scrap, 1000 - 30 - 50 - 45);
    assert_eq!(arena.command(craft(Craft::Upgrade)), Some(Refusal::UpToDate));
    assert_eq!(arena.command(craft(Craft::Lock(9))), Some(Refusal::DoesNotFit));
    assert_eq!(arena.command(craft(Craft::Lock(1))), None);
    assert_eq!(arena.command(craft(Craft::Lock(2))), Some(Refusal::LastLooseAffix));
}

#[test]
fn a_shrine_gives_one_of_three() {
    let mut arena = rewarded(Reward::Choice);
    let offers: Vec<_> = arena.state.room.stalls[0].offers.iter().map(|it| it.item.uid).collect();
    assert_eq!(offers.len(), 3);
    assert_eq!(arena.command(Command::Buy(offers[1])), None);
    assert_eq!(arena.command(Command::Buy(offers[0])), Some(Refusal::OutOfReach));
    assert_eq!(arena.state.focus(), None);
}

#[test]
fn a_bargain_takes_maximum_hp_for_good_and_a_saved_run_keeps_it_all() {
    let mut arena = rewarded(Reward::Bargain);
    let resumed = |state: &State| {
        let saved = serde_json::to_string(&state.checkpoint()).unwrap();
        let start = Start { resume: serde_json::from_str(&saved).unwrap(), ..Start::default() };
        State::starting(&RULES, 0, &start).unwrap()
    };
    assert_eq!(resumed(&arena.state).room, arena.state.room);
    let before = arena.state.player.max_hp;
    let item = arena.state.room.stalls[0].offers[0].item.clone();
    assert!(item.rarity >= Rarity::Rare && item.level == 4);
    arena.command(Command::Buy(item.uid));
    arena.command(Command::Salvage(item.uid));
    assert_near(resumed(&arena.state).player.max_hp, 0.88 * before);
}

#[test]
fn the_third_tier_raises_prices_by_a_quarter_and_cuts_repairs() {
    let [plain, dear] = [2, 3].map(|tier| {
        let mut arena = shop(&[], tier);
        arena.state.player.hp = 10.0;
        arena.place(15.5, 1.0).hold("interact", 1);
        (arena.state.room.stalls[0].offers[0].scrap as f32, arena.state.player.hp)
    });
    assert!((dear.0 - 1.25 * plain.0).abs() <= 1.0);
    assert_eq!((plain.1, dear.1), (60.0, 47.5));
}
