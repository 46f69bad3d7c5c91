use std::path::Path;
use std::time::Duration;

use ferrite::Color;
use ferrite::asset::Image;
use ferrite::render::{Effect, Options, Pass, Renderer, Shader, Stage, View};
use ferrite::scene::Scene;

use crate::support::*;

/// The first frame drawn once half a second has passed since the save.
fn after_saving(
    file: &Path,
    text: Option<&str>,
    renderer: &mut Renderer,
    scene: &Scene,
    view: &View,
) -> Image {
    text.map_or_else(|| std::fs::remove_file(file), |text| std::fs::write(file, text)).unwrap();
    std::thread::sleep(Duration::from_millis(500));
    renderer.render(scene, view).unwrap();
    renderer.read(view).unwrap()
}

#[test]
fn a_saved_effect_shows_and_a_bad_edit_keeps_the_last_good_picture() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("fill.wgsl");
    let fill = |color| {
        format!(
            "// Fills the view.\nfn effect(pixel: Pixel) -> vec4f {{\n    return vec4f({color}, \
             1.0);\n}}\n"
        )
    };
    std::fs::write(&file, fill("1.0, 0.0, 0.0")).unwrap();
    let view = plain_view(from_above(1.0), [4, 4])
        .with(|view| view.effects.push(Effect::new(Shader::open(&file).unwrap())));
    let scene = darkness();
    let mut renderer = renderer();
    let mut save = |text: Option<String>| {
        (
            after_saving(&file, text.as_deref(), &mut renderer, &scene, &view).pixel(0, 0),
            renderer.shader_errors().concat(),
        )
    };

    assert_eq!(save(Some(fill("0.0, 1.0, 0.0"))), ([0, 255, 0, 255], String::new()));
    let (pixel, error) = save(Some(fill("0.0, 0.0, blue")));
    assert!(
        pixel == [0, 255, 0, 255] && error.starts_with(&format!("{}:3: ", file.display())),
        "{error}"
    );
    let (pixel, error) = save(None);
    assert!(pixel == [0, 255, 0, 255] && error.contains("fill.wgsl"), "{error}");
    assert_eq!(save(Some(fill("0.0, 0.0, 1.0"))), ([0, 0, 255, 255], String::new()));
}

#[test]
fn an_edit_to_an_imported_engine_shader_shows_or_is_blamed_on_its_own_line() {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in ferrite_shaders::FILES {
        ferrite::asset::write_atomically(folder.path().join(path), text).unwrap();
    }
    let options = Options::default().with(|options| {
        options.validation = true;
        options.shaders = Some(folder.path().to_owned());
    });
    let mut renderer = Renderer::with_options(&options).unwrap();
    let scene = darkness();
    let view = plain_view(from_above(1.0), [4, 4])
        .with(|view| view.clear = Some(Color::linear(0.2, 0.2, 0.2)));
    renderer.render(&scene, &view).unwrap();
    assert_near(renderer.read(&view).unwrap().pixel(0, 0), [srgb_byte(0.2)], 1.0);

    let file = folder.path().join("common/math.wgsl");
    let original = std::fs::read_to_string(&file).unwrap();
    let opening = "fn srgb_from_linear(color: vec3f) -> vec3f {";
    let line = original.lines().position(|line| line == opening).unwrap() + 1;
    let mut save = |added: &str, declared: &str| {
        let text = original.replace(opening, &format!("{opening} {added}")) + declared;
        (
            after_saving(&file, Some(&text), &mut renderer, &scene, &view).pixel(0, 0)[0],
            renderer.shader_errors(),
        )
    };
    assert_eq!(save("if true { return color; }", ""), (51, vec![]));
    let (red, errors) = save("let typo = colour;", "");
    assert!(
        red == 51
            && errors.len() == 1
            && errors[0].starts_with(&format!("{}:{line}: ", file.display())),
        "{errors:?}"
    );
    // This is valid WGSL, but no pass has such a buffer to give it.
    let (red, errors) = save("if true { return mystery; }", "var<uniform> mystery: vec3f;\n");
    assert!(red == 51 && errors.iter().any(|error| error.contains("`mystery`")), "{errors:?}");
    assert_eq!(save("", ""), (124, vec![]));
}

#[test]
fn a_saved_pass_shows_and_an_edit_that_cannot_run_is_taken_back() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("fill.wgsl");
    let fill = |color| {
        format!("var<uniform> tint: vec4f;\nfn effect(pixel: Pixel) -> vec4f {{ return {color}; }}")
    };
    std::fs::write(&file, fill("vec4f(1.0)")).unwrap();
    let mut view = plain_view(from_above(1.0), [4, 4]);
    view.passes.push(Pass::open(Stage::AfterToneMap, &file).unwrap());
    let mut renderer = renderer();
    let mut save = |color| {
        let picture = after_saving(&file, Some(&fill(color)), &mut renderer, &darkness(), &view);
        (picture.pixel(0, 0)[0], renderer.shader_errors().concat())
    };

    assert_eq!(save("vec4f(0.2, 0.0, 0.0, 1.0)"), (51, String::new()));
    for (color, cause) in [("blue", "fill.wgsl:2: "), ("tint", "nothing is bound to `tint`")] {
        let (red, error) = save(color);
        assert!(red == 51 && error.contains(cause), "{red}: {error}");
    }
    assert_eq!(save("vec4f(0.4, 0.0, 0.0, 1.0)"), (102, String::new()));
}

#[test]
fn a_file_that_appears_among_the_edits_replaces_the_engines_until_it_goes() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("effects")).unwrap();
    let options = Options::default().with(|it| it.shaders = Some(folder.path().to_owned()));
    let mut renderer = Renderer::with_options(&options).unwrap();
    let mut view = plain_view(from_above(1.0), [4, 4]);
    view.effects.push(Effect::new(Shader::builtin("sprite").unwrap()));
    renderer.render(&darkness(), &view).unwrap();

    let file = folder.path().join("effects/sprite.wgsl");
    let mut save = |text| after_saving(&file, text, &mut renderer, &darkness(), &view).pixel(0, 0);
    assert_eq!(save(Some("fn effect(pixel: Pixel) -> vec4f { return vec4f(1.0); }")), [255; 4]);
    assert_eq!(save(None), [0, 0, 0, 255]);
}
