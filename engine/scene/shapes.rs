//! The built-in models, each one metre across and centred on its origin.

use std::f32::consts::{PI, TAU};
use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};

use crate::asset::{Geometry, Model};

impl Model {
    /// Faces +Y. Its texture's right is +X and its top is -Z.
    pub fn plane() -> Arc<Self> {
        static PLANE: LazyLock<Arc<Model>> =
            LazyLock::new(|| finish(faces(&[(Vec3::Y, Vec3::X)], 0.0)));
        PLANE.clone()
    }

    /// A metre on a side, about the origin.
    pub fn cube() -> Arc<Self> {
        static CUBE: LazyLock<Arc<Model>> = LazyLock::new(|| Model::new_box(Vec3::ONE, Vec3::ZERO));
        CUBE.clone()
    }

    /// A metre across, about the origin.
    pub fn sphere() -> Arc<Self> {
        static SPHERE: LazyLock<Arc<Model>> = LazyLock::new(|| Model::new_sphere(64, 32));
        SPHERE.clone()
    }

    pub(crate) fn new_box(size: Vec3, center: Vec3) -> Arc<Self> {
        let x = Vec3::X;
        let y = Vec3::Y;
        let z = Vec3::Z;
        let mut geometry = faces(&[(y, x), (-y, x), (z, x), (-z, -x), (x, -z), (-x, z)], 0.5);
        geometry.positions.iter_mut().for_each(|position| *position = *position * size + center);
        finish(geometry)
    }

    /// Has `2 * segments * (rings - 1)` triangles.
    pub(crate) fn new_sphere(segments: u32, rings: u32) -> Arc<Self> {
        let mut geometry = Geometry::default();
        add_grid(&mut geometry, [segments, rings], |uv| {
            let (across, along) = (uv.x * TAU).sin_cos();
            let (radius, height) = (uv.y * PI).sin_cos();
            let radius = if uv.y == 1.0 { 0.0 } else { radius };
            let normal = Vec3::new(across * radius, height, along * radius);
            (normal / 2.0, normal, Vec3::new(along, 0.0, -across))
        });
        finish(geometry)
    }
}

/// Unit squares, each given by its normal and its texture's right.
fn faces(faces: &[(Vec3, Vec3)], distance: f32) -> Geometry {
    let mut geometry = Geometry::default();
    for &(normal, right) in faces {
        let down = right.cross(normal);
        add_grid(&mut geometry, [1, 1], |uv| {
            (normal * distance + right * (uv.x - 0.5) + down * (uv.y - 0.5), normal, right)
        });
    }
    geometry
}

/// `surface` gives the position, normal and tangent at a texture coordinate.
fn add_grid(
    geometry: &mut Geometry,
    [columns, rows]: [u32; 2],
    surface: impl Fn(Vec2) -> (Vec3, Vec3, Vec3),
) {
    let first = geometry.positions.len() as u32;
    for index in 0..(columns + 1) * (rows + 1) {
        let uv = Vec2::new(
            (index % (columns + 1)) as f32 / columns as f32,
            (index / (columns + 1)) as f32 / rows as f32,
        );
        let (position, normal, tangent) = surface(uv);
        geometry.positions.push(position);
        geometry.normals.push(normal);
        geometry.tangents.push(tangent.extend(1.0));
        geometry.uvs[0].push(uv);
    }
    for cell in 0..columns * rows {
        let top = first + cell + cell / columns;
        let bottom = top + columns + 1;
        for triangle in [[top, bottom, top + 1], [top + 1, bottom, bottom + 1]] {
            let [a, b, c] = triangle.map(|vertex| geometry.positions[vertex as usize]);
            // A sphere's cells meet in a point at the poles.
            if a != c && b != c {
                geometry.indices.extend(triangle);
            }
        }
    }
}

fn finish(mut geometry: Geometry) -> Arc<Model> {
    geometry.bounds = geometry.positions.iter().copied().collect();
    Arc::new(Model::from_geometry(geometry))
}
