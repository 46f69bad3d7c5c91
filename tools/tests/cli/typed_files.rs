//! Files as people type and name them.

use ferrite::asset::Image;

use crate::sandbox;

#[test]
fn a_list_of_the_wrong_length_is_an_error_with_its_line_in_every_format() {
    let render = "render mod/scene.toml --size 8 --out out.png";
    let check = "assets check --project mod";
    let thumb = "thumb --project mod --preset mine";
    let cases = [
        ("scene.toml", "version = 1\n[camera]\nposition = [0, 1,5, 6]", render),
        ("scene.toml", "version = 1\n[camera]\nposition = [0, 1]", render),
        ("scene.toml", "version = 1\n[sun]\ndirection = [0, -1, 0,5]", render),
        ("scene.toml", "version = 1\n[[light]]\nspot = { direction = [0, -1, 0, 0] }", render),
        ("scene.toml", "version = 1\n[[decal]]\nangle_fade_degrees = [60, 80,5]", render),
        ("scene.toml", "version = 1\n[[object]]\nscale = [1, 1,5, 1]", render),
        (
            "scene.toml",
            "version = 1\n\n[[object]]\nmodel = 'gun.gltf'\npose.node-0.morph_weights = [1]",
            render,
        ),
        ("gun.gltf.asset", "\n[import]\nrotation_degrees = [0, 22,5, 0]", check),
        ("gun.gltf.asset", "\n[materials.body]\npulse = [1, 2,5]", check),
        ("gun.gltf.asset", "\n[thumbnail]\noffset = [0, 0,1]", check),
        ("a.material.toml", "\n\npulse = [1, 2,5]", check),
        ("a.skin.toml", "model = 'gun.gltf'\n[materials.body]\npulse = [1]", check),
        ("thumbnails/presets.toml", "\n[preset.mine]\nsize = [8, 8, 8]", thumb),
    ];
    for (file, text, line) in cases {
        let sandbox = sandbox();
        sandbox.write(&format!("mod/{file}"), text);
        let said = sandbox.run(1, line).said;
        assert!(said.contains(file) && said.contains("line 3: "), "{text}: {said}");
    }
}

#[test]
fn a_models_files_are_found_whether_their_names_are_encoded_or_not() {
    for (uri, name) in [
        ("a%20b.bin", "a b.bin"),
        ("a%20b.bin", "a%20b.bin"),
        ("10%.bin", "10%.bin"),
        ("%e9/a.bin", "%e9/a.bin"),
    ] {
        let sandbox = sandbox();
        sandbox.write("mod/gun.gltf", sandbox.text("mod/gun.gltf").replace("gun.bin", uri));
        sandbox.write(&format!("mod/{name}"), std::fs::read(sandbox.at("mod/gun.bin")).unwrap());
        sandbox.run(0, "thumb mod/gun.gltf --size 8 --out out.png");
        assert!(
            Image::open(sandbox.at("out.png"))
                .unwrap()
                .pixels()
                .iter()
                .any(|pixel| pixel[3] == 255)
        );

        sandbox.write("project/README", "");
        for action in ["import ../mod/gun.gltf", "mv gun.gltf guns/", "check"] {
            sandbox.run(0, &format!("assets {action} --project project"));
        }
        assert!(sandbox.at("project/guns").join(name).exists(), "{name}");
    }
}

#[test]
fn a_scene_of_a_million_cubes_draws() {
    let sandbox = sandbox();
    // All but the last lie behind the camera, which keeps the test quick.
    let scene = "version = 1\nclear = '#000000'\nsettings.shadows.enabled = false
        [[object]]\nmodel = 'builtin:cube'\nposition = [0, 0, 500]
        scatter = { count = 999999, area = [400, 400] }
        [[object]]\nmodel = 'builtin:cube'\nmaterial = { albedo = '#00ff00' }";
    sandbox.write("million.toml", scene);
    sandbox.run(0, "render million.toml --size 32 --show albedo --out out.png");
    assert_eq!(Image::open(sandbox.at("out.png")).unwrap().pixel(16, 16), [0, 255, 0, 255]);
    sandbox.write("million.toml", scene.replace("999999", "1000000"));
    sandbox.refuses("render million.toml --size 32 --out out.png", "1000000");
}
