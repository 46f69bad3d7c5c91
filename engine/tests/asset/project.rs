//! Editing a project: values, deletes, imports, and undoing them.

use ferrite::asset::{Kind, Project, Undo};

use crate::support::*;

fn paths(project: &Project) -> Vec<&str> {
    project.entries().iter().map(|entry| entry.path.as_str()).collect()
}

#[test]
fn a_scan_knows_each_kind_and_leaves_other_files_alone() {
    let folder = Folder::new();
    let kinds = [
        ("a.GLB", Kind::Model),
        ("b.Skin.TOML", Kind::Skin),
        ("c.material.toml", Kind::Material),
        ("d.wgsl", Kind::Shader),
        ("data/e.toml", Kind::Data),
        ("f.toml", Kind::Scene),
        ("g.jpeg", Kind::Image),
    ];
    let others = [
        "a.blend",
        "Cargo.toml",
        ".git/a.png",
        "target/CACHEDIR.TAG",
        "target/a.png",
        "thumbnails/presets.toml",
    ];
    kinds
        .iter()
        .map(|kind| kind.0)
        .chain(others)
        .for_each(|path| drop(folder.write(path, "[camera]")));
    let project = folder.project();
    assert_eq!(
        Vec::from_iter(project.entries().iter().map(|entry| (entry.path.as_str(), entry.kind))),
        kinds
    );
    assert!(others.iter().all(|path| !folder.at(&format!("{path}.asset")).exists()));
    assert_eq!(folder.project().entries(), project.entries());
}

#[test]
fn edits_keep_comments_unknown_keys_and_line_endings() {
    let folder = Folder::new();
    folder.write("a.png", png(RED));
    folder.write(
        "a.png.asset",
        "# Mine.\r\nauthor = 'me'\r\n[thumbnail] # Posed.\r\nyaw = 10 # Left.\r\nzoom = 2\r\n",
    );
    let mut project = folder.project();
    let before = folder.text("a.png.asset");
    let recipe = toml::Table::from_iter([
        ("yaw".to_owned(), 0.3f32.into()),
        ("light".to_owned(), toml::toml! { bloom = 1 }.into()),
    ]);
    let edits = [
        project.set_tags("a.png", &["it's \"red\"".into()]),
        project.set_setting("a.png", &["materials", "a b", "coat"], Some(1.into())),
        project.set_setting("a.png", &["thumbnail"], Some(recipe.into())),
    ];
    let after = folder.text("a.png.asset");
    assert_says(
        &after,
        &[
            "# Mine.\r\nauthor = 'me'\r\n",
            "[thumbnail] # Posed.\r\nyaw = 0.3 # Left.\r\n",
            "[materials.\"a b\"]",
        ],
    );
    assert!(!after.contains("zoom") && project.entry("a.png").unwrap().tags == ["it's \"red\""]);
    project.undo(edits.into_iter().collect::<Result<Undo, _>>().unwrap()).unwrap();
    assert_eq!(folder.text("a.png.asset"), before);

    assert_says(
        project.set_setting("a.png", &["import", "scale"], Some(0.into())).unwrap_err(),
        &["import.scale"],
    );
    assert_says(
        project.set_value("a.png", &["key"], Some(1.into())).unwrap_err(),
        &["never written"],
    );
    assert_eq!((folder.text("a.png.asset"), folder.bytes("a.png")), (before, png(RED)));
}

#[test]
fn sections_are_written_tidily_and_keep_their_comments() {
    let folder = Folder::new();
    let logo = "\n# The logo.\n[[sticker]]\nsize = 1 # Big.\n";
    let skull = "\n# The skull.\n[[sticker]]\nsize = 2\n\n[sticker.edge]\nsoft = true\n";
    let rest = "\n[materials.body] # Most of it.\ncoat = 1\n";
    folder.write("a.toml", format!("version = 1\n{logo}{skull}{rest}"));
    let mut project = folder.project();
    let mut set = |keys: &[&str], value: toml::Value| {
        project.set_value("a.toml", keys, Some(value)).unwrap();
        folder.text("a.toml")
    };
    let sized = |size: toml::Value| toml::Table::from_iter([("size".to_owned(), size)]);
    let edged = toml::toml! { size = 2 edge.soft = true };

    let swapped = set(&["sticker"], vec![edged.clone(), sized(1.into())].into());
    assert_eq!(swapped, format!("version = 1\n{skull}{logo}{rest}"));
    let resized = logo.replace("= 1", "= 0.3");
    let grown = set(&["sticker"], vec![edged, sized(0.3f32.into()), sized(4.into())].into());
    assert_eq!(grown, format!("version = 1\n{skull}{resized}\n[[sticker]]\nsize = 4\n{rest}"));
    set(&["sticker"], vec![sized(0.3f32.into())].into());
    let nested = set(&["materials", "body", "pattern"], sized(0.1f32.into()).into());
    let pattern = "\n[materials.body.pattern]\nsize = 0.1\n";
    assert_eq!(nested, format!("version = 1\n{resized}{rest}{pattern}"));

    let emptied = set(&["sticker"], toml::Value::Array(Vec::new()));
    assert_eq!(emptied, format!("version = 1\nsticker = []\n{rest}{pattern}"));
    assert_says(set(&["sticker"], vec![sized(5.into())].into()), &["\n[[sticker]]\nsize = 5\n"]);
}

