//! The `ferrite` command, run as people run it.

mod assets;
mod boxes;
mod corpus;
mod crashes;
mod scenes;
mod thumb;

use std::path::Path;
use std::process::{Command, Output};

/// As installed in a container: with no checkout to read from, and nobody logged in.
fn ferrite(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ferrite"));
    command.args(args).env_remove("FERRITE_ROOT").env_remove("XDG_RUNTIME_DIR");
    command
}

/// What it printed to standard output, then to standard error.
#[track_caller]
fn exits_with(status: i32, command: &mut Command) -> (String, String) {
    let Output { status: found, stdout, stderr } = command.output().unwrap();
    let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(found.code(), Some(status), "{command:?}\n{stdout}{stderr}");
    (stdout, stderr)
}

fn write(file: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
    std::fs::create_dir_all(file.as_ref().parent().unwrap()).unwrap();
    std::fs::write(file, bytes).unwrap();
}
