//! `ferrite render` and `ferrite profile`.

use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::{exits_with, ferrite, write};

/// From above, a floor with one decal on its middle.
const SCENE: &str = r##"version = 1
[camera]
position = [0, 4, 0.01]
look_at = [0, 0, 0]
[settings]
shadows = { resolution = 128 }
[[object]]
model = "builtin:plane"
scale = [20, 1, 20]
material = { albedo = "#2060a0", roughness = 0.8 }
[[decal]]
size = [1, 1, 1]
roughness = 0.2
"##;

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path().join("scène 1.TOML"), SCENE);
    folder
}

/// `line` is split at its spaces, and has SCENE for the scene's name.
fn command(folder: &TempDir, line: &str) -> Command {
    let args: Vec<_> =
        line.split(' ').map(|word| if word == "SCENE" { "scène 1.TOML" } else { word }).collect();
    let mut command = ferrite(&args);
    command.current_dir(folder);
    command
}

#[test]
fn render_shows_raw_values_and_runs_a_users_shader() {
    let folder = folder();
    let corner_and_middle = |flags: &str| {
        exits_with(
            0,
            &mut command(&folder, &format!("render SCENE --size 32 --out new/out.png {flags}")),
        );
        let picture = image::open(folder.path().join("new/out.png")).unwrap().into_rgb8();
        [picture[(1, 1)].0, picture[(16, 16)].0]
    };
    assert_eq!(corner_and_middle("--show roughness"), [[204; 3], [51; 3]]);
    assert_eq!(corner_and_middle("--show roughness --set decals=false"), [[204; 3]; 2]);
    assert_eq!(corner_and_middle("--show albedo"), [[0x20, 0x60, 0xa0]; 2]);

    write(
        folder.path().join("green.wgsl"),
        "fn effect(pixel: Pixel) -> vec4f { return vec4f(0.0, 1.0, 0.0, 1.0); }",
    );
    assert_eq!(corner_and_middle("--post green.wgsl"), [[0, 255, 0]; 2]);
}

#[test]
fn profile_prints_the_promised_keys_and_a_trace_and_compares_two_runs() {
    let folder = folder();
    let profile = |flags: &str| exits_with(0, &mut command(&folder, &format!("profile {flags}"))).0;
    let report =
        profile("SCENE --size 64 --frames 12 --json --save before.json --trace trace.json");
    let report: Value = serde_json::from_str(&report).unwrap();
    assert!(report["adapter"].is_string());
    for spread in [&report["frame_ms"], &report["cpu_ms"]] {
        assert!(
            spread["p99"].as_f64() >= spread["median"].as_f64()
                && spread["median"].as_f64() > Some(0.0)
        );
    }
    let decals =
        report["passes"].as_array().unwrap().iter().find(|pass| pass["name"] == "decals").unwrap();
    assert_eq!((decals["draws"].as_u64(), decals["triangles"].as_u64()), (Some(1), Some(12)));
    assert!(decals["gpu_ms"].is_number());

    let trace: Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("trace.json")).unwrap()).unwrap();
    assert!(
        trace["traceEvents"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|event| event["name"] == "decals")
            .count()
            >= 12
    );

    profile("SCENE --size 64 --frames 12 --save after.json --set bloom=false");
    assert!(profile("--compare before.json after.json").contains("bloom.enabled"));
}

#[test]
fn what_cannot_be_drawn_gets_one_message_and_no_picture() {
    let folder = folder();
    write(folder.path().join("broken.toml"), SCENE.replace("look_at", "lookat"));
    write(folder.path().join("nan.toml"), SCENE.replace("[20, 1, 20]", "[nan, 1, 20]"));
    write(folder.path().join("bad.wgsl"), "\nfn effect( {}");
    let refusal = |command: &mut Command| {
        let (printed, message) = exits_with(1, command.args(["--out", "out.png"]));
        assert!(printed.is_empty() && !folder.path().join("out.png").exists());
        assert!(message.starts_with("error: ") && message.lines().count() == 1, "{message}");
        message
    };
    for (line, words) in [
        ("render absent.toml", ["absent.toml", "No such file"]),
        ("render broken.toml", ["broken.toml: line 4", "look_at"]),
        ("render nan.toml", ["nan.toml", "scale"]),
        ("render SCENE --post bad.wgsl", ["bad.wgsl:2", "expected"]),
        ("render SCENE --set blom=false", ["blom", "bloom"]),
        ("render SCENE --adapter abacus", ["abacus", "found"]),
        ("render SCENE --size 16000", ["16000x16000", "pixels"]),
    ] {
        let message = refusal(&mut command(&folder, line));
        assert!(words.iter().all(|word| message.contains(word)), "{line}: {message}");
    }
    let no_adapter = refusal(command(&folder, "render SCENE").env("WGPU_BACKEND", "webgpu"));
    assert!(
        no_adapter.contains("no graphics adapter") && no_adapter.contains("install"),
        "{no_adapter}"
    );
}
