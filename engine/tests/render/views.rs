use ferrite::Color;
use ferrite::asset::{AlphaMode, Image, Map, Model};
use ferrite::glam::{Mat4, Vec2, Vec3, vec2, vec3};
use ferrite::render::{
    Effect, Error, Options, Placement, Quad, Renderer, Settings, Shader, Show, View,
};
use ferrite::scene::{Camera, Decal, Object};

use crate::support::*;

const SWITCHES: [(&str, &str); 8] = [
    ("bloom", "true"),
    ("blur", "true"),
    ("tone_map", "true"),
    ("grade", "true"),
    ("ambient_occlusion", "true"),
    ("anti_aliasing", "fxaa"),
    ("anti_aliasing", "taa"),
    ("supersample", "2"),
];

fn switched((key, value): (&str, &str)) -> Settings {
    let mut settings = Settings::plain();
    settings.shadows.resolution = 256;
    settings.grade.saturation = 0.5;
    settings.blur.radius_px = 2.0;
    settings.with(|settings| settings.set(key, value).unwrap())
}

#[test]
fn each_switch_changes_the_picture_and_a_second_view_never_does() {
    let film = |settings: Settings, second: Option<Settings>| -> Vec<Image> {
        let (mut scene, camera) = world();
        let view = View::new(camera, [64, 48]).with(|view| view.settings = settings);
        let other = second.map(|settings| {
            View::new(Camera::looking_at(Vec3::X * 3.0, Vec3::ZERO), [40, 40]).with(|view| {
                view.settings = settings;
                view.layers = 3;
            })
        });
        let cube = scene.objects.iter().nth(1).unwrap().0;
        let frame = |_| {
            scene.objects[cube].transform *= Mat4::from_rotation_y(0.1);
            other.iter().for_each(|other| _ = draw(&scene, other));
            draw(&scene, &view)
        };
        (0..3).map(frame).collect()
    };
    let plain = switched(("bloom", "false"));
    let bare = film(plain, None);
    assert!(
        bare[2].pixels().iter().filter(|pixel| (20..250).contains(&pixel[2])).count() > 1000,
        "all off is still a picture"
    );
    for switch in SWITCHES {
        let alone = film(switched(switch), None);
        assert!(alone != bare, "{switch:?} does something");
        assert!(alone == film(switched(switch), Some(switched(switch))), "{switch:?} on both");
        assert!(bare == film(plain, Some(switched(switch))), "{switch:?} on the second");
    }
}

#[test]
fn alpha_survives_every_stage() {
    let mut scene = darkness();
    let glass = unlit(Color::linear(0.3, 0.3, 0.3).with_alpha(0.4))
        .with(|material| material.alpha_mode = AlphaMode::Blend);
    for (x, material) in [(0.0, glass), (1.0, unlit(Color::linear(0.3, 0.3, 0.3)))] {
        scene.objects.add(
            Object::new(Model::plane(), Mat4::from_translation(Vec3::X * x))
                .with_material(material),
        );
    }
    let mut views: Vec<_> = SWITCHES
        .iter()
        .map(|&switch| {
            View::new(from_above(1.0), [96, 32]).with(|view| view.settings = switched(switch))
        })
        .collect();
    for name in ["sprite", "glitch", "vignette", "pause"] {
        views.push(
            plain_view(from_above(1.0), [96, 32])
                .with(|view| view.effects.push(Effect::new(Shader::builtin(name).unwrap()))),
        );
    }
    for (index, view) in views.iter_mut().enumerate() {
        view.clear = Some(Color::TRANSPARENT);
        let picture = [(); 2].map(|()| draw(&scene, view))[1].clone();
        assert_eq!([16, 48, 80].map(|x| picture.pixel(x, 16)[3]), [0, 102, 255], "view {index}");
    }
    assert_near(draw(&scene, &views[0]).pixel(48, 16), [srgb_byte(0.3)], 1.0);
    // The clear colour is as it was given, whatever the exposure and the curve.
    views[2].clear = Some(Color::hex(0x204060));
    views[2].settings.tone_map.exposure = 3.0;
    assert_eq!(draw(&scene, &views[2]).pixel(16, 16), [0x20, 0x40, 0x60, 255]);
}

#[test]
fn a_view_sees_only_its_layers() {
    let mut scene = darkness();
    for (layers, x) in [(1, -1.0), (2, 0.0), (6, 1.0)] {
        scene.objects.add(
            Object::new(Model::plane(), Mat4::from_translation(Vec3::X * x))
                .with(|plane| plane.layers = layers),
        );
    }
    for (layers, expected) in [(1, [255, 0, 0]), (2, [0, 255, 255]), (5, [255, 0, 255])] {
        let picture = draw(
            &scene,
            &showing(Show::Albedo, from_above(1.0), [3, 1]).with(|view| view.layers = layers),
        );
        assert_eq!([0, 1, 2].map(|x| picture.pixel(x, 0)[0]), expected);
    }
}

