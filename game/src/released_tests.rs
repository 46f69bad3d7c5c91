//! What CircuitMind 0.1.0 wrote and accepted, from `tests/released`, as the game itself sees it.

#[path = "../../tools/tests/cli/json.rs"]
mod json;

use std::path::{Path, PathBuf};

use circuitmind_career::{Command, apply};
use circuitmind_sim::{Id, Start};
use clap::Parser;
use glam::Vec3;

use self::json::assert_holds;
use crate::Cli;
use crate::app::next_run;
use crate::content::Content;
use crate::packs::packs;
use crate::save::Store;

fn released(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/0.1.0").join(path)
}

fn content(mods: &[&str]) -> Content {
    let mods: Vec<_> = mods.iter().map(|name| released(name)).collect();
    Content::load(packs(&mods).unwrap().into()).unwrap()
}

#[test]
fn every_flag_still_parses() {
    let lines = std::fs::read_to_string(released("flags.txt")).unwrap();
    assert!(lines.lines().count() > 100);
    for line in lines.lines().filter(|line| !line.starts_with('#')) {
        if let Err(error) =
            Cli::try_parse_from(["circuitmind"].into_iter().chain(line.split_whitespace()))
        {
            assert_eq!(error.exit_code(), 0, "{line}: {error}");
        }
    }
}

#[test]
fn a_profile_is_saved_again_with_every_value() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("profile.json");
    std::fs::copy(released("data/profile.json"), &file).unwrap();
    let mut store = <Store>::open(folder.path());
    assert_eq!((&store.note, store.trouble()), (&None, None));
    store.edit(|save| save.career.credits += 1);
    drop(store);

    let mut expected = json::read(released("data/profile.json"));
    expected["credits"] = 2581.into();
    expected.as_object_mut().unwrap().remove("version");
    assert_holds(&json::read(file), &expected, "profile");
}

/// An unknown key is saved again too, so this shows that the values still mean something.
#[test]
fn a_profiles_purchases_settings_and_run_are_in_effect() {
    let content = content(&[]);
    let save = <Store>::peek(&released("data")).get().clone();
    let career = &save.career;
    assert_eq!((career.credits, career.owned.len(), save.learned.len()), (2580, 4, 6));
    assert_eq!((career.records.runs, career.records.credits_earned), (1, 150));
    assert!(career.owned.keys().all(|key| content.shop.wares.iter().any(|ware| ware.key == *key)));
    assert_eq!(
        Vec::from_iter(content.shop.worn_skins(career).into_keys()),
        ["needle-pistol", "pulse-pistol"].map(Id::from)
    );

    let settings = &save.settings;
    let volumes = [
        settings.master_volume,
        settings.music_volume,
        settings.effects_volume,
        settings.interface_volume,
    ];
    assert_eq!((volumes, settings.render_scale, settings.ui_scale), ([75, 55, 95, 85], 90, 95));
    assert!(!settings.vsync && !settings.comfort.shake && settings.quality.is_some());
    assert!(
        settings
            .bindings
            .has(crate::controls::JUMP, ferrite::app::Button::Key(ferrite::app::Key::KeyW))
    );

    let run = next_run(&content, &save, 0, &Start::default()).unwrap();
    let stored = json::read(released("data/profile.json"));
    assert_holds(
        &serde_json::to_value(&run.state.inventory).unwrap(),
        &stored["run"]["inventory"],
        "inventory",
    );
    assert_eq!(
        (run.state.seed, run.state.room.id.as_str(), run.state.player.hp),
        (5, "chip-stack", 106.0)
    );
    assert_eq!((run.state.summary.rooms, run.state.summary.kills), (1, 7));

    let Start { gear, perks, .. } = circuitmind_career::start(&content.shop, &content.tree, career);
    assert_eq!((gear, perks.len()), (["needle-pistol", "ceramic-plate"].map(Id::from).to_vec(), 3));
}

#[test]
fn mods_keep_their_skins_looks_and_shaders() {
    let content = content(&["example-mod", "theme-mod"]);
    let coral = content.shop.wares.iter().find(|ware| ware.name == "Coral").unwrap();
    let skin = content.assets.try_skin(coral.skin().unwrap()).unwrap();
    let material =
        |name: &str| skin.materials.iter().find(|material| material.name == name).unwrap();
    assert!(material("shell").albedo_map.is_some());
    assert_eq!(String::from(material("accent").albedo), "#0f7f86");

    let look = content.look(&"rivet-gun".into());
    assert_eq!(look.muzzle, Vec3::new(0.4, 0.1, 0.0));
    assert!(look.hand_from_model.transform_point3(Vec3::new(0.0, -0.05, 0.0)).length() < 1e-6);
    assert!((look.hand_from_model.transform_vector3(Vec3::Z).length() - 1.2).abs() < 1e-6);
    assert_eq!(content.effect("vignette", &[]).shader.parameters()[0].default, [0.7]);
}

#[test]
fn a_profile_with_a_win_plays_the_tier_that_it_chooses_and_a_trial_the_one_that_it_names() {
    let content = content(&[]);
    let mut save = <Store>::peek(&released("data")).get().clone();
    save.forget_run();
    save.career.records.wins = 1;
    apply(&content.shop, &content.tree, &mut save.career, &Command::Tier(1)).unwrap();
    let begun = |start| next_run(&content, &save, 0, &start).unwrap().state.inventory.clone();
    let usual = begun(Start::default());
    assert!(usual.tier == 1 && usual.feats.contains(&"overdue".into()));
    assert_eq!(begun(Start { tier: 7, ..Start::default() }).tier, 7);
}
