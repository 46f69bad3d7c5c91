//! Apps run with no window, and their pictures read back.

use egui::{Event, Modifiers, PointerButton, Shape, pos2};
use glam::{Mat4, Vec3};

use super::*;
use crate::Color;
use crate::asset::{Material, Model, Shading};
use crate::render::{Effect, Settings, Shader, View};
use crate::scene::{Camera, Object, Scene};

fn host(size: [u32; 2]) -> Headless {
    let options = Options::default().with(|options| options.validation = true);
    Headless::new(Renderer::with_options(&options).unwrap(), size)
}

fn view(clear: Color) -> View {
    let mut view = View::new(Camera::looking_at(Vec3::Z * 4.0, Vec3::ZERO), [1, 1]);
    view.settings = Settings::plain().with(|settings| settings.shadows.enabled = false);
    view.clear = Some(clear);
    view
}

#[test]
fn a_view_fills_the_window_at_any_size_and_a_second_lies_over_it() {
    let red = Material::default().with(|material| {
        material.shading = Shading::Unlit;
        material.albedo = Color::hex(0xff0000);
    });
    let mut front = Scene::default();
    let above = Mat4::from_translation(Vec3::Y);
    front.objects.add(Object::new(Model::cube(), above).with_material(red));
    let back = Scene::default();
    let mut under = view(Color::hex(0x204080));
    let mut over = view(Color::TRANSPARENT);
    let mut app = |frame: &mut Frame| {
        frame.show(&back, &mut under)?;
        Ok(frame.show(&front, &mut over)?)
    };
    let mut host = host([1, 1]);
    for (size, scale) in [([64, 40], 1.0), ([37, 90], 1.5)] {
        host.size = size;
        host.scale = scale;
        host.frame(&mut app, 0.1).unwrap();
        let picture = host.read().unwrap();
        let [width, height] = size;
        assert_eq!(picture.pixel(width / 2, height / 5), [255, 0, 0, 255]);
        for [x, y] in [[0, height - 1], [width - 1, height - 1], [width / 2, height * 4 / 5]] {
            assert_eq!(picture.pixel(x, y), [0x20, 0x40, 0x80, 255]);
        }
    }
    assert_eq!(under.size, [37, 90]);
}

#[test]
fn an_apps_own_error_comes_back_as_it_was() {
    let mut app = |_: &mut Frame| Err(std::fmt::Error.into());
    let failed = host([8, 8]).frame(&mut app, 0.1);
    assert!(matches!(failed, Err(Error::App(failure)) if failure.is::<std::fmt::Error>()));
}

/// Opens the profiler with F3, and notes what it is given.
struct Profiled {
    view: View,
    capture: bool,
    frames: u32,
    clicks: u32,
    seconds: f32,
    texts: Vec<(String, egui::Pos2)>,
}

impl App for Profiled {
    fn frame(&mut self, frame: &mut Frame) -> Result<(), Failure> {
        frame.toggle_profiler_with(Key::F3);
        frame.capture_cursor(self.capture);
        frame.show(&Scene::default(), &mut self.view)?;
        self.frames += 1;
        self.clicks += u32::from(frame.input.pressed(Mouse::Left));
        self.seconds = frame.seconds;
        self.texts.clear();
        let context = &frame.runner.gui.context;
        for layer in context.memory(|memory| memory.layer_ids().collect::<Vec<_>>()) {
            context.layer_painter(layer).for_each_shape(|clipped| {
                if let Shape::Text(text) = &clipped.shape {
                    let middle = text.visual_bounding_rect().center();
                    self.texts.push((text.galley.text().to_owned(), middle));
                }
            });
        }
        Ok(())
    }
}

impl Profiled {
    fn open(view: View) -> (Self, Headless) {
        let mut app =
            Self { view, capture: false, frames: 0, clicks: 0, seconds: 0.0, texts: Vec::new() };
        let mut host = host([560, 400]);
        host.input.set(Key::F3, true);
        (0..3).for_each(|_| host.frame(&mut app, 0.1).unwrap());
        (app, host)
    }

    fn find(&self, words: &str) -> Option<egui::Pos2> {
        self.texts.iter().find(|(text, _)| text.contains(words)).map(|(_, middle)| *middle)
    }

    fn click(&mut self, host: &mut Headless, pos: egui::Pos2) {
        for pressed in [false, true, false, false] {
            let button = PointerButton::Primary;
            let click = Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
            host.events.events.extend([Event::PointerMoved(pos), click]);
            host.input.set(Mouse::Left, pressed);
            host.frame(self, 0.1).unwrap();
        }
    }
}

#[test]
fn the_profiler_takes_the_clicks_on_it_unless_the_cursor_is_captured() {
    let (mut app, mut host) = Profiled::open(view(Color::WHITE));
    assert_eq!(app.frames, 3, "no frame is repeated");
    let pause = app.find("Pause").unwrap();
    app.click(&mut host, pause);
    assert_eq!((app.clicks, app.seconds), (0, 0.0));
    app.click(&mut host, pos2(20.0, 200.0));
    assert_eq!(app.clicks, 1);

    app.capture = true;
    app.click(&mut host, pause);
    assert_eq!((app.clicks, app.seconds), (2, 0.0));

    host.input.set(Key::F3, false);
    host.input.set(Key::F3, true);
    (0..2).for_each(|_| host.frame(&mut app, 0.25).unwrap());
    assert_eq!((app.find("Pause"), app.seconds), (None, 0.25));
}

#[test]
fn the_profiler_names_a_shader_that_was_broken_while_in_use() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tint.wgsl");
    std::fs::write(&path, "fn effect(pixel: Pixel) -> vec4f { return vec4f(1.0); }").unwrap();
    let effect = Effect::new(Shader::open(&path).unwrap());
    let (mut app, mut host) = Profiled::open(view(Color::BLACK).with(|it| it.effects.push(effect)));
    assert_eq!(app.find("tint.wgsl"), None);
    std::fs::write(&path, "fn effect(pixel: Pixel) -> vec4f {\n return oops; }").unwrap();
    // Files are looked at a few times a second.
    let is_named = (0..200).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        host.frame(&mut app, 0.1).unwrap();
        app.find("tint.wgsl:2").is_some()
    });
    assert!(is_named, "{:?}", app.texts);
}

#[test]
fn the_profilers_text_stays_light_on_a_system_with_a_light_theme() {
    let mut host = host([8, 8]);
    host.events.system_theme = Some(egui::Theme::Light);
    let mut is_dark = false;
    let mut app = |frame: &mut Frame| {
        is_dark = frame.egui().global_style().visuals.dark_mode;
        Ok(())
    };
    host.frame(&mut app, 0.1).unwrap();
    assert!(is_dark);
}
