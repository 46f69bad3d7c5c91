//! Everything between runs, driven through the input layer.

use std::path::Path;

use circuitmind_sim::Bot;
use glam::vec2;

use super::*;
use crate::app::next_run;
use crate::controls::{Device, JUMP};

impl Player {
    /// At the title, as a launch with this data folder would be.
    pub(super) fn launched(folder: &Path) -> Self {
        let content = Content::load(Arc::new(packs(&[]).unwrap())).unwrap();
        let store = <Store>::open(folder);
        let run = next_run(&content, store.get(), 1, &Start::default()).unwrap();
        let mut game = Game::new(content, run, Screen::TITLE, Quality::Low).unwrap();
        game.data_folder = Some(folder.to_owned());
        game.use_store(store).unwrap();
        Self { game, input: Input::default() }
    }

    fn let_a_bot_play(&mut self, done: impl Fn(&Game) -> bool) {
        let mut bot = Bot::new(1);
        while !done(&self.game) {
            assert!(self.game.run.state.outcome.is_none());
            self.game.run.state.player.hp = self.game.run.state.player.hp.max(50.0);
            self.game.step(&bot.input(&self.game.run.rules, &self.game.run.state)).unwrap();
        }
    }

    pub(super) fn walk_to_death(&mut self) {
        self.game.run.state.player.hp = 1.0;
        self.input.set_left_stick(glam::Vec2::X);
        while self.game.screen.name() == "combat" {
            assert!(self.game.run.state.tick < 20_000);
            self.wait(1);
        }
        self.input.set_left_stick(glam::Vec2::ZERO);
        self.wait(40);
    }
}

#[test]
fn a_gamepad_dies_buys_a_skin_unlocks_a_node_and_finds_both_after_a_restart() {
    use Pad::*;
    let data = tempfile::tempdir().unwrap();
    let mut player = Player::launched(data.path());
    player.pad(&[South]);
    player.walk_to_death();
    assert_eq!((player.career().credits, &player.game.store.get().run), (150, &None));

    player.pad(&[DpadRight, South, South, East]);
    assert_eq!(
        (player.game.screen.name(), player.career().credits),
        ("shop", 150),
        "B must cancel the purchase"
    );
    player.pad(&[South, South, RightBumper, South, East, DpadUp, South]);
    assert!(player.game.quitting);
    let plain = player.game.content.subject(&"pulse-pistol".into(), None).materials;
    drop(player);

    let mut player = Player::launched(data.path());
    player.pad(&[South]);
    assert_eq!(
        (player.career().credits, &player.game.run.state.inventory.perks[..]),
        (50, &["trued-barrel".into()][..])
    );
    let skin = player.game.content.assets.skin("skins/pulse-pistol/hazard.skin.toml");
    player.game.spectate(&Default::default()).unwrap();
    let dressed = |object: &ferrite::scene::Object| {
        object.materials.first().is_some_and(|it| Arc::ptr_eq(it, &skin.materials[0]))
    };
    assert!(
        plain.is_empty()
            && player.game.world.scene.objects.iter().any(|(_, object)| dressed(object))
    );
}

#[test]
fn a_run_resumes_in_its_room_and_abandoning_pays_once() {
    let data = tempfile::tempdir().unwrap();
    let mut player = Player::launched(data.path());
    player.keys(&[Key::Enter]);
    player.let_a_bot_play(|game| game.run.state.room.depth == 2);
    let at_the_door = player.game.run.state.clone();
    drop(player);

    let mut player = Player::launched(data.path());
    assert_eq!(player.game.run.state.checkpoint(), at_the_door.checkpoint());
    player.keys(&[Key::ArrowDown, Key::Enter, Key::Enter]);
    assert_eq!(
        (player.game.screen.name(), player.career().credits),
        ("title", 0),
        "a double press must not abandon"
    );
    player.keys(&[Key::Enter, Key::ArrowLeft, Key::Enter]);
    let paid = 150 + at_the_door.summary.kills + 2 * 8 + at_the_door.summary.scrap_earned / 10;
    assert_eq!((player.game.run.state.room.depth, player.career().credits), (0, paid.into()));
    player.keys(&[Key::Escape, Key::ArrowUp, Key::ArrowUp, Key::Enter]);
    assert_eq!((player.game.screen.name(), player.career().credits), ("title", paid.into()));
}

#[test]
fn a_rebound_button_acts_and_is_prompted_and_the_old_one_does_nothing() {
    use Pad::*;
    let data = tempfile::tempdir().unwrap();
    let mut player = Player::launched(data.path());
    player.pad(&[DpadUp, DpadUp, South, LeftBumper, LeftBumper, DpadDown, DpadDown, South]);
    player.keys(&[Key::KeyV]);
    player.pad(&[DpadRight, DpadRight, South, RightTrigger]);
    drop(player);

    let mut player = Player::launched(data.path());
    let labels = [Device::Keyboard, Device::Gamepad]
        .map(|it| player.game.store.settings().bindings.label(JUMP, it).unwrap());
    assert_eq!(labels, ["V", "RT"]);
    player.keys(&[Key::Enter, Key::Space]);
    assert!(player.game.run.state.player.body.grounded);
    player.keys(&[Key::KeyV]);
    assert!(!player.game.run.state.player.body.grounded);
}

