//! Renames, moves and copies, made in the project or behind its back.

use ferrite::asset::{Event, Model, Project};
use ferrite::scene::SceneFile;

use crate::support::*;

const ITEM: &str = "\u{feff}# Mine.\r\n\
    name = 'models/gun.gltf'\r\n\
    [look]\r\n\
    model  = 'models/gun.gltf' # the new one\r\n";

/// A gun, and one file of each kind that can name it.
fn project_with_a_gun() -> (Folder, Project, String) {
    let folder = Folder::new();
    folder.write_gun("models", 2.0, RED);
    folder.write("data/gun.toml", ITEM);
    folder.write(
        "skins/a.skin.toml",
        "model = 'models/gun.gltf'\nmaterials.body = { normal_map = 'models/paint.png' }",
    );
    folder.write("a.material.toml", "parent = 'models/gun.gltf#body'");
    folder.write(
        "scenes/range.toml",
        "version = 1\n[[object]]\nmodel = ['../models/gun.gltf', 'builtin:cube']",
    );
    let mut project = folder.project();
    project.set_tags("models/gun.gltf", &["keep".into()]).unwrap();
    project
        .set_setting(
            "models/gun.gltf",
            &["materials", "body", "emission_map"],
            Some("models/paint.png".into()),
        )
        .unwrap();
    project.take_events();
    let id = project.entry("models/gun.gltf").unwrap().id.to_string();
    (folder, project, id)
}

/// After a restart, the gun is at `path` with its id, tag, buffer and texture, and everything that
/// named it still does.
#[track_caller]
fn assert_intact(folder: &Folder, id: &str, path: &str) {
    let mut project = folder.project();
    let entry = project.entry(id).unwrap();
    assert_eq!((entry.path.as_str(), &entry.tags[..]), (path, &["keep".to_owned()][..]));
    assert_eq!(project.check(), []);
    assert_eq!(gun(project.assets().model(id)), (2.0, RED));
    assert_eq!(gun(Model::open(folder.at(path)).unwrap().into()), (2.0, RED));
    let users = project.users(id);
    assert_eq!(users.len(), 4, "{users:?}");
    assert!(users.iter().all(|user| folder.text(user).contains(path.rsplit('/').next().unwrap())));
    SceneFile::open(folder.at(users.iter().find(|user| user.ends_with("range.toml")).unwrap()))
        .unwrap();
    project.take_events();
    assert_eq!(project.scan().unwrap(), []);
}

#[test]
fn a_rename_rewrites_typed_paths_and_nothing_else() {
    let (folder, mut project, id) = project_with_a_gun();
    let source = folder.bytes("models/gun.gltf");
    let undo = project.rename("models/gun.gltf", "Wäffen/my best #1.GLTF").unwrap();
    assert_eq!(
        folder.text("data/gun.toml"),
        ITEM.replace("  = 'models/gun.gltf'", "  = \"Wäffen/my best #1.GLTF\"")
    );
    assert_intact(&folder, &id, "Wäffen/my best #1.GLTF");
    assert_eq!(folder.bytes("Wäffen/my best #1.GLTF"), source);
    assert!(folder.at("Wäffen/gun.bin").exists());

    let redo = project.undo(undo).unwrap();
    assert_intact(&folder, &id, "models/gun.gltf");
    project.undo(redo).unwrap();
    assert_intact(&folder, &id, "Wäffen/my best #1.GLTF");
}

#[test]
fn no_new_name_is_one_that_windows_refuses_and_an_old_one_can_be_left() {
    let (folder, mut project, id) = project_with_a_gun();
    for (to, cause) in [("aux/gun.gltf", "AUX for a device"), ("models/gun: 2.gltf", "no ':'")] {
        assert!(project.rename(&id, to).unwrap_err().to_string().contains(cause), "{to}");
    }
    assert!(project.create_folder("art./guns").unwrap_err().to_string().contains("no dot"));
    assert_intact(&folder, &id, "models/gun.gltf");
    if cfg!(unix) {
        folder.rename("models", "what?");
        project.scan().unwrap();
        project.rename(&id, "what?/rifle.gltf").unwrap();
        project.rename("what?", "what").unwrap();
        assert_intact(&folder, &id, "what/rifle.gltf");
    }
}

#[test]
fn every_file_and_folder_can_move_inside_or_outside_with_or_without_its_asset_file() {
    let moves = [
        ("models", "art/guns", "art/guns/gun.gltf"),
        ("models/gun.gltf", "rifle.gltf", "rifle.gltf"),
        ("models/paint.png", "textures/red.png", "models/gun.gltf"),
        ("models/gun.bin", "elsewhere/mesh.bin", "models/gun.gltf"),
        ("scenes/range.toml", "deep/er/range.toml", "models/gun.gltf"),
        ("scenes", "levels/old", "models/gun.gltf"),
    ];
    for (from, to, gun) in moves {
        for way in ["inside", "together", "alone"] {
            let (folder, mut project, id) = project_with_a_gun();
            match way {
                "inside" => drop(project.rename(from, to).unwrap()),
                _ => folder.rename(from, to),
            }
            if way == "together" && folder.at(&format!("{from}.asset")).exists() {
                folder.rename(&format!("{from}.asset"), &format!("{to}.asset"));
            }
            println!("{from} to {to}, {way}");
            assert_intact(&folder, &id, gun);
        }
    }
}

