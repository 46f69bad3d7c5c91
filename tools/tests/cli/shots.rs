//! Hero shots from `ferrite thumb`: panoramas, backgrounds, the ground, effects and formats.

use ferrite::asset::Image;

use crate::boxes;
use crate::sandbox::Sandbox;

/// An unlit cube of this colour is (231, 149, 89) in sRGB.
const ORANGE: [f32; 3] = [0.8, 0.3, 0.1];
/// A cube's face then spans pixels 25 to 75.
const FACE: &str = "--size 100 --yaw 0 --pitch 0 --ortho --scale 2";

/// It holds the cubes `orange.glb`, which is unlit, and `white.glb`.
fn studio() -> Sandbox {
    let sandbox = Sandbox::new(env!("CARGO_BIN_EXE_ferrite"));
    boxes::write(&sandbox.at("orange.glb"), [1.0; 3], ORANGE, true);
    boxes::write(&sandbox.at("white.glb"), [1.0; 3], [1.0; 3], false);
    sandbox
}

#[track_caller]
fn shot(sandbox: &Sandbox, line: &str) -> Image {
    sandbox.run(0, &format!("thumb {line} --out out.png"));
    Image::open(sandbox.at("out.png")).unwrap()
}

/// Red on the side of +Z, where the camera is, and blue on the other. Both have a radiance of 0.5.
fn write_panorama(sandbox: &Sandbox, name: &str) {
    let light = |x, _| if (16..48).contains(&x) { [0.0, 0.0, 0.5] } else { [0.5, 0.0, 0.0] };
    let panorama = image::Rgb32FImage::from_fn(64, 32, |x, y| image::Rgb(light(x, y)));
    let panorama = image::DynamicImage::from(panorama);
    let with_alpha = name.ends_with(".exr").then(|| panorama.to_rgba32f().into());
    with_alpha.unwrap_or(panorama).save(sandbox.at(name)).unwrap();
}

#[track_caller]
fn assert_near(found: [u8; 4], expected: [u8; 4], tolerance: u8) {
    let is_near = found.iter().zip(expected).all(|(&a, b)| a.abs_diff(b) <= tolerance);
    assert!(is_near, "{found:?} should be {expected:?}");
}

fn places(picture: &Image) -> impl Iterator<Item = [u32; 2]> + Clone {
    let [width, height] = picture.size();
    (0..width * height).map(move |index| [index % width, index / width])
}

fn has_clear_border(picture: &Image) -> bool {
    let [width, height] = picture.size();
    let is_border = |&[x, y]: &[u32; 2]| x % (width - 1) == 0 || y % (height - 1) == 0;
    places(picture).filter(is_border).all(|[x, y]| picture.pixel(x, y)[3] == 0)
}

#[test]
fn a_background_is_the_very_colour_gradient_or_image_asked_for() {
    let sandbox = studio();
    let with = |keys: &str| shot(&sandbox, &format!("orange.glb {FACE} --set {keys}"));
    let plain = with("background=#1f6fd3 --set light.exposure=0.5");
    assert!((0..100).all(|x| plain.pixel(x, x % 20) == [0x1f, 0x6f, 0xd3, 255]));

    let gradient = with("background=['#000000','#c86400']");
    assert_near(gradient.pixel(5, 49), [99, 50, 0, 255], 1);
    assert_near(gradient.pixel(5, 99), [199, 100, 0, 255], 1);
    assert_eq!(gradient.pixel(50, 50), [231, 149, 89, 255]);
    let radial = with("background=['#ffffff','#000000'] --set radial_gradient=true");
    assert!(radial.pixel(0, 0)[0] < 3 && radial.pixel(50, 20)[0] > 140);

    // Of four stripes, a square frame shows the middle two.
    let stripes = Image::from_fn([64, 32], |x, _| [60 * (x / 16) as u8, 10, 20, 255]);
    sandbox.write("stripes.png", stripes.to_png());
    let pictured = with("background=stripes.png");
    assert_eq!([10, 90].map(|x| pictured.pixel(x, 10)), [[60, 10, 20, 255], [120, 10, 20, 255]]);
    sandbox.refuses("thumb orange.glb --set background=stripes.png -o stripes.png", "stripes.png");
}

