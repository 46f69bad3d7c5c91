//! Ray casts, against a search of every triangle and against the depth that the renderer draws.

use std::sync::Arc;

use ferrite::Color;
use ferrite::asset::{AlphaMode, Material, Mesh, Model, Topology};
use ferrite::glam::{DMat3, DVec3, Mat4, Quat, Vec3, vec3};
use ferrite::scene::{Camera, Id, Object, Pose, Ray, Scene};

use crate::support::{self, Dice, pixels, plain_view, renderer, rigged_strip};

fn model(mesh: &Mesh, double_sided: bool) -> Arc<Model> {
    let material = Material::default().with(|material| material.double_sided = double_sided);
    Model::from_mesh(mesh, material).unwrap()
}

/// Turned, unevenly scaled, and mirrored half of the time.
fn placement(dice: &mut Dice, reach: f32) -> Mat4 {
    let scale = dice.within(Vec3::ONE).map(|share| share + share.signum() * 0.4);
    let rotation = Quat::from_scaled_axis(dice.within(Vec3::splat(3.0)));
    Mat4::from_scale_rotation_translation(scale, rotation, dice.within(Vec3::splat(reach)))
}

/// Loose triangles of many sizes.
fn shards(dice: &mut Dice, count: u32) -> Mesh {
    let mut positions = Vec::new();
    for _ in 0..count {
        let center = dice.within(Vec3::ONE);
        let size = Vec3::splat(dice.between(0.05, 0.7));
        positions.extend([(); 3].map(|()| center + dice.within(size)));
    }
    Mesh::new(positions, 0..count * 3)
}

/// The distance and the facing normal, by solving origin + t direction = a + u (b - a) + v (c - a).
fn search(object: &Object, mesh: &Mesh, ray: Ray) -> Option<(f64, DVec3)> {
    let transform = object.transform.as_dmat4();
    let both_sides = ray.back_faces || object.model.materials()[0].double_sided;
    let direction = ray.direction.as_dvec3().normalize();
    let hits = mesh.positions.as_chunks::<3>().0.iter().filter_map(|corners| {
        let [a, b, c] = corners.map(|corner| transform.transform_point3(corner.as_dvec3()));
        let system = DMat3::from_cols(b - a, c - a, -direction);
        let [u, v, t] = (system.inverse() * (ray.origin.as_dvec3() - a)).to_array();
        let outward = (b - a).cross(c - a).normalize() * transform.determinant().signum();
        let is_front = outward.dot(direction) < 0.0;
        let is_inside = u >= 0.0 && v >= 0.0 && u + v <= 1.0;
        let is_in_reach = (0.0..=ray.max_distance.into()).contains(&t);
        let facing = if is_front { outward } else { -outward };
        (is_inside && is_in_reach && (is_front || both_sides)).then_some((t, facing))
    });
    hits.filter(|_| object.layers & ray.layers != 0).min_by(|a, b| a.0.total_cmp(&b.0))
}

#[test]
fn seeded_rays_find_what_a_search_of_every_triangle_does_while_the_scene_changes() {
    let dice = &mut Dice(7);
    let meshes = [1, 5, 30, 120].map(|count| shards(dice, count));
    let models = [0, 1, 2, 3].map(|shape| model(&meshes[shape], shape % 2 == 0));
    let mut scene = Scene::default();
    let mut placed: Vec<(Id<Object>, usize)> = Vec::new();
    let mut hits = 0;
    for round in 0..30 {
        for _ in 0..if round == 0 { 40 } else { 2 } {
            let shape = dice.between(0.0, 4.0) as usize;
            let mut object = Object::new(models[shape].clone(), placement(dice, 4.0));
            object.layers = dice.between(0.0, 4.0) as u32;
            placed.push((scene.objects.add(object), shape));
        }
        scene.objects.remove(placed.swap_remove(round).0);
        for &(id, _) in placed.iter().skip(round % 5).step_by(5) {
            scene.objects[id].transform = placement(dice, 4.0);
        }
        for _ in 0..100 {
            let origin = dice.within(Vec3::splat(6.0));
            let mut ray = Ray::new(origin, dice.within(Vec3::splat(3.0)) - origin);
            ray.layers = dice.between(1.0, 4.0) as u32;
            ray.back_faces = dice.chance(0.3);
            if dice.chance(0.3) {
                ray.max_distance = dice.between(0.0, 9.0);
            }
            let expected = placed
                .iter()
                .filter_map(|&(id, shape)| {
                    Some((id, search(&scene.objects[id], &meshes[shape], ray)?))
                })
                .min_by(|(_, a), (_, b)| a.0.total_cmp(&b.0));
            let found = scene.cast_ray(ray);
            assert_eq!(found.map(|hit| hit.object), expected.map(|(id, _)| id), "{ray:?}");
            let Some((hit, (_, (distance, normal)))) = found.zip(expected) else { continue };
            assert!((f64::from(hit.distance) - distance).abs() < 1e-5, "{ray:?}");
            assert!(hit.normal.abs_diff_eq(normal.as_vec3(), 1e-5), "{ray:?}");
            let position = origin + ray.direction.normalize() * distance as f32;
            assert!(hit.position.abs_diff_eq(position, 1e-5), "{ray:?}");
            hits += 1;
        }
    }
    assert!((800..2500).contains(&hits), "{hits} of 3000");
}

