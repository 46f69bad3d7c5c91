//! Flying through a scene, and editing it.

use glam::Vec3;

use super::*;
use crate::studio::layout::Panel;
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
    assert!(flown.x > 1.0 && flown.with_x(0.0).abs_diff_eq(Vec3::Z * 10.0, 1e-4), "{flown}");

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

/// A second crate 2 m to the right, a lamp above, and a floor beyond the picture's edges.
const MORE: &str = "[material.gold]\nalbedo = \"#ffcc00\"\n\
    [[object]]\nname = \"far\"\nmodel = \"../game/models/stock.glb\"\nposition = [2, 0, 0]\n\
    materials = { paint = \"gold\" }\n\
    [[object]]\nname = \"floor\"\nmodel = \"builtin:cube\"\nposition = [0, -3, 0]\n\
    scale = [90, 1, 1]\n\
    [[light]]\nposition = [1, 3, 0]\nspot = { direction = [0, -1, 0] }\n";

fn in_the_full_yard() -> Desk {
    let mut desk = Desk::new(|project| {
        write_atomically(project.join("yard.toml"), format!("{SCENE}{MORE}")).unwrap();
        let other = "version = 1\n[[light]]\n[material.gold]\nalbedo = \"#0000ff\"\n";
        write_atomically(project.join("scenes/other.toml"), other).unwrap();
    });
    desk.right_click(Role::GridCell, "yard.toml", "Open");
    desk
}

impl Desk {
    /// Where a point of the yard's plane Z = 0 is in the window.
    fn yard_point(&self, x: f32, y: f32) -> Pos2 {
        let rect = self.node(Role::Canvas, "Scene").rect();
        rect.center() + Vec2::new(x, -y) * rect.height() / 8.0
    }

    /// A drag, or a click if the two are one.
    fn stroke(&mut self, modifiers: Modifiers, from: Pos2, to: Pos2) {
        let button = PointerButton::Primary;
        let press = |pos, pressed| egui::Event::PointerButton { pos, button, pressed, modifiers };
        self.harness.hover_at(from);
        let moves = [0.5, 1.0, 1.0].map(|share| egui::Event::PointerMoved(from.lerp(to, share)));
        let moves = moves.into_iter().filter(|_| from != to);
        for event in [press(from, true)].into_iter().chain(moves).chain([press(to, false)]) {
            self.harness.event_modifiers(event, modifiers);
        }
        self.settle();
    }

    fn handle(&self, name: &str) -> Pos2 {
        self.harness.get_by_label(name).rect().center()
    }

    /// With any unsaved edits.
    fn scene(&self) -> &toml::Table {
        &self.studio().session.scene.as_ref().unwrap().table
    }

    fn vector(&self, group: &str, index: usize, key: &str) -> Vec3 {
        self.scene()[group][index][key].clone().try_into().unwrap()
    }

    fn camera(&self) -> ferrite::scene::Camera {
        self.studio().panels.viewport.view().camera
    }
}

#[track_caller]
fn assert_near(found: Vec3, right: [f32; 3]) {
    assert!(found.abs_diff_eq(right.into(), 0.02), "{found} is not {right:?}");
}

#[test]
fn several_things_turn_scale_and_snap_about_their_middle_each_in_one_step() {
    let mut desk = in_the_full_yard();
    let before = desk.scene().clone();
    desk.stroke(Modifiers::SHIFT, desk.yard_point(-1.0, -3.9), desk.yard_point(3.0, 1.0));
    assert!(desk.shows("2 things"), "the box takes the crates, and leaves the floor and the lamp");
    let lamp = desk.yard_point(1.0, 3.0);
    desk.stroke(Modifiers::COMMAND, lamp, lamp);
    assert!(desk.shows("3 things"));

    // Their middle is at (1, 1).
    desk.keys(Modifiers::NONE, Key::Num2);
    desk.drag(desk.handle("Turn about Z"), Vec2::ZERO);
    assert!(desk.shows("Saved"), "a click on a handle edits nothing");
    let [from, center] = [desk.handle("Turn about Z"), desk.yard_point(1.0, 1.0)];
    let nearly_a_quarter = egui::emath::Rot2::from_angle(-86_f32.to_radians());
    desk.stroke(Modifiers::COMMAND, from, center + nearly_a_quarter * (from - center));
    assert_near(desk.vector("object", 0, "position"), [2.0, 0.0, 0.0]);
    assert_near(desk.vector("object", 1, "position"), [2.0, 2.0, 0.0]);
    assert_near(desk.vector("object", 1, "rotation_degrees"), [0.0, 0.0, 90.0]);
    let aim = desk.scene()["light"][0]["spot"]["direction"].clone();
    assert_near(aim.try_into().unwrap(), [1.0, 0.0, 0.0]);

    desk.press("Scale");
    desk.drag(desk.handle("Scale evenly"), Vec2::new(120.0, 0.0));
    assert_near(desk.vector("object", 1, "position"), [3.0, 3.0, 0.0]);
    assert_eq!(desk.scene()["object"][0]["scale"].as_float(), Some(2.0));
    assert_eq!(desk.scene()["light"][0]["range"].as_float(), Some(16.0));

    // The crate's own X now points up.
    desk.click(Role::ListItem, "cube");
    desk.drag(desk.handle("Scale along X"), Vec2::new(0.0, -32.0));
    assert_near(desk.vector("object", 0, "scale"), [3.0, 2.0, 2.0]);
    desk.press("Move");
    let from = desk.handle("Move along Y");
    let up = desk.yard_point(0.0, 0.7) - desk.yard_point(0.0, 0.0);
    desk.stroke(Modifiers::COMMAND, from, from + up);
    assert_eq!(desk.vector("object", 0, "position"), Vec3::new(3.0, -0.25, 0.0));

    (0..4).for_each(|_| desk.undo());
    assert_eq!(*desk.scene(), before);
}