#[test]
fn a_copied_model_keeps_its_shape_when_the_original_is_exported_again() {
    let base = Folder::new();
    base.write_gun("stock", 3.0, BLUE);
    base.write("stock/range.toml", "version = 1\n[[object]]\nmodel = 'gun.gltf'");
    base.project();
    let folder = Folder::new();
    folder.write_gun("models", 1.0, RED);
    folder.write("models/gun.gltf.asset", "import.scale = 2");
    let mut project = Project::open(folder.root(), vec![base.pack()]).unwrap();
    let original = project.entry("models/gun.gltf").unwrap().id;
    let icon = folder.write(&original.thumbnail_path(), png(BLUE));
    let before = project.entries().to_vec();
    let copies = [
        ("models/gun.gltf", "models/twin.gltf"),
        ("models/gun.gltf", "far/away/gun.gltf"),
        ("stock/gun.gltf", "models/stock.gltf"),
        ("stock/range.toml", "range.toml"),
    ];
    let undo: Undo = copies.iter().map(|(from, to)| project.copy(from, to).unwrap()).collect();

    let mut wider = Gltf::triangle(5.0);
    wider.buffer.extend([0; 4]);
    folder.write("models/gun.bin", wider.buffer);
    project.scan().unwrap();
    let look = |path| {
        let model = project.assets().try_model(path).unwrap();
        let paint = picture(&model.materials()[0].albedo_map).pixel(0, 0);
        (ferrite::scene::Object::new(model, glam::Mat4::IDENTITY).bounds().size().x, paint)
    };
    let paths = ["models/gun.gltf", "models/twin.gltf", "far/away/gun.gltf", "models/stock.gltf"];
    assert_eq!(paths.map(look), [(10.0, RED), (2.0, RED), (2.0, RED), (3.0, BLUE)]);
    assert_eq!(project.entry("models/gun.gltf").unwrap().id, original);
    assert_eq!(project.assets().thumbnail("models/twin.gltf").unwrap().pixel(0, 0), BLUE);
    assert_eq!(project.check(), []);
    assert_says(project.copy("models/gun.gltf", "models/twin.gltf").unwrap_err(), &["exists"]);

    project.undo(undo).unwrap();
    assert_eq!(project.entries(), before);
    assert!(!folder.at("far").exists() && !folder.at("models/gun-2.bin").exists());
    assert_eq!(icon.parent().unwrap().read_dir().unwrap().count(), 1);
}

#[test]
fn a_delete_can_be_undone_and_redone() {
    let folder = Folder::new();
    folder.write_gun("models", 1.0, RED);
    folder.write("a.skin.toml", "model = 'models/gun.gltf'");
    let mut project = folder.project();
    let before = project.entries().to_vec();
    assert_eq!(
        (project.users("models"), project.users("models/paint.png")),
        (vec!["a.skin.toml".into()], vec!["models/gun.gltf".into()])
    );
    for path in ["models/gun.gltf", "models"] {
        let undo = project.delete(path).unwrap();
        assert!(
            project.entry("models/gun.gltf").is_none() && !folder.at("models/gun.bin").exists()
        );
        assert_says(&project.check()[0], &["a.skin.toml", "models/gun.gltf, which is missing"]);
        let redo = project.undo(undo).unwrap();
        let undo = project.undo(redo).unwrap();
        project.undo(undo).unwrap();
        assert_eq!((project.entries(), project.check()), (&before[..], vec![]));
    }
}

