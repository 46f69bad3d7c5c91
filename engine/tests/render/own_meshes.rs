//! Meshes made from vertices, and changed from frame to frame.

use ferrite::Color;
use ferrite::asset::{Image, Map, Material, Mesh, Model, Topology};
use ferrite::glam::{Mat4, Vec2, Vec3, vec2, vec3};
use ferrite::render::{Renderer, Show};
use ferrite::scene::{self, Id, Object, Scene};

use crate::support::*;

/// A level square that faces up, with a texture's top toward -Z.
fn square(center: Vec3, side: f32) -> Mesh {
    let uvs = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
    let positions = uvs.map(|uv| center + vec3(uv.x - 0.5, 0.0, uv.y - 0.5) * side);
    Mesh::new(positions, [0, 2, 1, 1, 2, 3]).with(|mesh| mesh.uvs = uvs.to_vec())
}

fn scene_of(mesh: &Mesh, material: Material) -> (Scene, Id<Object>) {
    let mut scene = Scene::default();
    let model = Model::from_mesh(mesh, material).unwrap();
    let id = scene.objects.add(Object::new(model, Mat4::IDENTITY));
    (scene, id)
}

fn normal_bytes(normal: Vec3) -> [f32; 3] {
    (normal.normalize() * 127.5 + 127.5).to_array()
}

#[test]
fn colours_blend_across_a_triangle_and_its_back_is_not_drawn() {
    let mut mesh = Mesh::new([Vec3::ZERO, Vec3::Z, Vec3::X], 0..3);
    mesh.colors = Vec3::AXES.map(|axis| Color(axis.extend(1.0))).to_vec();
    let (mut scene, id) = scene_of(&mesh, Material::default());
    let view = showing(Show::Albedo, from_above(2.1), [24, 24]);
    let picture = draw(&scene, &view);
    for (x, y) in pixels(view.size) {
        let point = Ray::through(&view, (x, y)).on_ground().unwrap();
        let shares = vec3(1.0 - point.x - point.z, point.z, point.x);
        let color = if shares.min_element() > 0.0 { shares } else { Vec3::ZERO };
        assert_near(picture.pixel(x, y), color.to_array().map(srgb_byte), 2.0);
    }
    mesh.indices.reverse();
    scene.objects[id].set_mesh(&mesh).unwrap();
    assert!(draw(&scene, &view).pixels().iter().all(|pixel| pixel[..3] == [0; 3]));
}

#[test]
fn normals_are_flat_unless_they_are_given_or_smoothed() {
    // A roof whose ridge runs along Z, and whose slopes are at 45 degrees.
    let positions = [vec3(0.0, 1.0, -9.0), vec3(0.0, 1.0, 9.0), Vec3::X, Vec3::NEG_X];
    let roof = Mesh::new(positions, [0, 1, 2, 1, 0, 3]);
    let slope = vec3(1.0, 1.0, 0.0).normalize();
    let cases = [
        (roof.clone(), slope),
        (roof.clone().with(Mesh::smooth_normals), Vec3::Y + slope),
        (roof.with(|mesh| mesh.normals = vec![vec3(0.0, 40.0, 30.0); 4]), vec3(0.0, 0.8, 0.6)),
    ];
    // The last column's centre is at x = 0.5.
    let view = showing(Show::Normal, from_above(1.25), [5, 5]);
    for (mesh, expected) in cases {
        let picture = draw(&scene_of(&mesh, Material::default()).0, &view);
        assert_near(picture.pixel(4, 2), normal_bytes(expected), 1.5);
    }
}

#[test]
fn textures_and_normal_maps_lie_as_the_uvs_and_tangents_say() {
    let texels = vec![[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255; 4]];
    let material = Material::default().with(|material| {
        let albedo = Map::new(std::sync::Arc::new(Image::new([2, 2], texels.clone())));
        material.albedo_map = Some(albedo.with(|map| map.nearest = true));
        // It leans 0.6 toward the texture's right.
        material.normal_map = Some(Map::new(solid([204, 128, 230, 255])));
    });
    let mut mesh = square(Vec3::ZERO, 2.0);
    let (mut scene, id) = scene_of(&mesh, material);
    let picture = draw(&scene, &showing(Show::Albedo, from_above(2.0), [8, 8]));
    assert_eq!([(1, 1), (6, 1), (1, 6), (6, 6)].map(|(x, y)| picture.pixel(x, y)), texels[..]);

    let view = showing(Show::Normal, from_above(1.0), [4, 4]);
    let mut leans = |mesh: &Mesh, expected: Vec3| {
        scene.objects[id].set_mesh(mesh).unwrap();
        assert_near(draw(&scene, &view).pixel(1, 1), normal_bytes(expected), 2.0);
    };
    leans(&mesh, vec3(0.6, 0.8, 0.0));
    mesh.uvs.iter_mut().for_each(|uv| *uv = vec2(uv.y, -uv.x));
    leans(&mesh, vec3(0.0, 0.8, 0.6));
    mesh.smooth_normals();
    mesh.tangents = vec![Vec3::NEG_X.extend(1.0); 4];
    leans(&mesh, vec3(-0.6, 0.8, 0.0));
}

