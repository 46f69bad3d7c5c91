//! What holds for any build. Seeded, so that a failure names the case that repeats it.

use std::collections::BTreeSet;

use circuitmind_sim::*;

use crate::arena::{Arena, GAME};

/// A linear congruential generator, with Knuth's constants.
struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % count
    }

    fn pick<T>(&mut self, choices: impl Iterator<Item = T>) -> T {
        let mut choices: Vec<_> = choices.collect();
        choices.swap_remove(self.below(choices.len()))
    }
}

/// Up to 60 affixes and 12 chips, in any room.
fn random_build(seed: u64) -> State {
    let mut dice = Dice(seed);
    let start = Start {
        room: Some(dice.pick(GAME.rooms()).id.clone()),
        weapon: Some(
            dice.pick(["slug-pistol", "flak-cannon", "needle-pistol", "heat-cleaver"].into_iter())
                .into(),
        ),
        affixes: (0..dice.below(61))
            .map(|_| (dice.pick(GAME.affixes()).id.clone(), None))
            .collect(),
        chips: (0..dice.below(13)).map(|_| dice.pick(GAME.chips()).id.clone()).collect(),
        ..Start::default()
    };
    State::starting(&GAME, seed, &start).unwrap()
}

fn play(seed: u64, steps: u32, mut check: impl FnMut(&State, &State, &[Event])) -> State {
    let mut state = random_build(seed);
    let mut bot = Bot::new(seed);
    for _ in 0..steps {
        let before = state.clone();
        let input = bot.input(&GAME, &state);
        let events = step(&GAME, &mut state, &input);
        check(&before, &state, &events);
    }
    state
}

#[test]
fn receipts_sum_to_the_change_in_hp() {
    let mut checked = 0;
    for seed in 0..40 {
        play(seed, 1500, |before, after, events| {
            let hits = || {
                events
                    .iter()
                    .filter_map(|event| if let Event::Hit(hit) = event { Some(hit) } else { None })
            };
            let total = |hit: &Hit| hit.receipt.lines.iter().map(|line| line.change).sum::<f32>();
            for hit in hits() {
                let change = hit.receipt.hp_before - hit.receipt.hp_after;
                assert!(
                    (total(hit) - change).abs() < 0.01 && change >= 0.0,
                    "seed {seed}: {:?}",
                    hit.receipt
                );
                checked += 1;
            }
            // And nothing changes HP without a receipt, but healing. Elites may mend themselves.
            let lost =
                |target: Uid| hits().filter(|hit| hit.target == target).map(total).sum::<f32>();
            for enemy in before
                .enemies
                .iter()
                .filter(|enemy| enemy.elite.is_empty() && before.boss().is_none())
            {
                // Nor is there one for what blows itself up, drowns, gets away or is mended.
                let aided =
                    |it: &Event| matches!(it, Event::Aided { uid, .. } if *uid == enemy.uid);
                let slain = hits().any(|hit| hit.target == enemy.uid && hit.killed);
                let left = after.enemy(enemy.uid).map(|it| it.hp).or(slain.then_some(0.0));
                let Some(left) = left.filter(|_| !events.iter().any(aided)) else { continue };
                assert!((enemy.hp - left - lost(enemy.uid)).abs() < 0.01, "seed {seed}: {enemy:?}");
            }
            let expected =
                before.player.hp + after.summary.healed - before.summary.healed - lost(Uid::PLAYER);
            assert!(
                (after.player.hp - expected).abs() < 0.01 || before.inventory != after.inventory,
                "seed {seed}"
            );
        });
    }
    assert!(checked > 2000, "only {checked} hits");
}

#[test]
fn nothing_is_nan_and_a_saved_state_carries_on_the_same() {
    for seed in 100..130 {
        let mut state = play(seed, 900, |_, state, _| {
            let player = &state.player;
            assert!((0.0..=player.usable_hp()).contains(&player.hp), "seed {seed}: {player:?}");
            let places = state
                .enemies
                .iter()
                .map(|it| it.body.position)
                .chain(state.projectiles.iter().map(|it| it.position));
            assert!(
                places.chain([player.body.position]).all(|place| place.length().is_finite()),
                "seed {seed}"
            );
        });
        for row in state.sheet(&GAME) {
            let total: f32 = row.lines.iter().map(|line| line.change).sum();
            assert!((total - row.value).abs() <= 1e-3 * row.value.max(1.0), "seed {seed}: {row:?}");
        }
        // JSON writes NaN and infinity as null, which does not read back as a number.
        let mut saved: State =
            serde_json::from_str(&serde_json::to_string(&state).unwrap()).unwrap();
        for state in [&mut state, &mut saved] {
            (0..120)
                .for_each(|_| drop(step(&GAME, state, &crate::arena::held("right shoot").into())));
        }
        assert_eq!(saved.hash(), state.hash(), "seed {seed}");
    }
}

