//! A project through full disks, other systems' checkouts, kills and changes of mind.

use std::fs::File;
use std::time::{Duration, SystemTime};

use ferrite::asset::Image;

use crate::sandbox;
use crate::sandbox::Sandbox;

/// A limit on the size of files fails a write as a full disk does, even for root.
#[cfg(unix)]
#[test]
fn a_move_that_cannot_rewrite_its_references_moves_nothing() {
    for blocks in [0, 1] {
        let sandbox = sandbox();
        sandbox.write("mod/z.toml", sandbox.text("mod/scene.toml") + &"#".repeat(2000));
        sandbox.run(0, "assets import --project mod");
        let before = sandbox.files("mod");
        let script = format!(
            "trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" assets mv gun.gltf new/rifle.gltf \
             --project ."
        );
        let mut command = std::process::Command::new("sh");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_ferrite")]).current_dir(sandbox.at("mod"));
        let said = sandbox::outcome(1, command.env_remove("FERRITE_ROOT")).said;
        assert!(said.contains("nothing was moved"), "{said}");
        assert!(sandbox.files("mod") == before && !sandbox.at("mod/new").exists());
    }
}

fn icon_side(sandbox: &Sandbox, flags: &str) -> u32 {
    let printed = sandbox.run(0, &format!("thumb --project mod {flags}")).printed;
    Image::open(printed.split('\t').next().unwrap()).unwrap().size()[0]
}

#[test]
fn flags_change_what_earlier_flags_stored() {
    for first in ["--size 32", "gun.gltf --size 32", "--preset front --size 32"] {
        let sandbox = sandbox();
        let sides = [first, "--size 48", "--size 16"].map(|flags| icon_side(&sandbox, flags));
        assert_eq!(sides, [32, 48, 16], "{first}");
        let is_posed = first.starts_with("gun");
        assert_eq!(
            icon_side(&sandbox, "--preset isometric --size 8"),
            if is_posed { 16 } else { 8 },
            "{first}"
        );
    }
}

#[test]
fn flags_for_one_model_leave_a_typed_recipe_the_artists_own() {
    let sandbox = sandbox();
    sandbox.write("mod/gun.gltf.asset", "[thumbnail]\nyaw = 70");
    assert_eq!(
        ["gun.gltf --size 32", "--size 48"].map(|flags| icon_side(&sandbox, flags)),
        [32, 32]
    );
}

#[test]
fn a_checkout_with_other_line_ends_changes_no_file_and_no_icon() {
    let sandbox = sandbox();
    sandbox.write("mod/gun.gltf", sandbox.text("mod/gun.gltf").replace(',', ",\n"));
    sandbox.write("mod/a.skin.toml", "model = 'gun.gltf'\n");
    sandbox.write("mod/a.wgsl", "fn effect(pixel: Pixel) -> vec4f {\n    return vec4f(1.0);\n}\n");
    sandbox.run(0, "thumb --project mod --skins --size 8");
    for (path, bytes) in sandbox.files("mod") {
        let is_text = !path.ends_with(".png") && !path.ends_with(".bin");
        let bytes = if is_text {
            String::from_utf8(bytes).unwrap().replace('\n', "\r\n").into()
        } else {
            bytes
        };
        sandbox.write(&format!("clone/{path}"), bytes);
    }
    let before = sandbox.files("clone");
    assert_eq!(sandbox.run(0, "assets import --project clone").printed, "");
    assert_eq!(sandbox.run(0, "thumb --project clone --stale").printed, "");
    assert!(sandbox.files("clone") == before);
}

#[test]
fn a_hash_that_was_recorded_with_its_line_ends_still_finds_its_file() {
    let sandbox = sandbox();
    let text = "roughness = 0.5\r\n";
    let hash = &blake3::hash(text.as_bytes()).to_hex()[..32];
    let sidecar = format!(
        "version = 1\nid = '11111111-1111-4111-8111-111111111111'\npath = 'a.material.toml'\n\
         hash = '{hash}'"
    );
    sandbox.write("old/a.material.toml", text);
    sandbox.write("old/a.material.toml.asset", &sidecar);
    sandbox.run(0, "assets import --project old");
    assert_eq!(sandbox.text("old/a.material.toml.asset"), sidecar);
    std::fs::rename(sandbox.at("old/a.material.toml"), sandbox.at("old/b.material.toml")).unwrap();
    assert_eq!(
        sandbox.run(0, "assets import --project old").printed,
        "moved a.material.toml to b.material.toml\n"
    );
}

/// Without them, a replacement for one of the game's assets would be taken for a copy of it once
/// moved.
#[test]
fn the_ids_in_a_version_1_scan_cache_are_carried_over() {
    let sandbox = sandbox();
    let id = "11111111-1111-4111-8111-111111111111";
    for asset in ["private/photo.png", "mod/paint.png"] {
        sandbox.write(&format!("{asset}.asset"), format!("id = '{id}'\npath = 'photo.png'"));
    }
    sandbox.write("mod/.ferrite/scan-1.json", format!(r#"{{"ids": ["{id}"], "facts": {{}}}}"#));
    sandbox.run(0, "assets import --project mod --base private");
    assert!(sandbox.text("mod/paint.png.asset").contains(id));
}

#[test]
fn drafts_that_a_kill_left_are_swept_and_a_live_writers_are_not() {
    let cases = [
        ("icons", "thumb mod/gun.gltf --size 8 --out icons"),
        ("frames", "render mod/scene.toml --size 8 --out frames/a.png"),
        ("mod/.ferrite", "assets list --project mod"),
        ("mod/models", "assets list --project mod"),
    ];
    for (folder, line) in cases {
        let sandbox = sandbox();
        let [old, new] = ["old", "new"].map(|name| format!("{folder}/.ferrite-draft{name}"));
        sandbox.write(&old, "half");
        sandbox.write(&new, "half");
        let an_hour_ago = SystemTime::now() - Duration::from_secs(3600);
        File::options()
            .write(true)
            .open(sandbox.at(&old))
            .unwrap()
            .set_modified(an_hour_ago)
            .unwrap();
        sandbox.run(0, line);
        assert_eq!([old, new].map(|draft| sandbox.at(&draft).exists()), [false, true], "{line}");
    }
}
