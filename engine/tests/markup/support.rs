use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use ferrite::app::{Button, Event, Frame, Headless, Mouse};
use ferrite::asset::{Assets, Image, Pack};
use ferrite::glam::{Vec2, vec2};
use ferrite::markup::Page;
use ferrite::render::{Options, Renderer};
use serde_json::Value;
use tempfile::TempDir;

pub const SIZE: [u32; 2] = [160, 120];

/// A page and the folder that it is in.
pub struct Site {
    pub page: Page,
    pub folder: TempDir,
}

pub fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        ferrite::asset::write_atomically(folder.path().join(path), text).unwrap();
    }
    folder
}

impl Site {
    /// `page.html`, not yet opened.
    pub fn of(files: &[(&str, &str)]) -> Self {
        let folder = folder_of(files);
        let mut page = Page::new(&Assets::new([Pack::folder(&folder).unwrap()]), "page.html");
        page.resize(SIZE, 1.0);
        Self { page, folder }
    }

    /// It must open with no mistake.
    pub fn open(html: &str) -> Self {
        let mut site = Self::of(&[("page.html", html)]);
        site.wait(0.0);
        assert_eq!(site.mistakes(), [""; 0]);
        site
    }

    pub fn save(&self, path: &str, text: &str) {
        ferrite::asset::write_atomically(self.folder.path().join(path), text).unwrap();
    }

    /// In frames of a tenth of a second.
    pub fn wait(&mut self, seconds: f32) {
        self.page.advance(0.0).unwrap();
        for _ in 0..(seconds * 10.0).round() as u32 {
            self.page.advance(0.1).unwrap();
        }
    }

    /// With the folder left out.
    pub fn short(&self, error: &ferrite::asset::Error) -> String {
        let root = self.folder.path().canonicalize().unwrap();
        let file = error.file().strip_prefix(root).unwrap_or(error.file());
        format!("{}: {}", file.display(), error.cause())
    }

    pub fn mistakes(&mut self) -> Vec<String> {
        self.page.take_mistakes().iter().map(|mistake| self.short(mistake)).collect()
    }

    pub fn words(&mut self) -> Vec<String> {
        self.page.texts().into_iter().map(|text| text.words).collect()
    }

    /// The arguments of each `engine.call`, after its name.
    pub fn calls(&mut self) -> Value {
        let with_name = |call: &ferrite::markup::Call| {
            let rest: Vec<Value> = call.arguments().unwrap();
            Value::from_iter([call.name().into()].into_iter().chain(rest))
        };
        self.page.take_calls().iter().map(with_name).collect()
    }

    pub fn tap(&mut self, button: impl Into<Button>) -> Option<String> {
        let button = button.into();
        let unused = self.page.handle(&Event::Pressed(button));
        self.page.handle(&Event::Released(button));
        unused
    }

    pub fn point(&mut self, x: f32, y: f32) {
        self.page.handle(&Event::Pointer(Some(vec2(x, y))));
        self.wait(0.0);
    }

    pub fn click(&mut self, x: f32, y: f32) {
        self.point(x, y);
        self.tap(Mouse::Left);
    }

    pub fn turn_wheel(&mut self, notches_down: f32) {
        self.page.handle(&Event::Wheel(Vec2::NEG_Y * notches_down));
    }

    /// Over black.
    pub fn picture(&mut self) -> Image {
        picture_of(&mut self.page, SIZE)
    }
}

/// One renderer serves every test, since its pipelines take seconds to compile.
pub fn host() -> MutexGuard<'static, Headless> {
    static HOST: LazyLock<Mutex<Headless>> = LazyLock::new(|| {
        let options = Options::default().with(|options| options.validation = true);
        Headless::new(Renderer::with_options(&options).unwrap(), SIZE).into()
    });
    HOST.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn picture_of(page: &mut Page, size: [u32; 2]) -> Image {
    page.advance(0.0).unwrap();
    let mut host = host();
    host.size = size;
    host.frame(&mut |frame: &mut Frame| Ok(page.draw(frame)?), 0.0).unwrap();
    page.advance(0.0).unwrap();
    host.read().unwrap()
}

#[track_caller]
pub fn assert_color(picture: &Image, [x, y]: [u32; 2], expected: [u8; 3]) {
    let found = picture.pixel(x, y);
    let is_near = found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 3);
    assert!(is_near, "at {x}, {y} there is {found:?}, and not {expected:?}");
}
