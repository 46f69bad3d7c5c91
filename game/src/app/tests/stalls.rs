//! Merchants, benches, shrines and bargains, driven through the input layer.

use circuitmind_sim::{Buttons, Focus, Offer, Replay, Stall, StallKind};
use ferrite::asset::write_atomically;

use super::*;

impl Player {
    /// In the service bay, which has a merchant and then a bench.
    fn in_the_bay(mods: &[std::path::PathBuf]) -> Self {
        let mut player = Self::with_mods(Screen::Playing, mods);
        let start = Start { room: Some("service-bay".into()), ..Start::default() };
        let run = Run::new(player.game.content.rules.clone(), 1, &start).unwrap();
        player.game.stage(run, true).unwrap();
        player
    }

    fn walk_to(&mut self, kind: StallKind) {
        let index = self.game.run.state.room.stalls.iter().position(|stall| stall.kind == kind);
        self.input.set(Key::KeyD, true);
        while self.game.run.state.focus() != index.map(Focus::Stall) {
            assert!(self.game.run.state.tick < 1000);
            self.wait(1);
        }
        self.input.set(Key::KeyD, false);
        self.wait(10);
    }

    fn open(&mut self, kind: StallKind) {
        self.walk_to(kind);
        self.keys(&[Key::KeyE]);
        self.settle();
    }

    /// With a stall of these offers where the player stands, and its screen up.
    fn at_a_stall(kind: StallKind, offers: Vec<Offer>, scrap: u32) -> Self {
        let mut player = Self::in_the_bay(&[]);
        let state = &mut player.game.run.state;
        let position = state.player.body.position;
        state.room.stalls = vec![Stall { kind, position, offers, uses: 0 }];
        state.inventory.scrap = scrap;
        player.pad(&[Pad::North]);
        player.settle();
        player
    }

    fn scrap(&self) -> u32 {
        self.game.run.state.inventory.scrap
    }
}

fn guns(scrap: u32, max_hp: f32) -> Vec<Offer> {
    (901..=903).map(|uid| Offer { item: gun(uid, Rarity::Magic), scrap, max_hp }).collect()
}

#[test]
fn a_merchant_sells_to_keys_pad_and_mouse_while_time_stands_still() {
    let mut player = Player::at_a_stall(StallKind::Merchant, guns(60, 0.0), 130);
    let tick = player.game.run.state.tick;
    player.assert_page_reads("Replaces Pulse Pistol");
    player.pad(&[Pad::DpadRight, Pad::West]);
    assert_eq!((player.bag(), player.scrap()), (vec![902], 70));
    player.click("BUY AND EQUIP");
    assert_eq!((player.worn(Slot::Gun).uid, player.scrap()), (Uid(903), 10));
    player.assert_page_reads("NEED 50 MORE");
    player.keys(&[Key::Enter]);
    assert_eq!((player.worn(Slot::Gun).uid, player.scrap()), (Uid(903), 10));
    assert_eq!((player.game.screen.name(), player.game.run.state.tick), ("merchant", tick));
    player.keys(&[Key::Escape]);
    assert_eq!(player.game.screen.name(), "combat");
}

#[test]
fn a_shrine_gives_one_and_it_is_worn_even_with_a_full_bag() {
    let mut player = Player::at_a_stall(StallKind::Shrine, guns(0, 0.0), 0);
    for index in 0..player.game.run.state.inventory.bag_size as u32 {
        player.give(gun(800 + index, if index == 2 { Rarity::Common } else { Rarity::Rare }));
    }
    player.keys(&[Key::ArrowRight, Key::Enter]);
    let floor: Vec<_> = player.game.run.state.drops.iter().map(|drop| drop.item.uid).collect();
    assert_eq!(floor, [Uid(802)]);
    assert_eq!(player.worn(Slot::Gun).uid, Uid(902));
    assert!(player.game.run.state.room.stalls[0].is_spent());
    assert_eq!(player.game.screen.name(), "combat");
}

#[test]
fn a_chip_with_no_free_socket_is_bought_and_the_inventory_asks_where_it_goes() {
    let offer = Offer { item: chip(901), scrap: 5, max_hp: 0.0 };
    let mut player = Player::at_a_stall(StallKind::Merchant, vec![offer], 5);
    let mut uid = 800;
    while player.game.run.state.inventory.free_socket().is_some() {
        uid += 1;
        player.give(chip(uid));
        player.game.give_paused(circuitmind_sim::Command::Equip(Uid(uid))).unwrap();
    }
    player.assert_page_reads("No socket is free");
    player.keys(&[Key::Enter]);
    assert_eq!((player.game.screen.name(), player.bag()), ("inventory", vec![901]));
}

#[test]
fn a_bargain_names_its_price_and_asks_before_it_is_paid() {
    let mut player = Player::at_a_stall(StallKind::Bargain, guns(0, 25.0), 0);
    let before = player.game.run.state.player.max_hp;
    player.assert_page_reads(&format!("{before} → {}", (0.75 * before).round()));
    player.keys(&[Key::Enter, Key::Enter]);
    assert_eq!(player.game.run.state.player.max_hp, before, "a second press says no");
    player.keys(&[Key::Enter, Key::ArrowLeft, Key::Enter]);
    assert_eq!(player.game.run.state.player.max_hp, 0.75 * before);
    assert_eq!((player.worn(Slot::Gun).uid, player.game.screen.name()), (Uid(901), "combat"));
}