#[test]
fn a_panorama_is_the_only_light_and_turns_with_its_background() {
    let sandbox = studio();
    // Half of white is 188 in sRGB. A matte face under that light has a little gloss too.
    for name in ["room.hdr", "room.exr"] {
        write_panorama(&sandbox, name);
        let line =
            format!("white.glb {FACE} --set light.panorama={name} --set background=panorama");
        let picture = shot(&sandbox, &line);
        assert_near(picture.pixel(5, 5), [0, 0, 188, 255], 1);
        assert_near(picture.pixel(50, 50), [188, 0, 0, 255], 12);
        let turned = shot(&sandbox, &format!("{line} --set light.panorama_yaw=180"));
        assert_near(turned.pixel(5, 5), [188, 0, 0, 255], 1);
        assert_near(turned.pixel(50, 50), [0, 0, 188, 255], 12);
    }
    sandbox.write("torn.hdr", "#?RADIANCE\n");
    for name in ["torn.hdr", "gone.exr"] {
        sandbox.refuses(&format!("thumb white.glb --set light.panorama={name} -o new.png"), name);
    }
}

#[test]
fn a_lamp_lights_as_the_key_would_from_its_place() {
    let sandbox = studio();
    let dark = "--set light.environment=0 --set light.fill=0 --set light.rim=0";
    let key = "--set light.key_yaw=50 --set light.key_pitch=0 --set light.key_color=#40ff80";
    let lamp =
        "--set light.key=0 --set light.lamps=[{yaw=47,pitch=0,color='#40ff80',strength=0.92}]";
    // The face is 0.58 radii nearer the lamp than the middle is.
    let [by_key, by_lamp] = [key, lamp]
        .map(|light| shot(&sandbox, &format!("white.glb {FACE} {dark} {light}")).pixel(50, 50));
    assert!(by_key[1] > 140);
    assert_near(by_lamp, by_key, 4);
}

#[test]
fn the_grounds_shadow_is_in_the_alpha_darkest_at_the_foot_and_never_cut() {
    let sandbox = studio();
    for quality in ["", " --quality reference --samples 2"] {
        let line = format!("orange.glb --size 96 --yaw 0 --pitch 30 --set ground=shadow{quality}");
        let picture = shot(&sandbox, &line);
        assert!(has_clear_border(&picture));
        let is_model = |x, y| picture.pixel(x, y)[0] > 0;
        let shadow = places(&picture).filter(|&[x, y]| !is_model(x, y));
        let alphas = shadow.map(|[x, y]| (x, u32::from(picture.pixel(x, y)[3])));
        let model: Vec<_> = places(&picture).filter(|&[x, y]| is_model(x, y)).collect();
        let middle = model.iter().map(|[x, _]| x).sum::<u32>() / model.len() as u32;
        // The key is to the left.
        let [left, right] = [true, false].map(|is_left| {
            alphas.clone().filter(|(x, _)| (*x < middle) == is_left).map(|it| it.1).sum::<u32>()
        });
        assert!(right > 2 * left && left > 0, "{left} to the left, and {right} to the right");

        let foot = model.iter().map(|[_, y]| *y).max().unwrap();
        let before: Vec<_> = (foot + 1..96).map(|y| picture.pixel(middle, y)[3]).collect();
        assert!(before[0] > 15 && before.is_sorted_by(|a, b| a >= b), "{before:?}");
    }
    let close = shot(&sandbox, "orange.glb --size 96 --scale 1.9 --set ground=reflection");
    assert!((0..96).all(|along| close.pixel(along, 95)[3] == 0 && close.pixel(95, along)[3] == 0));
}

#[test]
fn a_reflection_hangs_from_the_foot_and_fades_with_depth() {
    let sandbox = studio();
    let keys = "--set ground=reflection --set ground_shadow=0 --set offset=[0.1,0]";
    let picture = shot(
        &sandbox,
        &format!("orange.glb --size 100 --yaw 0 --pitch 5 --ortho --scale 2.5 {keys}"),
    );
    let foot = (0..100).rfind(|&y| picture.pixel(60, y)[3] == 255).unwrap();
    // A metre is 40 pixels, and the reflection is gone 0.7 m down.
    for depth in [4, 14, 24] {
        let left = 1.0 - (depth as f32 - 0.5) / 28.0;
        assert_near(
            picture.pixel(75, foot + depth),
            [231, 149, 89, (127.5 * left * left) as u8],
            7,
        );
    }
    assert_eq!([picture.pixel(35, foot + 4)[3], picture.pixel(60, foot + 31)[3]], [0, 0]);
}

