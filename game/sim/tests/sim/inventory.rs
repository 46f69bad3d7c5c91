//! The bag, sockets, drops and cards.

use circuitmind_sim::*;

use crate::arena::{Arena, assert_near};

fn worn(arena: &Arena, slot: Slot) -> Item {
    arena.state.inventory.worn(slot).unwrap().clone()
}

#[test]
fn a_drop_is_compared_and_equipped_where_it_lies() {
    let mut arena = Arena::range(&[]);
    arena.enemy("scout", 3.0, 1000.0);
    arena.shoot().shoot();
    let better = arena.lay("pulse-pistol", 6).clone();
    let comparison = arena.state.card(arena.rules, &better).comparison.unwrap();
    // Five levels at 22% each.
    let change = &comparison.changes[0];
    let estimate = comparison.last_fight.unwrap();
    assert_eq!(
        (change.label.as_str(), change.text.as_str(), change.better),
        ("Gun damage a second", "36 → 76", true)
    );
    assert_eq!((estimate.hits, estimate.before), (2, 18.0));
    assert_near(estimate.after, 18.0 * 2.1);
    arena.hold("equip", 1).events.clear();
    assert_near(arena.shoot().hits()[0].amount, 9.0 * 2.1);
    assert_eq!(arena.state.inventory.bag[0].level, 1);
}

#[test]
fn the_estimate_uses_the_situation_of_each_recorded_hit() {
    let mut arena = Arena::range(&[]);
    arena.enemy("scout", 3.0, 1000.0);
    arena.shoot().shoot().shoot();
    let gun = arena.lay("pulse-pistol", 1);
    gun.affixes.push(RolledAffix::new("ambushing".into(), 50.0));
    let gun = gun.clone();
    let comparison = arena.state.compare(arena.rules, &gun).unwrap();
    assert_eq!(comparison.gained, ["Ambushing"]);
    // Only the first hit found the enemy unharmed.
    assert_near(comparison.last_fight.unwrap().after, 9.0 * 1.5 + 9.0 + 9.0);
}

#[test]
fn an_amplifier_names_the_chips_that_it_affects() {
    let arena =
        Arena::range(&["incendiary=20", "chip:spark-gap", "chip:ember-cell", "chip:flame-vent"]);
    let chips: Vec<_> = arena.state.inventory.chips().cloned().collect();
    let card = arena.state.card(arena.rules, &worn(&arena, Slot::Chest));
    assert_eq!(card.lines[0].text, "Every slotted Thermal chip is 20% more effective");
    assert_eq!(card.lines[0].amplifies, [chips[1].uid, chips[2].uid]);
    assert!(
        arena.state.card(arena.rules, &chips[1]).lines[0].text.starts_with("+1.8 Weapon damage")
    );
}

#[test]
fn a_full_bag_offers_a_swap_or_salvage() {
    let mut arena = Arena::range(&[]);
    for _ in 0..arena.state.inventory.bag_size {
        arena.lay("spark-gap", 1);
        arena.hold("interact", 1).hold("", 1);
    }
    let take = arena.lay("slug-pistol", 3).uid;
    let leave = arena.state.inventory.bag[0].uid;
    assert_eq!(arena.command(Command::PickUp(take)), Some(Refusal::BagFull { item: take }));
    assert_eq!(arena.command(Command::Swap { take, leave }), None);
    assert_eq!((arena.state.inventory.bag[0].uid, arena.state.drops[0].item.uid), (take, leave));
    assert_eq!(arena.command(Command::Salvage(leave)), None);
    assert_eq!((arena.state.drops.len(), arena.state.inventory.scrap), (0, 3));
}

