//! 2D shaders: the ring and the hologram against their formulas, and what people write.

use std::f32::consts::PI;

use ferrite::asset::Image;
use ferrite::glam::{Vec2, Vec3, vec2};
use ferrite::render::{Effect, Placement, Quad, Shader, View};
use ferrite::{Color, scene::Camera};

use crate::support::*;

fn effect(name: &str, values: &[(&str, &[f32])]) -> Effect {
    Effect::new(Shader::builtin(name).unwrap())
        .with(|effect| values.iter().for_each(|(name, value)| effect.set(name, value).unwrap()))
}

fn canvas(size: [u32; 2], clear: Color) -> View {
    plain_view(from_above(10.0), size).with(|view| view.clear = Some(clear))
}

fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

#[test]
fn the_ring_lies_between_two_soft_radii_and_ends_at_the_radius_given() {
    let mut areas = Vec::new();
    for progress in [0.0, 0.5, 1.0] {
        // A radius of 4 m, at 20 pixels to the metre.
        let ring = effect("shockwave", &[("progress", &[progress]), ("color", &[1.0, 0.5, 0.0])]);
        let mut view = canvas([200, 200], Color::TRANSPARENT);
        view.quads
            .push(Quad::new(ring, Placement::World { center: Vec3::ZERO, size: Vec2::splat(8.0) }));
        let picture = draw(&darkness(), &view);
        let thickness = 32.0 - 28.0 * progress;
        for (x, y) in pixels(view.size) {
            let radius = vec2(x as f32 - 99.5, y as f32 - 99.5).length();
            let front = 1.0 - smoothstep(80.0 - (0.15 * thickness).max(1.5), 80.0, radius);
            let cover = front * smoothstep(80.0 - thickness, 80.0 - thickness / 4.0, radius);
            let pixel = picture.pixel(x, y);
            assert!(
                (f32::from(pixel[3]) - 255.0 * cover).abs() <= 2.0,
                "at {radius} px: {pixel:?}, not {cover}"
            );
            if pixel[3] > 10 {
                assert_near(pixel, [255.0, 127.5, 0.0], 1.0);
            } else if cover == 0.0 {
                assert_eq!(pixel[3], 0);
            }
        }
        areas.push(picture.pixels().iter().map(|pixel| u32::from(pixel[3])).sum::<u32>());
    }
    assert!(areas.is_sorted_by(|earlier, later| earlier > later), "it thins: {areas:?}");
}

/// A hologram of a white upright bar, over black.
/// The bar spans 0.4 to 0.6 of the quad's 400 columns.
fn hologram(signal: f32, elapsed: f32, height: u32) -> Image {
    let bar =
        Image::from_fn([320, height], |x, _| [if (120..200).contains(&x) { 255 } else { 0 }; 4]);
    let effect =
        effect("hologram", &[("signal", &[signal])]).with(|effect| effect.time = Some(elapsed));
    let mut view = canvas([400, height], Color::BLACK);
    view.quads.push(Quad::new(
        effect,
        Placement::Screen { position_px: Vec2::ZERO, size_px: vec2(400.0, height as f32) },
    ));
    view.quads[0].texture = Some(bar.into());
    draw(&darkness(), &view)
}

/// Where a row's light in one channel is centred, in the quad's UV.
fn center(picture: &Image, y: u32, channel: usize) -> f32 {
    let weights = (0..400)
        .map(|x| vec2((x as f32 + 0.5) / 400.0, 1.0) * f32::from(picture.pixel(x, y)[channel]));
    let total: Vec2 = weights.sum();
    total.x / total.y
}

