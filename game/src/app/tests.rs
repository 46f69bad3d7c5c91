//! The game driven through its input layer, with no GPU.

mod career;
mod goals;
mod hud;
mod inventory;
mod layout;
mod pages;
mod quitting;
mod server;
mod stalls;
mod stickers;
mod workshop;

use std::sync::Arc;

use circuitmind_career::Career;
use circuitmind_sim::{Drop, Item, Rarity, RolledAffix, Slot, Start, Uid};
use egui::{Pos2, Rect, pos2};
use ferrite::app::{Button, Input, Key, Mouse, Pad};

use ferrite::markup::Text;
use glam::Vec2;

use super::Game;
use crate::content::Content;
use crate::packs::packs;
use crate::quality::Quality;
use crate::run::Run;
use crate::save::Store;
use crate::ui::screens::Screen;
use crate::ui::{Gesture, MenuName, PAGE};

const FRAME: f32 = 1.0 / 60.0;
/// The first cell of the bag, the salvage bin, and the chest's first socket.
const BAG: Pos2 = pos2(528.0, 148.0);
const BIN: Pos2 = pos2(636.0, 596.0);
const SOCKET: Pos2 = pos2(143.0, 243.0);

struct Player {
    game: Game,
    input: Input,
}

impl Player {
    fn new(screen: Screen) -> Self {
        Self::with_mods(screen, &[])
    }

    fn with_mods(screen: Screen, mods: &[std::path::PathBuf]) -> Self {
        let content = Content::load(Arc::new(packs(mods).unwrap())).unwrap();
        let run = Run::new(content.rules.clone(), 1, &Start::default()).unwrap();
        Self {
            game: Game::new(content, run, screen, Quality::Low).unwrap(),
            input: Input::default(),
        }
    }

    fn frame(&mut self, pointer: &[Gesture], seconds: f32) {
        self.game
            .update(&self.input, pointer, Rect::from_min_size(Pos2::ZERO, PAGE), seconds)
            .unwrap();
        self.input.end_frame();
    }

    fn wait(&mut self, frames: u32) {
        for _ in 0..frames {
            self.frame(&[], FRAME);
        }
    }

    fn tap(&mut self, buttons: impl IntoIterator<Item = Button>) {
        for button in buttons {
            for down in [true, false] {
                self.input.set(button, down);
            }
            self.wait(2);
        }
    }

    fn pad(&mut self, buttons: &[Pad]) {
        self.tap(buttons.iter().copied().map(Button::Pad));
    }

    fn keys(&mut self, keys: &[Key]) {
        self.tap(keys.iter().copied().map(Button::Key));
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.frame(&[Gesture::Grab(from), Gesture::Point(to), Gesture::Release(to)], FRAME);
    }

    /// At a menu, with credits to spend.
    fn rich(credits: u64, screen: MenuName, mods: &[std::path::PathBuf]) -> Self {
        let mut player = Self::with_mods(Screen::Menu(screen), mods);
        let mut career = Career::default();
        career.earn(credits);
        player.game.use_store(Store::in_memory(career.into())).unwrap();
        player.settle();
        player
    }

    fn career(&self) -> &Career {
        self.game.career()
    }

    /// Waits until the page has come in.
    fn settle(&mut self) {
        for _ in 0..6 {
            self.frame(&[], 0.125);
        }
    }

    /// What is on the page, from back to front.
    fn texts(&mut self) -> Vec<Text> {
        self.game.advance_menu(0.0);
        self.game.menu.iter_mut().flat_map(|menu| menu.page.texts()).collect()
    }

    fn words(&mut self) -> String {
        self.texts().into_iter().map(|text| text.words).collect::<Vec<_>>().join(" | ")
    }

    #[track_caller]
    fn assert_page_reads(&mut self, wanted: &str) {
        let words = self.words();
        assert!(words.contains(wanted), "no `{wanted}` in: {words}");
    }

    /// The middle of the frontmost text that begins so.
    #[track_caller]
    fn find(&mut self, start: &str) -> Vec2 {
        let found = self.texts().into_iter().rfind(|text| text.words.starts_with(start));
        let Some(Text { corners, .. }) = found else { panic!("no `{start}` in {}", self.words()) };
        corners[0].midpoint(corners[1])
    }

    fn drag_on_page(&mut self, from: Vec2, to: Vec2) {
        for (at, down) in [(from, true), (to, false)] {
            self.input.set_pointer(Some(at));
            self.input.set(Mouse::Left, down);
        }
        self.wait(1);
    }

    fn click_at(&mut self, at: Vec2) {
        self.drag_on_page(at, at);
    }

    #[track_caller]
    fn click(&mut self, start: &str) {
        let at = self.find(start);
        self.click_at(at);
        self.settle();
    }

    fn give(&mut self, item: Item) {
        self.game.run.state.inventory.bag.push(item);
    }

    fn bag(&self) -> Vec<u32> {
        self.game.run.state.inventory.bag.iter().map(|item| item.uid.0).collect()
    }

    fn worn(&self, slot: Slot) -> &Item {
        self.game.run.state.inventory.worn(slot).unwrap()
    }
}

fn gun(uid: u32, rarity: Rarity) -> Item {
    let affixes = vec![RolledAffix::new("terminating".into(), 0.0)];
    Item {
        uid: Uid(uid),
        base: "slug-pistol".into(),
        slot: Some(Slot::Gun),
        rarity,
        level: 1,
        affixes,
        sockets: Vec::new(),
    }
}

fn chip(uid: u32) -> Item {
    Item {
        base: "blood-fuel-converter".into(),
        slot: None,
        affixes: Vec::new(),
        ..gun(uid, Rarity::Magic)
    }
}