#[test]
fn chips_move_to_a_new_piece_and_change_places() {
    let mut arena = Arena::range(&["chip:spark-gap", "chip:frost-nova"]);
    let chips: Vec<_> = arena.state.inventory.chips().map(|chip| chip.uid).collect();
    let frame = arena.lay("bus-frame", 1).uid;
    arena.command(Command::Equip(frame));
    assert_eq!(arena.state.inventory.socket_of(chips[1]), Some((Slot::Chest, 0)));
    arena.command(Command::Socket { chip: chips[0], slot: Slot::Chest, socket: 0 });
    assert_eq!(arena.state.inventory.socket_of(chips[1]), Some((Slot::Head, 0)));
    assert_eq!(
        arena.command(Command::Socket { chip: chips[0], slot: Slot::Chest, socket: 3 }),
        Some(Refusal::DoesNotFit)
    );
    assert_eq!(
        arena.command(Command::Unequip(worn(&arena, Slot::Gun).uid)),
        Some(Refusal::WeaponNeeded)
    );
}

#[test]
fn a_skill_cools_down_even_out_of_its_socket() {
    let mut arena = Arena::range(&["chip:frost-nova"]);
    let chip = arena.state.inventory.chips().next().unwrap().uid;
    arena.hold("skill", 1).hold("", 60).command(Command::Unequip(chip));
    arena.command(Command::Equip(chip));
    assert!((arena.state.player.skills[0].as_ref().unwrap().remaining - 8.0).abs() < 0.01);
    assert_eq!(arena.hold("skill", 1).count(|event| matches!(event, Event::SkillUsed { .. })), 1);
}

#[test]
fn piled_drops_spread_out() {
    let mut arena = Arena::range(&[]);
    for _ in 0..8 {
        let uid = arena.lay("spark-gap", 1).uid;
        arena.command(Command::PickUp(uid));
        arena.command(Command::Discard(uid));
    }
    let drops = &arena.state.drops;
    assert_eq!(drops.len(), 8);
    assert!(
        drops
            .iter()
            .enumerate()
            .all(|(index, a)| drops[..index].iter().all(|b| a.position.distance(b.position) > 1.8))
    );
}

#[test]
fn leaving_a_rare_behind_warns_once() {
    let mut arena = Arena::range(&[]);
    arena.lay("slug-pistol", 1).rarity = Rarity::Rare;
    arena.state.room.cleared = true;
    let door = arena.state.room.doors[0];
    arena.place(door.position.x, door.position.y).hold("interact", 1);
    assert_eq!(
        (
            arena.count(|event| matches!(event, Event::Refused(Refusal::RareLeftBehind))),
            arena.state.room.depth
        ),
        (1, 0)
    );
    arena.hold("", 1).hold("interact", 1);
    assert_eq!((arena.state.room.depth, arena.state.room.reward), (1, door.reward));
}

#[test]
fn an_item_from_an_absent_mod_is_kept_and_inert() {
    let mut arena = Arena::range(&[]);
    let stranger = arena.lay("slug-pistol", 1);
    stranger.base = "ray-gun".into();
    stranger.affixes = vec![RolledAffix::new("gone".into(), 1.0)];
    let stranger = stranger.clone();
    assert_eq!(arena.state.card(arena.rules, &stranger).name, "ray-gun");
    arena.hold("equip", 1).shoot();
    assert_eq!(
        (worn(&arena, Slot::Gun), arena.count(|event| matches!(event, Event::Fired { .. }))),
        (stranger, 0)
    );
}

#[test]
fn a_chip_with_no_free_socket_is_compared_with_the_one_it_would_replace() {
    let mut arena =
        Arena::range(&["chip:spark-gap", "chip:frost-nova", "chip:drone-bay", "chip:sentry-kit"]);
    let plate = arena.lay("ceramic-plate", 1).clone();
    let slotted = Vec::from_iter(arena.state.inventory.chips().cloned());
    assert_eq!(
        arena.command(Command::Equip(plate.uid)),
        Some(Refusal::NoFreeSocket { chip: plate.uid })
    );
    let Comparison { changes, gained, lost, .. } =
        arena.state.compare_chips(arena.rules, &plate, slotted[0].uid).unwrap();
    assert_eq!((gained, lost), (vec!["Ceramic Plate".to_owned()], vec!["Spark Gap".to_owned()]));
    assert!(changes.iter().any(|change| change.text == "100 → 120"));
    // The third skill has no button.
    let caveats = slotted.iter().map(|chip| arena.state.card(arena.rules, chip).caveat.is_some());
    assert_eq!(caveats.collect::<Vec<_>>(), [false, false, false, true]);
}
