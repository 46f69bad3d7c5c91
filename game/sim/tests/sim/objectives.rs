//! Holds, escapes, hunts, vaults, secrets, and arenas that change.

use std::sync::LazyLock;

use circuitmind_sim::*;

use crate::arena::{Arena, idle, modded};

pub static RULES: LazyLock<Rules> = LazyLock::new(|| {
    modded(&[include_str!("arena.toml"), include_str!("objectives.toml")].concat()).unwrap()
});

fn begun(room: &str) -> Arena<'static> {
    Arena::within(&RULES, room, &[])
}

impl Arena<'_> {
    fn wait_in_peace(&mut self, steps: u32) -> &mut Self {
        for _ in 0..steps {
            self.state.enemies.iter_mut().for_each(|enemy| enemy.action = idle());
            self.hold("", 1);
        }
        self
    }

    fn verdict(&self) -> Option<bool> {
        self.state.room.mission.unwrap().won
    }

    fn has_dropped_a_prize(&self) -> bool {
        self.state.drops.iter().any(|drop| !drop.item.is_chip() && drop.item.rarity >= Rarity::Rare)
    }
}

#[test]
fn a_hold_counts_only_time_on_the_point_and_enemies_keep_coming() {
    let mut arena = begun("t-hold");
    arena.place(7.4, 1.0).wait_in_peace(400).state.enemies.clear();
    assert!(!arena.hold("", 2).state.enemies.is_empty() && !arena.state.room.cleared);
    assert_eq!(arena.place(7.6, 1.0).wait_in_peace(298).verdict(), None);
    assert_eq!(arena.wait_in_peace(1).verdict(), Some(true));
    assert!(arena.state.enemies.is_empty() && arena.state.room.cleared);
}

#[test]
fn a_flood_costs_what_a_pit_does_and_a_door_ends_it() {
    let mut arena = begun("t-escape");
    // From 2.5 m under the room to 0.5 m over feet that are 1 m up, at 2 m a second.
    assert_eq!(arena.wait_in_peace(118).state.player.hp, 100.0);
    assert_eq!(arena.wait_in_peace(4).state.player.hp, 92.0);
    assert_eq!(arena.feet().y, 7.0);
    assert!(arena.wait_in_peace(30).state.enemies.is_empty() && !arena.state.room.cleared);
    assert_eq!(arena.place(10.5, 13.0).verdict(), Some(true));
    assert!(arena.state.room.cleared);
}

#[test]
fn a_courier_runs_away_and_pays_only_if_it_is_caught() {
    for caught in [true, false] {
        let mut arena = begun("t-hunt");
        assert!(arena.hold("", 350).state.enemies[1].body.position.x > 35.0);
        arena.state.enemies[1].hp *= f32::from(!caught);
        assert_eq!(arena.hold("", 20).verdict(), Some(caught));
        assert_eq!((arena.has_dropped_a_prize(), arena.state.enemies.len()), (caught, 1));
    }
}

#[test]
fn a_vault_seals_when_its_time_is_up() {
    for (steps, opens) in [(235, true), (241, false)] {
        let mut arena = begun("t-vault");
        arena.wait_in_peace(steps).state.enemies.clear();
        arena.state.room.reward = Reward::Scrap;
        assert!(arena.hold("", 2).state.room.cleared);
        assert_eq!((arena.verdict(), arena.has_dropped_a_prize()), (Some(opens), opens));
    }
}

#[test]
fn a_false_wall_lets_the_player_through_to_a_chest_that_opens_once() {
    let start = Start { room: Some("t-shop".into()), ..Start::default() };
    let state = State::starting(&RULES, 1, &start).unwrap();
    let mut arena = Arena { rules: &RULES, state, events: Vec::new() };
    arena.hold("right", 400);
    assert!(arena.state.room.secret_found && arena.state.layout(&RULES).is_veiled(arena.feet()));
    assert_eq!((arena.state.drops.len(), arena.state.inventory.scrap), (1, 40));
}

#[test]
fn an_arena_follows_its_bosss_phase() {
    let mut arena = begun("t-arena");
    let layouts = [1.0, 0.5, 0.1].map(|share| {
        let boss = &mut arena.state.enemies[0];
        boss.hp = share * boss.max_hp;
        let room = arena.hold("", 1).state.layout(&RULES);
        (room.platforms.iter().map(|it| it.min.x).collect::<Vec<_>>(), room.vents.len())
    });
    assert_eq!(layouts, [(vec![3.0], 0), (vec![10.0], 1), (vec![10.0, 17.0], 1)]);
}
