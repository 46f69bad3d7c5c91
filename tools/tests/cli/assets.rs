//! `ferrite assets`.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use ferrite::asset::Image;
use serde_json::{Value, json};

use crate::{exits_with, ferrite, write};

pub fn assets(project: &Path, args: &[&str]) -> Command {
    let mut command = ferrite(&["assets"]);
    command.args(args).arg("--project").arg(project);
    command
}

/// Each asset's id, by path.
pub fn ids(project: &Path) -> BTreeMap<String, String> {
    let listed: Value =
        serde_json::from_str(&exits_with(0, &mut assets(project, &["list", "--json"])).0).unwrap();
    let text = |asset: &Value, key| asset[key].as_str().unwrap().to_owned();
    listed["assets"]
        .as_array()
        .unwrap()
        .iter()
        .map(|asset| (text(asset, "path"), text(asset, "id")))
        .collect()
}

fn triangle() -> Value {
    json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
        "materials": [{ "name": "body", "emissiveTexture": { "index": 0 } }],
        "textures": [{ "source": 0 }],
        "images": [{ "uri": "paint.png" }],
        "accessors": [{ "bufferView": 0, "type": "VEC3", "componentType": 5126, "count": 3 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "uri": "gun.bin", "byteLength": 36 }],
    })
}

/// `gun.gltf`, `gun.bin` and `paint.png`, all of which differ with `number`.
pub fn write_gun(folder: &Path, number: u8) {
    let corners = [0.0, 0.0, 0.0, 1.0 + f32::from(number), 0.0, 0.0, 0.0, 1.0, 0.0];
    write(folder.join("gun.gltf"), triangle().to_string() + &" ".repeat(number.into()));
    write(folder.join("gun.bin"), corners.map(f32::to_le_bytes).as_flattened());
    write(folder.join("paint.png"), Image::new([1, 1], vec![[number, 0, 0, 255]]).to_png());
}

#[test]
fn import_list_move_and_check() {
    let folder = tempfile::tempdir().unwrap();
    let project = folder.path();
    write_gun(&project.join("models"), 0);
    write(project.join("a.skin.toml"), "model = 'models/gun.gltf'");
    assert!(exits_with(0, &mut assets(project, &["check"])).0.contains("added models/gun.gltf"));
    assert_eq!(fs::read_dir(project).unwrap().count(), 2, "a check writes nothing");

    let added = exits_with(0, &mut assets(project, &["import"])).0;
    assert_eq!(added, "added a.skin.toml\nadded models/gun.gltf\nadded models/paint.png\n");
    let id = ids(project)["models/gun.gltf"].clone();
    exits_with(0, &mut assets(project, &["mv", "models/gun.gltf", "my guns/"]));
    let listed: Value =
        serde_json::from_str(&exits_with(0, &mut assets(project, &["list", "--json"])).0).unwrap();
    assert_eq!(
        listed["assets"][2],
        json!({ "id": id, "path": "my guns/gun.gltf", "kind": "model", "tags": [] })
    );
    assert_eq!(
        exits_with(0, &mut assets(project, &["check"])).0,
        "assets: 3, errors: 0, warnings: 0\n"
    );

    fs::rename(project.join("models/paint.png"), project.join("red.png")).unwrap();
    assert!(
        exits_with(0, &mut assets(project, &["check"]))
            .0
            .contains("moved models/paint.png to red.png")
    );
    fs::remove_file(project.join("red.png")).unwrap();
    assert!(
        exits_with(1, &mut assets(project, &["check"]))
            .1
            .contains("gun.gltf: image 0: cannot read \"paint.png\"")
    );
}