#[test]
fn things_are_duplicated_and_pasted_into_a_scene_in_another_folder() {
    let mut desk = in_the_full_yard();
    desk.click(Role::ListItem, "cube");
    desk.node(Role::ListItem, "far").click_modifiers(Modifiers::SHIFT);
    desk.node(Role::Canvas, "Scene").hover();
    desk.keys(Modifiers::COMMAND, Key::D);
    // The two span from -0.5 to 2.25.
    assert_near(desk.vector("object", 3, "position"), [2.75, 0.0, 0.0]);
    assert_near(desk.vector("object", 4, "position"), [4.75, 0.0, 0.0]);
    assert_eq!(desk.tiles().iter().filter(|tile| tile.contains("yard")).count(), 1);

    desk.harness.event(egui::Event::Cut);
    desk.harness.step();
    let commands = &desk.harness.output().platform_output.commands;
    let [egui::OutputCommand::CopyText(text)] = &commands.clone()[..] else {
        panic!("{commands:?}")
    };
    assert_eq!(desk.scene()["object"].as_array().unwrap().len(), 3);

    desk.right_click(Role::GridCell, "scenes/other.toml", "Open");
    desk.node(Role::Canvas, "Scene").hover();
    for text in [text, "Dear Sir", "[[object]]\nmodel = \"../../secret.glb\""] {
        desk.harness.event(egui::Event::Paste(text.to_owned()));
        desk.settle();
    }
    assert!(desk.status().contains("outside the project"), "{}", desk.status());
    desk.press("Save");
    let scene = desk.toml("scenes/other.toml");
    let far = &scene["object"][1];
    assert_eq!(far["model"].as_str(), Some("../../game/models/stock.glb"));
    let paint = &scene["material"][far["materials"]["paint"].as_str().unwrap()];
    assert_eq!(paint["albedo"].as_str(), Some("#ffcc00"));
    assert_eq!(scene["material"]["gold"]["albedo"].as_str(), Some("#0000ff"));
    (0..2).for_each(|_| desk.undo());
    assert!(!desk.scene().contains_key("object"));
}

#[test]
fn the_selection_is_framed_and_that_view_is_kept() {
    let mut desk = in_the_full_yard();
    desk.click(Role::DisclosureTriangle, "Camera");
    desk.click(Role::CheckBox, "Ortho");
    desk.drag(desk.yard_point(-3.0, 2.0), Vec2::new(70.0, 40.0));
    desk.click(Role::ListItem, "far");
    desk.node(Role::Canvas, "Scene").hover();
    desk.keys(Modifiers::NONE, Key::F);
    let framed = desk.camera();
    // A ball around the 0.5 m crate fills the 45° with a tenth to spare.
    let distance = 1.1 * 0.25 * 3_f32.sqrt() / 22.5_f32.to_radians().sin();
    assert_near(framed.position + framed.forward() * distance, [2.0, 0.0, 0.0]);
    assert!(framed.forward().x > 0.2, "it keeps the way that it faced");

    desk.press("Keep this view");
    desk.press("Save");
    let saved = ferrite::scene::SceneFile::open(desk.path("yard.toml")).unwrap().camera;
    assert_near(saved.position, framed.position.into());
    assert_near(saved.forward(), framed.forward().into());
    (0..2).for_each(|_| desk.undo());
    assert_near(desk.camera().position, [0.0, 0.0, 10.0]);
}

