//! `ferrite export-shaders` and `--shaders`, with no checkout.

use serde_json::Value;

use crate::sandbox;
use crate::sandbox::Sandbox;

const SCENE: &str = "version = 1\n[settings]\nshadows = { enabled = false }\n";
const GREEN: [u8; 3] = [0, 255, 0];
const GREEN_FXAA: &str = "#import common/image
@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    textureStore(destination, id.xy, vec4f(0.0, 1.0, 0.0, 1.0));
}
";

fn with_scene() -> Sandbox {
    let sandbox = sandbox();
    sandbox.write("sky.toml", SCENE);
    sandbox
}

/// The first pixel, and what was said.
fn render(sandbox: &Sandbox, flags: &str) -> ([u8; 3], String) {
    let said =
        sandbox.run(0, format!("render sky.toml --size 8 --out out.png {flags}").trim()).said;
    (image::open(sandbox.at("out.png")).unwrap().into_rgb8()[(0, 0)].0, said)
}

#[test]
fn an_export_draws_the_same_until_it_is_edited_and_a_second_keeps_the_edit() {
    let sandbox = with_scene();
    sandbox.run(0, "export-shaders mine");
    assert!(sandbox.text("mine/passes/fxaa.wgsl").contains("Lottes"));
    assert_eq!(render(&sandbox, "--shaders mine"), render(&sandbox, ""));

    // As Notepad would save it.
    let edit = format!("\u{feff}{}", GREEN_FXAA.replace('\n', "\r\n"));
    sandbox.write("mine/passes/fxaa.wgsl", &edit);
    std::fs::remove_file(sandbox.at("mine/common/math.wgsl")).unwrap();
    assert_eq!(render(&sandbox, "--shaders mine").0, GREEN);

    assert!(sandbox.run(0, "export-shaders mine").said.contains("fxaa.wgsl: kept"));
    assert_eq!(sandbox.text("mine/passes/fxaa.wgsl"), edit);
    assert!(sandbox.at("mine/common/math.wgsl").exists());
}

#[test]
fn an_untouched_file_from_an_earlier_release_gives_way_to_todays() {
    let sandbox = with_scene();
    sandbox.write("old/passes/fxaa.wgsl", GREEN_FXAA);
    let hash = &blake3::hash(GREEN_FXAA.as_bytes()).to_hex()[..16];
    sandbox.write("old/exported.toml", format!("version = 1\nfiles.'passes/fxaa.wgsl' = '{hash}'"));
    assert_eq!(render(&sandbox, "--shaders old"), render(&sandbox, ""));
    sandbox.run(0, "export-shaders old");
    assert!(sandbox.text("old/passes/fxaa.wgsl").contains("Lottes"));
}

#[test]
fn a_saved_profile_records_the_edited_shaders_and_a_comparison_names_them() {
    let sandbox = with_scene();
    sandbox.run(0, "export-shaders mine");
    sandbox.write("mine/passes/fxaa.wgsl", GREEN_FXAA);
    let profile = |flags| sandbox.run(0, &format!("profile sky.toml --size 8 --frames 3 {flags}"));
    let edited = |file| {
        let saved: Value = sandbox.text(file).parse().unwrap();
        saved["edited_shaders"].as_object().unwrap().keys().cloned().collect::<Vec<_>>()
    };
    profile("--save before.json");
    assert!(edited("before.json").is_empty());
    profile("--shaders mine --save after.json");
    let printed = sandbox.run(0, "profile --compare before.json after.json").printed;
    assert_eq!(edited("after.json"), ["passes/fxaa.wgsl"]);
    assert!(printed.contains("passes/fxaa.wgsl: built in -> edited"), "{printed}");
}

#[test]
fn mistakes_in_the_folder_are_named() {
    let sandbox = with_scene();
    let line = "render sky.toml --size 8 --out out.png --shaders mine";
    sandbox.refuses(line, "mine: no folder of shaders");
    sandbox.refuses("export-shaders sky.toml", "sky.toml");

    sandbox.write("mine/fxaa.wgsl", GREEN_FXAA);
    sandbox.write("mine/passes/fxxa.wgsl", GREEN_FXAA);
    let (color, said) = render(&sandbox, "--shaders mine");
    assert_ne!(color, GREEN);
    assert_eq!(said.matches("move it to passes/fxaa.wgsl").count(), 2, "{said}");

    sandbox.write("mine/passes/fxaa.wgsl", GREEN_FXAA.replace("id.xy", "place"));
    sandbox.refuses(line, "fxaa.wgsl:4: ");
    sandbox.write("mine/exported.toml", "version = 2");
    sandbox.refuses(line, "exported.toml: it is version 2");
}
