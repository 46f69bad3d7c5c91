//! Patterns, wear, parts and stickers, made in Studio.

use ferrite::asset::Placing;
use glam::Vec3;

use super::*;

const SKIN: &str = "skins/gun/flame.skin.toml";
const RED: [u8; 4] = [255, 0, 0, 255];

/// An unlit slab, 2 m by 1 m, that is seen square on, and a red image in the project.
fn desk() -> Desk {
    let mut desk = Desk::new(|project| {
        boxes::write(&project.join("gun.glb"), [2.0, 1.0, 0.2], GREY, true);
        let recipe = "[thumbnail]\nyaw = 0\npitch = 0\northographic = true\nsize = [100, 100]";
        write_atomically(project.join("gun.glb.asset"), recipe).unwrap();
        Image::new([2, 1], vec![RED; 2]).save(project.join("flame.png")).unwrap();
    });
    desk.click(Role::GridCell, "gun.glb");
    desk
}

impl Desk {
    /// Where a point of the slab's front shows.
    fn on_slab(&self, x: f32, y: f32) -> Pos2 {
        let seen = self.studio().panels.locker.stage.seen().unwrap();
        seen.project(Vec3::new(x, y, 0.1)).unwrap()
    }

    fn slab_color(&self, x: f32, y: f32) -> [u8; 4] {
        // The slab's 2 m fill the frame but for its margins of 4%.
        self.preview().pixel((50.0 + x * 46.0) as u32, (50.0 - y * 46.0) as u32)
    }

    fn placing(&self, index: usize) -> Placing {
        self.toml(SKIN)["sticker"][index].clone().try_into().unwrap()
    }

    fn drag_between(&mut self, from: Pos2, to: Pos2) {
        self.drag(from, to - from);
    }

    fn middle_of(&self, name: &str) -> Pos2 {
        self.node(Role::Button, name).rect().center()
    }

    fn new_skin(&mut self) {
        self.press("New skin");
        self.answer("Flame");
    }
}

#[test]
fn an_image_dropped_on_a_model_becomes_a_sticker_that_is_moved_scaled_turned_and_undone() {
    let mut desk = desk();
    let tile = desk.node(Role::GridCell, "flame.png").rect().center();
    desk.drag_between(tile, desk.on_slab(-0.5, 0.2));
    let dropped = desk.placing(0);
    assert!(dropped.position.abs_diff_eq(Vec3::new(-0.5, 0.2, 0.1), 0.01), "{dropped:?}");
    assert_eq!((dropped.facing, dropped.degrees, dropped.both_sides), (Vec3::Z, 0.0, true));
    assert_eq!(desk.slab_color(-0.5, 0.2), RED);

    desk.drag_between(desk.on_slab(-0.47, 0.2), desk.on_slab(0.33, -0.1));
    assert!(desk.placing(0).position.abs_diff_eq(Vec3::new(0.3, -0.1, 0.1), 0.01));
    assert_ne!(desk.slab_color(-0.5, 0.2), RED);

    let middle = desk.middle_of("Sticker 1");
    let corner = desk.middle_of("Corner 3");
    desk.drag(corner, (corner - middle) * 2.0);
    assert!((desk.placing(0).width / dropped.width - 3.0).abs() < 0.05);
    assert_eq!(desk.slab_color(0.58, -0.1), RED);

    desk.drag_between(desk.middle_of("Turn the sticker"), middle - Vec2::X * 60.0);
    assert!((desk.placing(0).degrees - 90.0).abs() < 1.0);
    assert_eq!(desk.slab_color(0.3, 0.18), RED);
    assert_ne!(desk.slab_color(0.58, -0.1), RED);

    desk.keys(Modifiers::NONE, Key::Delete);
    assert!(!desk.toml(SKIN).contains_key("sticker"));
    (0..4).for_each(|_| desk.undo());
    assert_eq!(desk.placing(0), dropped);
}

#[test]
fn delete_takes_the_selected_asset_and_not_a_sticker_of_the_skin_that_still_shows() {
    let mut desk = desk();
    Image::new([1, 1], vec![RED]).save(desk.path("spare.png")).unwrap();
    desk.until("the new image", |desk| desk.shows("spare.png"));
    let tile = desk.node(Role::GridCell, "flame.png").rect().center();
    desk.drag_between(tile, desk.on_slab(0.0, 0.0));
    desk.click(Role::GridCell, "spare.png");
    desk.keys(Modifiers::NONE, Key::Delete);
    assert!(desk.toml(SKIN).contains_key("sticker") && !desk.path("spare.png").exists());
}

#[test]
fn a_file_from_outside_is_a_sticker_on_the_model_and_a_plain_import_off_it() {
    let mut desk = desk();
    desk.new_skin();
    for (name, y) in [("on.png", 0.0), ("off.png", 0.8)] {
        let file = desk.folder.path().join(name);
        Image::new([1, 1], vec![RED]).save(&file).unwrap();
        desk.harness.hover_at(desk.on_slab(0.5, y));
        desk.harness.step();
        desk.drop_file(&file);
    }
    assert!(desk.path("textures/on.png").exists() && desk.path("off.png").exists());
    assert_eq!(desk.toml(SKIN)["sticker"].as_array().unwrap().len(), 1);
    assert_eq!(desk.slab_color(0.5, 0.0), RED);
}

#[test]
fn a_part_takes_the_clicked_piece_and_keeps_its_values_under_a_new_name() {
    let mut desk = desk();
    desk.new_skin();
    let bare = desk.slab_color(0.0, 0.0);
    desk.press("New part");
    // The middle of the panel is on the slab.
    desk.click(Role::Canvas, "Model");
    let [red, green, ..] = desk.slab_color(-0.5, 0.0);
    assert!(red > green.saturating_mul(2), "the whole box is one piece, in red gloss");

    desk.enter(Role::SpinButton, "Edge wear", "0.5");
    desk.enter(Role::TextInput, "Part's name", "slide");
    let skin = desk.toml(SKIN);
    assert_eq!(skin["materials"]["slide"]["wear"], 0.5.into());
    assert_eq!(Vec::from_iter(skin["parts"].as_table().unwrap().keys()), ["slide"]);
    desk.press("Remove part");
    assert_eq!(desk.slab_color(0.0, 0.0), bare);
}
