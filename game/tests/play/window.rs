//! Real key presses in a real window, and everything that a desktop can do to that window.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::process::Command;
use std::time::Duration;

use crate::desk::Desk;
use crate::display::Display;
use crate::gym::Gym;
use crate::{circuitmind, succeed};

impl Desk<'_> {
    /// The key toward the nearest of `places`, and how far that is.
    fn way_to(&self, places: &[[f32; 2]]) -> Option<(&'static str, f32)> {
        let offset = places
            .iter()
            .map(|[x, _]| x - self.frame.player[0])
            .min_by(|a, b| a.abs().total_cmp(&b.abs()))?;
        Some((if offset < 0.0 { "a" } else { "d" }, offset.abs()))
    }

    /// Holds a key for about one frame.
    fn nudge(&mut self, key: &str) {
        self.xdotool(&format!("keydown {key}"));
        self.next_frame();
        self.xdotool(&format!("keyup {key}"));
    }

    fn strike_until_the_room_is_clear(&mut self) {
        while self.seen("RoomCleared") == 0 {
            match self.way_to(&self.frame.enemies) {
                Some((key, distance))
                    if distance > 1.8 || (key == "a") != (self.frame.facing == "left") =>
                {
                    self.nudge(key)
                }
                _ => _ = self.xdotool("key j"),
            }
            self.next_frame();
        }
    }

    fn walk_to_a_drop(&mut self) {
        loop {
            self.next_frame();
            let before = self.frame.player;
            self.wait_steps(4);
            match self.way_to(&self.frame.drops) {
                Some(_) if self.frame.at_drop && self.frame.player == before => return,
                Some((key, _)) if !self.frame.at_drop => self.nudge(key),
                _ => {}
            }
        }
    }

    /// Comes to rest within a metre of it.
    fn walk_to(&mut self, x: f32) {
        loop {
            self.next_frame();
            let before = self.frame.player;
            self.wait_steps(4);
            match self.way_to(&[[x, 0.0]]) {
                Some((key, 1.0..)) => self.nudge(key),
                _ if self.frame.player == before => return,
                _ => {}
            }
        }
    }

    /// Two hundred sizes with no pause, then one pixel, which is as near to nothing as X allows,
    /// and then back.
    fn weather_a_storm_of_resizes(&mut self) {
        let resize = |turn: u32| {
            format!("windowsize WINDOW {} {} ", 1 + turn * 97 % 420, 1 + turn * 61 % 260)
        };
        self.xdotool(&(0..200).map(resize).collect::<String>());
        for size in [[1, 1], [500, 2], [320, 180]] {
            self.xdotool(&format!("windowsize WINDOW {} {}", size[0], size[1]));
            self.until(|frame| frame.size == size);
        }
    }
}

#[test]
fn keys_move_fight_pick_up_and_equip_and_the_window_stalls_resizes_minimises_and_closes() {
    let gym = Gym::new(1, 1);
    let display = Display::start(&[]);
    let mut desk = display.open(&mut gym.circuitmind(&["--seed", "1"]));
    desk.expect("key space", "Jumped");
    desk.expect("key k", "Fired");
    let start = desk.frame.player[0];
    desk.xdotool("keydown d");
    desk.until(|frame| frame.player[0] > start + 1.0);
    desk.xdotool("keyup d");
    desk.strike_until_the_room_is_clear();
    assert!(desk.seen("Swung") > 0 && desk.seen("Killed") == 1);
    desk.wait_steps(40);
    desk.expect("key Shift_L", "Dashed");
    desk.walk_to_a_drop();
    desk.expect("key e", "PickedUp");
    desk.expect("key Tab", "screen: inventory");
    desk.expect("key Return", "Equipped");
    desk.expect("key Escape", "screen: combat");
    desk.walk_to_a_drop();
    desk.expect("key f", "Equipped");

    // Two seconds are 120 steps, and an eighth of a second is at most 8.
    desk.stall(Duration::from_secs(2));
    desk.wait_steps(20);
    assert!(desk.longest_frame <= 8, "{} steps were played unseen", desk.longest_frame);

    desk.weather_a_storm_of_resizes();
    for size in [[600, 360], [320, 180]] {
        desk.xdotool("key F11");
        desk.until(|frame| frame.size == size);
    }

    // The key is let go while the window is away, so the game never hears of it.
    desk.xdotool("keydown a windowminimize --sync WINDOW keyup a");
    desk.xdotool("windowactivate --sync WINDOW");
    desk.arrive("pause");
    desk.expect("key Escape", "screen: combat");
    desk.wait_steps(20);
    let resting = desk.frame.player;
    desk.wait_steps(10);
    assert_eq!(desk.frame.player, resting);

    desk.xdotool("key alt+F4");
    assert_eq!(desk.finish(), [""; 0]);
    let replays: Vec<_> =
        gym.data_dir().join("replays").read_dir().unwrap().map(|it| it.unwrap().path()).collect();
    assert_eq!(replays.len(), 1);
    succeed(gym.circuitmind(&["replay"]).arg(&replays[0]));
}