#[test]
fn a_model_that_lacks_a_texture_is_imported_and_drawn_but_fails_the_check() {
    let sandbox = crate::sandbox();
    sandbox.write("export/lacking.gltf", sandbox.text("mod/gun.gltf").replace("paint.", "gone."));
    sandbox.write("export/gun.bin", fs::read(sandbox.at("mod/gun.bin")).unwrap());
    for (status, line) in [
        (0, "assets import ../export/lacking.gltf --project mod"),
        (0, "thumb mod/lacking.gltf --size 8 --out out.png"),
        (0, "thumb --project mod --size 8"),
        (1, "assets check --project mod"),
    ] {
        let said = sandbox.run(status, line).said;
        assert_eq!(said.matches("cannot read \"gone.png\"").count(), 1, "{line}: {said}");
    }
}

#[test]
fn import_prepares_all_that_a_heavy_scene_draws_with() {
    const TRIANGLES: u16 = 1000;
    let sandbox = crate::sandbox();
    let strip = (0..TRIANGLES).map(f32::from).flat_map(|x| [x, 0., 0., x + 1., 0., 0., x, 1., 0.]);
    let buffer: Vec<u8> = strip.flat_map(f32::to_le_bytes).collect();
    let mut model = triangle();
    model["accessors"][0]["count"] = (3 * TRIANGLES).into();
    model["bufferViews"][0]["byteLength"] = buffer.len().into();
    model["buffers"][0]["byteLength"] = buffer.len().into();
    sandbox.write("mod/gun.gltf", model.to_string());
    sandbox.write("mod/gun.bin", buffer);
    sandbox.write("mod/paint.png", Image::new([260; 2], vec![[9, 0, 0, 255]; 260 * 260]).to_png());
    let copies = "[[object]]\nmodel = 'gun.gltf'\n".repeat(100);
    sandbox.write("mod/scene.toml", format!("version = 1\n{copies}"));

    let cached_by = |cache, line| {
        exits_with(0, sandbox.command(line).env("FERRITE_CACHE", sandbox.at(cache)));
        Vec::from_iter(sandbox.files(cache).into_keys())
    };
    let imported = cached_by("imported", "assets import --project mod");
    let render = "render mod/scene.toml --size 16 --out out.png --set texture_compression=always";
    assert_eq!(imported.len(), 2, "the levels and the paint");
    assert_eq!(imported, cached_by("drawn", render));
}

#[test]
fn one_bad_file_fails_alone() {
    let folder = tempfile::tempdir().unwrap();
    write_gun(folder.path(), 0);
    write(folder.path().join("bad.glb"), "");
    assert!(
        exits_with(1, &mut assets(folder.path(), &["import"]))
            .1
            .contains("bad.glb: the file is empty")
    );
    assert_eq!(ids(folder.path()).len(), 3);
    write(folder.path().join("glow.wgsl"), "fn oops(");
    assert!(exits_with(1, &mut assets(folder.path(), &["check"])).1.contains("glow.wgsl"));
    assert!(exits_with(1, &mut assets(&folder.path().join("typo"), &["list"])).1.contains("typo"));
    assert!(
        exits_with(1, ferrite(&["assets", "list"]).current_dir(env!("CARGO_MANIFEST_DIR")))
            .1
            .contains("--project")
    );
    exits_with(2, &mut assets(folder.path(), &["mv", "gun.gltf"]));
}

/// A PNG that claims this size and holds one pixel.
fn boastful_png(side: u32) -> Vec<u8> {
    let mut png = Image::new([1, 1], vec![[0; 4]]).to_png();
    png[16..24].copy_from_slice([side.to_be_bytes(); 2].as_flattened());
    let shift = |sum: u32, _| sum >> 1 ^ if sum & 1 == 1 { 0xedb8_8320 } else { 0 };
    let checksum =
        !png[12..29].iter().fold(!0, |sum, &byte| (0..8).fold(sum ^ u32::from(byte), shift));
    png[29..33].copy_from_slice(&checksum.to_be_bytes());
    png
}

