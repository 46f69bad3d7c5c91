//! An X server of a test's own, with a window manager. Needs Xvfb, openbox and xdotool.
//! The game's window tests use this file too.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

/// Ends a process of ours when the test does, however it does.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let child = command.spawn();
        Self(child.unwrap_or_else(|error| panic!("{command:?}: {error}; tools/test installs it")))
    }

    fn first_line(&mut self) -> String {
        BufReader::new(self.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap()
    }

    pub fn signal(&self, name: &str) {
        Command::new("sh").args(["-c", &format!("kill -s {name} {}", self.0.id())]).status().ok();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Asked politely, Xvfb removes its socket.
        if let Ok(None) = self.0.try_wait() {
            self.signal("TERM");
            self.0.wait().ok();
        }
    }
}

/// A screen of 600 × 360 pixels.
pub struct Display {
    _manager: Process,
    _server: Process,
    name: String,
}

impl Display {
    /// `options` are further ones for Xvfb.
    pub fn start(options: &[&OsStr]) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args("-displayfd 1 -screen 0 600x360x24 -nolisten tcp -noreset".split(' '));
        let mut server =
            Process::start(xvfb.args(options).stdout(Stdio::piped()).stderr(Stdio::null()));
        let name = format!(":{}", server.first_line());
        let mut openbox = Command::new("openbox");
        openbox.args(["--startup", "echo ready"]).env("DISPLAY", &name);
        let mut manager = Process::start(openbox.stdout(Stdio::piped()).stderr(Stdio::null()));
        manager.first_line();
        Self { _manager: manager, _server: server, name }
    }

    /// Starts a program here, with one pixel to a point.
    pub fn launch(&self, program: &mut Command) -> Process {
        program.env("DISPLAY", &self.name).env_remove("WAYLAND_DISPLAY");
        Process::start(program.env("WINIT_X11_SCALE_FACTOR", "1"))
    }

    /// Runs xdotool with the script's words, and returns what it printed.
    pub fn xdotool(&self, script: &str) -> String {
        self.try_xdotool(script).unwrap_or_else(|cause| panic!("xdotool {script}: {cause}"))
    }

    pub fn try_xdotool(&self, script: &str) -> Result<String, String> {
        let mut xdotool = Command::new("xdotool");
        let output = xdotool.args(script.split_whitespace()).env("DISPLAY", &self.name).output();
        let output = output.expect("xdotool is needed; tools/test installs it");
        let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
        if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
    }
}
