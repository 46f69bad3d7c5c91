//! Nothing that a project holds leads a read or a write out of it.

use ferrite::asset::Image;

use crate::assets::ids;
use crate::sandbox;

#[test]
fn no_link_sends_a_write_out_of_a_project() {
    let links = [
        (".ferrite/scan-1.json", "notes.toml"),
        (".ferrite/scan-2.json", "notes.toml"),
        (".ferrite/lock", "new-file"),
        (".ferrite", ""),
        ("gun.gltf.asset", "notes.toml"),
        ("paint.png.asset", "new-file"),
        ("scene.toml", "scene.toml"),
        ("thumbnails", ""),
        ("thumbnails/11111111-1111-4111-8111-111111111111.png", "photo.png"),
        ("thumbnails/turntables", ""),
        ("icons", ""),
    ];
    let commands = [
        "assets list --project mod",
        "assets import --project mod",
        "thumb --project mod --size 8 --turntable --frames 2",
        "thumb --project mod --size 8 --out mod/icons",
        "assets mv gun.gltf rifle.gltf --project mod",
    ];
    for (link, target) in links {
        let sandbox = sandbox();
        sandbox.write("private/scene.toml", sandbox.text("mod/scene.toml"));
        sandbox.write("mod/gun.gltf.asset", "id = '11111111-1111-4111-8111-111111111111'");
        sandbox.link(&format!("mod/{link}"), sandbox.at("private").join(target));
        let before = sandbox.files("private");
        for line in commands {
            let status = sandbox.command(line).output().unwrap().status;
            assert!(matches!(status.code(), Some(0 | 1)), "{link}: {line}: {status}");
            assert!(sandbox.files("private") == before, "through {link}, `{line}` wrote outside");
        }
    }
}

#[test]
fn a_cache_is_not_written_through_a_link_even_within_the_project() {
    let sandbox = sandbox();
    let model = sandbox.text("mod/gun.gltf");
    for version in 1..=2 {
        sandbox.link(&format!("mod/.ferrite/scan-{version}.json"), "../gun.gltf");
    }
    sandbox.run(0, "assets import --project mod");
    assert_eq!(sandbox.text("mod/gun.gltf"), model);
}

#[test]
fn nothing_is_moved_or_imported_through_a_link_that_leads_out() {
    let sandbox = sandbox();
    sandbox.link("mod/link", "../private");
    sandbox.run(0, "assets import --project mod");
    sandbox.link("mod/hidden", ".ferrite");
    for (action, named) in [
        ("mv gun.gltf link/gun.gltf", "link/gun.gltf"),
        ("mv gun.gltf link/new/", "link/new"),
        ("mv link/photo.png photo.png", "link/photo.png"),
        ("mv gun.gltf hidden/gun.gltf", "hidden/gun.gltf"),
        ("import ../private/photo.png --into link/new", "link/new"),
        ("import ..", ".."),
    ] {
        sandbox.refuses(&format!("assets {action} --project mod"), named);
    }
}

#[test]
fn a_mods_files_cannot_name_a_picture_outside_it() {
    let skin = |map: &str| format!("model = 'gun.gltf'\n[materials.body]\nalbedo_map = '{map}'");
    let model = sandbox().text("mod/gun.gltf");
    let cases = [
        ("a.skin.toml", skin("../private/photo.png"), "private/photo.png"),
        ("a.skin.toml", skin("..\\private\\photo.png"), "photo.png"),
        ("a.skin.toml", skin("link/photo.png"), "link/photo.png"),
        ("a.skin.toml", skin("linked.png"), "linked.png"),
        ("gun.gltf", model.replace("paint.png", "../private/photo.png"), "private/photo.png"),
        (
            "gun.gltf.asset",
            "[materials.body]\nalbedo_map = '../private/photo.png'".into(),
            "private/photo.png",
        ),
    ];
    for (file, text, named) in cases {
        let sandbox = sandbox();
        sandbox.link("mod/link", "../private");
        sandbox.link("mod/linked.png", "../private/photo.png");
        sandbox.write(&format!("mod/{file}"), text);
        let alone = format!("thumb mod/{} --size 8 --out out.png", file.trim_end_matches(".asset"));
        for line in ["assets check --project mod", "thumb --project mod --skins --size 8", &alone] {
            let said = sandbox.run(1, line).said;
            let is_about_it = |line: &str| {
                line.contains(named) && (line.contains("leads out") || line.contains("outside"))
            };
            assert!(said.lines().any(is_about_it), "{file}: {line}: {said}");
        }
    }
}

#[test]
fn a_check_refuses_data_and_scenes_that_name_files_outside_the_packs() {
    let decal = "version = 1\n[[decal]]\nalbedo_map = '../private/photo.png'";
    let effect = "version = 1\n[camera]\n[[decal]]\n[[effect]]\nshader = '../private/photo.wgsl'";
    for (file, text) in [
        ("data/weapons/a.toml", "look.model = '../private/photo.glb'"),
        ("a.toml", decal),
        ("a.toml", effect),
    ] {
        let sandbox = sandbox();
        sandbox.write("private/photo.glb", "");
        sandbox
            .write("private/photo.wgsl", "fn effect(pixel: Pixel) -> vec4f { return vec4f(1.0); }");
        sandbox.write(&format!("mod/{file}"), text);
        let said = sandbox.run(1, "assets check --project mod").said;
        assert!(said.contains("private/photo.") && said.contains("outside the project"), "{said}");
        if file == "a.toml" {
            sandbox.run(0, "assets check --project mod --base private");
        }
    }
}

