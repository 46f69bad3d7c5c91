//! Patterns, wear and stickers, in the G-buffer, the forward pass and the path tracer.

use std::f32::consts::{FRAC_1_SQRT_2, PI};
use std::sync::Arc;

use ferrite::Color;
use ferrite::asset::{AlphaMode, Image, Map, Material, Mesh, Model, Placing, Sticker};
use ferrite::glam::{Mat4, Quat, Vec2, Vec3, vec2, vec3};
use ferrite::render::Show;
use ferrite::scene::{Camera, Object, Pose, Scene};

use crate::sets::*;
use crate::support::*;

const SIZE: [u32; 2] = [48, 48];
const RED: Vec3 = Vec3::X;
const GREEN: Vec3 = Vec3::Y;
const BLUE: Vec3 = Vec3::Z;
const BARE: Vec3 = Vec3::splat(0.25);

/// Red and green above; blue and nothing below.
fn quarters() -> Arc<Image> {
    let colors = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0; 4]];
    Arc::new(Image::from_fn([64, 64], |x, y| colors[(y / 32 * 2 + x / 32) as usize]))
}

fn bare() -> Material {
    unlit(grey(0.25))
}

fn sticker(edit: impl FnOnce(&mut Placing)) -> Material {
    let placing = Placing::default().with(|placing| {
        placing.position = Vec3::Z * 0.5;
        placing.width = 0.8;
    });
    bare().with(|material| material.stickers.push(Sticker::new(quarters(), placing.with(edit))))
}

fn cube(material: Material) -> Object {
    block(Vec3::ZERO, Vec3::ONE, material)
}

fn from(side: Vec3) -> Camera {
    orthographic(side * 5.0, Vec3::ZERO, 1.5)
}

/// As the G-buffer, the forward pass and the path tracer each show it.
fn every_way(object: &Object, camera: Camera) -> [Still; 3] {
    let blended = Material::clone(&object.materials[0]).with(|material| {
        material.alpha_mode = AlphaMode::Blend;
        material.albedo = material.albedo.with_alpha(0.985);
    });
    let alone = |object: Object| darkness().with(|scene| _ = scene.objects.add(object));
    [
        Still::of(&alone(object.clone()), &plain_view(camera, SIZE)),
        Still::of(&alone(object.clone().with_material(blended)), &plain_view(camera, SIZE)),
        Still::of(&alone(object.clone()), &traced_view(camera, SIZE, 2)),
    ]
}

/// Each point is in the model's space.
#[track_caller]
fn assert_colors(object: &Object, camera: Camera, expected: &[(Vec3, Vec3)]) {
    for still in every_way(object, camera) {
        for &(point, color) in expected {
            assert_light(still.at(object.transform.transform_point3(point)), color, 0.03);
        }
    }
}

/// The middles of four quarters, in reading order, with the colours of [`quarters`].
fn quartered(middle: Vec3, right: Vec3, up: Vec3) -> [(Vec3, Vec3); 4] {
    [(up - right, RED), (up + right, GREEN), (-up - right, BLUE), (right - up, BARE)]
        .map(|(offset, color)| (middle + offset, color))
}

#[test]
fn a_sticker_lies_as_it_is_placed_and_follows_its_object_through_any_transform() {
    let middle = Vec3::Z * 0.5;
    let upright = quartered(middle, Vec3::X * 0.2, Vec3::Y * 0.2);
    let mut object = cube(sticker(|_| {}));
    assert_colors(&object, from(Vec3::Z), &upright);
    assert_colors(&object, from(Vec3::Z), &[(vec3(-0.45, 0.2, 0.5), BARE)]);

    let turn = Quat::from_rotation_y(0.5) * Quat::from_rotation_z(2.0);
    object.transform = Mat4::from_scale_rotation_translation(vec3(-1.0, 0.8, 0.5), turn, BARE);
    assert_colors(&object, from(Vec3::Z), &upright);

    let turned = cube(sticker(|placing| placing.degrees = 90.0));
    assert_colors(&turned, from(Vec3::Z), &quartered(middle, Vec3::Y * 0.2, Vec3::X * -0.2));
}

#[test]
fn a_sticker_is_on_the_far_side_only_if_asked_and_reads_the_right_way_there() {
    let behind = quartered(Vec3::Z * -0.5, Vec3::X * -0.2, Vec3::Y * 0.2);
    assert_colors(&cube(sticker(|placing| placing.both_sides = true)), from(-Vec3::Z), &behind);
    assert_colors(&cube(sticker(|_| {})), from(-Vec3::Z), &behind.map(|(at, _)| (at, BARE)));
}

#[test]
fn a_sticker_marks_nothing_else_that_is_in_its_box() {
    let mut scene = darkness();
    scene.objects.add(cube(sticker(|_| {})));
    scene.objects.add(block(vec3(-0.2, 0.2, 0.5), Vec3::splat(0.2), bare()));
    let still = Still::of(&scene, &plain_view(from(Vec3::Z), SIZE));
    assert_light(still.at(vec3(-0.2, 0.2, 0.6)), BARE, 0.01);
    assert_light(still.at(vec3(0.2, 0.2, 0.5)), GREEN, 0.01);
}

