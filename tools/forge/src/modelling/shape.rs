//! A triangle mesh, and the ways to move, copy and bend one.

use glam::{Affine3A, Mat3, Vec2, Vec3, vec2, vec3};

#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    pub opacity: f32,
}

#[derive(Clone, Default)]
#[must_use]
pub struct Shape {
    pub(super) vertices: Vec<Vertex>,
    pub(super) triangles: Vec<[u32; 3]>,
}

impl Shape {
    /// Stitches equally long loops of (position, normal) into a skin.
    pub(super) fn loft(loops: &[Vec<(Vec3, Vec3)>]) -> Self {
        let mut shape = Self::default();
        let count = loops[0].len() as u32;
        loops.iter().flatten().for_each(|&(position, normal)| shape.push_vertex(position, normal));
        for row in 1..loops.len() as u32 {
            for column in 0..count {
                let below = (row - 1) * count;
                let above = row * count;
                let next = (column + 1) % count;
                shape.push_triangle([below + column, below + next, above + next]);
                shape.push_triangle([below + column, above + next, above + column]);
            }
        }
        shape
    }

    pub(super) fn push_vertex(&mut self, position: Vec3, normal: Vec3) {
        self.vertices.push(Vertex {
            position,
            normal: normal.normalize_or(Vec3::Y),
            uv: Vec2::ZERO,
            opacity: 1.0,
        });
    }

    /// Winds the triangle to agree with its normals, and drops it if it has no area, so that no
    /// solid need care.
    pub(super) fn push_triangle(&mut self, [first, second, third]: [u32; 3]) {
        let [a, b, c] = [first, second, third].map(|index| self.vertices[index as usize]);
        let ab = b.position - a.position;
        let ac = c.position - a.position;
        let face = ab.cross(ac);
        if face.length() > 1e-4 * ab.length_squared().max(ac.length_squared()) {
            let agrees = face.dot(a.normal + b.normal + c.normal) >= 0.0;
            self.triangles.push(if agrees {
                [first, second, third]
            } else {
                [first, third, second]
            });
        }
    }

    pub fn and(mut self, other: Self) -> Self {
        let first = self.vertices.len() as u32;
        self.vertices.extend(other.vertices);
        self.triangles
            .extend(other.triangles.iter().map(|triangle| triangle.map(|index| index + first)));
        self
    }

