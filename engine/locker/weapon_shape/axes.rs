//! The three axes of a surface, with no regard to which way each points.

use glam::{DMat3, DVec3, Mat3, Quat, Vec3};

use super::Triangle;

/// An axis this near to one of the model's own was meant to be that one: the cosine of 6 degrees.
const NEARLY_PARALLEL: f64 = 0.9945;

/// Turns the surface so that it is longest along X and flattest along Z.
pub fn level(triangles: &[Triangle]) -> Quat {
    let spread = spread(triangles);
    let along = snapped(grain(triangles, major_axis(spread)));
    let section = DMat3::IDENTITY - outer(along, along);
    let widest = major_axis(section * spread * section);
    let square = |axis: DVec3| axis.reject_from(along).try_normalize();
    let up = square(widest).unwrap_or(along.any_orthonormal_vector());
    let up = square(snapped(mirror_line(triangles, along, up))).unwrap_or(up);
    let [x, y, z] = [along, up, along.cross(up)].map(|axis| axis.as_vec3());
    Quat::from_mat3(&Mat3::from_cols(x, y, z)).normalize().inverse()
}

/// The covariance of the surface. It goes by area, so that a finely cut part weighs no more.
fn spread(triangles: &[Triangle]) -> DMat3 {
    let origin = triangles[0][0];
    let mut area = 0.0;
    let mut first_moment = DVec3::ZERO;
    let mut second_moment = DMat3::ZERO;
    for triangle in triangles {
        let weight = area_normal(triangle).length();
        let corners = triangle.map(|corner| (corner - origin).as_dvec3());
        let sum: DVec3 = corners.iter().sum();
        let squares: DMat3 = corners.iter().map(|&corner| outer(corner, corner)).sum();
        area += weight;
        first_moment += sum * weight / 3.0;
        second_moment += (squares + outer(sum, sum)) * (weight / 12.0);
    }
    let center = first_moment / area;
    second_moment / area - outer(center, center)
}

/// The direction near `guess` that most faces run along. A pistol's grip tilts its principal axis,
/// but its barrel's faces still say where it points.
fn grain(triangles: &[Triangle], guess: DVec3) -> DVec3 {
    let normals: Vec<_> = triangles.iter().map(area_normal).collect();
    // Reweighted least squares, for the least area seen from the end.
    let improve = |axis: DVec3, _| {
        let resistance = |&normal: &DVec3| {
            outer(normal, normal) / normal.dot(axis).abs().max(1e-3 * normal.length())
        };
        let total: DMat3 = normals.iter().map(resistance).sum();
        major_axis(DMat3::IDENTITY * trace(total) - total)
    };
    let found = (0..24).fold(guess, improve);
    // A plate's faces run every way.
    if found.dot(guess).abs() > 0.75 { found } else { guess }
}

/// The direction near `guess`, and square to `along`, about which the faces are most symmetrical.
/// A lever on one side of a stout gun rolls its principal axes.
fn mirror_line(triangles: &[Triangle], along: DVec3, guess: DVec3) -> DVec3 {
    const DEGREES: i32 = 360;
    let side = along.cross(guess);
    let bin = |degrees: i32| degrees.rem_euclid(DEGREES) as usize;
    let mut areas = [0.0; DEGREES as usize];
    for normal in triangles.iter().map(area_normal) {
        let facing = glam::dvec2(normal.dot(guess), normal.dot(side));
        let degrees = facing.to_angle().to_degrees().round() as i32;
        for (offset, share) in [(-1, 0.5), (0, 1.0), (1, 0.5)] {
            areas[bin(degrees + offset)] += facing.length() * share;
        }
    }
    let symmetry = |roll: i32| {
        let matched = |angle| f64::min(areas[bin(roll + angle)], areas[bin(roll - angle)]);
        // A round barrel is as symmetrical at any roll, and keeps the guess.
        (0..DEGREES / 2).map(matched).sum::<f64>() * (1.0 - 0.002 * f64::from(roll.abs()))
    };
    let roll = (-30..=30).max_by(|&a, &b| symmetry(a).total_cmp(&symmetry(b))).unwrap_or(0);
    let (sine, cosine) = f64::from(roll).to_radians().sin_cos();
    guess * cosine + side * sine
}

fn snapped(axis: DVec3) -> DVec3 {
    let nearest = DVec3::AXES[axis.abs().max_position()];
    if axis.dot(nearest).abs() > NEARLY_PARALLEL { nearest } else { axis }
}

/// The eigenvector of the largest eigenvalue, which is all that is left of a high power.
fn major_axis(symmetric: DMat3) -> DVec3 {
    let square = |matrix: DMat3, _| {
        let scaled = matrix / trace(matrix);
        scaled * scaled
    };
    let power = (0..32).fold(symmetric, square);
    power.col(power.diagonal().max_position()).normalize_or(DVec3::X)
}

/// As long as twice the triangle's area.
pub fn area_normal(triangle: &Triangle) -> DVec3 {
    let [a, b, c] = triangle.map(Vec3::as_dvec3);
    (b - a).cross(c - a)
}

fn outer(a: DVec3, b: DVec3) -> DMat3 {
    DMat3::from_cols(a * b.x, a * b.y, a * b.z)
}

fn trace(matrix: DMat3) -> f64 {
    matrix.diagonal().element_sum()
}
