//! A server's career, played against a real server.

#[path = "../../../tests/play/backend.rs"]
mod backend;

use std::path::Path;
use std::time::{Duration, Instant};

use circuitmind_career::Command;
use circuitmind_sim::Bot;

use self::backend::{Backend, MOSS, Weather};
use super::*;
use crate::online::{Connection, Online};
use crate::ui::{Request, Section, Tab};

impl Player {
    /// At the title, as a launch with `--server` would be.
    fn joined(backend: &Backend, folder: &Path) -> Self {
        let mut player = Self::launched(folder);
        let address = backend.url.parse().unwrap();
        let mut online = Online::open(address, folder, &player.game.content).unwrap();
        online.sign_in(None);
        player.game.join(online).unwrap();
        player.sync();
        player
    }

    /// With the first run's bonus.
    fn joined_with_credits(backend: &Backend, folder: &Path) -> Self {
        let mut player = Self::joined(backend, folder);
        player.ask(Request::Play);
        player.abandon();
        player.sync();
        assert_eq!(player.career().credits, 150);
        player
    }

    fn online(&mut self) -> &mut Online {
        self.game.online.as_mut().unwrap()
    }

    fn ask(&mut self, request: Request) {
        self.game.carry_out(request).unwrap();
    }

    fn abandon(&mut self) {
        self.ask(Request::Pause);
        self.ask(Request::Abandon);
    }

    #[track_caller]
    fn until(&mut self, done: impl Fn(&Game) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(120);
        while !done(&self.game) {
            assert!(Instant::now() < deadline, "{}", self.words());
            std::thread::sleep(Duration::from_millis(2));
            self.wait(1);
        }
    }

    /// Until the server has answered everything, or is seen to be out of reach.
    #[track_caller]
    fn sync(&mut self) {
        self.until(|game| !game.awaits_server());
        self.wait(1);
    }

    fn play_fairly_to(&mut self, depth: u32) {
        let mut bot = Bot::new(1);
        let goes_on = |run: &Run| run.state.room.depth < depth && run.state.outcome.is_none();
        while goes_on(&self.game.run) && self.game.run.state.tick < 20_000 {
            self.game.step(&bot.input(&self.game.run.rules, &self.game.run.state)).unwrap();
        }
    }

    /// Into the field that is to the right of its label.
    fn fill_in(&mut self, label: &str, text: &str) {
        let at = self.find_first(label);
        self.click_at(at.with_x(500.0));
        self.input.type_text(text);
        self.wait(1);
    }

    fn find_first(&mut self, words: &str) -> Vec2 {
        let corners = self.texts().into_iter().find(|text| text.words == words).unwrap().corners;
        corners[0].midpoint(corners[1])
    }

    fn open_server_settings(&mut self) {
        self.ask(Request::Settings(Section::Server));
        self.settle();
    }

    fn moss(&self) -> Option<&circuitmind_career::Ware> {
        self.game.content.shop.wares.iter().find(|ware| ware.name == "Moss")
    }
}

fn folders<const COUNT: usize>() -> [tempfile::TempDir; COUNT] {
    [(); COUNT].map(|()| tempfile::tempdir().unwrap())
}

/// The server reads the skins with no engine, so this holds the two readers together.
#[test]
fn a_new_server_sells_what_the_local_shop_does() {
    let [data] = folders();
    let stock = |player: Player| {
        let wares = player.game.content.shop.wares.into_iter();
        wares.map(|ware| (ware.key, ware.name, ware.base, ware.price)).collect::<Vec<_>>()
    };
    let local = stock(Player::new(Screen::TITLE));
    assert_eq!(stock(Player::joined(&Backend::start(), data.path())), local);
}