#[test]
fn a_sticker_bends_with_joints_and_morphs() {
    let model = rigged_strip();
    let mut pose = Pose::rest(&model);
    pose.blend(&model, "lean", 1.0, 1.0);
    pose.blend(&model, "grow", 1.0, 1.0);
    let material = sticker(|placing| {
        placing.position = Vec3::Y;
        placing.width = 0.4;
    });
    let mut object = Object::new(model, Mat4::IDENTITY).with_material(material);
    object.pose = Some(pose);
    let posed = |rest: Vec3| rest + vec3(0.5, 0.5, 0.0) * rest.y;
    let expected = quartered(Vec3::Y, Vec3::X * 0.1, Vec3::Y * 0.1);
    let middle = posed(Vec3::Y);
    let camera = orthographic(middle + Vec3::Z * 5.0, middle, 0.8);
    assert_colors(&object, camera, &expected.map(|(rest, color)| (posed(rest), color)));
}

#[test]
fn a_sticker_sets_gloss_and_metal_and_bends_the_normal_toward_its_own_right() {
    let mut material = sticker(|placing| {
        placing.degrees = 90.0;
        placing.roughness = 0.2;
        placing.metalness = 1.0;
    });
    material.shading = Default::default();
    material.roughness = 0.8;
    // Forty-five degrees to the right.
    material.stickers[0].normal_map = Some(solid([218, 128, 218, 255]));
    let mut scene = darkness();
    scene.objects.add(cube(material));
    let on = vec3(-0.2, 0.2, 0.5);
    let off = vec3(0.2, 0.2, 0.5);
    let shown = |show, point| {
        let view = showing(show, from(Vec3::Z), SIZE);
        let pixel = view.camera.project(point, SIZE).unwrap().as_uvec2();
        draw(&scene, &view).pixel(pixel.x, pixel.y)
    };
    assert_near(shown(Show::Roughness, on), [51.0], 1.0);
    assert_near(shown(Show::Roughness, off), [204.0], 1.0);
    assert_near(shown(Show::Metalness, on), [255.0], 1.0);
    assert_near(shown(Show::Metalness, off), [0.0], 1.0);
    assert_near(shown(Show::Normal, on), [127.5, 218.0, 218.0], 2.0);
    assert_near(shown(Show::Normal, off), [127.5, 127.5, 255.0], 2.0);
}

#[test]
fn a_sticker_on_glass_is_solid() {
    let mut scene = darkness();
    scene.objects.add(block(Vec3::Z * -2.0, vec3(9.0, 9.0, 0.1), unlit(Color::WHITE)));
    scene.objects.add(cube(glass().with(|material| material.stickers = sticker(|_| {}).stickers)));
    for view in [plain_view(from(Vec3::Z), SIZE), traced_view(from(Vec3::Z), SIZE, 16)] {
        let still = Still::of(&scene, &view);
        assert!(still.at(vec3(-0.2, 0.2, 0.5)).max_element() < 0.12);
        assert!(still.at(vec3(0.2, -0.2, 0.5)).min_element() > 0.7);
    }
}

/// A cube of 2 m with no UVs.
fn unmapped_cube(material: Material) -> Object {
    let mut mesh = Mesh::default();
    for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let right = vec3(normal.y, normal.z, normal.x).abs();
        let up = normal.cross(right);
        let corners = [-right - up, right - up, right + up, -right - up, right + up, up - right];
        mesh.positions.extend(corners.map(|corner| corner + normal));
    }
    mesh.indices = (0..36).collect();
    let model = Model::from_mesh(&mesh, Material::default()).unwrap();
    Object::new(model, Mat4::from_scale(Vec3::splat(0.5))).with_material(material)
}

/// One tile is centred on each face.
fn patterned(edit: impl FnOnce(&mut Material)) -> Object {
    let material = bare().with(|material| {
        material.pattern_map = Some(Map::new(quarters()));
        material.pattern_repeat = 1.0;
        material.pattern_offset = Vec2::splat(0.5);
    });
    unmapped_cube(material.with(edit))
}

#[test]
fn a_pattern_is_projected_from_three_sides_with_no_uvs() {
    let sides =
        [[Vec3::Z, Vec3::X, Vec3::Y], [Vec3::X, -Vec3::Z, Vec3::Y], [Vec3::Y, Vec3::X, -Vec3::Z]];
    for [side, right, up] in sides {
        assert_colors(&patterned(|_| {}), from(side), &quartered(side, right / 2.0, up / 2.0));
    }
}

