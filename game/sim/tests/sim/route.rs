//! Sectors, the forks between them, tiers of difficulty and what feats unlock.

use std::collections::BTreeSet;

use circuitmind_sim::*;

use crate::arena::{Arena, GAME, assert_near, idle, modded};

fn in_room<'a>(rules: &'a Rules, room: &str, seed: u64, tier: u8) -> Arena<'a> {
    let start = Start { room: Some(room.into()), tier, ..Start::default() };
    let state = State::starting(rules, seed, &start).unwrap();
    let mut arena = Arena { rules, state, events: Vec::new() };
    arena.hold("left right", 1);
    arena
}

fn boss_room(sector: &str) -> &'static Room {
    let is_there = |room: &&Room| in_room(&GAME, &room.id, 1, 0).state.sector(&GAME).id == sector;
    GAME.rooms().filter(|room| room.kind == RoomKind::Boss).find(is_there).unwrap()
}

#[test]
fn released_sectors_keep_their_indices_and_each_has_its_own_cast() {
    let sectors: Vec<_> = GAME.sectors().iter().map(|it| (it.id.as_str(), it.leg)).collect();
    let expected =
        [("board", 0), ("furnace", 1), ("cold-storage", 2), ("pump-house", 1), ("dynamo", 2)];
    assert_eq!(sectors, expected);
    for sector in GAME.sectors() {
        let elsewhere = |id: &Id| {
            let later =
                GAME.sectors().iter().filter(|it| it.id != sector.id && it.leg <= sector.leg);
            later.flat_map(Sector::roster).any(|other| other == id)
        };
        assert!(sector.roster().filter(|id| !elsewhere(id)).count() >= 3, "{}", sector.id);
        assert!(sector.miniboss().is_some() && sector.hazard(&GAME).is_some());
        // Saved runs know the repair room as the sixth, and the boss's as the seventh.
        assert_eq!([5, 6].map(|at| sector.kind_at(at)), [RoomKind::Repair, RoomKind::Boss]);
    }
}

#[test]
fn each_door_after_a_boss_leads_to_the_sector_that_it_names() {
    for (from, expected) in [("board", [1, 3]), ("furnace", [2, 4]), ("pump-house", [2, 4])] {
        let reached = [0, 1].map(|index| {
            let mut arena = in_room(&GAME, &boss_room(from).id, 1, 0);
            arena.state.enemies.clear();
            let door = arena.state.room.doors[index];
            arena.place(door.position.x, door.position.y).hold("interact", 1);
            assert_eq!((door.sector, arena.state.room.index), (Some(arena.state.room.sector), 0));
            arena.state.room.sector
        });
        assert_eq!(reached, expected);
    }
    for last in ["cold-storage", "dynamo"] {
        let mut arena = in_room(&GAME, &boss_room(last).id, 1, 0);
        arena.state.enemies.clear();
        assert_eq!(arena.hold("", 1).state.outcome, Some(Outcome::Won));
    }
}

const GNAT: &str = r#"[[enemy]]
id = "gnat"
name = "Gnat"
sectors = ["furnace"]
look = { model = "models/characters/drone.glb", scale = 0.5 }
size = [0.5, 0.5]
hp = 5
movement = "fly"
speed = 5
sight = 10
standoff = 1
mass = 1
rest = [1, 2]
cost = 1
attack = []
"#;

#[test]
fn a_mods_enemy_joins_the_sector_that_it_names_and_its_look_is_no_rule() {
    let rules = modded(GNAT).unwrap();
    let meets = |room| {
        let kinds = (0..10).flat_map(|seed| in_room(&rules, room, seed, 0).state.enemies);
        kinds.into_iter().any(|enemy| enemy.kind == "gnat")
    };
    assert_eq!((meets("bellows"), meets("chip-stack")), (true, false));
    assert_eq!(modded(&GNAT.replace("0.5 }", "2 }")).unwrap().hash(), rules.hash());
    let error = modded(&GNAT.replace("furnace", "furnase")).unwrap_err();
    assert_eq!(error.cause, "unknown sector `furnase`; did you mean `furnace`?");
}

#[test]
fn each_tier_adds_a_rule_to_those_below() {
    assert_eq!(GAME.tiers().len(), 10);
    let rules: BTreeSet<_> = GAME.tiers().iter().map(|tier| tier.lines(&GAME).remove(0)).collect();
    assert!(rules.len() == 10 && rules.iter().all(|line| !line.contains("enemy HP")));
    let error = State::starting(&GAME, 1, &Start { tier: 11, ..Start::default() }).unwrap_err();
    assert_eq!(error.to_string(), "the highest tier is 10");
}

/// The game with one tier, which has only this rule.
fn with_tier(rule: &str) -> Rules {
    let files = crate::data::files("assets/data").into_iter().filter(|it| !it.0.contains("tiers"));
    let tier = format!("[[tier]]\nid = 'only'\nname = 'Only'\n{rule}");
    Rules::load(files.chain([("mod/data/tier.toml".into(), tier)])).unwrap()
}

/// What `measure` finds at tier 0 and with the rule.
fn compared<T>(rule: &str, room: &str, measure: impl Fn(&mut Arena) -> T) -> [T; 2] {
    let rules = with_tier(rule);
    [0, 1].map(|tier| measure(&mut in_room(&rules, room, 1, tier)))
}

