//! Small shapes that enemies are built from. Each is upright unless it says otherwise.

use glam::Vec3;

use super::livery::*;
use crate::modelling::*;
use crate::palette::HOSTILE_EYE;

/// Enough sides for a circle of this radius to look round in play.
pub fn sides_for(radius: f32) -> u32 {
    (4 + (radius.sqrt() * 12.0) as u32 * 2).min(32)
}

pub fn orb(radius: f32) -> Shape {
    ball(radius, sides_for(radius))
}

pub fn egg(x: f32, y: f32, z: f32) -> Shape {
    ball(1.0, sides_for(x.max(y).max(z))).scaled(x, y, z)
}

pub fn drum(radius: f32, height: f32) -> Shape {
    cylinder(radius, height, radius.min(height) * 0.22, sides_for(radius))
}

/// A raised band on something round, which hides its inside.
pub fn hoop(radius: f32, height: f32) -> Shape {
    let (half, inner) = (height / 2.0, radius * 0.8);
    let bevel = height.min(radius * 0.3) * 0.25;
    turned(&[
        [inner, -half, 0.0],
        [radius, -half, bevel],
        [radius, half, bevel],
        [inner, half, 0.0],
    ])
}

/// A `lathe` with as many sides as its girth needs.
pub fn turned(profile: &[Point]) -> Shape {
    lathe(profile, sides_for(profile.iter().map(|point| point[0]).fold(0.0, f32::max)))
}

/// A flared mouth, open at the top.
pub fn funnel(throat: f32, mouth: f32, length: f32) -> Shape {
    turned(&[
        [throat, 0.0, 0.0],
        [throat * 1.1, length * 0.5, length * 0.2],
        [mouth, length, mouth * 0.08],
        [mouth * 0.8, length, 0.0],
        [0.0, length * 0.6, 0.0],
    ])
}

/// A drip, standing on the origin.
pub fn teardrop(radius: f32, height: f32) -> Shape {
    let belly = [radius * 1.4, height * 0.22, height * 0.3];
    lathe(&[[0.0, 0.0, 0.0], belly, [0.0, height, 0.0]], 8)
}

/// A jet with a tongue to either side, standing on the origin.
pub fn flame(radius: f32, height: f32) -> Shape {
    let tongue = |length: f32, degrees: f32| {
        teardrop(0.5, length).scaled(1.0, 4.0, 1.0).turn_z(degrees).scaled(1.0, 0.25, 1.0)
    };
    let tongues = teardrop(0.9, 1.0).and(tongue(0.8, 26.0)).and(tongue(0.65, -34.0));
    tongues.scaled(radius, height, radius)
}

/// Three spokes through a wheel that faces the camera, to show it turning.
pub fn spokes(radius: f32, depth: f32) -> Shape {
    brick(radius, radius * 0.32, depth).at(radius * 0.45, 0.0, 0.0).ring(3, Shape::turn_z)
}

/// Rivet heads that face outward from a circle round Y.
pub fn rivets(radius: f32, size: f32, count: u32) -> Shape {
    dome(size, size * 0.7, 6).forward().at(radius, 0.0, 0.0).ring(count, Shape::turn_y)
}

/// Turns of wire, centred on the origin. Their slant makes them read as a helix.
pub fn coil(radius: f32, height: f32, turns: u32) -> Shape {
    let pitch = height / turns as f32;
    wire(radius, pitch * 0.5, sides_for(radius)).turn_z(5.0).row(turns, [0.0, pitch, 0.0])
}

/// A valve's wheel, lying flat.
pub fn handwheel(radius: f32) -> Shape {
    let spokes = brick(radius * 2.0, radius * 0.16, radius * 0.12).crossed().flat();
    torus(radius, radius * 0.16, sides_for(radius)).and(spokes)
}

/// A zigzag spark in the XY plane, from the origin up.
pub fn lightning(length: f32) -> Shape {
    let corners = [[0.0, 0.0], [0.2, 0.58], [0.03, 0.56], [0.1, 1.0], [-0.2, 0.42], [-0.02, 0.44]];
    slab(&corners.map(|[x, y]| [x, y, 0.0]), 0.07, 0.01).sized(length)
}

/// Points an upright shape's top along a direction.
pub fn aimed(shape: Shape, direction: [f32; 3]) -> Shape {
    let way = Vec3::from(direction).normalize();
    shape.turn_x(way.z.asin().to_degrees()).turn_z((-way.x).atan2(way.y).to_degrees())
}

/// A rounded, tapering casing from the origin to a point.
pub fn casing(to: [f32; 3], first_radius: f32, last_radius: f32) -> Shape {
    let length = Vec3::from(to).length();
    let profile = [
        [0.0, 0.0, 0.0],
        [first_radius, 0.0, first_radius * 0.8],
        [last_radius, length, last_radius * 0.6],
        [0.0, length, 0.0],
    ];
    aimed(turned(&profile), to)
}

/// A pressure gauge on each flank, with its needle in the red.
pub fn gauges(model: &mut Model, [x, y, z]: [f32; 3], radius: f32) {
    let place = |shape: Shape| shape.sized(radius).at(x, y, z).both_sides();
    model.add(BLACK, place(cylinder(1.0, 0.7, 0.12, 14).outward()));
    model.add(IVORY, place(dome(0.78, 0.08, 14).outward().at(0.0, 0.0, 0.35)));
    model.add(RED, place(brick(0.8, 0.16, 0.08).at(0.28, 0.0, 0.44).turn_z(40.0)));
}

/// A bulging eye under a frowning lid. It looks along +X, on a joint named `eye`.
pub fn glare(model: &mut Model, parent: &str, [x, y]: [f32; 2], radius: f32, lid: Material) {
    let sides = sides_for(radius).max(14);
    let place = |shape: Shape| shape.sized(radius).at(x, y, 0.0);
    let socket = [[0.9, -1.0, 0.0], [1.27, -0.2, 0.1], [1.0, -0.08, 0.0], [0.0, -0.08, 0.0]];
    model.add(BLACK, place(lathe(&socket, sides).forward()));
    let brow = [[0.0, 0.82, 0.0], [1.12, 0.78, 0.06], [0.75, 1.25, 0.4], [0.0, 1.3, 0.0]];
    model.add(lid, place(lathe(&brow, sides).at(-0.25, 0.0, 0.0).turn_z(-15.0)));
    model.joint("eye", parent, [x, y, 0.0]);
    model.add(HOSTILE_EYE, dome(1.05, 0.98, sides).at(0.0, -0.16, 0.0).forward().sized(radius));
    // It wraps well round the eyeball, so that it shows from the side.
    let pupil = dome(0.56, 0.24, 14).forward().scaled(1.0, 0.9, 1.1).at(0.64, 0.0, 0.0);
    model.add(BLACK, pupil.sized(radius));
}
