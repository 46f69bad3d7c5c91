use std::f32::consts::FRAC_PI_2;

use ferrite::asset::{AlphaMode, Image, Map, Material, Model};
use ferrite::glam::{DMat4, DVec2, Mat4, Quat, Vec3, vec3};
use ferrite::render::{GraphicsApi, Show, View};
use ferrite::scene::{Camera, Object, Pose, Projection, Scene};

use crate::support::*;

/// As the last frame uploaded it.
struct Cascade {
    map_from_relative: DMat4,
    end: f32,
    texel: f32,
}

fn cascades(view: &View) -> Vec<Cascade> {
    let uploaded: Vec<f32> =
        bytemuck::pod_collect_to_vec(&renderer().read_raw(view, "shadows").unwrap());
    let cascade = |floats: &[f32]| Cascade {
        map_from_relative: Mat4::from_cols_slice(floats).as_dmat4(),
        end: floats[18],
        texel: floats[19],
    };
    uploaded.chunks(20).take(view.settings.shadows.cascades as usize).map(cascade).collect()
}

fn shadow_view(camera: Camera, size: [u32; 2], resolution: u32) -> View {
    showing(Show::Shadow, camera, size).with(|view| {
        view.settings.shadows.enabled = true;
        view.settings.shadows.resolution = resolution;
    })
}

fn sunlit_ground(toward_sun: Vec3) -> Scene {
    let mut scene = Scene::default();
    scene.sun.direction = -toward_sun;
    scene.objects.add(ground(Material::default()));
    scene
}

fn toward(elevation_degrees: f32, azimuth: f32) -> Vec3 {
    Quat::from_rotation_y(azimuth) * Quat::from_rotation_z(elevation_degrees.to_radians()) * Vec3::X
}

/// First-person, side-view and orthographic, each of which sees the ground from near to past 150 m.
fn cameras() -> [Camera; 3] {
    let side = Camera::looking_at(vec3(0.0, 6.0, 22.0), vec3(0.0, 2.0, 0.0)).with(|camera| {
        camera.projection = Projection::Perspective { fov_degrees: 30.0 };
        camera.near = 5.0;
    });
    [
        Camera::looking_at(vec3(0.0, 1.7, 0.0), vec3(0.0, 0.0, -8.0)),
        side,
        orthographic(vec3(0.0, 20.0, 100.0), Vec3::ZERO, 38.0),
    ]
}

#[test]
fn texels_stay_put_in_the_world_through_moves_and_turns() {
    let scene = Scene::default();
    let mut dice = Dice(2);
    for (camera, home) in cameras()
        .into_iter()
        .flat_map(|camera| [(camera, Vec3::ZERO), (camera, vec3(2000.0, 30.0, -2000.0))])
    {
        let mut view = shadow_view(camera, [16, 9], 512);
        view.camera.position = home;
        let mut first_phases = Vec::new();
        for _ in 0..500 {
            view.camera.position += dice.within(Vec3::splat(0.3));
            view.camera.rotation = (view.camera.rotation
                * Quat::from_scaled_axis(dice.within(Vec3::splat(0.1))))
            .normalize();
            renderer().render(&scene, &view).unwrap();
            let relative = home.as_dvec3() - view.camera.position.as_dvec3();
            for (index, cascade) in cascades(&view).iter().enumerate() {
                let phase: DVec2 =
                    cascade.map_from_relative.transform_point3(relative).truncate() * 512.0;
                first_phases.resize(first_phases.len().max(index + 1), (phase, cascade.texel));
                let moved = phase - first_phases[index].0;
                assert!(
                    (moved - moved.round()).abs().max_element() < 0.01,
                    "cascade {index} slid by {moved} near {home}"
                );
                assert_eq!(cascade.texel, first_phases[index].1);
            }
        }
    }
}