    fn transformed(mut self, transform: Affine3A) -> Self {
        let for_normals = Mat3::from(transform.matrix3).inverse().transpose();
        for vertex in &mut self.vertices {
            vertex.position = transform.transform_point3(vertex.position);
            vertex.normal = (for_normals * vertex.normal).normalize();
        }
        if transform.matrix3.determinant() < 0.0 {
            self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        self
    }

    pub fn at(self, x: f32, y: f32, z: f32) -> Self {
        self.transformed(Affine3A::from_translation(vec3(x, y, z)))
    }

    pub fn scaled(self, x: f32, y: f32, z: f32) -> Self {
        self.transformed(Affine3A::from_scale(vec3(x, y, z)))
    }

    pub fn sized(self, factor: f32) -> Self {
        self.scaled(factor, factor, factor)
    }

    pub fn turn_x(self, degrees: f32) -> Self {
        self.transformed(Affine3A::from_rotation_x(degrees.to_radians()))
    }

    pub fn turn_y(self, degrees: f32) -> Self {
        self.transformed(Affine3A::from_rotation_y(degrees.to_radians()))
    }

    pub fn turn_z(self, degrees: f32) -> Self {
        self.transformed(Affine3A::from_rotation_z(degrees.to_radians()))
    }

    /// Lays an upright shape down so that its top points along +X.
    pub fn forward(self) -> Self {
        self.turn_z(-90.0)
    }

    /// Lays an upright shape down so that its top points along +Z, at the camera.
    pub fn outward(self) -> Self {
        self.turn_x(90.0)
    }

    /// Lays a shape drawn in the XY plane on the floor, face up.
    pub fn flat(self) -> Self {
        self.turn_x(-90.0)
    }

    /// Shows the other side of a surface.
    pub fn inside_out(mut self) -> Self {
        self.vertices.iter_mut().for_each(|vertex| vertex.normal = -vertex.normal);
        self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        self
    }

    /// The shape and its mirror image across z = 0.
    pub fn both_sides(self) -> Self {
        self.clone().and(self.scaled(1.0, 1.0, -1.0))
    }

    /// The shape and its mirror image across x = 0.
    pub fn both_ends(self) -> Self {
        self.clone().and(self.scaled(-1.0, 1.0, 1.0))
    }

    /// The shape and a copy at right angles to it in the XY plane.
    pub fn crossed(self) -> Self {
        self.clone().and(self.turn_z(90.0))
    }

    /// Copies a step apart, centred on the original.
    pub fn row(self, count: u32, [x, y, z]: [f32; 3]) -> Self {
        let places = (0..count).map(|index| index as f32 - (count - 1) as f32 / 2.0);
        places.map(|place| self.clone().at(x * place, y * place, z * place)).collect()
    }

    /// Copies spread evenly round a full turn, such as `ring(6, Shape::turn_x)`.
    pub fn ring(self, count: u32, turn: fn(Self, f32) -> Self) -> Self {
        (0..count).map(|index| turn(self.clone(), 360.0 * index as f32 / count as f32)).collect()
    }

    /// Moves every point through a smooth function; normals follow by its Jacobian.
    pub fn warped(mut self, warp: impl Fn(Vec3) -> Vec3) -> Self {
        for vertex in &mut self.vertices {
            let slope = |axis: Vec3| {
                (warp(vertex.position + axis * 1e-3) - warp(vertex.position - axis * 1e-3)) * 500.0
            };
            let jacobian = Mat3::from_cols(slope(Vec3::X), slope(Vec3::Y), slope(Vec3::Z));
            vertex.normal =
                (jacobian.inverse().transpose() * vertex.normal).normalize_or(vertex.normal);
            vertex.position = warp(vertex.position);
        }
        self
    }

    /// Widens the shape by a fraction for each metre of height.
    pub fn flared(self, per_metre: f32) -> Self {
        self.warped(|point| point * vec3(1.0 + point.y * per_metre, 1.0, 1.0 + point.y * per_metre))
    }

    /// Pushes spheres about the origin toward cubes: 2 changes nothing, 4 is a squircle.
    pub fn squared(self, exponent: f32) -> Self {
        self.warped(|point| {
            point * point.length() / point.abs().powf(exponent).element_sum().powf(exponent.recip())
        })
    }

    /// Sets opacity from positions, for a `haze` material.
    pub fn faded(mut self, opacity: impl Fn(Vec3) -> f32) -> Self {
        self.vertices.iter_mut().for_each(|vertex| vertex.opacity = opacity(vertex.position));
        self
    }

    /// Sets texture coordinates from positions.
    pub fn mapped(mut self, uv: impl Fn(Vec3) -> Vec2) -> Self {
        self.vertices.iter_mut().for_each(|vertex| vertex.uv = uv(vertex.position));
        self
    }

    /// Projects a texture along whichever axis each point faces, at this many metres a repeat.
    pub fn box_mapped(mut self, metres: f32) -> Self {
        for Vertex { position, normal, uv, .. } in &mut self.vertices {
            let flattened = match normal.abs().max_position() {
                0 => vec2(position.z, -position.y),
                1 => vec2(position.x, position.z),
                _ => vec2(position.x, -position.y),
            };
            *uv = flattened / metres;
        }
        self
    }

    /// Shades as a ball about the origin would, so that loose leaves read as one crown.
    pub fn shaded_round(mut self) -> Self {
        for vertex in &mut self.vertices {
            vertex.normal = vertex.position.normalize_or(Vec3::Y);
        }
        self
    }
}

impl FromIterator<Shape> for Shape {
    fn from_iter<Shapes: IntoIterator<Item = Shape>>(shapes: Shapes) -> Self {
        shapes.into_iter().fold(Self::default(), Self::and)
    }
}
