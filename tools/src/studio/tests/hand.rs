//! Giving a model to a weapon, and the Hand panel.

use ferrite::asset::{Assets, Pack};
use ferrite::scene::{Object, Pose};
use glam::{EulerRot, Mat4, Quat, Vec3};

use super::*;
use crate::studio::game::ROBOT;

const GAME: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets");
const BLADE: &str = "data/weapons/arc-blade.toml";
const GUN: &str = "data/weapons/pulse-pistol.toml";

/// With the game's robot and two of its weapons in the base pack.
fn armoury(fill: impl FnOnce(&Path)) -> Desk {
    Desk::new(|project| {
        let models = ["arc-blade", "pulse-pistol"].map(|name| format!("models/weapons/{name}.glb"));
        for path in [ROBOT, BLADE, GUN].into_iter().chain(models.iter().map(String::as_str)) {
            let bytes = std::fs::read(Path::new(GAME).join(path)).unwrap();
            write_atomically(project.with_file_name("game").join(path), bytes).unwrap();
        }
        fill(project);
    })
}

/// One of the game's weapons as a stranger would have it: with no nodes to go by, and anywhere.
/// Returns the way from the game's model to the stranger's.
fn disguise(name: &str, project: &Path) -> Mat4 {
    let mut bytes = std::fs::read(format!("{GAME}/models/weapons/{name}.glb")).unwrap();
    for node in ["\"name\":\"grip\"", "\"name\":\"muzzle\""] {
        while let Some(at) = bytes.windows(node.len()).position(|text| text == node.as_bytes()) {
            bytes[at + node.len() - 2] = b'_';
        }
    }
    write_atomically(project.join("found.glb"), bytes).unwrap();
    let settings = "version = 1\nid = \"5a0c1f0e-58a5-4d0e-9d3b-0d6f3f6f2b11\"\n\
                    path = \"found.glb\"\n[import]\nscale = 40\nrotation_degrees = [0, 0, 125]\n";
    write_atomically(project.join("found.glb.asset"), settings).unwrap();
    Mat4::from_scale(Vec3::splat(40.0)) * Mat4::from_rotation_z(125_f32.to_radians())
}

/// As `docs/modding.md` says that the game reads it.
struct Look {
    grip: Vec3,
    muzzle: Vec3,
    hand_from_model: Mat4,
}

impl Desk {
    fn look(&self, item: &str) -> Look {
        let look = &self.toml(item)["look"];
        let vector = |key| look.get(key).map_or(Vec3::ZERO, |it| it.clone().try_into().unwrap());
        let [x, y, z] = vector("rotation_degrees").to_array().map(f32::to_radians);
        let scale = look.get("scale").map_or(1.0, |scale| scale.as_float().unwrap() as f32);
        let hand_from_model = Mat4::from_euler(EulerRot::XYZ, x, y, z)
            * Mat4::from_scale(Vec3::splat(scale))
            * Mat4::from_translation(-vector("grip"));
        Look { grip: vector("grip"), muzzle: vector("muzzle"), hand_from_model }
    }

    fn held(&self) -> &Object {
        self.studio().panels.hand.stage.weapon()
    }

    /// Where a point of the held model is in the window.
    fn on_screen(&self, point: Vec3) -> Pos2 {
        let rect = self.node(Role::Canvas, "Robot").rect();
        let view = self.studio().panels.hand.stage.view();
        let at = view.camera.project(self.held().transform.transform_point3(point), view.size);
        rect.min + Vec2::from(at.unwrap().to_array())
    }

    fn drag_handle(&mut self, name: &str, by: Vec2) -> Pos2 {
        let from = self.harness.get_by_label(name).rect().center();
        self.drag(from, by);
        from + by
    }
}

/// In the robot's space.
fn hand(node: &str, clip: &str, seconds: f32) -> Mat4 {
    let robot = Assets::new([Pack::folder(GAME).unwrap()]).model(ROBOT);
    let mut pose = Pose::rest(&robot);
    assert!(pose.blend(&robot, clip, seconds, 1.0));
    Object::new(robot, Mat4::IDENTITY).with(|it| it.pose = Some(pose)).node_transform(node).unwrap()
}

#[test]
fn a_strangers_blade_is_held_as_the_one_that_it_replaces() {
    let mut from_own = Mat4::IDENTITY;
    let mut desk = armoury(|project| from_own = disguise("arc-blade", project));
    desk.click(Role::Tab, "Hand");
    assert!(desk.shows("found is not a weapon yet"));
    desk.choose("Give to…", "arc-blade");
    let look = desk.look(BLADE);
    let held = look.hand_from_model * from_own;
    // The game's own is held at its origin, and ends 1 m along.
    for point in [Vec3::ZERO, Vec3::X, Vec3::Y * 0.1] {
        assert!(held.transform_point3(point).distance(point) < 0.04, "{held}");
    }
    assert!(look.muzzle.distance(from_own.transform_point3(Vec3::new(1.0, 0.06, 0.0))) < 0.8);

    let shown = |desk: &Desk, hand: Mat4| {
        desk.held().transform.abs_diff_eq(hand * look.hand_from_model, 1e-4)
    };
    assert!(shown(&desk, hand("blade-hand", "idle", 0.0)));
    desk.click(Role::ComboBox, "Clip");
    desk.node(Role::Button, "attack-3").click();
    desk.until("the clip", |desk| desk.shows("Pause"));
    desk.press("Pause");
    desk.enter(Role::SpinButton, "Time", "0.18");
    assert!(shown(&desk, hand("blade-hand", "attack-3", 0.18)));

    desk.undo();
    assert!(!desk.path(BLADE).exists() && desk.shows("found is not a weapon yet"));
}