#[test]
fn a_zoom_changes_a_cascades_size_only_in_rare_steps() {
    let mut view = shadow_view(cameras()[0], [16, 9], 512);
    let mut sizes: Vec<_> = (0..60)
        .map(|step| {
            view.camera.projection =
                Projection::Perspective { fov_degrees: 45.0 + step as f32 * 0.1 };
            draw(&Scene::default(), &view);
            cascades(&view)[0].texel
        })
        .collect();
    sizes.dedup();
    assert!(sizes.len() <= 2, "{sizes:?}");
}

#[test]
fn bare_ground_has_no_acne_in_any_cascade() {
    for (camera, elevation) in cameras()
        .into_iter()
        .flat_map(|camera| [5.0, 15.0, 45.0, 70.0, 85.0].map(|degrees| (camera, degrees)))
    {
        let view = shadow_view(camera, [96, 256], 1024);
        let picture = draw(&sunlit_ground(toward(elevation, 0.7 + elevation)), &view);
        let cascades = cascades(&view);
        let mut counts = [[0; 2]; 4];
        for (x, y) in pixels(view.size) {
            let Some(point) = Ray::through(&view, (x, y)).on_ground() else { continue };
            let Some(index) = cascades
                .iter()
                .position(|cascade| (point - camera.position).dot(camera.forward()) < cascade.end)
            else {
                continue;
            };
            counts[index][usize::from(picture.pixel(x, y)[0] < 250)] += 1;
        }
        assert!(
            counts[1..].iter().all(|[lit, _]| *lit > 200),
            "the far cascades are in view: {counts:?}"
        );
        assert!(
            counts.iter().all(|[lit, dark]| dark * 1000 <= *lit),
            "sun at {elevation}: {counts:?} lit and dark"
        );
    }
}

#[test]
fn a_shadow_starts_where_its_caster_touches_the_ground() {
    for (index, height) in [6.0, 18.0, 50.0, 140.0].into_iter().enumerate() {
        for elevation in [5.0_f32, 30.0, 60.0, 85.0] {
            // From straight above, a wall along z is a line; its shadow falls toward -X.
            let wall_height = 0.9 * height;
            let (sine, cosine) = elevation.to_radians().sin_cos();
            let mut scene = sunlit_ground(toward(elevation, 0.0));
            let wall = Mat4::from_scale_rotation_translation(
                vec3(wall_height, 1.0, height * 3.0),
                Quat::from_rotation_z(FRAC_PI_2),
                Vec3::Y * wall_height / 2.0,
            );
            scene.objects.add(Object::new(Model::plane(), wall));
            let view =
                shadow_view(Camera::looking_at(Vec3::Y * height, Vec3::ZERO), [256, 256], 256);
            let picture = draw(&scene, &view);
            let cascades = cascades(&view);
            assert_eq!(cascades.iter().position(|cascade| height < cascade.end), Some(index));

            let behind = (0..128).map(|x| {
                (-Ray::through(&view, (x, 128)).on_ground().unwrap().x, picture.pixel(x, 128)[0])
            });
            let near_half: Vec<_> = behind
                .filter(|&(distance, _)| distance < wall_height * cosine / sine / 2.0)
                .collect();
            let gap = near_half
                .iter()
                .filter(|&&(_, lit)| lit > 127)
                .map(|(distance, _)| distance * sine)
                .fold(0.0, f32::max);
            assert!(
                near_half.len() > 8 && near_half[0].1 < 127,
                "sun at {elevation}, cascade {index}: there is a shadow"
            );
            assert!(
                gap <= 1.5 * cascades[index].texel,
                "sun at {elevation}, cascade {index}: {} texels",
                gap / cascades[index].texel
            );
        }
    }
}

/// How well the dark pixels match those for which `shadowed` says so, as intersection over union.
fn overlap(picture: &Image, shadowed: impl Fn((u32, u32)) -> Option<bool>) -> f32 {
    let pairs: Vec<_> = pixels(picture.size())
        .filter_map(|(x, y)| Some((shadowed((x, y))?, picture.pixel(x, y)[0] < 128)))
        .collect();
    let union = pairs.iter().filter(|(expected, found)| *expected || *found).count();
    assert!(union > 150, "only {union} pixels are in shadow");
    pairs.iter().filter(|(expected, found)| *expected && *found).count() as f32 / union as f32
}