#[test]
fn rays_hit_at_the_depth_that_is_drawn() {
    let dice = &mut Dice(3);
    let strip = rigged_strip();
    let mut pose = Pose::rest(&strip);
    assert!(pose.blend(&strip, "lean", 0.8, 1.0) && pose.blend(&strip, "grow", 0.6, 1.0));
    let robot = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/models/characters/player.glb");
    let robot = Arc::new(Model::open(robot).unwrap());
    let (clip, seconds) = robot.animations().last().unwrap();
    let mut stance = Pose::rest(&robot);
    assert!(stance.blend(&robot, clip, seconds / 3.0, 1.0));
    let shapes = [
        (Model::cube(), None),
        (Model::sphere(), None),
        (Model::plane(), None),
        (model(&shards(dice, 9), true), None),
        (strip, Some(pose)),
        (robot, Some(stance)),
    ];

    let mut scene = Scene::default();
    let mut ids = Vec::new();
    for (model, pose) in shapes.iter().cycle().take(48) {
        let mut object = Object::new(model.clone(), placement(dice, 3.0));
        object.pose = pose.clone();
        object.layers = if dice.chance(0.1) { 2 } else { 1 };
        ids.push(scene.objects.add(object));
    }
    let view = plain_view(Camera::looking_at(vec3(4.0, 3.0, 7.0), Vec3::ZERO), [160, 160]);
    let mut renderer = renderer();
    renderer.render(&scene, &view).unwrap();
    let depths: Vec<f32> =
        bytemuck::pod_collect_to_vec(&renderer.read_raw(&view, "depth").unwrap());

    let mut agreed_by_shape = [0; 6];
    let mut disagreed = 0;
    for (pixel, depth) in pixels(view.size).zip(depths) {
        let support::Ray { origin, direction } = support::Ray::through(&view, pixel);
        let drawn = view.camera.near / depth / direction.as_vec3().dot(view.camera.forward());
        match scene.cast_ray(Ray::new(origin.as_vec3(), direction.as_vec3())) {
            Some(hit) if (hit.distance / drawn - 1.0).abs() < 1e-3 => {
                agreed_by_shape[ids.iter().position(|&id| id == hit.object).unwrap() % 6] += 1;
            }
            None if depth == 0.0 => {}
            _ => disagreed += 1,
        }
    }
    // The rasteriser snaps vertices to a grid, which moves an outline across a few pixel centres.
    assert!(disagreed < 25, "{disagreed} pixels");
    assert!(agreed_by_shape.iter().all(|&pixels| pixels > 100), "{agreed_by_shape:?}");
}

#[test]
fn no_ray_escapes_a_closed_mesh_through_a_vertex_or_an_edge() {
    let dice = &mut Dice(11);
    for _ in 0..4 {
        let mut scene = Scene::default();
        let id = scene.objects.add(Object::new(Model::sphere(), placement(dice, 50.0)));
        let center = scene.objects[id].transform.w_axis.truncate();
        for pair in scene.objects[id].vertices().windows(2) {
            for target in [pair[0], pair[0].lerp(pair[1], dice.between(0.0, 1.0))] {
                let ray = Ray::new(center, target - center);
                assert_eq!(scene.cast_ray(ray), None);
                assert!(scene.cast_ray(ray.with(|ray| ray.back_faces = true)).is_some(), "{ray:?}");
            }
        }
    }
}

