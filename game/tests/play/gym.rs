//! A mod that makes the first room short and predictable, so that the window's tests outlive any
//! change of balance.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use toml::{Table, Value};

use crate::circuitmind;

/// The scout and the reward are at the right-hand wall, so walking right for long enough always
/// arrives.
const MAP: &str = "
    ..........
    ..........
    ..........
    D.P.....Re
    ##########
    ##########";

pub struct Gym(tempfile::TempDir);

fn data(file: &str) -> Table {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets/data").join(file))
        .unwrap()
        .parse()
        .unwrap()
}

impl Gym {
    /// Each of the `waves` is one frail scout that stands its ground, hits for `damage` and drops a
    /// weapon.
    pub fn new(waves: usize, damage: i64) -> Self {
        let mut tuning = data("tuning.toml");
        let mut enemies = data("enemies.toml");
        tuning["loot"]["drop_chance"] = 100.into();
        tuning["loot"]["kinds"] = vec![1, 0, 0].into();
        tuning["run"]["first_room"] = "gym".into();
        let is_scout = |enemy: &&mut Value| enemy["id"].as_str() == Some("scout");
        let scout = enemies["enemy"].as_array_mut().unwrap().iter_mut().find(is_scout).unwrap();
        scout["hp"] = 25.into();
        scout["speed"] = 0.1.into();
        scout["attack"][0]["damage"] = damage.into();
        let waves = vec![["scout"]; waves];
        let room = format!(
            "format = 1\n[[room]]\nid = 'gym'\nname = 'Gym'\nwaves = {waves:?}\nmap = '''{MAP}'''"
        );

        let gym = Self(tempfile::Builder::new().prefix("salle d'entraînement ").tempdir().unwrap());
        for (file, text) in
            [("tuning", tuning.to_string()), ("enemies", enemies.to_string()), ("gym", room)]
        {
            ferrite::asset::write_atomically(
                gym.0.path().join(format!("gym/data/{file}.toml")),
                text,
            )
            .unwrap();
        }
        gym
    }

    pub fn data_dir(&self) -> PathBuf {
        self.0.path().join("saves")
    }

    pub fn circuitmind(&self, args: &[&str]) -> Command {
        let mut command = circuitmind(args);
        command.args(["--quality", "lowest", "--mods"]).arg(self.0.path().join("gym"));
        command.arg("--data-dir").arg(self.data_dir());
        command
    }
}