#[test]
fn shadows_match_ray_casting_near_and_far_and_from_off_screen() {
    let toward_sun = vec3(0.6, 0.5, 0.62).normalize();
    for camera in cameras().map(|camera| camera.with(|camera| camera.near = 0.1)) {
        for (distance, sunward) in
            [(5.0, None), (50.0, None), (150.0, None), (5.0, Some(200.0)), (50.0, Some(200.0))]
        {
            let view = shadow_view(camera, [192, 192], 1024);
            let mut scene = Scene::default();
            scene.sun.direction = -toward_sun;
            draw(&scene, &view);
            let width =
                40.0 * cascades(&view).iter().find(|cascade| distance < cascade.end).unwrap().texel;

            let center = camera.position + camera.forward() * distance;
            let facing = camera.rotation * Quat::from_rotation_x(FRAC_PI_2);
            let receiver =
                Mat4::from_scale_rotation_translation(Vec3::splat(300.0), facing, center);
            let place = center + toward_sun * sunward.unwrap_or(3.0 * width);
            let caster = Mat4::from_scale_rotation_translation(
                Vec3::splat(width),
                Quat::from_rotation_y(0.4),
                place,
            );
            scene.objects.add(Object::new(Model::plane(), receiver));
            scene.objects.add(Object::new(Model::cube(), caster));
            let score = overlap(&draw(&scene, &view), |pixel| {
                let ray =
                    Some(Ray::through(&view, pixel)).filter(|ray| ray.to_cube(caster).is_none())?;
                let origin = ray.at(ray.to_plane(receiver)?).as_dvec3();
                Some(Ray { origin, direction: toward_sun.as_dvec3() }.to_cube(caster).is_some())
            });
            assert!(
                score >= 0.9,
                "{:?} at {distance} m, {sunward:?} sunward: {score}",
                camera.projection
            );
        }
    }
}

#[test]
fn thin_alpha_tested_and_skinned_meshes_cast_their_true_shape() {
    let view = shadow_view(from_above(6.0), [192, 192], 1024)
        .with(|view| view.settings.shadows.cascades = 1);
    // The casters stand in the plane z = 0, and the sun, at 45 degrees, lays their heights out
    // along +Z.
    let score = |caster: Object, covers: &dyn Fn(f32, f32) -> bool| {
        let mut scene =
            sunlit_ground(vec3(0.0, 1.0, -1.0)).with(|scene| scene.sun.shadow_distance = 14.0);
        scene.objects.add(caster);
        overlap(&draw(&scene, &view), |pixel| {
            Ray::through(&view, pixel).on_ground().map(|at| covers(at.x, at.z))
        })
    };
    let upright = Mat4::from_scale_rotation_translation(
        Vec3::splat(2.0),
        Quat::from_rotation_x(FRAC_PI_2),
        Vec3::Y,
    );
    let panel = Object::new(Model::plane(), upright);
    assert!(
        score(panel.clone(), &|x, height| x.abs() < 1.0 && (0.0..2.0).contains(&height)) > 0.95,
        "it faces away from the sun"
    );

    let slats = Material::default().with(|material| {
        material.alpha_mode = AlphaMode::Mask(0.5);
        material.albedo_map = Some(Map::new(Image::from_fn([64, 1], |x, _| {
            [255, 255, 255, if x / 16 % 2 == 0 { 255 } else { 0 }]
        })));
    });
    let through_slats =
        |x: f32, height| x.abs() < 1.0 && (x + 1.0).fract() < 0.5 && (0.0..2.0).contains(&height);
    assert!(score(panel.with_material(slats), &through_slats) > 0.9);

    let strip = rigged_strip();
    let pose = Pose::rest(&strip).with(|pose| assert!(pose.blend(&strip, "lean", 1.0, 1.0)));
    let leaning = Object::new(strip, Mat4::IDENTITY).with(|object| object.pose = Some(pose));
    assert!(
        score(leaning, &|x, height| (x - height / 2.0).abs() < 0.2 && (0.0..2.0).contains(&height))
            > 0.9
    );
}

