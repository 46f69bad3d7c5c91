use std::collections::BTreeSet;
use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4, vec3};

use super::*;
use crate::asset::Primitive;

/// `surface` is given two numbers from 0 to 1.
fn grid([columns, rows]: [u32; 2], surface: impl Fn(Vec2) -> Vec3) -> Geometry {
    let across = columns + 1;
    let share = |vertex| Vec2::new((vertex % across) as f32, (vertex / across) as f32);
    let whole = Vec2::new(columns as f32, rows as f32);
    let positions = (0..across * (rows + 1)).map(|vertex| surface(share(vertex) / whole));
    let corners = (0..columns * rows).map(|cell| cell + cell / columns);
    let indices = corners.flat_map(|at| [0, across, 1, 1, across, across + 1].map(|to| at + to));
    finished(positions.collect(), indices.collect())
}

fn finished(positions: Vec<Vec3>, indices: Vec<u32>) -> Geometry {
    let bounds = positions.iter().copied().collect();
    Geometry { positions, indices, bounds, ..Geometry::default() }
}

fn levels_of<const N: usize>(geometries: &[Geometry; N]) -> Vec<Vec<Level>> {
    let placed = |geometry| Placed { geometry, places: vec![Mat4::IDENTITY], keeps_order: false };
    make(&geometries.each_ref().map(placed))
}

fn triangles<'a>(geometry: &'a Geometry, level: &'a Level) -> impl Iterator<Item = [Vec3; 3]> {
    let triangles = level.indices.as_chunks().0.iter();
    triangles.map(|triangle| triangle.map(|vertex| geometry.positions[vertex as usize]))
}

fn hills(x: f32, z: f32) -> Vec3 {
    vec3(x, 0.03 * (9.0 * x).sin() + 0.03 * (7.0 * z).sin(), z)
}

#[test]
fn a_spheres_levels_stray_as_far_as_they_say() {
    let sphere = Model::new_sphere(128, 64);
    sphere.make_levels();
    let Primitive { geometry, .. } = &sphere.nodes[0].primitives[0];
    let (last, levels) = geometry.levels().split_last().unwrap();
    assert!(last.indices.is_empty() && last.error >= 1.0, "it stays until it fits in the error");
    assert!((6..MOST_LEVELS).contains(&levels.len()));
    assert!(levels.is_sorted_by(|a, b| a.error < b.error && a.indices.len() > b.indices.len()));
    for level in levels {
        let depths = triangles(geometry, level).map(|[a, b, c]| 0.5 - ((a + b + c) / 3.0).length());
        let deepest = depths.fold(0.0, f32::max);
        // The middle of a patch strays twice as far as its mean, and the mesh itself by 3e-4.
        assert!(deepest < 2.5 * level.error + 3e-4, "{deepest} is not {}", level.error);
    }
    // Equilateral triangles within 0.01 of a sphere of radius 0.5 would number 120.
    let fitting = levels.iter().rfind(|level| level.error < 0.01).unwrap();
    assert!(fitting.indices.len() / 3 < 1500, "{}", fitting.indices.len() / 3);
}

/// The vertices among these that each level still uses, while the mesh is large in the picture.
fn assert_kept(geometry: &Geometry, levels: &[Level], is_on_seam: impl Fn(Vec3) -> bool) {
    let on_seam = |indices: &[u32]| -> BTreeSet<u32> {
        indices.iter().copied().filter(|&at| is_on_seam(geometry.positions[at as usize])).collect()
    };
    let near: Vec<_> = levels.iter().filter(|level| level.error < 0.015).collect();
    assert!(near.last().unwrap().indices.len() * 8 < geometry.indices.len());
    assert!(on_seam(&geometry.indices).len() > 40);
    for level in near {
        assert_eq!(on_seam(&level.indices), on_seam(&geometry.indices), "{}", level.error);
    }
}

#[test]
fn a_tile_keeps_every_vertex_of_its_sides() {
    let tile = [grid([64, 64], |at| hills(at.x, at.y))];
    assert_kept(&tile[0], &levels_of(&tile)[0], |at| at.x == 0.0 || at.z == 1.0);
}

#[test]
fn two_meshes_of_a_model_keep_the_edge_where_they_meet() {
    let seam = |z: f32| 0.5 + 0.1 * (5.0 * z).sin();
    let halves = [0.0, 1.0]
        .map(|side| grid([48, 64], |at| hills(side * at.x + seam(at.y) * (1.0 - at.x), at.y)));
    for (half, levels) in halves.iter().zip(levels_of(&halves)) {
        assert_kept(half, &levels, |at| at.x == seam(at.z));
    }
}

#[test]
fn a_tree_keeps_its_leaves_long_after_each_is_too_small_to_see() {
    let steps = vec3(0.819_172_5, 0.671_043_6, 0.549_700_5);
    let leaf = |index: u32| {
        [Vec3::ZERO, Vec3::X, Vec3::Y].map(|corner| (steps * index as f32).fract() + corner * 0.02)
    };
    // Seen from the front, they would cover the crown of 1 m twice over.
    let crown = [finished((0..10_000).flat_map(leaf).collect(), (0..30_000).collect())];
    for level in &levels_of(&crown)[0] {
        assert!(level.error > 0.05 || level.indices.len() > 12_000, "{}", level.error);
    }
}

#[test]
fn a_straight_arm_keeps_its_elbow_only_if_it_can_bend() {
    let arm = |at: Vec2| {
        let (z, x) = (at.x.fract() * TAU).sin_cos();
        vec3(0.05 * x, at.y, 0.05 * z)
    };
    let rigid = grid([12, 64], arm);
    let weight = |position: &Vec3| {
        let forearm = ((position.y - 0.45) * 10.0).clamp(0.0, 1.0);
        Vec4::new(1.0 - forearm, forearm, 0.0, 0.0)
    };
    let skinned = Geometry {
        joints: vec![[0, 1, 0, 0]; rigid.positions.len()],
        weights: rigid.positions.iter().map(weight).collect(),
        ..grid([12, 64], arm)
    };
    let [rigid, skinned] = [rigid, skinned].map(|geometry| {
        let geometry = [geometry];
        let levels = &levels_of(&geometry)[0];
        let level = levels.iter().rfind(|level| level.error < 0.01).unwrap();
        assert!(level.indices.len() * 3 < geometry[0].indices.len());
        let corners = triangles(&geometry[0], level).flatten();
        corners.filter(|corner| (corner.y - 0.5).abs() < 0.1).count()
    });
    assert!(rigid == 0 && skinned >= 24, "{rigid} and {skinned}");
}

#[test]
fn any_soup_of_triangles_gets_sound_levels_that_survive_the_cache() {
    let mut state = 7_u64;
    let mut next = |most: u32| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as u32 % most
    };
    for scale in [0.0, 1e-30, 1e-6, 1.0, 1e6, 1e30].into_iter().cycle().take(120) {
        let count = 3 + next(80);
        let flattened = [Vec3::ONE, vec3(1.0, 0.0, 1.0), Vec3::X][next(3) as usize] * scale;
        let position = |_| Vec3::from([(); 3].map(|()| next(5) as f32)) * flattened;
        let positions = (0..count).map(position).collect();
        let soup = [finished(positions, (0..300).map(|_| next(count)).collect())];
        let all = levels_of(&soup);
        assert!(all[0].len() <= MOST_LEVELS && all[0].is_sorted_by(|a, b| a.error < b.error));
        assert!(all[0].iter().flat_map(|level| &level.indices).all(|&vertex| vertex < count));
        assert_eq!(decode(&encode(&all)), all);
    }
}