#[test]
fn keys_buy_from_a_merchant_and_the_mouse_rerolls_it_at_a_bench() {
    let folder = tempfile::tempdir().unwrap();
    let mut tuning: toml::Table = include_str!("../../../assets/data/tuning.toml").parse().unwrap();
    tuning["trade"]["prices"] = vec![0; 4].into();
    tuning["trade"]["reroll"] = 0.into();
    let file = folder.path().join("free/data/tuning.toml");
    ferrite::asset::write_atomically(file, tuning.to_string()).unwrap();
    let mut game = circuitmind(&["--room", "service-bay", "--seed", "1", "--quality", "lowest"]);
    game.args(["--mods", "free", "--data-dir", "saves"]).current_dir(&folder);
    let display = Display::start(&[]);
    let mut desk = display.open(&mut game);

    desk.walk_to(10.5);
    desk.expect("key e", "screen: merchant");
    desk.arrive("merchant");
    desk.expect("key Return", "Equipped");
    desk.expect("key Escape", "screen: combat");
    desk.walk_to(17.5);
    desk.expect("key e", "screen: bench");
    desk.arrive("bench");
    desk.click("Reroll");
    desk.until(|frame| frame.find("BEFORE THE REROLL").is_some());
    assert_eq!([desk.seen("Bought"), desk.seen("Crafted")], [1, 1]);
    desk.xdotool("key alt+F4");
    assert_eq!(desk.finish(), [""; 0]);
}

/// Root may write anywhere, so it gives up that right before it starts the game.
fn bound_by_permissions(game: Command, is_root: bool) -> Command {
    if !is_root {
        return game;
    }
    let mut command = Command::new("setpriv");
    command.args(["--bounding-set=-dac_override", "--inh-caps=-dac_override"]);
    command.arg(game.get_program()).args(game.get_args()).env_remove("WAYLAND_DISPLAY");
    command
}

#[test]
fn a_read_only_data_folder_is_played_from_and_left_alone_and_the_locker_survives_any_size() {
    const PROFILE: &str = r#"{"version": 1, "credits": 500}"#;
    let gym = Gym::new(1, 1);
    let display = Display::start(&[]);
    let folder = gym.data_dir();
    let file = gym.data_dir().join("profile.json");
    ferrite::asset::write_atomically(&file, PROFILE).unwrap();
    fs::set_permissions(&folder, PermissionsExt::from_mode(0o555)).unwrap();
    let mut desk = display
        .open(&mut bound_by_permissions(gym.circuitmind(&[]), file.metadata().unwrap().uid() == 0));

    desk.until(|frame| frame.credits == 500 && frame.find("Progress is not being saved").is_some());
    desk.expect("key Down Return", "screen: locker");
    desk.weather_a_storm_of_resizes();
    desk.xdotool("key Right Return Return");
    desk.until(|frame| frame.credits < 500 && !frame.skins.is_empty());
    desk.expect("key Escape Return", "screen: combat");
    desk.wait_steps(5);
    desk.xdotool("key alt+F4");

    let warnings = desk.finish();
    fs::set_permissions(&folder, PermissionsExt::from_mode(0o755)).unwrap();
    assert!(
        warnings.len() == 2 && warnings.iter().all(|line| line.contains("Permission denied")),
        "{warnings:?}"
    );
    assert_eq!(
        (folder.read_dir().unwrap().count(), fs::read_to_string(file).unwrap().as_str()),
        (1, PROFILE)
    );
}

#[test]
fn a_window_destroyed_under_the_game_ends_it_with_the_run_saved() {
    let gym = Gym::new(1, 1);
    let display = Display::start(&[]);
    let mut desk = display.open(&mut gym.circuitmind(&["--seed", "1"]));
    desk.expect("key space", "Jumped");
    // Unlike Alt+F4, this asks nobody: the surface is simply gone.
    desk.xdotool("windowclose WINDOW");
    // The status is not checked, since winit panics if the window goes just as it is being
    // measured.
    desk.wait_for_the_end();

    let mut desk = display.open(&mut gym.circuitmind(&[]));
    desk.until(|frame| frame.find("CONTINUE").is_some());
}
