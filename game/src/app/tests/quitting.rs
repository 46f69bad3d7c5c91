//! Leaving a run, by any route, gains nothing.

use std::path::Path;

use circuitmind_sim::{Bot, Event, Goal, Mission, State, Timer};
use ferrite::app::App;
use serde_json::Value;

use super::*;
use crate::ui::Request;

impl Player {
    /// Fires its skill at the first enemy, and then stands until the step on which it is hurt.
    fn just_hurt(folder: &Path) -> Self {
        let mut player = Self::launched(folder);
        let start = Start { chips: vec!["nanite-reservoir".into()], ..Start::default() };
        let run = Run::new(player.game.content.rules.clone(), 1, &start).unwrap();
        player.game.stage(run, true).unwrap();
        player.game.show(Screen::Playing);
        let mut bot = Bot::new(1);
        while player.game.run.state.summary.hits_dealt == 0 {
            let input = bot.input(&player.game.run.rules, &player.game.run.state);
            player.game.step(&input).unwrap();
        }
        player.keys(&[Key::KeyQ]);
        while player.game.run.state.player.hp > player.game.run.state.player.max_hp - 20.0 {
            player.game.step(&Default::default()).unwrap();
        }
        player
    }
}

#[test]
fn a_fight_goes_on_from_the_step_at_which_it_was_left() {
    let routes: [fn(&mut Player); 3] = [
        // A killed process does nothing more.
        |_| {},
        |player| {
            player.wait(7);
            player.game.closing();
        },
        |player| {
            player.wait(7);
            player.keys(&[Key::Escape]);
            let left = player.game.run.state.hash();
            player.game.carry_out(Request::Title).unwrap();
            assert_eq!(player.game.run.state.hash(), left);
        },
    ];
    for leave in routes {
        let data = tempfile::tempdir().unwrap();
        let mut player = Player::just_hurt(data.path());
        leave(&mut player);
        let left = player.game.run.state.clone();
        assert!(!left.enemies.is_empty());
        drop(player);
        assert_eq!(Player::launched(data.path()).game.run.state.hash(), left.hash());
    }
}

#[test]
fn inputs_that_cannot_be_played_leave_the_entrance_with_the_fights_losses() {
    let spoilers: [fn(&str) -> String; 3] = [
        |replay| replay.replace("\"rules_hash\":\"", "\"rules_hash\":\"other"),
        |replay| replay.replace("\"seed\":1", "\"seed\":2"),
        |_| "{".into(),
    ];
    for spoil in spoilers {
        let data = tempfile::tempdir().unwrap();
        let left = Player::just_hurt(data.path()).game.run.state.player.clone();
        let path = data.path().join("profile.json");
        let mut save: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        save["recording"]["replay"] = spoil(save["recording"]["replay"].as_str().unwrap()).into();
        std::fs::write(&path, save.to_string()).unwrap();

        let state = Player::launched(data.path()).game.run.state.clone();
        assert_eq!((state.room.age, state.summary.hits_dealt, state.player.hp), (0, 0, left.hp));
        let waits = [&state.player, &left].map(|it| it.skills[0].as_ref().unwrap().remaining);
        assert!(waits[0] >= waits[1] && waits[1] > 0.0, "{waits:?}");
    }
}

#[test]
fn going_back_to_the_entrance_does_not_wind_back_an_objectives_clock() {
    let rules = Player::new(Screen::Playing).game.content.rules.clone();
    let goals = [(Goal::Vault, 400.0), (Goal::Hold { radius: 3.0 }, 0.0)];
    for (goal, wanted) in goals {
        let at = |elapsed| Mission { goal, timer: Timer { elapsed, length: 900.0 }, won: None };
        let mut state = State::new(&rules, 1);
        state.room.mission = Some(at(0.0));
        let entrance = state.checkpoint().unwrap();
        state.room.mission = Some(at(400.0));
        let resume = Some(Box::new(entrance.with_losses_of(&state)));
        let resumed = State::starting(&rules, 1, &Start { resume, ..Start::default() }).unwrap();
        assert_eq!(resumed.room.mission, Some(at(wanted)));
    }
}

#[test]
fn closing_the_window_on_the_killing_blow_does_not_undo_it() {
    let data = tempfile::tempdir().unwrap();
    let mut player = Player::just_hurt(data.path());
    let is_death = |event: &Event| matches!(event, Event::Died);
    while !player.game.step(&Default::default()).unwrap().iter().any(is_death) {}
    player.wait(3);
    player.game.closing();
    drop(player);
    let player = Player::launched(data.path());
    assert_eq!((player.game.store.get().run.is_none(), player.career().records.runs), (true, 1));
}

#[test]
fn escape_and_b_go_back_from_every_screen() {
    use crate::ui::{Section, Tab};
    let settings = Section::ALL.map(|section| MenuName::Settings { section, over_a_run: false });
    let others = [MenuName::Death, MenuName::Victory, MenuName::Daily];
    for back in [Button::Key(Key::Escape), Button::Pad(Pad::East)] {
        let mut player = Player::rich(0, MenuName::Title, &[]);
        for menu in [&Tab::ALL.map(MenuName::Workshop)[..], &settings, &others].concat() {
            player.game.show(Screen::Menu(menu));
            player.settle();
            player.tap([back]);
            assert_eq!(player.game.screen.name(), "title", "{back:?} on {menu:?}");
        }
        for request in [Request::Pause, Request::Inventory] {
            player.game.carry_out(request).unwrap();
            player.tap([back]);
            assert_eq!(player.game.screen.name(), "combat");
        }
    }
}

#[test]
fn escape_is_never_ignored_after_a_death() {
    let data = tempfile::tempdir().unwrap();
    let mut player = Player::just_hurt(data.path());
    while player.game.run.state.outcome.is_none() {
        player.game.step(&Default::default()).unwrap();
    }
    for screen in ["summary", "title"] {
        player.keys(&[Key::Escape]);
        assert_eq!(player.game.screen.name(), screen);
    }
}
