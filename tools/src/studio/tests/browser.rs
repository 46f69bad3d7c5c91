//! Folders, the grid and filters.

use super::*;

fn with_data(paths: &[&str]) -> Desk {
    Desk::new(|project| {
        paths.iter().for_each(|path| {
            write_atomically(project.join(path), format!("name = {path:?}")).unwrap()
        })
    })
}

#[test]
fn a_saved_pattern_finds_later_assets_and_a_bad_one_is_explained() {
    let mut desk = with_data(&["red-gun.toml", "red-hat.toml"]);
    desk.enter(Role::TextInput, "Search", "RED hat");
    assert_eq!(desk.tiles(), ["red-hat.toml"]);
    desk.press("Clear filters");
    desk.press("model 1");
    assert_eq!(desk.tiles(), ["models/stock.glb"]);
    desk.press("Clear filters");

    desk.enter(Role::TextInput, "Regular expression", "(gun");
    assert!(desk.shows("unclosed group"));
    desk.enter(Role::TextInput, "Regular expression", "-gun.toml");
    desk.press("Save filter…");
    desk.answer("Guns");
    let mut desk = desk.restart();
    write_atomically(desk.path("new/blue-gun.toml"), "").unwrap();
    desk.until("the new file", |desk| desk.shows("Guns (2)"));
    desk.click(Role::ListItem, "Guns (2)");
    assert_eq!(desk.tiles(), ["new/blue-gun.toml", "red-gun.toml"]);
    assert_eq!(desk.studio().session.project.check(), []);
}

#[test]
fn deleting_warns_of_users_and_is_undone_with_the_same_id() {
    let mut desk = Desk::new(|project| {
        write_atomically(project.join("base.material.toml"), "version = 1").unwrap();
        write_atomically(
            project.join("child.material.toml"),
            "version = 1\nparent = 'base.material.toml'",
        )
        .unwrap();
    });
    let settings = desk.text("base.material.toml.asset");
    desk.click(Role::GridCell, "base.material.toml");
    desk.keys(Modifiers::NONE, Key::Delete);
    assert!(desk.shows("used by 1 asset") && desk.path("base.material.toml").exists());
    desk.press("Delete anyway");
    assert!(!desk.path("base.material.toml").exists());
    desk.undo();
    assert_eq!(desk.text("base.material.toml.asset"), settings);
}

#[test]
fn backspace_deletes_on_a_mac_and_nowhere_else() {
    use egui::os::OperatingSystem::{Mac, Windows};
    let mut desk = with_data(&["a.toml"]);
    desk.click(Role::GridCell, "a.toml");
    for (system, is_kept) in [(Windows, true), (Mac, false)] {
        desk.harness.ctx.set_os(system);
        desk.keys(Modifiers::NONE, Key::Backspace);
        assert_eq!(desk.path("a.toml").exists(), is_kept);
    }
}

#[test]
fn assets_are_dragged_into_folders_but_not_out_of_a_locked_pack() {
    let mut desk = with_data(&["a.toml", "b.toml", "shelf/c.toml"]);
    let shelf = desk.node(Role::ListItem, "shelf").rect().center();
    for tile in ["a.toml", "models/stock.glb"] {
        let from = desk.node(Role::GridCell, tile).rect().center();
        desk.drag(from, shelf - from);
    }
    assert!(
        desk.path("shelf/a.toml").exists() && desk.status().contains("read-only"),
        "{}",
        desk.status()
    );

    desk.right_click(Role::GridCell, "shelf/a.toml", "Rename…");
    desk.answer("c");
    assert!(desk.shows("shelf/c.toml already exists"));
    desk.press("Cancel");
    desk.undo();
    assert!(desk.path("a.toml").exists() && desk.text("shelf/c.toml").contains("shelf/c"));
}