#[test]
fn a_loose_models_overrides_stay_in_its_folder() {
    let sandbox = sandbox();
    sandbox.write("mod/gun.gltf.asset", "[materials.body]\nalbedo_map = '../private/photo.png'");
    sandbox.refuses("thumb mod/gun.gltf --size 8 --out out.png", "private/photo.png: it leads out");
}

#[test]
fn rendering_a_projects_scene_follows_no_link_out_and_warns_of_a_path_out() {
    let sandbox = sandbox();
    sandbox.run(0, "assets import --project mod");
    sandbox.write("private/a.wgsl", "fn effect(pixel: Pixel) -> vec4f { return vec4f(1.0); }");
    sandbox.link("mod/link", "../private");
    let render = "render mod/scene.toml --size 8 --out out.png";
    for table in ["[[effect]]\nshader = 'link/a.wgsl'", "[[decal]]\nalbedo_map = 'link/photo.png'"]
    {
        sandbox.write("mod/scene.toml", format!("version = 1\n{table}"));
        sandbox.refuses(render, "leads out");
    }
    sandbox.write("mod/scene.toml", "version = 1\n[[decal]]\nalbedo_map = '../private/photo.png'");
    assert!(sandbox.run(0, render).said.contains("photo.png, which is outside its project"));
}

#[test]
fn a_link_where_an_output_goes_does_not_divert_it() {
    let sandbox = sandbox();
    sandbox.link("mod/gun.png", "../private/notes.toml");
    sandbox.refuses("thumb mod/gun.gltf --size 8 --out mod", "gun.png");
    sandbox.write("mod/.ferrite/lock", "");
    sandbox.write("loose.toml", "version = 1");
    sandbox.refuses("render loose.toml --size 8 --out mod/gun.png", "gun.png");
}

#[test]
fn an_asset_file_that_is_a_broken_link_costs_only_its_own_asset() {
    let sandbox = sandbox();
    sandbox.link("mod/gun.gltf.asset", "../private/gone");
    sandbox.run(0, "assets mv paint.png coat.png --project mod");
    assert!(sandbox.text("mod/coat.png.asset").contains("id = "));
}

#[test]
fn a_mods_shader_imports_only_the_engines_own() {
    let sandbox = sandbox();
    sandbox.copy_in(
        &std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../shaders"),
        "checkout/shaders",
    );
    sandbox.write("private/own.wgsl", "const SECRET = 1.0;");
    sandbox.write(
        "mod/a.wgsl",
        "#import ../../private/own\nfn effect(pixel: Pixel) -> vec4f { return vec4f(SECRET); }",
    );
    let said = sandbox::outcome(
        1,
        sandbox.command("assets check --project mod").env("FERRITE_ROOT", "checkout"),
    )
    .said;
    assert!(said.contains("private/own.wgsl: there is no such built-in shader"), "{said}");
}

#[test]
fn links_within_a_project_and_a_loose_models_neighbours_still_work() {
    let sandbox = sandbox();
    sandbox.write(
        "loose/models/gun.gltf",
        sandbox.text("mod/gun.gltf").replace("paint.png", "../textures/a.png"),
    );
    sandbox.link("loose/models/gun.bin", "../../mod/gun.bin");
    sandbox.write("loose/textures/a.png", Image::new([1, 1], vec![[0; 4]]).to_png());
    sandbox.write("loose/scene.toml", "version = 1\n[[object]]\nmodel = 'models/gun.gltf'");
    sandbox.run(0, "thumb loose/models/gun.gltf --size 8 --out out.png");
    sandbox.run(0, "render loose/scene.toml --size 8 --out out.png");

    sandbox.link("mod/relative.png", "paint.png");
    sandbox.link("mod/absolute.png", sandbox.at("mod/paint.png"));
    sandbox.run(0, "assets import --project mod");
    assert!(
        ["relative.png", "absolute.png"]
            .iter()
            .all(|path| ids(&sandbox.at("mod")).contains_key(*path))
    );
}

#[test]
fn an_import_lists_every_file_and_warns_of_those_from_elsewhere() {
    for (source, buffer) in [
        ("mod/gun.gltf", "../private/notes.toml"),
        ("mod/gun.gltf", "linked.bin"),
        ("mod", "linked.bin"),
    ] {
        let sandbox = sandbox();
        sandbox.link("mod/linked.bin", "../private/notes.toml");
        sandbox.write("mod/gun.gltf", sandbox.text("mod/gun.gltf").replace("gun.bin", buffer));
        sandbox.write("project/README", "");
        let outcome = sandbox.run(0, &format!("assets import ../{source} --project project"));
        for path in sandbox
            .files("project")
            .keys()
            .filter(|path| !path.ends_with(".asset") && *path != "README")
        {
            assert!(
                outcome.printed.contains(&format!("imported {path} from")),
                "{path}: {}",
                outcome.printed
            );
        }
        let warnings: Vec<_> = outcome.said.lines().collect();
        assert!(
            matches!(warnings[..], [one] if one.contains("private/notes.toml: it lies outside")),
            "{warnings:?}"
        );
    }
}
