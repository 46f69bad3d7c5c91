//! Users' passes: what they write, what they bind, and how they fail.

use std::sync::Arc;

use ferrite::Color;
use ferrite::asset::Image;
use ferrite::glam::{Vec4, vec4};
use ferrite::render::{AntiAliasing, Effect, Pass, PassBuffer, PassTarget, Shader, Stage, View};
use ferrite::render::{TargetFormat, TargetSize};
use ferrite::scene::{Scene, Sky};

use crate::support::*;

const COMPUTE: &str = "@compute @workgroup_size(4, 4)
    fn main(@builtin(global_invocation_id) id: vec3u)";

fn pass(wgsl: &str) -> Pass {
    Pass::new(Stage::BeforeToneMap, "mine.wgsl", wgsl).unwrap()
}

fn returning(declarations: &str, color: &str) -> Pass {
    pass(&format!("{declarations}\nfn effect(pixel: Pixel) -> vec4f {{ return {color}; }}"))
}

fn view_with(passes: impl IntoIterator<Item = Pass>) -> View {
    plain_view(from_above(1.0), [6, 5]).with(|view| view.passes.extend(passes))
}

/// Its light is 0.8 everywhere.
fn grey_floor() -> Scene {
    let mut scene = darkness().with(|scene| scene.sky = Sky::uniform(Color::WHITE));
    scene.objects.add(ground(matte(Color::linear(0.8, 0.8, 0.8))));
    scene
}

#[test]
fn a_pass_changes_the_picture_of_its_stage() {
    let halved = "source(pixel.uv) * vec4f(0.5, 1.0, 1.0, 1.0)";
    let full_screen = returning("", halved);
    let compute = pass(&format!(
        "{COMPUTE} {{ let pixel = ferrite_pixel(id.xy); ferrite_store(id.xy, {halved}); }}"
    ));
    let cases = [
        (&full_screen, Stage::BeforeLighting, srgb_byte(0.4)),
        (&full_screen, Stage::BeforeTransparents, srgb_byte(0.4)),
        (&compute, Stage::BeforeTransparents, srgb_byte(0.4)),
        (&full_screen, Stage::BeforeToneMap, srgb_byte(0.4)),
        (&full_screen, Stage::AfterToneMap, srgb_byte(0.8) / 2.0),
        (&compute, Stage::AfterToneMap, srgb_byte(0.8) / 2.0),
    ];
    for (pass, stage, red) in cases {
        for supersample in [1, 2] {
            let mut view = view_with([pass.clone().with(|pass| pass.stage = stage)]);
            view.settings.supersample = supersample;
            if supersample == 2 {
                view.settings.anti_aliasing = AntiAliasing::Fxaa;
                view.effects.push(Effect::new(Shader::builtin("sprite").unwrap()));
            }
            for &pixel in draw(&grey_floor(), &view).pixels() {
                assert_near(pixel, [red, srgb_byte(0.8)], 2.0);
            }
        }
    }
}

#[test]
fn passes_run_in_order_with_their_own_values_and_show_in_the_profile() {
    let affine = pass(
        "struct Parameters {
            add: f32,
            times: vec3f, // 1 1 1
        }
        fn effect(pixel: Pixel, parameters: Parameters) -> vec4f {
            return vec4f(source(pixel.uv).rgb * parameters.times + parameters.add, 1.0);
        }",
    );
    let mut view = view_with([affine.clone(), affine.clone(), affine]);
    view.passes[0].set("add", &[1.0]).unwrap();
    view.passes[1].set("times", &[2.0, 3.0, 4.0]).unwrap();
    view.passes[1].name = "second".to_owned();
    view.passes[2].set("add", &[9.0]).unwrap();
    view.passes[2].enabled = false;
    assert_eq!(light(&darkness(), &view)[0], vec4(2.0, 3.0, 4.0, 1.0));

    let profile = passes(&darkness(), &view);
    let names =
        profile.iter().map(|(name, _)| name.as_str()).skip_while(|&name| name != "lighting");
    let expected = ["lighting", "mine, copy", "mine", "second, copy", "second", "tone map"];
    assert_eq!(names.collect::<Vec<_>>(), expected);

    view.debug.skipped.push("second".to_owned());
    assert_eq!(light(&darkness(), &view)[0], Vec4::ONE);
}

