//! Editing several assets at once, copying a material's values, and the picker.

use super::*;

fn select_too(desk: &mut Desk, path: &str) {
    desk.node(Role::GridCell, path).click_modifiers(Modifiers::COMMAND);
    desk.settle();
}

fn marks(desk: &Desk) -> Vec<&'static str> {
    let rows = ["Parent", "Colour", "Roughness", "Metalness", "Unit scale", "Turn"];
    rows.into_iter().filter(|row| desk.shows(&format!("Match {row}"))).collect()
}

#[test]
fn one_edit_reaches_every_selected_asset_and_is_one_step() {
    let mut desk = Desk::new(|project| {
        boxes::write(&project.join("a.glb"), [1.0; 3], [1.0, 0.0, 0.0], false);
        boxes::write(&project.join("b.glb"), [1.0; 3], GREY, false);
        write_atomically(project.join("b.glb.asset"), "import.scale = 2").unwrap();
        let skin = "version = 1\nmodel = 'b.glb'\n[materials.paint]\nroughness = 0.1 # Wet.\n";
        write_atomically(project.join("c.skin.toml"), skin).unwrap();
    });
    let files = ["a.glb.asset", "b.glb.asset", "c.skin.toml"];
    let before = files.map(|file| desk.text(file));
    ["models/stock.glb", "c.skin.toml", "b.glb"].iter().for_each(|it| select_too(&mut desk, it));
    desk.click(Role::DisclosureTriangle, "Import");
    assert_eq!(marks(&desk), ["Colour", "Roughness", "Unit scale"]);

    desk.enter(Role::SpinButton, "Roughness", "0.75");
    for file in files {
        assert_eq!(desk.toml(file)["materials"]["paint"]["roughness"], 0.75.into(), "{file}");
    }
    desk.press("Match Unit scale");
    assert_eq!(desk.toml("a.glb.asset")["import"]["scale"], 2.0.into());
    assert_eq!(marks(&desk), ["Colour"]);
    desk.undo();
    desk.undo();
    assert_eq!(desk.toml(files[1]), before[1].parse().unwrap());
    assert_eq!([desk.text(files[0]), desk.text(files[2])], [&*before[0], &*before[2]]);
}

#[test]
fn pasted_values_bring_the_parent_and_what_else_would_differ() {
    let mut desk = Desk::new(|project| {
        boxes::write(&project.join("red.glb"), [1.0; 3], [1.0, 0.0, 0.0], false);
        boxes::write(&project.join("white.glb"), [1.0; 3], [1.0; 3], false);
        let files = [
            ("gloss.material.toml", "version = 1 # Mine.\ncoat = 1"),
            ("red.glb.asset", "materials.paint.parent = 'gloss.material.toml'"),
            ("a.skin.toml", "version = 1\nmodel = 'white.glb'\nmaterials.paint.anisotropy = 1"),
        ];
        files.iter().for_each(|(path, text)| write_atomically(project.join(path), text).unwrap());
    });
    desk.press("Copy values");
    desk.click(Role::GridCell, "a.skin.toml");
    desk.press("Paste values");
    let expected = toml::toml! { parent = "gloss.material.toml" albedo = "#ff0000" };
    assert_eq!(desk.toml("a.skin.toml")["materials"]["paint"], expected.into());

    desk.click(Role::GridCell, "gloss.material.toml");
    desk.press("Paste values");
    let gloss = desk.toml("gloss.material.toml");
    assert!(gloss["coat"] == 1.0.into() && !gloss.contains_key("parent"), "{gloss}");
    desk.undo();
    assert_eq!(desk.text("gloss.material.toml").trim(), "version = 1 # Mine.\ncoat = 1");
}

fn with_pictures() -> Desk {
    let mut desk = Desk::new(|project| {
        boxes::write(&project.join("a.glb"), [1.0; 3], GREY, false);
        for name in ["moss", "rust-dark", "rust-light"] {
            Image::new([1, 1], vec![[9; 4]]).save(project.join(format!("{name}.png"))).unwrap();
        }
    });
    desk.click(Role::DisclosureTriangle, "Maps and surface");
    desk
}

fn colour_map(desk: &Desk) -> Option<String> {
    let settings = desk.toml("a.glb.asset");
    let reference = settings.get("materials")?["paint"]["albedo_map"].as_str()?;
    let entry = desk.studio().session.project.entry(reference);
    Some(entry.map_or(reference.to_owned(), |entry| entry.path.clone()))
}

#[test]
fn the_picker_is_searched_and_steered_from_the_keyboard() {
    let mut desk = with_pictures();
    desk.click(Role::ComboBox, "Colour map");
    desk.harness.event(egui::Event::Text("RUST".into()));
    desk.settle();
    assert!(desk.harness.query_all(by().role(Role::Button).label("moss.png")).next().is_none());
    desk.keys(Modifiers::NONE, Key::ArrowRight);
    desk.keys(Modifiers::NONE, Key::Enter);
    assert_eq!(colour_map(&desk).as_deref(), Some("rust-light.png"));

    desk.choose("Colour map", "moss.png");
    desk.click(Role::ComboBox, "Colour map");
    desk.keys(Modifiers::NONE, Key::ArrowRight);
    desk.keys(Modifiers::NONE, Key::Escape);
    assert_eq!(colour_map(&desk).as_deref(), Some("moss.png"));
    desk.choose("Colour map", "none");
    assert_eq!(colour_map(&desk).as_deref(), Some(""));
}

#[test]
fn a_panoramas_thumbnail_does_not_depend_on_its_exposure() {
    for exponent in [120, 140] {
        let header = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n";
        let pixels = [128, 128, 128, exponent, 128, 128, 128, exponent + 4];
        let sky = ferrite::asset::HdrImage::from_bytes("a.hdr", &[&header[..], &pixels].concat());
        // They are exposed to 1/16 and 1, which are rolled off to 1/17 and 1/2.
        assert_eq!(sky.unwrap().preview(8).pixels(), [[69, 69, 69, 255], [188, 188, 188, 255]]);
    }
}

#[test]
fn the_picker_imports_a_file_and_picks_it_in_one_step() {
    let mut desk = with_pictures();
    let outside = desk.folder.path().join("logo.png");
    Image::new([1, 1], vec![[200; 4]]).save(&outside).unwrap();
    desk.choose("Colour map", "Import…");
    desk.answer(&desk.path("a.glb").display().to_string());
    assert!(desk.shows("this is no image"));
    desk.answer(&outside.display().to_string());
    assert_eq!(colour_map(&desk).as_deref(), Some("textures/logo.png"));
    desk.undo();
    assert!(colour_map(&desk).is_none() && !desk.path("textures").exists());

    // As in a window, the pointer comes after the file.
    desk.harness.event(egui::Event::PointerGone);
    desk.settle();
    desk.harness.input_mut().dropped_files.push(std::sync::Arc::new(DroppedFile(outside)));
    desk.harness.step();
    desk.node(Role::ComboBox, "Colour map").hover();
    desk.settle();
    assert_eq!(colour_map(&desk).as_deref(), Some("textures/logo.png"));
}
