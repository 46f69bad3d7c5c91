//! No command writes over a file that it reads.

use crate::mods::{AFFIX, SHOT};
use crate::sandbox;

#[test]
fn mods_profiles_and_replays_are_spared() {
    let sandbox = sandbox();
    sandbox.write("mod/data/mine.toml", AFFIX);
    sandbox.write(
        "mod/models/characters/player.glb",
        include_bytes!("../../../assets/models/characters/player.glb"),
    );
    sandbox.write("saves/profile.json", r#"{"version": 1}"#);
    sandbox.run(0, "sim --style no-loot --record .");
    for input in ["mod/data/mine.toml", "mod/models/characters/player.glb", "saves/profile.json"] {
        sandbox.refuses(&format!("{SHOT} --mods mod --data-dir saves --out {input}"), input);
    }
    let profile = "profile --replay seed-1.json --frames 1 --size 64x36";
    sandbox.refuses(&format!("{profile} --save seed-1.json --trace new.json"), "seed-1.json");
    sandbox.refuses(&format!("{profile} --trace seed-1.json"), "seed-1.json");
}

#[cfg(unix)]
#[test]
fn a_link_in_a_mod_diverts_no_output() {
    let sandbox = sandbox();
    sandbox.write("mod/data/mine.toml", AFFIX);
    sandbox.write("private.txt", "mine");
    sandbox.link("mod/seed-1.json", "../private.txt");
    sandbox.link("demo/summary.json", "../mod/data/mine.toml");
    sandbox.refuses("sim --style no-loot --mods mod --record mod", "seed-1.json");
    sandbox.refuses("demo --seconds 0.1 --size 64x36 --mods mod --out demo", "summary.json");
}
