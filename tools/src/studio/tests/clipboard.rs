//! Duplicating, copying, cutting and pasting assets.

use egui::Event;

use super::*;

const SKIN: &str = "version = 1\nname = \"Gold\" # Shown in the shop.\nmodel = \"box.glb\"\n";

fn with_a_skin() -> Desk {
    Desk::new(|project| {
        boxes::write(&project.join("box.glb"), [1.0; 3], GREY, false);
        write_atomically(project.join("skins/gold.skin.toml"), SKIN).unwrap();
        write_atomically(project.join("skins/gold.skin.toml.asset"), "tags = ['rare']").unwrap();
        std::fs::create_dir(project.join("shelf")).unwrap();
    })
}

impl Desk {
    fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.settle();
    }
}

#[test]
fn a_duplicate_has_the_settings_and_its_own_id_and_name() {
    let mut desk = with_a_skin();
    desk.click(Role::GridCell, "skins/gold.skin.toml");
    desk.keys(Modifiers::COMMAND, Key::D);
    desk.keys(Modifiers::COMMAND, Key::D);
    assert_eq!(desk.text("skins/gold-3.skin.toml"), SKIN.replace("Gold", "Gold 3"));
    let [original, copy] =
        ["gold", "gold-2"].map(|stem| desk.toml(&format!("skins/{stem}.skin.toml.asset")));
    assert!(copy["id"] != original["id"] && copy["tags"] == original["tags"]);
    assert_eq!(desk.tiles()[1..4], ["", "-2", "-3"].map(|it| format!("skins/gold{it}.skin.toml")));
    desk.undo();
    assert!(!desk.path("skins/gold-3.skin.toml").exists());
    assert_eq!(desk.studio().session.own_selection(), ["skins/gold-2.skin.toml"]);
    assert_eq!(desk.toml("skins/gold-2.skin.toml")["name"].as_str(), Some("Gold 2"));
    assert_eq!(desk.studio().session.project.check(), []);
}

#[test]
fn a_cut_moves_once_and_a_read_only_asset_is_copied_in() {
    let mut desk = with_a_skin();
    let id = desk.toml("box.glb.asset")["id"].clone();
    desk.click(Role::GridCell, "box.glb");
    desk.send(Event::Cut);
    assert_eq!(Path::new(&desk.clipboard), desk.path("box.glb").canonicalize().unwrap());
    desk.right_click(Role::ListItem, "shelf", "Paste here");
    assert!(desk.toml("shelf/box.glb.asset")["id"] == id && !desk.path("box.glb").exists());

    desk.click(Role::ListItem, "All assets");
    desk.right_click(Role::GridCell, "models/stock.glb", "Copy");
    desk.send(Event::Paste(desk.clipboard.clone()));
    assert_eq!(desk.studio().session.own_selection(), ["models/stock-2.glb"]);
    desk.undo();
    assert!(!desk.path("models").exists() && !desk.path("thumbnails").exists());
}

#[test]
fn files_and_pictures_from_other_programs_are_imported() {
    let mut desk = with_a_skin();
    let outside = desk.folder.path().join("my exports");
    boxes::write(&outside.join("a.glb"), [0.1; 3], GREY, false);
    boxes::write(&outside.join("b.glb"), [0.2; 3], GREY, false);
    let uri = url::Url::from_file_path(outside.join("a.glb")).unwrap();
    assert!(uri.as_str().contains("my%20exports"));
    desk.send(Event::Paste(format!("copy\n{uri}\n\"{}\"\n", outside.join("b.glb").display())));
    assert!(desk.path("a.glb").exists() && desk.path("b.glb").exists());
    desk.undo();
    assert!(!desk.path("a.glb").exists() && !desk.path("b.glb").exists());

    desk.send(Event::Paste("a shopping list".into()));
    assert!(desk.status().contains("holds no assets"), "{}", desk.status());
    let faint_red = egui::ColorImage::from_rgba_unmultiplied([1, 1], &[255, 0, 0, 128]);
    desk.send(Event::PasteImage(faint_red.into()));
    assert_eq!(Image::open(desk.path("pasted.png")).unwrap().pixels(), [[255, 0, 0, 128]]);
}

#[test]
fn a_text_box_keeps_the_clipboard_to_itself() {
    let mut desk = with_a_skin();
    desk.click(Role::TextInput, "Search");
    desk.send(Event::Paste("gold".into()));
    assert_eq!(desk.tiles(), ["skins/gold.skin.toml"]);
    desk.keys(Modifiers::COMMAND, Key::A);
    desk.send(Event::Copy);
    assert_eq!((desk.clipboard.as_str(), desk.status()), ("gold", ""));
}