#[test]
fn a_bad_rename_says_why_and_changes_nothing() {
    let folder = Folder::new();
    folder.write_gun("models", 1.0, RED);
    folder.write("taken.png", png(BLUE));
    let mut project = folder.project();
    let before = project.entries().to_vec();
    let cases = [
        ("models/paint.png", "taken.png", "already exists"),
        ("absent.png", "b.png", "no such file"),
        ("models", "models/inner", "into itself"),
        ("taken.png", "../out.png", "inside the project"),
        ("taken.png", "/out.png", "inside the project"),
        ("taken.png", "/out/", "inside the project"),
        ("taken.png", ".hidden.png", "hidden"),
        ("taken.png", "taken", "has to end as"),
        ("taken.png", "taken.png/a.png", "taken.png"),
        ("taken.png.asset", "b.png.asset", "goes with its asset"),
        (".", "all", "the project itself"),
    ];
    for (from, to, cause) in cases {
        assert_says(project.rename(from, to).unwrap_err(), &[cause]);
        assert_eq!(folder.project().entries(), before);
    }
    project.rename("taken.png", "models").unwrap();
    project.rename("models/paint.png", "").unwrap();
    assert_eq!(paths(&project), ["models/gun.gltf", "models/taken.png", "paint.png"]);
}

#[test]
fn an_import_brings_buffers_and_textures_and_overwrites_nothing() {
    let folder = Folder::new();
    let desktop = Folder::new();
    desktop.write_gun("first", 1.0, RED);
    desktop.write_gun("second", 2.0, BLUE);
    let mut project = folder.project();
    let mut import = |path: &str| {
        project.import(desktop.at(path), "models").map(|(paths, undo)| (paths.concat(), undo))
    };
    assert_eq!(import("first/gun.gltf").unwrap().0, "models/gun.gltf");
    assert_eq!(import("first/gun.gltf").unwrap().0, "models/gun.gltf");
    let (second, undo) = import("second/gun.gltf").unwrap();
    assert_eq!(import("second/gun.gltf").unwrap().0, second);
    desktop.write("broken.glb", "glTF");
    assert_says(import("broken.glb").unwrap_err(), &["broken.glb", "cut short"]);
    assert_says(import("first/gun.bin").unwrap_err(), &["gun.bin", "not a kind of file"]);

    assert_eq!(gun(project.assets().model("models/gun.gltf")), (1.0, RED));
    assert_eq!(gun(project.assets().model(&second)), (2.0, BLUE));
    project.undo(undo).unwrap();
    assert_eq!(
        (paths(&project), project.check()),
        (vec!["models/gun.gltf", "models/paint.png"], vec![])
    );
    assert_eq!(desktop.assets().list("first").len(), 3);
}

#[test]
fn an_imported_folder_keeps_its_layout_tags_and_links() {
    let folder = Folder::new();
    let desktop = Folder::new();
    desktop.write_gun("kit/models", 3.0, BLUE);
    desktop.write("kit/a.skin.toml", "model = 'models/gun.gltf'");
    let mut origin = Project::open(desktop.at("kit"), Vec::new()).unwrap();
    origin.set_tags("models/gun.gltf", &["gun".into()]).unwrap();
    origin.rename("models/paint.png", "textures/blue.png").unwrap();
    let mut project = folder.project();
    project.import(desktop.at("kit"), "").unwrap();
    assert_eq!(
        paths(&project),
        ["kit/a.skin.toml", "kit/models/gun.gltf", "kit/textures/blue.png"]
    );
    assert_eq!(project.entry("kit/models/gun.gltf").unwrap().tags, ["gun"]);
    assert_eq!(
        (gun(project.assets().model("kit/models/gun.gltf")), project.check()),
        ((3.0, BLUE), vec![])
    );
}

#[test]
fn programs_that_scan_at_once_agree_on_ids() {
    let folder = Folder::new();
    (0..40).for_each(|number| drop(folder.write(&format!("{number}.png"), png([number; 4]))));
    let [first, second] = std::thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| folder.project())).map(|scan| scan.join().unwrap())
    });
    assert_eq!(first.entries(), second.entries());
}

#[test]
fn a_scan_clears_away_drafts_that_a_killed_write_left() {
    let folder = Folder::new();
    let old = folder.write("a/.ferrite-draftOLD", "");
    let live = folder.write("a/.ferrite-draftNEW", "");
    std::fs::File::options()
        .write(true)
        .open(&old)
        .unwrap()
        .set_modified(std::time::UNIX_EPOCH)
        .unwrap();
    assert!(folder.project().entries().is_empty() && !old.exists() && live.exists());
}