#[test]
fn a_shadows_edge_crosses_the_cascades_with_no_seam_and_fades_out() {
    // A roof's edge runs straight away from the camera, so the middle columns stay in its penumbra
    // throughout.
    let mut scene =
        sunlit_ground(toward(60.0, FRAC_PI_2)).with(|scene| scene.sun.shadow_distance = 60.0);
    scene.objects.add(Object::new(
        Model::plane(),
        Mat4::from_translation(vec3(100.37, 50.0, 0.0)) * Mat4::from_scale(vec3(200.0, 1.0, 900.0)),
    ));
    let camera = Camera::looking_at(vec3(0.37, 6.0, 0.0), vec3(0.37, 0.0, -9.0)).with(|camera| {
        camera.projection = Projection::Perspective { fov_degrees: 62.0 };
        camera.near = 2.0;
    });
    let view = shadow_view(camera, [65, 2048], 128);
    let picture = draw(&scene, &view);
    for x in [16, 32, 48, 64] {
        let column: Vec<_> = (0..2048).map(|y| picture.pixel(x, y)[0]).collect();
        let steepest = column.windows(2).map(|pair| pair[0].abs_diff(pair[1])).max().unwrap();
        assert!(steepest <= 20, "column {x} jumps by {steepest}");
        assert!(
            column[0] == 255 && column.iter().any(|&lit| lit < 235),
            "column {x} runs from shadow out into light"
        );
    }
}

/// How many pixels differ by more than rounding: a map that has wrapped is read at other
/// coordinates.
fn differences(scene: &Scene, views: &[View; 2]) -> usize {
    let [cached, uncached] = [0, 1].map(|index| draw(scene, &views[index]));
    let pairs = cached.pixels().iter().zip(uncached.pixels());
    pairs.filter(|(one, other)| one[0].abs_diff(other[0]) > 2).count()
}

#[test]
fn a_travelling_cascade_draws_only_strips_and_shows_what_a_whole_redraw_does() {
    let mut scene = sunlit_ground(toward(50.0, 0.4));
    let mut dice = Dice(5);
    for _ in 0..2000 {
        let place = Mat4::from_translation(dice.within(vec3(60.0, 0.5, 60.0)) + Vec3::Y);
        scene.objects.add(Object::new(Model::cube(), place));
    }
    let dynamic = Object::new(Model::cube(), Mat4::IDENTITY).with(|cube| cube.dynamic = true);
    let follower = scene.objects.add(dynamic);
    scene.sun.shadow_distance = 30.0;
    scene.sun.diameter_degrees = 10.0;
    for soft in [false, true] {
        let mut views = [true, false].map(|cache| {
            // A side that neither the jumps nor the tiles divide.
            shadow_view(cameras()[0], [96, 64], 333).with(|view| {
                view.settings.shadows.cache = cache;
                view.settings.shadows.cascades = 2;
                view.settings.shadows.soft = soft;
            })
        });
        let mut triangles = [0; 2];
        for step in 0..60 {
            let position = vec3(step as f32 - 30.0, 5.0, 25.0 * (step as f32 / 10.0).sin());
            let target = position + vec3(0.0, -5.0, -6.0);
            scene.objects[follower].transform = Mat4::from_translation(target + Vec3::Y * 2.0);
            views.iter_mut().for_each(|view| view.camera = Camera::looking_at(position, target));
            // Among so many edges, the rasteriser rounds a few to another texel.
            let wrong = differences(&scene, &views);
            assert!(wrong <= 12, "step {step}: {wrong} pixels");
            let mut renderer = renderer();
            renderer.wait().unwrap();
            for (view, total) in views.iter().zip(&mut triangles) {
                let passes = &renderer.profile(view).unwrap().passes;
                let last = passes.iter().filter(|pass| pass.name == "shadows 1");
                *total += last.map(|pass| pass.triangles).sum::<u64>();
            }
        }
        // It travels 120 m in all, and the cascade is 80 m wide.
        assert!(triangles[0] > 0 && triangles[0] * 10 < triangles[1], "{triangles:?}");
    }
}

