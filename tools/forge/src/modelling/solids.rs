//! The solids that everything is made of.
//! Each is centred on the origin and, if it has an axis, upright.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Quat, Vec2, Vec3, vec2, vec3};

pub use super::outline::Point;
use super::outline::{Outline, triangulate};
use super::shape::Shape;

fn directions(count: u32) -> impl Iterator<Item = Vec2> + Clone {
    (0..count).map(move |index| Vec2::from_angle(TAU * index as f32 / count as f32))
}

/// Spins (position, normal) samples round the Y axis.
fn spin(profile: impl IntoIterator<Item = (Vec2, Vec2)>, sides: u32) -> Shape {
    let swing = |point: Vec2, way: Vec2| vec3(point.x * way.x, point.y, point.x * way.y);
    let circle = |(point, normal)| {
        directions(sides).map(|way| (swing(point, way), swing(normal, way))).collect()
    };
    Shape::loft(&profile.into_iter().map(circle).collect::<Vec<_>>())
}

/// A profile of (radius, height, rounding), listed from the bottom round the outside to the top,
/// spun round Y.
pub fn lathe(profile: &[Point], sides: u32) -> Shape {
    spin(Outline::open(profile).samples(), sides)
}

pub fn cylinder(radius: f32, height: f32, bevel: f32, sides: u32) -> Shape {
    let half = height / 2.0;
    lathe(
        &[[0.0, -half, 0.0], [radius, -half, bevel], [radius, half, bevel], [0.0, half, 0.0]],
        sides,
    )
}

/// A cylinder with a hole through it and softened outer edges.
pub fn collar(inner: f32, outer: f32, height: f32, sides: u32) -> Shape {
    let half = height / 2.0;
    let bevel = (outer - inner).min(height) * 0.3;
    let start = [inner, -half, 0.0];
    let end = [inner, half, 0.0];
    lathe(&[start, [outer, -half, bevel], [outer, half, bevel], end, start], sides)
}

pub fn cone(radius: f32, height: f32, sides: u32) -> Shape {
    lathe(
        &[
            [0.0, 0.0, 0.0],
            [radius, 0.0, 0.0],
            [radius * 0.12, height, radius * 0.1],
            [0.0, height, 0.0],
        ],
        sides,
    )
}

/// A low dome standing on the origin: a rivet, a lamp or a lens.
pub fn dome(radius: f32, height: f32, sides: u32) -> Shape {
    let rows = (sides / 5).max(2);
    let arc = (0..=rows).map(|row| Vec2::from_angle(FRAC_PI_2 * row as f32 / rows as f32));
    spin(arc.map(|way| (way, way)), sides).scaled(radius, height, radius)
}

pub fn ball(radius: f32, sides: u32) -> Shape {
    let rows = sides / 2;
    let arc = (0..=rows).map(|row| Vec2::from_angle(PI * row as f32 / rows as f32 - FRAC_PI_2));
    spin(arc.map(|way| (way * radius, way)), sides)
}

pub fn torus(radius: f32, thickness: f32, sides: u32) -> Shape {
    let section = directions(6).cycle().take(7);
    spin(section.map(|way| (vec2(radius, 0.0) + way * thickness, way)), sides)
}

/// The outer half of a torus, in two facets: one turn of wire on a core that hides the rest.
pub fn wire(radius: f32, thickness: f32, sides: u32) -> Shape {
    spin(
        [Vec2::NEG_Y, Vec2::X, Vec2::Y].map(|way| (vec2(radius, 0.0) + way * thickness, way)),
        sides,
    )
}

/// A box with one chamfer on each edge, shaded as if round: 44 triangles.
pub fn block(width: f32, height: f32, depth: f32, bevel: f32) -> Shape {
    rounded_box(vec3(width, height, depth), bevel, 1)
}

/// A box with properly round edges.
pub fn pillow(width: f32, height: f32, depth: f32, radius: f32) -> Shape {
    rounded_box(vec3(width, height, depth), radius, 3)
}

/// A box with sharp edges, for things too small or too far away to show a bevel: 12 triangles.
pub fn brick(width: f32, height: f32, depth: f32) -> Shape {
    let face = |width: f32, height: f32, depth: f32| {
        card(width, height).at(0.0, 0.0, depth / 2.0).both_sides()
    };
    face(width, height, depth)
        .and(face(depth, height, width).turn_y(90.0))
        .and(face(width, depth, height).flat())
}

