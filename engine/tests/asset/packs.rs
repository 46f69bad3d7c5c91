//! Packs, mods, stand-ins and reloading.

use std::path::Path;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use ferrite::asset::{Assets, Pack, Project};

use crate::support::*;

#[test]
fn a_later_pack_overrides_and_adds_by_path() {
    static FILES: [(&str, &[u8]); 3] = [
        ("data/b.toml", b"base"),
        ("data/c.toml", b"\xef\xbb\xbfone\r\ntwo"),
        ("database.toml", b""),
    ];
    let mods = Folder::new();
    mods.write("1 first/data/b.toml", "first");
    mods.write("2 second/data/b.toml", "second");
    mods.write("2 second/data/a.toml", "added");
    mods.write("2 second/data/.hidden.toml", "");
    let assets = Assets::new(
        [Pack::embedded("game", &FILES)].into_iter().chain(Pack::mods(mods.root()).unwrap()),
    );
    assert_eq!(assets.list("data"), ["data/b.toml", "data/c.toml", "data/a.toml"]);
    assert_eq!(*assets.text("data/b.toml").unwrap(), "second");
    assert_eq!(*assets.text(".\\data\\c.toml").unwrap(), "one\ntwo");
    assert_eq!(Pack::mods(mods.at("2 second")).unwrap()[0].name(), "2 second");
    assert_says(Pack::mods(mods.at("typo")).unwrap_err(), &["typo"]);
}

#[test]
fn a_mod_uses_the_base_pack_and_cannot_change_it() {
    let base = Folder::new();
    let addon = Folder::new();
    base.write_gun("models", 1.0, RED);
    let id = base.project().entry("models/gun.gltf").unwrap().id;
    base.write(&id.thumbnail_path(), png(RED));
    addon.write("models/paint.png", png(BLUE));
    addon.write("skins/a.skin.toml", "model = 'models/gun.gltf'");
    let mut project = Project::open(addon.root(), vec![base.pack()]).unwrap();
    assert_eq!(gun(project.assets().model(&id.to_string())), (1.0, BLUE));
    assert_eq!(project.assets().thumbnail("models/gun.gltf").unwrap().pixel(0, 0), RED);
    assert_eq!(
        (project.users("models/gun.gltf"), project.check()),
        (vec!["skins/a.skin.toml".to_owned()], vec![])
    );
    assert_says(project.rename("models/gun.gltf", "mine.gltf").unwrap_err(), &["read-only"]);
    assert_says(project.set_tags("models/gun.gltf", &[]).unwrap_err(), &["read-only"]);

    // A copy taken from the base pack is the mod's own, and leaves the original its id.
    addon.write("models/mine.gltf", base.bytes("models/gun.gltf"));
    addon.write("models/mine.gltf.asset", base.bytes("models/gun.gltf.asset"));
    project.scan().unwrap();
    assert_eq!(project.entry(&id.to_string()).unwrap().path, "models/gun.gltf");

    // The game moves its model, and the mod still names the old path.
    base.project().rename("models", "weapons").unwrap();
    let assets = Assets::new([base.pack(), addon.pack()]);
    assert_eq!(assets.skins("weapons/gun.gltf"), ["skins/a.skin.toml"]);
}

#[test]
fn what_is_missing_or_broken_is_magenta_until_it_is_repaired() {
    let folder = Folder::new();
    let assets = folder.assets();
    let (sender, wakes) = mpsc::channel();
    assets.watch(move || sender.send(()).unwrap_or_default()).unwrap();
    let after_change = |path: &str| {
        while !assets.poll().iter().any(|changed| changed == path) {
            wakes.recv_timeout(Duration::from_secs(30)).expect("the watcher should wake its owner");
        }
        assets.model(path)
    };
    let stand_in = assets.model("new/gun.glb");
    assert_eq!(String::from(stand_in.materials()[0].albedo), "#ff00ff");
    assert_eq!(assets.image("absent.png").pixels(), [[255, 0, 255, 255]]);

    let whole = Gltf::triangle(5.0).glb();
    folder.write("new/gun.glb", &whole[..40]);
    assert!(Arc::ptr_eq(&after_change("new/gun.glb"), &stand_in));
    folder.write("new/gun.glb", &whole);
    while width(after_change("new/gun.glb")) != 5.0 {}
    std::fs::remove_file(folder.at("new/gun.glb")).unwrap();
    while !Arc::ptr_eq(&after_change("new/gun.glb"), &stand_in) {}
}

#[test]
fn trimming_frees_only_what_nothing_holds() {
    let folder = Folder::new();
    folder.write("a.png", png(RED));
    folder.write("b.png", png(BLUE));
    let assets = folder.assets();
    let held = assets.image("a.png");
    let dropped = Arc::downgrade(&assets.image("b.png"));
    assert!(dropped.upgrade().is_some());
    assets.trim();
    assert!(Arc::ptr_eq(&held, &assets.image("a.png")) && dropped.upgrade().is_none());
}

#[test]
fn the_games_pack_and_the_example_mod_are_sound() {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let (game, _) = Project::preview(checkout.join("assets"), Vec::new()).unwrap();
    assert_eq!(game.check(), []);
    let base = Pack::folder(checkout.join("assets")).unwrap();
    let (example, _) = Project::preview(checkout.join("docs/example-mod"), vec![base]).unwrap();
    assert_eq!(example.check(), []);
    assert!(
        example
            .assets()
            .skins("models/weapons/pulse-pistol.glb")
            .contains(&"skins/pulse-pistol/coral.skin.toml".into())
    );
}