#[test]
fn trigger_chains_end() {
    // Timers start chains of their own, for as long as the fight lasts.
    let reactive: Vec<_> =
        GAME.affixes().filter(|affix| !affix.text(&GAME).contains("of combat")).collect();
    for seed in 0..12 {
        let mut dice = Dice(seed);
        let gear: Vec<_> = reactive
            .iter()
            .filter(|_| seed == 0 || dice.below(2) == 0)
            .map(|it| it.id.as_str())
            .collect();
        let mut arena = Arena::range(&gear);
        for index in 0..8 {
            arena.enemy("scout", 1.5 + index as f32 * 0.6, if index % 2 == 0 { 1e9 } else { 30.0 });
        }
        arena.hold("shoot", 60).hold("strike", 60);
        assert!(arena.count(|event| matches!(event, Event::Triggered { .. })) > 10);
        let mut seconds = 0;
        while !arena.events.is_empty() || !arena.state.minions.is_empty() {
            arena.events.clear();
            arena.state.enemies.iter_mut().for_each(|enemy| enemy.action = crate::arena::idle());
            arena
                .hold("", 1)
                .events
                .retain(|event| matches!(event, Event::Triggered { .. } | Event::Hit(_)));
            for _ in 0..59 {
                arena
                    .state
                    .enemies
                    .iter_mut()
                    .for_each(|enemy| enemy.action = crate::arena::idle());
                arena.hold("", 1);
            }
            seconds += 1;
            assert!(seconds < 120, "seed {seed} is still going: {:?}", arena.events.last());
        }
    }
}

#[test]
fn an_item_compared_with_itself_changes_nothing() {
    for seed in 200..230 {
        let state = play(seed, 500, |_, _, _| {});
        for item in state.inventory.equipment() {
            let bare_copy = Item {
                uid: Uid(u32::MAX),
                sockets: vec![None; item.sockets.len()],
                ..item.clone()
            };
            for item in [item, &bare_copy] {
                let Comparison { changes, gained, lost, last_fight, .. } =
                    state.compare(&GAME, item).unwrap();
                assert!(
                    changes.is_empty() && gained.is_empty() && lost.is_empty(),
                    "seed {seed}: {changes:?}"
                );
                assert!(
                    last_fight.is_none_or(|estimate| estimate.before == estimate.after),
                    "seed {seed}: {last_fight:?}"
                );
            }
        }
    }
}

#[test]
fn no_sequence_of_commands_loses_an_item_or_heals() {
    let uids = |state: &State| -> Vec<Uid> {
        state
            .inventory
            .items()
            .chain(state.drops.iter().map(|drop| &drop.item))
            .map(|item| item.uid)
            .collect()
    };
    for seed in 0..20 {
        let mut dice = Dice(seed);
        let mut arena = Arena::range(&["volatile-core", "plated"]);
        for _ in 0..30 {
            arena.lay(dice.pick(GAME.looks()).0, 5);
        }
        for _ in 0..300 {
            let mut expected: BTreeSet<_> = uids(&arena.state).into_iter().collect();
            let hp = arena.state.player.hp;
            let [a, b] = [(); 2].map(|()| *dice.pick(expected.iter()));
            let socket = Command::Socket {
                chip: a,
                slot: dice.pick(Slot::ALL.into_iter()),
                socket: dice.below(3),
            };
            let commands = [
                Command::Equip(a),
                Command::Unequip(a),
                Command::PickUp(a),
                Command::Discard(a),
                socket,
            ];
            let command = match dice.below(30) {
                0 => Command::Salvage(a),
                1..4 => Command::Swap { take: a, leave: b },
                _ => dice.pick(commands.into_iter()),
            };
            if arena.command(command).is_none() && command == Command::Salvage(a) {
                expected.remove(&a);
            }
            let mut found = uids(&arena.state);
            found.sort();
            assert_eq!(found, Vec::from_iter(expected), "seed {seed}: {command:?}");
            assert!(
                arena.state.player.hp <= hp
                    && arena.state.inventory.bag.len() <= arena.state.inventory.bag_size
            );
        }
    }
}