#[test]
fn an_outline_and_a_drop_shadow_have_their_sizes_and_the_fit_leaves_room() {
    let sandbox = studio();
    let outlined = "--set outline.width=5 --set outline.color=#00ff00";
    let picture = shot(&sandbox, &format!("orange.glb {FACE} {outlined}"));
    assert_eq!([19, 20, 24].map(|x| picture.pixel(x, 50)[3]), [0, 255, 255]);
    assert_eq!(
        [picture.pixel(50, 79), picture.pixel(50, 74)],
        [[0, 255, 0, 255], [231, 149, 89, 255]]
    );
    assert_eq!(picture.pixel(20, 20)[3], 0, "its corners are round");

    let dropped = "--set drop_shadow={opacity=0.8,offset=[10,-6],blur=4}";
    let picture = shot(&sandbox, &format!("orange.glb {FACE} {dropped}"));
    assert_near(picture.pixel(78, 50), [0, 0, 0, 204], 1);
    for [inside, outside] in [[[84, 50], [85, 50]], [[60, 80], [60, 81]]] {
        let [inside, outside] = [inside, outside].map(|[x, y]| u32::from(picture.pixel(x, y)[3]));
        assert!((inside + outside).abs_diff(204) <= 2 && outside > 50, "{inside}, {outside}");
    }
    assert_eq!([picture.pixel(90, 50)[3], picture.pixel(24, 50)[3]], [0, 0]);
    assert!(has_clear_border(&shot(
        &sandbox,
        &format!("orange.glb --size 64 {outlined} {dropped}")
    )));
}

#[test]
fn depth_of_field_blurs_by_the_distance_from_the_focus() {
    let sandbox = studio();
    let blurred_pixels = |focus: f32| {
        let keys = format!("--set aperture=4 --set focus=[0,0,{focus}]");
        let picture = shot(&sandbox, &format!("orange.glb {FACE} {keys}"));
        assert_near(picture.pixel(25, 50), [231, 149, 89, picture.pixel(25, 50)[3]], 2);
        (0..50).filter(|&x| (1..255).contains(&picture.pixel(x, 50)[3])).count()
    };
    assert_eq!(blurred_pixels(0.5), 0);
    // The face is then 1 m off, or 1.15 radii, so its edge spreads by 4.6 pixels each way.
    assert!((8..=10).contains(&blurred_pixels(-0.5)), "{}", blurred_pixels(-0.5));
}

#[test]
fn side_on_turns_a_weapon_to_the_right_and_lift_brightens_only_a_dark_one() {
    let sandbox = studio();
    boxes::write(&sandbox.at("black.glb"), [0.2, 0.05, 1.0], [0.01; 3], false);
    let front = "--size 100 --yaw 0 --pitch 0 --ortho";
    let dark = shot(&sandbox, &format!("black.glb {front} --side-on"));
    let rows = (0..100).filter(|&y| dark.pixel(50, y)[3] > 127).count();
    assert_eq!((rows, dark.pixel(5, 50)[3]), (18, 255));
    assert!(dark.pixel(50, 50)[1] < 40);
    let lifted = shot(&sandbox, &format!("black.glb {front} --side-on --lift"));
    assert_near(lifted.pixel(50, 50), [97, 97, 97, 255], 8);
    let bright = shot(&sandbox, &format!("white.glb {front}"));
    assert_eq!(shot(&sandbox, &format!("white.glb {front} --lift")).pixels(), bright.pixels());
}

#[test]
fn a_blank_picture_is_an_error_that_says_why() {
    let sandbox = studio();
    boxes::write(&sandbox.at("card.glb"), [0.0, 1.0, 1.0], ORANGE, true);
    let cases = [
        ("orange.glb --set offset=[3,0]", "outside the frame"),
        ("orange.glb --set offset=[3,0] --set background=#808080", "outside the frame"),
        ("orange.glb --scale 100000 --turntable --frames 2", "smaller than a pixel"),
        ("card.glb --yaw 0 --pitch 0 --ortho --set offset=[0.003,0]", "edge on"),
        ("white.glb --set light.exposure=0 --set background=#000000", "all of it is black"),
    ];
    for (line, cause) in cases {
        let said = sandbox.run(1, &format!("thumb {line} --size 32 --out out.png")).said;
        let model = line.split(' ').next().unwrap();
        assert!(said.contains(model) && said.contains(cause), "{line}: {said}");
        assert!(!sandbox.at("out.png").exists());
    }
}

