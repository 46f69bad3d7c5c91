//! Studio driven by clicks and keys, on a real renderer, and judged by what it leaves on disk.

#[path = "../../../tests/cli/boxes.rs"]
mod boxes;
mod browser;
mod clipboard;
mod day;
mod files;
mod hand;
mod inspector;
mod layers;
mod shot;
mod skins;
mod viewport;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::{Key, Modifiers, PointerButton, Pos2, Role, Vec2};
use egui_kittest::kittest::{Queryable, by};
use egui_kittest::{Harness, Node};
use ferrite::asset::{Image, write_atomically};
use ferrite::render::{Options, Renderer, View};

use super::{Host, Layout, Studio};
use crate::Global;

const GREY: [f32; 3] = [0.5; 3];

/// Views are rendered, and the interface is laid out but not painted.
impl Host for Renderer {
    fn renderer(&mut self) -> &mut Renderer {
        self
    }

    fn texture(&mut self, _: &View) -> Option<egui::TextureId> {
        None
    }
}

/// A folder that holds `mod`, the project, and `game`, the read-only pack beneath it.
struct Desk {
    harness: Harness<'static, (Studio, Renderer)>,
    folder: tempfile::TempDir,
    clipboard: String,
}

#[derive(Debug)]
struct DroppedFile(PathBuf);

impl egui::DroppedFile for DroppedFile {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Desk {
    fn new(fill: impl FnOnce(&Path)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path();
        boxes::write(&root.join("game/models/stock.glb"), [0.5; 3], GREY, false);
        let weapon =
            "name = \"Stock\"\ndamage = 7 # tuned\n\n[look]\nmodel = \"models/stock.glb\"\n";
        write_atomically(root.join("game/data/weapons/stock.toml"), weapon).unwrap();
        std::fs::create_dir(root.join("mod")).unwrap();
        fill(&root.join("mod"));
        Self::open(folder)
    }

    fn open(folder: tempfile::TempDir) -> Self {
        let root = folder.path();
        let global = Global { base: Some(root.join("game")), ..Global::default() };
        let layout = Layout::open(&root.join("studio.json"));
        let mut studio =
            Studio::open(&root.join("mod"), global, Some(root.join("circuitmind")), layout)
                .unwrap();
        // As on a machine with no file dialogs.
        studio.file_chooser = std::sync::Arc::new(|_| Vec::new());
        let mut options = Options::default();
        options.validation = true;
        let renderer = Renderer::with_options(&options).unwrap();
        let builder = Harness::builder()
            .with_size([1280.0, 900.0])
            .with_step_dt(0.25)
            .with_accessibility_check(false);
        let builder = builder.with_context_setup(|context| context.set_fonts(ferrite::ui::fonts()));
        let harness = builder.build_ui_state(
            |ui, (studio, renderer)| Studio::show(studio, ui, renderer),
            (studio, renderer),
        );
        let mut desk = Self { harness, folder, clipboard: String::new() };
        desk.settle();
        desk
    }

    fn restart(mut self) -> Self {
        ferrite::app::App::closing(&mut self.harness.state_mut().0);
        drop(self.harness);
        Self::open(self.folder)
    }

    fn studio(&self) -> &Studio {
        &self.harness.state().0
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join("mod").join(name)
    }

    fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn toml(&self, name: &str) -> toml::Table {
        self.text(name).parse().unwrap()
    }

    /// Runs until Studio stops asking for frames, which it must.
    fn settle(&mut self) {
        self.until("Studio to fall idle", |desk| {
            let busy = desk
                .studio()
                .background
                .as_ref()
                .is_some_and(|background| background.previews.is_busy());
            !busy
                && !desk.shows("Preparing models")
                && !desk
                    .harness
                    .output()
                    .viewport_output
                    .values()
                    .any(|output| output.repaint_delay.is_zero())
        });
    }

    /// Threads and the file watcher take real time.
    fn until(&mut self, what: &str, reached: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(120);
        while {
            self.harness.step();
            self.serve_clipboard() || !reached(self)
        } {
            assert!(Instant::now() < deadline, "waited in vain for {what}");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// Does what the window would. Returns whether Studio has a paste to take.
    fn serve_clipboard(&mut self) -> bool {
        let output = self.harness.output();
        for command in &output.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }
        let mut commands = output.viewport_output.values().flat_map(|output| &output.commands);
        let is_asked = commands.any(|it| matches!(it, egui::ViewportCommand::RequestPaste));
        if is_asked {
            self.harness.event(egui::Event::Paste(self.clipboard.clone()));
        }
        is_asked
    }

    fn node<'a>(&'a self, role: Role, name: &'a str) -> Node<'a> {
        let found = self.harness.query_all(by().role(role).label(name)).next_back();
        found.unwrap_or_else(|| {
            panic!("there is no {role:?} {name:?}; the status bar says {:?}", self.status())
        })
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    fn status(&self) -> &str {
        self.studio().session.message.as_ref().map_or("", |message| &message.text)
    }

    fn tiles(&self) -> Vec<String> {
        use egui_kittest::kittest::NodeT;
        self.harness
            .query_all_by_role(Role::GridCell)
            .filter_map(|tile| tile.accesskit_node().label())
            .collect()
    }

    fn click(&mut self, role: Role, name: &str) {
        self.node(role, name).click();
        self.settle();
    }

    fn press(&mut self, button: &str) {
        self.click(Role::Button, button);
    }

    fn choose(&mut self, list: &str, option: &str) {
        self.click(Role::ComboBox, list);
        self.press(option);
    }

    fn right_click(&mut self, role: Role, name: &str, command: &str) {
        self.node(role, name).click_secondary();
        self.settle();
        self.press(command);
    }

    fn keys(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn undo(&mut self) {
        self.keys(Modifiers::COMMAND, Key::Z);
    }

    /// Into whatever has the keyboard, over what was there.
    fn answer(&mut self, text: &str) {
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.event(egui::Event::Text(text.to_owned()));
        self.keys(Modifiers::NONE, Key::Enter);
    }

    fn enter(&mut self, role: Role, field: &str, text: &str) {
        self.click(role, field);
        self.answer(text);
    }

    /// The hand rests before it lets go, so nothing is thrown.
    fn drag(&mut self, from: Pos2, by: Vec2) {
        let button = |pos, pressed| egui::Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.harness.hover_at(from);
        self.harness.event(button(from, true));
        [0.5, 1.0, 1.0, 1.0].into_iter().for_each(|share| self.harness.hover_at(from + by * share));
        self.harness.event(button(from + by, false));
        self.settle();
    }

    fn drop_file(&mut self, file: &Path) {
        self.harness
            .input_mut()
            .dropped_files
            .push(std::sync::Arc::new(DroppedFile(file.to_owned())));
        self.settle();
    }

    fn preview(&self) -> Image {
        Image::clone(
            &self.studio().panels.locker.stage.settled.as_ref().expect("the locker has settled").0,
        )
    }

    /// As the game finds it.
    fn icon(&self, reference: &str) -> Option<Image> {
        let packs = ["game", "mod"]
            .map(|name| ferrite::asset::Pack::folder(self.folder.path().join(name)).unwrap());
        ferrite::asset::Assets::new(packs).thumbnail(reference).map(|image| Image::clone(&image))
    }
}