#[test]
fn a_bench_locks_an_affix_rerolls_the_rest_and_shows_what_was_lost() {
    let mut player = Player::at_a_stall(StallKind::Bench, Vec::new(), 1000);
    player.assert_page_reads("It has no affix that could change");
    let rules = player.game.run.rules.clone();
    let other = rules.affixes().find(|it| it.unique_to().is_none() && it.id != "terminating");
    let other = other.unwrap();
    let mut item = Item { level: 0, ..gun(901, Rarity::Rare) };
    // An absent mod's affix has no line, so lines and affixes are counted differently.
    item.affixes.insert(0, RolledAffix::new("of-an-absent-mod".into(), 0.0));
    item.affixes.push(RolledAffix::new(other.id.clone(), 0.0));
    player.give(item);
    player.game.open_stall(0);
    player.settle();
    let item = |player: &Player| player.game.run.state.inventory.bag[0].clone();

    player.pad(&[Pad::DpadDown; 8]);
    player.click("Lock Terminating");
    let locks: Vec<_> = item(&player).affixes.iter().map(|it| it.locked).collect();
    assert_eq!((locks, player.scrap()), (vec![false, true, false], 970));
    player.assert_page_reads("One affix has to stay unlocked");

    player.pad(&[Pad::DpadLeft, Pad::South, Pad::South]);
    assert_eq!(player.scrap(), 920, "40, and a quarter more for the second piece of work");
    player.assert_page_reads(&format!("BEFORE THE REROLL | {}:", other.name));
    player.assert_page_reads("NEW");
    player.pad(&[Pad::DpadDown, Pad::South]);
    assert_eq!(item(&player).level, player.game.run.state.drop_level(&rules));
}

#[test]
fn what_is_bought_and_crafted_is_saved_at_once_and_replays() {
    let folder = tempfile::tempdir().unwrap();
    let mut tuning: toml::Table =
        include_str!("../../../../assets/data/tuning.toml").parse().unwrap();
    tuning["trade"]["prices"] = vec![0; 4].into();
    tuning["trade"]["reroll"] = 0.into();
    write_atomically(folder.path().join("data/tuning.toml"), tuning.to_string()).unwrap();
    let mut player = Player::in_the_bay(&[folder.path().to_owned()]);
    player.open(StallKind::Merchant);
    let bought = player.game.run.state.room.stalls[0].offers[0].item.clone();
    player.keys(&[Key::Enter, Key::Escape]);
    player.open(StallKind::Bench);
    player.click(&bought.name(&player.game.run.rules));
    player.click("Reroll");
    assert_eq!(player.game.run.state.room.stalls[1].uses, 1);
    player.assert_page_reads("BEFORE THE REROLL");

    let Game { run, store, .. } = &mut player.game;
    let saved = store.get().exact_run(&run.rules).unwrap();
    let (replayed, _) = Replay::from_json(&run.recording()).unwrap().play(&run.rules).unwrap();
    assert!(replayed.inventory.is_worn(bought.uid));
    assert_eq!([replayed.hash(), saved.state.hash()], [run.state.hash(), run.state.hash()]);
}

#[test]
fn no_stall_opens_for_a_bot_or_in_a_replay() {
    let mut player = Player::in_the_bay(&[]);
    player.walk_to(StallKind::Merchant);
    let events = player.game.spectate(&Buttons { interact: true, ..Buttons::default() }.into());
    assert!(matches!(events.unwrap()[..], [.., circuitmind_sim::Event::StallOpened(0)]));
    assert_eq!(player.game.screen.name(), "combat");

    let run = &mut player.game.run;
    let (ticks, rules) = (run.state.tick, run.rules.clone());
    let replay = Replay::from_json(&run.recording()).unwrap();
    player.game.watch("A bot".into(), replay, rules).unwrap();
    player.wait(ticks + 10);
    assert_eq!((player.game.screen.name(), player.game.run.state.tick), ("replay", ticks));
}

#[test]
fn a_stalls_page_cannot_leave_the_run_or_name_what_is_not_there() {
    for call in ["'open', 'shop'", "'restart'", "'take', 5000", "'lock', 5000, 0", "'reroll'"] {
        let folder = tempfile::tempdir().unwrap();
        let page = format!("<script>engine.call({call})</script>");
        write_atomically(folder.path().join("ui/merchant.html"), page).unwrap();
        let mut player = Player::in_the_bay(&[folder.path().to_owned()]);
        player.game.open_stall(0);
        player.wait(2);
        let complaints = player.game.notices.complaints();
        assert!(complaints.len() == 1 && complaints[0].contains("engine.call("), "{call}");
        assert_eq!(player.game.screen.name(), "merchant");
    }
}
