use crate::asset::{Assets, Pack};
use glam::{Affine3A, EulerRot, vec3};

use super::*;

/// The model as it was made, and then turned, moved and in other units.
fn placements() -> impl Iterator<Item = Affine3A> {
    let scattered = (1..12).map(|index| {
        let [x, y, z] = [2.4, 1.1, 3.9].map(|step| step * index as f32);
        let scale = Vec3::splat([0.01, 1.0, 100.0][index % 3]);
        let rotation = Quat::from_euler(EulerRot::XYZ, x, y, z);
        Affine3A::from_scale_rotation_translation(scale, rotation, scale * vec3(x, -y, z))
    });
    std::iter::once(Affine3A::IDENTITY).chain(scattered)
}

/// `triangles` point along +X with +Y up, and are about a metre long.
fn assert_found(name: &str, triangles: &[Triangle], grip: Vec3, muzzle: Vec3, has_an_up: bool) {
    for place in placements() {
        let moved = triangles.iter().map(|it| it.map(|corner| place.transform_point3(corner)));
        let shape = WeaponShape::of_surface(moved.collect(), Nodes::default());
        let turned = |axis| shape.rotation * place.transform_vector3(axis).normalize();
        let miss = |found, right: Vec3| place.inverse().transform_point3(found).distance(right);
        assert!(turned(Vec3::X).x > 0.99, "{name} points along {}", turned(Vec3::X));
        assert!(!has_an_up || turned(Vec3::Y).y > 0.99, "{name}'s top is {}", turned(Vec3::Y));
        assert!(miss(shape.grip, grip) < 0.06, "{name}'s grip: {}", miss(shape.grip, grip));
        assert!(miss(shape.muzzle, muzzle) < 0.04, "{name}'s tip: {}", miss(shape.muzzle, muzzle));
    }
}

/// Boxes, each from its least X and Y to its greatest, and with a thickness.
fn boxes(parts: &[[f32; 5]]) -> Vec<Triangle> {
    let place = |&[left, bottom, right, top, thickness]: &[f32; 5]| {
        let size = vec3(right - left, top - bottom, thickness);
        let center = vec3(left + right, bottom + top, 0.0) / 2.0;
        Object::new(Model::cube(), Mat4::from_translation(center) * Mat4::from_scale(size))
    };
    parts.iter().flat_map(|part| place(part).triangles()).collect()
}

#[test]
fn the_games_weapons_are_read_as_their_nodes_say() {
    let pack = Pack::folder(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets")).unwrap();
    let assets = Assets::new([pack]);
    let mut paths = assets.list("models/weapons");
    paths.retain(|path| path.ends_with(".glb"));
    assert!(paths.len() >= 8);
    for path in paths {
        let model = assets.try_model(&path).unwrap();
        let shape = WeaponShape::of(&model);
        assert!(shape.rotation.angle_between(Quat::IDENTITY) < 1e-3, "{path}");
        assert_eq!(shape.grip, Vec3::ZERO);
        let triangles = Object::new(model, Mat4::IDENTITY).triangles();
        assert_found(&path, &triangles, shape.grip, shape.muzzle, true);
    }
}

#[test]
fn each_kind_of_weapon_is_held_by_its_handle() {
    let shaft = [0.0, -0.02, 1.0, 0.02, 0.04];
    let axe = boxes(&[shaft, [0.8, -0.12, 0.92, 0.04, 0.05], [0.74, -0.24, 0.97, -0.12, 0.01]]);
    assert_found("axe", &axe, Vec3::X * 0.18, Vec3::X, true);
    let hammer = boxes(&[shaft, [0.8, -0.16, 1.0, 0.16, 0.18]]);
    assert_found("hammer", &hammer, Vec3::X * 0.18, Vec3::X, false);
    let staff = boxes(&[shaft, [0.88, -0.05, 0.98, 0.05, 0.1]]);
    assert_found("staff", &staff, Vec3::X * 0.35, Vec3::X, false);
    let sword = boxes(&[
        [0.0, -0.015, 0.2, 0.015, 0.03],
        [0.2, -0.12, 0.23, 0.12, 0.04],
        [0.23, -0.03, 1.0, 0.03, 0.008],
    ]);
    assert_found("sword", &sword, Vec3::X * 0.12, Vec3::X, false);
    let rifle = boxes(&[
        [0.0, -0.13, 0.12, 0.03, 0.04],
        [0.12, -0.04, 0.7, 0.04, 0.05],
        [0.7, -0.01, 1.0, 0.01, 0.02],
        [0.26, -0.17, 0.32, -0.04, 0.03],
        [0.42, -0.24, 0.5, -0.04, 0.03],
    ]);
    assert_found("rifle", &rifle, vec3(0.29, -0.11, 0.0), Vec3::X, true);
    let pistol = boxes(&[[0.0, -0.1, 1.0, 0.1, 0.14], [0.0, -0.6, 0.22, -0.1, 0.13]]);
    assert_found("pistol", &pistol, vec3(0.11, -0.32, 0.0), Vec3::X, true);
}

#[test]
fn nodes_overrule_the_shape() {
    let staff = boxes(&[[0.0, -0.02, 1.0, 0.02, 0.03], [0.88, -0.05, 0.98, 0.05, 0.06]]);
    let grip = Vec3::X * 0.9;
    let backward = WeaponShape::of_surface(staff.clone(), Nodes { grip: Some(grip), muzzle: None });
    assert!((backward.rotation * Vec3::NEG_X).x > 0.999);
    assert_eq!(backward.grip, grip);
    assert!(backward.muzzle.length() < 0.01);

    let nodes = Nodes { grip: Some(Vec3::X * 0.5), muzzle: Some(vec3(0.5, 0.1, 0.0)) };
    let bow = WeaponShape::of_surface(staff, nodes);
    assert!((bow.rotation * Vec3::Y).x > 0.999);
}

#[test]
fn what_is_no_weapon_still_gets_finite_answers() {
    let speck = vec![[Vec3::ZERO, Vec3::X * 1e-12, Vec3::Y * 1e-12]];
    let broken = vec![[Vec3::ZERO, Vec3::NAN, Vec3::Y], [Vec3::ONE; 3]];
    let far_apart = boxes(&[[0.0, 0.0, 0.01, 0.01, 0.01], [9.0, 0.0, 9.01, 0.01, 0.01]]);
    for triangles in [vec![], speck, broken, far_apart, boxes(&[[0.0, 0.0, 1.0, 1.0, 1.0]])] {
        let shape = WeaponShape::of_surface(triangles, Nodes::default());
        assert!(shape.rotation.is_normalized(), "{shape:?}");
        assert!(shape.grip.is_finite() && shape.muzzle.is_finite(), "{shape:?}");
    }
}