#[test]
fn webp_keeps_every_pixel_and_jpeg_says_that_it_is_on_white() {
    let sandbox = studio();
    let png = shot(&sandbox, &format!("orange.glb {FACE}"));
    assert_eq!(sandbox.run(0, &format!("thumb orange.glb {FACE} -o all --format webp")).said, "");
    assert_eq!(std::fs::read(sandbox.at("all/orange.webp")).unwrap()[8..12], *b"WEBP");
    assert_eq!(Image::open(sandbox.at("all/orange.webp")).unwrap().pixels(), png.pixels());

    let said = sandbox.run(0, &format!("thumb orange.glb {FACE} -o out.JPG")).said;
    assert!(said.contains("out.JPG") && said.contains("white"), "{said}");
    assert_eq!(std::fs::read(sandbox.at("out.JPG")).unwrap()[..2], [0xff, 0xd8]);
    let jpeg = Image::open(sandbox.at("out.JPG")).unwrap();
    assert_near(jpeg.pixel(5, 5), [255; 4], 1);
    assert_near(jpeg.pixel(50, 50), [231, 149, 89, 255], 3);
}

#[test]
fn a_picture_too_large_to_supersample_is_still_anti_aliased() {
    let sandbox = studio();
    // The face is 16.5 pixels a side, so it covers a quarter of each pixel around it.
    let line = "orange.glb --size 3840x32 --yaw 0 --pitch 0 --ortho --scale 1.9394";
    let picture = shot(&sandbox, &format!("{line} --set background=#000000"));
    for [x, y] in [[1911, 16], [1928, 16], [1920, 7], [1920, 24]] {
        assert_near(picture.pixel(x, y), [58, 37, 22, 255], 1);
    }
}

#[test]
fn a_path_traced_edge_is_as_opaque_as_it_is_covered_however_bright() {
    // The face is 8.5 pixels a side, so it covers a quarter of each pixel around it.
    let line = "white.glb --size 16 --yaw 0 --pitch 0 --ortho --scale 1.8824 --quality reference";
    let picture = shot(&studio(), &format!("{line} --samples 64 --set light.exposure=12"));
    assert!(picture.pixel(3, 8)[3].abs_diff(64) < 16, "{:?}", picture.pixel(3, 8));
}

#[test]
fn a_stored_panorama_is_an_asset_that_follows_renames_and_makes_icons_stale() {
    let sandbox = studio();
    boxes::write(&sandbox.at("mod/box.glb"), [1.0; 3], [1.0; 3], false);
    write_panorama(&sandbox, "room.hdr");
    sandbox.write("mod/wall.png", Image::new([1, 1], vec![[9, 9, 9, 255]]).to_png());
    let keys = "--set light.panorama=room.hdr --set background=mod/wall.png";
    (0..2).for_each(|_| _ = sandbox.run(0, &format!("thumb --project mod --size 16 {keys}")));
    let recipe = sandbox.text("mod/box.glb.asset");
    assert!(recipe.contains("\"panoramas/room.hdr\"") && recipe.contains("\"wall.png\""));

    sandbox.run(0, "assets mv --project mod panoramas/room.hdr sky.hdr");
    sandbox.run(0, "assets mv --project mod wall.png back.png");
    let recipe = sandbox.text("mod/box.glb.asset");
    assert!(recipe.contains("\"sky.hdr\"") && recipe.contains("\"back.png\""), "{recipe}");
    let redrawn = || sandbox.run(0, "thumb --project mod --stale").printed.lines().count();
    assert_eq!(redrawn(), 0);
    let project = ferrite::asset::Project::open(sandbox.at("mod"), Vec::new()).unwrap();
    assert_eq!(project.users("sky.hdr"), ["box.glb"]);
    sandbox.refuses("thumb mod/box.glb --out mod/back.png", "back.png");

    sandbox
        .write("mod/sky.hdr", b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x40\x60\x80\x81");
    assert_eq!(redrawn(), 1);
    std::fs::remove_file(sandbox.at("mod/sky.hdr")).unwrap();
    assert!(sandbox.run(1, "thumb --project mod").said.contains("sky.hdr"));

    sandbox.run(0, "thumb --project mod --set light.panorama=soft-boxes --set background=clear");
    let recipe = sandbox.text("mod/box.glb.asset");
    assert!(recipe.contains("\nkey = 1.0") && !recipe.contains("panorama"), "{recipe}");

    sandbox.write("mod/box.glb.asset", "[thumbnail.light]\npanorama = '../room.hdr'\n");
    assert!(sandbox.run(1, "thumb mod/box.glb --out out.png").said.contains("room.hdr"));
}
