//! Drawing fewer pixels than the picture has.

use ferrite::Color;
use ferrite::asset::{Image, Model};
use ferrite::glam::{Mat4, Quat, Vec3, vec3};
use ferrite::render::{AntiAliasing, View};
use ferrite::scene::{Object, Scene};

use crate::support::*;

const SIDE: u32 = 96;
/// White bars on black, this many pixels of the picture apart, and half as wide.
const PERIOD: f32 = 5.3;
const TURN: f32 = 0.3;

/// A metre is a pixel.
fn bars() -> Scene {
    let mut scene = darkness();
    let turn = Quat::from_rotation_y(TURN);
    for bar in -30..30 {
        let place = turn * Vec3::X * bar as f32 * PERIOD;
        let size = vec3(PERIOD / 2.0, 1.0, 400.0);
        let transform = Mat4::from_scale_rotation_translation(size, turn, place);
        scene
            .objects
            .add(Object::new(Model::plane(), transform).with_material(unlit(Color::WHITE)));
    }
    scene
}

/// The mean difference from how much of each pixel the bars cover.
fn error(picture: &Image, view: &View) -> f32 {
    let across = Quat::from_rotation_y(TURN) * Vec3::X;
    let inner = pixels([SIDE - 16; 2]).map(|(x, y)| (x + 8, y + 8));
    let errors = inner.map(|(x, y)| {
        let along = Ray::through(view, (x, y)).on_ground().unwrap().dot(across) / PERIOD;
        let inside = PERIOD * (0.25 - (along - along.round()).abs());
        (f32::from(picture.pixel(x, y)[0]) / 255.0 - (inside + 0.5).clamp(0.0, 1.0)).abs()
    });
    errors.sum::<f32>() / (SIDE - 16).pow(2) as f32
}

fn scaled(render_scale: f32) -> View {
    plain_view(from_above(SIDE as f32), [SIDE; 2]).with(|view| {
        view.settings.render_scale = render_scale;
        view.settings.anti_aliasing = AntiAliasing::Taa;
    })
}

#[test]
fn half_the_width_builds_up_detail_that_no_one_frame_has() {
    let scene = bars();
    let view = scaled(0.5).with(|view| view.settings.anti_aliasing = AntiAliasing::Off);
    let first = error(&draw(&scene, &view), &view);
    (0..47).for_each(|_| _ = draw(&scene, &view));
    let settled = error(&draw(&scene, &view), &view);
    assert!(first > 0.18 && settled < 0.1, "{first} at first, and then {settled}");
    let depths = renderer().read_raw(&view, "depth").unwrap();
    assert_eq!(depths.len() as u32, 4 * (SIDE / 2).pow(2));
}

#[test]
fn a_change_of_scale_keeps_what_has_built_up_and_motion_blurs_no_more_than_in_proportion() {
    let scene = bars();
    let mut view = scaled(1.0);
    (0..24).for_each(|_| _ = draw(&scene, &view));
    view.settings.render_scale = 0.5;
    let after_change = error(&draw(&scene, &view), &view);
    assert!(after_change < 0.08, "{after_change}");

    // Several speeds, since at some the motion undoes the jitter.
    let [whole, smaller] = [1.0, 0.7].map(|render_scale| {
        view.settings.render_scale = render_scale;
        let errors = [0.11, 0.37, 0.62, 0.9].map(|speed| {
            view.camera.position.x = 0.0;
            view.cut();
            for _ in 0..30 {
                view.camera.position.x += speed;
                draw(&scene, &view);
            }
            error(&draw(&scene, &view), &view)
        });
        errors.iter().sum::<f32>()
    });
    assert!(smaller < whole / 0.7, "{smaller} against {whole}");
}
