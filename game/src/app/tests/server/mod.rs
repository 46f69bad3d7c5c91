//! A server's career, played against a real server.

mod accounts;
#[path = "../../../../tests/play/backend.rs"]
mod backend;
mod runs;
mod shopping;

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
        player.begin_joining(backend, folder);
        player.sync();
        player
    }

    fn begin_joining(&mut self, backend: &Backend, folder: &Path) {
        let address = backend.url.parse().unwrap();
        let mut online = Online::open(address, folder, &self.game.content).unwrap();
        online.sign_in(None);
        self.game.join(online).unwrap();
    }

    fn buy(&mut self, ware: &str) {
        let Game { online, content, .. } = &mut self.game;
        assert!(online.as_mut().unwrap().give(Command::Buy(ware.into()), content));
        self.ask(Request::Title);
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

fn account_folder(backend: &Backend, data: &Path) -> std::path::PathBuf {
    data.join("servers").join(backend.url.replace("://", "_").replace(':', "_"))
}
