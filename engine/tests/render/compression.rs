//! Textures in BC7 and BC5.

use std::sync::Arc;

use ferrite::Color;
use ferrite::asset::{AlphaMode, Image, Map, Material, Model};
use ferrite::glam::{Mat4, Vec3, vec3};
use ferrite::render::{Settings, Show, TextureCompression, View};
use ferrite::scene::{Object, Scene, Sky};

use crate::support::*;

/// As if read from a file.
fn saved(size: [u32; 2], pixel: impl Fn(u32, u32) -> [u8; 4]) -> Arc<Image> {
    Arc::new(Image::from_bytes("map.png", &Image::from_fn(size, pixel).to_png()).unwrap())
}

fn square(material: Material) -> Scene {
    let mut scene = darkness();
    scene.objects.add(Object::new(Model::plane(), Mat4::IDENTITY).with_material(material));
    scene
}

fn painted(image: &Arc<Image>) -> Material {
    Material::default().with(|material| material.albedo_map = Some(Map::new(image.clone())))
}

fn compressing(show: Show, side: u32) -> View {
    let view = showing(show, from_above(1.0), [side; 2]);
    view.with(|view| view.settings.texture_compression = TextureCompression::Always)
}

/// The name and the bytes of the array of that size. No two tests use one size.
fn array(view: &View, size: &str) -> (String, u64) {
    let mut all = renderer().memory(view).into_iter().filter(|(name, _)| name.contains(size));
    all.next().filter(|_| all.next().is_none()).unwrap()
}

#[test]
fn a_picture_from_a_file_keeps_its_colours_in_a_quarter_of_the_bytes() {
    let ramp = |x: u32, y: u32| [(x / 2) as u8, (y / 2) as u8, 200 - (x / 40 * 20) as u8, 255];
    let image = saved([320, 320], ramp);
    let scene = square(painted(&image));
    let view = compressing(Show::Albedo, 320);
    let picture = draw(&scene, &view);
    for (x, y) in pixels(view.size) {
        assert_near(picture.pixel(x, y), ramp(x, y).map(f32::from), 3.0);
    }
    let blocks: u64 = [80, 40, 20, 10, 5, 3, 2, 1, 1].map(|side| side * side).iter().sum();
    assert_eq!(
        array(&view, "320x320"),
        ("shared: Color textures, 320x320, BC7".into(), 16 * blocks)
    );
    assert_eq!(image.pixel(9, 9), ramp(9, 9));
}

#[test]
fn a_switch_in_place_of_a_word_is_told_the_words() {
    let refusal = Settings::default().set("texture_compression", "false").unwrap_err().to_string();
    assert!(refusal.contains("`off`, `auto`, `always`"), "{refusal}");
}

#[test]
fn a_programs_own_picture_and_pixel_art_stay_as_they_are() {
    let own = Arc::new(Image::from_fn([324, 324], |_, _| [9; 4]));
    let pixel_art = painted(&saved([328, 328], |_, _| [9; 4]))
        .with(|material| material.albedo_map.iter_mut().for_each(|map| map.nearest = true));
    for (material, size) in [(painted(&own), "324x324"), (pixel_art, "328x328")] {
        let scene = square(material);
        let view = compressing(Show::Albedo, 8);
        draw(&scene, &view);
        assert!(array(&view, size).0.ends_with(size));
    }
}

#[test]
fn pictures_of_odd_sizes_share_a_growing_array_and_keep_their_holes() {
    let mut scene = darkness();
    let view = compressing(Show::Albedo, 64);
    let colors = [[250, 10, 10], [10, 250, 10], [10, 10, 250]];
    // Each covers a third less of the square than the one under it.
    for (index, [red, green, blue]) in (0..).zip(colors) {
        let alpha = |x| if x >= index * 111 { 255 } else { 0 };
        let image = saved([333, 301], |x, _| [red, green, blue, alpha(x)]);
        let material = painted(&image).with(|material| material.alpha_mode = AlphaMode::Mask(0.5));
        let place = Mat4::from_translation(Vec3::Y * index as f32);
        scene.objects.add(Object::new(Model::plane(), place).with_material(material));
        draw(&scene, &view);
    }
    let picture = draw(&scene, &view);
    for (x, color) in [10, 32, 54].into_iter().zip(colors) {
        assert_near(picture.pixel(x, 32), color.map(f32::from), 3.0);
    }
    assert!(array(&view, "336x304").0.ends_with("BC7"));
}

