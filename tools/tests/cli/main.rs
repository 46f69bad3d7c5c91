//! The `ferrite` command, run as people run it.

mod assets;
mod boxes;
#[cfg(unix)]
mod confinement;
mod corpus;
mod crashes;
mod json;
mod locker;
mod messages;
mod model_scenes;
mod outputs;
mod quality;
mod released;
mod sandbox;
mod scenes;
mod shaders;
mod shots;
mod techniques;
mod thumb;
mod typed_files;
mod upkeep;

use std::path::Path;
use std::process::Command;

use ferrite::asset::Image;
use sandbox::{Outcome, Sandbox};

/// As installed in a container: with no checkout to read from, and nobody logged in.
fn ferrite(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ferrite"));
    command.args(args).env_remove("FERRITE_ROOT").env_remove("XDG_RUNTIME_DIR");
    command
}

/// It holds `mod`, with `gun.gltf`, `gun.bin`, `paint.png` and a scene of them, and `private`,
/// which is not the mod's.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new(env!("CARGO_BIN_EXE_ferrite"));
    assets::write_gun(&sandbox.at("mod"), 1);
    sandbox.write("mod/scene.toml", "version = 1\n[[object]]\nmodel = 'gun.gltf'\n");
    sandbox.write("private/notes.toml", "secret = 'thirty-six bytes or more, as a buffer'\n");
    sandbox.write("private/photo.png", Image::new([1, 1], vec![[9, 9, 9, 255]]).to_png());
    sandbox
}

/// What it printed to standard output, then to standard error.
#[track_caller]
fn exits_with(status: i32, command: &mut Command) -> (String, String) {
    let Outcome { printed, said } = sandbox::outcome(status, command);
    (printed, said)
}

fn write(file: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
    std::fs::create_dir_all(file.as_ref().parent().unwrap()).unwrap();
    std::fs::write(file, bytes).unwrap();
}