#[test]
fn a_reexport_and_a_renamed_folder_lose_nothing() {
    let (folder, mut project, id) = project_with_a_gun();
    folder.write_gun("models", 7.0, BLUE);
    folder.rename("models", "guns");
    // The game needs no scan to follow it.
    assert_eq!(
        gun(folder.assets().try_skin("skins/a.skin.toml").unwrap().model.clone()),
        (7.0, BLUE)
    );
    let moved = Event::Moved { from: "models/gun.gltf".into(), to: "guns/gun.gltf".into() };
    assert!(project.scan().unwrap().contains(&moved));
    assert_eq!((gun(project.assets().model(&id)), project.check()), ((7.0, BLUE), vec![]));
}

#[test]
fn a_model_moved_beside_a_strangers_files_keeps_its_own_until_it_is_exported_there() {
    let (folder, mut project, id) = project_with_a_gun();
    folder.write_gun("other", 9.0, BLUE);
    project.rename("models/gun.gltf", "other/mine.gltf").unwrap();
    assert_intact(&folder, &id, "other/mine.gltf");
    assert_eq!(gun(project.assets().model("other/gun.gltf")), (9.0, BLUE));

    folder.write("other/mine.gltf", folder.text("other/mine.gltf") + "\n");
    project.scan().unwrap();
    assert_eq!(gun(project.assets().model(&id)), (9.0, BLUE));
}

#[test]
fn only_the_copy_gets_a_new_id() {
    for original in ["models/gun.gltf", "models/moved.gltf"] {
        let (folder, mut project, id) = project_with_a_gun();
        // File ages are no finer than the clock's tick.
        std::thread::sleep(std::time::Duration::from_millis(20));
        for suffix in ["", ".asset"] {
            folder.write(
                &format!("models/a copy.gltf{suffix}"),
                folder.bytes(&format!("models/gun.gltf{suffix}")),
            );
            folder.rename(&format!("models/gun.gltf{suffix}"), &format!("{original}{suffix}"));
        }
        project.scan().unwrap();
        let copy = project.entry("models/a copy.gltf").unwrap();
        assert!(copy.id.to_string() != id && copy.tags == ["keep"]);
        assert_intact(&folder, &id, original);
    }
}

#[test]
fn identical_files_moved_alone_are_told_apart_by_name() {
    let folder = Folder::new();
    let names = ["a.png", "b.png", "c.png"];
    let ids = |place: &str| {
        names.map(|name| folder.project().entry(&format!("{place}/{name}")).unwrap().id)
    };
    names.iter().rev().for_each(|name| drop(folder.write(&format!("old/{name}"), png(RED))));
    let before = ids("old");
    names.iter().for_each(|name| folder.rename(&format!("old/{name}"), &format!("new/{name}")));
    assert_eq!(ids("new"), before);
}

#[test]
fn a_rename_that_stopped_at_any_step_previews_as_sound_and_is_rolled_back_or_finished() {
    let steps = ["gun.gltf.asset", "gun.gltf", "gun.bin"];
    for (taken, place) in [(1, "models"), (2, "guns"), (3, "guns")] {
        let (folder, mut project, id) = project_with_a_gun();
        // Now only its `.asset` file knows where the model's texture is.
        project.rename("models/paint.png", "textures/red.png").unwrap();
        for name in &steps[..taken] {
            folder.rename(&format!("models/{name}"), &format!("guns/{name}"));
        }
        let (preview, _) = Project::preview(folder.root(), Vec::new()).unwrap();
        assert_eq!(preview.check(), [], "after {taken} steps");
        assert_eq!(gun(preview.assets().model(&id)), (2.0, RED));
        assert_intact(&folder, &id, &format!("{place}/gun.gltf"));
    }
}

#[test]
fn a_file_that_was_unreadable_during_a_rename_is_relinked_once_repaired() {
    let (folder, mut project, id) = project_with_a_gun();
    folder.write("data/gun.toml", format!("{ITEM}oops"));
    project.rename("models/gun.gltf", "models/first.gltf").unwrap();
    project.rename(&id, "models/second.gltf").unwrap();
    folder.write("data/gun.toml", ITEM);
    assert_intact(&folder, &id, "models/second.gltf");
}

#[test]
fn an_asset_that_vanishes_is_reported_and_keeps_its_place() {
    let (folder, mut project, id) = project_with_a_gun();
    folder.rename("models/gun.gltf", ".away");
    project.scan().unwrap();
    assert_says(
        format!("{:?}", project.check()).replace(r"\\", "/"),
        &["gun.gltf.asset", "is gone", "data/gun.toml", "is missing"],
    );
    folder.rename(".away", "models/gun.gltf");
    assert_intact(&folder, &id, "models/gun.gltf");
}