#[test]
fn the_holograms_band_shifts_rows_by_its_raritys_wave() {
    let waves: [fn(f32, f32) -> f32; 3] = [
        |_, _| 0.0,
        |t, elapsed| 2.0 * (10.5 * (t + elapsed)).sin() * (3.2 * (t + elapsed)).cos(),
        |t, _| (PI * t).sin(),
    ];
    for (signal, wave) in waves.into_iter().enumerate() {
        for elapsed in [0.5, 3.3, 41.8] {
            let picture = hologram(signal as f32, elapsed, 120);
            for y in 0..120 {
                let t = ((y as f32 + 0.5) / 120.0 - (elapsed / 2.0).fract()) / 0.25;
                let shift = if (0.0..=1.0).contains(&t) { wave(t, elapsed) * 0.04 } else { 0.0 };
                // Reading from further right moves the picture left.
                let found = 0.5 - center(&picture, y, 1);
                assert!(
                    (found - shift).abs() < 0.001,
                    "signal {signal} at {elapsed} s, row {y}: {found}, not {shift}"
                );
            }
        }
    }
}

#[test]
fn the_holograms_red_is_to_the_right_and_its_blue_to_the_left() {
    let picture = hologram(0.0, 0.0, 120);
    let centers = Vec3::from([0, 1, 2].map(|channel| center(&picture, 0, channel)));
    assert!(centers.abs_diff_eq(Vec3::new(0.515, 0.5, 0.485), 0.001), "{centers}");
    assert_eq!(
        [picture.pixel(150, 0), picture.pixel(250, 0)],
        [[0, 0, 0, 255]; 2],
        "outside, nothing is added"
    );
}

#[test]
fn the_holograms_scanlines_halve_a_fifth_of_each_band_of_at_least_five_pixels() {
    for (height, bands) in [(240, 24.0), (40, 8.0)] {
        // The stretch band is passing, and must not bend them.
        let picture = hologram(2.0, 0.5, height);
        for y in 0..height {
            let bright = ((y as f32 + 0.5) / height as f32 * bands).fract() <= 0.8;
            assert_near(picture.pixel(195, y), [if bright { 255.0 } else { 127.5 }; 3], 1.0);
        }
    }
}

#[test]
fn each_hologram_flickers_on_its_own_clock_in_one_draw() {
    let shared = effect("hologram", &[("signal", &[0.0])]);
    let count = 1000;
    let elapsed = |index: u32| (index as f32 + 0.5) / count as f32 * PI / 6.0;
    let mut view = canvas([count, 10], Color::TRANSPARENT);
    for index in 0..count {
        let placement =
            Placement::Screen { position_px: vec2(index as f32, 0.0), size_px: vec2(1.0, 10.0) };
        let quad =
            Quad::new(shared.clone().with(|effect| effect.time = Some(elapsed(index))), placement);
        view.quads.push(quad.with(|quad| quad.texture = Some(solid([255; 4]).into())));
    }
    let picture = draw(&darkness(), &view);
    let dimmed: Vec<_> = (0..count).filter(|&x| picture.pixel(x, 0)[3] != 255).collect();
    assert_eq!(
        dimmed,
        (0..count).filter(|&index| (12.0 * elapsed(index)).sin() >= 0.8).collect::<Vec<_>>()
    );
    assert!((204..=206).contains(&dimmed.len()));
    assert_near(picture.pixel(dimmed[0], 0), [255.0, 255.0, 255.0, 127.5], 1.0);
    assert!(passes(&darkness(), &view).contains(&("quads".to_owned(), 1)));

    view.quads.iter_mut().for_each(|quad| quad.effect.set("flicker", &[0.0]).unwrap());
    assert!((0..count).zip(draw(&darkness(), &view).pixels()).all(|(_, pixel)| pixel[3] == 255));
}

#[test]
fn the_games_screen_effects_do_nothing_at_zero_and_something_at_one() {
    let mut scene = ferrite::scene::Scene::default();
    scene
        .objects
        .add(ferrite::scene::Object::new(ferrite::asset::Model::sphere(), Default::default()));
    let mut view = plain_view(Camera::looking_at(Vec3::Z * 2.0, Vec3::ZERO), [128, 64]);
    let bare = draw(&scene, &view);
    for name in ["glitch", "vignette", "pause"] {
        let [idle, full] = [0.0, 1.0].map(|strength| {
            view.effects = vec![effect(name, &[("strength", &[strength])])];
            let picture = draw(&scene, &view);
            picture
                .pixels()
                .iter()
                .zip(bare.pixels())
                .filter(|(a, b)| a[0].abs_diff(b[0]) > 1)
                .count()
        });
        assert!(idle == 0 && full > 100, "{name}: {idle} and {full} pixels changed");
    }
}

