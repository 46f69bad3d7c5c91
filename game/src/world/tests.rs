//! The scene that a run makes, checked with no GPU.

use std::sync::Arc;

use circuitmind_sim::{Bot, Input, Start, TICKS_PER_SECOND, vec2};
use ferrite::Color;

use super::effects::Emitter;
use super::*;
use crate::content::effects::Name;
use crate::packs::packs;

pub fn content() -> Content {
    Content::load(Arc::new(packs(&[]).unwrap())).unwrap()
}

pub fn begin(content: &Content, room: &str) -> (Run, World) {
    let run =
        Run::new(content.rules.clone(), 1, &Start { room: Some(room.into()), ..Start::default() })
            .unwrap();
    let world = World::new(content, &run).unwrap();
    (run, world)
}

fn step(content: &Content, run: &mut Run, world: &mut World, input: &Input) {
    let events = run.step(input);
    world.step(content, run, Framing::Play);
    for event in events.iter() {
        world.hear(event, content, run).unwrap();
    }
    world.compose(content, run, Quality::Low, 0.0, 0.0);
}

/// Lets time pass for the effects alone.
pub fn wait(content: &Content, run: &Run, world: &mut World, steps: u32) {
    for _ in 0..steps {
        world.step(content, run, Framing::Play);
    }
    world.compose(content, run, Quality::Low, 0.0, 0.0);
}

#[test]
fn every_room_is_built_and_at_low_quality_has_no_lamps_and_few_triangles() {
    let content = content();
    for room in content.rules.rooms() {
        let (run, mut world) = begin(&content, &room.id);
        wait(&content, &run, &mut world, 1);
        let Scene { objects, lights, .. } = &world.scene;
        let layers = world.view.layers;
        let drawn = objects.iter().filter(|(_, object)| object.layers & layers != 0);
        // A big room is never all in sight: this is the picture and half as much again each way.
        let is_near = |origin: Vec3| {
            let place = world.view.camera.project(origin, [100, 100]);
            place.is_some_and(|it| (it.x - 50.0).abs() < 100.0 && (it.y - 50.0).abs() < 100.0)
        };
        let drawn = drawn.filter(|(_, object)| is_near(object.transform.w_axis.truncate()));
        let triangles: usize = drawn.map(|(_, object)| object.model.triangles()).sum();
        assert!((10_000..150_000).contains(&triangles), "{} has {triangles} triangles", room.id);
        assert!(
            !lights.is_empty() && lights.iter().all(|(_, light)| light.layers & layers == 0),
            "{}",
            room.id
        );
    }
}

#[test]
fn every_enemy_has_a_model_and_every_mark_its_pictures() {
    let content = content();
    for enemy in content.rules.enemies() {
        assert!(
            content
                .figures
                .figure(&content.assets, &enemy.id)
                .model
                .animations()
                .any(|(clip, _)| clip == "windup"),
            "{}",
            enemy.id
        );
    }
    for solid in
        content.library.recipes.values().flat_map(|it| &it.particles).flat_map(|it| &it.solid)
    {
        assert!(content.figures.prop(&solid.piece).is_some(), "{}", solid.piece);
    }
    for hazard in content.rules.hazards() {
        assert!(content.figures.prop(&hazard.id).is_some(), "{}", hazard.id);
    }
    let pictures = content.assets.list("textures/decals");
    for mark in content.library.recipes.values().flat_map(|recipe| &recipe.marks) {
        for suffix in ["", if mark.normal { "-normal" } else { "" }] {
            let path = format!("textures/decals/{}{suffix}.png", mark.texture);
            assert!(pictures.contains(&path), "{path}");
        }
    }
}

#[test]
fn the_camera_keeps_the_robot_in_sight_at_about_an_eighth_of_the_height() {
    let content = content();
    for (room, size) in [
        ("trace-steps", [1600, 900]),
        ("control-plane", [1200, 900]),
        ("flue", [2150, 900]),
        ("pin-header", [1600, 900]),
        ("wet-well", [1600, 900]),
        ("the-governor", [1600, 900]),
    ] {
        let (mut run, mut world) = begin(&content, room);
        let mut bot = Bot::new(1);
        world.view.size = size;
        for _ in 0..20 * TICKS_PER_SECOND {
            run.state.player.hp = run.state.player.max_hp;
            let input = bot.input(&run.rules, &run.state);
            step(&content, &mut run, &mut world, &input);
            let body = &run.state.player.body;
            // The camera cuts on a room's second step, and does not follow a fall into a pit.
            if run.state.room.age < 2 || body.position.y < 1.0 {
                continue;
            }
            let [feet, head] = [0.0, body.size.y].map(|up| {
                world.view.camera.project(in_lane(body.position) + Vec3::Y * up, size).unwrap()
            });
            assert!(
                feet.x > 0.0 && feet.x < size[0] as f32 && feet.y < 900.0 && head.y > 0.0,
                "{room}: {feet}"
            );
            // A boss, or a narrow window, draws the camera back.
            assert!(
                (900.0 / 13.0..900.0 / 6.0).contains(&(feet.y - head.y)),
                "{room}: {}",
                feet.y - head.y
            );
        }
    }
}