fn normal_map(side: u32, normal: impl Fn(u32) -> Vec3) -> Material {
    let image = saved([side; 2], |x, _| {
        (normal(x) * 127.5 + 128.0).extend(255.0).to_array().map(|value| value as u8)
    });
    Material::default().with(|material| material.normal_map = Some(Map::new(image)))
}

#[test]
fn smooth_normals_take_two_channels_and_bumps_keep_the_third() {
    let leaning = |x: u32| vec3(x as f32 / 340.0 - 0.5, 0.3, 0.8).normalize();
    let scene = square(normal_map(340, leaning));
    let view = compressing(Show::Normal, 340);
    let picture = draw(&scene, &view);
    for x in 0..340 {
        let Vec3 { x: right, y: up, z: out } = leaning(x);
        assert_near(picture.pixel(x, 99), (vec3(right, out, -up) * 127.5 + 127.5).to_array(), 2.5);
    }
    assert!(array(&view, "340x340").0.ends_with("BC5"));

    let ridged = |x: u32| vec3(if x.is_multiple_of(2) { 0.6 } else { -0.6 }, 0.0, 0.8);
    let scene = square(normal_map(344, ridged));
    draw(&scene, &view);
    assert!(array(&view, "344x344").0.ends_with("BC7"));
}

/// A UASTC file whose first level is all red, and whose second, which no filter would give, green.
fn two_coloured_levels(side: u32) -> Vec<u8> {
    let red = 0x0084_da3f_e3c3_db97_u128;
    let green = 0x0114_1c7f_e8d5_43d7_u128;
    let format = [44, 0, 0x0028_0002, 0x0002_01a6, 0x0303, 16, 0, 0x037f_0000, 0, 0, u32::MAX];
    let header = [0, 1, side, side, 0, 0, 1, 2, 0, 128, 44, 0, 0, 0, 0, 0, 0];
    let [large, small] = [side / 4, side / 8].map(|blocks| u64::from(blocks * blocks));
    let index = [176 + 16 * small, 16 * large, 16 * large, 176, 16 * small, 16 * small];
    let blocks = [vec![green; small as usize], vec![red; large as usize]].concat();
    let parts: [&[u8]; 6] = [
        b"\xabKTX 20\xbb\r\n\x1a\n",
        bytemuck::cast_slice(&header),
        bytemuck::cast_slice(&index),
        bytemuck::cast_slice(&format),
        &[0; 4],
        bytemuck::cast_slice(&blocks),
    ];
    parts.concat()
}

#[test]
fn a_ktx2_files_own_levels_go_straight_to_blocks() {
    let image = Arc::new(Image::from_bytes("levels.ktx2", &two_coloured_levels(352)).unwrap());
    assert_eq!(image.pixel(200, 200), [220, 30, 30, 255]);
    let scene = square(painted(&image));
    for (side, color) in [(352, [220.0, 30.0, 30.0]), (176, [30.0, 170.0, 70.0])] {
        assert_near(draw(&scene, &compressing(Show::Albedo, side)).pixel(50, 50), color, 3.0);
    }
}

#[test]
fn a_mirror_shows_a_compressed_picture_that_the_camera_cannot_see() {
    let mirror = Material::default().with(|material| {
        material.metalness = 1.0;
        material.roughness = 0.0;
    });
    let mut scene = square(mirror).with(|scene| scene.sky = Sky::uniform(Color::BLACK));
    let image = saved([600, 600], |x, _| if x < 300 { [255, 0, 0, 255] } else { [0, 0, 188, 255] });
    let ceiling = unlit(Color::WHITE).with(|material| {
        material.albedo_map = Some(Map::new(image));
        material.double_sided = true;
    });
    let overhead = Mat4::from_translation(Vec3::Y * 11.0);
    scene.objects.add(Object::new(Model::plane(), overhead).with_material(ceiling));
    let view =
        compressing(Show::Reflections, 32).with(|view| view.settings.reflections.enabled = true);
    let picture = draw(&scene, &view);
    assert_near(picture.pixel(8, 16), [255.0, 0.0, 0.0], 6.0);
    assert_near(picture.pixel(24, 16), [0.0, 0.0, 188.0], 6.0);
}
