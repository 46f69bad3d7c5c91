//! `demo` and `shot`.

use std::fs;
use std::path::Path;

use image::RgbImage;
use serde_json::Value;

use crate::{circuitmind, refusal, succeed};

fn demo(folder: &Path, fps: &str) -> Value {
    let args =
        ["demo", "--seed", "1", "--seconds", "30", "--fps", fps, "--size", "128x72", "--out"];
    succeed(circuitmind(&args).arg(folder));
    serde_json::from_slice(&fs::read(folder.join("summary.json")).unwrap()).unwrap()
}

fn shot(folder: &Path, args: &[&str]) -> RgbImage {
    let file = folder.join("new folder/shot.png");
    succeed(
        circuitmind(&["shot", "--size", "320x180", "--quality", "low", "--out"])
            .arg(&file)
            .args(args)
            .current_dir(folder),
    );
    image::open(file).unwrap().into_rgb8()
}

fn count(picture: &RgbImage, color: [u8; 3]) -> usize {
    picture
        .pixels()
        .filter(|pixel| pixel.0.iter().zip(color).all(|(a, b)| a.abs_diff(b) <= 2))
        .count()
}

/// A mod whose one file is the game's own, with `from` changed to `to`, as Notepad would save it.
fn edited_mod(folder: &Path, file: &str, from: &str, to: &str) {
    let text =
        fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets").join(file))
            .unwrap();
    assert!(text.contains(from));
    let path = folder.join("mod é").join(file);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, format!("\u{feff}{}", text.replace(from, to).replace('\n', "\r\n"))).unwrap();
}

#[test]
fn the_demo_shows_the_whole_loop_and_its_hash_ignores_the_frame_rate() {
    let folder = tempfile::tempdir().unwrap();
    let faster = demo(folder.path(), "0.23");
    let slower = demo(folder.path(), "0.1");
    assert_eq!(faster["state_hash"], slower["state_hash"]);
    for total in ["hits_dealt", "hits_taken", "kills", "drops", "equips"] {
        assert!(slower[total].as_u64().unwrap() > 0, "no {total}");
    }
    let mut files: Vec<_> =
        folder.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
    files.sort();
    assert_eq!(
        files,
        ["demo.gif", "frame-0000.png", "frame-0001.png", "frame-0002.png", "summary.json"]
    );
    assert_eq!(image::open(folder.path().join("demo.gif")).unwrap().width(), 128);
    assert_ne!(
        fs::read(folder.path().join(&files[1])).unwrap(),
        fs::read(folder.path().join(&files[3])).unwrap()
    );
}

#[test]
fn a_mod_s_theme_colours_the_title_s_chosen_button() {
    let folder = tempfile::tempdir().unwrap();
    edited_mod(folder.path(), "ui/theme.toml", "accent = \"#3fe3ff\"", "accent = \"#ff00aa\"");
    let picture = shot(folder.path(), &["title", "--mods", "mod é"]);
    // The button is 300 x 46 points, so 75 x 11.5 pixels here, less its label.
    assert!(count(&picture, [0xff, 0x00, 0xaa]) > 500);
    assert_eq!(count(&picture, [0x3f, 0xe3, 0xff]), 0);
}

#[test]
fn the_inventory_and_the_endings_draw_from_the_embedded_assets() {
    let folder = tempfile::tempdir().unwrap();
    for screen in ["inventory", "hits", "death", "feats", "codex", "tiers"] {
        let file = folder.path().join(format!("{screen}.png"));
        let args =
            ["shot", screen, "--size", "320x180", "--quality", "low", "--depth", "1", "--out"];
        let log = succeed(circuitmind(&args).arg(&file).env_remove("FERRITE_ROOT")).stderr;
        assert!(
            !String::from_utf8_lossy(&log).contains("WARN"),
            "{}",
            String::from_utf8_lossy(&log)
        );
        // Each has one chosen tab or button, at least 176 x 40 points.
        assert!(
            count(&image::open(file).unwrap().into_rgb8(), [0x3f, 0xe3, 0xff]) > 200,
            "{screen}"
        );
    }
}

#[test]
fn each_stall_is_drawn_with_no_mistake() {
    let folder = tempfile::tempdir().unwrap();
    for screen in ["merchant", "bench", "choice", "bargain"] {
        let file = folder.path().join(format!("{screen}.png"));
        let args = ["shot", screen, "--size", "640x360", "--quality", "lowest", "--depth", "0"];
        let log = succeed(circuitmind(&args).arg("--out").arg(&file)).stderr;
        assert_eq!(String::from_utf8_lossy(&log).matches("WARN").count(), 0, "{screen}");
        // The chosen card or item has a rim of the accent.
        let picture = image::open(file).unwrap().into_rgb8();
        assert!(count(&picture, [0x3f, 0xe3, 0xff]) > 200, "{screen}");
    }
}

#[test]
fn a_typo_in_a_mod_s_effects_names_the_file_and_the_line() {
    let folder = tempfile::tempdir().unwrap();
    edited_mod(folder.path(), "effects/effects.toml", "fov_degrees", "fov_degres");
    let args = ["shot", "combat", "--out", "shot.png", "--mods", "mod é"];
    let message = refusal(circuitmind(&args).current_dir(folder.path()), 1);
    assert!(
        message.contains("effects/effects.toml:5") && message.contains("fov_degres"),
        "{message}"
    );
}

#[test]
fn a_mistake_in_the_last_sector_s_stage_is_found_at_the_start() {
    let folder = tempfile::tempdir().unwrap();
    edited_mod(folder.path(), "stage/cold-storage.toml", "pieces = [\"", "pieces = [\"no-such-");
    let args = ["shot", "title", "--out", "shot.png", "--mods", "mod é"];
    let message = refusal(circuitmind(&args).current_dir(folder.path()), 1);
    assert!(
        message.contains("stage/cold-storage.toml") && message.contains("no-such-"),
        "{message}"
    );
}

#[test]
fn what_cannot_be_done_gets_one_message() {
    let folder = tempfile::tempdir().unwrap();
    let shot = |args: &[&str], code| {
        refusal(
            circuitmind(&["shot", "combat", "--out", "a.png"]).args(args).current_dir(&folder),
            code,
        )
    };
    assert!(shot(&["--adapter", "no such card"], 1).contains("no such card"));
    assert!(shot(&["--mods", "absent"], 1).contains("absent"));
    assert!(shot(&["--weapon", "slug-pistl"], 1).contains("slug-pistol"));
    assert!(shot(&["--size", "0x0"], 2).contains("--size"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    if cfg!(target_os = "linux") {
        assert!(refusal(&mut circuitmind(&[]), 1).contains("display"));
    }
}
