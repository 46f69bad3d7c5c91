//! A saved moment opens, and draws the picture that was saved.

use std::sync::Arc;

use glam::{Affine2, Mat4, Quat, Vec2, Vec3};

use crate::Color;
use crate::asset::{Image, Map, Material, Model, Placing, Sticker, Wrap};
use crate::render::{Effect, Options, Placement, Quad, Renderer, Shader, View};
use crate::scene::{Camera, Decal, Light, Object, Particle, Pose, Scene, SceneFile};

/// One of everything that a moment keeps, each large enough in the picture to be missed.
fn moment() -> (Scene, View) {
    let mut scene = Scene::default();
    let stripes =
        Arc::new(Image::from_fn([8, 8], |x, y| [(x * 36) as u8, (y * 36) as u8, 90, 255]));
    let map = Map::new(stripes.clone()).with(|map| {
        map.transform = Affine2::from_scale(Vec2::splat(3.0));
        map.wrap = [Wrap::Mirror; 2];
    });
    let floor = Material { albedo_map: Some(map), roughness: 0.9, ..Material::default() };
    scene
        .objects
        .add(Object::new(Model::plane(), Mat4::from_scale(Vec3::splat(12.0))).with_material(floor));

    let mut sheared = Mat4::from_translation(Vec3::new(-2.0, 0.5, 0.0));
    sheared.y_axis.x = 0.8;
    scene.objects.add(Object { tint: Color::hex(0xff4020), ..Object::new(Model::cube(), sheared) });
    let placing =
        Placing { position: Vec3::Z * 0.5, width: 0.6, degrees: 30.0, ..Placing::default() };
    let painted = Material {
        pattern_map: Some(Map::new(stripes.clone())),
        pattern_degrees: 40.0,
        wear: 1.0,
        stickers: vec![Sticker::new(stripes.clone(), placing)],
        ..Material::default()
    };
    let in_front = Mat4::from_translation(Vec3::new(1.5, 0.5, 3.0));
    scene.objects.add(Object::new(Model::cube(), in_front).with_material(painted));
    let mut pose = Pose::rest(&Model::cube());
    pose.nodes[0].0.translation = Vec3::Y;
    pose.nodes[0].0.rotation = Quat::from_rotation_z(0.6);
    let turned = Mat4::from_rotation_translation(Quat::from_rotation_y(1.2), Vec3::X * 2.0);
    let flash = (Color::hex(0x40ff80) * 3.0).with_alpha(0.4);
    scene.objects.add(Object {
        pose: Some(pose),
        flash,
        dynamic: true,
        ..Object::new(Model::cube(), turned)
    });
    scene
        .objects
        .add(Object { layers: 2, ..Object::new(Model::sphere(), Mat4::from_translation(Vec3::Y)) });
    scene.objects.add(Object::new(Model::sphere(), Mat4::NAN));

    scene.lights.add(Light::point(Vec3::new(0.0, 1.0, 2.0), Color::hex(0x2040ff) * 2.0, 6.0, 5.0));
    let mark = Decal::new(Vec3::Z * 2.0, Vec3::new(3.0, 1.0, 2.0));
    scene.decals.add(Decal {
        albedo: Some(Color::BLACK),
        lifetime: Some(1.0),
        rotation: Quat::from_rotation_y(0.5),
        ..mark
    });
    let spark = Particle::new(Vec3::ZERO, 1.5, Color::hex(0xffa020) * 4.0, 2.0);
    scene.particles.add(Particle { velocity: Vec3::Y * 4.0, ..spark });
    scene.set_time(0.5);

    let mut view = View::new(Camera::looking_at(Vec3::new(0.5, 3.0, 7.0), Vec3::Y), [128, 96]);
    view.settings.shadows.cascades = 1;
    view.settings.shadows.resolution = 256;
    view.settings.grade.enabled = true;
    view.settings.grade.gain = Color::linear(1.3, 1.0, 0.8);
    let effect = |name| Effect::new(Shader::builtin(name).unwrap());
    let corner = Placement::Screen { position_px: Vec2::splat(4.0), size_px: Vec2::splat(24.0) };
    view.quads.push(Quad { texture: Some(stripes.into()), ..Quad::new(effect("sprite"), corner) });
    view.effects
        .push(effect("vignette").with(|vignette| vignette.set("strength", &[0.3]).unwrap()));
    (scene, view)
}

#[test]
fn a_saved_moment_draws_the_same_at_any_time() {
    let folder = tempfile::tempdir().unwrap();
    let (scene, view) = moment();
    let paths = [(); 2].map(|()| {
        SceneFile::save_moment(&scene, &view, &folder.path().join("a b/moment")).unwrap()
    });
    assert!(paths[1].ends_with("a b/moment-002/scene.toml"), "the first must not be overwritten");
    let mut file = SceneFile::open(&paths[0]).unwrap();
    file.set_time(9.0);
    let dynamic: Vec<_> = file.scene.objects.iter().map(|(_, object)| object.dynamic).collect();
    assert_eq!(dynamic, [false, false, false, true]);

    let mut renderer =
        Renderer::with_options(&Options { validation: true, ..Options::default() }).unwrap();
    let [live, saved] =
        [(&scene, &view), (&file.scene, &file.view(view.size))].map(|(scene, view)| {
            renderer.render(scene, view).unwrap();
            renderer.read(view).unwrap()
        });
    let differs =
        |(a, b): &(&[u8; 4], &[u8; 4])| (0..4).any(|channel| a[channel].abs_diff(b[channel]) > 2);
    let differing = live.pixels().iter().zip(saved.pixels()).filter(differs).count();
    assert!(differing <= 8, "{differing} pixels differ");
}

#[test]
fn a_wrong_name_is_refused_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        ("[[object]]\nmodel = 'builtin:cube'\npose = { arm = {} }", "no node named \"arm\""),
        ("[[object]]\nmodel = 'builtin:cube'\nmaterials = { '' = 'gold' }", "no [material.gold]"),
        (
            "[[object]]\nmodel = 'builtin:cube'\nmaterials = { body = 'gold' }",
            "no material \"body\"",
        ),
        ("[material.gold]\nlayout = { albedo_map = { uv_set = 1 } }", "has no albedo_map"),
        ("[[effect]]\nshader = 'builtin:glitch'\nvalues = { power = [1] }", "no parameter `power`"),
        ("[[quad]]", "needs a shader"),
        ("clear = { linear = [-1, 0, 0, 1] }", "from 0 to a million"),
    ];
    for (text, cause) in cases {
        let path = folder.path().join("scene.toml");
        std::fs::write(&path, format!("version = 1\n{text}")).unwrap();
        let error = SceneFile::open(&path).unwrap_err();
        assert!(error.cause().starts_with("line 2: ") && error.cause().contains(cause), "{error}");
    }
}
