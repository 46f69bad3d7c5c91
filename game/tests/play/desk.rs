//! The game in a real window, on an X server of its own. Needs Xvfb, openbox and xdotool.
//!
//! Each step waits on the game's log and not on the clock, so a slow machine only takes longer.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use serde::Deserialize;

use crate::display::{Display, Process};

const PATIENCE: Duration = Duration::from_secs(400);

impl Display {
    /// Starts `game` in a small window, and waits until that has the focus.
    pub fn open(&self, game: &mut Command) -> Desk<'_> {
        let mut game = self.launch(game.args(["-vv", "--size", "320x180"]).stderr(Stdio::piped()));
        let stderr = BufReader::new(game.0.stderr.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            stderr.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        let window = String::new();
        let log = Vec::new();
        let frame = Frame::default();
        let deadline = Instant::now() + PATIENCE;
        let mut desk =
            Desk { game, display: self, window, lines, log, frame, longest_frame: 0, deadline };
        desk.next_frame();
        desk.window = desk.xdotool("search --sync --onlyvisible --name ^CircuitMind$");
        desk.xdotool("windowactivate --sync WINDOW");
        desk
    }
}

/// What `-vv` says of each frame.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Frame {
    pub screen: String,
    pub seconds_on_screen: f32,
    pub size: [u32; 2],
    pub tick: u32,
    pub credits: u64,
    pub unconfirmed: Option<usize>,
    pub perks: Vec<String>,
    pub skins: BTreeMap<String, String>,
    pub player: [f32; 2],
    pub facing: String,
    pub enemies: Vec<[f32; 2]>,
    pub drops: Vec<[f32; 2]>,
    pub at_drop: bool,
    words: Vec<(String, [f32; 2])>,
}

impl Frame {
    /// The pixel in the middle of the frontmost text that begins with `start`.
    /// Buttons are in capitals.
    pub fn find(&self, start: &str) -> Option<[f32; 2]> {
        self.words.iter().rfind(|(text, _)| text.starts_with(start)).map(|word| word.1)
    }
}

pub struct Desk<'a> {
    pub frame: Frame,
    /// The most steps of the simulation that one frame has taken.
    pub longest_frame: u32,
    game: Process,
    display: &'a Display,
    window: String,
    lines: Receiver<String>,
    /// Every line so far that is not a frame's.
    log: Vec<String>,
    deadline: Instant,
}

impl Desk<'_> {
    /// `WINDOW` in the script stands for the game's.
    pub fn xdotool(&self, script: &str) -> String {
        self.display.xdotool(&script.replace("WINDOW", &self.window))
    }

    /// Reads the log up to a frame that has not been drawn yet.
    pub fn next_frame(&mut self) {
        let backlog: Vec<_> = self.lines.try_iter().collect();
        backlog.into_iter().for_each(|line| _ = self.read(line));
        loop {
            let Some(line) = self.next_line() else {
                panic!(
                    "the game stopped or ran out of time at {:?}:\n{}",
                    self.frame,
                    self.log.join("\n")
                );
            };
            if self.read(line) {
                return;
            }
        }
    }

    fn next_line(&self) -> Option<String> {
        self.lines.recv_timeout(self.deadline.checked_duration_since(Instant::now())?).ok()
    }

    /// True if the line is a frame's.
    fn read(&mut self, line: String) -> bool {
        let Some(json) = line.strip_prefix("TRACE frame ") else {
            self.log.push(line);
            return false;
        };
        let before = std::mem::replace(&mut self.frame, serde_json::from_str(json).unwrap());
        self.longest_frame = self.longest_frame.max(self.frame.tick.saturating_sub(before.tick));
        true
    }

    pub fn seen(&self, text: &str) -> usize {
        self.log.iter().filter(|line| line.contains(text)).count()
    }

    pub fn until(&mut self, done: impl Fn(&Frame) -> bool) {
        while !done(&self.frame) {
            self.next_frame();
        }
    }

    pub fn wait_steps(&mut self, steps: u32) {
        self.next_frame();
        let tick = self.frame.tick;
        self.until(|frame| frame.tick >= tick + steps);
    }

    /// Does something once, and waits for the log to gain a line with `text`.
    pub fn expect(&mut self, script: &str, text: &str) {
        let before = self.seen(text);
        self.xdotool(script);
        while self.seen(text) == before {
            self.next_frame();
        }
    }

    /// Waits until `screen` is up and has slid into place.
    pub fn arrive(&mut self, screen: &str) {
        self.until(|frame| frame.screen == screen && frame.seconds_on_screen > 0.55);
    }

    /// Waits until the text is on the screen, and clicks on it.
    pub fn click(&mut self, text: &str) {
        self.until(|frame| frame.find(text).is_some());
        self.click_at(self.frame.find(text).unwrap());
    }

    pub fn click_at(&self, [x, y]: [f32; 2]) {
        self.xdotool(&format!("mousemove --window WINDOW {x} {y} click 1"));
    }

    /// Freezes the process, as a busy disk or a closed lid would.
    pub fn stall(&self, time: Duration) {
        self.game.signal("STOP");
        std::thread::sleep(time);
        self.game.signal("CONT");
    }

    pub fn wait_for_the_end(&mut self) {
        while let Some(line) = self.next_line() {
            self.read(line);
        }
        assert!(Instant::now() < self.deadline, "the game did not end:\n{}", self.log.join("\n"));
    }

    /// Waits for a game that has been told to end, and gives its warnings.
    pub fn finish(mut self) -> Vec<String> {
        self.wait_for_the_end();
        assert!(self.game.0.wait().unwrap().success(), "{}", self.log.join("\n"));
        // A machine may well have no sound or gamepads.
        let hardware =
            |line: &str| ["sound", "audio", "gamepad"].iter().any(|word| line.contains(word));
        let complaint = |line: &&String| {
            ["WARN", "ERROR"].iter().any(|level| line.trim_start().starts_with(level))
        };
        self.log.iter().filter(complaint).filter(|line| !hardware(line)).cloned().collect()
    }
}