#[test]
fn a_views_target_can_be_pasted_or_worn_by_a_material() {
    let (scene, camera) = world();
    let inset = plain_view(camera, [16, 12]);
    let original = draw(&scene, &inset);

    let mut pasted = plain_view(camera, [40, 30]).with(|view| view.clear = Some(Color::BLACK));
    let sprite = Quad::new(
        Effect::new(Shader::builtin("sprite").unwrap()),
        Placement::Screen { position_px: vec2(7.0, 5.0), size_px: vec2(16.0, 12.0) },
    );
    pasted.quads.push(sprite.clone().with(|quad| quad.texture = Some(inset.texture())));
    let own = pasted.texture();
    pasted.quads.push(sprite.with(|quad| quad.texture = Some(own)));
    let picture = draw(&darkness(), &pasted);
    for (x, y) in pixels(pasted.size) {
        let inside = (7..23).contains(&x) && (5..17).contains(&y);
        assert_near(
            picture.pixel(x, y),
            if inside { original.pixel(x - 7, y - 5) } else { [0, 0, 0, 255] }.map(f32::from),
            1.0,
        );
    }

    let mut room = darkness();
    let screen =
        unlit(Color::WHITE).with(|material| material.albedo_map = Some(Map::new(inset.texture())));
    room.objects.add(
        Object::new(Model::plane(), Mat4::from_scale(vec3(16.0, 1.0, 12.0))).with_material(screen),
    );
    let worn = draw(&room, &plain_view(from_above(12.0), [16, 12]));
    worn.pixels()
        .iter()
        .zip(original.pixels())
        .for_each(|(worn, original)| assert_near(*worn, original.map(f32::from), 2.0));
}

#[test]
fn a_steady_frame_allocates_nothing_and_every_pass_is_timed() {
    let (mut scene, camera) = world();
    let mut view =
        View::new(camera, [64, 48]).with(|view| view.settings = switched(("anti_aliasing", "taa")));
    SWITCHES[..5].iter().for_each(|(key, value)| view.settings.set(key, value).unwrap());
    view.effects.push(Effect::new(Shader::builtin("glitch").unwrap()));
    view.quads.push(Quad::new(
        Effect::new(Shader::builtin("shockwave").unwrap()),
        Placement::World { center: Vec3::ZERO, size: Vec2::ONE },
    ));
    let cube = scene.objects.iter().nth(1).unwrap().0;
    let mut renderer = renderer();
    let mut allocations = Vec::new();
    for frame in 0..12 {
        scene.set_time(frame as f32 / 60.0);
        scene.objects[cube].transform *= Mat4::from_rotation_y(0.1);
        scene.decals.add(Decal::new(Vec3::Z, Vec3::ONE).with(|decal| decal.roughness = Some(0.0)));
        view.camera.position.x += 0.4;
        renderer.render(&scene, &view).and(renderer.wait()).unwrap();
        allocations.push(renderer.allocations());
    }
    assert_eq!(allocations[2], allocations[11]);

    let profile = renderer.profile(&view).unwrap();
    let names: Vec<_> = profile
        .passes
        .iter()
        .map(|pass| pass.name.as_str())
        .filter(|name| !name.contains("shadow"))
        .collect();
    let expected = "cull, depth prepass, g-buffer, depth neighbours, decals, \
        ambient occlusion, light clusters, lighting, \
         forward, bloom, blur, tone map, taa, quads, effect glitch";
    assert_eq!(names.join(", "), expected);
    let total: f32 = profile.passes.iter().map(|pass| pass.gpu_ms.unwrap()).sum();
    assert!(total > 0.0 && total <= profile.gpu_ms.unwrap() * 1.001);
    assert_eq!(
        profile.passes.iter().find(|pass| pass.name == "g-buffer").unwrap().triangles,
        2 + 12
    );
}

#[test]
fn impossible_views_and_adapters_are_refused_with_a_reason() {
    let (scene, camera) = world();
    let refusal = |view: View| renderer().render(&scene, &view).unwrap_err().to_string();
    assert!(refusal(View::new(camera, [0, 9])).contains("cannot draw 0x9"));
    assert!(refusal(View::new(camera, [100_000, 9])).contains("cannot draw 100000x9"));
    assert!(
        refusal(View::new(camera.with(|camera| camera.position = Vec3::NAN), [9, 9]))
            .contains("finite position")
    );
    assert!(
        refusal(View::new(camera, [9, 9]).with(|view| view.settings.shadows.cascades = 5))
            .contains("shadows.cascades is 5")
    );
    assert!(matches!(renderer().read(&View::new(camera, [9, 9])), Err(Error::NotDrawn)));
    assert!(
        Settings::default()
            .set("bloom.strenght", "1")
            .unwrap_err()
            .to_string()
            .contains("enabled, strength, threshold")
    );

    let missing = Renderer::with_options(
        &Options::default().with(|options| options.adapter = Some("abacus".to_owned())),
    );
    let found = renderer().adapter().name.clone();
    assert!(missing.err().unwrap().to_string().contains(&found));
}
