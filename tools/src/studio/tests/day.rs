//! The artist's day, and the next.

use super::*;

const ITEM: &str = "data/weapons/rail-pistol.toml";
const SKINS: [(&str, &str); 3] = [("red", "#ff0000"), ("green", "#00ff00"), ("blue", "#0000ff")];

fn numbers(value: &toml::Value) -> Vec<f32> {
    value.clone().try_into().unwrap()
}

#[test]
fn a_weapon_is_imported_skinned_and_captured_and_survives_a_re_export_and_a_rename() {
    let mut desk = Desk::new(|_| {});
    let export = desk.folder.path().join("Rail Pistol.glb");
    boxes::write(&export, [0.1, 0.2, 0.6], GREY, false);
    desk.press("New folder");
    desk.answer("guns");
    desk.drop_file(&export);
    assert_eq!(desk.tiles(), ["guns/Rail Pistol.glb"]);
    desk.choose("Presets", "icon");
    desk.enter(Role::TextInput, "Add a tag", "weapon");

    desk.choose("New item like…", "stock");
    desk.press("Create");
    let item = desk.toml(ITEM);
    let id = desk.toml("guns/Rail Pistol.glb.asset")["id"].clone();
    assert_eq!((item["name"].as_str(), &item["look"]["model"]), (Some("Rail Pistol"), &id));
    assert_eq!(
        numbers(&item["look"]["rotation_degrees"]),
        [0.0, 90.0, 0.0],
        "its nodes run along +Z"
    );
    assert!(desk.text(ITEM).contains("damage = 7 # tuned"));

    for (name, color) in SKINS {
        desk.press("New skin");
        desk.answer(name);
        desk.enter(Role::TextInput, "Colour", color);
    }
    desk.press("No skin");
    let stage = desk.node(Role::Canvas, "Model").rect();
    desk.drag(stage.center(), Vec2::new(-60.0, 0.0));
    desk.enter(Role::SpinButton, "Roll", "-15");
    desk.press("Capture");
    let recipe = desk.toml("guns/Rail Pistol.glb.asset")["thumbnail"].clone();
    assert!(
        recipe["yaw"].as_float().unwrap() > 40.0 && recipe["roll"].as_float() == Some(-15.0),
        "{recipe}"
    );
    let icon = desk.icon(id.as_str().unwrap()).unwrap();
    assert!(icon == desk.preview() && desk.shows("This is the icon"));

    desk.press("More");
    desk.press("Capture every skin");
    for (channel, (name, _)) in SKINS.into_iter().enumerate() {
        let skin = desk.icon(&format!("skins/rail-pistol/{name}.skin.toml")).unwrap();
        let middle = skin.pixel(128, 128);
        assert!(
            (0..3).all(|other| other == channel || middle[other] < middle[channel] / 2),
            "{name}: {middle:?}"
        );
        assert!(
            skin.pixels().iter().zip(icon.pixels()).all(|(a, b)| a[3] == b[3]),
            "{name} is posed otherwise"
        );
    }

    let mut desk = desk.restart();
    assert!(desk.preview() == icon, "the recipe draws other pixels after a restart");
    boxes::write(&desk.path("guns/Rail Pistol.glb"), [0.1, 0.5, 0.6], GREY, false);
    desk.until("the re-export", |desk| desk.shows("Changed since it was captured"));
    assert!(desk.preview() != icon);
    desk.right_click(Role::ListItem, "guns", "Rename…");
    desk.answer("sidearms");
    let settings = desk.toml("sidearms/Rail Pistol.glb.asset");
    assert_eq!(
        (&settings["id"], &settings["thumbnail"], settings["tags"][0].as_str()),
        (&id, &recipe, Some("weapon"))
    );
    assert!(desk.shows("Skin green") && desk.shows(ITEM));

    desk.press("File");
    desk.press("Redraw stale thumbnails");
    assert!(
        desk.icon(id.as_str().unwrap()) == Some(desk.preview()) && desk.shows("This is the icon")
    );
    assert_eq!(desk.studio().session.project.check(), []);
}

#[test]
fn a_drag_is_one_step_and_a_capture_can_be_undone() {
    let mut desk = Desk::new(|project| boxes::write(&project.join("a.glb"), [1.0; 3], GREY, false));
    desk.choose("Presets", "icon");
    desk.press("Capture");
    let first = desk.icon("a.glb").unwrap();
    let settings = desk.text("a.glb.asset");

    let roughness = desk.node(Role::SpinButton, "Roughness").rect();
    desk.drag(roughness.center(), Vec2::new(-120.0, 0.0));
    let dragged = desk.toml("a.glb.asset")["materials"]["paint"]["roughness"].as_float().unwrap();
    assert!((dragged - 0.4).abs() < 0.05, "{dragged}");
    desk.enter(Role::SpinButton, "Yaw", "70");
    desk.press("Capture");
    let second = desk.icon("a.glb").unwrap();
    assert!(second != first);

    (0..3).for_each(|_| desk.undo());
    assert!(desk.icon("a.glb").unwrap() == first && desk.preview() == first);
    assert_eq!(desk.text("a.glb.asset"), settings);
    (0..3).for_each(|_| desk.keys(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z));
    assert!(desk.icon("a.glb").unwrap() == second && desk.shows("This is the icon"));
    desk.press("Reset Yaw");
    assert!(desk.shows("This pose is not captured"));
}

#[cfg(unix)]
#[test]
fn a_stock_weapon_is_overridden_in_the_mod_and_tried_in_the_game() {
    use std::os::unix::fs::PermissionsExt;
    let mut desk = Desk::new(|project| {
        boxes::write(&project.join("huge.glb"), [10.0, 20.0, 80.0], GREY, false)
    });
    desk.choose("Give to…", "stock");
    assert_eq!(desk.toml("data/weapons/stock.toml")["look"]["scale"].as_float(), Some(0.01));
    assert!(desk.text("../game/data/weapons/stock.toml").contains("models/stock.glb"));

    let game = desk.folder.path().join("circuitmind");
    std::fs::write(&game, "#!/bin/sh\necho \"error: $*\" >&2\nexit 1\n").unwrap();
    std::fs::set_permissions(&game, std::fs::Permissions::from_mode(0o755)).unwrap();
    desk.press("Try in game");
    desk.until("the game's complaint", |desk| desk.status().contains("stopped"));
    let project = desk.path("").canonicalize().unwrap();
    assert!(
        desk.status().ends_with(&format!("--mods {} --weapon=stock", project.display())),
        "{}",
        desk.status()
    );
}