#[test]
fn a_users_shaders_get_their_inputs_and_run_in_order() {
    let report = "\u{feff}// struct Knobs has gain: f32, // 9\r\n\
        struct KnobsToo { gain: f32 } // 7\r\n\
        struct Knobs {\r\n  gain: f32, // 0.5 in 0..4\r\n  \
        shift: vec2f, // how far\r\n\
         }\r\nfn effect(pixel: Pixel, knobs: Knobs) -> vec4f {\r\nreturn vec4f(pixel.uv.x * \
         knobs.gain + knobs.shift.y, pixel.uv.y * pixel.resolution.x / 100.0, pixel.time, 1.0); \
         }";
    let swap = "fn effect(pixel: Pixel) -> vec4f { return source(vec2f(1.0 - pixel.uv.x, \
         pixel.uv.y)).bgra; }";
    let [report, swap] = [report, swap].map(|wgsl| Shader::new("mine.wgsl", wgsl).unwrap());
    let described: Vec<_> = report
        .parameters()
        .into_iter()
        .map(|parameter| (parameter.name, parameter.default, parameter.range))
        .collect();
    assert_eq!(
        described,
        [
            ("gain".to_owned(), vec![0.5], [0.0, 4.0]),
            ("shift".to_owned(), vec![0.0; 2], [0.0, 1.0])
        ]
    );

    let mut view = canvas([50, 10], Color::BLACK)
        .with(|view| view.effects = vec![Effect::new(report), Effect::new(swap)]);
    view.effects[0].set("shift", &[9.0, 0.25]).unwrap();
    assert!(
        view.effects[0]
            .set("shift", &[1.0])
            .unwrap_err()
            .to_string()
            .contains("gain (1), shift (2)")
    );
    let picture = draw(&darkness().with(|scene| scene.set_time(0.6)), &view);
    assert_near(
        picture.pixel(9, 7),
        [0.6, 0.75 * 0.5, 0.81 * 0.5 + 0.25].map(|value| value * 255.0),
        1.0,
    );
}

#[test]
fn a_bad_shader_is_refused_with_its_file_line_and_cause() {
    let cases = [
        (
            "\n\nfn effect(pixel: Pixel) -> vec4f { return sorce(pixel.uv); }",
            "mine.wgsl:3: ",
            "sorce",
        ),
        (
            "fn effect(pixel: Pixel) -> vec4f {\n  let a = 1.0;\n  return vec2f(a);\n}",
            "mine.wgsl:3: ",
            "return",
        ),
        ("\n#import common/nothing\n", "mine.wgsl:2: ", "common/nothing"),
        (
            "fn effect(pixel: Pixel) -> vec4f {\n  return vec4f(1.0);",
            "mine.wgsl:1: ",
            "never closed",
        ),
        (
            "\nfn source() {}\nfn effect(pixel: Pixel) -> vec4f { return vec4f(1.0); }",
            "mine.wgsl:2: ",
            "source",
        ),
        ("fn main() {}", "mine.wgsl: ", "fn effect"),
        (
            "struct P { n: i32 }\nfn effect(pixel: Pixel, p: P) -> vec4f { return vec4f(1.0); }",
            "mine.wgsl: ",
            "`n` must be f32",
        ),
        (
            "struct P {\n n: vec2f, // 1\n}\nfn effect(pixel: Pixel, p: P) -> vec4f { return \
             vec4f(1.0); }",
            "mine.wgsl: ",
            "2 number",
        ),
        (
            "var mine: texture_2d<f32>;\nfn effect(pixel: Pixel) -> vec4f { return vec4f(1.0); }",
            "mine.wgsl: ",
            "cannot bind `mine`",
        ),
    ];
    for (wgsl, place, cause) in cases {
        let message = Shader::new("mine.wgsl", wgsl).unwrap_err().to_string();
        assert!(message.starts_with(place) && message.contains(cause), "{message}");
    }
}