#[test]
fn a_kill_marks_the_floor_and_its_scrap_settles_there_and_is_cleared_away() {
    let content = content();
    let (run, mut world) = begin(&content, "boot-sector");
    wait(&content, &run, &mut world, 1);
    let before: Vec<_> = world.scene.objects.iter().map(|(id, _)| id).collect();
    world
        .effects
        .on(&mut world.scene, &content, &run)
        .play(Name::Kill, Emitter::new(vec2(3.0, 2.7), Color::WHITE).scaled(0.6));

    wait(&content, &run, &mut world, 3 * TICKS_PER_SECOND);
    assert!(world.scene.decals.len() >= 3);
    let scrap = world.scene.objects.iter().filter(|(id, _)| !before.contains(id));
    let heights: Vec<f32> = scrap.map(|(_, object)| object.transform.w_axis.y).collect();
    // The floor of this room is 2 m up.
    assert!(
        heights.len() >= 3 && heights.iter().all(|height| (2.0..2.15).contains(height)),
        "{heights:?}"
    );

    wait(&content, &run, &mut world, 120 * TICKS_PER_SECOND);
    assert_eq!((world.scene.objects.len(), world.scene.decals.len()), (before.len(), 0));
}

#[test]
fn a_blow_moves_the_camera_unless_shake_is_turned_off() {
    let mut content = content();
    for shake in [true, false] {
        content.comfort.shake = shake;
        let (run, mut world) = begin(&content, "boot-sector");
        wait(&content, &run, &mut world, 10 * TICKS_PER_SECOND);
        let at_rest = world.view.camera.position;
        world
            .effects
            .on(&mut world.scene, &content, &run)
            .play(Name::Wreck, Emitter::new(vec2(5.0, 3.0), Color::WHITE));
        wait(&content, &run, &mut world, 3);
        assert_eq!(world.view.camera.position.distance(at_rest) > 0.01, shake);
    }
}

#[test]
fn building_a_room_again_leaves_nothing_of_the_old_one() {
    let content = content();
    let (mut run, mut world) = begin(&content, "boot-sector");
    let mut bot = Bot::new(1);
    while run.state.summary.kills == 0 {
        let input = bot.input(&run.rules, &run.state);
        step(&content, &mut run, &mut world, &input);
    }
    world.rebuild(&content, &run).unwrap();
    let fresh = World::new(&content, &run).unwrap().scene;
    assert_eq!(
        (world.scene.objects.len(), world.scene.lights.len()),
        (fresh.objects.len(), fresh.lights.len())
    );
}

#[test]
fn kills_in_one_spot_are_hardly_brighter_than_one() {
    let content = content();
    let light = |kills: u8, apart: f32| {
        let (run, mut world) = begin(&content, "boot-sector");
        let mut scene = ferrite::scene::Scene::default();
        for kill in 0..kills {
            let emitter = Emitter::new(vec2(3.0 + apart * f32::from(kill), 2.7), Color::WHITE);
            world.effects.on(&mut scene, &content, &run).play(Name::Kill, emitter);
        }
        world.effects.begin_frame(&mut scene, 0.0);
        scene.lights.iter().map(|(_, light)| light.intensity).sum::<f32>()
    };
    assert!(light(6, 0.1) < 1.5 * light(1, 0.0));
    assert!(light(6, 3.0) > 5.9 * light(1, 0.0));
}

#[test]
fn an_enemy_a_floor_below_the_robot_is_framed_clear_of_the_hud() {
    let content = content();
    let (mut run, mut world) = begin(&content, "boot-sector");
    let mut bot = Bot::new(1);
    while run.state.enemies.is_empty() {
        let input = bot.input(&run.rules, &run.state);
        step(&content, &mut run, &mut world, &input);
    }
    run.state.enemies.truncate(1);
    run.state.player.body.position = vec2(12.0, 9.0);
    run.state.player.body.grounded = true;
    run.state.enemies[0].body.position = vec2(16.0, 6.0);
    wait(&content, &run, &mut world, 3 * TICKS_PER_SECOND);
    let feet = world.view.camera.project(Vec3::new(16.0, 6.0, 0.0), [1280, 720]).unwrap();
    // The weapons' tiles take the lowest 100 points.
    assert!(feet.y < 600.0, "{feet}");
}

#[test]
fn a_pedestal_stands_only_under_the_reward_of_a_cleared_room() {
    let content = content();
    let (mut run, mut world) = begin(&content, "boot-sector");
    run.state.room.reward = circuitmind_sim::Reward::Weapon;
    let pedestal = content.figures.prop("pedestal").unwrap();
    let count = |world: &World| {
        world.scene.objects.iter().filter(|(_, it)| Arc::ptr_eq(&it.model, &pedestal)).count()
    };
    let mut bot = Bot::new(1);
    while !run.state.room.cleared {
        assert_eq!(count(&world), 0);
        run.state.player.hp = run.state.player.max_hp;
        let input = bot.input(&run.rules, &run.state);
        step(&content, &mut run, &mut world, &input);
    }
    assert_eq!(count(&world), 1);
}
