//! The widget, driven by clicks, over a real view.

use std::collections::HashMap;

use egui::{Event, Pos2, Rect, Shape, pos2, vec2};
use glam::{Mat4, Vec3};

use super::*;
use crate::Color;
use crate::With;
use crate::app::{App, Failure, Frame, Headless};
use crate::asset::{Image, Material, Model};
use crate::render::{Options, Settings};
use crate::scene::{Camera, Decal, Object};

const PICTURE: Rect = Rect::from_min_max(pos2(500.0, 0.0), pos2(564.0, 64.0));

/// A green floor of roughness 0.6 with a red decal in the middle, seen from above.
struct Host {
    profiler: Profiler,
    scene: Scene,
    view: View,
    /// Where each text was drawn.
    texts: HashMap<String, Pos2>,
}

impl App for Host {
    fn frame(&mut self, frame: &mut Frame) -> Result<(), Failure> {
        frame.egui().root_ui(|ui| self.show(ui, frame))
    }
}

impl Host {
    fn show(&mut self, ui: &mut Ui, frame: &mut Frame) -> Result<(), Failure> {
        let seconds = self.profiler.begin_frame(frame.renderer, frame.seconds);
        self.scene.set_time(self.scene.time() + seconds);
        self.profiler.render(frame.renderer, &self.scene, &mut self.view)?;
        let panel =
            egui::UiBuilder::new().max_rect(Rect::from_min_size(Pos2::ZERO, vec2(440.0, 2000.0)));
        ui.scope_builder(panel, |ui| self.profiler.ui(ui, frame.renderer, &mut self.view));
        self.profiler.over_picture(ui.painter(), PICTURE, frame.renderer, &self.view);
        self.texts.clear();
        ui.painter().for_each_shape(|clipped| {
            if let Shape::Text(text) = &clipped.shape {
                self.texts.insert(
                    text.galley.text().trim().to_owned(),
                    text.visual_bounding_rect().center(),
                );
            }
        });
        Ok(())
    }
}

struct Bench(Headless, Host);

impl Bench {
    fn new() -> Self {
        let mut scene = Scene::default();
        let green =
            Material { albedo: Color::hex(0x00ff00), roughness: 0.6, ..Material::default() };
        scene.objects.add(
            Object::new(Model::plane(), Mat4::from_scale(Vec3::splat(20.0))).with_material(green),
        );
        scene
            .decals
            .add(Decal { albedo: Some(Color::hex(0xff0000)), ..Decal::new(Vec3::ZERO, Vec3::ONE) });
        let mut view = View::new(Camera::looking_at(Vec3::Y * 4.0, Vec3::ZERO), [32, 32]);
        view.settings = Settings::plain().with(|settings| settings.shadows.enabled = false);
        let renderer =
            Renderer::with_options(&Options { validation: true, ..Options::default() }).unwrap();
        let host = Host { profiler: Profiler::default(), scene, view, texts: HashMap::new() };
        Self(Headless::new(renderer, [600, 2000]), host).with(|bench| bench.run(12))
    }

    fn run(&mut self, frames: u32) {
        for _ in 0..frames {
            self.0.frame(&mut self.1, 0.1).unwrap();
            self.0.renderer.wait().unwrap();
        }
    }

    fn click_at(&mut self, pos: Pos2) {
        let button = egui::PointerButton::Primary;
        let modifiers = egui::Modifiers::NONE;
        let press = |pressed| Event::PointerButton { pos, button, pressed, modifiers };
        for event in [Event::PointerMoved(pos), press(true), press(false), Event::PointerGone] {
            self.0.events.events.push(event);
            self.run(1);
        }
    }

    fn click(&mut self, text: &str) {
        self.click_at(
            *self
                .1
                .texts
                .get(text)
                .unwrap_or_else(|| panic!("no {text:?} in {:?}", self.1.texts.keys())),
        );
    }

    fn picture(&self) -> Image {
        self.0.renderer.read(&self.1.view).unwrap()
    }
}

#[test]
fn a_pass_switched_off_leaves_the_picture_and_comes_back() {
    let mut bench = Bench::new();
    let is_red =
        |bench: &Bench| bench.picture().pixel(16, 16)[0] > bench.picture().pixel(16, 16)[1];
    let before = bench.picture();
    assert!(is_red(&bench));
    bench.click("decals");
    bench.run(10);
    assert!(!is_red(&bench) && bench.1.texts.contains_key("change"));
    assert!(bench.1.view.debug.skipped.is_empty(), "the host's view is left as it was");
    bench.click("Undo edits");
    assert_eq!(bench.picture(), before);
}