#[test]
fn a_target_keeps_its_contents_and_each_view_has_its_own() {
    let formats = [
        (TargetFormat::Rgba16Float, 1.0),
        (TargetFormat::Rgba8Unorm, 0.2),
        (TargetFormat::R32Float, 70_000.0),
        (TargetFormat::Rgba32Float, 70_000.0),
    ];
    for (format, step) in formats {
        let target = PassTarget::new("sum", format, TargetSize::DividedBy(2));
        let mut adding = pass(&format!(
            "@group(1) @binding(0) var before : texture_2d<f32>;
            @group(1) @binding(1)
            var after: texture_storage_2d<{}, write>;
            {COMPUTE} {{ textureStore(after, id.xy, textureLoad(before, id.xy, 0) + {step:?}); }}",
            format!("{format:?}").to_lowercase()
        ));
        adding.bind("before", &target).unwrap();
        adding.bind("after", &target).unwrap();
        adding.output = Some(target.clone());
        let [often, once] = [(); 2].map(|()| view_with([adding.clone()]));
        let mut renderer = renderer();
        for view in [&often, &once, &often, &often] {
            renderer.render(&darkness(), view).unwrap();
        }
        for (view, frames) in [(&often, 3.0), (&once, 1.0)] {
            let texels = renderer.read_target(view, &target).unwrap();
            assert_eq!(texels.len(), 3 * 3);
            assert!(
                texels.iter().all(|texel| (texel.x - frames * step).abs() < 1e-3),
                "{texels:?}"
            );
        }
        assert!(renderer.targets(&once).iter().any(|(name, ..)| name == "sum"));
    }
}

#[test]
fn kernels_share_a_buffer_that_the_cpu_writes_and_reads() {
    let mut double = pass(
        "struct Parameters { amount: f32 }
        var<uniform> parameters: Parameters;
        var<storage, read_write> numbers: array<f32>;
        @compute @workgroup_size(64)
        fn double(@builtin(global_invocation_id) id: vec3u) {
            if id.x < arrayLength(&numbers) { numbers[id.x] *= 2.0; }
        }
        @compute @workgroup_size(1)
        fn add(@builtin(global_invocation_id) id: vec3u) { numbers[id.x] += parameters.amount; }",
    );
    let numbers = PassBuffer::new("numbers", &[1.0_f32; 100]);
    double.bind("numbers", &numbers).unwrap();
    double.threads = Some([100, 1, 1]);
    double.entry_point = Some("double".to_owned());
    let mut add = double.clone().with(|pass| pass.entry_point = Some("add".to_owned()));
    add.set("amount", &[3.0]).unwrap();
    add.threads = Some([1; 3]);

    let view = view_with([double, add]);
    let mut renderer = renderer();
    let mut next_frame = || {
        renderer.render(&darkness(), &view).unwrap();
        let values = renderer.read_buffer::<f32>(&numbers).unwrap();
        (values.len(), values[0], values[values.len() - 1])
    };
    assert_eq!([next_frame(), next_frame()], [(100, 5.0, 2.0), (100, 13.0, 4.0)]);
    numbers.write(&[10.0_f32, 20.0]);
    assert_eq!(next_frame(), (2, 23.0, 40.0));
}