#[test]
fn the_mouse_changes_every_kind_of_setting_and_each_takes_effect() {
    let data = tempfile::tempdir().unwrap();
    let mut player = Player::launched(data.path());
    player.settle();
    player.click("SETTINGS");
    player.click("On");
    let quality = player.find("Automatic");
    player.click_at(quality - vec2(140.0, 0.0));
    let slider = player.find("Render scale").with_x(790.0);
    player.drag_on_page(slider, vec2(626.0, 500.0));
    let scale = player.find("Interface scale").with_x(quality.x - 140.0);
    player.click_at(scale);
    player.click("COMFORT");
    let shake = player.find("Camera shake").with_x(player.find("On").x);
    player.click_at(shake);
    player.game.resize([1920, 1080]);
    let game = &player.game;
    let settings = &player.game.store.settings();
    assert_eq!(
        (settings.vsync, game.quality, game.world.view.size),
        (false, Quality::High, [960, 540])
    );
    assert_eq!((game.interface_scale(), game.content.comfort.shake), (0.95, false));

    // The click that is bound must not start the slot listening again.
    player.click("CONTROLS");
    let slot = player.find("Jump").with_x(player.find("R SHIFT").x);
    for _ in 0..2 {
        player.click_at(slot);
    }
    assert!(!player.words().contains("PRESS A BUTTON"));
    assert!(player.game.store.settings().bindings.has(JUMP, Button::Mouse(Mouse::Left)));
    player.click("BACK");
    assert_eq!(player.game.screen.name(), "title");
}

#[test]
fn a_control_is_prompted_until_it_is_used() {
    let data = tempfile::tempdir().unwrap();
    let mut player = Player::launched(data.path());
    player.keys(&[Key::Enter]);
    assert_eq!(player.game.coach.lesson(), Some("run"));
    player.keys(&[Key::KeyK, Key::KeyJ]);
    player.input.set(Button::Key(Key::KeyA), true);
    player.wait(120);
    assert_eq!(player.game.coach.lesson(), Some("jump"));
    player.keys(&[Key::Space]);
    player.wait(60);
    assert_ne!(player.game.coach.lesson(), Some("jump"));
}

#[test]
fn with_comfort_switches_off_nothing_shakes_flashes_or_glitches() {
    let watch = |allowed: bool| {
        let mut player = Player::new(Screen::Playing);
        player.game.content.comfort =
            crate::save::Comfort { flicker: allowed, flashes: allowed, shake: allowed };
        let mut bot = Bot::new(1);
        let mut cameras = Vec::new();
        let mut flashes = 0;
        while player.game.run.state.summary.kills < 2 {
            player
                .game
                .spectate(&bot.input(&player.game.run.rules, &player.game.run.state))
                .unwrap();
            cameras.push(player.game.world.view.camera.position);
            flashes += player
                .game
                .world
                .scene
                .objects
                .iter()
                .filter(|(_, it)| it.flash.0.truncate().min_element() > 0.8 && it.flash.0.w > 0.05)
                .count();
        }
        let jerk = cameras
            .windows(3)
            .map(|three| (three[0] + three[2] - 2.0 * three[1]).length())
            .fold(0.0, f32::max);
        (jerk, flashes)
    };
    let (rough, flashes) = watch(true);
    let (smooth, none) = watch(false);
    assert!(
        flashes > 0 && none == 0 && smooth < rough / 2.0,
        "{flashes} and {none} flashes, jerks {rough} and {smooth}"
    );
}

#[test]
fn losing_the_focus_or_the_gamepad_pauses_and_lets_go() {
    for interrupt in [Input::lose_focus, Input::unplug_gamepad] {
        let mut player = Player::new(Screen::Playing);
        player.input.set_left_stick(glam::Vec2::X);
        player.wait(5);
        interrupt(&mut player.input);
        player.wait(1);
        assert_eq!(player.game.screen.name(), "pause");
        player.pad(&[Pad::Start]);
        player.wait(20);
        assert_eq!(
            (player.game.screen.name(), player.game.run.state.player.body.velocity.x),
            ("combat", 0.0)
        );
    }
}

#[test]
fn a_seed_that_an_unfinished_run_stood_in_the_way_of_is_the_next_new_run() {
    let data = tempfile::tempdir().unwrap();
    Player::launched(data.path()).keys(&[Key::Enter]);
    let mut player = Player::launched(data.path());
    player.game.next_seed = Some(77);
    player.keys(&[Key::ArrowDown, Key::Enter, Key::ArrowLeft, Key::Enter]);
    assert_eq!((player.game.screen.name(), player.game.run.state.seed), ("combat", 77));
}

#[test]
fn quitting_asks_first_while_a_purchase_cannot_be_saved() {
    let data = tempfile::tempdir().unwrap();
    <Store>::open(data.path()).edit(|save| save.career.earn(500));
    let mut player = Player::launched(data.path());
    let obstacle = data.path().join("profile.draft");
    std::fs::create_dir(&obstacle).unwrap();
    player.keys(&[Key::ArrowDown, Key::ArrowDown, Key::Enter, Key::Enter, Key::Enter, Key::Escape]);
    while player.game.store.trouble().is_none() {
        std::thread::yield_now();
    }
    player.keys(&[Key::ArrowUp, Key::Enter, Key::Enter]);
    assert!(!player.game.quitting && <Store>::peek(data.path()).get().career.owned.is_empty());

    std::fs::remove_dir(obstacle).unwrap();
    let bought = player.career().clone();
    drop(player);
    assert_eq!((&<Store>::peek(data.path()).get().career, bought.owned.len()), (&bought, 1));
}
