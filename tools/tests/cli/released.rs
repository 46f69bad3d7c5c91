//! What Ferrite 0.1.0 wrote and accepted, from `tests/released`. Those files are never edited.

use std::path::Path;

use ferrite::asset::{Assets, Image, Pack};
use ferrite::profile::Report;

use crate::json::{self, assert_holds};
use crate::sandbox::Sandbox;

/// It holds a copy of them.
fn released() -> Sandbox {
    let sandbox = Sandbox::new(env!("CARGO_BIN_EXE_ferrite"));
    sandbox.copy_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/0.1.0"), ".");
    sandbox
}

fn lines(sandbox: &Sandbox, file: &str) -> Vec<String> {
    let text = sandbox.text(file);
    let lines: Vec<_> = text
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(String::from)
        .collect();
    assert!(lines.len() > 20, "{file}");
    lines
}

/// Drivers differ at edges, so blocks of pixels are compared.
#[track_caller]
fn assert_looks_the_same(today: &Path, released: &Path) {
    const BLOCK: u32 = 6;
    const TOLERANCE: f32 = 8.0;
    let pictures = [today, released].map(|file| Image::open(file).unwrap());
    let [width, height] = pictures[1].size();
    assert_eq!(pictures[0].size(), [width, height], "{released:?}");
    for (column, row) in
        (0..width / BLOCK).flat_map(|column| (0..height / BLOCK).map(move |row| (column, row)))
    {
        let [today, then] = pictures.each_ref().map(|picture| {
            let pixels = (0..BLOCK * BLOCK)
                .map(|at| picture.pixel(column * BLOCK + at % BLOCK, row * BLOCK + at / BLOCK));
            let pixels = pixels.map(|pixel| glam::Vec4::from(pixel.map(f32::from)));
            pixels
                .map(|pixel| (pixel.truncate() * pixel.w / 255.0).extend(pixel.w))
                .sum::<glam::Vec4>()
                / (BLOCK * BLOCK) as f32
        });
        assert!(
            today.abs_diff_eq(then, TOLERANCE),
            "{released:?}, block {column},{row}: {today}, not {then}"
        );
    }
}

#[test]
fn every_flag_still_parses() {
    let sandbox = released();
    for line in lines(&sandbox, "flags.txt") {
        let output = sandbox
            .command(&line)
            .env("HOME", sandbox.at("home"))
            .env_remove("XDG_DATA_HOME")
            .output()
            .unwrap();
        assert!(
            matches!(output.status.code(), Some(0 | 1)),
            "{line}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
}

#[test]
fn every_setting_and_recipe_key_is_still_taken() {
    let sandbox = released();
    let flags = |file| {
        lines(&sandbox, file).iter().map(|line| format!(" --set {line}")).collect::<String>()
    };
    sandbox.run(
        0,
        &format!("render scenes/defaults.toml --size 16 --out out.png{}", flags("settings.txt")),
    );
    sandbox.run(0, &format!("thumb scenes/parts/turret.gltf --out out.png{}", flags("recipe.txt")));
}

#[test]
fn a_project_opens_with_nothing_to_rewrite_and_only_its_icons_stale() {
    let sandbox = released();
    let before = sandbox.files("project");
    let check = sandbox.run(0, "assets check --project project").printed;
    // That release drew glass and cloth wrongly, and said that a new look makes every icon stale.
    assert_eq!(check.matches("its thumbnail is missing or stale").count(), 4, "{check}");
    assert!(check.ends_with("assets: 14, errors: 0, warnings: 4\n"), "{check}");
    let listed = sandbox.run(0, "assets list --json --project project").printed;
    assert_holds(&listed.parse().unwrap(), &json::read(sandbox.at("project.json")), "list");
    assert!(sandbox.files("project") == before);

    let assets = Assets::new([Pack::folder(sandbox.at("project")).unwrap()]);
    assert_eq!(assets.path("incoming/crate.glb").unwrap(), "models/crate.glb");
    assert_eq!(assets.skins("models/turret.gltf").len(), 2);
    let rose = assets.try_skin("skins/turret/rose.skin.toml").unwrap();
    let shell = rose.materials.iter().find(|material| material.name == "shell").unwrap();
    assert_eq!((rose.name.as_str(), String::from(shell.albedo)), ("Rose", "#e8a890".to_owned()));
    assert_eq!((shell.roughness, shell.metalness, shell.normal_map.is_some()), (0.15, 1.0, true));
}

#[test]
fn recipes_presets_and_skins_draw_the_icons_that_they_drew() {
    let sandbox = released();
    sandbox.copy_in(&sandbox.at("project"), "redrawn");
    let mut drawn = sandbox.run(0, "thumb --project redrawn --preset props").printed;
    drawn += &sandbox.run(0, "thumb --project redrawn models/turret.gltf").printed;
    assert_eq!(drawn.lines().count(), 4);
    for file in drawn.lines().map(|line| Path::new(line.split('\t').next().unwrap())) {
        assert_looks_the_same(
            file,
            &sandbox.at("project/thumbnails").join(file.file_name().unwrap()),
        );
    }
}

#[test]
fn scenes_hold_and_draw_what_they_did() {
    let sandbox = released();
    let files = sandbox.files("scenes");
    let scenes: Vec<_> = files.keys().filter_map(|path| path.strip_suffix(".toml")).collect();
    assert_eq!(scenes.len(), 7);
    for scene in scenes {
        assert_eq!(
            sandbox.run(0, &format!("render scenes/{scene}.toml --size 96x54 --out out.png")).said,
            ""
        );
        assert_looks_the_same(&sandbox.at("out.png"), &sandbox.at(&format!("scenes/{scene}.png")));
        if let Some(resolved) = files.get(&format!("{scene}.resolved.json")) {
            let today = sandbox.run(0, &format!("resolve scenes/{scene}.toml")).printed;
            assert_holds(
                &today.parse().unwrap(),
                &serde_json::from_slice(resolved).unwrap(),
                scene,
            );
        }
    }
}

#[test]
fn a_saved_run_keeps_every_figure_and_compares_with_a_new_one() {
    let sandbox = released();
    let reopened = Report::open(&sandbox.at("run.json")).unwrap().to_json();
    let mut stored = json::read(sandbox.at("run.json"));
    stored.as_object_mut().unwrap().remove("version");
    assert_holds(&reopened.parse().unwrap(), &stored, "run");
    sandbox.run(0, "profile scenes/defaults.toml --size 16 --frames 1 --save new.json");
    assert!(sandbox.run(0, "profile --compare run.json new.json").printed.contains("g-buffer"));
}