#[test]
fn a_pass_samples_an_image_and_another_view() {
    let mut mixing = returning(
        "var stripes: texture_2d<f32>;\nvar other: texture_2d<f32>;\nvar clamped: sampler;",
        "vec4f(
            textureSample(stripes, ferrite_repeat_sampler, vec2f(1.25, 0.5)).r,
            textureSample(stripes, clamped, vec2f(1.25, 0.5)).r,
            textureSample(other, clamped, pixel.uv).b,
            1.0,
        )",
    );
    let other = view_with([]).with(|view| view.clear = Some(Color::hex(0x000099)));
    mixing.bind("stripes", Arc::new(Image::new([2, 1], vec![[51; 4], [204; 4]]))).unwrap();
    mixing.bind("other", other.texture()).unwrap();
    draw(&darkness(), &other);
    let found = light(&darkness(), &view_with([mixing]))[0];
    assert!(found.abs_diff_eq(vec4(0.2, 0.8, 0.6, 1.0), 2e-3), "{found}");
}

#[test]
fn a_file_that_is_no_pass_is_refused_by_name() {
    let refusal =
        |wgsl| Pass::new(Stage::BeforeToneMap, "mine.wgsl", wgsl).unwrap_err().to_string();
    let cases = [
        ("fn shade() {}", "mine.wgsl: a pass needs a `@compute` function"),
        ("\nfn effect(pixel: Pixel) -> vec4f { return blue; }", "mine.wgsl:2: "),
        (
            "var<uniform> parameters: f32;\n@compute @workgroup_size(1) fn main() {}",
            "mine.wgsl: `parameters` must be a struct",
        ),
    ];
    for (wgsl, start) in cases {
        assert!(refusal(wgsl).starts_with(start), "{}", refusal(wgsl));
    }
}

#[test]
fn a_binding_of_the_wrong_name_or_kind_is_refused_at_once() {
    let mut pass = returning(
        "var picture: texture_storage_2d<r32float, write>;\nvar<uniform> tint: vec4f;",
        "tint",
    );
    let target = PassTarget::new("edges", TargetFormat::Rgba8Unorm, TargetSize::Full);
    let short = PassBuffer::new("short", &[0_u32; 3]);
    let refusals = [
        (pass.bind("pitcure", &target), "there are: picture, tint"),
        (pass.bind("picture", &target), "`texture_storage_2d<rgba8unorm, write>`"),
        (pass.bind("picture", &short), "must be a `var<storage>`"),
        (pass.bind("tint", solid([0; 4])), "must be a `texture_2d<f32>`"),
        (pass.bind("tint", &short), "needs 16 bytes; \"short\" holds 12"),
        (pass.set("amount", &[1.0]), "no parameter `amount`"),
    ];
    for (outcome, cause) in refusals {
        let message = outcome.unwrap_err().to_string();
        assert!(message.starts_with("mine.wgsl: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_pass_that_cannot_run_says_why_and_the_renderer_goes_on() {
    let storing = pass(&format!("{COMPUTE} {{ ferrite_store(id.xy, vec4f(1.0)); }}"));
    let early = |pass: Pass| pass.with(|pass| pass.stage = Stage::BeforeLighting);
    let empty = PassTarget::new("empty", TargetFormat::Rgba16Float, TargetSize::DividedBy(0));
    let two = "@compute @workgroup_size(1) fn one() {}\n@compute @workgroup_size(1) fn two() {}";
    let cases = [
        (returning("var<uniform> tint: vec4f;", "tint"), "nothing is bound to `tint`"),
        (early(returning("", "ferrite_light(pixel.uv)")), "nothing to read before lighting"),
        (early(storing.clone()), "needs an `output` of `Rgba16Float`"),
        (storing.clone().with(|pass| pass.output = Some(empty)), "\"empty\" is 0x0"),
        (storing.with(|pass| pass.threads = Some([u32::MAX, 1, 1])), "workgroups"),
        (pass(two), "one of its compute functions: one, two"),
    ];
    for (pass, cause) in cases {
        let mut view = view_with([pass]);
        let message = renderer().render(&grey_floor(), &view).unwrap_err().to_string();
        assert!(message.starts_with("mine.wgsl: ") && message.contains(cause), "{message}");
        view.passes.clear();
        assert_near(draw(&grey_floor(), &view).pixel(0, 0), [srgb_byte(0.8)], 2.0);
    }
}