#[test]
fn lines_and_points_cover_their_own_pixels_in_their_own_colour() {
    let ends = [vec3(-2.75, 0.0, 0.5), vec3(2.25, 0.0, 0.5)];
    let mut view = plain_view(from_above(8.0), [8, 8]);
    view.clear = Some(Color::TRANSPARENT);
    for (topology, columns) in
        [(Topology::Lines, vec![1, 2, 3, 4, 5]), (Topology::Points, vec![1, 6])]
    {
        let mut mesh = Mesh::new(ends, 0..2);
        mesh.topology = topology;
        mesh.colors = vec![Color::hex(0x20c080); 2];
        let picture = draw(&scene_of(&mesh, Material::default()).0, &view);
        let covered: Vec<_> =
            pixels(view.size).filter(|&(x, y)| picture.pixel(x, y)[3] > 0).collect();
        assert_eq!(covered, Vec::from_iter(columns.into_iter().map(|x| (x, 4))));
        assert_near(picture.pixel(1, 4), [32.0, 192.0, 128.0], 1.5);
    }
}

#[test]
fn culling_cached_shadows_and_rays_follow_a_changed_mesh() {
    for dynamic in [false, true] {
        let (mut scene, id) = scene_of(&square(vec3(900.0, 2.0, 0.0), 1.0), matte(Color::BLACK));
        scene.objects[id].dynamic = dynamic;
        let floor = scene.objects.add(ground(Material::default()));
        // The shadow lies 2 m along +Z from the square.
        scene.sun.direction = vec3(0.0, -1.0, 1.0);
        let albedo = showing(Show::Albedo, from_above(9.0), [9, 9]);
        let mut shadow = showing(Show::Shadow, from_above(9.0), [9, 9]);
        shadow.settings.shadows.enabled = true;
        shadow.settings.shadows.cache = true;

        for column in [None, Some(1), Some(6), None, Some(3)] {
            let place = |column: u32| vec3(column as f32 - 4.0, 2.0, 0.0);
            let mesh = column.map_or_else(Mesh::default, |column| square(place(column), 1.0));
            draw(&scene, &shadow);
            scene.objects[id].set_mesh(&mesh).unwrap();
            for (view, row) in [(&albedo, 4), (&shadow, 6)] {
                let picture = draw(&scene, view);
                let dark = pixels(view.size).filter(|&(x, y)| picture.pixel(x, y)[0] < 128);
                assert_eq!(Vec::from_iter(dark), Vec::from_iter(column.map(|x| (x, row))));
            }
            for x in 0..9 {
                let hit = scene.cast_ray(scene::Ray::new(place(x) + Vec3::Y, Vec3::NEG_Y)).unwrap();
                let expected = if column == Some(x) { (id, 1.0) } else { (floor, 3.0) };
                assert_eq!((hit.object, hit.distance), expected);
            }
        }
    }
}

#[test]
fn an_object_keeps_its_motion_while_its_mesh_changes() {
    let (mut scene, id) = scene_of(&square(Vec3::ZERO, 1.0), Material::default());
    // 100 pixels to the metre, and 8 levels to the pixel.
    let view = showing(Show::Motion, from_above(0.16), [16, 16]);
    draw(&scene, &view);
    for (frame, step) in (2..).zip([0.04, -0.02, 0.0]) {
        scene.objects[id].set_mesh(&square(Vec3::ZERO, frame as f32)).unwrap();
        scene.objects[id].transform.w_axis.x += step;
        assert_near(draw(&scene, &view).pixel(8, 8), [127.5 + step * 800.0, 127.5], 1.5);
    }
}

#[test]
fn a_refused_mesh_changes_nothing_and_a_change_spares_objects_that_shared_the_model() {
    let (mut scene, id) = scene_of(&square(Vec3::ZERO, 1.0), Material::default());
    let twin = scene.objects.add(scene.objects[id].clone());
    assert!(scene.objects[id].set_mesh(&Mesh::new([Vec3::ZERO], 0..3)).is_err());
    assert_eq!(scene.objects[id].bounds().size().x, 1.0);
    scene.objects[id].set_mesh(&square(Vec3::ZERO, 3.0)).unwrap();
    assert_eq!([id, twin].map(|id| scene.objects[id].bounds().size().x), [3.0, 1.0]);
}

#[test]
fn hundreds_of_changes_take_no_more_memory() {
    // Its own, so that other tests' meshes are not counted.
    let mut renderer = Renderer::new().unwrap();
    let dice = &mut Dice(5);
    let (mut scene, first) = scene_of(&Mesh::default(), Material::default());
    let second = scene.objects.add(scene.objects[first].clone());
    let view = showing(Show::Albedo, from_above(1.0), [4, 4]);
    let mut memory = Vec::new();
    for frame in 0..400 {
        for id in [first, second] {
            // The buffers have grown to suit the largest by the second frame.
            let count = 3 * if frame < 2 { 1000 } else { dice.between(1.0, 1000.0) as u32 };
            let positions = (0..count).map(|_| dice.within(Vec3::ONE));
            scene.objects[id].set_mesh(&Mesh::new(positions, 0..count)).unwrap();
        }
        renderer.render(&scene, &view).unwrap();
        renderer.wait().unwrap();
        let bytes: u64 = renderer.memory(&view).iter().map(|(_, bytes)| bytes).sum();
        memory.push((bytes, renderer.allocations()));
    }
    assert_eq!(memory[399], memory[2]);
}