/// A rectangle facing +Z.
pub fn card(width: f32, height: f32) -> Shape {
    let corners = [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)];
    cap(&corners.map(|corner| corner * vec2(width, height)), 0.0)
}

/// A sphere cut into octants, which are pulled apart to the box's corners.
fn rounded_box(size: Vec3, radius: f32, steps: u32) -> Shape {
    let radius = radius.min(size.min_element() / 2.0);
    let core = size / 2.0 - radius;
    let quarters = |first: i32, last: i32| {
        (first..=last).flat_map(move |quarter| {
            let side = Vec2::from_angle(FRAC_PI_2 * (quarter as f32 + 0.5)).signum();
            let angles = (0..=steps)
                .map(move |step| FRAC_PI_2 * (quarter as f32 + step as f32 / steps as f32));
            angles.map(move |angle| (side, Vec2::from_angle(angle)))
        })
    };
    let row = |(level, rise): (Vec2, Vec2)| {
        let point = |(side, way): (Vec2, Vec2)| {
            let normal = vec3(way.x * rise.x, rise.y, way.y * rise.x);
            (core * vec3(side.x, level.y, side.y) + normal * radius, normal)
        };
        quarters(0, 3).map(point).collect()
    };
    let lids = card(core.x * 2.0, core.z * 2.0).at(0.0, 0.0, size.y / 2.0).both_sides().flat();
    Shape::loft(&quarters(-1, 0).map(row).collect::<Vec<_>>()).and(lids)
}

fn cap(polygon: &[Vec2], z: f32) -> Shape {
    let mut shape = Shape::default();
    polygon.iter().for_each(|point| shape.push_vertex(point.extend(z), Vec3::Z));
    triangulate(polygon).into_iter().for_each(|triangle| shape.push_triangle(triangle));
    shape
}

/// An outline in the XY plane, pushed out along Z, with bevelled edges.
pub fn slab(points: &[Point], depth: f32, bevel: f32) -> Shape {
    let points: Vec<Point> =
        points.iter().map(|&[x, y, cut]| [x, y, cut.max(bevel * 0.8)]).collect();
    let outline = Outline::closed(&points);
    let half = depth / 2.0;
    let face: Vec<Vec2> =
        outline.inset(bevel).samples().into_iter().map(|(position, _)| position).collect();
    let rim =
        |side: f32| face.iter().map(|point| (point.extend(half * side), Vec3::Z * side)).collect();
    let wall = |side: f32| {
        let z = (half - bevel).max(0.0) * side;
        outline
            .samples()
            .into_iter()
            .map(|(point, normal)| (point.extend(z), normal.extend(0.0)))
            .collect()
    };
    Shape::loft(&[rim(-1.0), wall(-1.0), wall(1.0), rim(1.0)]).and(cap(&face, half).both_sides())
}

/// The corners of a regular polygon, for `slab`.
pub fn polygon(corners: u32, radius: f32, rounding: f32) -> Vec<Point> {
    directions(corners).map(|way| [way.x * radius, way.y * radius, rounding]).collect()
}

/// A round tube with domed ends along a path whose bends are rounded over `bend` metres.
pub fn tube(path: &[[f32; 3]], radius: f32, bend: f32, sides: u32) -> Shape {
    let path: Vec<Vec3> = path.iter().copied().map(Vec3::from).collect();
    let last = path.len() - 1;
    let mut stations = vec![(path[0], (path[1] - path[0]).normalize())];
    for corner in path.windows(3) {
        let into = corner[1] - corner[0];
        let out = corner[2] - corner[1];
        let cut = bend.min(into.length() * 0.49).min(out.length() * 0.49);
        let into = into.normalize();
        let out = out.normalize();
        stations.extend([0.0f32, 0.33, 0.67, 1.0].map(|along| {
            (
                corner[1] + (out * along.powi(2) - into * (1.0 - along).powi(2)) * cut,
                into.lerp(out, along).normalize(),
            )
        }));
    }
    stations.push((path[last], (path[last] - path[last - 1]).normalize()));

    // Carrying one frame along the path keeps the tube from twisting.
    let mut frame = Quat::IDENTITY;
    let mut circle = |(centre, heading): (Vec3, Vec3), tilt: f32| {
        frame = Quat::from_rotation_arc(frame * Vec3::Z, heading) * frame;
        let normals = directions(sides).map(|way| frame * (way * tilt.cos()).extend(tilt.sin()));
        normals.map(|normal| (centre + normal * radius, normal)).collect::<Vec<_>>()
    };
    let mut loops = vec![circle(stations[0], -FRAC_PI_2)];
    loops.extend(stations.iter().map(|&station| circle(station, 0.0)));
    loops.push(circle(stations[stations.len() - 1], FRAC_PI_2));
    Shape::loft(&loops)
}