#[test]
fn cached_shadows_equal_uncached_ones_after_moves_and_edits() {
    let mut scene = sunlit_ground(toward(35.0, 1.0));
    let mut dice = Dice(3);
    let anywhere = |dice: &mut Dice| {
        Mat4::from_translation(dice.within(vec3(8.0, 0.4, 12.0)) + vec3(0.0, 1.0, -8.0))
    };
    let mut ids: Vec<_> = (0..12)
        .map(|_| scene.objects.add(Object::new(Model::cube(), anywhere(&mut dice))))
        .collect();
    let camera = Camera::looking_at(vec3(0.0, 6.0, 8.0), vec3(0.0, 0.0, -4.0));
    let mut views = [true, false].map(|cache| {
        shadow_view(camera, [128, 96], 256).with(|view| view.settings.shadows.cache = cache)
    });
    for step in 0..90 {
        let id = ids[dice.between(0.0, ids.len() as f32) as usize];
        let dynamic: Vec<_> =
            scene.objects.iter().filter(|(_, object)| object.dynamic).map(|(id, _)| id).collect();
        match step % 9 {
            0 => scene.objects[id].transform = anywhere(&mut dice),
            1 => ids.push(scene.objects.add(
                Object::new(Model::cube(), anywhere(&mut dice)).with(|new| new.dynamic = step > 20),
            )),
            2 => {
                scene.objects.remove(id);
                ids.retain(|&other| other != id);
            }
            3 => {
                let moved = dice.within(Vec3::ONE);
                views.iter_mut().for_each(|view| view.camera.position += moved);
            }
            4 => scene.objects[id].casts_shadows ^= true,
            5 => scene.objects[id].layers ^= 1,
            6 => dynamic.iter().for_each(|&id| {
                scene.objects[id].transform = Mat4::from_translation(Vec3::X * 9000.0)
            }),
            7 => dynamic.iter().for_each(|&id| scene.objects[id].transform = anywhere(&mut dice)),
            _ if step % 2 == 0 => scene.sun.direction += dice.within(Vec3::splat(0.05)),
            _ => {}
        }
        // In a map that has wrapped, DX12's rasteriser can round an edge to another texel.
        let allowed = if renderer().adapter().api == GraphicsApi::Dx12 { 2 } else { 0 };
        let wrong = differences(&scene, &views);
        assert!(wrong <= allowed, "step {step}: {wrong} pixels");
    }
}

#[test]
fn static_casters_are_drawn_once_and_dynamic_ones_only_where_they_are() {
    let mut scene = sunlit_ground(toward(70.0, 1.0));
    let view = shadow_view(cameras()[0], [32, 32], 256);
    let drawn = |scene: &Scene| {
        passes(scene, &view)
            .into_iter()
            .map(|(name, _)| name)
            .filter(|name| name.contains("shadows"))
            .collect::<Vec<_>>()
    };
    assert_eq!(drawn(&scene), ["shadows 0", "shadows 1", "shadows 2", "shadows 3"]);
    assert_eq!(drawn(&scene), [""; 0]);
    scene.objects.add(
        Object::new(Model::cube(), Mat4::from_translation(vec3(0.0, 1.0, -170.0)))
            .with(|cube| cube.dynamic = true),
    );
    drawn(&scene);
    assert_eq!(drawn(&scene), ["dynamic shadows 3"]);
}
