//! Runs that were saved under 0.1.0's rules, and mods that were written for them, under today's.

use circuitmind_sim::*;

use crate::arena::GAME;
use crate::data;

const RELEASED: &str = "game/sim/released/0.1.0";

/// Whatever appears is removed, and each door is taken. Returns the rooms that were entered.
fn hurry(rules: &Rules, mut state: State) -> Vec<State> {
    let mut entered = vec![state.clone()];
    for tick in 0..20_000 {
        if state.outcome.is_some() {
            break;
        }
        state.enemies.clear();
        state.drops.clear();
        state.player.hp = state.player.usable_hp();
        let room = state.layout(rules);
        let door = state.room.doors.last().map_or(room.pedestal, |door| door.position);
        let holding = matches!(state.goal(), Some(Goal::Hold { .. }));
        state.player.body.position = if holding { room.pedestal } else { door };
        let interact = tick % 2 == 0;
        let buttons = Buttons { left: true, right: true, interact, ..Buttons::default() };
        let depth = state.room.depth;
        step(rules, &mut state, &buttons.into());
        entered.extend((state.room.depth > depth).then(|| state.clone()));
    }
    assert_eq!(state.outcome, Some(Outcome::Won), "stuck in {}", state.room.id);
    entered
}

#[test]
fn a_run_saved_in_any_room_goes_on_to_its_end() {
    let released = Rules::load(data::files(RELEASED)).unwrap();
    for seed in 0..3 {
        let rooms = hurry(&released, State::new(&released, seed));
        assert_eq!(rooms.len(), 21);
        for mut state in rooms {
            // Clearing the last room ends a run, and then it is not saved.
            state.room.cleared |= seed == 2 && state.room.depth < 20;
            let start = Start { resume: state.checkpoint().map(Box::new), ..Start::default() };
            let resumed = State::starting(&GAME, seed, &start).unwrap();
            assert_eq!(resumed.room, state.room);
            assert_eq!(hurry(&GAME, resumed).len(), 21 - state.room.depth as usize);
        }
    }
}

fn with_mod(files: Vec<(String, String)>) -> Rules {
    Rules::load(data::files("assets/data").into_iter().chain(files)).unwrap()
}

#[test]
fn a_mod_that_puts_back_released_files_is_played_to_the_end() {
    for name in ["tuning.toml", "sectors.toml", "enemies.toml", "bosses.toml", "rooms/", ".toml"] {
        let files = data::files(RELEASED).into_iter().filter(|(path, _)| path.contains(name));
        let rules = with_mod(files.collect());
        assert_eq!(hurry(&rules, State::new(&rules, 1)).len(), 21, "{name}");
    }
}

#[test]
fn a_sector_of_a_mods_own_joins_the_route() {
    let rename = |(path, text): (String, String)| {
        let text = text.replace("\"furnace\"", "\"kiln\"").replace("order = 20", "order = 25");
        (path.contains("sectors") || path.contains("furnace")).then(|| {
            let own_rooms = path.contains("furnace");
            (path, if own_rooms { text.replace("\nid = \"", "\nid = \"kiln-") } else { text })
        })
    };
    let rules = with_mod(data::files(RELEASED).into_iter().filter_map(rename).collect());
    let rooms = hurry(&rules, State::new(&rules, 1));
    assert_eq!((rooms.len(), rooms[14].sector(&rules).id.as_str()), (28, "kiln"));
}

#[test]
fn a_mod_with_another_player_loses_only_the_rooms_that_it_cannot_cross() {
    let tuning = include_str!("../../released/0.1.0/tuning.toml");
    for (old, new) in
        [("= 3.45", "= 5"), ("[0.7, 1.5]", "[0.9, 1.9]"), ("[0.7, 1.5]", "[0.7, 2.2]")]
    {
        let rules = with_mod(vec![("mod/data/tuning.toml".into(), tuning.replace(old, new))]);
        let lost = GAME.rooms().count() - rules.rooms().count();
        assert!((1..30).contains(&lost), "{new}: {lost}");
        assert_eq!(hurry(&rules, State::new(&rules, 1)).len(), 21);
    }
}
