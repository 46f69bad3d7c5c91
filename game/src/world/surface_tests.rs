//! Surfaces as they reach the picture.

use circuitmind_sim::{Patch, Timer, Uid, Word};
use ferrite::render::Renderer;
use ferrite::scene::Projection;

use super::tests::{begin, content, wait};
use super::*;

const PIXELS_PER_METRE: f32 = 32.0;
const SIZE: [u32; 2] = [448, 64];

fn patch(surface: &str, [left, right]: [f32; 2], floor: f32) -> Patch {
    let life = Timer { elapsed: 0.0, length: 600.0 };
    Patch { uid: Uid(9000), surface: Word::new(surface), left, right, floor, life, age: 0 }
}

/// The stretch of the lane's line on `floor` that the patch recolours, seen from straight above.
fn painted(
    renderer: &mut Renderer,
    content: &Content,
    patch: Patch,
    floor: f32,
) -> Option<[f32; 2]> {
    const LEFT: f32 = 6.5;
    let (mut run, mut world) = begin(content, "boot-sector");
    run.state.player.body.position.x = 1.0;
    run.state.player.body.previous.x = 1.0;
    run.state.patches = vec![patch];
    wait(content, &run, &mut world, 30);
    // Only the decals may differ between the two pictures.
    world.scene.particles.clear();
    let moving = world.scene.objects.iter().filter(|(_, object)| object.dynamic);
    for id in moving.map(|(id, _)| id).collect::<Vec<_>>() {
        world.scene.objects.remove(id);
    }
    let target = Vec3::new(LEFT + SIZE[0] as f32 / PIXELS_PER_METRE / 2.0, floor, 0.0);
    let mut camera = Camera::looking_at(target + Vec3::new(0.0, 1.0, 0.01), target);
    camera.projection =
        Projection::Orthographic { height: SIZE[1] as f32 / PIXELS_PER_METRE, far: 1.5 };
    let mut view = View::new(camera, SIZE);
    Quality::Lowest.apply(&mut view.settings);
    view.layers = Quality::Lowest.layers();
    let mut picture = |scene: &Scene| {
        renderer.render(scene, &view).unwrap();
        renderer.read(&view).unwrap()
    };
    let wet = picture(&world.scene);
    world.scene.decals.clear();
    let dry = picture(&world.scene);
    let differs = |&x: &u32| wet.pixel(x, SIZE[1] / 2) != dry.pixel(x, SIZE[1] / 2);
    let columns: Vec<_> = (0..SIZE[0]).filter(differs).collect();
    let [first, last] = [*columns.first()?, *columns.last()?];
    assert_eq!(columns.len() as u32, last + 1 - first, "{:?} has gaps", patch.surface);
    Some([first, last + 1].map(|x| LEFT + x as f32 / PIXELS_PER_METRE))
}

#[test]
fn a_pool_is_painted_from_end_to_end_of_its_span_and_on_no_other_floor() {
    let content = content();
    let renderer = &mut Renderer::new().unwrap();
    // The room's floor is 2 m up, and a platform at 5 m runs from 9 m to 14 m.
    let drying = |patch| Patch { life: Timer { elapsed: 590.0, length: 600.0 }, ..patch };
    for (patch, other_floor) in [
        (patch("coolant", [7.25, 15.5], 2.0), 5.0),
        (patch("oil", [9.5, 13.1], 5.0), 2.0),
        (patch("frost", [10.0, 10.5], 2.0), 5.0),
        (drying(patch("fire", [8.0, 14.2], 2.0)), 5.0),
    ] {
        let [left, right] = painted(renderer, &content, patch, patch.floor).unwrap();
        let error = (left - patch.left).abs().max((right - patch.right).abs());
        assert!(error <= 1.5 / PIXELS_PER_METRE, "{patch:?} is painted from {left} to {right}");
        assert_eq!(painted(renderer, &content, patch, other_floor), None, "{patch:?}");
    }
}

#[test]
fn a_step_is_a_block_as_wide_and_tall_as_the_rules_say_and_leaves_nothing_behind() {
    let content = content();
    let (mut run, mut world) = begin(&content, "boot-sector");
    wait(&content, &run, &mut world, 1);
    let before: Vec<_> = world.scene.objects.iter().map(|(id, _)| id).collect();
    let step = Patch { age: 60, ..patch("solder-step", [10.0, 12.2], 2.0) };
    run.state.patches = vec![step, Patch { uid: Uid(9001), ..patch("oil", [14.0, 18.0], 2.0) }];
    wait(&content, &run, &mut world, 1);
    let blocks = world.scene.objects.iter().filter(|(id, _)| !before.contains(id));
    let bounds = blocks.map(|(_, block)| block.bounds()).reduce(|a, b| a.union(b)).unwrap();
    assert!(bounds.min.truncate().abs_diff_eq([10.0, 2.0].into(), 0.03), "{bounds:?}");
    assert!(bounds.max.truncate().abs_diff_eq([12.2, 2.9].into(), 0.03), "{bounds:?}");
    assert!(!world.scene.decals.is_empty());

    run.state.patches.clear();
    wait(&content, &run, &mut world, 20);
    assert_eq!((world.scene.objects.len(), world.scene.decals.len()), (before.len(), 0));
}