#[test]
fn a_gamepad_starts_a_run_moves_jumps_and_equips() {
    let mut player = Player::new(Screen::TITLE);
    player.wait(10);
    assert_eq!(player.game.run.state.tick, 0);
    player.pad(&[Pad::South]);
    let start = player.game.run.state.player.body;
    assert!(start.velocity.y <= 0.0, "the button that left the title must not jump");

    player.input.set_left_stick(glam::Vec2::X);
    player.wait(15);
    player.input.set_left_stick(glam::Vec2::ZERO);
    player.pad(&[Pad::South]);
    let body = player.game.run.state.player.body;
    assert!(body.position.x > start.position.x + 1.0 && body.position.y > start.position.y);

    for uid in [901, 902] {
        player.give(gun(uid, Rarity::Magic));
    }
    player.pad(&[Pad::Select]);
    let paused_at = player.game.run.state.tick;
    player.pad(&[Pad::DpadLeft, Pad::South, Pad::RightBumper, Pad::LeftStickDown, Pad::LeftBumper]);
    assert_eq!((player.worn(Slot::Gun).uid, player.game.run.state.tick), (Uid(901), paused_at));
    player.pad(&[Pad::East]);
    assert_eq!(player.game.screen.name(), "combat");
}

#[test]
fn the_steps_taken_follow_the_clock_and_not_the_frames() {
    let ticks_after = |frames: u32, seconds: f32| {
        let mut player = Player::new(Screen::Playing);
        for _ in 0..frames {
            player.frame(&[], seconds);
        }
        player.game.run.state.tick
    };
    // 1.005 s at three frame rates, and then a stall, which is not caught up.
    assert_eq!([ticks_after(10, 0.1005), ticks_after(67, 0.015), ticks_after(335, 0.003)], [60; 3]);
    assert_eq!(ticks_after(1, 5.0), 7);
}

#[test]
fn the_mouse_sockets_unsockets_and_salvages() {
    let mut player = Player::new(Screen::Playing);
    player.give(chip(901));
    player.keys(&[Key::Tab]);
    player.drag(BAG, SOCKET);
    assert_eq!(player.worn(Slot::Chest).sockets[0].as_ref().map(|chip| chip.uid), Some(Uid(901)));
    player.drag(SOCKET, SOCKET);
    assert_eq!(player.bag(), [901]);
    player.drag(BAG, BIN);
    assert!(player.bag().is_empty() && player.game.run.state.inventory.scrap > 0);
}

#[test]
fn a_rare_item_is_salvaged_only_when_asked_twice() {
    let mut player = Player::new(Screen::Playing);
    player.give(gun(901, Rarity::Rare));
    player.keys(&[Key::Tab, Key::KeyX]);
    assert_eq!(player.bag(), [901]);
    player.keys(&[Key::KeyX]);
    assert!(player.bag().is_empty());
}

#[test]
fn a_full_bag_offers_a_swap_or_salvage() {
    for (keys, on_floor) in [(&[Key::ArrowUp, Key::Enter][..], 1), (&[Key::KeyX], 0)] {
        let mut player = Player::new(Screen::Playing);
        let state = &mut player.game.run.state;
        let position = state.player.body.position;
        let size = state.inventory.bag_size;
        state.drops.push(Drop {
            item: gun(999, Rarity::Magic),
            position,
            origin: position,
            age: 60,
        });
        for index in 0..size as u32 {
            player.give(gun(900 + index, Rarity::Common));
        }

        player.keys(&[Key::KeyE]);
        assert_eq!(player.game.screen.name(), "inventory");
        player.keys(keys);
        assert_eq!((player.bag().len(), player.game.run.state.drops.len()), (size, on_floor));
        assert_eq!(player.bag().contains(&999), on_floor == 1);
    }
}

#[test]
fn a_death_is_recorded_and_the_next_run_takes_the_next_seed() {
    let mut player = Player::new(Screen::Playing);
    let data = tempfile::tempdir().unwrap();
    player.game.data_folder = Some(data.path().to_owned());
    player.input.set(Button::Key(Key::KeyD), true);
    for _ in 0..20_000 {
        if player.game.screen.name() == "combat" {
            player.wait(1);
        }
    }
    player.keys(&[Key::Space]);
    assert_eq!(
        player.game.screen.name(),
        "summary",
        "a press at the moment of death must not skip the summary"
    );

    let file = data.path().join("replays").read_dir().unwrap().next().unwrap().unwrap().path();
    assert!(file.to_string_lossy().ends_with("-seed-1.json"));
    player.wait(40);
    player.keys(&[Key::Enter]);
    assert_eq!((player.game.screen.name(), player.game.run.state.seed), ("combat", 2));
}

#[test]
fn a_saved_theme_is_taken_up_and_a_broken_one_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let save = |accent: &str| {
        let theme = include_str!("../../../assets/ui/theme.toml").replace("#3fe3ff", accent);
        ferrite::asset::write_atomically(folder.path().join("ui/theme.toml"), theme).unwrap();
    };
    save("#112233");
    let mut game = Player::with_mods(Screen::Playing, &[folder.path().to_owned()]).game;
    let (wake, woken) = std::sync::mpsc::channel();
    game.content.assets.watch(move || _ = wake.send(())).unwrap();

    for (typed, shown) in [("#445566", "#445566"), ("blue", "#445566"), ("#778899", "#778899")] {
        save(typed);
        while !game.reload() {
            woken.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
        }
        assert_eq!(String::from(game.content.theme.colors.accent), shown);
    }
}
