//! `--quality` and `--samples`.

use crate::boxes;
use crate::sandbox::Sandbox;

/// A lamp over a lid, seen from under the lid.
const SCENE: &str = r##"version = 1
[camera]
position = [0, 0.5, 0.01]
[settings]
tone_map = { enabled = false }
bloom = { enabled = false }
bounced_light = { probes = 256, rounds = 1 }
lamp_shadows = { atlas = 512 }
[sun]
intensity = 0
[sky]
intensity = 0
[[light]]
position = [0, 2, 0]
intensity = 4
range = 100
[[object]]
model = "builtin:plane"
scale = 2
material = { albedo = "#ffffff", specular = 0 }
[[object]]
model = "builtin:plane"
position = [0, 1, 0]
material = { albedo = "#000000", specular = 0 }
"##;

fn sandbox() -> Sandbox {
    Sandbox::new(env!("CARGO_BIN_EXE_ferrite"))
}

fn middle(sandbox: &Sandbox, file: &str) -> [u8; 4] {
    let picture = image::open(sandbox.at(file)).unwrap().into_rgba8();
    picture.get_pixel(picture.width() / 2, picture.height() / 2).0
}

#[test]
fn a_lamp_casts_a_shadow_from_medium_up_and_set_has_the_last_word() {
    let sandbox = sandbox();
    sandbox.write("lid.toml", SCENE);
    // 1 / pi, in sRGB.
    let lit = 153;
    let cases = [
        ("", lit),
        (" --quality low", lit),
        (" --quality medium", 0),
        (" --quality high", 0),
        (" --quality reference --samples 2", 0),
        (" --set lamp_shadows=false --quality medium", lit),
    ];
    for (flags, expected) in cases {
        sandbox.run(0, &format!("render lid.toml --size 16 --out lid.png{flags}"));
        assert!(middle(&sandbox, "lid.png")[0].abs_diff(expected) <= 2, "{flags}");
    }
    sandbox.run(2, "render lid.toml --out lid.png --quality ultra");
    sandbox.run(2, "render lid.toml --out lid.png --quality reference --samples 0");
}

#[test]
fn a_path_traced_thumbnail_of_a_plain_box_is_the_quick_one() {
    let sandbox = sandbox();
    boxes::write(&sandbox.at("box.gltf"), [1.0; 3], [0.8, 0.3, 0.1], false);
    sandbox.run(0, "thumb box.gltf --size 24 --out quick.png");
    sandbox.run(0, "thumb box.gltf --size 24 --out traced.png --quality reference --samples 64");
    let [quick, traced] = ["quick.png", "traced.png"].map(|file| middle(&sandbox, file));
    assert!(
        quick.iter().zip(traced).all(|(quick, traced)| quick.abs_diff(traced) < 8),
        "{quick:?} {traced:?}"
    );
    assert_ne!(
        std::fs::read(sandbox.at("quick.png")).unwrap(),
        std::fs::read(sandbox.at("traced.png")).unwrap()
    );
}
