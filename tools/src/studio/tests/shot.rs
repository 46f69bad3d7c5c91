//! Hero shots, made in the Locker.

use ferrite::locker::{Background, Ground, Recipe};

use super::*;

/// A panorama of one blue pixel.
const SKY: &[u8] = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x00\x00\x80\x80";

/// The Locker shows a cube of a metre, whose recipe is small and starts with `keys`.
fn desk_with(keys: &str) -> Desk {
    let mut desk = Desk::new(|project| {
        boxes::write(&project.join("box.glb"), [1.0; 3], GREY, false);
        let recipe = format!("[thumbnail]\nsize = [48, 48]\n{keys}");
        write_atomically(project.join("box.glb.asset"), recipe).unwrap();
    });
    desk.harness.state_mut().0.session.open("box.glb");
    desk.settle();
    desk
}

impl Desk {
    fn pose(&self) -> Recipe {
        self.studio().session.poses.values().next().expect("the pose has changed").clone()
    }

    /// Where a point of the model shows.
    fn place_of(&self, point: [f32; 3]) -> Pos2 {
        self.studio().panels.locker.stage.seen().unwrap().project(point.into()).unwrap()
    }

    fn click_model(&mut self, point: [f32; 3]) {
        self.drag(self.place_of(point), Vec2::ZERO);
    }

    fn start_export(&mut self, name: &str, recipe: &Recipe) -> bool {
        let file = self.path(name);
        let (studio, renderer) = self.harness.state_mut();
        studio.session.export(renderer, "box.glb", recipe, &file)
    }
}

#[test]
fn a_dropped_panorama_lights_the_shot_turns_by_dragging_and_is_captured_as_an_asset() {
    let mut desk = desk_with("");
    let outside = desk.folder.path().join("blue.hdr");
    write_atomically(&outside, SKY).unwrap();
    desk.drop_file(&outside);
    let [red, _, blue, _] = desk.preview().pixel(24, 24);
    assert!(red < 5 && blue > 100, "{red}, {blue}");

    desk.press("Turn sky");
    let frame = desk.studio().panels.locker.stage.seen().unwrap().frame;
    desk.drag(frame.center(), Vec2::new(frame.height() / 4.0, 0.0));
    assert!((desk.pose().light.panorama_yaw - 45.0).abs() < 0.5 && desk.pose().yaw == 30.0);

    desk.press("Backdrop");
    desk.choose("Behind", "panorama");
    desk.choose("Ground", "shadow");
    assert_eq!(
        (desk.pose().background, desk.pose().ground),
        (Background::Panorama, Ground::Shadow)
    );
    desk.press("Capture");
    assert_eq!(desk.icon("box.glb").unwrap().pixels(), desk.preview().pixels());
    assert!(matches!(desk.preview().pixel(0, 0), [0, 0, 187 | 188, 255]));
    assert_eq!(desk.studio().session.project.users("panoramas/blue.hdr"), ["box.glb"]);
    assert!(desk.shows("This is the icon"));
}

#[test]
fn a_click_places_a_lamp_or_the_focus_and_can_be_undone() {
    let mut desk = desk_with("yaw = 20\npitch = 0\northographic = true\n");
    desk.press("Aim light");
    desk.click_model([0.0, 0.0, 0.5]);
    // That face looks 20 degrees to the left of the camera.
    let key = desk.pose().light;
    assert!((key.key_yaw + 40.0).abs() < 0.1 && key.key_pitch.abs() < 0.1, "{key:?}");

    desk.press("Lights");
    desk.press("+ Lamp");
    desk.click_model([0.5, 0.0, 0.0]);
    assert!((desk.pose().lamps[0].yaw - 140.0).abs() < 5.0, "{:?}", desk.pose().lamps);
    desk.press("Remove the lamp");
    assert!(desk.pose().lamps.is_empty());
    desk.undo();
    assert_eq!(desk.pose().lamps.len(), 1);

    desk.press("Set focus");
    desk.click_model([-0.25, 0.3, 0.5]);
    let pose = desk.pose();
    assert!(pose.focus.unwrap().abs_diff_eq([-0.25, 0.3, 0.5].into(), 0.01) && pose.aperture > 0.0);
}

#[test]
fn a_blank_picture_is_shown_as_one_and_neither_captured_nor_exported() {
    let mut desk = desk_with("offset = [4, 0]\nbackground = '#808080'\n");
    assert!(desk.shows("the picture is blank: the model is outside the frame"));
    desk.press("Capture");
    assert!(
        desk.status().contains("box.glb: the picture is blank") && desk.icon("box.glb").is_none()
    );
    assert!(!desk.start_export("out.png", &Recipe::open(desk.path("box.glb")).unwrap()));
    assert!(!desk.path("out.png").exists());
}

#[test]
fn a_slow_export_shows_its_progress_and_can_be_cancelled() {
    let mut desk = desk_with("quality = 'reference'\nsamples = 2\n");
    let recipe = Recipe::open(desk.path("box.glb")).unwrap();
    let endless = recipe.clone().with(|recipe| recipe.samples = Some(65_536));
    assert!(desk.start_export("never.png", &endless));
    desk.until("the progress", |desk| desk.shows("Exporting never.png"));
    assert!(!desk.start_export("second.png", &recipe));
    desk.press("Cancel");

    assert!(desk.start_export("shot.jpg", &recipe));
    desk.until("the export", |desk| desk.status().contains("the clear background is white"));
    let shot = Image::open(desk.path("shot.jpg")).unwrap();
    assert!(shot.pixel(0, 0)[0] > 250 && shot.pixel(24, 24)[0] < 230);
    assert!(!desk.path("never.png").exists());

    let mut on_itself = recipe.with(|recipe| {
        recipe.background = Background::Image(ferrite::locker::Linked::named("shot.jpg"))
    });
    on_itself.link(desk.studio().session.assets());
    assert!(!desk.start_export("shot.jpg", &on_itself));
}

#[test]
fn reference_quality_says_how_far_it_has_refined() {
    let mut desk = desk_with("samples = 200\n");
    desk.press("Picture");
    desk.click(Role::ComboBox, "Quality");
    desk.node(Role::Button, "reference").click();
    desk.until("the progress", |desk| desk.shows("Refining: "));
    desk.settle();
    assert!(!desk.shows("Refining: ") && desk.preview().pixel(24, 24)[3] == 255);
}

#[test]
fn a_model_that_becomes_a_weapon_gets_a_legible_icon_from_the_side() {
    let mut desk = Desk::new(|project| {
        boxes::write(&project.join("rifle.glb"), [0.05, 0.2, 1.0], [0.01; 3], false);
        let presets = "[preset.weapon]\nsize = [50, 50]\nyaw = 0\npitch = 0\n";
        write_atomically(project.join("thumbnails/presets.toml"), presets).unwrap();
    });
    assert!(desk.harness.state_mut().0.session.give("rifle.glb", "data/weapons/stock.toml", None));
    desk.settle();
    let icon = desk.icon("rifle.glb").unwrap();
    assert_eq!([[4, 25], [45, 25], [25, 15]].map(|[x, y]| icon.pixel(x, y)[3]), [255, 255, 0]);
    assert!(icon.pixel(25, 25)[1] > 80);
    desk.undo();
    assert!(desk.icon("rifle.glb").is_none());
}

#[test]
fn a_preset_leaves_a_weapon_side_on() {
    let mut desk = desk_with("side_on = true\n");
    desk.choose("Presets", "icon");
    assert!(desk.pose().side_on && desk.pose().roll == 25.0);
}