#[test]
fn a_target_is_shown_and_probed() {
    let mut bench = Bench::new();
    bench.click("Picture");
    bench.click("albedo");
    assert_eq!(
        [bench.picture().pixel(16, 16), bench.picture().pixel(2, 2)],
        [[255, 0, 0, 255], [0, 255, 0, 255]]
    );
    bench.click("gbuffer_albedo");
    bench.0.events.events.push(Event::PointerMoved(PICTURE.min + vec2(5.0, 9.0)));
    bench.run(2);
    let reading: Vec<_> = bench.1.profiler.probe.reading.split_whitespace().take(8).collect();
    assert_eq!(reading, ["2,", "4", "of", "32×32", "gbuffer_albedo", "0.0000", "1.0000", "0.0000"]);
}

#[test]
fn pause_stops_the_clock_and_step_takes_one_sixtieth() {
    let mut bench = Bench::new();
    bench.click("Pause");
    let paused_at = bench.1.scene.time();
    bench.run(3);
    assert_eq!(bench.1.scene.time(), paused_at);
    bench.click("Step");
    bench.run(3);
    assert_eq!(bench.1.scene.time(), paused_at + 1.0 / 60.0);
}

#[test]
fn every_setting_has_an_editor_and_an_edit_is_saved_with_the_run() {
    let mut bench = Bench::new();
    let folder = tempfile::tempdir().unwrap();
    bench.click("Settings");
    let all = toml::Table::try_from(Settings::default()).unwrap();
    let inner = all.iter().flat_map(|(group, values)| {
        let values = values.as_table().into_iter().flatten().filter(|(name, _)| *name != "enabled");
        values.map(move |(name, value)| (format!("{group}.{name}"), name, value))
    });
    for (key, name, value) in
        all.iter().map(|(name, value)| (name.clone(), name, value)).chain(inner)
    {
        assert!(bench.1.texts.contains_key(name), "{key} is not shown");
        if let Some(word) = value.as_str().filter(|word| !word.starts_with('#')) {
            assert!(
                settings::choices(&key).iter().any(|choice| choice == word),
                "{key} has no list"
            );
        }
    }
    bench.1.profiler.edits.set(&bench.1.view.settings, "tone_map.exposure", "0");
    bench.1.profiler.folder = folder.path().to_owned();
    bench.click("Save run");
    assert_eq!(bench.picture().pixel(16, 16), [0, 0, 0, 255]);
    let saved = crate::profile::Report::open(&folder.path().join("run-001.json")).unwrap();
    assert_eq!(saved.settings["tone_map"]["exposure"], 0.0);
    assert_eq!(bench.1.view.settings.tone_map.exposure, 1.0);
}

#[test]
fn the_reference_tab_pauses_measures_and_flips_a_technique() {
    let mut bench = Bench::new();
    let settings = &mut bench.1.view.settings;
    settings.reference.samples = 2;
    settings.bounced_light.probes = 256;
    settings.bounced_light.rounds = 1;
    bench.run(1);
    let before = bench.picture();
    bench.click("Reference");
    bench.click("Measure");
    let paused_at = bench.1.scene.time();
    while bench.1.profiler.reference.is_running() {
        bench.run(1);
    }
    bench.run(1);
    assert_eq!((bench.1.scene.time(), bench.picture()), (paused_at, before));
    assert!(bench.1.texts.keys().any(|text| text.starts_with("Error 0.")));
    bench.click("ambient occlusion");
    assert_eq!(bench.1.profiler.edits.settings["ambient_occlusion.enabled"], "true");
    assert!(bench.1.texts.contains_key("The settings have changed since."));
    bench.click("ambient occlusion");
    assert!(bench.1.profiler.edits.settings.is_empty());
}

