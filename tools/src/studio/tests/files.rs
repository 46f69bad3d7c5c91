//! Studio with a project that came from someone else.

use super::*;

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
