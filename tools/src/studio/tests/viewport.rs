//! Flying through a scene, and editing it.

use super::*;
use crate::studio::preparing::Preparing;

/// From 10 m up +Z, with an orthographic picture 8 m high.
const SCENE: &str = "version = 1 # my yard\r
[camera]\r
position = [0, 0, 10]\r
look_at = [0, 0, 0]\r
orthographic_height = 8\r
[settings]\r
shadows = { enabled = false }\r
ambient_occlusion = { enabled = false }\r
bloom = { enabled = false }\r
\r
# The crate.\r
[[object]]\r
model = \"builtin:cube\"\r
position = [0, 0, 0] # centred\r
material = { albedo = \"#ff0000\" }\r
";

fn in_the_yard() -> Desk {
    let mut desk = Desk::new(|project| write_atomically(project.join("yard.toml"), SCENE).unwrap());
    desk.right_click(Role::GridCell, "yard.toml", "Open");
    desk
}

impl Desk {
    fn middle_pixel(&self) -> [u8; 4] {
        let (studio, renderer) = self.harness.state();
        let image = renderer.read(studio.panels.viewport.view()).unwrap();
        image.pixel(image.size()[0] / 2, image.size()[1] / 2)
    }
}

#[test]
fn things_are_moved_added_and_removed_and_the_file_keeps_its_comments() {
    let mut desk = in_the_yard();
    let metre = desk.node(Role::Canvas, "Scene").rect().height() / 8.0;
    desk.click(Role::Canvas, "Scene");
    let arrow = desk.harness.get_by_label("Move along X").rect().center();
    desk.drag(arrow, Vec2::new(2.0 * metre, 30.0));
    for thing in ["Point light", "Decal"] {
        desk.press("Add");
        desk.press(thing);
    }
    desk.keys(Modifiers::NONE, Key::Delete);
    assert_eq!(desk.text("yard.toml"), SCENE, "nothing is written before Save");

    let mut desk = desk.restart();
    desk.right_click(Role::GridCell, "yard.toml", "Open");
    desk.press("Save");
    let text = desk.text("yard.toml");
    let scene = desk.toml("yard.toml");
    let position: [f32; 3] = scene["object"][0]["position"].clone().try_into().unwrap();
    assert!((position[0] - 2.0).abs() < 0.02 && position[1..] == [0.0; 2], "{position:?}");
    assert!(
        scene["light"].as_array().unwrap().len() == 1 && !scene.contains_key("decal"),
        "{text}"
    );
    assert!(
        ["# my yard\r\n", "# The crate.\r\n", "] # centred\r\n"]
            .iter()
            .all(|comment| text.contains(comment)),
        "{text}"
    );

    desk.click(Role::ListItem, "cube");
    desk.press("Remove");
    assert!(!desk.shows("cube"));
    desk.undo();
    assert!(desk.shows("cube") && desk.shows("Saved"));
}

#[test]
fn the_picture_waits_behind_a_bar_while_its_models_are_prepared() {
    let mut desk = in_the_yard();
    desk.choose("Show", "Albedo");
    let (finish, finished) = std::sync::mpsc::channel();
    let slow = Preparing::start(move |_| finished.recv().unwrap());
    desk.harness.state_mut().0.panels.viewport.preparing = Some(slow);
    write_atomically(desk.path("yard.toml"), SCENE.replace("#ff0000", "#0000ff")).unwrap();
    desk.until("the edit to be read", |desk| desk.status().contains("yard.toml"));
    desk.harness.run_steps(3);
    assert!(desk.shows("Preparing models"));
    assert_eq!(desk.middle_pixel(), [255, 0, 0, 255]);

    finish.send(()).unwrap();
    desk.until("the picture", |desk| desk.middle_pixel() == [0, 0, 255, 255]);
    assert!(!desk.shows("Preparing models"));
}

#[test]
fn the_camera_flies_and_debug_views_and_shaders_show() {
    let mut desk = in_the_yard();
    desk.choose("Show", "Albedo");
    assert_eq!(desk.middle_pixel(), [255, 0, 0, 255]);
    desk.choose("Show", "Final");

    let grey = |level| {
        format!(
            "struct Parameters {{\n level: f32, // 0.2\n}}\nfn effect(pixel: Pixel, parameters: \
             Parameters) -> vec4f {{ return vec4f(vec3f({level}), 1.0); }}"
        )
    };
    write_atomically(desk.path("grey.wgsl"), grey("parameters.level + pixel.time / 10.0")).unwrap();
    desk.until("the shader", |desk| desk.shows("grey.wgsl"));
    desk.choose("Shader", "grey.wgsl");
    assert_eq!(desk.middle_pixel(), [51, 51, 51, 255]);
    desk.enter(Role::SpinButton, "level", "0.4");
    desk.enter(Role::SpinButton, "Time", "2");
    assert_eq!(desk.middle_pixel(), [153, 153, 153, 255]);
    write_atomically(desk.path("grey.wgsl"), grey("oops")).unwrap();
    desk.until("the shader's error", |desk| desk.shows("grey.wgsl:4"));
    assert_eq!(desk.middle_pixel(), [153, 153, 153, 255], "the last good shader stays");

    desk.node(Role::Canvas, "Scene").hover();
    desk.harness.key_down(Key::D);
    desk.harness.run_steps(2);
    desk.harness.key_up(Key::D);
    desk.settle();
    let flown = desk.studio().panels.viewport.view().camera.position;
    assert!(flown.x > 1.0 && flown.with_x(0.0).abs_diff_eq(glam::Vec3::Z * 10.0, 1e-4), "{flown}");

    // The profiler draws every frame, so there is no settling while it shows.
    desk.node(Role::Tab, "Profiler").click();
    desk.until("the passes' times", |desk| desk.shows("lighting"));
    assert!(desk.shows("grey.wgsl:4"));
    desk.click(Role::Tab, "Assets");
}

#[test]
fn a_click_picks_what_is_drawn_there_and_not_the_box_around_it() {
    // The middle of the picture passes through a corner of the ball's box, and on to the crate.
    let ball = "[[object]]\nmodel = \"builtin:sphere\"\nposition = [0.45, 0.45, 3]\n";
    let scene = format!("{SCENE}{ball}");
    let mut desk = Desk::new(|project| write_atomically(project.join("yard.toml"), scene).unwrap());
    desk.right_click(Role::GridCell, "yard.toml", "Open");
    desk.click(Role::Canvas, "Scene");
    desk.press("Remove");
    desk.press("Save");
    assert_eq!(desk.toml("yard.toml")["object"][0]["model"].as_str(), Some("builtin:sphere"));
}