#[test]
fn a_frozen_camera_keeps_culling_from_where_it_stood() {
    let mut bench = Bench::new();
    bench.1.scene.objects.add(Object::new(Model::sphere(), Mat4::from_translation(Vec3::X * 6.0)));
    let triangles_from_afar = |bench: &mut Bench| {
        bench.1.view.camera.position.y = 30.0;
        bench.run(2);
        bench.1.view.camera.position.y = 4.0;
        let passes = &bench.0.renderer.profile(&bench.1.view).unwrap().passes;
        passes.iter().find(|pass| pass.name.starts_with('g')).unwrap().triangles
    };
    // The floor has 2 triangles, and the sphere is out of sight from 4 m.
    assert!(triangles_from_afar(&mut bench) > 2);
    bench.click("Picture");
    bench.click("Freeze the culling camera");
    assert_eq!(triangles_from_afar(&mut bench), 2);
}

impl Bench {
    fn samples(&self) -> impl Iterator<Item = &Sample> {
        self.1.profiler.history.recording.samples.iter()
    }

    fn runs(&self, pass: &str) -> usize {
        let drawn = self.samples().flat_map(Sample::passes);
        drawn.filter(|(_, it)| it.name.starts_with(pass) && it.draws > 0).count()
    }
}

#[test]
fn time_out_of_sight_does_not_count() {
    let mut bench = Bench::new();
    // The panel is hidden: the last frame began long ago, and its CPU time is noted on the return.
    bench.1.profiler.frame = Some((Instant::now(), 8000.0));
    bench.1.profiler.interrupt();
    bench.run(9);
    assert!(bench.samples().all(|sample| sample.cpu_ms != 8000.0));
    // The window is minimised.
    bench.0.frame(&mut bench.1, 800.0).unwrap();
    bench.run(9);
    assert!(bench.samples().count() > 0);
    assert!(bench.samples().all(|sample| sample.frame_ms < 101.0));
    assert!(bench.1.profiler.history.report.frame_ms.as_ref().unwrap().max < 101.0);

    // Frames that are all slow do count.
    (0..9).for_each(|_| bench.0.frame(&mut bench.1, 800.0).unwrap());
    assert!(bench.samples().any(|sample| sample.frame_ms > 7e5));
}

#[test]
fn no_time_is_wider_than_its_column() {
    for ms in [0.0, 0.9999, 9.999, 99.999, 999.99, 9107.0, 1e5, 1e9] {
        for text in [rows::time(Some(ms)), rows::change(ms), rows::change(-ms)] {
            assert!(text.len() <= 6, "{text}");
        }
    }
    assert_eq!([rows::time(Some(9107.2)), rows::change(-1.234)], ["9107", "-1.23"]);
}

#[test]
fn the_frames_after_a_reload_do_not_count_against_the_baseline() {
    let folder = tempfile::tempdir().unwrap();
    let lighting = folder.path().join("passes/lighting.wgsl");
    let text = include_str!("../../../shaders/passes/lighting.wgsl");
    write_atomically(&lighting, text).unwrap();
    let mut bench = Bench::new();
    let options = Options { shaders: Some(folder.path().to_owned()), ..Options::default() };
    bench.0 = Headless::new(Renderer::with_options(&options).unwrap(), [600, 2000]);
    let settings = &mut bench.1.view.settings;
    settings.shadows.enabled = true;
    settings.shadows.resolution = 256;
    settings.bounced_light.enabled = true;
    settings.bounced_light.probes = 256;
    settings.bounced_light.probes_per_frame = 64;
    settings.bounced_light.rounds = 3;
    bench.run(1);
    while bench.0.renderer.progress(&bench.1.view) < 1.0 {
        bench.run(1);
    }
    bench.click("Set baseline");
    bench.run(4);
    let passes = |bench: &Bench| {
        let names = bench.samples().flat_map(Sample::passes).map(|(_, pass)| pass.name.clone());
        names.collect::<std::collections::BTreeSet<_>>()
    };
    let usual = passes(&bench);
    assert!(usual.contains("lighting") && bench.runs("shadow") == 0, "{usual:?}");

    write_atomically(&lighting, format!("{text}\nconst UNUSED = 1;\n")).unwrap();
    while bench.0.renderer.shader_generation() == 0 {
        bench.run(1);
    }
    for _ in 0..30 {
        bench.run(1);
        assert!(passes(&bench).is_subset(&usual), "{:?}", passes(&bench));
        assert_eq!(bench.runs("shadow"), 0);
    }
    assert_eq!(passes(&bench), usual);
}