#[test]
fn a_gun_is_sized_for_the_robot() {
    for (name, length) in [("scatter-gun", 0.8), ("flak-cannon", 0.36 / 0.44 * 0.69)] {
        let mut from_own = Mat4::IDENTITY;
        let mut desk = armoury(|project| from_own = disguise(name, project));
        desk.choose("Give to…", "pulse-pistol");
        let model = desk.studio().session.assets().model("found.glb");
        let look = desk.look(GUN);
        let bounds = Object::new(model, look.hand_from_model).bounds();
        assert!((bounds.size().x - length).abs() < 0.02, "{name}: {bounds:?}");
        let muzzle = look.hand_from_model.transform_point3(look.muzzle);
        assert!((muzzle.x - bounds.max.x).abs() < 0.005 && muzzle.y > 0.1, "{name}: {muzzle}");
    }
}

#[test]
fn each_handle_follows_the_pointer_and_is_one_step() {
    let mut desk = armoury(|project| _ = disguise("scatter-gun", project));
    desk.choose("Give to…", "pulse-pistol");
    desk.press("In hand");
    let given = desk.text(GUN);

    let end = desk.drag_handle("Move the muzzle across the view", Vec2::new(-30.0, 20.0));
    assert!(desk.on_screen(desk.look(GUN).muzzle).distance(end) < 1.0);
    let muzzle = desk.on_screen(desk.look(GUN).muzzle);
    let end = desk.drag_handle("Move the grip across the view", Vec2::new(25.0, -10.0));
    assert!(desk.on_screen(desk.look(GUN).grip).distance(end) < 1.0);
    assert!(desk.on_screen(desk.look(GUN).muzzle).distance(muzzle) < 1.0, "the gun stays still");

    let placed = |desk: &Desk| desk.look(GUN).hand_from_model.to_scale_rotation_translation();
    let (scale, rotation, _) = placed(&desk);
    desk.press("Turn");
    desk.press("Snap");
    let grip = desk.on_screen(desk.look(GUN).grip);
    let spoke = desk.harness.get_by_label("Turn about Z").rect().center() - grip;
    desk.drag_handle("Turn about Z", spoke.rot90() - spoke);
    assert!(
        placed(&desk).1.angle_between(Quat::from_rotation_z(90_f32.to_radians()) * rotation) < 0.01
    );
    desk.press("Scale");
    desk.drag_handle("Scale evenly", Vec2::new(120.0, 0.0));
    assert!((placed(&desk).0.x / scale.x - 2.0).abs() < 0.02);

    let dragged = desk.text(GUN);
    (0..4).for_each(|_| desk.undo());
    assert_eq!(desk.text(GUN), given);

    // Fitted again, it is as large as a gun may be: the scatter gun is 0.35 m tall as it was made.
    write_atomically(desk.path(GUN), dragged).unwrap();
    desk.until("the file to be read", |desk| desk.status().contains("On disk"));
    desk.press("Fit to the hand");
    assert!(placed(&desk).1.angle_between(rotation) < 0.01);
    assert!((placed(&desk).0.x * 40.0 - 0.36 / 0.35).abs() < 0.02);
}

#[test]
fn a_skin_shows_on_a_read_only_weapon_until_that_is_copied() {
    let skin = "version = 1\nname = \"Red\"\nmodel = \"models/weapons/pulse-pistol.glb\"\n\
                [materials.shell]\nalbedo = \"#ff0000\"\n";
    let mut desk =
        armoury(|project| write_atomically(project.join("red.skin.toml"), skin).unwrap());
    desk.click(Role::GridCell, "red.skin.toml");
    desk.click(Role::Tab, "Hand");
    let (studio, renderer) = desk.harness.state();
    let picture = renderer.read(studio.panels.hand.stage.view()).unwrap();
    let is_red = |pixel: &&[u8; 4]| pixel[0] > 120 && pixel[1].max(pixel[2]) < pixel[0] / 2;
    let rect = desk.node(Role::Canvas, "Robot").rect();
    let barrel = desk.on_screen(Vec3::new(0.1, 0.15, 0.05)) - rect.min;
    let near = (-8..8).map(|step| picture.pixel(barrel.x as u32, (barrel.y as i32 + step) as u32));
    assert!(Vec::from_iter(near).iter().any(|pixel| is_red(&pixel)));
    assert!(!desk.shows("Move the grip"));
    desk.press("Copy into the project");
    assert!(desk.path(GUN).exists() && desk.shows("Move the grip"));
}

#[test]
fn a_released_layout_reaches_the_panel_which_says_what_is_missing() {
    let mut desk = Desk::new(|project| {
        let released = include_str!("../../../tests/released/0.1.0/studio.json");
        write_atomically(project.with_file_name("studio.json"), released).unwrap();
    });
    desk.press("Window");
    desk.click(Role::CheckBox, "Hand");
    assert!(desk.shows("There is no robot") && desk.shows("--base"));
}