/// The system kills the command if it takes a second of processor time or 2 GB of address space.
#[test]
#[cfg(target_os = "linux")]
fn huge_claims_are_refused_within_a_second_and_two_gigabytes() {
    let with = |edits: &[(&str, Value)]| {
        let mut gltf = triangle();
        edits
            .iter()
            .for_each(|(pointer, value)| *gltf.pointer_mut(pointer).unwrap() = value.clone());
        gltf.to_string().into_bytes()
    };
    let many = |count, entry: fn(usize) -> Value| Value::from_iter((0..count).map(entry));
    let packed = json!({
        "buffer": 0,
        "byteLength": 36,
        "byteStride": 256,
        "count": 30_000_000,
        "mode": "ATTRIBUTES",
    });
    let zeros = json!({ "type": "VEC3", "componentType": 5126, "count": 30_000_000 });
    let instanced = json!({
        "mesh": 0,
        "extensions": { "EXT_mesh_gpu_instancing": { "attributes": { "SCALE": 1 } } },
    });
    let gallery = [
        ("/images", many(40, |_| json!({ "uri": ".4096.png" }))),
        ("/textures", many(40, |index| json!({ "source": index }))),
        ("/materials", many(40, |index| json!({ "normalTexture": { "index": index } }))),
    ];
    let nest =
        |start: &str| format!("{start}{}{}", "[".repeat(200_000), "]".repeat(200_000)).into_bytes();
    let cases = [
        ("gun.gltf", with(&[("/buffers/0/byteLength", json!(1u64 << 40))]), "over the limit"),
        ("gun.gltf", with(&[("/accessors/0/count", json!(30_000_000))]), "ends at byte"),
        ("gun.gltf", with(&[("/accessors/0", zeros.clone())]), "has no data"),
        (
            "gun.gltf",
            with(&[
                ("/accessors", json!([triangle()["accessors"][0], zeros])),
                ("/nodes/0", instanced),
            ]),
            "over the limit",
        ),
        (
            "gun.gltf",
            with(&[(
                "/bufferViews/0",
                json!({
                    "buffer": 0,
                    "byteLength": 1,
                    "extensions": { "EXT_meshopt_compression": packed },
                }),
            )]),
            "limit",
        ),
        (
            "gun.gltf",
            with(&[(
                "/nodes",
                many(50_000, |index| json!({ "children": Vec::from_iter(index.checked_sub(1)) })),
            )]),
            "nested",
        ),
        (
            "gun.gltf",
            with(&[
                ("/accessors", json!([triangle()["accessors"][0], zeros])),
                ("/meshes/0/primitives/0/attributes", json!({ "POSITION": 0, "NORMAL": 1 })),
            ]),
            "with no data",
        ),
        ("gun.gltf", with(&gallery), "needs more than the limit"),
        ("gun.gltf", nest("{\"extras\":"), "recursion limit"),
        ("paint.png", boastful_png(60_000), "60000x60000 is over the limit"),
        (
            "sky.hdr",
            b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 90000 +X 90000\n".into(),
            "over the limit",
        ),
        ("gun.gltf.asset", nest("tags = "), "recurs"),
        ("scene.toml", nest("object = "), "recurs"),
        (
            "scene.toml",
            b"version = 1\n[[object]]\nmodel = 'builtin:cube'\nscatter.count = 4000000000".into(),
            "scene.toml",
        ),
    ];
    for (name, bytes, cause) in cases {
        let folder = tempfile::tempdir().unwrap();
        write_gun(folder.path(), 0);
        write(folder.path().join(".4096.png"), boastful_png(4096));
        write(folder.path().join(name), bytes);
        let mut capped = Command::new("sh");
        capped.args([
            "-c",
            "ulimit -v 2000000 && ulimit -t 1 && exec \"$0\" assets check --project \"$1\"",
        ]);
        // Each thread reserves address space, so a larger machine would hit the cap sooner.
        capped
            .arg(env!("CARGO_BIN_EXE_ferrite"))
            .arg(folder.path())
            .env_remove("FERRITE_ROOT")
            .env("RAYON_NUM_THREADS", "2");
        let (_, errors) = exits_with(1, &mut capped);
        assert!(errors.contains(name) && errors.contains(cause), "{errors} should say {cause:?}");
    }
}
