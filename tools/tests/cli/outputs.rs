//! No command writes over a file that it reads.

use crate::assets::write_gun;
use crate::{boxes, sandbox};

#[test]
fn a_scene_and_all_that_it_names_are_spared() {
    let sandbox = sandbox();
    sandbox.write(
        "red.wgsl",
        "fn effect(pixel: Pixel) -> vec4f { return vec4f(1.0, 0.0, 0.0, 1.0); }",
    );
    let scene = "mod/scene.toml --size 8 --post red.wgsl";
    for input in
        ["mod/scene.toml", "mod/../mod/gun.gltf", "mod/gun.bin", "mod/paint.png", "red.wgsl"]
    {
        sandbox.refuses(&format!("render {scene} --out {input}"), input);
        sandbox
            .refuses(&format!("profile {scene} --frames 1 --save {input} --trace new.json"), input);
        sandbox
            .refuses(&format!("profile {scene} --frames 1 --save new.json --trace {input}"), input);
    }
    sandbox.refuses(
        &format!("profile {scene} --frames 1 --save same.json --trace ./same.json"),
        "same.json",
    );
}

#[cfg(unix)]
#[test]
fn an_input_is_known_by_any_name() {
    let sandbox = sandbox();
    sandbox.link("alias.png", "mod/paint.png");
    sandbox.link("folder", "mod");
    sandbox.refuses("render mod/scene.toml --size 8 --out alias.png", "alias.png");
    sandbox.refuses("render folder/scene.toml --size 8 --out mod/scene.toml", "scene.toml");
}

#[test]
fn a_thumbnail_replaces_no_models_texture() {
    let sandbox = sandbox();
    sandbox.refuses("thumb mod/gun.gltf --size 8 --out mod/paint.png", "paint.png");
    sandbox.refuses("thumb mod/gun.gltf --size 8 --out icons --sheet mod/paint.png", "paint.png");
    sandbox.refuses("thumb mod/gun.gltf --size 8 --out a.png --sheet a.png", "a.png");
    // The first model's picture is the second one's texture.
    write_gun(&sandbox.at("other"), 2);
    std::fs::rename(sandbox.at("other/gun.gltf"), sandbox.at("other/paint.gltf")).unwrap();
    sandbox.refuses("thumb other/paint.gltf mod/gun.gltf --size 8 --out mod", "paint.png");

    sandbox.run(0, "assets import --project mod");
    sandbox.refuses("thumb --project mod --size 8 --out mod/paint.png", "paint.png");
    sandbox.refuses("thumb --project mod --size 8 --sheet mod/paint.png", "paint.png");
    boxes::write(&sandbox.at("mod/box.glb"), [1.0; 3], [0.5; 3], true);
    sandbox.run(0, "assets import --project mod");
    sandbox.refuses(
        "thumb --project mod box.glb --size 8 --out mod/paint.png",
        "gun.gltf uses this picture",
    );
    sandbox
        .refuses("render mod/scene.toml --size 8 --out mod/scene.toml.asset", "scene.toml.asset");
}

#[test]
fn an_earlier_output_is_replaced_even_inside_the_project() {
    let sandbox = sandbox();
    for line in [
        "thumb --project mod --size 8 --out mod/icons --sheet mod/sheet.png",
        "render mod/scene.toml --size 8 --out mod/frame.png",
    ] {
        sandbox.run(0, line);
        sandbox.run(0, line);
    }
}
