//! The engine's public locker draws what `ferrite thumb` does.

use ferrite::Color;
use ferrite::asset::Image;
use ferrite::glam::Vec2;
use ferrite::locker::{Framing, Locker, Recipe, Subject};
use ferrite::render::{Effect, Placement, Quad, Renderer, Settings, Shader, View};
use ferrite::scene::{Camera, Scene};

use crate::{Sandbox, boxes};

#[test]
fn a_program_captures_the_same_pixels_as_the_command() {
    let sandbox = Sandbox::new(env!("CARGO_BIN_EXE_ferrite"));
    for model in ["loose.glb", "mod/posed.glb"] {
        boxes::write(&sandbox.at(model), [1.0, 2.0, 3.0], [0.8, 0.3, 0.1], true);
    }
    sandbox.write("mod/posed.glb.asset", "[thumbnail]\nsize = [48, 32]\nyaw = 70\nlight.rim = 3");
    sandbox
        .write("mod/blue.skin.toml", "model = 'posed.glb'\n[materials.paint]\nalbedo = '#0000ff'");
    sandbox.run(0, "assets import --project mod");

    let mut renderer = Renderer::new().unwrap();
    let mut locker = Locker::default();
    let files = ["loose.glb", "mod/posed.glb", "mod/blue.skin.toml"];
    let [loose, posed, blue] = files.map(|file| {
        sandbox.run(0, &format!("thumb {file} --out command.png"));
        let subject = Subject::open(sandbox.at(file)).unwrap();
        let recipe = Recipe::open(sandbox.at(file)).unwrap();
        let picture = locker.capture(&mut renderer, &subject, &recipe).unwrap();
        let expected = Image::open(sandbox.at("command.png")).unwrap();
        assert!(picture.pixels() == expected.pixels(), "{file}");
        picture
    });
    assert_eq!([loose.size(), posed.size(), blue.size()], [[512, 512], [48, 32], [48, 32]]);
    let is_blue = |picture: &Image| picture.pixel(24, 16)[2] > picture.pixel(24, 16)[0];
    assert!(is_blue(&blue) && !is_blue(&posed));

    sandbox.write("mod/posed.glb.asset", "[thumbnail]\nzoom = 0");
    let error = Recipe::open(sandbox.at("mod/posed.glb")).unwrap_err().to_string();
    assert_eq!(error, "posed.glb.asset: [thumbnail]: zoom is 0, and must be from 0.05 to 50");
}

#[test]
fn another_view_shows_the_locker_live() {
    let subject = Subject::from(ferrite::asset::Model::cube());
    let mut renderer = Renderer::new().unwrap();
    let mut locker = Locker::default();
    let whole = Placement::Screen { position_px: Vec2::ZERO, size_px: Vec2::splat(32.0) };
    let mut quad = Quad::new(Effect::new(Shader::builtin("sprite").unwrap()), whole);
    quad.texture = Some(locker.view().texture());
    let mut screen = View::new(Camera::default(), [32, 32]);
    screen.settings = Settings::plain();
    screen.clear = Some(Color::TRANSPARENT);
    screen.quads.push(quad);

    let outlines = [0.0, 45.0].map(|yaw| {
        let mut recipe = Recipe::default();
        recipe.size = screen.size;
        recipe.yaw = yaw;
        locker.draw(&mut renderer, &subject, &recipe, Framing::Turning).unwrap();
        renderer.render(&Scene::default(), &screen).unwrap();
        let drawn = renderer.read(locker.view()).unwrap();
        let shown = renderer.read(&screen).unwrap();
        let mut levels = drawn.pixels().as_flattened().iter().zip(shown.pixels().as_flattened());
        assert!(levels.all(|(drawn, shown)| drawn.abs_diff(*shown) <= 1), "yaw {yaw}");
        shown.pixels().iter().filter(|pixel| pixel[3] > 127).count()
    });
    assert!(200 < outlines[0] && outlines[0] < outlines[1], "{outlines:?}");
}