#[test]
fn the_sun_the_sky_and_the_fog_are_edited() {
    let mut desk = in_the_yard();
    desk.click(Role::DisclosureTriangle, "Sun");
    desk.enter(Role::SpinButton, "Bearing", "90");
    desk.enter(Role::SpinButton, "Height", "30");
    let direction = desk.scene()["sun"]["direction"].clone();
    assert_near(direction.try_into().unwrap(), [-0.866, -0.5, 0.0]);
    desk.enter(Role::SpinButton, "Strength", "0");
    desk.click(Role::DisclosureTriangle, "Sun");
    desk.click(Role::DisclosureTriangle, "Sky");
    desk.enter(Role::SpinButton, "Lighting", "0");
    assert_eq!(desk.middle_pixel(), [0, 0, 0, 255], "nothing lights the crate");
    desk.click(Role::DisclosureTriangle, "Sky");
    desk.click(Role::DisclosureTriangle, "Fog");
    desk.enter(Role::SpinButton, "Density", "5");
    desk.enter(Role::TextInput, "Colour", "#008000");
    let [red, green, ..] = desk.middle_pixel();
    assert!(green > 90 && red < 40, "{red}, {green}");
    (0..6).for_each(|_| desk.undo());
    assert!(desk.shows("Saved"));
}

#[test]
fn a_model_opens_as_the_command_draws_it_and_is_saved_as_a_scene() {
    let mut desk = Desk::new(|_| {});
    desk.click(Role::GridCell, "models/stock.glb");
    desk.click(Role::Tab, "Viewport");
    desk.press("Open stock as a scene");
    let alone = ferrite::scene::SceneFile::open(desk.path("../game/models/stock.glb")).unwrap();
    assert_near(desk.camera().position, alone.camera.position.into());
    assert_near(desk.camera().forward(), alone.camera.forward().into());
    desk.press("Add");
    desk.press("Point light");
    assert!(!desk.path("scenes").exists());

    desk.press("Save as a scene");
    let saved = ferrite::scene::SceneFile::open(desk.path("scenes/stock.toml")).unwrap();
    assert_eq!([saved.scene.objects.iter().count(), saved.scene.lights.iter().count()], [1, 1]);
    assert!(desk.shows("Saved"));
    desk.undo();
    assert!(!desk.path("scenes/stock.toml").exists());
}

#[test]
fn a_model_that_lies_far_from_its_origin_is_scaled_where_it_stands() {
    let mut desk = Desk::new(|project| {
        boxes::write(&project.join("far.glb"), [1.0; 3], GREY, false);
        // Its node is moved, by an edit that leaves the file as long as it was.
        let mut bytes = std::fs::read(project.join("far.glb")).unwrap();
        let old = r#"{"mesh":0},{"name":"grip","translation":[0,0,-0.5]}"#;
        let new = format!("{:1$}", r#"{"mesh":0,"translation":[30,0,0]},{}"#, old.len());
        let at = bytes.windows(old.len()).position(|text| text == old.as_bytes()).unwrap();
        bytes[at..at + old.len()].copy_from_slice(new.as_bytes());
        write_atomically(project.join("far.glb"), bytes).unwrap();
    });
    desk.right_click(Role::GridCell, "far.glb", "Open as a scene");
    desk.click(Role::Canvas, "Scene");
    desk.press("Scale");
    let middle = desk.node(Role::Canvas, "Scene").rect().center();
    desk.drag(middle, Vec2::new(120.0, 0.0));
    assert_eq!(desk.scene()["object"][0]["scale"].as_float(), Some(2.0));
    assert_near(desk.vector("object", 0, "position"), [-30.0, 0.0, 0.0]);
}

#[test]
fn the_profiler_starts_afresh_when_it_or_the_picture_comes_back_into_sight() {
    let mut desk = in_the_yard();
    let bring_forward = |desk: &mut Desk, panel, frames| {
        desk.harness.state_mut().0.session.reveal = Some(panel);
        desk.harness.run_steps(frames);
    };
    let frames_saved = |desk: &mut Desk, run: usize| {
        desk.node(Role::Button, "Save run").click_accesskit();
        desk.harness.step();
        let file = desk.path(&format!(".ferrite/profiles/run-00{run}.json"));
        ferrite::profile::Report::open(&file).unwrap().frames
    };
    bring_forward(&mut desk, Panel::Profiler, 0);
    for (index, [cover, hidden]) in
        [[Panel::Assets, Panel::Profiler], [Panel::Hand, Panel::Viewport]].into_iter().enumerate()
    {
        desk.harness.run_steps(10);
        assert!(frames_saved(&mut desk, 2 * index + 1) > 0);
        bring_forward(&mut desk, cover, 3);
        bring_forward(&mut desk, hidden, 3);
        assert_eq!(frames_saved(&mut desk, 2 * index + 2), 0, "{hidden:?}");
    }
}
