//! Plays in a real window with real key presses, on an X server of its own. Needs Xvfb, openbox and xdotool.
//!
//! Nothing here sleeps: each step waits on the game's log, so a slow machine only takes longer.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use serde::Deserialize;

use crate::{circuitmind, succeed};

const PATIENCE: Duration = Duration::from_secs(600);

/// Ends a process of ours when the test does, however it does.
struct Process(Child);

impl Process {
    fn start(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}; tools/test installs it")))
    }

    fn first_line(&mut self) -> String {
        BufReader::new(self.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Asked politely, Xvfb removes its socket.
        if let Ok(None) = self.0.try_wait() {
            Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status().ok();
            self.0.wait().ok();
        }
    }
}

/// What `-vv` says of each frame.
#[derive(Clone, Debug, Default, Deserialize)]
struct Frame {
    screen: String,
    size: [u32; 2],
    tick: u32,
    player: [f32; 2],
    facing: String,
    enemies: Vec<[f32; 2]>,
    drops: Vec<[f32; 2]>,
    at_drop: bool,
}

struct Desk {
    game: Process,
    _manager: Process,
    _server: Process,
    display: String,
    window: String,
    lines: Receiver<String>,
    /// Every other line so far.
    log: Vec<String>,
    frame: Frame,
    deadline: Instant,
}

impl Desk {
    fn open(mut game: Command) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset"]);
        let mut server = Process::start(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()));
        let display = format!(":{}", server.first_line());
        let mut openbox = Command::new("openbox");
        openbox.args(["--startup", "echo ready"]).env("DISPLAY", &display);
        let mut manager = Process::start(openbox.stdout(Stdio::piped()).stderr(Stdio::null()));
        manager.first_line();

        game.env("DISPLAY", &display).env("WINIT_X11_SCALE_FACTOR", "1");
        let mut game = Process::start(game.stderr(Stdio::piped()));
        let (stderr, (sender, lines)) = (BufReader::new(game.0.stderr.take().unwrap()), channel());
        std::thread::spawn(move || stderr.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let (window, log, frame, deadline) = (String::new(), Vec::new(), Frame::default(), Instant::now() + PATIENCE);
        let mut desk = Self { game, _manager: manager, _server: server, display, window, lines, log, frame, deadline };
        desk.next_frame();
        desk.window = desk.xdotool("search --sync --onlyvisible --name ^CircuitMind$");
        desk.xdotool("windowactivate --sync WINDOW");
        desk
    }

    fn xdotool(&self, script: &str) -> String {
        let script = script.replace("WINDOW", &self.window);
        let output = succeed(Command::new("xdotool").args(script.split_whitespace()).env("DISPLAY", &self.display));
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }

    /// Reads the log up to a frame that has not been drawn yet.
    fn next_frame(&mut self) {
        let backlog: Vec<_> = self.lines.try_iter().collect();
        backlog.into_iter().for_each(|line| _ = self.read(line));
        loop {
            let line = self.lines.recv_timeout(self.deadline.saturating_duration_since(Instant::now()));
            let line = line.ok().filter(|_| Instant::now() < self.deadline);
            if self
                .read(line.unwrap_or_else(|| panic!("the game stopped at {:?}:\n{}", self.frame, self.log.join("\n"))))
            {
                return;
            }
        }
    }

    fn read(&mut self, line: String) -> bool {
        match line.strip_prefix("TRACE frame ") {
            Some(json) => self.frame = serde_json::from_str(json).unwrap(),
            None => self.log.push(line.clone()),
        }
        line.starts_with("TRACE")
    }

    fn seen(&self, text: &str) -> usize {
        self.log.iter().filter(|line| line.contains(text)).count()
    }

    fn until(&mut self, done: impl Fn(&Frame) -> bool) {
        while !done(&self.frame) {
            self.next_frame();
        }
    }

    /// Does something once, and waits for the log to gain a line with `text`.
    fn expect(&mut self, script: &str, text: &str) {
        let before = self.seen(text);
        self.xdotool(script);
        while self.seen(text) == before {
            self.next_frame();
        }
    }

    /// Holds a key for one frame, and lets the game see it released. However slow the frames, none overshoots.
    fn nudge(&mut self, key: &str) {
        self.xdotool(&format!("keydown {key}"));
        self.next_frame();
        self.xdotool(&format!("keyup {key}"));
    }

    /// The key toward the nearest of `places`, and how far that is.
    fn way_to(&self, places: &[[f32; 2]]) -> Option<(&'static str, f32)> {
        let offset = places.iter().map(|[x, _]| x - self.frame.player[0]).min_by(|a, b| a.abs().total_cmp(&b.abs()))?;
        Some((if offset < 0.0 { "a" } else { "d" }, offset.abs()))
    }

    /// Walks, and jumps if a step is in the way.
    fn approach(&mut self, key: &str) {
        let before = self.frame.player;
        self.nudge(key);
        self.next_frame();
        if self.frame.player == before {
            self.xdotool(&format!("keydown space keydown {key}"));
            let tick = self.frame.tick;
            self.until(|frame| frame.tick > tick + 15 || frame.screen != "combat");
            self.xdotool(&format!("keyup space keyup {key}"));
        }
    }

    /// Shoots and strikes at whatever comes, until the room is clear and something lies on the floor.
    fn fight(&mut self) {
        self.xdotool("keydown k");
        while self.seen("RoomCleared") == 0 || self.frame.drops.is_empty() {
            assert_eq!(self.seen("Died"), 0, "{}", self.log.join("\n"));
            match self.way_to(&self.frame.enemies) {
                Some((key, 5.0..)) => self.approach(key),
                Some((key, _)) if (key == "a") != (self.frame.facing == "left") => {
                    _ = self.xdotool(&format!("key {key}"))
                }
                Some((_, ..2.2)) => _ = self.xdotool("key j"),
                _ => {}
            }
            self.next_frame();
        }
        self.xdotool("keyup k");
    }

    fn walk_to_a_drop(&mut self) {
        loop {
            // Two frames in one place mean that the robot has stopped sliding.
            let before = self.frame.player;
            self.next_frame();
            match self.way_to(&self.frame.drops) {
                Some(_) if self.frame.at_drop && self.frame.player == before => return,
                Some((key, _)) if !self.frame.at_drop => self.approach(key),
                _ => {}
            }
        }
    }
}