#[test]
fn the_settings_join_and_leave_and_the_local_career_stays_apart() {
    let backend = Backend::start();
    let [data] = folders();
    <Store>::open(data.path()).edit(|save| save.career.earn(999));
    let mut player = Player::launched(data.path());
    player.open_server_settings();
    player.click("JOIN");
    player.assert_page_reads("Write an address such as");
    player.fill_in("Address", &backend.url);
    player.fill_in("Your name", "Ada");
    player.click("JOIN");
    player.sync();
    assert_eq!(player.online().connection(), Connection::Connected);
    assert_eq!(player.online().name().unwrap().as_str(), "Ada");
    assert_eq!((player.career().credits, player.online().seeds()), (0, 5));
    assert_eq!(player.game.store.settings().server, Some(backend.url.clone()));

    player.settle();
    player.click("LEAVE THE SERVER");
    let requests = backend.requests("");
    player.ask(Request::Title);
    player.ask(Request::Workshop(Tab::Shop));
    player.settle();
    assert_eq!((player.career().credits, backend.requests("")), (999, requests));
    assert_eq!(player.game.store.settings().server, None);
}

#[test]
fn a_run_over_several_sittings_of_an_outage_is_paid_when_the_server_is_back() {
    let backend = Backend::start();
    let [data] = folders();
    let mut player = Player::joined_with_credits(&backend, data.path());
    backend.set_weather(Weather::Down);
    let game = &mut player.game;
    assert!(game.online.as_mut().unwrap().give(Command::Buy("scatter-gun".into()), &game.content));
    player.ask(Request::Title);
    player.ask(Request::Play);
    player.play_fairly_to(1);
    let at_the_door = player.game.run.state.clone();
    // What is played after the door, in a fight, is not kept.
    player.wait(30);
    drop(player);

    let mut player = Player::joined(&backend, data.path());
    assert!(matches!(player.online().connection(), Connection::Offline(_)));
    assert_eq!(player.game.run.state.checkpoint(), at_the_door.checkpoint());
    player.ask(Request::Play);
    player.play_fairly_to(2);
    let summary = player.game.run.state.summary.clone();
    let paid = summary.kills + 8 * summary.rooms + summary.scrap_earned / 10;
    player.abandon();
    drop(player);

    backend.set_weather(Weather::Poor);
    let mut player = Player::joined(&backend, data.path());
    player.until(|game| game.online.as_ref().unwrap().is_idle());
    assert_eq!(player.game.notices.complaints(), [""; 0]);
    assert_eq!((player.career().credits, player.career().records.runs), (30 + u64::from(paid), 2));
    assert_eq!(player.game.store.get().career, Career::default());
}

#[test]
fn a_run_whose_state_was_tampered_with_is_taken_back() {
    let backend = Backend::start();
    let [data] = folders();
    let mut player = Player::joined(&backend, data.path());
    player.ask(Request::Play);
    player.game.run.state.summary.kills = 1000;
    player.abandon();
    assert_eq!(player.career().credits, 1150);
    player.sync();
    assert_eq!(player.career().credits, 0);
    let reason = "A run earned nothing: its inputs do not lead to the state that it records";
    assert_eq!(player.game.notices.complaints(), [reason]);
}

#[test]
fn with_no_seed_left_a_run_is_for_practice() {
    let backend = Backend::start();
    let [data] = folders();
    let mut player = Player::joined(&backend, data.path());
    backend.set_weather(Weather::Down);
    for _ in 0..5 {
        player.ask(Request::Play);
        player.abandon();
    }
    player.sync();
    player.assert_page_reads("It will earn nothing: no seed is left");
    player.ask(Request::Play);
    player.abandon();
    backend.set_weather(Weather::Clear);
    player.online().ask_again();
    player.until(|game| game.online.as_ref().unwrap().is_idle());
    assert_eq!((player.career().records.runs, player.online().seeds()), (5, 5));
}

#[test]
fn a_purchase_shows_at_once_and_is_undone_with_a_reason() {
    let backend = Backend::start();
    let [data] = folders();
    let mut player = Player::joined_with_credits(&backend, data.path());
    player.ask(Request::Workshop(Tab::Shop));
    player.sync();
    player.settle();
    backend.publish(&[("shop/dearer.toml", "version = 1\n[skins]\nHazard = 70")]);
    backend.set_weather(Weather::Frozen);
    player.keys(&[Key::Enter, Key::Enter]);
    assert_eq!((player.career().credits, player.career().skins.len()), (90, 1));
    backend.set_weather(Weather::Clear);
    player.sync();
    assert_eq!((player.career().credits, player.career().skins.len()), (150, 0));
    let reason = "Buying Hazard was undone: it now costs 70 credits, and not 60";
    assert_eq!(player.game.notices.complaints(), [reason]);
    player.assert_page_reads("BUY FOR 70");
}