pub fn rod(from: [f32; 3], to: [f32; 3], radius: f32) -> Shape {
    tube(&[from, to], radius, 0.0, 8)
}

/// A curved armour plate that lies on a sphere and faces +X, with a rim that turns inward.
///
/// It reaches `wide` degrees to each side and `tall` degrees up and down; `corners` runs from 2 (an
/// oval) to about 6.
pub fn plate(radius: f32, wide: f32, tall: f32, corners: f32) -> Shape {
    let reach = wide.max(tall);
    let rings = (reach / 14.0).ceil() as u32;
    let spokes = if reach > 30.0 { 28 } else { 16 };
    let on_sphere = |way: Vec2, out: f32| {
        let edge = way / way.abs().powf(corners).element_sum().powf(corners.recip());
        let across = (edge.x * wide * out).to_radians();
        let up = (edge.y * tall * out).to_radians();
        vec3(across.cos() * up.cos(), up.sin(), across.sin() * up.cos())
    };
    let lip = 1.0 - 2.0 / wide.min(tall).max(6.0);
    let ring = |ring: u32| {
        let normals =
            directions(spokes).map(|way| on_sphere(way, lip * ring as f32 / rings as f32));
        normals.map(|normal| (normal * radius, normal)).collect()
    };
    let rim = |sink: f32| {
        let point =
            |way| (on_sphere(way, 1.0) * radius * sink, on_sphere(way, 1.0) - on_sphere(way, lip));
        directions(spokes).map(point).collect()
    };
    Shape::loft(&(0..=rings).map(ring).chain([rim(0.965), rim(0.88)]).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// By the divergence theorem, so it is right only if the surface is closed and every triangle
    /// faces outward.
    fn volume(shape: &Shape) -> f32 {
        let corners = |triangle: &[u32; 3]| {
            triangle.map(|index| shape.vertices[index as usize].position + 0.3)
        };
        shape.triangles.iter().map(corners).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
    }

    #[test]
    fn solids_enclose_their_textbook_volumes() {
        let clockwise_ell =
            [[0., 0., 0.], [0., 2., 0.], [1., 2., 0.], [1., 1., 0.], [2., 1., 0.], [2., 0., 0.]];
        let cases = [
            ("brick", brick(1.0, 2.0, 3.0), 6.0),
            ("block", block(1.0, 2.0, 3.0, 0.02), 6.0),
            (
                "pillow",
                pillow(2.0, 2.0, 2.0, 0.2),
                1.6f32.powi(3) + 6.0 * 2.56 * 0.2 + 3.0 * PI * 0.04 * 1.6 + 0.034,
            ),
            ("mirrored ball", ball(1.0, 64).scaled(-1.0, 1.0, 1.0), 4.0 / 3.0 * PI),
            ("cylinder", cylinder(1.0, 2.0, 0.01, 64), 2.0 * PI),
            ("concave slab", slab(&clockwise_ell, 0.5, 0.01), 1.5),
        ];
        for (name, shape, expected) in cases {
            assert!(
                (volume(&shape) / expected - 1.0).abs() < 0.01,
                "{name}: {} is not {expected}",
                volume(&shape)
            );
        }
    }

    #[test]
    fn warping_a_ball_gives_an_ellipsoids_normals() {
        let radii = vec3(2.0, 1.0, 0.5);
        for vertex in ball(1.0, 12).warped(|point| point * radii).vertices {
            assert!(vertex.normal.distance((vertex.position / radii / radii).normalize()) < 1e-3);
        }
    }
}