#[test]
fn keys_and_the_mouse_play_a_room_and_the_window_resizes_minimises_and_closes() {
    let data = tempfile::tempdir().unwrap();
    let mut game = circuitmind(&["-vv", "--seed", "1", "--size", "320x180", "--quality", "low", "--data-dir"]);
    game.arg(data.path());
    let mut desk = Desk::open(game);

    let start = desk.frame.player[0];
    desk.xdotool("keydown d");
    desk.until(|frame| frame.player[0] > start + 1.0);
    desk.xdotool("keyup d");
    desk.expect("key space", "Jumped");
    desk.expect("key Shift_L", "Dashed");
    desk.fight();
    assert!(desk.seen("Killed") > 0);
    desk.walk_to_a_drop();
    desk.expect("key e", "PickedUp");

    // The inventory opens on the newest item. The window is a quarter of the layout's size.
    desk.expect("key Tab", "screen: inventory");
    desk.expect("key Return", "Equipped");
    desk.expect("mousemove --window WINDOW 132 37 click 1", "Equipped");
    desk.expect("mousemove --window WINDOW 132 37 mousedown 1 mousemove --window WINDOW 136 149 mouseup 1", "Dropped");
    desk.expect("key Escape", "screen: combat");
    desk.walk_to_a_drop();
    desk.expect("key f", "Equipped");

    desk.xdotool("windowsize WINDOW 1 1 windowsize WINDOW 700 90 windowsize WINDOW 400 250");
    desk.until(|frame| frame.size == [400, 250]);

    // The key is let go while the window is away, so the game never hears of it.
    desk.xdotool("keydown a windowminimize --sync WINDOW keyup a");
    desk.xdotool("windowactivate --sync WINDOW");
    desk.until(|frame| frame.screen == "pause");
    desk.expect("key Escape", "screen: combat");
    let tick = desk.frame.tick;
    desk.until(|frame| frame.tick > tick + 20);
    let resting = desk.frame.clone();
    desk.until(|frame| frame.tick > resting.tick + 10);
    assert_eq!(desk.frame.player, resting.player);

    desk.xdotool("key alt+F4");
    desk.log.extend(std::iter::from_fn(|| desk.lines.recv_timeout(PATIENCE).ok()));
    assert!(desk.game.0.wait().unwrap().success());
    assert_eq!(desk.seen("ERROR") + desk.seen("WARN"), 0, "{}", desk.log.join("\n"));

    let replays: Vec<_> = data.path().join("replays").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(replays.len(), 1);
    succeed(circuitmind(&["replay"]).arg(&replays[0]));
}