#[test]
fn a_pattern_tiles_turns_and_slides() {
    let half = Vec3::X / 2.0;
    let turned = patterned(|material| material.pattern_degrees = 90.0);
    assert_colors(&turned, from(Vec3::Z), &quartered(Vec3::Z, Vec3::Y / 2.0, -half));

    let doubled = patterned(|material| material.pattern_repeat = 2.0);
    assert_colors(&doubled, from(Vec3::Z), &quartered(Vec3::Z, Vec3::X / 4.0, Vec3::Y / 4.0));
    assert_colors(&doubled, from(Vec3::Z), &[(vec3(0.75, 0.25, 1.0), RED)]);

    let slid = patterned(|material| material.pattern_offset = vec2(0.7, 0.6));
    let middle = vec3(0.4, 0.2, 1.0);
    assert_colors(&slid, from(Vec3::Z), &quartered(middle, Vec3::X / 8.0, Vec3::Y / 8.0));
}

#[test]
fn a_patterns_relief_turns_with_it() {
    let object = patterned(|material| {
        *material = matte(Color::WHITE);
        material.pattern_normal_map = Some(Map::new(solid([218, 128, 218, 255])));
        material.pattern_degrees = 90.0;
    });
    let mut scene = darkness();
    scene.objects.add(object);
    scene.sun.intensity = 1.0;
    scene.sun.color = Color::WHITE;
    let lit = |scene: &mut Scene, toward: Vec3, view| {
        scene.sun.direction = -toward;
        Still::of(scene, view).at(Vec3::Z * 0.5)
    };
    for view in &[plain_view(from(Vec3::Z), SIZE), traced_view(from(Vec3::Z), SIZE, 4)] {
        let square_on = lit(&mut scene, vec3(0.0, 1.0, 1.0).normalize(), view);
        assert_light(lit(&mut scene, Vec3::Z, view), square_on * FRAC_1_SQRT_2, 0.03);
        assert!(square_on.x > 0.9 / PI);
    }
}

/// The share of a thin strip of the picture, from top to bottom, that is worn to white.
fn worn_share(still: &Still, x: f32, span: f32) -> f32 {
    let steps = (-20..=20).map(|step| vec3(x, step as f32 / 20.0 * span, 0.5));
    steps.map(|point| still.at(point).x).sum::<f32>() / 41.0
}

#[test]
fn wear_keeps_to_ridges_and_widens_as_it_rises() {
    // A flat face with a ridge at x = 0.5, and at x = 0 a join with a valley's side.
    let profile = [vec2(-0.5, 1.0), vec2(0.0, 0.5), vec2(0.5, 0.5), vec2(0.5, 0.0)];
    let mut mesh = Mesh::default();
    for ends in profile.windows(2) {
        let corners = [(0, -0.5), (1, -0.5), (1, 0.5), (0, -0.5), (1, 0.5), (0, 0.5)];
        mesh.positions.extend(corners.map(|(end, y)| vec3(ends[end].x, y, ends[end].y)));
    }
    mesh.indices = (0..18).collect();
    let model = Model::from_mesh(&mesh, Material::default()).unwrap();
    let worn = |wear| {
        let material = unlit(Color::BLACK).with(|material| {
            material.wear = wear;
            material.wear_color = Color::WHITE;
        });
        Object::new(model.clone(), Mat4::IDENTITY).with_material(material)
    };
    let close = |x| orthographic(vec3(x, 0.0, 5.0), vec3(x, 0.0, 0.0), 0.1);
    let heavy = every_way(&worn(1.0), close(0.48));
    let light = every_way(&worn(0.3), close(0.48));
    for (heavy, light) in heavy.iter().zip(&light) {
        assert!(worn_share(heavy, 0.497, 0.045) > 0.4);
        assert!(worn_share(heavy, 0.497, 0.045) > 1.5 * worn_share(light, 0.497, 0.045));
        // It is 2.2% of the model's length wide at most.
        assert_eq!(worn_share(heavy, 0.475, 0.045), 0.0);
        assert_eq!(worn_share(light, 0.49, 0.045), 0.0);
    }
    for valley in every_way(&worn(1.0), close(0.0)) {
        assert_eq!(valley.mean(), Vec3::ZERO);
    }
}

#[test]
fn a_projected_brush_stretches_highlights_along_the_model_with_no_uvs() {
    let glint = |degrees: f32, toward: Vec3| {
        let material = metal(0.3).with(|material| {
            material.anisotropy = 0.8;
            material.anisotropy_degrees = degrees;
            material.anisotropy_projected = true;
        });
        let mut scene = darkness();
        let mut object = unmapped_cube(material);
        // So that the model's right is not the camera's, which is the way with no UVs.
        object.transform *= Mat4::from_rotation_z(PI / 2.0);
        scene.objects.add(object);
        scene.sun.intensity = 1.0;
        scene.sun.direction = -(Vec3::Z + toward * 0.8).normalize();
        Still::of(&scene, &plain_view(from(Vec3::Z), SIZE)).mean().x
    };
    assert!(glint(0.0, Vec3::Y) > 5.0 * glint(0.0, Vec3::X));
    let diagonal = vec3(-1.0, 1.0, 0.0).normalize();
    assert!(glint(45.0, diagonal) > 5.0 * glint(-45.0, diagonal));
}