#[test]
fn a_published_skin_is_fetched_once_and_again_only_if_its_copy_is_damaged() {
    let backend = Backend::start();
    let [data] = folders();
    backend.publish(&MOSS);
    drop(Player::joined(&backend, data.path()));
    backend.set_weather(Weather::Down);
    let player = Player::joined(&backend, data.path());
    let moss = player.moss().unwrap();
    let materials = player.game.content.subject(&moss.base, moss.skin()).materials;
    let shell = materials.iter().find(|material| material.name == "shell").unwrap();
    assert_eq!((moss.price, String::from(shell.albedo)), (25, "#22cc22".into()));
    let address: crate::online::Address = backend.url.parse().unwrap();
    let cache = data.path().join("servers").join(address.folder_name()).join("packs");
    drop(player);

    let file = cache.read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::write(file, r#"{"version": 1, "files": {}}"#).unwrap();
    backend.set_weather(Weather::Clear);
    assert!(Player::joined(&backend, data.path()).moss().is_some());
    assert_eq!(backend.requests("GET /v1/packs/"), 2);
    assert!(Player::launched(data.path()).moss().is_none());
}

#[test]
fn an_account_moves_to_another_computer_by_its_code() {
    let backend = Backend::start();
    let [here, there] = folders();
    let mut old = Player::joined_with_credits(&backend, here.path());
    old.open_server_settings();
    old.keys(&[Key::Enter]);
    old.sync();
    let code = old.online().move_code().unwrap().code.clone();
    old.assert_page_reads(&code);

    let mut new = Player::launched(there.path());
    new.open_server_settings();
    new.fill_in("Address", &backend.url);
    new.fill_in("Move code", &code.to_lowercase());
    new.click("JOIN");
    new.sync();
    assert_eq!(new.career().credits, 150);
    old.online().ask_again();
    old.sync();
    assert_eq!(old.online().connection(), Connection::SignedOut);
}

#[test]
fn a_daily_run_is_watched_by_another_player_who_sees_its_name_as_text() {
    const NAME: &str = "<img src=x>{{ 1 }}&amp;";
    let backend = Backend::start();
    let [first, second] = folders();
    let mut author = Player::joined(&backend, first.path());
    author.online().sign_in(Some(NAME.to_owned().try_into().unwrap()));
    author.wait(1);
    author.assert_page_reads(NAME);
    author.ask(Request::Daily);
    author.sync();
    author.keys(&[Key::Enter]);
    author.until(|game| game.screen.name() == "combat");
    let day = author.online().daily_under_way().map(str::to_owned);
    author.play_fairly_to(1);
    let end = author.game.run.state.hash();
    author.abandon();
    author.sync();

    let mut viewer = Player::joined(&backend, second.path());
    viewer.ask(Request::Daily);
    viewer.online().standings.turn_to(day);
    viewer.sync();
    viewer.settle();
    viewer.click(NAME);
    viewer.until(|game| game.screen.name() == "replay");
    assert!(viewer.find(NAME).y > PAGE.y / 2.0, "the controls are along the foot");
    let mut ticks_in_a_second_after = |keys: &[Key]| {
        viewer.keys(keys);
        let before = viewer.game.run.state.tick;
        (0..10).for_each(|_| viewer.frame(&[], 0.1));
        (viewer.game.run.state.tick - before + 2) / 5 * 5
    };
    let presses = [&[][..], &[Key::Space], &[Key::Space, Key::ArrowUp], &[Key::ArrowDown; 2]];
    assert_eq!(presses.map(&mut ticks_in_a_second_after), [60, 0, 120, 30]);
    viewer.keys(&[Key::ArrowLeft]);
    assert!(viewer.game.run.state.tick < 5);
    viewer.keys(&[Key::ArrowUp; 4]);
    viewer.until(|game| game.playback.as_ref().unwrap().has_ended());
    assert_eq!(viewer.game.run.state.hash(), end);
    viewer.keys(&[Key::Escape]);
    assert_eq!((viewer.game.screen.name(), viewer.career()), ("daily", &Career::default()));
}
