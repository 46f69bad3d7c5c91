//! What CircuitMind 0.1.0 wrote and printed, from `tests/released`. Those files are never edited.

use std::collections::BTreeSet;
use std::path::Path;

use ferrite::asset::Image;
use serde_json::Value;

use crate::json::{self, assert_holds};
use crate::sandbox::{Sandbox, outcome};

/// It holds a copy of them.
fn released() -> Sandbox {
    let sandbox = crate::sandbox();
    sandbox.copy_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/0.1.0"), ".");
    sandbox
}

/// `checkout` is the game's own files, or with `""` the embedded ones.
fn assert_replays_end_as_they_did(sandbox: &Sandbox, checkout: &str) {
    let replays = json::read(sandbox.at("replays.json"));
    assert_eq!(replays.as_array().unwrap().len(), 9);
    for replay in replays.as_array().unwrap() {
        let file = replay["file"].as_str().unwrap();
        let mods =
            replay["mod"].as_str().map(|folder| format!(" --mods {folder}")).unwrap_or_default();
        let mut command = sandbox.command(&format!("replay {file} --json{mods}"));
        let printed = outcome(0, command.env("FERRITE_ROOT", checkout)).printed;
        assert_holds(&printed.parse().unwrap(), &replay["output"], file);
    }
}

#[test]
fn replays_play_to_the_same_end_and_verify() {
    assert_replays_end_as_they_did(&released(), "");
}

#[test]
fn replays_keep_their_own_rules_once_the_game_is_rebalanced() {
    let sandbox = released();
    sandbox.run(0, "export-assets later/assets");
    let pistol = "later/assets/data/weapons/pulse-pistol.toml";
    sandbox.write(pistol, sandbox.text(pistol).replace("\ndamage = ", "\ndamage = 1"));
    let run = |line: &str| outcome(0, sandbox.command(line).env("FERRITE_ROOT", "later"));
    assert_ne!(run("weapons").printed, sandbox.run(0, "weapons").printed);

    assert_replays_end_as_they_did(&sandbox, "later");
    assert_eq!(run("profile --replay replays/no-loot-death.json --frames 1 --size 64x36").said, "");
}

/// The way to each value, and the kind of value that it is.
fn add_keys(value: &Value, place: &str, keys: &mut BTreeSet<String>) {
    match value {
        // Its keys are whichever tags that run happened to use.
        _ if place.ends_with(".damage_shares") => _ = keys.insert(place.to_owned()),
        Value::Object(fields) => {
            fields.iter().for_each(|(key, value)| add_keys(value, &format!("{place}.{key}"), keys))
        }
        Value::Array(items) => {
            items.iter().for_each(|item| add_keys(item, &format!("{place}[]"), keys))
        }
        Value::Null => {}
        Value::Bool(_) => _ = keys.insert(format!("{place}: true or false")),
        Value::Number(_) => _ = keys.insert(format!("{place}: number")),
        Value::String(_) => _ = keys.insert(format!("{place}: text")),
    }
}

#[test]
fn json_output_keeps_every_key() {
    let sandbox = released();
    for (file, line) in
        sandbox.text("json/commands.txt").lines().map(|line| line.split_once('\t').unwrap())
    {
        let outputs = [
            sandbox.run(0, line).printed.parse().unwrap(),
            json::read(sandbox.at("json").join(file)),
        ];
        let [today, then] = outputs.map(|output| {
            let mut keys = BTreeSet::new();
            add_keys(&output, "", &mut keys);
            keys
        });
        assert!(
            then.len() > 5 && then.is_subset(&today),
            "{line} has lost {:?}",
            then.difference(&today)
        );
    }
}

#[test]
fn the_example_mods_affix_works_and_its_room_is_played() {
    let sandbox = released();
    let outcome = sandbox.run(0, "affixes --prove thunderclap --mods example-mod");
    assert!(
        outcome.printed.contains("1 proved, 0 not") && outcome.said.is_empty(),
        "{}",
        outcome.said
    );
    let run: Value =
        sandbox.run(0, "sim --room scaffold --mods example-mod --json").printed.parse().unwrap();
    assert!(run["runs"][0]["kills"].as_u64() > Some(0));
}

#[test]
fn a_full_theme_colours_the_screens() {
    let sandbox = released();
    let count = |screen: &str, mods: &str, color: [u8; 4]| {
        let said = sandbox
            .run(0, &format!("shot {screen} --size 480x270 --quality lowest --out out.png{mods}"))
            .said;
        assert_eq!(said, "");
        Image::open(sandbox.at("out.png"))
            .unwrap()
            .pixels()
            .iter()
            .filter(|pixel| **pixel == color)
            .count()
    };
    let glass = [0x40, 0x00, 0x30, 255];
    let accent = [0xff, 0x6a, 0x00, 255];
    assert!(count("settings", " --mods theme-mod", glass) > 5000);
    assert!(count("title", " --mods theme-mod", accent) > 200);
    assert_eq!(count("title", "", accent), 0);
}