#[test]
fn a_rename_reaches_the_name_that_players_see() {
    let mut desk = Desk::new(|project| {
        let files = [
            ("gold.skin.toml", "version = 1\nname = 'Gold'\nmodel = 'models/stock.glb'"),
            ("plain.skin.toml", "version = 1\nmodel = 'models/stock.glb'"),
            ("data/weapons/gun.toml", "name = 'Gun'"),
            ("data/weapons/stock.toml", "name = 'Stock'"),
            ("twin.skin.toml", "version = 1\nname = 'plain'\nmodel = 'models/stock.glb'"),
            ("shop/a.toml", "skins = { Gold = 9, plain = 1 }\ngear = { gun = 5, stock = 2 }"),
        ];
        files.iter().for_each(|(path, text)| write_atomically(project.join(path), text).unwrap());
    });
    let cases = [
        ("gold.skin.toml", "Rose Gold / Mk. II", "rose-gold-mk-ii.skin.toml"),
        ("plain.skin.toml", "Заря", "plain.skin.toml"),
        ("data/weapons/gun.toml", "Big Gun", "data/weapons/big-gun.toml"),
        // It overrides the game's, by its path.
        ("data/weapons/stock.toml", "Old Faithful", "data/weapons/stock.toml"),
    ];
    for (path, typed, renamed) in cases {
        let before = desk.toml(path);
        desk.click(Role::GridCell, path);
        desk.keys(Modifiers::NONE, Key::F2);
        desk.answer(typed);
        assert_eq!(desk.toml(renamed)["name"].as_str(), Some(typed));
        desk.undo();
        assert_eq!(desk.toml(path), before);
        desk.keys(Modifiers::COMMAND, Key::Y);
    }
    let prices = toml::toml! {
        skins = { "Rose Gold / Mk. II" = 9, plain = 1, "Заря" = 1 }
        gear = { big-gun = 5, stock = 2 }
    };
    assert_eq!(desk.toml("shop/a.toml"), prices);
}

#[test]
fn a_preset_gives_a_selection_one_scale() {
    let mut desk = Desk::new(|project| {
        boxes::write(&project.join("large.glb"), [2.0; 3], GREY, true);
        boxes::write(&project.join("small.glb"), [0.5; 3], GREY, true);
        let presets = "version = 1\n[preset.flat]\nsize = [100, 100]
            yaw = 0\npitch = 0\northographic = true";
        write_atomically(project.join("thumbnails/presets.toml"), presets).unwrap();
    });
    desk.node(Role::GridCell, "small.glb").click_modifiers(Modifiers::COMMAND);
    desk.settle();
    desk.click(Role::CheckBox, "At one shared scale");
    desk.choose("Apply a preset", "flat");
    let side = |path| {
        (desk
            .icon(path)
            .unwrap()
            .pixels()
            .iter()
            .map(|pixel| f32::from(pixel[3]) / 255.0)
            .sum::<f32>())
        .sqrt()
        .round()
    };
    assert_eq!([side("large.glb"), side("small.glb")], [92.0, 23.0]);

    desk.choose("Presets", "Save as a preset…");
    desk.answer("my set");
    let saved = &desk.toml("thumbnails/presets.toml")["preset"];
    assert!(
        saved["my set"]["scale"].is_float() && saved["flat"]["orthographic"].is_bool(),
        "{saved}"
    );
}

/// Whole frames of the interface, each with a new query over 10,000 assets.
#[test]
#[ignore = "a benchmark: see docs/performance.md"]
fn benchmark_filtering() {
    let mut desk = Desk::new(|project| {
        for index in 0..10_000 {
            let folder = project.join(format!("props/set-{}", index % 100));
            std::fs::create_dir_all(&folder).unwrap();
            std::fs::write(folder.join(format!("crate-{index}.toml")), format!("number = {index}"))
                .unwrap();
        }
    });
    type Edit = fn(&mut crate::studio::query::Query, usize);
    let cases: [(&str, Edit); 3] = [
        ("no change", |_, _| {}),
        ("search", |query, turn| query.search = format!("crate {turn}")),
        ("pattern", |query, turn| query.pattern = format!(r"set-\d+/.*{turn}\.toml$")),
    ];
    for (name, edit) in cases {
        desk.harness.state_mut().0.session.query.clear_filters();
        let frames = (0..100).map(|turn| {
            edit(&mut desk.harness.state_mut().0.session.query, turn);
            let start = Instant::now();
            desk.harness.step();
            start.elapsed()
        });
        let mut frames: Vec<_> = frames.collect();
        frames.sort();
        println!("{name}: median {:.2?}, slowest {:.2?}", frames[50], frames[99]);
        assert!((1..100).contains(&desk.tiles().len()), "only the tiles in view are laid out");
    }
}