#[test]
fn no_ray_slips_between_tiles_and_the_first_of_a_tie_wins() {
    let mut scene = Scene::default();
    let mut tiles = Vec::new();
    for (x, z) in pixels([6, 6]) {
        let quarter_turns = Quat::from_rotation_y((x + z * 3) as f32 * 90f32.to_radians());
        let place = vec3(x as f32, 0.0, z as f32) * 3.0;
        let transform =
            Mat4::from_scale_rotation_translation(Vec3::splat(3.0), quarter_turns, place);
        tiles.push(scene.objects.add(Object::new(Model::plane(), transform)));
    }
    scene.objects.add(scene.objects[tiles[0]].clone());
    for (x, z) in pixels([21, 21]) {
        let target = vec3(x as f32, 0.0, z as f32) * 0.75;
        for from in [Vec3::Y, vec3(2.0, 1.0, -4.0)] {
            let hit = scene.cast_ray(Ray::new(target + from, -from));
            assert!(hit.is_some_and(|hit| hit.position.abs_diff_eq(target, 1e-5)), "{target}");
        }
        assert_eq!(scene.cast_ray(Ray::new(Vec3::Y, Vec3::NEG_Y)).unwrap().object, tiles[0]);
    }
}

#[test]
fn odd_rays_and_odd_objects_are_harmless() {
    let down = Ray::new(Vec3::Y * 4.0, Vec3::NEG_Y);
    let distance = |object: Object, ray: Ray| {
        let scene = Scene::default().with(|scene| _ = scene.objects.add(object));
        scene.cast_ray(ray).map(|hit| hit.distance)
    };
    let scaled = |scale: Vec3| Object::new(Model::cube(), Mat4::from_scale(scale));
    for hopeless in [
        Ray::new(Vec3::NAN, Vec3::NEG_Y),
        Ray::new(Vec3::Y * f32::INFINITY, Vec3::NEG_Y),
        Ray::new(Vec3::Y, Vec3::ZERO),
        Ray::new(Vec3::Y, Vec3::ZERO.with_y(f32::NEG_INFINITY)),
        down.with(|ray| ray.max_distance = f32::NAN),
        down.with(|ray| ray.max_distance = -1.0),
        down.with(|ray| ray.layers = 2),
    ] {
        assert_eq!(distance(scaled(Vec3::ONE), hopeless), None, "{hopeless:?}");
    }
    for length in [1e-30, 1e30] {
        assert_eq!(
            distance(scaled(Vec3::ONE), down.with(|ray| ray.direction *= length)),
            Some(3.5)
        );
    }
    assert_eq!(distance(scaled(Vec3::ONE), down.with(|ray| ray.max_distance = 3.5)), Some(3.5));
    assert_eq!(distance(scaled(vec3(1.0, 0.0, 1.0)), down), Some(4.0), "it is drawn as a sheet");
    for scale in [Vec3::ZERO, Vec3::Y, Vec3::NAN, Vec3::INFINITY] {
        assert_eq!(distance(scaled(scale), down), None, "{scale}");
    }

    let glass = Material::default().with(|material| {
        material.alpha_mode = AlphaMode::Blend;
        material.albedo = Color::TRANSPARENT;
    });
    assert_eq!(distance(scaled(Vec3::ONE).with_material(glass), down), Some(3.5));
    let corners = Mesh::new([Vec3::Z, Vec3::X, -Vec3::ONE.with_y(0.0)], 0..3);
    for (topology, expected) in [(Topology::Triangles, Some(4.0)), (Topology::Points, None)] {
        let mesh = corners.clone().with(|mesh| mesh.topology = topology);
        assert_eq!(distance(Object::new(model(&mesh, true), Mat4::IDENTITY), down), expected);
    }
}

#[test]
fn casts_follow_a_new_pose_and_a_new_set_of_objects_and_keep_no_model_alive() {
    let strip = rigged_strip();
    let mut scene = Scene::default();
    let id = scene.objects.add(Object::new(strip.clone(), Mat4::IDENTITY));
    let at_top = |scene: &Scene, x: f32| scene.cast_ray(Ray::new(vec3(x, 1.95, 1.0), Vec3::NEG_Z));
    assert!(at_top(&scene, 0.0).is_some() && at_top(&scene, 1.0).is_none());
    scene.objects[id].pose =
        Some(Pose::rest(&strip).with(|pose| _ = pose.blend(&strip, "lean", 1.0, 1.0)));
    assert!(at_top(&scene, 0.0).is_none() && at_top(&scene, 1.0).is_some());

    scene.objects = Default::default();
    assert_eq!(Arc::strong_count(&strip), 1);
    scene.objects.add(Object::new(strip, Mat4::from_translation(Vec3::X * 5.0)));
    assert!(at_top(&scene, 1.0).is_none() && at_top(&scene, 5.0).is_some());
}
