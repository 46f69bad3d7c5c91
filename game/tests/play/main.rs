//! The `circuitmind` command, run as a player or a script would run it.

#[cfg(target_os = "linux")]
mod backend;
#[cfg(target_os = "linux")]
mod desk;
#[cfg(target_os = "linux")]
#[path = "../../../engine/tests/arena/display.rs"]
mod display;
#[cfg(target_os = "linux")]
mod gym;
#[cfg(target_os = "linux")]
mod journey;
#[path = "../../../tools/tests/cli/json.rs"]
mod json;
mod messages;
mod mods;
#[cfg(target_os = "linux")]
mod online;
mod outputs;
mod pictures;
mod profile;
mod released;
mod rules;
#[path = "../../../tools/tests/cli/sandbox.rs"]
mod sandbox;
#[cfg(target_os = "linux")]
mod window;

use std::process::{Command, Output};

/// The game, with no display or login, as in a container.
fn circuitmind(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_circuitmind"));
    command
        .args(args)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("XDG_RUNTIME_DIR");
    command
}

fn sandbox() -> sandbox::Sandbox {
    sandbox::Sandbox::new(env!("CARGO_BIN_EXE_circuitmind"))
}

fn succeed(command: &mut Command) -> Output {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output
}

/// The one error message of a command that exits with `code`.
fn refusal(command: &mut Command, code: i32) -> String {
    let output = command.output().unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(code), "{command:?}: {log}");
    let errors: Vec<_> = log.lines().filter(|line| line.starts_with("error: ")).collect();
    assert_eq!(errors.len(), 1, "{log}");
    errors[0].to_owned()
}
