//! Files that come in and go out, and a project that came from someone else.

use super::*;
use crate::studio::dialogs::system::Wanted;

fn red_png() -> Vec<u8> {
    Image::new([1, 1], vec![[255, 0, 0, 255]]).to_png()
}

#[test]
fn a_released_projects_filters_are_offered() {
    let desk = Desk::new(|project| {
        let filters = include_str!("../../../tests/released/0.1.0/project/filters.toml");
        write_atomically(project.join("filters.toml"), filters).unwrap();
    });
    assert!(desk.shows("turrets"));
}

#[cfg(unix)]
#[test]
fn links_take_no_icon_preset_or_unsaved_scene_out_of_the_project() {
    let outside = tempfile::tempdir().unwrap();
    let mut desk = Desk::new(|project| {
        boxes::write(&project.join("box.glb"), [1.0; 3], GREY, false);
        write_atomically(project.join("scene.toml"), "version = 1\n[[object]]\nmodel = 'box.glb'")
            .unwrap();
        std::fs::create_dir(project.join(".ferrite")).unwrap();
        for link in ["thumbnails", ".ferrite/unsaved"] {
            std::os::unix::fs::symlink(outside.path(), project.join(link)).unwrap();
        }
    });
    desk.press("Capture");
    assert!(desk.status().contains("leads out"), "{}", desk.status());
    let session = &mut desk.harness.state_mut().0.session;
    session.open("scene.toml");
    session.scene.as_mut().unwrap().restore("version = 1".into());
    assert_eq!(outside.path().read_dir().unwrap().count(), 0);
}

#[test]
fn an_export_does_not_replace_a_texture() {
    let mut desk = Desk::new(|project| {
        boxes::write(&project.join("box.glb"), [1.0; 3], GREY, false);
        write_atomically(project.join("paint.png"), red_png()).unwrap();
        write_atomically(project.join("box.glb.asset"), "materials.paint.albedo_map = 'paint.png'")
            .unwrap();
    });
    let [texture, free] = ["paint.png", "icon.png"].map(|name| desk.path(name));
    let recipe = ferrite::locker::Recipe::default().with(|recipe| recipe.size = [8, 8]);
    let (studio, renderer) = desk.harness.state_mut();
    assert!(studio.session.export(renderer, "box.glb", &recipe, &free));
    assert!(!studio.session.export(renderer, "box.glb", &recipe, &texture));
    assert!(desk.status().contains("box.glb uses this picture"), "{}", desk.status());
    assert_eq!(std::fs::read(texture).unwrap(), red_png());
}

#[test]
fn the_folder_that_holds_the_project_is_refused_and_an_undone_import_leaves_no_folder() {
    let mut desk = Desk::new(|_| {});
    let parent = desk.folder.path().to_owned();
    write_atomically(parent.join("kit/decals/red/a.png"), red_png()).unwrap();
    let visible = |desk: &Desk| {
        let names = desk.path("").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
        Vec::from_iter(names.filter(|name| name != ".ferrite"))
    };
    desk.keys(Modifiers::COMMAND, Key::I);
    for folder in [parent.clone(), desk.path("..")] {
        desk.answer(&folder.display().to_string());
        assert!(desk.shows("holds the project itself") && visible(&desk).is_empty());
    }
    desk.answer(&parent.join("kit").display().to_string());
    for _ in 0..2 {
        assert!(desk.path("kit/decals/red/a.png").exists());
        desk.undo();
        assert!(visible(&desk).is_empty(), "{:?}", visible(&desk));
        desk.keys(Modifiers::COMMAND, Key::Y);
    }
}

#[test]
fn the_systems_dialog_answers_while_the_window_goes_on() {
    let mut desk = Desk::new(|_| {});
    let files = ["a.png", "b.png"].map(|name| desk.folder.path().join(name));
    files.iter().for_each(|file| write_atomically(file, red_png()).unwrap());
    let (choose, chosen) = std::sync::mpsc::channel();
    let chosen = std::sync::Mutex::new(chosen);
    desk.harness.state_mut().0.file_chooser = std::sync::Arc::new(move |request| {
        assert_eq!(request.wanted, Wanted::Assets);
        chosen.lock().unwrap().recv().unwrap()
    });
    for answer in [Vec::new(), files.to_vec()] {
        desk.keys(Modifiers::COMMAND, Key::I);
        desk.harness.event(egui::Event::WindowFocused(false));
        desk.harness.event(egui::Event::WindowFocused(true));
        desk.settle();
        assert!(desk.shows("Choose in the file dialog") && !desk.path("a.png").exists());
        choose.send(answer).unwrap();
        desk.until("the answer", |desk| desk.studio().session.dialog.is_none());
    }
    assert!(desk.path("a.png").exists() && desk.path("b.png").exists());
    assert_eq!(desk.studio().session.last_folder, desk.folder.path());
}

#[test]
fn a_model_that_lacks_a_texture_comes_with_a_warning_and_a_broken_panorama_does_not_come() {
    let mut desk = Desk::new(|_| {});
    let model = serde_json::json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
        "accessors": [{ "bufferView": 0, "type": "VEC3", "componentType": 5121, "count": 3 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 12, "byteStride": 4 }],
        "buffers": [{ "uri": "data:;base64,AAAAAAEAAAAAAQAA", "byteLength": 12 }],
        "materials": [{ "emissiveTexture": { "index": 0 } }],
        "textures": [{ "source": 0 }],
        "images": [{ "uri": "glow.png" }],
    });
    for (name, text, remark, comes) in [
        ("gun.gltf", model.to_string(), "cannot read \"glow.png\"", true),
        ("sky.hdr", "not a picture".to_owned(), "sky.hdr: not a", false),
    ] {
        let file = desk.folder.path().join(name);
        write_atomically(&file, text).unwrap();
        desk.drop_file(&file);
        assert!(desk.status().contains(remark), "{}", desk.status());
        assert_eq!(desk.path(name).exists(), comes);
    }
}