fn last_out(arena: &mut Arena, steps: u32, counts: impl Fn(&Event) -> bool) -> usize {
    for _ in 0..steps {
        arena.hold("", 1).state.player.hp = 100.0;
    }
    arena.count(counts)
}

#[test]
fn a_tiers_rules_change_a_fight() {
    let [plain, tough] = compared("enemy_hp = 30", "boot-sector", |it| it.state.enemies[0].hp);
    assert_near(tough, 1.3 * plain);
    let first_hit = |arena: &mut Arena| arena.hold("", 600).hits()[0].amount;
    let [plain, hard] = compared("enemy_damage = 30", "boot-sector", first_hit);
    assert_near(hard, 1.3 * plain);

    let kill_one = |arena: &mut Arena| {
        arena.state.enemies[0].hp = 0.0;
        let state = &arena.hold("", 1).state;
        (state.patches.len(), state.projectiles.len())
    };
    assert_eq!(compared("leaks = true", "boot-sector", kill_one), [(0, 0), (1, 0)]);
    assert_eq!(compared("parting_shot = 4", "boot-sector", kill_one), [(0, 0), (0, 1)]);

    let after_ten_seconds = |arena: &mut Arena| {
        arena.state.enemies.iter_mut().for_each(|enemy| enemy.action = idle());
        last_out(
            arena,
            610,
            |it| matches!(it, Event::EnemySpawned { kind, .. } if *kind == "drone"),
        )
    };
    let pursuer = "pursuer = { enemy = 'drone', seconds = 5 }";
    assert_eq!(compared(pursuer, "boot-sector", after_ten_seconds), [0, 2]);

    let vents = |arena: &mut Arena| {
        arena.state.enemies[0].action = idle();
        last_out(arena, 18 * 60, |event| matches!(event, Event::HazardWentOff { .. }))
    };
    assert_eq!(compared("hazard_rate = 100", "site-office", vents), [2, 4]);

    let elites =
        |arena: &mut Arena| arena.state.enemies.iter().map(|it| it.elite.len()).sum::<usize>();
    assert_eq!(compared("elite_chance = 100\nelite_affixes = 2", "chip-stack", elites)[1], 3);
    let [few, many] = compared("wave_size = 200", "chip-stack", |it| it.state.enemies.len());
    assert!(many > 2 * few);
    let attacks = |it: &mut Arena| last_out(it, 3600, |it| matches!(it, Event::Telegraphed { .. }));
    let [slow, quick] = compared("tempo = 100", "boot-sector", attacks);
    assert!(quick as f32 > 1.2 * slow as f32, "{slow} and {quick}");
}

#[test]
fn a_tiers_rules_change_a_boss() {
    let arena = boss_room("board").id.as_str();
    let calls = |arena: &mut Arena| {
        last_out(
            arena,
            3600,
            |it| matches!(it, Event::Telegraphed { attack, .. } if *attack == "call"),
        ) > 0
    };
    assert_eq!(compared("phases_ahead = 1", arena, calls), [false, true]);
    let escorts = |arena: &mut Arena| {
        arena.state.enemies[0].hp /= 2.0;
        arena.hold("", 1).state.enemies.iter().filter(|enemy| !enemy.elite.is_empty()).count()
    };
    assert_eq!(compared("escorts = true", arena, escorts), [0, 1]);
}

#[test]
fn what_a_feat_unlocks_drops_only_once_it_is_done_and_the_ledger_counts_toward_it() {
    let feat = "[[feat]]\nid = 'mine'\nname = 'Mine'\ntext = 'Kill'\ncount = 'kill:scout'\n\
                goal = 1\nunlocks = ['saw-disc', 'berserkers']";
    let rules = modded(feat).unwrap();
    let offered = |feats: &[Id]| {
        let start =
            Start { room: Some("service-bay".into()), feats: feats.into(), ..Start::default() };
        let stalls =
            (0..300).flat_map(|seed| State::starting(&rules, seed, &start).unwrap().room.stalls);
        let items = stalls.flat_map(|stall| stall.offers).map(|offer| offer.item);
        let ids: BTreeSet<_> = (items.filter(|item| item.rarity != Rarity::Unique))
            .flat_map(|item| item.affixes.into_iter().map(|it| it.id).chain([item.base]))
            .collect();
        ["saw-disc", "berserkers"].map(|id| ids.contains(id))
    };
    assert_eq!((offered(&[]), offered(&["mine".into()])), ([false; 2], [true; 2]));

    let mut arena = in_room(&rules, "boot-sector", 1, 0);
    arena.hold("", 46).state.enemies.iter_mut().for_each(|enemy| enemy.hp = 1.0);
    let ledger = &arena.hold("shoot", 60).state.summary.ledger;
    let counts = ["met:scout", "kill", "kill:scout", "kill-by:pistol"].map(|key| ledger[key]);
    assert_eq!(counts, [2; 4]);
}

#[test]
fn a_mod_may_move_a_sector_that_has_a_rival_to_the_front() {
    let released = include_str!("../../released/0.1.0/sectors.toml");
    let rules = modded(&released.replace("order = 20", "order = 0")).unwrap();
    let firsts = [0, 1].map(|seed| State::new(&rules, seed).sector(&rules).id.to_string());
    assert_eq!((firsts, rules.legs()), (["furnace", "pump-house"].map(String::from), 3));
}
